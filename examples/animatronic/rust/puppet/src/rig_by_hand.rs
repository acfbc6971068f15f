//! The puppet's rig, written by hand. `rig_exported.rs` is the same rig from `sinew export`.

use sinew::ik::ChainJoint;
use sinew::math::{Angle, Dir3, Fx, Vec3};
use sinew::servo::{Servo, ServoCurvePoint};

pub const SERVO_PAN: usize = 0;
pub const SERVO_TILT: usize = 1;
pub const SERVO_EYES_PAN: usize = 2;
pub const SERVO_JAW: usize = 4;
pub const SERVO_COUNT: usize = 8;

const fn deg(degrees: i32) -> Angle {
    Angle::degrees(degrees)
}

const fn large(channel: u16) -> Servo {
    Servo::new(channel, 500, 2500, deg(180))
}

const fn geared_micro(channel: u16) -> Servo {
    Servo::new(channel, 600, 2400, deg(180)).with_ratio(Fx::from_ratio(3, 2))
}

const fn moving(servo: Servo, [min, max]: [i32; 2], speed: i32, acceleration: i32) -> Servo {
    servo
        .with_limits(deg(min), deg(max))
        .with_max_speed(deg(speed))
        .with_max_acceleration(deg(acceleration))
}

const JAW_ROD: [ServoCurvePoint; 4] = [
    ServoCurvePoint::new(deg(0), 1150),
    ServoCurvePoint::new(deg(10), 1380),
    ServoCurvePoint::new(deg(20), 1660),
    ServoCurvePoint::new(deg(25), 1850),
];

pub static SERVOS: [Servo; SERVO_COUNT] = [
    moving(large(0), [-80, 80], 90, 240),
    moving(large(1).with_reversed(true).with_trim_us(20), [-35, 40], 60, 240),
    moving(geared_micro(2), [-30, 30], 400, 6000),
    moving(geared_micro(3), [-20, 20], 400, 6000),
    moving(Servo::from_curve(4, 1100, 1900, &JAW_ROD), [0, 25], 300, 6000),
    moving(large(5), [-60, 75], 90, 300),
    moving(large(6).with_park(deg(-75)), [-80, 60], 90, 300),
    moving(large(7).with_zero(deg(20)).with_park(deg(30)), [5, 140], 120, 400),
];

/// From the base to the point between the eyes.
pub static CHAIN_FACE: [ChainJoint; 3] = [
    ChainJoint::hinge(Vec3::from_millis(0, 0, 200), Dir3::Z, deg(-80), deg(80)),
    ChainJoint::hinge(Vec3::from_millis(0, 0, 50), Dir3::NEG_Y, deg(-35), deg(40)),
    ChainJoint::fixed(Vec3::from_millis(60, 0, 40)),
];

pub static CHAIN_HAND: [ChainJoint; 4] = [
    ChainJoint::hinge(Vec3::from_millis(0, -100, 150), Dir3::Z, deg(-60), deg(75)),
    ChainJoint::hinge(Vec3::from_millis(20, 0, 0), Dir3::NEG_Y, deg(-80), deg(60)),
    ChainJoint::hinge(Vec3::from_millis(180, 0, 0), Dir3::NEG_Y, deg(5), deg(140)),
    ChainJoint::fixed(Vec3::from_millis(180, 0, 0)),
];
pub static CHAIN_HAND_SERVOS: [u16; 3] = [5, 6, 7];
