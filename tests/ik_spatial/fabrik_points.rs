use glam::DVec3;
use proptest::prelude::*;
use sinew::ik::{FabrikOptions, Outcome, Report, fabrik_scratch_len, solve_fabrik};
use sinew::math::{Fx, Quat, Vec3};
use sinew::{ErrorKind, Result};

use crate::common::*;
use crate::ik_spatial::support::*;

pub fn iterations(max_iterations: u32) -> FabrikOptions {
    let mut options = FabrikOptions::new();
    options.max_iterations = max_iterations;
    options
}

fn solve(
    lengths: &[Fx],
    target: Vec3,
    options: FabrikOptions,
    joints: &mut [Vec3],
) -> Result<Report> {
    solve_fabrik(
        lengths,
        target,
        &options,
        &mut vec![u32::MAX; fabrik_scratch_len(joints.len())],
        joints,
        None,
    )
}

const FORTIES: [Fx; 3] = [Fx::from_int(40); 3];

fn straight() -> [Vec3; 4] {
    [0, 40, 80, 120].map(|x| Vec3::from_ints(x, 0, 0))
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn lengths_hold_and_the_tip_never_ends_farther(
        reach in any_reach(), bones in prop::collection::vec((any_direction(), 0.1..1.0), 1..12),
        target in any_point(0.7), most in 1..30_u32, (free_root, legal) in (any::<bool>(), any::<bool>()),
    ) {
        let reach = if free_root { reach.min(9000.0) } else { reach };
        let total: f64 = bones.iter().map(|bone| bone.1).sum();
        let lengths: Vec<_> = bones.iter().map(|bone| fx(bone.1 / total * reach)).collect();
        let mut joints = vec![vec3(DVec3::splat(reach * 0.01))];
        for ((line, _), length) in bones.iter().zip(&lengths) {
            let offset = line * length.real() * if legal { 1.0 } else { 0.6 };
            joints.push(*joints.last().unwrap() + vec3(offset));
        }
        let (before, target, mut options) = (joints.clone(), vec3(target * reach), iterations(most));
        options.free_root = free_root;
        let (mut scratch, mut turns) = (vec![7; fabrik_scratch_len(joints.len())], vec![Quat::IDENTITY; bones.len()]);
        let report = solve_fabrik(&lengths, target, &options, &mut scratch, &mut joints, Some(&mut turns)).unwrap();

        for (bone, length) in lengths.iter().enumerate() {
            let [old, new] = [&before, &joints].map(|joints| (joints[bone + 1] - joints[bone]).real());
            prop_assert!((new.length() - length.real()).abs() <= 2.0 * STEP + 1e-7 * reach);
            prop_assert!(angle(turns[bone].real() * old, new) < 1e-5);
        }
        let [start, end] = [&before, &joints].map(|joints| joints.last().unwrap().real().distance(target.real()));
        prop_assert!(!legal || end <= start + 2.0 * STEP);
        prop_assert!(!free_root || report.reached());
        prop_assert!(free_root || joints[0] == before[0]);
        prop_assert!(report.iterations <= most);
        assert_true_report(report, end, band(reach).max(0.001), STEP + 1e-7 * reach);
    }
}

#[test]
fn a_straight_chain_bends_for_a_nearer_target() {
    for x in [100, 80, 40, 0, -60] {
        let report =
            solve(&FORTIES, Vec3::from_ints(x, 0, 0), iterations(100), &mut straight()).unwrap();
        assert!(report.reached(), "{x}: {report:?}");
    }
}

#[test]
fn a_chain_does_not_tremble() {
    for target in [Vec3::from_ints(60, 40, 0), Vec3::from_ints(300, 77, 5)] {
        let mut joints = straight();
        solve(&FORTIES, target, iterations(100), &mut joints).unwrap();
        let settled = joints;
        for _ in 0..100 {
            solve(&FORTIES, target, iterations(10), &mut joints).unwrap();
            assert_eq!(joints, settled);
        }
    }
}

#[test]
fn the_same_start_and_target_give_the_same_pose_whatever_came_between() {
    let mut scratch = [0; fabrik_scratch_len(4)];
    let [first, _, third] = [(60, 40), (-20, 70), (60, 40)].map(|(x, y)| {
        let mut joints = straight();
        solve_fabrik(
            &FORTIES,
            Vec3::from_ints(x, y, 0),
            &iterations(10),
            &mut scratch,
            &mut joints,
            None,
        )
        .unwrap();
        joints
    });
    assert_eq!(first, third);
}

#[test]
fn a_smooth_target_gives_no_jump() {
    let (lengths, mut joints) =
        ([fx(0.125); 8], [0, 1, 2, 3, 4, 5, 6, 7, 8].map(|y| Vec3::from_millis(0, 125 * y, 0)));
    for (frame, target) in smooth_path().enumerate() {
        let before = joints;
        assert!(solve(&lengths, vec3(target), iterations(100), &mut joints).unwrap().reached());
        assert!(
            frame == 0
                || joints.iter().zip(before).all(|(joint, old)| joint.distance(old) < fx(0.015))
        );
    }
}

#[test]
fn misses_are_told_apart() {
    let mut joints = straight();
    let far = solve(&FORTIES, Vec3::from_ints(0, 200, 0), iterations(10), &mut joints).unwrap();
    assert_eq!(
        (far.outcome, far.distance, joints[3]),
        (Outcome::OutOfReach, Fx::from_int(80), Vec3::from_ints(0, 120, 0))
    );
    let slow = solve(&FORTIES, Vec3::from_ints(110, 9, 0), iterations(1), &mut straight()).unwrap();
    assert_eq!((slow.outcome, slow.iterations), (Outcome::IterationLimit, 1));
    let near = solve(&[100, 10, 10].map(Fx::from_int), Vec3::ONE, iterations(100), &mut straight())
        .unwrap();
    assert_eq!(near.outcome, Outcome::OutOfReach);
}

#[test]
fn refusals_name_their_cause_and_leave_the_chain_untouched() {
    let mut joints = straight();
    let mut kind = |lengths: &[Fx], options| {
        solve(lengths, Vec3::ONE, options, &mut joints).unwrap_err().kind()
    };
    assert_eq!(kind(&FORTIES[..2], iterations(1)), ErrorKind::LengthMismatch);
    assert_eq!(kind(&[Fx::ONE, Fx::ZERO, Fx::ONE], iterations(1)), ErrorKind::DegenerateChain);
    assert_eq!(kind(&FORTIES, iterations(0)), ErrorKind::InvalidOption);
    assert_eq!(kind(&[Fx::from_int(11_000); 3], iterations(1)), ErrorKind::OutOfRange);
    assert_eq!(kind(&[30_000, 1, 1].map(Fx::from_int), iterations(1)), ErrorKind::OutOfRange);
    assert_eq!(
        solve(&[], Vec3::ONE, iterations(1), &mut joints[..1]).unwrap_err().kind(),
        ErrorKind::ChainTooShort
    );
    let short = solve_fabrik(
        &FORTIES,
        Vec3::ONE,
        &iterations(1),
        &mut [0; fabrik_scratch_len(4) - 1],
        &mut joints,
        None,
    );
    assert_eq!(short.unwrap_err().kind(), ErrorKind::BufferTooSmall);
    assert_eq!(joints, straight());
}

#[test]
fn a_nearly_straight_chain_does_not_creep() {
    for span in [0.9, 0.95, 0.98] {
        for target in smooth_path().step_by(20).map(|point| point.normalize() * span) {
            let mut joints = [0, 1, 2, 3, 4, 5, 6, 7, 8].map(|x| Vec3::from_millis(125 * x, 0, 0));
            let report = solve(&[fx(0.125); 8], vec3(target), iterations(20), &mut joints).unwrap();
            assert!(joints[8].real().distance(target) <= 0.001 + STEP, "{target}: {report:?}");
        }
    }
}
