//! No goals, time steps or mixes take an actuator rig past a limit. `Robot` holds the joints to theirs.

use fastrand::Rng;
use proptest::prelude::*;
use sinew::math::{Angle, FloatEdge, Fx};
use sinew::servo::{Actuator, MotionLimits};
use sinew::skeleton::{Coupling, JointValue};

use crate::common::{degrees, fx, seeded};
use crate::servo::bench::deg;
use crate::servo::robot::{Robot, between, hinge};

fn wild_bits(random: &mut Rng) -> i32 {
    random.i32(..) >> random.u32(..32)
}

fn any_joint(random: &mut Rng, is_absurd: bool) -> MotionLimits {
    let mut rate = |least, most| {
        let least = if is_absurd { 0.001 } else { least };
        if random.u8(..5) == 0 { 0.0 } else { between(random, least, most) }
    };
    let mut joint = hinge(rate(20.0, 900.0), rate(30.0, 40_000.0), rate(100.0, 1e7));
    if random.bool() {
        joint.max_jerk = 0;
    }
    let [below, above] = [(); 2].map(|()| match is_absurd {
        true => Angle::from_bits(wild_bits(random)).abs(),
        false => degrees(between(random, 1.0, 170.0)),
    });
    (joint.min, joint.max) = ((-below).into(), above.into());
    joint.with_group(random.u32(..3))
}

fn any_actuator(random: &mut Rng, joint_count: usize) -> Actuator {
    let term = |random: &mut Rng| {
        let weight = if random.bool() { Fx::ONE } else { fx(between(random, 0.1, 4.0)) };
        (random.usize(..joint_count), if random.bool() { weight } else { -weight })
    };
    let mix: Vec<_> = (0..random.usize(1..=3)).map(|_| term(random)).collect();
    let travel = degrees(between(random, 30.0, 360.0));
    let actuator = match random.bool() {
        true => Actuator::pulse(0, 0, [random.u16(400..1000), random.u16(2000..2600)], travel),
        false => Actuator::counts(0, 0, [0, 4095], travel),
    };
    actuator.with_mix(&mix).with_zero(travel * fx(0.2 + 0.6 * random.f64()))
}

/// Each output is in range, and is its formula's with no clamp, so no joint moved unasked.
fn check_outputs(robot: &Robot, actuators: &[Actuator]) {
    for (actuator, output) in actuators.iter().zip(&robot.outputs).filter(|pair| pair.1.is_on()) {
        let terms = actuator.mix[..actuator.mix_count.into()].iter();
        let position: f64 = terms
            .map(|term| {
                let value = robot.states[term.joint as usize].position();
                term.weight.to_f64() * f64::from(value.to_bits())
            })
            .sum();
        let (least, most) = (f64::from(actuator.min_output), f64::from(actuator.max_output));
        let along =
            (f64::from(actuator.zero.to_bits()) + position) / f64::from(actuator.travel.to_bits());
        let (value, wanted) = (f64::from(output.value()), least + (most - least) * along);
        assert!((least..=most).contains(&value), "{output:?}");
        assert!((value - wanted).abs() < 0.55, "{value} for {wanted}");
    }
}

fn abuse(seed: u64, is_absurd: bool) {
    let random = &mut Rng::with_seed(seed);
    let count = random.usize(1..=4);
    let joints: Vec<_> = (0..count).map(|_| any_joint(random, is_absurd)).collect();
    let actuators: Vec<_> = (0..random.usize(..4)).map(|_| any_actuator(random, count)).collect();
    let coupling =
        Coupling::new(3, 0, deg(random.i32(-90..90)).into(), deg(45).into(), JointValue::ZERO);
    let couplings = &[coupling][..count / 4];
    // The joints of a mix may cancel out.
    let Ok(mut robot) = Robot::off(&joints, couplings, &actuators).map(Robot::started) else {
        return;
    };
    let (mut dt_us, mut streams) = (20_000, vec![None::<(f64, f64)>; count]);
    let unevenness = [0, 2, 30][random.usize(..3)];
    for _ in 0..250 {
        let (joint, goal) = (random.usize(..count), 400.0 * random.f64() - 200.0);
        let state = &mut robot.states[joint];
        match random.u8(..60) {
            0..3 => state.set_goal(degrees(goal)),
            3 => state.set_goal(JointValue::from_bits(wild_bits(random))),
            4 => state.follow(JointValue::from_bits(wild_bits(random))),
            5 => state.stop(),
            6..9 => streams[joint] = Some((goal, between(random, 0.1, 30.0))),
            9..11 => streams[joint] = None,
            // It may be measured outside its limits, where no output or follower could match it.
            11 if actuators.is_empty() && couplings.is_empty() => {
                robot.place(|_, states| states[joint].start_at(degrees(goal)));
            }
            _ => {}
        }
        if random.u8(..30) < unevenness {
            dt_us = match random.u8(..8) {
                0 => wild_bits(random) as u32,
                1 => between(random, 1.0, 2e6) as u32,
                _ => between(random, 500.0, 50_000.0) as u32,
            };
        }
        let time = robot.seconds + f64::from(dt_us) / 1e6;
        for (state, stream) in robot.states.iter_mut().zip(&streams) {
            if let Some((size, rate)) = stream.filter(|_| random.u8(..10) > 0) {
                state.follow(degrees(size * (rate * time).sin()));
            }
        }
        robot.update(dt_us);
        check_outputs(&robot, &actuators);
        for Coupling { follower_travel, .. } in couplings {
            let wanted = robot.degrees(0) * follower_travel.to_angle().to_degrees().to_f64() / 45.0;
            assert!((robot.degrees(3) - wanted).abs() < 1e-4 + 1e-5 * wanted.abs());
            let [least, most] = [joints[3].min, joints[3].max].map(|end| end.to_bits());
            let position = i64::from(robot.states[3].position().to_bits());
            let slack = 2 + (position.abs() >> 24);
            assert!((i64::from(least) - slack..=i64::from(most) + slack).contains(&position));
        }
    }
    if !is_absurd {
        // Whatever came before, a still goal brings it to rest.
        robot.states.iter_mut().for_each(|state| state.set_goal(Angle::ZERO));
        robot.settle(20_000, |robot| check_outputs(robot, &actuators));
        assert!((0..count).all(|joint| robot.degrees(joint) == 0.0), "{:?}", robot.states);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_likely_rig_keeps_to_every_limit(seed: u64) {
        abuse(seed, false);
    }

    #[test]
    fn an_absurd_rig_keeps_to_every_limit(seed: u64) {
        abuse(seed, true);
    }
}
