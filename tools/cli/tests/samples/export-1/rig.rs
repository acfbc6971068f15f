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

    pub const SERVO_COUNT: usize = 4;
    pub const SERVO_ARM_1: usize = 0;
    pub const SERVO_ARM_1_2: usize = 1;
    pub const SERVO_ERROR: usize = 2;
    pub const SERVO_COUNT_2: usize = 3;
    pub static SERVO_NAMES: [&str; 4] = ["arm-1", "arm_1", "\"*/ ??/ \\ //\n#error\u{202e}", "count"];
    pub static SERVOS: [Servo; 4] = [
        // SERVO_ARM_1: channel 4, 1000 to 2000 us, -90 to 90 degrees
        Servo::new(4, 1000, 2000, Angle::from_bits(8388608))
            .with_zero(Angle::from_bits(4194304))
            .with_ratio(Fx::from_bits(65536))
            .with_reversed(false)
            .with_trim_us(0)
            .with_limits(Angle::from_bits(-4194304), Angle::from_bits(4194304))
            .with_park(Angle::from_bits(0))
            .with_max_speed(Angle::from_bits(5340354))
            .with_max_acceleration(Angle::from_bits(0)),
        // SERVO_ARM_1_2: channel 2, 500 to 2500 us, -28.65 to 28.65 degrees
        Servo::new(2, 500, 2500, Angle::from_bits(12582912))
            .with_zero(Angle::from_bits(4660338))
            .with_ratio(Fx::from_bits(131072))
            .with_reversed(true)
            .with_trim_us(-15)
            .with_limits(Angle::from_bits(-1335088), Angle::from_bits(1335088))
            .with_park(Angle::from_bits(466034))
            .with_max_speed(Angle::from_bits(4194304))
            .with_max_acceleration(Angle::from_bits(16777216)),
        // SERVO_ERROR: channel 7, 900 to 2100 us, 0 to 28.65 degrees
        Servo::from_curve(7, 900, 2100, &[
            ServoCurvePoint::new(Angle::from_bits(0), 2000),
            ServoCurvePoint::new(Angle::from_bits(466034), 1500),
            ServoCurvePoint::new(Angle::from_bits(1398101), 1000),
        ])
            .with_trim_us(0)
            .with_limits(Angle::from_bits(0), Angle::from_bits(1335088))
            .with_park(Angle::from_bits(0))
            .with_max_speed(Angle::from_bits(0))
            .with_max_acceleration(Angle::from_bits(0)),
        // SERVO_COUNT_2: channel 0, 1000 to 2000 us, -45 to 45 degrees
        Servo::new(0, 1000, 2000, Angle::from_bits(4194304))
            .with_zero(Angle::from_bits(2097152))
            .with_ratio(Fx::from_bits(65536))
            .with_reversed(false)
            .with_trim_us(0)
            .with_limits(Angle::from_bits(-2097152), Angle::from_bits(2097152))
            .with_park(Angle::from_bits(0))
            .with_max_speed(Angle::from_bits(0))
            .with_max_acceleration(Angle::from_bits(0)),
    ];

    pub const CHAIN_TIP_JOINT_COUNT: usize = 5;
    pub const CHAIN_TIP_VALUE_COUNT: usize = 4;
    pub static CHAIN_TIP_NAMES: [&str; 4] = ["arm-1", "arm_1", "\"*/ ??/ \\ //\n#error\u{202e}", "count"];
    pub static CHAIN_TIP_SERVOS: [u16; 4] = [0, 1, 2, 3];
    pub static CHAIN_TIP: [ChainJoint; 5] = [
        // a hinge at (0.0000, 0.0000, 0.1000), -90 to 90 degrees
        ChainJoint::hinge(Vec3::from_bits([0, 0, 6554]), Dir3::from_bits([0, 0, 1073741824]),
            Angle::from_bits(-4194304), Angle::from_bits(4194304)),
        // a hinge at (0.2000, 0.0000, 0.0000), -28.65 to 28.65 degrees
        ChainJoint::hinge(Vec3::from_bits([13107, 0, 0]), Dir3::from_bits([0, 1073741824, 0]),
            Angle::from_bits(-1335088), Angle::from_bits(1335088))
            .with_rotation(Quat::from_bits([759250125, 0, 0, 759250125])),
        // a hinge at (0.1000, 0.0000, 0.0000), 0 to 28.65 degrees
        ChainJoint::hinge(Vec3::from_bits([6554, 0, 0]), Dir3::from_bits([0, 0, 1073741824]),
            Angle::from_bits(0), Angle::from_bits(1335088)),
        // a hinge at (0.0500, 0.0000, 0.0000), -45 to 45 degrees
        ChainJoint::hinge(Vec3::from_bits([3277, 0, 0]), Dir3::from_bits([1073741824, 0, 0]),
            Angle::from_bits(-2097152), Angle::from_bits(2097152)),
        // the tip at (0.0000, 0.0000, 0.0000)
        ChainJoint::fixed(Vec3::from_bits([0, 0, 0])),
    ];

    pub const CHAIN_TIP_NAMES_2_JOINT_COUNT: usize = 3;
    pub const CHAIN_TIP_NAMES_2_VALUE_COUNT: usize = 2;
    pub static CHAIN_TIP_NAMES_2_NAMES: [&str; 2] = ["肩1", "rail"];
    pub static CHAIN_TIP_NAMES_2: [ChainJoint; 3] = [
        // a hinge at (0.0000, 0.1000, 0.0000), with no limits
        ChainJoint::hinge(Vec3::from_bits([0, 6554, 0]), Dir3::from_bits([0, 0, 1073741824]),
            Angle::from_bits(-2147483648), Angle::from_bits(2147483647)),
        // a slide at (0.0000, 0.0000, 0.0000), 0.0000 to 0.2500
        ChainJoint::slide(Vec3::from_bits([0, 0, 0]), Dir3::from_bits([1073741824, 0, 0]),
            Fx::from_bits(0), Fx::from_bits(16384)),
        // the tip at (0.0000, 0.0000, 0.0200)
        ChainJoint::fixed(Vec3::from_bits([0, 0, 1311])),
    ];
}
