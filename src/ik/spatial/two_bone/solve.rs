//! Two-bone IK on positions and on matrices.

use super::segments::{Problem, ROUNDING, Segments};
use super::solution::{Solution, solve};
use super::types::{Limb3, Limb3Turns, TwoBone3Options, TwoBone3Result};
use crate::error::{ErrorKind, Result, ensure};
use crate::ik::Report;
use crate::ik::spatial::joint_space::{
    axis_in_model_space, matrix_of, rotate_locally, rotation_in_own_space,
};
use crate::math::work::V3;
use crate::math::{Affine3, Transform3, Vec3};
use crate::simd::with_bit_instructions;

/// Brings a limb's tip to `target`, or as near as it can come. A limb that already lies as asked
/// is left exactly as it is.
///
/// ```
/// use sinew::ik::{Limb3, TwoBone3Options, solve_two_bone3};
/// use sinew::math::Vec3;
///
/// let arm = Limb3::new(Vec3::ZERO, Vec3::from_ints(5, 0, 0), Vec3::from_ints(10, 0, 0));
/// let mut options = TwoBone3Options::new();
/// options.pole = Some(Vec3::from_ints(0, 0, 1));
/// let solved = solve_two_bone3(&arm, Vec3::from_ints(0, 8, 0), &options)?;
/// assert!(solved.report.reached());
/// assert_eq!(solved.mid, Vec3::from_ints(0, 4, 3));
/// # Ok::<(), sinew::Error>(())
/// ```
///
/// # Errors
/// `OutOfRange` for a point, given or computed, or a negative length; `UpperSegmentZero`,
/// `LowerSegmentZero`; `InvalidOption`; `ZeroLength` for the hinge axis.
pub fn solve_two_bone3(
    limb: &Limb3,
    target: Vec3,
    options: &TwoBone3Options,
) -> Result<TwoBone3Result> {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    return super::single::on_positions(limb, target, options);
    #[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
    solve_by_scalars(limb, target, options)
}

#[inline(always)]
pub(super) fn solve_by_scalars(
    limb: &Limb3,
    target: Vec3,
    options: &TwoBone3Options,
) -> Result<TwoBone3Result> {
    with_bit_instructions(
        #[inline(always)]
        || {
            options.check()?;
            let hinge = || V3::from(options.hinge_axis?).direction();
            solve_positions::<false>(limb, &target, options, &hinge)
        },
    )
}

/// [`solve_two_bone3`] with no option but a pole, and the same result to the last bit. Firmware that
/// calls only this links no twist, softening or mix.
///
/// # Errors
/// As [`solve_two_bone3`].
pub fn solve_two_bone3_lean(
    limb: &Limb3,
    target: Vec3,
    pole: Option<Vec3>,
) -> Result<TwoBone3Result> {
    solve_positions::<true>(
        limb,
        &target,
        &TwoBone3Options { pole, ..TwoBone3Options::new() },
        &|| None,
    )
}

/// [`solve_two_bone3`] for an engine with a skeleton of its own: from the matrices of the root and mid
/// joints and the tip's position, all in the target's space, to changes for the local rotations.
///
/// Other joints may lie between the three. The matrices may mirror, but must scale all axes alike,
/// and so must each of the two joints' own scales, signs included. [`solve_two_bone3_pose`] has no
/// such limits.
///
/// [`solve_two_bone3_pose`]: super::solve_two_bone3_pose
///
/// # Errors
/// As [`solve_two_bone3`], and `Singular` for a matrix that scales to nothing.
pub fn solve_two_bone3_local(
    root: &Affine3,
    mid: &Affine3,
    tip: Vec3,
    target: Vec3,
    options: &TwoBone3Options,
) -> Result<Limb3Turns> {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    return super::single::on_matrices([root, mid], [&tip, &target], options);
    #[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
    solve_local_by_scalars(root, mid, tip, target, options)
}

#[inline]
pub(super) fn solve_local_by_scalars(
    root: &Affine3,
    mid: &Affine3,
    tip: Vec3,
    target: Vec3,
    options: &TwoBone3Options,
) -> Result<Limb3Turns> {
    with_bit_instructions(
        #[inline(always)]
        || {
            options.check()?;
            let limb = Limb3::new(root.translation(), mid.translation(), tip);
            check(&limb, &target, &options.pole)?;
            let problem = problem(&limb, &target, &options.pole);
            problem.check()?;
            let (segments, hinge) =
                (Segments::measure(&problem), || axis_in_model_space(mid, options.hinge_axis?));
            let solution = solve::<false>(&problem, &segments, options, &hinge);
            Ok(Limb3Turns {
                upper: rotation_in_own_space(root, solution.upper)
                    .ok_or(ErrorKind::Singular.of(&c"root"))?,
                lower: rotation_in_own_space(mid, solution.bend)
                    .ok_or(ErrorKind::Singular.of(&c"mid"))?,
                report: Report::closed_form(solution.distance, segments.reach()),
            })
        },
    )
}

/// [`solve_two_bone3_local`] within a frame: rotates the first two of `joints` (root, mid, tip) in
/// `pose`, given the matrices in model space that forward kinematics made of it. Those of the root
/// and of all under it are then out of date.
///
/// Each joint must descend from the one before it. With no rig, only their order is checked.
///
/// # Errors
/// As [`solve_two_bone3_local`]; `LengthMismatch`, `IndexOutOfRange`, `NotDescendant`, `NotUnit`.
pub fn solve_two_bone3_world(
    world: &[Affine3],
    [root, mid, tip]: [u16; 3],
    target: Vec3,
    options: &TwoBone3Options,
    pose: &mut [Transform3],
) -> Result<Report> {
    let matrices = (matrix_of(world, pose, root)?, matrix_of(world, pose, mid)?);
    let end = matrix_of(world, pose, tip)?.translation();
    ensure(root < mid, ErrorKind::NotDescendant.at(&c"joint", mid.into()))?;
    ensure(mid < tip, ErrorKind::NotDescendant.at(&c"joint", tip.into()))?;
    let turns = solve_two_bone3_local(matrices.0, matrices.1, end, target, options)?;
    rotate_locally(pose, [(root, turns.upper), (mid, turns.lower)]).map(|()| turns.report)
}

#[inline(always)]
fn solve_positions<const PLAIN: bool>(
    limb: &Limb3,
    target: &Vec3,
    options: &TwoBone3Options,
    hinge: &dyn Fn() -> Option<V3>,
) -> Result<TwoBone3Result> {
    check(limb, target, &options.pole)?;
    let problem = problem(limb, target, &options.pole);
    problem.check()?;
    let segments = Segments::measure(&problem);
    placed(limb, &segments, &solve::<PLAIN>(&problem, &segments, options, hinge))
}

inline_only_on_64_bit!(
    pub(super) fn placed(
        limb: &Limb3,
        segments: &Segments,
        solution: &Solution,
    ) -> Result<TwoBone3Result> {
        let upper = solution.upper.to_unit();
        let mid =
            if solution.settled { limb.mid } else { limb.root + segments.mid(upper).to_vec() };
        let tip = limb.root + solution.tip.to_vec();
        ensure(mid.in_range() && tip.in_range(), ErrorKind::OutOfRange.of(&c"solved limb"))?;
        let lower = solution.upper.compose(solution.bend).to_unit();
        let report = Report::closed_form(solution.distance, segments.reach());
        Ok(TwoBone3Result { upper, lower, mid, tip, report })
    }
);

inline_on_64_bit!(
    fn check(limb: &Limb3, target: &Vec3, pole: &Option<Vec3>) -> Result<()> {
        let ensure_in_range = |holds, name| ensure(holds, ErrorKind::OutOfRange.of(name));
        ensure_in_range(limb.root.in_range(), &c"root")?;
        ensure_in_range(limb.mid.in_range(), &c"mid")?;
        ensure_in_range(limb.upper_length.0 | limb.lower_length.0 >= 0, &c"length")?;
        ensure_in_range(limb.tip.in_range(), &c"tip")?;
        ensure_in_range(target.in_range(), &c"target")?;
        ensure_in_range(pole.is_none_or(Vec3::in_range), &c"pole")
    }
);

inline_only_on_64_bit!(
    fn problem(limb: &Limb3, target: &Vec3, pole: &Option<Vec3>) -> Problem {
        let (root, mid) = (V3::from(limb.root), V3::from(limb.mid));
        Problem {
            segments: [mid - root, V3::from(limb.tip) - mid],
            lengths: [limb.upper_length.0, limb.lower_length.0],
            target: V3::from(*target) - root,
            pole: pole.map(|pole| V3::from(pole) - root),
            rounding: ROUNDING,
            drift: ROUNDING,
        }
    }
);
