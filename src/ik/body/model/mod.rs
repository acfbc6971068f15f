//! The linear model of an island.
//!
//! Rows that are only held have the least damping that the numbers allow, so the others, and any
//! pull towards the posture, are left with their null space.

use super::jacobian::column;
use super::scratch::{Degree, Matrices};
use crate::ik::dls::{Column, Damping, Factor, LinearModel, Pivot, dot, error_after_step};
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
            jacobian: matrices.jacobian.get(..rows * degrees.len())?,
            free_row: matrices.free_row,
            factor: Square { entries: matrices.factor, pivots: matrices.pivots.get_mut(..rows)? },
            error: matrices.error.get_mut(..rows)?,
            solution: matrices.solution.get_mut(..rows)?,
            lift: 0,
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
        let (mut sum, mut at) = (0_i64, index);
        for &part in &*self.solution {
            sum = sum.plus(part, self.jacobian.get(at).copied().unwrap_or(0));
            at += self.degrees.len();
        }
        let to_turns = Angle::FRACTION_BITS as i32 - self.least_damping.0 as i32 - self.lift;
        // The upper word usually holds all that is kept, and shifts faster on a 32-bit core.
        let step = match -to_turns - 33 {
            extra @ 0..32 => (((sum >> 32) as i32 >> extra) + 1) >> 1,
            _ => saturate(shift_by(sum, to_turns)),
        };
        let pull = self.degrees.get(index).map_or(0, |degree| degree.pull);
        step.saturating_add(pull)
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
                for ((free, &rate), degree) in
                    self.free_row.iter_mut().zip(rates).zip(&*self.degrees)
                {
                    *free = if degree.is(Degree::PINNED) { 0 } else { rate };
                }
                rates = self.free_row;
            }
            let damping = if row < self.held_rows { self.least_damping } else { self.damping };
            self.factor
                .extend(row, damping.lambda(), |earlier| dot(rates, from_row(earlier), width));
        }
        self.is_factored = true;
    }

    /// Shifts the solution to the largest size at which its length still fits.
    #[inline(never)]
    fn fill_words(&mut self) {
        let largest = self.solution.iter().fold(1, |bits, part| bits | part.unsigned_abs());
        let lift = leading_zeros(largest) as i32 - 2 - self.headroom as i32;
        for part in self.solution.iter_mut() {
            *part = if lift < 0 { *part >> -lift } else { *part << lift };
        }
        self.lift += lift;
    }
}

impl LinearModel for Model<'_> {
    #[inline(never)]
    fn solve(&mut self, _: &[Column]) {
        let (rows, least) = (self.error.len(), self.least_damping.lambda());
        if !self.is_factored {
            self.factorize();
        }
        self.solution.iter_mut().zip(&*self.error).for_each(|(part, error)| *part = *error);
        self.lift = -(self.pull_bits as i32);
        self.fill_words();
        for row in 0..rows {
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
