//! Planted feet and a spread gaze.

use glam::DVec3;
use sinew::Result;
use sinew::ik::{self, Eye, FeetOptions, Gaze, GazeJoint, GazeOptions, Ground, Leg};
use sinew::math::{Affine3, Angle, FloatEdge, Fx, Transform3, Vec3};
use sinew::skeleton::{Joint3, NO_PARENT, Rig3};

use crate::input::{Input, STEP, guarded, real};

/// Joints with these parents, and whether all are unscaled but for mirrors.
fn any_joints(input: &mut Input, parents: &[u16]) -> (Vec<Joint3>, bool) {
    let is_rigid = !input.rarely();
    let joint = |&parent: &u16| {
        let (rest, sign) = (input.transform3(), input.pick(&[Fx::ONE, -Fx::ONE]));
        let scale = if is_rigid { Vec3::new(sign, Fx::ONE, Fx::ONE) } else { rest.scale };
        Joint3::new(parent, rest.with_scale(scale))
    };
    (parents.iter().map(joint).collect(), is_rigid)
}

fn positions(rig: &Rig3, pose: &[Transform3]) -> Result<Vec<DVec3>> {
    let mut world = vec![Affine3::IDENTITY; pose.len()];
    rig.forward_kinematics(pose, &mut world)?;
    Ok(world.iter().map(|matrix| real(matrix.translation())).collect())
}

/// Only the pelvis moves and only legs rotate, and an ankle that is said to be planted has moved only
/// along up.
pub fn feet(input: &mut Input) -> Result<()> {
    const PELVIS: u16 = 1;
    let hips: Vec<u16> = (0..=input.below(3) as u16).map(|leg| 2 + 3 * leg).collect();
    let below = hips.iter().flat_map(|&hip| [PELVIS, hip, hip + 1]);
    let (joints, _) =
        any_joints(input, &[NO_PARENT, 0].into_iter().chain(below).collect::<Vec<_>>());
    let leg = |&hip: &u16| {
        let (axis, [a, b]) = (input.maybe(Input::direction), [input.opening(), input.opening()]);
        let leg = Leg::new(hip, hip + 1, hip + 2).with_knee_axis(axis.unwrap_or_default());
        if input.flag() { leg.with_bend_range(a.min(b), a.max(b)) } else { leg }
    };
    let legs: Vec<Leg> = hips.iter().map(leg).collect();
    let grounds =
        input.many(legs.len(), |input| Ground::new(input.coordinate(), input.direction()));
    let mut options = FeetOptions::default();
    (options.up, options.floor, options.mix) =
        (input.direction(), input.coordinate(), input.share());
    options.max_slope = Angle::degrees(80) * input.share();
    options.max_drop = input.maybe(Input::length).unwrap_or(Fx::MAX);

    let (rig, rest) = (Rig3::new(&joints)?, joints.iter().map(|joint| joint.rest));
    let mut out = (rest.collect::<Vec<_>>(), vec![Fx::ZERO; legs.len()]);
    let before = positions(&rig, &out.0);
    let planted = guarded(&mut out, |(pose, distances)| {
        ik::plant_feet(&rig, PELVIS, &legs, &grounds, &options, pose, Some(distances))
    })?;
    let (pose, distances) = out;
    assert!(planted.pelvis_offset >= -options.max_drop);
    assert_eq!(distances.iter().max(), Some(&planted.report.distance));
    assert!(pose[0] == joints[0].rest && pose[1].rotation == joints[1].rest.rotation);
    for (joint, local) in joints.iter().zip(&pose).skip(2) {
        assert!(local.rotation.is_unit() && local.with_rotation(joint.rest.rotation) == joint.rest);
    }
    if let (Ok(before), Ok(after)) = (before, positions(&rig, &pose)) {
        let up = DVec3::from(options.up.to_f64()).normalize();
        for (leg, distance) in legs.iter().zip(distances) {
            let moved = after[usize::from(leg.ankle)] - before[usize::from(leg.ankle)];
            let slack = 1e-5 * moved.length() + 8.0 * STEP;
            assert!(moved.reject_from(up).length() <= distance.to_f64() + slack, "{planted:?}");
        }
    }
    Ok(())
}

/// Only the named joints rotate, and on a rigid rig by no more than their limits.
pub fn gaze(input: &mut Input) -> Result<()> {
    const HEAD: u16 = 4;
    let (joints, is_rigid) = any_joints(input, &[NO_PARENT, 0, 1, 2, 3, HEAD, HEAD]);
    let listed: Vec<u16> = (0..=HEAD).filter(|&joint| joint == HEAD || input.flag()).collect();
    let member =
        |&joint: &u16| GazeJoint::new(joint, input.share(), input.opening(), input.opening());
    let spine: Vec<GazeJoint> = listed.iter().map(member).collect();
    let eyes: Vec<Eye> = (1..=input.below(3) as u16)
        .map(|eye| {
            let gaze = Gaze::new(input.direction(), input.direction());
            Eye::new(HEAD + eye, gaze, input.opening(), input.opening())
        })
        .collect();
    let mut options = GazeOptions::default();
    (options.forward, options.up) = (input.direction(), input.direction());
    options.eye_offset = input.maybe(Input::vec3).unwrap_or_default();
    (options.eye_weight, options.fade_yaw, options.mix) =
        (input.share(), input.opening(), input.share());

    let (rig, target) = (Rig3::new(&joints)?, input.vec3());
    let mut pose: Vec<Transform3> = joints.iter().map(|joint| joint.rest).collect();
    guarded(&mut pose, |pose| ik::spread_gaze(&rig, &spine, &eyes, target, &options, pose))?;
    for (index, (joint, local)) in (0..).zip(joints.iter().zip(&pose)) {
        assert!(*local == joint.rest || local.rotation.is_unit());
        assert!(local.with_rotation(joint.rest.rotation) == joint.rest);
        if let Some(member) = spine.iter().find(|member| member.joint == index) {
            let (_, added) = (local.rotation * joint.rest.rotation.inverse()).to_axis_angle();
            let most = member.max_yaw + member.max_pitch + Angle::millidegrees(10);
            assert!(added <= most || !is_rigid, "{added} for {member:?}");
        } else {
            assert!(*local == joint.rest || eyes.iter().any(|eye| eye.joint == index));
        }
    }
    Ok(())
}
