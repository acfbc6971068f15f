use proptest::prelude::*;
use sinew::ErrorKind::*;
use sinew::math::*;
use sinew::skeleton::*;

use crate::common::*;
use crate::math::geometry::exact_matrix;

fn any_joints() -> impl Strategy<Value = Vec<Joint3>> {
    prop::collection::vec((any::<u16>(), any_point(10.0), any_rotation(), any_point(0.2)), 1..24)
        .prop_map(|joints| {
            let joint =
                |(index, (pick, position, rotation, stretch)): (u16, (u16, _, _, glam::DVec3))| {
                    let rest = Transform3 {
                        position: vec3(position),
                        rotation: quat(rotation),
                        scale: vec3(stretch + 1.0),
                    };
                    Joint3::new(pick.checked_rem(index).unwrap_or(NO_PARENT), rest)
                };
            (0..).zip(joints).map(joint).collect()
        })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn forward_kinematics_matches_f64(joints in any_joints()) {
        let rig = Rig3::new(&joints).unwrap();
        let mut pose = vec![Transform3::IDENTITY; joints.len()];
        let mut world = vec![Affine3::IDENTITY; joints.len()];
        rig.rest_pose(&mut pose).unwrap();
        rig.forward_kinematics(&pose, &mut world).unwrap();
        for (joint, matrix) in (0..).zip(world) {
            let exact = rig.path_to_root(joint).map(|j| exact_matrix(&pose[usize::from(j)])).reduce(|below, above| above * below).unwrap();
            prop_assert!(matrix.real().abs_diff_eq(exact, 4.0 * STEP));
            prop_assert!(rig.world_matrix(&pose, joint).unwrap().real().abs_diff_eq(exact, 4.0 * STEP));
        }
    }
}

#[test]
fn a_fault_names_its_joint() {
    let far = Vec3::from_ints(9000, 0, 0);
    let error = Rig3::new(&[Joint3::root(far), Joint3::child(1, far)]).unwrap_err();
    assert_eq!(error.to_string(), "joint 1: a parent does not come before its child");

    let joints = [Joint3::root(far), Joint3::child(0, far)];
    let mut pose = joints.map(|joint| joint.rest);
    let fault = |pose: &[Transform3]| {
        let error = Rig3::new(&joints)
            .unwrap()
            .forward_kinematics(pose, &mut [Affine3::IDENTITY; 2])
            .unwrap_err();
        (error.kind(), error.index())
    };
    assert_eq!(fault(&pose), (OutOfRange, Some(1)));
    pose[0].rotation = Quat::from_bits([0; 4]);
    assert_eq!(fault(&pose), (NotUnit, Some(0)));
    assert_eq!(fault(&pose[..1]), (LengthMismatch, None));
}

#[test]
fn a_bind_pose_takes_any_order_but_no_cycle() {
    let frames = [Affine3::IDENTITY; 3];
    let pose = BindPose::new(&[1, 2, NO_PARENT], &frames).unwrap();
    assert_eq!(pose.children(2).collect::<Vec<_>>(), [1]);
    assert_eq!(BindPose::new(&[NO_PARENT, 2, 1], &frames).unwrap_err().kind(), Cycle);
    assert_eq!(BindPose::new(&[NO_PARENT, 0, 2], &frames).unwrap_err().kind(), Cycle);
    assert_eq!(BindPose::new(&[NO_PARENT, 3, 1], &frames).unwrap_err().kind(), IndexOutOfRange);
}
