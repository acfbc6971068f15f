//! FABRIK
//!
//! For ropes, tails and trees with several targets. Lengths and limits hold in every result, and a
//! pose that is already within the tolerance keeps its bits. With limits, FABRIK can come to rest
//! short of a target that could be reached: sinew_chain_solve is the better solver for a limited
//! chain.
//!
//! @choice FabrikLimitKind = SINEW_FABRIK_LIMIT_*
//! @choices sinew_fabrik_limit.kind: FabrikLimitKind

use crate::error::Result;
use crate::ffi::base::{sinew_error, sinew_status};
use crate::ffi::boundary::{Claims, Options, flag, init_options, read, read_options, run};
use crate::ffi::ik::outcome::sinew_ik_report;
use crate::ik::{
    FabrikJoint, FabrikLimit, FabrikOptions, fabrik_from_pose, fabrik_scratch_len, fabrik_to_pose,
    fabrik_tree_scratch_len, solve_fabrik, solve_fabrik_tree,
};
use crate::math::{Affine3, Fx, Quat, Transform3, Vec3};
use crate::skeleton::{Joint3, Rig3};

/// No limit: a ball joint.
pub const SINEW_FABRIK_LIMIT_NONE: u32 = 0;
/// The joint rotates only about `axis`, by `min` to `max` from its rest rotation.
pub const SINEW_FABRIK_LIMIT_HINGE: u32 = 1;
/// The bone from the joint to its first child stays within `max` of `axis`.
pub const SINEW_FABRIK_LIMIT_CONE: u32 = 2;

const _: () = assert!(
    SINEW_FABRIK_LIMIT_HINGE == FabrikLimit::HINGE && SINEW_FABRIK_LIMIT_CONE == FabrikLimit::CONE
);

/// How FABRIK searches.
///
/// @switches free_root
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct sinew_fabrik_options {
    /// The size of this struct in bytes, which its `_init` function sets.
    pub struct_size: u32,
    /// The most iterations, at least 1. The default is 10.
    pub max_iterations: u32,
    /// How near each end must come to its target. The default is 0.001; one below
    /// sinew_ik_least_tolerance is raised to that.
    pub tolerance: Fx,
    /// Whether the root may be dragged along, as a rope's or a snake's is.
    pub free_root: u32,
}

impl Options for sinew_fabrik_options {
    const DEFAULT: Self = {
        let FabrikOptions { max_iterations, tolerance, free_root } = FabrikOptions::new();
        Self { struct_size: 0, max_iterations, tolerance, free_root: free_root as u32 }
    };
}

unsafe fn read_fabrik_options(options: *const sinew_fabrik_options) -> Result<FabrikOptions> {
    let sinew_fabrik_options { max_iterations, tolerance, free_root, .. } =
        unsafe { read_options(options)? };
    Ok(FabrikOptions { max_iterations, tolerance, free_root: flag(free_root, &c"free_root")? })
}

/// Writes the defaults; `size` is sizeof *options.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_fabrik_options_init(
    options: *mut sinew_fabrik_options,
    size: usize,
) -> sinew_status {
    unsafe { init_options(options, size) }
}

/// The words of scratch that sinew_fabrik_solve needs; saturated.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_fabrik_scratch_len(joint_count: usize) -> usize {
    fabrik_scratch_len(joint_count)
}

/// Moves a chain of bare points, from the root to the tip, so that the tip meets `target`. There is
/// one length for each bone, one fewer than there are joints. `turns` is null or has `length_count`
/// elements, and takes the shortest rotation from each bone's old direction to its new one. `report`
/// may be null.
///
/// @buffers lengths[length_count], scratch[scratch_len], joints[joint_count], turns[length_count]
/// @fails BufferTooSmall, ChainTooShort, DegenerateChain, InvalidOption, LengthMismatch, OutOfRange
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_fabrik_solve(
    lengths: *const Fx,
    length_count: usize,
    target: *const Vec3,
    options: *const sinew_fabrik_options,
    scratch: *mut u32,
    scratch_len: usize,
    joints: *mut Vec3,
    joint_count: usize,
    turns: *mut Quat,
    report: *mut sinew_ik_report,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let (target, options) = (read(target, &c"target")?, read_fabrik_options(options)?);
            let mut claims = Claims::<5>::new();
            let lengths = claims.slice(lengths, length_count, &c"lengths")?;
            let scratch = claims.slice_mut(scratch, scratch_len, &c"scratch")?;
            let joints = claims.slice_mut(joints, joint_count, &c"joints")?;
            let turns = claims.optional_slice_mut(turns, length_count, &c"turns")?;
            let out = claims.optional_out(report, &c"report")?;
            Ok(out.report(solve_fabrik(lengths, target, &options, scratch, joints, turns)?))
        })
    }
}

/// The words of scratch that sinew_fabrik_tree_solve needs; saturated.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_fabrik_tree_scratch_len(joint_count: usize) -> usize {
    fabrik_tree_scratch_len(joint_count)
}

/// Rotates the joints of a chain or a tree so that each end meets its target. An end is a joint with
/// no child, and there is one target for each, in the order of the joints. `rotations` holds each
/// joint's local rotation, before and after. The first of `positions` is where the root is; all
/// `joint_count` are written. `report` may be null; its distance is the largest.
///
/// @buffers joints[joint_count], targets[target_count], scratch[scratch_len]
/// @buffers positions[joint_count], rotations[joint_count]
/// @fails BufferTooSmall, ChainTooShort, DegenerateChain, InvalidLimit, InvalidOption
/// @fails LengthMismatch, NotUnit, OutOfRange, ParentOrder
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_fabrik_tree_solve(
    joints: *const FabrikJoint,
    joint_count: usize,
    targets: *const Vec3,
    target_count: usize,
    options: *const sinew_fabrik_options,
    scratch: *mut u32,
    scratch_len: usize,
    positions: *mut Vec3,
    rotations: *mut Quat,
    report: *mut sinew_ik_report,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let options = read_fabrik_options(options)?;
            let mut claims = Claims::<6>::new();
            let joints = claims.slice(joints, joint_count, &c"joints")?;
            let targets = claims.slice(targets, target_count, &c"targets")?;
            let scratch = claims.slice_mut(scratch, scratch_len, &c"scratch")?;
            let positions = claims.slice_mut(positions, joint_count, &c"positions")?;
            let rotations = claims.slice_mut(rotations, joint_count, &c"rotations")?;
            let out = claims.optional_out(report, &c"report")?;
            Ok(out.report(solve_fabrik_tree(
                joints, targets, &options, scratch, positions, rotations,
            )?))
        })
    }
}

/// Builds the arguments of sinew_fabrik_tree_solve, in model space, from some joints of a posed rig.
/// `world` is the pose's forward kinematics. `bones` lists the root and then joints that descend
/// from it, each after its listed ancestors; joints left out between them stay rigid. A bone's
/// parent may be mirrored, but must be scaled alike on all axes. `limits` may be null; its axes are
/// in the space of each bone's parent in the rig. It and the outputs have `bone_count` elements.
///
/// @buffers joints[joint_count], pose[joint_count], world[joint_count], bones[bone_count]
/// @buffers limits[bone_count], tree[bone_count], positions[bone_count], rotations[bone_count]
/// @fails ChainTooShort, Duplicate, IndexOutOfRange, InvalidLimit, NotDescendant, NotUnit
/// @fails OutOfRange, ParentOrder
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_fabrik_from_pose(
    joints: *const Joint3,
    joint_count: usize,
    pose: *const Transform3,
    world: *const Affine3,
    bones: *const u16,
    bone_count: usize,
    limits: *const FabrikLimit,
    tree: *mut FabrikJoint,
    positions: *mut Vec3,
    rotations: *mut Quat,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let mut claims = Claims::<8>::new();
            fabrik_from_pose(
                &Rig3::new(claims.slice(joints, joint_count, &c"joints")?)?,
                claims.slice(pose, joint_count, &c"pose")?,
                claims.slice(world, joint_count, &c"world")?,
                claims.slice(bones, bone_count, &c"bones")?,
                claims.optional_slice(limits, bone_count, &c"limits")?,
                claims.slice_mut(tree, bone_count, &c"tree")?,
                claims.slice_mut(positions, bone_count, &c"positions")?,
                claims.slice_mut(rotations, bone_count, &c"rotations")?,
            )
        })
    }
}

/// Writes a solved tree that sinew_fabrik_from_pose built into the pose: each bone's local rotation,
/// and the first bone's local position if the root has moved. `positions` and `rotations` have
/// `bone_count` elements.
///
/// @buffers joints[joint_count], bones[bone_count], positions[bone_count], rotations[bone_count]
/// @buffers pose[joint_count]
/// @fails IndexOutOfRange, NotUnit, OutOfRange, ParentOrder, Singular
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_fabrik_to_pose(
    joints: *const Joint3,
    joint_count: usize,
    bones: *const u16,
    bone_count: usize,
    positions: *const Vec3,
    rotations: *const Quat,
    pose: *mut Transform3,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let mut claims = Claims::<5>::new();
            fabrik_to_pose(
                &Rig3::new(claims.slice(joints, joint_count, &c"joints")?)?,
                claims.slice(bones, bone_count, &c"bones")?,
                claims.slice(positions, bone_count, &c"positions")?,
                claims.slice(rotations, bone_count, &c"rotations")?,
                claims.slice_mut(pose, joint_count, &c"pose")?,
            )
        })
    }
}
