//! The solvers on rigs, with twist bones, scales and mirrors.

use glam::{DAffine3, DVec3};
use proptest::prelude::*;
use sinew::ErrorKind;
use sinew::ik::*;
use sinew::math::{Affine3, Angle, Dir3, Fx, Quat, Transform3, Vec3};
use sinew::skeleton::{Joint3, NO_PARENT, Rig3};

use crate::common::*;
use crate::ik_spatial::look_at::off_sight;
use crate::ik_spatial::support::*;

/// Of a chain of seven: a body, a collar, and a limb with a twist bone in each segment.
const LIMB: [u16; 3] = [2, 4, 6];

fn chain(pose: &[Transform3]) -> Vec<Joint3> {
    let parent = |index: usize| (index as u16).checked_sub(1).unwrap_or(NO_PARENT);
    pose.iter().enumerate().map(|(index, &rest)| Joint3::new(parent(index), rest)).collect()
}

fn world(joints: &[Joint3], pose: &[Transform3]) -> Vec<Affine3> {
    let mut world = vec![Affine3::IDENTITY; pose.len()];
    Rig3::new(joints).unwrap().forward_kinematics(pose, &mut world).unwrap();
    world
}

/// The last joint of a chain, by forward kinematics in f64.
fn last(pose: &[Transform3]) -> DAffine3 {
    pose.iter().fold(DAffine3::IDENTITY, |parent, local| {
        parent
            * DAffine3::from_scale_rotation_translation(
                local.scale.real(),
                local.rotation.real(),
                local.position.real(),
            )
    })
}

fn even_scale() -> impl Strategy<Value = DVec3> {
    (0.8..1.25, prop::array::uniform3(prop::sample::select(vec![1.0, 1.0, -1.0])))
        .prop_map(|(size, signs): (f64, _)| DVec3::from(signs) * size)
}

fn uneven_scale() -> impl Strategy<Value = DVec3> {
    (even_scale(), any_point(0.3)).prop_map(|(even, stretch)| even * (1.0 + stretch))
}

/// Seven joints, of which the first two take `above` as their scale.
fn any_pose(
    above: impl Strategy<Value = DVec3>,
    within: impl Strategy<Value = DVec3>,
) -> impl Strategy<Value = (f64, Vec<Transform3>)> {
    let joints = prop::array::uniform7((any_point(0.06), any_rotation()));
    (any_reach(), joints, prop::array::uniform2(above), prop::array::uniform5(within)).prop_map(
        |(size, joints, above, within)| {
            let size = size.min(3000.0);
            let pose = joints.into_iter().zip(above.into_iter().chain(within)).map(
                |((offset, rotation), scale)| Transform3 {
                    position: vec3((offset + DVec3::X * 0.25) * size),
                    rotation: quat(rotation),
                    scale: vec3(scale),
                },
            );
            (size, pose.collect())
        },
    )
}

fn limb_reach(world: &[Affine3]) -> f64 {
    let [root, mid, tip] = LIMB.map(|joint| world[usize::from(joint)].translation().real());
    root.distance(mid) + mid.distance(tip)
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_limb_reaches_under_any_parents_and_then_keeps_still(
        (size, mut pose) in any_pose(uneven_scale(), even_scale()),
        turns in [any_rotation(), any_rotation()], pole in prop::option::of(any_point(1.0)),
    ) {
        let (joints, before) = (chain(&pose), pose.clone());
        let mut goal = pose.clone();
        (goal[2].rotation, goal[4].rotation) = (quat(turns[0]), quat(turns[1]));
        let target = world(&joints, &goal)[6].translation();
        let mut options = TwoBone3Options::new();
        options.pole = pole.map(|pole| vec3(pole * size));

        let rig = Rig3::new(&joints).unwrap();
        let report = solve_two_bone3_pose(&rig, LIMB, target, &options, &mut pose).unwrap();
        let after = world(&joints, &pose);
        let distance = after[6].translation().real().distance(target.real());
        prop_assert!(report.reached() && distance <= band(limb_reach(&after)), "{report:?}");
        assert_near(last(&pose).translation, target.real(), 2.0 * band(size));
        prop_assert!([0, 1, 3, 5, 6].iter().all(|&joint| pose[joint] == before[joint]));

        solve_two_bone3_pose(&rig, LIMB, target, &options, &mut pose).unwrap();
        let settled = pose.clone();
        solve_two_bone3_pose(&rig, LIMB, target, &options, &mut pose).unwrap();
        prop_assert_eq!(pose, settled);
    }

    #[test]
    fn a_stretched_limb_reaches_what_its_hinge_can(
        (_, mut pose) in any_pose(uneven_scale(), uneven_scale()), turn in any_rotation(), bend in 0.0..1.0,
    ) {
        // The target comes from unbending the mid joint in its present plane, and any turn of the root.
        let joints = chain(&pose);
        let to_root = last(&pose[..4]).inverse().transform_point3(last(&pose[..3]).translation);
        let (upper, lower) = (pose[4].position.real() - to_root, last(&pose[4..]).translation - pose[4].position.real());
        prop_assume!(angle(upper, lower).sin() > 0.1);
        let unbend = glam::DQuat::from_axis_angle(lower.cross(upper).normalize(), angle(upper, lower) * bend);
        let mut goal = pose.clone();
        (goal[2].rotation, goal[4].rotation) = (quat(turn), quat(unbend * pose[4].rotation.real()));
        let target = world(&joints, &goal)[6].translation();

        let (rig, options) = (Rig3::new(&joints).unwrap(), TwoBone3Options::new());
        let report = solve_two_bone3_pose(&rig, LIMB, target, &options, &mut pose).unwrap();
        let after = world(&joints, &pose);
        let (distance, band) = (after[6].translation().real().distance(target.real()), band(limb_reach(&after)));
        prop_assert!(distance <= 2.0 * band, "{distance} against {band}");
        assert_true_report(report, distance, band, band);
    }

    #[test]
    fn local_turns_solve_an_engines_skeleton(
        (size, mut pose) in any_pose(even_scale(), (0.8..1.25).prop_map(DVec3::splat)),
        target in any_point(1.0), pole in any_point(1.0), eye in prop_oneof![Just(DVec3::ZERO), any_point(0.01)],
    ) {
        let (joints, target) = (chain(&pose), vec3(target * size));
        let before = world(&joints, &pose);
        let mut options = TwoBone3Options::new();
        options.pole = Some(vec3(pole * size));
        let turns = solve_two_bone3_local(&before[2], &before[4], before[6].translation(), target, &options).unwrap();
        let [root, mid, tip] = LIMB.map(|joint| before[usize::from(joint)].translation());
        let expected = solve_two_bone3(&Limb3::new(root, mid, tip), target, &options).unwrap();
        let mut head = pose[..3].to_vec();
        pose[2].rotation = pose[2].rotation * turns.upper;
        pose[4].rotation = pose[4].rotation * turns.lower;
        let after = world(&joints, &pose);
        assert_near(after[4].translation().real(), expected.mid.real(), band(size));
        assert_near(after[6].translation().real(), expected.tip.real(), band(size));

        let mut options = LookAtOptions::new();
        options.eye_offset = vec3(eye * size);
        let turn = solve_look_at_local(&before[2], &Gaze::new(Dir3::X, Dir3::Y), target, &options).unwrap();
        head[2].rotation = head[2].rotation * turn.rotation;
        let head = last(&head);
        let miss = off_sight(target.real() - head.transform_point3(options.eye_offset.real()), head.x_axis);
        prop_assert!(miss <= 2.0 * band(size) && turn.report.reached(), "{miss}");
    }

    #[test]
    fn a_head_looks_under_any_scales(
        (size, mut pose) in any_pose(uneven_scale(), uneven_scale()), line in any_direction(), eye in any_point(0.02),
    ) {
        let joints = chain(&pose);
        let target = vec3(last(&pose).translation + line * size);
        let mut options = LookAtOptions::new();
        options.eye_offset = vec3(eye * size);
        let turn = solve_look_at_pose(&Rig3::new(&joints).unwrap(), 6, &Gaze::new(Dir3::Z, Dir3::Y), target, &options, &mut pose).unwrap();
        let head = last(&pose);
        let miss = off_sight(target.real() - head.transform_point3(options.eye_offset.real()), head.z_axis);
        prop_assert!(miss <= 2.0 * band(size) && turn.report.reached(), "{miss}, {:?}", turn.report);
        prop_assert_eq!(turn.rotation, pose[6].rotation);
    }

    #[test]
    fn a_tree_built_from_bones_poses_the_rig(
        (size, mut pose) in any_pose(even_scale(), even_scale()), target in any_point(0.6), free_root in any::<bool>(),
    ) {
        let (joints, bones) = (chain(&pose), [1, 2, 4, 5, 6]);
        let rig = Rig3::new(&joints).unwrap();
        let mut limits = [FabrikLimit::NONE; 5];
        limits[2] = FabrikLimit::hinge(Dir3::Z, degrees(-40.0), degrees(70.0));
        limits[3] = FabrikLimit::cone(Dir3::Y, degrees(50.0));
        let (mut tree, mut positions, mut rotations) = ([FabrikJoint::ROOT; 5], [Vec3::ZERO; 5], [Quat::IDENTITY; 5]);
        fabrik_from_pose(&rig, &pose, &world(&joints, &pose), &bones, Some(&limits), &mut tree, &mut positions, &mut rotations).unwrap();
        let mut options = FabrikOptions::new();
        options.free_root = free_root;
        let scratch = &mut [0; fabrik_tree_scratch_len(5)];
        solve_fabrik_tree(&tree, &[vec3(target * size)], &options, scratch, &mut positions, &mut rotations).unwrap();
        fabrik_to_pose(&rig, &bones, &positions, &rotations, &mut pose).unwrap();

        for (bone, position) in bones.into_iter().zip(positions) {
            assert_near(last(&pose[..=bone.into()]).translation, position.real(), 2.0 * band(size));
        }
        let hinge = pose[4].rotation.real() * joints[4].rest.rotation.real().inverse();
        prop_assert!(hinge.x.abs() + hinge.y.abs() < 1e-5);
        let bone = pose[5].rotation.real() * (pose[5].scale.real() * pose[6].position.real());
        prop_assert!(angle(bone, DVec3::Y) <= 50_f64.to_radians() + 1e-5 + 4.0 * STEP / (0.05 * size));
    }
}

/// A body with a limb of 50 + 50 along +x.
fn plain_limb() -> Vec<Transform3> {
    [0, 0, 50, 50].map(|x| Transform3::from_position(Vec3::from_ints(x, 0, 0))).to_vec()
}

fn reach_for(pose: &mut [Transform3], x: i32, mix: Fx) -> Report {
    let mut options = TwoBone3Options::new();
    (options.hinge_axis, options.mix) = (Some(Dir3::Z), mix);
    solve_two_bone3_pose(
        &Rig3::new(&chain(pose)).unwrap(),
        [1, 2, 3],
        Vec3::from_ints(x, 0, 0),
        &options,
        pose,
    )
    .unwrap()
}

#[test]
fn a_mirrored_rig_gives_the_mirrored_pose() {
    let (mut plain, mut mirrored) = (plain_limb(), plain_limb());
    mirrored[0].scale.x = -Fx::ONE;
    assert!(
        reach_for(&mut plain, 60, Fx::ONE).reached()
            && reach_for(&mut mirrored, -60, Fx::ONE).reached()
    );
    assert_eq!(plain[1..], mirrored[1..]);
    assert_near(last(&plain[..3]).translation, [30.0, -40.0, 0.0], 1e-4);
}

#[test]
fn an_uneven_scale_does_not_break_the_solve() {
    let mut pose = plain_limb();
    pose[1].scale.x = Fx::from_int(2);
    assert!(reach_for(&mut pose, 120, Fx::ONE).reached());
    assert_near(last(&pose).translation, [120.0, 0.0, 0.0], band(200.0));
    assert!(!reach_for(&mut pose, 300, Fx::ONE).reached());
    assert_near(last(&pose).translation, [200.0, 0.0, 0.0], band(200.0));
}

#[test]
fn mix_blends_from_the_incoming_pose() {
    let (mut half, mut full) = (plain_limb(), plain_limb());
    assert!(
        reach_for(&mut full, 60, Fx::ONE).reached()
            && !reach_for(&mut half, 60, Fx::HALF).reached()
    );
    for joint in [1, 2] {
        assert!(
            turn_between(
                (half[joint].rotation * half[joint].rotation).real(),
                full[joint].rotation.real()
            ) < 1e-5
        );
    }
}

#[test]
fn a_limb_deep_in_a_rig_is_solved() {
    let bent = Transform3::from_position(Vec3::ONE)
        .with_rotation(Quat::from_axis_angle(Dir3::Y, Angle::degrees(7)));
    let mut pose = vec![bent; 100];
    pose[40].rotation = Quat::from_axis_angle(Dir3::X, Angle::degrees(50));
    let (joints, target) = (chain(&pose), vec3(last(&pose[..98]).translation + DVec3::X));
    solve_two_bone3_pose(
        &Rig3::new(&joints).unwrap(),
        [97, 98, 99],
        target,
        &TwoBone3Options::new(),
        &mut pose,
    )
    .unwrap();
    assert_near(world(&joints, &pose)[99].translation().real(), target.real(), band(3.5));
}

#[test]
fn a_heads_limit_does_not_creep_when_the_pose_is_fed_back() {
    let (mut pose, mut options) = (plain_limb(), LookAtOptions::new());
    let joints = chain(&pose);
    options.max_angle = Some(Angle::degrees(30));
    for target in [Vec3::from_ints(0, 9, 0); 1000].into_iter().chain([Vec3::ZERO]) {
        solve_look_at_pose(
            &Rig3::new(&joints).unwrap(),
            1,
            &Gaze::new(Dir3::X, Dir3::Y),
            target,
            &options,
            &mut pose,
        )
        .unwrap();
        assert!((angle(last(&pose).translation, DVec3::X).to_degrees() - 30.0).abs() < 1e-4);
    }
}

#[test]
fn a_refusal_leaves_the_pose_untouched() {
    let mut pose = plain_limb();
    pose[0].position.x = Fx::from_int(16_380);
    pose[1].rotation = Quat::from_axis_angle(Dir3::Z, Angle::QUARTER_TURN);
    let (joints, before, mut options) = (chain(&pose), pose.clone(), TwoBone3Options::new());
    let rig = Rig3::new(&joints).unwrap();
    options.pole = Some(Vec3::from_ints(16_383, 0, 0));
    let mut kind = |limb| {
        solve_two_bone3_pose(&rig, limb, Vec3::from_ints(16_380, 60, 0), &options, &mut pose)
            .unwrap_err()
            .kind()
    };
    assert_eq!(kind([1, 2, 3]), ErrorKind::OutOfRange);
    assert_eq!(kind([1, 3, 2]), ErrorKind::NotDescendant);
    assert_eq!(kind([1, 2, 4]), ErrorKind::IndexOutOfRange);
    assert_eq!(kind([0, 1, 2]), ErrorKind::UpperSegmentZero);
    assert_eq!(pose, before);
}

#[test]
fn bones_that_make_no_tree_are_refused() {
    let mut pose = plain_limb();
    pose[2].scale.y = Fx::HALF;
    let joints = chain(&pose);
    let kind = |bones: &[u16]| {
        let count = bones.len();
        let (mut tree, mut positions, mut rotations) =
            (vec![FabrikJoint::ROOT; count], vec![Vec3::ONE; count], vec![Quat::IDENTITY; count]);
        let rig = Rig3::new(&joints).unwrap();
        let error = fabrik_from_pose(
            &rig,
            &pose,
            &world(&joints, &pose),
            bones,
            None,
            &mut tree,
            &mut positions,
            &mut rotations,
        );
        assert_eq!(positions, vec![Vec3::ONE; count]);
        error.unwrap_err().kind()
    };
    assert_eq!(kind(&[1]), ErrorKind::ChainTooShort);
    assert_eq!(kind(&[1, 9]), ErrorKind::IndexOutOfRange);
    assert_eq!(kind(&[1, 2, 2]), ErrorKind::Duplicate);
    assert_eq!(kind(&[2, 1]), ErrorKind::NotDescendant);
    assert_eq!(kind(&[0, 2, 1]), ErrorKind::ParentOrder);
    assert_eq!(kind(&[1, 2, 3]), ErrorKind::OutOfRange);
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_frame_s_matrices_solve_a_limb_and_aim_a_joint(
        (size, mut pose) in any_pose(even_scale(), (0.8..1.25).prop_map(DVec3::splat)),
        turns in [any_rotation(), any_rotation()], sight in any_direction(),
    ) {
        let (joints, before, options) = (chain(&pose), pose.clone(), TwoBone3Options::new());
        let mut goal = pose.clone();
        (goal[2].rotation, goal[4].rotation) = (quat(turns[0]), quat(turns[1]));
        let target = world(&joints, &goal)[6].translation();
        let report = solve_two_bone3_world(&world(&joints, &pose), LIMB, target, &options, &mut pose).unwrap();
        prop_assert!(report.reached());
        assert_near(last(&pose).translation, target.real(), 3.0 * band(size));

        let (gaze, seen) = (Gaze::new(Dir3::Z, Dir3::Y), vec3(target.real() + sight * size));
        let outcome = solve_aim_world(&world(&joints, &pose), 6, &gaze, seen, &AimOptions::new(), &mut pose);
        prop_assert_eq!(outcome, Ok(Outcome::Reached));
        let head = last(&pose);
        prop_assert!(off_sight(seen.real() - head.translation, head.z_axis) <= 3.0 * band(size));
        prop_assert!([0, 1, 3, 5].iter().all(|&joint| pose[joint] == before[joint]));

        let (matrices, still) = (world(&joints, &pose), pose.clone());
        solve_two_bone3_world(&matrices, LIMB, matrices[6].translation(), &options, &mut pose).unwrap();
        prop_assert_eq!(pose, still);
    }
}

#[test]
fn a_refusal_within_a_frame_leaves_the_pose() {
    let mut pose = vec![Transform3::from_position(Vec3::from_ints(1, 0, 0)); 3];
    let (matrices, target) = (world(&chain(&pose), &pose), Vec3::from_ints(2, 1, 0));
    pose[1].rotation = Quat::from_bits([0; 4]);
    let before = pose.clone();
    let mut kind = |matrices: &[Affine3], joints| {
        solve_two_bone3_world(matrices, joints, target, &TwoBone3Options::new(), &mut pose)
            .unwrap_err()
            .kind()
    };
    assert_eq!(kind(&matrices[..2], [0, 1, 2]), ErrorKind::LengthMismatch);
    assert_eq!(kind(&matrices, [0, 1, 3]), ErrorKind::IndexOutOfRange);
    assert_eq!(kind(&matrices, [1, 0, 2]), ErrorKind::NotDescendant);
    assert_eq!(kind(&matrices, [0, 1, 2]), ErrorKind::NotUnit);
    assert_eq!(pose, before);
}
