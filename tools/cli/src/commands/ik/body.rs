//! Several tips, an axis, a posture or coupled joints, by the body solver.

use std::fmt;

use anyhow::Result;
use sinew::ik::{BodyOptions, Goal, GoalOutcome, GoalReport, Report, body_scratch_len, solve_body};
use sinew::math::{Dir3, Fx};
use sinew::skeleton::JointValue;

use super::request::Request;
use crate::robot::Tables;

/// From the cause that the user can do least about.
const CAUSES: [(GoalOutcome, &str); 4] = [
    (GoalOutcome::TooFar, "too far"),
    (GoalOutcome::HeldByLimits, "held by limits"),
    (GoalOutcome::HeldByGoals, "held by another target"),
    (GoalOutcome::IterationLimit, "out of iterations"),
];

pub struct BodySolver {
    /// None, one for all tips, or one for each.
    axes: Vec<Dir3>,
    reach: Fx,
    scratch: Vec<u32>,
}

/// The missed rows, counted by [`CAUSES`].
#[derive(Default, PartialEq)]
pub struct Misses([u64; CAUSES.len()]);

impl BodySolver {
    pub fn new(axes: &[Dir3], reach: Fx) -> Self {
        Self { axes: axes.to_vec(), reach, scratch: Vec::new() }
    }

    /// Returns the report, and the longest reach.
    pub fn solve(
        &mut self,
        tables: &Tables,
        request: &Request<'_>,
        posture: Option<&[JointValue]>,
        values: &mut [JointValue],
        misses: &mut Misses,
    ) -> Result<(Report, Fx)> {
        let mut goals = Vec::new();
        for (index, (&tip, target)) in tables.tips.iter().zip(request.targets).enumerate() {
            goals.push(Goal::position(tip, request.position_of(target)?));
            goals.extend(target.orientation.map(|orientation| Goal::orientation(tip, orientation)));
            let axis = self.axes.get(index).or(self.axes.first());
            goals.extend(
                axis.zip(target.direction).map(|(&axis, along)| Goal::direction(tip, axis, along)),
            );
        }
        let mut options = BodyOptions::new();
        (options.tolerance, options.angle_tolerance) = (request.tolerance, request.angle_tolerance);
        (options.max_iterations, options.restarts) = (request.max_iterations, request.restarts);
        options.posture = posture;

        let articulation = tables.articulation()?;
        let joint_count = articulation.rig().joints().len();
        self.scratch.resize(body_scratch_len(joint_count, values.len(), goals.len()), 0);
        let mut reports = vec![GoalReport::default(); goals.len()];
        let report =
            solve_body(&articulation, &goals, &options, &mut self.scratch, values, &mut reports)?;
        let is_met =
            |(cause, _): &(GoalOutcome, _)| reports.iter().any(|goal| goal.outcome == *cause);
        if let Some(cause) = CAUSES.iter().position(is_met) {
            misses.0[cause] += 1;
        }
        Ok((report, self.reach))
    }
}

/// As in " (2 too far, 1 held by limits)"; nothing if there are none.
impl fmt::Display for Misses {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counted = self.0.iter().zip(CAUSES).filter(|(count, _)| **count > 0);
        let causes: Vec<_> =
            counted.map(|(count, (_, words))| format!("{count} {words}")).collect();
        if causes.is_empty() { Ok(()) } else { write!(formatter, " ({})", causes.join(", ")) }
    }
}
