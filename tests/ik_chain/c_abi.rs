//! The C form gives the Rust form's results, and refuses bad pointers.
// Every pointer comes from a live Rust value, or is one that the call must refuse.
#![allow(clippy::undocumented_unsafe_blocks)]

use std::mem::MaybeUninit;
use std::ptr::{null, null_mut};

use sinew::ErrorKind;
use sinew::ffi::base::{SINEW_OK, SINEW_OUT_OF_REACH, sinew_error};
use sinew::ffi::ik::chain::solver::*;
use sinew::ffi::ik::outcome::sinew_ik_report;
use sinew::ffi::ik::telemetry::recorder::*;
use sinew::ik::{
    Chain, ChainJoint, ChainJointKind, ChainOptions, ChainTarget, Histogram, JointValue, Telemetry,
    chain_scratch_len,
};
use sinew::math::{Angle, Dir3, Fx, Transform3, Vec3};

use crate::common::{quat, vec3};
use crate::ik_chain::model::{Random, arm7, tip};
use crate::ik_chain::{mid_range, solve};

fn default_options() -> sinew_chain_options {
    let mut options = MaybeUninit::uninit();
    assert_eq!(
        unsafe { sinew_chain_options_init(options.as_mut_ptr(), size_of::<sinew_chain_options>()) },
        SINEW_OK
    );
    unsafe { options.assume_init() }
}

#[test]
fn a_whole_job_gives_the_same_bits_as_rust() {
    let joints = arm7();
    let (position, rotation) = tip(&joints, &Random(6).pose(&joints));
    let (position, rotation, mut expected) = (vec3(position), quat(rotation), mid_range(&joints));
    let wanted =
        solve(&joints, ChainTarget::pose(position, rotation), &ChainOptions::new(), &mut expected);

    let (table, mut info, mut report) =
        (joints.as_ptr(), sinew_chain_info::default(), sinew_ik_report::default());
    let (mut values, mut scratch) = ([JointValue::ZERO; 7], vec![0; sinew_chain_scratch_len(7)]);
    let (mut end, mut frames, pose) =
        (Transform3::IDENTITY, [Transform3::IDENTITY; 4], values.as_mut_ptr());
    let statuses = unsafe {
        [
            sinew_chain_check(table, 4, &mut info, null_mut()),
            sinew_chain_mid_range(table, 4, pose, 7, null_mut()),
            sinew_chain_solve(
                table,
                4,
                &position,
                &rotation,
                &default_options(),
                scratch.as_mut_ptr(),
                scratch.len(),
                pose,
                7,
                &mut report,
                null_mut(),
            ),
            sinew_chain_apply_limits(table, 4, pose, 7, null_mut()),
            sinew_chain_tip(table, 4, pose, 7, &mut end, null_mut()),
            sinew_chain_forward_kinematics(table, 4, pose, 7, frames.as_mut_ptr(), null_mut()),
        ]
    };
    assert_eq!((statuses, info.value_count, &values[..]), ([SINEW_OK; 6], 7, &expected[..]));
    assert_eq!((report.distance, report.iterations), (wanted.distance, wanted.iterations));
    assert_eq!([end, frames[3]], [Chain::new(&joints).unwrap().tip(&values).unwrap(); 2]);
}

#[test]
fn bad_pointers_options_and_tables_are_refused() {
    let (mut joints, far) = (arm7(), Vec3::from_ints(0, 5, 0));
    let (mut values, mut scratch) = ([JointValue::ZERO; 7], [0; chain_scratch_len(7)]);
    let (pose, words, mut error) =
        (values.as_mut_ptr(), scratch.as_mut_ptr(), MaybeUninit::<sinew_error>::zeroed());
    let mut status = |table: *const ChainJoint, target, options, pose| unsafe {
        sinew_chain_solve(
            table,
            4,
            target,
            null(),
            options,
            words,
            chain_scratch_len(7),
            pose,
            7,
            null_mut(),
            error.as_mut_ptr(),
        )
    };
    let table = joints.as_mut_ptr();
    assert_eq!(status(table, &far, null(), pose), SINEW_OUT_OF_REACH);
    assert_eq!(status(null(), &far, null(), pose), ErrorKind::NullPointer.code());
    assert_eq!(status(table, null(), null(), pose), ErrorKind::NullPointer.code());
    assert_eq!(status(table, &far, null(), words.cast()), ErrorKind::Overlap.code());
    let bad_switch = sinew_chain_options { restarts: 2, ..default_options() };
    assert_eq!(status(table, &far, &bad_switch, pose), ErrorKind::UnknownConstant.code());
    unsafe { table.add(2).cast::<u32>().write(4) };
    assert_eq!(status(table, &far, null(), pose), ErrorKind::UnknownConstant.code());
    assert_eq!(unsafe { error.assume_init() }.index, 2);
}

#[test]
fn the_hinge_solver_names_a_slide_or_a_ball_and_leaves_the_pose_alone() {
    let (hinge, most) = (ChainJoint::unlimited_hinge(Vec3::ZERO, Dir3::Z), Angle::degrees(30));
    for (other, count) in [
        (ChainJoint::slide(Vec3::ONE, Dir3::X, Fx::ZERO, Fx::ONE), 2),
        (ChainJoint::ball(Vec3::ONE, Dir3::X, most, -most, most), 4),
    ] {
        let (joints, start) = ([hinge, other], [JointValue::from_bits(99); 4]);
        let (mut values, mut scratch) = (start, [0; chain_scratch_len(4)]);
        let mut error = MaybeUninit::<sinew_error>::zeroed();
        let status = unsafe {
            sinew_hinge_chain_solve(
                joints.as_ptr(),
                2,
                &Vec3::ONE,
                null(),
                scratch.as_mut_ptr(),
                scratch.len(),
                values.as_mut_ptr(),
                count,
                null_mut(),
                error.as_mut_ptr(),
            )
        };
        assert_eq!((status, values), (ErrorKind::NotAHinge.code(), start));
        assert_eq!(unsafe { error.assume_init() }.index, 1);
    }
}

#[test]
fn the_constants_and_the_sizing_macro_match_the_library() {
    use ChainJointKind::*;
    let kinds = [
        SINEW_CHAIN_JOINT_FIXED,
        SINEW_CHAIN_JOINT_HINGE,
        SINEW_CHAIN_JOINT_SLIDE,
        SINEW_CHAIN_JOINT_BALL,
    ];
    assert_eq!(kinds, [Fixed, Hinge, Slide, Ball].map(|kind| kind as u32));
    assert_eq!(SINEW_CHAIN_MAX_JOINTS as usize, Chain::MAX_JOINTS);
    assert_eq!(SINEW_HISTOGRAM_BUCKETS as usize, Histogram::new().buckets.len());
    let definition = format!(
        "SINEW_CHAIN_SCRATCH_LEN(value_count) ({} * (size_t)(value_count))",
        sinew_chain_scratch_len(1)
    );
    assert!(include_str!("../../include/sinew.h").contains(&definition));
}

#[test]
fn telemetry_counts_statuses() {
    let (mut telemetry, report) =
        (Telemetry::new(), sinew_ik_report { iterations: 5, ..Default::default() });
    let (recorder, refusal) = (&raw mut telemetry, ErrorKind::Overlap.code());
    unsafe {
        assert_eq!(
            sinew_telemetry_record(SINEW_OUT_OF_REACH, &report, 9, recorder, null_mut()),
            SINEW_OK
        );
        assert_eq!(sinew_telemetry_record(refusal, null(), 9, recorder, null_mut()), SINEW_OK);
        assert_eq!(
            sinew_telemetry_record(77, &report, 9, recorder, null_mut()),
            ErrorKind::UnknownConstant.code()
        );
        assert_eq!(
            sinew_telemetry_record(SINEW_OK, null(), 9, recorder, null_mut()),
            ErrorKind::NullPointer.code()
        );
        assert_eq!(sinew_telemetry_merge(recorder, recorder, null_mut()), SINEW_OK);
    }
    assert_eq!(
        (telemetry.out_of_reach, telemetry.refused, telemetry.iterations.buckets[4]),
        (2, 2, 2)
    );
    assert_eq!(sinew_histogram_upper_bound(4), 8);
}
