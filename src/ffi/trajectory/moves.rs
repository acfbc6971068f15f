//! Timed moves and straight lines
//!
//! A sinew_joint_path says where some joints of an actuator rig go, and sinew_plan_line makes one for
//! a tip. A sinew_timed_move takes them along it. Where a limit binds, the whole move slows, so the
//! joints stay on the path.

use super::easing::known_easing;
use crate::error::Result;
use crate::ffi::base::{sinew_error, sinew_status};
use crate::ffi::boundary::{Claims, borrow, compute, read, read_optional, read_options, run};
use crate::ffi::ik::chain::solver::sinew_chain_options;
use crate::ffi::ik::outcome::sinew_ik_report;
use crate::ffi::servo::actuators::{borrow_rig, sinew_actuator_rig};
use crate::ffi::servo::joints::{borrow_states, sinew_joint_state};
use crate::ik::{Chain, ChainJoint, ChainTarget};
use crate::math::{Fx, Quat, Vec3};
use crate::skeleton::JointValue;
use crate::trajectory::{JointPath, TimedMove, plan_line};

/// The way that some joints take together. With two waypoints it is straight. With more it rounds
/// each corner, and so never leaves limits that the waypoints keep to.
///
/// @buffers members[member_count], waypoints[value_count]
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct sinew_joint_path {
    /// The joints' indices in the actuator rig.
    pub members: *const u16,
    /// The number of members; at least 1.
    pub member_count: usize,
    /// From 2 to 4096 poses, one after another, with a value for each member. They are passed at even
    /// steps of the way.
    pub waypoints: *const JointValue,
    /// The number of values in all the waypoints.
    pub value_count: usize,
}

/// A move along a path. All zeros is one that has finished.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct sinew_timed_move {
    /// The library's own: use the functions to read and change it.
    pub opaque: [u64; 24],
}

const _: () = assert!(size_of::<sinew_timed_move>() == size_of::<TimedMove>());
const _: () = assert!(align_of::<sinew_timed_move>() == align_of::<TimedMove>());

/// How far a move has come.
///
/// @switches is_finished
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct sinew_timed_move_report {
    /// The fraction of the way that is done.
    pub progress: Fx,
    /// 1 if it has come to rest, at the end or after a stop.
    pub is_finished: u32,
    /// Written as 0.
    pub reserved: [u32; 2],
}

/// Takes two claims.
#[inline(always)]
unsafe fn borrow_path<'a, const N: usize>(
    path: *const sinew_joint_path,
    claims: &mut Claims<N>,
) -> Result<JointPath<'a>> {
    unsafe {
        let view = read(path, &c"path")?;
        let members = claims.slice(view.members, view.member_count, &c"members")?;
        JointPath::new(members, claims.slice(view.waypoints, view.value_count, &c"waypoints")?)
    }
}

/// Writes the members' values at a fraction of the way, which is clamped to +-2. Past its ends
/// a path goes straight on.
///
/// @buffers values[value_count]
/// @fails Empty, LengthMismatch
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_joint_path_pose_at(
    path: *const sinew_joint_path,
    progress: Fx,
    values: *mut JointValue,
    value_count: usize,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let mut claims = Claims::<3>::new();
            let path = borrow_path(path, &mut claims)?;
            path.pose_at(progress, claims.slice_mut(values, value_count, &c"values")?)
        })
    }
}

/// Fills `waypoints` with poses for a path on which a chain's tip goes straight from where `start`
/// puts it to `position`, and rotates evenly to `orientation` unless that is null. `capacity` is a
/// multiple of `value_count`; 17 poses suit a line as long as a link or two. `scratch` is as for
/// sinew_chain_solve. `options` and `report` may be null. The report's distance is the farthest that
/// the tip strays from the line, and the status is SINEW_OK only if that is within the options'
/// tolerances. After a refusal the waypoints may be partly written.
///
/// @buffers joints[joint_count], start[value_count], scratch[scratch_len], waypoints[capacity]
/// @fails BufferTooSmall, ChainTooShort, DegenerateChain, InvalidLimit, InvalidOption
/// @fails LengthMismatch, NotUnit, OutOfRange, ZeroLength
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_plan_line(
    joints: *const ChainJoint,
    joint_count: usize,
    start: *const JointValue,
    value_count: usize,
    position: *const Vec3,
    orientation: *const Quat,
    options: *const sinew_chain_options,
    scratch: *mut u32,
    scratch_len: usize,
    waypoints: *mut JointValue,
    capacity: usize,
    report: *mut sinew_ik_report,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let mut claims = Claims::<5>::new();
            let chain = Chain::new(claims.slice(joints, joint_count, &c"joints")?)?;
            let start = claims.slice(start, value_count, &c"start")?;
            let position = read(position, &c"position")?;
            let orientation = read_optional(orientation, &c"orientation")?;
            let (target, options) =
                (ChainTarget { position, orientation }, read_options(options)?.to_core()?);
            let scratch = claims.slice_mut(scratch, scratch_len, &c"scratch")?;
            let waypoints = claims.slice_mut(waypoints, capacity, &c"waypoints")?;
            let report = claims.optional_out(report, &c"report")?;
            Ok(report.report(plan_line(&chain, start, &target, &options, scratch, waypoints)?))
        })
    }
}

/// Plans a move along `path`, from rest to rest. It takes `duration_us`, or longer where a joint's
/// limits need that; 0 is as quick as they allow. Joints that are not at rest on the first waypoint
/// catch up with the path, within their limits.
///
/// @choices easing: Easing
/// @fails Empty, IndexOutOfRange, LengthMismatch, Malformed, Truncated, UnsupportedVersion
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_timed_move_start(
    rig: *const sinew_actuator_rig,
    path: *const sinew_joint_path,
    duration_us: u32,
    easing: u32,
    out: *mut sinew_timed_move,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        compute(out.cast::<TimedMove>(), error, || {
            let mut claims = Claims::<3>::new();
            let (rig, path) = (borrow_rig(rig, &mut claims)?, borrow_path(path, &mut claims)?);
            TimedMove::new(&rig, &path, duration_us, known_easing(easing)?)
        })
    }
}

/// Moves on by `dt_us`, and gives the path's joints their goals for a sinew_actuator_rig_update of
/// the same time. `path` is the one that it was planned for. Once it has finished it leaves the
/// joints alone.
///
/// @buffers states[state_count]
/// @changes timed_move
/// @fails Empty, IndexOutOfRange, LengthMismatch
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_timed_move_update(
    path: *const sinew_joint_path,
    dt_us: u32,
    timed_move: *mut sinew_timed_move,
    states: *mut sinew_joint_state,
    state_count: usize,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let mut claims = Claims::<4>::new();
            let path = borrow_path(path, &mut claims)?;
            let timed_move = claims.in_out(timed_move.cast::<TimedMove>(), &c"timed_move")?;
            timed_move.update(&path, dt_us, borrow_states(states, state_count, &mut claims)?)
        })
    }
}

/// Brakes as hard as the limits allow, on the path. Go on with updates until it has finished.
///
/// @changes timed_move
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_timed_move_stop(
    timed_move: *mut sinew_timed_move,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let mut claims = Claims::<1>::new();
            claims.in_out(timed_move.cast::<TimedMove>(), &c"timed_move").map(TimedMove::stop)
        })
    }
}

/// How far a move has come.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_timed_move_inspect(
    timed_move: *const sinew_timed_move,
    out: *mut sinew_timed_move_report,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        compute(out, error, || {
            let timed_move = borrow(timed_move.cast::<TimedMove>(), &c"timed_move")?;
            let is_finished = timed_move.is_finished().into();
            let progress = timed_move.progress();
            Ok(sinew_timed_move_report { progress, is_finished, reserved: [0; 2] })
        })
    }
}
