//! Easings, timed moves and straight lines.

use std::f64::consts::{PI, TAU};

use fastrand::Rng;
use glam::{DQuat, DVec3};
use sinew::ErrorKind;
use sinew::ik::{Chain, ChainJoint, ChainOptions, ChainTarget, Outcome, Report, chain_scratch_len};
use sinew::math::{Dir3, Fx, Vec3};
use sinew::servo::MotionLimits;
use sinew::skeleton::JointValue;
use sinew::trajectory::{Easing, JointPath, TimedMove, plan_line};

use crate::common::{Real, STEP, degrees, fx, quat, turn_between, vec3};
use crate::servo::bench::{FRAME_US, deg};
use crate::servo::robot::{Robot, between, hinge, least_time};

/// Penner's equations, by the easing's name.
fn reference(easing: Easing, t: f64) -> f64 {
    let name = format!("{easing:?}");
    let is_both = name.ends_with("InOut");
    let ease_in = |t: f64| match name.trim_end_matches("Out").trim_end_matches("In") {
        "Linear" => t,
        "Smoothstep" => t * t * (3.0 - 2.0 * t),
        "MinimumJerk" => t.powi(3) * (10.0 - 15.0 * t + 6.0 * t * t),
        "Quadratic" => t * t,
        "Cubic" => t.powi(3),
        "Quartic" => t.powi(4),
        "Quintic" => t.powi(5),
        "Sine" => 1.0 - (t * PI / 2.0).cos(),
        "Circular" => 1.0 - (1.0 - t * t).sqrt(),
        "Exponential" => (10.0 * t - 10.0).exp2(),
        "Back" => {
            let pull = 1.70158 * if is_both { 1.525 } else { 1.0 };
            t * t * ((pull + 1.0) * t - pull)
        }
        "Elastic" => {
            let period = if is_both { 0.45 } else { 0.3 };
            -(10.0 * t - 10.0).exp2() * ((t - 1.0 - period / 4.0) * TAU / period).sin()
        }
        "Bounce" => {
            let arcs =
                [(1.0, 0.0, 0.0), (2.0, 1.5, 0.75), (2.5, 2.25, 0.9375), (3.0, 2.625, 0.984375)];
            let (_, apex, floor) = arcs.into_iter().find(|arc| 1.0 - t < arc.0 / 2.75).unwrap();
            1.0 - 7.5625 * (1.0 - t - apex / 2.75).powi(2) - floor
        }
        other => panic!("{other}"),
    };
    match () {
        () if t <= 0.0 || t >= 1.0 => t.clamp(0.0, 1.0),
        () if is_both && t <= 0.5 => ease_in(2.0 * t) / 2.0,
        () if is_both => 1.0 - ease_in(2.0 - 2.0 * t) / 2.0,
        () if name.ends_with("Out") => 1.0 - ease_in(1.0 - t),
        () => ease_in(t),
    }
}

#[test]
fn each_easing_is_its_equation() {
    for (index, &easing) in Easing::ALL.iter().enumerate() {
        assert_eq!(easing as usize, index);
        let edges = [i32::MIN, -1, 0, 1, 32767, 32768, 32769, 65535, 65536, i32::MAX];
        for time in (0..65536).step_by(61).chain(edges).map(Fx::from_bits) {
            let (found, wanted) = (easing.at(time).real(), reference(easing, time.real()));
            assert!((found - wanted).abs() < 0.6 * STEP, "{easing:?} at {time}: {found}, {wanted}");
        }
    }
}

/// Runs a move from the path's first waypoint to rest, and returns its time.
fn travel(
    joints: &[MotionLimits],
    waypoints: &[JointValue],
    (seconds, easing, dt_us): (f64, Easing, u32),
    mut watch: impl FnMut(&Robot, &mut TimedMove),
) -> (f64, Robot) {
    let mut robot = Robot::off(joints, &[], &[]).unwrap();
    robot.place(|_, states| {
        states.iter_mut().zip(waypoints).for_each(|(state, &at)| state.start_at(at))
    });
    let members: Vec<u16> = (0..joints.len() as u16).collect();
    let path = JointPath::new(&members, waypoints).unwrap();
    let mut timed = TimedMove::new(&robot.rig(), &path, (seconds * 1e6) as u32, easing).unwrap();
    while !(timed.is_finished() && robot.is_settled()) {
        timed.update(&path, dt_us, &mut robot.states).unwrap();
        robot.update(dt_us);
        watch(&robot, &mut timed);
        assert!(robot.seconds < 60.0, "{easing:?} never ends: {timed:?}");
    }
    (robot.seconds, robot)
}

#[test]
fn a_move_that_no_limit_binds_keeps_to_its_easing_and_its_time() {
    let ends = [deg(-20), deg(50), deg(40), deg(10)].map(JointValue::from);
    let gentle = [Easing::Smoothstep, Easing::MinimumJerk, Easing::SineInOut, Easing::BackInOut];
    let free = Easing::ALL.iter().map(|&easing| (easing, hinge(0.0, 0.0, 0.0)));
    for (easing, joint) in free.chain(gentle.map(|easing| (easing, hinge(400.0, 3000.0, 0.0)))) {
        let (taken, _) = travel(&[joint; 2], &ends, (1.0, easing, FRAME_US), |robot, timed| {
            let way = reference(easing, (robot.seconds * 1e6).round() / 1e6);
            let errors =
                [robot.degrees(0) + 20.0 - 60.0 * way, robot.degrees(1) - 50.0 + 40.0 * way];
            assert!(errors.iter().all(|error| error.abs() < 0.001), "{easing:?}: {errors:?}");
            assert!((timed.progress().real() - way).abs() < 2.0 * STEP);
        });
        assert!((1.0..1.05).contains(&taken), "{easing:?} took {taken} s");
    }
}

#[test]
fn a_move_that_is_too_quick_slows_as_one() {
    let random = &mut Rng::with_seed(1);
    for (case, &easing) in Easing::ALL.iter().cycle().take(4 * Easing::ALL.len()).enumerate() {
        let limits = [(); 3].map(|()| {
            let jerk = if case % 2 == 0 { 0.0 } else { between(random, 1000.0, 20_000.0) };
            [between(random, 60.0, 300.0), between(random, 200.0, 2000.0), jerk]
        });
        let goals = [(); 3].map(|()| between(random, 5.0, 100.0));
        let ends = [[0.0; 3], goals]
            .as_flattened()
            .iter()
            .map(|&end| degrees(end).into())
            .collect::<Vec<_>>();
        let joints = limits.map(|[speed, acceleration, jerk]| hinge(speed, acceleration, jerk));
        let asked = if case % 4 < 2 { 0.0 } else { between(random, 0.1, 1.5) };
        let dt_us = [FRAME_US, 5_000, 2_000][case % 5 % 3];
        let mut arrival = 0.0;
        let (taken, robot) = travel(&joints, &ends, (asked, easing, dt_us), |robot, timed| {
            for (joint, goal) in goals.iter().enumerate() {
                let off = (robot.degrees(joint) - goal * timed.progress().real()).abs();
                if (robot.degrees(joint) - goal).abs() > 0.01 {
                    arrival = robot.seconds;
                }
                assert!(off < 0.002, "case {case}, {easing:?}, {asked} s, {dt_us} µs: {off}° off");
            }
        });
        assert!((0..3).all(|joint| robot.states[joint].position() == ends[3 + joint]));
        let least_for = |order: usize| {
            (0..3).map(|joint| limits[joint][order] / goals[joint]).fold(f64::MAX, f64::min)
        };
        let least = least_time(1.0, [0, 1, 2].map(least_for));
        assert!(taken >= asked && taken < asked + least * 2.0 + 0.2, "{taken} s for {least}");
        assert!(asked > 0.0 || arrival < 1.05 * least, "{arrival} s for {least}");
    }
}

/// A base, a shoulder, an elbow and two joints of a wrist, as a desk arm has.
const ARM: [ChainJoint; 6] = [
    ChainJoint::hinge(Vec3::ZERO, Dir3::Z, deg(-120), deg(120)),
    ChainJoint::hinge(Vec3::from_millis(30, 0, 100), Dir3::Y, deg(-100), deg(100)),
    ChainJoint::hinge(Vec3::from_millis(0, 0, 150), Dir3::Y, deg(0), deg(160)),
    ChainJoint::hinge(Vec3::from_millis(0, 0, 140), Dir3::Y, deg(-120), deg(120)),
    ChainJoint::hinge(Vec3::from_millis(0, 0, 50), Dir3::Z, deg(-170), deg(170)),
    ChainJoint::fixed(Vec3::from_millis(0, 0, 40)),
];
/// The tool points down.
const START: [i32; 5] = [-40, 10, 100, 70, 0];

/// The tip of `ARM` in f64.
fn tip(angle: impl Fn(usize) -> f64) -> (DVec3, DQuat) {
    let frame = |(position, rotation): (DVec3, DQuat), (index, joint): (usize, &ChainJoint)| {
        let turn = match index {
            5 => DQuat::IDENTITY,
            _ => DQuat::from_axis_angle(joint.axis.real(), angle(index).to_radians()),
        };
        (position + rotation * joint.position.real(), rotation * turn)
    };
    ARM.iter().enumerate().fold((DVec3::ZERO, DQuat::IDENTITY), frame)
}

fn plan(target: ChainTarget, count: usize) -> sinew::Result<(Report, Vec<JointValue>)> {
    let (start, mut waypoints) =
        (START.map(|angle| deg(angle).into()), vec![JointValue::ZERO; count]);
    let (chain, mut scratch) = (Chain::new(&ARM)?, [0; chain_scratch_len(5)]);
    let report =
        plan_line(&chain, &start, &target, &ChainOptions::new(), &mut scratch, &mut waypoints)?;
    Ok((report, waypoints))
}

#[test]
fn a_tip_keeps_to_its_line_however_quick_the_move_and_through_a_stop() {
    let ((from, down), to) = (tip(|joint| START[joint].into()), DVec3::new(0.24, 0.1, 0.03));
    for target in [ChainTarget::pose(vec3(to), quat(down)), ChainTarget::position(vec3(to))] {
        let (report, waypoints) = plan(target, 17 * 5).unwrap();
        assert!(report.reached(), "{report:?}");
        for (jerk, seconds, dt_us, stop_at) in [
            (0.0, 2.0, FRAME_US, 9.0),
            (0.0, 0.2, FRAME_US, 9.0),
            (0.0, 0.0, 2_000, 0.3),
            (4000.0, 0.2, FRAME_US, 9.0),
            (4000.0, 0.0, 2_000, 9.0),
            (4000.0, 1.0, 5_000, 0.5),
        ] {
            let (mut worst, joints) = (0.0_f64, [hinge(120.0, 400.0, jerk); 5]);
            let how = (seconds, Easing::MinimumJerk, dt_us);
            let (taken, robot) = travel(&joints, &waypoints, how, |robot, timed| {
                let (position, rotation) = tip(|joint| robot.degrees(joint));
                worst = worst.max((position - from).reject_from(to - from).length());
                assert!(target.orientation.is_none() || turn_between(rotation, down) < 0.002);
                if robot.seconds > stop_at {
                    timed.stop();
                }
            });
            assert!(worst < report.distance.real() + 0.0001 && worst < 0.001);
            let left = tip(|joint| robot.degrees(joint)).0.distance(to);
            assert!(if stop_at < 9.0 { left > 0.02 } else { left < 0.0001 }, "{left}");
            assert!(taken < 2.1);
        }
    }
}

#[test]
fn a_line_that_cannot_be_kept_to_is_reported() {
    let ((from, _), reachable) = (tip(|joint| START[joint].into()), vec3([0.24, 0.1, 0.03]));
    // Both ends of the second are in reach, but it passes over the base.
    for to in [
        vec3([0.6, 0.0, 0.1]),
        vec3([-0.2 * from.x, -0.2 * from.y, from.z]),
        vec3([-0.05, 0.12, from.z]),
    ] {
        let (report, _) =
            plan(ChainTarget::pose(to, quat(tip(|joint| START[joint].into()).1)), 17 * 5).unwrap();
        assert!(report.outcome != Outcome::Reached, "{to:?}: {report:?}");
    }
    let strays = [3, 9, 17].map(|count| plan(reachable.into(), count * 5).unwrap().0);
    assert!(
        !strays[0].reached() && strays[2].distance < strays[1].distance * fx(0.35),
        "{strays:?}"
    );
    for count in [0, 5, 14] {
        assert_eq!(plan(reachable.into(), count).unwrap_err().kind(), ErrorKind::LengthMismatch);
    }
    assert_eq!(plan(Vec3::splat(Fx::MAX).into(), 10).unwrap_err().kind(), ErrorKind::OutOfRange);
}

#[test]
fn a_path_is_the_b_spline_of_its_waypoints() {
    let points = [0.0, 30.0, 10.0, 70.0, 40.0];
    let waypoints = points.map(|point| degrees(point).into());
    let (path, mut pose) = (JointPath::new(&[3], &waypoints).unwrap(), [JointValue::ZERO]);
    let controls = [&[-30.0], &points[..], &[10.0]].concat();
    for step in 0..64 {
        path.pose_at(Fx::from_ratio(step, 64), &mut pose).unwrap();
        let u = f64::from(step % 16) / 16.0;
        let basis = [
            (1.0 - u).powi(3),
            3.0 * u.powi(3) - 6.0 * u * u + 4.0,
            1.0 + 3.0 * (u + u * u - u.powi(3)),
            u.powi(3),
        ];
        let wanted: f64 =
            basis.iter().zip(&controls[step as usize / 16..]).map(|(a, b)| a * b / 6.0).sum();
        assert!((pose[0].to_angle().real().to_degrees() - wanted).abs() < 1e-4);
    }
    path.pose_at(Fx::ONE, &mut pose).unwrap();
    assert_eq!(pose[0], waypoints[4]);

    let robot = Robot::parked(&[hinge(0.0, 0.0, 0.0)], &[]);
    let refusal = TimedMove::new(&robot.rig(), &path, 0, Easing::Linear).unwrap_err();
    assert_eq!((refusal.kind(), refusal.index()), (ErrorKind::IndexOutOfRange, Some(0)));
    assert_eq!(JointPath::new(&[], &waypoints).unwrap_err().kind(), ErrorKind::Empty);
}
