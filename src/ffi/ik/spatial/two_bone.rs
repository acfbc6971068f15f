//! 3D two-bone IK
//!
//! An arm or a leg, in closed form: on bare positions, on an engine's own world matrices, or on a
//! rig's pose. A limb that already lies as asked is left exactly as it is.

use crate::error::Result;
use crate::ffi::base::{sinew_error, sinew_status};
use crate::ffi::boundary::{
    Claims, Options, borrow, check_pointer, flag, in_place, init_options, read, read_optional,
    read_options, run,
};
use crate::ffi::ik::outcome::sinew_ik_report;
use crate::ik::{
    Limb3, Limb3Batch, Limb3Turns, Outcome, TwoBone3Options, TwoBone3Result, solve_two_bone3,
    solve_two_bone3_batch_into, solve_two_bone3_lean, solve_two_bone3_local, solve_two_bone3_pose,
    solve_two_bone3_world,
};
use crate::math::{Affine3, Angle, Dir3, Fx, Quat, Transform3, Vec3};
use crate::skeleton::{Joint3, Rig3};

/// How a limb reaches.
///
/// @switches use_pole, keep_side
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct sinew_two_bone3_options {
    /// The size of this struct in bytes, which its `_init` function sets.
    pub struct_size: u32,
    /// Whether `pole` is used. With no pole, or one on the line from the root to the target, the
    /// limb's plane follows the tip along the shortest arc.
    pub use_pole: u32,
    /// A point, in the target's space, that the mid joint bends towards.
    pub pole: Vec3,
    /// The axis about which a positive rotation bends a limb that comes in straight: in the target's
    /// space for sinew_two_bone3_solve, and in the mid joint's own space otherwise. With 0, 0, 0,
    /// the default, a straight limb bends in the plane of the target.
    pub hinge_axis: Dir3,
    /// A rotation of the bend plane about the line from the root to the target.
    pub twist: Angle,
    /// The last fraction of the reach, from 0 (the default) to 1, in which the tip falls behind the
    /// target so that the limb does not snap straight.
    pub soften: Fx,
    /// How much of the solution to apply, from 0 to 1, the default.
    pub mix: Fx,
    /// Whether the mid joint stays on its present side when the pole comes to lie on the other.
    pub keep_side: u32,
}

impl Options for sinew_two_bone3_options {
    const DEFAULT: Self = {
        let TwoBone3Options { twist, soften, mix, .. } = TwoBone3Options::new();
        let (pole, hinge_axis) = (Vec3::ZERO, Dir3::ZERO);
        Self { struct_size: 0, use_pole: 0, pole, hinge_axis, twist, soften, mix, keep_side: 0 }
    };
}

#[cfg_attr(target_pointer_width = "64", inline(always))]
unsafe fn read_two_bone_options(
    options: *const sinew_two_bone3_options,
) -> Result<TwoBone3Options> {
    let options = unsafe { read_options(options)? };
    Ok(TwoBone3Options {
        pole: flag(options.use_pole, &c"use_pole")?.then_some(options.pole),
        hinge_axis: Some(options.hinge_axis).filter(|&axis| axis != Dir3::ZERO),
        twist: options.twist,
        soften: options.soften,
        mix: options.mix,
        keep_side: flag(options.keep_side, &c"keep_side")?,
    })
}

/// A solved limb, in the target's space.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct sinew_two_bone3_result {
    /// The rotation of the upper bone: its new orientation is upper * old.
    pub upper: Quat,
    /// The whole rotation of the lower bone, with what it inherits: its new orientation is lower * old.
    pub lower: Quat,
    /// The new mid joint.
    pub mid: Vec3,
    /// The new tip.
    pub tip: Vec3,
    /// How near the tip came.
    pub report: sinew_ik_report,
    /// Written as 0.
    pub reserved: [u32; 2],
}

/// The rotations that solve a limb, each in its joint's own space: the new local rotation is
/// old * rotation.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct sinew_limb3_turns {
    /// The rotation of the root joint.
    pub upper: Quat,
    /// The rotation of the mid joint.
    pub lower: Quat,
    /// How near the tip came.
    pub report: sinew_ik_report,
    /// Written as 0.
    pub reserved: [u32; 2],
}

impl From<Limb3Turns> for sinew_limb3_turns {
    #[inline]
    fn from(Limb3Turns { upper, lower, report }: Limb3Turns) -> Self {
        Self { upper, lower, report: report.into(), reserved: [0; 2] }
    }
}

/// Writes the defaults; `size` is sizeof *options.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_two_bone3_options_init(
    options: *mut sinew_two_bone3_options,
    size: usize,
) -> sinew_status {
    unsafe { init_options(options, size) }
}

/// Brings a limb's tip to `target`, or as near as it can come.
///
/// @fails InvalidOption, LowerSegmentZero, OutOfRange, UpperSegmentZero, ZeroLength
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_two_bone3_solve(
    limb: *const Limb3,
    target: *const Vec3,
    options: *const sinew_two_bone3_options,
    out: *mut sinew_two_bone3_result,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            check_pointer(out, &c"out")?;
            let (limb, target) = (borrow(limb, &c"limb")?, borrow(target, &c"target")?);
            let options = read_two_bone_options(options);
            let solved = solve_two_bone3(limb, *target, in_place(&options)?);
            Ok(write_result(in_place(&solved)?, out))
        })
    }
}

/// sinew_two_bone3_solve with no option but a pole, which may be null, and the same result to the
/// last bit. Firmware that calls only this links no twist, softening or mix.
///
/// @fails LowerSegmentZero, OutOfRange, UpperSegmentZero
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_two_bone3_solve_lean(
    limb: *const Limb3,
    target: *const Vec3,
    pole: *const Vec3,
    out: *mut sinew_two_bone3_result,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            check_pointer(out, &c"out")?;
            let (limb, target) = (borrow(limb, &c"limb")?, borrow(target, &c"target")?);
            let solved = solve_two_bone3_lean(limb, *target, read_optional(pole, &c"pole")?);
            Ok(write_result(in_place(&solved)?, out))
        })
    }
}

#[inline(always)]
unsafe fn write_result(solved: &TwoBone3Result, out: *mut sinew_two_bone3_result) -> Outcome {
    unsafe {
        (&raw mut (*out).upper).write(solved.upper);
        (&raw mut (*out).lower).write(solved.lower);
        (&raw mut (*out).mid).write(solved.mid);
        (&raw mut (*out).tip).write(solved.tip);
        (&raw mut (*out).report).write(solved.report.into());
        // Joined to the report's zeros, these would make firmware link `memset`.
        (&raw mut (*out).reserved).write_volatile([0; 2]);
    }
    solved.report.outcome
}

/// For an engine with a skeleton of its own: from the matrices of the root and mid joints and the
/// tip's position, all in the target's space, to changes for the local rotations. Other joints may lie
/// between the three. The matrices may mirror, but must scale all axes alike, and so must each of
/// the two joints' own scales, signs included.
///
/// @fails InvalidOption, LowerSegmentZero, OutOfRange, Singular, UpperSegmentZero, ZeroLength
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_two_bone3_solve_local(
    root: *const Affine3,
    mid: *const Affine3,
    tip: *const Vec3,
    target: *const Vec3,
    options: *const sinew_two_bone3_options,
    out: *mut sinew_limb3_turns,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            check_pointer(out, &c"out")?;
            let (root, mid) = (borrow(root, &c"root")?, borrow(mid, &c"mid")?);
            let (tip, target) = (read(tip, &c"tip")?, read(target, &c"target")?);
            let turns =
                solve_two_bone3_local(root, mid, tip, target, &read_two_bone_options(options)?)?;
            out.write(turns.into());
            Ok(turns.report.outcome)
        })
    }
}

/// sinew_two_bone3_solve_local for many limbs, such as the legs of a crowd, with the same result to
/// the last bit. `poles` and `mixes`, unless null, take the place of those of the options. The status
/// is SINEW_OK if every limb reached. An error names the limb; those before it have been written.
///
/// @buffers roots[limb_count], mids[limb_count], tips[limb_count], targets[limb_count]
/// @buffers poles[limb_count], mixes[limb_count], out[limb_count]
/// @fails InvalidOption, LowerSegmentZero, OutOfRange, Singular, UpperSegmentZero, ZeroLength
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_two_bone3_solve_batch(
    roots: *const Affine3,
    limb_count: usize,
    mids: *const Affine3,
    tips: *const Vec3,
    targets: *const Vec3,
    poles: *const Vec3,
    mixes: *const Fx,
    options: *const sinew_two_bone3_options,
    out: *mut sinew_limb3_turns,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let (options, mut claims) = (read_two_bone_options(options)?, Claims::<7>::new());
            let limbs = Limb3Batch {
                roots: claims.slice(roots, limb_count, &c"roots")?,
                mids: claims.slice(mids, limb_count, &c"mids")?,
                tips: claims.slice(tips, limb_count, &c"tips")?,
                targets: claims.slice(targets, limb_count, &c"targets")?,
                poles: claims.optional_slice(poles, limb_count, &c"poles")?,
                mixes: claims.optional_slice(mixes, limb_count, &c"mixes")?,
            };
            solve_two_bone3_batch_into(
                &limbs,
                &options,
                claims.slice_mut(out, limb_count, &c"out")?,
            )
        })
    }
}

/// sinew_two_bone3_solve_local within a frame: rotates the joints `root` and `mid` of `pose`, given
/// the matrices in model space that forward kinematics made of it. Those of `root` and of all under
/// it are then out of date. Each of the three must descend from the one before it; with no rig, only
/// their order is checked. `report` may be null.
///
/// @buffers world[joint_count], pose[joint_count]
/// @fails IndexOutOfRange, InvalidOption, LowerSegmentZero, NotDescendant, NotUnit, OutOfRange
/// @fails Singular, UpperSegmentZero, ZeroLength
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_two_bone3_solve_world(
    world: *const Affine3,
    joint_count: usize,
    root: u16,
    mid: u16,
    tip: u16,
    target: *const Vec3,
    options: *const sinew_two_bone3_options,
    pose: *mut Transform3,
    report: *mut sinew_ik_report,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let (target, options) = (read(target, &c"target")?, read_two_bone_options(options)?);
            let mut claims = Claims::<3>::new();
            let world = claims.slice(world, joint_count, &c"world")?;
            let pose = claims.slice_mut(pose, joint_count, &c"pose")?;
            let out = claims.optional_out(report, &c"report")?;
            Ok(out.report(solve_two_bone3_world(world, [root, mid, tip], target, &options, pose)?))
        })
    }
}

/// Rotates the joints `root` and `mid` of a pose so that `tip` comes to `target`, which like the pole
/// is in model space. Each of the three descends from the one before it; twist bones may lie
/// between, and any joint may be mirrored or scaled. `report` may be null.
///
/// @buffers joints[joint_count], pose[joint_count]
/// @fails IndexOutOfRange, InvalidOption, LowerSegmentZero, NotDescendant, NotUnit, OutOfRange
/// @fails ParentOrder, Singular, UpperSegmentZero, ZeroLength
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_two_bone3_solve_pose(
    joints: *const Joint3,
    joint_count: usize,
    root: u16,
    mid: u16,
    tip: u16,
    target: *const Vec3,
    options: *const sinew_two_bone3_options,
    pose: *mut Transform3,
    report: *mut sinew_ik_report,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let (target, options) = (read(target, &c"target")?, read_two_bone_options(options)?);
            let mut claims = Claims::<3>::new();
            let rig = Rig3::new(claims.slice(joints, joint_count, &c"joints")?)?;
            let pose = claims.slice_mut(pose, joint_count, &c"pose")?;
            let out = claims.optional_out(report, &c"report")?;
            Ok(out.report(solve_two_bone3_pose(&rig, [root, mid, tip], target, &options, pose)?))
        })
    }
}
