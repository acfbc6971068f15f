//! Root motion
//!
//! A clip that travels can move the character instead: add its root motion to the character's place
//! in each frame, and show the pose in place. `root` is the rig's root, or the hips if that stays behind.

use super::playback::playback as read_playback;
use super::sampling::{borrow_clip, sinew_clip};
use crate::anim::{RootMotion, RootOptions};
use crate::error::Result;
use crate::ffi::base::{sinew_error, sinew_status};
use crate::ffi::boundary::{Claims, Options, compute, flag, init_options, read_options, run};
use crate::math::{Dir3, Transform3};
use crate::skeleton::{Joint3, Rig3};

/// Which of a root joint's motion moves the whole character.
///
/// @switches extract_heading
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct sinew_root_options {
    /// The size of this struct in bytes, which its `_init` function sets.
    pub struct_size: u32,
    /// The vertical, in model space; +y by default. Motion along it stays in the pose.
    pub up: Dir3,
    /// Whether the joint's rotation about `up` turns the character; 1 by default. Give 0 for hips
    /// that only sway, and for a cartwheel, which has no heading when upside down.
    pub extract_heading: u32,
}

impl Options for sinew_root_options {
    const DEFAULT: Self = {
        let RootOptions { up, extract_heading } = RootOptions::new();
        Self { struct_size: 0, up, extract_heading: extract_heading as u32 }
    };
}

unsafe fn read_root_options(options: *const sinew_root_options) -> Result<RootOptions> {
    let sinew_root_options { up, extract_heading, .. } = unsafe { read_options(options)? };
    Ok(RootOptions { up, extract_heading: flag(extract_heading, &c"extract_heading")? })
}

/// Writes the defaults; `size` is sizeof *options.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_root_options_init(
    options: *mut sinew_root_options,
    size: usize,
) -> sinew_status {
    unsafe { init_options(options, size) }
}

/// How the joint `root` moves the character from one time to another, which may be earlier or any
/// number of laps away.
///
/// @buffers joints[joint_count]
/// @choices playback: Playback
/// @fails IndexOutOfRange, LengthMismatch, Malformed, NotUnit, OutOfRange, ParentOrder, Singular
/// @fails Truncated, UnsupportedVersion, ZeroLength
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_clip_root_motion(
    clip: *const sinew_clip,
    joints: *const Joint3,
    joint_count: usize,
    root: u16,
    options: *const sinew_root_options,
    from_us: i64,
    to_us: i64,
    playback: u32,
    out: *mut RootMotion,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        compute(out, error, || {
            let (options, mut claims) = (read_root_options(options)?, Claims::<2>::new());
            let clip = borrow_clip(clip, &mut claims)?;
            let rig = Rig3::new(claims.slice(joints, joint_count, &c"joints")?)?;
            clip.root_motion(&rig, root, &options, from_us, to_us, read_playback(playback)?)
        })
    }
}

/// Samples a clip without its root motion: the joint `root` stays over the place where it starts. It
/// still rises, falls and leans. A refusal may leave the plain sample in `pose`.
///
/// @buffers joints[joint_count], pose[joint_count]
/// @choices playback: Playback
/// @fails IndexOutOfRange, LengthMismatch, Malformed, NotUnit, OutOfRange, ParentOrder, Singular
/// @fails Truncated, UnsupportedVersion, ZeroLength
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_clip_sample_in_place(
    clip: *const sinew_clip,
    joints: *const Joint3,
    joint_count: usize,
    root: u16,
    options: *const sinew_root_options,
    time_us: i64,
    playback: u32,
    pose: *mut Transform3,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let (options, mut claims) = (read_root_options(options)?, Claims::<3>::new());
            let clip = borrow_clip(clip, &mut claims)?;
            let rig = Rig3::new(claims.slice(joints, joint_count, &c"joints")?)?;
            let pose = claims.slice_mut(pose, joint_count, &c"pose")?;
            clip.sample_in_place(&rig, root, &options, time_us, read_playback(playback)?, pose)
        })
    }
}
