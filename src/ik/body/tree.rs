//! The joints that the goals depend on: which stand still, and which islands the others form.

use core::ops::Range;

use super::goal::{Goal, GoalKind};
use super::options::BodyOptions;
use super::scratch::{NO_ISLAND, Node, Task};
use crate::error::{ErrorKind, Result};
use crate::ik::dls::{Column, Frame};
use crate::math::kernel::{fit, mul, ratio, round_shift};
use crate::math::work::V3;
use crate::math::{Fx, Quat, Transform3, Vec3};
use crate::skeleton::articulation::{checked_local, rotation_of_vector};
use crate::skeleton::{Articulation, JointKind, JointMotion, JointValue};

/// A scale of 1, in Q8.24.
pub(super) const UNSCALED: i32 = 1 << 24;

/// What one call is given.
pub(super) struct Request<'a> {
    pub articulation: &'a Articulation<'a>,
    pub goals: &'a [Goal],
    pub options: &'a BodyOptions<'a>,
    /// The pose that the solution lies over, and its values; the rest pose if there is none.
    pub pose: Option<(&'a [Transform3], &'a [JointValue])>,
}

impl Request<'_> {
    /// A joint's transform in the pose or at rest.
    pub fn local(&self, joint: usize) -> Option<&Transform3> {
        match self.pose {
            Some((pose, _)) => pose.get(joint),
            None => self.articulation.rig().joints().get(joint).map(|joint| &joint.rest),
        }
    }

    /// The index of a joint's parent, which for a root is past every joint.
    #[inline(always)]
    pub fn parent(&self, joint: usize) -> usize {
        self.articulation.rig().joints().get(joint).map_or(usize::MAX, |joint| joint.parent.into())
    }

    #[inline(always)]
    pub fn motion(&self, joint: usize) -> &JointMotion {
        self.articulation.motions().get(joint).unwrap_or(&JointMotion::FIXED)
    }
}

pub(super) fn goal_of<'a>(request: &Request<'a>, task: &Task) -> &'a Goal {
    const NONE: &Goal = &Goal::orientation(0, Quat::IDENTITY);
    request.goals.get(task.goal as usize).unwrap_or(NONE)
}

/// How many of a joint's values, from its first, are lengths.
#[inline(always)]
pub(super) fn length_count(motion: &JointMotion) -> usize {
    match motion.kind() {
        JointKind::Slide => 1,
        JointKind::Floating => 3,
        _ => 0,
    }
}

/// The indices of a joint's values in a list where they start at `first`.
#[inline(always)]
pub(super) fn values_from(first: u32, motion: &JointMotion) -> Range<usize> {
    first as usize..first as usize + motion.kind().value_count()
}

/// Fills in the nodes for legal `values`, and gives the joint of every goal an island.
#[inline(never)]
pub(super) fn prepare(
    request: &Request<'_>,
    values: &[JointValue],
    nodes: &mut [Node],
    joint_of_value: &mut [u32],
) -> Result<()> {
    let (mut first_value, has_couplings) = (0, !request.articulation.couplings().is_empty());
    for ((node, motion), joint) in nodes.iter_mut().zip(request.articulation.motions()).zip(0..) {
        (node.flags, node.first_value, node.island) = (0, first_value, NO_ISLAND);
        let own = values_from(first_value, motion);
        first_value = own.end as u32;
        if has_couplings {
            joint_of_value.get_mut(own).unwrap_or_default().fill(joint);
        }
    }
    mark(request, nodes, joint_of_value);

    for joint in 0..nodes.len() {
        let Some((above, [node, ..])) = nodes.split_at_mut_checked(joint) else { break };
        if node.is(Node::NEEDED) {
            describe(request, joint, above.get(request.parent(joint)), node, values)?;
        }
    }
    for coupling in request.articulation.couplings() {
        let [kept, merged] = [coupling.leader, coupling.follower].map(|value| {
            let joint = joint_of_value.get(usize::from(value));
            joint.and_then(|&joint| nodes.get(joint as usize)).map_or(NO_ISLAND, |node| node.island)
        });
        if kept != merged {
            nodes
                .iter_mut()
                .filter(|node| node.island == merged)
                .for_each(|node| node.island = kept);
        }
    }
    for (index, goal) in request.goals.iter().enumerate() {
        let Some(node) = nodes.get_mut(usize::from(goal.joint)) else { continue };
        scaled(goal.used_offset(), node.scale).ok_or(ErrorKind::OutOfRange.at(&c"goal", index))?;
        if node.is(Node::STATIONARY) {
            node.island = goal.joint.into();
        }
    }
    Ok(())
}

/// Flags the joints that are locked, that carry a goal, and that are coupled to one of those.
fn mark(request: &Request<'_>, nodes: &mut [Node], joint_of_value: &[u32]) {
    let flag = |nodes: &mut [Node], joint: usize, flag: u32| {
        nodes.get_mut(joint).is_some_and(|node| {
            let is_new = !node.is(flag);
            node.flags |= flag;
            is_new
        })
    };
    let need = |nodes: &mut [Node], mut joint: usize| {
        while flag(nodes, joint, Node::NEEDED) {
            joint = request.parent(joint);
        }
    };
    for &joint in request.options.locked {
        flag(nodes, joint.into(), Node::LOCKED);
    }
    for goal in request.goals {
        need(nodes, goal.joint.into());
        flag(nodes, goal.joint.into(), Node::HAS_GOAL);
        if goal.kind() == GoalKind::Pole {
            flag(nodes, goal.upper.into(), Node::STARTS_LIMB);
        }
    }
    let couplings = request.articulation.couplings();
    for _ in couplings {
        let mut has_spread = false;
        for coupling in couplings {
            let ends = [coupling.leader, coupling.follower].map(|value| {
                joint_of_value.get(usize::from(value)).map_or(0, |&joint| joint as usize)
            });
            if ends.iter().any(|&end| nodes.get(end).is_some_and(|node| node.is(Node::NEEDED))) {
                for end in ends {
                    need(nodes, end);
                    has_spread |= flag(nodes, end, Node::COUPLED);
                }
            }
        }
        if !has_spread {
            break;
        }
    }
}

inline_only_on_64_bit!(
    /// Fills in one node, after its parent's.
    fn describe(
        request: &Request<'_>,
        joint: usize,
        parent: Option<&Node>,
        node: &mut Node,
        values: &[JointValue],
    ) -> Result<()> {
        let (motion, out_of_range) =
            (request.motion(joint), ErrorKind::OutOfRange.at(&c"joint", joint));
        let own = values_from(node.first_value, motion);
        let values = values.get(own.clone()).unwrap_or_default();
        let local = request.local(joint).unwrap_or(&Transform3::IDENTITY);
        let (mut position, mut rotation) = (local.position, local.rotation);
        if rotation != Quat::IDENTITY || request.pose.is_some() {
            let mut origin = checked_local(local, joint)?;
            if let Some((_, incoming)) = request.pose {
                motion.undo(&mut origin, incoming.get(own).unwrap_or_default());
            }
            (position, rotation) = (origin.position, origin.rotation);
            node.flags |= if rotation == Quat::IDENTITY { 0 } else { Node::ROTATED };
        }
        node.rotation = rotation.to_bits();

        inherit_scale(node, parent, &local.scale).ok_or(out_of_range)?;

        let at_rest = scaled(position, node.parent_scale).ok_or(out_of_range)?;
        let mut link = at_rest;
        if matches!(motion.kind(), JointKind::Slide | JointKind::Floating) {
            position += motion.travel(rotation, values);
            link = scaled(position, node.parent_scale).ok_or(out_of_range)?;
        }
        if let Some(parent) = parent.filter(|parent| !parent.is(Node::STATIONARY | Node::GLIDES)) {
            node.reach = parent.reach.checked_add(length_bound(&at_rest)).ok_or(out_of_range)?;
            (node.position, node.island) = (position.into(), parent.island);
            return Ok(());
        }

        node.frame = parent.map_or(Frame::BASE, |parent| parent.frame);
        let anchor = node.frame.origin.to_vec() + node.frame.outward(link.into()).to_vec();
        if !anchor.in_range() {
            return Err(out_of_range);
        }
        (node.position, node.frame.origin, node.reach) = (anchor.into(), anchor.into(), 0);
        node.flags |= Node::ANCHORED;
        let may_move = !values.is_empty() && !node.is(Node::LOCKED);
        if let Some(carrier) = parent.filter(|parent| parent.is(Node::GLIDES)) {
            (node.island, node.flags) = (carrier.island, node.flags | Node::CARRIED);
        } else if may_move || node.is(Node::COUPLED | Node::STARTS_LIMB) {
            node.island = joint as u32;
        } else {
            node.flags |= Node::STATIONARY;
        }
        if matches!(motion.kind(), JointKind::Fixed | JointKind::Slide)
            && !node.is(Node::STATIONARY | Node::STARTS_LIMB)
        {
            node.flags |= Node::GLIDES;
        }
        if node.is(Node::STATIONARY | Node::GLIDES) {
            orient(request, joint, node, values, &mut []);
        }
        Ok(())
    }
);

/// Splits a joint's scale into an even part, which multiplies lengths, and what its axes carry.
fn inherit_scale(node: &mut Node, parent: Option<&Node>, scale: &Vec3) -> Option<()> {
    node.parent_scale = parent.map_or(UNSCALED, |parent| parent.scale);
    node.scale = node.parent_scale;
    if parent.is_some_and(|parent| parent.is(Node::MIRRORED)) {
        node.flags |= Node::IN_MIRROR | Node::MIRRORED;
    }
    node.flags |= parent.map_or(0, |parent| parent.flags & Node::DISTORTED);
    if *scale != Vec3::ONE {
        let ([x, y, z], largest) = (scale.to_bits(), largest_part(scale));
        node.scale = fit(round_shift(mul(node.parent_scale, largest), Fx::FRACTION_BITS))?;
        node.flags ^= if (x ^ y ^ z) < 0 { Node::MIRRORED } else { 0 };
        node.flags |= if [x, y, z] == [largest; 3] { 0 } else { Node::DISTORTS | Node::DISTORTED };
    }
    Some(())
}

fn largest_part(scale: &Vec3) -> i32 {
    scale.to_bits().iter().fold(0, |most, part| part.saturating_abs().max(most))
}

/// At least the length of an offset that is in range, and at most 16% more. It needs no root.
pub(super) fn length_bound(offset: &Vec3) -> u32 {
    let [x, y, z] = offset.to_bits().map(i32::unsigned_abs);
    (x.max(y).max(z) + x + y + z).div_ceil(2)
}

/// An offset times a Q8.24 scale, if both it and that are in range.
#[inline]
pub(super) fn scaled(offset: Vec3, scale: i32) -> Option<Vec3> {
    let offset = Some(offset).filter(|offset| offset.in_range())?;
    if scale == UNSCALED {
        return Some(offset);
    }
    Vec3::in_range_from_wide(offset.to_bits().map(|bits| round_shift(mul(bits, scale), 24)))
}

/// Rotates and scales a node's frame, which has its parent's axes and its own origin, and notes the
/// pivot and the axis of each rotating value in any `columns`.
#[inline(never)]
pub(super) fn orient(
    request: &Request<'_>,
    joint: usize,
    node: &mut Node,
    values: &[JointValue],
    columns: &mut [Column],
) {
    let motion = request.motion(joint);
    if node.is(Node::ROTATED) {
        node.frame.rotate(Quat::from_bits(node.rotation));
    }
    let frame = &mut node.frame;
    match (motion.kind(), values) {
        (JointKind::Hinge, [angle]) => {
            let axis = frame.follow_hinge(motion, angle.0);
            columns.iter_mut().for_each(|column| column.set_twist(frame.origin, axis));
        }
        (JointKind::Ball, _) => frame.follow_ball(motion, values, columns),
        (_, [.., x, y, z]) => {
            for (column, axis) in columns.iter_mut().rev().zip(frame.axes.iter().rev()) {
                column.set_twist(frame.origin, *axis);
                column.set_bounds(i32::MIN, i32::MAX);
            }
            frame.rotate(rotation_of_vector(&[*x, *y, *z]));
        }
        _ => {}
    }
    if let Some(local) = request.local(joint).filter(|_| node.is(Node::DISTORTS)) {
        distort(&mut node.frame, &local.scale);
    }
}

#[cold]
fn distort(frame: &mut Frame, scale: &Vec3) {
    let largest = largest_part(scale);
    for (axis, part) in frame.axes.iter_mut().zip(scale.to_bits()) {
        *axis = match part.saturating_abs() == largest {
            true if part < 0 => -*axis,
            true => *axis,
            false => V3::scaled(*axis, ratio(part.into(), largest.into(), 30)),
        };
    }
}
