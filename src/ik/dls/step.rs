//! One step of damped least squares within limits: Δq = Jᵀ(JJᵀ + λ²I)⁻¹e, for a Jacobian J.
//!
//! C. W. Wampler, "Manipulator inverse kinematic solutions based on vector formulations and damped
//! least-squares methods", 1986. A joint that would pass a limit is pinned there and the others
//! share what is left, as in P. Baerlocher and R. Boulic, "An inverse kinematics architecture
//! enforcing an arbitrary number of strict priority levels", 2004.

use super::cholesky::MOST_ENTRY;
use super::column::Column;
use crate::math::kernel::{leading_zeros_wide, mul, mul_unit};
use crate::skeleton::limits::between;

/// How often a step is worked out again with more joints pinned.
const MOST_ROUNDS: usize = 4;

/// The damping λ, as the power of two that 2πλ² is. Dividing by it, and from radians to turns, is
/// then one shift.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Damping(pub u32);

impl Damping {
    const LEAST: i32 = 26;
    const MOST: i32 = 59;

    /// The damping for an error of this size, with λ² doubled `doublings` times. It follows the
    /// error, as in T. Sugihara, "Solvability-unconcerned inverse kinematics by the
    /// Levenberg–Marquardt method", 2011.
    #[inline(always)]
    pub fn for_error(size: i32, span: i32, headroom: u32, doublings: i32) -> Self {
        // Below this, λ would be lost in the rounding of the columns' sum.
        let size = size.max(span >> (10 - headroom));
        // λ is about a quarter of the error. Towards a far target the cost curves with the
        // distance, and not with its square.
        let bits = 63 - leading_zeros_wide(mul(size, size.min(2 * span)) as u64 | 1);
        Self(between(bits as i32 + doublings - 1, Self::LEAST, Self::MOST) as u32)
    }

    #[inline]
    pub fn lambda(self) -> i32 {
        // 2³⁰ × √(1/2π) and 2³⁰ × √(2/2π).
        (if self.0 & 1 == 0 { 428_361_012 } else { 605_793_952 }) >> (30 - self.0 / 2)
    }
}

/// A Jacobian and an error. The squares in any row must sum to less than 2⁶⁰.
pub(crate) trait LinearModel {
    /// Solves for the columns that are not pinned.
    fn solve(&mut self, columns: &[Column]);
    /// The step that the solution asks of a column. For a pinned one it is 0, or the step it has.
    fn wanted(&self, index: usize, column: &Column) -> i32;
    /// Takes what a column's step does out of the error, and the column out of the Jacobian.
    fn pin(&mut self, index: usize, column: &mut Column);
}

/// Writes each column's step. The model is used up.
#[inline(always)]
pub(crate) fn plan(model: &mut impl LinearModel, columns: &mut [Column]) {
    for _ in 0..MOST_ROUNDS {
        model.solve(columns);
        let mut settled = true;
        for (index, column) in columns.iter_mut().enumerate() {
            let wanted = model.wanted(index, column);
            let (least, most) = column.step_range();
            column.step = between(wanted, least, most);
            if column.step != wanted && wanted != 0 {
                model.pin(index, column);
                settled = false;
            }
        }
        if settled {
            break;
        }
    }
}

/// What a step of at most 100° leaves of one row's error.
#[inline(always)]
pub(crate) fn error_after_step(error: i32, rate: i32, step: i32) -> i32 {
    const RADIANS_Q30: i32 = 402;
    between(error - mul_unit(rate, step * RADIANS_Q30), -MOST_ENTRY, MOST_ENTRY)
}
