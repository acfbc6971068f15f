//! What to say of each goal, from the slope of its own error at the final pose.

use super::effector::point_of;
use super::goal::GoalKind;
use super::island::Island;
use super::report::{GoalOutcome, GoalReport};
use super::scratch::Node;
use super::stepper::Stepper;
use super::tree::goal_of;
use crate::math::kernel::shift_by;
use crate::math::work::V3;
use crate::math::{Angle, Fx};

/// A joint that would lower an error by under 2^−this of the span for each radian is no help.
const SLOPE_BITS: u32 = 7;

/// A joint that can step no farther than this is at its limit: 0.001 rad.
const AT_LIMIT: i32 = 2670;

impl Stepper<'_, '_> {
    /// Reports on every goal of a measured island, by its index. `is_final` says that no further
    /// call would come nearer.
    #[inline(never)]
    pub fn report(&mut self, is_final: bool, sink: &mut dyn FnMut(usize, GoalReport)) {
        let weighted = self.island.level_ends[1];
        if is_final && !self.island.tasks.iter().all(|task| self.is_within(task, 0)) {
            self.island.linearize(weighted, weighted, self.matrices.jacobian);
        }
        for (index, task) in self.island.tasks.iter().enumerate() {
            let outcome = if self.is_within(task, 0) {
                GoalOutcome::Reached
            } else if index >= weighted {
                GoalOutcome::HeldByGoals
            } else if !is_final {
                GoalOutcome::IterationLimit
            } else if self.is_beyond_reach(index) {
                GoalOutcome::TooFar
            } else {
                self.obstacle(index, task.error)
            };
            let is_position = goal_of(self.island.request, task).kind() == GoalKind::Position;
            let distance =
                if is_position { self.island.space.scaling.length_out(task.size) } else { 0 };
            sink(
                task.goal as usize,
                GoalReport { outcome, distance: Fx(distance), angle: Angle(task.angle) },
            );
        }
    }

    /// Whether a task is a position farther from its anchored joint than its links are long.
    #[inline(never)]
    pub fn is_beyond_reach(&self, task: usize) -> bool {
        let Island { request, nodes, space, tasks, .. } = &self.island;
        let goal = tasks.get(task).map(|task| goal_of(request, task));
        let Some(goal) = goal.filter(|goal| goal.kind() == GoalKind::Position) else {
            return false;
        };
        let mut way_up = request
            .articulation
            .rig()
            .path_to_root(goal.joint)
            .filter_map(|joint| nodes.get(usize::from(joint)))
            .peekable();
        let offset =
            way_up.peek().map_or(V3::ZERO, |node| point_of(space, goal, node) - node.frame.origin);
        let mut reach =
            i64::from(offset.length()) + shift_by(space.total_travel as i64, space.scaling.shift);
        while let Some(node) = way_up.next_if(|node| !node.is(Node::ANCHORED)) {
            reach += i64::from(node.position.length());
        }
        let anchor = way_up.next().map_or(V3::ZERO, |node| node.position);
        i64::from((space.scaling.offset_in(V3::from(goal.point) - space.base) - anchor).length())
            > reach
    }

    /// What keeps a task from its goal, once the search has stalled.
    #[inline(never)]
    fn obstacle(&self, task: usize, error: V3) -> GoalOutcome {
        let downhill = error.direction().unwrap_or_default();
        let (mut free_slope, mut blocked_slope, mut is_geared_and_blocked) = (0, 0, false);
        for (index, column) in self.island.columns.iter().enumerate() {
            let rates = self.rates(index, task);
            let slope = rates.dot(downhill);
            let bound = if slope < 0 { -column.least_step } else { column.most_step };
            // However little a geared joint does for each radian, it is in the way at its limit.
            is_geared_and_blocked |= bound <= AT_LIMIT
                && slope.unsigned_abs() > rates.extent() / 4
                && self.moves(index, task);
            let steepest = if bound > AT_LIMIT { &mut free_slope } else { &mut blocked_slope };
            *steepest = slope.abs().max(*steepest);
        }
        let (least, has_rivals) =
            (self.island.space.span >> SLOPE_BITS, self.island.level_ends[1] > 1);
        if has_rivals && free_slope > least && free_slope >= blocked_slope {
            GoalOutcome::HeldByGoals
        } else if blocked_slope > least || is_geared_and_blocked {
            GoalOutcome::HeldByLimits
        } else {
            GoalOutcome::TooFar
        }
    }
}
