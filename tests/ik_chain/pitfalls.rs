//! Faults that other solvers are known for, and the small cases with a known answer.

use glam::{DQuat, DVec3};
use sinew::ik::{Chain, ChainJoint, ChainOptions, ChainTarget, JointValue, Outcome};
use sinew::math::{Angle, Dir3, Fx, Vec3};

use crate::common::{Real, quat, vec3};
use crate::ik_chain::model::{is_legal, tip};
use crate::ik_chain::{mid_range, options, solve};

const DEFAULT: &ChainOptions = &ChainOptions::new();

fn along_x(length: i32) -> Vec3 {
    Vec3::from_ints(length, 0, 0)
}

fn hinge(length: i32, min: i32, max: i32) -> ChainJoint {
    ChainJoint::hinge(along_x(length), Dir3::Z, Angle::degrees(min), Angle::degrees(max))
}

/// Links along +x on unlimited hinges about z.
fn limb(lengths: &[i32]) -> Vec<ChainJoint> {
    let (last, inner) = lengths.split_last().unwrap();
    let hinges = [&0]
        .into_iter()
        .chain(inner)
        .map(|&length| ChainJoint::unlimited_hinge(along_x(length), Dir3::Z));
    hinges.chain([ChainJoint::fixed(along_x(*last))]).collect()
}

fn angles<const N: usize>(degrees: [i32; N]) -> [JointValue; N] {
    degrees.map(|degrees| Angle::degrees(degrees).into())
}

#[track_caller]
fn assert_degrees(values: &[JointValue], expected: &[f64]) {
    let found: Vec<f64> = values.iter().map(|value| value.to_angle().real().to_degrees()).collect();
    assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 0.02), "{found:?}");
}

#[test]
fn a_straight_limb_at_its_target_stays_straight() {
    let mut values = angles([0, 0]);
    let report = solve(&limb(&[50, 50]), along_x(100), DEFAULT, &mut values);
    assert_eq!((report.reached(), report.iterations, values), (true, 0, angles([0, 0])));
}

#[test]
fn long_links_do_not_overflow() {
    let joints = [hinge(0, -90, 90), hinge(225, 0, 150), ChainJoint::fixed(along_x(150))];
    let mut values = mid_range(&joints);
    assert!(solve(&joints, Vec3::from_ints(225, 150, 0), DEFAULT, &mut values).reached());
    assert_degrees(&values, &[0.0, 90.0]);
}

#[test]
fn a_target_on_the_root_folds_the_limb() {
    let (joints, mut values) = (limb(&[100, 100]), angles([0, 0]));
    assert!(solve(&joints, Vec3::ZERO, DEFAULT, &mut values).reached());
    assert!(tip(&joints, &values).0.length() < 0.003);
}

#[test]
fn a_straight_chain_bends_towards_a_target_on_its_line() {
    let free = |length| {
        ChainJoint::ball(along_x(length), Dir3::X, Angle::degrees(170), Angle::ZERO, Angle::ZERO)
    };
    let balls = vec![free(0), free(40), free(40), ChainJoint::fixed(along_x(40))];
    let one_way =
        vec![limb(&[40])[0], hinge(40, 0, 150), hinge(40, 0, 150), ChainJoint::fixed(along_x(40))];
    for joints in [limb(&[40; 3]), balls, one_way] {
        for x in [119, 100, 30, -50] {
            let mut values = vec![JointValue::ZERO; mid_range(&joints).len()];
            assert!(solve(&joints, along_x(x), DEFAULT, &mut values).reached(), "{x}");
            assert!(tip(&joints, &values).0.distance(along_x(x).real()) < 0.002);
        }
    }
}

#[test]
fn a_straight_chain_turns_round_to_a_far_target_behind_it() {
    let (joints, mut values) = (limb(&[40; 3]), angles([0; 3]));
    let report = solve(&joints, along_x(-500), DEFAULT, &mut values);
    assert_eq!(report.outcome, Outcome::OutOfReach);
    assert!((report.distance.real() - 380.0).abs() < 0.01, "{report:?}");
}

#[test]
fn limits_may_cross_a_half_turn() {
    let joints = [hinge(0, 135, 225), ChainJoint::fixed(along_x(100))];
    for (asked, expected) in [(-170, 190.0), (-100, 225.0)] {
        let mut values = angles([asked]);
        Chain::new(&joints).unwrap().apply_limits(&mut values).unwrap();
        assert_degrees(&values, &[expected]);

        let (target, mut values) = (tip(&joints, &angles([asked])).0, mid_range(&joints));
        solve(&joints, vec3(target), DEFAULT, &mut values);
        assert_degrees(&values, &[expected]);
    }
}

#[test]
fn a_hinged_chain_does_not_stop_short() {
    let joints = [hinge(0, -30, 30), hinge(50, 0, 150), ChainJoint::fixed(along_x(50))];
    for mut values in [angles([0, 0]), angles([0, 75]), angles([-30, 150])] {
        assert!(solve(&joints, vec3([29.88, 64.09, 0.0]), DEFAULT, &mut values).reached());
        assert_degrees(&values, &[20.0, 90.0]);
    }
}

#[test]
fn limits_do_not_creep_when_the_pose_is_fed_back() {
    let ball = ChainJoint::ball(Vec3::ZERO, Dir3::X, Angle::degrees(30), Angle::ZERO, Angle::ZERO);
    let (joints, mut values) = ([ball, ChainJoint::fixed(along_x(50))], angles([0; 3]));
    for _ in 0..1000 {
        let report = solve(&joints, Vec3::from_ints(0, 30, 40), DEFAULT, &mut values);
        let end = tip(&joints, &values).0;
        assert!(report.outcome == Outcome::OutOfReach && is_legal(&joints, &values));
        assert!((end.angle_between(DVec3::X).to_degrees() - 30.0).abs() < 1e-4);
    }
}

#[test]
fn a_converged_chain_keeps_its_bits() {
    let (joints, target, mut values) = (limb(&[40; 3]), Vec3::from_ints(60, 40, 0), angles([0; 3]));
    assert!(solve(&joints, target, DEFAULT, &mut values).reached());
    let converged = values;
    for _ in 0..100 {
        solve(&joints, target, DEFAULT, &mut values);
        assert_eq!(values, converged);
    }
}

#[test]
fn the_base_runs_on_past_a_half_turn() {
    let (joints, mut values) = (limb(&[100]), angles([170]));
    for (y, expected) in [(1, 179.43), (-1, 180.57)] {
        solve(&joints, Vec3::from_ints(-100, y, 0), DEFAULT, &mut values);
        assert_degrees(&values, &[expected]);
    }
}

#[test]
fn an_unlimited_hinge_spins_for_ever() {
    let (joints, mut values) = (limb(&[1]), angles([0]));
    for quarter in 1..1200 {
        let (before, target) = (
            values[0].to_angle(),
            DQuat::from_rotation_z(f64::from(quarter * 90).to_radians()) * DVec3::X,
        );
        assert!(solve(&joints, vec3(target), DEFAULT, &mut values).reached());
        let turned = (values[0].to_angle() - before).real().to_degrees();
        assert!((turned - 90.0).abs() < 0.2 || (turned + 35_910.0).abs() < 0.2, "{turned}");
    }
}

#[test]
fn the_same_target_gives_the_same_pose() {
    let (joints, restarting) = (limb(&[40; 3]), options(|options| options.restarts = true));
    let poses = [(100, 0), (-20, 70), (100, 0)].map(|(x, y)| {
        let mut values = angles([0; 3]);
        solve(&joints, Vec3::from_ints(x, y, 0), &restarting, &mut values);
        values
    });
    assert!(poses[0] == poses[2] && poses[0] != poses[1]);
}

#[test]
fn a_gantry_slides_to_the_nearest_point_of_its_box() {
    let joints = [Dir3::X, Dir3::Y, Dir3::NEG_Z]
        .map(|axis| ChainJoint::slide(Vec3::ZERO, axis, Fx::ZERO, Fx::from_int(2)));
    let mut values = mid_range(&joints);
    let report = solve(&joints, vec3([0.25, 3.0, -1.5]), DEFAULT, &mut values);
    assert_eq!((report.outcome, values[1].to_length()), (Outcome::OutOfReach, Fx::from_int(2)));
    assert!(tip(&joints, &values).0.distance(DVec3::new(0.25, 2.0, -1.5)) < 0.005);
}

#[test]
fn a_gimbal_of_no_reach_takes_an_orientation() {
    let joints =
        [Dir3::Z, Dir3::Y, Dir3::X].map(|axis| ChainJoint::unlimited_hinge(Vec3::ZERO, axis));
    let turn = DQuat::from_euler(glam::EulerRot::ZYX, 1.0, -0.5, 0.25);
    let (mut values, precise) =
        (angles([0; 3]), options(|options| options.angle_tolerance = Angle::ZERO));
    assert!(
        solve(&joints, ChainTarget::pose(Vec3::ZERO, quat(turn)), &precise, &mut values).reached()
    );
    assert_degrees(&values, &[1.0, -0.5, 0.25].map(f64::to_degrees));
}

#[test]
fn a_small_finger_far_from_the_origin_keeps_its_precision() {
    let knuckle = |position| ChainJoint::hinge(position, Dir3::Z, Angle::ZERO, Angle::degrees(100));
    let link = Vec3::from_millis(25, 0, 0);
    let joints =
        [knuckle(Vec3::from_ints(16_000, -16_000, 0)), knuckle(link), ChainJoint::fixed(link)];
    let (target, mut values) = (tip(&joints, &angles([20, 80])).0, mid_range(&joints));
    let precise = options(|options| options.tolerance = Fx::ZERO);
    assert!(solve(&joints, vec3(target), &precise, &mut values).reached());
    assert!(tip(&joints, &values).0.distance(target) < 7e-5);
}

#[test]
fn precision_does_not_follow_the_limits_of_slides() {
    for travel in [2, 100, 10_000] {
        let (min, max) = (Fx::from_int(-travel), Fx::from_int(travel));
        let slide = |axis| ChainJoint::slide(Vec3::ZERO, axis, min, max);
        let joints = [
            slide(Dir3::X),
            slide(Dir3::Y),
            ChainJoint::unlimited_hinge(Vec3::ZERO, Dir3::X),
            ChainJoint::fixed(Vec3::from_millis(0, 0, 300)),
        ];
        let (target, mut values) = (Vec3::from_millis(1000, 500, 200), mid_range(&joints));
        assert!(solve(&joints, target, &ChainOptions::new(), &mut values).reached());
        assert!(tip(&joints, &values).0.distance(target.real()) <= 0.001, "{travel}");
    }
}
