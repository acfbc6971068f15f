//! Servo motion
//!
//! Each servo has a sinew_servo_state, which starts as all zeros: off. Start them, give them goals
//! whenever you like, and call sinew_servo_update once a frame. To act on some of the servos only,
//! pass the address of the first and their count.

use crate::error::Result;
use crate::ffi::base::{sinew_error, sinew_status};
use crate::ffi::boundary::{Claims, compute, read, run};
use crate::math::Angle;
use crate::servo::{Servo, ServoPulse, ServoRig, ServoState};

/// What a servo is doing.
///
/// @switches is_on, is_settled
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct sinew_servo_report {
    /// The joint angle that the last pulse stood for; 0 while the servo is not on.
    pub angle: Angle,
    /// The joint's velocity, as an angle a second.
    pub velocity: Angle,
    /// 1 if the servo is getting pulses.
    pub is_on: u32,
    /// 1 if it has nothing left to do: it is at rest on its goal, or stopped, or off.
    pub is_settled: u32,
    /// Written as 0.
    pub reserved: [u32; 4],
}

/// Takes two claims.
unsafe fn borrow<'a, const N: usize>(
    claims: &mut Claims<N>,
    servos: *const Servo,
    count: usize,
    states: *mut ServoState,
) -> Result<(ServoRig<'a>, &'a mut [ServoState])> {
    let rig = ServoRig::new(unsafe { claims.slice(servos, count, &c"servos")? })?;
    Ok((rig, unsafe { claims.slice_mut(states, count, &c"states")? }))
}

unsafe fn for_each(
    states: *mut ServoState,
    count: usize,
    error: *mut sinew_error,
    change: fn(&mut ServoState),
) -> sinew_status {
    unsafe {
        run(error, || {
            Claims::<1>::new().slice_mut(states, count, &c"states")?.iter_mut().for_each(change);
            Ok(())
        })
    }
}

/// Starts every servo that is off, at its parked angle: the first `delay_us` after the next update,
/// and each of the others `stagger_us` after the one before, to spare the power supply.
///
/// @buffers states[state_count]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_servo_start(
    delay_us: u32,
    stagger_us: u32,
    states: *mut ServoState,
    state_count: usize,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let states = Claims::<1>::new().slice_mut(states, state_count, &c"states")?;
            ServoState::start_in_turn(delay_us, stagger_us, states);
            Ok(())
        })
    }
}

/// Gives each servo a joint angle to head for, from whatever motion it has. Goals are clamped to
/// the limits, and a servo that is not on yet keeps its goal until it is.
///
/// @buffers goals[goal_count], states[goal_count]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_servo_set_goals(
    goals: *const Angle,
    goal_count: usize,
    states: *mut ServoState,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let mut claims = Claims::<2>::new();
            let goals = claims.slice(goals, goal_count, &c"goals")?;
            let states = claims.slice_mut(states, goal_count, &c"states")?;
            states.iter_mut().zip(goals).for_each(|(state, &goal)| state.set_goal(goal));
            Ok(())
        })
    }
}

/// Gives each servo whose index is in `members` its angle from `goals`, and slows the quicker ones
/// so that all arrive together: as soon as the slowest can, but not before `least_us`. A servo that
/// is not on yet only keeps its goal. `duration_us`, which may be null, takes the move's time.
/// A member of 65535, which stands for a joint with no servo, is skipped with its goal.
///
/// @buffers servos[servo_count], members[member_count], goals[member_count], states[servo_count]
/// @fails IndexOutOfRange, InvalidCalibration, InvalidCurve, InvalidLimit, InvalidPulseRange
/// @fails UnsupportedVersion
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_servo_move_together(
    servos: *const Servo,
    servo_count: usize,
    members: *const u16,
    member_count: usize,
    goals: *const Angle,
    least_us: u32,
    states: *mut ServoState,
    duration_us: *mut u32,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let mut claims = Claims::<5>::new();
            let (rig, states) = borrow(&mut claims, servos, servo_count, states)?;
            let members = claims.slice(members, member_count, &c"members")?;
            let goals = claims.slice(goals, member_count, &c"goals")?;
            let duration_us = claims.optional_out(duration_us, &c"duration_us")?;
            rig.move_together(members, goals, least_us, states).map(|time| duration_us.write(time))
        })
    }
}

/// Brakes each servo as hard as its limit on acceleration allows, and then holds it still.
///
/// @buffers states[state_count]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_servo_stop(
    states: *mut ServoState,
    state_count: usize,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe { for_each(states, state_count, error, ServoState::stop) }
}

/// Ends each servo's pulses and forgets its goal. Most servos then go limp.
///
/// @buffers states[state_count]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_servo_switch_off(
    states: *mut ServoState,
    state_count: usize,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe { for_each(states, state_count, error, ServoState::switch_off) }
}

/// Moves every servo on by `elapsed_us`, which may be any time, and writes its pulse. `states` and
/// `pulses` have one element for each servo.
///
/// @buffers servos[servo_count], states[servo_count], pulses[servo_count]
/// @fails InvalidCalibration, InvalidCurve, InvalidLimit, InvalidPulseRange, UnsupportedVersion
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_servo_update(
    servos: *const Servo,
    servo_count: usize,
    elapsed_us: u32,
    states: *mut ServoState,
    pulses: *mut ServoPulse,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let mut claims = Claims::<3>::new();
            let (rig, states) = borrow(&mut claims, servos, servo_count, states)?;
            rig.update(elapsed_us, states, claims.slice_mut(pulses, servo_count, &c"pulses")?)
        })
    }
}

/// What one servo is doing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_servo_inspect(
    state: *const ServoState,
    out: *mut sinew_servo_report,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        compute(out, error, || {
            read(state, &c"state").map(|state| sinew_servo_report {
                angle: state.angle(),
                velocity: state.velocity(),
                is_on: state.is_on().into(),
                is_settled: state.is_settled().into(),
                reserved: [0; 4],
            })
        })
    }
}
