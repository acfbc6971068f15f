//! Following a target from frame to frame.

use std::f64::consts::TAU;

use glam::{DQuat, DVec3};
use sinew::ik::{ChainJoint, ChainOptions, ChainTarget, JointValue, Outcome};
use sinew::math::Angle;

use crate::common::{Real, quat, vec3};
use crate::ik_chain::model::{Random, arm7, benchmark_rigs, servo_chain, tip};
use crate::ik_chain::{mid_range, options, solve};

fn largest_turn(a: &[JointValue], b: &[JointValue]) -> f64 {
    a.iter()
        .zip(b)
        .map(|(a, b)| (a.to_angle() - b.to_angle()).abs().real().to_degrees())
        .fold(0.0, f64::max)
}

/// The largest turn of any joint in one of 1,000 frames, in degrees, and the frames that reached.
fn follow(joints: &[ChainJoint], path: impl Fn(f64) -> ChainTarget) -> (f64, u32) {
    let (mut values, mut largest, mut reached) = (mid_range(joints), 0.0_f64, 0);
    solve(joints, path(0.0), &ChainOptions::new(), &mut values);
    for frame in 1..=1000 {
        let before = values.clone();
        let target = path(f64::from(frame) * TAU / 250.0);
        reached += u32::from(solve(joints, target, &ChainOptions::new(), &mut values).reached());
        largest = largest.max(largest_turn(&before, &values));
    }
    (largest, reached)
}

#[test]
fn a_smooth_path_gives_no_jump() {
    for (name, joints) in benchmark_rigs() {
        let (largest, reached) = follow(&joints, |t| {
            vec3([0.35 * t.cos(), 0.7 + 0.05 * (2.0 * t).sin(), 0.35 * t.sin()]).into()
        });
        assert!(largest < 3.0 && reached == 1000, "{name}: {largest}°, {reached}");
    }
}

#[test]
fn a_smooth_path_of_full_poses_gives_no_jump() {
    let joints = arm7();
    let (position, rotation) = tip(&joints, &mid_range(&joints));
    let (largest, reached) = follow(&joints, |t| {
        let offset = DVec3::new(t.sin(), (2.0 * t).sin(), t.cos()) * 0.08;
        ChainTarget::pose(
            vec3(position + offset),
            quat(DQuat::from_rotation_y(0.4 * t.sin()) * rotation),
        )
    });
    assert!(largest < 3.0 && reached == 1000, "{largest}°, {reached}");
}

#[test]
fn a_smooth_path_out_of_reach_gives_no_jump() {
    for (name, joints) in benchmark_rigs() {
        let (largest, reached) =
            follow(&joints, |t| vec3([0.6 * t.cos(), 1.4, 0.6 * t.sin()]).into());
        assert!(largest < 3.0 && reached == 0, "{name}: {largest}°, {reached}");
    }
}

#[test]
fn a_still_target_gives_no_tremble_in_or_out_of_reach() {
    let mut random = Random(5);
    for (name, joints) in benchmark_rigs() {
        for _ in 0..300 {
            let (target, mut values) =
                (vec3(random.direction() * random.between(0.0, 1.5)), mid_range(&joints));
            let mut frames = vec![];
            for _ in 0..8 {
                let report = solve(&joints, target, &ChainOptions::new(), &mut values);
                frames.push((report.distance, values.clone()));
            }
            let only_improves =
                frames.windows(2).all(|pair| pair[1].0 < pair[0].0 || pair[1] == pair[0]);
            assert!(
                only_improves && frames[6] == frames[7],
                "{name} {target:?}: {:?}",
                frames.iter().map(|f| f.0).collect::<Vec<_>>()
            );
        }
    }
}

#[test]
fn a_largest_step_spreads_a_move_over_several_calls() {
    let leashed = options(|options| options.max_turn = Some(Angle::degrees(2)));
    for joints in [arm7(), servo_chain(7)] {
        let (target, mut values) = (vec3([0.5, 0.3, 0.2]), mid_range(&joints));
        let outcomes: Vec<_> =
            (0..80).map(|_| solve(&joints, target, &leashed, &mut values).outcome).collect();
        let held_back =
            outcomes.iter().take_while(|&&outcome| outcome == Outcome::IterationLimit).count();
        assert!((5..80).contains(&held_back), "{outcomes:?}");
        assert!(outcomes[held_back..].iter().all(|&outcome| outcome == Outcome::Reached));
    }
}
