//! Reciprocals and inverse square roots: a table, a straight line between its entries and one
//! Newton step, good to 2⁻²⁷. Exact division and square roots correct them by the remainder.

use super::tables::{INVERSE_ROOT, RECIPROCAL};
use super::wide::{leading_zeros_wide, mul, mul_short, mul_unit, mul_unsigned, narrow};
use super::{ONE, round_shift, saturate, shift_by, shrink};

/// A falling table read at the top byte of `x`, which is at least `256 − (N − 1)`.
#[inline(always)]
const fn seed<const N: usize>(table: &[u16; N], x: u32) -> u16 {
    let index = ((x >> 24) as usize).saturating_sub(257 - N);
    let (left, right) = (table[index] as u32, table[index + 1] as u32);
    (left - (((left - right) * ((x >> 8) & 0xffff) + 0x8000) >> 16)) as u16
}

/// `seed × (1 + correction)` in Q2.30, just under 2 at most; the correction is Q1.31.
#[inline(always)]
const fn refine(seed: u16, correction: i32) -> i32 {
    let refined = ((seed as u32) << 15).wrapping_add_signed(mul_short(correction, seed));
    if refined > i32::MAX as u32 { i32::MAX } else { refined as i32 }
}

/// 1/x in Q2.30 for a Q0.32 `x` of at least ½.
#[inline]
pub(super) const fn reciprocal_of_fraction(x: u32) -> i32 {
    let seed = seed(&RECIPROCAL, x | 1 << 31);
    refine(seed, 2 * (ONE - mul_short((x >> 1) as i32, seed)) - 1)
}

/// A divisor, prepared so that each division by it is one multiply.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reciprocal {
    mantissa: i32,
    /// The reciprocal is `mantissa × 2^exponent`.
    exponent: i32,
}

impl Reciprocal {
    #[inline]
    pub(crate) const fn of(divisor: u64) -> Option<Self> {
        if divisor == 0 {
            return None;
        }
        let zeros = leading_zeros_wide(divisor);
        let mantissa = reciprocal_of_fraction(((divisor << zeros) >> 32) as u32);
        Some(Self { mantissa, exponent: zeros as i32 - 94 })
    }

    /// `numerator × 2^bits / divisor`, saturated.
    #[inline]
    pub(crate) const fn times(self, numerator: i32, bits: i32) -> i64 {
        shift_by(mul(numerator, self.mantissa), self.exponent + bits)
    }

    /// `numerator × 2^bits / divisor`, saturated.
    #[inline]
    pub(crate) fn times_wide(self, numerator: i64, bits: i32) -> i64 {
        let ([top], shift) = shrink([numerator]);
        self.times(top, bits + shift as i32)
    }
}

/// `numerator × 2^bits / denominator`, saturated, and 0 for a denominator of 0.
pub(crate) fn ratio(numerator: i64, denominator: i64, bits: i32) -> i32 {
    let Some(inverse) = Reciprocal::of(denominator.unsigned_abs()) else { return 0 };
    let quotient = inverse.times_wide(numerator, bits);
    saturate(if denominator < 0 { quotient.saturating_neg() } else { quotient })
}

/// The quotient to nearest, halves away from zero, for a numerator within ±2⁶². One beyond ±2³¹
/// is only approximate.
pub(crate) fn div_nearest(numerator: i64, denominator: i32) -> Option<i64> {
    let (dividend, divisor) = (numerator.abs(), denominator.unsigned_abs());
    let inverse = Reciprocal::of(divisor.into())?;
    let mut quotient = inverse.times_wide(dividend, 0);
    if quotient < 3 << 30 {
        let remainder = |quotient: i64| dividend - mul_unsigned(quotient as u32, divisor) as i64;
        quotient += inverse.times_wide(remainder(quotient), 0);
        let (twice, divisor) = (2 * remainder(quotient), i64::from(divisor));
        quotient += i64::from(twice >= divisor) - i64::from(twice < -divisor);
    }
    Some(if (numerator < 0) != (denominator < 0) { -quotient } else { quotient })
}

/// The inverse square root of a sum of squares, which normalises its terms.
#[derive(Clone, Copy, Debug)]
pub(crate) struct InverseRoot {
    /// The square as a Q0.32 fraction of at least ¼, after a left shift by twice `shift`.
    fraction: u32,
    /// 1/√fraction in Q2.30.
    mantissa: i32,
    shift: u32,
}

impl InverseRoot {
    #[inline]
    pub(crate) const fn of(square: u64) -> Option<Self> {
        if square == 0 {
            return None;
        }
        let shift = leading_zeros_wide(square) / 2;
        let fraction = ((square << (2 * shift)) >> 32) as u32;
        let seed = seed(&INVERSE_ROOT, fraction);
        let nearly_one = (mul_unsigned(fraction, seed as u32 * seed as u32) >> 32) as i32;
        Some(Self { fraction, mantissa: refine(seed, ONE - nearly_one), shift })
    }

    /// `term / √square` in Q2.30, for a term whose own square is no larger.
    #[inline]
    pub(crate) const fn normalize(self, term: i32) -> i32 {
        narrow((mul(self.lifted(term), self.mantissa) + (1 << 30)) >> 31)
    }

    /// Each `term × length / √square`, for such terms and a length under 2³⁰.
    #[inline]
    pub(crate) fn rescale<const N: usize>(self, terms: [i32; N], length: i32) -> [i32; N] {
        let gain = mul_unit(length, self.mantissa);
        terms.map(|term| narrow((mul(self.lifted(term), gain) + (1 << 30)) >> 31))
    }

    /// A term in the scale at which the root lies from 2³⁰ to 2³¹.
    #[inline(always)]
    const fn lifted(self, term: i32) -> i32 {
        if self.shift == 0 { term >> 1 } else { term << (self.shift - 1) }
    }

    /// √square as a mantissa from 2³⁰ to 2³¹, and the doublings that brought it there, from −1 to 30.
    #[inline]
    pub(crate) const fn floating_root(self) -> (u32, i32) {
        ((mul_unsigned(self.fraction, self.mantissa as u32) >> 31) as u32, self.shift as i32 - 1)
    }

    /// √square.
    #[inline]
    pub(crate) const fn root(self) -> u32 {
        let (half, _) = self.floating_root();
        match self.shift {
            0 => half.saturating_mul(2),
            1 => half,
            shift => ((half >> (shift - 2)) + 1) >> 1,
        }
    }
}

/// The square root to nearest, saturated.
pub(crate) const fn sqrt_nearest(square: u64) -> u32 {
    const fn remainder(square: u64, root: u32) -> i64 {
        square.wrapping_sub(mul_unsigned(root, root)) as i64
    }
    let Some(inverse) = InverseRoot::of(square) else { return 0 };
    let mut root = inverse.root();
    if inverse.shift < 8 {
        // Past 24 bits the estimate can be several steps off: add remainder / (2 × root).
        let step = mul(narrow(remainder(square, root) >> 8), inverse.mantissa);
        root = root.saturating_add_signed(round_shift(step, 55 - inverse.shift) as i32);
    }
    let left = remainder(square, root);
    root.saturating_add_signed((left > root as i64) as i32 - (left <= -(root as i64)) as i32)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn squares() -> impl Iterator<Item = u64> {
        let powers = (0..64).flat_map(|bit| [(1_u64 << bit) - 1, 1 << bit, (1 << bit) + 1]);
        let spread = (1..400_000_u64).map(|i| i.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (i % 64));
        powers.chain(spread).chain([u64::MAX]).filter(|&square| square > 0)
    }

    #[test]
    fn estimates_hold_27_bits() {
        for value in squares() {
            let inverse = Reciprocal::of(value).unwrap();
            let one = libm::ldexp(f64::from(inverse.mantissa), inverse.exponent) * value as f64;
            assert!((one - 1.0).abs() < 7.4e-9, "1/{value}");
            let root = InverseRoot::of(value).unwrap();
            let one = libm::ldexp(f64::from(root.mantissa), root.shift as i32 - 62)
                * libm::sqrt(value as f64);
            assert!((one - 1.0).abs() < 7.4e-9, "1/sqrt({value})");
        }
    }

    #[test]
    fn square_root_is_the_nearest_integer() {
        for square in squares() {
            let nearest = (4 * u128::from(square)).isqrt().div_ceil(2);
            assert_eq!(u128::from(sqrt_nearest(square)), nearest.min(u32::MAX.into()), "{square}");
        }
    }
}
