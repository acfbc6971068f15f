//! Refusing a skeleton in another unit or another place than its mesh.
//!
//! It has to pass a hat with a whole skeleton and a body with only a jaw's, so it catches only what
//! no weights could be right for.

use crate::error::{ErrorKind, Result, ensure};
use crate::image::VoxelGrid;
use crate::math::work::V3;
use crate::mesh::bind::point::{VOXEL, offset_from, to_grid};
use crate::skeleton::BindPose;

/// A skeleton is a speck if the mesh is this many times its size. Inches for metres give 39.
const SPECK_RATIO: u32 = 24;
/// A bone can be this many times the size of a mesh that is on it.
const LONGEST_BONE: u32 = 16;
/// Fewer joints than this can be a pivot and its handle, of any size.
const FEWEST_FOR_A_SIZE: u16 = 4;

#[inline(never)]
pub fn check_fit(grid: &VoxelGrid, pose: &BindPose<'_>) -> Result<()> {
    let [x, y, z] = grid.size().map(|side| side as i32 * VOXEL);
    let (center, size) = (V3::new(x / 2, y / 2, z / 2), x.max(y).max(z) as u32);
    let place = |joint| pose.position(joint).map_or(V3::ZERO, to_grid(*grid));
    let joints = 0..pose.joint_count();
    let is_few = joints.end < FEWEST_FOR_A_SIZE;

    let is_unlinked = is_few || joints.clone().all(|joint| pose.parent(joint).is_none());
    let (mut is_near, mut reach) = (false, 0);
    for joint in joints {
        let link @ [from, to] = [place(pose.parent(joint).unwrap_or(joint)), place(joint)];
        // A root lies at the origin in any unit, so neither it nor a vast link from it counts.
        let counts = is_unlinked || (1..=size * LONGEST_BONE).contains(&(to - from).length());
        is_near |= counts && offset_from(link, center).length() <= size;
        reach = reach.max((to - place(0)).length());
    }
    let fits = is_near && (is_few || reach * SPECK_RATIO >= size);
    ensure(fits, ErrorKind::SkeletonOutsideMesh.of(&c"pose"))
}
