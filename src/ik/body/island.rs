//! Goals that share moving joints, and their forward kinematics.

use super::goal::{Goal, GoalKind, Priority};
use super::hinges::Place;
use super::scratch::{Degree, Lists, Node, Task};
use super::space::{ROUNDING, Space, choose_space};
use super::tree::{Request, goal_of, length_count, orient, values_from};
use crate::ik::dls::{Column, Frame, Kept, root};
use crate::math::kernel::{ONE, ratio};
use crate::math::lanes::run_on_vectors;
use crate::math::work::V3;
use crate::math::{Fx, Quat};
use crate::skeleton::limits::Limits;
use crate::skeleton::{JointKind, JointMotion, JointValue};

/// A distance under 2^−this of the span is not acted on, nor an arc under half of that.
const RESOLUTION_BITS: u32 = 17;

/// Nor is a distance of this many bits of `Fx`, to which a target and a slide are each rounded.
const LEAST_RESOLUTION: i32 = 2;

pub(super) struct Island<'a> {
    pub request: &'a Request<'a>,
    pub label: u32,
    pub nodes: &'a mut [Node],
    pub joint_of_value: &'a [u32],
    /// Its joints, parents first.
    pub joints: &'a [u32],
    pub degrees: &'a mut [Degree],
    pub columns: &'a mut [Column],
    pub values: &'a mut [JointValue],
    /// By priority, and then those with no weight.
    pub tasks: &'a mut [Task],
    /// Where the tasks of each priority end. The first has some, unless none has a weight.
    pub level_ends: [usize; 2],
    /// Whether every value is that of a hinge or a length.
    pub is_all_ranged: bool,
    pub space: Space,
}

impl<'a> Island<'a> {
    /// Lists the joints and the goals that have this label. [`Self::scale_in`] and `load` must follow.
    #[inline(always)]
    pub fn gather(
        request: &'a Request<'a>,
        label: u32,
        nodes: &'a mut [Node],
        joint_of_value: &'a [u32],
        scratch: &'a mut Lists<'_>,
    ) -> Option<Self> {
        let (joint_count, value_count) = list_joints(request, label, nodes, scratch.joints);
        let [high, weighted, all] = list_tasks(request, label, nodes, scratch.tasks);
        let (joints, tasks) = (scratch.joints.get(..joint_count)?, scratch.tasks.get_mut(..all)?);
        Some(Self {
            space: choose_space(request, nodes, joints, tasks, value_count),
            is_all_ranged: true,
            level_ends: [if high == 0 { weighted } else { high }, weighted],
            degrees: scratch.degrees.get_mut(..value_count)?,
            columns: scratch.columns.get_mut(..value_count)?,
            values: scratch.values.get_mut(..value_count)?,
            request,
            label,
            nodes,
            joint_of_value,
            joints,
            tasks,
        })
    }

    /// Takes the nodes' positions to the island's scale, and sets how exact each task must be.
    #[inline(never)]
    pub fn scale_in(&mut self) {
        let space = &self.space;
        for &joint in self.joints {
            let Some(node) = self.nodes.get_mut(joint as usize) else { continue };
            node.position = if node.is_placeless() {
                V3::ZERO
            } else if node.is(Node::ANCHORED) {
                space.scaling.offset_in(node.position - space.base)
            } else {
                node.position.map(|length| space.length_in(length, node.parent_scale))
            };
        }
        let finest = space.span >> RESOLUTION_BITS;
        for task in self.tasks.iter_mut() {
            let is_position = goal_of(self.request, task).kind() == GoalKind::Position;
            let resolution = if is_position {
                finest.max(space.scaling.length_in(LEAST_RESOLUTION))
            } else {
                finest >> 1
            };
            task.resolution = resolution.max(ROUNDING);
        }
    }

    /// Forward kinematics: places every node, and notes each value's pivot and axis.
    #[inline(always)]
    pub fn place(&mut self) {
        run_on_vectors(Place(self)).unwrap_or_else(|Place(all)| all.place_joints(all.joints));
    }

    /// The definition of [`Self::place`], for some joints whose parents are placed.
    #[inline(never)]
    pub fn place_joints(&mut self, joints: &[u32]) {
        for &joint in joints {
            let (joint, request) = (joint as usize, self.request);
            let halves = self.nodes.split_at_mut_checked(joint);
            let Some((above, [node, ..])) = halves else { continue };
            if node.is(Node::STATIONARY) {
                node.frame.origin = node.position;
                continue;
            }
            let parent = above.get(request.parent(joint));
            let from = parent.map_or(&Frame::BASE, |parent| &parent.frame);
            node.frame.origin = match parent {
                Some(parent) if node.is(Node::CARRIED) => {
                    node.position + (from.origin - parent.position)
                }
                _ if node.is(Node::ANCHORED) => node.position,
                _ => from.origin + from.outward(node.position),
            };
            // Axis by axis, since a Cortex-M0 would call `memmove`.
            let [x, y, z] = from.axes;
            node.frame.axes =
                [V3::new(x.x, x.y, x.z), V3::new(y.x, y.y, y.z), V3::new(z.x, z.y, z.z)];
            let motion = request.motion(joint);
            if !node.is(Node::ROTATED | Node::DISTORTS) {
                // Most joints need no more than this.
                let first = node.first_column as usize;
                match (motion.kind(), self.values.get(first), self.columns.get_mut(first)) {
                    (JointKind::Fixed, ..) => continue,
                    (JointKind::Hinge, Some(angle), Some(column)) => {
                        let axis = node.frame.follow_hinge(motion, angle.0);
                        column.set_twist(node.frame.origin, axis);
                        continue;
                    }
                    _ => {}
                }
            }
            let own = values_from(node.first_column, motion);
            let values = self.values.get(own.clone()).unwrap_or_default();
            let columns = self.columns.get_mut(own).unwrap_or_default();
            if length_count(motion) > 0 {
                travel(&self.space, motion, node, values, columns);
            }
            orient(request, joint, node, values, columns);
        }
    }

    /// The index among the island's values of one of the articulation's, and its joint.
    pub fn column_of(&self, value: u16) -> Option<(usize, usize)> {
        let joint = *self.joint_of_value.get(usize::from(value))? as usize;
        let node = self.nodes.get(joint).filter(|node| node.island == self.label)?;
        Some(((node.first_column + u32::from(value) - node.first_value) as usize, joint))
    }
}

/// Moves a frame that has its parent's axes by how far its joint has travelled in this call.
#[inline(never)]
fn travel(
    space: &Space,
    motion: &JointMotion,
    node: &mut Node,
    values: &[JointValue],
    columns: &mut [Column],
) {
    let mut axes = node.frame.axes;
    if motion.kind() == JointKind::Slide {
        axes[0] =
            node.frame.outward(Quat::from_bits(node.rotation).rotate_offset(motion.unit_axis()));
    }
    for ((axis, value), column) in axes.iter().zip(values).zip(columns) {
        let length = space.length_in(value.0 - column.kept(Kept::Start), node.parent_scale);
        node.frame.origin = node.frame.origin + axis.scaled(length);
        column.set_twist(V3::ZERO, *axis);
    }
}

/// Returns how many joints and values the island has.
#[inline(never)]
fn list_joints(
    request: &Request<'_>,
    label: u32,
    nodes: &mut [Node],
    joints: &mut [u32],
) -> (usize, usize) {
    let (mut joint_count, mut value_count) = (0, 0);
    let members = nodes.iter_mut().zip(0..).filter(|(node, _)| node.island == label);
    for ((node, joint), slot) in members.zip(joints) {
        (*slot, node.first_column) = (joint, value_count as u32);
        joint_count += 1;
        if !node.is(Node::STATIONARY) {
            value_count += request.motion(joint as usize).kind().value_count();
        }
    }
    (joint_count, value_count)
}

/// Returns where the tasks of high priority, of low priority and of no weight end.
#[inline(never)]
fn list_tasks(request: &Request<'_>, label: u32, nodes: &[Node], tasks: &mut [Task]) -> [usize; 3] {
    let is_member =
        |goal: &Goal| nodes.get(usize::from(goal.joint)).is_some_and(|node| node.island == label);
    let total = request.goals.iter().filter(|goal| is_member(goal)).count();
    let (mut ends, mut count) = ([0; 3], 0);
    for (end, level) in ends.iter_mut().zip([Some(Priority::High), Some(Priority::Low), None]) {
        let (first, mut heaviest) = (count, 0);
        let goals = if count == total { &[] } else { request.goals };
        for (goal, index) in goals.iter().zip(0..) {
            if is_member(goal)
                && (goal.weight > Fx::ZERO).then_some(goal.priority()) == level
                && let Some(task) = tasks.get_mut(count)
            {
                (task.goal, task.weight) = (index, goal.weight.0);
                (count, heaviest) = (count + 1, heaviest.max(goal.weight.0));
            }
        }
        for task in tasks.get_mut(first..count).unwrap_or_default() {
            task.weight = if task.weight == heaviest {
                ONE
            } else {
                root((ratio(task.weight.into(), heaviest.into(), 30) as u64) << 30).min(ONE)
            };
        }
        *end = count;
    }
    ends
}
