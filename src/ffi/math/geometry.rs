//! Vectors, rotations and matrices
//!
//! In this section `out` may be one of the inputs.
//!
//! @tuples sinew_vec2, sinew_vec3, sinew_dir2, sinew_dir3, sinew_quat

use crate::error::{Error, ErrorKind};
use crate::ffi::base::{sinew_error, sinew_status};
use crate::ffi::boundary::{borrow, compute, read};
use crate::math::{
    Affine2, Affine3, Angle, Dir2, Dir3, Fx, Quat, Transform2, Transform3, Vec2, Vec3,
};

const ZERO_LENGTH: Error = ErrorKind::ZeroLength.of(&c"");
const NOT_UNIT: Error = ErrorKind::NotUnit.of(&c"rotation");
const RESULT_OUT_OF_RANGE: Error = ErrorKind::OutOfRange.of(&c"result");
const SINGULAR: Error = ErrorKind::Singular.of(&c"matrix");

/// The length of a vector, saturated.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_vec2_length(
    vector: *const Vec2,
    out: *mut Fx,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        compute(out, error, || {
            let vector = read(vector, &c"vector")?;
            Ok(vector.length())
        })
    }
}

/// The direction of a vector that is not zero.
///
/// @fails ZeroLength
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_vec2_direction(
    vector: *const Vec2,
    out: *mut Dir2,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        compute(out, error, || {
            let vector = read(vector, &c"vector")?;
            vector.direction().ok_or(ZERO_LENGTH)
        })
    }
}

/// The dot product, saturated.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_vec2_dot(
    a: *const Vec2,
    b: *const Vec2,
    out: *mut Fx,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        compute(out, error, || {
            let a = read(a, &c"a")?;
            let b = read(b, &c"b")?;
            Ok(a.dot(b))
        })
    }
}

/// The cross product, saturated.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_vec2_cross(
    a: *const Vec2,
    b: *const Vec2,
    out: *mut Fx,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        compute(out, error, || {
            let a = read(a, &c"a")?;
            let b = read(b, &c"b")?;
            Ok(a.cross(b))
        })
    }
}

/// The length of a vector, saturated.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_vec3_length(
    vector: *const Vec3,
    out: *mut Fx,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        compute(out, error, || {
            let vector = read(vector, &c"vector")?;
            Ok(vector.length())
        })
    }
}

/// The direction of a vector that is not zero.
///
/// @fails ZeroLength
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_vec3_direction(
    vector: *const Vec3,
    out: *mut Dir3,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        compute(out, error, || {
            let vector = read(vector, &c"vector")?;
            vector.direction().ok_or(ZERO_LENGTH)
        })
    }
}

/// The dot product, saturated.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_vec3_dot(
    a: *const Vec3,
    b: *const Vec3,
    out: *mut Fx,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        compute(out, error, || {
            let a = read(a, &c"a")?;
            let b = read(b, &c"b")?;
            Ok(a.dot(b))
        })
    }
}

/// The cross product, saturated.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_vec3_cross(
    a: *const Vec3,
    b: *const Vec3,
    out: *mut Vec3,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        compute(out, error, || {
            let a = read(a, &c"a")?;
            let b = read(b, &c"b")?;
            Ok(a.cross(b))
        })
    }
}

/// A vector rotated about the origin, saturated.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_vec2_rotate(
    vector: *const Vec2,
    angle: Angle,
    out: *mut Vec2,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        compute(out, error, || {
            let vector = read(vector, &c"vector")?;
            Ok(vector.rotated(angle))
        })
    }
}

/// The right-handed rotation about an axis of any length but 0.
///
/// @fails ZeroLength
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_quat_from_axis_angle(
    axis: *const Dir3,
    angle: Angle,
    out: *mut Quat,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        compute(out, error, || {
            let axis = read(axis, &c"axis")?;
            Ok(Quat::from_axis_angle(axis.normalized().ok_or(ZERO_LENGTH)?, angle))
        })
    }
}

/// The shortest rotation from one direction to another.
///
/// @fails ZeroLength
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_quat_from_arc(
    from: *const Dir3,
    to: *const Dir3,
    out: *mut Quat,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        compute(out, error, || {
            let from = read(from, &c"from")?;
            let to = read(to, &c"to")?;
            Quat::from_arc(from, to).ok_or(ZERO_LENGTH)
        })
    }
}

/// The axis of a rotation; +x for the identity.
///
/// @fails NotUnit
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_quat_axis(
    rotation: *const Quat,
    out: *mut Dir3,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        compute(out, error, || {
            let rotation = read(rotation, &c"rotation")?;
            Ok(rotation.checked_unit().ok_or(NOT_UNIT)?.to_axis_angle().0)
        })
    }
}

/// The angle of a rotation about its axis, from 0 to 180 degrees.
///
/// @fails NotUnit
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_quat_angle(
    rotation: *const Quat,
    out: *mut Angle,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        compute(out, error, || {
            let rotation = read(rotation, &c"rotation")?;
            Ok(rotation.checked_unit().ok_or(NOT_UNIT)?.to_axis_angle().1)
        })
    }
}

/// The same rotation at length 1.
///
/// @fails ZeroLength
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_quat_normalize(
    rotation: *const Quat,
    out: *mut Quat,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        compute(out, error, || {
            let rotation = read(rotation, &c"rotation")?;
            rotation.normalized().ok_or(ZERO_LENGTH)
        })
    }
}

/// The opposite rotation.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_quat_inverse(
    rotation: *const Quat,
    out: *mut Quat,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        compute(out, error, || {
            let rotation = read(rotation, &c"rotation")?;
            Ok(rotation.inverse())
        })
    }
}

/// The rotation `first`, and then `second`.
///
/// @fails OutOfRange
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_quat_mul(
    second: *const Quat,
    first: *const Quat,
    out: *mut Quat,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        compute(out, error, || {
            let second = read(second, &c"second")?;
            let first = read(first, &c"first")?;
            second.checked_mul(first).ok_or(RESULT_OUT_OF_RANGE)
        })
    }
}

/// The rotation a fraction `t` of the way from `a` to `b`, by the short way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_quat_slerp(
    a: *const Quat,
    b: *const Quat,
    t: Fx,
    out: *mut Quat,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        compute(out, error, || {
            let a = read(a, &c"a")?;
            let b = read(b, &c"b")?;
            Ok(a.slerp(b, t))
        })
    }
}

/// A vector, rotated and saturated.
///
/// @fails NotUnit
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_quat_rotate(
    rotation: *const Quat,
    vector: *const Vec3,
    out: *mut Vec3,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        compute(out, error, || {
            let rotation = read(rotation, &c"rotation")?;
            let vector = read(vector, &c"vector")?;
            Ok(rotation.checked_unit().ok_or(NOT_UNIT)? * vector)
        })
    }
}

/// The matrix of a placement.
///
/// @fails OutOfRange
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_transform2_to_affine(
    transform: *const Transform2,
    out: *mut Affine2,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        compute(out, error, || {
            let transform = read(transform, &c"transform")?;
            transform.to_affine()
        })
    }
}

/// The map `first`, and then `second`.
///
/// @fails OutOfRange
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_affine2_mul(
    second: *const Affine2,
    first: *const Affine2,
    out: *mut Affine2,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        compute(out, error, || {
            borrow(second, &c"second")?
                .checked_mul(borrow(first, &c"first")?)
                .ok_or(RESULT_OUT_OF_RANGE)
        })
    }
}

/// The map that undoes `matrix`, if there is one that fits.
///
/// @fails Singular
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_affine2_inverse(
    matrix: *const Affine2,
    out: *mut Affine2,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe { compute(out, error, || borrow(matrix, &c"matrix")?.inverse().ok_or(SINGULAR)) }
}

/// Where a point goes.
///
/// @fails OutOfRange
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_affine2_transform_point(
    matrix: *const Affine2,
    point: *const Vec2,
    out: *mut Vec2,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        compute(out, error, || {
            let matrix = read(matrix, &c"matrix")?;
            let point = read(point, &c"point")?;
            matrix.checked_transform_point(point).ok_or(RESULT_OUT_OF_RANGE)
        })
    }
}

/// What an offset becomes, saturated. The translation plays no part.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_affine2_transform_vector(
    matrix: *const Affine2,
    offset: *const Vec2,
    out: *mut Vec2,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        compute(out, error, || {
            let matrix = read(matrix, &c"matrix")?;
            let offset = read(offset, &c"offset")?;
            Ok(matrix.transform_vector(offset))
        })
    }
}

/// The matrix of a placement.
///
/// @fails NotUnit, OutOfRange
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_transform3_to_affine(
    transform: *const Transform3,
    out: *mut Affine3,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        compute(out, error, || {
            let transform = read(transform, &c"transform")?;
            transform.to_affine()
        })
    }
}

/// The placement of a matrix. A mirror becomes a negative x scale, and shear is dropped.
///
/// @fails Singular
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_transform3_from_affine(
    matrix: *const Affine3,
    out: *mut Transform3,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        compute(out, error, || {
            let matrix = read(matrix, &c"matrix")?;
            Transform3::from_affine(&matrix)
        })
    }
}

/// The map `first`, and then `second`.
///
/// @fails OutOfRange
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_affine3_mul(
    second: *const Affine3,
    first: *const Affine3,
    out: *mut Affine3,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        compute(out, error, || {
            borrow(second, &c"second")?
                .checked_mul(borrow(first, &c"first")?)
                .ok_or(RESULT_OUT_OF_RANGE)
        })
    }
}

/// The map that undoes `matrix`, if there is one that fits.
///
/// @fails Singular
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_affine3_inverse(
    matrix: *const Affine3,
    out: *mut Affine3,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe { compute(out, error, || borrow(matrix, &c"matrix")?.inverse().ok_or(SINGULAR)) }
}

/// Where a point goes.
///
/// @fails OutOfRange
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_affine3_transform_point(
    matrix: *const Affine3,
    point: *const Vec3,
    out: *mut Vec3,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        compute(out, error, || {
            let matrix = read(matrix, &c"matrix")?;
            let point = read(point, &c"point")?;
            matrix.checked_transform_point(point).ok_or(RESULT_OUT_OF_RANGE)
        })
    }
}

/// What an offset becomes, saturated. The translation plays no part.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_affine3_transform_vector(
    matrix: *const Affine3,
    offset: *const Vec3,
    out: *mut Vec3,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        compute(out, error, || {
            let matrix = read(matrix, &c"matrix")?;
            let offset = read(offset, &c"offset")?;
            Ok(matrix.transform_vector(offset))
        })
    }
}
