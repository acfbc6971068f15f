//! The numbers that pose a chain or an articulation.

use crate::math::{Angle, Fx};
use crate::simd::record;

/// The value of one degree of freedom: an angle in Q8.24 turns for a hinge or a ball, and a length
/// in Q16.16 for a slide.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(transparent)]
pub struct JointValue(pub(crate) i32);

record!(JointValue { 0 });

impl JointValue {
    /// No rotation and no travel.
    pub const ZERO: Self = Self(0);

    /// The value of a hinge, or one of a ball's three.
    pub const fn from_angle(angle: Angle) -> Self {
        Self(angle.0)
    }

    /// The value of a slide.
    pub const fn from_length(length: Fx) -> Self {
        Self(length.0)
    }

    /// The value with these raw bits.
    pub const fn from_bits(bits: i32) -> Self {
        Self(bits)
    }

    /// The value read as that of a hinge or a ball.
    pub const fn to_angle(self) -> Angle {
        Angle(self.0)
    }

    /// The value read as that of a slide.
    pub const fn to_length(self) -> Fx {
        Fx(self.0)
    }

    /// The raw bits.
    pub const fn to_bits(self) -> i32 {
        self.0
    }
}

impl From<Angle> for JointValue {
    fn from(angle: Angle) -> Self {
        Self::from_angle(angle)
    }
}

impl From<Fx> for JointValue {
    fn from(length: Fx) -> Self {
        Self::from_length(length)
    }
}
