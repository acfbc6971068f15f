//! Workloads for servos, alone and behind the chain solver.

use core::array::from_fn;
use core::hint::black_box;

use sinew::ik::{Chain, ChainJoint, ChainOptions, JointValue, chain_scratch_len, solve_chain};
use sinew::math::{Angle, Dir3, Fx, Vec3};
use sinew::servo::{Servo, ServoPulse, ServoRig, ServoState};

use crate::Meter;

const FRAME_US: u32 = 20_000;
const FRAMES: usize = 200;
const SERVO: Servo = Servo::new(0, 500, 2500, Angle::degrees(180))
    .with_max_speed(Angle::degrees(300))
    .with_max_acceleration(Angle::degrees(3000));

/// States that have had their first pulse.
fn parked<const N: usize>(servos: &[Servo; N]) -> [ServoState; N] {
    let mut states = [ServoState::OFF; N];
    ServoState::start_in_turn(0, 0, &mut states);
    ServoRig::new(servos).unwrap().update(0, &mut states, &mut [ServoPulse::OFF; N]).unwrap();
    states
}

pub fn measure(meter: &mut dyn Meter) {
    servos_alone(meter);
    target_to_pulses(meter);
}

fn servos_alone(meter: &mut dyn Meter) {
    let swing: [Angle; FRAMES] =
        from_fn(|frame| Angle::degrees(80) * Angle::from_ratio(frame as i32, 100).sin());
    let (mut states, mut pulses) = (parked(&[SERVO]), [ServoPulse::OFF]);
    let exports = ["sinew_servo_start", "sinew_servo_set_goals", "sinew_servo_update"];
    meter.measure("servo update, 1 moving channel", &exports, FRAMES as u32, &mut |frame| {
        let rig = ServoRig::new(black_box(&[SERVO])).unwrap();
        states[0].set_goal(black_box(swing[frame]));
        rig.update(black_box(FRAME_US), &mut states, black_box(&mut pulses)).unwrap();
    });

    let mut states = parked(&[SERVO; 4]);
    meter.measure("servo group, 4 channels", &["sinew_servo_move_together"], 50, &mut |run| {
        let rig = ServoRig::new(black_box(&[SERVO; 4])).unwrap();
        let goals = &swing[4 * run..][..4];
        black_box(rig.move_together(&[0, 1, 2, 3], goals, 0, &mut states).unwrap());
    });
}

/// Seven equal links of total length 1, on hinges of ±90° about z and x in turn.
fn servo7() -> [ChainJoint; 8] {
    let link = Vec3::new(Fx::ZERO, Fx::from_ratio(1, 7), Fx::ZERO);
    let hinge = |at, axis| ChainJoint::hinge(at, axis, Angle::degrees(-90), Angle::degrees(90));
    from_fn(|index| match index {
        0 => hinge(Vec3::ZERO, Dir3::Z),
        7 => ChainJoint::fixed(link),
        _ => hinge(link, [Dir3::Z, Dir3::X][index % 2]),
    })
}

/// A tilted circle of radius 0.32, from 0.52 to 0.92 from the base, in steps of just over 0.01.
fn target(frame: usize) -> Vec3 {
    let (sin, cos) = Angle::from_ratio(frame as i32, FRAMES as i32).sin_cos();
    let length = |millis| Fx::from_ratio(millis, 1000);
    Vec3::new(length(320) * cos, length(640) + length(192) * sin, length(100) + length(256) * sin)
}

fn target_to_pulses(meter: &mut dyn Meter) {
    let (joints, servos, targets) = (servo7(), [SERVO; 7], from_fn::<_, FRAMES, _>(target));
    let (mut values, mut scratch) = ([JointValue::ZERO; 7], [0; chain_scratch_len(7)]);
    let (mut states, mut pulses) = (parked(&servos), [ServoPulse::OFF; 7]);
    let mut follow = |frame: usize| {
        let (chain, target) = (Chain::new(black_box(&joints)).unwrap(), black_box(targets[frame]));
        let report =
            solve_chain(&chain, &target.into(), &ChainOptions::new(), &mut scratch, &mut values);
        assert!(report.unwrap().reached());
        states.iter_mut().zip(values).for_each(|(state, value)| state.set_goal(value.to_angle()));
        let rig = ServoRig::new(black_box(&servos)).unwrap();
        rig.update(black_box(FRAME_US), &mut states, black_box(&mut pulses)).unwrap();
    };
    // Catch up with the target first.
    (FRAMES - 30..FRAMES).for_each(&mut follow);
    let exports =
        ["sinew_chain_solve", "sinew_servo_start", "sinew_servo_set_goals", "sinew_servo_update"];
    meter.measure("servo7, target to pulses", &exports, FRAMES as u32, &mut follow);
}
