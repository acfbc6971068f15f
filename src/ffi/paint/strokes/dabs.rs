//! Dabs and strokes
//!
//! A joint's chart is a cylinder cut open: paint that leaves one side comes in at the other. No
//! byte outside the joint's tile changes. `texel_count` and `result` may be null.

use super::canvas::{read_brush, sinew_brush_options, sinew_canvas, with_canvas};
use crate::error::Result;
use crate::ffi::base::{sinew_error, sinew_status};
use crate::ffi::boundary::{Claims, Options, flag, init_options, read, read_options, run};
use crate::image::Color;
use crate::math::{Fx, Vec2};
use crate::paint::{Pass, StrokeOptions, StrokePoint, StrokeResult};

/// How a stroke lays its dabs.
///
/// @switches pressure_scales_radius, pressure_scales_opacity, finish, seam_bleed
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct sinew_stroke_options {
    /// The size of this struct in bytes, which its `_init` function sets.
    pub struct_size: u32,
    /// The distance between dabs in radii, above 0; 0.25 by default. Dabs are at least a quarter of
    /// a texel apart.
    pub spacing: Fx,
    /// The distance in texels before the first dab; 0 by default. To go on from an earlier call,
    /// start at its last point and pass its result's `lead`.
    pub lead: Fx,
    /// Whether pressure scales the radius; on by default.
    pub pressure_scales_radius: u32,
    /// Whether pressure scales the opacity; off by default.
    pub pressure_scales_opacity: u32,
    /// Whether the last point gets a dab however near the one before is; on by default. Turn it off
    /// for a stroke that will go on.
    pub finish: u32,
    /// Whether dabs are whole; on by default. Off, they are planar and the stroke tears at the cut.
    pub seam_bleed: u32,
}

impl Options for sinew_stroke_options {
    const DEFAULT: Self = {
        let options = StrokeOptions::new();
        Self {
            struct_size: 0,
            spacing: options.spacing,
            lead: options.lead,
            pressure_scales_radius: options.pressure_scales_radius as u32,
            pressure_scales_opacity: options.pressure_scales_opacity as u32,
            finish: options.finish as u32,
            seam_bleed: options.seam_bleed as u32,
        }
    };
}

impl sinew_stroke_options {
    pub(in crate::ffi) fn checked(self) -> Result<StrokeOptions> {
        Ok(StrokeOptions {
            spacing: self.spacing,
            lead: self.lead,
            pressure_scales_radius: flag(self.pressure_scales_radius, &c"pressure_scales_radius")?,
            pressure_scales_opacity: flag(
                self.pressure_scales_opacity,
                &c"pressure_scales_opacity",
            )?,
            finish: flag(self.finish, &c"finish")?,
            seam_bleed: flag(self.seam_bleed, &c"seam_bleed")?,
        })
    }
}

/// The arguments that the three passes share.
struct DabCall {
    joint: u16,
    center: *const Vec2,
    values: *const Color,
    value_count: usize,
    brush: *const sinew_brush_options,
    canvas: *const sinew_canvas,
    texel_count: *mut u32,
}

impl DabCall {
    unsafe fn paint(&self, pass: Pass) -> Result<()> {
        unsafe {
            let mut claims = Claims::<6>::new();
            let center = read(self.center, &c"center")?;
            let brush = read_brush(self.values, self.value_count, self.brush, &mut claims)?;
            let texel_count = claims.optional_out(self.texel_count, &c"texel_count")?;
            with_canvas(self.canvas, &mut claims, |canvas| {
                canvas.checked_pass(self.joint, center, &brush, pass)
            })
            .map(|count| texel_count.write(count))
        }
    }
}

/// Paints the texels of a joint's tile that lie within the brush's radius of `center`, measured
/// around the cylinder, each once. Nothing wraps in v.
///
/// @buffers values[value_count]
/// @fails BufferTooSmall, Empty, GutterTooWide, InvalidGrid, InvalidOption, InvalidSize
/// @fails LengthMismatch, NoTile, OutOfRange, UnsupportedFormat
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_paint_dab(
    joint: u16,
    center: *const Vec2,
    values: *const Color,
    value_count: usize,
    brush: *const sinew_brush_options,
    canvas: *const sinew_canvas,
    texel_count: *mut u32,
    error: *mut sinew_error,
) -> sinew_status {
    let call = DabCall { joint, center, values, value_count, brush, canvas, texel_count };
    unsafe { run(error, || call.paint(Pass::Whole)) }
}

/// The part of a dab that is within the radius by flat distance. Alone, it tears at the cut.
///
/// @buffers values[value_count]
/// @fails BufferTooSmall, Empty, GutterTooWide, InvalidGrid, InvalidOption, InvalidSize
/// @fails LengthMismatch, NoTile, OutOfRange, UnsupportedFormat
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_paint_planar_dab(
    joint: u16,
    center: *const Vec2,
    values: *const Color,
    value_count: usize,
    brush: *const sinew_brush_options,
    canvas: *const sinew_canvas,
    texel_count: *mut u32,
    error: *mut sinew_error,
) -> sinew_status {
    let call = DabCall { joint, center, values, value_count, brush, canvas, texel_count };
    unsafe { run(error, || call.paint(Pass::Planar)) }
}

/// The rest of a dab: exactly the texels that sinew_paint_planar_dab() misses.
///
/// @buffers values[value_count]
/// @fails BufferTooSmall, Empty, GutterTooWide, InvalidGrid, InvalidOption, InvalidSize
/// @fails LengthMismatch, NoTile, OutOfRange, UnsupportedFormat
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_paint_seam_bleed(
    joint: u16,
    center: *const Vec2,
    values: *const Color,
    value_count: usize,
    brush: *const sinew_brush_options,
    canvas: *const sinew_canvas,
    texel_count: *mut u32,
    error: *mut sinew_error,
) -> sinew_status {
    let call = DabCall { joint, center, values, value_count, brush, canvas, texel_count };
    unsafe { run(error, || call.paint(Pass::SeamBleed)) }
}

/// Writes the defaults; `size` is sizeof *options.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_stroke_options_init(
    options: *mut sinew_stroke_options,
    size: usize,
) -> sinew_status {
    unsafe { init_options(options, size) }
}

/// Paints dabs along the line through `points`. Between two points it goes the short way round, so
/// a ring takes at least three. Without a mask the dabs build up where they overlap.
///
/// @buffers points[point_count], values[value_count]
/// @fails BufferTooSmall, Empty, GutterTooWide, InvalidGrid, InvalidOption, InvalidSize
/// @fails LengthMismatch, NoTile, OutOfRange, UnsupportedFormat
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_paint_stroke(
    joint: u16,
    points: *const StrokePoint,
    point_count: usize,
    values: *const Color,
    value_count: usize,
    brush: *const sinew_brush_options,
    options: *const sinew_stroke_options,
    canvas: *const sinew_canvas,
    result: *mut StrokeResult,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let mut claims = Claims::<7>::new();
            let points = claims.slice(points, point_count, &c"points")?;
            let brush = read_brush(values, value_count, brush, &mut claims)?;
            let options = read_options(options)?.checked()?;
            let result = claims.optional_out(result, &c"result")?;
            with_canvas(canvas, &mut claims, |canvas| {
                canvas.stroke(joint, points, &brush, &options)
            })
            .map(|done| result.write(done))
        })
    }
}
