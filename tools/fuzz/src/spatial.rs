//! The 3D solvers.

use glam::{DQuat, DVec3};
use sinew::Result;
use sinew::ik::{self, *};
use sinew::math::{Affine3, Dir3, FloatEdge, Fx, Quat, Transform3, Vec3};
use sinew::skeleton::{Joint3, Rig3};

use crate::input::{Input, STEP, guarded, real};

fn any_rig(input: &mut Input, count: usize) -> (Vec<Joint3>, Vec<Transform3>) {
    let pose = input.many(count, Input::transform3);
    let joint = |(at, rest): (usize, &Transform3)| Joint3::new((at as u16).wrapping_sub(1), *rest);
    (pose.iter().enumerate().map(joint).collect(), pose)
}

/// Only these joints have changed, and only in rotation.
fn assert_only_rotated(joints: &[Joint3], pose: &[Transform3], rotated: &[u16]) {
    for (index, (joint, local)) in joints.iter().zip(pose).enumerate() {
        assert!(local.rotation.is_unit() && local.with_rotation(joint.rest.rotation) == joint.rest);
        assert!(rotated.contains(&(index as u16)) || *local == joint.rest);
    }
}

#[track_caller]
fn assert_near(found: f64, exact: f64, size: f64) {
    assert!(
        (found - exact).abs() <= 2e-5 * size + 8.0 * STEP,
        "{found} for {exact}, at a size of {size}"
    );
}

fn rotated(rotation: Quat, vector: DVec3) -> DVec3 {
    DQuat::from_array(rotation.to_f64()).normalize() * vector
}

fn two_bone_options(input: &mut Input) -> TwoBone3Options {
    let mut options = TwoBone3Options::default();
    (options.pole, options.hinge_axis) = (input.maybe(Input::vec3), input.maybe(Input::direction));
    (options.twist, options.keep_side) =
        (input.maybe(Input::angle).unwrap_or_default(), input.flag());
    (options.soften, options.mix) = (Fx::ONE - input.share(), input.share());
    options
}

/// Lengths hold, and without easing the tip comes as near as geometry allows.
pub fn two_bone3(input: &mut Input) -> Result<()> {
    let options = two_bone_options(input);
    let [root, mid, tip, target] = [(); 4].map(|()| input.vec3());
    let limb = ik::solve_two_bone3(&Limb3::new(root, mid, tip), target, &options)?;
    let (upper, lower) = (real(mid).distance(real(root)), real(tip).distance(real(mid)));
    assert_near(real(limb.mid).distance(real(root)), upper, upper + lower);
    assert_near(real(limb.tip).distance(real(limb.mid)), lower, upper + lower);
    let (away, miss) = (real(target).distance(real(root)), real(limb.tip).distance(real(target)));
    assert_near(limb.report.distance.to_f64(), miss.min(32768.0), upper + lower);
    if (options.soften, options.mix) == (Fx::ZERO, Fx::ONE) {
        assert_near(
            miss,
            (away - upper - lower).max((upper - lower).abs() - away).max(0.0),
            upper + lower,
        );
    }

    _ = ik::solve_two_bone3(
        &Limb3::new(root, mid, tip).with_lengths(input.length(), input.length()),
        target,
        &options,
    );
    if let Ok(turns) =
        solve_two_bone3_local(&input.affine3(), &input.affine3(), tip, target, &options)
    {
        assert!(turns.upper.is_unit() && turns.lower.is_unit());
    }
    let (joints, mut pose) = any_rig(input, 6);
    let (rig, limb) = (Rig3::new(&joints)?, [0, 2, 4].map(|first| first + input.below(2) as u16));
    let (world, mut in_frame) = (input.many(6, Input::affine3), pose.clone());
    if guarded(&mut in_frame, |pose| solve_two_bone3_world(&world, limb, target, &options, pose))
        .is_ok()
    {
        assert_only_rotated(&joints, &in_frame, &limb[..2]);
    }
    guarded(&mut pose, |pose| solve_two_bone3_pose(&rig, limb, target, &options, pose))?;
    assert_only_rotated(&joints, &pose, &limb[..2]);
    Ok(())
}

/// Each limb has the result or the refusal of a call of its own, and the plain form the full one's.
pub fn limb_batch(input: &mut Input) -> Result<()> {
    let (count, options) = (1 + input.below(10), two_bone_options(input));
    let [roots, mids] = [(); 2].map(|()| input.many(count, Input::affine3));
    let [tips, targets, poles] = [(); 3].map(|()| input.many(count, Input::vec3));
    let (mixes, mut batch) =
        (input.many(count, Input::share), Limb3Batch::new(&roots, &mids, &tips, &targets));
    (batch.poles, batch.mixes) =
        (input.flag().then_some(&poles[..]), input.flag().then_some(&mixes[..]));

    let (limb, mut plain) = (
        Limb3::new(roots[0].translation(), mids[0].translation(), tips[0]),
        TwoBone3Options::new(),
    );
    plain.pole = options.pole;
    assert_eq!(
        solve_two_bone3_lean(&limb, targets[0], plain.pole),
        ik::solve_two_bone3(&limb, targets[0], &plain)
    );

    let mut out = vec![Limb3Turns::default(); count];
    let refusal = solve_two_bone3_batch(&batch, &options, &mut out).err();
    if let Some(error) = refusal.filter(|error| error.index().is_none()) {
        return Err(error);
    }
    for (limb, &turns) in out.iter().enumerate() {
        let mut own = options;
        own.pole = batch.poles.map(|poles| poles[limb]).or(options.pole);
        own.mix = batch.mixes.map_or(options.mix, |mixes| mixes[limb]);
        match solve_two_bone3_local(&roots[limb], &mids[limb], tips[limb], targets[limb], &own) {
            Ok(single) => assert_eq!(single, turns),
            Err(error) => {
                assert_eq!(
                    refusal.map(|error| (error.kind(), error.index())),
                    Some((error.kind(), Some(limb)))
                );
                return Err(error);
            }
        }
    }
    assert_eq!(refusal, None);
    Ok(())
}

/// From a joint that is only moved, a line of sight that is said to meet the target does.
pub fn aim(input: &mut Input) -> Result<()> {
    let (gaze, target, mut options) =
        (Gaze::new(input.direction(), input.direction()), input.vec3(), AimOptions::new());
    options.roll = input.pick(&[Roll::Swing, Roll::Upright]);
    options.eye_offset = input.maybe(Input::vec3).unwrap_or_default();
    let aim = solve_aim(&Affine3::IDENTITY, &gaze, target, &options)?;
    assert!(aim.rotation.is_unit());
    if aim.outcome == Outcome::Reached && target != Vec3::ZERO {
        let (eye, forward) = (real(options.eye_offset), DVec3::from(gaze.forward.to_f64()));
        let aside =
            (real(target) - rotated(aim.rotation, eye)).reject_from(rotated(aim.rotation, forward));
        assert_near(aside.length(), 0.0, real(target).length() + eye.length());
    }

    options.mix = input.share();
    let ((joints, mut pose), world) = (any_rig(input, 2), input.many(2, Input::affine3));
    let joint = input.below(3) as u16;
    guarded(&mut pose, |pose| solve_aim_world(&world, joint, &gaze, target, &options, pose))?;
    assert_only_rotated(&joints, &pose, &[joint]);
    Ok(())
}

/// Limits hold, and with none the gaze meets the target.
pub fn look_at(input: &mut Input) -> Result<()> {
    let (gaze, position, target) =
        (Gaze::new(input.direction(), input.direction()), input.vec3(), input.vec3());
    let mut options = LookAtOptions::default();
    options.roll = input.pick(&[Roll::Swing, Roll::Upright]);
    let free = ik::solve_look_at(position, &gaze, target, &options)?;
    let (forward, offset) =
        (DVec3::from(gaze.forward.to_f64()).normalize(), real(target) - real(position));
    assert_near(
        (rotated(free.rotation, forward) * offset.length()).distance(offset),
        0.0,
        offset.length(),
    );

    (options.max_angle, options.mix) = (input.maybe(Input::opening), input.share());
    (options.yaw_range, options.pitch_range) =
        (input.maybe(Input::range).map(Into::into), input.maybe(Input::range).map(Into::into));
    options.eye_offset = input.maybe(Input::vec3).unwrap_or_default();
    (options.present.yaw, options.present.pitch) = (input.angle(), input.angle());
    let held = ik::solve_look_at(position, &gaze, target, &options)?;
    assert!(held.rotation.is_unit());
    if let Some(angles) = held.angles.filter(|_| options.mix == Fx::ONE && position != target) {
        for (angle, range) in [(angles.yaw, options.yaw_range), (angles.pitch, options.pitch_range)]
        {
            assert!(range.is_none_or(|(min, max)| (min..=max).contains(&angle)), "{held:?}");
        }
    }
    assert!(
        solve_look_at_local(&input.affine3(), &gaze, target, &options)
            .iter()
            .all(|turn| turn.rotation.is_unit())
    );
    let (joints, mut pose) = any_rig(input, 3);
    let (rig, joint) = (Rig3::new(&joints)?, input.below(3) as u16);
    guarded(&mut pose, |pose| solve_look_at_pose(&rig, joint, &gaze, target, &options, pose))?;
    assert_only_rotated(&joints, &pose, &[joint]);
    Ok(())
}

fn fabrik_options(input: &mut Input) -> FabrikOptions {
    let mut options = FabrikOptions::default();
    (options.max_iterations, options.free_root) = (1 + input.below(30) as u32, input.flag());
    options.tolerance = if input.rarely() { input.length() } else { Fx::ZERO };
    options
}

/// Lengths hold, a fixed root stays, and the report is of the result.
pub fn fabrik(input: &mut Input) -> Result<()> {
    let (count, options, target) = (2 + input.below(7), fabrik_options(input), input.vec3());
    let start = input.many(count, Input::vec3);
    let lengths = match input.flag() {
        true => input.many(count - 1, Input::length),
        false => start.windows(2).map(|bone| bone[0].distance(bone[1])).collect(),
    };
    let mut out = (start.clone(), vec![Quat::IDENTITY; count - 1]);
    let report = guarded(&mut out, |(joints, turns)| {
        ik::solve_fabrik(
            &lengths,
            target,
            &options,
            &mut [0; fabrik_scratch_len(8)],
            joints,
            Some(turns),
        )
    })?;
    let ((joints, turns), reach) = (out, lengths.iter().map(|length| length.to_f64()).sum());
    for (bone, length) in joints.windows(2).zip(lengths) {
        assert_near(real(bone[0]).distance(real(bone[1])), length.to_f64(), reach);
    }
    assert_near(
        report.distance.to_f64(),
        real(joints[count - 1]).distance(real(target)).min(32768.0),
        reach,
    );
    assert!(
        turns.iter().all(|turn| turn.is_unit()) && (options.free_root || joints[0] == start[0])
    );
    assert!(report.iterations <= options.max_iterations);
    Ok(())
}

fn any_limit(input: &mut Input) -> FabrikLimit {
    let [min, max] = input.range();
    let (hinge, cone) = (
        FabrikLimit::hinge(input.direction(), min, max),
        FabrikLimit::cone(input.direction(), input.opening()),
    );
    input.pick(&[FabrikLimit::NONE, hinge, cone])
}

/// The positions are the forward kinematics of the rotations.
pub fn fabrik_tree(input: &mut Input) -> Result<()> {
    let (count, options) = (2 + input.below(7), fabrik_options(input));
    let parents = input.parents(count);
    let is_end = |joint: usize| !parents.contains(&(joint as u16));
    let limits: Vec<_> = (0..count)
        .map(|joint| if is_end(joint) { FabrikLimit::NONE } else { any_limit(input) })
        .collect();
    let targets = input.many((0..count).filter(|&joint| is_end(joint)).count(), Input::vec3);

    let (mut pose, mirror) =
        (input.many(count, Input::transform3), input.pick(&[Fx::ONE, -Fx::ONE]));
    pose.iter_mut()
        .skip(usize::from(input.rarely()))
        .for_each(|local| local.scale = Vec3::new(mirror, Fx::ONE, Fx::ONE));
    let joints: Vec<_> =
        parents.iter().zip(&pose).map(|(&parent, &rest)| Joint3::new(parent, rest)).collect();
    let (rig, mut world) = (Rig3::new(&joints)?, vec![Affine3::IDENTITY; count]);
    rig.forward_kinematics(&pose, &mut world)?;
    let (bones, mut tree) = ((0..count as u16).collect::<Vec<_>>(), vec![FabrikJoint::ROOT; count]);
    let mut out = (vec![Vec3::ZERO; count], vec![Quat::IDENTITY; count]);
    fabrik_from_pose(
        &rig,
        &pose,
        &world,
        &bones,
        Some(&limits),
        &mut tree,
        &mut out.0,
        &mut out.1,
    )?;
    if input.flag() {
        out.1 = input.many(count, Input::rotation);
    }
    guarded(&mut out, |(positions, rotations)| {
        ik::solve_fabrik_tree(
            &tree,
            &targets,
            &options,
            &mut [0; fabrik_tree_scratch_len(8)],
            positions,
            rotations,
        )
    })?;

    let ((positions, rotations), reach) =
        (&out, tree[1..].iter().map(|joint| real(joint.offset).length()).sum());
    for joint in 1..count {
        let above = rig.path_to_root(parents[joint]).map(usize::from);
        let bone = above.fold(real(tree[joint].offset), |bone, at| {
            rotated(tree[at].frame, rotated(rotations[at], bone))
        });
        assert_near(
            (real(positions[joint]) - real(positions[usize::from(parents[joint])])).distance(bone),
            0.0,
            reach,
        );
    }
    guarded(&mut pose, |pose| fabrik_to_pose(&rig, &bones, positions, rotations, pose))
}

fn any_chain_joint(input: &mut Input) -> ChainJoint {
    let (position, axis, [min, max]) = (input.vec3(), input.direction(), input.range());
    let joint = match input.below(6) {
        0 => ChainJoint::fixed(position),
        1 => ChainJoint::unlimited_hinge(position, axis),
        2 => ChainJoint::slide(position, axis, -input.length(), input.length()),
        3 => ChainJoint::ball(position, axis, input.opening(), -input.opening(), input.opening()),
        _ => ChainJoint::hinge(position, axis, min, max),
    };
    joint.with_rotation(input.rotation())
}

/// The result is legal, no farther from the target than the legal start, and as reported.
pub fn chain(input: &mut Input) -> Result<()> {
    let count = 1 + input.below(6);
    let joints = input.many(count, any_chain_joint);
    let (chain, mut options) = (Chain::new(&joints)?, ChainOptions::default());
    (options.max_iterations, options.restarts) = (input.below(60) as u32, input.flag());
    (options.max_turn, options.max_travel) =
        (input.maybe(Input::opening), input.maybe(Input::length));
    options.tolerance = if input.rarely() { input.length() } else { Fx::ZERO };
    let mut target = ChainTarget::position(input.vec3());
    target.orientation =
        input.maybe(|input| Quat::from_arc(Dir3::X, input.direction()).unwrap_or_default());

    let mut values = input.many(chain.value_count(), |input| input.angle().into());
    let (start, mut legal) = (values.clone(), values.clone());
    chain.apply_limits(&mut legal)?;
    let report = guarded(&mut values, |values| {
        solve_chain(&chain, &target, &options, &mut [0; chain_scratch_len(18)], values)
    })?;
    assert!(report.iterations <= options.max_iterations);
    let (mut words, mut lean) = ([0; PreparedChain::len_for(6)], start);
    let stored =
        *PreparedChain::new(PreparedChain::prepare(&chain, None, &mut words)?.words())?.chain();
    let scratch = &mut [0; chain_scratch_len(18)];
    if let Ok(same) = solve_hinge_chain(&stored, target.position, &options, scratch, &mut lean) {
        assert!(target.orientation.is_some() || (same, &lean) == (report, &values));
    }
    let mut held = values.clone();
    chain.apply_limits(&mut held)?;
    // A ball's limits are curved, so it may rest a rounding error outside them.
    let has_ball = joints.iter().any(|joint| joint.kind() == ChainJointKind::Ball);
    assert!(held == values || has_ball, "{values:?}");

    let miss = |values: &[JointValue]| {
        chain.tip(values).map(|tip| real(tip.position).distance(real(target.position)))
    };
    let (after, size) = (miss(&values)?, chain.reach().to_f64());
    assert_near(report.distance.to_f64(), after.min(32768.0), size + after);
    if target.orientation.is_none() {
        assert_near((after - miss(&legal)?).max(0.0), 0.0, size + after);
    }
    Ok(())
}
