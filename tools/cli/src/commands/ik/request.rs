//! What either solver is asked for one row, in the core's units.

use anyhow::Result;
use sinew::math::{Angle, FloatEdge, Fx, Vec3};

use super::targets::Target;

/// The core's range of coordinates.
pub const RANGE: f64 = 16384.0;

pub struct Request<'a> {
    /// One for each tip, in metres.
    pub targets: &'a [Target],
    /// Units to a metre.
    pub scale: f64,
    pub tolerance: Fx,
    pub angle_tolerance: Angle,
    pub max_iterations: u32,
    pub restarts: bool,
}

impl Request<'_> {
    /// From over a hundred lengths away, a nearer point in the same direction asks for the same pose.
    pub fn position_of(&self, target: &Target) -> Result<Vec3> {
        Ok(Vec3::from_f64((target.position * self.scale * self.shrink(target)).into())?)
    }

    pub fn is_in_range(&self) -> bool {
        self.targets.iter().all(|target| self.shrink(target) == 1.0)
    }

    fn shrink(&self, target: &Target) -> f64 {
        ((RANGE - 1.0) / (target.position * self.scale).abs().max_element()).min(1.0)
    }
}
