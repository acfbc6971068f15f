//! The geometry of each kind of goal: its error, and how that changes as joints move.

use super::goal::{Goal, GoalKind};
use super::island::Island;
use super::scratch::{Node, Task};
use super::space::Space;
use super::tree::goal_of;
use crate::ik::dls::{arc_length, precise, root};
use crate::math::kernel::{ONE, atan2, mul, ratio, round_shift, saturate, shift_by, shrink};
use crate::math::work::V3;
use crate::math::{Angle, Quat, Vec3};
use crate::skeleton::limits::between;

/// The fraction bits of the factors in a [`Sensitivity`], which stay under 8.
const FACTOR_BITS: i32 = 28;
const FACTOR_ONE: i32 = 1 << FACTOR_BITS;

/// A limb whose middle is within 2^−this of the span from its line is straight.
const STRAIGHT_BITS: u32 = 10;

/// How the motion of one point of the body lowers a goal's error.
pub(super) enum Sensitivity {
    /// By its velocity.
    Position,
    /// By its frame's angular velocity.
    Orientation,
    /// By the angular velocity across `axis`, and by the velocity across the line of `sight`, times
    /// `nearness`: the lever over the target's distance.
    Axis { axis: V3, sight: V3, nearness: i32 },
    /// In the first row alone, by the velocity's product with this.
    Along(V3),
}

impl Sensitivity {
    /// A goal's three entries in a column, for the point's linear and angular velocity. The second
    /// is a length on the lever.
    #[inline(always)]
    pub fn rates(&self, linear: impl Fn() -> V3, angular: impl Fn() -> V3) -> V3 {
        match *self {
            Self::Position => linear(),
            Self::Orientation => angular(),
            Self::Axis { axis, nearness: 0, .. } => angular().across(axis),
            Self::Axis { axis, sight, nearness } => {
                (angular() + times(sight.cross(linear()), nearness)).across(axis)
            }
            Self::Along(factors) => {
                V3::new(saturate(round_shift(factors.dot_wide(linear()), FACTOR_BITS as u32)), 0, 0)
            }
        }
    }
}

impl Island<'_> {
    /// Places the nodes, and writes each task's error.
    #[inline(never)]
    pub fn measure(&mut self) {
        self.place();
        for task in self.tasks.iter_mut() {
            let goal = goal_of(self.request, task);
            let Some(node) = self.nodes.get(usize::from(goal.joint)) else { continue };
            if goal.kind() == GoalKind::Position {
                let target = self.space.scaling.offset_in(V3::from(goal.point) - self.space.base);
                task.error = target - point_of(&self.space, goal, node);
                (task.size, task.angle) = (root(task.error.length_squared()), 0);
            } else {
                measure_angle(&self.space, goal, self.nodes, node, task);
            }
        }
    }
}

/// Gives `visit` each joint whose motion changes a goal's error, a point that it carries, and how.
#[inline(always)]
pub(super) fn each_point(
    space: &Space,
    goal: &Goal,
    nodes: &[Node],
    visit: &mut dyn FnMut(u16, V3, &Sensitivity),
) {
    let Some(node) = nodes.get(usize::from(goal.joint)) else { return };
    let point = point_of(space, goal, node);
    match goal.kind() {
        GoalKind::Position => visit(goal.joint, point, &Sensitivity::Position),
        GoalKind::Orientation => visit(goal.joint, point, &Sensitivity::Orientation),
        GoalKind::Direction | GoalKind::Aim => {
            if let Some((axis, sight, nearness)) = line_of_sight(space, goal, node) {
                visit(goal.joint, point, &Sensitivity::Axis { axis, sight, nearness });
            }
        }
        GoalKind::Pole => each_point_of_limb(space, goal, nodes, visit),
    }
}

#[inline(never)]
fn each_point_of_limb(
    space: &Space,
    goal: &Goal,
    nodes: &[Node],
    visit: &mut dyn FnMut(u16, V3, &Sensitivity),
) {
    let Some(bend) = Bend::of(space, goal, nodes) else { return };
    for (&joint, &factors) in [goal.upper, goal.middle, goal.joint].iter().zip(&bend.factors()) {
        if let Some(node) = nodes.get(usize::from(joint)) {
            visit(joint, node.frame.origin, &Sensitivity::Along(factors));
        }
    }
}

inline_only_on_64_bit!(
    /// The point that a position places, or that an aim looks from.
    pub(super) fn point_of(space: &Space, goal: &Goal, node: &Node) -> V3 {
        let offset = V3::from(goal.used_offset());
        if offset == V3::ZERO {
            return node.frame.origin;
        }
        node.frame.origin
            + node.frame.outward(offset.map(|length| space.length_in(length, node.scale)))
    }
);

#[inline(never)]
fn measure_angle(space: &Space, goal: &Goal, nodes: &[Node], node: &Node, task: &mut Task) {
    let (about, angle, lever) = match goal.kind() {
        GoalKind::Orientation => {
            let wanted = precise(&goal.orientation).unwrap_or_default();
            let (about, angle) = wanted.compose(orientation_of(node).conjugate()).to_axis_angle();
            (about.into(), angle.0, space.lever())
        }
        GoalKind::Pole => Bend::of(space, goal, nodes).map_or((V3::ZERO, 0, 0), |bend| {
            (V3::new(if bend.angle < 0 { -ONE } else { ONE }, 0, 0), bend.angle.abs(), bend.radius)
        }),
        _ => line_of_sight(space, goal, node).map_or((V3::ZERO, 0, 0), |(axis, sight, _)| {
            let (about, sin) =
                axis.cross(sight).split().unwrap_or_else(|| (axis.perpendicular(), 0));
            (about, atan2(sin as i32, axis.dot(sight)), space.lever())
        }),
    };
    (task.size, task.angle) = (arc_length(Angle(angle), lever), angle);
    task.error = about.scaled(task.size);
}

/// As [`Transform3::from_affine`](crate::math::Transform3::from_affine) has it: a mirror is a
/// negative x scale, and shear is dropped.
fn orientation_of(node: &Node) -> Quat {
    if !node.is(Node::DISTORTED) {
        return node.frame.rotation();
    }
    let [x, y, _] = node.frame.axes;
    let x = if node.is(Node::MIRRORED) { -x } else { x };
    let axes = x.direction().zip(x.normal(y, 0));
    axes.map_or(Quat::IDENTITY, |(x, z)| Quat::from_axes(x, z.cross(x), z))
}

/// The direction of a goal's axis, the one that it should have, and a [`Sensitivity`]'s nearness.
/// There is none for a target at the eye.
#[inline(never)]
fn line_of_sight(space: &Space, goal: &Goal, node: &Node) -> Option<(V3, V3, i32)> {
    let axis = node.frame.outward(V3::from(goal.axis).checked_direction()?).checked_direction()?;
    if goal.kind() == GoalKind::Direction {
        return Some((axis, V3::from(goal.direction).checked_direction()?, 0));
    }
    let (offset, dropped) = towards(space, point_of(space, goal, node), goal.point);
    let (sight, distance) = offset.split()?;
    let nearness = ratio(space.lever().into(), distance.into(), FACTOR_BITS - dropped);
    Some((axis, sight, nearness.min(4 * FACTOR_ONE)))
}

/// The offset from a point of the island to one of model space, which may lie far outside it, and
/// the bits that were dropped to make it fit.
#[inline(never)]
fn towards(space: &Space, from: V3, to: Vec3) -> (V3, i32) {
    let to = V3::from(to) - space.base;
    let part = |to: i32, from: i32| shift_by(to.into(), space.scaling.shift) - i64::from(from);
    let ([x, y, z], dropped) = shrink([part(to.x, from.x), part(to.y, from.y), part(to.z, from.z)]);
    (V3::new(x >> 1, y >> 1, z >> 1), dropped as i32 + 1)
}

#[inline(never)]
fn times(vector: V3, factor: i32) -> V3 {
    vector.map(|part| saturate(round_shift(mul(part, factor), FACTOR_BITS as u32)))
}

/// A limb and its pole, seen along the line from its upper joint to its end.
struct Bend {
    /// From the middle joint to the pole, about the line.
    angle: i32,
    /// The middle joint's distance from the line.
    radius: i32,
    /// The directions in which the middle joint and the pole circle the line.
    middle_tangent: V3,
    pole_tangent: V3,
    /// Factors: how far along the line the middle joint lies; `radius` over the pole's; and that
    /// times how far along the line the pole lies.
    middle_along: i32,
    nearness: i32,
    pole_along: i32,
}

impl Bend {
    /// There is none for a limb that is straight or folded flat, or a pole on its line.
    #[inline(never)]
    fn of(space: &Space, goal: &Goal, nodes: &[Node]) -> Option<Self> {
        let origin = |joint: u16| nodes.get(usize::from(joint)).map(|node| node.frame.origin);
        let upper = origin(goal.upper)?;
        let (line, length) = (origin(goal.joint)? - upper).split()?;
        let (middle, (pole, dropped)) =
            (origin(goal.middle)? - upper, towards(space, upper, goal.point));
        let (middle_tangent, radius) = line.cross(middle).split()?;
        let (pole_tangent, pole_radius) = line.cross(pole).split()?;
        let factor = |top: i64, bottom: i64, bits: i32| {
            between(ratio(top, bottom, FACTOR_BITS - bits), -2 * FACTOR_ONE, 2 * FACTOR_ONE)
        };
        (radius as i32 > space.span >> STRAIGHT_BITS).then(|| Self {
            angle: atan2(
                middle_tangent.cross(pole_tangent).dot(line),
                middle_tangent.dot(pole_tangent),
            ),
            radius: radius as i32,
            middle_tangent,
            pole_tangent,
            middle_along: factor(middle.dot(line).into(), length.into(), 0),
            nearness: factor(radius.into(), pole_radius.into(), dropped),
            pole_along: factor(
                mul(radius as i32, pole.dot(line)),
                mul(pole_radius as i32, length as i32),
                0,
            ),
        })
    }

    /// What the velocities of the upper, the middle and the end joint take off the arc from the
    /// middle joint to the pole's side. Those of the two ends move the line under both.
    fn factors(&self) -> [V3; 3] {
        let mix = |middle: i32, pole: i32| {
            self.middle_tangent.scaled(middle) + self.pole_tangent.scaled(pole)
        };
        [
            mix(self.middle_along - FACTOR_ONE, self.nearness - self.pole_along),
            mix(FACTOR_ONE, 0),
            mix(-self.middle_along, self.pole_along),
        ]
    }
}
