//! How a map from a triangle to the plane stretches it: the singular values of its Jacobian.

use crate::math::kernel::{Reciprocal, mul, round_shift, shrink};
use crate::math::work::{V2, V3};

/// A stretch of 1, in Q16.16.
pub(super) const UNSTRETCHED: i32 = 1 << 16;
/// Entries of a Jacobian saturate here, so that their sums fit.
const MOST_STRETCH: i64 = 1 << 28;

/// The unit normal and the area of the triangle with these two edges from one corner.
pub(super) fn normal_and_area([first, second]: [V3; 2]) -> (V3, u64) {
    let ([x, y, z], shift) = shrink(first.cross_wide(second));
    let (normal, length) = V3::new(x, y, z).split().unwrap_or_default();
    (normal, (u64::from(length) << shift) / 2)
}

/// Twice the area of a triangle, positive if it winds from +x towards +y.
#[inline]
pub(super) fn twice_area([a, b, c]: [V2; 3]) -> i64 {
    (b - a).cross_wide(c - a)
}

/// A triangle laid flat as it is, with corners (0, 0), (`base`, 0) and `apex`.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(super) struct Shape {
    pub base: i32,
    pub apex: V2,
}

impl Shape {
    /// The shape of the triangle with these two edges from its first corner, each under 2³⁰ long.
    pub fn of([first, second]: [V3; 2]) -> Self {
        let (along, base) = first.split().unwrap_or_default();
        let apex = V2::new(second.dot(along), second.cross(along).length() as i32);
        Self { base: base as i32, apex }
    }

    /// The least and the greatest stretch, in Q16.16, of the map that puts the corners at `image`.
    /// The least is negative for a mirror image. Both are 0 for a shape with no area.
    pub fn stretch(self, [a, b, c]: [V2; 3]) -> [i32; 2] {
        let over = |side: i32| Reciprocal::of(side.unsigned_abs().into());
        let (Some(base), Some(height)) = (over(self.base), over(self.apex.y)) else {
            return [0; 2];
        };
        let row = |first: i32, second: i32| {
            let limited = |entry: i64| entry.clamp(-MOST_STRETCH, MOST_STRETCH) as i32;
            let along = limited(base.times(first, 16));
            let rise = i64::from(second) - round_shift(mul(along, self.apex.x), 16);
            (along, limited(height.times_wide(rise, 16)))
        };
        let ((xx, xy), (yx, yy)) = (row(b.x - a.x, c.x - a.x), row(b.y - a.y, c.y - a.y));
        // Any 2 × 2 matrix is a scaled rotation plus a scaled reflection.
        let rotation = V2::new(xx + yy, yx - xy).length() as i32 / 2;
        let reflection = V2::new(xx - yy, yx + xy).length() as i32 / 2;
        [rotation - reflection, rotation + reflection]
    }
}
