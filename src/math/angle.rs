//! Angles, counted in turns.

use super::kernel::{atan2, mul, round_shift, saturate, sin_cos};
use super::scalar::{decimal_form, fixed_point};
use super::{Fx, Unit};

/// An angle in Q8.24 turns: 16777216 is a full turn. Positive angles rotate +x towards +y.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Angle(pub(crate) i32);

fixed_point!(Angle, 24);
decimal_form!(Angle, 360, 24, 4, "°");

impl Angle {
    /// 360°.
    pub const TURN: Self = Self(1 << 24);
    /// 180°.
    pub const HALF_TURN: Self = Self(1 << 23);
    /// 90°.
    pub const QUARTER_TURN: Self = Self(1 << 22);

    /// Whole degrees, for constants.
    pub const fn degrees(degrees: i32) -> Self {
        Self::from_ratio(degrees, 360)
    }

    /// Thousandths of a degree, for constants.
    pub const fn millidegrees(millidegrees: i32) -> Self {
        Self::from_ratio(millidegrees, 360_000)
    }

    /// An angle given in degrees.
    pub const fn from_degrees(degrees: Fx) -> Self {
        const STEPS_Q31: i32 = 1_527_099_483; // 256/360
        Self(round_shift(mul(degrees.0, STEPS_Q31), 31) as i32)
    }

    /// An angle given in radians, saturated.
    pub const fn from_radians(radians: Fx) -> Self {
        const STEPS_Q25: i32 = 1_367_130_551; // 256/2π
        Self(saturate(round_shift(mul(radians.0, STEPS_Q25), 25)))
    }

    /// The angle in degrees, saturated.
    pub const fn to_degrees(self) -> Fx {
        Fx(saturate(round_shift(mul(self.0, 360), 8)))
    }

    /// The angle in radians.
    pub const fn to_radians(self) -> Fx {
        const TAU_Q28: i32 = 1_686_629_713;
        Fx(round_shift(mul(self.0, TAU_Q28), 36) as i32)
    }

    /// The same direction, above −180° and up to 180°.
    #[must_use]
    pub const fn wrapped(self) -> Self {
        Self(-((self.0.wrapping_neg() << 8) >> 8))
    }

    /// The same direction, from 0° up to but not including 360°.
    #[must_use]
    pub const fn wrapped_positive(self) -> Self {
        Self(self.0 & (Self::TURN.0 - 1))
    }

    /// The shortest rotation from this direction to `other`'s.
    #[must_use]
    pub const fn shortest_to(self, other: Self) -> Self {
        Self(other.0.wrapping_sub(self.0)).wrapped()
    }

    /// The sine and the cosine, within 1e-8. Quarter turns are exact.
    #[inline]
    pub const fn sin_cos(self) -> (Unit, Unit) {
        let (sin, cos) = sin_cos(self.0 << 1);
        (Unit(sin), Unit(cos))
    }

    /// The sine.
    pub const fn sin(self) -> Unit {
        self.sin_cos().0
    }

    /// The cosine.
    pub const fn cos(self) -> Unit {
        self.sin_cos().1
    }

    /// The direction of (x, y), from −180° to 180°, within 5e-7 rad; 0 at the origin.
    #[inline]
    pub const fn atan2(y: Fx, x: Fx) -> Self {
        Self(atan2(y.0, x.0))
    }
}
