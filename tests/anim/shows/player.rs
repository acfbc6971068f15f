//! The player against closed forms, on joints that can follow anything.

use proptest::prelude::*;
use sinew::ErrorKind;
use sinew::anim::Playback::{Loop, Once};
use sinew::math::{Angle, Fx};
use sinew::show::Shows;

use super::curves::key;
use super::stage::{FRAME_US, SECOND_US, Script, Stage, free_joint, servo};
use crate::common::seeded;

/// A cross-fade, some seconds into one that lasts a second.
fn faded(from: f64, to: f64, time: f64) -> f64 {
    let u = time.min(1.0);
    from + (to - from) * u * u * (3.0 - 2.0 * u)
}

/// Joint 0 rises at 10°/s in one show, and falls at 20°/s in the other.
fn two_ramps() -> Stage {
    Stage::new(&[Script::ramp(0.0, 40.0, 4, &[]), Script::ramp(60.0, -20.0, 4, &[])])
}

#[test]
fn a_show_plays_with_no_delay_and_holds_its_last_pose() {
    let mut stage = two_ramps();
    stage.play(0, Once, 0);
    stage.expect(0, 199, |time| 10.0 * time);
    assert!(stage.player.is_playing());
    stage.expect(0, 50, |_| 40.0);
    assert!(!stage.player.is_playing());
    assert_eq!((stage.player.show(), stage.player.time_us()), (Some(0), 4_000_000));
    stage.expect(1, 1, |_| 5.0);
    assert_eq!(stage.outputs[0].value(), 1500 + 444);
}

#[test]
fn the_player_finds_the_same_keys_as_a_plain_search_whatever_its_steps() {
    let zigzag = (0..50).map(|index| key(index / 2 * 2 * 10_000, (index as i32 % 7) << 18, 0));
    let mut script = Script::ramp(0.0, 0.0, 1, &[]);
    script.curves[0].1 = zigzag.collect();
    let mut stage = Stage::new(&[script]);
    stage.play(0, Loop, 0);
    for step in 0..400 {
        stage.step(step * step % 97 * 1000);
        let expected = stage.shows.get(0).unwrap().value(0, stage.player.time_us());
        assert_eq!(Some(stage.states[0].goal()), expected);
    }
}

#[test]
fn a_loop_does_not_drift_in_days() {
    let mut stage = two_ramps();
    stage.play(0, Loop, 0);
    (0..100).for_each(|_| stage.step(u32::MAX));
    let time_us = 100 * i64::from(u32::MAX) % 4_000_000;
    assert_eq!(stage.player.time_us(), time_us);
    stage.expect(0, 300, |time| 10.0 * ((time_us as f64 / 1e6 + time) % 4.0));
}

#[test]
fn a_show_fades_in_from_where_the_joints_are() {
    let mut stage = two_ramps();
    stage.states[0].set_goal(Angle::degrees(-50));
    stage.expect(0, 2, |_| -50.0);
    stage.play(0, Once, SECOND_US);
    assert!(stage.player.is_fading());
    stage.expect(0, 100, |time| faded(-50.0, 10.0 * time, time));
    assert!(!stage.player.is_fading());
}

#[test]
fn both_shows_play_on_through_a_cross_fade() {
    let mut stage = two_ramps();
    stage.play(0, Once, 0);
    stage.step(SECOND_US);
    stage.play(1, Once, SECOND_US);
    stage.expect(0, 100, |time| faded(10.0 + 10.0 * time, 60.0 - 20.0 * time, time));
}

#[test]
fn a_fade_that_is_cut_short_goes_on_from_its_pose() {
    let mut stage = two_ramps();
    stage.play(1, Once, SECOND_US);
    stage.step(SECOND_US / 2);
    stage.play(0, Once, SECOND_US);
    stage.expect(0, 60, |time| faded(20.0, 10.0 * time, time));
}

#[test]
fn seeking_cross_fades_and_a_stopped_show_can_go_on() {
    let mut stage = two_ramps();
    assert_eq!(stage.player.seek(&stage.shows, 0, 0).unwrap_err().kind(), ErrorKind::Absent);
    stage.play(0, Once, 0);
    stage.step(3 * SECOND_US);
    stage.player.seek(&stage.shows, 500_000, SECOND_US).unwrap();
    stage.expect(0, 50, |time| faded(30.0 + 10.0 * time, 5.0 + 10.0 * time, time));
    stage.player.stop();
    stage.expect(0, 10, |_| 15.0);
    assert_eq!((stage.player.show(), stage.player.is_playing()), (None, false));

    let time_us = stage.player.time_us();
    stage.play(0, Once, 0);
    stage.player.seek(&stage.shows, time_us, SECOND_US).unwrap();
    stage.expect(0, 60, |time| faded(15.0, 15.0 + 10.0 * time, time));
}

#[test]
fn a_stopped_show_does_not_play_on_through_the_next_fade() {
    let mut stage = two_ramps();
    stage.play(0, Once, 0);
    stage.step(SECOND_US);
    stage.player.stop();
    stage.player.park(SECOND_US);
    stage.expect(0, 60, |time| faded(10.0, -10.0, time));
}

#[test]
fn a_stop_brakes_within_the_limit_and_does_not_come_back() {
    let joint = free_joint(0).with_max_acceleration(Angle::degrees(100));
    let mut stage = Stage::with(&[Script::ramp(0.0, 80.0, 4, &[])], &[joint; 2], &[servo(0)]);
    stage.play(0, Once, 0);
    (0..100).for_each(|_| stage.step(FRAME_US));
    stage.player.stop();
    (0..50).for_each(|_| stage.step(FRAME_US));
    // From 20°/s, the frames' speeds are 18, 16 and so on.
    assert!((stage.angle(0) - 41.8).abs() < 0.01, "{}", stage.angle(0));
}

#[test]
fn parking_fades_out_and_gives_the_joints_back() {
    let mut stage = two_ramps();
    stage.play(0, Once, 0);
    stage.step(SECOND_US);
    stage.player.park(SECOND_US);
    stage.expect(0, 60, |time| faded(10.0 + 10.0 * time, -10.0, time));
    stage.states[0].set_goal(Angle::degrees(33));
    stage.expect(0, 5, |_| 33.0);
}

#[test]
fn live_control_fades_over_one_joint_and_back() {
    let mut stage = two_ramps();
    stage.play(0, Once, 0);
    stage.channels[0].take_over(Angle::degrees(-30), SECOND_US);
    stage.expect(0, 25, |time| faded(10.0 * time, -30.0, time));
    stage.channels[0].take_over(Angle::degrees(-60), SECOND_US);
    stage.expect(0, 25, |time| faded(5.0 + 10.0 * time, -60.0, 0.5 + time));
    stage.channels[0].release(SECOND_US);
    stage.expect(0, 75, |time| faded(-60.0, 10.0 + 10.0 * time, time));

    stage.channels[0].set_offset(Angle::degrees(7));
    stage.channels[1].take_over_at_level(Fx::from_ratio(3, 4), 0);
    stage.expect(0, 5, |time| 32.0 + 10.0 * time);
    stage.expect(1, 1, |_| 40.0);
    stage.channels[1].take_over_at_level(Fx::MAX, 0);
    stage.expect(1, 1, |_| 80.0);
}

#[test]
fn an_idle_player_moves_only_the_joints_with_live_control() {
    let mut stage = two_ramps();
    stage.states[1].set_goal(Angle::degrees(20));
    stage.channels[0].take_over(Angle::degrees(30), SECOND_US);
    stage.expect(0, 60, |time| faded(-10.0, 30.0, time));
    stage.channels[0].release(0);
    stage.expect(0, 5, |_| -10.0);
    for offset in [4, 0] {
        stage.channels[0].set_offset(Angle::degrees(offset));
        stage.expect(0, 5, |_| f64::from(offset - 10));
    }
    stage.expect(1, 1, |_| 20.0);
}

#[test]
fn seeking_and_switching_drop_cues_and_a_show_of_no_length_fires_its_own_once() {
    let cues_us = [0, SECOND_US, 2 * SECOND_US];
    let mut stage =
        Stage::new(&[Script::ramp(0.0, 1.0, 2, &cues_us), Script::ramp(0.0, 0.0, 0, &[0])]);
    stage.play(0, Once, 0);
    assert!(stage.cues().is_empty());
    stage.step(1);
    stage.player.seek(&stage.shows, SECOND_US.into(), 0).unwrap();
    stage.step(5 * SECOND_US);
    assert_eq!(stage.cues(), [2]);
    stage.player.seek(&stage.shows, -5, 0).unwrap();
    stage.step(SECOND_US);
    assert_eq!(stage.cues(), [0, 1]);
    stage.play(1, Loop, 5 * SECOND_US);
    (0..2).for_each(|_| stage.step(SECOND_US));
    assert_eq!(stage.cues(), [0]);
}

#[test]
fn a_refused_call_changes_nothing() {
    let mut stage = two_ramps();
    stage.play(1, Once, 0);
    let Stage { shows, rig, player, channels, states, outputs } = &mut stage;
    let (before, kind) = (*player, |result: sinew::Result<()>| result.unwrap_err().kind());
    assert_eq!(kind(player.play(shows, 2, Once, 0)), ErrorKind::IndexOutOfRange);
    let other = player.update(&Shows::EMPTY, rig, 1, channels, states, outputs);
    assert_eq!(kind(other), ErrorKind::IndexOutOfRange);
    let short = player.update(shows, rig, 1, channels, states, &mut outputs[1..]);
    assert_eq!(kind(short), ErrorKind::LengthMismatch);
    let Stage { rig, channels, states, outputs, .. } =
        &mut Stage::with(&[], &[free_joint(0)], &[servo(0)]);
    assert_eq!(
        kind(player.update(shows, rig, 1, channels, states, outputs)),
        ErrorKind::LengthMismatch
    );
    assert_eq!(*player, before);
}

#[test]
fn the_lean_update_gives_the_same_bits_and_refuses_a_limit_on_jerk() {
    let joint = free_joint(0).with_max_acceleration(Angle::degrees(100));
    let stage_of = |joint| {
        let mut stage = Stage::with(&[Script::ramp(-60.0, 80.0, 1, &[])], &[joint; 2], &[servo(0)]);
        stage.play(0, Loop, SECOND_US / 2);
        stage
    };
    let lean_step = |Stage { shows, rig, player, channels, states, outputs }: &mut Stage| {
        player.update_lean(shows, rig, FRAME_US, channels, states, outputs)
    };
    let (mut full, mut lean) = (stage_of(joint), stage_of(joint));
    for _ in 0..150 {
        full.step(FRAME_US);
        lean_step(&mut lean).unwrap();
        assert_eq!((&full.states, &full.outputs), (&lean.states, &lean.outputs));
    }
    let mut smooth = stage_of(joint.with_max_jerk(Angle::degrees(1000)));
    assert_eq!(lean_step(&mut smooth).unwrap_err().kind(), ErrorKind::InvalidLimit);
    assert_eq!(smooth.player.time_us(), 0);
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn each_cue_fires_once_a_lap_however_time_is_cut_and_whenever_they_are_taken(
        mut cues_us in prop::collection::vec((0..=4_u32).prop_map(|it| it * SECOND_US / 2), 0..6),
        steps in prop::collection::vec((prop_oneof![0..3_u32, Just(SECOND_US / 2), 0..7 * SECOND_US], any::<bool>()), 1..30),
        loops: bool,
    ) {
        cues_us.sort();
        let mut stage = Stage::new(&[Script::ramp(0.0, 1.0, 2, &cues_us)]);
        stage.play(0, if loops { Loop } else { Once }, 0);
        let (mut fired, mut now_us) = (Vec::new(), 0);
        for (dt_us, takes) in steps {
            stage.step(dt_us);
            now_us += dt_us;
            if takes {
                fired.extend(stage.cues());
                let laps = 0..if loops { 200 } else { 1 };
                let all = laps.flat_map(|lap| {
                    cues_us.iter().zip(0..).map(move |(&at, name)| (lap * 2 * SECOND_US + at.max(1), name))
                });
                let due = all.filter(|cue| cue.0 <= now_us).map(|cue| cue.1);
                prop_assert_eq!(&fired, &due.collect::<Vec<u32>>());
            }
        }
    }
}
