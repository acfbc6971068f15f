//! The exports, called as C would.
#![allow(clippy::undocumented_unsafe_blocks)]

use std::mem::{transmute, zeroed};
use std::ptr::{null, null_mut};

use proptest::prelude::*;
use sinew::ErrorKind;
use sinew::ffi::base::*;
use sinew::ffi::ik::outcome::sinew_ik_report;
use sinew::ffi::ik::planar::{modifiers2::*, solvers2::*};
use sinew::ffi::skeleton::planar::{editor2::*, skeleton2::*};
use sinew::ik::Modifier2;
use sinew::math::{Affine2, Angle, Fx, Transform2, Vec2};
use sinew::skeleton::{Bone2, BoneName, BonePose2, Editor2State, Node2, NodeId, Polar};

use crate::common::{degrees, seeded, vec2, wild_bits};
use crate::planar::puppet::Puppet;

const NO_ERROR: *mut sinew_error = null_mut();

fn c_skeleton(puppet: &mut Puppet) -> sinew_skeleton2 {
    sinew_skeleton2 {
        bones: puppet.bones.as_ptr(),
        pose: puppet.pose.as_mut_ptr(),
        nodes: null(),
        bone_count: puppet.bones.len(),
        transform: puppet.transform,
        inheritance: SINEW_INHERIT_MATRIX,
    }
}

#[derive(Default)]
struct Storage([Bone2; 4], [BonePose2; 4], [Node2; 4]);

impl Storage {
    fn editor(&mut self) -> sinew_editor2 {
        let (bones, pose, nodes) = (self.0.as_mut_ptr(), self.1.as_mut_ptr(), self.2.as_mut_ptr());
        sinew_editor2 { bones, pose, nodes, capacity: 4, state: Editor2State::new() }
    }
}

#[test]
fn a_constant_rig_gives_the_bits_of_the_rust_calls() {
    let (mut rust, mut c) = (Puppet::straight(&[40.0; 3]), Puppet::straight(&[40.0; 3]));
    let (skeleton, target, far) = (c_skeleton(&mut c), vec2([70.0, 30.0]), vec2([0.0, 500.0]));
    let (mut report, mut scratch) = (sinew_ik_report::default(), [0; 30]);
    let (mut world, mut matrix) = ([Affine2::IDENTITY; 3], Affine2::IDENTITY);
    let (mut tip, mut polar) = (Vec2::ZERO, Polar::default());
    unsafe {
        let mut options: sinew_ccd2_options = zeroed();
        assert_eq!(sinew_ccd2_options_init(&mut options, size_of_val(&options)), SINEW_OK);
        options.chain_length = 3;
        let status =
            sinew_two_bone2_solve_pose(&skeleton, 1, 2, &far, null(), &mut report, NO_ERROR);
        assert_eq!((status, report.status), (SINEW_OUT_OF_REACH, SINEW_OUT_OF_REACH));
        let statuses = [
            sinew_ccd2_solve(
                &skeleton,
                2,
                &target,
                &options,
                scratch.as_mut_ptr(),
                30,
                &mut report,
                NO_ERROR,
            ),
            sinew_skeleton2_forward_kinematics(&skeleton, world.as_mut_ptr(), NO_ERROR),
            sinew_skeleton2_world_matrix(&skeleton, 2, &mut matrix, NO_ERROR),
            sinew_skeleton2_world_tip(&skeleton, 2, &mut tip, NO_ERROR),
            sinew_skeleton2_world_offset(&skeleton, 2, &target, &mut polar, NO_ERROR),
        ];
        assert_eq!(statuses, [SINEW_OK; 5]);
    }
    rust.two_bone([0.0, 500.0], false).unwrap();
    assert_eq!(rust.ccd([70.0, 30.0], 10, 1.0).unwrap().distance, report.distance);
    assert_eq!(c, rust);
    let posed = rust.skeleton();
    assert_eq!([world[2], matrix], [posed.world_matrix(2).unwrap(); 2]);
    assert_eq!((tip, polar), (posed.world_tip(2).unwrap(), posed.world_offset(2, target).unwrap()));

    let (bones, pose) = (c.bones.as_mut_ptr(), c.pose.as_mut_ptr());
    unsafe {
        assert_eq!(sinew_rig2_capture_rest(bones.add(1), 1, pose.add(1), NO_ERROR), SINEW_OK);
        assert_eq!(sinew_rig2_reset(bones, 3, pose, NO_ERROR), SINEW_OK);
    }
    assert_eq!(c.rotations(), [0.0, rust.rotations()[1], 0.0]);
}

#[test]
fn the_bare_solve_and_names_work() {
    let (mut limb, mut bone, length) = (sinew_two_bone2_result::default(), 9, Fx::from_int(50));
    let names = [BoneName::literal(b"head"), BoneName::literal(b"jaw")];
    unsafe {
        assert_eq!(
            sinew_two_bone2_solve(length, length, &vec2([0.0, 130.0]), 0, &mut limb, NO_ERROR),
            SINEW_OUT_OF_REACH
        );
        assert_eq!(
            sinew_rig2_find(names.as_ptr(), 2, c"jaw".as_ptr(), &mut bone, NO_ERROR),
            SINEW_OK
        );
        assert_eq!(
            sinew_rig2_find(names.as_ptr(), 2, c"ear".as_ptr(), &mut bone, NO_ERROR),
            SINEW_NOT_FOUND
        );
    }
    assert_eq!(
        (limb.upper, limb.lower, limb.report.distance, bone),
        (degrees(90.0), Angle::ZERO, Fx::from_int(30), 1)
    );
}

#[test]
fn an_edited_skeleton_runs_a_stack_and_reports_a_lost_bone() {
    let mut storage = Storage::default();
    let (editor, length) = (&mut storage.editor(), Fx::from_int(50));
    let [mut upper, mut lower, mut group, mut found] = [NodeId::SKELETON; 4];
    let (elbow, target) = (Transform2::from_position(vec2([50.0, 0.0])), vec2([0.0, 100.0]));
    let (mut scratch, mut reports) = ([0; 22], [sinew_ik_report::default(); 2]);
    let (mut info, mut count) = (sinew_node2_info::default(), 0);
    unsafe {
        let mut skeleton = sinew_skeleton2 { transform: Transform2::IDENTITY, ..zeroed() };
        let (mut stack, mut error): ([Modifier2; 2], sinew_error) = zeroed();
        let statuses = [
            sinew_editor2_add_group(
                editor,
                NodeId::SKELETON,
                c"props".as_ptr(),
                &mut group,
                NO_ERROR,
            ),
            sinew_editor2_add_bone(
                editor,
                NodeId::SKELETON,
                c"upper".as_ptr(),
                &Transform2::IDENTITY,
                length,
                &mut upper,
                NO_ERROR,
            ),
            sinew_editor2_add_bone(
                editor,
                upper,
                c"".as_ptr(),
                &elbow,
                length,
                &mut lower,
                NO_ERROR,
            ),
            sinew_editor2_rename(editor, lower, c"lower".as_ptr(), NO_ERROR),
            sinew_editor2_set_limits(editor, lower, 1, Angle::ZERO, Angle::HALF_TURN, NO_ERROR),
            sinew_editor2_set_rest(editor, lower, &elbow, NO_ERROR),
            sinew_editor2_find(editor, c"lower".as_ptr(), &mut found, NO_ERROR),
            sinew_editor2_info(editor, found, &mut info, NO_ERROR),
            sinew_editor2_skeleton(editor, &mut skeleton, NO_ERROR),
            sinew_modifier2_two_bone(&skeleton, 0, 1, &target, null(), &mut stack[0], NO_ERROR),
            sinew_modifier2_ccd(&skeleton, 1, &target, null(), &mut stack[1], NO_ERROR),
        ];
        assert_eq!(statuses, [SINEW_OK; 11]);
        assert_eq!(
            (info.name.as_str(), info.parent, info.role, info.index),
            ("lower", upper, SINEW_NODE_BONE, 1)
        );
        let mut run = |skeleton: &sinew_skeleton2, error| {
            sinew_modifiers2_run(
                skeleton,
                stack.as_ptr(),
                2,
                scratch.as_mut_ptr(),
                22,
                reports.as_mut_ptr(),
                error,
            )
        };
        assert_eq!(run(&skeleton, NO_ERROR), SINEW_OK);
        assert_eq!((*skeleton.pose).local.rotation, degrees(90.0));

        assert_eq!(sinew_editor2_reparent(editor, upper, lower, NO_ERROR), ErrorKind::Cycle.code());
        assert_eq!(sinew_editor2_reparent(editor, lower, group, NO_ERROR), SINEW_OK);
        assert_eq!(sinew_editor2_strays(editor, &mut found, 1, &mut count, NO_ERROR), SINEW_OK);
        assert_eq!((found, count), (lower, 1));
        assert_eq!(sinew_editor2_skeleton(editor, &mut skeleton, NO_ERROR), SINEW_OK);
        assert_eq!((run(&skeleton, &mut error), error.index), (ErrorKind::NodeGone.code(), 0));
        assert_eq!(sinew_editor2_remove(editor, group, NO_ERROR), SINEW_OK);
        assert_eq!(
            sinew_editor2_node(editor, 1, &mut found, NO_ERROR),
            ErrorKind::IndexOutOfRange.code()
        );
    }
}

#[test]
fn bad_pointers_and_constants_are_refused() {
    let mut puppet = Puppet::straight(&[40.0; 2]);
    let good = c_skeleton(&mut puppet);
    let solve = |skeleton: *const sinew_skeleton2,
                 scratch: *mut u32,
                 options: *const sinew_ccd2_options| {
        let status = unsafe {
            sinew_ccd2_solve(skeleton, 1, &Vec2::ONE, options, scratch, 20, null_mut(), NO_ERROR)
        };
        ErrorKind::from_code(status).unwrap()
    };
    let mut words = [0; 20];
    let scratch = words.as_mut_ptr();
    assert_eq!(solve(null(), scratch, null()), ErrorKind::NullPointer);
    assert_eq!(solve(&good, good.pose.cast(), null()), ErrorKind::Overlap);
    assert_eq!(
        solve(&sinew_skeleton2 { inheritance: 2, ..good }, scratch, null()),
        ErrorKind::UnknownConstant
    );
    assert_eq!(solve(&good, scratch, &unsafe { zeroed() }), ErrorKind::StructSize);
    for name in [c"a name of thirty-two characters.", c"\xff"] {
        let mut storage = Storage::default();
        let status = unsafe {
            sinew_editor2_add_group(
                &mut storage.editor(),
                NodeId::SKELETON,
                name.as_ptr(),
                null_mut(),
                NO_ERROR,
            )
        };
        assert_eq!(status, ErrorKind::InvalidName.code());
    }
}

#[test]
fn the_sizing_macros_match_their_functions() {
    let header = include_str!("../../include/sinew.h");
    let (per_link, per_bone) = (sinew_ccd2_scratch_len(1), sinew_modifiers2_scratch_len(1, 0));
    assert_eq!((per_bone, sinew_modifiers2_scratch_len(7, 3)), (1, 7 + 3 * per_link));
    assert!(
        header.contains(&format!(
            "SINEW_CCD2_SCRATCH_LEN(chain_length) ((chain_length) * {per_link})"
        ))
    );
    assert!(
        header.contains(&format!("chain_length) ((bone_count) + (chain_length) * {per_link})"))
    );
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn scribbled_editors_and_modifiers_do_no_harm(
        records in prop::array::uniform4((0..5_u32, prop::array::uniform2(wild_bits()))),
        parents in prop::array::uniform4(prop_oneof![Just(u16::MAX), 0..3_u16]),
        (counts, issued) in ([0..6_u32, 0..6_u32], wild_bits()),
        words in prop::array::uniform12(prop_oneof![0..3, Just(0x2_0002), wild_bits()]),
        (a, b) in (0..5_u32, 0..5_u32),
    ) {
        let mut storage = Storage::default();
        for (index, (id, [x, y])) in records.into_iter().enumerate() {
            storage.0[index].parent = parents[index];
            let record = [id as i32, x, y, -1, -1, -1, -1, -1, -1, -1, -1];
            storage.2[index] = unsafe { transmute::<[i32; 11], Node2>(record) };
        }
        let (editor, a, b) = (&mut storage.editor(), NodeId::from_bits(a), NodeId::from_bits(b));
        let (mut count, mut scratch) = (0, [0; 64]);
        unsafe {
            editor.state = transmute::<[u32; 4], Editor2State>([counts[0] | counts[1] << 16, u32::MAX, issued as u32, 0]);
            sinew_editor2_strays(editor, null_mut(), 0, &mut count, NO_ERROR);
            sinew_editor2_reparent(editor, a, b, NO_ERROR);
            sinew_editor2_add_group(editor, b, c"x".as_ptr(), null_mut(), NO_ERROR);
            sinew_editor2_remove(editor, a, NO_ERROR);
            let mut skeleton = sinew_skeleton2 { transform: Transform2::IDENTITY, ..zeroed() };
            sinew_editor2_skeleton(editor, &mut skeleton, NO_ERROR);
            let modifier = transmute::<[i32; 12], Modifier2>(words);
            sinew_modifiers2_run(&skeleton, &modifier, 1, scratch.as_mut_ptr(), 64, null_mut(), NO_ERROR);
            prop_assert!(count <= 4 && skeleton.bone_count <= 4);
        }
    }
}
