//! The linear model of one end effector, which fits on the stack.

use crate::ik::dls::{self, Column, Damping, Factor, LinearModel, Pivot, Twist, dot};
use crate::math::Angle;
use crate::math::kernel::{Products, leading_zeros, saturate};

/// Writes each column's step for the first `rows` of `error`, and returns the square of the error
/// that would be left if the chain were linear. The columns' Jacobian and bounds are used up.
#[inline(always)]
pub(super) fn plan(
    columns: &mut [Column],
    error: &mut Twist,
    damping: Damping,
    rows: usize,
) -> u64 {
    let mut model = Model { error, damping, rows, solution: &mut [0; 6], lift: 0 };
    dls::plan(&mut model, columns);
    dot(model.solution, model.solution, rows) as u64 >> (2 * model.lift)
}

struct Model<'a> {
    error: &'a mut Twist,
    damping: Damping,
    rows: usize,
    /// λ²(JJᵀ + λ²I)⁻¹ × the error, shifted up by `lift` to fill its words.
    solution: &'a mut Twist,
    lift: u32,
}

impl LinearModel for Model<'_> {
    #[inline(always)]
    fn solve(&mut self, columns: &[Column]) {
        let rows = self.rows;
        let size = self.error.iter().take(rows).fold(1, |size, part| size | part.unsigned_abs());
        let lift = leading_zeros(size).saturating_sub(3);
        *self.solution = *self.error;
        self.solution.iter_mut().take(rows).for_each(|part| *part <<= lift);
        solve(columns, self.damping.lambda(), self.solution, rows);
        self.lift = lift;
    }

    #[inline(always)]
    fn wanted(&self, _: usize, column: &Column) -> i32 {
        let to_turns = (self.damping.0 + self.lift - Angle::FRACTION_BITS).min(63);
        saturate(dot(&column.twist, self.solution, self.rows) >> to_turns)
    }

    #[inline(always)]
    fn pin(&mut self, _: usize, column: &mut Column) {
        pin(column, self.error);
    }
}

#[inline(never)]
fn pin(column: &mut Column, error: &mut Twist) {
    for (part, rate) in error.iter_mut().zip(&mut column.twist) {
        (*part, *rate) = (dls::error_after_step(*part, *rate, column.step), 0);
    }
    column.hold_step();
}

inline_only_on_64_bit!(
    /// Replaces `vector` by λ²(JJᵀ + λ²I)⁻¹ × `vector`, which is never longer.
    fn solve(columns: &[Column], lambda: i32, vector: &mut Twist, rows: usize) {
        let mut factor = SixRows::ZERO;
        for row in 0..6 {
            if row == rows {
                break;
            }
            factor.extend(row, lambda, |earlier| row_product(columns, row, earlier));
            factor.substitute_forward(row, lambda, vector);
        }
        for row in (0..6).rev() {
            if row < rows {
                factor.substitute_back(row, rows, lambda, vector);
            }
        }
    }
);

inline_only_on_64_bit!(
    /// An entry of JJᵀ.
    fn row_product(columns: &[Column], a: usize, b: usize) -> i64 {
        let (a, b) = (a.min(5), b.min(5));
        columns.iter().fold(0, |sum: i64, column| sum.plus(column.twist[a], column.twist[b]))
    }
);

struct SixRows {
    entries: [[i32; 6]; 6],
    pivots: [Pivot; 6],
}

impl SixRows {
    /// A constant, which is cleared in place where a literal would be built and then copied.
    const ZERO: Self = Self { entries: [[0; 6]; 6], pivots: [Pivot::ZERO; 6] };
}

impl Factor for SixRows {
    const MOST_ROWS: usize = 6;

    #[inline(always)]
    fn row(&self, row: usize) -> &[i32] {
        &self.entries[row]
    }

    #[inline(always)]
    fn set_entry(&mut self, row: usize, earlier: usize, entry: i32) {
        (self.entries[row][earlier], self.entries[earlier][row]) = (entry, entry);
    }

    #[inline(always)]
    fn pivot(&self, row: usize) -> Pivot {
        self.pivots[row]
    }

    #[inline(always)]
    fn set_pivot(&mut self, row: usize, pivot: Pivot) {
        self.pivots[row] = pivot;
    }
}
