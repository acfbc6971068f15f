//! The recorder. Solvers know nothing of it, so it costs nothing until it is used.

use super::Histogram;
use crate::error::Result;
use crate::ik::{Outcome, Report};

/// What a run of solves cost and how they ended. All zeros is an empty one. Counts saturate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
pub struct Telemetry {
    /// The iterations of each solve that was not refused.
    pub iterations: Histogram,
    /// The duration of each solve that was not refused, in ticks of the caller's clock.
    pub duration: Histogram,
    /// The solves that reached their target.
    pub reached: u32,
    /// The solves whose target was out of reach.
    pub out_of_reach: u32,
    /// The solves whose iterations ran out.
    pub iteration_limit: u32,
    /// The calls that refused their input.
    pub refused: u32,
    /// Must be 0.
    pub(crate) reserved: [u32; 4],
}

impl Telemetry {
    /// A recorder that has seen nothing.
    ///
    /// ```
    /// use sinew::ik::{Outcome, Report, Telemetry};
    /// use sinew::math::Fx;
    ///
    /// let mut telemetry = Telemetry::new();
    /// let (result, ticks) = (Ok(Report::new(Outcome::Reached, Fx::ZERO, 3)), 250);
    /// telemetry.record(&result, ticks);
    /// assert_eq!((telemetry.reached, telemetry.iterations.max), (1, 3));
    /// ```
    pub const fn new() -> Self {
        Self {
            iterations: Histogram::new(),
            duration: Histogram::new(),
            reached: 0,
            out_of_reach: 0,
            iteration_limit: 0,
            refused: 0,
            reserved: [0; 4],
        }
    }

    /// Adds what a solver returned, and the `ticks` that it took on any clock.
    pub fn record(&mut self, result: &Result<Report>, ticks: u32) {
        let count = match result {
            Ok(report) => {
                self.iterations.record(report.iterations);
                self.duration.record(ticks);
                match report.outcome {
                    Outcome::Reached => &mut self.reached,
                    Outcome::OutOfReach => &mut self.out_of_reach,
                    Outcome::IterationLimit => &mut self.iteration_limit,
                }
            }
            Err(_) => &mut self.refused,
        };
        *count = count.saturating_add(1);
    }

    /// Adds all that another recorder saw, such as another thread's.
    pub fn merge(&mut self, other: &Self) {
        self.iterations.merge(&other.iterations);
        self.duration.merge(&other.duration);
        self.reached = self.reached.saturating_add(other.reached);
        self.out_of_reach = self.out_of_reach.saturating_add(other.out_of_reach);
        self.iteration_limit = self.iteration_limit.saturating_add(other.iteration_limit);
        self.refused = self.refused.saturating_add(other.refused);
    }
}
