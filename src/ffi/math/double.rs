//! Doubles
//!
//! The same conversions for doubles. A float and the double of equal value give the same bits. A
//! direction or quaternion that was converted to doubles comes back with its very bits, unless
//! floats could hold each of its parts: those are always normalised.

use super::float::*;
use crate::error::ErrorKind;
use crate::ffi::base::{sinew_error, sinew_status, sinew_stream, sinew_stream_mut};
use crate::ffi::boundary::{Claims, compute, read, run};
use crate::math::{
    Affine3, Angle, Dir2, Dir3, Factor, FloatEdge, Fx, Quat, Unit, Vec2, Vec3, stream_from_f64,
    stream_to_f64,
};

/// The nearest number.
///
/// @fails NotFinite, OutOfRange
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_fx_from_f64(
    value: f64,
    out: *mut Fx,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe { compute(out, error, || Fx::from_f64(value)) }
}

/// The nearest double.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_fx_to_f64(value: Fx) -> f64 {
    value.to_f64()
}

/// The nearest angle.
///
/// @fails NotFinite, OutOfRange
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_angle_from_f64(
    radians: f64,
    out: *mut Angle,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe { compute(out, error, || Angle::from_f64(radians)) }
}

/// The nearest double, in radians.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_angle_to_f64(value: Angle) -> f64 {
    value.to_f64()
}

/// The nearest Q2.30 number.
///
/// @fails NotFinite, OutOfRange
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_unit_from_f64(
    value: f64,
    out: *mut Unit,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe { compute(out, error, || Unit::from_f64(value)) }
}

/// The nearest double.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_unit_to_f64(value: Unit) -> f64 {
    value.to_f64()
}

/// The nearest point to three doubles.
///
/// @fails NotFinite, OutOfRange
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_vec3_from_f64(
    floats: *const [f64; 3],
    out: *mut Vec3,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe { compute(out, error, || Vec3::from_f64(read(floats, &c"floats")?)) }
}

/// A point as three doubles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_vec3_to_f64(
    value: *const Vec3,
    out: *mut [f64; 3],
    error: *mut sinew_error,
) -> sinew_status {
    unsafe { compute(out, error, || Ok(read(value, &c"value")?.to_f64())) }
}

/// The nearest rotation to four doubles.
///
/// @fails NotFinite, OutOfRange, ZeroLength
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_quat_from_f64(
    floats: *const [f64; 4],
    out: *mut Quat,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe { compute(out, error, || Quat::from_f64(read(floats, &c"floats")?)) }
}

/// A rotation as four doubles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_quat_to_f64(
    value: *const Quat,
    out: *mut [f64; 4],
    error: *mut sinew_error,
) -> sinew_status {
    unsafe { compute(out, error, || Ok(read(value, &c"value")?.to_f64())) }
}

/// The nearest map to a 4 x 4 matrix of sixteen doubles.
///
/// @choices order: MatrixOrder
/// @fails NotAffine, NotFinite, OutOfRange
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_affine3_from_f64(
    floats: *const [f64; 16],
    order: u32,
    out: *mut Affine3,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        compute(out, error, || Affine3::from_f64(read(floats, &c"floats")?, matrix_order(order)?))
    }
}

/// A map as a 4 x 4 matrix of sixteen doubles.
///
/// @choices order: MatrixOrder
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_affine3_to_f64(
    value: *const Affine3,
    order: u32,
    out: *mut [f64; 16],
    error: *mut sinew_error,
) -> sinew_status {
    unsafe { compute(out, error, || Ok(read(value, &c"value")?.to_f64(matrix_order(order)?))) }
}

/// Converts `count` elements of the kind SINEW_ELEMENT_* from doubles, or none of them.
///
/// @buffers floats[count], out[count]
/// @choices element: Element
/// @fails NotFinite, OutOfRange, ZeroLength
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_stream_from_f64(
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
                stream_from_f64(
                    claims.stream(floats, count, &c"floats")?,
                    claims.stream_mut(out, count, &c"out")?,
                )
            )
        })
    }
}

/// Converts `count` elements of the kind SINEW_ELEMENT_* to doubles.
///
/// @buffers values[count], out[count]
/// @choices element: Element
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_stream_to_f64(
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
                stream_to_f64(
                    claims.stream(values, count, &c"values")?,
                    claims.stream_mut(out, count, &c"out")?,
                )
            )
        })
    }
}
