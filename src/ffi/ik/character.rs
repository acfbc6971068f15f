//! Feet and gaze
//!
//! What a character does on top of its animation: standing on uneven ground, and looking at a point.
//! Neither keeps any state, so give each the freshly animated pose of every frame. Joints may be
//! mirrored. A strong non-uniform scale makes them miss, and the report says by how much.

use crate::error::Result;
use crate::ffi::base::{sinew_error, sinew_status};
use crate::ffi::boundary::{Claims, Options, init_options, read, read_options, run};
use crate::ffi::ik::outcome::sinew_ik_report;
use crate::ik::{
    Eye, FeetOptions, GazeJoint, GazeOptions, Ground, Leg, MAX_GAZE_JOINTS, plant_feet, spread_gaze,
};
use crate::math::{Angle, Dir3, Fx, Transform3, Vec3};
use crate::skeleton::{Joint3, Rig3};

/// The most joints and eyes, together, that a gaze is spread over.
pub const SINEW_MAX_GAZE_JOINTS: u32 = 16;
const _: () = assert!(SINEW_MAX_GAZE_JOINTS as usize == MAX_GAZE_JOINTS);

/// How feet are planted.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct sinew_feet_options {
    /// The size of this struct in bytes, which its `_init` function sets.
    pub struct_size: u32,
    /// The direction of heights, in model space; +y by default.
    pub up: Dir3,
    /// The height of the flat floor that the animation was made on; 0 by default.
    pub floor: Fx,
    /// The steepest slope that a foot lies flat on, from 0 to 80 degrees; 45 by default.
    pub max_slope: Angle,
    /// How far the pelvis may be lowered. By default only the knees' ranges limit that.
    pub max_drop: Fx,
    /// How much of the ground's height and slope to follow, from 0 to 1, the default.
    pub mix: Fx,
}

impl Options for sinew_feet_options {
    const DEFAULT: Self = {
        let FeetOptions { up, floor, max_slope, max_drop, mix } = FeetOptions::new();
        Self { struct_size: 0, up, floor, max_slope, max_drop, mix }
    };
}

unsafe fn read_feet_options(options: *const sinew_feet_options) -> Result<FeetOptions> {
    let sinew_feet_options { up, floor, max_slope, max_drop, mix, .. } =
        unsafe { read_options(options)? };
    Ok(FeetOptions { up, floor, max_slope, max_drop, mix })
}

/// What planting did.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct sinew_feet_result {
    /// How far the pelvis moved along up: negative where it was lowered.
    pub pelvis_offset: Fx,
    /// How far the farthest ankle is from its place.
    pub report: sinew_ik_report,
    /// Written as 0.
    pub reserved: [u32; 3],
}

/// Writes the defaults; `size` is sizeof *options.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_feet_options_init(
    options: *mut sinew_feet_options,
    size: usize,
) -> sinew_status {
    unsafe { init_options(options, size) }
}

/// Fits an animated pose to the ground: moves the joint `pelvis` along up, and rotates the hip, the
/// knee and the ankle of each leg below it. Every point of a foot then lies as far from its ground's
/// plane as the animation has it from the floor. Knees stay in their ranges: where that leaves no way,
/// a swinging foot loses lift, and then the foot on the lowest ground hangs above it. `distances` takes
/// each ankle's distance from its place. It and `out` may be null.
///
/// @buffers joints[joint_count], pose[joint_count]
/// @buffers legs[leg_count], grounds[leg_count], distances[leg_count]
/// @fails Duplicate, Empty, IndexOutOfRange, InvalidLimit, InvalidOption, LowerSegmentZero
/// @fails NotDescendant, NotUnit, OutOfRange, Parallel, ParentOrder, Singular, UpperSegmentZero
/// @fails ZeroLength
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_feet_plant(
    joints: *const Joint3,
    joint_count: usize,
    pelvis: u16,
    legs: *const Leg,
    leg_count: usize,
    grounds: *const Ground,
    options: *const sinew_feet_options,
    pose: *mut Transform3,
    distances: *mut Fx,
    out: *mut sinew_feet_result,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let (options, mut claims) = (read_feet_options(options)?, Claims::<6>::new());
            let rig = Rig3::new(claims.slice(joints, joint_count, &c"joints")?)?;
            let legs = claims.slice(legs, leg_count, &c"legs")?;
            let grounds = claims.slice(grounds, leg_count, &c"grounds")?;
            let pose = claims.slice_mut(pose, joint_count, &c"pose")?;
            let distances = claims.optional_slice_mut(distances, leg_count, &c"distances")?;
            let out = claims.optional_out(out, &c"out")?;
            let planted = plant_feet(&rig, pelvis, legs, grounds, &options, pose, distances)?;
            let (pelvis_offset, report) = (planted.pelvis_offset, planted.report.into());
            out.write(sinew_feet_result { pelvis_offset, report, reserved: [0; 3] });
            Ok(planted.report.outcome)
        })
    }
}

/// How a gaze is spread.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct sinew_gaze_options {
    /// The size of this struct in bytes, which its `_init` function sets.
    pub struct_size: u32,
    /// The way that the head faces, in its own space; +z by default.
    pub forward: Dir3,
    /// Where its line of sight starts, in its own space; its pivot by default.
    pub eye_offset: Vec3,
    /// The axis of yaw, in model space; +y by default.
    pub up: Dir3,
    /// The eyes' part of the rotation, beside the joints' weights; 0.25 by default.
    pub eye_weight: Fx,
    /// The yaw past which the gaze eases back into the animation, so that the head does not snap
    /// round when the target passes behind it; 135 degrees by default. Half a turn never does.
    pub fade_yaw: Angle,
    /// How much of the gaze to make, from 0 to 1, the default.
    pub mix: Fx,
}

impl Options for sinew_gaze_options {
    const DEFAULT: Self = {
        let GazeOptions { forward, eye_offset, up, eye_weight, fade_yaw, mix } = GazeOptions::new();
        Self { struct_size: 0, forward, eye_offset, up, eye_weight, fade_yaw, mix }
    };
}

unsafe fn read_gaze_options(options: *const sinew_gaze_options) -> Result<GazeOptions> {
    let sinew_gaze_options { forward, eye_offset, up, eye_weight, fade_yaw, mix, .. } =
        unsafe { read_options(options)? };
    Ok(GazeOptions { forward, eye_offset, up, eye_weight, fade_yaw, mix })
}

/// Writes the defaults; `size` is sizeof *options.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_gaze_options_init(
    options: *mut sinew_gaze_options,
    size: usize,
) -> sinew_status {
    unsafe { init_options(options, size) }
}

/// Makes an animated pose look at `target`, which is in model space. `spine` runs up the spine and
/// the neck, each joint below the one before it in the rig, and ends with the head. The yaw and the
/// pitch that the head lacks are divided among them by their weights, within their limits, and added
/// to the animation. Each eye, of which there may be none, then looks at the target by itself.
/// `report` may be null; it is that of the worst eye, or with none that of the head.
///
/// @buffers joints[joint_count], pose[joint_count], spine[spine_count], eyes[eye_count]
/// @fails Empty, IndexOutOfRange, InvalidLimit, InvalidOption, NotDescendant, NotUnit, OutOfRange
/// @fails Parallel, ParentOrder, Singular, ZeroLength
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_gaze_spread(
    joints: *const Joint3,
    joint_count: usize,
    spine: *const GazeJoint,
    spine_count: usize,
    eyes: *const Eye,
    eye_count: usize,
    target: *const Vec3,
    options: *const sinew_gaze_options,
    pose: *mut Transform3,
    report: *mut sinew_ik_report,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let (target, options) = (read(target, &c"target")?, read_gaze_options(options)?);
            let mut claims = Claims::<5>::new();
            let rig = Rig3::new(claims.slice(joints, joint_count, &c"joints")?)?;
            let spine = claims.slice(spine, spine_count, &c"spine")?;
            let eyes = claims.slice(eyes, eye_count, &c"eyes")?;
            let pose = claims.slice_mut(pose, joint_count, &c"pose")?;
            let out = claims.optional_out(report, &c"report")?;
            Ok(out.report(spread_gaze(&rig, spine, eyes, target, &options, pose)?))
        })
    }
}
