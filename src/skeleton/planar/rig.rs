//! The checked, constant side of a 2D skeleton.

use super::{Bone2, BoneName, BonePose2};
use crate::error::{ErrorKind, Result, ensure};
use crate::skeleton::NO_PARENT;

/// How a bone takes on its parent's transform. The two agree under uniform positive scale.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
pub enum Inheritance {
    /// world = parent × translate × rotate × scale, as in most engines. A parent's non-uniform
    /// scale shears its children, and a mirror reverses their rotations.
    #[default]
    Matrix,
    /// Rotations add and scales multiply on each axis, so nothing shears. A child's offset is
    /// scaled by its parent's world scale and then rotated by its parent's world rotation.
    Components,
}

/// A hierarchy of 2D bones in which every parent comes before its children.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
pub struct Rig2<'a> {
    bones: &'a [Bone2],
    names: &'a [BoneName],
    inheritance: Inheritance,
}

impl<'a> Rig2<'a> {
    /// Checks the hierarchy and the limits, in time linear in the bones.
    ///
    /// # Errors
    /// `TooLarge` past 65535 bones; `ParentOrder`; `InvalidLimit` for limits that fall.
    pub const fn new(bones: &'a [Bone2]) -> Result<Self> {
        if bones.len() > NO_PARENT as usize {
            return Err(ErrorKind::TooLarge.of(&c"bones"));
        }
        let mut index = 0;
        while index < bones.len() {
            if let Some(fault) = fault_of(&bones[index], index) {
                return Err(fault.at(&c"bone", index));
            }
            index += 1;
        }
        Ok(Self::unchecked(bones))
    }

    /// For bones that have passed [`Self::new`].
    pub(super) const fn unchecked(bones: &'a [Bone2]) -> Self {
        Self { bones, names: &[], inheritance: Inheritance::Matrix }
    }

    /// The same rig with another way to inherit.
    #[must_use]
    pub const fn with_inheritance(self, inheritance: Inheritance) -> Self {
        Self { inheritance, ..self }
    }

    /// The same rig with a name for each bone.
    ///
    /// # Errors
    /// `LengthMismatch`.
    pub const fn with_names(self, names: &'a [BoneName]) -> Result<Self> {
        if names.len() != self.bones.len() {
            return Err(ErrorKind::LengthMismatch.of(&c"names"));
        }
        Ok(Self { names, ..self })
    }

    /// The bones.
    pub const fn bones(&self) -> &'a [Bone2] {
        self.bones
    }

    /// The bones' names; empty if they have none.
    pub const fn names(&self) -> &'a [BoneName] {
        self.names
    }

    /// How the bones inherit.
    pub const fn inheritance(&self) -> Inheritance {
        self.inheritance
    }

    /// The first bone with this name.
    pub fn find(&self, name: &str) -> Option<u16> {
        BoneName::find(self.names, name)
    }

    /// The parent of a bone; `None` for a root or past the last bone.
    #[inline]
    pub fn parent(&self, bone: u16) -> Option<u16> {
        self.bones.get(usize::from(bone)).map(|bone| bone.parent).filter(|&p| p != NO_PARENT)
    }

    /// A bone, then its parent, and so on up to its root. Nothing past the last bone.
    pub fn path_to_root(&self, bone: u16) -> impl Iterator<Item = u16> + Clone + use<'a> {
        let bones = self.bones;
        let existing = move |bone: u16| (usize::from(bone) < bones.len()).then_some(bone);
        core::iter::successors(existing(bone), move |&bone| {
            existing(bones.get(usize::from(bone))?.parent)
        })
    }

    /// Starts a pose: every bone at rest, at its rig's length.
    ///
    /// # Errors
    /// `LengthMismatch` unless `pose` has one element for each bone.
    pub fn rest_pose(&self, pose: &mut [BonePose2]) -> Result<()> {
        self.check_pose(pose)?;
        pose.iter_mut().zip(self.bones).for_each(|(pose, bone)| *pose = BonePose2::at_rest(bone));
        Ok(())
    }

    pub(super) fn check_pose(&self, pose: &[BonePose2]) -> Result<()> {
        ensure(pose.len() == self.bones.len(), ErrorKind::LengthMismatch.of(&c"pose"))
    }
}

pub(super) const fn fault_of(bone: &Bone2, index: usize) -> Option<ErrorKind> {
    if bone.parent != NO_PARENT && bone.parent as usize >= index {
        Some(ErrorKind::ParentOrder)
    } else if bone.reserved != 0 {
        Some(ErrorKind::ReservedNotZero)
    } else if bone.limited > 1 {
        Some(ErrorKind::UnknownConstant)
    } else if bone.limited == 1 && bone.min_angle.0 > bone.max_angle.0 {
        Some(ErrorKind::InvalidLimit)
    } else {
        None
    }
}
