//! Numbers
//!
//! Arithmetic rounds to nearest and saturates. Add and subtract with C's own operators.

use crate::math::{Angle, Fx, Unit};

/// The product.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_fx_mul(a: Fx, b: Fx) -> Fx {
    a * b
}

/// The quotient. Dividing by 0 saturates by the sign of `a`, and 0 / 0 is 0.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_fx_div(a: Fx, b: Fx) -> Fx {
    a / b
}

/// The square root, and 0 for a negative number.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_fx_sqrt(value: Fx) -> Fx {
    value.sqrt()
}

/// e to a power, within 1e-4 (relative above 1).
#[unsafe(no_mangle)]
pub extern "C" fn sinew_fx_exp(exponent: Fx) -> Fx {
    exponent.exp()
}

/// A power, within 1e-4 (relative above 1). A negative base counts as 0.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_fx_pow(base: Fx, exponent: Fx) -> Fx {
    base.pow(exponent)
}

/// The value a fraction `t` of the way from `a` to `b`, which may be two angles as well.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_fx_lerp(a: Fx, b: Fx, t: Fx) -> Fx {
    a.lerp(b, t)
}

/// 3t^2 - 2t^3, with t clamped to 0..1.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_fx_smoothstep(t: Fx) -> Fx {
    t.smoothstep()
}

/// A length times a sine or a component of a direction.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_fx_mul_unit(length: Fx, factor: Unit) -> Fx {
    length * factor
}

/// An angle given in degrees.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_angle_from_degrees(degrees: Fx) -> Angle {
    Angle::from_degrees(degrees)
}

/// An angle given in radians.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_angle_from_radians(radians: Fx) -> Angle {
    Angle::from_radians(radians)
}

/// An angle in degrees.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_angle_to_degrees(angle: Angle) -> Fx {
    angle.to_degrees()
}

/// An angle in radians.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_angle_to_radians(angle: Angle) -> Fx {
    angle.to_radians()
}

/// The same direction, above -180 and up to 180 degrees.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_angle_wrap(angle: Angle) -> Angle {
    angle.wrapped()
}

/// The sine, within 1e-8.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_angle_sin(angle: Angle) -> Unit {
    angle.sin()
}

/// The cosine, within 1e-8.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_angle_cos(angle: Angle) -> Unit {
    angle.cos()
}

/// The direction of (x, y), from -180 to 180 degrees, within 5e-7 rad; 0 at the origin.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_angle_atan2(y: Fx, x: Fx) -> Angle {
    Angle::atan2(y, x)
}
