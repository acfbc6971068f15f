//! What the three number types have in common.

/// Gives a newtype over `i32` with `$bits` fraction bits its constants, its saturating and checked
/// arithmetic, and its decimal form.
macro_rules! fixed_point {
    ($name:ident, $bits:literal) => {
        impl $name {
            /// The number of fraction bits.
            pub const FRACTION_BITS: u32 = $bits;
            /// Zero.
            pub const ZERO: Self = Self(0);
            /// The smallest value above zero.
            pub const STEP: Self = Self(1);
            /// The least value.
            pub const MIN: Self = Self(i32::MIN);
            /// The greatest value.
            pub const MAX: Self = Self(i32::MAX);

            /// The value with these raw bits.
            pub const fn from_bits(bits: i32) -> Self {
                Self(bits)
            }

            /// The raw bits.
            pub const fn to_bits(self) -> i32 {
                self.0
            }

            /// `numerator / denominator`, saturated; 0 / 0 is 0. It is meant for constants, as it
            /// takes a 64-bit division at run time.
            pub const fn from_ratio(numerator: i32, denominator: i32) -> Self {
                let scaled = (numerator.unsigned_abs() as u64) << $bits;
                let divisor = denominator.unsigned_abs() as u64;
                let size = match (scaled + divisor / 2).checked_div(divisor) {
                    Some(size) => size as i64,
                    None => (scaled as i64).saturating_mul(1 << 31),
                };
                let negative = (numerator < 0) != (denominator < 0);
                Self($crate::math::kernel::saturate(if negative { -size } else { size }))
            }

            /// The magnitude, saturated.
            #[must_use]
            pub const fn abs(self) -> Self {
                Self(self.0.saturating_abs())
            }

            /// The sum, if it fits.
            pub fn checked_add(self, other: Self) -> Option<Self> {
                self.0.checked_add(other.0).map(Self)
            }

            /// The difference, if it fits.
            pub fn checked_sub(self, other: Self) -> Option<Self> {
                self.0.checked_sub(other.0).map(Self)
            }

            /// The negative, if it fits.
            pub fn checked_neg(self) -> Option<Self> {
                self.0.checked_neg().map(Self)
            }

            /// The product, if it fits.
            #[inline]
            pub fn checked_mul(self, factor: $crate::math::Fx) -> Option<Self> {
                use $crate::math::kernel::{fit, mul, round_shift};
                fit(round_shift(mul(self.0, factor.0), 16)).map(Self)
            }

            /// The quotient, if it exists and fits.
            pub fn checked_div(self, divisor: $crate::math::Fx) -> Option<Self> {
                use $crate::math::kernel::{div_nearest, fit};
                fit(div_nearest(i64::from(self.0) << 16, divisor.0)?).map(Self)
            }

            /// The value a fraction `t` of the way to `other`, saturated.
            #[must_use]
            pub const fn lerp(self, other: Self, t: $crate::math::Fx) -> Self {
                use $crate::math::kernel::{mul, round_shift, saturate};
                let step = round_shift(mul(other.0, t.0) - mul(self.0, t.0), 16);
                Self(saturate(self.0 as i64 + step))
            }
        }

        impl core::ops::Add for $name {
            type Output = Self;
            #[inline]
            fn add(self, other: Self) -> Self {
                Self(self.0.saturating_add(other.0))
            }
        }

        impl core::ops::Sub for $name {
            type Output = Self;
            #[inline]
            fn sub(self, other: Self) -> Self {
                Self(self.0.saturating_sub(other.0))
            }
        }

        impl core::ops::Neg for $name {
            type Output = Self;
            #[inline]
            fn neg(self) -> Self {
                Self(self.0.saturating_neg())
            }
        }

        impl core::ops::Mul<$crate::math::Fx> for $name {
            type Output = Self;
            #[inline]
            fn mul(self, factor: $crate::math::Fx) -> Self {
                use $crate::math::kernel::{mul, round_shift, saturate};
                Self(saturate(round_shift(mul(self.0, factor.0), 16)))
            }
        }

        impl core::ops::Mul<$crate::math::Unit> for $name {
            type Output = Self;
            #[inline]
            fn mul(self, factor: $crate::math::Unit) -> Self {
                use $crate::math::kernel::{mul, round_shift, saturate};
                Self(saturate(round_shift(mul(self.0, factor.0), 30)))
            }
        }

        /// Dividing by 0 saturates by the dividend's sign, and 0 / 0 is 0.
        impl core::ops::Div<$crate::math::Fx> for $name {
            type Output = Self;
            fn div(self, divisor: $crate::math::Fx) -> Self {
                self.checked_div(divisor).unwrap_or(match self.0 {
                    0 => Self::ZERO,
                    bits if (bits < 0) != (divisor.0 < 0) => Self::MIN,
                    _ => Self::MAX,
                })
            }
        }

        $crate::math::scalar::assign_operators!($name);
    };
}

/// `+=` and `-=` from `+` and `-`.
macro_rules! assign_operators {
    ($name:ident) => {
        impl core::ops::AddAssign for $name {
            #[inline]
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }

        impl core::ops::SubAssign for $name {
            #[inline]
            fn sub_assign(&mut self, other: Self) {
                *self = *self - other;
            }
        }
    };
}

/// `Display`, `Debug` and `defmt::Format` as `bits × $factor / 2^$bits` and a unit.
macro_rules! decimal_form {
    ($name:ident, $factor:literal, $bits:literal, $digits:literal, $unit:literal) => {
        impl $name {
            fn decimal(self, digits: usize) -> $crate::math::scalar::Decimal {
                $crate::math::scalar::Decimal::new(i64::from(self.0) * $factor, $bits, digits)
            }
        }

        impl core::fmt::Display for $name {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                let decimal = match f.precision() {
                    Some(digits) => self.decimal(digits),
                    None => self.decimal($digits).trimmed(),
                };
                write!(f, "{decimal}{}", $unit)
            }
        }

        impl core::fmt::Debug for $name {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                core::fmt::Display::fmt(self, f)
            }
        }

        #[cfg(feature = "defmt-1")]
        impl defmt::Format for $name {
            fn format(&self, f: defmt::Formatter<'_>) {
                let $crate::math::scalar::Decimal { sign, whole, fraction, .. } = self.decimal(6);
                defmt::write!(f, "{=str}{=u32}.{=u32:06}{=str}", sign, whole, fraction, $unit);
            }
        }
    };
}

pub(super) use {assign_operators, decimal_form, fixed_point};

/// A number rounded to at most nine decimal places.
pub(super) struct Decimal {
    pub sign: &'static str,
    pub whole: u32,
    pub fraction: u32,
    digits: usize,
}

impl Decimal {
    pub fn new(value: i64, bits: u32, digits: usize) -> Self {
        let digits = digits.min(9);
        let one = 10_u64.pow(digits as u32);
        let size = value.unsigned_abs();
        let fraction = ((size & ((1 << bits) - 1)) * one + (1 << (bits - 1))) >> bits;
        let carry = fraction == one;
        Self {
            sign: if value < 0 { "-" } else { "" },
            whole: (size >> bits) as u32 + u32::from(carry),
            fraction: if carry { 0 } else { fraction as u32 },
            digits,
        }
    }

    pub fn trimmed(mut self) -> Self {
        while self.digits > 0 && self.fraction.is_multiple_of(10) {
            self.fraction /= 10;
            self.digits -= 1;
        }
        self
    }
}

impl core::fmt::Display for Decimal {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        let Self { sign, whole, fraction, digits } = self;
        match digits {
            0 => write!(f, "{sign}{whole}"),
            _ => write!(f, "{sign}{whole}.{fraction:0digits$}"),
        }
    }
}
