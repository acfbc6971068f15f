//! One dab on a joint's chart: which texels it covers, by exact squared distances.
//!
//! A tile's columns fall into strips, each nearest to one image of the centre around the cylinder.
//! Strips never overlap, so no texel is written twice.

use core::ops::Range;

use super::map::Place;
use super::strip::{Strip, TEXEL, texel_center, within};
use super::{Brush, Canvas, Falloff};
use crate::error::{ErrorKind, Result, ensure};
use crate::image::Rect;
use crate::math::{Fx, Vec2};
use crate::simd::paint::{PATCH_HEIGHT, PATCH_WIDTH, Patch};

/// Which texels of the disc on the cylinder are painted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pass {
    Planar,
    SeamBleed,
    Whole,
}

/// A joint's tile in texels, and its chart's left edge and period in Q16.16 texels.
#[derive(Clone, Copy)]
pub(super) struct Cylinder {
    tile: Rect,
    /// The chart's first row, and the one after its last.
    chart_rows: [u32; 2],
    left: i32,
    /// From 2 to 2³⁰.
    pub period: i32,
}

impl Cylinder {
    /// `offset` modulo the period.
    pub(super) fn phase(&self, offset: i32) -> i32 {
        // Most offsets are within a period of the answer, and a small core cannot divide.
        let near = if offset < 0 { offset + self.period } else { offset };
        if (0..self.period).contains(&near) {
            near
        } else {
            offset.checked_rem_euclid(self.period).unwrap_or(0)
        }
    }

    /// The same place around the cylinder, inside the chart.
    pub(super) fn onto_chart(&self, x: i32) -> i32 {
        self.left + self.phase(x - self.left)
    }
}

impl Canvas<'_, '_> {
    /// Paints the texels of a joint's tile that lie within the brush's radius of `center`, measured
    /// around the cylinder, and returns their number. Nothing wraps in v.
    ///
    /// # Errors
    /// `NoTile`; `OutOfRange` for the centre; `InvalidOption`; `LengthMismatch` unless the brush has
    /// one value for each map.
    pub fn dab(&mut self, joint: u16, center: Vec2, brush: &Brush<'_>) -> Result<u32> {
        self.checked_pass(joint, center, brush, Pass::Whole)
    }

    /// The part of a dab that is within the radius by flat distance. Alone, it tears at the cut.
    ///
    /// # Errors
    /// As for [`Self::dab`].
    pub fn planar_dab(&mut self, joint: u16, center: Vec2, brush: &Brush<'_>) -> Result<u32> {
        self.checked_pass(joint, center, brush, Pass::Planar)
    }

    /// The rest of a dab: exactly the texels that [`Self::planar_dab`] misses.
    ///
    /// # Errors
    /// As for [`Self::dab`].
    pub fn seam_bleed(&mut self, joint: u16, center: Vec2, brush: &Brush<'_>) -> Result<u32> {
        self.checked_pass(joint, center, brush, Pass::SeamBleed)
    }

    pub(crate) fn checked_pass(
        &mut self,
        joint: u16,
        center: Vec2,
        brush: &Brush<'_>,
        pass: Pass,
    ) -> Result<u32> {
        let cylinder = self.cylinder(joint)?;
        ensure(center.in_range(), ErrorKind::OutOfRange.of(&c"center"))?;
        self.check_brush(brush)?;
        Ok(self.pass(&cylinder, center, brush, pass))
    }

    pub(super) fn cylinder(&self, joint: u16) -> Result<Cylinder> {
        let (Rect { width, height, .. }, layout) = (self.bounds(), self.layout());
        let tile = layout.tile(joint)?;
        let chart = layout.chart(joint)?.texels(width, height);
        Ok(Cylinder {
            tile: tile.texels(width, height),
            chart_rows: [chart.y, chart.bottom()],
            left: ((tile.u + layout.gutter()) * width) as i32,
            period: ((tile.width - 2 * layout.gutter()) * width) as i32,
        })
    }

    /// Paints with a checked brush and centre.
    pub(super) fn pass(
        &mut self,
        cylinder: &Cylinder,
        center: Vec2,
        brush: &Brush<'_>,
        pass: Pass,
    ) -> u32 {
        let (Cylinder { tile, chart_rows: [top, bottom], .. }, [center_x, center_y]) =
            (*cylinder, center.to_bits());
        let fills = brush.fill_gutter && top < bottom;
        let rows = if fills { top..bottom } else { tile.y..tile.bottom() };
        let rows = within(center_y.into(), brush.radius.to_bits() as u32, rows);
        if rows.is_empty() || brush.is_dry() {
            return 0;
        }
        let above = tile.y..if fills && rows.start == top { top } else { 0 };
        let below = bottom..if fills && rows.end == bottom { tile.bottom() } else { 0 };
        let mut dab = Dab { brush, falloff: Falloff::new(brush, Fx::ONE), center_y, rows };
        let mut written = self.paint_rows(cylinder, center_x, &dab, pass);
        for y in above.chain(below) {
            // The disc moves with the row, which so gets the alphas of the chart's nearest one.
            let edge = if y < top { top } else { bottom - 1 };
            dab.center_y = texel_center(y) + (center_y - texel_center(edge));
            dab.rows = y..y + 1;
            written += self.paint_rows(cylinder, center_x, &dab, pass);
        }
        written
    }

    fn paint_rows(&mut self, cylinder: &Cylinder, center_x: i32, dab: &Dab<'_>, pass: Pass) -> u32 {
        let (Cylinder { tile, period, .. }, radius) = (*cylinder, dab.brush.radius.to_bits());
        let (mut columns, mut written) = (tile.x..tile.right(), 0);
        if pass == Pass::Planar {
            columns = within(center_x.into(), radius as u32, columns);
        }
        // How far the disc extends to each side before it meets itself.
        let (behind, ahead) = (radius.min(period / 2), radius.min((period - 1) / 2));
        let disc_left = cylinder.onto_chart(center_x) - behind;
        let mut x = columns.start;
        while x < columns.end {
            let flat = texel_center(x) - center_x;
            let (mut offset, mut width) = (flat, (columns.end - x).min(PATCH_WIDTH as u32));
            if pass != Pass::Planar {
                let phase = cylinder.phase(texel_center(x) - disc_left);
                if phase > behind + ahead {
                    x += texels_in(period - phase);
                    continue;
                }
                offset = phase - behind;
                width = width.min(texels_in(ahead - offset + 1));
            }
            if pass != Pass::SeamBleed || offset != flat {
                let spared = (pass == Pass::SeamBleed).then_some(flat);
                written += dab.paint(self, &Strip { width, offset, spared }, x, tile.right());
            }
            x += width;
        }
        written
    }
}

/// A length that is not negative in texels, rounded up.
const fn texels_in(length: i32) -> u32 {
    (length as u32).div_ceil(TEXEL as u32)
}

struct Dab<'a> {
    brush: &'a Brush<'a>,
    falloff: Falloff,
    center_y: i32,
    rows: Range<u32>,
}

impl Dab<'_> {
    /// Paints a strip whose first column is at `x`, in a tile that ends before column `right`.
    fn paint(&self, canvas: &mut Canvas<'_, '_>, strip: &Strip, x: u32, right: u32) -> u32 {
        let (mut patch, mut top) = (Patch::new(self.falloff.opacity), self.rows.start);
        let (mut written, mut low, mut high) = (0, [u32::MAX; 2], [0; 2]);
        strip.lay_columns(&self.falloff, &mut patch, self.brush.force_scalar);
        while top < self.rows.end {
            patch.row_count = ((self.rows.end - top) as usize).min(PATCH_HEIGHT);
            let drop = texel_center(top) - self.center_y;
            strip.lay_rows(&self.falloff, drop, &mut patch, self.brush.force_scalar);
            for (span, y) in patch.spans().iter().zip(top..).filter(|(span, _)| span.count > 0) {
                let (start, count) = (u32::from(span.start), u32::from(span.count));
                written += count;
                low = [low[0].min(start), low[1].min(y)];
                high = [high[0].max(start + count), y + 1];
            }
            canvas.stamp(Place { x, y: top, right }, &patch, self.brush);
            top += PATCH_HEIGHT as u32;
        }
        if written > 0 {
            canvas.record(Rect::from_edges(x + low[0], low[1], x + high[0], high[1]));
        }
        written
    }
}
