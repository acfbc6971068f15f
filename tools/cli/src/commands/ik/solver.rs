//! The core's solvers, in metres.
//!
//! One tip with no coupling, axis or posture is a chain, whose solver is the quicker. All else goes
//! to the body solver, as does a long way on wide slides, since it refines past its tolerance.

use std::time::Instant;

use anyhow::Result;
use glam::DVec3;
use sinew::ik::{Outcome, Report, Telemetry, least_tolerance};
use sinew::math::{Angle, FloatEdge, Fx, Transform3};
use sinew::skeleton::JointValue;

use super::args::Args;
use super::body::{BodySolver, Misses};
use super::chain::ChainSolver;
use super::job::Job;
use super::request::{RANGE, Request};
use super::targets::Target;
use crate::robot::Tables;
use crate::say;

/// The core raises any finer tolerance, in radians, to this.
const LEAST_ANGLE_TOLERANCE: f64 = 2e-5;
/// How far rounding the rig and the target can move a tip, and rotate it.
const ROUNDING: Fx = Fx::from_bits(4);
const ANGLE_ROUNDING: Angle = Angle::from_bits(2);
/// A chain this many tolerances long is near to where the core raises the tolerance.
const FAR_FOR_TOLERANCE: f64 = 8e4;
/// Slides are wide if they make a chain that long, and this many times as long as its links.
const WIDE_FOR_LINKS: f64 = 8.0;
/// A wide slide may travel at least this many times the length of the links and the way to the target,
/// which leaves room for slides that are not at right angles.
const TRAVEL_MARGIN: f64 = 4.0;
/// The units that a long way on wide slides is scaled to, at most, and the finest tolerance on it.
const FAR_LENGTH: f64 = RANGE / 4.0;
const FAR_TOLERANCE: Fx = Fx::from_bits(16);

pub struct Solver<'a> {
    job: &'a Job<'a>,
    args: &'a Args,
    /// The length of the links, in metres, if the slides are so wide that they must not set the scale.
    links_under_wide_slides: Option<f64>,
    setup: Setup,
    values: Vec<JointValue>,
    /// The coarsest tolerance that the user knows of, in metres.
    known_tolerance: f64,
    /// Its ticks are nanoseconds.
    pub telemetry: Telemetry,
    pub misses: Misses,
}

/// The mechanism at one scale.
struct Setup {
    /// The metres that each slide is kept within.
    travel: f64,
    /// Whether that is so long a way that the core would raise the tolerance.
    is_far: bool,
    tables: Tables,
    /// The posture, which is mid-range by default.
    start: Vec<JointValue>,
    method: Method,
}

enum Method {
    Chain(ChainSolver),
    Body(BodySolver),
}

pub struct Solution {
    pub reached: bool,
    /// The greatest of the tips' distances, in metres.
    pub error: f64,
    pub iterations: u32,
    /// In radians or metres.
    pub values: Vec<f64>,
    /// The units to a metre that it was solved at.
    pub scale: f64,
}

impl<'a> Solver<'a> {
    pub fn new(job: &'a Job<'a>, args: &'a Args) -> Result<Self> {
        if args.angle_tolerance < LEAST_ANGLE_TOLERANCE {
            say!(
                "sinew: the angle tolerance is raised to {LEAST_ANGLE_TOLERANCE:e} rad, the finest that the solver has"
            );
        }
        let links = job.mechanism.with_travel(0.0).extent();
        let is_wide = job.mechanism.extent()
            > (WIDE_FOR_LINKS * links).max(FAR_FOR_TOLERANCE * args.tolerance);
        let travel = if is_wide { travel_for(links + args.tolerance) } else { f64::INFINITY };
        let setup = Setup::new(job, args, travel)?;
        Ok(Self {
            job,
            args,
            links_under_wide_slides: is_wide.then_some(links),
            values: setup.start.clone(),
            setup,
            known_tolerance: args.tolerance,
            telemetry: Telemetry::new(),
            misses: Misses::default(),
        })
    }

    /// The metres that a target's coordinates lie within.
    pub fn coordinate_limit(&self) -> f64 {
        RANGE.max(RANGE / self.job.mechanism.precise_scale())
    }

    /// Solves for one target for each tip.
    pub fn solve(&mut self, targets: &[Target]) -> Result<Solution> {
        if let Some(links) = self.links_under_wide_slides {
            self.rescale(links, targets)?;
        }
        let (args, Setup { is_far, tables, start, method, .. }) = (self.args, &mut self.setup);
        if args.cold {
            self.values.clone_from(start);
        }
        let tolerance = Fx::from_f64(args.tolerance * tables.scale).unwrap_or(Fx::MAX) - ROUNDING;
        let angle_tolerance =
            Angle::from_f64(args.angle_tolerance).unwrap_or(Angle::MAX) - ANGLE_ROUNDING;
        let request = Request {
            targets,
            scale: tables.scale,
            tolerance: tolerance.max(Fx::ZERO),
            angle_tolerance: angle_tolerance.max(Angle::ZERO),
            max_iterations: args.iterations,
            restarts: !args.no_restarts,
        };

        let started = Instant::now();
        let (mut report, reach) = match method {
            Method::Chain(chain) => chain.solve(&request, &mut self.values)?,
            Method::Body(body) => {
                let posture = (!args.posture.is_empty()).then_some(&start[..]);
                body.solve(tables, &request, posture, &mut self.values, &mut self.misses)?
            }
        };
        if *is_far && report.reached() && report.distance > request.tolerance.max(FAR_TOLERANCE) {
            report.outcome = Outcome::OutOfReach;
        }
        self.telemetry
            .record(&Ok(report), started.elapsed().as_nanos().try_into().unwrap_or(u32::MAX));

        let least =
            if *is_far { FAR_TOLERANCE } else { least_tolerance(reach) }.to_f64() / tables.scale;
        if least > self.known_tolerance {
            say!(
                "sinew: the tolerance is raised to {least:.2e} m, the finest for a chain of this length"
            );
            self.known_tolerance = least;
        }
        Ok(Solution {
            reached: report.reached(),
            error: error(tables, &request, &self.values, report)?,
            iterations: report.iterations,
            scale: tables.scale,
            values: self.values_in_metres(),
        })
    }

    fn values_in_metres(&self) -> Vec<f64> {
        let values = self.job.mechanism.moving.iter().zip(&self.values);
        values.map(|(moving, &value)| moving.value_of(value, self.setup.tables.scale)).collect()
    }

    /// Lets precision follow the links and the targets, with room for the slides to stay where they are.
    fn rescale(&mut self, links: f64, targets: &[Target]) -> Result<()> {
        let (moving, values) = (&self.job.mechanism.moving, self.values_in_metres());
        let farthest = targets.iter().map(|target| target.position.length()).fold(0.0, f64::max);
        let mut travel = travel_for(links + farthest + self.args.tolerance);
        for ((moving, &value), preferred) in moving.iter().zip(&values).zip(&self.job.posture) {
            let kept = [(!self.args.cold).then_some(value), *preferred].into_iter().flatten();
            for value in kept.filter(|_| moving.joint.is_slide()) {
                travel = travel.max(power_of_two_above((value - moving.limits.nearest(0.0)).abs()));
            }
        }
        if travel != self.setup.travel {
            self.setup = Setup::new(self.job, self.args, travel)?;
            let values = moving.iter().zip(values);
            self.values = values
                .map(|(moving, value)| moving.to_value(value, self.setup.tables.scale))
                .collect();
        }
        Ok(())
    }
}

impl Setup {
    fn new(job: &Job<'_>, args: &Args, travel: f64) -> Result<Self> {
        let mechanism = job.mechanism.with_travel(travel);
        let (extent, usual_scale) = (mechanism.extent(), mechanism.precise_scale());
        let is_far = travel.is_finite() && extent > FAR_FOR_TOLERANCE * args.tolerance;
        let far_scale = 1.0 / power_of_two_above(extent.max(travel) / FAR_LENGTH);
        let tables =
            mechanism.tables(if is_far { far_scale.max(usual_scale) } else { usual_scale })?;
        let articulation = tables.articulation()?;
        let mut start = vec![JointValue::ZERO; articulation.value_count()];
        articulation.mid_range(&mut start)?;
        for ((value, moving), preferred) in
            start.iter_mut().zip(&mechanism.moving).zip(&job.posture)
        {
            *value = preferred.map_or(*value, |preferred| moving.to_value(preferred, tables.scale));
        }
        articulation.apply_limits(&mut start)?;

        let is_chain = !is_far
            && args.tip.len() == 1
            && args.axis.is_empty()
            && args.posture.is_empty()
            && articulation.couplings().is_empty();
        let method = if is_chain {
            Method::Chain(ChainSolver::new(mechanism.chain(&tables)?, !args.cold))
        } else {
            Method::Body(BodySolver::new(&args.axis, Fx::from_f64(extent * tables.scale)?))
        };
        Ok(Self { travel, is_far, tables, start, method })
    }
}

fn travel_for(metres: f64) -> f64 {
    power_of_two_above(TRAVEL_MARGIN * metres)
}

fn power_of_two_above(metres: f64) -> f64 {
    metres.log2().ceil().exp2()
}

/// The report's distance in metres, or the true one where a target lies past the core's range.
fn error(
    tables: &Tables,
    request: &Request<'_>,
    values: &[JointValue],
    report: Report,
) -> Result<f64> {
    if report.distance.in_range() && request.is_in_range() {
        return Ok(report.distance.to_f64() / tables.scale);
    }
    let articulation = tables.articulation()?;
    let mut pose = vec![Transform3::IDENTITY; articulation.rig().joints().len()];
    articulation.to_pose(values, &mut pose)?;
    tables.tips.iter().zip(request.targets).try_fold(0.0, |worst: f64, (&tip, target)| {
        let at = DVec3::from(articulation.rig().world_matrix(&pose, tip)?.translation().to_f64());
        Ok(worst.max(target.position.distance(at / tables.scale)))
    })
}
