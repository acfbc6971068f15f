//! Articulations
//!
//! An articulation adds degrees of freedom, limits and couplings to a 3D rig. Its values are an
//! array in the order of the joints: a sinew_angle for a hinge, a sinew_fx for a slide, three angles
//! for a ball or a free joint, and three lengths and then three angles for a floating one.
//!
//! @choice JointKind = SINEW_JOINT_*
//! @choices sinew_joint_motion.kind: JointKind

use crate::error::{ErrorKind, Result};
use crate::ffi::base::{sinew_error, sinew_status};
use crate::ffi::boundary::{Claims, compute, read, run};
use crate::math::{Quat, Transform3};
use crate::skeleton::{Articulation, Coupling, Joint3, JointMotion, JointValue, Rig3};

/// A joint that does not move.
pub const SINEW_JOINT_FIXED: u32 = 0;
/// A joint that rotates about its axis.
pub const SINEW_JOINT_HINGE: u32 = 1;
/// A joint that moves along its axis.
pub const SINEW_JOINT_SLIDE: u32 = 2;
/// A joint that twists about its axis, and then swings the axis within a cone. Its values are the
/// x, y and z of one vector: the part along the axis is the twist, and the part across it is the
/// swing's own axis times its angle.
pub const SINEW_JOINT_BALL: u32 = 3;
/// A joint that rotates any way but stays in place; for six degrees of freedom see
/// SINEW_JOINT_FLOATING. Its values are a rotation vector: the axis times the angle.
pub const SINEW_JOINT_FREE: u32 = 4;
/// A joint that moves and rotates any way. Its values are three lengths that are added to its rest
/// position, in its parent's space, and a rotation vector.
pub const SINEW_JOINT_FLOATING: u32 = 5;

/// The most couplings that an articulation can have.
pub const SINEW_MAX_COUPLINGS: u32 = 256;

/// A rig with degrees of freedom, limits and couplings. Every call checks it.
///
/// @buffers joints[joint_count], motions[joint_count], couplings[coupling_count]
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct sinew_articulation {
    /// The rig.
    pub joints: *const Joint3,
    /// How each joint moves.
    pub motions: *const JointMotion,
    /// The number of joints.
    pub joint_count: usize,
    /// In the order that sinew_couplings_sort gives.
    pub couplings: *const Coupling,
    /// The number of couplings, which may be 0.
    pub coupling_count: usize,
}

/// Takes three claims.
pub(in crate::ffi) unsafe fn borrow_articulation<'a, const N: usize>(
    pointer: *const sinew_articulation,
    claims: &mut Claims<N>,
) -> Result<Articulation<'a>> {
    unsafe {
        let tables = read(pointer, &c"articulation")?;
        let rig = Rig3::new(claims.slice(tables.joints, tables.joint_count, &c"joints")?)?;
        let motions = claims.slice(tables.motions, tables.joint_count, &c"motions")?;
        let couplings = claims.slice(tables.couplings, tables.coupling_count, &c"couplings")?;
        Articulation::new(rig, motions)?.with_couplings(couplings)
    }
}

/// Puts couplings in the order that an articulation needs: those of one follower together, and
/// before any in which it leads. After a cycle, the error's index is that of a coupling on it, in the
/// array as it is left.
///
/// @buffers couplings[coupling_count]
/// @fails CouplingCycle
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_couplings_sort(
    couplings: *mut Coupling,
    coupling_count: usize,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            Coupling::sort(Claims::<1>::new().slice_mut(
                couplings,
                coupling_count,
                &c"couplings",
            )?)
        })
    }
}

/// The legal rotation nearest to `from_rest`, which is what follows the joint's rest rotation. One
/// that is legal but for rounding keeps its bits, and zero counts as no rotation.
///
/// @fails InvalidLimit, ZeroLength
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_joint_motion_limit_rotation(
    motion: *const JointMotion,
    from_rest: *const Quat,
    out: *mut Quat,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        compute(out, error, || {
            let motion = read(motion, &c"motion")?;
            motion.fault().map_or(Ok(()), |kind| Err(kind.of(&c"motion")))?;
            Ok(motion.limit_rotation(read(from_rest, &c"from_rest")?))
        })
    }
}

/// Checks an articulation, as every other call does too, and gives the number of its values.
///
/// @fails CouplingCycle, IndexOutOfRange, InvalidCoupling, InvalidLimit, OutOfRange, ParentOrder
/// @fails ZeroLength
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_articulation_value_count(
    articulation: *const sinew_articulation,
    out: *mut u32,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        compute(out, error, || {
            Ok(borrow_articulation(articulation, &mut Claims::<3>::new())?.value_count() as u32)
        })
    }
}

/// The index of a joint's first value: the number of those before it.
///
/// @fails CouplingCycle, IndexOutOfRange, InvalidCoupling, InvalidLimit, OutOfRange, ParentOrder
/// @fails ZeroLength
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_articulation_first_value(
    articulation: *const sinew_articulation,
    joint: u16,
    out: *mut u32,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        compute(out, error, || {
            let own =
                borrow_articulation(articulation, &mut Claims::<3>::new())?.value_range(joint);
            own.map(|own| own.start as u32).ok_or(ErrorKind::IndexOutOfRange.of(&c"joint"))
        })
    }
}

/// Writes the values in the middle of every range that limits and couplings leave. They are 0 where
/// there are no limits.
///
/// @buffers values[value_count]
/// @fails CouplingCycle, IndexOutOfRange, InvalidCoupling, InvalidLimit, OutOfRange, ParentOrder
/// @fails LengthMismatch, ZeroLength
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_articulation_mid_range(
    articulation: *const sinew_articulation,
    values: *mut JointValue,
    value_count: usize,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let mut claims = Claims::<4>::new();
            let articulation = borrow_articulation(articulation, &mut claims)?;
            articulation.mid_range(claims.slice_mut(values, value_count, &c"values")?)
        })
    }
}

/// Moves each joint that is outside its limits to the nearest legal value, and sets each follower
/// from its leaders. A hinge with less than a turn of range goes by direction.
///
/// @buffers values[value_count]
/// @fails CouplingCycle, IndexOutOfRange, InvalidCoupling, InvalidLimit, OutOfRange, ParentOrder
/// @fails LengthMismatch, ZeroLength
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_articulation_apply_limits(
    articulation: *const sinew_articulation,
    values: *mut JointValue,
    value_count: usize,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let mut claims = Claims::<4>::new();
            let articulation = borrow_articulation(articulation, &mut claims)?;
            articulation.apply_limits(claims.slice_mut(values, value_count, &c"values")?)
        })
    }
}

/// Writes the pose of these values. Limits and couplings are not applied. A joint or a value that is
/// out of range may leave the pose partly written.
///
/// @buffers values[value_count], pose[joint_count]
/// @fails CouplingCycle, IndexOutOfRange, InvalidCoupling, InvalidLimit, OutOfRange, ParentOrder
/// @fails LengthMismatch, NotUnit, ZeroLength
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_articulation_to_pose(
    articulation: *const sinew_articulation,
    values: *const JointValue,
    value_count: usize,
    pose: *mut Transform3,
    joint_count: usize,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let mut claims = Claims::<5>::new();
            let articulation = borrow_articulation(articulation, &mut claims)?;
            let values = claims.slice(values, value_count, &c"values")?;
            articulation.to_pose(values, claims.slice_mut(pose, joint_count, &c"pose")?)
        })
    }
}

/// Writes the values that come nearest to a pose: what a joint cannot do is dropped. Limits and
/// couplings are not applied. A joint that is out of range may leave the values partly
/// written.
///
/// @buffers pose[joint_count], values[value_count]
/// @fails CouplingCycle, IndexOutOfRange, InvalidCoupling, InvalidLimit, OutOfRange, ParentOrder
/// @fails LengthMismatch, NotUnit, ZeroLength
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_articulation_to_values(
    articulation: *const sinew_articulation,
    pose: *const Transform3,
    joint_count: usize,
    values: *mut JointValue,
    value_count: usize,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let mut claims = Claims::<5>::new();
            let articulation = borrow_articulation(articulation, &mut claims)?;
            let pose = claims.slice(pose, joint_count, &c"pose")?;
            articulation.to_values(pose, claims.slice_mut(values, value_count, &c"values")?)
        })
    }
}
