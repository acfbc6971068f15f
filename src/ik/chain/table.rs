//! A checked chain, and what can be asked of it without solving.

use super::joint::{ChainJoint, ChainJointKind};
use super::walk::{pass, take};
use crate::error::{ErrorKind, Result, ensure};
use crate::ik::dls::{Frame, link_length};
use crate::math::work::{V3, Zoom};
use crate::math::{Angle, Fx, Transform3, Vec3};
use crate::skeleton::JointValue;
use crate::skeleton::limits::Limits;

/// Joints in a row from a base to a tip, checked once. It can be a constant.
///
/// A pose is a slice of [`JointValue`]s in the order of the joints: one for a hinge or a slide,
/// three for a ball and none for a fixed joint.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
pub struct Chain<'a> {
    joints: &'a [ChainJoint],
    value_count: usize,
    reach: Fx,
}

impl<'a> Chain<'a> {
    /// The most joints that a chain can have.
    pub const MAX_JOINTS: usize = 1024;

    /// Checks the joints, in time linear in their number.
    ///
    /// # Errors
    /// `ChainTooShort` for no joint, `TooLarge` past [`Self::MAX_JOINTS`], and `DegenerateChain`
    /// when no joint moves. With the joint's index: `InvalidLimit`, `ZeroLength` for the axis,
    /// `NotUnit` for the rotation, or `OutOfRange` for the position or a reach past 32767.
    pub const fn new(joints: &'a [ChainJoint]) -> Result<Self> {
        if joints.is_empty() {
            return Err(ErrorKind::ChainTooShort.of(&c"joints"));
        }
        if joints.len() > Self::MAX_JOINTS {
            return Err(ErrorKind::TooLarge.of(&c"joints"));
        }
        let (mut value_count, mut reach, mut index) = (0, 0_u32, 0);
        while index < joints.len() {
            let joint = &joints[index];
            if let Some(kind) = joint.fault() {
                return Err(kind.at(&c"joint", index));
            }
            value_count += joint.kind().value_count();
            if index > 0 {
                reach += link_length(&joint.position);
            }
            if matches!(joint.kind(), ChainJointKind::Slide) {
                let farthest = if -joint.min.0 > joint.max.0 { -joint.min.0 } else { joint.max.0 };
                reach = reach.saturating_add(farthest as u32);
            }
            if reach > i32::MAX as u32 {
                return Err(ErrorKind::OutOfRange.at(&c"joint", index));
            }
            index += 1;
        }
        if value_count == 0 {
            return Err(ErrorKind::DegenerateChain.of(&c"joints"));
        }
        Ok(Self { joints, value_count, reach: Fx(reach as i32) })
    }

    /// The joints.
    pub const fn joints(&self) -> &'a [ChainJoint] {
        self.joints
    }

    /// The number of values in a pose.
    pub const fn value_count(&self) -> usize {
        self.value_count
    }

    /// The lengths of the links and the travel of the slides, added up. The tip is never farther
    /// than this from the first joint's position.
    pub const fn reach(&self) -> Fx {
        self.reach
    }

    /// Writes the pose in the middle of every joint's range, which is 0 for an unlimited hinge.
    ///
    /// # Errors
    /// `LengthMismatch`.
    pub fn mid_range(&self, values: &mut [JointValue]) -> Result<()> {
        self.check_len(values)?;
        for (joint, values) in self.split(values) {
            match values {
                [value] => value.0 = joint.middle(),
                [_, _, _] => joint.center_ball(values),
                _ => {}
            }
        }
        Ok(())
    }

    /// Moves each joint that is outside its limits to the nearest legal value. A hinge with less
    /// than a turn of range goes by direction: for 135°..225°, −170° becomes 190°.
    ///
    /// # Errors
    /// `LengthMismatch`.
    pub fn apply_limits(&self, values: &mut [JointValue]) -> Result<()> {
        self.check_len(values)?;
        for (joint, values) in self.split(values) {
            match values {
                [value] => {
                    value.0 = joint.nearest_value(value.0, joint.kind() == ChainJointKind::Hinge)
                }
                [_, _, _] => joint.hold_ball(values, ChainJoint::BALL_ROUNDING),
                _ => {}
            }
        }
        Ok(())
    }

    /// The tip's position and rotation in the chain's space. Limits are not applied.
    ///
    /// # Errors
    /// `LengthMismatch`; or `OutOfRange` for a tip past ±16384 or a ball's value past a turn.
    pub fn tip(&self, values: &[JointValue]) -> Result<Transform3> {
        self.place_joints(values, &mut [])
    }

    /// Writes each joint's frame in the chain's space. Limits are not applied.
    ///
    /// # Errors
    /// As for [`Self::tip`]. A frame out of range is found on the way, when those before it have
    /// been written.
    pub fn forward_kinematics(
        &self,
        values: &[JointValue],
        frames: &mut [Transform3],
    ) -> Result<()> {
        ensure(frames.len() == self.joints.len(), ErrorKind::LengthMismatch.of(&c"frames"))?;
        self.place_joints(values, frames).map(drop)
    }

    fn place_joints(&self, values: &[JointValue], frames: &mut [Transform3]) -> Result<Transform3> {
        self.check_len(values)?;
        let zoom = Zoom::fitting(self.extent(values)?, 29);
        let (mut frame, mut rest) = (Frame::BASE, values);
        for (index, joint) in self.joints.iter().enumerate() {
            let (values, later) =
                rest.split_at_checked(joint.kind().value_count()).unwrap_or_default();
            pass(&mut frame, joint, index == 0, values, zoom, &mut []);
            if let Some(slot) = frames.get_mut(index) {
                *slot = self.transform_of(&frame, zoom, index)?;
            }
            rest = later;
        }
        self.transform_of(&frame, zoom, self.joints.len() - 1)
    }

    fn transform_of(&self, frame: &Frame, zoom: Zoom, joint: usize) -> Result<Transform3> {
        let position: Vec3 = self.base().to_vec() + zoom.offset_out(frame.origin).to_vec();
        ensure(position.in_range(), ErrorKind::OutOfRange.at(&c"joint", joint))?;
        Ok(Transform3::from_position(position).with_rotation(frame.rotation()))
    }

    /// A bound on the reach of a pose that may be outside its limits.
    fn extent(&self, values: &[JointValue]) -> Result<u32> {
        let (mut extent, mut sizes) =
            (self.reach.0 as u32, values.iter().map(|v| v.0.unsigned_abs()));
        for (index, joint) in self.joints.iter().enumerate() {
            let out_of_range = ErrorKind::OutOfRange.at(&c"joint", index);
            let size = sizes.by_ref().take(joint.kind().value_count()).max().unwrap_or(0);
            match joint.kind() {
                ChainJointKind::Slide => extent = extent.checked_add(size).ok_or(out_of_range)?,
                ChainJointKind::Ball => ensure(size <= Angle::TURN.0 as u32, out_of_range)?,
                _ => {}
            }
        }
        Ok(extent)
    }

    fn check_len(&self, values: &[JointValue]) -> Result<()> {
        ensure(values.len() == self.value_count, ErrorKind::LengthMismatch.of(&c"values"))
    }

    pub(super) fn base(&self) -> V3 {
        self.joints.first().map_or(V3::ZERO, |joint| joint.position.into())
    }

    /// Each joint with its part of a list that has an element for each value.
    fn split<'b, T>(
        &self,
        mut rest: &'b mut [T],
    ) -> impl Iterator<Item = (&'a ChainJoint, &'b mut [T])> + use<'a, 'b, T> {
        self.joints.iter().map(move |joint| (joint, take(&mut rest, joint.kind().value_count())))
    }
}
