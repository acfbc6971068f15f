//! Points and offsets.

use core::ops::{Add, Div, Mul, Neg, Sub};

use super::kernel::{dot_saturating, fit, mul, round_shift, saturate, sqrt_nearest};
use super::scalar::assign_operators;
use super::work::{V2, V3};
use super::{Angle, Dir2, Dir3, Fx};

/// A point or an offset in the plane.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
#[allow(missing_docs)]
pub struct Vec2 {
    pub x: Fx,
    pub y: Fx,
}

/// A point or an offset in space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
#[allow(missing_docs)]
pub struct Vec3 {
    pub x: Fx,
    pub y: Fx,
    pub z: Fx,
}

macro_rules! vector {
    ($name:ident, $direction:ident, $work:ident, $len:literal, $($axis:ident),+) => {
        impl $name {
            /// The origin.
            pub const ZERO: Self = Self::splat(Fx::ZERO);
            /// 1 on every axis: the scale that changes nothing.
            pub const ONE: Self = Self::splat(Fx::ONE);

            /// The vector with these components.
            pub const fn new($($axis: Fx),+) -> Self {
                Self { $($axis),+ }
            }

            /// The vector with `value` on every axis.
            pub const fn splat(value: Fx) -> Self {
                Self { $($axis: value),+ }
            }

            /// Whole-number components, saturated.
            pub const fn from_ints($($axis: i32),+) -> Self {
                Self { $($axis: Fx::from_int($axis)),+ }
            }

            /// Components in thousandths, such as millimetres for a rig in metres; for constants.
            pub const fn from_millis($($axis: i32),+) -> Self {
                Self { $($axis: Fx::from_ratio($axis, 1000)),+ }
            }

            /// The vector with these raw Q16.16 components.
            pub const fn from_bits([$($axis),+]: [i32; $len]) -> Self {
                Self { $($axis: Fx($axis)),+ }
            }

            /// The raw Q16.16 components.
            pub const fn to_bits(self) -> [i32; $len] {
                [$(self.$axis.0),+]
            }

            /// Whether every coordinate lies strictly within ±16384.
            #[cfg_attr(target_has_atomic = "32", inline)]
            pub const fn in_range(self) -> bool {
                true $(&& self.$axis.in_range())+
            }

            /// The dot product, saturated.
            pub fn dot(self, other: Self) -> Fx {
                Fx(saturate(round_shift(dot_saturating(self.to_bits(), other.to_bits()), 16)))
            }

            /// The length to nearest, saturated.
            pub fn length(self) -> Fx {
                Fx::saturating_from_unsigned(sqrt_nearest($work::from(self).length_squared()))
            }

            /// The distance to `other`, saturated.
            pub fn distance(self, other: Self) -> Fx {
                (other - self).length()
            }

            /// The direction, unless this is zero.
            pub fn direction(self) -> Option<$direction> {
                $work::from(self).direction().map($work::to_dir)
            }

            /// The point a fraction `t` of the way to `other`.
            #[must_use]
            pub const fn lerp(self, other: Self, t: Fx) -> Self {
                Self { $($axis: self.$axis.lerp(other.$axis, t)),+ }
            }

            /// The lesser component on each axis.
            #[must_use]
            pub fn min(self, other: Self) -> Self {
                Self { $($axis: self.$axis.min(other.$axis)),+ }
            }

            /// The greater component on each axis.
            #[must_use]
            pub fn max(self, other: Self) -> Self {
                Self { $($axis: self.$axis.max(other.$axis)),+ }
            }

            /// The sum, if it fits.
            pub fn checked_add(self, other: Self) -> Option<Self> {
                Some(Self { $($axis: self.$axis.checked_add(other.$axis)?),+ })
            }

            /// The difference, if it fits.
            pub fn checked_sub(self, other: Self) -> Option<Self> {
                Some(Self { $($axis: self.$axis.checked_sub(other.$axis)?),+ })
            }

            /// The product, if it fits.
            pub fn checked_mul(self, factor: Fx) -> Option<Self> {
                Some(Self { $($axis: self.$axis.checked_mul(factor)?),+ })
            }

            /// The quotient, if it exists and fits.
            pub fn checked_div(self, divisor: Fx) -> Option<Self> {
                Some(Self { $($axis: self.$axis.checked_div(divisor)?),+ })
            }

            /// The point with these raw components, if it is in range.
            #[inline]
            pub(crate) fn in_range_from_wide([$($axis),+]: [i64; $len]) -> Option<Self> {
                Some(Self { $($axis: Fx(fit($axis)?)),+ }).filter(|point| point.in_range())
            }
        }

        impl Add for $name {
            type Output = Self;
            inline_on_64_bit!(
                fn add(self, other: Self) -> Self {
                    Self { $($axis: self.$axis + other.$axis),+ }
                }
            );
        }

        impl Sub for $name {
            type Output = Self;
            inline_on_64_bit!(
                fn sub(self, other: Self) -> Self {
                    Self { $($axis: self.$axis - other.$axis),+ }
                }
            );
        }

        impl Neg for $name {
            type Output = Self;
            #[inline]
            fn neg(self) -> Self {
                Self { $($axis: -self.$axis),+ }
            }
        }

        impl Mul<Fx> for $name {
            type Output = Self;
            #[inline]
            fn mul(self, factor: Fx) -> Self {
                Self { $($axis: self.$axis * factor),+ }
            }
        }

        /// The product on each axis.
        impl Mul for $name {
            type Output = Self;
            #[inline]
            fn mul(self, other: Self) -> Self {
                Self { $($axis: self.$axis * other.$axis),+ }
            }
        }

        impl Div<Fx> for $name {
            type Output = Self;
            fn div(self, divisor: Fx) -> Self {
                Self { $($axis: self.$axis / divisor),+ }
            }
        }

        assign_operators!($name);
    };
}

vector!(Vec2, Dir2, V2, 2, x, y);
vector!(Vec3, Dir3, V3, 3, x, y, z);

impl Vec2 {
    /// The cross product, saturated: positive when `other` lies at a positive angle.
    pub fn cross(self, other: Self) -> Fx {
        Fx(saturate(round_shift(V2::from(self).cross_wide(other.into()), 16)))
    }

    /// The angle from +x; 0 for zero.
    pub const fn angle(self) -> Angle {
        Angle::atan2(self.y, self.x)
    }

    /// The vector rotated about the origin, saturated.
    #[must_use]
    pub fn rotated(self, angle: Angle) -> Self {
        let (sin, cos) = angle.sin_cos();
        let (x, y) = (self.x.0, self.y.0);
        let rotated = [mul(x, cos.0) - mul(y, sin.0), mul(x, sin.0) + mul(y, cos.0)];
        Self::from_bits(rotated.map(|wide| saturate(round_shift(wide, 30))))
    }
}

impl Vec3 {
    /// The cross product, saturated.
    #[must_use]
    pub fn cross(self, other: Self) -> Self {
        let wide = V3::from(self).cross_wide(other.into());
        Self::from_bits(wide.map(|wide| saturate(round_shift(wide, 16))))
    }
}
