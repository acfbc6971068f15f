//! An island's degrees of freedom: their bounds, their steps and their couplings.

use super::island::Island;
use super::scratch::{Degree, Node};
use super::tree::{UNSCALED, length_count, values_from};
use crate::ik::dls::{Column, Kept, RADIAN, advance_ball, nearest_to_start, rescale, save};
use crate::math::kernel::{leading_zeros, mul, ratio, saturate, shift_by};
use crate::math::{Angle, Quat};
use crate::skeleton::articulation::{
    CoupledValues, enforce_couplings, rotation_of_vector, write_rotation_vector,
};
use crate::skeleton::limits::{Limits, between};
use crate::skeleton::{Coupling, JointKind, JointMotion, JointValue};

/// The fraction bits of [`Island::gain`].
pub(super) const GAIN_BITS: i32 = 28;

impl Island<'_> {
    /// Takes the island's values out of the articulation's, and describes each.
    #[inline(never)]
    pub fn load(&mut self, all_values: &[JointValue]) {
        for &joint in self.joints {
            let Some(node) = self.nodes.get(joint as usize) else { continue };
            let motion = self.request.motion(joint as usize);
            for (part, index) in values_from(node.first_column, motion).enumerate() {
                let source = node.first_value + part as u32;
                let value = all_values.get(source as usize).copied().unwrap_or_default();
                let degree = self.describe(node, motion, part, value.0);
                if let (Some(slot), Some(own)) =
                    (self.degrees.get_mut(index), self.values.get_mut(index))
                {
                    (*slot, *own) = (Degree { value: source, ..degree }, value);
                }
            }
        }
        save(self.columns, self.values, Kept::Start);
        self.is_all_ranged = self.degrees.iter().all(|degree| degree.is(Degree::RANGED));
        for coupling in self.request.articulation.couplings().iter().rev() {
            self.gear_down(coupling);
        }
    }

    /// Puts the island's values back.
    pub fn store(&self, all_values: &mut [JointValue]) {
        for (degree, value) in self.degrees.iter().zip(&*self.values) {
            if let Some(slot) = all_values.get_mut(degree.value as usize) {
                *slot = *value;
            }
        }
    }

    fn describe(&self, node: &Node, motion: &JointMotion, part: usize, start: i32) -> Degree {
        let (options, (min, max)) = (self.request.options, motion.range());
        let mut degree =
            Degree { value: 0, min, max, step_bits: 0, rate: 0, pull: 0, last_pull: 0, flags: 0 };
        let mut farthest = options.max_turn.map(|most| most.0);
        if motion.kind() == JointKind::Hinge {
            degree.flags =
                Degree::RANGED | if node.is(Node::COUPLED) { 0 } else { Degree::PERIODIC };
            degree.flags |= if motion.is_unlimited() { Degree::UNLIMITED } else { 0 };
        } else if part < length_count(motion) {
            let useful = self.describe_length(node, &mut degree);
            farthest = Some(options.max_travel.map_or(useful, |most| most.0.min(useful)));
        }
        if motion.kind() == JointKind::Floating {
            (degree.min, degree.max) =
                (-JointMotion::FLOATING_TRAVEL, JointMotion::FLOATING_TRAVEL);
            degree.flags |= Degree::FLOATING;
        }
        if node.is(Node::LOCKED) || (degree.is(Degree::RANGED) && degree.min == degree.max) {
            (degree.flags, farthest) = (degree.flags | Degree::LOCKED, Some(0));
        }
        if let Some(farthest) = farthest {
            degree.min = degree.min.max(start.saturating_sub(farthest));
            degree.max = degree.max.min(start.saturating_add(farthest));
        }
        degree
    }

    /// Makes a step of one turn move a length by about three spans, and returns how far its value
    /// may go in this call.
    #[inline(never)]
    fn describe_length(&self, node: &Node, degree: &mut Degree) -> i32 {
        let (space, scale) = (&self.space, node.parent_scale.max(1));
        let turn_bits = 33 - leading_zeros(space.span as u32) as i32;
        let scale_bits = 32 - leading_zeros((scale as u32 - 1) | 1) as i32;
        degree.flags = Degree::LENGTH | Degree::RANGED;
        degree.step_bits = turn_bits - space.scaling.shift - scale_bits;
        degree.rate =
            saturate(shift_by(mul(RADIAN, node.parent_scale), turn_bits - scale_bits - 30));
        let travel = saturate(space.slide_travel.into());
        if scale == UNSCALED { travel } else { ratio(travel.into(), scale.into(), 24) }
    }

    /// Marks a follower, and shortens its leader's steps until its own are at most twice as long.
    fn gear_down(&mut self, coupling: &Coupling) -> Option<()> {
        let (follower, leader) =
            (self.column_of(coupling.follower)?.0, self.column_of(coupling.leader)?.0);
        let follower = self.degrees.get_mut(follower)?;
        follower.flags |= Degree::FOLLOWER;
        let follower_bits = follower.step_bits;
        let leader = self.degrees.get_mut(leader).filter(|leader| leader.is(Degree::RANGED))?;
        let zeros = |travel: JointValue| leading_zeros(travel.0.unsigned_abs() | 1) as i32;
        let ratio_bits = zeros(coupling.leader_travel) - zeros(coupling.follower_travel);
        let excess = (ratio_bits + leader.step_bits - follower_bits).max(0);
        leader.step_bits -= excess;
        leader.rate = rescale(leader.rate, -excess);
        Some(())
    }

    /// The follower's step for each of the leader's, with [`GAIN_BITS`] fraction bits; saturated.
    pub fn gain(coupling: &Coupling, follower: &Degree, leader: &Degree) -> i32 {
        let bits = GAIN_BITS + leader.step_bits - follower.step_bits;
        ratio(coupling.follower_travel.0.into(), coupling.leader_travel.0.into(), bits)
    }

    /// Notes how far each value can step. Forward kinematics has done so for a ball.
    #[inline(never)]
    pub fn bound_steps(&mut self) {
        for ((degree, column), value) in
            self.degrees.iter().zip(self.columns.iter_mut()).zip(&*self.values)
        {
            if degree.is(Degree::LOCKED) {
                column.set_bounds(0, 0);
            } else if degree.is(Degree::RANGED) {
                let to = |limit: i32| degree.to_step(limit.saturating_sub(value.0));
                column.set_bounds(to(degree.min), to(degree.max));
            }
        }
    }

    /// Moves each value by its column's step, and keeps limits and couplings.
    #[inline(never)]
    pub fn advance(&mut self) {
        for ((degree, column), value) in
            self.degrees.iter().zip(&*self.columns).zip(self.values.iter_mut())
        {
            if degree.is(Degree::RANGED) {
                let change = if degree.step_bits == 0 {
                    column.step
                } else {
                    rescale(column.step, degree.step_bits)
                };
                value.0 = between(value.0.saturating_add(change), degree.min, degree.max);
                if degree.is(Degree::PERIODIC) {
                    value.0 = nearest_to_start(value.0, column, degree.min, degree.max);
                }
            }
        }
        if !self.is_all_ranged {
            self.advance_rotations();
        }
        let couplings = self.request.articulation.couplings();
        if !couplings.is_empty() {
            enforce_couplings(couplings, self);
        }
    }

    #[inline(never)]
    fn advance_rotations(&mut self) {
        let max_turn = self.request.options.max_turn.unwrap_or(Angle::MAX).0;
        for &joint in self.joints {
            let motion = self.request.motion(joint as usize);
            let Some(own) = self.rotation_columns(joint, motion) else { continue };
            let columns = self.columns.get(own.clone()).unwrap_or_default();
            let values = self.values.get_mut(own).unwrap_or_default();
            match motion.kind() {
                _ if columns.iter().all(|column| column.step == 0) => {}
                JointKind::Ball => advance_ball(motion, values, columns, max_turn),
                _ => advance_freely(values, columns, max_turn),
            }
        }
    }

    /// The three columns of a joint's rotation, if it is a ball, free or floating, and not locked.
    #[inline]
    pub fn rotation_columns(
        &self,
        joint: u32,
        motion: &JointMotion,
    ) -> Option<core::ops::Range<usize>> {
        let lengths = motion.kind().value_count().checked_sub(3)?;
        let node = self.nodes.get(joint as usize).filter(|node| !node.is(Node::LOCKED))?;
        let first = node.first_column as usize + lengths;
        Some(first..first + 3)
    }

    /// The longest step that leads from an earlier pose to this one.
    #[inline(never)]
    pub fn motion_since(&self, pose: Kept) -> i32 {
        let rows = self.degrees.iter().zip(&*self.columns).zip(&*self.values);
        rows.fold(0, |most, ((degree, column), value)| {
            degree.to_step(value.0.saturating_sub(column.kept(pose))).saturating_abs().max(most)
        })
    }
}

impl Degree {
    /// The step that changes the value by this much; saturated.
    #[inline]
    pub fn to_step(self, change: i32) -> i32 {
        if self.step_bits == 0 { change } else { rescale(change, -self.step_bits) }
    }
}

/// Rotates a rotation vector by three steps about the axes that it is measured in.
#[inline(never)]
fn advance_freely(values: &mut [JointValue], columns: &[Column], max_turn: i32) {
    let [x, y, z] = columns else { return };
    let step = rotation_of_vector(&[x.step, y.step, z.step].map(JointValue));
    let mut rotation = step.compose(rotation_of_vector(values));
    if max_turn < Angle::HALF_TURN.0 {
        let start =
            rotation_of_vector(&[x, y, z].map(|column| JointValue(column.kept(Kept::Start))));
        let (axis, angle) = rotation.compose(start.conjugate()).to_axis_angle();
        if angle.0 > max_turn {
            rotation = Quat::about(axis.into(), Angle(max_turn)).compose(start);
        }
    }
    write_rotation_vector(rotation, values);
}

impl CoupledValues for Island<'_> {
    fn get(&self, index: u16) -> Option<i32> {
        self.values.get(self.column_of(index)?.0).map(|value| value.0)
    }

    fn set(&mut self, index: u16, value: i32) {
        if let Some(slot) =
            self.column_of(index).and_then(|(column, _)| self.values.get_mut(column))
        {
            slot.0 = value;
        }
    }

    fn range(&self, index: u16) -> Option<(i32, i32)> {
        let degree = self.degrees.get(self.column_of(index)?.0)?;
        (degree.is(Degree::RANGED) && !degree.is(Degree::FLOATING))
            .then_some((degree.min, degree.max))
    }
}
