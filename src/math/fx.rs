//! The general-purpose number.

use super::kernel::{exp2, log2, mul, round_shift, saturate, sqrt_nearest};
use super::scalar::{decimal_form, fixed_point};

/// A Q16.16 number: a length, position or scale in any unit. 65536 is 1.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Fx(pub(crate) i32);

fixed_point!(Fx, 16);
decimal_form!(Fx, 1, 16, 5, "");

impl Fx {
    /// One.
    pub const ONE: Self = Self(1 << 16);
    /// One half.
    pub const HALF: Self = Self(1 << 15);
    /// 16384: coordinates lie strictly within plus and minus this.
    pub const COORDINATE_LIMIT: Self = Self(1 << 30);

    /// A whole number, saturated.
    pub const fn from_int(value: i32) -> Self {
        Self(saturate((value as i64) << 16))
    }

    /// The greatest whole number that is not above this.
    pub const fn floor(self) -> i32 {
        self.0 >> 16
    }

    /// The least whole number that is not below this.
    pub const fn ceil(self) -> i32 {
        self.floor() + (self.0 & 0xffff != 0) as i32
    }

    /// The nearest whole number, halves upwards.
    pub const fn round(self) -> i32 {
        ((self.0 >> 15) + 1) >> 1
    }

    /// Whether this is a valid coordinate: strictly within ±16384.
    #[inline]
    pub const fn in_range(self) -> bool {
        self.0 > -Self::COORDINATE_LIMIT.0 && self.0 < Self::COORDINATE_LIMIT.0
    }

    /// Whether this is a fraction, from 0 to 1.
    pub(crate) const fn is_fraction(self) -> bool {
        self.0 >= 0 && self.0 <= Self::ONE.0
    }

    /// The square root to nearest, and 0 for a negative number.
    #[must_use]
    pub const fn sqrt(self) -> Self {
        if self.0 < 0 { Self::ZERO } else { Self(sqrt_nearest((self.0 as u64) << 16) as i32) }
    }

    /// The square root, unless this is negative.
    pub const fn checked_sqrt(self) -> Option<Self> {
        if self.0 < 0 { None } else { Some(self.sqrt()) }
    }

    /// e to this power, saturated; within 1e-4, relative for results above 1.
    #[must_use]
    pub fn exp(self) -> Self {
        const LOG2_E_Q30: i32 = 1_549_082_005;
        Self(saturate(exp2(round_shift(mul(self.0, LOG2_E_Q30), 14), 16)))
    }

    /// This to a power, saturated; within 1e-4, relative for results above 1. A negative base
    /// counts as 0, and anything to the power 0 is 1.
    #[must_use]
    pub fn pow(self, exponent: Self) -> Self {
        if self.0 <= 0 {
            return match exponent.0 {
                0 => Self::ONE,
                1.. => Self::ZERO,
                _ => Self::MAX,
            };
        }
        let logarithm = log2(self.0 as u32) - (16 << 32);
        let (high, low) = ((logarithm >> 16) as i32, (logarithm & 0xffff) as i32);
        Self(saturate(exp2(mul(high, exponent.0) + (mul(low, exponent.0) >> 16), 16)))
    }

    /// 3t² − 2t³, with t clamped to 0..1.
    #[must_use]
    pub fn smoothstep(self) -> Self {
        super::Unit::from_fx(self).smoothstep().to_fx()
    }

    /// A length that may pass the type's range.
    #[inline]
    pub(crate) fn saturating_from_unsigned(bits: u32) -> Self {
        Self(i32::try_from(bits).unwrap_or(i32::MAX))
    }
}
