//! The bones, as segments in grid space.

use super::field::Field;
use super::point::{Stored, VOXEL, load, samples, store};
use super::words::take;
use crate::math::work::V3;

const NO_OWNER: u32 = u32::MAX;

/// A joint is the end of one bone from its parent, and starts at most one more.
const PER_JOINT: usize = 2;

pub(super) struct Segments<'a> {
    /// The ends of each bone. A joint's bones lie together.
    pub ends: &'a mut [[Stored; 2]],
    /// Each bone's joint, in the low half.
    pub owners: &'a mut [u32],
    /// How many have been laid. It is not stored; past the last, no joint is the owner.
    pub count: usize,
}

impl<'a> Segments<'a> {
    pub const fn len(joint_count: usize) -> usize {
        7 * PER_JOINT * joint_count
    }

    pub fn carve(mut words: &'a mut [u32]) -> Self {
        let count = words.len() / 7;
        let owners = take(&mut words, count);
        Self { ends: words.as_chunks_mut().0.as_chunks_mut().0, owners, count: 0 }
    }

    pub fn clear(&mut self) {
        self.owners.fill(NO_OWNER);
        self.count = 0;
    }

    pub fn push(&mut self, owner: u32, bone: [V3; 2]) {
        if let Some(slots) = self.ends.get_mut(self.count).zip(self.owners.get_mut(self.count)) {
            (*slots.0, *slots.1) = (bone.map(store), owner);
            self.count += 1;
        }
    }

    /// The owner and the ends of each bone that has been laid.
    pub fn iter(&self) -> impl Iterator<Item = (u32, [V3; 2])> {
        let all = self.owners.iter().zip(self.ends.iter()).take(self.count);
        all.map(|(&owner, &[start, end])| (owner, [load(start), load(end)]))
    }

    /// Sweeps the voxels from the bones from `first` on.
    pub fn sweep(&self, field: &mut Field<'_>, first: usize) {
        seed(field, self.ends.get(first..self.count).unwrap_or_default());
        field.sweep(&mut |_| false);
    }
}

/// Seeds the next sweep along some bones.
#[inline(never)]
pub(super) fn seed(field: &mut Field<'_>, bones: &[[Stored; 2]]) {
    for point in bones.iter().flat_map(|bone| samples(bone.map(load), VOXEL / 2)) {
        if let Some((index, _)) = field.solid_near(point) {
            field.seed(index);
        }
    }
}
