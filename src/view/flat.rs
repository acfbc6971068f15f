//! Triangles in the plane of the picture.

use super::appearance::{Appearance, DrawOptions};
use super::pixel::{color_at, store};
use super::span::{Ramp, mix};
use crate::Stream;
use crate::error::{ErrorKind, Result};
use crate::image::Band;
use crate::image::coverage::Coverage;
use crate::math::Vec2;
use crate::math::work::V2;

/// Draws triangles in order, and returns the number of pixels written, saturated.
///
/// Points are in pixels from the top left of the picture, whose first pixel has its centre at
/// (½, ½). Triangles that share an edge leave no crack and hit no pixel twice.
///
/// # Errors
/// `OutOfRange` with a point's index; `IndexOutOfRange` with a triangle's; `LengthMismatch`;
/// `InvalidOption`.
#[inline(never)]
pub fn draw_triangles2<'a>(
    points: impl Into<Stream<'a, Vec2>>,
    triangles: &[[u32; 3]],
    appearance: &Appearance<'_>,
    options: &DrawOptions,
    band: &mut Band<'_>,
) -> Result<u32> {
    let points = points.into();
    check(&points, triangles, appearance, options)?;
    let mut written = 0_u32;
    for triangle in triangles {
        if let Some(coverage) = &coverage_of(triangle, &points, options, band) {
            written = written.saturating_add(fill(coverage, triangle, appearance, options, band));
        }
    }
    Ok(written)
}

#[inline(never)]
fn check(
    points: &Stream<'_, Vec2>,
    triangles: &[[u32; 3]],
    appearance: &Appearance<'_>,
    options: &DrawOptions,
) -> Result<()> {
    options.check()?;
    appearance.check(points.len())?;
    if let Some(vertex) = points.iter().position(|point| !point.in_range()) {
        return Err(ErrorKind::OutOfRange.at(&c"vertex", vertex));
    }
    match triangles.iter().position(|corners| corners.iter().any(|&at| at as usize >= points.len()))
    {
        Some(triangle) => Err(ErrorKind::IndexOutOfRange.at(&c"triangle", triangle)),
        None => Ok(()),
    }
}

#[inline(never)]
fn coverage_of(
    triangle: &[u32; 3],
    points: &Stream<'_, Vec2>,
    options: &DrawOptions,
    band: &Band<'_>,
) -> Option<Coverage> {
    let corner = |vertex: u32| points.get(vertex as usize).unwrap_or_default();
    visible([corner(triangle[0]), corner(triangle[1]), corner(triangle[2])], options, band)
}

/// The pixels of a triangle, unless it is culled or wholly above or below the band.
#[inline]
pub(super) fn visible(
    corners: [Vec2; 3],
    options: &DrawOptions,
    band: &Band<'_>,
) -> Option<Coverage> {
    let ([a, b, c], rows) = (corners.map(V2::from), band.bounds());
    let apart = a.y.max(b.y).max(c.y) >> 16 < rows.y as i32
        || a.y.min(b.y).min(c.y) >> 16 >= rows.bottom() as i32;
    // With y running down, a positive area is seen as clockwise.
    if apart || (options.cull_back_faces && (b - a).cross_wide(c - a) > 0) {
        return None;
    }
    Coverage::new(corners)
}

#[inline]
fn fill(
    coverage: &Coverage,
    triangle: &[u32; 3],
    appearance: &Appearance<'_>,
    options: &DrawOptions,
    band: &mut Band<'_>,
) -> u32 {
    let (corners, mut written) = (appearance.at_corners(triangle), 0);
    let mut ramp = Ramp::ZERO;
    for (y, columns) in coverage.spans(band.bounds()) {
        ramp.start(&columns, |x| mix(&corners, coverage.shares(x, y)));
        for x in columns {
            if let Some(color) = color_at(appearance, options, &ramp.advance()) {
                store(band, x, y, color, options.blend);
                written += 1;
            }
        }
    }
    written
}
