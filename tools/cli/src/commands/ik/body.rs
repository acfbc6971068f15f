//! Several tips, an axis, a posture or coupled joints, which need the body solver.

use anyhow::{Result, bail};
use sinew::ik::Report;
use sinew::math::{Dir3, Fx};
use sinew::skeleton::JointValue;

use super::request::Request;
use crate::robot::Tables;

pub struct BodySolver;

pub type Misses = String;

impl BodySolver {
    pub fn new(_: &[Dir3], _: Fx) -> Self {
        Self
    }

    pub fn solve(
        &mut self,
        _: &Tables,
        _: &Request<'_>,
        _: Option<&[JointValue]>,
        _: &mut [JointValue],
        _: &mut Misses,
    ) -> Result<(Report, Fx)> {
        bail!("several tips, --axis, --posture and coupled joints are not solved yet")
    }
}
