//! Grid space, in which voxel centres are whole multiples of [`VOXEL`] from the first one.

use core::array::from_fn;

use crate::image::VoxelGrid;
use crate::math::kernel::{Reciprocal, mul, ratio};
use crate::math::work::V3;
use crate::math::{Fx, Vec3};
use crate::mesh::Mesh;

pub(super) const VOXEL_BITS: u32 = 8;
/// The side of a voxel.
pub(super) const VOXEL: i32 = 1 << VOXEL_BITS;

/// Empty voxels around the mesh, so that a voxel near it has all of its neighbours.
pub(super) const MARGIN: i32 = 2;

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

/// The grid with `resolution` voxels along a mesh's longest side, unless that has no length.
pub(super) fn grid_around(mesh: &Mesh<'_>, resolution: u32) -> Option<VoxelGrid> {
    let (low, high) = mesh.bounds().filter(|(low, high)| low != high)?;
    let longest = (high - low).to_bits().into_iter().fold(1, i32::max) as u32;
    let size = (longest.div_ceil(resolution.max(1)) as i32).max(1);
    let voxel = |coordinate: i32| (coordinate + size / 2).div_euclid(size);
    let min = low.to_bits().map(|coordinate| voxel(coordinate) - MARGIN);
    let max = high.to_bits().map(|coordinate| voxel(coordinate) + MARGIN);
    Some(VoxelGrid::new(min, max, Fx(size)))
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

/// From the nearest point of a segment to a point. Past either end it is exact, so that two bones
/// tie all around the joint that they share.
#[inline]
pub(super) fn offset_from([start, end]: [V3; 2], point: V3) -> V3 {
    let (bone, offset) = (end - start, point - start);
    let (along, whole) = (offset.dot_wide(bone), bone.dot_wide(bone));
    match along {
        ..=0 => offset,
        _ if along >= whole => point - end,
        _ => offset - bone.scaled(ratio(along, whole, 30)),
    }
}

/// Points along a segment, ends included, at most `spacing` apart on each axis.
pub(super) fn samples([from, to]: [V3; 2], spacing: i32) -> impl Iterator<Item = V3> + Clone {
    let longest = (to - from).to_array().into_iter().fold(0, |most, part| part.abs().max(most));
    let steps = longest / spacing.max(1) + 1;
    let (offset, fraction) = (to - from, (1 << 30) / steps.max(1));
    (0..steps).map(move |step| from + offset.scaled(step * fraction)).chain([to])
}

/// A point of a grid in the mesh's space, kept in range.
#[inline(never)]
pub(super) fn from_grid(grid: &VoxelGrid, point: V3) -> V3 {
    const LIMIT: i64 = Fx::COORDINATE_LIMIT.to_bits() as i64 - 1;
    let [x, y, z] = from_fn(|axis| {
        let offset = mul(point.to_array()[axis], grid.voxel_size.0) >> VOXEL_BITS;
        (mul(grid.min[axis], grid.voxel_size.0) + offset).clamp(-LIMIT, LIMIT) as i32
    });
    V3::new(x, y, z)
}
