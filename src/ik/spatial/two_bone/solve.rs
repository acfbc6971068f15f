//! Two-bone IK on positions and on matrices, by the fastest code path that suits the limb.

use super::scalar::{solve_by_scalars, solve_local_by_scalars};
use super::types::{Limb3, Limb3Turns, TwoBone3Options, TwoBone3Result};
use crate::error::Result;
use crate::math::{Affine3, Vec3};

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
    if let Some(solved) = super::quads::two_bone3(limb, &target, options) {
        return Ok(solved);
    }
    solve_by_scalars(limb, target, options)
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
    if let Some(turns) = super::quads::two_bone3_local([root, mid], &tip, &target, options) {
        return Ok(turns);
    }
    solve_local_by_scalars(root, mid, tip, target, options)
}
