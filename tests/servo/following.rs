//! Joints that follow moving goals, and that head for still ones.

use std::f64::consts::TAU;

use fastrand::Rng;
use sinew::math::Fx;
use sinew::servo::MotionLimits;

use crate::common::degrees;
use crate::servo::bench::{FRAME_US, deg};
use crate::servo::robot::{Robot, between, differential, hinge, least_time};

/// Streams a goal every `sample_us`, and returns the worst error in degrees after `from` seconds.
fn worst_error(
    limits: MotionLimits,
    [sample_us, dt_us]: [u32; 2],
    [from, to]: [f64; 2],
    goal: impl Fn(f64) -> f64,
) -> f64 {
    let (mut robot, mut worst) = (Robot::parked(&[limits], &[]), 0.0_f64);
    for time_us in (dt_us..(to * 1e6) as u32).step_by(dt_us as usize) {
        let time = f64::from(time_us) / 1e6;
        if time_us % sample_us < dt_us {
            robot.states[0].follow(degrees(goal(time)));
        }
        robot.update(dt_us);
        if time > from {
            worst = worst.max((robot.degrees(0) - goal(time)).abs());
        }
    }
    worst
}

fn sine(time: f64) -> f64 {
    30.0 * (TAU * 0.25 * time).sin()
}

#[test]
fn a_sine_is_followed_with_no_lag_at_any_rate() {
    for jerk in [0.0, 2000.0] {
        for times in [[20_000, 20_000], [20_000, 2_000], [2_000, 2_000], [33_333, 5_000]] {
            let error = worst_error(hinge(90.0, 240.0, jerk), times, [2.0, 10.0], sine);
            println!("{times:?} µs, jerk {jerk}: {error:.5}°");
            assert!(error < 0.1, "{error}° at {times:?} µs, with jerk {jerk}");
        }
    }
}

#[test]
fn a_sine_that_uses_most_of_a_limit_on_jerk_is_caught_up_with() {
    // Its own jerk reaches 116°/s³.
    for jerk in [150.0, 200.0, 300.0] {
        let error = worst_error(hinge(90.0, 240.0, jerk), [FRAME_US; 2], [5.0, 13.0], sine);
        assert!(error < 0.1, "{error}° with jerk {jerk}");
    }
}

#[test]
fn a_slide_with_a_limit_on_jerk_sees_through_the_rounding_of_its_goal() {
    let metres = |length: f64| Fx::from_bits((length * 65_536.0).round() as i32);
    let limits = MotionLimits::slide(-Fx::ONE, Fx::ONE)
        .with_max_speed(metres(0.16))
        .with_max_acceleration(metres(0.25))
        .with_max_jerk(Fx::ONE);
    let goal = |time: f64| 0.05 * (TAU / 8.0 * time.min(8.0)).sin().powi(4);
    for dt_us in [FRAME_US, 2_000] {
        let mut robot = Robot::parked(&[limits], &[]);
        while robot.seconds < 10.0 {
            let wanted = goal(robot.seconds + f64::from(dt_us) / 1e6);
            robot.states[0].follow(metres(wanted));
            robot.update(dt_us);
            let error = f64::from(robot.states[0].position().to_bits()) / 65_536.0 - wanted;
            assert!(error.abs() < 0.0003, "{error} m at {} s, in {dt_us} µs", robot.seconds);
        }
        assert!(robot.is_settled() && robot.states[0].position() == Fx::ZERO.into());
    }
}

#[test]
fn a_group_with_a_limit_on_jerk_keeps_to_its_line_behind_a_goal_that_is_abrupt() {
    for jerk in [300.0, 1000.0, 5000.0] {
        let mut robot = Robot::parked(&[hinge(90.0, 240.0, jerk).with_group(1); 2], &[]);
        for frame in 1..200 {
            let along = (f64::from(frame) / 10.0).min(1.0);
            robot.states[0].follow(degrees(15.0 * along));
            robot.states[1].follow(degrees(6.0 * along));
            robot.update(FRAME_US);
            let off = robot.degrees(1) - 0.4 * robot.degrees(0);
            assert!(off.abs() < 0.02, "{off}° off in frame {frame}, with jerk {jerk}");
        }
    }
}

#[test]
fn a_goal_that_uses_nearly_all_of_each_limit_is_kept_up_with() {
    let mut random = Rng::with_seed(1);
    for case in 0..60 {
        let (size, rate) = (between(&mut random, 2.0, 80.0), between(&mut random, 1.0, 12.0));
        // Rest to rest, as a show is. Its derivatives peak at 0.65, 1 and 1.38 of these.
        let goal = |time: f64| size * (rate * time / 2.0).sin().powi(4);
        let [speed, acceleration, jerk] = [1, 2, 3].map(|order| size * rate.powi(order));
        let jerk = if case % 2 == 0 { 0.0 } else { 1.5 * jerk };
        let limits = hinge(0.66 * speed, 1.02 * acceleration, jerk);
        let error = worst_error(limits, [FRAME_US; 2], [0.0, 7.0], goal);
        // The rounding of the goal takes some of a small limit on jerk.
        let most = if jerk == 0.0 { 0.0001 } else { 0.1 };
        assert!(error < most, "{error}° of {size}° at {rate} rad/s, with jerk {jerk}");
    }
}

#[test]
fn a_goal_that_was_too_fast_is_caught_up_with() {
    let mut random = Rng::with_seed(2);
    for case in 0..24 {
        let (jump, use_of_limits) = (100.0 * random.f64() - 50.0, 0.2 + 0.7 * random.f64());
        let goal = |time: f64| jump + 30.0 * (2.0 * time).sin();
        let jerk = if case % 2 == 0 { 0.0 } else { 1500.0 };
        let limits = hinge(60.0 / use_of_limits, 120.0 / use_of_limits, jerk);
        let dt_us = if case % 4 < 2 { FRAME_US } else { 4_000 };
        let error = worst_error(limits, [dt_us; 2], [7.0, 10.0], goal);
        assert!(error < 0.1, "{error}° after {jump}°, using {use_of_limits}, with jerk {jerk}");
    }
}

#[test]
fn a_streamed_goal_that_jumps_is_not_overshot() {
    for (jerk, times) in [0.0, 2000.0]
        .into_iter()
        .flat_map(|jerk| [[20_000, 20_000], [20_000, 2_000]].map(|times| (jerk, times)))
    {
        for jump in [0.5, 3.0, 40.0] {
            let mut robot = Robot::parked(&[hinge(90.0, 240.0, jerk)], &[]);
            for time_us in (0..2_000_000).step_by(times[1] as usize) {
                if time_us % times[0] == 0 {
                    robot.states[0].follow(degrees(if time_us < 100_000 { 0.0 } else { jump }));
                }
                robot.update(times[1]);
                let past = robot.degrees(0) - jump;
                assert!(past < 0.1, "{past}° past {jump}° at {times:?} µs, with jerk {jerk}");
            }
            assert_eq!(robot.states[0].position(), degrees(jump).into());
        }
    }
}

#[test]
fn a_stream_that_ends_leaves_the_joint_on_its_last_sample() {
    for jerk in [0.0, 2000.0] {
        let mut robot = Robot::parked(&[hinge(90.0, 240.0, jerk)], &[]);
        for frame in 1..=100 {
            robot.states[0].follow(degrees(0.4 * f64::from(frame)));
            robot.update(FRAME_US);
        }
        assert!(robot.settle(FRAME_US, |_| ()) < 1.0);
        assert_eq!(robot.states[0].position(), deg(40).into());
    }
}

#[test]
fn a_move_from_rest_to_rest_takes_nearly_the_least_time() {
    let (mut random, mut worst) = (Rng::with_seed(3), 0.0_f64);
    for case in 0..300 {
        let distance = between(&mut random, 0.5, 170.0);
        let limits = [(30.0, 600.0), (100.0, 5000.0), (300.0, 100_000.0)]
            .map(|(least, most)| between(&mut random, least, most));
        let limits = [limits[0], limits[1], if case % 5 == 0 { 0.0 } else { limits[2] }];
        let least = least_time(distance, limits);
        let dt_us = (least * 1e6 / between(&mut random, 25.0, 400.0)) as u32;
        let mut robot = Robot::parked(&[hinge(limits[0], limits[1], limits[2])], &[]);
        robot.states[0].set_goal(degrees(distance));
        let taken = robot.settle(dt_us, |robot| {
            let past = robot.degrees(0) - distance;
            assert!(past < 0.0001, "{past}° past {distance}°, with {limits:?} and {dt_us} µs");
        });
        assert_eq!(robot.states[0].position(), degrees(distance).into());
        worst = worst.max(taken / least);
        assert!(
            taken <= 1.05 * least,
            "{taken} s for {least}: {distance}°, {limits:?}, {dt_us} µs"
        );
    }
    println!("at worst {worst} of the least time");
}

#[test]
fn a_stop_takes_the_least_distance() {
    for (jerk, distance) in [(0.0, 90.0 * 90.0 / 480.0), (2000.0, 45.0 * (0.375 + 0.12))] {
        let mut robot = Robot::parked(&[hinge(90.0, 240.0, jerk)], &[]);
        robot.states[0].set_goal(deg(180));
        (0..1000).for_each(|_| robot.update(1_000));
        let from = robot.degrees(0);
        robot.states[0].stop();
        robot.settle(1_000, |_| ());
        assert!((robot.degrees(0) - from - distance).abs() < 0.1, "{}", robot.degrees(0) - from);
    }
}

#[test]
fn a_group_keeps_to_its_line_whichever_limit_binds() {
    let mut random = Rng::with_seed(4);
    for case in 0..60 {
        let joints = [(); 3].map(|()| {
            let [speed, acceleration, jerk] = [(30.0, 300.0), (100.0, 2000.0), (500.0, 20_000.0)]
                .map(|(least, most)| between(&mut random, least, most));
            hinge(speed, acceleration, if case % 2 == 0 { 0.0 } else { jerk }).with_group(1)
        });
        let goals = [(); 3].map(|()| 200.0 * random.f64() - 100.0);
        let lead = (0..3).max_by(|&a, &b| goals[a].abs().total_cmp(&goals[b].abs())).unwrap();
        let on_line = |robot: &Robot| {
            let progress = robot.degrees(lead) / goals[lead];
            for (joint, goal) in goals.iter().enumerate() {
                let off = robot.degrees(joint) - progress * goal;
                assert!(off.abs() < 0.01, "case {case}: {off}° off at {progress}");
            }
        };
        let mut robot = Robot::parked(&joints, &[]);
        // A stream that is far too quick, or a place to stop.
        for frame in (1..=10).filter(|_| case % 4 < 2) {
            let progress = f64::from(frame) / 10.0;
            (0..3).for_each(|joint| robot.states[joint].follow(degrees(progress * goals[joint])));
            robot.update(FRAME_US);
            on_line(&robot);
        }
        (0..3).for_each(|joint| robot.states[joint].set_goal(degrees(goals[joint])));
        robot.settle(FRAME_US, on_line);
        assert!((0..3).all(|joint| robot.states[joint].position() == degrees(goals[joint]).into()));
    }
}

#[test]
fn a_differential_that_nods_does_not_roll() {
    let joints = [hinge(90.0, 240.0, 0.0), hinge(60.0, 400.0, 0.0).with_park(deg(25))];
    let mut robot = Robot::parked(&joints, &differential());
    // The last two would take a servo past its travel.
    for (goal, reached) in [(30, 30.0), (-40, -40.0), (80, 65.0), (-170, -65.0)] {
        robot.states[0].set_goal(deg(goal));
        (0..200).for_each(|_| {
            robot.update(FRAME_US);
            let [sum, difference] = [0, 1].map(|servo| f64::from(robot.values()[servo]) * 0.09);
            assert!(((sum - difference) / 2.0 - 25.0).abs() < 0.046, "{:?}", robot.values());
        });
        assert!((robot.degrees(0) - reached).abs() < 0.001 && robot.is_settled());
    }
}
