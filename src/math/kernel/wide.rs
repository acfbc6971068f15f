//! Exact 64-bit products, and the ways back to 32 bits.

/// Armv6-M multiplies only to 32 bits and cannot count leading zeros. Stable Rust tells it from
/// its larger siblings by its lack of atomics.
pub(super) const SMALL_CORE: bool = cfg!(all(target_arch = "arm", not(target_has_atomic = "32")));

/// 1 in Q2.30.
pub(crate) const ONE: i32 = 1 << 30;

inline_except_on_m0!(
    /// The exact product. On a small core a call costs three instructions, and a copy forty bytes.
    pub(crate) const fn mul(a: i32, b: i32) -> i64 {
        product(a, b)
    }
);

/// [`mul`] with no call, for a kernel that is itself called.
#[inline(always)]
pub(super) const fn product(a: i32, b: i32) -> i64 {
    if SMALL_CORE { mul_by_halves(a, b) } else { a as i64 * b as i64 }
}

inline_except_on_m0!(
    /// The exact product.
    pub(crate) const fn mul_unsigned(a: u32, b: u32) -> u64 {
        if SMALL_CORE { mul_unsigned_by_halves(a, b) } else { a as u64 * b as u64 }
    }
);

/// `⌊a × b / 2³²⌋`.
#[inline(always)]
pub(super) const fn mul_high(a: u32, b: u32) -> u32 {
    (mul_unsigned(a, b) >> 32) as u32
}

/// A sum of exact products, one term at a time: `mul(a, b).plus(c, d)`. It wraps.
///
/// A small core keeps such a sum in registers, where separate products would go to the stack.
pub(crate) trait Products {
    fn plus(self, a: i32, b: i32) -> Self;
    fn minus(self, a: i32, b: i32) -> Self;
}

impl Products for i64 {
    inline_except_on_m0!(
        fn plus(self, a: i32, b: i32) -> Self {
            self.wrapping_add(product(a, b))
        }
    );

    inline_except_on_m0!(
        fn minus(self, a: i32, b: i32) -> Self {
            self.wrapping_sub(product(a, b))
        }
    );
}

inline_except_on_m0!(
    /// `a × unit`, rounded, in the format of `a`. The result must fit.
    pub(crate) const fn mul_unit(a: i32, unit: i32) -> i32 {
        narrow((product(a, unit) + (1 << 29)) >> 30)
    }
);

inline_except_on_m0!(
    /// `a × a_unit + b × b_unit`, rounded once. The result must fit.
    pub(crate) const fn mul_units(a: i32, a_unit: i32, b: i32, b_unit: i32) -> i32 {
        narrow((product(a, a_unit) + product(b, b_unit) + (1 << 29)) >> 30)
    }
);

/// `⌊a × b / 2¹⁶⌋`, which takes two multiplies on any core.
#[inline(always)]
pub(super) const fn mul_short(a: i32, b: u16) -> i32 {
    if SMALL_CORE { mul_short_by_halves(a, b) } else { ((a as i64 * b as i64) >> 16) as i32 }
}

/// `⌊a × b / 2¹⁶⌋` for a `b` below 2¹⁶.
#[inline(always)]
pub(super) const fn mul_short_unsigned(a: u32, b: u32) -> u32 {
    if SMALL_CORE {
        (a >> 16) * b + (((a & 0xffff) * b) >> 16)
    } else if usize::BITS == 32 {
        mul_high(a, b << 16)
    } else {
        ((a as u64 * b as u64) >> 16) as u32
    }
}

#[inline(always)]
const fn mul_by_halves(a: i32, b: i32) -> i64 {
    let (a_low, a_high, b_low, b_high) = (a & 0xffff, a >> 16, b & 0xffff, b >> 16);
    let first = a_high * b_low + ((a_low as u32 * b_low as u32) >> 16) as i32;
    let second = a_low * b_high + (first & 0xffff);
    let high = a_high * b_high + (first >> 16) + (second >> 16);
    (high as i64) << 32 | a.wrapping_mul(b) as u32 as i64
}

#[inline(always)]
const fn mul_unsigned_by_halves(a: u32, b: u32) -> u64 {
    let (a_low, a_high, b_low, b_high) = (a & 0xffff, a >> 16, b & 0xffff, b >> 16);
    // Not in the signed form's order, which LLVM recognises and turns back into `__aeabi_lmul`.
    let outer = ((a_high * b_high) as u64) << 32 | (a_low * b_low) as u64;
    outer + (((a_high * b_low) as u64) << 16) + (((a_low * b_high) as u64) << 16)
}

#[inline(always)]
const fn mul_short_by_halves(a: i32, b: u16) -> i32 {
    (a >> 16) * b as i32 + (((a as u32 & 0xffff) * b as u32) >> 16) as i32
}

/// The leading zeros of a value that is not 0.
#[inline(always)]
pub(crate) const fn leading_zeros(value: u32) -> u32 {
    if SMALL_CORE { leading_zeros_by_table(value) } else { value.leading_zeros() }
}

inline_except_on_m0!(
    /// The leading zeros of a value that is not 0.
    pub(crate) const fn leading_zeros_wide(value: u64) -> u32 {
        if !SMALL_CORE {
            value.leading_zeros()
        } else if value >> 32 == 0 {
            32 + leading_zeros(value as u32)
        } else {
            leading_zeros((value >> 32) as u32)
        }
    }
);

inline_except_on_m0!(
    /// The top 32 bits of a value that is not 0, after a left shift by its leading zeros, and that
    /// shift. A `mask` of 62 keeps the shift even.
    pub(super) const fn leading_bits(value: u64, mask: u32) -> (u32, u32) {
        if usize::BITS == 64 {
            let shift = value.leading_zeros() & mask;
            (((value << shift) >> 32) as u32, shift)
        } else {
            leading_bits_by_halves(value, mask)
        }
    }
);

#[inline(always)]
const fn leading_bits_by_halves(value: u64, mask: u32) -> (u32, u32) {
    let (high, low) = ((value >> 32) as u32, value as u32);
    if high == 0 {
        let shift = leading_zeros(low) & mask;
        (low.wrapping_shl(shift), shift + 32)
    } else {
        let shift = leading_zeros(high) & mask;
        (high.wrapping_shl(shift) | (low >> 1).wrapping_shr(!shift), shift)
    }
}

/// With every bit below the highest set, a de Bruijn multiplier gives each case a slot of its own.
#[inline(never)]
const fn leading_zeros_by_table(mut value: u32) -> u32 {
    const MULTIPLIER: u32 = 0x07c4_acdd;
    const ZEROS: &[u8; 32] = &{
        let (mut table, mut zeros) = ([0; 32], 0);
        while zeros < 32 {
            table[((u32::MAX >> zeros).wrapping_mul(MULTIPLIER) >> 27) as usize] = zeros;
            zeros += 1;
        }
        table
    };
    value |= value >> 1;
    value |= value >> 2;
    value |= value >> 4;
    value |= value >> 8;
    value |= value >> 16;
    ZEROS[(value.wrapping_mul(MULTIPLIER) >> 27) as usize] as u32
}

/// The dot product of up to four pairs, saturated. A sum of two products saturates by at most 1,
/// so adding in pairs keeps every result that is small enough to use.
#[inline]
pub(crate) fn dot_saturating<const N: usize>(a: [i32; N], b: [i32; N]) -> i64 {
    let term = |i: usize| if i < N { mul(a[i], b[i]) } else { 0 };
    term(0).saturating_add(term(1)).saturating_add(term(2).saturating_add(term(3)))
}

/// `value / 2^bits` to nearest, halves upwards, for `bits` from 1 to 63. It cannot overflow unless
/// `bits` is 1.
#[inline(always)]
pub(crate) const fn round_shift(value: i64, bits: u32) -> i64 {
    ((value >> (bits - 1)) + 1) >> 1
}

inline_except_on_m0!(
    /// A sum of products with Q2.30 factors, back in the other factors' format. It must fit.
    pub(crate) const fn round_unit(value: i64) -> i32 {
        narrow((value + (1 << 29)) >> 30)
    }
);

/// `value × 2^bits` for any `bits`, rounded or saturated.
pub(crate) const fn shift_by(value: i64, bits: i32) -> i64 {
    if bits < -63 || value == 0 {
        0
    } else if bits < 0 {
        (value >> (-bits - 1)).saturating_add(1) >> 1
    } else if bits < 63 && (value << bits) >> bits == value {
        value << bits
    } else if value < 0 {
        i64::MIN
    } else {
        i64::MAX
    }
}

/// A value that is known to fit. Tests and fuzzing check that it does.
#[inline(always)]
pub(crate) const fn narrow(value: i64) -> i32 {
    debug_assert!(value as i32 as i64 == value, "fixed-point overflow");
    value as i32
}

/// The value, if it fits.
#[inline(always)]
pub(crate) const fn fit(value: i64) -> Option<i32> {
    if value as i32 as i64 == value { Some(value as i32) } else { None }
}

inline_except_on_m0!(
    /// The nearest value that fits.
    pub(crate) const fn saturate(value: i64) -> i32 {
        match fit(value) {
            Some(value) => value,
            None => (value >> 63) as i32 ^ i32::MAX,
        }
    }
);

/// The values shifted right together until they lie within ±2³⁰, and that shift.
#[inline(always)]
pub(crate) fn shrink<const N: usize>(values: [i64; N]) -> ([i32; N], u32) {
    if N == 1 {
        let shift = excess_bits(values[0] ^ (values[0] >> 63));
        return ([window(values[0], shift); N], shift);
    }
    let mut shrunk = [0; N];
    let shift = shrink_into(&values, &mut shrunk);
    (shrunk, shift)
}

inline_except_on_m0!(
    fn shrink_into(values: &[i64], shrunk: &mut [i32]) -> u32 {
        let shift =
            excess_bits(values.iter().fold(0, |bits, value| bits | (value ^ (value >> 63))));
        shrunk.iter_mut().zip(values).for_each(|(slot, value)| *slot = window(*value, shift));
        shift
    }
);

/// The bits of a size beyond 30.
#[inline(always)]
const fn excess_bits(size: i64) -> u32 {
    34 - leading_zeros_wide(size as u64 | 1 << 29)
}

/// [`shrink`] of two values, with no loop.
#[inline(always)]
pub(crate) const fn shrink_pair(a: i64, b: i64) -> (i32, i32) {
    let shift = excess_bits((a ^ (a >> 63)) | (b ^ (b >> 63)));
    (window(a, shift), window(b, shift))
}

/// The 32 bits from `shift` upwards. A 32-bit core would call a helper for the whole 64.
#[inline(always)]
const fn window(value: i64, shift: u32) -> i32 {
    if usize::BITS == 64 {
        (value >> shift) as i32
    } else if shift >= 32 {
        ((value >> 32) as i32).wrapping_shr(shift)
    } else {
        (value as u32 >> shift) as i32 | (((value >> 32) as i32) << 1).wrapping_shl(!shift)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn samples() -> impl Iterator<Item = i32> + Clone {
        let edges = [0, 1, -1, 0x7fff, 0x8000, 0xffff, 0x1_0000, -0x1_0000, i32::MIN, i32::MAX];
        let spread = (0..600_i32).map(|i| i.wrapping_mul(0x61c8_8647) >> (i % 31));
        edges.into_iter().chain(spread)
    }

    #[test]
    fn small_core_forms_equal_the_native_ones() {
        for a in samples() {
            assert!(a == 0 || leading_zeros_by_table(a as u32) == a.leading_zeros());
            for b in samples() {
                assert_eq!(mul_by_halves(a, b), i64::from(a) * i64::from(b));
                let (ua, ub) = (a as u32, b as u32);
                assert_eq!(mul_unsigned_by_halves(ua, ub), u64::from(ua) * u64::from(ub));
                let wide = u64::from(ua) << 32 | u64::from(ub | 1);
                for mask in [62, 63] {
                    let shift = wide.leading_zeros() & mask;
                    let top = (wide << shift >> 32) as u32;
                    assert_eq!(leading_bits_by_halves(wide, mask), (top, shift));
                }
                let short = (i64::from(a) * i64::from(b as u16)) >> 16;
                assert_eq!(i64::from(mul_short_by_halves(a, b as u16)), short);
            }
        }
    }

    #[test]
    fn shifts_round_and_saturate() {
        assert_eq!([shift_by(5, -1), shift_by(-5, -1), shift_by(i64::MAX, -64)], [3, -2, 0]);
        assert_eq!([shift_by(3, 4), shift_by(2, 62), shift_by(-1, 70)], [48, i64::MAX, i64::MIN]);
    }
}
