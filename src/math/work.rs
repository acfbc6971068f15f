//! The vectors that solvers work in: raw integers, with no saturation to pay for.
//!
//! A [`V3`] is a direction in Q2.30 or an offset at any scale, such as the one a [`BlockExponent`] gives.
//! Callers check ranges once and then keep every length below 2³¹; a build with overflow checks
//! traps where they do not.

use core::ops::{Add, Neg, Sub};

use super::kernel::{
    InverseRoot, ONE, Products, atan2, leading_zeros, mul, mul_unit, mul_units, round_unit,
    saturate, shift_by, shrink, sqrt_estimate,
};
use super::{Angle, Dir2, Dir3, Fx, Unit, Vec2, Vec3};
use crate::simd::lanes::as_fields_mut;

macro_rules! work_vector {
    ($name:ident, $offset:ident, $direction:ident, $len:literal, $($axis:ident),+) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        #[repr(C)]
        pub(crate) struct $name {
            $(pub $axis: i32,)+
        }

        impl $name {
            pub const ZERO: Self = Self { $($axis: 0),+ };

            #[inline]
            pub const fn new($($axis: i32),+) -> Self {
                Self { $($axis),+ }
            }

            /// A vector that points the way these exact products do, at a size that fits.
            #[inline]
            pub fn along(wide: [i64; $len]) -> Self {
                let ([$($axis),+], _) = shrink(wide);
                Self { $($axis),+ }
            }

            #[inline]
            pub const fn to_array(self) -> [i32; $len] {
                [$(self.$axis),+]
            }

            #[inline]
            pub const fn to_vec(self) -> $offset {
                $offset { $($axis: Fx(self.$axis)),+ }
            }

            #[inline]
            pub const fn to_dir(self) -> $direction {
                $direction { $($axis: Unit(self.$axis)),+ }
            }

            #[inline]
            pub fn map(self, f: impl Fn(i32) -> i32) -> Self {
                Self { $($axis: f(self.$axis)),+ }
            }

            inline_on_64_bit!(
                /// The exact dot product.
                pub fn dot_wide(self, other: Self) -> i64 {
                    0_i64 $(.plus(self.$axis, other.$axis))+
                }
            );

            /// The component along a direction.
            #[inline]
            pub fn dot(self, direction: Self) -> i32 {
                round_unit(self.dot_wide(direction))
            }

            inline_on_64_bit!(
                /// The product with a Q2.30 factor, or a direction's with a length.
                pub fn scaled(self, factor: i32) -> Self {
                    Self { $($axis: mul_unit(self.$axis, factor)),+ }
                }
            );

            inline_on_64_bit!(
                /// The exact squared length, of any vector.
                pub fn length_squared(self) -> u64 {
                    0_i64 $(.plus(self.$axis, self.$axis))+ as u64
                }
            );

            /// The length of any vector, to 27 bits.
            #[inline]
            pub fn length(self) -> u32 {
                sqrt_estimate(self.length_squared())
            }

            inline_on_64_bit!(
                /// The direction of any vector but zero.
                pub fn direction(self) -> Option<Self> {
                    let inverse = InverseRoot::of(self.length_squared())?;
                    Some(Self { $($axis: inverse.normalize(self.$axis)),+ })
                }
            );
        }

        impl From<$offset> for $name {
            #[inline]
            fn from(vector: $offset) -> Self {
                Self { $($axis: vector.$axis.0),+ }
            }
        }

        impl From<$direction> for $name {
            #[inline]
            fn from(direction: $direction) -> Self {
                Self { $($axis: direction.$axis.0),+ }
            }
        }

        impl Add for $name {
            type Output = Self;
            #[inline]
            fn add(self, other: Self) -> Self {
                Self { $($axis: self.$axis + other.$axis),+ }
            }
        }

        impl Sub for $name {
            type Output = Self;
            #[inline]
            fn sub(self, other: Self) -> Self {
                Self { $($axis: self.$axis - other.$axis),+ }
            }
        }

        impl Neg for $name {
            type Output = Self;
            #[inline]
            fn neg(self) -> Self {
                Self { $($axis: -self.$axis),+ }
            }
        }
    };
}

work_vector!(V2, Vec2, Dir2, 2, x, y);
work_vector!(V3, Vec3, Dir3, 3, x, y, z);

impl V2 {
    /// The exact cross product: positive when `other` lies at a positive angle.
    #[inline]
    pub fn cross_wide(self, other: Self) -> i64 {
        mul(self.x, other.y).minus(self.y, other.x)
    }

    #[inline]
    pub fn angle(self) -> Angle {
        Angle(atan2(self.y, self.x))
    }
}

impl V3 {
    /// The components, for a loop where three copies of its body would take more flash.
    #[inline(always)]
    pub fn parts_mut(&mut self) -> &mut [i32; 3] {
        &mut as_fields_mut::<_, 3>(core::slice::from_mut(self))[0]
    }

    /// The direction and the length of any vector but zero.
    pub fn split(self) -> Option<(Self, u32)> {
        let inverse = InverseRoot::of(self.length_squared())?;
        Some((self.map(|component| inverse.normalize(component)), inverse.root()))
    }

    inline_on_64_bit!(
        /// The exact cross product.
        pub fn cross_wide(self, other: Self) -> [i64; 3] {
            [
                mul(self.y, other.z).minus(self.z, other.y),
                mul(self.z, other.x).minus(self.x, other.z),
                mul(self.x, other.y).minus(self.y, other.x),
            ]
        }
    );

    inline_on_64_bit!(
        /// The cross product where one of the two is a direction, at the other's scale.
        pub fn cross(self, other: Self) -> Self {
            Self::new(
                mul_units(self.y, other.z, -self.z, other.y),
                mul_units(self.z, other.x, -self.x, other.z),
                mul_units(self.x, other.y, -self.y, other.x),
            )
        }
    );

    /// What is left without the component along a direction.
    #[inline]
    pub fn across(self, direction: Self) -> Self {
        self - direction.scaled(self.dot(direction))
    }

    /// Whether the length is 1 but for rounding.
    #[inline(always)]
    fn is_direction(self) -> bool {
        (-8..8).contains(&((self.length_squared() >> 32) as i32).wrapping_sub(1 << 28))
    }

    inline_on_64_bit!(
        /// A caller's direction, made precise, unless it is zero.
        pub fn checked_direction(self) -> Option<Self> {
            if self.is_direction() { Some(self) } else { self.corrected() }
        }
    );

    #[cold]
    fn corrected(self) -> Option<Self> {
        self.direction()
    }

    inline_on_64_bit!(
        /// The direction of the cross product, unless no component of that is larger than `noise`.
        pub fn normal(self, other: Self, noise: u64) -> Option<Self> {
            let cross = self.cross_wide(other);
            let size = cross.iter().fold(0, |bits, part| bits | (part ^ (part >> 63)) as u64);
            if size > noise { Self::along(cross).direction() } else { None }
        }
    );

    inline_on_64_bit!(
        /// A bound on the components: at least the largest, and less than twice it.
        pub fn extent(self) -> u32 {
            self.x.unsigned_abs() | self.y.unsigned_abs() | self.z.unsigned_abs()
        }
    );

    /// Some direction at right angles to this one.
    pub fn perpendicular(self) -> Self {
        let flat = self.x.unsigned_abs() > self.z.unsigned_abs();
        let side = if flat { Self::new(-self.y, self.x, 0) } else { Self::new(0, -self.z, self.y) };
        side.direction().unwrap_or(Self::new(ONE, 0, 0))
    }
}

/// A power-of-two change of unit that gives a rig of any size the same precision.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BlockExponent {
    /// Bits gained; negative for a rig that has to shrink.
    pub shift: i32,
}

impl BlockExponent {
    /// The scaling that brings `extent`, in LSBs of `Fx`, just under 2^`bits`.
    #[inline]
    pub fn fitting(extent: u32, bits: u32) -> Self {
        Self { shift: leading_zeros(extent | 1) as i32 + bits as i32 - 32 }
    }

    /// A length no longer than a few extents, rescaled.
    #[inline]
    pub fn length_in(self, length: i32) -> i32 {
        if self.shift >= 0 { length * (1 << self.shift) } else { length >> -self.shift }
    }

    inline_on_64_bit!(
        /// A rescaled length, back in LSBs of `Fx`, saturated.
        pub fn length_out(self, length: i32) -> i32 {
            match self.shift {
                1.. => ((length >> (self.shift - 1)) + 1) >> 1,
                _ => enlarged(length, -self.shift),
            }
        }
    );

    inline_except_on_m0!(
        pub fn offset_in(self, offset: V3) -> V3 {
            offset.map(|component| self.length_in(component))
        }
    );

    inline_on_64_bit!(
        pub fn offset_out(self, offset: V3) -> V3 {
            offset.map(|component| self.length_out(component))
        }
    );
}

#[cold]
fn enlarged(length: i32, bits: i32) -> i32 {
    saturate(shift_by(length.into(), bits))
}

crate::simd::record!(V2 { x, y });
crate::simd::record!(V3 { x, y, z });
