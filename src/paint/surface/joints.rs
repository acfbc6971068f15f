//! The joint of each triangle, for texture coordinates that do not tell it.

use crate::atlas::strongest_joint;
use crate::error::{ErrorKind, Result, ensure};
use crate::mesh::bvh::index::{Tree, pick_index_len, spare_word};
use crate::mesh::{Influences, Mesh};

/// In the index's spare word, it says that a word for each triangle follows the index.
const TAG: u32 = u32::from_le_bytes(*b"JNT1");

/// The words in a picking index that also holds the joint of each triangle.
pub const fn pick_index_with_joints_len(triangle_count: usize) -> usize {
    pick_index_len(triangle_count).saturating_add(triangle_count)
}

/// Adds to a built index of [`pick_index_with_joints_len`] words the joint with the most weight on
/// each triangle. Refitting keeps them, and building again forgets them.
///
/// A [`Hit`](super::Hit) then names that joint, and every `joint` option means it, in place of the
/// joint of a tile. So a stroke can be held to one joint on any texture coordinates.
///
/// # Errors
/// `BufferTooSmall`; `NotPrepared`; `LengthMismatch` unless each vertex has influences.
pub fn assign_pick_joints(
    mesh: &Mesh<'_>,
    influences: &Influences<'_>,
    index: &mut [u32],
) -> Result<()> {
    let count = mesh.triangles().len();
    Tree::new(index, count)?;
    let matches = influences.len() == mesh.positions().len();
    ensure(matches, ErrorKind::LengthMismatch.of(&c"influences"))?;
    let joints = index.get_mut(pick_index_len(count)..pick_index_with_joints_len(count));
    let joints = joints.ok_or(ErrorKind::BufferTooSmall.of(&c"index"))?;
    for (joint, corners) in joints.iter_mut().zip(mesh.triangles()) {
        let strongest = strongest_joint(influences, corners.map(|vertex| vertex as usize));
        *joint = strongest.unwrap_or(0).into();
    }
    index.get_mut(spare_word(count)).into_iter().for_each(|word| *word = TAG);
    Ok(())
}

/// The joints that a built index holds, if any.
pub(super) fn assigned(index: &[u32], count: usize) -> Result<Option<&[u32]>> {
    if index.get(spare_word(count)) != Some(&TAG) {
        return Ok(None);
    }
    let joints = index.get(pick_index_len(count)..pick_index_with_joints_len(count));
    joints.map(Some).ok_or(ErrorKind::BufferTooSmall.of(&c"index"))
}
