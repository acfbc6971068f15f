//! A checked chain, and what can be asked of it without solving.

use super::joint::{ChainJoint, ChainJointKind};
use super::walk::pass;
use crate::error::{ErrorKind, Result, ensure};
use crate::ik::dls::{Frame, root, useful_travel};
use crate::math::kernel::mul;
use crate::math::work::{BlockExponent, V3};
use crate::math::{Angle, Fx, Transform3, Vec3};
use crate::simd::record;
use crate::skeleton::JointValue;
use crate::skeleton::limits::Limits;

/// Slides are trimmed once their limits make the reach this many times what a solve can use.
const WASTED_TRAVEL: u32 = 4;

/// A chain whose slides travel no more than `max_travel` from a pose.
#[derive(Clone, Copy)]
pub(super) struct Trimmed {
    pub reach: Fx,
    pub max_travel: Fx,
}

/// Joints in a row from a base to a tip, checked once. It can be a constant.
///
/// A pose is a slice of [`JointValue`]s in the order of the joints: one for a hinge or a slide,
/// three for a ball and none for a fixed joint.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
pub struct Chain<'a> {
    joints: &'a [ChainJoint],
    summary: Summary,
}

/// What the check finds out about the joints.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
pub(super) struct Summary {
    value_count: u32,
    reach: Fx,
    /// A bit for each kind of joint that there is.
    kinds: u32,
}

record!(Summary { value_count, reach, kinds });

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
        Self::checked::<false>(joints)
    }

    /// With `LEAN` it refuses slides and balls, and has no code for them.
    pub(crate) const fn checked<const LEAN: bool>(joints: &'a [ChainJoint]) -> Result<Self> {
        if joints.is_empty() {
            return Err(ErrorKind::ChainTooShort.of(&c"joints"));
        }
        if joints.len() > Self::MAX_JOINTS {
            return Err(ErrorKind::TooLarge.of(&c"joints"));
        }
        let (mut value_count, mut reach, mut kinds, mut index) = (0, 0_u32, 0, 0);
        while index < joints.len() {
            let joint = &joints[index];
            if let Some(kind) = joint.fault::<LEAN>() {
                return Err(kind.at(&c"joint", index));
            }
            value_count += joint.value_count::<LEAN>() as u32;
            kinds |= 1 << joint.kind() as u32;
            if index > 0 {
                reach += link_length(&joint.position);
            }
            if joint.is_slide::<LEAN>() {
                reach = reach.saturating_add(joint.travel());
            }
            if reach > i32::MAX as u32 {
                return Err(ErrorKind::OutOfRange.at(&c"joint", index));
            }
            index += 1;
        }
        if value_count == 0 {
            return Err(ErrorKind::DegenerateChain.of(&c"joints"));
        }
        Ok(Self { joints, summary: Summary { value_count, reach: Fx(reach as i32), kinds } })
    }

    /// Joints that were checked before.
    pub(super) const fn summarized(joints: &'a [ChainJoint], summary: Summary) -> Self {
        Self { joints, summary }
    }

    pub(super) const fn summary(&self) -> Summary {
        self.summary
    }

    pub(super) const fn has(&self, kind: ChainJointKind) -> bool {
        self.summary.kinds >> kind as u32 & 1 != 0
    }

    /// The joints.
    pub const fn joints(&self) -> &'a [ChainJoint] {
        self.joints
    }

    /// The number of values in a pose.
    pub const fn value_count(&self) -> usize {
        self.summary.value_count as u16 as usize
    }

    /// The lengths of the links and the travel of the slides, added up. The tip is never farther
    /// than this from the first joint's position.
    pub const fn reach(&self) -> Fx {
        self.summary.reach
    }

    /// Writes the pose in the middle of every joint's range, which is 0 for an unlimited hinge.
    ///
    /// # Errors
    /// `LengthMismatch`.
    pub fn mid_range(&self, values: &mut [JointValue]) -> Result<()> {
        self.check_len(values)?;
        for (joint, values) in self.split::<false>(values) {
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
    #[inline(never)]
    pub fn apply_limits(&self, values: &mut [JointValue]) -> Result<()> {
        self.hold::<false>(values)
    }

    #[inline(always)]
    pub(super) fn hold<const LEAN: bool>(&self, values: &mut [JointValue]) -> Result<()> {
        self.check_len(values)?;
        for (joint, values) in self.split::<LEAN>(values) {
            match values {
                [value] => value.0 = nearest_value(joint, value.0, !joint.is_slide::<LEAN>()),
                [_, _, _] if !LEAN => joint.hold_ball(values, ChainJoint::BALL_ROUNDING),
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
    /// As for [`Self::tip`]. A frame out of range may leave the frames before
    /// it written.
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
        let scaling = BlockExponent::fitting(self.extent(values)?, 29);
        let (mut frame, mut rest) = (Frame::BASE, values);
        for (index, joint) in self.joints.iter().enumerate() {
            let (values, later) =
                rest.split_at_checked(joint.kind().value_count()).unwrap_or_default();
            pass::<false>(&mut frame, joint, index == 0, values, scaling, &mut []);
            if let Some(slot) = frames.get_mut(index) {
                *slot = self.transform_of(&frame, scaling, index)?;
            }
            rest = later;
        }
        match frames.last() {
            Some(&tip) => Ok(tip),
            None => self.transform_of(&frame, scaling, self.joints.len() - 1),
        }
    }

    fn transform_of(
        &self,
        frame: &Frame,
        scaling: BlockExponent,
        joint: usize,
    ) -> Result<Transform3> {
        let position: Vec3 = self.base().to_vec() + scaling.offset_out(frame.origin).to_vec();
        ensure(position.in_range(), ErrorKind::OutOfRange.at(&c"joint", joint))?;
        Ok(Transform3::from_position(position).with_rotation(frame.rotation()))
    }

    /// A bound on the reach of a pose that may be outside its limits.
    fn extent(&self, values: &[JointValue]) -> Result<u32> {
        let (mut extent, mut sizes) = (
            self.trimmed(values, 0).map_or(self.reach(), |trimmed| trimmed.reach).0 as u32,
            values.iter().map(|v| v.0.unsigned_abs()),
        );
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

    /// The part of the slides' travel that is of use to a pose and a target this `distance` from
    /// the base, if their limits are so wide that precision would suffer from the rest.
    #[inline(always)]
    pub(super) fn trimmed(&self, values: &[JointValue], distance: u32) -> Option<Trimmed> {
        if self.has(ChainJointKind::Slide) { self.trim_slides(values, distance) } else { None }
    }

    #[inline(never)]
    fn trim_slides(&self, mut values: &[JointValue], distance: u32) -> Option<Trimmed> {
        let mut reach = self.reach().0 as u32;
        let is_slide = |joint: &&ChainJoint| joint.kind() == ChainJointKind::Slide;
        self.joints.iter().filter(is_slide).for_each(|slide| reach -= slide.travel());
        let max_travel = useful_travel(reach.saturating_add(distance));
        for joint in self.joints {
            let own = values.split_off(..joint.kind().value_count()).unwrap_or_default();
            if let (true, [value]) = (is_slide(&joint), own) {
                let useful = value.0.unsigned_abs().saturating_add(max_travel);
                reach += useful.min(joint.travel());
            }
        }
        let is_worth_it = reach < self.reach().0 as u32 / WASTED_TRAVEL;
        is_worth_it
            .then_some(Trimmed { reach: Fx(reach as i32), max_travel: Fx(max_travel as i32) })
    }

    fn check_len(&self, values: &[JointValue]) -> Result<()> {
        ensure(values.len() == self.value_count(), ErrorKind::LengthMismatch.of(&c"values"))
    }

    pub(super) fn base(&self) -> V3 {
        self.joints.first().map_or(V3::ZERO, |joint| joint.position.into())
    }

    /// Each joint with its values.
    fn split<'b, const LEAN: bool>(
        &self,
        mut rest: &'b mut [JointValue],
    ) -> impl Iterator<Item = (&'a ChainJoint, &'b mut [JointValue])> + use<'a, 'b, LEAN> {
        self.joints.iter().map(move |joint| {
            (joint, rest.split_off_mut(..joint.value_count::<LEAN>()).unwrap_or_default())
        })
    }
}

inline_except_on_m0!(
    fn nearest_value(joint: &ChainJoint, value: i32, is_hinge: bool) -> i32 {
        joint.nearest_value(value, is_hinge)
    }
);

/// The length of an offset that is in range.
const fn link_length(offset: &Vec3) -> u32 {
    let [x, y, z] = offset.to_bits();
    // Most links lie along one axis, where the length needs no root.
    if x | y == 0 || y | z == 0 || z | x == 0 {
        return (x | y | z).unsigned_abs();
    }
    root((mul(x, x) + mul(y, y) + mul(z, z)) as u64) as u32
}
