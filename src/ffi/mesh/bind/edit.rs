//! Weights from other weights

use crate::error::Result;
use crate::ffi::base::{sinew_error, sinew_status};
use crate::ffi::boundary::{Claims, Options, init_options, read, read_options, run};
use crate::ffi::mesh::views::{sinew_influences, sinew_influences_mut, sinew_mesh};
use crate::math::Fx;
use crate::mesh::{
    CopyWeightsOptions, Mesh, copy_weights, copy_weights_scratch_len, keep_weights, make_rigid,
};

/// Options for sinew_copy_weights.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct sinew_copy_weights_options {
    /// The size of this struct in bytes, which its `_init` function sets.
    pub struct_size: u32,
    /// The gap from the body at which weights are smoothed over a length as great as the gap. Well
    /// within it they are copied as they are. Default 0, which means 1/32 of the body's longest side.
    pub close_distance: Fx,
    /// The most joints for a vertex, from 1 to 8. Default 4.
    pub max_influences: u32,
}

impl Options for sinew_copy_weights_options {
    const DEFAULT: Self = {
        let CopyWeightsOptions { close_distance, max_influences } = CopyWeightsOptions::new();
        Self { struct_size: 0, close_distance, max_influences }
    };
}

/// Takes four claims.
unsafe fn borrow<'a, const N: usize>(
    claims: &mut Claims<N>,
    body: *const sinew_mesh,
    mesh: *const sinew_mesh,
    options: *const sinew_copy_weights_options,
) -> Result<(Mesh<'a>, Mesh<'a>, CopyWeightsOptions)> {
    let sinew_copy_weights_options { close_distance, max_influences, .. } =
        unsafe { read_options(options)? };
    let body = unsafe { read(body, &c"body")?.borrow_unchecked(claims)? }.checked()?;
    let mesh = unsafe { read(mesh, &c"mesh")?.borrow_unchecked(claims)? }.checked()?;
    Ok((body, mesh, CopyWeightsOptions { close_distance, max_influences }))
}

/// Writes the defaults; `size` is sizeof *options.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_copy_weights_options_init(
    options: *mut sinew_copy_weights_options,
    size: usize,
) -> sinew_status {
    unsafe { init_options(options, size) }
}

/// The words of scratch that copying weights takes; 0 for input that sinew_copy_weights would refuse.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_copy_weights_scratch_len(
    body: *const sinew_mesh,
    mesh: *const sinew_mesh,
    options: *const sinew_copy_weights_options,
) -> usize {
    let borrowed = unsafe { borrow(&mut Claims::<4>::new(), body, mesh, options) };
    borrowed
        .and_then(|(body, mesh, options)| copy_weights_scratch_len(&body, &mesh, &options))
        .unwrap_or(0)
}

/// Gives `mesh` the weights of the `body` under it, which lies in the same space. Where the two are
/// close, a vertex gets the weights of the nearest place on the body; further away they are filled
/// in smoothly.
///
/// @buffers weights[body.vertex_count], scratch[scratch_len], out[mesh.vertex_count]
/// @fails BufferTooSmall, DegenerateMesh, Empty, IndexOutOfRange, InvalidOption, OutOfRange
/// @fails TooManyInfluences, WeightSum
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_copy_weights(
    body: *const sinew_mesh,
    weights: *const sinew_influences,
    mesh: *const sinew_mesh,
    options: *const sinew_copy_weights_options,
    scratch: *mut u32,
    scratch_len: usize,
    out: *const sinew_influences_mut,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let claims = &mut Claims::<13>::new();
            let (body, mesh, options) = borrow(claims, body, mesh, options)?;
            let weights = read(weights, &c"weights")?.borrow(claims, body.positions().len())?;
            let scratch = claims.slice_mut(scratch, scratch_len, &c"scratch")?;
            let mut out = read(out, &c"out")?.borrow(claims, mesh.positions().len())?;
            copy_weights(&body, &weights, &mesh, &options, scratch, &mut out)
        })
    }
}

/// Gives the joints in `kept` exactly the weights that they have in `old`, and scales the other
/// joints in `weights` to what that leaves. Bind with the kept joints left out, and then call this.
/// A vertex gets at most `max_influences` joints, unless its kept ones and one other are more.
///
/// @buffers old[vertex_count], kept[kept_count], weights[vertex_count]
/// @fails IndexOutOfRange, InvalidOption, TooManyInfluences, WeightSum
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_keep_weights(
    old: *const sinew_influences,
    vertex_count: usize,
    kept: *const u16,
    kept_count: usize,
    max_influences: u32,
    weights: *const sinew_influences_mut,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let claims = &mut Claims::<9>::new();
            let old = read(old, &c"old")?.borrow(claims, vertex_count)?;
            let kept = claims.slice(kept, kept_count, &c"kept")?;
            let mut weights = read(weights, &c"weights")?.borrow(claims, vertex_count)?;
            keep_weights(&old, kept, max_influences, &mut weights)
        })
    }
}

/// Gives some vertices wholly to the joint that has the most weight on them, so that they move as
/// one and do not bend. `weights` covers just those vertices.
///
/// @buffers weights[vertex_count]
/// @fails IndexOutOfRange, NoWeight
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_make_rigid(
    vertex_count: usize,
    weights: *const sinew_influences_mut,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let claims = &mut Claims::<4>::new();
            let mut weights = read(weights, &c"weights")?.borrow(claims, vertex_count)?;
            make_rigid(0..vertex_count, &mut weights).map(drop)
        })
    }
}
