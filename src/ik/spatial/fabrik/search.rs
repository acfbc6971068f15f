//! The iteration that both forms of FABRIK share: when to stop, and which pose to keep.

use crate::error::{ErrorKind, Result, ensure};
use crate::ik::{Outcome, Report, least_tolerance};
use crate::math::Fx;
use crate::math::kernel::{mul_unsigned, shift_by};
use crate::math::work::BlockExponent;

/// How FABRIK searches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
pub struct FabrikOptions {
    /// The most iterations, at least 1. The default is 10.
    pub max_iterations: u32,
    /// How near each end must come to its target. The default is 0.001; one below
    /// [`least_tolerance`] is raised to that.
    pub tolerance: Fx,
    /// Whether the root may be dragged along, as a rope's or a snake's is.
    pub free_root: bool,
}

impl FabrikOptions {
    /// The defaults.
    pub const fn new() -> Self {
        Self { max_iterations: 10, tolerance: Fx::from_ratio(1, 1000), free_root: false }
    }

    #[inline]
    pub(super) fn check(&self) -> Result<()> {
        ensure(self.max_iterations > 0, ErrorKind::InvalidOption.of(&c"max_iterations"))?;
        ensure(self.tolerance >= Fx::ZERO, ErrorKind::InvalidOption.of(&c"tolerance"))
    }

    #[inline]
    pub(super) fn tolerance_at(&self, reach: Fx) -> Fx {
        self.tolerance.max(least_tolerance(reach))
    }
}

impl Default for FabrikOptions {
    fn default() -> Self {
        Self::new()
    }
}

/// The squared, rescaled distances of the ends from their targets.
#[derive(Clone, Copy, Default)]
pub(super) struct Gaps {
    pub sum: u64,
    pub largest: u64,
}

/// What FABRIK moves.
pub(super) trait Body {
    /// One pass from the ends and one from the root, which leaves a legal pose.
    fn iterate(&mut self) -> Gaps;
    /// Notes the present pose as the best.
    fn keep(&mut self);
    /// Bends a body that has stalled, in a way that differs with `attempt`, from 0 to 2.
    fn shake(&mut self, attempt: u32, gaps: Gaps);
}

/// How a search ended.
pub(super) struct Search {
    pub iterations: u32,
    /// Whether a pose was kept.
    pub improved: bool,
    /// Whether the body came to rest short of its targets however it was shaken.
    pub stuck: bool,
}

impl Search {
    /// No search at all.
    pub const NONE: Self = Self { iterations: 0, improved: false, stuck: false };

    /// Iterates until every end is within `tolerance`. Short of that, a pose is kept only if the
    /// sum of its gaps is below `to_beat` and those of all before it.
    #[inline]
    pub fn run(
        body: &mut impl Body,
        mut to_beat: u64,
        tolerance: Fx,
        scaling: BlockExponent,
        max_iterations: u32,
    ) -> Self {
        const ATTEMPTS: u32 = 3;
        /// An iteration that changes the gaps by under 1/128 has stalled.
        const STALL_BITS: u32 = 7;
        // Rounding the result can cost a least significant bit.
        let near = shift_by(i64::from(tolerance.0 - 1), scaling.shift).min(1 << 31) as u32;
        let near = mul_unsigned(near, near);
        let (mut search, mut last, mut attempt) = (Self::NONE, to_beat, 0);
        while search.iterations < max_iterations && !search.stuck {
            search.iterations += 1;
            let gaps = body.iterate();
            if gaps.sum < to_beat || gaps.largest <= near {
                body.keep();
                (to_beat, search.improved) = (gaps.sum, true);
            }
            if gaps.largest <= near {
                break;
            }
            if gaps.sum.abs_diff(last) <= gaps.sum >> STALL_BITS {
                search.stuck = attempt == ATTEMPTS;
                body.shake(attempt.min(ATTEMPTS - 1), gaps);
                // Another way of lying must be clearly better, or a limb would flit between them.
                (to_beat, attempt) = (to_beat - (to_beat >> 2), attempt + 1);
            }
            last = gaps.sum;
        }
        search
    }

    /// The report for a pose that ended `distance` from its target.
    pub fn report(&self, distance: Fx, tolerance: Fx, out_of_reach: bool) -> Report {
        let outcome = if distance <= tolerance {
            Outcome::Reached
        } else if out_of_reach {
            Outcome::OutOfReach
        } else {
            Outcome::IterationLimit
        };
        Report::new(outcome, distance, self.iterations)
    }
}

/// The squared, rescaled gap that improves on `distance` by more than rounding can undo.
#[inline]
pub(super) fn gap_to_beat(distance: Fx, scaling: BlockExponent) -> u64 {
    let gap = shift_by(i64::from(distance.0) - 2, scaling.shift).clamp(0, u32::MAX.into()) as u32;
    mul_unsigned(gap, gap)
}
