//! Rotations in space.

use core::ops::{Mul, Neg};

use super::kernel::{
    InverseRoot, ONE, Products, atan2, dot_saturating, mul, mul_unit, narrow, round_shift,
    round_unit, saturate, shrink, sin_cos,
};
use super::work::V3;
use super::{Angle, Dir3, Fx, Unit, Vec3};

/// The most that a squared length may differ from 1 in Q2.30, about 0.002, for a Newton step to mend it.
const NEARLY_UNIT: u64 = 1 << 21;

/// The most that a squared length may differ from 1 in Q2.30 and need no mending.
pub(crate) const PRECISELY_UNIT: i32 = 32;

/// |(from + to) / 2|² in Q4.60 below which two directions are opposite, to within rounding.
const OPPOSITE: i64 = 1 << 14;

/// A rotation, as a quaternion of length 1. `w` is the scalar part: the identity is 0, 0, 0, 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
#[allow(missing_docs)]
pub struct Quat {
    pub x: Unit,
    pub y: Unit,
    pub z: Unit,
    pub w: Unit,
}

impl Quat {
    /// No rotation.
    pub const IDENTITY: Self = Self::from_bits([0, 0, 0, ONE]);

    /// The quaternion with these components, as they are.
    pub const fn new(x: Unit, y: Unit, z: Unit, w: Unit) -> Self {
        Self { x, y, z, w }
    }

    /// The quaternion with these raw Q2.30 components (x, y, z, w), as they are.
    pub const fn from_bits([x, y, z, w]: [i32; 4]) -> Self {
        Self::new(Unit(x), Unit(y), Unit(z), Unit(w))
    }

    /// The raw Q2.30 components (x, y, z, w).
    pub const fn to_bits(self) -> [i32; 4] {
        [self.x.0, self.y.0, self.z.0, self.w.0]
    }

    /// The right-handed rotation about an axis of length 1.
    pub const fn from_axis_angle(axis: Dir3, angle: Angle) -> Self {
        const fn part(component: Unit, sin: i32) -> i32 {
            saturate(round_shift(mul(component.0, sin), 30))
        }
        let (sin, cos) = sin_cos(angle.0);
        Self::from_bits([part(axis.x, sin), part(axis.y, sin), part(axis.z, sin), cos])
    }

    /// The shortest rotation from one direction to another, unless one is zero. Between opposite
    /// directions it is a half turn about some perpendicular.
    pub fn from_arc(from: Dir3, to: Dir3) -> Option<Self> {
        Some(Self::arc(V3::from(from).direction()?, V3::from(to).direction()?))
    }

    /// The axis and the angle, from 0° to 180°. No rotation gives +x and 0°.
    pub fn to_axis_angle(self) -> (Dir3, Angle) {
        let near = if self.w.0 < 0 { -self } else { self };
        near.vector().split().map_or((Dir3::X, Angle::ZERO), |(axis, sin)| {
            (axis.to_dir(), Angle(2 * atan2((sin / 2) as i32, near.w.0 / 2)))
        })
    }

    /// The opposite rotation.
    #[must_use]
    #[inline]
    pub fn inverse(self) -> Self {
        Self::new(-self.x, -self.y, -self.z, self.w)
    }

    /// The same rotation at length 1, unless this is zero.
    pub fn normalized(self) -> Option<Self> {
        // Four squares can only overflow when each is that of −2.
        let rotation = if self.to_bits() == [i32::MIN; 4] { -self } else { self };
        (self.to_bits() != [0; 4]).then(|| rotation.to_unit())
    }

    /// Whether the length is within about 0.001 of 1, as operations ask of their input.
    pub fn is_unit(self) -> bool {
        self.squared_length_error().is_some()
    }

    /// The rotation a fraction `t` of the way to `other`, by the short way and at an even rate.
    /// A zero quaternion counts as no rotation.
    #[must_use]
    pub fn slerp(self, other: Self, t: Fx) -> Self {
        let [from, to] = [self, other].map(|end| end.normalized().unwrap_or_default());
        let (axis, angle) = to.compose(from.inverse()).to_axis_angle();
        Self::from_axis_angle(axis, angle * t).compose(from)
    }

    /// The product, if it fits.
    pub fn checked_mul(self, first: Self) -> Option<Self> {
        let wide = self.product(first);
        wide.iter()
            .all(|&part| i32::try_from(part).is_ok())
            .then(|| Self::from_bits(wide.map(narrow)))
    }

    fn product(self, first: Self) -> [i64; 4] {
        let ([x, y, z, w], [nx, ny, nz, _]) = (self.to_bits(), self.inverse().to_bits());
        [[w, nz, y, x], [z, w, nx, y], [ny, x, w, z], [nx, ny, nz, w]]
            .map(|row| round_shift(dot_saturating(row, first.to_bits()), 30))
    }
}

/// The forms for quaternions that are known to have length 1, which need no saturation.
impl Quat {
    inline_on_64_bit!(
        /// The exact squared length. It wraps only for four times −2, and then to 0.
        fn length_squared(self) -> u64 {
            let [x, y, z, w] = self.to_bits();
            mul(x, x).plus(y, y).plus(z, z).plus(w, w) as u64
        }
    );

    inline_on_64_bit!(
        /// The same rotation at length 1; no rotation for zero.
        pub(crate) fn to_unit(self) -> Self {
            let Some(inverse) = InverseRoot::of(self.length_squared()) else {
                return Self::IDENTITY;
            };
            let part = |component: Unit| Unit(inverse.normalize(component.0));
            Self::new(part(self.x), part(self.y), part(self.z), part(self.w))
        }
    );

    /// 1 − length² in Q2.30, if it is small.
    #[inline]
    fn squared_length_error(self) -> Option<i32> {
        let error = i64::from(ONE) - (self.length_squared() >> 30) as i64;
        ((error as u64).wrapping_add(NEARLY_UNIT) <= 2 * NEARLY_UNIT).then_some(error as i32)
    }

    /// A caller's rotation, made precise, if it [is unit](Self::is_unit).
    #[inline]
    pub(crate) fn checked_unit(self) -> Option<Self> {
        Some(if self.squared_length_error()?.abs() <= PRECISELY_UNIT {
            self
        } else {
            self.to_unit()
        })
    }

    #[inline]
    pub(crate) const fn from_parts(vector: V3, scalar: i32) -> Self {
        Self::from_bits([vector.x, vector.y, vector.z, scalar])
    }

    #[inline]
    pub(crate) const fn vector(self) -> V3 {
        V3::new(self.x.0, self.y.0, self.z.0)
    }

    /// [`Self::inverse`], with no saturation to pay for.
    #[inline]
    pub(crate) fn conjugate(self) -> Self {
        Self::from_parts(-self.vector(), self.w.0)
    }

    inline_on_64_bit!(
        /// The rotation about a direction.
        pub(crate) fn about(axis: V3, angle: Angle) -> Self {
            let (sin, cos) = sin_cos(angle.0);
            Self::from_parts(axis.scaled(sin), cos)
        }
    );

    /// The shortest rotation between two directions.
    pub(crate) fn arc(from: V3, to: V3) -> Self {
        // |from + to|²/2 is 1 + cos, without its cancellation near a half turn.
        let half_sum = from.map(|bits| bits >> 1) + to.map(|bits| bits >> 1);
        let quarter_square = half_sum.length_squared() as i64;
        if quarter_square < OPPOSITE {
            return Self::from_parts(from.perpendicular(), 0);
        }
        let [x, y, z] = from.cross_wide(to);
        Self::from_bits(shrink([x, y, z, 2 * quarter_square]).0).to_unit()
    }

    /// The rotation whose matrix has these columns, which are directions at right angles.
    pub(crate) fn from_axes(x: V3, y: V3, z: V3) -> Self {
        Self::from_axes_unnormalized(x, y, z).to_unit()
    }

    inline_on_64_bit!(
        /// [`Self::from_axes`] at some length from ½ to 1.
        pub(crate) fn from_axes_unnormalized(x: V3, y: V3, z: V3) -> Self {
            let quarter = |axis: V3| [axis.x >> 2, axis.y >> 2, axis.z >> 2];
            let ([xx, xy, xz], [yx, yy, yz], [zx, zy, zz]) = (quarter(x), quarter(y), quarter(z));
            let one = ONE >> 2;
            // Each line is the quaternion times one of its own components; a large one is precise.
            let scaled = match (zz < 0, xx > yy, xx < -yy) {
                (true, true, _) => [one + xx - yy - zz, xy + yx, xz + zx, yz - zy],
                (true, false, _) => [xy + yx, one - xx + yy - zz, yz + zy, zx - xz],
                (false, _, true) => [xz + zx, yz + zy, one - xx - yy + zz, xy - yx],
                (false, _, false) => [yz - zy, zx - xz, xy - yx, one + xx + yy + zz],
            };
            Self::from_bits(scaled)
        }
    );

    /// A fraction of this rotation, by the short way. Any length will do but 0.
    pub(crate) fn portion(self, fraction: Fx) -> Self {
        let (axis, angle) = self.to_axis_angle();
        Self::about(axis.into(), angle * fraction)
    }

    /// The columns of the rotation's matrix.
    pub(crate) fn axes(self) -> [V3; 3] {
        let [x, y, z, w] = self.to_bits();
        let (xx, yy, zz) = (twice(x, x), twice(y, y), twice(z, z));
        let (xy, xz, yz) = (twice(x, y), twice(x, z), twice(y, z));
        let (wx, wy, wz) = (twice(w, x), twice(w, y), twice(w, z));
        let diagonal = |a, b| ONE.wrapping_sub(a).wrapping_sub(b);
        [
            V3::new(diagonal(yy, zz), xy + wz, xz - wy),
            V3::new(xy - wz, diagonal(xx, zz), yz + wx),
            V3::new(xz + wy, yz - wx, diagonal(xx, yy)),
        ]
    }

    inline_on_64_bit!(
        /// `first`, and then this rotation.
        pub(crate) fn compose(self, first: Self) -> Self {
            let ([ax, ay, az, aw], [bx, by, bz, bw]) = (self.to_bits(), first.to_bits());
            Self::from_bits([
                round_unit(mul(aw, bx).plus(ax, bw).plus(ay, bz).minus(az, by)),
                round_unit(mul(aw, by).plus(ay, bw).plus(az, bx).minus(ax, bz)),
                round_unit(mul(aw, bz).plus(az, bw).plus(ax, by).minus(ay, bx)),
                round_unit(mul(aw, bw).minus(ax, bx).minus(ay, by).minus(az, bz)),
            ])
        }
    );

    inline_on_64_bit!(
        /// A direction or an offset, rotated.
        pub(crate) fn rotate_offset(self, offset: V3) -> V3 {
            let side = self.vector().cross(offset);
            let [x, y, z] = self.vector().cross_wide(side);
            let moved = |start: i32, side: i32, inward: i64| {
                narrow(i64::from(start) + ((inward.plus(self.w.0, side) + (1 << 28)) >> 29))
            };
            V3::new(
                moved(offset.x, side.x, x),
                moved(offset.y, side.y, y),
                moved(offset.z, side.z, z),
            )
        }
    );

    /// The same rotation without the drift of a few products, by one Newton step.
    pub(crate) fn renormalized(self) -> Self {
        let half_error = self.squared_length_error().unwrap_or(0) / 2;
        Self::from_bits(self.to_bits().map(|bits| bits + mul_unit(bits, half_error)))
    }

    /// Any raw vector, rotated and saturated. A quaternion of another length is normalised.
    fn rotate_any(self, vector: [i32; 3]) -> [i32; 3] {
        let rotation = self.checked_unit().or_else(|| self.normalized()).unwrap_or_default();
        let [x, y, z] = rotation.axes();
        [[x.x, y.x, z.x], [x.y, y.y, z.y], [x.z, y.z, z.z]]
            .map(|row| saturate(round_shift(dot_saturating(row, vector), 30)))
    }
}

inline_except_on_m0!(
    /// Twice the product of two components, in Q2.30. A square may wrap, which its use undoes.
    fn twice(a: i32, b: i32) -> i32 {
        ((1_i64 << 28).plus(a, b) >> 29) as i32
    }
);

impl Default for Quat {
    fn default() -> Self {
        Self::IDENTITY
    }
}

/// The same rotation, with the other sign.
impl Neg for Quat {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y, -self.z, -self.w)
    }
}

/// The right-hand rotation, and then the left-hand one.
impl Mul for Quat {
    type Output = Self;
    fn mul(self, first: Self) -> Self {
        Self::from_bits(self.product(first).map(saturate))
    }
}

impl Mul<Vec3> for Quat {
    type Output = Vec3;
    fn mul(self, offset: Vec3) -> Vec3 {
        Vec3::from_bits(self.rotate_any(offset.to_bits()))
    }
}

impl Mul<Dir3> for Quat {
    type Output = Dir3;
    fn mul(self, direction: Dir3) -> Dir3 {
        Dir3::from_bits(self.rotate_any(direction.to_bits()))
    }
}
