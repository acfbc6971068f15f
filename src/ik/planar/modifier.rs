//! Solvers kept as data, to be run in order each frame.

use super::two_bone_pose::check_limb;
use super::{Ccd2Options, TwoBone2Options, ccd2_scratch_len, solve_ccd2, solve_two_bone2_pose};
use crate::error::{ErrorKind, Result, ensure};
use crate::ik::{Outcome, Report};
use crate::math::{Angle, Fx, Vec2};
use crate::skeleton::Skeleton2;

const TWO_BONE: u16 = 1;
const CCD: u16 = 2;

/// One entry of a modifier stack: a solver, its bones and its target. After its skeleton is edited
/// it still means the same bones, or it is refused. The fields after `enabled` are the library's
/// own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
pub struct Modifier2 {
    /// Where the tip should go, in world space.
    pub target: Vec2,
    /// From 0, the incoming pose, to 1, the solved one.
    pub mix: Fx,
    /// 1 to run, 0 to be skipped.
    enabled: u32,
    solver: u16,
    chain_length: u16,
    tip: u32,
    chain_digest: u32,
    flip: u32,
    max_iterations: u32,
    tolerance: Fx,
    /// Must be 0.
    reserved: [u32; 2],
}

impl Modifier2 {
    /// [`solve_two_bone2_pose`] on the bones that have these indices now.
    ///
    /// # Errors
    /// `IndexOutOfRange`, `NotAdjacent` or `InvalidOption`.
    pub fn two_bone(
        skeleton: &Skeleton2<'_>,
        upper: u16,
        lower: u16,
        target: Vec2,
        options: &TwoBone2Options,
    ) -> Result<Self> {
        check_limb(skeleton, upper, lower, options)?;
        let bound = Self::bound(skeleton, lower, 2, target, options.mix);
        Ok(Self { solver: TWO_BONE, flip: options.flip.into(), ..bound })
    }

    /// [`solve_ccd2`] on the bones that form the chain from `tip` now.
    ///
    /// # Errors
    /// `IndexOutOfRange`, `ChainTooShort` or `InvalidOption`.
    pub fn ccd(
        skeleton: &Skeleton2<'_>,
        tip: u16,
        target: Vec2,
        options: &Ccd2Options,
    ) -> Result<Self> {
        let length = options.checked_length(skeleton, tip)? as u16;
        let Ccd2Options { max_iterations, tolerance, mix, .. } = *options;
        Ok(Self { max_iterations, tolerance, ..Self::bound(skeleton, tip, length, target, mix) })
    }

    /// Whether a stack runs this entry.
    pub const fn is_enabled(&self) -> bool {
        self.enabled != 0
    }

    /// Switches this entry on or off.
    pub const fn set_enabled(&mut self, enabled: bool) {
        self.enabled = enabled as u32;
    }

    fn bound(skeleton: &Skeleton2<'_>, tip: u16, chain_length: u16, target: Vec2, mix: Fx) -> Self {
        Self {
            target,
            mix,
            enabled: 1,
            solver: CCD,
            chain_length,
            tip: skeleton.handle(tip),
            chain_digest: chain_digest(skeleton, tip, chain_length),
            flip: 0,
            max_iterations: 0,
            tolerance: Fx::ZERO,
            reserved: [0; 2],
        }
    }

    fn run(&self, skeleton: &mut Skeleton2<'_>, scratch: &mut [u32]) -> Result<Report> {
        let Self { target, mix, chain_length, max_iterations, tolerance, .. } = *self;
        ensure(matches!(self.solver, TWO_BONE | CCD), ErrorKind::NotPrepared.into())?;
        ensure(self.reserved == [0; 2], ErrorKind::ReservedNotZero.into())?;
        ensure(self.enabled == 1, ErrorKind::UnknownConstant.into())?;
        let tip = skeleton.bone_with(self.tip).ok_or(ErrorKind::NodeGone)?;
        let same_bones = chain_digest(skeleton, tip, chain_length) == self.chain_digest;
        ensure(same_bones, ErrorKind::NotAdjacent.into())?;
        if self.solver == TWO_BONE {
            let upper = skeleton.rig().parent(tip).ok_or(ErrorKind::NotAdjacent)?;
            solve_two_bone2_pose(
                skeleton,
                upper,
                tip,
                target,
                &TwoBone2Options { flip: self.flip != 0, mix },
            )
        } else {
            let options = Ccd2Options { chain_length, max_iterations, tolerance, mix };
            solve_ccd2(skeleton, tip, target, &options, scratch)
        }
    }
}

/// FNV-1a, a word at a time, over a chain's handles. One changed handle always changes it.
fn chain_digest(skeleton: &Skeleton2<'_>, tip: u16, length: u16) -> u32 {
    let handles = skeleton.rig().path_to_root(tip).take(length.into()).map(|b| skeleton.handle(b));
    handles.fold(0x811c_9dc5, |digest, handle| (digest ^ handle).wrapping_mul(0x0100_0193))
}

/// The words of scratch that [`run_modifiers2`] needs for a skeleton of `bone_count` bones whose
/// longest CCD chain has `chain_length`.
pub const fn modifiers2_scratch_len(bone_count: usize, chain_length: usize) -> usize {
    bone_count.saturating_add(ccd2_scratch_len(chain_length))
}

/// Runs the enabled modifiers in order, and gives the outcome of the first that missed its target,
/// if any did. `reports` has a place for each modifier, which is `None` for one that is switched off.
///
/// # Errors
/// `BufferTooSmall` or `LengthMismatch`; or with the modifier's index `NodeGone` if its tip bone
/// has left the skeleton, `NotAdjacent` if another of its bones is no longer above that one, or an
/// error of its solver. The whole pose is then as it was, but earlier reports have been written.
pub fn run_modifiers2(
    skeleton: &mut Skeleton2<'_>,
    modifiers: &[Modifier2],
    scratch: &mut [u32],
    reports: Option<&mut [Option<Report>]>,
) -> Result<Outcome> {
    let fits = reports.as_ref().is_none_or(|reports| reports.len() == modifiers.len());
    ensure(fits, ErrorKind::LengthMismatch.of(&c"reports"))?;
    let mut places = reports.unwrap_or_default().iter_mut();
    run_modifiers2_with(skeleton, modifiers, scratch, &mut |report| {
        if let Some(place) = places.next() {
            *place = report;
        }
    })
}

/// [`run_modifiers2`], handing each modifier's report to `record` in turn.
pub(crate) fn run_modifiers2_with(
    skeleton: &mut Skeleton2<'_>,
    modifiers: &[Modifier2],
    scratch: &mut [u32],
    record: &mut dyn FnMut(Option<Report>),
) -> Result<Outcome> {
    let parts = scratch.split_at_mut_checked(skeleton.bone_count());
    let (saved, scratch) = parts.ok_or(ErrorKind::BufferTooSmall.of(&c"scratch"))?;
    for (word, bone) in saved.iter_mut().zip(skeleton.pose()) {
        *word = bone.local.rotation.0.cast_unsigned();
    }
    let mut outcome = Outcome::Reached;
    for (index, modifier) in modifiers.iter().enumerate() {
        match modifier.is_enabled().then(|| modifier.run(skeleton, scratch)).transpose() {
            Ok(report) => {
                if let (Outcome::Reached, Some(report)) = (outcome, report) {
                    outcome = report.outcome;
                }
                record(report);
            }
            Err(error) => {
                for (bone, word) in skeleton.pose_mut().iter_mut().zip(saved) {
                    bone.local.rotation = Angle(word.cast_signed());
                }
                return Err(error.kind().at(&c"modifier", index));
            }
        }
    }
    Ok(outcome)
}
