//! Checked conversions at the edge, where engines hold floats.

use core::array::from_fn;
use core::f64::consts::TAU;

use super::{Affine3, Angle, Dir2, Dir3, Fx, Quat, Unit, Vec2, Vec3};
use crate::error::{ErrorKind, Result, ensure};
use crate::{Stream, StreamMut};

/// A type that converts to and from floats. NaN, infinities and numbers out of range are refused.
///
/// Angles are radians. Points must lie strictly within ±16384. Directions and quaternions
/// (x, y, z, w) are normalised, and refused when they are zero. One that [`to_f64`](Self::to_f64)
/// gave keeps its bits instead, unless its parts could be `f32`s: an `f32` and its `f64`
/// always agree.
///
/// ```
/// use sinew::math::{FloatEdge, Fx, Vec3};
///
/// assert_eq!(Vec3::from_f32([1.0, 2.0, 0.5])?.z, Fx::HALF);
/// assert!(Fx::from_f32(f32::NAN).is_err());
/// # Ok::<(), sinew::Error>(())
/// ```
pub trait FloatEdge: Copy + sealed::Sealed {
    /// `f32`, or an array of them.
    type F32: Copy;
    /// `f64`, or an array of them.
    type F64: Copy;

    /// The nearest value.
    ///
    /// # Errors
    /// `NotFinite`, `OutOfRange` or `ZeroLength`.
    fn from_f32(value: Self::F32) -> Result<Self>;

    /// The nearest value.
    ///
    /// # Errors
    /// `NotFinite`, `OutOfRange` or `ZeroLength`.
    fn from_f64(value: Self::F64) -> Result<Self>;

    /// The nearest floats.
    fn to_f32(self) -> Self::F32;

    /// The nearest floats.
    fn to_f64(self) -> Self::F64;
}

mod sealed {
    pub trait Sealed {}
}

const FX_ONE: f64 = (1 << 16) as f64;
const LINEAR_ONE: f64 = super::affine::LINEAR_ONE as f64;
const UNIT_ONE: f64 = (1 << 30) as f64;
/// How far from 1 the length of a direction or rotation that the library gave can be.
const UNIT_LENGTH_TOLERANCE: f64 = 1e-6;
/// How far from (0, 0, 0, 1) each part of a matrix's last row may be.
const AFFINE_TOLERANCE: f64 = 1e-4;

fn quantize(value: f64, one: f64) -> Result<i32> {
    ensure(value.is_finite(), ErrorKind::NotFinite.into())?;
    let bits = libm::round(value * one);
    ensure(bits >= i32::MIN.into() && bits <= i32::MAX.into(), ErrorKind::OutOfRange.into())?;
    Ok(bits as i32)
}

fn coordinate(value: f64) -> Result<i32> {
    let bits = quantize(value, FX_ONE)?;
    ensure(Fx(bits).in_range(), ErrorKind::OutOfRange.into()).map(|()| bits)
}

fn each<const N: usize>(values: [f64; N], f: impl Fn(f64) -> Result<i32>) -> Result<[i32; N]> {
    let mut bits = [0; N];
    for (bits, value) in bits.iter_mut().zip(values) {
        *bits = f(value)?;
    }
    Ok(bits)
}

fn point<const N: usize>(values: [f64; N]) -> Result<[i32; N]> {
    each(values, coordinate)
}

fn unit_length<const N: usize>(values: [f64; N]) -> Result<[i32; N]> {
    ensure(values.iter().all(|value| value.is_finite()), ErrorKind::NotFinite.into())?;
    // Dividing by the largest first keeps the squares from overflowing or vanishing.
    let largest = values.iter().fold(0.0, |most, v| if v.abs() > most { v.abs() } else { most });
    ensure(largest > 0.0, ErrorKind::ZeroLength.into())?;
    let scaled = values.map(|value| value / largest);
    let length = libm::sqrt(scaled.iter().map(|value| value * value).sum());
    let is_unit = (length * largest - 1.0).abs() < UNIT_LENGTH_TOLERANCE;
    let (parts, length) =
        if is_unit && are_stored_units(&values) { (values, 1.0) } else { (scaled, length) };
    each(parts, |value| quantize(value / length, UNIT_ONE))
}

/// Whether these can only be Q2.30 numbers on their way back in. Normalising those again would
/// move their last bits, and a pose held in `f64` would part from one held in integers.
fn are_stored_units(values: &[f64]) -> bool {
    values.iter().all(|value| libm::round(value * UNIT_ONE) == value * UNIT_ONE)
        && values.iter().any(|&value| f64::from(value as f32) != value)
}

macro_rules! scalar_edge {
    ($name:ident, $one:expr) => {
        impl sealed::Sealed for $name {}
        impl FloatEdge for $name {
            type F32 = f32;
            type F64 = f64;
            fn from_f32(value: f32) -> Result<Self> {
                Self::from_f64(value.into())
            }
            fn from_f64(value: f64) -> Result<Self> {
                quantize(value, $one).map(Self)
            }
            fn to_f32(self) -> f32 {
                self.to_f64() as f32
            }
            fn to_f64(self) -> f64 {
                f64::from(self.0) / $one
            }
        }
    };
}

macro_rules! array_edge {
    ($name:ident, $len:literal, $one:expr, $convert:ident) => {
        impl sealed::Sealed for $name {}
        impl FloatEdge for $name {
            type F32 = [f32; $len];
            type F64 = [f64; $len];
            fn from_f32(values: Self::F32) -> Result<Self> {
                Self::from_f64(values.map(f64::from))
            }
            fn from_f64(values: Self::F64) -> Result<Self> {
                $convert(values).map(Self::from_bits)
            }
            #[inline]
            fn to_f32(self) -> Self::F32 {
                self.to_bits().map(|bits| bits as f32 * (1.0 / $one) as f32)
            }
            #[inline]
            fn to_f64(self) -> Self::F64 {
                self.to_bits().map(|bits| f64::from(bits) / $one)
            }
        }
    };
}

/// One Q8.24 factor of a matrix, for bindings that convert a matrix part by part.
#[cfg(feature = "ffi")]
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Factor(i32);

scalar_edge!(Fx, FX_ONE);
scalar_edge!(Unit, UNIT_ONE);
scalar_edge!(Angle, LINEAR_ONE / TAU);
#[cfg(feature = "ffi")]
scalar_edge!(Factor, LINEAR_ONE);
array_edge!(Vec2, 2, FX_ONE, point);
array_edge!(Vec3, 3, FX_ONE, point);
array_edge!(Dir2, 2, UNIT_ONE, unit_length);
array_edge!(Dir3, 3, UNIT_ONE, unit_length);
array_edge!(Quat, 4, UNIT_ONE, unit_length);

/// How the sixteen numbers of a 4 × 4 matrix for column vectors lie in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
pub enum MatrixOrder {
    /// The translation is at 12, 13 and 14, as in glTF, GLM, Unity and DirectXMath.
    ColumnMajor,
    /// The translation is at 3, 7 and 11, as in NumPy.
    RowMajor,
}

impl MatrixOrder {
    /// Changes this order into row-major, or back.
    fn reorder(self, matrix: [f64; 16]) -> [f64; 16] {
        match self {
            Self::RowMajor => matrix,
            Self::ColumnMajor => from_fn(|index| matrix[index % 4 * 4 + index / 4 % 4]),
        }
    }
}

impl Affine3 {
    /// The nearest map to a 4 × 4 matrix.
    ///
    /// # Errors
    /// `NotFinite`; `NotAffine` for a projection; `OutOfRange` for a factor past ±128 or a
    /// translation past ±16384.
    pub fn from_f64(matrix: [f64; 16], order: MatrixOrder) -> Result<Self> {
        ensure(matrix.iter().all(|value| value.is_finite()), ErrorKind::NotFinite.into())?;
        let matrix = order.reorder(matrix);
        let mut last_row = matrix[12..].iter().zip([0.0, 0.0, 0.0, 1.0]);
        let affine = last_row.all(|(value, wanted)| (value - wanted).abs() < AFFINE_TOLERANCE);
        ensure(affine, ErrorKind::NotAffine.into())?;
        let mut rows = [[0; 4]; 3];
        for (index, (bits, value)) in rows.iter_mut().flatten().zip(matrix).enumerate() {
            *bits = if index % 4 == 3 { coordinate(value) } else { quantize(value, LINEAR_ONE) }?;
        }
        Ok(Self { rows })
    }

    /// The nearest map to a 4 × 4 matrix.
    ///
    /// # Errors
    /// As for [`Self::from_f64`].
    pub fn from_f32(matrix: [f32; 16], order: MatrixOrder) -> Result<Self> {
        Self::from_f64(matrix.map(f64::from), order)
    }

    /// The 4 × 4 matrix of this map.
    pub fn to_f64(&self, order: MatrixOrder) -> [f64; 16] {
        order.reorder(from_fn(|index| match (self.rows.as_flattened().get(index), index % 4) {
            (Some(&bits), 3) => f64::from(bits) / FX_ONE,
            (Some(&bits), _) => f64::from(bits) / LINEAR_ONE,
            (None, column) => f64::from(column == 3),
        }))
    }

    /// The 4 × 4 matrix of this map.
    pub fn to_f32(&self, order: MatrixOrder) -> [f32; 16] {
        self.to_f64(order).map(|value| value as f32)
    }
}

/// Converts a whole stream from floats, or none of it.
///
/// # Errors
/// `LengthMismatch`, or what [`FloatEdge::from_f32`] gives, with the element's index.
pub fn stream_from_f32<T: FloatEdge>(
    floats: Stream<'_, T::F32>,
    out: StreamMut<'_, T>,
) -> Result<()> {
    convert_all_or_none(floats, out, T::from_f32)
}

/// Converts a whole stream from floats, or none of it.
///
/// # Errors
/// `LengthMismatch`, or what [`FloatEdge::from_f64`] gives, with the element's index.
pub fn stream_from_f64<T: FloatEdge>(
    floats: Stream<'_, T::F64>,
    out: StreamMut<'_, T>,
) -> Result<()> {
    convert_all_or_none(floats, out, T::from_f64)
}

/// Converts a whole stream to floats.
///
/// # Errors
/// `LengthMismatch`.
pub fn stream_to_f32<T: FloatEdge>(
    values: Stream<'_, T>,
    out: StreamMut<'_, T::F32>,
) -> Result<()> {
    convert_all(values, out, T::to_f32)
}

/// Converts a whole stream to floats.
///
/// # Errors
/// `LengthMismatch`.
pub fn stream_to_f64<T: FloatEdge>(
    values: Stream<'_, T>,
    out: StreamMut<'_, T::F64>,
) -> Result<()> {
    convert_all(values, out, T::to_f64)
}

fn convert_all_or_none<F: Copy, T: Copy>(
    floats: Stream<'_, F>,
    mut out: StreamMut<'_, T>,
    convert: impl Fn(F) -> Result<T>,
) -> Result<()> {
    ensure(floats.len() == out.len(), ErrorKind::LengthMismatch.of(&c"out"))?;
    for write in [false, true] {
        for (index, value) in floats.iter().enumerate() {
            let value = convert(value).map_err(|error| error.kind().at(&c"element", index))?;
            if write {
                out.set(index, value);
            }
        }
    }
    Ok(())
}

fn convert_all<T: Copy, F: Copy>(
    values: Stream<'_, T>,
    mut out: StreamMut<'_, F>,
    convert: impl Fn(T) -> F,
) -> Result<()> {
    ensure(values.len() == out.len(), ErrorKind::LengthMismatch.of(&c"out"))?;
    values.iter().enumerate().for_each(|(index, value)| out.set(index, convert(value)));
    Ok(())
}
