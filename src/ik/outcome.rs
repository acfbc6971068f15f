//! What every solver says about its result.

use crate::math::Fx;
use crate::math::kernel::mul_unsigned;

/// How a solve ended. A miss is not an error: the pose is then the best legal one that was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
#[repr(u32)]
pub enum Outcome {
    /// The tip ended within the tolerance of the target.
    Reached,
    /// The tip ended short of the target, and more iterations would not bring it nearer.
    OutOfReach,
    /// The iterations ran out before the tip came within the tolerance.
    IterationLimit,
}

/// How near a solver came to its target, and at what cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
pub struct Report {
    /// How the solve ended.
    pub outcome: Outcome,
    /// What is left between the tip and the target, in the target's space; saturated.
    pub distance: Fx,
    /// The iterations used; 0 for a solver in closed form.
    pub iterations: u32,
}

impl Report {
    /// A report with these fields.
    pub const fn new(outcome: Outcome, distance: Fx, iterations: u32) -> Self {
        Self { outcome, distance, iterations }
    }

    /// Whether the tip ended within the tolerance of the target.
    pub const fn reached(&self) -> bool {
        matches!(self.outcome, Outcome::Reached)
    }

    /// The report of a solver in closed form, whose tip ended `distance` from the target.
    #[inline]
    pub(crate) const fn closed_form(distance: Fx, reach: Fx) -> Self {
        let reached = distance.0 <= least_tolerance(reach).0;
        Self::new(if reached { Outcome::Reached } else { Outcome::OutOfReach }, distance, 0)
    }
}

/// The finest distance that solvers can tell from 0 on a limb of this reach: 0.00001 × `reach`,
/// rounded down, and 4 least significant bits. A smaller tolerance is raised to it.
#[inline]
pub const fn least_tolerance(reach: Fx) -> Fx {
    const FRACTION_Q48: u32 = 2_814_749_768;
    let reach = if reach.0 < 0 { 0 } else { reach.0 as u32 };
    Fx((mul_unsigned(reach, FRACTION_Q48) >> 48) as i32 + 4)
}
