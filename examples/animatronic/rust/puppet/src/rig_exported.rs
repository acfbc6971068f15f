// Written by `sinew export`. Change the URDF or the servo file, and export again.
// Units of length in a metre: 1.

pub use self::exported_tables::*;

#[allow(dead_code, missing_docs, unused_imports, clippy::pedantic)]
#[rustfmt::skip]
mod exported_tables {
    use sinew::ik::ChainJoint;
    use sinew::math::{Angle, Dir3, Fx, Quat, Vec3};
    use sinew::servo::{Servo, ServoCurvePoint};

    pub const TABLE_VERSION: u16 = 1;
    const _: () = assert!(TABLE_VERSION <= sinew::servo::TABLE_VERSION, "these tables need a newer sinew");

    pub const SERVO_COUNT: usize = 8;
    pub const SERVO_PAN: usize = 0;
    pub const SERVO_TILT: usize = 1;
    pub const SERVO_EYES_PAN: usize = 2;
    pub const SERVO_EYES_TILT: usize = 3;
    pub const SERVO_JAW: usize = 4;
    pub const SERVO_SHOULDER_PAN: usize = 5;
    pub const SERVO_SHOULDER_LIFT: usize = 6;
    pub const SERVO_ELBOW: usize = 7;
    pub static SERVO_NAMES: [&str; 8] = ["pan", "tilt", "eyes_pan", "eyes_tilt", "jaw", "shoulder_pan", "shoulder_lift", "elbow"];
    pub static SERVOS: [Servo; 8] = [
        // SERVO_PAN: channel 0, 500 to 2500 us, -80 to 80 degrees
        Servo::new(0, 500, 2500, Angle::from_bits(8388608))
            .with_zero(Angle::from_bits(4194304))
            .with_ratio(Fx::from_bits(65536))
            .with_reversed(false)
            .with_trim_us(0)
            .with_limits(Angle::from_bits(-3728270), Angle::from_bits(3728270))
            .with_park(Angle::from_bits(0))
            .with_max_speed(Angle::from_bits(4194304))
            .with_max_acceleration(Angle::from_bits(11184811)),
        // SERVO_TILT: channel 1, 500 to 2500 us, -35 to 40 degrees
        Servo::new(1, 500, 2500, Angle::from_bits(8388608))
            .with_zero(Angle::from_bits(4194304))
            .with_ratio(Fx::from_bits(65536))
            .with_reversed(true)
            .with_trim_us(20)
            .with_limits(Angle::from_bits(-1631118), Angle::from_bits(1864135))
            .with_park(Angle::from_bits(0))
            .with_max_speed(Angle::from_bits(2796203))
            .with_max_acceleration(Angle::from_bits(11184811)),
        // SERVO_EYES_PAN: channel 2, 600 to 2400 us, -30 to 30 degrees
        Servo::new(2, 600, 2400, Angle::from_bits(8388608))
            .with_zero(Angle::from_bits(4194304))
            .with_ratio(Fx::from_bits(98304))
            .with_reversed(false)
            .with_trim_us(0)
            .with_limits(Angle::from_bits(-1398101), Angle::from_bits(1398101))
            .with_park(Angle::from_bits(0))
            .with_max_speed(Angle::from_bits(18641351))
            .with_max_acceleration(Angle::from_bits(279620267)),
        // SERVO_EYES_TILT: channel 3, 600 to 2400 us, -20 to 20 degrees
        Servo::new(3, 600, 2400, Angle::from_bits(8388608))
            .with_zero(Angle::from_bits(4194304))
            .with_ratio(Fx::from_bits(98304))
            .with_reversed(false)
            .with_trim_us(0)
            .with_limits(Angle::from_bits(-932067), Angle::from_bits(932067))
            .with_park(Angle::from_bits(0))
            .with_max_speed(Angle::from_bits(18641351))
            .with_max_acceleration(Angle::from_bits(279620267)),
        // SERVO_JAW: channel 4, 1100 to 1900 us, 0 to 25 degrees
        Servo::from_curve(4, 1100, 1900, &[
            ServoCurvePoint::new(Angle::from_bits(0), 1150),
            ServoCurvePoint::new(Angle::from_bits(466034), 1380),
            ServoCurvePoint::new(Angle::from_bits(932068), 1660),
            ServoCurvePoint::new(Angle::from_bits(1165084), 1850),
        ])
            .with_trim_us(0)
            .with_limits(Angle::from_bits(0), Angle::from_bits(1165084))
            .with_park(Angle::from_bits(0))
            .with_max_speed(Angle::from_bits(13981013))
            .with_max_acceleration(Angle::from_bits(279620267)),
        // SERVO_SHOULDER_PAN: channel 5, 500 to 2500 us, -60 to 75 degrees
        Servo::new(5, 500, 2500, Angle::from_bits(8388608))
            .with_zero(Angle::from_bits(4194304))
            .with_ratio(Fx::from_bits(65536))
            .with_reversed(false)
            .with_trim_us(0)
            .with_limits(Angle::from_bits(-2796202), Angle::from_bits(3495253))
            .with_park(Angle::from_bits(0))
            .with_max_speed(Angle::from_bits(4194304))
            .with_max_acceleration(Angle::from_bits(13981013)),
        // SERVO_SHOULDER_LIFT: channel 6, 500 to 2500 us, -80 to 60 degrees
        Servo::new(6, 500, 2500, Angle::from_bits(8388608))
            .with_zero(Angle::from_bits(4194304))
            .with_ratio(Fx::from_bits(65536))
            .with_reversed(false)
            .with_trim_us(0)
            .with_limits(Angle::from_bits(-3728270), Angle::from_bits(2796202))
            .with_park(Angle::from_bits(-3495253))
            .with_max_speed(Angle::from_bits(4194304))
            .with_max_acceleration(Angle::from_bits(13981013)),
        // SERVO_ELBOW: channel 7, 500 to 2500 us, 5 to 140 degrees
        Servo::new(7, 500, 2500, Angle::from_bits(8388608))
            .with_zero(Angle::from_bits(932068))
            .with_ratio(Fx::from_bits(65536))
            .with_reversed(false)
            .with_trim_us(0)
            .with_limits(Angle::from_bits(233017), Angle::from_bits(6524473))
            .with_park(Angle::from_bits(1398101))
            .with_max_speed(Angle::from_bits(5592405))
            .with_max_acceleration(Angle::from_bits(18641351)),
    ];

    pub const CHAIN_FACE_JOINT_COUNT: usize = 3;
    pub const CHAIN_FACE_VALUE_COUNT: usize = 2;
    pub static CHAIN_FACE_NAMES: [&str; 2] = ["pan", "tilt"];
    pub static CHAIN_FACE_SERVOS: [u16; 2] = [0, 1];
    pub static CHAIN_FACE: [ChainJoint; 3] = [
        // a hinge at (0.0000, 0.0000, 0.2000), -80 to 80 degrees
        ChainJoint::hinge(Vec3::from_bits([0, 0, 13107]), Dir3::from_bits([0, 0, 1073741824]),
            Angle::from_bits(-3728270), Angle::from_bits(3728270)),
        // a hinge at (0.0000, 0.0000, 0.0500), -35 to 40 degrees
        ChainJoint::hinge(Vec3::from_bits([0, 0, 3277]), Dir3::from_bits([0, -1073741824, 0]),
            Angle::from_bits(-1631118), Angle::from_bits(1864135)),
        // the tip at (0.0600, 0.0000, 0.0400)
        ChainJoint::fixed(Vec3::from_bits([3932, 0, 2621])),
    ];

    pub const CHAIN_HAND_JOINT_COUNT: usize = 4;
    pub const CHAIN_HAND_VALUE_COUNT: usize = 3;
    pub static CHAIN_HAND_NAMES: [&str; 3] = ["shoulder_pan", "shoulder_lift", "elbow"];
    pub static CHAIN_HAND_SERVOS: [u16; 3] = [5, 6, 7];
    pub static CHAIN_HAND: [ChainJoint; 4] = [
        // a hinge at (0.0000, -0.1000, 0.1500), -60 to 75 degrees
        ChainJoint::hinge(Vec3::from_bits([0, -6554, 9830]), Dir3::from_bits([0, 0, 1073741824]),
            Angle::from_bits(-2796202), Angle::from_bits(3495253)),
        // a hinge at (0.0200, 0.0000, 0.0000), -80 to 60 degrees
        ChainJoint::hinge(Vec3::from_bits([1311, 0, 0]), Dir3::from_bits([0, -1073741824, 0]),
            Angle::from_bits(-3728270), Angle::from_bits(2796202)),
        // a hinge at (0.1800, 0.0000, 0.0000), 5 to 140 degrees
        ChainJoint::hinge(Vec3::from_bits([11796, 0, 0]), Dir3::from_bits([0, -1073741824, 0]),
            Angle::from_bits(233017), Angle::from_bits(6524473)),
        // the tip at (0.1800, 0.0000, 0.0000)
        ChainJoint::fixed(Vec3::from_bits([11796, 0, 0])),
    ];
}
