//! The linear model of an island.
//!
//! Rows that are only held have the least damping that the numbers allow, so the others, and any
//! pull towards the posture, are left with their null space.

#[cfg(test)]
mod tests;
mod vector;

use self::vector::{Factorize, FindSteps};
use super::jacobian::column;
use super::scratch::{Degree, Matrices};
use crate::ik::dls::{Column, Damping, Factor, LinearModel, Pivot, dot, error_after_step};
use crate::math::Angle;
use crate::math::kernel::{Products, leading_zeros, saturate, shift_by};
use crate::math::lanes::run_on_vectors;

pub(super) struct Model<'a> {
    /// Its rows, and then whatever the scratch holds.
    jacobian: &'a [i32],
    /// One row without the pinned columns; or, once `has_steps`, each column's step.
    free_row: &'a mut [i32],
    has_steps: bool,
    factor: Square<'a>,
    /// What the step should take off each row, less what the pulls do, over 2^`pull_bits`.
    error: &'a mut [i32],
    /// (JJᵀ + λ²)⁻¹ × the error, times the least λ² and 2^`lift`.
    solution: &'a mut [i32],
    lift: i32,
    degrees: &'a mut [Degree],
    /// The bits that a sum over the rows or the columns needs.
    headroom: u32,
    pull_bits: u32,
    /// The rows that are held come first.
    held_rows: usize,
    damping: Damping,
    least_damping: Damping,
    /// Whether the factor is already that of the Jacobian, with the columns that are pinned now.
    pub is_factored: bool,
    /// Whether any column has been pinned.
    pub has_pinned: bool,
}

impl<'a> Model<'a> {
    /// For `rows` rows of the Jacobian and the error, of which the first `held_rows` have the
    /// damping `least`.
    #[inline(always)]
    pub fn new(
        matrices: &'a mut Matrices<'_>,
        degrees: &'a mut [Degree],
        headroom: u32,
        (held_rows, least): (usize, Damping),
        (rows, damping): (usize, Damping),
    ) -> Option<Self> {
        Some(Self {
            jacobian: matrices.jacobian,
            free_row: matrices.free_row,
            factor: Square { entries: matrices.factor, pivots: matrices.pivots.get_mut(..rows)? },
            error: matrices.error.get_mut(..rows)?,
            solution: matrices.solution.get_mut(..rows)?,
            lift: 0,
            has_steps: false,
            is_factored: false,
            has_pinned: false,
            degrees,
            headroom,
            pull_bits: 0,
            held_rows,
            damping,
            least_damping: if held_rows == 0 { damping } else { least },
        })
    }

    /// Starts each step from its degree's pull, whose effect the rest of the step then takes back.
    /// The error gives up its headroom to hold their sum.
    #[inline(never)]
    pub fn add_pulls(&mut self) {
        self.pull_bits = self.headroom;
        self.error.iter_mut().for_each(|part| *part >>= self.headroom);
        for index in 0..self.degrees.len() {
            self.take_step(index, self.degrees.get(index).map_or(0, |degree| degree.pull));
        }
    }

    /// The shift from the solution's rows that are not held to the error that they would be left
    /// with if the island were linear.
    pub fn left_bits(&self) -> i32 {
        self.damping.0 as i32 - self.least_damping.0 as i32 - self.lift
    }

    pub fn is_pinned(&self, index: usize) -> bool {
        self.degrees.get(index).is_some_and(|degree| degree.is(Degree::PINNED))
    }

    /// The step that the solution asks of a column, pinned or not.
    #[inline]
    pub fn wanted_if_free(&self, index: usize) -> i32 {
        let known = self.free_row.get(index).filter(|_| usize::BITS == 64 && self.has_steps);
        let step = known.copied().unwrap_or_else(|| self.step_of(index));
        step.saturating_add(self.degrees.get(index).map_or(0, |degree| degree.pull))
    }

    /// The shift from a column's product with the solution to its step.
    #[inline(always)]
    fn to_turns(&self) -> i32 {
        Angle::FRACTION_BITS as i32 - self.least_damping.0 as i32 - self.lift
    }

    #[inline(always)]
    fn step_of(&self, index: usize) -> i32 {
        let (mut sum, mut at) = (0_i64, index);
        for &part in &*self.solution {
            sum = sum.plus(part, self.jacobian.get(at).copied().unwrap_or(0));
            at += self.degrees.len();
        }
        // The upper word usually holds all that is kept, and shifts faster on a 32-bit core.
        match -self.to_turns() - 33 {
            extra @ 0..32 => (((sum >> 32) as i32 >> extra) + 1) >> 1,
            _ => saturate(shift_by(sum, self.to_turns())),
        }
    }

    /// The opposite of [`LinearModel::pin`].
    pub fn release(&mut self, index: usize, column: &Column) {
        self.toggle_pin(index, -1, column.step);
    }

    /// Puts a column's `step` in the place of its pull, or with a `sign` of −1 the other way round.
    #[inline(never)]
    fn toggle_pin(&mut self, index: usize, sign: i32, step: i32) {
        let Some(degree) = self.degrees.get_mut(index) else { return };
        degree.flags ^= Degree::PINNED;
        (self.is_factored, self.has_pinned) = (false, true);
        let pull = degree.pull;
        self.take_step(index, -sign * pull);
        self.take_step(index, sign * step);
    }

    #[inline(never)]
    fn take_step(&mut self, index: usize, step: i32) {
        if step != 0 {
            for (part, rate) in
                self.error.iter_mut().zip(column(self.jacobian, self.degrees.len(), index))
            {
                *part = error_after_step(*part, rate >> self.pull_bits, step);
            }
        }
    }

    #[inline(never)]
    fn factorize(&mut self) {
        let (jacobian, width) = (self.jacobian, self.degrees.len());
        let from_row = |row: usize| jacobian.get(row * width..).unwrap_or_default();
        for row in 0..self.error.len() {
            let mut rates = from_row(row);
            if self.has_pinned {
                rates = without_pinned(rates, self.degrees, self.free_row);
            }
            let damping = if row < self.held_rows { self.least_damping } else { self.damping };
            self.factor
                .extend(row, damping.lambda(), |earlier| dot(rates, from_row(earlier), width));
        }
    }
}

impl LinearModel for Model<'_> {
    #[inline(never)]
    fn solve(&mut self, _: &[Column]) {
        let least = self.least_damping.lambda();
        if !self.is_factored {
            run_on_vectors(Factorize(self)).unwrap_or_else(|Factorize(model)| model.factorize());
            self.is_factored = true;
        }
        self.solution.iter_mut().zip(&*self.error).for_each(|(part, error)| *part = *error);
        // Locals, so that no store to the solution makes the compiler read these again.
        let factor = Square { entries: self.factor.entries, pivots: self.factor.pivots };
        let (solution, rows) = (&mut *self.solution, self.error.len());
        self.lift = fill_words(solution, self.headroom) - self.pull_bits as i32;
        for row in 0..rows {
            factor.substitute_forward(row, least, solution);
        }
        self.lift += fill_words(solution, self.headroom);
        for row in (0..rows).rev() {
            factor.substitute_back(row, rows, least, solution);
        }
        self.has_steps = run_on_vectors(FindSteps(self)).unwrap_or(false);
    }

    #[inline]
    fn wanted(&self, index: usize, column: &Column) -> i32 {
        if self.is_pinned(index) { column.step } else { self.wanted_if_free(index) }
    }

    #[inline]
    fn pin(&mut self, index: usize, column: &mut Column) {
        self.toggle_pin(index, 1, column.step);
    }
}

/// Shifts a vector to the largest size at which its length still fits, and returns the shift.
#[inline(never)]
fn fill_words(vector: &mut [i32], headroom: u32) -> i32 {
    let largest = vector.iter().fold(1, |bits, part| bits | part.unsigned_abs());
    let lift = leading_zeros(largest) as i32 - 2 - headroom as i32;
    for part in vector {
        *part = if lift < 0 { *part >> -lift } else { *part << lift };
    }
    lift
}

#[inline(always)]
fn without_pinned<'a>(rates: &[i32], degrees: &[Degree], free_row: &'a mut [i32]) -> &'a [i32] {
    for ((free, &rate), degree) in free_row.iter_mut().zip(rates).zip(degrees) {
        *free = if degree.is(Degree::PINNED) { 0 } else { rate };
    }
    free_row
}

/// A factor with as many rows as pivots.
struct Square<'a> {
    entries: &'a mut [i32],
    pivots: &'a mut [Pivot],
}

impl Factor for Square<'_> {
    const MOST_ROWS: usize = usize::MAX;

    #[inline(always)]
    fn row(&self, row: usize) -> &[i32] {
        self.entries.get(row * self.pivots.len()..).unwrap_or_default()
    }

    #[inline(always)]
    fn set_entry(&mut self, row: usize, earlier: usize, entry: i32) {
        let rows = self.pivots.len();
        for index in [row * rows + earlier, earlier * rows + row] {
            if let Some(slot) = self.entries.get_mut(index) {
                *slot = entry;
            }
        }
    }

    #[inline(always)]
    fn pivot(&self, row: usize) -> Pivot {
        self.pivots.get(row).copied().unwrap_or_default()
    }

    #[inline(always)]
    fn set_pivot(&mut self, row: usize, pivot: Pivot) {
        self.set_entry(row, row, 0);
        if let Some(slot) = self.pivots.get_mut(row) {
            *slot = pivot;
        }
    }
}
