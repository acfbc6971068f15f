//! Clips of any keys, whole or damaged, at any time.

#[path = "../../../tests/anim/clips/writer.rs"]
mod writer;

use sinew::Result;
use sinew::anim::{Clip, Playback, RootOptions};
use sinew::math::{Transform3, Vec3};
use sinew::skeleton::{Joint3, Rig3};

use self::writer::{Base, Design, Part, Track};
use crate::input::Input;

/// Modified Rodrigues parameters within this of 0 are less than a quarter turn apart.
const GENTLE: i32 = 1 << 26;

fn any_base(input: &mut Input) -> Base {
    let Transform3 { position, rotation, scale } = input.transform3();
    let negated_rotation = rotation.to_bits().map(|part| (-part >> 15).min(32767) as i16);
    match input.flag() {
        true => Base { position: position.to_bits(), negated_rotation, scale: scale.to_bits() },
        false => Base::at(position.to_bits()),
    }
}

fn any_design(input: &mut Input, is_gentle: bool) -> Design {
    let (joint_count, key_count) = (1 + input.below(12), 2 + input.below(4));
    let mut times_us = input.many(key_count, |input| input.wild() as u32);
    times_us[0] = 0;
    times_us.sort();
    let (segment_len, bases) = (1 + input.below(4), input.many(joint_count, any_base));
    let mut tracks = Vec::new();
    for joint in 0..joint_count {
        for part in [Part::Rotation, Part::Position, Part::Scale] {
            let (most, quanta) = match (is_gentle, part) {
                (true, Part::Rotation) => (GENTLE, [[1, 0]; 3]),
                (true, _) => (1 << 15, [[1, 0]; 3]),
                _ => ((1 << 29) - 1, [(); 3].map(|()| [(); 2].map(|()| input.below(32) as u32))),
            };
            let key = |input: &mut Input| [(); 3].map(|()| input.wild().clamp(-most, most));
            let keys = input.maybe(|input| input.many(key_count, key));
            tracks.extend(keys.map(|keys| Track { part, joint, quanta, keys }));
        }
    }
    Design { bases, times_us, segment_len, tracks }
}

fn any_time(input: &mut Input) -> i64 {
    i64::from(input.wild()) << input.pick(&[0, 0, 8, 32])
}

/// A sample depends on the time within the lap alone, sound keys give rotations of length 1, and
/// root motion gives an answer or a refusal.
pub fn clip(input: &mut Input) -> Result<()> {
    let (is_gentle, is_damaged) = (input.flag(), input.below(4) == 3);
    let ([time_us, other_us], root) = ([any_time(input), any_time(input)], input.byte());
    let (playback, mut options) =
        (input.pick(&[Playback::Once, Playback::Loop]), RootOptions::new());
    (options.up, options.extract_heading) = (input.direction(), input.flag());
    let damage = input.many(3 * usize::from(is_damaged), |input| (input.short(), input.wild()));
    let mut words = any_design(input, is_gentle).words();
    for (index, word) in damage {
        let index = usize::from(index) % words.len();
        words[index] = word as u32;
    }

    let clip = Clip::new(&words)?;
    let mut pose = vec![Transform3::from_position(Vec3::ONE); clip.joint_count()];
    let mut again = vec![Transform3::IDENTITY; pose.len()];
    clip.sample(time_us, playback, &mut pose)?;
    let within = match playback {
        Playback::Loop => time_us.rem_euclid(clip.duration_us().max(1)),
        _ => time_us.clamp(0, clip.duration_us()),
    };
    clip.sample(within, Playback::Once, &mut again)?;
    assert_eq!(pose, again);
    assert!(!is_gentle || is_damaged || pose.iter().all(|local| local.rotation.is_unit()));

    let parents = input.parents(pose.len().min(256));
    let joints = Vec::from_iter(parents.into_iter().map(|it| Joint3::child(it, Vec3::ZERO)));
    let (rig, root) = (Rig3::new(&joints)?, u16::from(root) % (joints.len() as u16 + 1));
    if let Ok(motion) = clip.root_motion(&rig, root, &options, time_us, other_us, playback) {
        assert!(motion.translation.in_range());
        assert_eq!(motion.heading, motion.heading.wrapped());
    }
    _ = clip.sample_in_place(&rig, root, &options, time_us, playback, &mut pose);
    Ok(())
}
