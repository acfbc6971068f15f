//! The cells that a chart takes, as one span in each row.

use core::ops::Range;

use super::cells::Cells;
use crate::atlas::packed::table::{Record, Table, record};
use crate::math::kernel::{Reciprocal, mul};
use crate::math::work::V2;

/// A scale has these fraction bits.
pub(super) const SCALE_BITS: u32 = 16;

record! {
    /// The columns from `start` up to `end`.
    pub(super) struct Span {
        start: u32,
        end: u32,
    }
}

impl Span {
    const EMPTY: Self = Self { start: u32::MAX, end: 0 };

    pub fn len(self) -> u32 {
        self.end.saturating_sub(self.start)
    }
}

/// The way from a piece's plane to a box of whole cells: a scale, and some quarter turns.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    scale: i32,
    turns: u32,
    margin: i32,
    /// The box before it is turned, in Q16.16 texels.
    extent: V2,
    /// The box after it is turned, in cells.
    pub width: u32,
    pub height: u32,
}

impl Frame {
    /// `size`, scaled, must be no longer than [`Cells::longest`].
    pub fn new(cells: &Cells, size: V2, scale: i32, turns: u32) -> Self {
        let [across, down] = size.to_array().map(|side| cells.across(scaled(side, scale)));
        let extent = V2::new((across << cells.bits) as i32, (down << cells.bits) as i32);
        let (width, height) = if turns & 1 == 0 { (across, down) } else { (down, across) };
        Self { scale, turns, margin: cells.margin, extent, width, height }
    }

    /// A point of the piece, in Q16.16 texels from the box's corner.
    #[inline]
    pub fn of(&self, point: V2) -> V2 {
        let near = point.map(|part| scaled(part, self.scale) + self.margin);
        let far = self.extent - near;
        match self.turns {
            0 => near,
            1 => V2::new(far.y, near.x),
            2 => far,
            _ => V2::new(near.y, far.x),
        }
    }
}

#[inline]
fn scaled(length: i32, scale: i32) -> i32 {
    (mul(length, scale) >> SCALE_BITS) as i32
}

pub(super) struct Silhouette<'a> {
    spans: Table<'a, Span>,
    pub width: u32,
    pub height: u32,
    pub widest_row: u32,
    /// How many cells it has.
    pub area: u32,
}

impl<'a> Silhouette<'a> {
    pub const fn words(side: u64) -> u64 {
        Span::WORDS as u64 * side
    }

    pub fn take(scratch: &mut &'a mut [u32], side: u32) -> Self {
        Self { spans: Table::take(scratch, side), width: 0, height: 0, widest_row: 0, area: 0 }
    }

    #[inline]
    pub fn span(&self, row: u32) -> Span {
        self.spans.get(row)
    }

    /// Becomes the silhouette of an outline.
    pub fn draw(&mut self, cells: &Cells, frame: &Frame, outline: impl Iterator<Item = [V2; 2]>) {
        (self.width, self.height) = (frame.width, frame.height);
        self.clear(0..self.height);
        outline.for_each(|[from, to]| self.add_edge(cells, frame.of(from), frame.of(to)));
        (self.widest_row, self.area) = (0, 0);
        for row in 0..self.height {
            self.area += self.span(row).len();
            if self.span(row).len() > self.span(self.widest_row).len() {
                self.widest_row = row;
            }
        }
    }

    /// Becomes another silhouette, turned by half a turn.
    pub fn draw_opposite(&mut self, other: &Self) {
        (self.width, self.height, self.area) = (other.width, other.height, other.area);
        self.widest_row = other.height - 1 - other.widest_row;
        for row in 0..self.height {
            let Span { start, end } = other.span(self.height - 1 - row);
            let mirrored = |column: u32| self.width.saturating_sub(column);
            self.spans.set(row, Span { start: mirrored(end), end: mirrored(start) });
        }
    }

    /// Draws one triangle over the rows that it takes, and gives those.
    pub fn draw_triangle(&mut self, cells: &Cells, [a, b, c]: [V2; 3]) -> Range<u32> {
        let rows = cells_between(cells, a.y.min(b.y).min(c.y), a.y.max(b.y).max(c.y));
        self.clear(rows.clone());
        [[a, b], [b, c], [c, a]].into_iter().for_each(|[from, to]| self.add_edge(cells, from, to));
        rows
    }

    fn clear(&mut self, rows: Range<u32>) {
        rows.for_each(|row| self.spans.set(row, Span::EMPTY));
    }

    /// Widens the spans to every cell within the margin of an edge, in x and in y.
    fn add_edge(&mut self, cells: &Cells, from: V2, to: V2) {
        let (top, bottom) = if from.y <= to.y { (from, to) } else { (to, from) };
        let run = bottom - top;
        let slope = Reciprocal::of(run.y as u64).map(|inverse| inverse.times(run.x, 30));
        let x_at = |y: i32, level: i32| match slope {
            Some(slope) => {
                top.x + ((slope * i64::from((y - top.y).min(run.y).max(0))) >> 30) as i32
            }
            None => level,
        };
        for row in cells_between(cells, top.y, bottom.y) {
            let first = x_at((row << cells.bits) as i32 - cells.margin, top.x);
            let last = x_at(((row + 1) << cells.bits) as i32 + cells.margin, bottom.x);
            let columns = cells_between(cells, first.min(last), first.max(last));
            self.spans.update(row, |span| {
                span.start = span.start.min(columns.start);
                span.end = span.end.max(columns.end.min(self.width));
            });
        }
    }
}

/// The rows or columns that reach within the margin of `low..=high`.
#[inline]
fn cells_between(cells: &Cells, low: i32, high: i32) -> Range<u32> {
    let cell = |at: i32| at.max(0) as u32 >> cells.bits;
    cell(low - cells.margin)..cell(high + cells.margin - 1) + 1
}
