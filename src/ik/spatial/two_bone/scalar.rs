//! The scalar path, which defines the bits of every other.

use super::segments::{Problem, ROUNDING, Segments};
use super::solution::{Solution, solve};
use super::types::{Limb3, Limb3Turns, TwoBone3Options, TwoBone3Result};
use crate::error::{ErrorKind, Result, ensure};
use crate::ik::Report;
use crate::ik::spatial::joint_space::{axis_in_model_space, rotation_in_own_space};
use crate::math::work::V3;
use crate::math::{Affine3, Vec3};

inline_except_beside_avx2!(
    pub(super) fn solve_by_scalars(
        limb: &Limb3,
        target: Vec3,
        options: &TwoBone3Options,
    ) -> Result<TwoBone3Result> {
        check(limb, &target, options)?;
        let problem = problem(limb, &target, options);
        problem.check()?;
        let segments = Segments::measure(&problem);
        let solution = solve(&problem, &segments, options, &|| hinge_axis(options));
        placed(limb, &segments, &solution)
    }
);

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

inline_except_beside_avx2!(
    pub(super) fn solve_local_by_scalars(
        root: &Affine3,
        mid: &Affine3,
        tip: Vec3,
        target: Vec3,
        options: &TwoBone3Options,
    ) -> Result<Limb3Turns> {
        let limb = Limb3::new(root.translation(), mid.translation(), tip);
        check(&limb, &target, options)?;
        let problem = problem(&limb, &target, options);
        problem.check()?;
        let (segments, hinge) =
            (Segments::measure(&problem), || axis_in_model_space(mid, options.hinge_axis?));
        let solution = solve(&problem, &segments, options, &hinge);
        Ok(Limb3Turns {
            upper: rotation_in_own_space(root, solution.upper)
                .ok_or(ErrorKind::Singular.of(&c"root"))?,
            lower: rotation_in_own_space(mid, solution.bend)
                .ok_or(ErrorKind::Singular.of(&c"mid"))?,
            report: Report::closed_form(solution.distance, segments.reach()),
        })
    }
);

fn hinge_axis(options: &TwoBone3Options) -> Option<V3> {
    V3::from(options.hinge_axis?).direction()
}

inline_on_64_bit!(
    fn check(limb: &Limb3, target: &Vec3, options: &TwoBone3Options) -> Result<()> {
        let ensure_in_range = |holds, name| ensure(holds, ErrorKind::OutOfRange.of(name));
        options.check()?;
        ensure_in_range(limb.root.in_range(), &c"root")?;
        ensure_in_range(limb.mid.in_range(), &c"mid")?;
        ensure_in_range(limb.upper_length.0 | limb.lower_length.0 >= 0, &c"length")?;
        ensure_in_range(limb.tip.in_range(), &c"tip")?;
        ensure_in_range(target.in_range(), &c"target")?;
        ensure_in_range(options.pole.is_none_or(Vec3::in_range), &c"pole")
    }
);

inline_only_on_64_bit!(
    fn problem(limb: &Limb3, target: &Vec3, options: &TwoBone3Options) -> Problem {
        let (root, mid) = (V3::from(limb.root), V3::from(limb.mid));
        Problem {
            segments: [mid - root, V3::from(limb.tip) - mid],
            lengths: [limb.upper_length.0, limb.lower_length.0],
            target: V3::from(*target) - root,
            pole: options.pole.map(|pole| V3::from(pole) - root),
            rounding: ROUNDING,
            drift: ROUNDING,
        }
    }
);
