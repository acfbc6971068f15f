//! Keeping an editor's three arrays in order, in place and in linear time.
//!
//! The skeleton's bones come first, in depth-first pre-order, and then groups and whatever lies
//! under them. Throughout, a parent comes before its children and siblings keep their order. Each
//! move sets every node's `place` and then permutes the arrays to match.

use super::{Bone2, BonePose2, Node2};

/// The nodes in use. All three are of one length, at most 65535, with parents before children.
pub(super) struct Rows<'a> {
    pub bones: &'a mut [Bone2],
    pub pose: &'a mut [BonePose2],
    pub nodes: &'a mut [Node2],
}

impl Rows<'_> {
    /// Marks a node and all below it, and returns how many they are.
    pub fn mark_subtree(&mut self, top: usize) -> u16 {
        self.mark(|index, _, parent| index == top || parent == Some(true))
    }

    pub fn is_marked(&self, index: usize) -> bool {
        self.nodes.get(index).is_some_and(|node| node.mark != 0)
    }

    /// Moves the `marked` nodes behind all others.
    pub fn move_marked_last(&mut self, marked: u16) {
        let mut next = [0, self.nodes.len() as u16 - marked];
        for node in &mut *self.nodes {
            node.place = take(&mut next[usize::from(node.mark != 0)], 1);
        }
        self.permute();
    }

    /// Moves the skeleton's bones to the front in pre-order, and returns how many they are.
    pub fn number_bones(&mut self) -> u16 {
        let count = self.mark(|_, node, parent| node.is_group == 0 && parent != Some(false));

        // `span` first counts the bones of a subtree, and then holds its next free place.
        self.nodes.iter_mut().for_each(|node| node.span = node.mark);
        for (index, bone) in self.bones.iter().enumerate().rev() {
            let span = self.nodes.get(index).map_or(0, |node| node.span);
            if let Some(parent) = self.nodes.get_mut(usize::from(bone.parent)) {
                parent.span += span;
            }
        }
        let (mut next_root, mut next_other) = (0, count);
        for (index, bone) in self.bones.iter().enumerate() {
            let Some((earlier, [node, ..])) = self.nodes.split_at_mut_checked(index) else { break };
            node.place = match earlier.get_mut(usize::from(bone.parent)) {
                _ if node.mark == 0 => take(&mut next_other, 1),
                Some(parent) => take(&mut parent.span, node.span),
                None => take(&mut next_root, node.span),
            };
            node.span = node.place + 1;
        }
        self.permute();
        count
    }

    /// Marks by a rule on a node's index, its record and its parent's mark; returns how many.
    fn mark(&mut self, rule: impl Fn(usize, &Node2, Option<bool>) -> bool) -> u16 {
        let mut count = 0;
        for (index, bone) in self.bones.iter().enumerate() {
            let parent = self.nodes.get(usize::from(bone.parent)).map(|parent| parent.mark != 0);
            if let Some(node) = self.nodes.get_mut(index) {
                node.mark = rule(index, node, parent).into();
                count += node.mark;
            }
        }
        count
    }

    fn permute(&mut self) {
        for bone in &mut *self.bones {
            if let Some(parent) = self.nodes.get(usize::from(bone.parent)) {
                bone.parent = parent.place;
            }
        }
        // The places are all different, so each swap puts one node where it will stay.
        for index in 0..self.nodes.len() {
            while let Some(place) = self.nodes.get(index).map(|node| usize::from(node.place))
                && swap(self.nodes, index, place)
            {
                swap(self.bones, index, place);
                swap(self.pose, index, place);
            }
        }
    }
}

/// The next free place, after setting `count` aside.
fn take(next: &mut u16, count: u16) -> u16 {
    core::mem::replace(next, *next + count)
}

/// Whether there were two different elements to swap.
fn swap<T>(elements: &mut [T], a: usize, b: usize) -> bool {
    elements.get_disjoint_mut([a, b]).map(|[a, b]| core::mem::swap(a, b)).is_ok()
}
