//! The chain solver, in metres.

use std::time::Instant;

use anyhow::{Result, ensure};
use glam::DVec3;
use sinew::ik::{
    Chain, ChainJoint, ChainOptions, ChainTarget, JointValue, Telemetry, chain_scratch_len,
    least_tolerance, solve_chain,
};
use sinew::math::{Angle, FloatEdge, Fx, Vec3};

use super::Args;
use super::targets::Target;
use crate::robot::ChainPath;

/// The core's range of coordinates.
const RANGE: f64 = 16384.0;

pub struct Solver {
    table: Vec<ChainJoint>,
    /// The table's units to a metre.
    scale: f64,
    options: ChainOptions,
    cold: bool,
    scratch: Vec<u32>,
    values: Vec<JointValue>,
    /// Its ticks are nanoseconds.
    telemetry: Telemetry,
}

pub struct Solution<'a> {
    pub reached: bool,
    /// In metres.
    pub error: f64,
    pub iterations: u32,
    pub values: &'a [JointValue],
}

impl Solver {
    pub fn new(path: &ChainPath<'_>, args: &Args) -> Result<Self> {
        let scale = path.precise_scale();
        let table = path.table(scale)?;
        let chain = Chain::new(&table)?;
        let mut values = vec![JointValue::ZERO; chain.value_count()];
        chain.mid_range(&mut values)?;

        let mut options = ChainOptions::new();
        options.max_iterations = args.iterations;
        options.restarts = !args.no_restarts;
        // Rounding the rig and the target moves the tip by a few steps.
        options.tolerance = (Fx::from_f64(args.tolerance * scale).unwrap_or(Fx::MAX)
            - Fx::from_bits(4))
        .max(Fx::ZERO);
        options.angle_tolerance = (Angle::from_f64(args.angle_tolerance).unwrap_or(Angle::MAX)
            - Angle::from_bits(2))
        .max(Angle::ZERO);
        let least = least_tolerance(chain.reach()).to_f64() / scale;
        if args.tolerance < least {
            crate::say!(
                "sinew: the tolerance is raised to {least:.2e} m, the finest for a chain of this length"
            );
        }
        let scratch = vec![0; chain_scratch_len(values.len())];
        Ok(Self {
            table,
            scale,
            options,
            cold: args.cold,
            scratch,
            values,
            telemetry: Telemetry::new(),
        })
    }

    pub fn scale(&self) -> f64 {
        self.scale
    }

    pub fn telemetry(&self) -> &Telemetry {
        &self.telemetry
    }

    /// The metres that a target's coordinates lie within.
    pub fn coordinate_limit(&self) -> f64 {
        RANGE.max(RANGE / self.scale)
    }

    pub fn solve(&mut self, target: &Target) -> Result<Solution<'_>> {
        let chain = Chain::new(&self.table)?;
        let can_move = chain.reach() > Fx::ZERO || target.orientation.is_some();
        ensure!(
            can_move,
            "the tip lies on all the joints, so they can only turn it: give qx,qy,qz,qw, or a --tip farther out"
        );
        if self.cold {
            chain.mid_range(&mut self.values)?;
        }
        // From over a hundred lengths away, a nearer point in the same direction asks for the same pose.
        let position = target.position * self.scale;
        let shrink = ((RANGE - 1.0) / position.abs().max_element()).min(1.0);
        let mut goal = ChainTarget::position(Vec3::from_f64((position * shrink).into())?);
        goal.orientation = target.orientation;

        let started = Instant::now();
        let result = solve_chain(&chain, &goal, &self.options, &mut self.scratch, &mut self.values);
        self.telemetry.record(&result, started.elapsed().as_nanos().try_into().unwrap_or(u32::MAX));
        let report = result?;
        let error = if shrink < 1.0 || !report.distance.in_range() {
            position.distance(DVec3::from(chain.tip(&self.values)?.position.to_f64()))
        } else {
            report.distance.to_f64()
        };
        Ok(Solution {
            reached: report.reached(),
            error: error / self.scale,
            iterations: report.iterations,
            values: &self.values,
        })
    }
}
