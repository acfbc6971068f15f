//! Automatic binding
//!
//! sinew_bind does the whole job. To share it among threads, call sinew_bind_prepare, give each
//! thread a copy of the scratch and some of the joints for sinew_bind_measure, sinew_bind_merge the
//! copies into one, and sinew_bind_write any ranges of vertices. The weights do not depend on the split.
//!
//! @choice BindMethod = SINEW_BIND_METHOD_*

pub mod edit;

use crate::error::{ErrorKind, Result, ensure};
use crate::ffi::base::{sinew_error, sinew_status};
use crate::ffi::boundary::{
    Claims, Options, arguments, compute, flag, init_options, read, read_options, run,
};
use crate::ffi::mesh::views::{sinew_influences_mut, sinew_mesh};
use crate::ffi::skeleton::rig3::sinew_bind_pose;
use crate::image::VoxelGrid;
use crate::math::Fx;
use crate::mesh::{
    BindMethod, BindOptions, Binder, Mesh, Prepared, bind, bind_grid, bind_scratch_len,
};

/// Each vertex takes the nearest bone beneath it, and that diffuses over the surface.
pub const SINEW_BIND_METHOD_HEAT: u32 = 0;
/// Weight falls with the distance through the voxelised body. It is softer, and needs less scratch.
pub const SINEW_BIND_METHOD_GEODESIC: u32 = 1;

/// Options for sinew_bind.
///
/// @choices method: BindMethod
/// @switches rigid_pieces
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct sinew_bind_options {
    /// The size of this struct in bytes, which its `_init` function sets.
    pub struct_size: u32,
    /// Voxels along the mesh's longest side, from 8 to 512. To the geodesic method, parts closer
    /// than two voxels can count as joined. Default 128.
    pub resolution: u32,
    /// How fast a joint's weight falls, from 1 (soft) to 16 (stiff). Default 4.
    pub falloff: Fx,
    /// Voxels, from 0 to 64, by which the blend at each joint is widened. Default 1.
    pub smoothing: Fx,
    /// The most joints for a vertex, from 1 to 8. Default 4.
    pub max_influences: u32,
    /// Default SINEW_BIND_METHOD_HEAT.
    pub method: u32,
    /// Whether the heat method keeps loose pieces, such as eyes and buckles, from bending. Default 1.
    pub rigid_pieces: u32,
}

impl Options for sinew_bind_options {
    const DEFAULT: Self = {
        let BindOptions { resolution, falloff, smoothing, max_influences, .. } = BindOptions::new();
        let (method, rigid_pieces) = (SINEW_BIND_METHOD_HEAT, 1);
        Self {
            struct_size: 0,
            resolution,
            falloff,
            smoothing,
            max_influences,
            method,
            rigid_pieces,
        }
    };
}

/// Takes two claims.
unsafe fn borrow<'a, const N: usize>(
    claims: &mut Claims<N>,
    mesh: *const sinew_mesh,
    options: *const sinew_bind_options,
) -> Result<(Mesh<'a>, BindOptions)> {
    let sinew_bind_options {
        resolution,
        falloff,
        smoothing,
        max_influences,
        method,
        rigid_pieces,
        ..
    } = unsafe { read_options(options)? };
    let method = match method {
        SINEW_BIND_METHOD_HEAT => BindMethod::Heat,
        SINEW_BIND_METHOD_GEODESIC => BindMethod::Geodesic,
        _ => return Err(ErrorKind::UnknownConstant.of(&c"method")),
    };
    let rigid_pieces = flag(rigid_pieces, &c"rigid_pieces")?;
    let mesh = unsafe { read(mesh, &c"mesh")?.borrow_unchecked(claims)? }.checked()?;
    Ok((mesh, BindOptions { resolution, falloff, smoothing, max_influences, method, rigid_pieces }))
}

/// Writes the defaults; `size` is sizeof *options.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_bind_options_init(
    options: *mut sinew_bind_options,
    size: usize,
) -> sinew_status {
    unsafe { init_options(options, size) }
}

/// The words of scratch that binding a mesh takes; 0 for input that sinew_bind would refuse.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_bind_scratch_len(
    mesh: *const sinew_mesh,
    joint_count: usize,
    options: *const sinew_bind_options,
) -> usize {
    let borrowed = unsafe { borrow(&mut Claims::<2>::new(), mesh, options) };
    borrowed.and_then(|(mesh, options)| bind_scratch_len(&mesh, joint_count, &options)).unwrap_or(0)
}

/// The voxels that binding lays over a mesh, in the mesh's space.
///
/// @fails DegenerateMesh, IndexOutOfRange, InvalidOption, OutOfRange
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_bind_grid(
    mesh: *const sinew_mesh,
    options: *const sinew_bind_options,
    out: *mut VoxelGrid,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        compute(out, error, || {
            let (mesh, options) = borrow(&mut Claims::<2>::new(), mesh, options)?;
            bind_grid(&mesh, &options)
        })
    }
}

/// Weights any triangle soup to a skeleton, by the method that the options name.
/// Every vertex gets weights, strongest first, and vertices at one position get the same ones. The
/// joints in `left_out` get none, and nor do controls.
///
/// @buffers left_out[left_out_count], scratch[scratch_len], out[mesh.vertex_count]
/// @fails BufferTooSmall, Cycle, DegenerateMesh, Empty, IndexOutOfRange, InvalidOption, NoWeight
/// @fails OutOfRange, SkeletonOutsideMesh, TooManyInfluences
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_bind(
    mesh: *const sinew_mesh,
    pose: *const sinew_bind_pose,
    left_out: *const u16,
    left_out_count: usize,
    options: *const sinew_bind_options,
    scratch: *mut u32,
    scratch_len: usize,
    out: *const sinew_influences_mut,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let (mesh, pose, left_out, options, scratch, mut out) = arguments(|claims| {
                let (mesh, options) = borrow(claims, mesh, options)?;
                let pose = read(pose, &c"pose")?.borrow(claims)?;
                let left_out = claims.slice(left_out, left_out_count, &c"left_out")?;
                let scratch = claims.slice_mut(scratch, scratch_len, &c"scratch")?;
                let out = read(out, &c"out")?.borrow(claims, mesh.positions().len())?;
                Ok((mesh, pose, left_out, options, scratch, out))
            })?;
            bind(&mesh, &pose, left_out, &options, scratch, &mut out)
        })
    }
}

/// The first stage of sinew_bind: voxelises the mesh and lays the bones in it. The scratch then holds
/// all that the later stages need.
///
/// @buffers left_out[left_out_count], scratch[scratch_len]
/// @fails BufferTooSmall, Cycle, DegenerateMesh, Empty, IndexOutOfRange, InvalidOption, OutOfRange
/// @fails SkeletonOutsideMesh
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_bind_prepare(
    mesh: *const sinew_mesh,
    pose: *const sinew_bind_pose,
    left_out: *const u16,
    left_out_count: usize,
    options: *const sinew_bind_options,
    scratch: *mut u32,
    scratch_len: usize,
    error: *mut sinew_error,
) -> sinew_status {
    let none = core::ptr::null();
    unsafe {
        sinew_bind_prepare_with_deforming(
            mesh,
            pose,
            left_out,
            left_out_count,
            none,
            0,
            options,
            scratch,
            scratch_len,
            error,
        )
    }
}

/// As sinew_bind_prepare, where the joints in `deforming` are never taken for controls.
///
/// @buffers left_out[left_out_count], deforming[deforming_count], scratch[scratch_len]
/// @fails BufferTooSmall, Cycle, DegenerateMesh, Empty, IndexOutOfRange, InvalidOption, OutOfRange
/// @fails SkeletonOutsideMesh
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_bind_prepare_with_deforming(
    mesh: *const sinew_mesh,
    pose: *const sinew_bind_pose,
    left_out: *const u16,
    left_out_count: usize,
    deforming: *const u16,
    deforming_count: usize,
    options: *const sinew_bind_options,
    scratch: *mut u32,
    scratch_len: usize,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let (mesh, pose, [left_out, deforming], options, scratch) = arguments(|claims| {
                let (mesh, options) = borrow(claims, mesh, options)?;
                let pose = read(pose, &c"pose")?.borrow(claims)?;
                let left_out = claims.slice(left_out, left_out_count, &c"left_out")?;
                let deforming = claims.slice(deforming, deforming_count, &c"deforming")?;
                let scratch = claims.slice_mut(scratch, scratch_len, &c"scratch")?;
                Ok((mesh, pose, [left_out, deforming], options, scratch))
            })?;
            Binder::with_deforming(&mesh, &pose, left_out, deforming, &options, scratch).map(drop)
        })
    }
}

/// Writes, for each joint of bound or prepared scratch, 1 if it was found to be a control and so
/// gets no weight, and otherwise 0.
///
/// @buffers scratch[scratch_len], is_control[joint_count]
/// @fails InvalidOption, LengthMismatch, NotPrepared
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_bind_controls(
    scratch: *const u32,
    scratch_len: usize,
    is_control: *mut u8,
    joint_count: usize,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let mut claims = Claims::<2>::new();
            let prepared =
                Prepared::from_words(claims.slice(scratch, scratch_len, &c"scratch")?)?;
            let out = claims.slice_mut(is_control, joint_count, &c"is_control")?;
            let controls = prepared.controls();
            ensure(out.len() == controls.len(), ErrorKind::LengthMismatch.of(&c"is_control"))?;
            out.iter_mut().zip(controls).for_each(|(slot, is_control)| *slot = is_control.into());
            Ok(())
        })
    }
}

/// Measures the influence of `count` joints, from `first` on, into prepared scratch.
///
/// @buffers scratch[scratch_len]
/// @fails IndexOutOfRange, InvalidOption, NotPrepared
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_bind_measure(
    first: usize,
    count: usize,
    scratch: *mut u32,
    scratch_len: usize,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let scratch = Claims::<1>::new().slice_mut(scratch, scratch_len, &c"scratch")?;
            Binder::from_words(scratch)?.measure(first..first.saturating_add(count))
        })
    }
}

/// Takes the joints that were measured in `other`, a copy of the prepared scratch, into `scratch`.
///
/// @buffers other[other_len], scratch[scratch_len]
/// @fails InvalidOption, NotPrepared
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_bind_merge(
    other: *const u32,
    other_len: usize,
    scratch: *mut u32,
    scratch_len: usize,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let mut claims = Claims::<2>::new();
            let other = Prepared::from_words(claims.slice(other, other_len, &c"other")?)?;
            Binder::from_words(claims.slice_mut(scratch, scratch_len, &c"scratch")?)?
                .merge_prepared(other)
        })
    }
}

/// Writes the influences of `count` vertices, from `first` on, once every joint has been measured.
/// `out` covers just those vertices.
///
/// @buffers scratch[scratch_len], out[count]
/// @fails IndexOutOfRange, InvalidOption, NoWeight, NotPrepared, TooManyInfluences
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_bind_write(
    scratch: *const u32,
    scratch_len: usize,
    first: usize,
    count: usize,
    out: *const sinew_influences_mut,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let mut claims = Claims::<5>::new();
            let prepared =
                Prepared::from_words(claims.slice(scratch, scratch_len, &c"scratch")?)?;
            let mut out = read(out, &c"out")?.borrow(&mut claims, count)?;
            prepared.write(first..first.saturating_add(count), &mut out)
        })
    }
}

/// Writes the voxelised mesh in bound or prepared scratch as one density for each voxel of
/// sinew_bind_grid: 1 in the body, 0.5 in loose parts that no bone leads to, and 0 outside.
///
/// @buffers scratch[scratch_len], densities[density_count]
/// @fails DensityMismatch, InvalidOption, NotPrepared
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_bind_densities(
    scratch: *const u32,
    scratch_len: usize,
    densities: *mut Fx,
    density_count: usize,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let mut claims = Claims::<2>::new();
            let prepared =
                Prepared::from_words(claims.slice(scratch, scratch_len, &c"scratch")?)?;
            prepared.densities(claims.slice_mut(densities, density_count, &c"densities")?)
        })
    }
}
