//! Limits, couplings, and values to a pose and back.

use glam::{DQuat, DVec3};
use sinew::ErrorKind;
use sinew::math::{Affine3, Dir3, Quat, Transform3, Vec3};
use sinew::skeleton::{Coupling, Joint3, JointMotion, JointValue, NO_PARENT, Rig3};

use super::model::*;
use crate::common::*;
use crate::ik_chain::model::Random;

#[test]
fn values_become_the_pose_that_f64_gives_and_come_back() {
    let mut random = Random(4);
    for _ in 0..200 {
        let body = odd_body(&mut random, 10, 10.0);
        let (articulation, values) = (body.articulation(), body.random_values(&mut random));
        assert!(body.is_legal(&values) && body.is_legal(&body.mid_range()));
        let (mut pose, mut back) = (vec![Transform3::IDENTITY; 10], body.mid_range());
        articulation.to_pose(&values, &mut pose).unwrap();
        for (ours, exact) in body.frames_of_pose(&pose).iter().zip(body.frames(&values)) {
            assert!(ours.abs_diff_eq(exact, 4.0 * STEP));
        }
        articulation.to_values(&pose, &mut back).unwrap();
        assert!(farthest(&values, &back) < 0.001, "{values:?}, {back:?}");
    }
}

fn three_hinges(couplings: &[Coupling]) -> Body {
    let mut body = Body::default();
    body.limb(NO_PARENT, &[([1.0, 0.0, 0.0], hinge(Dir3::Z, -60, 60)); 3]);
    Body { couplings: couplings.to_vec(), ..body }
}

#[test]
fn the_limits_of_followers_hold_their_leaders_back() {
    let cases = [
        (
            vec![gear(1, 0, -2.0, 0.0), gear(2, 1, 1.0, -20.0)],
            [50.0, 0.0, 0.0],
            [20.0, -40.0, -60.0],
        ),
        (
            vec![gear(2, 0, 1.0, 0.0), gear(2, 1, -1.0, 0.0)],
            [20.0, -10.0, 0.0],
            [20.0, -10.0, 30.0],
        ),
        (
            vec![gear(2, 0, 1.0, 0.0), gear(2, 1, -1.0, 0.0)],
            [50.0, -30.0, 0.0],
            [30.0, -30.0, 60.0],
        ),
        (vec![gear(1, 0, 0.0, 15.0)], [90.0, 0.0, 0.0], [60.0, 15.0, 0.0]),
    ];
    for (couplings, given, legal) in cases {
        let (body, mut values) = (three_hinges(&couplings), given.map(angle));
        body.articulation().apply_limits(&mut values).unwrap();
        assert!(
            body.is_legal(&values) && farthest(&values, &legal.map(angle)) < 0.001,
            "{given:?}"
        );
    }
    let narrowed = three_hinges(&[gear(1, 0, 2.0, 40.0)]).mid_range();
    assert!(farthest(&narrowed, &[-20.0, 0.0, 0.0].map(angle)) < 0.001);
}

#[test]
fn couplings_are_sorted_and_a_cycle_is_named() {
    let row = |(follower, leader)| gear(follower, leader, 1.0, 0.0);
    let mut rows = [(3, 2), (2, 0), (4, 0), (3, 1), (2, 1)].map(row);
    Coupling::sort(&mut rows).unwrap();
    assert_eq!(rows, [(2, 0), (2, 1), (3, 2), (3, 1), (4, 0)].map(row));

    let mut rows = [(5, 0), (4, 3), (3, 2), (2, 1), (1, 2)].map(row);
    let error = Coupling::sort(&mut rows).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::CouplingCycle);
    assert!([1, 2].contains(&rows[error.index().unwrap()].follower));
}

#[test]
fn a_rotation_is_held_within_its_joints_limits() {
    let about = |axis: DVec3, degrees: f64| DQuat::from_axis_angle(axis, degrees.to_radians());
    let shoulder = ball(Dir3::Y, 40, 20);
    let legal = about(DVec3::Z, 39.0) * about(DVec3::Y, -19.0);
    let cases = [
        (
            shoulder,
            about(DVec3::X, 70.0) * about(DVec3::Y, 50.0),
            about(DVec3::X, 40.0) * about(DVec3::Y, 20.0),
        ),
        (hinge(Dir3::X, 135, 225), about(DVec3::X, -100.0), about(DVec3::X, 225.0)),
        (
            hinge(Dir3::X, 0, 90),
            about(DVec3::Y, 10.0) * about(DVec3::X, 30.0),
            about(DVec3::X, 30.0),
        ),
        (JointMotion::FIXED, legal, DQuat::IDENTITY),
    ];
    for (motion, given, held) in cases {
        assert!(turn_between(motion.limit_rotation(quat(given)).real(), held) < 3e-6);
    }
    assert_eq!(
        [shoulder, JointMotion::FREE].map(|motion| motion.limit_rotation(quat(legal))),
        [quat(legal); 2]
    );
    assert_eq!(shoulder.limit_rotation(Quat::from_bits([0; 4])), Quat::IDENTITY);
}

#[test]
fn values_are_found_by_joint_and_joints_by_value() {
    let body = Human::new(JointMotion::FLOATING).body;
    let articulation = body.articulation();
    assert_eq!(
        [0, 1, 5, 16].map(|joint| articulation.value_range(joint)),
        [Some(0..6), Some(6..9), Some(18..19), None]
    );
    assert_eq!(
        [5, 6, 18, 43].map(|value| articulation.joint_of_value(value)),
        [Some(0), Some(1), Some(5), None]
    );
    let mut wild = vec![JointValue::from_bits(i32::MIN); 43];
    articulation.apply_limits(&mut wild).unwrap();
    assert!(body.is_legal(&wild) && wild[0].to_length().in_range());
}

#[test]
fn an_armature_scale_is_accurate_or_refused() {
    let head = |scale: f64| {
        let armature = Joint3::new(NO_PARENT, Transform3::IDENTITY.with_scale(vec3([scale; 3])));
        let up = |parent, metres: f64| Joint3::child(parent, vec3([0.0, metres / scale, 0.0]));
        let joints = [armature, up(0, 0.0), up(1, 1.0), up(2, 0.8)];
        let mut world = [Affine3::IDENTITY; 4];
        Rig3::new(&joints)?.forward_kinematics(&joints.map(|joint| joint.rest), &mut world)?;
        Ok::<_, sinew::Error>(world[3].translation().y.real())
    };
    for scale in [0.001, 0.0001, 0.002] {
        assert_eq!(
            head(scale).unwrap_err().to_string(),
            "scale of joint 0: a number is outside its supported range"
        );
    }
    for (scale, noise) in [(1.0 / 1024.0, 2.0 * STEP), (0.01, 0.001), (1.0, STEP)] {
        assert!((head(scale).unwrap() - 1.8).abs() <= noise, "{scale}");
    }

    // A prop that is hidden by its scale misplaces nothing.
    let hidden = Joint3::new(0, Transform3::IDENTITY.with_scale(vec3([0.001; 3])));
    let long = Joint3::child(0, Vec3::from_ints(0, 900, 0));
    Rig3::new(&[Joint3::root(Vec3::ZERO), hidden, Joint3::child(1, Vec3::ONE), long]).unwrap();
}
