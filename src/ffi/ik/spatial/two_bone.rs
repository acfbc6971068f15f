//! 3D two-bone IK
//!
//! An arm or a leg, in closed form: on bare positions, on an engine's own world matrices, or on a
//! rig's pose. A limb that already lies as asked is left exactly as it is.

use crate::error::Result;
use crate::ffi::base::{sinew_error, sinew_status};
use crate::ffi::boundary::{
    Claims, Options, borrow, check_pointer, flag, in_place, init_options, read, read_options, run,
};
use crate::ffi::ik::outcome::sinew_ik_report;
use crate::ik::{
    Limb3, TwoBone3Options, solve_two_bone3, solve_two_bone3_local, solve_two_bone3_pose,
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
            let solved = in_place(&solved)?;
            out.write(sinew_two_bone3_result {
                upper: solved.upper,
                lower: solved.lower,
                mid: solved.mid,
                tip: solved.tip,
                report: solved.report.into(),
                reserved: [0; 2],
            });
            Ok(solved.report.outcome)
        })
    }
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
            let (upper, lower, report) = (turns.upper, turns.lower, turns.report.into());
            out.write(sinew_limb3_turns { upper, lower, report, reserved: [0; 2] });
            Ok(turns.report.outcome)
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
