//! Values that change evenly across a triangle, and along one of its rows.

use core::array::from_fn;
use core::ops::Range;

use crate::math::kernel::{Reciprocal, mul, round_unit};

/// The corners' values, by Q2.30 shares that sum to 1.
#[inline]
pub(super) fn mix<const N: usize>([a, b, c]: &[[i32; N]; 3], shares: [i32; 3]) -> [i32; N] {
    from_fn(|i| round_unit(mul(a[i], shares[0]) + mul(b[i], shares[1]) + mul(c[i], shares[2])))
}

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
        let (ends, inverse) =
            ([at(columns.start), at(last)], Reciprocal::of((last - columns.start).into()));
        for index in 0..N {
            let (first, last) = (i64::from(ends[0][index]), i64::from(ends[1][index]));
            self.values[index] = (first << 16) + 0x8000;
            self.steps[index] = inverse.map_or(0, |inverse| inverse.times_wide(last - first, 16));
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
