//! From angles to microseconds, ticks and duty cycles.

use proptest::prelude::*;
use sinew::ErrorKind;
use sinew::math::{Angle, Fx};
use sinew::servo::{PwmError, Servo, ServoCurvePoint, ServoRig};

use crate::common::{fx, seeded, wild_bits};
use crate::servo::bench::*;

fn microseconds(servo: &Servo, degrees: i32) -> u16 {
    servo.pulse_at(deg(degrees)).unwrap().microseconds()
}

fn curved(points: &[(i32, u16)]) -> Servo {
    let points: Vec<_> = points.iter().map(|&(a, us)| ServoCurvePoint::new(deg(a), us)).collect();
    Servo::from_curve(0, 1000, 2000, &points)
}

/// The documented formula in f64, and how far one step of the servo's angle moves it.
fn formula(servo: &Servo, angle: Angle) -> (f64, f64) {
    let bits = |angle: Angle| f64::from(angle.to_bits());
    let angle = bits(angle.clamp(servo.min_angle, servo.max_angle));
    let (min, max) = (f64::from(servo.min_us), f64::from(servo.max_us));
    let points = &servo.curve[..servo.curve_count as usize];
    let (width, step) = if points.is_empty() {
        let direction = if servo.reversed == 1 { -1.0 } else { 1.0 };
        let turn = direction * f64::from(servo.ratio.to_bits()) / 65536.0 * angle;
        let slope = (max - min) / bits(servo.travel);
        (min + slope * (bits(servo.zero) + turn), slope)
    } else {
        let rise = |pair: &[ServoCurvePoint]| {
            let share = (angle - bits(pair[0].angle)) / (bits(pair[1].angle) - bits(pair[0].angle));
            share.clamp(0.0, 1.0) * (f64::from(pair[1].pulse_us) - f64::from(pair[0].pulse_us))
        };
        (f64::from(points[0].pulse_us) + points.windows(2).map(rise).sum::<f64>(), 0.0)
    };
    ((width + f64::from(servo.trim_us)).clamp(min, max), step)
}

#[test]
fn a_reversed_servo_is_clamped_before_it_is_reversed() {
    let servo = PLAIN.with_limits(deg(0), deg(90)).with_reversed(true).with_zero(deg(180));
    assert_eq!([0, 120].map(|angle| microseconds(&servo, angle)), [2000, 1500]);
}

#[test]
fn gearing_and_trim_stay_inside_the_pulse_range() {
    let servo = PLAIN.with_ratio(fx(2.0)).with_trim_us(-20);
    let widths = [-90, -45, 0, 9, 45, 90].map(|angle| microseconds(&servo, angle));
    assert_eq!(widths, [1000, 1000, 1480, 1580, 1980, 2000]);
    let reach = servo.with_reversed(true).reach().unwrap();
    assert!((in_degrees(reach.0) + 46.8).abs() < 1e-4);
    assert!((in_degrees(reach.1) - 43.2).abs() < 1e-4);
}

#[test]
fn a_curve_runs_through_its_points_and_holds_past_its_ends() {
    let servo = curved(&[(0, 1900), (10, 1500), (30, 1300)]).with_limits(deg(-90), deg(90));
    let widths = [-20, 0, 5, 10, 20, 30, 80].map(|angle| microseconds(&servo, angle));
    assert_eq!(widths, [1900, 1900, 1700, 1500, 1400, 1300, 1300]);
    assert_eq!(servo.reach().unwrap(), (deg(0), deg(30)));
}

#[test]
fn a_level_spans_the_limits() {
    let jaw = PLAIN.with_limits(deg(-45), deg(90));
    let angles = [-3.0, 0.0, 0.5, 1.0, 7.0].map(|level| in_degrees(jaw.angle_at(fx(level))));
    assert_eq!(angles, [-45.0, -45.0, 22.5, 90.0, 90.0]);
}

#[test]
fn each_fault_is_named_with_its_row() {
    let changed = |change: fn(&mut Servo)| {
        let mut servo = PLAIN;
        change(&mut servo);
        servo
    };
    let seventeen: Vec<_> = (0..17).map(|angle| (angle, 1500)).collect();
    for (servo, kind) in [
        (changed(|servo| servo.version = 2), ErrorKind::UnsupportedVersion),
        (changed(|servo| servo.reversed = 2), ErrorKind::UnknownConstant),
        (changed(|servo| servo.min_us = 0), ErrorKind::InvalidPulseRange),
        (changed(|servo| servo.max_us = 1000), ErrorKind::InvalidPulseRange),
        (changed(|servo| servo.travel = Angle::ZERO), ErrorKind::InvalidCalibration),
        (changed(|servo| servo.curve_count = u32::MAX), ErrorKind::InvalidCurve),
        (PLAIN.with_ratio(Fx::ZERO), ErrorKind::InvalidCalibration),
        (PLAIN.with_trim_us(-1000), ErrorKind::InvalidCalibration),
        (PLAIN.with_limits(deg(1), deg(0)), ErrorKind::InvalidLimit),
        (limited(-1, 0), ErrorKind::InvalidLimit),
        (limited(1, -1), ErrorKind::InvalidLimit),
        (curved(&[]), ErrorKind::InvalidCurve),
        (curved(&[(0, 1500)]), ErrorKind::InvalidCurve),
        (curved(&[(0, 1000), (5, 1200), (5, 1400)]), ErrorKind::InvalidCurve),
        (curved(&seventeen), ErrorKind::InvalidCurve),
    ] {
        let error = ServoRig::new(&[PLAIN, servo]).unwrap_err();
        assert_eq!((error.kind(), error.index()), (kind, Some(1)));
        assert_eq!(servo.pulse_at(Angle::ZERO).unwrap_err().kind(), kind);
    }
}

#[test]
fn coarse_ticks_round_into_the_range() {
    // 4096 ticks in 20 ms: 1001 µs is 205.005 ticks and 2000 µs is 409.6.
    let servo = Servo::new(0, 1001, 2000, deg(180));
    let ticks = |angle| servo.pulse_at(deg(angle)).unwrap().ticks(FRAME_US, 4096).unwrap();
    assert_eq!([-90, 0, 90].map(ticks), [206, 307, 409]);

    let refusal = |us, ticks| servo.pulse_at(deg(0)).unwrap().ticks(us, ticks).unwrap_err().kind();
    assert_eq!([refusal(1999, 4096), refusal(FRAME_US, 4)], [ErrorKind::InvalidPulseRange; 2]);
    assert_eq!([refusal(0, 4096), refusal(FRAME_US, 0)], [ErrorKind::InvalidOption; 2]);
}

#[test]
fn a_pwm_channel_gets_the_duty_cycle_or_nothing() {
    struct Channel(u16);
    impl embedded_hal::pwm::ErrorType for Channel {
        type Error = core::convert::Infallible;
    }
    impl embedded_hal::pwm::SetDutyCycle for Channel {
        fn max_duty_cycle(&self) -> u16 {
            40_000
        }
        fn set_duty_cycle(&mut self, duty: u16) -> Result<(), Self::Error> {
            self.0 = duty;
            Ok(())
        }
    }
    let (mut channel, pulse) = (Channel(7), PLAIN.pulse_at(deg(1)).unwrap());
    assert!(matches!(pulse.write_to(&mut channel, 1000), Err(PwmError::Refused(_))));
    assert_eq!(channel.0, 7);
    pulse.write_to(&mut channel, FRAME_US).unwrap();
    assert_eq!(channel.0, 3011);

    let mut bench = Bench::off(&[PLAIN]);
    bench.update(FRAME_US);
    bench.pulses[0].write_to(&mut channel, FRAME_US).unwrap();
    assert_eq!((channel.0, bench.pulses[0].channel()), (0, 3));
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn any_pulse_follows_the_formula(servo in wild_servo(), angle in wild_angle(), level in wild_bits()) {
        let pulse = servo.pulse_at(angle).unwrap();
        prop_assert!((servo.min_us..=servo.max_us).contains(&pulse.microseconds()));
        let (expected, step) = formula(&servo, angle);
        let width = f64::from(pulse.ticks(100_000, 100_000_000).unwrap()) / 1000.0;
        prop_assert!((width - expected).abs() <= 0.01 + step / 2.0, "{width} for {expected}");
        prop_assert!((width - f64::from(pulse.microseconds())).abs() <= 0.5);

        let at_level = servo.angle_at(Fx::from_bits(level));
        prop_assert!((servo.min_angle..=servo.max_angle).contains(&at_level));
        prop_assert!(servo.reach().is_ok_and(|(least, most)| least <= most));
    }

    #[test]
    fn ticks_never_leave_the_range(
        servo in wild_servo(), angle in wild_angle(), period_us in 0..1_100_000_u32, period_ticks in wild_time(),
    ) {
        let in_ticks = |us: u16| u64::from(us) * u64::from(period_ticks);
        let valid = (u32::from(servo.max_us)..=1_000_000).contains(&period_us)
            && (1..1 << 31).contains(&period_ticks);
        let range = valid.then(|| {
            let period = u64::from(period_us);
            in_ticks(servo.min_us).div_ceil(period)..=in_ticks(servo.max_us) / period
        });
        match servo.pulse_at(angle).unwrap().ticks(period_us, period_ticks) {
            Ok(ticks) => prop_assert!(range.unwrap().contains(&ticks.into())),
            Err(_) => prop_assert!(range.is_none_or(|range| range.is_empty())),
        }
    }
}
