//! How a body is solved.

use crate::error::{ErrorKind, Result, ensure};
use crate::ik::ChainOptions;
use crate::ik::dls::check_options;
use crate::math::{Angle, Fx};
use crate::skeleton::{Articulation, JointValue};

/// The options of [`solve_body`](super::solve_body).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
pub struct BodyOptions<'a> {
    /// The most steps that any joint takes, restarts included; 100 by default. With 0 the pose is
    /// only brought within its limits and measured.
    pub max_iterations: u32,
    /// The distance that counts as reached, not negative; 0.001 by default. One below
    /// [`least_tolerance`](crate::ik::least_tolerance) is raised to it. The solver does not stop
    /// there, but goes on to the precision of its numbers, so that slow motion has no steps.
    pub tolerance: Fx,
    /// The angle that counts as reached, not negative; 0.002 rad by default. One below 0.00002 rad
    /// is raised to that.
    pub angle_tolerance: Angle,
    /// The most that a joint, or each value of a ball, may rotate in one call, above 0; no bound by
    /// default.
    pub max_turn: Option<Angle>,
    /// The most that a slide, or a floating joint along each axis, may travel in one call, above 0;
    /// no bound by default.
    pub max_travel: Option<Fx>,
    /// Whether to start the joints of the worst goal again from other poses, in a fixed sequence,
    /// when the search stalls. That reaches more goals, but the pose may jump; off by default.
    pub restarts: bool,
    /// The values to stay as near to as the goals allow; by default the incoming ones. A fixed
    /// posture keeps a body with freedom to spare from drifting.
    pub posture: Option<&'a [JointValue]>,
    /// Joints that keep their incoming values, once those are within limits and couplings.
    pub locked: &'a [u16],
}

impl BodyOptions<'_> {
    /// The defaults, which suit following moving goals.
    pub const fn new() -> Self {
        let ChainOptions { max_iterations, tolerance, angle_tolerance, .. } = ChainOptions::new();
        Self {
            max_iterations,
            tolerance,
            angle_tolerance,
            max_turn: None,
            max_travel: None,
            restarts: false,
            posture: None,
            locked: &[],
        }
    }

    pub(super) fn is_step_limited(&self) -> bool {
        self.max_turn.is_some() || self.max_travel.is_some()
    }

    pub(super) fn check(&self, articulation: &Articulation<'_>) -> Result<()> {
        check_options((self.tolerance, self.angle_tolerance), (self.max_travel, self.max_turn))?;
        let fits = self.posture.is_none_or(|posture| posture.len() == articulation.value_count());
        ensure(fits, ErrorKind::LengthMismatch.of(&c"posture"))?;
        let joint_count = articulation.motions().len();
        match self.locked.iter().position(|&joint| usize::from(joint) >= joint_count) {
            Some(index) => Err(ErrorKind::IndexOutOfRange.at(&c"locked joint", index)),
            None => Ok(()),
        }
    }
}

impl Default for BodyOptions<'_> {
    fn default() -> Self {
        Self::new()
    }
}
