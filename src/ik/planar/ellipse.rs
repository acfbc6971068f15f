//! The path of a point that rotates under a non-uniform scale.

use crate::math::Angle;
use crate::math::kernel::{atan2_wide, mul, mul_unit, shrink};
use crate::math::work::V2;

/// The points `start × cos φ + side × sin φ`. Components lie within ±2²⁸.
#[derive(Clone, Copy)]
pub(super) struct Ellipse {
    pub start: V2,
    pub side: V2,
}

impl Ellipse {
    pub fn at(&self, angle: Angle) -> V2 {
        let (sin, cos) = angle.sin_cos();
        self.start.scaled(cos.0) + self.side.scaled(sin.0)
    }

    /// The way that the point moves at `angle`.
    pub fn tangent(&self, angle: Angle) -> V2 {
        self.at(angle + Angle::QUARTER_TURN)
    }

    /// The angle of the point nearest `target`, whose components lie within ±2²⁸.
    pub fn nearest(&self, target: V2) -> Angle {
        let Self { start, side } = *self;
        let (stretch, shear) = (start.dot_wide(start) - side.dot_wide(side), start.dot_wide(side));
        if stretch == 0 && shear == 0 {
            return Angle(atan2_wide(target.dot_wide(side), target.dot_wide(start)));
        }

        // The nearest point lies in the target's own quadrant between the principal axes, and
        // there the slope of the distance changes sign only once.
        let axis = Angle(atan2_wide(2 * shear, stretch) / 2);
        let (major, minor) = (self.at(axis), self.tangent(axis));
        let gap = major.dot_wide(major) - minor.dot_wide(minor);
        let ([gap, along, across], _) =
            shrink([gap, target.dot_wide(major), target.dot_wide(minor)]);
        let within = bisect(Angle::ZERO, Angle::QUARTER_TURN, &|angle| {
            let (sin, cos) = angle.sin_cos();
            mul(along.abs(), sin.0) - mul(across.abs(), cos.0) > mul(gap, mul_unit(sin.0, cos.0))
        });
        let within = if along < 0 { Angle::HALF_TURN - within } else { within };
        (if across < 0 { axis - within } else { axis + within }).wrapped()
    }
}

/// The angle at which `passed` turns true, between two that are at most half a turn apart.
pub(super) fn bisect(mut low: Angle, mut high: Angle, passed: &dyn Fn(Angle) -> bool) -> Angle {
    while high.0 - low.0 > 1 {
        let middle = Angle((low.0 + high.0) >> 1);
        *(if passed(middle) { &mut high } else { &mut low }) = middle;
    }
    low
}

/// Vectors below 2⁵⁹ shifted right together until they lie within ±2²⁷, and that shift.
pub(super) fn fit_together<const N: usize>(vectors: [[i64; 2]; N]) -> ([V2; N], u32) {
    let magnitudes = vectors.as_flattened().iter().fold(0, |bits, value| bits | value.abs());
    let (_, shift) = shrink([magnitudes << 3]);
    (vectors.map(|[x, y]| V2::new((x >> shift) as i32, (y >> shift) as i32)), shift)
}
