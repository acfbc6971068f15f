//! 3D rigs and poses
//!
//! A rig is a constant array of joints, each parent before its children. A pose is an array of
//! local transforms, one for each joint. A rest scale under 1/256 that is no power of two is refused
//! above a bone of 64 or longer, since a sinew_fx cannot hold it: multiply it into the positions.

use crate::error::Result;
use crate::ffi::base::{sinew_error, sinew_status};
use crate::ffi::boundary::{Claims, compute, run};
use crate::math::{Affine3, Transform3};
use crate::skeleton::{BindPose, Joint3, Rig3};

/// The parent of a root.
pub const SINEW_NO_PARENT: u16 = 0xFFFF;

/// The joints of a skin in the mesh's own space, in any order, for binding and unwrapping.
///
/// @buffers parents[joint_count], frames[joint_count]
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct sinew_bind_pose {
    /// Each joint's parent, or SINEW_NO_PARENT.
    pub parents: *const u16,
    /// Each joint's map from its own space to the mesh's: the inverse of its inverse bind matrix.
    pub frames: *const Affine3,
    /// The number of joints, from 1 to 65535.
    pub joint_count: usize,
}

impl sinew_bind_pose {
    /// Takes two claims.
    pub(in crate::ffi) unsafe fn borrow<'a, const N: usize>(
        &self,
        claims: &mut Claims<N>,
    ) -> Result<BindPose<'a>> {
        let parents = unsafe { claims.slice(self.parents, self.joint_count, &c"parents")? };
        BindPose::new(parents, unsafe { claims.slice(self.frames, self.joint_count, &c"frames")? })
    }
}

/// Writes every joint's rest transform to `pose`.
///
/// @buffers joints[joint_count], pose[joint_count]
/// @fails OutOfRange, ParentOrder
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_rig3_rest_pose(
    joints: *const Joint3,
    joint_count: usize,
    pose: *mut Transform3,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let mut claims = Claims::<2>::new();
            let rig = Rig3::new(claims.slice(joints, joint_count, &c"joints")?)?;
            rig.rest_pose(claims.slice_mut(pose, joint_count, &c"pose")?)
        })
    }
}

/// Writes each joint's matrix in model space to `world`. A joint that is out of range or whose
/// rotation is not of length 1 may leave the matrices partly written.
///
/// @buffers joints[joint_count], pose[joint_count], world[joint_count]
/// @fails NotUnit, OutOfRange, ParentOrder
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_rig3_forward_kinematics(
    joints: *const Joint3,
    joint_count: usize,
    pose: *const Transform3,
    world: *mut Affine3,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let mut claims = Claims::<3>::new();
            let rig = Rig3::new(claims.slice(joints, joint_count, &c"joints")?)?;
            let pose = claims.slice(pose, joint_count, &c"pose")?;
            rig.forward_kinematics(pose, claims.slice_mut(world, joint_count, &c"world")?)
        })
    }
}

/// One joint's matrix in model space. Its last bits can differ from forward kinematics'.
///
/// @buffers joints[joint_count], pose[joint_count]
/// @fails IndexOutOfRange, NotUnit, OutOfRange, ParentOrder
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_rig3_world_matrix(
    joints: *const Joint3,
    joint_count: usize,
    pose: *const Transform3,
    joint: u16,
    out: *mut Affine3,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        compute(out, error, || {
            let mut claims = Claims::<2>::new();
            let rig = Rig3::new(claims.slice(joints, joint_count, &c"joints")?)?;
            rig.world_matrix(claims.slice(pose, joint_count, &c"pose")?, joint)
        })
    }
}
