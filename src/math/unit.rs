//! The precise number for values within ±1.

use super::Fx;
use super::kernel::{ONE, mul, mul_unit, round_unit, saturate};
use super::scalar::{decimal_form, fixed_point};

/// A Q2.30 number: a sine, or a component of a direction or quaternion. 1073741824 is 1.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Unit(pub(crate) i32);

fixed_point!(Unit, 30);
decimal_form!(Unit, 1, 30, 9, "");

impl Unit {
    /// One.
    pub const ONE: Self = Self(ONE);
    /// Minus one.
    pub const NEG_ONE: Self = Self(-ONE);

    /// The same number, saturated at ±2.
    pub const fn from_fx(value: Fx) -> Self {
        Self(saturate((value.0 as i64) << 14))
    }

    /// The nearest Q16.16 number.
    pub const fn to_fx(self) -> Fx {
        Fx(((self.0 >> 13) + 1) >> 1)
    }

    /// 3t² − 2t³, with t clamped to 0..1.
    #[must_use]
    pub fn smoothstep(self) -> Self {
        let t = self.0.clamp(0, ONE);
        let square = mul_unit(t, t);
        Self((square + round_unit(2 * mul(square, ONE - t))).min(ONE))
    }
}
