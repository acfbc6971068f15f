//! Two-bone IK in space: an arm or a leg, in closed form.

use super::joint_space::{axis_in_model_space, turn_in_own_space};
use super::limb::{self, Problem, ROUNDING, Segments, Solution};
use crate::error::{ErrorKind, Result, ensure};
use crate::ik::Report;
use crate::math::work::V3;
use crate::math::{Affine3, Angle, Dir3, Fx, Quat, Vec3};

/// The three joints of a limb, such as shoulder, elbow and wrist, in the target's space.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
pub struct Limb3 {
    /// The joint that stays where it is.
    pub root: Vec3,
    /// The joint that bends.
    pub mid: Vec3,
    /// The joint that goes to the target.
    pub tip: Vec3,
    /// The length from `root` to `mid`, or 0 to measure it. Give it when results are fed back, so
    /// that rounding cannot build up.
    pub upper_length: Fx,
    /// The length from `mid` to `tip`, or 0 to measure it.
    pub lower_length: Fx,
}

impl Limb3 {
    /// A limb whose lengths are those between its joints.
    pub const fn new(root: Vec3, mid: Vec3, tip: Vec3) -> Self {
        Self { root, mid, tip, upper_length: Fx::ZERO, lower_length: Fx::ZERO }
    }

    /// The same with given lengths.
    #[must_use]
    pub const fn with_lengths(self, upper_length: Fx, lower_length: Fx) -> Self {
        Self { upper_length, lower_length, ..self }
    }
}

/// How a limb reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
pub struct TwoBone3Options {
    /// A point, in the target's space, that the mid joint bends towards. With none, or one on the
    /// line from the root to the target, the limb keeps its present plane as nearly as it can.
    pub pole: Option<Vec3>,
    /// The axis about which a positive turn bends a limb that comes in straight. It is in the
    /// target's space for [`solve_two_bone3`], and in the mid joint's own space otherwise. With
    /// none, a straight limb bends in the way that twists it least.
    pub hinge_axis: Option<Dir3>,
    /// A turn of the bend plane about the line from the root to the target.
    pub twist: Angle,
    /// The last share of the reach, from 0 to 1, in which the tip falls behind the target so that
    /// the limb does not snap straight. The default is 0.
    pub soften: Fx,
    /// How much of the solution to apply, from 0 to 1, the default.
    pub mix: Fx,
    /// Whether the mid joint stays on its present side when the pole comes to lie on the other.
    pub keep_side: bool,
}

impl TwoBone3Options {
    /// The defaults.
    pub const fn new() -> Self {
        Self {
            pole: None,
            hinge_axis: None,
            twist: Angle::ZERO,
            soften: Fx::ZERO,
            mix: Fx::ONE,
            keep_side: false,
        }
    }

    #[inline]
    pub(super) fn check(&self) -> Result<()> {
        ensure(self.mix.is_share(), ErrorKind::InvalidOption.of(&c"mix"))?;
        ensure(self.soften.is_share(), ErrorKind::InvalidOption.of(&c"soften"))?;
        ensure(self.hinge_axis != Some(Dir3::ZERO), ErrorKind::ZeroLength.of(&c"hinge_axis"))
    }
}

impl Default for TwoBone3Options {
    fn default() -> Self {
        Self::new()
    }
}

/// A solved limb, in the target's space.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
pub struct TwoBone3Result {
    /// The turn of the upper bone: its new orientation is `upper * old`.
    pub upper: Quat,
    /// The whole turn of the lower bone, with what it inherits: its new orientation is `lower * old`.
    pub lower: Quat,
    /// The new mid joint.
    pub mid: Vec3,
    /// The new tip.
    pub tip: Vec3,
    /// How near the tip came.
    pub report: Report,
}

/// The turns that solve a limb, each in its joint's own space: the new local rotation is `old * turn`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
pub struct Limb3Turns {
    /// The turn of the root joint.
    pub upper: Quat,
    /// The turn of the mid joint.
    pub lower: Quat,
    /// How near the tip came.
    pub report: Report,
}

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
    if let Some(solved) = super::limb_quads::two_bone3(limb, &target, options) {
        return Ok(solved);
    }
    solve_by_scalars(limb, target, options)
}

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
        let solution = limb::solve(&problem, &segments, options, &|| hinge_axis(options));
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

/// [`solve_two_bone3`] for an engine with a skeleton of its own: from the matrices of the root and mid
/// joints and the tip's position, all in the target's space, to turns for the local rotations.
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
    if let Some(turns) = super::limb_quads::two_bone3_local([root, mid], &tip, &target, options) {
        return Ok(turns);
    }
    solve_local_by_scalars(root, mid, tip, target, options)
}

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
        let solution = limb::solve(&problem, &segments, options, &hinge);
        Ok(Limb3Turns {
            upper: turn_in_own_space(root, solution.upper)
                .ok_or(ErrorKind::Singular.of(&c"root"))?,
            lower: turn_in_own_space(mid, solution.bend).ok_or(ErrorKind::Singular.of(&c"mid"))?,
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
