//! Values that change evenly across a triangle, and along one of its rows.

use core::array::from_fn;
use core::ops::Range;

use crate::math::kernel::{Reciprocal, mul, round_unit};

inline_except_on_bare_metal!(
    /// The corners' values, by Q2.30 barycentric coordinates.
    pub(super) fn mix<const N: usize>(
        [a, b, c]: &[[i32; N]; 3],
        barycentric: [i32; 3],
    ) -> [i32; N] {
        from_fn(|i| {
            round_unit(
                mul(a[i], barycentric[0]) + mul(b[i], barycentric[1]) + mul(c[i], barycentric[2]),
            )
        })
    }
);

/// Values along a row, at one addition each a pixel. They can pass their ends by a rounding error.
pub(super) struct Ramp<const N: usize> {
    /// With 16 more fraction bits.
    values: [i64; N],
    steps: [i64; N],
}

impl<const N: usize> Ramp<N> {
    pub const ZERO: Self = Self { values: [0; N], steps: [0; N] };

    /// Runs from what `at` gives for the first column to what it gives for the last.
    #[inline(never)]
    pub fn start(&mut self, columns: &Range<u32>, at: impl Fn(u32) -> [i32; N]) {
        let last = columns.end - 1;
        for (column, ends) in [(columns.start, &mut self.values), (last, &mut self.steps)] {
            ends.iter_mut().zip(&at(column)).for_each(|(end, &value)| *end = value.into());
        }
        let inverse = Reciprocal::of((last - columns.start).into());
        for (value, step) in self.values.iter_mut().zip(&mut self.steps) {
            *step = inverse.map_or(0, |inverse| inverse.times_wide(*step - *value, 16));
            *value = (*value << 16) + 0x8000;
        }
    }

    #[inline]
    pub fn advance(&mut self) -> [i32; N] {
        from_fn(|i| {
            let value = (self.values[i] >> 16) as i32;
            self.values[i] += self.steps[i];
            value
        })
    }
}
