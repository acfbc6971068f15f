//! The texels along the edges of a triangle.

use core::cell::Cell;

use super::view::Padded;
use super::word::Word;
use crate::image::Rect;
use crate::math::Vec2;
use crate::math::kernel::{ONE, Reciprocal, mul, mul_unit};
use crate::math::work::V2;
use crate::mesh::bvh::nearest::Barycentric;
use crate::paint::{texel_center, within};

/// A little over half a texel's diagonal, in Q16.16. An edge that passes through a texel comes this
/// near to its centre, so even a triangle that covers no centre has a texel.
const RIM_WIDTH: i32 = 46_400;

impl Padded<'_> {
    /// Visits the `wanted` texels of `clip` that lie along each edge of a triangle, with the nearest
    /// place on that edge. The corners are in texels, on the map.
    #[inline]
    pub fn along_edges(
        &self,
        corners: [Vec2; 3],
        clip: Rect,
        wanted: impl Fn(Word) -> bool,
        mut visit: impl FnMut(&Cell<u16>, [u32; 2], Barycentric),
    ) {
        for side in 0..3 {
            let (from, to) = (side % 3, (side + 1) % 3);
            let edge = Edge::new(corners[from].into(), corners[to].into());
            let [top, bottom] = [edge.start.y, edge.start.y + edge.run.y];
            for y in near(top, bottom, clip.y..clip.bottom()) {
                let [left, right] = edge.crossing(texel_center(y));
                let columns = near(left, right, clip.x..clip.right());
                for (word, x) in self.row(y, columns.clone()).iter().zip(columns) {
                    if wanted(Word(word.get()))
                        && let Some(fraction) = edge.nearest(x, y)
                    {
                        let mut weights = [0; 3];
                        (weights[from], weights[to]) = (ONE - fraction, fraction);
                        visit(word, [x, y], weights);
                    }
                }
            }
        }
    }
}

/// Those of `texels` whose centres are within the rim's width of the span between two coordinates.
#[inline]
fn near(one: i32, other: i32, texels: core::ops::Range<u32>) -> core::ops::Range<u32> {
    let middle = (i64::from(one) + i64::from(other)) >> 1;
    within(middle, one.abs_diff(other) / 2 + RIM_WIDTH as u32 + 1, texels)
}

struct Edge {
    start: V2,
    run: V2,
    per_height: Option<Reciprocal>,
    per_square: Option<Reciprocal>,
}

impl Edge {
    fn new(start: V2, end: V2) -> Self {
        let run = end - start;
        let per_height = Reciprocal::of(run.y.unsigned_abs().into());
        Self { start, run, per_height, per_square: Reciprocal::of(run.length_squared()) }
    }

    /// The x at each end of the part that is within the rim's width of a height.
    #[inline]
    fn crossing(&self, y: i32) -> [i32; 2] {
        let Some(per_height) = self.per_height else {
            return [self.start.x, self.start.x + self.run.x];
        };
        let along = (y - self.start.y) * self.run.y.signum();
        [along - RIM_WIDTH, along + RIM_WIDTH].map(|height| {
            let fraction = per_height.times(height, 30).clamp(0, ONE.into());
            self.start.x + mul_unit(self.run.x, fraction as i32)
        })
    }

    /// How far along it comes nearest to a texel's centre, in Q2.30, if that is within the rim's width.
    fn nearest(&self, x: u32, y: u32) -> Option<i32> {
        let offset = V2::new(texel_center(x), texel_center(y)) - self.start;
        let along = offset.dot_wide(self.run);
        let fraction = self.per_square.map_or(0, |per_square| per_square.times_wide(along, 30));
        let fraction = fraction.clamp(0, ONE.into()) as i32;
        let gap = (offset - self.run.scaled(fraction)).length_squared();
        (gap <= mul(RIM_WIDTH, RIM_WIDTH) as u64).then_some(fraction)
    }
}
