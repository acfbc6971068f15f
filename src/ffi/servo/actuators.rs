//! Actuator rigs
//!
//! A robot's joints with their limits, and the servos and slides that drive them. `sinew bake` and
//! `sinew export` write a rig from a servo file, and sinew_actuator_rig_prepare from structs. Its
//! joints each have a sinew_joint_state, and its actuators a sinew_actuator_output.
//!
//! @switches sinew_actuator.is_in_counts, sinew_actuator_output.is_on
//! @switches sinew_actuator_output.is_in_counts, sinew_motion_limits.is_slide

use super::joints::{borrow_states, sinew_joint_state};
use crate::error::{ErrorKind, Result};
use crate::ffi::base::{sinew_error, sinew_status};
use crate::ffi::boundary::{Claims, compute, read, run};
use crate::servo::{Actuator, ActuatorOutput, ActuatorRig, JointState, MotionLimits};
use crate::skeleton::{Coupling, JointValue};

/// The most joints that one actuator can drive.
pub const SINEW_ACTUATOR_MAX_MIX_TERMS: u32 = 8;
/// In place of an output that is not known. That actuator then has no say in any joint's value.
pub const SINEW_ACTUATOR_UNKNOWN_OUTPUT: u32 = 0xffff_ffff;

/// A stored actuator rig, as an asset or `sinew export` gives it.
///
/// @buffers words[word_count]
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct sinew_actuator_rig {
    /// The stored form.
    pub words: *const u32,
    /// The number of words.
    pub word_count: usize,
}

/// The sizes of an actuator rig.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct sinew_actuator_rig_info {
    /// The number of joints, coupled ones included, and so of states.
    pub joint_count: u32,
    /// The number of actuators, and so of outputs.
    pub actuator_count: u32,
    /// The words that the rig uses.
    pub word_count: u32,
    /// Written as 0.
    pub reserved: u32,
}

/// Takes one claim.
#[inline(always)]
unsafe fn borrow_words<'a, const N: usize>(
    rig: *const sinew_actuator_rig,
    claims: &mut Claims<N>,
) -> Result<&'a [u32]> {
    unsafe {
        let view = read(rig, &c"rig")?;
        claims.slice(view.words, view.word_count, &c"words")
    }
}

/// Takes one claim.
#[inline(always)]
pub(in crate::ffi) unsafe fn borrow_rig<'a, const N: usize>(
    rig: *const sinew_actuator_rig,
    claims: &mut Claims<N>,
) -> Result<ActuatorRig<'a>> {
    ActuatorRig::from_header(unsafe { borrow_words(rig, claims)? })
}

/// The words that are enough for any rig with this many joints and actuators; saturated.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_actuator_rig_len(joint_count: usize, actuator_count: usize) -> usize {
    ActuatorRig::len_for(joint_count, actuator_count)
}

/// Writes a rig to the front of `words`, which may be partly written after a refusal. A joint's
/// limits are narrowed to the travel of any actuator that drives it alone, and to the limits of the
/// joints that it leads. A coupled joint has one leader; an actuator's mix serves for more.
///
/// @buffers joints[joint_count], couplings[coupling_count], actuators[actuator_count]
/// @buffers words[word_count]
/// @fails BufferTooSmall, CouplingCycle, InvalidCalibration, InvalidCoupling, InvalidCurve
/// @fails InvalidLimit, InvalidMix, InvalidPulseRange
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_actuator_rig_prepare(
    joints: *const MotionLimits,
    joint_count: usize,
    couplings: *const Coupling,
    coupling_count: usize,
    actuators: *const Actuator,
    actuator_count: usize,
    words: *mut u32,
    word_count: usize,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let mut claims = Claims::<4>::new();
            let joints = claims.slice(joints, joint_count, &c"joints")?;
            let couplings = claims.slice(couplings, coupling_count, &c"couplings")?;
            let actuators = claims.slice(actuators, actuator_count, &c"actuators")?;
            let words = claims.slice_mut(words, word_count, &c"words")?;
            ActuatorRig::prepare(joints, couplings, actuators, words).map(drop)
        })
    }
}

/// Checks all of a rig's words, and gives its sizes. Other calls look only at its header.
///
/// @fails Malformed, Truncated, UnsupportedVersion
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_actuator_rig_check(
    rig: *const sinew_actuator_rig,
    out: *mut sinew_actuator_rig_info,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        compute(out, error, || {
            let rig = ActuatorRig::new(borrow_words(rig, &mut Claims::<1>::new())?)?;
            Ok(sinew_actuator_rig_info {
                joint_count: rig.joint_count() as u32,
                actuator_count: rig.actuator_count() as u32,
                word_count: rig.words().len() as u32,
                reserved: 0,
            })
        })
    }
}

/// A joint's limits, narrowed to what its own actuators and the joints coupled to it allow.
///
/// @fails IndexOutOfRange, Malformed, Truncated, UnsupportedVersion
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_actuator_rig_limits(
    rig: *const sinew_actuator_rig,
    joint: u32,
    out: *mut MotionLimits,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        compute(out, error, || {
            let limits = borrow_rig(rig, &mut Claims::<1>::new())?.limits(joint as usize);
            limits.ok_or(ErrorKind::IndexOutOfRange.of(&c"joint"))
        })
    }
}

/// Switches every joint on where it is, from what each actuator reports in microseconds or counts.
/// The next outputs repeat those, so nothing jumps. A joint with no actuator is parked, and one whose
/// actuators are all SINEW_ACTUATOR_UNKNOWN_OUTPUT is switched off.
///
/// @buffers measured[actuator_count], states[joint_count]
/// @fails LengthMismatch, Malformed, Truncated, UnsupportedVersion
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_actuator_rig_start_from(
    rig: *const sinew_actuator_rig,
    measured: *const u32,
    actuator_count: usize,
    states: *mut sinew_joint_state,
    joint_count: usize,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let mut claims = Claims::<3>::new();
            let rig = borrow_rig(rig, &mut claims)?;
            let measured = claims.slice(measured, actuator_count, &c"measured")?;
            rig.start_from(measured, borrow_states(states, joint_count, &mut claims)?)
        })
    }
}

/// Writes the joints' values at which the actuators have these outputs, which are in 256ths of a
/// microsecond or a count. Joint limits are not applied. A joint with no actuator is parked.
///
/// @buffers fine_outputs[actuator_count], values[joint_count]
/// @fails LengthMismatch, Malformed, Truncated, UnsupportedVersion
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_actuator_rig_positions_at(
    rig: *const sinew_actuator_rig,
    fine_outputs: *const u32,
    actuator_count: usize,
    values: *mut JointValue,
    joint_count: usize,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let mut claims = Claims::<3>::new();
            let rig = borrow_rig(rig, &mut claims)?;
            let outputs = claims.slice(fine_outputs, actuator_count, &c"fine_outputs")?;
            rig.positions_at(outputs, claims.slice_mut(values, joint_count, &c"values")?)
        })
    }
}

/// Moves every joint on by `dt_us`, which may be any time, and writes each actuator's output.
///
/// @buffers states[joint_count], outputs[actuator_count]
/// @fails LengthMismatch, Malformed, Truncated, UnsupportedVersion
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_actuator_rig_update(
    rig: *const sinew_actuator_rig,
    dt_us: u32,
    states: *mut sinew_joint_state,
    joint_count: usize,
    outputs: *mut ActuatorOutput,
    actuator_count: usize,
    error: *mut sinew_error,
) -> sinew_status {
    let (states, outputs) = ((states, joint_count), (outputs, actuator_count));
    unsafe { update_by(ActuatorRig::update, rig, dt_us, states, outputs, error) }
}

/// sinew_actuator_rig_update with the same results, for a rig that has no groups and no limit on
/// jerk. Firmware that calls only this leaves their code out.
///
/// @buffers states[joint_count], outputs[actuator_count]
/// @fails InvalidLimit, LengthMismatch, Malformed, Truncated, UnsupportedVersion
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_actuator_rig_update_lean(
    rig: *const sinew_actuator_rig,
    dt_us: u32,
    states: *mut sinew_joint_state,
    joint_count: usize,
    outputs: *mut ActuatorOutput,
    actuator_count: usize,
    error: *mut sinew_error,
) -> sinew_status {
    let (states, outputs) = ((states, joint_count), (outputs, actuator_count));
    unsafe { update_by(ActuatorRig::update_lean, rig, dt_us, states, outputs, error) }
}

#[inline(always)]
unsafe fn update_by<'a>(
    update: impl FnOnce(&ActuatorRig<'a>, u32, &mut [JointState], &mut [ActuatorOutput]) -> Result<()>,
    rig: *const sinew_actuator_rig,
    dt_us: u32,
    states: (*mut sinew_joint_state, usize),
    outputs: (*mut ActuatorOutput, usize),
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let mut claims = Claims::<3>::new();
            let rig = borrow_rig(rig, &mut claims)?;
            let states = borrow_states(states.0, states.1, &mut claims)?;
            update(&rig, dt_us, states, claims.slice_mut(outputs.0, outputs.1, &c"outputs")?)
        })
    }
}
