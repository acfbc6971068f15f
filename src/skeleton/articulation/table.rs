//! A checked articulation, and what can be asked of it without solving.

use core::ops::Range;

use super::{CoupledValues, Coupling, JointKind, JointMotion, enforce_couplings};
use crate::error::{ErrorKind, Result, ensure};
use crate::math::Transform3;
use crate::skeleton::limits::{Limits, between, middle};
use crate::skeleton::{JointValue, Rig3};

/// A [`Rig3`] with degrees of freedom, limits and couplings, checked once. It only borrows its
/// three tables, which can sit in flash.
///
/// Its *values* are a slice of [`JointValue`]s in the order of the joints, with
/// [as many for each](JointKind::value_count) as it has degrees of freedom.
///
/// ```
/// use sinew::math::{Angle, Dir3, Transform3, Vec3};
/// use sinew::skeleton::{Articulation, Coupling, Joint3, JointMotion, JointValue, Rig3};
///
/// static FINGER: [Joint3; 2] = [Joint3::root(Vec3::ZERO), Joint3::child(0, Vec3::from_millis(40, 0, 0))];
/// static MOTIONS: [JointMotion; 2] = [JointMotion::hinge(Dir3::Z, Angle::ZERO, Angle::degrees(90)); 2];
///
/// // The second joint bends twice as far as the first, so its limit holds that one back.
/// let degrees = |degrees| JointValue::from_angle(Angle::degrees(degrees));
/// let tendon = [Coupling::new(1, 0, degrees(90), degrees(45), JointValue::ZERO)];
/// let finger = Articulation::new(Rig3::new(&FINGER)?, &MOTIONS)?.with_couplings(&tendon)?;
///
/// let mut values = [degrees(80), degrees(0)];
/// finger.apply_limits(&mut values)?;
/// assert_eq!(values, [degrees(45), degrees(90)]);
///
/// let mut pose = [Transform3::IDENTITY; 2];
/// finger.to_pose(&values, &mut pose)?;
/// # Ok::<(), sinew::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
pub struct Articulation<'a> {
    rig: Rig3<'a>,
    motions: &'a [JointMotion],
    couplings: &'a [Coupling],
    value_count: usize,
}

impl<'a> Articulation<'a> {
    /// The most values that an articulation can have.
    pub const MAX_VALUES: usize = u16::MAX as usize;

    /// Checks one motion for each joint of the rig, in time linear in their number.
    ///
    /// # Errors
    /// `LengthMismatch`; `TooLarge` past [`Self::MAX_VALUES`]; or with the joint's index,
    /// `InvalidLimit`, or `ZeroLength` for the axis.
    pub const fn new(rig: Rig3<'a>, motions: &'a [JointMotion]) -> Result<Self> {
        if motions.len() != rig.joints().len() {
            return Err(ErrorKind::LengthMismatch.of(&c"motions"));
        }
        let (mut value_count, mut index) = (0, 0);
        while index < motions.len() {
            if let Some(kind) = motions[index].fault() {
                return Err(kind.at(&c"joint", index));
            }
            value_count += motions[index].kind().value_count();
            index += 1;
        }
        if value_count > Self::MAX_VALUES {
            return Err(ErrorKind::TooLarge.of(&c"values"));
        }
        Ok(Self { rig, motions, couplings: &[], value_count })
    }

    /// The same with these couplings, in the order that [`Coupling::sort`] gives.
    ///
    /// # Errors
    /// `TooLarge` past [`Coupling::MAX_COUNT`]. With the coupling's index: `IndexOutOfRange`;
    /// `InvalidCoupling` for a follower that is no hinge or slide, or a `leader_travel` that is not
    /// above 0; `CouplingCycle` for a cycle or a wrong order; `InvalidLimit` if no legal value of
    /// the leader keeps its followers legal.
    pub fn with_couplings(self, couplings: &'a [Coupling]) -> Result<Self> {
        ensure(couplings.len() <= Coupling::MAX_COUNT, ErrorKind::TooLarge.of(&c"couplings"))?;
        let coupled = Self { couplings, ..self };
        let mut later = couplings;
        while let [row, rest @ ..] = later {
            let fault = |kind: ErrorKind| kind.at(&c"coupling", couplings.len() - later.len());
            let exists = usize::from(row.follower.max(row.leader)) < self.value_count;
            ensure(exists, fault(ErrorKind::IndexOutOfRange))?;
            let is_valid = row.leader_travel.0 > 0 && self.own_range(row.follower).is_some();
            ensure(is_valid, fault(ErrorKind::InvalidCoupling))?;
            let mut others = rest.iter().skip_while(|other| other.follower == row.follower);
            let in_order = row.leader != row.follower
                && others
                    .all(|other| other.follower != row.follower && other.follower != row.leader);
            ensure(in_order, fault(ErrorKind::CouplingCycle))?;
            later = rest;
        }
        for (index, row) in couplings.iter().enumerate() {
            let is_legal = coupled.narrowed_range(row.leader).is_none_or(|(min, max)| min <= max);
            ensure(is_legal, ErrorKind::InvalidLimit.at(&c"coupling", index))?;
        }
        Ok(coupled)
    }

    /// The rig.
    pub const fn rig(&self) -> Rig3<'a> {
        self.rig
    }

    /// How each joint moves.
    pub const fn motions(&self) -> &'a [JointMotion] {
        self.motions
    }

    /// The couplings.
    pub const fn couplings(&self) -> &'a [Coupling] {
        self.couplings
    }

    /// The number of values, those of followers included.
    pub const fn value_count(&self) -> usize {
        self.value_count
    }

    /// The indices of a joint's values, if there is such a joint. It counts those before them.
    pub fn value_range(&self, joint: u16) -> Option<Range<usize>> {
        let (last, before) = self.motions.get(..=usize::from(joint))?.split_last()?;
        let start = before.iter().map(|motion| motion.kind().value_count()).sum();
        Some(start..start + last.kind().value_count())
    }

    /// The joint that a value belongs to, if there is such a value.
    pub fn joint_of_value(&self, value: usize) -> Option<u16> {
        let mut end = 0;
        let joint = self.motions.iter().position(|motion| {
            end += motion.kind().value_count();
            value < end
        });
        joint.map(|joint| joint as u16)
    }

    /// Writes the values in the middle of every range that limits and couplings leave. They are 0
    /// where there are no limits.
    ///
    /// # Errors
    /// `LengthMismatch`.
    pub fn mid_range(&self, values: &mut [JointValue]) -> Result<()> {
        self.check_values(values)?;
        for (motion, values) in self.split(values) {
            match motion.kind() {
                JointKind::Ball => motion.center_ball(values),
                _ => values.fill(JointValue(motion.middle())),
            }
        }
        let mut values = Values { articulation: self, values };
        for row in self.couplings {
            if let Some((min, max)) = self.narrowed_range(row.leader) {
                values.set(row.leader, middle(min, max));
            }
        }
        enforce_couplings(self.couplings, &mut values);
        Ok(())
    }

    /// Moves each joint that is outside its limits to the nearest legal value, and sets each
    /// follower from its leaders. A hinge with less than a turn of range goes by direction: for
    /// 135°..225°, −170° becomes 190°.
    ///
    /// # Errors
    /// `LengthMismatch`.
    pub fn apply_limits(&self, values: &mut [JointValue]) -> Result<()> {
        self.check_values(values)?;
        self.split(values).for_each(|(motion, values)| motion.apply_limits(values));
        enforce_couplings(self.couplings, &mut Values { articulation: self, values });
        Ok(())
    }

    /// Writes the pose of these values. Limits and couplings are not applied.
    ///
    /// # Errors
    /// `LengthMismatch`. With the joint's index: `NotUnit` for its rest rotation, or `OutOfRange`
    /// for a length past ±16384 or a value of a rotation past a turn. After those two the
    /// pose may be partly written.
    pub fn to_pose(&self, values: &[JointValue], pose: &mut [Transform3]) -> Result<()> {
        self.check_values(values)?;
        self.rig.check_pose(pose)?;
        let (rows, mut later) = (self.rig.joints().iter().zip(self.motions), values);
        for (index, ((joint, motion), local)) in rows.zip(pose).enumerate() {
            let values = later.split_off(..motion.kind().value_count()).unwrap_or_default();
            *local = joint.rest;
            if !values.is_empty() {
                *local = checked_local(&joint.rest, index)?;
                ensure(motion.can_take(values), ErrorKind::OutOfRange.at(&c"joint", index))?;
                motion.apply(local, values);
            }
        }
        Ok(())
    }

    /// Writes the values that come nearest to a pose: what a joint cannot do, such as a hinge's
    /// rotation about another axis, is dropped. Limits and couplings are not applied.
    ///
    /// # Errors
    /// `LengthMismatch`; or `NotUnit` or `OutOfRange` with the joint's index. After those two
    /// the values may be partly written.
    pub fn to_values(&self, pose: &[Transform3], values: &mut [JointValue]) -> Result<()> {
        self.check_values(values)?;
        self.rig.check_pose(pose)?;
        let rows = self.rig.joints().iter().zip(pose).zip(self.split(values));
        for (index, ((joint, local), (motion, values))) in rows.enumerate() {
            if !values.is_empty() {
                motion.write_values(
                    &checked_local(&joint.rest, index)?,
                    &checked_local(local, index)?,
                    values,
                );
            }
        }
        Ok(())
    }

    pub(crate) fn check_values(&self, values: &[JointValue]) -> Result<()> {
        ensure(values.len() == self.value_count, ErrorKind::LengthMismatch.of(&c"values"))
    }

    /// The value at the head of the one-to-one couplings that lead a value; itself if none does.
    pub(crate) fn first_leader(&self, value: u16) -> u16 {
        self.leaders(value).last().map_or(value, |row| row.leader)
    }

    /// The values that a hinge or a slide can take, given all that is coupled one to one with it.
    pub(crate) fn coupled_range(&self, value: u16) -> Option<(i32, i32)> {
        let (min, max) = self.own_range(value)?;
        let Some(mut range) = self.narrowed_range(self.first_leader(value)) else {
            return Some((min, max));
        };
        for row in self.couplings {
            if self.leaders(value).any(|leading| leading.follower == row.follower) {
                range = row.follower_range(range);
            }
        }
        Some((between(range.0, min, max), between(range.1, min, max)))
    }

    /// The limits of a value, if it is that of a hinge or a slide.
    fn own_range(&self, value: u16) -> Option<(i32, i32)> {
        let motion = self.motions.get(usize::from(self.joint_of_value(value.into())?))?;
        (motion.kind().value_count() == 1).then(|| motion.range())
    }

    /// [`Self::own_range`], less what would take a value that it alone leads past a limit.
    fn narrowed_range(&self, value: u16) -> Option<(i32, i32)> {
        let (mut min, mut max) = self.own_range(value)?;
        for last in self.couplings {
            let Some(depth) = self.leaders(last.follower).position(|row| row.leader == value)
            else {
                continue;
            };
            let way_up = self.leaders(last.follower).take(depth + 1);
            let range =
                way_up.fold(self.own_range(last.follower)?, |range, row| row.leader_range(range));
            (min, max) = (min.max(range.0), max.min(range.1));
        }
        Some((min, max))
    }

    /// The coupling that alone leads a value, then the one that alone leads its leader, and so on.
    fn leaders(&self, mut value: u16) -> impl Iterator<Item = &'a Coupling> + use<'a> {
        let mut earlier = self.couplings;
        core::iter::from_fn(move || {
            let index = earlier.iter().rposition(|row| row.follower == value)?;
            let (row, before) = earlier.get(..=index)?.split_last()?;
            let is_alone = before.last().is_none_or(|other| other.follower != value);
            (earlier, value) = (before, row.leader);
            is_alone.then_some(row)
        })
    }

    /// Each joint's motion with its values.
    fn split<'b>(
        &self,
        mut later: &'b mut [JointValue],
    ) -> impl Iterator<Item = (&'a JointMotion, &'b mut [JointValue])> + use<'a, 'b> {
        self.motions.iter().map(move |motion| {
            (motion, later.split_off_mut(..motion.kind().value_count()).unwrap_or_default())
        })
    }
}

inline_on_64_bit!(
    /// A joint's transform with its rotation made precise, if it is in range.
    pub(crate) fn checked_local(local: &Transform3, joint: usize) -> Result<Transform3> {
        ensure(local.position.in_range(), ErrorKind::OutOfRange.at(&c"joint", joint))?;

        let rotation =
            local.rotation.checked_unit().ok_or(ErrorKind::NotUnit.at(&c"joint", joint))?;
        Ok(local.with_rotation(rotation))
    }
);

/// All the values of an articulation.
struct Values<'a> {
    articulation: &'a Articulation<'a>,
    values: &'a mut [JointValue],
}

impl CoupledValues for Values<'_> {
    fn get(&self, index: u16) -> Option<i32> {
        self.values.get(usize::from(index)).map(|value| value.0)
    }

    fn set(&mut self, index: u16, value: i32) {
        if let Some(slot) = self.values.get_mut(usize::from(index)) {
            slot.0 = value;
        }
    }

    fn range(&self, index: u16) -> Option<(i32, i32)> {
        self.articulation.own_range(index)
    }
}
