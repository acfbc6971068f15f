//! The frame that walks from the base to the tip.
//!
//! It is a matrix, where a quaternion would be smaller, because most rigs have links and hinges
//! along x, y or z: such a joint then costs 15 products, and its axis none.

use super::ball::{Ball, main_axis, unit_axis};
use super::step::{Column, Parts};
use super::{ChainJoint, ChainJointKind, JointValue};
use crate::error::{ErrorKind, Result};
use crate::math::kernel::{ONE, mul_unit, mul_units, sin_cos};
use crate::math::work::{V3, Zoom};
use crate::math::{Angle, Fx, Quat, Transform3, Vec3};

pub(super) struct Frame {
    axes: [V3; 3],
    /// From the first joint's position, zoomed.
    pub origin: V3,
}

impl Frame {
    pub const BASE: Self = Self {
        axes: [V3::new(ONE, 0, 0), V3::new(0, ONE, 0), V3::new(0, 0, ONE)],
        origin: V3::ZERO,
    };

    /// Goes on to where a joint is before it moves.
    #[inline(always)]
    pub fn enter(&mut self, joint: &ChainJoint, is_first: bool, zoom: Zoom) {
        if !is_first {
            self.shift(&joint.position, zoom);
        }
        if joint.is_turned() {
            self.tilt(&joint.rotation);
        }
    }

    /// Moves with a joint, and notes each value's pivot, axis and room in any `columns`.
    #[inline(always)]
    pub fn follow(
        &mut self,
        joint: &ChainJoint,
        values: &[JointValue],
        zoom: Zoom,
        columns: &mut [Column],
    ) {
        let &[value] = values else {
            if !values.is_empty() {
                let ball = Ball::read(joint, values);
                self.turn(self.note_swing(joint, &ball, columns));
                if let [_, _, twist] = columns {
                    self.note(ball.axis, twist);
                }
            }
            return;
        };
        let is_slide = joint.kind() == ChainJointKind::Slide;
        let axis = match main_axis(joint.axis.into()) {
            Some((index, negative)) if !is_slide => self.spin(index, negative, value.0),
            _ => self.follow_any(joint, value.0, is_slide.then_some(zoom)),
        };
        if let [column] = columns {
            column.set_motion(self.origin, axis);
        }
    }

    inline_except_on_m0!(
        fn shift(&mut self, local: &Vec3, zoom: Zoom) {
            let mut along = |axis: usize, Fx(length)| {
                if length != 0 {
                    self.origin = self.origin + self.axes[axis].scaled(zoom.length_in(length));
                }
            };
            along(0, local.x);
            along(1, local.y);
            along(2, local.z);
        }
    );

    #[inline(never)]
    fn tilt(&mut self, rotation: &Quat) {
        if let Some(rotation) = precise(rotation) {
            self.turn(rotation);
        }
    }

    /// Turns about any direction, or with a `slide`'s zoom moves along it, and returns it in the
    /// chain's space.
    #[inline(never)]
    fn follow_any(&mut self, joint: &ChainJoint, value: i32, slide: Option<Zoom>) -> V3 {
        let axis = unit_axis(joint);
        match slide {
            Some(zoom) => {
                self.origin = self.origin + self.outward(axis.scaled(zoom.length_in(value)))
            }
            None => self.turn(Quat::about(axis, Angle(value))),
        }
        self.outward(axis)
    }

    /// Notes a ball's swing and its room in any `columns`, and returns its whole rotation.
    #[inline(never)]
    fn note_swing(&self, joint: &ChainJoint, ball: &Ball, columns: &mut [Column]) -> Quat {
        let (sin, cos) = sin_cos(ball.swing);
        if let [swing, sideways, twist] = columns {
            // A sideways step turns the link about the direction halfway through the swing, at a
            // rate of sinc(swing / 2), which 1 − 1.5 × turns² follows to 2%.
            let (turns, cone) = (ball.swing << 6, joint.cone.0);
            let rate = ONE - 3 * (mul_unit(turns, turns) >> 1);
            let halfway =
                ball.sideways().scaled(mul_unit(cos, rate)) + ball.axis.scaled(mul_unit(sin, rate));
            self.note(ball.hinge, swing);
            self.note(halfway, sideways);
            swing.set_room(-cone - ball.swing, cone - ball.swing);
            sideways.set_room(-cone, cone);
            twist.set_room(joint.min.0 - ball.twist, joint.max.0 - ball.twist);
        }
        let swing = Quat::from_parts(ball.hinge.scaled(sin), cos);
        swing.compose(Quat::about(ball.axis, Angle(ball.twist)))
    }

    #[inline(always)]
    fn note(&self, axis: V3, column: &mut Column) {
        column.set_motion(self.origin, self.outward(axis));
    }

    pub fn rotation(&self) -> Quat {
        Quat::from_axes(self.axes[0], self.axes[1], self.axes[2])
    }

    pub fn to_transform(&self, base: V3, zoom: Zoom, joint: usize) -> Result<Transform3> {
        let position: Vec3 = base.to_vec() + zoom.offset_out(self.origin).to_vec();
        if !position.in_range() {
            return Err(ErrorKind::OutOfRange.at(&c"joint", joint));
        }
        Ok(Transform3::from_position(position).with_rotation(self.rotation()))
    }

    inline_only_on_64_bit!(
        /// A vector of this frame, in the chain's space.
        fn outward(&self, local: V3) -> V3 {
            let mut sum = V3::ZERO;
            let mut add = |axis: &V3, along| {
                if along != 0 {
                    sum.x += mul_unit(axis.x, along);
                    sum.y += mul_unit(axis.y, along);
                    sum.z += mul_unit(axis.z, along);
                }
            };
            add(&self.axes[0], local.x);
            add(&self.axes[1], local.y);
            add(&self.axes[2], local.z);
            sum
        }
    );

    #[inline(never)]
    fn turn(&mut self, rotation: Quat) {
        let mut axes = rotation.axes();
        for axis in &mut axes {
            *axis = self.outward(*axis);
        }
        self.axes = axes;
    }

    inline_except_on_m0!(
        /// Turns about ±x, ±y or ±z, and returns that direction in the chain's space.
        fn spin(&mut self, index: usize, negative: bool, angle: i32) -> V3 {
            let [x, y, z] = &mut self.axes;
            let (kept, from, towards) = match index {
                0 => (*x, y, z),
                1 => (*y, z, x),
                _ => (*z, x, y),
            };
            let (sin, cos) = sin_cos(angle << 1);
            let sin = if negative { -sin } else { sin };
            turn_pair(&mut from.x, &mut towards.x, sin, cos);
            turn_pair(&mut from.y, &mut towards.y, sin, cos);
            turn_pair(&mut from.z, &mut towards.z, sin, cos);
            if negative { -kept } else { kept }
        }
    );
}

#[inline(always)]
fn turn_pair(a: &mut i32, b: &mut i32, sin: i32, cos: i32) {
    (*a, *b) = (mul_units(*a, cos, *b, sin), mul_units(*b, cos, *a, -sin));
}

/// A caller's rotation at length 1, if it is near enough to that.
#[inline(never)]
pub(super) fn precise(rotation: &Quat) -> Option<Quat> {
    rotation.checked_unit()
}
