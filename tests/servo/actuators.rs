//! Counts, slides, mixes and couplings; starting; and the stored form.

use fastrand::Rng;
use proptest::prelude::*;
use sinew::ErrorKind;
use sinew::math::{Angle, Fx};
use sinew::servo::{Actuator, ActuatorOutput, ActuatorRig, JointState, MotionLimits};
use sinew::skeleton::{Coupling, JointValue};

use crate::common::{degrees, fx, seeded};
use crate::servo::bench::{FRAME_US, PLAIN, deg, likely_angle};
use crate::servo::robot::{Robot, differential, hinge};

/// A Feetech STS3215 or a Dynamixel X: 4096 counts to a turn, with the joint's 0 at count 2048.
fn bus_servo(joint: usize, id: u16) -> Actuator {
    Actuator::counts(joint, id, [0, 4095], Angle::from_ratio(4095, 4096)).with_zero(deg(180))
}

fn outputs_at(robot: &mut Robot, goals: &[JointValue]) -> Vec<u32> {
    robot.states.iter_mut().zip(goals).for_each(|(state, &goal)| state.set_goal(goal));
    robot.settle(FRAME_US, |_| ());
    robot.values()
}

#[test]
fn a_bus_servo_gets_every_count_and_no_pulse() {
    let mut robot = Robot::parked(&[hinge(0.0, 0.0, 0.0)], &[bus_servo(0, 7)]);
    for count in 0..4096 {
        let angle = Angle::from_ratio(count - 2048, 4096);
        assert_eq!(outputs_at(&mut robot, &[angle.into()]), [count as u32]);
    }
    assert_eq!(outputs_at(&mut robot, &[deg(-400).into()]), [0]);
    let output = robot.outputs[0];
    assert!(
        output.is_on() && output.is_in_counts() && output.channel() == 7 && !output.pulse().is_on()
    );
}

#[test]
fn a_slide_moves_in_lengths() {
    let rail = MotionLimits::slide(Fx::ZERO, fx(0.2)).with_max_speed(fx(0.05));
    let actuator = Actuator::pulse(0, 0, [1000, 2000], fx(0.1)).with_zero(Fx::ZERO);
    let mut robot = Robot::parked(&[rail], &[actuator]);
    assert_eq!(outputs_at(&mut robot, &[fx(0.025).into()]), [1250]);
    assert!((robot.seconds - 0.5).abs() < 0.03);
    assert_eq!(robot.rig().limits(0).unwrap().max.to_length(), fx(0.1));
}

#[test]
fn two_servos_on_a_joint_keep_it_to_the_travel_that_both_have() {
    let left = Actuator::pulse(0, 0, [1000, 2000], deg(180));
    let right = Actuator::pulse(0, 1, [500, 2500], deg(200)).with_mix(&[(0, -Fx::ONE)]);
    let mut robot = Robot::parked(&[hinge(90.0, 240.0, 0.0)], &[left, right.with_zero(deg(60))]);
    assert_eq!(outputs_at(&mut robot, &[deg(-45).into()]), [1250, 1550]);
    assert_eq!(outputs_at(&mut robot, &[deg(170).into()]), [1833, 500]);
}

#[test]
fn a_coupled_joint_moves_with_its_leader_and_lends_it_its_limits() {
    let lid = MotionLimits::hinge(deg(-10), deg(50)).with_max_speed(deg(40));
    let coupling = Coupling::new(1, 0, deg(-2).into(), deg(1).into(), deg(10).into());
    let servo = Actuator::pulse(1, 0, [1000, 2000], deg(100));
    let joints = [hinge(90.0, 0.0, 0.0), lid];
    let mut robot = Robot::off(&joints, &[coupling], &[servo]).unwrap().started();
    assert_eq!(robot.values(), [1600]);
    assert_eq!(outputs_at(&mut robot, &[deg(-90).into(), deg(0).into()]), [2000]);
    assert!((robot.degrees(0) + 20.0).abs() < 1e-3 && (robot.degrees(1) - 50.0).abs() < 1e-3);
    assert!((robot.seconds - 1.0).abs() < 0.05, "{}", robot.seconds);
}

#[test]
fn a_measured_start_repeats_what_was_measured() {
    let [sum, difference] = differential();
    let joints = [hinge(90.0, 240.0, 0.0); 3].map(|joint| joint.with_park(deg(10)));
    let mut robot = Robot::off(&joints, &[], &[sum, difference, bus_servo(2, 3)]).unwrap();
    let random = &mut Rng::with_seed(1);
    for _ in 0..200 {
        let measured = [random.u32(500..=2500), random.u32(500..=2500), random.u32(0..4096)];
        robot.place(|rig, states| rig.start_from(&measured, states).unwrap());
        robot.update(FRAME_US);
        assert_eq!(robot.values(), measured);
        assert!(robot.is_settled());
    }
    let silent = [1500, 1600, ActuatorRig::UNKNOWN_OUTPUT];
    robot.place(|rig, states| rig.start_from(&silent, states).unwrap());
    assert_eq!(
        robot.outputs.iter().map(ActuatorOutput::is_on).collect::<Vec<_>>(),
        [true, true, false]
    );
}

#[test]
fn a_joint_that_starts_outside_its_limits_comes_back_within_its_speed() {
    for jerk in [0.0, 2000.0] {
        let mut joint = hinge(90.0, 240.0, jerk);
        joint.max = deg(30).into();
        let mut robot = Robot::off(&[joint], &[], &[bus_servo(0, 1)]).unwrap();
        robot.place(|rig, states| rig.start_from(&[3072], states).unwrap());
        (0..5).for_each(|_| robot.update(FRAME_US));
        assert_eq!(robot.values(), [3072]);
        assert_eq!(outputs_at(&mut robot, &[deg(120).into()]), [2048 + 341]);
    }
}

#[test]
fn joints_start_in_turn_and_an_actuator_waits_for_all_of_its_own() {
    let mut robot = Robot::off(&[hinge(0.0, 0.0, 0.0); 2], &[], &differential()).unwrap();
    JointState::start_in_turn(0, 30_000, &mut robot.states);
    let frames = [(); 3].map(|()| {
        robot.update(FRAME_US);
        (robot.states[0].is_on(), robot.values())
    });
    assert_eq!(frames, [(true, vec![0, 0]), (true, vec![0, 0]), (true, vec![1500, 1500])]);
    robot.states[1].switch_off();
    robot.update(FRAME_US);
    assert_eq!(robot.values(), [0, 0]);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn an_actuator_made_from_a_servo_gives_its_pulses(
        angle in likely_angle(), zero in 40..140, ratio in 0.3..3.0, is_reversed: bool, trim in -50..50_i16,
    ) {
        let servo = PLAIN.with_zero(deg(zero)).with_ratio(fx(ratio)).with_reversed(is_reversed).with_trim_us(trim);
        let mut robot = Robot::parked(&[(&servo).into()], &[Actuator::from_servo(0, &servo)]);
        outputs_at(&mut robot, &[angle.into()]);
        let [found, wanted] = [robot.outputs[0].pulse(), servo.pulse_at(angle).unwrap()]
            .map(|pulse| pulse.ticks(20_000, 20_000 << 8).unwrap());
        prop_assert!(found.abs_diff(wanted) <= 2, "{found} for {wanted}, in 256ths");
    }
}

#[test]
fn the_lean_update_gives_the_same_bits_or_refuses() {
    let mut robot = Robot::parked(&[hinge(90.0, 240.0, 0.0); 2], &differential());
    let (mut states, mut outputs) = (robot.states.clone(), robot.outputs.clone());
    for frame in 0..300 {
        let goal = degrees(80.0 * (f64::from(frame) / 17.0).sin());
        robot.states[frame as usize / 150].follow(goal);
        states[frame as usize / 150].follow(goal);
        robot.update(FRAME_US);
        robot.rig().update_lean(FRAME_US, &mut states, &mut outputs).unwrap();
        assert_eq!((&states, &outputs), (&robot.states, &robot.outputs));
    }
    for joints in [[hinge(90.0, 0.0, 900.0); 2], [hinge(90.0, 0.0, 0.0).with_group(1); 2]] {
        let robot = Robot::parked(&joints, &differential());
        let refusal = robot.rig().update_lean(FRAME_US, &mut states, &mut outputs).unwrap_err();
        assert_eq!((refusal.kind(), refusal.index()), (ErrorKind::InvalidLimit, Some(0)));
    }
}

#[test]
fn a_bad_rig_is_refused_with_its_place() {
    let (joint, servo) = (hinge(90.0, 0.0, 0.0), Actuator::pulse(0, 0, [1000, 2000], deg(90)));
    let refusal = |second: MotionLimits, couplings: &[Coupling], actuator: Actuator| {
        let error = Robot::off(&[joint, second], couplings, &[servo, actuator]).err().unwrap();
        (error.kind(), error.index().unwrap())
    };
    let coupling = |follower, leader| {
        Coupling::new(follower, leader, deg(1).into(), deg(1).into(), JointValue::ZERO)
    };
    let far = MotionLimits::hinge(deg(100), deg(120));
    let mixed = |terms: &[(usize, Fx)]| servo.with_mix(terms);
    for (found, wanted) in [
        (refusal(joint.with_max_speed(deg(-1)), &[], servo), (ErrorKind::InvalidLimit, 1)),
        (refusal(far, &[], mixed(&[(1, Fx::ONE)])), (ErrorKind::InvalidLimit, 1)),
        (refusal(far, &[], mixed(&[(0, Fx::ONE), (1, Fx::ONE)])), (ErrorKind::InvalidMix, 1)),
        (refusal(joint, &[], mixed(&[(2, Fx::ONE)])), (ErrorKind::InvalidMix, 1)),
        (refusal(joint, &[], mixed(&[(0, Fx::ONE), (0, -Fx::ONE)])), (ErrorKind::InvalidMix, 1)),
        (refusal(joint, &[], mixed(&[(0, Fx::ONE); 9])), (ErrorKind::InvalidMix, 1)),
        (
            refusal(joint, &[], Actuator::pulse(0, 0, [0, 9], deg(9))),
            (ErrorKind::InvalidPulseRange, 1),
        ),
        (refusal(joint, &[coupling(1, 2)], servo), (ErrorKind::InvalidCoupling, 0)),
        (refusal(joint, &[coupling(1, 0), coupling(0, 1)], servo), (ErrorKind::CouplingCycle, 0)),
    ] {
        assert_eq!(found, wanted);
    }
}

#[test]
fn damaged_words_are_refused_or_harmless() {
    let joints = [
        hinge(90.0, 240.0, 900.0).with_group(1),
        hinge(90.0, 0.0, 0.0).with_group(1),
        hinge(50.0, 90.0, 0.0),
    ];
    let [sum, difference] = differential();
    let robot = Robot::parked(&joints, &[sum, difference, bus_servo(2, 1)]);
    let (words, random) = (robot.rig().words(), &mut Rng::with_seed(2));
    assert!((0..words.len()).all(|length| ActuatorRig::new(&words[..length]).is_err()));
    let mut refusals = 0;
    for index in (0..words.len()).cycle().take(20 * words.len()) {
        let mut damaged = words.to_vec();
        damaged[index] = (random.i32(..) >> random.u32(..32)) as u32;
        let Ok(rig) = ActuatorRig::new(&damaged) else {
            refusals += 1;
            continue;
        };
        let (mut states, mut outputs) = (robot.states.clone(), robot.outputs.clone());
        rig.start_from(&[1400, 1700, 900], &mut states).unwrap();
        states.iter_mut().for_each(|state| state.set_goal(deg(70)));
        (0..3).for_each(|_| rig.update(FRAME_US, &mut states, &mut outputs).unwrap());
    }
    assert!(refusals > 500, "{refusals}");
}
