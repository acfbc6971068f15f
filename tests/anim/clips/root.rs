//! Root motion, against closed forms and against the clip as it was made.

use std::f64::consts::FRAC_PI_2;

use glam::{DAffine3, DQuat, DVec3};
use sinew::ErrorKind;
use sinew::anim::{Clip, Playback, RootMotion, RootOptions};
use sinew::math::{Angle, Dir3, Transform3, Vec3};
use sinew::skeleton::{Joint3, NO_PARENT, Rig3};

use super::random::{negated, rodrigues, sampled};
use super::writer::{Base, Design, Part, Track};
use crate::common::{Real, STEP, dir3};

const LAP_US: i64 = 1_200_000;
const DAY_US: i64 = 86_400_000_000;
const HIPS: u16 = 1;

/// An armature, hips and a head.
struct Walker {
    joints: [Joint3; 3],
    words: Vec<u32>,
    options: RootOptions,
}

impl Walker {
    /// `hips` gives their place in the armature, at a fraction of the lap.
    fn new(armature: Base, hips: impl Fn(f64) -> (DVec3, DQuat)) -> Self {
        let keys = |value: &dyn Fn(f64) -> DVec3| {
            (0..=12).map(|key| value(f64::from(key) / 12.0).round().as_ivec3().into()).collect()
        };
        let track =
            |part, exponent, keys| Track { part, joint: 1, quanta: [[1, exponent]; 3], keys };
        let design = Design {
            bases: vec![armature, Base::at([0; 3]), Base::at([0, 30_000, 9000])],
            times_us: (0..=12).map(|key| key * 100_000).collect(),
            segment_len: 5,
            tracks: vec![
                track(Part::Position, 0, keys(&|lap| hips(lap).0 / STEP)),
                track(Part::Rotation, 2, keys(&|lap| rodrigues(hips(lap).1) / 4.0)),
            ],
        };
        let joints = [NO_PARENT, 0, 1].map(|parent| Joint3::child(parent, Vec3::ZERO));
        Self { joints, words: design.words(), options: RootOptions::new() }
    }

    /// 1.5 along z in a lap, with a bob.
    fn straight() -> Self {
        Self::new(Base::at([0; 3]), |lap| {
            (DVec3::new(0.25, 1.0 + lap * (1.0 - lap), 1.5 * lap), DQuat::IDENTITY)
        })
    }

    /// A quarter of the circle of radius 2 about (2, 0, 0) in a lap, leaning.
    fn circling(armature: Base) -> Self {
        Self::new(armature, |lap| {
            let heading = DQuat::from_rotation_y(FRAC_PI_2 * lap);
            (
                DVec3::new(2.0, 1.0, 0.0) - heading * DVec3::X * 2.0,
                heading * DQuat::from_rotation_z(0.3),
            )
        })
    }

    fn try_motion(
        &self,
        from_us: i64,
        to_us: i64,
        playback: Playback,
    ) -> sinew::Result<RootMotion> {
        let (clip, rig) = (Clip::new(&self.words)?, Rig3::new(&self.joints)?);
        clip.root_motion(&rig, HIPS, &self.options, from_us, to_us, playback)
    }

    fn motion(&self, from_us: i64, to_us: i64, playback: Playback) -> DAffine3 {
        let RootMotion { translation, heading } =
            self.try_motion(from_us, to_us, playback).unwrap();
        let rotation = DQuat::from_axis_angle(self.options.up.real(), heading.real());
        DAffine3::from_rotation_translation(rotation, translation.real())
    }

    fn in_place(&self, time_us: i64) -> sinew::Result<[Transform3; 3]> {
        let (clip, rig) = (Clip::new(&self.words)?, Rig3::new(&self.joints)?);
        let mut pose = [Transform3::IDENTITY; 3];
        clip.sample_in_place(&rig, HIPS, &self.options, time_us, Playback::Loop, &mut pose)?;
        Ok(pose)
    }
}

/// The last of a chain of joints, in model space.
fn last_of(chain: &[Transform3]) -> DAffine3 {
    let matrix = |it: &Transform3| {
        DAffine3::from_scale_rotation_translation(
            it.scale.real(),
            it.rotation.real(),
            it.position.real(),
        )
    };
    chain.iter().fold(DAffine3::IDENTITY, |above, local| above * matrix(local))
}

#[track_caller]
fn assert_near(actual: DAffine3, expected: DAffine3, slack: f64) {
    assert!(actual.abs_diff_eq(expected, slack), "{actual} is not {expected}");
}

#[test]
fn a_walk_travels_across_the_end_of_its_loop_and_back() {
    let (walker, along) = (Walker::straight(), |z| DAffine3::from_translation(DVec3::Z * z));
    for (from, to) in
        [(0, 600), (1100, 1300), (1300, 1100), (-100, 100), (0, 1200), (700, 700), (900, -6000)]
    {
        let expected = along(1.5 * (to - from) as f64 / 1200.0);
        assert_near(walker.motion(from * 1000, to * 1000, Playback::Loop), expected, 2.0 * STEP);
    }
    assert_near(walker.motion(-LAP_US, 5 * LAP_US, Playback::Once), along(1.5), STEP);
}

#[test]
fn the_frames_of_a_walk_add_up_exactly_after_days() {
    let walker = Walker::straight();
    let start = 9 * DAY_US + 12_345;
    let frames = Vec::from_iter((0..=216).map(|frame| start + frame * 1_000_000 / 60));
    let steps = frames.windows(2).map(|pair| walker.motion(pair[0], pair[1], Playback::Loop));
    assert_eq!(steps.map(|step| step.translation).sum::<DVec3>(), DVec3::Z * 4.5);
}

#[test]
fn a_curved_walk_follows_its_circle_over_many_laps() {
    let walker = Walker::circling(Base::at([0; 3]));
    for (from, to) in [(0, 1200), (1000, 1500), (300, 5100), (2500, -1100), (0, 49_200)] {
        let turned = DAffine3::from_rotation_y(FRAC_PI_2 * (to - from) as f64 / 1200.0);
        let centre = DAffine3::from_translation(DVec3::X * 2.0);
        assert_near(
            walker.motion(from * 1000, to * 1000, Playback::Loop),
            centre * turned * centre.inverse(),
            2e-4,
        );
    }
}

#[test]
fn the_travel_and_the_pose_in_place_show_the_clip_as_it_was_made() {
    let tilted = Base {
        negated_rotation: negated(DQuat::from_rotation_x(0.4)),
        ..Base::at([9000, 500, -70_000])
    };
    let armatures = [
        Base::at([0; 3]),
        Base { scale: [1 << 17; 3], ..tilted },
        Base { scale: [-65_536, 65_536, 65_536], ..tilted },
    ];
    for armature in armatures {
        for (up, turns) in [(Dir3::Y, true), (Dir3::Y, false), (dir3([0.0, 0.8, 0.6]), true)] {
            let mut walker = Walker::circling(armature);
            (walker.options.up, walker.options.extract_heading) = (up, turns);
            let start = last_of(&sampled(&walker.words, 0, Playback::Once)[..2]).translation;
            for time_us in (0..LAP_US).step_by(170_000) {
                let (pose, travel) =
                    (walker.in_place(time_us).unwrap(), walker.motion(0, time_us, Playback::Loop));
                assert_near(
                    travel * last_of(&pose),
                    last_of(&sampled(&walker.words, time_us, Playback::Once)),
                    2e-4,
                );
                let strayed = (last_of(&pose[..2]).translation - start).reject_from(up.real());
                assert!(strayed.length() < 2e-4, "{strayed}");
                assert!(travel.translation.dot(up.real()).abs() < 1e-4);
                assert_eq!(
                    walker.try_motion(0, time_us, Playback::Loop).unwrap().heading != Angle::ZERO,
                    turns && time_us > 0
                );
            }
        }
    }
}

#[test]
fn what_cannot_travel_is_refused() {
    let mut walker = Walker::straight();
    let kind =
        |walker: &Walker, to_us| walker.try_motion(0, to_us, Playback::Loop).unwrap_err().kind();
    assert_eq!([kind(&walker, DAY_US), kind(&walker, i64::MIN)], [ErrorKind::OutOfRange; 2]);

    let (clip, options) = (Clip::new(&walker.words).unwrap(), RootOptions::default());
    let of = |joints, root| {
        clip.root_motion(&Rig3::new(joints).unwrap(), root, &options, 0, 1, Playback::Once)
            .unwrap_err()
            .kind()
    };
    assert_eq!(of(&walker.joints[..2], 0), ErrorKind::LengthMismatch);
    assert_eq!(of(&walker.joints, 3), ErrorKind::IndexOutOfRange);

    walker.options.up = Dir3::from_bits([0; 3]);
    assert_eq!(kind(&walker, 1), ErrorKind::ZeroLength);
    let mut flat = Walker::circling(Base { scale: [0; 3], ..Base::at([0; 3]) });
    assert_eq!(kind(&flat, 1), ErrorKind::Singular);
    flat.options.extract_heading = false;
    assert_eq!(flat.in_place(1).unwrap_err().kind(), ErrorKind::Singular);
}
