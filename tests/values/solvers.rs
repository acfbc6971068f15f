//! Corners of the solvers that random targets never meet.

use sinew::ik::*;
use sinew::math::{Fx, Vec2, Vec3};
use sinew::skeleton::{Bone2, BonePose2, Rig2, Skeleton2};

use crate::common::*;

#[test]
fn a_slide_travels_by_its_value_as_a_length() {
    let joints = [ChainJoint::slide(Vec3::ZERO, sinew::math::Dir3::Y, Fx::ZERO, fx(2.0))];
    let tip = Chain::new(&joints).unwrap().tip(&[JointValue::from(fx(1.5))]).unwrap();
    assert_eq!(tip.position, vec3([0.0, 1.5, 0.0]));
}

#[test]
fn a_target_on_the_root_folds_a_skeletons_limb() {
    let (root, length) = (Vec2::from_ints(3, 4), fx(100.0));
    let bones = [Bone2::root(root, length), Bone2::child(0, Vec2::from_ints(100, 0), length)];
    let mut pose = bones.map(|bone| BonePose2::at_rest(&bone));
    let mut limb = Skeleton2::new(Rig2::new(&bones).unwrap(), &mut pose).unwrap();
    assert!(
        solve_two_bone2_pose(&mut limb, 0, 1, root, &TwoBone2Options::new()).unwrap().reached()
    );
    assert!(limb.world_tip(1).unwrap().distance(root) <= least_tolerance(fx(200.0)));
}

#[test]
fn fabrik_keeps_a_pose_that_cannot_be_bettered_unless_its_lengths_are_wrong() {
    let solved = |mid: i32, tip: i32| {
        let mut joints = [0, mid, tip].map(|x| Vec3::from_ints(x, 0, 0));
        let (lengths, scratch) = ([fx(3.0), fx(1.0)], &mut [0; fabrik_scratch_len(3)]);
        let target = Vec3::from_ints(1, 0, 0);
        let report =
            solve_fabrik(&lengths, target, &FabrikOptions::new(), scratch, &mut joints, None);
        assert!(!report.unwrap().reached());
        joints.map(Real::real)
    };
    assert_eq!(solved(3, 2).map(|joint| joint.x), [0.0, 3.0, 2.0]);
    let [root, mid, tip] = solved(2, 1);
    assert!((mid.distance(root) - 3.0).abs() < 1e-3 && (tip.distance(mid) - 1.0).abs() < 1e-3);
}

#[test]
fn a_full_stack_has_room_again_once_it_is_cleared() {
    let bones = [Bone2::root(Vec2::ZERO, Fx::ONE)];
    let mut pose = [BonePose2::at_rest(&bones[0])];
    let skeleton = Skeleton2::new(Rig2::new(&bones).unwrap(), &mut pose).unwrap();
    let modifier = Modifier2::ccd(&skeleton, 0, Vec2::ONE, &Ccd2Options::new()).unwrap();
    let mut stack = ModifierStack2::<1>::new();
    assert!(stack.push(modifier).is_ok() && stack.push(modifier).is_err());
    stack.clear();
    assert_eq!(stack.push(modifier), Ok(0));
}
