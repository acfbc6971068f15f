//! Cholesky's method for JJᵀ + λ²I, a row at a time.
//!
//! The factor's entries are no larger than J's rows are long, so fixed point holds them.

use crate::math::kernel::{InverseRoot, Products, leading_zeros_wide, mul, mul_unit, saturate};
use crate::simd::record;
use crate::skeleton::limits::between;

/// The bound on every entry of the factor and the solution: seven products then fit in 64 bits.
pub(super) const MOST_ENTRY: i32 = 1 << 30;

/// Room for a factor L. Row i holds L's row before the diagonal and its column after it, with 0
/// between, so that both substitutions run along rows.
pub(crate) trait Factor {
    /// A bound that lets the compiler unroll a small factor's loops.
    const MOST_ROWS: usize;

    fn row(&self, row: usize) -> &[i32];
    /// Sets an entry and its mirror image.
    fn set_entry(&mut self, row: usize, earlier: usize, entry: i32);
    fn pivot(&self, row: usize) -> Pivot;
    fn set_pivot(&mut self, row: usize, pivot: Pivot);

    /// Works out the next row, from the products of J's row with each one up to itself.
    #[inline(always)]
    fn extend(&mut self, row: usize, lambda: i32, product_with: impl Fn(usize) -> i64) {
        for earlier in 0..Self::MOST_ROWS {
            let entry =
                product_with(earlier).wrapping_sub(dot(self.row(row), self.row(earlier), earlier));
            if earlier == row {
                self.set_pivot(row, Pivot::damped(entry, lambda));
                break;
            }
            self.set_entry(row, earlier, self.pivot(earlier).divide(entry));
        }
    }

    /// One row of replacing `vector` by `gain` × L⁻¹ × `vector`, from the first row on.
    #[inline(always)]
    fn substitute_forward(&self, row: usize, gain: i32, vector: &mut [i32]) {
        let earlier = dot(self.row(row), vector, row);
        if let Some(part) = vector.get_mut(row) {
            self.pivot(row).substitute(part, earlier, gain);
        }
    }

    /// One row of replacing `vector` by `gain` × L⁻ᵀ × `vector`, from the last of `rows` back.
    #[inline(always)]
    fn substitute_back(&self, row: usize, rows: usize, gain: i32, vector: &mut [i32]) {
        if let (Some(column), Some(later)) = (self.row(row).get(row..), vector.get_mut(row..)) {
            let sum = dot(column, later, rows - row);
            if let Some(part) = later.first_mut() {
                self.pivot(row).substitute(part, sum, gain);
            }
        }
    }
}

inline_except_on_m0!(
    /// The sum of the first `count` products.
    pub(crate) fn dot(a: &[i32], b: &[i32], count: usize) -> i64 {
        a.iter().zip(b).take(count).fold(0, |sum: i64, (&a, &b)| sum.plus(a, b))
    }
);

/// A diagonal entry of the factor, ready to divide by: its reciprocal is `mantissa` / 2^`shift`.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pivot {
    mantissa: i32,
    shift: u32,
}

record!(Pivot { mantissa, shift });

impl Pivot {
    pub const UNSET: Self = Self { mantissa: 1, shift: 0 };

    /// The pivot whose square is this much and λ².
    #[inline(always)]
    pub fn damped(square: i64, lambda: i32) -> Self {
        Self::root_of(square.max(0).plus(lambda, lambda))
    }

    inline_only_on_64_bit!(
        fn root_of(square: i64) -> Self {
            let shift = (63 - leading_zeros_wide(square as u64 | 1)) / 2;
            let inverse = InverseRoot::of(square as u64);
            Self { mantissa: inverse.map_or(0, |inverse| inverse.normalize(1 << shift)), shift }
        }
    );

    #[inline(always)]
    fn substitute(self, part: &mut i32, others: i64, gain: i32) {
        *part = self.divide(mul(gain, *part).wrapping_sub(others));
    }

    inline_except_on_m0!(
        pub fn divide(self, numerator: i64) -> i32 {
            let top = numerator >> self.shift;
            // Each quotient waits for the last, and a branch adds nothing to the wait, as clamps do.
            // No mantissa is past 1, so such a quotient needs none.
            #[cfg(target_pointer_width = "64")]
            {
                if (-i64::from(MOST_ENTRY)..i64::from(MOST_ENTRY)).contains(&top) {
                    return mul_unit((top >> 1) as i32, self.mantissa) * 2;
                }
                core::hint::cold_path();
            }
            let quotient = mul_unit(saturate(top) >> 1, self.mantissa);
            between(quotient, -MOST_ENTRY / 2, MOST_ENTRY / 2) * 2
        }
    );
}
