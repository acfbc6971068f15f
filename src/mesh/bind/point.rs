//! Grid space, in which voxel centres are whole multiples of [`VOXEL`] from the first one.

use core::array::from_fn;

use crate::image::VoxelGrid;
use crate::math::Vec3;
use crate::math::kernel::{Reciprocal, mul};
use crate::math::work::V3;

pub(super) const VOXEL_BITS: u32 = 8;
/// The side of a voxel.
pub(super) const VOXEL: i32 = 1 << VOXEL_BITS;

/// Coordinates are kept within this, far outside any grid, so that no arithmetic overflows.
const FAR: i32 = 1 << 22;

/// A point as it lies in the scratch.
pub(super) type Stored = [u32; 3];

#[inline]
pub(super) fn load(point: Stored) -> V3 {
    let [x, y, z] = point.map(|word| (word as i32).clamp(-FAR, FAR));
    V3::new(x, y, z)
}

#[inline]
pub(super) fn store(point: V3) -> Stored {
    point.to_array().map(|coordinate| coordinate as u32)
}

/// The map from the mesh's space to a grid's.
pub(super) fn to_grid(grid: VoxelGrid) -> impl Fn(Vec3) -> V3 + Copy {
    let inverse = Reciprocal::of(grid.voxel_size.0 as u64);
    move |position| {
        load(from_fn(|axis| {
            let offset =
                i64::from(position.to_bits()[axis]) - mul(grid.min[axis], grid.voxel_size.0);
            let scaled = inverse.map_or(0, |inverse| inverse.times_wide(offset, VOXEL_BITS as i32));
            scaled.clamp((-FAR).into(), FAR.into()) as u32
        }))
    }
}

/// The centre of the voxel that holds a point.
#[inline]
pub(super) fn center(point: V3) -> V3 {
    point.map(|coordinate| (coordinate + VOXEL / 2) & -VOXEL)
}

/// Points along a segment, ends included, at most `spacing` apart on each axis.
pub(super) fn samples([from, to]: [V3; 2], spacing: i32) -> impl Iterator<Item = V3> + Clone {
    let longest = (to - from).to_array().into_iter().fold(0, |most, part| part.abs().max(most));
    let steps = longest / spacing.max(1) + 1;
    let (offset, share) = (to - from, (1 << 30) / steps.max(1));
    (0..steps).map(move |step| from + offset.scaled(step * share)).chain([to])
}
