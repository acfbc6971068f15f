//! Servo calibration
//!
//! A rig of servos is a constant array of sinew_servo, written with SINEW_SERVO or by
//! `sinew export`. No input gives a pulse outside a servo's `min_us`..`max_us`.
//!
//! @switches sinew_servo.reversed

use crate::error::Result;
use crate::ffi::base::{sinew_error, sinew_status};
use crate::ffi::boundary::{Claims, check_pointer, compute, read, run};
use crate::math::{Angle, Fx};
use crate::servo::{Servo, ServoPulse, ServoRig};

/// The newest format of sinew_servo, and of the tables from `sinew export`, that this library reads.
pub const SINEW_TABLE_VERSION: u16 = 1;
/// The most points that a servo's curve can have.
pub const SINEW_SERVO_MAX_CURVE_POINTS: u32 = 16;

/// One row, borrowed in place since it is too large to copy on a small stack.
unsafe fn row<'a>(servo: *const Servo) -> Result<&'a Servo> {
    check_pointer(servo, &c"servo").map(|()| unsafe { &*servo })
}

/// Checks a table, as every function that takes one does: its version, pulse ranges, curves,
/// calibrations and limits. The error's index is the servo's.
///
/// @buffers servos[servo_count]
/// @fails InvalidCalibration, InvalidCurve, InvalidLimit, InvalidPulseRange, UnsupportedVersion
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_servo_check(
    servos: *const Servo,
    servo_count: usize,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            ServoRig::new(Claims::<1>::new().slice(servos, servo_count, &c"servos")?).map(drop)
        })
    }
}

/// The pulse for a joint angle, at once and with no limit on speed.
///
/// @fails InvalidCalibration, InvalidCurve, InvalidLimit, InvalidPulseRange, UnsupportedVersion
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_servo_pulse_at(
    servo: *const Servo,
    angle: Angle,
    out: *mut ServoPulse,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe { compute(out, error, || row(servo)?.pulse_at(angle)) }
}

/// The joint's angle at a level from 0, its lower limit, to 1, its upper one: how far open a jaw or
/// an eyelid is. The level is clamped.
///
/// @fails InvalidCalibration, InvalidCurve, InvalidLimit, InvalidPulseRange, UnsupportedVersion
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_servo_angle_at(
    servo: *const Servo,
    level: Fx,
    out: *mut Angle,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        compute(out, error, || {
            let servo = row(servo)?;
            ServoRig::new(core::slice::from_ref(servo)).map(|_| servo.angle_at(level))
        })
    }
}

/// The joint angles that the pulse range reaches, whatever the limits say; with a curve, from its
/// first point to its last. A solver's limits should lie inside.
///
/// @fails InvalidCalibration, InvalidCurve, InvalidLimit, InvalidPulseRange, UnsupportedVersion
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_servo_reach(
    servo: *const Servo,
    min_angle: *mut Angle,
    max_angle: *mut Angle,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let reach = row(servo)?.reach()?;
            let mut claims = Claims::<2>::new();
            let min_angle = claims.out(min_angle, &c"min_angle")?;
            claims.out(max_angle, &c"max_angle")?.write(reach.1);
            min_angle.write(reach.0);
            Ok(())
        })
    }
}

/// A pulse's width for a timer that counts `period_ticks` (1 to 2^31 - 1) in `period_us` (1 to
/// 1000000), or 0 for no pulse. It is the nearest count that lies inside the servo's range; a range
/// that is longer than the period or holds no whole tick is refused.
///
/// @fails InvalidOption, InvalidPulseRange
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_servo_pulse_ticks(
    pulse: *const ServoPulse,
    period_us: u32,
    period_ticks: u32,
    out: *mut u32,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe { compute(out, error, || read(pulse, &c"pulse")?.ticks(period_us, period_ticks)) }
}
