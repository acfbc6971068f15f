//! One step of damped least squares within limits: Δq = Jᵀ(JJᵀ + λ²I)⁻¹e.
//!
//! C. W. Wampler, "Manipulator inverse kinematic solutions based on vector formulations and damped
//! least-squares methods", 1986. A joint that would pass a limit is pinned there and the others
//! share what is left, as in P. Baerlocher and R. Boulic, "An inverse kinematics architecture
//! enforcing an arbitrary number of strict priority levels", 2004.

use super::joint::between;
use crate::math::Angle;
use crate::math::kernel::{
    InverseRoot, Reciprocal, leading_zeros, leading_zeros_wide, mul, mul_unit, saturate, shift_by,
};
use crate::math::work::V3;

/// A motion of the tip, zoomed: along x, y and z, and then about them, as a length on a lever.
pub(super) type Motion = [i32; 6];

/// What the solver keeps for one value. It starts with the tip's [`Motion`] for each radian.
pub(super) type Column = [i32; COLUMN_WORDS];

pub(super) const COLUMN_WORDS: usize = 12;
/// The least and the greatest step that keep within the limits; steps are Q8.24 turns.
pub(super) const LOW: usize = 6;
pub(super) const HIGH: usize = 7;
pub(super) const STEP: usize = 8;
/// The value when the call began, before the last step, and in the best pose so far.
pub(super) const START: usize = 9;
pub(super) const PREVIOUS: usize = 10;
pub(super) const BEST: usize = 11;

/// The bound on every entry of the factor and the solution: seven products then fit in 64 bits.
const BOUND: i32 = 1 << 30;

const MOST_ROUNDS: usize = 4;

pub(super) trait Parts {
    fn motion(&self) -> (V3, V3);
    fn set_motion(&mut self, linear: V3, angular: V3);
    fn set_room(&mut self, low: i32, high: i32);
}

impl Parts for Column {
    #[inline]
    fn motion(&self) -> (V3, V3) {
        (V3::new(self[0], self[1], self[2]), V3::new(self[3], self[4], self[5]))
    }

    #[inline]
    fn set_motion(&mut self, linear: V3, angular: V3) {
        [self[0], self[1], self[2]] = linear.to_array();
        [self[3], self[4], self[5]] = angular.to_array();
    }

    #[inline]
    fn set_room(&mut self, low: i32, high: i32) {
        self[LOW] = between(low, -Angle::HALF_TURN.0, 0);
        self[HIGH] = between(high, 0, Angle::HALF_TURN.0);
    }
}

/// Writes each column's step for the first `rows` of `error`, and returns the square of the error
/// that would be left if the chain were linear. The columns' motions and room are used up.
///
/// The squares in any row must sum to less than 2⁶⁰, and `damping` lie from 16 to 2²⁹.
#[inline(always)]
pub(super) fn plan(columns: &mut [Column], mut error: Motion, damping: i32, rows: usize) -> u64 {
    let rows = rows.min(6);
    // λ² in the units that turn radians into turns; 201/32 is 2π to 0.03%.
    let divisor = (mul(damping, damping) as u64 >> 5) * 201;
    let Some(inverse) = Reciprocal::of(divisor) else { return 0 };
    let divisor_bits = 63 - leading_zeros_wide(divisor) as i32;

    let mut left = 0;
    for _ in 0..MOST_ROUNDS {
        let size = error.iter().take(rows).fold(1, |size, part| size | part.unsigned_abs());
        let lift = leading_zeros(size).saturating_sub(3);
        let mut solution = error;
        solution.iter_mut().take(rows).for_each(|part| *part <<= lift);
        solve(columns, damping, &mut solution, rows);

        left = 0;
        for part in solution.iter_mut().take(rows) {
            left += mul(*part >> lift, *part >> lift) as u64;
            *part = saturate(inverse.times(*part, divisor_bits));
        }
        let to_turns = Angle::FRACTION_BITS as i32 - divisor_bits - lift as i32;
        let mut settled = true;
        for column in columns.iter_mut() {
            let pull = column.iter().zip(solution).take(rows).map(|(&a, b)| mul(a, b)).sum();
            let wanted = saturate(shift_by(pull, to_turns));
            let most = Angle::QUARTER_TURN.0;
            let step = between(between(wanted, -most, most), column[LOW], column[HIGH]);
            column[STEP] = step;
            if step != wanted && pull != 0 {
                pin(column, &mut error);
                settled = false;
            }
        }
        if settled {
            break;
        }
    }
    left
}

/// Holds a value at its step, and takes what that step does out of the error.
#[inline(never)]
fn pin(column: &mut Column, error: &mut Motion) {
    const RADIANS_Q30: i32 = 402;
    let step = column[STEP];
    for (part, rate) in error.iter_mut().zip(column.iter_mut()) {
        *part = between(*part - mul_unit(*rate, step * RADIANS_Q30), -BOUND, BOUND);
        *rate = 0;
    }
    (column[LOW], column[HIGH]) = (step, step);
}

/// Replaces `vector` by λ²(JJᵀ + λ²I)⁻¹ × `vector`, which is never longer, by Cholesky's method.
/// The factor's entries are no larger than J's rows, so fixed point holds them.
#[inline(always)]
fn solve(columns: &[Column], damping: i32, vector: &mut Motion, rows: usize) {
    let (mut factor, mut pivots) = ([[0; 6]; 6], [Pivot::default(); 6]);
    let damping_squared = mul(damping, damping);
    for row in 0..rows {
        let mut remainder = mul(damping, vector[row]);
        for earlier in 0..=row {
            let mut entry: i64 =
                columns.iter().map(|column| mul(column[row], column[earlier])).sum();
            for inner in 0..earlier {
                entry -= mul(factor[row][inner], factor[earlier][inner]);
            }
            if earlier < row {
                factor[row][earlier] = pivots[earlier].divide(entry);
                remainder -= mul(factor[row][earlier], vector[earlier]);
            } else {
                pivots[row] = Pivot::root_of(entry.max(0) + damping_squared);
            }
        }
        vector[row] = pivots[row].divide(remainder);
    }
    for row in (0..rows).rev() {
        let mut remainder = mul(damping, vector[row]);
        for later in row + 1..rows {
            remainder -= mul(factor[later][row], vector[later]);
        }
        vector[row] = pivots[row].divide(remainder);
    }
}

/// A diagonal entry of the factor, ready to divide by: its reciprocal is `mantissa` / 2^`shift`.
#[derive(Clone, Copy, Default)]
struct Pivot {
    mantissa: i32,
    shift: u32,
}

impl Pivot {
    #[inline]
    fn root_of(square: i64) -> Self {
        let shift = (63 - leading_zeros_wide(square as u64 | 1)) / 2;
        let inverse = InverseRoot::of(square as u64);
        Self { mantissa: inverse.map_or(0, |inverse| inverse.normalize(1 << shift)), shift }
    }

    #[cfg_attr(all(target_arch = "arm", not(target_has_atomic = "32")), inline(never))]
    #[cfg_attr(not(all(target_arch = "arm", not(target_has_atomic = "32"))), inline(always))]
    fn divide(self, numerator: i64) -> i32 {
        let top = saturate(numerator >> self.shift);
        between(mul_unit(top >> 1, self.mantissa), -BOUND / 2, BOUND / 2) * 2
    }
}
