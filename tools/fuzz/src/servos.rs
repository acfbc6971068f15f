//! Servos under any commands.

use sinew::Result;
use sinew::math::{Angle, Fx};
use sinew::servo::{Servo, ServoCurvePoint, ServoPulse, ServoRig, ServoState};

use crate::input::Input;

fn any_servo(input: &mut Input) -> Servo {
    let [a, b] = [input.short().max(1), input.short().max(1)];
    let size = |input: &mut Input| input.wild().saturating_abs();
    let servo = if input.flag() {
        let count = 2 + input.below(4);
        let mut points =
            input.many(count, |input| ServoCurvePoint::new(input.angle(), input.short()));
        points.sort_by_key(|point| point.angle);
        Servo::from_curve(0, a.min(b), a.max(b), &points)
    } else {
        Servo::new(0, a.min(b), a.max(b), Angle::from_bits(size(input).max(1)))
            .with_zero(input.angle())
            .with_ratio(Fx::from_bits(size(input).max(1)))
            .with_reversed(input.flag())
    };
    let [min, max] = input.range();
    (servo
        .with_limits(min, max)
        .with_park(input.angle())
        .with_trim_us(input.byte().cast_signed().into()))
    .with_max_speed(Angle::from_bits(size(input)))
    .with_max_acceleration(Angle::from_bits(size(input)))
}

/// Every pulse lies in its range, every angle within its limits, and no joint is ever too fast.
pub fn servos(input: &mut Input) -> Result<()> {
    let table = [any_servo(input), any_servo(input)];
    let (rig, mut states) = (ServoRig::new(&table)?, [ServoState::OFF; 2]);
    let time = |input: &mut Input| input.maybe(Input::wild).map_or(20_000, i32::unsigned_abs);
    ServoState::start_in_turn(0, time(input), &mut states);
    for _ in 0..input.below(40) {
        let one = input.below(2);
        match input.below(16) {
            0..5 => states[one].set_goal(input.angle()),
            5..8 => {
                _ = rig
                    .move_together(
                        &[1, 0],
                        &[input.angle(), input.angle()],
                        time(input),
                        &mut states,
                    )
                    .unwrap()
            }
            8 => states[one].stop(),
            9 => states[one].switch_off(),
            10 => states[one].start(time(input)),
            _ => {}
        }
        let (before, elapsed, mut pulses) = (states, time(input), [ServoPulse::OFF; 2]);
        rig.update(elapsed, &mut states, &mut pulses).unwrap();
        for (index, servo) in table.iter().enumerate() {
            let (state, pulse) = (states[index], pulses[index]);
            assert_eq!(pulse.is_on(), state.is_on());
            if state.is_on() {
                assert!((servo.min_us..=servo.max_us).contains(&pulse.microseconds()));
                assert!((servo.min_angle..=servo.max_angle).contains(&state.angle()));
                assert_eq!(servo.pulse_at(state.angle()), Ok(pulse));
                _ = pulse.ticks(time(input), time(input));
            }
            if state.is_on() && before[index].is_on() && servo.max_speed != Angle::ZERO {
                let moved =
                    f64::from(state.angle().to_bits().abs_diff(before[index].angle().to_bits()));
                let most = f64::from(servo.max_speed.to_bits()) * f64::from(elapsed) / 1e6;
                assert!(moved <= most * 1.000_001 + 2.0, "{moved} steps where {most} are allowed");
            }
        }
    }
    table.iter().for_each(|servo| _ = servo.reach());
    Ok(())
}
