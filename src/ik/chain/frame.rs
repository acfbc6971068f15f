//! The frame that walks from the base to the tip.
//!
//! It is a matrix, where a quaternion would be smaller, because most rigs have links and hinges
//! along x, y or z: such a joint then costs 15 products, and its axis none.

use super::ball::{Ball, main_axis, unit_axis};
use super::step::{Column, Parts};
use super::{Chain, ChainJoint, ChainJointKind, JointValue};
use crate::error::{ErrorKind, Result};
use crate::math::kernel::{ONE, mul, mul_unit, round_unit, sin_cos};
use crate::math::work::{V3, Zoom};
use crate::math::{Angle, Quat, Transform3, Vec3};

pub(super) struct Frame {
    axes: [V3; 3],
    /// From the first joint's position, zoomed.
    pub origin: V3,
    base: V3,
    zoom: Zoom,
}

impl Frame {
    #[inline]
    pub fn base(chain: &Chain<'_>, zoom: Zoom) -> Self {
        let axes = [V3::new(ONE, 0, 0), V3::new(0, ONE, 0), V3::new(0, 0, ONE)];
        Self { axes, origin: V3::ZERO, base: chain.base(), zoom }
    }

    /// Goes on to where a joint is before it moves.
    #[inline]
    pub fn enter(&mut self, joint: &ChainJoint, is_first: bool) {
        if !is_first {
            self.origin = self.origin + self.outward(self.zoom.offset_in(joint.position.into()));
        }
        if joint.is_turned() {
            self.turn(
                joint
                    .rotation
                    .checked_unit()
                    .or_else(|| joint.rotation.normalized())
                    .unwrap_or_default(),
            );
        }
    }

    /// Moves with a joint, and notes each value's pivot, axis and room in any `columns`.
    #[inline]
    pub fn follow(&mut self, joint: &ChainJoint, values: &[JointValue], columns: &mut [Column]) {
        let &[value] = values else {
            if !values.is_empty() {
                self.follow_ball(joint, values, columns);
            }
            return;
        };
        let axis = if joint.kind() == ChainJointKind::Slide {
            let axis = self.outward(unit_axis(joint));
            self.origin = self.origin + axis.scaled(self.zoom.length_in(value.0));
            axis
        } else {
            self.spin(unit_axis(joint), value.0)
        };
        if let [column] = columns {
            column.set_motion(self.origin, axis);
        }
    }

    #[inline(never)]
    fn follow_ball(&mut self, joint: &ChainJoint, values: &[JointValue], columns: &mut [Column]) {
        let ball = Ball::read(joint, values);
        let (sin, cos) = sin_cos(ball.swing);
        let (hinge, cone) = (self.outward(ball.hinge), joint.cone.0);
        // A sideways step turns the link about the direction halfway through the swing, at a rate
        // of sinc(swing / 2), which 1 − 1.5 × turns² follows to 2%.
        let turns = ball.swing.min(cone) << 6;
        let rate = ONE - 3 * (mul_unit(turns, turns) >> 1);
        let halfway =
            self.outward(ball.sideways().scaled(cos) + ball.axis.scaled(sin)).scaled(rate);
        self.turn(Quat::from_parts(ball.hinge.scaled(sin), cos));
        let axis = self.spin(ball.axis, ball.twist);
        if let [swing, sideways, twist] = columns {
            swing.set_motion(self.origin, hinge);
            swing.set_room(-cone - ball.swing, cone - ball.swing);
            sideways.set_motion(self.origin, halfway);
            sideways.set_room(-cone, cone);
            twist.set_motion(self.origin, axis);
            twist.set_room(joint.min.0 - ball.twist, joint.max.0 - ball.twist);
        }
    }

    pub fn rotation(&self) -> Quat {
        Quat::from_axes(self.axes[0], self.axes[1], self.axes[2])
    }

    pub fn to_transform(&self, joint: usize) -> Result<Transform3> {
        let position: Vec3 = self.base.to_vec() + self.zoom.offset_out(self.origin).to_vec();
        if !position.in_range() {
            return Err(ErrorKind::OutOfRange.at(&c"joint", joint));
        }
        Ok(Transform3::from_position(position).with_rotation(self.rotation()))
    }

    /// A vector of this frame, in the chain's space.
    #[cfg_attr(all(target_arch = "arm", not(target_has_atomic = "32")), inline(never))]
    #[cfg_attr(not(all(target_arch = "arm", not(target_has_atomic = "32"))), inline(always))]
    fn outward(&self, local: V3) -> V3 {
        let mut sum = V3::ZERO;
        for (axis, along) in self.axes.iter().zip(local.to_array()) {
            if along != 0 {
                sum = sum + axis.scaled(along);
            }
        }
        sum
    }

    #[inline(never)]
    fn turn(&mut self, rotation: Quat) {
        let mut axes = rotation.axes();
        for axis in &mut axes {
            *axis = self.outward(*axis);
        }
        self.axes = axes;
    }

    /// Turns about a direction of this frame, and returns that direction in the chain's space.
    #[cfg_attr(all(target_arch = "arm", not(target_has_atomic = "32")), inline(never))]
    #[cfg_attr(not(all(target_arch = "arm", not(target_has_atomic = "32"))), inline(always))]
    fn spin(&mut self, axis: V3, angle: i32) -> V3 {
        let Some((index, negative)) = main_axis(axis) else {
            self.turn(Quat::about(axis, Angle(angle)));
            return self.outward(axis);
        };
        let [x, y, z] = &mut self.axes;
        let (kept, from, towards) = match index {
            0 => (*x, y, z),
            1 => (*y, z, x),
            _ => (*z, x, y),
        };
        let (sin, cos) = sin_cos(angle << 1);
        let sin = if negative { -sin } else { sin };
        for (a, b) in [
            (&mut from.x, &mut towards.x),
            (&mut from.y, &mut towards.y),
            (&mut from.z, &mut towards.z),
        ] {
            (*a, *b) =
                (round_unit(mul(*a, cos) + mul(*b, sin)), round_unit(mul(*b, cos) - mul(*a, sin)));
        }
        if negative { -kept } else { kept }
    }
}
