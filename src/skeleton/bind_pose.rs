//! A skeleton as it stands inside its mesh.

use super::NO_PARENT;
use crate::error::{ErrorKind, Result, ensure};
use crate::math::{Affine3, Vec3};

/// The joints of a skin in the mesh's own space, for binding and unwrapping.
///
/// Unlike a [`Rig3`](super::Rig3), it takes joints in any order, so that their indices can be those
/// of a glTF skin.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
pub struct BindPose<'a> {
    parents: &'a [u16],
    frames: &'a [Affine3],
}

impl<'a> BindPose<'a> {
    /// Each joint's parent or [`NO_PARENT`], and its frame: the map from the joint's space to the
    /// mesh's, which is the inverse of its inverse bind matrix.
    ///
    /// # Errors
    /// `Empty`, `TooLarge`, `LengthMismatch`; or `IndexOutOfRange`, `Cycle` or `OutOfRange` with
    /// the joint's index.
    pub fn new(parents: &'a [u16], frames: &'a [Affine3]) -> Result<Self> {
        let count = parents.len();
        ensure(count > 0, ErrorKind::Empty.of(&c"joints"))?;
        ensure(count <= NO_PARENT.into(), ErrorKind::TooLarge.of(&c"joints"))?;
        ensure(frames.len() == count, ErrorKind::LengthMismatch.of(&c"frames"))?;
        let pose = Self { parents, frames };
        for (index, (&parent, frame)) in parents.iter().zip(frames).enumerate() {
            let known = parent == NO_PARENT || usize::from(parent) < count;
            ensure(known, ErrorKind::IndexOutOfRange.at(&c"parent of joint", index))?;
            ensure(frame.translation().in_range(), ErrorKind::OutOfRange.at(&c"joint", index))?;
            // An earlier joint is already known to lead to a root.
            let later = |joint: &u16| usize::from(*joint) >= index;
            let mut path =
                core::iter::successors(Some(index as u16), |&j| pose.parent(j).filter(later));
            ensure(path.nth(count - index).is_none(), ErrorKind::Cycle.at(&c"joint", index))?;
        }
        Ok(pose)
    }

    /// The number of joints, at least 1.
    pub const fn joint_count(&self) -> u16 {
        self.parents.len() as u16
    }

    /// The parent of a joint; `None` for a root or past the last joint.
    #[inline]
    pub fn parent(&self, joint: u16) -> Option<u16> {
        self.parents.get(usize::from(joint)).copied().filter(|&parent| parent != NO_PARENT)
    }

    /// The children of a joint, found by looking at every joint.
    pub fn children(&self, joint: u16) -> impl Iterator<Item = u16> + Clone + use<'a> {
        let pose = *self;
        (0..self.joint_count()).filter(move |&child| pose.parent(child) == Some(joint))
    }

    /// The frame of a joint, if there is such a joint.
    #[inline]
    pub fn frame(&self, joint: u16) -> Option<&'a Affine3> {
        self.frames.get(usize::from(joint))
    }

    /// Where a joint stands in the mesh, if there is such a joint.
    #[inline]
    pub fn position(&self, joint: u16) -> Option<Vec3> {
        self.frame(joint).map(Affine3::translation)
    }
}
