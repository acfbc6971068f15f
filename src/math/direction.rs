//! Vectors of length 1.

use core::ops::{Mul, Neg};

use super::kernel::{ONE, atan2_wide, dot_saturating, round_shift, saturate};
use super::work::{V2, V3};
use super::{Angle, Fx, Unit, Vec2, Vec3};

/// A direction in the plane: a vector of length 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
#[allow(missing_docs)]
pub struct Dir2 {
    pub x: Unit,
    pub y: Unit,
}

/// A direction in space: a vector of length 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
#[allow(missing_docs)]
pub struct Dir3 {
    pub x: Unit,
    pub y: Unit,
    pub z: Unit,
}

macro_rules! direction {
    ($name:ident, $offset:ident, $work:ident, $len:literal, $($axis:ident),+) => {
        impl $name {
            /// No direction, to fill a buffer with. It is also the default.
            pub const ZERO: Self = Self::from_bits([0; $len]);

            /// The direction with these components, as they are.
            pub const fn new($($axis: Unit),+) -> Self {
                Self { $($axis),+ }
            }

            /// The direction with these raw Q2.30 components, as they are.
            pub const fn from_bits([$($axis),+]: [i32; $len]) -> Self {
                Self { $($axis: Unit($axis)),+ }
            }

            /// The raw Q2.30 components.
            pub const fn to_bits(self) -> [i32; $len] {
                [$(self.$axis.0),+]
            }

            /// The same direction at length 1, unless this is zero.
            pub fn normalized(self) -> Option<Self> {
                $work::from(self).direction().map($work::to_dir)
            }

            /// The cosine of the angle to `other`.
            pub fn dot(self, other: Self) -> Unit {
                Unit(saturate(round_shift(dot_saturating(self.to_bits(), other.to_bits()), 30)))
            }
        }

        impl Neg for $name {
            type Output = Self;
            fn neg(self) -> Self {
                Self { $($axis: -self.$axis),+ }
            }
        }

        /// The offset of this length.
        impl Mul<Fx> for $name {
            type Output = $offset;
            #[inline]
            fn mul(self, length: Fx) -> $offset {
                $offset { $($axis: length * self.$axis),+ }
            }
        }
    };
}

direction!(Dir2, Vec2, V2, 2, x, y);
direction!(Dir3, Vec3, V3, 3, x, y, z);

impl Dir2 {
    /// +x.
    pub const X: Self = Self::from_bits([ONE, 0]);
    /// +y.
    pub const Y: Self = Self::from_bits([0, ONE]);

    /// The direction at this angle from +x.
    pub const fn from_angle(angle: Angle) -> Self {
        let (y, x) = angle.sin_cos();
        Self { x, y }
    }

    /// The angle from +x.
    pub fn angle(self) -> Angle {
        V2::from(self).angle()
    }
}

impl Dir3 {
    /// +x.
    pub const X: Self = Self::from_bits([ONE, 0, 0]);
    /// +y.
    pub const Y: Self = Self::from_bits([0, ONE, 0]);
    /// +z.
    pub const Z: Self = Self::from_bits([0, 0, ONE]);
    /// −x.
    pub const NEG_X: Self = Self::from_bits([-ONE, 0, 0]);
    /// −y.
    pub const NEG_Y: Self = Self::from_bits([0, -ONE, 0]);
    /// −z.
    pub const NEG_Z: Self = Self::from_bits([0, 0, -ONE]);

    /// The direction at right angles to both, by the right-hand rule, unless they are parallel.
    pub fn normal_to(self, other: Self) -> Option<Self> {
        V3::along(V3::from(self).cross_wide(other.into())).direction().map(V3::to_dir)
    }

    /// The angle to `other`, from 0° to 180°, as precise near either end as between them.
    pub fn angle_to(self, other: Self) -> Angle {
        // A quarter of each keeps the cross product in range whatever the lengths.
        let [a, b] = [self, other].map(|direction| V3::from(direction).map(|bits| bits >> 2));
        Angle(atan2_wide(a.cross(b).length().into(), a.dot(b).into()))
    }
}
