//! Cutting a triangle to the space that a camera can draw (Sutherland and Hodgman, 1974).

use core::array::from_fn;

use super::camera::Lens;
use crate::math::kernel::{ONE, mul, ratio, round_unit};
use crate::math::work::V3;

/// A corner of what is left: where it is seen, and its Q2.30 barycentric coordinates in the whole.
#[derive(Clone, Copy, Default)]
pub(super) struct Corner {
    pub seen: V3,
    barycentric: [i32; 2],
}

impl Corner {
    pub fn barycentric(&self) -> [i32; 3] {
        let [first, second] = self.barycentric;
        let second = second.min(ONE - first);
        [first, second, ONE - first - second]
    }

    fn towards(&self, other: &Self, t: i32) -> Self {
        let between = |from: i32, to: i32| round_unit(mul(from, ONE - t) + mul(to, t));
        let (from, to) = (self.seen, other.seen);
        Self {
            seen: V3::new(between(from.x, to.x), between(from.y, to.y), between(from.z, to.z)),
            barycentric: from_fn(|i| between(self.barycentric[i], other.barycentric[i])),
        }
    }
}

/// Each side can add one corner to a convex polygon.
pub(super) type Polygon = heapless::Vec<Corner, { 3 + Lens::SIDES }>;

/// Fills an empty polygon with the part of a triangle that the lens holds.
#[inline(never)]
pub(super) fn clip(lens: &Lens, triangle: [V3; 3], polygon: &mut Polygon) {
    for (seen, barycentric) in triangle.into_iter().zip([[ONE, 0], [0, ONE], [0, 0]]) {
        _ = polygon.push(Corner { seen, barycentric });
    }
    for side in 0..Lens::SIDES {
        if polygon.iter().any(|corner| lens.inside(side, corner.seen) < 0) {
            cut(lens, side, polygon);
        }
    }
}

#[inline(never)]
fn cut(lens: &Lens, side: usize, polygon: &mut Polygon) {
    let whole = core::mem::take(polygon);
    let measured = whole.iter().map(|corner| (corner, lens.inside(side, corner.seen)));
    for (start, end) in measured.clone().zip(measured.cycle().skip(1)) {
        if start.1 >= 0 {
            _ = polygon.push(*start.0);
        }
        if (start.1 >= 0) != (end.1 >= 0) {
            // Always from the inside out, so that two triangles cut their shared edge alike.
            let (inner, outer) = if start.1 >= 0 { (start, end) } else { (end, start) };
            let t = ratio(inner.1, inner.1 - outer.1, 30).clamp(0, ONE);
            _ = polygon.push(inner.0.towards(outer.0, t));
        }
    }
}
