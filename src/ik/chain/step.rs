//! One step of damped least squares within limits: Δq = Jᵀ(JJᵀ + λ²I)⁻¹e.
//!
//! C. W. Wampler, "Manipulator inverse kinematic solutions based on vector formulations and damped
//! least-squares methods", 1986. A joint that would pass a limit is pinned there and the others
//! share what is left, as in P. Baerlocher and R. Boulic, "An inverse kinematics architecture
//! enforcing an arbitrary number of strict priority levels", 2004.

use super::joint::between;
use crate::math::Angle;
use crate::math::kernel::{
    InverseRoot, Products, leading_zeros, leading_zeros_wide, mul_unit, saturate,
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

/// The words that keep a value from an earlier pose.
#[derive(Clone, Copy)]
pub(super) enum Kept {
    /// When the call began.
    Start = 9,
    /// Before the last step.
    Previous = 10,
    /// In the best pose so far.
    Best = 11,
}

/// The bound on every entry of the factor and the solution: seven products then fit in 64 bits.
const BOUND: i32 = 1 << 30;

/// Past this the linear model is no guide, and a chain tends to curl up against its limits.
const LARGEST_STEP: Angle = Angle::degrees(50);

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

    inline_except_on_m0!(
        fn set_room(&mut self, low: i32, high: i32) {
            self[LOW] = between(low, -Angle::HALF_TURN.0, 0);
            self[HIGH] = between(high, 0, Angle::HALF_TURN.0);
        }
    );
}

/// The damping λ, as the power of two that 2πλ² is. Dividing by it, and from radians to turns, is
/// then one shift.
#[derive(Clone, Copy)]
pub(super) struct Damping(pub u32);

impl Damping {
    pub const LEAST: u32 = 26;
    pub const MOST: u32 = 59;

    fn lambda(self) -> i32 {
        // 2³⁰ × √(1/2π) and 2³⁰ × √(2/2π).
        (if self.0 & 1 == 0 { 428_361_012 } else { 605_793_952 }) >> (30 - self.0 / 2)
    }
}

/// Writes each column's step for the first `rows` of `error`, and returns the square of the error
/// that would be left if the chain were linear. The columns' motions and room are used up.
///
/// The squares in any row must sum to less than 2⁶⁰.
#[inline(always)]
pub(super) fn plan(
    columns: &mut [Column],
    error: &mut Motion,
    damping: Damping,
    rows: usize,
) -> u64 {
    let mut left = 0;
    for _ in 0..MOST_ROUNDS {
        let size = error.iter().take(rows).fold(1, |size, part| size | part.unsigned_abs());
        let lift = leading_zeros(size).saturating_sub(3);
        let mut solution = *error;
        solution.iter_mut().take(rows).for_each(|part| *part <<= lift);
        solve(columns, damping.lambda(), &mut solution, rows);
        left = dot(&solution, &solution, rows) as u64 >> (2 * lift);

        let to_turns = (damping.0 + lift - Angle::FRACTION_BITS).min(63);
        let mut settled = true;
        for column in columns.iter_mut() {
            let wanted = saturate(dot(column, &solution, rows) >> to_turns);
            let step =
                between(wanted, column[LOW].max(-LARGEST_STEP.0), column[HIGH].min(LARGEST_STEP.0));
            column[STEP] = step;
            // A pinned column has no motion left, and so wants nothing.
            if step != wanted && wanted != 0 {
                pin(column, error);
                settled = false;
            }
        }
        if settled {
            break;
        }
    }
    left
}

inline_except_on_m0!(
    fn dot(a: &[i32], b: &[i32], count: usize) -> i64 {
        a.iter().zip(b).take(count).fold(0, |sum: i64, (&a, &b)| sum.plus(a, b))
    }
);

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

inline_only_on_64_bit!(
    /// Replaces `vector` by λ²(JJᵀ + λ²I)⁻¹ × `vector`, which is never longer, by Cholesky's method.
    /// The factor's entries are no larger than J's rows, so fixed point holds them.
    fn solve(columns: &[Column], lambda: i32, vector: &mut Motion, rows: usize) {
        // Row i holds the factor's row before the diagonal, and its column after it; 0 lies between.
        let (mut factor, mut pivots) = ([[0; 6]; 6], [Pivot::default(); 6]);
        for row in 0..6 {
            if row == rows {
                break;
            }
            for earlier in 0..6 {
                let square = row_product(columns, row, earlier);
                let entry = square - dot(&factor[row], &factor[earlier], earlier);
                if earlier == row {
                    pivots[row] = Pivot::root_of(entry.max(0).plus(lambda, lambda));
                    break;
                }
                factor[row][earlier] = pivots[earlier].divide(entry);
                factor[earlier][row] = factor[row][earlier];
            }
            vector[row] =
                pivots[row].divide((-dot(&factor[row], vector, row)).plus(lambda, vector[row]));
        }
        for row in (0..6).rev() {
            if row < rows {
                let later = dot(&factor[row][row..], &vector[row..], rows - row);
                vector[row] = pivots[row].divide((-later).plus(lambda, vector[row]));
            }
        }
    }
);

inline_only_on_64_bit!(
    /// An entry of JJᵀ.
    fn row_product(columns: &[Column], a: usize, b: usize) -> i64 {
        // The masks only show the compiler that both are within a column.
        columns.iter().fold(0, |sum: i64, column| sum.plus(column[a & 7], column[b & 7]))
    }
);

/// A diagonal entry of the factor, ready to divide by: its reciprocal is `mantissa` / 2^`shift`.
#[derive(Clone, Copy, Default)]
struct Pivot {
    mantissa: i32,
    shift: u32,
}

impl Pivot {
    inline_only_on_64_bit!(
        fn root_of(square: i64) -> Self {
            let shift = (63 - leading_zeros_wide(square as u64 | 1)) / 2;
            let inverse = InverseRoot::of(square as u64);
            Self { mantissa: inverse.map_or(0, |inverse| inverse.normalize(1 << shift)), shift }
        }
    );

    inline_except_on_m0!(
        fn divide(self, numerator: i64) -> i32 {
            let top = saturate(numerator >> self.shift);
            between(mul_unit(top >> 1, self.mantissa), -BOUND / 2, BOUND / 2) * 2
        }
    );
}
