//! One tip, by the chain solver.

use anyhow::{Result, ensure};
use sinew::ik::{
    Chain, ChainJoint, ChainOptions, ChainTarget, Report, chain_scratch_len, solve_chain,
};
use sinew::math::{Angle, Fx};
use sinew::skeleton::JointValue;

use super::request::Request;

/// Enough to follow a target that has moved by less than the tolerance.
const FOLLOWING_ITERATIONS: u32 = 8;

pub struct ChainSolver {
    table: Vec<ChainJoint>,
    scratch: Vec<u32>,
    /// Whether each row goes on from the one before.
    is_path: bool,
    previous: Option<ChainTarget>,
}

impl ChainSolver {
    pub fn new(table: Vec<ChainJoint>, is_path: bool) -> Self {
        Self { scratch: vec![0; chain_scratch_len(table.len())], table, is_path, previous: None }
    }

    /// Returns the report, and the chain's reach.
    pub fn solve(
        &mut self,
        request: &Request<'_>,
        values: &mut [JointValue],
    ) -> Result<(Report, Fx)> {
        let (chain, target) = (Chain::new(&self.table)?, &request.targets[0]);
        ensure!(
            chain.reach() > Fx::ZERO || target.orientation.is_some(),
            "the tip lies on all the joints, so they can only rotate it: give qx,qy,qz,qw, or a --tip farther out"
        );
        let mut goal = ChainTarget::position(request.position_of(target)?);
        goal.orientation = target.orientation;
        let mut options = ChainOptions::new();
        (options.tolerance, options.angle_tolerance) = (request.tolerance, request.angle_tolerance);
        (options.max_iterations, options.restarts) = (request.max_iterations, request.restarts);
        let mut solve =
            |options: &ChainOptions| solve_chain(&chain, &goal, options, &mut self.scratch, values);

        let mut report = solve(&options)?;
        let has_moved = self.previous.replace(goal).is_some_and(|previous| previous != goal);
        if self.is_path && has_moved && report.iterations == 0 {
            // Waiting until a slow target has left the tolerance would move the joints in stair-steps.
            let mut finest = ChainOptions::new();
            (finest.tolerance, finest.angle_tolerance) = (Fx::ZERO, Angle::ZERO);
            finest.max_iterations = FOLLOWING_ITERATIONS.min(options.max_iterations);
            let following = solve(&finest)?.iterations;
            options.max_iterations -= following;
            report = solve(&options)?;
            report.iterations += following;
        }
        Ok((report, chain.reach()))
    }
}
