//! The 2D modifier stack
//!
//! A stack is a plain array of modifiers: add, remove and reorder them as array elements, and write
//! `target`, `mix` and `enabled` at any time.
//!
//! @switches sinew_modifier2.enabled, sinew_modifier2.flip

use super::solvers2::{sinew_ccd2_options, sinew_two_bone2_options};
use crate::ffi::base::{SINEW_SKIPPED, sinew_error, sinew_status};
use crate::ffi::boundary::{Claims, compute, read, run};
use crate::ffi::ik::outcome::sinew_ik_report;
use crate::ffi::skeleton::planar::skeleton2::{borrow_skeleton, sinew_skeleton2};
use crate::ik::{Modifier2, modifiers2_scratch_len, run_modifiers2_with};
use crate::math::Vec2;

/// Makes a modifier that runs sinew_two_bone2_solve_pose on the bones that have these indices now.
///
/// @fails IndexOutOfRange, InvalidLimit, InvalidOption, NotAdjacent, ParentOrder
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_modifier2_two_bone(
    skeleton: *const sinew_skeleton2,
    upper: u16,
    lower: u16,
    target: *const Vec2,
    options: *const sinew_two_bone2_options,
    out: *mut Modifier2,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        compute(out, error, || {
            let (target, options) =
                (read(target, &c"target")?, sinew_two_bone2_options::read(options)?);
            let skeleton = borrow_skeleton(skeleton, &mut Claims::<4>::new())?;
            Modifier2::two_bone(&skeleton, upper, lower, target, &options)
        })
    }
}

/// Makes a modifier that runs sinew_ccd2_solve on the bones that form the chain from `tip` now.
///
/// @fails ChainTooShort, IndexOutOfRange, InvalidLimit, InvalidOption, ParentOrder
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_modifier2_ccd(
    skeleton: *const sinew_skeleton2,
    tip: u16,
    target: *const Vec2,
    options: *const sinew_ccd2_options,
    out: *mut Modifier2,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        compute(out, error, || {
            let (target, options) = (read(target, &c"target")?, sinew_ccd2_options::read(options)?);
            let skeleton = borrow_skeleton(skeleton, &mut Claims::<4>::new())?;
            Modifier2::ccd(&skeleton, tip, target, &options)
        })
    }
}

/// The words of scratch that sinew_modifiers2_run needs for a skeleton of `bone_count` bones whose
/// longest CCD chain has `chain_length`.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_modifiers2_scratch_len(bone_count: usize, chain_length: usize) -> usize {
    modifiers2_scratch_len(bone_count, chain_length)
}

/// Runs the enabled modifiers in order, and returns the status of the first that missed its target,
/// if any did. `reports` is null or has an element for each modifier; one that is off gets
/// SINEW_SKIPPED.
///
/// A refusal gives the modifier's index: SINEW_ERROR_NODE_GONE if its tip bone has left the skeleton,
/// SINEW_ERROR_NOT_ADJACENT if another of its bones is no longer above that one. The whole pose is
/// then as it was, but earlier reports have been written.
///
/// @buffers modifiers[modifier_count], scratch[scratch_len], reports[modifier_count]
/// @fails BufferTooSmall, ChainTooShort, DegenerateChain, IndexOutOfRange, InvalidLimit
/// @fails InvalidOption, LowerSegmentZero, NodeGone, NotAdjacent, NotPrepared, OutOfRange
/// @fails ParentOrder, Singular, UpperSegmentZero
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_modifiers2_run(
    skeleton: *const sinew_skeleton2,
    modifiers: *const Modifier2,
    modifier_count: usize,
    scratch: *mut u32,
    scratch_len: usize,
    reports: *mut sinew_ik_report,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let mut claims = Claims::<6>::new();
            let mut skeleton = borrow_skeleton(skeleton, &mut claims)?;
            let modifiers = claims.slice(modifiers, modifier_count, &c"modifiers")?;
            let scratch = claims.slice_mut(scratch, scratch_len, &c"scratch")?;
            let reports = claims.optional_slice_mut(reports, modifier_count, &c"reports")?;
            let mut places = reports.unwrap_or_default().iter_mut();
            run_modifiers2_with(&mut skeleton, modifiers, scratch, &mut |report| {
                if let Some(place) = places.next() {
                    let skipped = sinew_ik_report { status: SINEW_SKIPPED, ..Default::default() };
                    *place = report.map_or(skipped, Into::into);
                }
            })
        })
    }
}
