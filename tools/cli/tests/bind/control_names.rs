//! Which joints their names mark as controls.

use sinew::skeleton::NO_PARENT;
use sinew_cli::commands::bind::names::controls;
use sinew_cli::model::Skeleton;

fn controls_of(joints: &[(&str, u16)]) -> Vec<u16> {
    let mut skeleton = Skeleton::default();
    (skeleton.names, skeleton.parents) = joints.iter().map(|&(n, p)| (n.to_owned(), p)).unzip();
    controls(&skeleton)
}

#[test]
fn a_word_marks_a_control_but_part_of_one_does_not() {
    for name in ["kneeIK.l", "ik_foot_r", "IKFoot", "r-LEGCONTROL", "handslot.l", "PoleTarget"] {
        assert_eq!(controls_of(&[("hips", NO_PARENT), (name, 0)]), [1], "{name}");
    }
    for name in ["spike", "tadpole_tail", "ForeArmRoll", "Viking", "ik_rig:head", "claim"] {
        assert_eq!(controls_of(&[("hips", NO_PARENT), (name, 0)]), [0; 0], "{name}");
    }
}

#[test]
fn a_joint_that_carries_the_body_is_no_control() {
    let spine = [("hips", NO_PARENT), ("spine_ctrl", 0), ("head", 1)];
    let all_alike = [("a_ctrl", NO_PARENT), ("b_ctrl", 0), ("c_ctrl", 1)];
    let chain = [("root", NO_PARENT), ("middle", 0), ("tip", 1)];
    let pelvis = [("Root_M", NO_PARENT), ("spine", 0), ("thigh", 0)];
    for joints in [spine, all_alike, chain, pelvis] {
        assert_eq!(controls_of(&joints), [0; 0]);
    }
    assert_eq!(controls_of(&[("Root", NO_PARENT), ("hips", 0), ("a", 1), ("b", 1)]), [0]);
}

#[test]
fn only_the_deforming_joints_of_a_rigify_rig_deform() {
    let joints = [("torso", NO_PARENT), ("ORG-spine", 0), ("DEF-spine", 1)];
    assert_eq!(controls_of(&joints), [0, 1]);
}
