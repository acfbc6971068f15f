//! From distances to weights. A rank's score is the logarithm of the distance.

use crate::math::kernel::{exp2, log2, mul};
use crate::math::work::V3;
use crate::mesh::bind::field::{Field, REACHED, STEP, distance, is_body, nearest};
use crate::mesh::bind::options::BindOptions;
use crate::mesh::bind::point::{Stored, VOXEL, load};
use crate::mesh::bind::ranks::NO_RANK;
use crate::mesh::{FULL_WEIGHT, Influence, MAX_INFLUENCES, Strongest};

/// The fraction bits of a rank's logarithm.
const LOG_BITS: u32 = 11;

/// A joint whose weight would be under 2⁻⁶ of the nearest joint's gets none, so its sweep can stop.
const CUTOFF_BITS: i32 = 6;
const WHOLE_BITS: i32 = 24;

/// Steps between neighbours overstate a straight line by up to 290/256.
const DETOUR: u32 = 290;

/// For a cell, the distance from which a joint no longer matters to it.
pub(super) fn reach(options: &BindOptions) -> impl Fn(u32) -> u32 + Copy + use<> {
    let exponent = (i64::from(CUTOFF_BITS) << 48) / i64::from(options.falloff.0.max(1));
    let ratio = (exp2(exponent, 8) as u32 * DETOUR) >> 8;
    let smoothing = (options.smoothing.0 as u32 * STEP) >> 16;
    move |cell| {
        if is_body(cell) {
            (((nearest(cell) + smoothing) * ratio) >> 8) - smoothing + STEP
        } else {
            0
        }
    }
}

/// The rank of a joint at a point, if the sweep from its bones has reached there.
#[inline]
pub(super) fn rank(
    field: &Field<'_>,
    point: V3,
    joint: u16,
    bones: &[[Stored; 2]],
    options: &BindOptions,
) -> Option<u32> {
    let corners = field.corners(point);
    corners.clone().find(|&(_, cell, _)| cell & REACHED != 0)?;
    let body = corners.filter(|&(_, cell, _)| is_body(cell));
    let (sum, total) = body.fold((0, 0), |(sum, total), (_, cell, weight)| {
        (sum + distance(cell) * weight, total + weight)
    });
    // Where a bone is in plain sight, the straight line is the true distance, and owes nothing to
    // the grid. The path, less the most that voxels can add to it, takes over where it is not.
    let path =
        (u64::from(sum) << 16).checked_div(u64::from(total) * u64::from(STEP * DETOUR))? as u32;
    let straight = bones.iter().map(|bone| distance_to(bone.map(load), point)).min()?;
    let length =
        straight.max(path.saturating_sub(VOXEL as u32 / 2)) + (options.smoothing.0 as u32 >> 8) + 1;
    Some(((log2(length) >> (32 - LOG_BITS)) as u32) << 16 | u32::from(joint))
}

fn distance_to([start, end]: [V3; 2], point: V3) -> u32 {
    let (bone, offset) = (end - start, point - start);
    let (along, whole) = (offset.dot_wide(bone), bone.dot_wide(bone));
    let fraction = (along.min(whole).max(0) << 14).checked_div(whole).unwrap_or(0);
    (offset - bone.scaled((fraction as i32) << 16)).length()
}

/// A vertex's influences, unless it has no rank.
pub fn influences(ranks: &[u32], options: &BindOptions) -> Option<[Influence; MAX_INFLUENCES]> {
    let (&first, (&left_out, kept)) =
        (ranks.first().filter(|&&first| first != NO_RANK)?, ranks.split_last()?);
    let weight = |rank: u32| {
        let further = (rank >> 16).saturating_sub(first >> 16) as i32;
        exp2(-mul(further, options.falloff.0) << (16 - LOG_BITS), WHOLE_BITS) as u32
    };
    // Measuring from the first joint that is left out brings each joint in from 0, with no seam.
    let zero =
        if left_out == NO_RANK { 0 } else { weight(left_out) }.max(1 << (WHOLE_BITS - CUTOFF_BITS));
    let mut strongest = Strongest::new(kept.len());
    // The nearest joint keeps a weight even where all are equally near.
    strongest.offer(first as u16, (1_u32 << WHOLE_BITS).saturating_sub(zero) + 1);
    for &rank in kept.iter().skip(1).filter(|&&rank| rank != NO_RANK) {
        strongest.offer(rank as u16, weight(rank).saturating_sub(zero));
    }
    Some(strongest.rounded(FULL_WEIGHT))
}
