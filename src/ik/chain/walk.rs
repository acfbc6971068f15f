//! Forward kinematics along a chain's rows.

use super::joint::{ChainJoint, ChainJointKind};
use crate::ik::dls::{Column, Frame};
use crate::math::work::BlockExponent;
use crate::math::{Fx, Vec3};
use crate::skeleton::JointValue;

/// Takes the frame of the joint before to this joint's, and notes each value's pivot, axis and
/// bounds in any `columns`. The first joint's position is the frame's origin.
#[inline(always)]
pub(super) fn pass(
    frame: &mut Frame,
    joint: &ChainJoint,
    is_first: bool,
    values: &[JointValue],
    scaling: BlockExponent,
    columns: &mut [Column],
) {
    if !is_first {
        shift(frame, &joint.position, scaling);
    }
    if joint.is_rotated() {
        frame.tilt(&joint.rotation);
    }
    match values {
        [value] => {
            let is_slide = joint.kind() == ChainJointKind::Slide;
            let axis = frame.follow(joint, value.0, is_slide.then_some(scaling));
            if let [column] = columns {
                column.set_twist(frame.origin, axis);
            }
        }
        [] => {}
        _ => frame.follow_ball(joint, values, columns),
    }
}

inline_except_on_m0!(
    fn shift(frame: &mut Frame, local: &Vec3, scaling: BlockExponent) {
        let mut along = |axis: usize, Fx(length)| {
            if length != 0 {
                frame.shift_along(axis, scaling.length_in(length));
            }
        };
        along(0, local.x);
        along(1, local.y);
        along(2, local.z);
    }
);

/// Takes a joint's `count` elements off the front of a list that has one for each value.
#[inline(always)]
pub(super) fn take<'a, T>(rest: &mut &'a mut [T], count: usize) -> &'a mut [T] {
    rest.split_off_mut(..count).unwrap_or_default()
}
