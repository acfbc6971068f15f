//! The search: how hard to damp the next step, when to give up, and what to try then.

use super::column::Column;
use crate::error::{ErrorKind, Result, ensure};
use crate::math::kernel::mul_unit;
use crate::math::{Angle, Fx};

/// 0.00002 rad.
pub(crate) const LEAST_ANGLE_TOLERANCE: Angle = Angle::from_bits(53);

/// Past this many doublings of λ², no step is going to help.
const MOST_DOUBLINGS: i32 = 24;

/// When a descent gives up, and after how many such steps in a row.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Patience {
    /// When progress is slow, because a restart is the better use of the iterations.
    Short = 4,
    /// When there is no progress to speak of.
    Long = 2,
}

/// How one run downhill is going.
#[derive(Default)]
pub(crate) struct Descent {
    /// Of λ², which rises when a step does less than it promised.
    pub doublings: i32,
    slow_steps: u32,
}

impl Descent {
    /// Notes what a step took off the error, and returns whether to keep it. Good steps take the
    /// doublings down to `least_doublings`.
    #[inline(always)]
    pub fn accepts(&mut self, promised: i32, gained: i32, least_doublings: i32) -> bool {
        if gained <= 0 {
            self.doublings += 2;
        } else if gained < promised >> 3 {
            self.doublings += 1;
        } else if gained > promised >> 1 {
            self.doublings = (self.doublings - 1).max(least_doublings);
        }
        gained > 0
    }

    /// Whether to give up, after a step from an error of `before`. `noise` is a gain too small to
    /// count.
    #[inline(always)]
    pub fn has_stalled(
        &mut self,
        before: i32,
        gained: i32,
        noise: i32,
        patience: Patience,
    ) -> bool {
        let is_slow = match patience {
            Patience::Short => gained < before >> 4,
            Patience::Long => gained.abs() <= noise.min(before >> 5),
        };
        self.slow_steps = if is_slow { self.slow_steps + 1 } else { 0 };
        self.slow_steps == patience as u32 || self.doublings > MOST_DOUBLINGS
    }
}

/// A fixed sequence of poses to start again from.
#[derive(Default)]
pub(crate) struct Scatter(u32);

impl Scatter {
    /// The `fraction_bits` that bend a straight limb, and leave the pose much as it was.
    pub const NUDGE: u32 = 3;

    /// The iterations that restarts may use: some are left for refining the best pose they found.
    #[inline(always)]
    pub fn budget(max_iterations: u32) -> u32 {
        max_iterations - (max_iterations / 8).min(32)
    }

    /// Sets a column's step to 2^−`fraction_bits` of the way to the next value of the sequence.
    #[inline(always)]
    pub fn plan(&mut self, column: &mut Column, fraction_bits: u32) {
        self.0 = self.0.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
        let along = mul_unit(column.most_step - column.least_step, (self.0 >> 2) as i32);
        column.step = (column.least_step + along) >> fraction_bits;
    }
}

/// Whether an error is within a tolerance, less a sixteenth for each of `margin`. A search aims
/// that far inside, so that a caller's own rounding does not put the result outside.
#[inline(always)]
pub(crate) fn is_inside(error: i32, tolerance: i32, margin: i32) -> bool {
    error <= tolerance - margin * ((tolerance >> 4) + 1)
}

/// Checks the options that both solvers have.
#[inline(always)]
pub(crate) fn check_options(
    (tolerance, angle_tolerance): (Fx, Angle),
    (max_travel, max_turn): (Option<Fx>, Option<Angle>),
) -> Result<()> {
    let invalid = ErrorKind::InvalidOption;
    ensure(tolerance.0 >= 0, invalid.of(&c"tolerance"))?;
    ensure(angle_tolerance.0 >= 0, invalid.of(&c"angle_tolerance"))?;
    ensure(max_turn.is_none_or(|most| most.0 > 0), invalid.of(&c"max_turn"))?;
    ensure(max_travel.is_none_or(|most| most.0 > 0), invalid.of(&c"max_travel"))
}
