//! What every IK solver reports
//!
//! Missing a target is not an error. A solver then returns SINEW_OUT_OF_REACH or
//! SINEW_ITERATION_LIMIT, and its outputs hold the best legal pose that it found.

use crate::ffi::base::{SINEW_ITERATION_LIMIT, SINEW_OK, SINEW_OUT_OF_REACH, sinew_status};
use crate::ffi::boundary::{Done, Out};
use crate::ik::{Outcome, Report, least_tolerance};
use crate::math::Fx;

/// How near a solver came to its target, and at what cost.
///
/// @choices status: Code
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct sinew_ik_report {
    /// What the solver returned: SINEW_OK when the target was reached, else SINEW_OUT_OF_REACH or
    /// SINEW_ITERATION_LIMIT.
    pub status: sinew_status,
    /// What is left between the tip and the target, in the target's space; saturated.
    pub distance: Fx,
    /// The iterations used; 0 for a solver in closed form.
    pub iterations: u32,
    /// Written as 0.
    pub reserved: [u32; 3],
}

impl Done for Outcome {
    fn status(self) -> sinew_status {
        match self {
            Self::Reached => SINEW_OK,
            Self::OutOfReach => SINEW_OUT_OF_REACH,
            Self::IterationLimit => SINEW_ITERATION_LIMIT,
        }
    }
}

impl From<Report> for sinew_ik_report {
    fn from(Report { outcome, distance, iterations }: Report) -> Self {
        Self { status: outcome.status(), distance, iterations, reserved: [0; 3] }
    }
}

impl Out<sinew_ik_report> {
    /// Writes the report, and gives the outcome for the export to return.
    pub(in crate::ffi) fn report(self, report: Report) -> Outcome {
        self.write(report.into());
        report.outcome
    }
}

/// The finest distance that solvers can tell from 0 on a limb of this reach: 0.00001 * `reach`,
/// rounded down, and 4 least significant bits. A smaller tolerance is raised to it.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_ik_least_tolerance(reach: Fx) -> Fx {
    least_tolerance(reach)
}
