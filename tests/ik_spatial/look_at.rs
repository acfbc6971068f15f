use glam::{DQuat, DVec3};
use proptest::prelude::*;
use sinew::ErrorKind;
use sinew::ik::{Gaze, LookAtOptions, LookAtResult, PanTilt, Roll, solve_look_at};
use sinew::math::{Angle, Dir3, Fx, Quat, Vec3};

use crate::common::*;
use crate::ik_spatial::support::*;

const AHEAD: Gaze = Gaze::new(Dir3::Z, Dir3::Y);

fn with(change: impl FnOnce(&mut LookAtOptions)) -> LookAtOptions {
    let mut options = LookAtOptions::new();
    change(&mut options);
    options
}

fn look(target: impl Into<[f64; 3]>, change: impl FnOnce(&mut LookAtOptions)) -> LookAtResult {
    solve_look_at(Vec3::ZERO, &AHEAD, vec3(target), &with(change)).unwrap()
}

fn at_yaw(yaw: f64) -> DVec3 {
    DQuat::from_rotation_y(yaw.to_radians()) * DVec3::Z * 100.0
}

#[track_caller]
fn assert_angles(turn: LookAtResult, yaw: f64, pitch: f64) {
    let found = turn.angles.unwrap();
    let found = DVec3::new(found.yaw.real().to_degrees(), found.pitch.real().to_degrees(), 0.0);
    assert_near(found, [yaw, pitch, 0.0], 0.01);
}

/// The distance from a point to a ray from the origin.
pub fn off_sight(target: DVec3, sight: DVec3) -> f64 {
    if target.dot(sight) > 0.0 { target.reject_from(sight).length() } else { target.length() }
}

pub fn any_gaze() -> impl Strategy<Value = Gaze> {
    (any_direction(), any_direction())
        .prop_filter("up lies along forward", |(forward, up)| forward.cross(*up).length() > 0.05)
        .prop_map(|(forward, up)| Gaze::new(dir3(forward), dir3(up)))
}

fn any_range() -> impl Strategy<Value = Option<(Angle, Angle)>> {
    prop::option::of(
        (-200.0..200.0, 0.0..400.0).prop_map(|(min, width)| (degrees(min), degrees(min + width))),
    )
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn the_line_of_sight_meets_the_target(
        gaze in any_gaze(), reach in any_reach(), line in any_direction(), position in any_point(0.5),
        eye in prop_oneof![Just(DVec3::ZERO), any_point(0.3)], upright in any::<bool>(),
    ) {
        // A mount cannot bring an eye that is off to one side to bear on a point above its pivot.
        prop_assume!(!upright || line.cross(gaze.up.real()).length() > eye.length());
        let (position, target, eye) = (vec3(position * reach), vec3((position + line) * reach), vec3(eye * reach));
        let roll = if upright { Roll::Upright } else { Roll::Swing };
        let turn = solve_look_at(position, &gaze, target, &with(|options| (options.roll, options.eye_offset) = (roll, eye))).unwrap();
        let (rotation, forward, up) = (turn.rotation.real(), gaze.forward.real(), gaze.up.real());
        let miss = off_sight((target - position).real() - rotation * eye.real(), rotation * forward);
        prop_assert!(miss <= band(reach) && turn.report.reached(), "{miss}, {:?}", turn.report);
        let roll = if upright { (rotation * up.cross(forward)).dot(up) } else { rotation.xyz().dot(forward) };
        prop_assert!(roll.abs() < 1e-6);
    }

    #[test]
    fn the_largest_angle_holds(
        gaze in any_gaze(), line in any_direction(), most in 0.0..180.0_f64,
        eye in prop_oneof![Just(DVec3::ZERO), any_point(30.0)], upright in any::<bool>(),
    ) {
        let roll = if upright { Roll::Upright } else { Roll::Swing };
        let options = with(|options| (options.roll, options.max_angle, options.eye_offset) = (roll, Some(degrees(most)), vec3(eye)));
        let turn = solve_look_at(Vec3::ZERO, &gaze, vec3(line * 100.0), &options).unwrap();
        let (rotation, forward) = (turn.rotation.real(), gaze.forward.real());
        prop_assert!(angle(rotation * forward, forward) <= most.to_radians() + 3e-6);
        if eye == DVec3::ZERO {
            let best = (angle(forward, line) - most.to_radians()).max(0.0);
            prop_assert!(angle(rotation * forward, line) <= best + 3e-6);
        }
        let miss = off_sight(line * 100.0 - rotation * eye, rotation * forward);
        assert_true_report(turn.report, miss, band(100.0), band(100.0));
    }

    #[test]
    fn ranges_hold_and_the_angles_give_the_rotation(
        line in any_direction(), yaw_range in any_range(), pitch_range in any_range(),
        present in -720.0..720.0, mix in prop_oneof![Just(1.0), 0.0..1.0],
    ) {
        let turn = look(line * 100.0, |options| {
            (options.roll, options.yaw_range, options.pitch_range) = (Roll::Upright, yaw_range, pitch_range);
            (options.present.yaw, options.mix) = (degrees(present), fx(mix));
        });
        let PanTilt { yaw, pitch } = turn.angles.unwrap();
        prop_assert!(yaw_range.is_none_or(|(min, max)| min <= yaw && yaw <= max));
        prop_assert!(pitch_range.is_none_or(|(min, max)| min <= pitch && pitch <= max));
        let mount = DQuat::from_rotation_y(yaw.real()) * DQuat::from_rotation_x(-pitch.real());
        prop_assert!(turn_between(turn.rotation.real(), mount) < 1e-6);
        assert_true_report(turn.report, off_sight(line * 100.0, mount * DVec3::Z), band(100.0), band(100.0));
    }
}

#[test]
fn roll_does_not_jump_near_up() {
    let up = |roll| look([0.1, 1.0, 0.0], |options| options.roll = roll).rotation.real() * DVec3::Y;
    assert_near(up(Roll::Swing), [-0.099, 0.0099, -0.995], 1e-4);
    assert_near(up(Roll::Upright), [-0.995, 0.0995, 0.0], 1e-4);
}

#[test]
fn a_swing_follows_a_target_through_up_with_no_jump() {
    let turns: Vec<_> = smooth_path().map(|target| look(target, |_| ()).rotation.real()).collect();
    assert!(turns.windows(2).all(|pair| turn_between(pair[0], pair[1]) < 0.02));
}

#[test]
fn a_yaw_range_may_span_half_a_turn() {
    let ask = |yaw| {
        look(at_yaw(yaw), |options| options.yaw_range = Some((degrees(135.0), degrees(225.0))))
    };
    assert_angles(ask(-170.0), 190.0, 0.0);
    assert_angles(ask(-100.0), 225.0, 0.0);
    assert_angles(ask(20.0), 135.0, 0.0);
}

#[test]
fn the_base_does_not_swing_a_full_turn() {
    let first = look([1.0, 0.0, -100.0], |options| options.roll = Roll::Upright);
    assert_angles(first, 179.43, 0.0);
    let next = |options: &mut LookAtOptions| {
        (options.roll, options.present) = (Roll::Upright, first.angles.unwrap())
    };
    assert_angles(look([-1.0, 0.0, -100.0], next), 180.57, 0.0);
    assert_angles(look([0.0, 5.0, 0.0], next), 179.43, 90.0);
    assert_angles(look([0.0, 0.0, 0.0], next), 179.43, 0.0);
}

#[test]
fn a_target_on_the_position_changes_nothing() {
    for roll in [Roll::Swing, Roll::Upright] {
        let turn = look([0.0; 3], |options| (options.roll, options.eye_offset) = (roll, Vec3::ONE));
        assert_eq!(turn.rotation, Quat::IDENTITY);
    }
}

#[test]
fn a_target_straight_behind_turns_about_up() {
    let turn = look([0.0, 0.0, -3.0], |_| ()).rotation.real();
    assert!(turn_between(turn, DQuat::from_rotation_y(std::f64::consts::PI)) < 1e-6);
}

#[test]
fn a_swing_stays_precise_as_the_target_goes_behind() {
    for yaw in [170.0, 174.9, 175.0, 179.0, 179.99] {
        let turn = look(at_yaw(yaw), |_| ()).rotation.real();
        assert!(turn_between(turn, DQuat::from_rotation_y(f64::to_radians(yaw))) < 1e-6, "{yaw}");
    }
}

#[test]
fn mix_makes_a_share_of_the_turn() {
    let turn = look(at_yaw(80.0), |options| options.mix = Fx::HALF);
    assert_near(turn.rotation.real() * DVec3::Z * 100.0, at_yaw(40.0), 1e-3);
    assert!(!turn.report.reached());
}

#[test]
fn refusals_name_their_cause() {
    let kind =
        |gaze, options| solve_look_at(Vec3::ZERO, &gaze, Vec3::ONE, &options).unwrap_err().kind();
    assert_eq!(kind(Gaze::new(Dir3::ZERO, Dir3::Y), with(|_| ())), ErrorKind::ZeroLength);
    assert_eq!(
        kind(Gaze::new(Dir3::Y, Dir3::Y), with(|options| options.roll = Roll::Upright)),
        ErrorKind::Parallel
    );
    assert_eq!(kind(AHEAD, with(|options| options.mix = fx(2.0))), ErrorKind::InvalidOption);
    assert_eq!(
        kind(AHEAD, with(|options| options.max_angle = Some(degrees(181.0)))),
        ErrorKind::InvalidLimit
    );
    let backwards = Some((degrees(10.0), degrees(-10.0)));
    assert_eq!(
        kind(AHEAD, with(|options| options.pitch_range = backwards)),
        ErrorKind::InvalidLimit
    );
}
