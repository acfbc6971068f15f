//! Actuator rigs and timed moves under any commands.

use sinew::Result;
use sinew::ik::{Chain, ChainJoint, ChainOptions, ChainTarget, chain_scratch_len};
use sinew::math::{Angle, Fx};
use sinew::servo::{Actuator, ActuatorOutput, ActuatorRig, JointState, MotionLimits};
use sinew::skeleton::{Coupling, JointValue};
use sinew::trajectory::{Easing, JointPath, TimedMove, plan_line};

use crate::input::Input;

const JOINTS: usize = 3;

fn any_value(input: &mut Input) -> JointValue {
    input.angle().into()
}

fn any_joint(input: &mut Input) -> MotionLimits {
    let rate = |input: &mut Input| input.maybe(Input::wild).map_or(0, i32::saturating_abs);
    let [min, max] = input.range();
    let mut joint = MotionLimits::hinge(min.min(Angle::ZERO), max.max(Angle::ZERO))
        .with_max_speed(Angle::from_bits(rate(input)))
        .with_max_acceleration(Angle::from_bits(rate(input)))
        .with_group(input.below(3) as u32);
    joint.max_jerk = i64::from(rate(input)) << input.below(32);
    joint
}

fn any_actuator(input: &mut Input) -> Actuator {
    let least = input.short() / 2;
    let range = [least, least + 2 + input.short() / 4];
    let travel = Angle::from_bits(input.wild().saturating_abs().max(2));
    let count = 1 + input.below(3);
    let mix = input.many(count, |input| {
        (input.below(JOINTS), input.maybe(Input::wild).map_or(Fx::ONE, Fx::from_bits))
    });
    let actuator = if input.flag() { Actuator::counts } else { Actuator::pulse };
    actuator(0, 0, range, travel).with_mix(&mix)
}

fn any_time(input: &mut Input) -> u32 {
    input.maybe(Input::wild).map_or(20_000, i32::unsigned_abs)
}

fn any_words(input: &mut Input) -> Result<(Vec<Actuator>, Vec<u32>)> {
    let (joints, actuators) = (input.many(JOINTS, any_joint), input.many(2, any_actuator));
    let coupling = input.maybe(|input| {
        Coupling::new(2, 0, any_value(input), Angle::degrees(45).into(), JointValue::ZERO)
    });
    let mut words = vec![0; ActuatorRig::len_for(JOINTS, 2)];
    ActuatorRig::prepare(&joints, coupling.as_slice(), &actuators, &mut words)?;
    Ok((actuators, words))
}

/// Every output lies in its range, no joint moves away from its limits, and none is ever too fast.
pub fn actuators(input: &mut Input) -> Result<()> {
    let (actuators, words) = any_words(input)?;
    let rig = ActuatorRig::new(&words).unwrap();
    let count = 2 * (2 + input.below(4));
    let waypoints = input.many(count, any_value);
    let path = JointPath::new(&[1, 0], &waypoints).unwrap();
    let (mut states, mut timed) = ([JointState::OFF; JOINTS], TimedMove::FINISHED);
    JointState::start_in_turn(0, 0, &mut states);
    for _ in 0..input.below(40) {
        let state = &mut states[input.below(JOINTS)];
        match input.below(20) {
            0..4 => state.set_goal(any_value(input)),
            4..10 => state.follow(any_value(input)),
            10 => state.stop(),
            11 => state.switch_off(),
            12 => state.start_at(any_value(input)),
            13 => {
                rig.start_from(&[input.short().into(), input.word() as u32], &mut states).unwrap()
            }
            14 => {
                timed =
                    TimedMove::new(&rig, &path, any_time(input), input.pick(Easing::ALL)).unwrap()
            }
            15 => timed.stop(),
            _ => {}
        }
        let (before, dt_us, mut outputs) = (states, any_time(input), [ActuatorOutput::OFF; 2]);
        timed.update(&path, dt_us, &mut states).unwrap();
        rig.update(dt_us, &mut states, &mut outputs).unwrap();
        for (actuator, output) in actuators.iter().zip(outputs).filter(|pair| pair.1.is_on()) {
            let range = u32::from(actuator.min_output)..=actuator.max_output.into();
            assert!(range.contains(&output.value()));
        }
        for joint in (0..JOINTS).filter(|&joint| before[joint].is_on() && !rig.is_coupled(joint)) {
            let (from, to) = (before[joint].position(), states[joint].position());
            let limits @ MotionLimits { min, max, max_speed, .. } = rig.limits(joint).unwrap();
            assert!(
                (min.min(from)..=max.max(from)).contains(&to),
                "{from:?} to {to:?}, {limits:?}"
            );
            let moved = f64::from(to.to_bits().abs_diff(from.to_bits()));
            let most = f64::from(max_speed.to_bits()) * f64::from(dt_us) / 1e6;
            assert!(
                most == 0.0 && dt_us > 0 || moved <= most * 1.000_01 + 2.0,
                "{moved} for {most}"
            );
        }
    }
    Ok(())
}

/// A caller in C can write anything to a rig's words, a state or a move. Every call still returns.
pub fn damaged_actuators(input: &mut Input) -> Result<()> {
    fn any<T>(input: &mut Input) -> T {
        let words = input.many(size_of::<T>() / 4, Input::wild);
        // SAFETY: states and moves are integers alone, and there are enough words for one.
        unsafe { words.as_ptr().cast::<T>().read_unaligned() }
    }
    let (_, mut words) = any_words(input)?;
    for _ in 0..input.below(3) {
        let place = input.below(words.len());
        words[place] = input.wild() as u32;
    }
    let rig = ActuatorRig::new(&words)?;
    let waypoints = input.many(3, any_value);
    let path = JointPath::new(&[0], &waypoints)?;
    let (mut states, mut timed) = (input.many(JOINTS, any::<JointState>), any::<TimedMove>(input));
    for _ in 0..4 {
        JointState::start_in_turn(0, 0, &mut states);
        timed.update(&path, any_time(input), &mut states)?;
        rig.update(any_time(input), &mut states, &mut [ActuatorOutput::OFF; 2])?;
    }
    rig.positions_at(&[input.word() as u32; 2], &mut [JointValue::ZERO; JOINTS])
}

/// A line starts where the chain is, and one that is reached ends on its target.
pub fn line(input: &mut Input) -> Result<()> {
    let mut joints = input.many(JOINTS, |input| {
        let [min, max] = input.range();
        ChainJoint::hinge(input.vec3(), input.direction(), min, max)
    });
    joints.push(ChainJoint::fixed(input.vec3()));
    let (chain, start) = (Chain::new(&joints)?, input.many(JOINTS, any_value));
    let mut target = ChainTarget::position(input.vec3());
    target.orientation = input.maybe(Input::rotation);
    let mut options = ChainOptions::new();
    (options.tolerance, options.max_iterations) = (input.length(), input.below(20) as u32);
    let mut waypoints = vec![JointValue::ZERO; JOINTS * (2 + input.below(4))];
    let scratch = &mut [0; chain_scratch_len(JOINTS)];
    let report = plan_line(&chain, &start, &target, &options, scratch, &mut waypoints)?;
    assert_eq!(waypoints[..JOINTS], start);
    let end = chain.tip(&waypoints[waypoints.len() - JOINTS..]).unwrap().position;
    assert!(end.distance(target.position) <= report.distance);
    Ok(())
}
