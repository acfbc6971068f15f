//! An island's Jacobian, with a row after a row, and followers folded into their leaders.

use super::degrees::GAIN_BITS;
use super::effector::{Sensitivity, each_point};
use super::island::Island;
use super::scratch::{Degree, GOAL_ROWS, Node};
use super::tree::{goal_of, values_from};
use crate::ik::dls::rescale;
use crate::math::kernel::{ONE, mul, mul_unit, ratio, round_shift, saturate};
use crate::math::work::V3;
use crate::skeleton::limits::{Limits, between};
use crate::skeleton::{Coupling, JointKind};

impl Island<'_> {
    /// Writes the rows of the first `task_count` tasks for the pose that was last measured, and
    /// each column's bounds. Tasks from `first_weighted` on are scaled by their weights.
    #[inline(never)]
    pub fn linearize(&mut self, task_count: usize, first_weighted: usize, jacobian: &mut [i32]) {
        let width = self.values.len();
        let jacobian = jacobian.get_mut(..task_count * GOAL_ROWS * width).unwrap_or_default();
        jacobian.fill(0);
        let mut later = &mut *jacobian;
        for (index, task) in self.tasks.iter().enumerate() {
            let Some(rows) = later.split_off_mut(..GOAL_ROWS * width) else { break };
            each_point(
                &self.space,
                goal_of(self.request, task),
                self.nodes,
                &mut |joint, point, how| self.add_rates(joint, point, how, rows),
            );
            if index >= first_weighted && task.weight != ONE {
                rows.iter_mut().for_each(|rate| *rate = mul_unit(*rate, task.weight));
            }
        }
        self.bound_steps();
        self.fold_couplings(jacobian);
    }

    /// The largest entry that keeps a row's squares within bounds.
    fn most_rate(&self) -> i32 {
        ONE >> self.space.headroom
    }

    /// Adds to a goal's rows what each value at or above `joint` does to a point that it carries.
    #[inline(never)]
    fn add_rates(&self, joint: u16, point: V3, how: &Sensitivity, rows: &mut [i32]) {
        let (width, most, mut joint) = (self.values.len(), self.most_rate(), usize::from(joint));
        let Some((xs, rows)) = rows.split_at_mut_checked(width) else { return };
        let Some((ys, zs)) = rows.split_at_mut_checked(width) else { return };
        let (degrees, columns) = (self.degrees.get(..width), self.columns.get(..width));
        let (Some(degrees), Some(columns)) = (degrees, columns) else { return };
        while let Some(node) = self.nodes.get(joint).filter(|node| !node.is(Node::STATIONARY)) {
            for index in values_from(node.first_column, self.request.motion(joint)) {
                let both = degrees.get(index).zip(columns.get(index));
                let Some((degree, column)) = both else { break };
                if degree.is(Degree::LOCKED) {
                    continue;
                }
                let (pivot, axis) = column.placement();
                let is_length = degree.is(Degree::LENGTH);
                let axis = if node.is(Node::IN_MIRROR) && !is_length { -axis } else { axis };
                // A hinge's steps may have been shortened for its followers' sake.
                let axis = match degree.step_bits {
                    bits if is_length || bits == 0 => axis,
                    bits => {
                        V3::new(rescale(axis.x, bits), rescale(axis.y, bits), rescale(axis.z, bits))
                    }
                };
                let rates = how.rates(
                    || if is_length { axis.scaled(degree.rate) } else { axis.cross(point - pivot) },
                    || if is_length { V3::ZERO } else { axis.scaled(self.space.lever()) },
                );
                for (row, rate) in [(&mut *xs, rates.x), (ys, rates.y), (zs, rates.z)] {
                    if let Some(entry) = row.get_mut(index) {
                        *entry = between(entry.saturating_add(rate), -most, most);
                    }
                }
            }
            joint = self.request.parent(joint);
        }
    }

    /// Gives each leader its followers' columns and bounds, and leaves those none.
    #[inline(always)]
    fn fold_couplings(&mut self, jacobian: &mut [i32]) {
        let couplings = self.request.articulation.couplings();
        if couplings.is_empty() {
            return;
        }
        for coupling in couplings.iter().rev() {
            self.fold(coupling, jacobian);
        }
        let width = self.values.len();
        for (index, (degree, column)) in
            self.degrees.iter().zip(self.columns.iter_mut()).enumerate()
        {
            if degree.is(Degree::FOLLOWER) {
                column.set_bounds(0, 0);
                clear_column(jacobian, width, index);
            }
        }
    }

    #[inline(never)]
    fn fold(&mut self, coupling: &Coupling, jacobian: &mut [i32]) -> Option<()> {
        let (follower, (leader, joint)) =
            (self.column_of(coupling.follower)?.0, self.column_of(coupling.leader)?);
        let gain = Self::gain(coupling, self.degrees.get(follower)?, self.degrees.get(leader)?);
        let (width, most, motion) =
            (self.values.len(), self.most_rate(), self.request.motion(joint));
        let mut add = |to: usize, gain: i32| {
            let mut later = &mut *jacobian;
            while let Some(row @ [_, ..]) = later.split_off_mut(..width) {
                let rate = row
                    .get(follower)
                    .map_or(0, |&rate| round_shift(mul(rate, gain), GAIN_BITS as u32));
                if let Some(entry) = row.get_mut(to) {
                    *entry = between(saturate(rate + i64::from(*entry)), -most, most);
                }
            }
        };
        if motion.kind() == JointKind::Ball {
            // Each of a ball's steps moves all its values.
            let own = values_from(self.nodes.get(joint)?.first_column, motion);
            let (ball, part) =
                (motion.swing_twist(self.values.get(own.clone())?), leader - own.start);
            for (to, direction) in own.zip(ball.step_directions()) {
                add(to, saturate(round_shift(mul(gain, *direction.to_array().get(part)?), 30)));
            }
            return Some(());
        }
        add(leader, gain);
        if motion.kind().value_count() == 1 && gain != 0 {
            let held = self.columns.get(follower)?;
            let back = |step: i32| ratio(step.into(), gain.into(), GAIN_BITS);
            let (a, b) = (back(held.least_step), back(held.most_step));
            let column = self.columns.get_mut(leader)?;
            column.set_bounds(column.least_step.max(a.min(b)), column.most_step.min(a.max(b)));
        }
        Some(())
    }
}

/// The entries of one column, from the first row down.
#[inline(always)]
pub(super) fn column(jacobian: &[i32], width: usize, index: usize) -> impl Iterator<Item = i32> {
    let mut at = index;
    core::iter::from_fn(move || {
        let entry = jacobian.get(at).copied();
        at += width;
        entry
    })
}

fn clear_column(jacobian: &mut [i32], width: usize, mut index: usize) {
    while let Some(entry) = jacobian.get_mut(index) {
        (*entry, index) = (0, index + width);
    }
}
