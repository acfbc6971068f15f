//! Adding, removing and reparenting the nodes of a 2D skeleton, in the caller's arrays.

use super::order::Rows;
use super::rig::fault_of;
use super::{
    Bone2, BoneName, BonePose2, Inheritance, Node2, Node2Info, NodeId, NodeRole, Rig2, Skeleton2,
};
use crate::error::{ErrorKind, Result, Subject, ensure};
use crate::math::{Angle, Fx, Transform2};
use crate::skeleton::NO_PARENT;

/// Handles start above the indices, so that a modifier made for a constant rig matches none.
const FIRST_ID: u32 = 1 << 16;

/// An editor's counters, to read only. All zero is an empty skeleton.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
pub struct Editor2State {
    /// The nodes in use: bones, groups and what lies under groups.
    node_count: u16,
    /// The skeleton's bones, which are the first elements of each array.
    bone_count: u16,
    /// Moves whenever a bone joins or leaves the skeleton, or moves within it.
    revision: u32,
    /// The handles given out so far.
    issued: u32,
    reserved: u32,
}

impl Editor2State {
    /// An empty skeleton.
    pub const fn new() -> Self {
        Self { node_count: 0, bone_count: 0, revision: 0, issued: 0, reserved: 0 }
    }
}

/// A 2D skeleton whose nodes come and go. Each call takes time linear in the nodes.
///
/// Bone indices are the depth-first pre-order of the bones whose every ancestor is a bone, so an
/// edit can change them. A [`NodeId`] lasts. [`super::OwnedSkeleton2`] brings its own storage.
#[derive(Debug)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
pub struct Editor2<'a> {
    state: &'a mut Editor2State,
    bones: &'a mut [Bone2],
    pose: &'a mut [BonePose2],
    nodes: &'a mut [Node2],
}

impl<'a> Editor2<'a> {
    /// An editor over three arrays of one length, which is the most nodes that it can hold. With
    /// the state and arrays of an earlier editor, it goes on where that one stopped.
    ///
    /// # Errors
    /// `LengthMismatch`; `NotPrepared` or an error of [`Rig2::new`] if no editor left them so.
    pub fn new(
        state: &'a mut Editor2State,
        bones: &'a mut [Bone2],
        pose: &'a mut [BonePose2],
        nodes: &'a mut [Node2],
    ) -> Result<Self> {
        ensure(pose.len() == bones.len(), ErrorKind::LengthMismatch.of(&c"pose"))?;
        ensure(nodes.len() == bones.len(), ErrorKind::LengthMismatch.of(&c"nodes"))?;
        let used = bones.get(..state.node_count.into());
        let used = used.filter(|_| state.bone_count <= state.node_count);
        Rig2::new(used.ok_or(ErrorKind::NotPrepared.of(&c"state"))?)?;
        Ok(Self::unchecked(state, bones, pose, nodes))
    }

    /// For storage that only editors have written.
    pub(super) fn unchecked(
        state: &'a mut Editor2State,
        bones: &'a mut [Bone2],
        pose: &'a mut [BonePose2],
        nodes: &'a mut [Node2],
    ) -> Self {
        Self { state, bones, pose, nodes }
    }

    /// The bones, to pose and to solve.
    pub fn skeleton(&mut self, inheritance: Inheritance) -> Skeleton2<'_> {
        let again = Editor2::unchecked(self.state, self.bones, self.pose, self.nodes);
        again.into_skeleton(inheritance)
    }

    pub(super) fn into_skeleton(self, inheritance: Inheritance) -> Skeleton2<'a> {
        let count = self.bone_count();
        let rig = Rig2::unchecked(first(self.bones, count)).with_inheritance(inheritance);
        Skeleton2::from_parts(rig, first(self.pose, count), first(self.nodes, count))
    }

    /// The number of bones that have an index.
    pub const fn bone_count(&self) -> usize {
        self.state.bone_count as usize
    }

    /// A counter that moves when a bone joins or leaves the skeleton, or moves within it, and never
    /// for a group. While it stands still, bone indices hold.
    pub const fn revision(&self) -> u32 {
        self.state.revision
    }

    /// Every node: the bones in index order, and then the others.
    pub fn nodes(&self) -> impl Iterator<Item = NodeId> {
        self.used().iter().map(|node| node.id)
    }

    /// The topmost of the bones that a group above them leaves out of the skeleton.
    pub fn strays(&self) -> impl Iterator<Item = NodeId> {
        // Indices fall on the way up, so the walk ends.
        let parent = |&index: &usize| self.bones.get(index).map(|bone| usize::from(bone.parent));
        let others = self.used().iter().enumerate().skip(self.bone_count());
        others.filter_map(move |(index, node)| {
            let mut above = core::iter::successors(parent(&index), parent)
                .take_while(|&index| index >= self.bone_count())
                .map_while(|index| self.nodes.get(index));
            (node.is_group == 0 && above.all(|node| node.is_group != 0)).then_some(node.id)
        })
    }

    /// The node of a bone index.
    pub fn bone(&self, index: u16) -> Option<NodeId> {
        self.nodes().take(self.bone_count()).nth(index.into())
    }

    /// A bone's index, which holds until the revision moves.
    ///
    /// # Errors
    /// `NodeGone` or `NotABone`.
    pub fn index(&self, node: NodeId) -> Result<u16> {
        let index = self.locate(node, &c"node")?;
        ensure(index < self.bone_count(), ErrorKind::NotABone.of(&c"node")).map(|()| index as u16)
    }

    /// The first node with this name, in the order of [`Self::nodes`].
    pub fn find(&self, name: &str) -> Option<NodeId> {
        self.used().iter().find(|node| node.name.answers_to(name)).map(|node| node.id)
    }

    /// A node's name, parent and role.
    ///
    /// # Errors
    /// `NodeGone`.
    pub fn info(&self, node: NodeId) -> Result<Node2Info> {
        let mut rows = self.used().iter().zip(&*self.bones).enumerate();
        let (index, (node, bone)) = rows
            .find(|(_, (known, _))| known.id == node)
            .ok_or(ErrorKind::NodeGone.of(&c"node"))?;
        let role = match node.is_group {
            0 if index < self.bone_count() => NodeRole::Bone(index as u16),
            0 => NodeRole::LeftOut,
            _ => NodeRole::Group,
        };
        let parent = self.used().get(usize::from(bone.parent));
        Ok(Node2Info { name: node.name, parent: parent.map_or(NodeId::SKELETON, |p| p.id), role })
    }

    /// Adds a bone, at rest, as the last child of `parent`. Names may be empty and may repeat.
    ///
    /// # Errors
    /// `NodeGone`, `InvalidName` or `CapacityFull`.
    pub fn add_bone(
        &mut self,
        parent: NodeId,
        name: &str,
        rest: Transform2,
        length: Fx,
    ) -> Result<NodeId> {
        self.add(name, Bone2::new(self.locate_parent(parent)?, rest, length), false)
    }

    /// Adds a grouping node. It never renumbers a bone.
    ///
    /// # Errors
    /// `NodeGone`, `InvalidName` or `CapacityFull`.
    pub fn add_group(&mut self, parent: NodeId, name: &str) -> Result<NodeId> {
        self.add(name, Bone2 { parent: self.locate_parent(parent)?, ..Bone2::default() }, true)
    }

    /// Removes a node and everything under it.
    ///
    /// # Errors
    /// `NodeGone`.
    pub fn remove(&mut self, node: NodeId) -> Result<()> {
        let top = self.locate(node, &c"node")?;
        let mut rows = self.rows();
        let marked = rows.mark_subtree(top);
        rows.move_marked_last(marked);
        self.state.node_count -= marked;
        self.renumber(false);
        Ok(())
    }

    /// Makes a node, with everything under it, the last child of `parent`. Local transforms stay.
    ///
    /// # Errors
    /// `NodeGone`; `Cycle` if `parent` is the node or lies under it.
    pub fn reparent(&mut self, node: NodeId, parent: NodeId) -> Result<()> {
        let (top, parent) = (self.locate(node, &c"node")?, self.locate_parent(parent)?);
        let was_bone = top < self.bone_count();
        let mut rows = self.rows();
        let marked = rows.mark_subtree(top);
        ensure(!rows.is_marked(parent.into()), ErrorKind::Cycle.of(&c"parent"))?;
        if let Some(bone) = rows.bones.get_mut(top) {
            bone.parent = parent;
        }
        rows.move_marked_last(marked);
        self.renumber(was_bone);
        Ok(())
    }

    /// Gives a node another name.
    ///
    /// # Errors
    /// `NodeGone` or `InvalidName`.
    pub fn rename(&mut self, node: NodeId, name: &str) -> Result<()> {
        let (index, name) = (self.locate(node, &c"node")?, BoneName::new(name)?);
        if let Some(node) = self.nodes.get_mut(index) {
            node.name = name;
        }
        Ok(())
    }

    /// Sets a bone's rest transform. Its pose stays until it is reset.
    ///
    /// # Errors
    /// `NodeGone`; `NotABone` for a group.
    pub fn set_rest(&mut self, node: NodeId, rest: Transform2) -> Result<()> {
        self.bone_mut(node).map(|(bone, _)| bone.rest = rest)
    }

    /// Gives a bone the least and greatest angle of [`Bone2::with_limits`], or frees it.
    ///
    /// # Errors
    /// `NodeGone`; `NotABone` for a group; `InvalidLimit` for limits that fall.
    pub fn set_limits(&mut self, node: NodeId, limits: Option<(Angle, Angle)>) -> Result<()> {
        let (bone, _) = self.bone_mut(node)?;
        let free = Bone2::new(bone.parent, bone.rest, bone.length);
        let changed = limits.map_or(free, |(min, max)| free.with_limits(min, max));
        fault_of(&changed, usize::MAX).map_or(Ok(()), |fault| Err(fault.of(&c"limits")))?;
        *bone = changed;
        Ok(())
    }

    /// [`Bone2::capture_rest`] for one bone.
    ///
    /// # Errors
    /// `NodeGone`; `NotABone` for a group.
    pub fn capture_rest(&mut self, node: NodeId) -> Result<()> {
        self.bone_mut(node).map(|(bone, pose)| bone.capture_rest(pose))
    }

    /// [`Bone2::capture_rest`] for every bone that has an index.
    pub fn capture_all_rest(&mut self) {
        let count = self.bone_count();
        let bones = self.bones.iter_mut().zip(&mut *self.pose).take(count);
        bones.for_each(|(bone, pose)| bone.capture_rest(pose));
    }

    fn add(&mut self, name: &str, bone: Bone2, is_group: bool) -> Result<NodeId> {
        let (name, count) = (BoneName::new(name)?, self.state.node_count);
        let index = usize::from(count);
        let room = (self.bones.get_mut(index), self.pose.get_mut(index), self.nodes.get_mut(index));
        let id = self.state.issued.checked_add(FIRST_ID).filter(|_| count < NO_PARENT);
        let ((Some(slot), Some(pose), Some(node)), Some(id)) = (room, id.map(NodeId::from_bits))
        else {
            return Err(ErrorKind::CapacityFull.of(&c"skeleton"));
        };
        (*slot, *pose) = (bone, BonePose2::at_rest(&bone));
        *node = Node2 { id, name, is_group: is_group.into(), ..Node2::default() };
        self.state.issued += 1;
        self.state.node_count += 1;
        self.renumber(false);
        Ok(id)
    }

    /// Restores the order after an edit. Unless a bone moved, any that joins or leaves shows in
    /// the count.
    fn renumber(&mut self, bone_moved: bool) {
        let count = self.rows().number_bones();
        if bone_moved || count != self.state.bone_count {
            self.state.revision = self.state.revision.wrapping_add(1);
        }
        self.state.bone_count = count;
    }

    fn used(&self) -> &[Node2] {
        self.nodes.get(..self.state.node_count.into()).unwrap_or_default()
    }

    fn rows(&mut self) -> Rows<'_> {
        let count = self.state.node_count.into();
        Rows {
            bones: first(self.bones, count),
            pose: first(self.pose, count),
            nodes: first(self.nodes, count),
        }
    }

    fn locate(&self, node: NodeId, subject: Subject) -> Result<usize> {
        self.nodes().position(|known| known == node).ok_or(ErrorKind::NodeGone.of(subject))
    }

    fn locate_parent(&self, parent: NodeId) -> Result<u16> {
        match parent {
            NodeId::SKELETON => Ok(NO_PARENT),
            _ => self.locate(parent, &c"parent").map(|index| index as u16),
        }
    }

    fn bone_mut(&mut self, node: NodeId) -> Result<(&mut Bone2, &mut BonePose2)> {
        let index = self.locate(node, &c"node")?;
        let is_bone = self.nodes.get(index).is_some_and(|node| node.is_group == 0);
        let bone = self.bones.get_mut(index).zip(self.pose.get_mut(index));
        bone.filter(|_| is_bone).ok_or(ErrorKind::NotABone.of(&c"node"))
    }
}

fn first<T>(elements: &mut [T], count: usize) -> &mut [T] {
    elements.get_mut(..count).unwrap_or_default()
}
