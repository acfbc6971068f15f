//! Checking the joints, and writing the gaze into the pose.

use super::spine::Spine;
use super::types::{Eye, GazeJoint, GazeOptions, MAX_GAZE_JOINTS};
use crate::error::{ErrorKind, Result, ensure};
use crate::ik::spatial::joint_space::{Posed, point, rotation_in_own_space, set_rotation};
use crate::ik::spatial::miss;
use crate::ik::{LookAtOptions, Outcome, PanTilt, Report, least_tolerance, solve_look_at_pose};
use crate::math::{Affine3, Angle, Fx, Quat, Transform3, Vec3};
use crate::skeleton::Rig3;

/// The sine of 0.1°, within which the head's line of sight counts as meeting the target.
const ON_TARGET: Fx = Fx::from_ratio(1745, 1_000_000);

/// The report of an eye that is scaled to nothing, or that the gaze has carried out of range.
const BLIND: Report = Report::new(Outcome::OutOfReach, Fx::MAX, 0);

/// Makes an animated pose look at `target`, which is in model space. `joints` run up the spine and
/// the neck, each below the one before it in the rig, and the last is the head. `eyes` may be empty.
///
/// The yaw and the pitch that the head lacks are divided among the joints by their weights and added
/// to the animation. What a joint at its limit cannot take goes to the others. Each eye then looks
/// at the target by itself. The report is that of the worst eye, or with none that of the head.
///
/// The result changes smoothly wherever the target goes outside the head: behind it the gaze eases
/// back into the animation, and within 20° of straight up or down its yaw does. Joints may be
/// mirrored. A non-uniform scale at or above the head makes it miss, and the report says by how much.
///
/// ```
/// use sinew::ik::{GazeJoint, GazeOptions, spread_gaze};
/// use sinew::math::{Angle, Fx, Vec3};
/// use sinew::skeleton::{Joint3, Rig3};
///
/// const BONE: Vec3 = Vec3::from_millis(0, 200, 0);
/// let joints = [Joint3::root(BONE), Joint3::child(0, BONE), Joint3::child(1, BONE)];
/// let (rig, mut pose) = (Rig3::new(&joints)?, joints.map(|joint| joint.rest));
///
/// let spine = [
///     GazeJoint::new(0, Fx::HALF, Angle::degrees(25), Angle::degrees(10)),
///     GazeJoint::new(1, Fx::HALF, Angle::degrees(30), Angle::degrees(25)),
///     GazeJoint::new(2, Fx::ONE, Angle::degrees(45), Angle::degrees(35)),
/// ];
/// let report = spread_gaze(&rig, &spine, &[], Vec3::from_ints(3, 1, 1), &GazeOptions::new(), &mut pose)?;
/// assert!(report.reached());
/// # Ok::<(), sinew::Error>(())
/// ```
///
/// # Errors
/// `Empty`; `TooLarge` past [`MAX_GAZE_JOINTS`]; `LengthMismatch`, `IndexOutOfRange`,
/// `NotDescendant`, `NotUnit`, `OutOfRange`, `InvalidLimit`, `InvalidOption`, `ReservedNotZero`;
/// `ZeroLength` for a direction; `Parallel` for an eye whose up is its forward; `Singular` if a scale
/// at or above the head is 0.
pub fn spread_gaze(
    rig: &Rig3,
    joints: &[GazeJoint],
    eyes: &[Eye],
    target: Vec3,
    options: &GazeOptions,
    pose: &mut [Transform3],
) -> Result<Report> {
    let head = check(&Posed::new(rig, pose)?, joints, eyes, target, options)?;
    let eye_mix = rotate_joints(rig, joints, eyes, target, options, pose)?;
    if eyes.is_empty() {
        return Ok(measure_head(rig, head, target, options, pose).unwrap_or(BLIND));
    }
    Ok(rotate_eyes(rig, eyes, target, eye_mix, pose))
}

/// Gives the head.
#[inline(never)]
fn check(
    posed: &Posed,
    joints: &[GazeJoint],
    eyes: &[Eye],
    target: Vec3,
    options: &GazeOptions,
) -> Result<u16> {
    options.check()?;
    point(target, &c"target")?;
    ensure(joints.len() + eyes.len() <= MAX_GAZE_JOINTS, ErrorKind::TooLarge.of(&c"gaze joints"))?;
    let mut above = None;
    for (index, member) in joints.iter().enumerate() {
        member.check(index)?;
        above.map_or(Ok(()), |above| posed.check_descends(member.joint, above))?;
        above = Some(member.joint);
    }
    let head = above.ok_or(ErrorKind::Empty.of(&c"gaze joints"))?;
    for (index, eye) in eyes.iter().enumerate() {
        eye.check(index)?;
        posed.check_descends(eye.joint, head)?;
        posed.rotation(eye.joint)?;
    }
    Ok(head)
}

/// The eyes as one joint. It has half their range, which leaves each enough to converge on a near
/// target, and to go on when the neck is at its limit.
fn eyes_together(eyes: &[Eye], options: &GazeOptions) -> GazeJoint {
    let half =
        |limit: fn(&Eye) -> Angle| eyes.iter().map(limit).min().unwrap_or_default() * Fx::HALF;
    let weight = if eyes.is_empty() { Fx::ZERO } else { options.eye_weight };
    GazeJoint::new(0, weight, half(|eye| eye.max_yaw), half(|eye| eye.max_pitch))
}

/// Gives the mix for the eyes.
#[inline(never)]
fn rotate_joints(
    rig: &Rig3,
    joints: &[GazeJoint],
    eyes: &[Eye],
    target: Vec3,
    options: &GazeOptions,
    pose: &mut [Transform3],
) -> Result<Fx> {
    let mut spine = Spine::new(joints, eyes_together(eyes, options));
    spine.measure(&Posed::new(rig, pose)?, options)?;
    let aim = spine.aim(target, options)?;
    write_rotations(rig, joints, &spine, aim.angles, pose).map(|()| aim.eye_mix)
}

#[inline(never)]
fn write_rotations(
    rig: &Rig3,
    joints: &[GazeJoint],
    spine: &Spine,
    angles: PanTilt,
    pose: &mut [Transform3],
) -> Result<()> {
    // `matrix` follows the animation, as it did when the spine was measured, so nothing can fail.
    let (mut matrix, mut above, mut inherited) = (Affine3::IDENTITY, None, Quat::IDENTITY);
    for (&GazeJoint { joint, .. }, carried) in joints.iter().zip(spine.rotations(angles)) {
        let posed = Posed::new(rig, pose)?;
        posed.descend(above, &mut matrix, joint)?;
        let change = rotation_in_own_space(&matrix, inherited.conjugate().compose(carried))
            .unwrap_or_default();
        let rotation = change.compose(posed.rotation(joint)?).renormalized();
        posed.inherit(&mut matrix, joint, None)?;
        if carried != inherited {
            set_rotation(pose, joint, rotation);
        }
        (above, inherited) = (Some(joint), carried);
    }
    Ok(())
}

#[inline(never)]
fn measure_head(
    rig: &Rig3,
    head: u16,
    target: Vec3,
    options: &GazeOptions,
    pose: &[Transform3],
) -> Result<Report> {
    let matrix = rig.world_matrix(pose, head)?;
    let sight = options.forward.normalized().and_then(|own| matrix.transform_direction(own));
    let offset = target - matrix.transform_point(options.eye_offset);
    let (distance, range) = miss(offset, sight.unwrap_or_default().into());
    let reached = distance <= range * ON_TARGET + least_tolerance(range);
    Ok(Report::new(if reached { Outcome::Reached } else { Outcome::OutOfReach }, distance, 0))
}

#[inline(never)]
fn rotate_eyes(rig: &Rig3, eyes: &[Eye], target: Vec3, mix: Fx, pose: &mut [Transform3]) -> Report {
    let (mut worst, mut options) =
        (Report::new(Outcome::Reached, Fx::ZERO, 0), LookAtOptions::new());
    options.mix = mix;
    for eye in eyes {
        options.yaw_range = Some((-eye.max_yaw, eye.max_yaw));
        options.pitch_range = Some((-eye.max_pitch, eye.max_pitch));
        let report = solve_look_at_pose(rig, eye.joint, &eye.gaze, target, &options, pose)
            .map_or(BLIND, |aim| aim.report);
        worst.distance = worst.distance.max(report.distance);
        worst.outcome = if report.reached() { worst.outcome } else { report.outcome };
    }
    worst
}
