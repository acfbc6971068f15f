//! Cyclic coordinate descent.

use glam::DVec2;
use proptest::prelude::*;
use sinew::ErrorKind;
use sinew::ik::{Ccd2Options, Outcome, solve_ccd2};
use sinew::math::{Fx, Vec2};

use crate::common::{Real, STEP, degrees, fx, seeded, vec2};
use crate::planar::puppet::{Puppet, any_chain, assert_degrees};

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn limits_hold_the_report_is_true_and_the_tip_never_ends_farther(
        mut start in any_chain(1..=6),
        limits in prop::collection::vec(prop::option::weighted(0.3, (0.0..120.0, 0.0..120.0)), 6),
        offset in [-1.0..1.0, -1.0..1.0],
        rounds in 1..30_u32,
        tolerance in prop_oneof![Just(0.0), 0.0..0.02],
    ) {
        for ((bone, pose), limits) in start.bones.iter_mut().zip(&start.pose).zip(limits) {
            if let Some((below, above)) = limits {
                *bone = bone.with_limits(pose.turn() - degrees(below), pose.turn() + degrees(above));
            }
        }
        let (band, root) = (start.band(0), start.world(0).translation);
        let reach = (band - 4.0 * STEP) * 1e5;
        let (target, tolerance) = (root + DVec2::from(offset) * reach, tolerance * reach);
        let mut solved = start.clone();
        let report = solved.ccd(target, rounds, tolerance).unwrap();

        let miss = solved.miss(target);
        prop_assert!(miss <= start.miss(target) && report.iterations <= rounds);
        prop_assert!((report.distance.real() - miss).abs() <= band);
        prop_assert!(report.reached() == (miss <= tolerance) || (miss - tolerance).abs() <= band + STEP);
        prop_assert_eq!(&start.turned_like(&solved), &solved, "only rotations change");
        for (bone, pose) in solved.bones.iter().zip(&solved.pose) {
            prop_assert!(bone.limits().is_none_or(|(min, max)| (min..=max).contains(&pose.turn())));
        }
    }

    #[test]
    fn one_bone_finds_the_nearest_point_of_its_ellipse(
        start in any_chain(2..=2),
        offset in [-1.5..1.5, -1.5..1.5],
    ) {
        let pivot = start.world(1).translation;
        let target = pivot + DVec2::from(offset) * start.tip(1).distance(pivot).min(700.0);
        let (mut solved, mut options) = (start.clone(), Ccd2Options::new());
        (options.chain_length, options.max_iterations, options.tolerance) = (1, 1, Fx::ZERO);
        solved.ccd_with(1, vec2(target), &options).unwrap();
        let mut other = solved.clone();
        for _ in 0..100 {
            other.pose[1].local.rotation += degrees(3.6);
            prop_assert!(other.miss(target) >= solved.miss(target) - 2.0 * solved.band(1));
        }
    }
}

#[test]
fn a_straight_chain_bends_towards_a_nearer_target() {
    for x in [119.0, 100.0, 80.0, 40.0, 10.0, 0.0, -100.0] {
        for puppet in [
            Puppet::straight(&[40.0; 3]),
            Puppet::straight(&[40.0; 3]).limited(1, -180.0, 0.0).limited(2, -180.0, 0.0),
            Puppet::straight(&[10.0; 12]),
        ] {
            let mut solved = puppet.clone();
            assert!(solved.ccd([x, 0.0], 100, 1.0).unwrap().reached(), "{x} {puppet:?}");
            assert!(solved.miss([x, 0.0]) <= 1.001);
        }
    }
    assert!(Puppet::straight(&[40.0; 3]).ccd([100.0, 0.0], 100, 0.001).unwrap().reached());
}

#[test]
fn a_long_chain_turns_round_without_a_knot() {
    for heading in [70.0_f64, 100.0, 135.0, 179.0, -170.0] {
        let target = DVec2::from_angle(heading.to_radians()) * 115.0;
        assert!(Puppet::straight(&[10.0; 12]).ccd(target, 20, 1.0).unwrap().reached(), "{heading}");
    }
}

#[test]
fn a_far_target_straightens_a_free_chain_at_once() {
    let mut puppet = Puppet::straight(&[40.0; 3]);
    puppet.pose[1].local.scale = vec2([1.0, -1.0]);
    puppet.pose.iter_mut().for_each(|bone| bone.local.rotation = degrees(50.0));
    let report = puppet.ccd([0.0, 200.0], 10, 1.0).unwrap();
    assert_eq!((report.outcome, report.iterations), (Outcome::OutOfReach, 1));
    assert_degrees(&puppet, &[90.0, 0.0, 0.0], 1e-3);
}

#[test]
fn limits_may_span_180_degrees() {
    let mut puppet = Puppet::straight(&[50.0]).limited(0, 135.0, 225.0);
    for (asked, expected) in [(-170.0_f64, 190.0), (-100.0, 225.0)] {
        puppet.ccd(DVec2::from_angle(asked.to_radians()) * 50.0, 10, 0.0).unwrap();
        assert_degrees(&puppet, &[expected], 1e-3);
    }
}

#[test]
fn a_hinged_chain_does_not_stop_short() {
    let mut puppet = Puppet::straight(&[50.0; 2]).limited(0, -30.0, 30.0).limited(1, 0.0, 150.0);
    assert!(puppet.ccd([29.88, 64.09], 100, 0.001).unwrap().reached());
    assert_degrees(&puppet, &[20.0, 90.0], 0.02);
}

#[test]
fn limits_do_not_creep_when_the_pose_is_fed_back() {
    let mut puppet = Puppet::straight(&[50.0]).limited(0, -30.0, 30.0);
    for _ in 0..1000 {
        assert_eq!(puppet.ccd([0.0, 50.0], 10, 0.0).unwrap().outcome, Outcome::OutOfReach);
        assert_eq!(puppet.pose[0].local.rotation, degrees(30.0));
    }
}

#[test]
fn a_still_target_gives_no_tremble_reached_or_not() {
    let free = Puppet::straight(&[40.0; 3]);
    let stiff =
        free.clone().limited(0, -20.0, 20.0).limited(1, -40.0, 40.0).limited(2, -40.0, 40.0);
    let mut stretched = free.clone();
    stretched.transform.scale = vec2([1.5, 0.7]);
    for (mut puppet, target) in [
        (free.clone(), [60.0, 40.0]),
        (free, [160.0, 40.0]),
        (stiff, [30.0, 5.0]),
        (stretched, [160.0, 140.0]),
    ] {
        puppet.ccd(target, 1000, 0.001).unwrap();
        let settled = puppet.clone();
        for _ in 0..100 {
            puppet.ccd(target, 10, 0.001).unwrap();
            assert_eq!(puppet, settled);
        }
    }
}

#[test]
fn a_moving_target_gives_no_jump() {
    for (scale, tolerance) in [([1.0, 1.0], 1.0), ([1.0, 1.0], 0.0), ([-1.2, 0.8], 0.01)] {
        let mut puppet = Puppet::straight(&[40.0; 3]);
        puppet.transform.scale = vec2(scale);
        let path = |frame: i32| {
            let time = f64::from(frame) / 100.0;
            DVec2::from_angle(time + 0.5) * (70.0 + 10.0 * (3.0 * time).sin())
        };
        puppet.ccd(path(0), 100, tolerance).unwrap();
        for frame in 1..=1000 {
            let before = puppet.rotations();
            puppet.ccd(path(frame), 10, tolerance).unwrap();
            assert!(puppet.miss(path(frame)) <= tolerance + 0.5);
            assert_degrees(&puppet, &before, 4.0);
        }
    }
}

#[test]
fn the_result_depends_only_on_the_start_and_the_target() {
    let (start, mut scratch) = (Puppet::straight(&[40.0; 3]), [u32::MAX; 20]);
    let [first, _, third] = [[60.0, 40.0], [10.0, -70.0], [60.0, 40.0]].map(|target| {
        let mut puppet = start.clone();
        solve_ccd2(&mut puppet.skeleton(), 2, vec2(target), &Ccd2Options::new(), &mut scratch)
            .unwrap();
        puppet
    });
    assert_eq!(first, third);
    assert_eq!(first.pose[0], start.pose[0], "the default chain has two bones");
}

#[test]
fn mix_blends_with_the_incoming_pose() {
    let (mut puppet, mut options) = (Puppet::straight(&[50.0]), Ccd2Options::new());
    options.mix = fx(0.25);
    assert!(!puppet.ccd_with(0, vec2([0.0, 50.0]), &options).unwrap().reached());
    assert_degrees(&puppet, &[22.5], 1e-4);
}

#[test]
fn running_out_of_rounds_is_told_apart() {
    let report = Puppet::straight(&[40.0; 3]).ccd([100.0, 30.0], 1, 0.0).unwrap();
    assert_eq!((report.outcome, report.iterations), (Outcome::IterationLimit, 1));
}

#[test]
fn each_refusal_has_its_own_kind_and_leaves_the_pose() {
    let refusal = |length, words, change: fn(&mut Ccd2Options)| {
        let (mut puppet, mut options) = (Puppet::straight(&[length; 2]), Ccd2Options::new());
        change(&mut options);
        let result =
            solve_ccd2(&mut puppet.skeleton(), 1, Vec2::ONE, &options, &mut vec![0; words]);
        assert_eq!(puppet, Puppet::straight(&[length; 2]));
        result.unwrap_err().kind()
    };
    assert_eq!(refusal(9.0, 19, |_| ()), ErrorKind::BufferTooSmall);
    assert_eq!(refusal(0.0, 20, |_| ()), ErrorKind::DegenerateChain);
    assert_eq!(refusal(9.0, 20, |o| o.chain_length = 0), ErrorKind::ChainTooShort);
    assert_eq!(refusal(9.0, 20, |o| o.max_iterations = 0), ErrorKind::InvalidOption);
    assert_eq!(refusal(9.0, 20, |o| o.tolerance = -Fx::ONE), ErrorKind::InvalidOption);
}
