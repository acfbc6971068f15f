use glam::{DQuat, DVec3};
use proptest::prelude::*;
use sinew::ErrorKind;
use sinew::ik::{
    Limb3, Outcome, TwoBone3Options, TwoBone3Result, least_tolerance, solve_two_bone3,
};
use sinew::math::{Angle, Dir3, Fx, Quat, Vec3};

use crate::common::*;
use crate::ik_spatial::support::*;

fn along_x(upper: f64, lower: f64) -> Limb3 {
    Limb3::new(Vec3::ZERO, vec3([upper, 0.0, 0.0]), vec3([upper + lower, 0.0, 0.0]))
}

fn with(change: impl FnOnce(&mut TwoBone3Options)) -> TwoBone3Options {
    let mut options = TwoBone3Options::new();
    change(&mut options);
    options
}

fn fed_back(limb: Limb3, solved: TwoBone3Result) -> Limb3 {
    Limb3 { mid: solved.mid, tip: solved.tip, ..limb }
}

const BENT: Limb3 = Limb3::new(Vec3::ZERO, Vec3::from_ints(3, 4, 0), Vec3::from_ints(6, 0, 0));

/// Bent, straight and folded limbs, with targets near and far, on the root and on the edges of reach.
fn any_problem() -> impl Strategy<Value = (Limb3, Vec3, Option<Vec3>)> {
    let share = prop_oneof![4 => 0.05..0.95, 1 => Just(0.5), 1 => Just(0.001), 1 => Just(0.999)];
    let bend = prop_oneof![4 => Just(None), 1 => Just(Some(1.0)), 1 => Just(Some(-1.0))];
    let span = prop_oneof![6 => 0.0..1.2, 1 => Just(0.0), 1 => Just(1.0), 1 => 0.9999..1.0, 1 => 0.0..1e-4];
    let lines = [any_direction(), any_direction(), any_direction()];
    (any_reach(), share, bend, span, lines, any_point(0.3), prop::option::of(any_point(1.0)))
        .prop_map(|(reach, share, bend, span, [upper, lower, line], root, pole)| {
            let (root, lower) = (root * reach, bend.map_or(lower, |sign| upper * sign));
            let mid = root + upper * reach * share;
            let limb = Limb3::new(vec3(root), vec3(mid), vec3(mid + lower * reach * (1.0 - share)));
            (limb, vec3(root + line * reach * span), pole.map(|pole| vec3(root + pole * reach)))
        })
}

proptest! {
    #![proptest_config(seeded(6000))]

    #[test]
    fn the_tip_comes_as_near_as_it_can((limb, target, pole) in any_problem()) {
        let solved = solve_two_bone3(&limb, target, &with(|options| options.pole = pole)).unwrap();
        let (root, target) = (limb.root.real(), target.real());
        let (upper, lower) = (limb.mid.real() - root, limb.tip.real() - limb.mid.real());
        let (a, b, span) = (upper.length(), lower.length(), target.distance(root));
        let (best, band) = ((span - a - b).max((a - b).abs() - span).max(0.0), band(a + b));

        let mid = root + solved.upper.real() * upper;
        let tip = mid + solved.lower.real() * lower;
        prop_assert!(tip.distance(target) <= best + band, "{} against {best}", tip.distance(target));
        assert_near(solved.mid.real(), mid, band);
        assert_near(solved.tip.real(), tip, band);
        assert_true_report(solved.report, tip.distance(target), band, band);
        prop_assert!(best > 0.0 || solved.report.reached());
    }

    #[test]
    fn every_option_keeps_the_lengths_and_a_true_report(
        (limb, target, pole) in any_problem(),
        (mix, soften, twist) in (0.0..1.0, 0.0..1.0, -400.0..400.0),
        (hinge, keep_side) in (prop::option::of(any_direction()), any::<bool>()),
    ) {
        let options = with(|options| {
            (options.pole, options.hinge_axis, options.keep_side) = (pole, hinge.map(dir3), keep_side);
            (options.mix, options.soften, options.twist) = (fx(mix), fx(soften), degrees(twist));
        });
        let solved = solve_two_bone3(&limb, target, &options).unwrap();
        let (upper, lower) = ((limb.mid - limb.root).real(), (limb.tip - limb.mid).real());
        let band = band(upper.length() + lower.length());
        assert_near((solved.mid - limb.root).real(), solved.upper.real() * upper, band);
        assert_near((solved.tip - solved.mid).real(), solved.lower.real() * lower, band);
        assert_true_report(solved.report, solved.tip.real().distance(target.real()), band, band);
    }

    #[test]
    fn the_mid_joint_bends_towards_the_pole(line in any_direction(), pole in any_direction(), span in 1.0..9.0_f64) {
        prop_assume!(line.cross(pole).length() > 0.05);
        let options = with(|options| options.pole = Some(vec3(pole * 20.0)));
        let solved = solve_two_bone3(&BENT, vec3(line * span), &options).unwrap();
        let height = (25.0 - span * span / 4.0).sqrt();
        assert_near(solved.mid.real(), line * span / 2.0 + pole.reject_from(line).normalize() * height, 2e-3);
        // The joint bends about the axis that it had.
        assert_near(solved.upper.real() * DVec3::Z, solved.lower.real() * DVec3::Z, 1e-6);
    }

    #[test]
    fn with_no_pole_the_plane_follows_the_shortest_arc(line in any_direction(), span in 1.0..9.0_f64, keep_side: bool) {
        prop_assume!(line.x > -0.999);
        let height = (25.0 - span * span / 4.0).sqrt();
        let expected = line * span / 2.0 + DQuat::from_rotation_arc(DVec3::X, line) * DVec3::Y * height;
        let options = with(|options| (options.hinge_axis, options.keep_side) = (Some(Dir3::NEG_Z), keep_side));
        for limb in [BENT, along_x(5.0, 5.0)] {
            assert_near(solve_two_bone3(&limb, vec3(line * span), &options).unwrap().mid.real(), expected, 5e-3);
        }
    }

    #[test]
    fn a_still_target_gives_no_tremble((limb, target, pole) in any_problem()) {
        let options = with(|options| options.pole = pole);
        let mut limb = limb.with_lengths(limb.root.distance(limb.mid), limb.mid.distance(limb.tip));
        for _ in 0..2 {
            limb = fed_back(limb, solve_two_bone3(&limb, target, &options).unwrap());
        }
        let again = solve_two_bone3(&limb, target, &options).unwrap();
        prop_assert_eq!((again.mid, again.tip), (limb.mid, limb.tip));
    }
}

#[test]
fn a_straight_limb_does_not_read_as_bent() {
    let solved =
        solve_two_bone3(&along_x(50.0, 50.0), Vec3::from_ints(100, 0, 0), &with(|_| ())).unwrap();
    assert_eq!((solved.upper, solved.lower), (Quat::IDENTITY, Quat::IDENTITY));
    let straightened = solve_two_bone3(&BENT, Vec3::from_ints(0, 6, 8), &with(|_| ())).unwrap();
    assert_eq!(straightened.mid, Vec3::from_ints(0, 3, 4));
    assert!(solved.report.reached() && straightened.report.reached());
}

#[test]
fn long_segments_do_not_overflow() {
    let options = with(|options| options.hinge_axis = Some(Dir3::Z));
    let solved =
        solve_two_bone3(&along_x(225.0, 150.0), Vec3::from_ints(225, 150, 0), &options).unwrap();
    assert!(turn_between(solved.upper.real(), DQuat::IDENTITY) < 1e-6);
    assert!(turn_between(solved.lower.real(), DQuat::from_rotation_z(90_f64.to_radians())) < 1e-6);
}

#[test]
fn a_target_on_the_root_folds_the_limb() {
    let solved = solve_two_bone3(&along_x(100.0, 100.0), Vec3::ZERO, &with(|_| ())).unwrap();
    assert!(solved.report.reached());
    assert_near(solved.upper.real() * DVec3::X, solved.lower.real() * -DVec3::X, 1e-6);
}

#[test]
fn the_elbow_can_keep_its_side_as_the_target_crosses_the_pole() {
    let cross = |keep_side| {
        let options = with(|options| {
            (options.pole, options.keep_side) = (Some(Vec3::from_ints(0, 1, 0)), keep_side)
        });
        let mut limb = along_x(0.5, 0.5).with_lengths(Fx::HALF, Fx::HALF);
        [-0.01, -0.005, 0.0, 0.005, 0.01].map(|x| {
            limb = fed_back(limb, solve_two_bone3(&limb, vec3([x, 0.8, 0.0]), &options).unwrap());
            limb.mid.x > Fx::ZERO
        })
    };
    assert_eq!(cross(true), [true; 5]);
    assert_eq!(cross(false), [true, true, true, false, false]);
}

#[test]
fn without_a_usable_pole_the_plane_is_kept() {
    for pole in [None, Some(Vec3::from_ints(0, -20, 0)), Some(Vec3::ZERO)] {
        let solved =
            solve_two_bone3(&BENT, Vec3::from_ints(0, 8, 0), &with(|options| options.pole = pole))
                .unwrap();
        assert_eq!(solved.mid, Vec3::from_ints(-3, 4, 0));
    }
}

#[test]
fn an_arm_held_out_sideways_hangs_down_without_a_flip() {
    let arm = Limb3::new(Vec3::ZERO, vec3([0.3, 0.0, -0.02]), vec3([0.6, 0.0, 0.0]));
    let [behind, ahead] = [-0.02, 0.02]
        .map(|z| solve_two_bone3(&arm, vec3([0.01, -0.45, z]), &with(|_| ())).unwrap().mid.real());
    // No farther than the target moves.
    assert_near(behind, ahead, 0.04);
    assert!(ahead.z < -0.15, "the elbow still points backwards: {ahead}");
}

#[test]
fn a_straight_limb_bends_about_its_hinge_axis() {
    for (axis, mid) in [(Dir3::Z, (4, -3, 0)), (Dir3::NEG_Z, (4, 3, 0)), (Dir3::Y, (4, 0, 3))] {
        let options = with(|options| options.hinge_axis = Some(axis));
        let solved =
            solve_two_bone3(&along_x(5.0, 5.0), Vec3::from_ints(8, 0, 0), &options).unwrap();
        assert_eq!(solved.mid, Vec3::from_ints(mid.0, mid.1, mid.2));
    }
}

#[test]
fn twist_turns_the_plane_about_the_line_to_the_target() {
    let options = with(|options| options.twist = Angle::QUARTER_TURN);
    assert_eq!(solve_two_bone3(&BENT, BENT.tip, &options).unwrap().mid, Vec3::from_ints(3, 0, 4));
}

#[test]
fn mix_makes_a_share_of_each_turn() {
    let solve = |mix| {
        solve_two_bone3(&BENT, Vec3::from_ints(0, 6, 0), &with(|options| options.mix = mix))
            .unwrap()
    };
    assert_eq!((solve(Fx::ZERO).mid, solve(Fx::ZERO).tip), (BENT.mid, BENT.tip));
    assert_near(solve(Fx::HALF).tip.real(), DVec3::new(1.0, 1.0, 0.0) * 18_f64.sqrt(), band(10.0));
}

#[test]
fn softening_eases_into_full_reach() {
    let options = with(|options| options.soften = fx(0.25));
    for step in 1..200 {
        let asked = f64::from(step) / 10.0;
        let span = solve_two_bone3(&BENT, vec3([asked, 0.0, 0.0]), &options).unwrap().tip.x.real();
        let expected =
            if asked < 7.5 { asked } else { 10.0 - 2.5 / (1.0 + (asked - 7.5) / 10.0).powi(4) };
        assert!((span - expected).abs() < band(10.0), "{span} for {asked}");
    }
}

#[test]
fn given_lengths_replace_the_measured_ones() {
    let limb = BENT.with_lengths(Fx::from_int(13), Fx::from_int(13));
    assert_eq!(
        solve_two_bone3(&limb, Vec3::from_ints(10, 0, 0), &with(|_| ())).unwrap().mid,
        Vec3::from_ints(5, 12, 0)
    );
}

#[test]
fn a_tiny_limb_points_at_a_far_target() {
    let solved =
        solve_two_bone3(&along_x(0.02, 0.03), Vec3::from_ints(0, 16_000, 0), &with(|_| ()))
            .unwrap();
    assert_near(solved.tip.real(), [0.0, 0.05, 0.0], band(0.05));
    assert_eq!(solved.report.outcome, Outcome::OutOfReach);
}

#[test]
fn a_smooth_target_gives_no_jump() {
    for pole in [None, Some(Vec3::from_ints(0, 0, -3))] {
        let mut limb = along_x(0.55, 0.45).with_lengths(fx(0.55), fx(0.45));
        for (frame, target) in smooth_path().enumerate() {
            let solved =
                solve_two_bone3(&limb, vec3(target), &with(|options| options.pole = pole)).unwrap();
            let turned =
                [solved.upper, solved.lower].map(|turn| turn_between(turn.real(), DQuat::IDENTITY));
            assert!(
                solved.report.reached() && (frame == 0 || turned[0].max(turned[1]) < 0.03),
                "{frame}"
            );
            limb = fed_back(limb, solved);
        }
    }
}

#[test]
fn refusals_name_their_cause() {
    let kind =
        |limb: Limb3, options| solve_two_bone3(&limb, Vec3::ONE, &options).unwrap_err().kind();
    assert_eq!(kind(along_x(0.0, 1.0), with(|_| ())), ErrorKind::UpperSegmentZero);
    assert_eq!(kind(along_x(1.0, 0.0), with(|_| ())), ErrorKind::LowerSegmentZero);
    assert_eq!(
        kind(Limb3 { tip: Vec3::from_ints(16_384, 0, 0), ..BENT }, with(|_| ())),
        ErrorKind::OutOfRange
    );
    assert_eq!(kind(BENT.with_lengths(-Fx::ONE, Fx::ONE), with(|_| ())), ErrorKind::OutOfRange);
    assert_eq!(kind(BENT, with(|options| options.mix = fx(1.1))), ErrorKind::InvalidOption);
    assert_eq!(kind(BENT, with(|options| options.soften = fx(-0.1))), ErrorKind::InvalidOption);
    assert_eq!(
        kind(BENT, with(|options| options.hinge_axis = Some(Dir3::ZERO))),
        ErrorKind::ZeroLength
    );
}

#[test]
fn the_least_tolerance_follows_the_reach() {
    for reach in [0.0, 0.05, 100.0, 10_000.0, 32_767.0] {
        assert_eq!(f64::from(least_tolerance(fx(reach)).to_bits()), (band(reach) / STEP).floor());
    }
}
