//! The angles of a limb's triangle.
//!
//! They come from half-angle tangents, as in W. Kahan, "Miscalculating Area and Angles of a
//! Needle-like Triangle", which stay precise on a straight or a folded limb.

use crate::math::kernel::{ONE, Products, mul, round_unit, sqrt_estimate};
use crate::math::work::V2;

inline_only_on_64_bit!(
    /// Half the angle between the upper segment and the line to the tip, and half the angle by which
    /// the lower segment leaves the upper's line, each as a multiple of (cosine, sine).
    pub(super) fn half_angles(lengths: [i32; 2], span: i32) -> (V2, V2) {
        let triangle = Triangle::new(lengths, span);
        let [cos, sin] = triangle.half_bend_squares();
        let half_bend = V2::new(sqrt_estimate(cos as u64) as i32, sqrt_estimate(sin as u64) as i32);
        (triangle.half_lift(half_bend), half_bend)
    }
);

/// The limb's triangle, as what each side lacks of the other two, and their sum.
pub(super) struct Triangle([i32; 4]);

impl Triangle {
    #[inline(always)]
    pub fn new([a, b]: [i32; 2], span: i32) -> Self {
        Self([b + span - a, a + span - b, a + b - span, a + b + span])
    }

    /// The squares of (cosine, sine) of half the bend, at one scale and below 2⁶⁰.
    #[inline(always)]
    pub fn half_bend_squares(&self) -> [i64; 2] {
        let [x, y, z, perimeter] = self.0;
        [mul(x, y), mul(z, perimeter)]
    }

    /// Half the angle at the root, from the roots of those squares.
    #[inline(always)]
    pub fn half_lift(&self, half_bend: V2) -> V2 {
        let ([x, y, z, perimeter], area) = (self.0, mul(half_bend.x, half_bend.y));
        // Its tangent is both area : y × perimeter and x × z : area. Their sum is never 0 : 0.
        V2::along([area.plus(y, perimeter), area.plus(x, z)])
    }
}

/// Half an angle of up to 180°, as (cosine, sine) at a length from 1 to √2.
#[inline]
pub(super) fn half_angle(cos: i32, sin: i32) -> V2 {
    let (cos, sum) = (cos >> 1, (ONE >> 1) + (sin >> 1));
    V2::new(sum + cos, sum - cos)
}

/// The difference of two angles, each as a multiple of (cosine, sine).
#[inline(always)]
pub(super) fn angle_between(from: V2, to: V2) -> V2 {
    V2::new(to.dot(from), round_unit(from.cross_wide(to)))
}
