//! The nodes of a skeleton that can be edited: handles, records, and what can be asked of them.

use super::BoneName;

/// A node's handle. It means that node through every edit and is never used again; 0 is no node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(transparent)]
pub struct NodeId(u32);

impl NodeId {
    /// The skeleton itself, as a parent.
    pub const SKELETON: Self = Self(0);

    /// The handle with these raw bits.
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    /// The raw bits.
    pub const fn to_bits(self) -> u32 {
        self.0
    }
}

/// Room for one node of an editor. Its fields are the library's own.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
pub struct Node2 {
    pub(super) id: NodeId,
    pub(super) is_group: u16,
    pub(super) mark: u16,
    pub(super) place: u16,
    pub(super) span: u16,
    pub(super) name: BoneName,
}

/// What a node is to its skeleton.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
pub enum NodeRole {
    /// A bone whose every ancestor is a bone, with its index until the next edit.
    Bone(u16),
    /// A plain grouping node.
    Group,
    /// A bone with a group above it. It keeps its data, but has no index and is not posed.
    LeftOut,
}

/// What an editor knows of a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
pub struct Node2Info {
    /// Its name.
    pub name: BoneName,
    /// Its parent, or [`NodeId::SKELETON`].
    pub parent: NodeId,
    /// Whether it is a bone of the skeleton.
    pub role: NodeRole,
}
