//! Hand-made files that are hard to compress.

use std::f64::consts::TAU;

use glam::{DQuat, DVec3};
use serde_json::json;
use sinew::anim::Playback;
use sinew::asset::Asset;
use sinew::math::Transform3;

use super::measure;
use crate::animation::playing::maker::{ARMATURE, MID, Maker, ROOT, TIP, about_z};

/// Bakes a file, and holds it to the tolerance at every key and `rate` times a second.
#[track_caller]
fn within(tolerance: f64, rate: f64, maker: &Maker) -> Vec<u32> {
    let folder = maker.save();
    let run = folder
        .run(&format!("bake in.glb --no-mesh --tolerance {tolerance} -o out.sinew"))
        .succeeded();
    assert!(!run.stderr.contains("past the tolerance"), "{}", run.stderr);
    let words = measure::read(folder.path("out.sinew"));
    let error = measure::error(&folder.path("in.glb"), &words, rate);
    assert!(error <= tolerance, "off by {error} m");
    words
}

#[track_caller]
fn holds(maker: &Maker) -> Vec<u32> {
    within(0.001, 240.0, maker)
}

fn frames(count: u32, rate: f64) -> Vec<f64> {
    (0..count).map(|frame| f64::from(frame) / rate).collect()
}

fn keys<const N: usize>(times: &[f64], value: impl Fn(f64) -> [f64; N]) -> Vec<f64> {
    times.iter().flat_map(|&time| value(time)).collect()
}

/// It never repeats, and each node has its own.
fn wobble(node: usize, time: f64) -> DVec3 {
    DVec3::new(2.3, 3.1, 5.9).map(|rate| (rate * time + 1.7 * node as f64).sin())
}

fn wobbling(maker: Maker, node: usize, times: &[f64]) -> Maker {
    maker.keys(
        node,
        "rotation",
        times,
        &keys(times, |time| DQuat::from_scaled_axis(wobble(node, time)).to_array()),
    )
}

fn dancing(maker: Maker, times: &[f64]) -> Maker {
    [ROOT, MID, TIP].into_iter().fold(maker, |maker, node| wobbling(maker, node, times))
}

fn pose_at(words: &[u32], time_us: i64) -> [Transform3; 4] {
    let mut pose = [Transform3::IDENTITY; 4];
    Asset::from_words(words)
        .unwrap()
        .clip("clip")
        .unwrap()
        .sample(time_us, Playback::Once, &mut pose)
        .unwrap();
    pose
}

#[test]
fn splines_that_overshoot_between_sparse_keys() {
    let places =
        [[0.0; 3], [0.0, 1.0, 0.0], [9.0, 0.0, 4.0], [9.0, -5.0, 0.0], [0.0, 1.0, 0.0], [0.0; 3]];
    let slope = [2.0, 0.0, -1.0, 0.5];
    let rotations =
        [slope, about_z(0.0).to_array(), slope, slope, about_z(150.0).to_array(), slope];
    let maker =
        Maker::limb().keys(ROOT, "translation CUBICSPLINE", &[0.0, 2.0], places.as_flattened());
    holds(&maker.keys(MID, "rotation CUBICSPLINE", &[0.3, 1.1], rotations.as_flattened()));
}

#[test]
fn steps_jump_at_their_very_microsecond_and_may_hide_a_joint() {
    let times = [0.0, 0.1, 1.0 / 3.0, 0.75];
    let rotations = [0.0, 180.0, -95.0, 10.0].map(|degrees| about_z(degrees).to_array());
    let maker = wobbling(Maker::limb(), MID, &frames(20, 30.0))
        .keys(ROOT, "rotation STEP", &times, rotations.as_flattened())
        .keys(ARMATURE, "translation STEP", &[0.0, 0.5], &[0.0, 0.0, 0.0, 40.0, 0.0, 0.0])
        .keys(TIP, "scale STEP", &times, [[1.0; 3], [0.0; 3], [2.0; 3], [0.0; 3]].as_flattened());
    let words = holds(&maker);
    assert_eq!(
        [499_999, 500_000]
            .map(|time_us| pose_at(&words, time_us)[0].position.x.to_bits() > 20 << 16),
        [false, true]
    );
}

#[test]
fn quaternions_that_change_sign_and_wheels_that_spin() {
    let times = frames(40, 10.0);
    let spin = |axis: DVec3, degrees_a_key: f64| {
        keys(&times, |time| {
            let rotation = DQuat::from_axis_angle(
                axis.normalize(),
                (10.0 * time * degrees_a_key).to_radians(),
            );
            if time * 10.0 % 3.0 < 1.0 { -rotation } else { rotation }.to_array()
        })
    };
    let maker = Maker::limb().keys(ROOT, "rotation", &times, &spin(DVec3::Z, 23.0));
    holds(&maker.keys(MID, "rotation", &times, &spin(DVec3::new(1.0, 0.2, 3.0), 171.0)));
}

#[test]
fn one_key_and_a_clip_that_starts_late() {
    for times in [&[0.0][..], &[2.5], &[1.25, 1.5, 2.0]] {
        holds(&dancing(Maker::limb(), times));
    }
}

#[test]
fn each_channel_has_its_own_odd_times() {
    let odd = |step: f64| {
        Vec::from_iter((0..25).map(|key| f64::from(key) * step + f64::from(key * key % 7) * 0.004))
    };
    let maker = wobbling(wobbling(Maker::limb(), ROOT, &odd(0.031)), MID, &odd(0.077));
    // Some are less than a microsecond apart.
    holds(&wobbling(maker, TIP, &[0.0, 1e-7, 3e-7, 2e-6, 0.031_004_1, 0.5, 0.500_000_1, 1.7]));
}

#[test]
fn armatures_of_any_scale() {
    for (scale, bone) in
        [([0.01; 3], 50.0), ([100.0; 3], 0.01), ([-1.0, 1.0, 1.0], 1.0), ([3.0, 0.5, -1.5], 1.0)]
    {
        let mut maker = Maker::limb().with("/nodes/0", "scale", json!(scale));
        for node in [ROOT, MID, TIP] {
            maker = maker.with(&format!("/nodes/{node}"), "translation", json!([0.0, bone, 0.0]));
        }
        holds(&dancing(maker, &frames(30, 30.0)));
    }
}

#[test]
fn squash_and_stretch() {
    let times = frames(30, 24.0);
    let scales = |node| keys(&times, |time| (1.5 * wobble(node, time)).exp().to_array());
    let maker = dancing(Maker::limb(), &times).keys(ROOT, "scale", &times, &scales(ROOT));
    holds(&maker.keys(MID, "scale", &times, &scales(MID)));
}

#[test]
fn a_root_that_is_kilometres_away_or_goes_there() {
    let times = frames(200, 10.0);
    for (start, speed) in [(3000.0, 1.0), (0.0, 250.0)] {
        let places =
            keys(&times, |time| (wobble(0, time) + DVec3::X * (start + speed * time)).to_array());
        within(
            0.001,
            24.0,
            &wobbling(Maker::limb(), MID, &times).keys(ROOT, "translation", &times, &places),
        );
    }
}

#[test]
fn a_long_boom_that_turns_between_two_keys() {
    // A kilometre's tip moves 1.6 mm in a microsecond, so it holds only at the times that bake measures.
    for (length, rate) in [(20.0, 240.0), (150.0, 240.0), (1000.0, 24.0)] {
        let boom = Maker::limb().with("/nodes/2", "translation", json!([0.0, length, 0.0]));
        within(0.001, rate, &boom.turning(ROOT));
    }
}

#[test]
fn a_rope_whose_links_all_round_the_same_way() {
    let (mut maker, times) = (Maker::limb(), frames(3, 24.0));
    for node in TIP + 1..200 {
        maker
            .0
            .push("nodes", json!({"name": format!("link{node}"), "translation": [0.0, 0.01, 0.0]}));
        let bends =
            keys(&times, |time| DQuat::from_scaled_axis(0.02 * wobble(node, time)).to_array());
        maker = maker
            .with(&format!("/nodes/{}", node - 1), "children", json!([node]))
            .keys(node, "rotation", &times, &bends);
    }
    within(0.001, 48.0, &maker);
}

#[test]
fn a_long_clip_whose_one_burst_falls_between_the_keys_that_bits_are_fitted_to() {
    let times = frames(3000, 30.0);
    let reach =
        keys(&times, |time| [0.0, if (50.09..50.2).contains(&time) { 30.0 } else { 1.0 }, 0.0]);
    within(0.001, 24.0, &dancing(Maker::limb(), &times).keys(TIP, "translation", &times, &reach));
}

#[test]
fn a_looser_tolerance_takes_fewer_bytes() {
    let maker = dancing(Maker::limb(), &frames(60, 30.0));
    let bytes = [0.02, 0.0005, 0.00001].map(|it| measure::clip_bytes(&within(it, 24.0, &maker)));
    assert!(bytes.is_sorted_by(|loose, tight| loose < tight), "{bytes:?}");
}

#[test]
fn a_loop_closes_and_a_hold_costs_next_to_nothing() {
    let swaying = |count| {
        let times = frames(count, 30.0);
        let places = keys(&times, |time| [(TAU * time.min(1.0)).sin(), 1.0, 0.0]);
        holds(&Maker::limb().keys(ROOT, "translation", &times, &places))
    };
    let (lap, held) = (swaying(31), swaying(241));
    assert_eq!(pose_at(&lap, 0), pose_at(&lap, 1_000_000));
    assert_eq!(pose_at(&held, 1_000_000), pose_at(&held, 5_432_100));
    assert!(measure::clip_bytes(&held) <= measure::clip_bytes(&lap) + 16);
}

#[test]
fn what_cannot_be_held_is_said() {
    let run =
        |maker: Maker, flags: &str| maker.save().run(&format!("bake in.glb {flags} -o out.sinew"));
    let coarse =
        run(dancing(Maker::limb(), &frames(5, 30.0)), "--no-mesh --scale 0.01").succeeded();
    assert!(coarse.stderr.contains("past the tolerance"), "{}", coarse.stderr);
    assert!(coarse.stderr.contains("--scale"), "{}", coarse.stderr);
    let giant = Maker::limb().turning(MID).with("/nodes/0", "scale", json!([1e4, 1e4, 1e4]));
    let said = run(giant.clone(), "--no-mesh").succeeded().stderr;
    assert!(said.contains("reach 30000.0 m") && said.contains("raise --tolerance"), "{said}");
    run(giant, "--no-mesh --scale 100").refused(&["--scale 100", "joint"]);
    run(dancing(Maker::limb(), &[0.0, 5000.0]), "--no-mesh")
        .refused(&["\"clip\"", "seconds", "limit"]);
    let far =
        Maker::limb().keys(MID, "translation", &[0.0, 1.0], &[0.0, 0.0, 0.0, 20_000.0, 0.0, 0.0]);
    run(far, "--no-mesh --scale 1").refused(&["\"clip\"", "joint"]);
}
