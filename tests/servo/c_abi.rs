//! The servo exports, called as C would.
#![allow(clippy::undocumented_unsafe_blocks)]

use std::mem::{MaybeUninit, transmute};
use std::ptr::{null, null_mut};

use proptest::prelude::*;
use sinew::ErrorKind;
use sinew::ffi::base::sinew_error;
use sinew::ffi::servo::calibration::*;
use sinew::ffi::servo::motion::*;
use sinew::math::{Angle, Fx};
use sinew::servo::{Servo, ServoPulse, ServoState};

use crate::common::{seeded, wild_bits};
use crate::servo::bench::*;

#[test]
fn the_constants_and_layouts_are_the_cores() {
    assert_eq!(SINEW_TABLE_VERSION, sinew::servo::TABLE_VERSION);
    assert_eq!(SINEW_SERVO_MAX_CURVE_POINTS as usize, Servo::MAX_CURVE_POINTS);
    assert_eq!(
        [size_of::<Servo>(), size_of::<ServoState>(), size_of::<ServoPulse>()],
        [184, 48, 16]
    );
}

#[test]
fn a_move_runs_from_start_to_switch_off() {
    let table = [limited(90, 360), PLAIN];
    let (mut states, mut pulses) = ([ServoState::OFF; 2], [ServoPulse::OFF; 2]);
    let (servos, states) = (table.as_ptr(), states.as_mut_ptr());
    let mut update = |elapsed_us| unsafe {
        assert_eq!(
            sinew_servo_update(servos, 2, elapsed_us, states, pulses.as_mut_ptr(), null_mut()),
            0
        );
        pulses.map(|pulse| pulse.microseconds())
    };
    unsafe {
        assert_eq!(sinew_servo_start(0, 50, states, 2, null_mut()), 0);
        assert_eq!([update(50), update(50)], [[1500, 0], [1500, 1500]]);

        let (mut goals, mut duration_us) = ([deg(45); 2], 0);
        assert_eq!(sinew_servo_angle_at(servos, Fx::ONE, &mut goals[1], null_mut()), 0);
        let (members, goals) = ([1, 0].as_ptr(), goals.as_ptr());
        let status = sinew_servo_move_together(
            servos,
            2,
            members,
            2,
            goals,
            0,
            states,
            &mut duration_us,
            null_mut(),
        );
        assert_eq!((status, duration_us, update(625_000)), (0, 1_250_001, [1750, 1625]));

        let mut report = MaybeUninit::uninit();
        assert_eq!(sinew_servo_inspect(states, report.as_mut_ptr(), null_mut()), 0);
        let report = report.assume_init();
        assert_eq!((report.is_on, report.is_settled), (1, 0));
        assert!((in_degrees(report.velocity) - 90.0).abs() < 1e-3);

        assert_eq!(sinew_servo_stop(states, 2, null_mut()), 0);
        assert_eq!(sinew_servo_set_goals(&deg(-90), 1, states.add(1), null_mut()), 0);
        assert_eq!(update(1_000_000), [1813, 1000]);
        assert_eq!(sinew_servo_switch_off(states, 1, null_mut()), 0);
        assert_eq!(update(1), [0, 1000]);
    }
}

#[test]
fn one_row_gives_pulses_ticks_and_reach() {
    let (mut pulse, mut ticks, mut reach) = (ServoPulse::OFF, 0, [Angle::ZERO; 2]);
    unsafe {
        assert_eq!(sinew_servo_pulse_at(&PLAIN, deg(45), &mut pulse, null_mut()), 0);
        assert_eq!(sinew_servo_pulse_ticks(&pulse, FRAME_US, 40_000, &mut ticks, null_mut()), 0);
        let [min, max] = &mut reach;
        assert_eq!(sinew_servo_reach(&PLAIN, min, max, null_mut()), 0);
    }
    assert_eq!((ticks, reach), (3500, [deg(-90), deg(90)]));
}

#[test]
fn bad_tables_and_pointers_are_refused() {
    let (mut states, mut pulse) = ([ServoState::OFF], ServoPulse::OFF);
    let (states, mut error) = (states.as_mut_ptr(), MaybeUninit::<sinew_error>::uninit());
    unsafe {
        let table = [PLAIN, std::mem::zeroed()];
        let status = sinew_servo_check(table.as_ptr(), 2, error.as_mut_ptr());
        assert_eq!((status, error.assume_init().index), (ErrorKind::UnsupportedVersion.code(), 1));
        let status = sinew_servo_update(null(), 1, 0, states, &mut pulse, null_mut());
        assert_eq!(status, ErrorKind::NullPointer.code());
        let status = sinew_servo_update(&PLAIN, 1, 0, states, states.cast(), null_mut());
        assert_eq!(status, ErrorKind::Overlap.code());
    }
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn scribbled_memory_gives_no_pulse_out_of_range(
        servo in wild_servo(), mut words in prop::array::uniform12(wild_bits()), on in any::<bool>(),
        goal in wild_angle(), times in prop::array::uniform3(wild_time()),
    ) {
        if on {
            words[1] = goal.clamp(servo.min_angle, servo.max_angle).to_bits() >> 8;
            words[8] = words[8] & !0xffff | 3;
        }
        let mut bench = Bench::off(&[servo]);
        bench.states[0] = unsafe { transmute::<[i32; 12], ServoState>(words) };
        bench.clone().move_together(&[goal], times[0]);
        for elapsed_us in times {
            let width = bench.update(elapsed_us)[0];
            prop_assert!(width == 0 || (servo.min_us..=servo.max_us).contains(&width));
            bench.move_together(&[goal], elapsed_us);
        }
        let pulse = unsafe { transmute::<[i32; 4], ServoPulse>([words[2], words[3], words[4], 0]) };
        prop_assert!(pulse.ticks(times[0], times[1]).unwrap_or(0) <= times[1]);
    }

    #[test]
    fn a_scribbled_row_is_refused_or_kept_to(words in prop::array::uniform14(wild_bits()), angle in wild_angle()) {
        let mut row = [0; 46];
        row[..14].copy_from_slice(&words);
        (row[0], row[5], row[11]) = (1, row[5] & !0xfffe, row[11] & 2);
        let servo = unsafe { transmute::<[i32; 46], Servo>(row) };
        if let Ok(pulse) = servo.pulse_at(angle) {
            prop_assert!((servo.min_us..=servo.max_us).contains(&pulse.microseconds()));
        }
    }
}
