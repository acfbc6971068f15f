//! A test bench for servos, and the tables that go on it.

use proptest::prelude::*;
use sinew::math::{Angle, Fx};
use sinew::servo::{Servo, ServoCurvePoint, ServoPulse, ServoRig, ServoState};

use crate::common::wild_bits;

pub const FRAME_US: u32 = 20_000;

pub const fn deg(degrees: i32) -> Angle {
    Angle::degrees(degrees)
}

pub fn in_degrees(angle: Angle) -> f64 {
    f64::from(angle.to_bits()) * 360.0 / f64::from(1 << 24)
}

/// 1000..2000 µs over 180°, centred.
pub const PLAIN: Servo = Servo::new(3, 1000, 2000, deg(180));

pub const fn limited(speed: i32, acceleration: i32) -> Servo {
    PLAIN.with_max_speed(deg(speed)).with_max_acceleration(deg(acceleration))
}

#[derive(Clone)]
pub struct Bench {
    pub servos: Vec<Servo>,
    pub states: Vec<ServoState>,
    pub pulses: Vec<ServoPulse>,
}

impl Bench {
    pub fn off(servos: &[Servo]) -> Self {
        let count = servos.len();
        let (states, pulses) = (vec![ServoState::OFF; count], vec![ServoPulse::OFF; count]);
        Self { servos: servos.to_vec(), states, pulses }
    }

    pub fn parked(servos: &[Servo]) -> Self {
        let mut bench = Self::off(servos);
        ServoState::start_in_turn(0, 0, &mut bench.states);
        bench.update(0);
        bench
    }

    pub fn update(&mut self, elapsed_us: u32) -> Vec<u16> {
        let rig = ServoRig::new(&self.servos).unwrap();
        rig.update(elapsed_us, &mut self.states, &mut self.pulses).unwrap();
        self.pulses.iter().map(ServoPulse::microseconds).collect()
    }

    pub fn move_together(&mut self, goals: &[Angle], least_us: u32) -> u32 {
        let members: Vec<u16> = (0..goals.len() as u16).collect();
        let rig = ServoRig::new(&self.servos).unwrap();
        rig.move_together(&members, goals, least_us, &mut self.states).unwrap()
    }
}

pub fn wild_angle() -> impl Strategy<Value = Angle> {
    wild_bits().prop_map(Angle::from_bits)
}

pub fn wild_time() -> impl Strategy<Value = u32> {
    prop_oneof![wild_bits().prop_map(|bits| bits as u32), 0..50_000_u32]
}

/// Any valid row, however absurd.
pub fn wild_servo() -> impl Strategy<Value = Servo> {
    let pulses = (1..u16::MAX, any::<u16>(), any::<i16>(), any::<bool>());
    let curve = prop::collection::btree_map(wild_angle(), any::<u16>(), 0..=16);
    (pulses, prop::array::uniform8(wild_angle()), curve, any::<bool>()).prop_map(
        |((min_us, span, trim, reversed), angles, curve, curved)| {
            let [travel, zero, ratio, a, b, park, speed, acceleration] = angles;
            let span = 1 + span % (u16::MAX - min_us);
            let points: Vec<_> =
                curve.into_iter().map(|(angle, us)| ServoCurvePoint::new(angle, us)).collect();
            let servo = if curved && points.len() >= 2 {
                Servo::from_curve(0, min_us, min_us + span, &points)
            } else {
                Servo::new(0, min_us, min_us + span, travel.abs().max(Angle::STEP))
            };
            servo
                .with_zero(zero)
                .with_ratio(Fx::from_bits(ratio.abs().to_bits().max(1)))
                .with_reversed(reversed)
                .with_trim_us((i32::from(trim) % i32::from(span)) as i16)
                .with_limits(a.min(b), a.max(b))
                .with_park(park)
                .with_max_speed(speed.abs())
                .with_max_acceleration(acceleration.abs())
        },
    )
}

/// A row that a real rig might have.
pub fn likely_servo() -> impl Strategy<Value = Servo> {
    let or_unlimited = |range| prop_oneof![1 => Just(0), 6 => range];
    (or_unlimited(20..900), or_unlimited(30..20_000), -90..90)
        .prop_map(|(speed, acceleration, park)| limited(speed, acceleration).with_park(deg(park)))
}

pub fn likely_angle() -> impl Strategy<Value = Angle> {
    (-120_000..120_000).prop_map(Angle::millidegrees)
}
