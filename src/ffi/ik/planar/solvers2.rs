//! 2D two-bone IK and CCD
//!
//! Targets are in world space. Both solvers work under mirrored and non-uniform scale, and change
//! only rotations. Their `report`, which may be null, is of the pose as written, after `mix`.

use crate::error::{ErrorKind, Result, ensure};
use crate::ffi::base::{sinew_error, sinew_status};
use crate::ffi::boundary::{
    Claims, Options, check_pointer, flag, init_options, read, read_options, run,
};
use crate::ffi::ik::outcome::sinew_ik_report;
use crate::ffi::skeleton::planar::skeleton2::{borrow_skeleton, sinew_skeleton2};
use crate::ik::{
    Ccd2Options, TwoBone2Options, ccd2_scratch_len, solve_ccd2, solve_two_bone2,
    solve_two_bone2_pose,
};
use crate::math::{Angle, Fx, Vec2};

/// The pose of a limb in the plane.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct sinew_two_bone2_result {
    /// The upper segment's direction from +x, above -180 and up to 180 degrees.
    pub upper: Angle,
    /// The lower segment's angle from the upper: 0 to -180 degrees, or flipped 0 to 180.
    pub lower: Angle,
    /// Its distance is how far the target lies outside the limb's reach.
    pub report: sinew_ik_report,
    /// Written as 0.
    pub reserved: [u32; 2],
}

/// The options of sinew_two_bone2_solve_pose.
///
/// @switches flip
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct sinew_two_bone2_options {
    /// The size of this struct in bytes, which its `_init` function sets.
    pub struct_size: u32,
    /// 1 puts the upper segment at a negative angle from the line from root to target, not a
    /// positive one. Under matrix inheritance that is judged in the upper bone's parent's space.
    pub flip: u32,
    /// From 0, the incoming pose, to 1, the solved one (the default).
    pub mix: Fx,
}

impl Options for sinew_two_bone2_options {
    const DEFAULT: Self = Self { struct_size: 0, flip: 0, mix: TwoBone2Options::new().mix };
}

impl sinew_two_bone2_options {
    pub(super) unsafe fn read(options: *const Self) -> Result<TwoBone2Options> {
        let Self { flip, mix, .. } = unsafe { read_options(options)? };
        Ok(TwoBone2Options { flip: flag(flip, &c"flip")?, mix })
    }
}

/// The options of sinew_ccd2_solve.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct sinew_ccd2_options {
    /// The size of this struct in bytes, which its `_init` function sets.
    pub struct_size: u32,
    /// The bones that rotate, from the tip bone upwards: 1 to 65535, and 2 by default. The chain stops
    /// at the skeleton.
    pub chain_length: u32,
    /// The most rounds over the chain, at least 1; 10 by default.
    pub max_iterations: u32,
    /// The world distance that counts as reached; 1 by default, which suits pixels.
    pub tolerance: Fx,
    /// From 0, the incoming pose, to 1, the solved one (the default).
    pub mix: Fx,
}

impl Options for sinew_ccd2_options {
    const DEFAULT: Self = {
        let Ccd2Options { chain_length, max_iterations, tolerance, mix } = Ccd2Options::new();
        Self { struct_size: 0, chain_length: chain_length as u32, max_iterations, tolerance, mix }
    };
}

impl sinew_ccd2_options {
    pub(super) unsafe fn read(options: *const Self) -> Result<Ccd2Options> {
        let Self { chain_length, max_iterations, tolerance, mix, .. } =
            unsafe { read_options(options)? };
        ensure(chain_length <= u16::MAX.into(), ErrorKind::InvalidOption.of(&c"chain_length"))?;
        Ok(Ccd2Options { chain_length: chain_length as u16, max_iterations, tolerance, mix })
    }
}

/// Bends a limb that is rooted at the origin, with no skeleton: the cheapest solver. The upper
/// segment lies at a positive angle from the line to the target, or with `flip` at a negative one.
/// A target too far or too near gives the closest pose, and SINEW_OUT_OF_REACH.
///
/// @switches flip
/// @fails LowerSegmentZero, OutOfRange, UpperSegmentZero
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_two_bone2_solve(
    upper_length: Fx,
    lower_length: Fx,
    target: *const Vec2,
    flip: u32,
    out: *mut sinew_two_bone2_result,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            check_pointer(out, &c"out")?;
            let (target, flip) = (read(target, &c"target")?, flag(flip, &c"flip")?);
            let limb = solve_two_bone2(upper_length, lower_length, target, flip)?;
            let (upper, lower, report) = (limb.upper, limb.lower, limb.report.into());
            out.write(sinew_two_bone2_result { upper, lower, report, reserved: [0; 2] });
            Ok(limb.report.outcome)
        })
    }
}

/// Writes the defaults; `size` is sizeof *options.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_two_bone2_options_init(
    options: *mut sinew_two_bone2_options,
    size: usize,
) -> sinew_status {
    unsafe { init_options(options, size) }
}

/// Rotates `upper` and its child `lower` so that the lower's tip meets the target, or comes as near as
/// it can. The upper segment runs to where the lower bone sits. Angle limits play no part.
///
/// @fails IndexOutOfRange, InvalidLimit, InvalidOption, LowerSegmentZero, NotAdjacent, OutOfRange
/// @fails ParentOrder, Singular, UpperSegmentZero
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_two_bone2_solve_pose(
    skeleton: *const sinew_skeleton2,
    upper: u16,
    lower: u16,
    target: *const Vec2,
    options: *const sinew_two_bone2_options,
    report: *mut sinew_ik_report,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let (target, options) =
                (read(target, &c"target")?, sinew_two_bone2_options::read(options)?);
            let mut claims = Claims::<4>::new();
            let mut skeleton = borrow_skeleton(skeleton, &mut claims)?;
            let out = claims.optional_out(report, &c"report")?;
            Ok(out.report(solve_two_bone2_pose(&mut skeleton, upper, lower, target, &options)?))
        })
    }
}

/// Writes the defaults; `size` is sizeof *options.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_ccd2_options_init(
    options: *mut sinew_ccd2_options,
    size: usize,
) -> sinew_status {
    unsafe { init_options(options, size) }
}

/// The words of scratch that sinew_ccd2_solve needs for a chain of this many bones.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_ccd2_scratch_len(chain_length: usize) -> usize {
    ccd2_scratch_len(chain_length)
}

/// Rotates each bone from `tip` upwards in turn, to swing that bone's tip towards the target. Bones
/// with limits end within them, and a pose that cannot be bettered keeps its bits.
///
/// @buffers scratch[scratch_len]
/// @fails BufferTooSmall, ChainTooShort, DegenerateChain, IndexOutOfRange, InvalidLimit
/// @fails InvalidOption, OutOfRange, ParentOrder, Singular
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_ccd2_solve(
    skeleton: *const sinew_skeleton2,
    tip: u16,
    target: *const Vec2,
    options: *const sinew_ccd2_options,
    scratch: *mut u32,
    scratch_len: usize,
    report: *mut sinew_ik_report,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let (target, options) = (read(target, &c"target")?, sinew_ccd2_options::read(options)?);
            let mut claims = Claims::<5>::new();
            let mut skeleton = borrow_skeleton(skeleton, &mut claims)?;
            let scratch = claims.slice_mut(scratch, scratch_len, &c"scratch")?;
            let out = claims.optional_out(report, &c"report")?;
            Ok(out.report(solve_ccd2(&mut skeleton, tip, target, &options, scratch)?))
        })
    }
}
