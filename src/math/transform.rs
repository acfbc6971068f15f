//! Position, rotation and scale: the form that poses are kept in.

use super::kernel::{fit, mul, round_shift};
use super::work::V3;
use super::{Affine2, Affine3, Angle, Dir3, Fx, Quat, Vec2, Vec3};
use crate::error::{Error, ErrorKind, Result, ensure};

/// A placement in the plane: scale first, then rotate, then move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
pub struct Transform2 {
    /// The origin, in the parent's space; strictly within ±16384.
    pub position: Vec2,
    /// The rotation from the parent's axes.
    pub rotation: Angle,
    /// The scale along each own axis, within ±128; a negative one mirrors.
    pub scale: Vec2,
}

/// A placement in space: scale first, then rotate, then move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
pub struct Transform3 {
    /// The origin, in the parent's space; strictly within ±16384.
    pub position: Vec3,
    /// The rotation from the parent's axes; of length 1.
    pub rotation: Quat,
    /// The scale along each own axis, within ±128; a negative one mirrors.
    pub scale: Vec3,
}

macro_rules! transform {
    ($name:ident, $vector:ident, $rotation:ident, $unturned:expr) => {
        impl $name {
            /// The placement that changes nothing.
            pub const IDENTITY: Self = Self::from_position($vector::ZERO);

            /// At `position`, unturned and unscaled.
            pub const fn from_position(position: $vector) -> Self {
                Self { position, rotation: $unturned, scale: $vector::ONE }
            }

            /// The same with another rotation.
            #[must_use]
            pub const fn with_rotation(self, rotation: $rotation) -> Self {
                Self { rotation, ..self }
            }

            /// The same with another scale.
            #[must_use]
            pub const fn with_scale(self, scale: $vector) -> Self {
                Self { scale, ..self }
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self::IDENTITY
            }
        }
    };
}

transform!(Transform2, Vec2, Angle, Angle::ZERO);
transform!(Transform3, Vec3, Quat, Quat::IDENTITY);

const SCALE_OUT_OF_RANGE: Error = ErrorKind::OutOfRange.of(&c"scale");

/// A Q2.30 entry of a rotation matrix times a scale, in Q8.24. Most joints are unscaled.
#[inline]
fn factor(entry: i32, scale: Fx) -> Option<i32> {
    if scale == Fx::ONE {
        Some((entry + 32) >> 6)
    } else {
        fit(round_shift(mul(entry, scale.0), 22))
    }
}

impl Transform2 {
    /// The matrix of this placement.
    ///
    /// # Errors
    /// `OutOfRange` for a position or a scale outside its range.
    pub fn to_affine(&self) -> Result<Affine2> {
        let Self { position, rotation, scale } = *self;
        ensure(position.in_range(), ErrorKind::OutOfRange.of(&c"position"))?;
        let (sin, cos) = rotation.sin_cos();
        let row = |x, y, offset: Fx| Some([factor(x, scale.x)?, factor(y, scale.y)?, offset.0]);
        let (top, bottom) = row(cos.0, -sin.0, position.x)
            .zip(row(sin.0, cos.0, position.y))
            .ok_or(SCALE_OUT_OF_RANGE)?;
        Ok(Affine2 { rows: [top, bottom] })
    }
}

impl Transform3 {
    /// The matrix of this placement.
    ///
    /// # Errors
    /// `OutOfRange` for a position or a scale outside its range; `NotUnit` for the rotation.
    pub fn to_affine(&self) -> Result<Affine3> {
        let mut affine = Affine3::IDENTITY;
        self.write_affine(&mut affine).map(|()| affine)
    }

    /// [`Self::to_affine`] in place. An error may spoil `affine`.
    pub(crate) fn write_affine(&self, affine: &mut Affine3) -> Result<()> {
        ensure(self.position.in_range(), ErrorKind::OutOfRange.of(&c"position"))?;
        let rotation = self.rotation.checked_unit().ok_or(ErrorKind::NotUnit.of(&c"rotation"))?;
        let (axes, scale) = (rotation.axes(), self.scale.to_bits());
        for column in 0..3 {
            let [top, middle, bottom] = &mut affine.rows;
            let entry = |entry| factor(entry, Fx(scale[column])).ok_or(SCALE_OUT_OF_RANGE);
            let V3 { x, y, z } = axes[column];
            (top[column], middle[column], bottom[column]) = (entry(x)?, entry(y)?, entry(z)?);
        }
        let [top, middle, bottom] = &mut affine.rows;
        [top[3], middle[3], bottom[3]] = self.position.to_bits();
        Ok(())
    }

    /// The placement of a matrix. A mirror becomes a negative x scale, and shear is dropped.
    ///
    /// # Errors
    /// `Singular` if the matrix flattens an axis, or x and y onto one line.
    pub fn from_affine(affine: &Affine3) -> Result<Self> {
        let singular = ErrorKind::Singular.of(&c"matrix");
        let [Some((x, x_length)), Some((y, y_length)), Some((_, z_length))] =
            affine.axes().map(V3::split)
        else {
            return Err(singular);
        };
        let mut scale = [x_length, y_length, z_length].map(|length| ((length + 128) >> 8) as i32);
        let x = if affine.is_mirrored() {
            scale[0] = -scale[0];
            -x
        } else {
            x
        };
        let z = V3::from(Dir3::normal_to(x.to_dir(), y.to_dir()).ok_or(singular)?);
        Ok(Self {
            position: affine.translation(),
            rotation: Quat::from_axes(x, z.cross(x), z),
            scale: Vec3::from_bits(scale),
        })
    }
}
