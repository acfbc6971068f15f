//! The grid of cells that charts are packed on, and whether it has room for them.

use crate::error::{ErrorKind, Result};
use crate::math::kernel::{leading_zeros, mul_unsigned, round_shift};
use crate::math::work::V2;
use crate::mesh::Uv;

/// Cells are made coarser while there are more than so many a side, which only cost time…
const ENOUGH_CELLS: u32 = 512;
/// …as long as the mean chart keeps so many.
const CELLS_PER_CHART: u64 = 256;
/// Covers the rounding of an outline, in Q16.16 texels.
const ROUNDING: i32 = 64;

/// Lengths are in Q16.16 texels.
#[derive(Clone, Copy)]
pub(in crate::atlas::packed) struct Cells {
    /// Cells a side.
    pub side: u32,
    /// A cell's side is 2 to this power.
    pub bits: u32,
    /// What a chart takes around it.
    pub margin: i32,
    size: u32,
}

impl Cells {
    /// The cells of a map of `size` texels a side.
    ///
    /// # Errors
    /// `MapTooSmall`, with the least power of two that is not.
    pub fn new(size: u32, spacing: u32, chart_count: u32) -> Result<Self> {
        let cells = Self::of(size, spacing, chart_count);
        if cells.has_room(chart_count) {
            return Ok(cells);
        }
        let mut larger = (0..31).map(|bits| 1 << bits).filter(|&larger| larger > size);
        let enough =
            larger.find(|&size| Self::of(size, spacing, chart_count).has_room(chart_count));
        Err(ErrorKind::MapTooSmall.at(&c"size needed", enough.unwrap_or(size) as usize))
    }

    /// A cell is a texel of the coarsest mip level that the spacing protects, or a block of them,
    /// so no such texel is near two charts.
    fn of(size: u32, spacing: u32, chart_count: u32) -> Self {
        let mut level = 31 - leading_zeros((spacing / 2).max(1));
        let can_double = |side: u32| {
            side > ENOUGH_CELLS
                && mul_unsigned(side / 2, side / 2) >= CELLS_PER_CHART * u64::from(chart_count)
        };
        while can_double(size >> level) {
            level += 1;
        }
        // Rounding to a q16 UV moves a point by less than `size`.
        let margin = (spacing << 15) as i32 + size as i32 + ROUNDING;
        Self { side: size >> level, bits: 16 + level, margin, size }
    }

    /// Whether the charts fit as points, with their margins taking at most half of the map.
    fn has_room(&self, chart_count: u32) -> bool {
        let each = self.across(0);
        let in_a_row = self.side.checked_div(each).unwrap_or(0);
        mul_unsigned(in_a_row, in_a_row) >= chart_count.into()
            && mul_unsigned(self.side, self.side) >= mul_unsigned(2 * each * each, chart_count)
    }

    /// The cells that a length takes with its margins.
    pub fn across(&self, length: i32) -> u32 {
        ((length + 2 * self.margin) >> self.bits) as u32 + 1
    }

    /// The longest chart that fits.
    pub fn longest(&self) -> i32 {
        (self.side << self.bits) as i32 - 2 * self.margin - 1
    }

    pub fn uv(&self, point: V2) -> Uv {
        let q16 = |texels: i32| {
            let doubled = (2 * texels.unsigned_abs()).checked_div(self.size).unwrap_or(0);
            round_shift(doubled.into(), 1).min(u16::MAX.into()) as u16
        };
        Uv::new(q16(point.x), q16(point.y))
    }
}
