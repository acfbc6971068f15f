//! The linear model of an island.
//!
//! Rows that are only held have the least damping that the numbers allow, so the others, and any
//! pull towards the posture, are left with their null space.

use super::jacobian::column;
use super::scratch::{Degree, Matrices};
use crate::ik::dls::{
    Column, Damping, Factor, LinearModel, Pivot, dot, error_after_step, headroom, rescale, root,
};
use crate::math::Angle;
use crate::math::kernel::{Products, leading_zeros, saturate, shift_by};

pub(super) struct Model<'a> {
    jacobian: &'a [i32],
    free_row: &'a mut [i32],
    factor: Square<'a>,
    /// What the step should take off each row, less what the pulls do, over 2^`pull_bits`.
    error: &'a mut [i32],
    /// (JJᵀ + λ²)⁻¹ × the error, times the least λ² and 2^`lift`.
    solution: &'a mut [i32],
    lift: i32,
    degrees: &'a mut [Degree],
    pull_bits: u32,
    /// The rows that are held come first.
    held_rows: usize,
    damping: Damping,
    least_damping: Damping,
}

impl<'a> Model<'a> {
    /// For `rows` rows of the Jacobian and the error, of which the first `held_rows` have the
    /// damping `least`.
    #[inline(always)]
    pub fn new(
        matrices: &'a mut Matrices<'_>,
        degrees: &'a mut [Degree],
        (held_rows, least): (usize, Damping),
        (rows, damping): (usize, Damping),
    ) -> Option<Self> {
        Some(Self {
            jacobian: matrices.jacobian.get(..rows * degrees.len())?,
            free_row: matrices.free_row,
            factor: Square { entries: matrices.factor, pivots: matrices.pivots.get_mut(..rows)? },
            error: matrices.error.get_mut(..rows)?,
            solution: matrices.solution.get_mut(..rows)?,
            lift: 0,
            degrees,
            pull_bits: 0,
            held_rows,
            damping,
            least_damping: if held_rows == 0 { damping } else { least },
        })
    }

    /// Starts each step from its degree's pull, whose effect the rest of the step then takes back.
    /// The error gives up `headroom` bits to hold their sum.
    #[inline(never)]
    pub fn add_pulls(&mut self, headroom: u32) {
        self.pull_bits = headroom;
        self.error.iter_mut().for_each(|part| *part >>= headroom);
        for index in 0..self.degrees.len() {
            self.take_step(index, self.degrees.get(index).map_or(0, |degree| degree.pull));
        }
    }

    /// The error that the rows that are not held would be left with if the island were linear.
    pub fn error_left(&self) -> i32 {
        let free = self.solution.get(self.held_rows..).unwrap_or_default();
        let bits = self.damping.0 as i32 - self.least_damping.0 as i32 - self.lift;
        rescale(root(dot(free, free, free.len()) as u64), bits)
    }

    pub fn is_pinned(&self, index: usize) -> bool {
        self.degrees.get(index).is_some_and(|degree| degree.is(Degree::PINNED))
    }

    /// The step that the solution asks of a column, pinned or not.
    #[inline]
    pub fn wanted_if_free(&self, index: usize) -> i32 {
        let rates = self.solution.iter().zip(column(self.jacobian, self.degrees.len(), index));
        let sum = rates.fold(0, |sum: i64, (&part, rate)| sum.plus(part, rate));
        let to_turns = Angle::FRACTION_BITS as i32 - self.least_damping.0 as i32 - self.lift;
        let pull = self.degrees.get(index).map_or(0, |degree| degree.pull);
        saturate(shift_by(sum, to_turns)).saturating_add(pull)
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

    /// Shifts the solution to the largest size at which its length still fits.
    #[inline(never)]
    fn fill_words(&mut self) {
        let largest = self.solution.iter().fold(1, |bits, part| bits | part.unsigned_abs());
        let lift = leading_zeros(largest) as i32 - 2 - headroom(self.solution.len()) as i32;
        for part in self.solution.iter_mut() {
            *part = if lift < 0 { *part >> -lift } else { *part << lift };
        }
        self.lift += lift;
    }
}

impl LinearModel for Model<'_> {
    #[inline(never)]
    fn solve(&mut self, _: &[Column]) {
        let (rows, width, least) =
            (self.error.len(), self.degrees.len(), self.least_damping.lambda());
        self.solution.iter_mut().zip(&*self.error).for_each(|(part, error)| *part = *error);
        self.lift = -(self.pull_bits as i32);
        self.fill_words();
        let jacobian = self.jacobian;
        let from_row = |row: usize| jacobian.get(row * width..).unwrap_or_default();
        for row in 0..rows {
            let lambda = if row < self.held_rows { least } else { self.damping.lambda() };
            let entries = self.free_row.iter_mut().zip(from_row(row)).zip(&*self.degrees);
            entries.for_each(|((free, &rate), degree)| {
                *free = if degree.is(Degree::PINNED) { 0 } else { rate }
            });
            self.factor.extend(row, lambda, |earlier| dot(self.free_row, from_row(earlier), width));
            self.factor.substitute_forward(row, least, self.solution);
        }
        self.fill_words();
        for row in (0..rows).rev() {
            self.factor.substitute_back(row, rows, least, self.solution);
        }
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
