//! Servos that arrive together.

use proptest::prelude::*;
use sinew::ErrorKind;
use sinew::math::Angle;
use sinew::servo::{ServoRig, ServoState};

use crate::common::seeded;
use crate::servo::bench::*;

#[test]
fn a_short_move_is_stretched_to_the_long_one() {
    let mut bench = Bench::parked(&[limited(90, 360), limited(90, 360), PLAIN]);
    let duration_us = bench.move_together(&[deg(90), deg(-10), deg(60)], 0);
    assert_eq!(duration_us, 1_250_001);
    bench.update(625_000);
    for (state, half_way) in bench.states.iter().zip([45.0, -5.0, 30.0]) {
        assert!((in_degrees(state.angle()) - half_way).abs() < 1e-3);
    }
}

#[test]
fn a_new_goal_ends_the_slow_pace() {
    let mut bench = Bench::parked(&[PLAIN]);
    assert_eq!(bench.move_together(&[deg(90)], 2_000_000), 2_000_000);
    assert_eq!(bench.update(1_000_000), [1750]);
    bench.states[0].set_goal(deg(-90));
    assert_eq!(bench.update(1), [1000]);
}

#[test]
fn a_joint_with_no_servo_is_skipped() {
    let rig = ServoRig::new(&[PLAIN; 2]).unwrap();
    let (mut skipping, mut plain) = ([ServoState::OFF; 2], [ServoState::OFF; 2]);
    let members = [1, sinew::servo::NO_SERVO, 0];
    let time = rig.move_together(&members, &[10, 80, 30].map(deg), 500, &mut skipping).unwrap();
    assert_eq!(rig.move_together(&[1, 0], &[10, 30].map(deg), 500, &mut plain), Ok(time));
    assert!(skipping == plain && plain != [ServoState::OFF; 2]);
}

#[test]
fn a_refused_group_changes_no_state() {
    let rig = ServoRig::new(&[PLAIN; 2]).unwrap();
    let mut states = [ServoState::OFF; 2];
    let error = rig.move_together(&[1, 2], &[deg(1); 2], 0, &mut states).unwrap_err();
    assert_eq!((error.kind(), error.index()), (ErrorKind::IndexOutOfRange, Some(1)));
    let error = rig.move_together(&[0, 1], &[deg(1)], 0, &mut states).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::LengthMismatch);
    assert_eq!(rig.update(1, &mut states, &mut []).unwrap_err().kind(), ErrorKind::LengthMismatch);
    assert_eq!(states, [ServoState::OFF; 2]);
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn a_group_in_mid_move_arrives_in_one_microsecond(
        members in prop::collection::vec((likely_servo(), likely_angle(), likely_angle()), 1..6),
        head_start_us in 0..600_000_u32,
        least_us in prop_oneof![Just(0), 0..4_000_000_u32],
    ) {
        let servos: Vec<_> = members.iter().map(|member| member.0).collect();
        let goals: Vec<_> = members.iter().map(|member| member.2.clamp(deg(-89), deg(89))).collect();
        let mut bench = Bench::parked(&servos);
        bench.states.iter_mut().zip(&members).for_each(|(state, member)| state.set_goal(member.1));
        bench.update(head_start_us);
        let moving: Vec<_> = bench.states.iter().zip(&goals).map(|(state, &goal)| state.angle() != goal).collect();

        let mut alone = bench.clone();
        for servo in alone.servos.iter_mut().filter(|servo| servo.max_speed == Angle::ZERO) {
            servo.max_speed = Angle::MAX;
        }
        alone.states.iter_mut().zip(&goals).for_each(|(state, &goal)| state.set_goal(goal));
        let duration_us = bench.move_together(&goals, least_us);
        prop_assert!(duration_us >= least_us);
        if duration_us > least_us.max(2) {
            alone.update(duration_us - 2);
            prop_assert!(!alone.states.iter().all(ServoState::is_settled), "it could be quicker");
        }

        let mut left_us = duration_us - 1;
        while left_us > 0 {
            let step_us = left_us.min(10 * FRAME_US);
            bench.update(step_us);
            left_us -= step_us;
        }
        for (state, moving) in bench.states.iter().zip(moving) {
            prop_assert!(!(moving && state.is_settled()), "early");
        }
        bench.update(1);
        for (state, goal) in bench.states.iter().zip(goals) {
            prop_assert!(state.is_settled() && state.angle() == goal, "late");
        }
    }
}
