//! The exports do the jobs of their Rust twins, and refuse what C can get wrong.

use std::mem::MaybeUninit;
use std::ptr::{null, null_mut};

use sinew::ErrorKind;
use sinew::ffi::base::{SINEW_ITERATION_LIMIT, SINEW_OK, SINEW_OUT_OF_REACH, sinew_status};
use sinew::ffi::ik::outcome::sinew_ik_report;
use sinew::ffi::ik::spatial::{fabrik::*, look_at::*, two_bone::*};
use sinew::ik::{FabrikJoint, Gaze, Limb3};
use sinew::math::{Affine3, Angle, Dir3, Fx, Quat, Vec3};
use sinew::skeleton::{Joint3, Rig3};

use crate::common::Real;
use crate::ik_spatial::support::assert_near;

const BONE: Vec3 = Vec3::from_ints(5, 0, 0);
const ARM: [Joint3; 3] = [Joint3::root(Vec3::ZERO), Joint3::child(0, BONE), Joint3::child(1, BONE)];
const TARGET: Vec3 = Vec3::from_ints(0, 8, 0);

fn defaults<T>(init: unsafe extern "C" fn(*mut T, usize) -> sinew_status) -> T {
    let mut options = MaybeUninit::uninit();
    // SAFETY: the call fills all of the struct that it is given.
    unsafe {
        assert_eq!(init(options.as_mut_ptr(), size_of::<T>()), SINEW_OK);
        options.assume_init()
    }
}

#[test]
fn two_bone_works_in_all_three_forms() {
    let mut options = defaults(sinew_two_bone3_options_init);
    (options.use_pole, options.pole) = (1, Vec3::from_ints(0, 0, 1));
    let (limb, mut pose) = (Limb3::new(Vec3::ZERO, BONE, BONE + BONE), ARM.map(|joint| joint.rest));
    let (mut solved, mut turns) = (sinew_two_bone3_result::default(), sinew_limb3_turns::default());
    let (root, mid) = (Affine3::IDENTITY, Affine3::from_translation(BONE));
    // SAFETY: every pointer is null or to as many values as its count says.
    unsafe {
        assert_eq!(
            sinew_two_bone3_solve(&limb, &TARGET, &options, &mut solved, null_mut()),
            SINEW_OK
        );
        assert_eq!(solved.mid, Vec3::from_ints(0, 4, 3));
        assert_eq!(
            sinew_two_bone3_solve_local(
                &root,
                &mid,
                &limb.tip,
                &TARGET,
                &options,
                &mut turns,
                null_mut()
            ),
            SINEW_OK
        );
        assert_eq!(turns.upper * BONE, solved.mid);
        let status = sinew_two_bone3_solve_pose(
            ARM.as_ptr(),
            3,
            0,
            1,
            2,
            &TARGET,
            &options,
            pose.as_mut_ptr(),
            null_mut(),
            null_mut(),
        );
        assert_eq!((status, pose[0].rotation * BONE), (SINEW_OK, solved.mid));

        assert_eq!(
            sinew_two_bone3_solve(&limb, &(TARGET + TARGET), null(), &mut solved, null_mut()),
            SINEW_OUT_OF_REACH
        );
        assert_eq!(
            (solved.report.status, solved.report.distance),
            (SINEW_OUT_OF_REACH, Fx::from_int(6))
        );
        assert_eq!(
            sinew_two_bone3_solve(&limb, &TARGET, null(), null_mut(), null_mut()),
            ErrorKind::NullPointer.code()
        );
        options.keep_side = 2;
        assert_eq!(
            sinew_two_bone3_solve(&limb, &TARGET, &options, &mut solved, null_mut()),
            ErrorKind::UnknownConstant.code()
        );
    }
}

#[test]
fn look_at_works_in_all_three_forms() {
    let mut options = defaults(sinew_look_at_options_init);
    (options.limit_yaw, options.max_yaw) = (1, Angle::degrees(60));
    let (gaze, mut pose, mut turns) = (
        Gaze::new(Dir3::X, Dir3::Z),
        ARM.map(|joint| joint.rest),
        [sinew_look_at_result::default(); 3],
    );
    // SAFETY: every pointer is null or to as many values as its count says.
    unsafe {
        let statuses = [
            sinew_look_at_solve(&Vec3::ZERO, &gaze, &TARGET, &options, &mut turns[0], null_mut()),
            sinew_look_at_solve_local(
                &Affine3::IDENTITY,
                &gaze,
                &TARGET,
                &options,
                &mut turns[1],
                null_mut(),
            ),
            sinew_look_at_solve_pose(
                ARM.as_ptr(),
                3,
                0,
                &gaze,
                &TARGET,
                &options,
                pose.as_mut_ptr(),
                &mut turns[2],
                null_mut(),
            ),
        ];
        assert_eq!(statuses, [SINEW_OUT_OF_REACH; 3]);
        assert_eq!(
            turns.map(|turn| (turn.angles.yaw, turn.report.distance)),
            [(options.max_yaw, Fx::from_int(4)); 3]
        );
        options.roll = 2;
        let status =
            sinew_look_at_solve(&Vec3::ZERO, &gaze, &TARGET, &options, &mut turns[0], null_mut());
        assert_eq!(status, ErrorKind::UnknownConstant.code());
    }
}

#[test]
fn fabrik_solves_points() {
    let mut options = defaults(sinew_fabrik_options_init);
    let (lengths, mut points) = ([BONE.x; 2], [Vec3::ZERO, BONE, BONE + BONE]);
    let (mut scratch, mut report) =
        (vec![0; sinew_fabrik_scratch_len(3)], sinew_ik_report::default());
    let (points_at, words) = (points.as_mut_ptr(), scratch.len());
    // SAFETY: every pointer is null or to as many values as its count says.
    let mut solve = |options: &sinew_fabrik_options, scratch, words| unsafe {
        sinew_fabrik_solve(
            lengths.as_ptr(),
            2,
            &TARGET,
            options,
            scratch,
            words,
            points_at,
            3,
            null_mut(),
            &mut report,
            null_mut(),
        )
    };
    options.max_iterations = 1;
    assert_eq!(solve(&options, scratch.as_mut_ptr(), words), SINEW_ITERATION_LIMIT);
    options.max_iterations = 50;
    assert_eq!(solve(&options, points_at.cast(), 9), ErrorKind::Overlap.code());
    assert_eq!(solve(&options, scratch.as_mut_ptr(), words), SINEW_OK);
    assert_near(points[2].real(), TARGET.real(), 0.0011);
}

#[test]
fn fabrik_poses_a_rig() {
    let (rig, bones) = (Rig3::new(&ARM).unwrap(), [0, 1, 2]);
    let (mut pose, mut world) = (ARM.map(|joint| joint.rest), [Affine3::IDENTITY; 3]);
    rig.forward_kinematics(&pose, &mut world).unwrap();
    let (mut tree, mut positions, mut rotations) =
        ([FabrikJoint::ROOT; 3], [Vec3::ZERO; 3], [Quat::IDENTITY; 3]);
    let (tree, positions, rotations) =
        (tree.as_mut_ptr(), positions.as_mut_ptr(), rotations.as_mut_ptr());
    let mut scratch = vec![0; sinew_fabrik_tree_scratch_len(3)];
    // SAFETY: every pointer is null or to as many values as its count says.
    let statuses = unsafe {
        [
            sinew_fabrik_from_pose(
                ARM.as_ptr(),
                3,
                pose.as_ptr(),
                world.as_ptr(),
                bones.as_ptr(),
                3,
                null(),
                tree,
                positions,
                rotations,
                null_mut(),
            ),
            sinew_fabrik_tree_solve(
                tree,
                3,
                &TARGET,
                1,
                null(),
                scratch.as_mut_ptr(),
                scratch.len(),
                positions,
                rotations,
                null_mut(),
                null_mut(),
            ),
            sinew_fabrik_to_pose(
                ARM.as_ptr(),
                3,
                bones.as_ptr(),
                3,
                positions,
                rotations,
                pose.as_mut_ptr(),
                null_mut(),
            ),
        ]
    };
    assert_eq!(statuses, [SINEW_OK; 3]);
    assert_near(rig.world_matrix(&pose, 2).unwrap().translation().real(), TARGET.real(), 0.0011);
}

#[test]
fn the_sizing_macros_agree_with_their_functions() {
    let header = include_str!("../../src/ffi/ik/spatial/fabrik.h");
    for (name, words) in
        [("", sinew_fabrik_scratch_len(1)), ("TREE_", sinew_fabrik_tree_scratch_len(1))]
    {
        assert!(
            header.contains(&format!("SINEW_FABRIK_{name}SCRATCH_LEN(joint_count) ({words} * "))
        );
    }
}
