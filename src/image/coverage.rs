//! Which pixels a triangle covers, by exact edge functions (Pineda, 1988).
//!
//! A pixel is covered when its centre is inside, or on a top or left edge, so triangles that share
//! an edge leave no crack and hit no pixel twice.

use core::ops::Range;

use super::Rect;
use crate::math::Vec2;
use crate::math::kernel::{ONE, Reciprocal, mul};
use crate::math::work::V2;

/// A triangle in pixel coordinates, where pixel (0, 0) has its centre at (½, ½).
#[derive(Clone, Copy, Debug)]
pub(crate) struct Coverage {
    /// The edge opposite each corner, directed so that the inside is positive.
    edges: [Edge; 3],
    inverse_area: Reciprocal,
    bounds: Rect,
}

#[derive(Clone, Copy, Debug)]
struct Edge {
    start: V2,
    run: V2,
}

impl Edge {
    /// Twice the area of the edge and a pixel centre. Three points in range span under 2⁶².
    #[inline]
    fn at(self, x: u32, y: u32) -> i64 {
        let center = |pixel: u32| (pixel << 16 | 0x8000) as i32;
        mul(self.run.x, center(y) - self.start.y) - mul(self.run.y, center(x) - self.start.x)
    }

    /// The part of a row that is on the inner side.
    fn clip(self, y: u32, columns: Range<u32>) -> Range<u32> {
        let top_or_left = self.run.y < 0 || (self.run.y == 0 && self.run.x > 0);
        let inside = |x: u32| self.at(x, y) + i64::from(top_or_left) > 0;
        // The side changes at most once along a row. Halving finds where with no division.
        let inside_comes_first = self.run.y > 0;
        let Range { start: mut low, end: mut high } = columns;
        while low < high {
            let middle = (low + high) / 2;
            if inside(middle) == inside_comes_first { low = middle + 1 } else { high = middle }
        }
        if inside_comes_first { columns.start..low } else { low..columns.end }
    }
}

impl Coverage {
    /// The triangle of either winding, unless it has no area or a corner is out of range.
    pub(crate) fn new(corners: [Vec2; 3]) -> Option<Self> {
        if !corners.iter().all(|corner| corner.in_range()) {
            return None;
        }
        let [first, second, third] = corners;
        let (a, b, c) = (V2::from(first), V2::from(second), V2::from(third));
        let area = (b - a).cross_wide(c - a);
        let edge = |start: V2, end: V2| Edge {
            start,
            run: if area > 0 { end - start } else { start - end },
        };
        let (low, high) = (first.min(second).min(third), first.max(second).max(third));
        let inside = |edge: i32| edge.max(0) as u32;
        let (left, top) = (inside(low.x.floor()), inside(low.y.floor()));
        Some(Self {
            edges: [edge(b, c), edge(c, a), edge(a, b)],
            inverse_area: Reciprocal::of(area.unsigned_abs())?,
            bounds: Rect::from_edges(left, top, inside(high.x.ceil()), inside(high.y.ceil())),
        })
    }

    /// Each row in `clip` that has covered pixels, with their columns.
    pub(crate) fn spans(&self, clip: Rect) -> impl Iterator<Item = (u32, Range<u32>)> {
        let area = self.bounds.intersection(clip);
        (area.y..area.bottom()).filter_map(move |y| {
            let columns =
                self.edges.iter().fold(area.x..area.right(), |left, edge| edge.clip(y, left));
            (!columns.is_empty()).then_some((y, columns))
        })
    }

    /// The barycentric coordinates of a covered pixel, in Q2.30. They sum to exactly 1.
    #[inline]
    pub(crate) fn shares(&self, x: u32, y: u32) -> [i32; 3] {
        let weight = |edge: Edge| {
            self.inverse_area.times_wide(edge.at(x, y), 30).clamp(0, ONE.into()) as i32
        };
        let first = weight(self.edges[0]);
        let second = weight(self.edges[1]).min(ONE - first);
        [first, second, ONE - first - second]
    }
}
