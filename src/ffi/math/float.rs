//! Floats
//!
//! Conversions from floats refuse NaN, infinities and numbers out of range. Angles are radians.
//! Directions and quaternions (x, y, z, w) are normalised.
//!
//! @choice MatrixOrder = SINEW_*_MAJOR, Element = SINEW_ELEMENT_*

use crate::error::{ErrorKind, Result};
use crate::ffi::base::{sinew_error, sinew_status, sinew_stream, sinew_stream_mut};
use crate::ffi::boundary::{Claims, compute, read, run};
use crate::math::{
    Affine3, Angle, Dir2, Dir3, Factor, FloatEdge, Fx, MatrixOrder, Quat, Unit, Vec2, Vec3,
    stream_from_f32, stream_to_f32,
};

/// A matrix with its translation at 12, 13 and 14, as in glTF, GLM, Unity and DirectXMath.
pub const SINEW_COLUMN_MAJOR: u32 = 0;
/// A matrix with its translation at 3, 7 and 11, as in NumPy.
pub const SINEW_ROW_MAJOR: u32 = 1;

/// Stream elements that are a sinew_fx or one float.
pub const SINEW_ELEMENT_FX: u32 = 0;
/// Stream elements that are a sinew_angle or one float.
pub const SINEW_ELEMENT_ANGLE: u32 = 1;
/// Stream elements that are a sinew_unit or one float.
pub const SINEW_ELEMENT_UNIT: u32 = 2;
/// Stream elements that are a sinew_vec2 or two floats.
pub const SINEW_ELEMENT_VEC2: u32 = 3;
/// Stream elements that are a sinew_vec3 or three floats.
pub const SINEW_ELEMENT_VEC3: u32 = 4;
/// Stream elements that are a sinew_dir2 or two floats.
pub const SINEW_ELEMENT_DIR2: u32 = 5;
/// Stream elements that are a sinew_dir3 or three floats.
pub const SINEW_ELEMENT_DIR3: u32 = 6;
/// Stream elements that are a sinew_quat or four floats.
pub const SINEW_ELEMENT_QUAT: u32 = 7;
/// Stream elements that are a Q8.24 factor of a matrix, as an int32_t, or one float.
pub const SINEW_ELEMENT_FACTOR: u32 = 8;

pub(super) fn matrix_order(order: u32) -> Result<MatrixOrder> {
    match order {
        SINEW_COLUMN_MAJOR => Ok(MatrixOrder::ColumnMajor),
        SINEW_ROW_MAJOR => Ok(MatrixOrder::RowMajor),
        _ => Err(ErrorKind::UnknownConstant.of(&c"order")),
    }
}

/// Calls a generic function at the type that a `SINEW_ELEMENT_*` names.
macro_rules! for_element {
    ($element:expr, $function:ident $arguments:tt) => {
        match $element {
            SINEW_ELEMENT_FX => $function::<Fx> $arguments,
            SINEW_ELEMENT_ANGLE => $function::<Angle> $arguments,
            SINEW_ELEMENT_UNIT => $function::<Unit> $arguments,
            SINEW_ELEMENT_VEC2 => $function::<Vec2> $arguments,
            SINEW_ELEMENT_VEC3 => $function::<Vec3> $arguments,
            SINEW_ELEMENT_DIR2 => $function::<Dir2> $arguments,
            SINEW_ELEMENT_DIR3 => $function::<Dir3> $arguments,
            SINEW_ELEMENT_QUAT => $function::<Quat> $arguments,
            SINEW_ELEMENT_FACTOR => $function::<Factor> $arguments,
            _ => Err(ErrorKind::UnknownConstant.of(&c"element")),
        }
    };
}
pub(super) use for_element;

/// The nearest number.
///
/// @fails NotFinite, OutOfRange
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_fx_from_f32(
    value: f32,
    out: *mut Fx,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe { compute(out, error, || Fx::from_f32(value)) }
}

/// The nearest float.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_fx_to_f32(value: Fx) -> f32 {
    value.to_f32()
}

/// The nearest angle.
///
/// @fails NotFinite, OutOfRange
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_angle_from_f32(
    radians: f32,
    out: *mut Angle,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe { compute(out, error, || Angle::from_f32(radians)) }
}

/// The nearest float, in radians.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_angle_to_f32(value: Angle) -> f32 {
    value.to_f32()
}

/// The nearest Q2.30 number.
///
/// @fails NotFinite, OutOfRange
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_unit_from_f32(
    value: f32,
    out: *mut Unit,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe { compute(out, error, || Unit::from_f32(value)) }
}

/// The nearest float.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_unit_to_f32(value: Unit) -> f32 {
    value.to_f32()
}

/// The nearest point to three floats.
///
/// @fails NotFinite, OutOfRange
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_vec3_from_f32(
    floats: *const [f32; 3],
    out: *mut Vec3,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe { compute(out, error, || Vec3::from_f32(read(floats, &c"floats")?)) }
}

/// A point as three floats.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_vec3_to_f32(
    value: *const Vec3,
    out: *mut [f32; 3],
    error: *mut sinew_error,
) -> sinew_status {
    unsafe { compute(out, error, || Ok(read(value, &c"value")?.to_f32())) }
}

/// The nearest rotation to four floats.
///
/// @fails NotFinite, OutOfRange, ZeroLength
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_quat_from_f32(
    floats: *const [f32; 4],
    out: *mut Quat,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe { compute(out, error, || Quat::from_f32(read(floats, &c"floats")?)) }
}

/// A rotation as four floats.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_quat_to_f32(
    value: *const Quat,
    out: *mut [f32; 4],
    error: *mut sinew_error,
) -> sinew_status {
    unsafe { compute(out, error, || Ok(read(value, &c"value")?.to_f32())) }
}

/// The nearest map to a 4 x 4 matrix of sixteen floats.
///
/// @choices order: MatrixOrder
/// @fails NotAffine, NotFinite, OutOfRange
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_affine3_from_f32(
    floats: *const [f32; 16],
    order: u32,
    out: *mut Affine3,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        compute(out, error, || Affine3::from_f32(read(floats, &c"floats")?, matrix_order(order)?))
    }
}

/// A map as a 4 x 4 matrix of sixteen floats.
///
/// @choices order: MatrixOrder
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_affine3_to_f32(
    value: *const Affine3,
    order: u32,
    out: *mut [f32; 16],
    error: *mut sinew_error,
) -> sinew_status {
    unsafe { compute(out, error, || Ok(read(value, &c"value")?.to_f32(matrix_order(order)?))) }
}

/// Converts `count` elements of the kind SINEW_ELEMENT_* from floats, or none of them.
///
/// @buffers floats[count], out[count]
/// @choices element: Element
/// @fails NotFinite, OutOfRange, ZeroLength
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_stream_from_f32(
    element: u32,
    floats: *const sinew_stream,
    out: *const sinew_stream_mut,
    count: usize,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let (floats, out, mut claims) =
                (read(floats, &c"floats")?, read(out, &c"out")?, Claims::<2>::new());
            for_element!(
                element,
                stream_from_f32(
                    claims.stream(floats, count, &c"floats")?,
                    claims.stream_mut(out, count, &c"out")?,
                )
            )
        })
    }
}

/// Converts `count` elements of the kind SINEW_ELEMENT_* to floats.
///
/// @buffers values[count], out[count]
/// @choices element: Element
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_stream_to_f32(
    element: u32,
    values: *const sinew_stream,
    out: *const sinew_stream_mut,
    count: usize,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let (values, out, mut claims) =
                (read(values, &c"values")?, read(out, &c"out")?, Claims::<2>::new());
            for_element!(
                element,
                stream_to_f32(
                    claims.stream(values, count, &c"values")?,
                    claims.stream_mut(out, count, &c"out")?,
                )
            )
        })
    }
}
