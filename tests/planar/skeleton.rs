//! Forward kinematics, the rest pose and names.

use glam::DVec2;
use proptest::prelude::*;
use sinew::ErrorKind;
use sinew::math::{Affine2, Angle, Fx, Vec2};
use sinew::skeleton::{Bone2, BoneName, BonePose2, Inheritance, NO_PARENT, Rig2};

use crate::common::{Real, STEP, degrees, seeded, vec2};
use crate::planar::puppet::{Puppet, any_chain};

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn every_query_on_a_tree_agrees_with_f64(mut puppet in any_chain(1..=8), parents in any::<[u16; 8]>()) {
        let within = puppet.band(0) + 4.0 * STEP;
        for (index, bone) in (0..).zip(&mut puppet.bones) {
            bone.parent = (parents[usize::from(index)] % (index + 1)).wrapping_sub(1);
        }
        let (truth, mut world) = (puppet.clone(), vec![Affine2::IDENTITY; puppet.bones.len()]);
        let skeleton = puppet.skeleton();
        skeleton.forward_kinematics(&mut world).unwrap();
        for (bone, matrix) in (0..).zip(world) {
            let probe = truth.pose[usize::from(bone)].local.position;
            let expected = truth.world(bone).transform_point2(probe.real());
            for matrix in [matrix, skeleton.world_matrix(bone).unwrap()] {
                prop_assert!(matrix.transform_point(probe).real().distance(expected) <= within);
            }
            prop_assert!(skeleton.world_tip(bone).unwrap().real().distance(truth.tip(bone)) <= within);
            let polar = skeleton.world_offset(bone, probe).unwrap();
            let offset = DVec2::from_angle(polar.angle.real()) * polar.length.real();
            prop_assert!(offset.distance(truth.world(bone).transform_vector2(probe.real())) <= within);
        }
    }
}

#[test]
fn a_deep_chain_is_followed_from_its_root() {
    for inheritance in [Inheritance::Matrix, Inheritance::Components] {
        let mut puppet = Puppet { inheritance, ..Puppet::straight(&[10.0; 100]) };
        (0..)
            .zip(&mut puppet.pose)
            .for_each(|(index, bone)| bone.angle = degrees(0.1 * f64::from(index)));
        assert!(puppet.skeleton().world_tip(99).unwrap().real().distance(puppet.tip(99)) < 1e-3);
    }
}

#[test]
fn reset_and_capture_zero_the_pose_angle_and_keep_the_length() {
    let mut puppet = Puppet::straight(&[10.0, 10.0]);
    let local = puppet.pose[1].local.with_rotation(degrees(30.0)).with_scale(vec2([2.0, 3.0]));
    let moved = BonePose2 { local, angle: degrees(5.0), length: Fx::ONE };
    let settled = |local| BonePose2 { local, angle: Angle::ZERO, length: Fx::ONE };

    puppet.pose.fill(moved);
    puppet.skeleton().reset(1).unwrap();
    assert_eq!(puppet.pose, [moved, settled(puppet.bones[1].rest)]);

    puppet.bones[0].capture_rest(&mut puppet.pose[0]);
    assert_eq!((puppet.bones[0].rest, puppet.pose[0]), (local, settled(local)));
    puppet.pose.fill(moved);
    puppet.skeleton().reset_all();
    assert_eq!(puppet.pose, [settled(local), settled(puppet.bones[1].rest)]);
}

#[test]
fn a_constant_rig_finds_bones_by_name() {
    static NAMES: [BoneName; 3] =
        [BoneName::literal(b""), BoneName::literal(b"jaw"), BoneName::literal(b"jaw")];
    let bones = [Bone2::default(); 3];
    let rig = Rig2::new(&bones).unwrap().with_names(&NAMES).unwrap();
    assert_eq!(["jaw", "ja", "jaws", ""].map(|name| rig.find(name)), [Some(1), None, None, None]);
    assert_eq!(BoneName::new("größe").unwrap().as_str(), "größe");
    for bad in ["x".repeat(32), "a\0b".into()] {
        assert_eq!(BoneName::new(&bad).unwrap_err().kind(), ErrorKind::InvalidName);
    }
}

#[test]
fn refusals_name_the_bone() {
    let fault =
        |bone| Rig2::new(&[Bone2::default(), bone]).map(drop).map_err(|e| (e.kind(), e.index()));
    assert_eq!(fault(Bone2::child(1, Vec2::ZERO, Fx::ONE)), Err((ErrorKind::ParentOrder, Some(1))));
    let falling = Bone2::default().with_limits(degrees(1.0), degrees(0.0));
    assert_eq!(fault(falling), Err((ErrorKind::InvalidLimit, Some(1))));

    let mut puppet = Puppet::straight(&[9000.0; 3]);
    let error = puppet.skeleton().forward_kinematics(&mut [Affine2::IDENTITY; 3]).unwrap_err();
    assert_eq!((error.kind(), error.index()), (ErrorKind::OutOfRange, Some(2)));
    assert_eq!(
        puppet.skeleton().world_matrix(NO_PARENT).unwrap_err().kind(),
        ErrorKind::IndexOutOfRange
    );
}
