//! Many limbs in one call.

use glam::{DAffine3, DVec3, Vec3Swizzles};
use proptest::prelude::*;
use sinew::ErrorKind;
use sinew::ik::*;
use sinew::math::{Affine3, Fx, Vec3};

use crate::common::*;
use crate::ik_spatial::support::*;

#[derive(Clone, Copy, Debug)]
struct Limb {
    root: Affine3,
    mid: Affine3,
    tip: Vec3,
    target: Vec3,
    pole: Vec3,
    mix: Fx,
}

/// A limb of any size and scale, which may be mirrored, straight, or at its target already.
fn any_limb() -> impl Strategy<Value = Limb> {
    let scale = prop::sample::select(vec![1.0, 1.0, 1.0, -1.0, 0.01, 100.0]);
    let mix = prop_oneof![Just(Fx::ONE), (0.0..1.0).prop_map(fx)];
    let shape = ([any_direction(), any_direction()], [any_point(1.0), any_point(1.0)], 0..12);
    (any_reach(), [any_rotation(), any_rotation()], scale, shape, mix).prop_map(
        |(reach, turns, scale, ([upper, lower], [target, pole], kind), mix)| {
            let (root, mid) = (pole.zxy() * 0.3 * reach, (pole.zxy() * 0.3 + upper * 0.55) * reach);
            let tip = mid + if kind == 0 { upper } else { lower } * 0.45 * reach;
            let frame = |turn, at| {
                affine3(DAffine3::from_scale_rotation_translation(DVec3::splat(scale), turn, at))
            };
            let target = vec3(if kind == 1 { tip } else { target * reach });
            let (root, mid) = (frame(turns[0], root), frame(turns[1], mid));
            Limb { root, mid, tip: vec3(tip), target, pole: vec3(pole * reach), mix }
        },
    )
}

fn any_options() -> impl Strategy<Value = TwoBone3Options> {
    let sometimes = |most: f64| prop_oneof![Just(0.0), 0.0..most];
    (
        prop::option::of(any_point(9.0)),
        sometimes(360.0),
        sometimes(1.0),
        sometimes(1.0),
        any::<bool>(),
    )
        .prop_map(|(pole, twist, soften, left_out, keep_side)| {
            let mut options = TwoBone3Options::new();
            (options.pole, options.twist, options.keep_side) =
                (pole.map(vec3), degrees(twist), keep_side);
            (options.soften, options.mix) = (fx(soften), fx(1.0 - left_out));
            options
        })
}

fn solve(
    limbs: &[Limb],
    [own_poles, own_mixes]: [bool; 2],
    options: &TwoBone3Options,
    out: &mut [Limb3Turns],
) -> sinew::Result<Outcome> {
    let (roots, mids): (Vec<_>, Vec<_>) = limbs.iter().map(|limb| (limb.root, limb.mid)).unzip();
    let (tips, targets): (Vec<_>, Vec<_>) =
        limbs.iter().map(|limb| (limb.tip, limb.target)).unzip();
    let (poles, mixes): (Vec<_>, Vec<_>) = limbs.iter().map(|limb| (limb.pole, limb.mix)).unzip();
    let mut batch = Limb3Batch::new(&roots, &mids, &tips, &targets);
    (batch.poles, batch.mixes) = (own_poles.then_some(&poles[..]), own_mixes.then_some(&mixes[..]));
    solve_two_bone3_batch(&batch, options, out)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_batch_on_the_vector_path_has_the_bits_of_single_calls(
        limbs in prop::collection::vec(any_limb(), 0..21), own in any::<[bool; 2]>(), options in any_options(),
    ) {
        let mut out = vec![Limb3Turns::default(); limbs.len()];
        let outcome = solve(&limbs, own, &options, &mut out).unwrap();
        prop_assert_eq!(outcome == Outcome::Reached, out.iter().all(|turns| turns.report.reached()));
        for (limb, turns) in limbs.iter().zip(out) {
            let mut single = options;
            single.pole = if own[0] { Some(limb.pole) } else { options.pole };
            single.mix = if own[1] { limb.mix } else { options.mix };
            prop_assert_eq!(Ok(turns), solve_two_bone3_local(&limb.root, &limb.mid, limb.tip, limb.target, &single));
        }
    }

    #[test]
    fn each_limb_of_a_batch_comes_as_near_as_it_can(limbs in prop::collection::vec(any_limb(), 9)) {
        let mut out = [Limb3Turns::default(); 9];
        solve(&limbs, [true, false], &TwoBone3Options::new(), &mut out).unwrap();
        for (limb, turns) in limbs.iter().zip(out) {
            let (root, mid, tip, target) = (limb.root.real(), limb.mid.real(), limb.tip.real(), limb.target.real());
            let turned = |frame: DAffine3, turn| frame * DAffine3::from_quat(turn) * frame.inverse();
            let moved = (turned(root, turns.upper.real()) * turned(mid, turns.lower.real())).transform_point3(tip);
            let (a, b) = (root.translation.distance(mid.translation), mid.translation.distance(tip));
            let away = root.translation.distance(target);
            let least = (away - a - b).max((a - b).abs() - away).max(0.0);
            // A matrix that scales by 0.01 holds its axes to only 17 bits.
            let band = band(a + b) * if root.x_axis.length() < 0.1 { 3.0 } else { 1.0 };
            prop_assert!((moved.distance(target) - least).abs() <= 2.0 * band, "{limb:?}");
        }
    }

    #[test]
    fn a_refusal_names_the_limb_and_leaves_those_after_it(
        mut limbs in prop::collection::vec(any_limb(), 19), bad in 0..19_usize, fault in 0..4,
    ) {
        let (limb, options) = (&mut limbs[bad], TwoBone3Options::new());
        let kind = match fault {
            0 => { limb.tip = limb.mid.translation(); ErrorKind::LowerSegmentZero }
            1 => { limb.target.x = Fx::MAX; ErrorKind::OutOfRange }
            2 => { limb.mix = fx(1.5); ErrorKind::InvalidOption }
            _ => { limb.mid.rows.iter_mut().for_each(|row| row[..3].fill(0)); ErrorKind::Singular }
        };
        let (mut out, mut earlier) = ([Limb3Turns::default(); 19], vec![Limb3Turns::default(); bad]);
        let error = solve(&limbs, [true; 2], &options, &mut out).unwrap_err();
        prop_assert_eq!((error.kind(), error.index()), (kind, Some(bad)));
        solve(&limbs[..bad], [true; 2], &options, &mut earlier).unwrap();
        prop_assert!(out[..bad] == earlier[..] && out[bad..].iter().all(|turns| *turns == Limb3Turns::default()));
    }

    #[test]
    fn the_plain_form_has_the_bits_of_the_full_one(limb in any_limb(), has_pole in any::<bool>()) {
        let (joints, mut options) = (Limb3::new(limb.root.translation(), limb.mid.translation(), limb.tip), TwoBone3Options::new());
        options.pole = has_pole.then_some(limb.pole);
        prop_assert_eq!(solve_two_bone3_lean(&joints, limb.target, options.pole), solve_two_bone3(&joints, limb.target, &options));
    }
}

#[test]
fn lists_of_other_lengths_and_bad_options_are_refused() {
    let (matrices, points) = ([Affine3::IDENTITY; 2], [Vec3::ZERO; 2]);
    let (mut batch, mut options) =
        (Limb3Batch::new(&matrices, &matrices, &points, &points), TwoBone3Options::new());
    batch.poles = Some(&points[..1]);
    let refusal = |options: &_| {
        solve_two_bone3_batch(&batch, options, &mut [Limb3Turns::default(); 2]).unwrap_err()
    };
    assert_eq!(refusal(&options).subject(), "poles");
    options.soften = -Fx::ONE;
    assert_eq!(refusal(&options).kind(), ErrorKind::InvalidOption);
}
