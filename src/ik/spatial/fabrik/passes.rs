//! The two passes of FABRIK over a tree of rigid bodies, each a joint with its children's offsets.
//!
//! Only the pass from the root decides the pose, and it builds that from legal local rotations, so
//! lengths and limits hold whatever the other pass asks for.

use super::nodes::{BEST, BONE, LOCAL, Nodes, POSITION, TARGET, TWIST, WORLD};
use super::search::{Body, Gaps};
use super::{FabrikJoint, FabrikLimit};
use crate::math::kernel::{Reciprocal, leading_zeros, mul_unsigned, saturate, shrink};
use crate::math::work::{BlockExponent, V3};
use crate::math::{Angle, Quat};

/// A checked tree, with its root's first place as origin. The scaling brings its reach and its targets
/// under 2²⁷, so that every position stays under 2²⁹.
pub(super) struct Tree<'a> {
    pub joints: &'a [FabrikJoint],
    pub nodes: Nodes<'a>,
    pub scaling: BlockExponent,
    pub free_root: bool,
    /// Where the root was in the best pose.
    pub best_root: V3,
}

impl Tree<'_> {
    fn offset(&self, joint: usize) -> V3 {
        self.joints.get(joint).map_or(V3::ZERO, |joint| self.scaling.offset_in(joint.offset.into()))
    }

    /// Puts a joint where its parent holds it, and gives the space that it rotates in.
    fn attach(&mut self, index: usize, joint: &FabrikJoint) -> Quat {
        if index == 0 {
            return joint.unit_frame();
        }
        let parent = usize::from(joint.parent);
        let world = self.nodes.get(parent, WORLD);
        let position = self.nodes.get(parent, POSITION) + world.rotate_offset(self.offset(index));
        self.nodes.set(index, POSITION, position);
        world.compose(joint.unit_frame())
    }

    fn set_rotation(&mut self, index: usize, frame: Quat, local: Quat) {
        self.nodes.set(index, LOCAL, local);
        self.nodes.set(index, WORLD, frame.compose(local).renormalized());
    }

    /// Forward kinematics from the local rotations, with the root at `root`.
    pub fn pose(&mut self, root: V3) {
        self.nodes.set(0, POSITION, root);
        for (index, joint) in self.joints.iter().enumerate() {
            let frame = self.attach(index, joint);
            self.set_rotation(index, frame, self.nodes.get(index, LOCAL));
        }
    }

    /// A joint's orientation, rotated about the joint to point its children's offsets at where those
    /// children are. One step is exact for one child; a fork takes a few to balance its children.
    ///
    /// With a `hinge`, an axis in the joint's own space, it rotates about that alone.
    fn aimed(&self, joint: usize, mut world: Quat, hinge: Option<V3>) -> Quat {
        let (pivot, hinge) =
            (self.nodes.get(joint, POSITION), hinge.map(|axis| world.rotate_offset(axis)));
        let seen = |offset: V3| hinge.map_or(offset, |axis| offset.across(axis));
        for _ in 0..if self.nodes.only_child(joint).is_some() { 1 } else { 4 } {
            let mut rotation = [0_i64; 4];
            for child in self.nodes.children(joint) {
                let from = seen(world.rotate_offset(self.offset(child)));
                let to = seen(self.nodes.get(child, POSITION) - pivot);
                let [x, y, z] = from.cross_wide(to);
                let w = mul_unsigned(from.length(), to.length()) as i64 + from.dot_wide(to);
                rotation
                    .iter_mut()
                    .zip([x, y, z, w])
                    .for_each(|(sum, part)| *sum = sum.saturating_add(part));
            }
            world = Quat::from_bits(shrink(rotation).0).to_unit().compose(world);
        }
        world.renormalized()
    }

    /// Hangs each joint from its children, starting with the ends on their targets.
    fn reach_from_ends(&mut self) {
        for (joint, own) in self.joints.iter().enumerate().rev() {
            if self.nodes.is_end(joint) {
                self.nodes.set(joint, POSITION, self.nodes.get(joint, TARGET));
                continue;
            }
            // A hinge keeps to its plane, unless the joint above it is free to rotate that.
            let above = self.joints.get(usize::from(own.parent));
            let hinge = own.bending_axis(self.nodes.get(joint, BONE)).filter(|_| {
                above.is_none_or(|above| {
                    above.bending_axis(self.nodes.get(own.parent.into(), BONE)).is_some()
                })
            });
            let mut world = self.aimed(joint, self.nodes.get(joint, WORLD), hinge);
            if hinge.is_none()
                && let Some(child) = self.nodes.only_child(joint)
                && let Some(below) = self.joints.get(child).filter(|below| below.limit.kind != 0)
            {
                let (frame, child_world) = (below.unit_frame(), self.nodes.get(child, WORLD));
                let local = world.compose(frame).inverse().compose(child_world);
                let held = below.hold(local, self.nodes.get(child, BONE));
                world = child_world.compose(frame.compose(held).inverse()).renormalized();
            }
            let hung =
                |child| self.nodes.get(child, POSITION) - world.rotate_offset(self.offset(child));
            let position = mean(self.nodes.children(joint).map(hung));
            self.nodes.set(joint, POSITION, position);
            self.nodes.set(joint, WORLD, world);
        }
    }

    /// Attaches each joint to its parent again, and aims it at where its children were hung.
    fn reach_from_root(&mut self) {
        if !self.free_root {
            self.nodes.set(0, POSITION, V3::ZERO);
        }
        for (index, joint) in self.joints.iter().enumerate() {
            let frame = self.attach(index, joint);
            if self.nodes.is_end(index) {
                continue;
            }
            let bone = self.nodes.get(index, BONE);
            let hinge = joint.bending_axis(bone);
            let start = match hinge {
                Some(_) => frame.compose(self.nodes.get(index, LOCAL)),
                None => self.nodes.get(index, WORLD),
            };
            let mut local =
                joint.hold(frame.inverse().compose(self.aimed(index, start, hinge)), bone);
            if self.keeps_twist(index, joint) {
                local = swing_from_rest(joint, local, bone).compose(self.nodes.get(index, TWIST));
            }
            self.set_rotation(index, frame, local.renormalized());
        }
    }

    /// A ball keeps its twist unless that steers a fork or the plane of a hinge.
    fn keeps_twist(&self, index: usize, joint: &FabrikJoint) -> bool {
        let is_ball = |joint: &FabrikJoint| joint.limit.kind != FabrikLimit::HINGE;
        let child = self.nodes.only_child(index).and_then(|child| self.joints.get(child));
        is_ball(joint) && child.is_some_and(is_ball)
    }

    fn gap(&self, end: usize) -> V3 {
        self.nodes.get(end, TARGET) - self.nodes.get(end, POSITION)
    }
}

/// The shortest rotation from a bone's rest direction to the one that `rotation` gives it.
pub(super) fn swing_from_rest(joint: &FabrikJoint, rotation: Quat, bone: V3) -> Quat {
    if bone == V3::ZERO {
        Quat::IDENTITY
    } else {
        Quat::arc(joint.unit_rest().rotate_offset(bone), rotation.rotate_offset(bone))
    }
}

fn mean(points: impl Iterator<Item = V3>) -> V3 {
    let (mut sum, mut count) = ([0_i64; 3], 0);
    for point in points {
        sum.iter_mut().zip(point.to_array()).for_each(|(sum, part)| *sum += i64::from(part));
        count += 1;
    }
    let inverse = Reciprocal::of(count).filter(|_| count > 1);
    let [x, y, z] =
        sum.map(|sum| saturate(inverse.map_or(sum, |inverse| inverse.times_wide(sum, 0))));
    V3::new(x, y, z)
}

impl Body for Tree<'_> {
    fn iterate(&mut self) -> Gaps {
        self.reach_from_ends();
        self.reach_from_root();
        if self.free_root {
            let root =
                self.nodes.get(0, POSITION) + mean(self.nodes.ends().map(|end| self.gap(end)));
            self.pose(root);
        }
        self.nodes.ends().map(|end| self.gap(end).length_squared()).fold(
            Gaps::default(),
            |gaps, gap| Gaps { sum: gaps.sum.saturating_add(gap), largest: gaps.largest.max(gap) },
        )
    }

    fn keep(&mut self) {
        self.best_root = self.nodes.get(0, POSITION);
        (0..self.joints.len())
            .for_each(|joint| self.nodes.set(joint, BEST, self.nodes.get(joint, LOCAL)));
    }

    #[cold]
    fn shake(&mut self, attempt: u32, _: Gaps) {
        // About a third of a turn, shared among the joints.
        let angle =
            Angle(Angle::QUARTER_TURN.0 >> (31 - leading_zeros(self.joints.len() as u32 | 1)));
        for (index, joint) in self.joints.iter().enumerate() {
            if !self.nodes.is_end(index) {
                let shaken = joint.shaken(
                    self.nodes.get(index, LOCAL),
                    self.nodes.get(index, BONE),
                    attempt,
                    angle,
                );
                self.nodes.set(index, LOCAL, shaken);
            }
        }
        self.pose(self.nodes.get(0, POSITION));
    }
}
