//! A test bench for actuator rigs. It holds every update to every limit, from the positions alone.

use sinew::math::{Angle, Fx};
use sinew::servo::{Actuator, ActuatorOutput, ActuatorRig, JointState, MotionLimits};
use sinew::skeleton::{Coupling, JointValue};

use crate::common::degrees;
use crate::servo::bench::{deg, in_degrees};

/// A hinge of ±180°. A limit of 0 is none.
pub fn hinge(speed: f64, acceleration: f64, jerk: f64) -> MotionLimits {
    let mut limits = MotionLimits::hinge(deg(-180), deg(180))
        .with_max_speed(degrees(speed))
        .with_max_acceleration(degrees(acceleration));
    limits.max_jerk = (jerk / in_degrees(Angle::STEP)) as i64;
    limits
}

/// Two servos of 180° that drive joints 0 and 1 by their sum and their difference.
pub fn differential() -> [Actuator; 2] {
    [(0, Fx::ONE), (1, -Fx::ONE)].map(|(channel, roll)| {
        Actuator::pulse(0, channel, [500, 2500], deg(180)).with_mix(&[(0, Fx::ONE), (1, roll)])
    })
}

/// A rate, and what the rounding of positions may have added to it.
#[derive(Clone, Copy, Default)]
struct Rate {
    value: f64,
    doubt: f64,
}

#[derive(Clone)]
pub struct Robot {
    words: Vec<u32>,
    pub states: Vec<JointState>,
    pub outputs: Vec<ActuatorOutput>,
    /// Each joint's last position, velocity and acceleration, for as far back as it has been on.
    history: Vec<Vec<Rate>>,
    /// In seconds, the latest first.
    steps: [f64; 3],
    pub seconds: f64,
}

impl Robot {
    pub fn off(
        joints: &[MotionLimits],
        couplings: &[Coupling],
        actuators: &[Actuator],
    ) -> sinew::Result<Self> {
        let mut words = vec![0; ActuatorRig::len_for(joints.len(), actuators.len())];
        let words = ActuatorRig::prepare(joints, couplings, actuators, &mut words)?.words().into();
        Ok(Self {
            words,
            states: vec![JointState::OFF; joints.len()],
            outputs: vec![ActuatorOutput::OFF; actuators.len()],
            history: vec![Vec::new(); joints.len()],
            steps: [0.0; 3],
            seconds: 0.0,
        })
    }

    pub fn parked(joints: &[MotionLimits], actuators: &[Actuator]) -> Self {
        Self::off(joints, &[], actuators).unwrap().started()
    }

    pub fn started(mut self) -> Self {
        JointState::start_in_turn(0, 0, &mut self.states);
        self.update(0);
        self
    }

    pub fn rig(&self) -> ActuatorRig<'_> {
        ActuatorRig::new(&self.words).unwrap()
    }

    /// For what may move joints at once.
    pub fn place(&mut self, change: impl FnOnce(&ActuatorRig<'_>, &mut [JointState])) {
        change(&ActuatorRig::new(&self.words).unwrap(), &mut self.states);
        self.history.iter_mut().for_each(Vec::clear);
        self.update(0);
    }

    pub fn degrees(&self, joint: usize) -> f64 {
        in_degrees(self.states[joint].position().to_angle())
    }

    pub fn values(&self) -> Vec<u32> {
        self.outputs.iter().map(ActuatorOutput::value).collect()
    }

    pub fn is_settled(&self) -> bool {
        self.states.iter().all(JointState::is_settled)
    }

    /// Updates until all is at rest, and returns the time of the last movement.
    pub fn settle(&mut self, dt_us: u32, mut watch: impl FnMut(&Self)) -> f64 {
        let (start, mut moving) = (self.seconds, 0.0);
        while !self.is_settled() {
            let before: Vec<JointValue> = self.states.iter().map(JointState::position).collect();
            self.update(dt_us);
            watch(self);
            if !self.states.iter().map(JointState::position).eq(before) {
                moving = self.seconds - start;
            }
            assert!(self.seconds - start < 100.0, "it never settles: {:?}", self.states);
        }
        moving
    }

    pub fn update(&mut self, dt_us: u32) {
        let rig = ActuatorRig::new(&self.words).unwrap();
        rig.update(dt_us, &mut self.states, &mut self.outputs).unwrap();
        let time = f64::from(dt_us) / 1e6;
        if dt_us > 0 {
            self.steps = [time, self.steps[0], self.steps[1]];
            self.seconds += time;
        }
        for (joint, (state, history)) in self.states.iter().zip(&mut self.history).enumerate() {
            if !state.is_on() || rig.is_coupled(joint) {
                history.clear();
                continue;
            }
            let position = f64::from(state.position().to_bits());
            let before = history.first().map_or(position, |rate| rate.value);
            let limits = rig.limits(joint).unwrap();
            let [min, max] = [limits.min, limits.max].map(|end| f64::from(end.to_bits()));
            assert!(
                (min.min(before)..=max.max(before)).contains(&position),
                "joint {joint} went from {before} to {position}, with {limits:?}"
            );
            if dt_us == 0 && !history.is_empty() {
                assert_eq!(position, before, "joint {joint} moved in no time");
                continue;
            }
            // Half a bit, and the arithmetic's 26 bits of the step.
            let doubt = 0.51 + (position - before).abs() / f64::from(1 << 26);
            let mut rates = vec![Rate { value: position, doubt }];
            let bounds = [
                ("speed", f64::from(limits.max_speed.to_bits())),
                ("acceleration", f64::from(limits.max_acceleration.to_bits())),
                ("jerk", limits.max_jerk as f64),
            ];
            for (order, (earlier, (name, limit))) in history.iter().zip(bounds).enumerate() {
                let gap = self.steps[..=order].iter().sum::<f64>() / (order + 1) as f64;
                let value = (rates[order].value - earlier.value) / gap;
                let doubt = (rates[order].doubt + earlier.doubt) / gap;
                assert!(
                    limit == 0.0 || value.abs() <= limit * 1.000_01 + doubt,
                    "joint {joint} at {} s: {name} {value} is past {limit} ± {doubt}, in steps of {:?}",
                    self.seconds,
                    self.steps
                );
                rates.push(Rate { value, doubt });
            }
            *history = rates;
        }
    }
}

/// The least time from rest to rest, in closed form (Biagiotti and Melchiorri's double S).
pub fn least_time(distance: f64, [speed, acceleration, jerk]: [f64; 3]) -> f64 {
    let jerk = if jerk == 0.0 { f64::INFINITY } else { jerk };
    let rise_time = |top: f64| {
        let peak = acceleration.min((top * jerk).sqrt());
        top / peak + peak / jerk
    };
    let ramp = acceleration * acceleration / jerk;
    let held = ((ramp * ramp + 4.0 * acceleration * distance).sqrt() - ramp) / 2.0;
    let top =
        if held >= ramp { held } else { (distance * distance * jerk / 4.0).cbrt() }.min(speed);
    rise_time(top) + distance / top
}

/// Evenly spread over the logarithm.
pub fn between(random: &mut fastrand::Rng, least: f64, most: f64) -> f64 {
    least * (most / least).powf(random.f64())
}
