//! A knee as a hinge: how its bend and the distance from the hip to the ankle follow each other.

use crate::math::kernel::{atan2, mul, mul_unit, sqrt_estimate};
use crate::math::work::V3;
use crate::math::{Affine3, Angle, Dir3, Transform3};
use crate::skeleton::Rig3;

use super::types::Leg;

/// The sine of 0.5°. A knee that is bent by less at rest says nothing of its axis.
const LEAST_REST_BEND: u32 = 9_370_000;

/// A leg seen along its knee's axis. Lengths are at any one scale, with a sum under 2²⁹.
pub(super) struct Knee {
    thigh: i32,
    shin: i32,
    /// The ankle's offset from the hip along the axis, which no bend changes.
    sideways: i32,
    /// The bend that it has. It is negative for a knee that is bent backwards.
    pub bend: Angle,
}

impl Knee {
    pub const UNMEASURED: Self = Self { thigh: 0, shin: 0, sideways: 0, bend: Angle::ZERO };

    /// From the hip to the knee, and from there to the ankle. Neither may lie along `axis`.
    pub fn of(thigh: V3, shin: V3, axis: V3) -> Option<Self> {
        let (straight, thigh_length) = thigh.across(axis).split()?;
        let (_, shin_length) = shin.across(axis).split()?;
        Some(Self {
            thigh: thigh_length as i32,
            shin: shin_length as i32,
            sideways: (thigh + shin).dot(axis),
            bend: Angle(atan2(shin.dot(axis.cross(straight)), shin.dot(straight))),
        })
    }

    /// The distance from the hip to the ankle at a bend.
    pub fn span(&self, bend: Angle) -> i32 {
        let (sin, cos) = bend.sin_cos();
        let along = self.thigh + mul_unit(self.shin, cos.0);
        V3::new(along, mul_unit(self.shin, sin.0), self.sideways).length() as i32
    }

    /// The bend from 0° to 180° whose span is nearest to `span`, by the half-angle law of cosines.
    pub fn bend_for(&self, span: i32) -> Angle {
        let (longest, shortest) = (self.span(Angle::ZERO), self.span(Angle::HALF_TURN));
        Angle(2 * atan2(other_side(longest, span), other_side(span, shortest)))
    }
}

/// The axis of a knee's bend in the rest pose, in its own space, if it is bent there.
#[inline(never)]
pub(super) fn rest_axis(rig: &Rig3, leg: &Leg) -> Option<Dir3> {
    let knee = rest_matrix(rig, leg.hip, leg.knee)?;
    // The transpose is a multiple of the inverse.
    let thigh = V3::along(knee.axes().map(|axis| axis.dot_wide(knee.translation().into())));
    let shin = V3::from(rest_matrix(rig, leg.knee, leg.ankle)?.translation());
    let (axis, sin) = thigh.direction()?.cross(shin.direction()?).split()?;
    (sin >= LEAST_REST_BEND).then_some(axis.to_dir())
}

/// A joint at rest, in the space of one of its ancestors.
fn rest_matrix(rig: &Rig3, ancestor: u16, joint: u16) -> Option<Affine3> {
    let matrix =
        |joint: u16| Transform3::to_affine(&rig.joints().get(usize::from(joint))?.rest).ok();
    let mut between = rig.path_to_root(joint).skip(1).take_while(|&above| above != ancestor);
    between.try_fold(matrix(joint)?, |below, above| matrix(above)?.checked_mul(&below))
}

/// The third side of a right triangle; 0 if `side` is the longer. Both are under 2³¹.
pub(super) fn other_side(hypotenuse: i32, side: i32) -> i32 {
    sqrt_estimate((mul(hypotenuse, hypotenuse) - mul(side, side)).max(0) as u64) as i32
}
