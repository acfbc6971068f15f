//! Shows: their files, their stored words, and the player.

use std::fmt::Write;
use std::sync::LazyLock;

use sinew::anim::{Curve, CurveKey, Curves, Event, Events, Interpolation, Playback};
use sinew::math::{Angle, Fx};
use sinew::servo::{Actuator, ActuatorOutput, ActuatorRig, JointState, MotionLimits};
use sinew::show::{Show, ShowChannel, ShowPlayer, Shows};
use sinew::{ErrorKind, Result};
use sinew_cli::robot::Robot;

use crate::input::{Input, guarded};
use crate::parsers::damaged;

const JOINTS: usize = 3;

static ROBOT: LazyLock<Robot> = LazyLock::new(|| {
    let joint = |name: &str, kind: &str| {
        format!(
            r#"<link name="{name}"/><joint name="{name}" type="{kind}"><parent link="base"/>
            <child link="{name}"/><limit lower="-1" upper="1"/></joint>"#
        )
    };
    let joints = [joint("a", "revolute"), joint("b", "revolute"), joint("c", "prismatic")].concat();
    Robot::parse(&format!(r#"<robot name="r"><link name="base"/>{joints}</robot>"#)).unwrap()
});

/// Two hinges on a differential, and a slide.
fn rig<'a>(input: &mut Input, words: &'a mut Vec<u32>) -> ActuatorRig<'a> {
    let hinge = |input: &mut Input| {
        MotionLimits::hinge(Angle::degrees(-70), Angle::degrees(70))
            .with_max_speed(Angle::degrees(input.below(256) as i32))
            .with_max_acceleration(Angle::degrees(20 * input.below(256) as i32))
            .with_max_jerk(Angle::degrees(input.pick(&[0, 0, 500, 40_000])))
            .with_group(input.below(2) as u32)
    };
    let joints = [hinge(input), hinge(input), MotionLimits::slide(-Fx::HALF, Fx::HALF)];
    let mixed = |channel, sign| {
        Actuator::pulse(0, channel, [500, 2500], Angle::degrees(180))
            .with_mix(&[(0, Fx::ONE), (1, sign)])
    };
    let actuators =
        [mixed(0, Fx::ONE), mixed(1, -Fx::ONE), Actuator::counts(2, 2, [500, 2500], Fx::ONE)];
    words.resize(ActuatorRig::len_for(JOINTS, JOINTS), 0);
    ActuatorRig::prepare(&joints, &[], &actuators, words).unwrap()
}

fn duration_us(input: &mut Input) -> u32 {
    if input.rarely() { input.wild() as u32 } else { 40 * u32::from(input.short()) }
}

fn stored_show(input: &mut Input) -> [Vec<u32>; 2] {
    let duration_us = duration_us(input);
    let times = |input: &mut Input| {
        let count = input.below(6);
        let mut times = input.many(count, |input| duration_us / 8 * input.below(9) as u32);
        times.sort();
        times.into_iter()
    };
    let keys = input.many(JOINTS, |input| {
        let times = times(input);
        let mut number = || Fx::from_bits(input.angle().to_bits());
        Vec::from_iter(times.map(|time_us| CurveKey { time_us, value: number(), slope: number() }))
    });
    let ways = [Interpolation::Step, Interpolation::Linear, Interpolation::Cubic];
    let curves =
        Vec::from_iter(keys.iter().map(|keys| Curve { interpolation: input.pick(&ways), keys }));
    let cues = Vec::from_iter(times(input).map(|time_us| Event { time_us, name_index: 0 }));
    let mut words =
        [Curves::word_count(&curves), Events::word_count(cues.len())].map(|n| vec![0; n]);
    Curves::write(duration_us, &curves, &mut words[0]).unwrap();
    Events::write(duration_us, &cues, &mut words[1]).unwrap();
    words
}

/// Whatever words pass the check can be played in any way, within the limits.
pub fn show_player(input: &mut Input) -> Result<()> {
    let blocks = input.many(2, stored_show);
    let shows =
        Vec::from_iter(blocks.iter().map(|[curves, cues]| {
            Show::new(Curves::new(curves).unwrap(), Events::new(cues).unwrap())
        }));
    let mut words = vec![0; Shows::word_count(&shows)];
    Shows::write(&shows, &mut words).unwrap();
    let bytes = damaged(input, words.iter().flat_map(|word| word.to_le_bytes()).collect());
    let words = Vec::from_iter(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes));
    perform(&Shows::new(&words)?, &rig(input, &mut Vec::new()), input)
}

fn perform(shows: &Shows<'_>, rig: &ActuatorRig<'_>, input: &mut Input) -> Result<()> {
    let (mut player, mut channels) = (ShowPlayer::IDLE, [ShowChannel::SHOW; JOINTS]);
    let (mut states, mut outputs) = ([JointState::OFF; JOINTS], [ActuatorOutput::OFF; JOINTS]);
    JointState::start_in_turn(0, input.short().into(), &mut states);
    for _ in 0..input.below(64) {
        let (channel, fade_us) = (&mut channels[input.below(JOINTS)], duration_us(input));
        match input.below(24) {
            0..3 => {
                let playback = input.pick(&[Playback::Once, Playback::Loop]);
                let show = input.below(shows.len().clamp(1, 256));
                guarded(&mut player, |player| player.play(shows, show, playback, fade_us))?;
            }
            3 if player.show().is_some() => player.seek(shows, input.wild().into(), fade_us)?,
            4 => player.stop(),
            5 => player.park(fade_us),
            6 => channel.take_over(input.angle(), fade_us),
            7 => channel.take_over_at_level(Fx::from_bits(input.wild()), fade_us),
            8 => channel.release(fade_us),
            9 => channel.set_offset(input.angle()),
            _ => {}
        }
        let dt_us = input.maybe(duration_us).unwrap_or(20_000);
        guarded(&mut player, |player| {
            player.update(shows, rig, dt_us, &mut channels, &mut states, &mut outputs)
        })?;
        for (joint, (state, output)) in states.iter().zip(outputs).enumerate() {
            let MotionLimits { min, max, .. } = rig.limits(joint).unwrap();
            assert!((min..=max).contains(&state.position()));
            assert!(!output.is_on() || (500..=2500).contains(&output.value()));
        }
        let playing = player.show().and_then(|show| shows.get(show));
        assert!(playing.is_none_or(|show| player.time_us() <= show.duration_us()));
        for cue in std::iter::from_fn(|| player.next_cue(shows)).take(8) {
            assert!(playing.unwrap().cues().contains(&cue));
        }
    }
    Ok(())
}

/// Poses or samples of a value from −1 to 1, which drifts and now and then jumps.
fn keys(input: &mut Input) -> Vec<(f64, f64)> {
    let (count, mut time, mut value) = (1 + input.below(24), 0.0, 0.0_f64);
    input.many(count, |input| {
        time += input.pick(&[1e-6, 0.02, 0.02, 0.02, 0.04, 0.3]);
        let change = f64::from(input.byte() as i8) / input.pick(&[64.0, 1e3, 1e3, f64::INFINITY]);
        value = (value + change).clamp(-1.0, 1.0);
        (time, value)
    })
}

fn table(input: &mut Input) -> String {
    let header = input.pick(&["time,a,cue", "t (s),c,cue", "Time,B [rad],notes"]);
    let mut text = format!("{header}\n");
    for (time, value) in keys(input) {
        writeln!(text, "{time:.6},{value:.4},{}", input.pick(&["", "", "go"])).unwrap();
    }
    text.replace(',', input.pick(&[",", ";", "\t"]))
}

fn blender_json(input: &mut Input) -> String {
    let (id, fps) = (input.below(JOINTS), input.pick(&[2, 24, 30, 1000]));
    let positions = keys(input).into_iter().map(|key| (1500.0 + 1000.0 * key.1).round());
    if input.flag() {
        let positions = Vec::from_iter(positions);
        return format!(r#"{{"fps":{fps},"servos":{{"{id}":{{"positions":{positions:?}}}}}}}"#);
    }
    let frames = Vec::from_iter(positions.map(|position| format!(r#"{{"{id}":{position}}}"#)));
    format!(r#"{{"fps":{fps},"positions":[{},{{}}]}}"#, frames.join(","))
}

fn glb(input: &mut Input) -> Vec<u8> {
    let keys = keys(input);
    let (count, how) = (keys.len(), input.pick(&["LINEAR", "STEP", "CUBICSPLINE"]));
    let repeats = if how == "CUBICSPLINE" { 3 } else { 1 };
    let rotations =
        keys.iter().flat_map(|key| [key.1.sin(), 0.0, 0.0, key.1.cos()].repeat(repeats));
    let numbers = keys.iter().map(|key| key.0).chain(rotations);
    let binary = Vec::from_iter(numbers.flat_map(|number| (number as f32).to_le_bytes()));
    let (size, start, values) = (binary.len(), 4 * count, count * repeats);
    let mut json = format!(
        r#"{{"asset":{{"version":"2.0"}},"scenes":[{{"nodes":[0]}}],"nodes":[{{"name":"a"}}],
"buffers":[{{"byteLength":{size}}}],"bufferViews":[{{"buffer":0,"byteLength":{size}}}],
"accessors":[{{"bufferView":0,"componentType":5126,"count":{count},"type":"SCALAR"}},
{{"bufferView":0,"byteOffset":{start},"componentType":5126,"count":{values},"type":"VEC4"}}],
"animations":[{{"channels":[{{"sampler":0,"target":{{"node":0,"path":"rotation"}}}}],
"samplers":[{{"input":0,"output":1,"interpolation":"{how}"}}]}}]}}"#
    );
    json += &" ".repeat(json.len().wrapping_neg() % 4);
    let word = |number: usize| (number as u32).to_le_bytes();
    let head = [*b"glTF", word(2), word(28 + json.len() + size), word(json.len()), *b"JSON"];
    [head.as_flattened(), json.as_bytes(), &word(size), b"BIN\0", &binary].concat()
}

/// A file in any of the three forms is refused, or gives one show that can be played.
pub fn show_file(input: &mut Input) -> Result<()> {
    let mut rig_words = Vec::new();
    let rig = rig(input, &mut rig_words);
    let valid = match input.below(3) {
        0 => table(input).into(),
        1 => blender_json(input).into(),
        _ => glb(input),
    };
    let baked = sinew_cli::show::bake_bytes(&damaged(input, valid), &ROBOT, &rig, 1.0);
    let baked = baked.or(Err(ErrorKind::Malformed))?;
    let shows = Shows::new(&baked.words).unwrap();
    let is_named = |cue: &Event| (cue.name_index as usize) < baked.cue_names.len();
    assert!(shows.len() == 1 && shows.get(0).unwrap().cues().iter().all(is_named));
    perform(&shows, &rig, input).unwrap();
    Ok(())
}
