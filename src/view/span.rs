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
    /// From what `at` gives for the first column to what it gives for the last.
    #[inline]
    pub fn across(columns: &Range<u32>, at: impl Fn(u32) -> [i32; N]) -> Self {
        let mut ramp = Self {
            values: at(columns.start).map(|value| (i64::from(value) << 16) + 0x8000),
            steps: [0; N],
        };
        let last = columns.end - 1;
        if let Some(inverse) = Reciprocal::of((last - columns.start).into()) {
            for ((step, value), end) in ramp.steps.iter_mut().zip(&ramp.values).zip(at(last)) {
                *step = inverse.times_wide(i64::from(end) - (value >> 16), 16);
            }
        }
        ramp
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
