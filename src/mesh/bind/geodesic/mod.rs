//! Weights from each vertex's distance to each bone through the voxelised body.
//!
//! O. Dionne and M. de Lasa, "Geodesic Voxel Binding for Production Character Meshes", 2013.

mod limbs;
mod weights;

pub(super) use limbs::lay;
pub(super) use weights::influences;

use super::field::is_body;
use super::point::{VOXEL, load};
use super::scratch::{Parts, Plan};
use super::{ranks, segments};

/// Higher than any grid, and low enough for a height to fit.
const MOST_SLICES: usize = 1 << 16;

/// Readies the voxels for each joint's sweep, once the bones are laid.
#[inline(never)]
pub(super) fn prepare(plan: &Plan, parts: &mut Parts<'_>) {
    // A part that no bone leads to follows the nearest place that one does.
    parts.field.snap(parts.points, is_body);
    parts.field.reset(weights::reach(&plan.options));
}

/// Ranks one joint at every vertex that it reaches.
#[inline(never)]
pub(super) fn measure(plan: &Plan, parts: &mut Parts<'_>, joint: u16) {
    let Parts { field, ranks, points, segments, .. } = parts;
    let is_own = |owner: &u32| *owner == joint.into();
    let Some(first) = segments.owners.iter().position(is_own) else { return };
    let count = segments.owners.iter().skip(first).take_while(|owner| is_own(owner)).count();
    let bones = segments.ends.get(first..first + count).unwrap_or_default();
    segments::seed(field, bones);
    field.sweep(&mut |_| false);

    let slice = field.shape.strides()[2];
    let height =
        |index: usize| index.checked_div(slice).unwrap_or(0).min(MOST_SLICES) as i32 * VOXEL;
    let slab = height(field.touched.start) - VOXEL..height(field.touched.end) + VOXEL;
    for (&point, ranks) in points.iter().zip(ranks.chunks_exact_mut(plan.ranks().max(1))) {
        if slab.contains(&(point[2] as i32))
            && let Some(rank) = weights::rank(field, load(point), joint, bones, &plan.options)
        {
            ranks::insert(ranks, rank);
        }
    }
    field.forget_sweep(weights::reach(&plan.options));
}
