//! One servo's motion.

use proptest::prelude::*;
use sinew::math::Angle;
use sinew::servo::{Servo, ServoState};

use crate::common::seeded;
use crate::servo::bench::*;

#[test]
fn the_first_pulse_is_the_parked_one_and_a_ramp_follows() {
    let servo = limited(90, 360).with_zero(deg(0)).with_limits(deg(0), deg(180)).with_park(deg(90));
    let mut bench = Bench::off(&[servo]);
    bench.states[0].set_goal(deg(0));
    assert_eq!(bench.update(FRAME_US), [0]);
    bench.states[0].start(0);
    let widths: Vec<u16> = (0..70).map(|_| bench.update(FRAME_US)[0]).collect();
    assert_eq!((widths[0], widths[69]), (1500, 1000));
    assert!(widths.windows(2).all(|pair| (0..=10).contains(&(pair[0] - pair[1]))));
}

#[test]
fn servos_start_in_turn_and_a_second_start_changes_nothing() {
    let mut bench = Bench::off(&[PLAIN; 3]);
    ServoState::start_in_turn(0, 2 * FRAME_US, &mut bench.states);
    let on = [(); 5].map(|()| bench.update(FRAME_US).iter().filter(|&&us| us == 1500).count());
    assert_eq!(on, [1, 1, 2, 2, 3]);

    bench.states[0].set_goal(deg(45));
    bench.states[2].switch_off();
    assert_eq!(bench.update(FRAME_US), [1750, 1500, 0]);
    ServoState::start_in_turn(0, 2 * FRAME_US, &mut bench.states);
    assert_eq!(bench.update(FRAME_US), [1750, 1500, 1500]);
}

#[test]
fn a_move_follows_the_trapezoid_at_any_time_step() {
    // 90° at 90°/s and 360°/s²: a quarter of a second up, and the same down from 1 s.
    let expected = |t: f64| match t {
        ..0.25 => 180.0 * t * t,
        ..1.0 => 11.25 + 90.0 * (t - 0.25),
        _ => 90.0 - 180.0 * (1.25 - t).max(0.0).powi(2),
    };
    for step_us in [7, 1000, FRAME_US, 333_333, 1_300_000] {
        let mut bench = Bench::parked(&[limited(90, 360)]);
        bench.states[0].set_goal(deg(90));
        for step in 1..=1_300_000 / step_us + 1 {
            bench.update(step_us);
            let error =
                in_degrees(bench.states[0].angle()) - expected(f64::from(step * step_us) / 1e6);
            assert!(error.abs() < 5e-5, "{error}° after {step} steps of {step_us} µs");
        }
        assert!(bench.states[0].is_settled());
    }
}

#[test]
fn a_slow_servo_moves_in_steps_of_one_microsecond() {
    let mut bench = Bench::parked(&[limited(1, 0)]);
    bench.states[0].set_goal(deg(90));
    (0..100_000).for_each(|_| drop(bench.update(1)));
    assert!((in_degrees(bench.states[0].angle()) - 0.1).abs() < 5e-5);
}

#[test]
fn a_stop_takes_the_braking_distance_and_a_nearer_goal_is_overshot() {
    let mut bench = Bench::parked(&[limited(90, 360)]);
    bench.states[0].set_goal(deg(90));
    bench.update(500_000);
    let mut retargeted = bench.clone();

    bench.states[0].stop();
    bench.update(250_001);
    assert!(bench.states[0].is_settled());
    assert_eq!(bench.states[0].angle(), deg(45));

    retargeted.states[0].set_goal(deg(35));
    retargeted.update(250_000);
    assert_eq!(retargeted.states[0].angle(), deg(45));
    retargeted.update(340_000);
    assert_eq!(retargeted.states[0].angle(), deg(35));
}

#[test]
fn a_limit_that_moves_in_forces_a_stop() {
    let mut bench = Bench::parked(&[limited(90, 360)]);
    bench.states[0].set_goal(deg(90));
    bench.update(500_000);
    bench.servos[0].max_angle = deg(36);
    assert_eq!(bench.update(100_000), [1700]);
    assert_eq!((bench.states[0].angle(), bench.states[0].velocity()), (deg(36), Angle::ZERO));
}

#[derive(Clone, Copy, Debug)]
enum Order {
    Wait,
    Goal(Angle),
    Paced(Angle, u32),
    Stop,
}

fn orders<A: Strategy<Value = Angle>>(
    angle: fn() -> A,
    time: impl Strategy<Value = u32>,
) -> impl Strategy<Value = Vec<(Order, u32)>> {
    let order = prop_oneof![
        4 => Just(Order::Wait),
        3 => angle().prop_map(Order::Goal),
        1 => (angle(), wild_time()).prop_map(|(goal, least_us)| Order::Paced(goal, least_us)),
        1 => Just(Order::Stop),
    ];
    prop::collection::vec((order, time), 1..60)
}

/// Holds every update to the limits, within the one step that rounding both its ends can add.
fn keeps_its_limits(servo: Servo, orders: &[(Order, u32)]) -> Result<(), TestCaseError> {
    let steps = |angle: Angle| f64::from(angle.to_bits());
    let limit = |angle: Angle| if angle == Angle::ZERO { 1e30 } else { steps(angle) };
    let (speed, acceleration) = (limit(servo.max_speed), limit(servo.max_acceleration));
    let mut bench = Bench::parked(&[servo]);
    for &(order, elapsed_us) in orders {
        match order {
            Order::Wait => {}
            Order::Goal(goal) => bench.states[0].set_goal(goal),
            Order::Paced(goal, least_us) => drop(bench.move_together(&[goal], least_us)),
            Order::Stop => bench.states[0].stop(),
        }
        let (before, time) = (bench.states[0], f64::from(elapsed_us) / 1e6);
        let width = bench.update(elapsed_us)[0];
        let after = bench.states[0];
        let moved = steps(after.angle()) - steps(before.angle());
        let change = steps(after.velocity()) - steps(before.velocity());
        prop_assert!((servo.min_us..=servo.max_us).contains(&width));
        prop_assert!((servo.min_angle..=servo.max_angle).contains(&after.angle()));
        prop_assert!(steps(after.velocity()).abs() <= speed);
        prop_assert!(moved.abs() <= speed * time + 1.0, "moved {moved} in {time} s");
        prop_assert!(change.abs() <= acceleration * time + 1.0, "{change} faster in {time} s");
        // The angle must agree with the velocity, whose own rounding adds up over the time.
        let drift = moved - steps(before.velocity()) * time;
        let most = (acceleration * time * time / 2.0 + time / 2.0 + 1.0) + moved.abs() * 1e-7;
        prop_assert!(drift.abs() <= most, "{drift} off its course in {time} s");
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn wild_motion_keeps_its_limits(servo in wild_servo(), orders in orders(wild_angle, wild_time())) {
        keeps_its_limits(servo, &orders)?;
    }

    #[test]
    fn likely_motion_keeps_its_limits(servo in likely_servo(), orders in orders(likely_angle, 0..90_000_u32)) {
        keeps_its_limits(servo, &orders)?;
    }

    #[test]
    fn a_still_goal_is_reached_in_the_least_time_with_no_overshoot_and_held(
        servo in wild_servo(), goal in wild_angle(), frames in 1..40_u32,
    ) {
        let mut bench = Bench::parked(&[servo]);
        let (start, end) = (bench.states[0].angle(), goal.clamp(servo.min_angle, servo.max_angle));
        let distance = f64::from(end.to_bits().abs_diff(start.to_bits()));
        let limit = |angle: Angle| if angle == Angle::ZERO { 1e30 } else { f64::from(angle.to_bits()) };
        let acceleration = limit(servo.max_acceleration);
        let speed = limit(servo.max_speed).min(limit(Angle::MAX));
        let peak = speed.min((acceleration * distance).sqrt()).max(1e-9);
        let least_us = (distance / peak + peak / acceleration) * 1e6;
        let step_us = (least_us * 1.000_001 + 1.0) / f64::from(frames);
        prop_assume!(step_us < 4e9);

        bench.states[0].set_goal(goal);
        let mut last = start;
        for _ in 0..frames {
            bench.update(step_us.ceil() as u32);
            let angle = bench.states[0].angle();
            prop_assert!((last.min(end)..=last.max(end)).contains(&angle));
            last = angle;
        }
        let arrived = bench.states[0];
        prop_assert!(arrived.is_settled() && last == end);
        bench.update(u32::MAX);
        prop_assert_eq!(bench.states[0], arrived);
    }
}
