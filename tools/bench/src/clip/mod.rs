//! Rows for clips: sampling beside a float sampler, and the growth of compressing.

mod float;

use std::hint::black_box;
use std::path::Path;

use anyhow::Result;
use glam::{DQuat, DVec3};
use sinew::CodePath;
use sinew::anim::{Clip, Playback};
use sinew::math::{FloatEdge, Transform3};
use sinew::skeleton::NO_PARENT;
use sinew_cli::compress::{self, DEFAULT_TOLERANCE, Source};
use sinew_cli::model::animation::{Animated, AnimatedRig, Animation};
use sinew_cli::model::{Document, Placement, Scale};

use crate::bench::{Bench, Side, test_data, time};

const FRAMES: u32 = 600;
const FRAME_RATE: f64 = 60.0;

pub fn run(bench: &mut Bench) -> Result<()> {
    match test_data("characters/mannequiny.glb") {
        Some(path) => character(bench, &path)?,
        None => bench.not_measured("sampling the mannequiny", "SINEW_TEST_DATA"),
    }
    growth(bench);
    Ok(())
}

fn character(bench: &mut Bench, path: &Path) -> Result<()> {
    let animated = Animated::read(&Document::load(path)?, &["run".into(), "idle".into()])?;
    animated.clips.iter().try_for_each(|source| sampling(bench, &animated.rig, source))
}

/// The furthest that a joint is from its place, at any key.
fn accuracy(
    rig: &AnimatedRig,
    source: &Animation,
    mut pose_at: impl FnMut(f64) -> Vec<Placement>,
) -> String {
    let errors = source.key_times().into_iter().flat_map(|time| {
        let pairs = rig.world(&pose_at(time)).into_iter().zip(rig.world(&rig.pose(source, time)));
        pairs.map(|(played, exact)| played.translation.distance(exact.translation))
    });
    format!("joints within {:.2} mm", 1000.0 * errors.fold(0.0, f64::max))
}

fn sampling(bench: &mut Bench, rig: &AnimatedRig, source: &Animation) -> Result<()> {
    let words = compress::clip(rig, source, Scale(1.0), DEFAULT_TOLERANCE)?.words;
    let (clip, mut pose) = (Clip::new(&words)?, vec![Transform3::IDENTITY; rig.joint_count()]);
    let our_accuracy = accuracy(rig, source, |time| {
        clip.sample((time * 1e6).round() as i64, Playback::Once, &mut pose).unwrap();
        Vec::from_iter(pose.iter().map(|local| Placement {
            translation: local.position.to_f64().into(),
            rotation: DQuat::from_array(local.rotation.to_f64()),
            scale: local.scale.to_f64().into(),
        }))
    });
    let mut keys = source.key_times();
    keys.insert(0, 0.0);
    keys.dedup();
    let poses = Vec::from_iter(keys.iter().map(|&time| rig.pose(source, time)));
    let mut theirs = float::Sampler::new(&rig.parents, &keys, &poses);
    let mut their_pose = vec![float::Transforms::default(); rig.joint_count().div_ceil(4)];
    let their_accuracy = accuracy(rig, source, |time| {
        theirs.sample(time as f32, &mut their_pose);
        (0..rig.joint_count()).map(|joint| their_pose[joint / 4].placement(joint % 4)).collect()
    });

    fastrand::seed(16);
    let forward =
        (0..FRAMES).map(|frame| f64::from(frame) / FRAME_RATE % source.duration).collect();
    let random = (0..FRAMES).map(|_| fastrand::f64() * source.duration).collect();
    // Each with its target for sinew's time over ozz-animation's, and the baseline's time over ozz's.
    let orders: [(_, Vec<f64>, f64, f64); 2] =
        [("playing forward", forward, 1.2, 0.65), ("at a random time", random, 0.3, 0.35)];
    for (order, times, most, nearness) in orders {
        let times_us = Vec::from_iter(times.iter().map(|time| (time * 1e6) as i64));
        let [ours, float] = time([
            &mut || {
                times_us
                    .iter()
                    .for_each(|&it| clip.sample(it, Playback::Loop, black_box(&mut pose)).unwrap())
            },
            &mut || {
                times.iter().for_each(|&it| theirs.sample(it as f32, black_box(&mut their_pose)))
            },
        ])
        .map(|cost| cost / f64::from(FRAMES));
        bench.compare(
            &format!("sampling the mannequiny's {}, {order}", source.name),
            "ns",
            Side::new(format!("sinew, {}", CodePath::detect()), ours, &our_accuracy),
            Side::new(
                "f32, with a cursor",
                float,
                format!("{their_accuracy}; at most {nearness} of ozz-animation's time"),
            ),
            Some(nearness / most),
        );
    }
    Ok(())
}

/// Five limbs of six joints, which never repeat a pose.
fn growth(bench: &mut Bench) {
    let parents = Vec::from_iter((0..30).map(|it| if it % 6 == 0 { NO_PARENT } else { it - 1 }));
    let pose_at = |time: f64| {
        Vec::from_iter((0..30).map(|joint| {
            let axis =
                DVec3::new(2.3, 3.1, 5.9).map(|rate| (rate * time + 1.7 * f64::from(joint)).sin());
            Placement {
                translation: DVec3::Y * 0.2,
                rotation: DQuat::from_scaled_axis(0.1 * axis),
                scale: DVec3::ONE,
            }
        }))
    };
    let compressing = |key_count: u32| {
        let key_times = Vec::from_iter((0..key_count).map(|key| f64::from(key) / 30.0));
        let (parents, pose_at) = (&parents, &pose_at);
        move || {
            let (unit, duration) = (Scale(1.0), key_times[key_times.len() - 1]);
            let source =
                Source { parents, unit, duration, key_times: &key_times, jump_times: &[], pose_at };
            black_box(compress::compress(&source, DEFAULT_TOLERANCE).unwrap());
        }
    };
    let costs = time([&mut compressing(300), &mut compressing(3000)]);
    bench.growth(
        "compressing 30 joints with 300 and 3,000 keys",
        "ms",
        costs.map(|cost| cost / 1e6),
    );
}
