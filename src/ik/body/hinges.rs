//! The vector form of an island's forward kinematics, for fixed joints and hinges about x, y or z.
//!
//! Each axis of the frame lies across three lanes, and stays in registers from a joint to its child.
//! Any other joint goes to the scalar form, whose bits these are.

use super::island::Island;
use super::scratch::Node;
use crate::ik::dls::Frame;
use crate::math::Quat;
use crate::math::lanes::{Kernel, Lanes, MOST_LANES, Transpose, Wide, each, sin_cos};
use crate::math::work::V3;
use crate::skeleton::JointKind;
use crate::skeleton::limits::main_axis;

pub(super) struct Place<'a, 'b>(pub &'a mut Island<'b>);

impl Kernel for Place<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        let Self(island) = self;
        // Each sine and cosine waits in its column, until the joint's pivot replaces it.
        let groups = island.values.chunks(V::COUNT).zip(island.columns.chunks_mut(V::COUNT));
        for (angles, columns) in groups {
            let (sin, cos) = sin_cos(V::load(angles) << 1);
            let (mut sines, mut cosines) = ([0; MOST_LANES], [0; MOST_LANES]);
            sin.store(&mut sines);
            cos.store(&mut cosines);
            for (column, (&sin, &cos)) in columns.iter_mut().zip(sines.iter().zip(&cosines)) {
                (column.twist[0], column.twist[1]) = (sin, cos);
            }
        }
        let mut later = island.joints;
        while let [other, rest @ ..] = walk::<V>(island, later) {
            island.place_joints(&[*other]);
            later = rest;
        }
    }
}

/// Places joints for as long as it can, and returns the rest.
#[inline(always)]
fn walk<'a, V: Lanes>(island: &mut Island<'_>, mut joints: &'a [u32]) -> &'a [u32] {
    let (nodes, columns) = (&mut *island.nodes, &mut *island.columns);
    let articulation = island.request.articulation;
    let (links, motions) = (articulation.rig().joints(), articulation.motions());
    let (mut frame, mut last) = (LaneFrame::<V>::of(&Frame::BASE), usize::MAX);
    while let [joint, rest @ ..] = joints {
        let joint = *joint as usize;
        let (Some(link), Some(motion)) = (links.get(joint), motions.get(joint)) else { break };
        let Some((above, [node, ..])) = nodes.split_at_mut_checked(joint) else { break };
        let is_plain = !node.is(Node::STATIONARY | Node::CARRIED | Node::DISTORTS);
        let hinge = match (motion.kind(), main_axis(motion.axis.into())) {
            (JointKind::Hinge, Some(axis)) if is_plain => Some(axis),
            (JointKind::Fixed, _) if is_plain => None,
            _ => break,
        };

        let parent = usize::from(link.parent);
        if parent != last {
            frame = LaneFrame::of(above.get(parent).map_or(&Frame::BASE, |parent| &parent.frame));
        }
        frame.origin = if node.is(Node::ANCHORED) {
            to_lanes(node.position)
        } else {
            frame.origin + frame.outward(node.position)
        };
        if node.is(Node::ROTATED) {
            let axes = Quat::from_bits(node.rotation).axes();
            frame.axes = each!(axis in 0..3 => frame.outward(axes[axis]));
        }
        let origin = from_lanes(frame.origin);
        if let (Some(axis), Some(column)) = (hinge, columns.get_mut(node.first_column as usize)) {
            let axis = frame.spin(axis, column.twist[0], column.twist[1]);
            column.set_twist(origin, from_lanes(axis));
        }
        node.frame = Frame { axes: each!(axis in 0..3 => from_lanes(frame.axes[axis])), origin };
        (joints, last) = (rest, joint);
    }
    joints
}

/// A [`Frame`], with the methods of the same names.
struct LaneFrame<V> {
    axes: [V; 3],
    origin: V,
}

impl<V: Lanes> LaneFrame<V> {
    #[inline(always)]
    fn of(frame: &Frame) -> Self {
        let axes = each!(axis in 0..3 => to_lanes(frame.axes[axis]));
        Self { axes, origin: to_lanes(frame.origin) }
    }

    #[inline(always)]
    fn outward(&self, local: V3) -> V {
        let mut sum = V::zero();
        for (axis, along) in self.axes.into_iter().zip(local.to_array()) {
            if along != 0 {
                sum = sum + axis.scaled(V::splat(along), 30);
            }
        }
        sum
    }

    #[inline(always)]
    fn spin(&mut self, (index, negative): (usize, bool), sin: i32, cos: i32) -> V {
        let [x, y, z] = self.axes;
        let [kept, from, towards] = match index {
            0 => [x, y, z],
            1 => [y, z, x],
            _ => [z, x, y],
        };
        let (sin, cos) = (V::splat(if negative { -sin } else { sin }), V::splat(cos));
        let half = V::Wide::half(30);
        let (from, towards) = (
            half.plus(from, cos).plus(towards, sin).narrow(30),
            half.plus(towards, cos).minus(from, sin).narrow(30),
        );
        self.axes = match index {
            0 => [kept, from, towards],
            1 => [towards, kept, from],
            _ => [from, towards, kept],
        };
        if negative { -kept } else { kept }
    }
}

#[inline(always)]
fn to_lanes<V: Lanes>(vector: V3) -> V {
    let quad = [vector.x, vector.y, vector.z, 0];
    V::join_quads(|_| &quad)
}

#[inline(always)]
fn from_lanes<V: Lanes>(lanes: V) -> V3 {
    V3::new(lanes.lane(0), lanes.lane(1), lanes.lane(2))
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use super::super::scratch::Scratch;
    use super::super::stepper::Stepper;
    use super::super::tree::{Request, prepare};
    use super::super::{BodyOptions, Goal, body_scratch_len};
    use super::*;
    use crate::math::{Angle, Dir3, Transform3, Vec3};
    use crate::skeleton::{Articulation, Joint3, JointMotion, JointValue, NO_PARENT, Rig3};

    const JOINT_COUNT: u16 = 20;

    fn any_joint(rng: &mut fastrand::Rng, index: u16) -> (Joint3, JointMotion) {
        let oblique = Dir3::from_bits([644_245_094, 0, -858_993_459]);
        let axes = [Dir3::X, Dir3::Y, Dir3::Z, -Dir3::X, -Dir3::Y, -Dir3::Z, oblique];
        let mut length = || rng.i32(-1..=1) * rng.i32(1..99_999);
        let mut rest = Transform3::from_position(Vec3::from_bits([length(), length(), length()]));
        match rng.u8(..12) {
            0 => rest.scale = Vec3::from_millis(1000, -900, 800),
            1..4 => rest.rotation = Quat::from_axis_angle(axes[rng.usize(..7)], Angle(rng.i32(..))),
            _ => {}
        }
        let motion = match rng.u8(..10) {
            0 => JointMotion::FREE,
            1 | 2 => JointMotion::FIXED,
            _ => JointMotion::unlimited_hinge(axes[rng.usize(..7)]),
        };
        let parent = if index == 0 { NO_PARENT } else { index.saturating_sub(rng.u16(1..4)) };
        (Joint3::new(parent, rest), motion)
    }

    #[test]
    fn vectors_place_any_tree_as_the_scalar_form_does() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let (joints, motions): (Vec<_>, Vec<_>) =
                (0..JOINT_COUNT).map(|index| any_joint(&mut rng, index)).unzip();
            let articulation = &Articulation::new(Rig3::new(&joints).unwrap(), &motions).unwrap();
            let values: Vec<_> =
                (0..articulation.value_count()).map(|_| JointValue(rng.i32(..) >> 8)).collect();
            let goals = &[1, 2, 3].map(|back| Goal::position(JOINT_COUNT - back, Vec3::ZERO));
            let request = Request { articulation, goals, options: &BodyOptions::new(), pose: None };

            let placed = |place: fn(&mut Island<'_>)| {
                let mut words = std::vec![0; body_scratch_len(joints.len(), values.len(), 3)];
                let Scratch { nodes, joint_of_value, mut island, .. } =
                    Scratch::new(&mut words, joints.len(), values.len(), 3).unwrap();
                prepare(&request, &values, nodes, joint_of_value).unwrap();
                let label = nodes[joints.len() - 1].island;
                let Stepper { mut island, .. } =
                    Stepper::new(&request, label, nodes, joint_of_value, &mut island).unwrap();
                island.scale_in();
                island.load(&values);
                place(&mut island);
                words
            };
            assert!(placed(|all| all.place()) == placed(|all| all.place_joints(all.joints)));
        }
    }
}
