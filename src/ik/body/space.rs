//! The origin and the unit that an island is solved in.

use super::goal::{Goal, GoalKind};
use super::scratch::{GOAL_ROWS, Node, Task};
use super::tree::{Request, UNSCALED, goal_of, length_bound, length_count, scaled};
use crate::ik::dls::{headroom, useful_travel};
use crate::ik::least_tolerance;
use crate::math::kernel::{leading_zeros_wide, mul, saturate, shift_by};
use crate::math::work::{BlockExponent, V3};
use crate::math::{Fx, Vec3};
use crate::skeleton::JointKind;

/// Targets farther than this many times the links set the scale of a long slide's steps.
const FAR_TARGET: u64 = 8;

/// What the rounding of forward kinematics can add to a length at an island's scale.
pub(super) const ROUNDING: i32 = 8;

/// The change of origin and unit that gives an island of any size the same precision.
#[derive(Clone, Copy)]
pub(super) struct Space {
    /// The origin, in model space.
    pub base: V3,
    pub scaling: BlockExponent,
    /// The island's size, rescaled.
    pub span: i32,
    /// The bits that a sum of squares over its values or its rows needs.
    pub headroom: u32,
    /// How far a slide may go in this call, and all of them together, in bits of `Fx`.
    pub slide_travel: u32,
    pub total_travel: u64,
    pub tolerance: Fx,
    /// Whether slides have so far to go that the links are lost beside that.
    pub is_coarse: bool,
}

impl Space {
    /// The length at which a radian of error weighs as much as a distance.
    pub fn lever(&self) -> i32 {
        self.span >> 2
    }

    /// A length that lies within the island, times a Q8.24 scale, rescaled.
    #[inline]
    pub fn length_in(&self, length: i32, scale: i32) -> i32 {
        if scale == UNSCALED {
            self.scaling.length_in(length)
        } else {
            self.scaled_in(length, scale)
        }
    }

    #[inline(never)]
    fn scaled_in(&self, length: i32, scale: i32) -> i32 {
        saturate(shift_by(mul(length, scale), self.scaling.shift - 24))
    }
}

/// The scale follows the links and the targets, and not the limits of slides, which may be huge.
#[inline(never)]
pub(super) fn choose_space(
    request: &Request<'_>,
    nodes: &[Node],
    joints: &[u32],
    tasks: &[Task],
    value_count: usize,
) -> Space {
    let members = || {
        joints
            .iter()
            .filter_map(|&joint| Some((nodes.get(joint as usize)?, request.motion(joint as usize))))
    };
    let first_placed = members().find(|(node, _)| !node.is_placeless());
    let base = first_placed.map_or(V3::ZERO, |(node, _)| node.position);

    // Bounds on the length of any way down the links, on where it starts, and on the targets.
    let (mut reach, mut start, mut target) = (0, 0_u64, 0);
    let mut has_lengths = false;
    for (node, motion) in members() {
        has_lengths |= length_count(motion) > 0;
        if node.is_placeless() {
            continue;
        }
        reach = reach.max(node.reach);
        if node.is(Node::ANCHORED) {
            start += 2 * u64::from((node.position - base).extent());
        } else if length_count(motion) > 0 {
            start += scaled(node.position.to_vec(), node.parent_scale)
                .map_or(0, |link| u64::from(length_bound(&link)));
        }
    }
    let mut links = u64::from(reach);
    for goal in tasks.iter().map(|task| goal_of(request, task)) {
        let Some(node) = nodes.get(usize::from(goal.joint)) else { continue };
        links = reach_of(goal, node).max(links);
        if goal.kind() == GoalKind::Position {
            target |= (V3::from(goal.point) - base).extent();
        }
    }
    let tolerance = request.options.tolerance.max(least_tolerance(Fx(saturate(links as i64))));
    // A gantry or a gimbal has no links.
    let links = if links == 0 { Fx::ONE.0 as u64 } else { links };
    let target = u64::from(target);

    let slide_travel = useful_travel(saturate((links + start + target) as i64) as u32);
    let stride = if target > FAR_TARGET * links { target } else { links };
    let (mut total_travel, mut strides) = (0, 0);
    for (node, motion) in
        members().take_while(|_| has_lengths).filter(|(node, _)| !node.is(Node::LOCKED))
    {
        let width = match motion.kind() {
            JointKind::Slide => motion.max.0 - motion.min.0,
            JointKind::Floating => i32::MAX,
            _ => continue,
        };
        let width = (mul(width, node.parent_scale) as u64).div_ceil(UNSCALED as u64);
        total_travel += width.min(slide_travel.into()) * length_count(motion) as u64;
        strides += width.min(stride);
    }

    let span = links + strides;
    let extent = (links + start + total_travel).max(span).max(target);
    let headroom = headroom(value_count.max(GOAL_ROWS * tasks.len()));
    let scaling = BlockExponent { shift: leading_zeros_wide(extent) as i32 - 34 - headroom as i32 };
    let span = (shift_by(span as i64, scaling.shift) as i32).max(ROUNDING);
    let is_coarse = stride > links && strides > FAR_TARGET * links;
    Space { base, scaling, span, headroom, slide_travel, total_travel, tolerance, is_coarse }
}

/// A bound on the length of the links that carry a goal's point, in bits of `Fx`.
fn reach_of(goal: &Goal, node: &Node) -> u64 {
    if goal.offset == Vec3::ZERO {
        return node.reach.into();
    }
    let offset = scaled(goal.used_offset(), node.scale).unwrap_or_default();
    u64::from(node.reach) + u64::from(length_bound(&offset))
}
