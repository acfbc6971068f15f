//! Which cells of the map are taken, and the first place where a silhouette fits among them.

use core::ops::Range;

use super::silhouette::{Silhouette, Span};
use crate::atlas::packed::table::Table;
use crate::math::kernel::leading_zeros;

/// Rows are tested this far apart first, since a collision seldom touches just one.
const ROW_STRIDE: u32 = 8;

/// A tall shape is tried only in every few rows, and moved up from where it first fits.
const HEIGHT_OVER_STEP: u32 = 8;
const MOST_ROW_STEP: u32 = 4;

/// A cell of the map. The order is that of a search: row by row.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    pub x: u32,
    pub y: u32,
}

pub(super) struct Occupancy<'a> {
    /// A bit for each cell, the leftmost in a word's highest.
    bits: Table<'a, u32>,
    /// For each row, at least its longest run of free cells.
    longest_gaps: Table<'a, u32>,
    /// The rows whose gaps may be shorter than that.
    stale: Range<u32>,
    side: u32,
    row_words: u32,
}

impl<'a> Occupancy<'a> {
    pub const fn words(side: u64) -> u64 {
        (side.div_ceil(32) + 1) * side
    }

    pub fn take(scratch: &mut &'a mut [u32], side: u32) -> Self {
        let row_words = side.div_ceil(32);
        let (bits, longest_gaps) =
            (Table::take(scratch, row_words * side), Table::take(scratch, side));
        Self { bits, longest_gaps, stale: 0..0, side, row_words }
    }

    pub fn clear(&mut self) {
        self.bits.fill(0);
        self.longest_gaps.fill(self.side);
        self.stale = self.side..0;
    }

    /// Takes the cells of some of a silhouette's rows.
    pub fn occupy(&mut self, shape: &Silhouette<'_>, rows: Range<u32>, at: Place) {
        self.stale = self.stale.start.min(at.y + rows.start)..self.stale.end.max(at.y + rows.end);
        for row in rows.filter(|&row| shape.span(row).len() > 0) {
            let Span { start, end } = shape.span(row);
            let (first, last) = (at.x + start, at.x + end - 1);
            for word in first / 32..last / 32 + 1 {
                let index = (at.y + row) * self.row_words + word;
                self.bits.update(index, |bits| *bits |= mask(word, first, last));
            }
        }
    }

    /// Measures the gaps again, which lets searches pass over full rows.
    pub fn refresh(&mut self) {
        for y in core::mem::replace(&mut self.stale, self.side..0) {
            let (mut longest, mut x) = (0, 0);
            while x < self.side {
                let start = self.next(y, x, false);
                x = self.next(y, start, true);
                longest = longest.max(x - start);
            }
            self.longest_gaps.set(y, longest);
        }
    }

    /// Moves `at` on to the first place where a shape fits above row `bottom`, and says whether
    /// there is one.
    pub fn find(&self, shape: &Silhouette<'_>, at: &mut Place, bottom: u32) -> bool {
        let widest = shape.span(shape.widest_row).len();
        let (first_row, row_step) =
            (at.y, (1 + shape.height / HEIGHT_OVER_STEP).min(MOST_ROW_STEP));
        while at.y + shape.height <= bottom {
            let has_gap = |row: u32| self.longest_gaps.get(at.y + row) >= shape.span(row).len();
            let may_fit = self.longest_gaps.get(at.y + shape.widest_row) >= widest
                && (0..shape.height.div_ceil(ROW_STRIDE)).all(|step| has_gap(step * ROW_STRIDE));
            if may_fit && self.slide(shape, at) {
                for _ in 1..row_step.min(at.y - first_row) {
                    let mut higher = Place { x: 0, y: at.y - 1 };
                    if !self.slide(shape, &mut higher) {
                        break;
                    }
                    *at = higher;
                }
                return true;
            }
            // The last row that leaves room is always tried.
            *at = Place { x: 0, y: (at.y + row_step).min(bottom - shape.height).max(at.y + 1) };
        }
        false
    }

    /// Moves `at` rightwards to where a shape fits, if it does anywhere in this row.
    fn slide(&self, shape: &Silhouette<'_>, at: &mut Place) -> bool {
        let mut blocking_row = shape.widest_row;
        'places: while at.x + shape.width <= self.side {
            if let Some(x) = self.past_collision(shape, blocking_row, *at) {
                at.x = x;
                continue;
            }
            for first in [0, 4, 2, 6, 1, 5, 3, 7] {
                let mut row = first;
                while row < shape.height {
                    if let Some(x) = self.past_collision(shape, row, *at) {
                        (at.x, blocking_row) = (x, row);
                        continue 'places;
                    }
                    row += ROW_STRIDE;
                }
            }
            return true;
        }
        false
    }

    /// If a row of a shape meets a taken cell, the least x that clears the last such cell's run.
    #[inline(always)]
    fn past_collision(&self, shape: &Silhouette<'_>, row: u32, at: Place) -> Option<u32> {
        let (span, y) = (shape.span(row), at.y + row);
        if span.start >= span.end {
            return None;
        }
        let (first, last) = (at.x + span.start, at.x + span.end - 1);
        (first / 32..last / 32 + 1).rev().find_map(|word| {
            let taken = self.bits.get(y * self.row_words + word) & mask(word, first, last);
            let rightmost = taken & taken.wrapping_neg();
            (taken != 0)
                .then(|| self.next(y, 32 * word + leading_zeros(rightmost), false) - span.start)
        })
    }

    /// The first cell of a row, from `x` on, that is taken or that is free; else the row's end.
    #[inline(always)]
    fn next(&self, y: u32, x: u32, taken: bool) -> u32 {
        let (flip, mut from_x) = (if taken { 0 } else { u32::MAX }, u32::MAX >> (x % 32));
        for word in x / 32..self.row_words {
            let found = (self.bits.get(y * self.row_words + word) ^ flip) & from_x;
            if found != 0 {
                return self.side.min(32 * word + leading_zeros(found));
            }
            from_x = u32::MAX;
        }
        self.side
    }
}

/// The bits of a word that are cells from `first` to `last`.
#[inline(always)]
fn mask(word: u32, first: u32, last: u32) -> u32 {
    let from_first = if word == first / 32 { u32::MAX >> (first % 32) } else { u32::MAX };
    let to_last = if word == last / 32 { u32::MAX << (31 - last % 32) } else { u32::MAX };
    from_first & to_last
}
