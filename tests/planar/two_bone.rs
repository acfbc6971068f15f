//! Two-bone IK, bare and on a skeleton.

use std::f64::consts::TAU;

use glam::DVec2;
use proptest::prelude::*;
use sinew::ErrorKind;
use sinew::ik::{TwoBone2Options, solve_two_bone2, solve_two_bone2_pose};
use sinew::math::{Angle, Fx, Vec2};
use sinew::skeleton::Inheritance;

use crate::common::{Real, STEP, degrees, fx, seeded, vec2};
use crate::planar::puppet::{Puppet, any_chain, assert_degrees};

/// The sine of the upper segment's angle from the root-to-tip line, where `flip` is judged.
fn side(puppet: &Puppet) -> f64 {
    let (upper, lower) = (puppet.last() - 1, puppet.last());
    let root = puppet.world(upper).translation;
    let (elbow, tip) = (puppet.world(lower).translation - root, puppet.tip(lower) - root);
    let parent = puppet.world(puppet.bones[usize::from(upper)].parent);
    let mirrored = puppet.inheritance == Inheritance::Matrix && parent.matrix2.determinant() < 0.0;
    tip.perp_dot(elbow) / elbow.length_squared() * if mirrored { -1.0 } else { 1.0 }
}

fn turned(puppet: &Puppet, by: [f64; 2]) -> Puppet {
    let mut turned = puppet.clone();
    let limb = turned.pose.iter_mut().rev().zip(by);
    limb.for_each(|(bone, by)| bone.local.rotation += degrees(by));
    turned
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn the_bare_solve_is_true_to_f64_at_every_size(
        size in -1.3..4.0,
        share in prop_oneof![Just(0.5), 0.001..0.999],
        place in prop_oneof![-0.3..1.3, -1e-4..1e-4, 0.9999..1.0001],
        direction in 0.0..TAU,
        flip: bool,
    ) {
        let [upper, lower] = [share, 1.0 - share].map(|share: f64| fx(share * 10_f64.powf(size)));
        let (a, b) = (upper.real(), lower.real());
        let (hole, reach) = ((a - b).abs(), a + b);
        let target = vec2(DVec2::from_angle(direction) * (hole + place * (reach - hole)));
        let limb = solve_two_bone2(upper, lower, target, flip).unwrap();

        let (aim, bend, target) = (limb.upper.real(), limb.lower.real(), target.real());
        let miss = (a * DVec2::from_angle(aim) + b * DVec2::from_angle(aim + bend)).distance(target);
        let best = (target.length() - reach).max(hole - target.length()).max(0.0);
        let band = 1e-5 * reach + 4.0 * STEP;
        prop_assert!(miss - best <= band && (limb.report.distance.real() - miss).abs() <= band);
        prop_assert!(limb.report.reached() == (best == 0.0) || (best > 0.0 && best <= band + STEP));
        let flipped_bend = if flip { bend } else { -bend };
        prop_assert!((0.0..=TAU / 2.0).contains(&flipped_bend));
    }

    #[test]
    fn any_tip_of_a_pose_is_reached_on_that_pose_s_side(
        start in any_chain(2..=4),
        by in [-180.0..180.0, -180.0..180.0],
    ) {
        let goal = turned(&start, by);
        let (target, flip) = (goal.tip(goal.last()), side(&goal) < 0.0);
        let mut solved = start.clone();
        let report = solved.two_bone(target, flip).unwrap();
        prop_assert!(report.reached());
        prop_assert!(solved.miss(target) <= solved.band(solved.last() - 1), "{}", solved.miss(target));
        prop_assert!(side(&solved) * side(&goal).signum() > -1e-3);
        prop_assert_eq!(&start.turned_like(&solved), &solved, "only rotations change");

        let mut again = solved.clone();
        again.two_bone(target, flip).unwrap();
        prop_assert_eq!(again, solved);
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn no_pose_on_the_same_side_is_nearer_to_any_target(
        start in any_chain(2..=3),
        offset in [-2.0..2.0, -2.0..2.0],
        near: bool,
        flip: bool,
    ) {
        let upper = start.last() - 1;
        let size = start.band(upper) * if near { 1e4 } else { 1e5 };
        let target = start.world(upper).translation + DVec2::from(offset) * size.min(700.0);
        let mut solved = start.clone();
        let report = solved.two_bone(target, flip).unwrap();
        let (miss, band) = (solved.miss(target), solved.band(upper));
        prop_assert!((report.distance.real() - miss).abs() <= band);
        prop_assert!(report.reached() == (miss <= band) || (miss - band).abs() <= 2.0 * STEP);

        let steps = (-18..18).map(|step| f64::from(step) * 10.0).chain([-1.0, -0.2, 0.2, 1.0]);
        for by in steps.clone().flat_map(|a| steps.clone().map(move |b| [a, b])) {
            let other = turned(&solved, by);
            let same_side = (side(&other) < 0.0) == flip;
            prop_assert!(!same_side || other.miss(target) >= miss - band, "{by:?}");
        }
    }
}

#[test]
fn a_mirrored_rig_gives_the_mirrored_pose() {
    let mut plain = Puppet::straight(&[50.0, 50.0]);
    let mut mirrored = plain.clone();
    mirrored.transform.scale = vec2([-1.0, 1.0]);
    plain.two_bone([60.0, 0.0], false).unwrap();
    assert!(mirrored.two_bone([-60.0, 0.0], false).unwrap().reached());
    assert!(mirrored.miss([-60.0, 0.0]) < 1e-3);
    assert_eq!(mirrored.pose, plain.pose);
    assert_degrees(&plain, &[53.13, -106.26], 0.01);
}

#[test]
fn a_stretched_limb_points_at_a_far_target() {
    let mut puppet = Puppet::straight(&[50.0, 50.0]);
    puppet.pose[0].local.scale = vec2([2.0, 1.0]);
    puppet.pose[1].local.rotation = degrees(40.0);
    assert!(!puppet.two_bone([300.0, 0.0], false).unwrap().reached());
    assert!(puppet.miss([200.0, 0.0]) < 1e-3);
}

#[test]
fn a_straight_limb_is_exactly_straight() {
    let mut puppet = Puppet::straight(&[50.0, 50.0]);
    assert!(puppet.two_bone([100.0, 0.0], false).unwrap().reached());
    assert_degrees(&puppet, &[0.0, 0.0], 0.0);
}

#[test]
fn lengths_past_181_do_not_overflow() {
    let mut puppet = Puppet::straight(&[225.0, 150.0]);
    puppet.two_bone([225.0, 150.0], true).unwrap();
    assert_degrees(&puppet, &[0.0, 90.0], 1e-4);
}

#[test]
fn a_target_on_the_root_folds_the_limb_where_it_points() {
    let mut puppet = Puppet::straight(&[100.0, 100.0]);
    puppet.pose[0].local.rotation = degrees(30.0);
    assert!(puppet.two_bone([0.0, 0.0], false).unwrap().reached());
    assert_degrees(&puppet, &[30.0, 180.0], 1e-4);
}

#[test]
fn the_base_runs_on_past_180_degrees_and_comes_back_before_it_overflows() {
    let mut puppet = Puppet::straight(&[50.0, 50.0]);
    for (y, expected) in [(1.0, 179.43), (-1.0, 180.57)] {
        puppet.two_bone([-100.0, y], false).unwrap();
        assert_degrees(&puppet, &[expected, 0.0], 0.01);
    }
    for step in 0..1000 {
        let target = DVec2::from_angle(f64::from(step)) * 80.0;
        puppet.two_bone(target, false).unwrap();
        assert!(puppet.miss(target) < 1e-3);
    }
}

#[test]
fn a_moving_target_gives_no_jump() {
    for scale in [[1.0, 1.0], [-1.0, 1.0], [1.4, 0.7], [0.6, -1.3]] {
        let mut puppet = Puppet::straight(&[50.0, 40.0]);
        puppet.pose[0].local.scale = vec2(scale);
        let path = |frame: i32| {
            let time = f64::from(frame) / 100.0;
            DVec2::from_angle(time) * (45.0 + 6.0 * (3.0 * time).sin())
        };
        puppet.two_bone(path(0), false).unwrap();
        for frame in 1..=1000 {
            let before = puppet.rotations();
            assert!(puppet.two_bone(path(frame), false).unwrap().reached());
            assert_degrees(&puppet, &before, 1.5);
        }
    }
}

#[test]
fn mix_blends_each_rotation_and_the_report_follows() {
    for (mix, expected) in [(0.0, 0.0), (0.5, 45.0)] {
        let (mut puppet, mut options) = (Puppet::straight(&[50.0, 50.0]), TwoBone2Options::new());
        (options.flip, options.mix) = (true, fx(mix));
        let report =
            solve_two_bone2_pose(&mut puppet.skeleton(), 0, 1, vec2([50.0, 50.0]), &options)
                .unwrap();
        assert_degrees(&puppet, &[0.0, expected], 1e-4);
        assert!(
            !report.reached() && (report.distance.real() - puppet.miss([50.0, 50.0])).abs() < 1e-3
        );
    }
}

#[test]
fn half_a_fold_keeps_to_its_side() {
    for (flip, expected) in [(false, -90.0), (true, 90.0)] {
        let (mut puppet, mut options) = (Puppet::straight(&[50.0, 30.0]), TwoBone2Options::new());
        (options.flip, options.mix) = (flip, Fx::HALF);
        solve_two_bone2_pose(&mut puppet.skeleton(), 0, 1, vec2([5.0, 0.0]), &options).unwrap();
        assert_degrees(&puppet, &[0.0, expected], 0.05);
    }
}

#[test]
fn each_refusal_has_its_own_kind_and_leaves_the_pose() {
    let refusal =
        |lengths: &[f64], (upper, lower), change: fn(&mut Puppet, &mut TwoBone2Options)| {
            let (mut puppet, mut options) = (Puppet::straight(lengths), TwoBone2Options::new());
            change(&mut puppet, &mut options);
            let before = puppet.clone();
            let result =
                solve_two_bone2_pose(&mut puppet.skeleton(), upper, lower, Vec2::ONE, &options);
            assert_eq!(puppet, before);
            result.unwrap_err().kind()
        };
    assert_eq!(refusal(&[1.0; 3], (0, 2), |_, _| ()), ErrorKind::NotAdjacent);
    assert_eq!(refusal(&[1.0; 2], (1, 2), |_, _| ()), ErrorKind::IndexOutOfRange);
    assert_eq!(refusal(&[0.0, 1.0], (0, 1), |_, _| ()), ErrorKind::UpperSegmentZero);
    assert_eq!(refusal(&[1.0, 0.0], (0, 1), |_, _| ()), ErrorKind::LowerSegmentZero);
    assert_eq!(refusal(&[1.0; 2], (0, 1), |_, o| o.mix = fx(1.5)), ErrorKind::InvalidOption);
    assert_eq!(
        refusal(&[1.0; 2], (0, 1), |p, _| p.transform.scale.y = Fx::ZERO),
        ErrorKind::Singular
    );

    let bare = |upper, lower, x| {
        solve_two_bone2(upper, lower, Vec2::new(x, Fx::ZERO), false).unwrap_err().kind()
    };
    assert_eq!(bare(Fx::ZERO, Fx::ONE, Fx::ONE), ErrorKind::UpperSegmentZero);
    assert_eq!(bare(Fx::ONE, Fx::ZERO, Fx::ONE), ErrorKind::LowerSegmentZero);
    assert_eq!(bare(-Fx::ONE, Fx::ONE, Fx::ONE), ErrorKind::OutOfRange);
    assert_eq!(bare(Fx::ONE, Fx::ONE, Fx::COORDINATE_LIMIT), ErrorKind::OutOfRange);
    assert_eq!(
        solve_two_bone2(Fx::ONE, Fx::ONE, Vec2::ZERO, true).unwrap().lower,
        Angle::HALF_TURN
    );
}
