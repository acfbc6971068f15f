//! The surface brush
//!
//! It paints all of the surface within the brush's radius, which is in the mesh's units. A dab is
//! round on the body and runs on across every seam. A texel is written only through a triangle that
//! the brush touches. `coverage` is plain or padded. `texel_count` and `result` may be null.

use super::pick::{one_joint, sinew_picker};
use crate::error::Result;
use crate::ffi::atlas::quality::sinew_atlas_mesh;
use crate::ffi::atlas::unwrap::SINEW_ANY_JOINT;
use crate::ffi::base::{sinew_error, sinew_status};
use crate::ffi::boundary::{
    Claims, Options, arguments, flag, in_place_mut, init_options, read, read_options, run,
};
use crate::ffi::paint::strokes::canvas::{
    CheckedCanvas, read_brush, sinew_brush_options, sinew_canvas,
};
use crate::ffi::paint::strokes::dabs::sinew_stroke_options;
use crate::image::Color;
use crate::math::{Dir3, Vec3};
use crate::paint::{self, StrokeResult, SurfaceOptions, SurfacePoint};

/// Which part of the surface a brush paints.
///
/// @switches snap, single_coat
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct sinew_surface_options {
    /// The size of this struct in bytes, which its `_init` function sets.
    pub struct_size: u32,
    /// The direction in which the paint travels, such as a ray's. Faces turned away from where it
    /// comes from are skipped. With zeros, the default, all are painted.
    pub direction: Dir3,
    /// The one joint whose triangles are painted, or SINEW_ANY_JOINT, the default.
    pub joint: u32,
    /// Whether each dab first moves to the nearest place on the surface; off by default.
    pub snap: u32,
    /// Whether a stroke blends each texel once, at the highest alpha that any of its dabs gives it, as
    /// through a mask but for this call only. Its `texel_count` then counts each once. Off by default.
    pub single_coat: u32,
}

impl Options for sinew_surface_options {
    const DEFAULT: Self = Self {
        struct_size: 0,
        direction: Dir3::ZERO,
        joint: SINEW_ANY_JOINT as u32,
        snap: 0,
        single_coat: 0,
    };
}

impl sinew_surface_options {
    fn checked(self) -> Result<SurfaceOptions> {
        Ok(SurfaceOptions {
            direction: (self.direction != Dir3::ZERO).then_some(self.direction),
            joint: one_joint(self.joint)?,
            snap: flag(self.snap, &c"snap")?,
            single_coat: flag(self.single_coat, &c"single_coat")?,
        })
    }
}

/// Writes the defaults; `size` is sizeof *options.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_surface_options_init(
    options: *mut sinew_surface_options,
    size: usize,
) -> sinew_status {
    unsafe { init_options(options, size) }
}

/// The words in the coverage of maps of this size: exactly one for each texel.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_surface_coverage_len(width: u32, height: u32) -> usize {
    paint::coverage_len(width, height)
}

/// Notes which texels of `width` x `height` maps the mesh covers. It holds for every pose. The
/// brush works in these words, and leaves them as they were. Paint runs on two texels past a chart;
/// maps with mip levels need sinew_padded_coverage_build() instead.
///
/// @buffers coverage[coverage_len]
/// @fails GutterTooWide, IndexOutOfRange, InvalidGrid, InvalidSize, LengthMismatch, NoTile
/// @fails OutOfRange
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_surface_coverage_build(
    surface: *const sinew_atlas_mesh,
    width: u32,
    height: u32,
    coverage: *mut u16,
    coverage_len: usize,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let claims = &mut Claims::<4>::new();
            let surface = read(surface, &c"surface")?.borrow_unchecked(claims)?;
            surface.mesh().checked()?;
            paint::build_coverage(
                &surface,
                width,
                height,
                claims.slice_mut(coverage, coverage_len, &c"coverage")?,
            )
        })
    }
}

/// Paints the surface around `center`, blending each texel once.
///
/// @buffers values[value_count], coverage[coverage_len]
/// @fails BufferTooSmall, Empty, GutterTooWide, InvalidGrid, InvalidOption, InvalidSize
/// @fails LengthMismatch, NoTile, NotPrepared, OutOfRange, UnsupportedFormat, ZeroLength
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_paint_surface_dab(
    picker: *const sinew_picker,
    center: *const Vec3,
    values: *const Color,
    value_count: usize,
    brush: *const sinew_brush_options,
    options: *const sinew_surface_options,
    coverage: *mut u16,
    coverage_len: usize,
    canvas: *const sinew_canvas,
    texel_count: *mut u32,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let mut given = arguments(|claims| {
                Ok((
                    read(picker, &c"picker")?.borrow(claims)?,
                    (read(center, &c"center")?, read_options(options)?.checked()?),
                    read_brush(values, value_count, brush, claims)?,
                    claims.slice_mut(coverage, coverage_len, &c"coverage")?,
                    claims.optional_out(texel_count, &c"texel_count")?,
                    CheckedCanvas::borrow(canvas, claims)?,
                ))
            });
            let (picker, (center, options), brush, coverage, out, canvas) =
                in_place_mut(&mut given)?;
            in_place_mut(&mut canvas.open())?
                .surface_dab(picker, *center, brush, options, coverage)
                .map(|count| out.write(count))
        })
    }
}

/// Paints dabs along the straight lines between `points`. In `stroke`, `lead` is in the mesh's units
/// and `seam_bleed` plays no part. Without a mask the dabs build up where they overlap.
///
/// @buffers points[point_count], values[value_count], coverage[coverage_len]
/// @fails BufferTooSmall, Empty, GutterTooWide, InvalidGrid, InvalidOption, InvalidSize
/// @fails LengthMismatch, NoTile, NotPrepared, OutOfRange, UnsupportedFormat, ZeroLength
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_paint_surface_stroke(
    picker: *const sinew_picker,
    points: *const SurfacePoint,
    point_count: usize,
    values: *const Color,
    value_count: usize,
    brush: *const sinew_brush_options,
    options: *const sinew_surface_options,
    stroke: *const sinew_stroke_options,
    coverage: *mut u16,
    coverage_len: usize,
    canvas: *const sinew_canvas,
    result: *mut StrokeResult,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let mut given = arguments(|claims| {
                Ok((
                    read(picker, &c"picker")?.borrow(claims)?,
                    claims.slice(points, point_count, &c"points")?,
                    (read_options(options)?.checked()?, read_options(stroke)?.checked()?),
                    read_brush(values, value_count, brush, claims)?,
                    claims.slice_mut(coverage, coverage_len, &c"coverage")?,
                    claims.optional_out(result, &c"result")?,
                    CheckedCanvas::borrow(canvas, claims)?,
                ))
            });
            let (picker, points, (options, stroke), brush, coverage, out, canvas) =
                in_place_mut(&mut given)?;
            in_place_mut(&mut canvas.open())?
                .surface_stroke(picker, points, brush, options, stroke, coverage)
                .map(|done| out.write(done))
        })
    }
}
