//! Workloads for shows: one frame of a C program, from the stored curves to the pulses.

use core::array::from_fn;
use core::hint::black_box;
use core::ptr::{from_mut, null_mut};

use sinew::anim::{Curve, CurveKey, Curves, Events, Interpolation, Playback};
use sinew::ffi::base::SINEW_OK;
use sinew::ffi::servo::actuators::sinew_actuator_rig;
use sinew::ffi::show::player::sinew_show_player_update_lean;
use sinew::ffi::show::sinew_shows;
use sinew::math::{Angle, Fx};
use sinew::servo::{Actuator, ActuatorOutput, ActuatorRig, JointState, MotionLimits};
use sinew::show::{Show, ShowChannel, ShowPlayer, Shows};

use crate::Meter;

pub const FRAME: &str = "show to pulses, 16 channels";
pub const CROSS_FADE: &str = "show to pulses, 16 channels in a cross-fade";
pub const TOO_FAST: &str = "show to pulses, 16 channels held back by limits";

const CHANNELS: usize = 16;
/// A minute with two keys in each second, in which no joint is ever still.
const KEYS: usize = 121;
const KEY_GAP_US: u32 = 500_000;
const DURATION_US: u32 = (KEYS as u32 - 1) * KEY_GAP_US;
const FRAME_US: u32 = 20_000;
const FRAMES: u32 = 100;
const EXPORTS: [&str; 3] =
    ["sinew_joints_start", "sinew_show_player_play", "sinew_show_player_update_lean"];

/// A wave of ±30° with a period of 4 to 8 s.
fn keys(channel: usize) -> [CurveKey; KEYS] {
    let keys_in_a_period = 8 + channel as i32 / 2;
    let value = |key: i32| {
        let phase = Angle::from_ratio(key + channel as i32, keys_in_a_period);
        (Angle::degrees(30) * phase.sin()).to_bits()
    };
    from_fn(|key| CurveKey {
        time_us: key as u32 * KEY_GAP_US,
        value: Fx::from_bits(value(key as i32)),
        slope: Fx::from_bits((value(key as i32 + 1) - value(key as i32 - 1)) / 8 * 9),
    })
}

pub fn measure(meter: &mut dyn Meter) {
    let keys: [_; CHANNELS] = from_fn(keys);
    let curves = keys.each_ref().map(|keys| Curve { interpolation: Interpolation::Cubic, keys });
    let (mut curve_words, mut cue_words, mut words) = ([0; 4096], [0; 3], [0; 4096]);
    let show = Show::new(
        Curves::write(DURATION_US, &curves, &mut curve_words).unwrap(),
        Events::write(DURATION_US, &[], &mut cue_words).unwrap(),
    );
    let shows = Shows::write(&[show], &mut words).unwrap();
    play(meter, FRAME, &shows, 90, 0);
    play(meter, CROSS_FADE, &shows, 90, 2 * FRAMES * FRAME_US);
    play(meter, TOO_FAST, &shows, 10, 0);
}

/// With a fade, it is one to another time of the show.
fn play(meter: &mut dyn Meter, name: &str, shows: &Shows<'_>, max_speed: i32, fade_us: u32) {
    let limits = MotionLimits::hinge(Angle::degrees(-80), Angle::degrees(80))
        .with_max_speed(Angle::degrees(max_speed))
        .with_max_acceleration(Angle::degrees(240));
    let servos: [_; CHANNELS] =
        from_fn(|joint| Actuator::pulse(joint, joint as u16, [500, 2500], Angle::degrees(180)));
    let mut words = [0; ActuatorRig::len_for(CHANNELS, CHANNELS)];
    let rig = ActuatorRig::prepare(&[limits; CHANNELS], &[], &servos, &mut words).unwrap();
    let (mut player, mut channels) = (ShowPlayer::IDLE, [ShowChannel::SHOW; CHANNELS]);
    let (mut states, mut outputs) = ([JointState::OFF; CHANNELS], [ActuatorOutput::OFF; CHANNELS]);
    JointState::start_in_turn(0, 0, &mut states);
    player.play(shows, 0, Playback::Loop, 0).unwrap();
    for _ in 0..FRAMES {
        player
            .update_lean(shows, &rig, FRAME_US, &mut channels, &mut states, &mut outputs)
            .unwrap();
    }
    if fade_us > 0 {
        player.seek(shows, 30_000_000, fade_us).unwrap();
    }

    let stored = sinew_shows { words: shows.words().as_ptr(), word_count: shows.words().len() };
    let table = sinew_actuator_rig { words: rig.words().as_ptr(), word_count: rig.words().len() };
    meter.measure(name, &EXPORTS, FRAMES, &mut |_| {
        let count = black_box(CHANNELS);
        // SAFETY: each array has that many elements, and C's opaque types are these.
        let status = unsafe {
            sinew_show_player_update_lean(
                from_mut(&mut player).cast(),
                black_box(&stored),
                black_box(&table),
                black_box(FRAME_US),
                channels.as_mut_ptr().cast(),
                count,
                states.as_mut_ptr().cast(),
                count,
                outputs.as_mut_ptr(),
                count,
                null_mut(),
            )
        };
        assert!(status == SINEW_OK);
    });
    let is_on_its_goal = |state: &JointState| state.position() == state.goal();
    assert!(states.iter().all(is_on_its_goal) == (name != TOO_FAST));
}
