//! Volumes
//!
//! Rays are marched in steps of half a voxel, with the true remainder last, until less than a
//! thousandth of the background shows. Densities are trilinear, and count as 0 where negative.

use crate::error::Result;
use crate::ffi::base::{sinew_error, sinew_status};
use crate::ffi::boundary::{Claims, Options, compute, init_options, read, read_options, run};
use crate::ffi::image::pixels::sinew_band;
use crate::ffi::image::voxels::sinew_voxels;
use crate::image::Color;
use crate::math::{Affine3, Dir3, Fx, Vec3};
use crate::view::{Camera, Radiance, Volume, VolumeOptions};

/// Options for a volume.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct sinew_volume_options {
    /// The size of this struct in bytes, which its `_init` function sets.
    pub struct_size: u32,
    /// The linear colour of an opaque depth of it. White by default.
    pub color: Vec3,
    /// The linear light given off for each unit of density and of world length. None by default.
    pub emission: Vec3,
    /// What is absorbed for each unit of density and of world length; not negative. 1 by default.
    pub density_scale: Fx,
    /// From the grid's space to the world's. The identity by default.
    pub transform: Affine3,
}

impl Options for sinew_volume_options {
    const DEFAULT: Self = {
        let VolumeOptions { color, emission, density_scale, transform } = VolumeOptions::new();
        Self { struct_size: 0, color, emission, density_scale, transform }
    };
}

/// Takes one claim.
unsafe fn borrow_volume<'a, const N: usize>(
    voxels: *const sinew_voxels,
    options: *const sinew_volume_options,
    claims: &mut Claims<N>,
) -> Result<Volume<'a>> {
    let voxels = unsafe { read(voxels, &c"voxels")?.borrow(claims)? };
    let sinew_volume_options { color, emission, density_scale, transform, .. } =
        unsafe { read_options(options)? };
    Volume::new(voxels, &VolumeOptions { color, emission, density_scale, transform })
}

/// Writes the defaults; `size` is sizeof *options.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_volume_options_init(
    options: *mut sinew_volume_options,
    size: usize,
) -> sinew_status {
    unsafe { init_options(options, size) }
}

/// The light along one ray, which may start inside the volume.
///
/// @fails DensityMismatch, InvalidVoxelSize, NegativeDensityScale, OutOfRange, Singular, ZeroLength
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_volume_march(
    voxels: *const sinew_voxels,
    origin: *const Vec3,
    direction: *const Dir3,
    options: *const sinew_volume_options,
    out: *mut Radiance,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        compute(out, error, || {
            let volume = borrow_volume(voxels, options, &mut Claims::<1>::new())?;
            volume.march(read(origin, &c"origin")?, read(direction, &c"direction")?)
        })
    }
}

/// Stores every pixel of a band as clamped sRGB bytes. They are premultiplied, so a format with no
/// alpha shows the volume against black.
///
/// @fails BufferTooSmall, DensityMismatch, InvalidOption, InvalidSize, InvalidVoxelSize
/// @fails NegativeDensityScale, NotUnit, OutOfRange, Singular
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_volume_draw(
    voxels: *const sinew_voxels,
    camera: *const Camera,
    options: *const sinew_volume_options,
    band: *const sinew_band,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let mut claims = Claims::<2>::new();
            let volume = borrow_volume(voxels, options, &mut claims)?;
            volume.draw(
                &read(camera, &c"camera")?,
                &mut read(band, &c"band")?.borrow_mut(&mut claims)?,
            )
        })
    }
}

/// Writes `row_count` rows of a picture of this size, from `first_row` on, in linear light. `out`
/// has one element for each pixel of just those rows.
///
/// @buffers out[out_count]
/// @fails DensityMismatch, InvalidOption, InvalidSize, InvalidVoxelSize, LengthMismatch
/// @fails NegativeDensityScale, NotUnit, OutOfRange, Singular
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_volume_draw_linear(
    voxels: *const sinew_voxels,
    camera: *const Camera,
    width: u32,
    height: u32,
    first_row: u32,
    row_count: u32,
    options: *const sinew_volume_options,
    out: *mut Radiance,
    out_count: usize,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let mut claims = Claims::<2>::new();
            let volume = borrow_volume(voxels, options, &mut claims)?;
            let (camera, rows) =
                (read(camera, &c"camera")?, first_row..first_row.saturating_add(row_count));
            volume.draw_linear(
                &camera,
                width,
                height,
                rows,
                claims.slice_mut(out, out_count, &c"out")?,
            )
        })
    }
}

/// Linear light as clamped sRGB bytes, still premultiplied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_radiance_to_srgb(
    radiance: *const Radiance,
    out: *mut Color,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe { compute(out, error, || Ok(read(radiance, &c"radiance")?.to_srgb())) }
}
