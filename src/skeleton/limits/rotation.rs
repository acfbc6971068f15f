//! Holding a quaternion on a hinge or in a cone.

use super::range::{between, middle, unwound};
use crate::math::kernel::atan2;
use crate::math::work::V3;
use crate::math::{Angle, Quat};

/// How far past its limit rounding can leave a rotation.
pub(super) const ANGLE_NOISE: i32 = 8;

/// How far off its axis rounding can leave a hinge's quaternion, in Q2.30.
const AXIS_NOISE: u32 = 1 << 10;

/// The angle by which a rotation turns about `axis`, within a turn either way.
#[inline]
pub(crate) fn twist_angle(rotation: Quat, axis: V3) -> i32 {
    2 * atan2(rotation.vector().dot(axis), rotation.w.0)
}

/// The legal angle nearest to a hinge's rotation from rest, unless that is legal but for rounding.
pub(crate) fn hold_on_hinge(from_rest: Quat, axis: V3, min: i32, max: i32) -> Option<i32> {
    let angle = unwound(twist_angle(from_rest, axis), middle(min, max));
    let held = between(angle, min, max);
    let is_legal = angle.abs_diff(held) <= ANGLE_NOISE as u32
        && from_rest.vector().across(axis).extent() < AXIS_NOISE;
    (!is_legal).then_some(held)
}

/// The rotation nearest to `rotation` that leaves `bone` within `half_angle` of `axis`. One that is
/// legal but for rounding keeps its bits.
pub(crate) fn hold_in_cone(rotation: Quat, bone: V3, axis: V3, half_angle: i32) -> Quat {
    let bone = rotation.rotate_offset(bone);
    let outwards = axis.normal(bone, 0).unwrap_or_else(|| axis.perpendicular());
    let excess = atan2(bone.dot(outwards.cross(axis)), bone.dot(axis)).abs() - half_angle;
    if excess <= ANGLE_NOISE {
        rotation
    } else {
        Quat::about(outwards, Angle(-excess)).compose(rotation)
    }
}
