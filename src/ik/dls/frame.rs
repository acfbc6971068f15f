//! The frame that walks from a base to an end effector.
//!
//! It is a matrix, where a quaternion would be smaller, because most rigs have links and hinges
//! along x, y or z: such a joint then costs 15 products, and its axis none.

use super::column::Column;
use crate::math::kernel::{ONE, mul_unit, mul_units, sin_cos};
use crate::math::work::{BlockExponent, V3};
use crate::math::{Angle, Quat};
use crate::simd::record;
use crate::skeleton::JointValue;
use crate::skeleton::limits::{Limits, SwingTwist, main_axis};

#[derive(Clone, Copy)]
pub(crate) struct Frame {
    pub axes: [V3; 3],
    /// From the base, at the solver's scale.
    pub origin: V3,
}

record!(Frame { axes, origin });

impl Frame {
    pub const BASE: Self = Self {
        axes: [V3::new(ONE, 0, 0), V3::new(0, ONE, 0), V3::new(0, 0, ONE)],
        origin: V3::ZERO,
    };

    /// Moves along one of the frame's own axes.
    #[inline(always)]
    pub fn shift_along(&mut self, axis: usize, length: i32) {
        self.origin = self.origin + self.axes[axis].scaled(length);
    }

    /// Rotates by a caller's quaternion, if it is near enough to length 1.
    #[inline(never)]
    pub fn tilt(&mut self, rotation: &Quat) {
        if let Some(rotation) = precise(rotation) {
            self.rotate(rotation);
        }
    }

    /// Moves with a hinge, or with a slide at the given scale, and returns its axis in the base's
    /// space.
    #[inline(always)]
    pub fn follow(&mut self, joint: &impl Limits, value: i32, slide: Option<BlockExponent>) -> V3 {
        match main_axis(joint.axis().into()) {
            Some((index, negative)) if slide.is_none() => self.spin(index, negative, value),
            _ => self.follow_any(joint, value, slide),
        }
    }

    #[inline(never)]
    fn follow_any(&mut self, joint: &impl Limits, value: i32, slide: Option<BlockExponent>) -> V3 {
        let axis = joint.unit_axis();
        match slide {
            Some(scaling) => {
                self.origin = self.origin + self.outward(axis.scaled(scaling.length_in(value)))
            }
            None => self.rotate(Quat::about(axis, Angle(value))),
        }
        self.outward(axis)
    }

    /// Rotates with a ball, and notes each step's pivot, axis and bounds in any `columns`.
    #[inline(always)]
    pub fn follow_ball(
        &mut self,
        joint: &impl Limits,
        values: &[JointValue],
        columns: &mut [Column],
    ) {
        let ball = joint.swing_twist(values);
        self.rotate(self.note_swing(joint, &ball, columns));
        if let [_, _, twist] = columns {
            self.note(ball.axis, twist);
        }
    }

    /// Notes a ball's swing and its bounds in any `columns`, and returns its whole rotation.
    #[inline(never)]
    fn note_swing(&self, joint: &impl Limits, ball: &SwingTwist, columns: &mut [Column]) -> Quat {
        let (sin, cos) = sin_cos(ball.swing);
        if let [swing, sideways, twist] = columns {
            // A sideways step rotates the link about the direction halfway through the swing, at a
            // rate of sinc(swing / 2), which 1 − 1.5 × turns² follows to 2%.
            let (turns, cone) = (ball.swing << 6, joint.cone());
            let rate = ONE - 3 * (mul_unit(turns, turns) >> 1);
            let halfway =
                ball.sideways().scaled(mul_unit(cos, rate)) + ball.axis.scaled(mul_unit(sin, rate));
            self.note(ball.swing_axis, swing);
            self.note(halfway, sideways);
            swing.set_bounds(-cone - ball.swing, cone - ball.swing);
            sideways.set_bounds(-cone, cone);
            twist.set_bounds(joint.range().0 - ball.twist, joint.range().1 - ball.twist);
        }
        let swing = Quat::from_parts(ball.swing_axis.scaled(sin), cos);
        swing.compose(Quat::about(ball.axis, Angle(ball.twist)))
    }

    #[inline(always)]
    fn note(&self, axis: V3, column: &mut Column) {
        column.set_twist(self.origin, self.outward(axis));
    }

    pub fn rotation(&self) -> Quat {
        Quat::from_axes(self.axes[0], self.axes[1], self.axes[2])
    }

    inline_only_on_64_bit!(
        /// A vector of this frame, in the base's space.
        pub fn outward(&self, local: V3) -> V3 {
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
    pub fn rotate(&mut self, rotation: Quat) {
        let mut axes = rotation.axes();
        for axis in &mut axes {
            *axis = self.outward(*axis);
        }
        self.axes = axes;
    }

    inline_except_on_m0!(
        /// Rotates about ±x, ±y or ±z, and returns that direction in the base's space.
        fn spin(&mut self, index: usize, negative: bool, angle: i32) -> V3 {
            let [x, y, z] = &mut self.axes;
            let (kept, from, towards) = match index {
                0 => (*x, y, z),
                1 => (*y, z, x),
                _ => (*z, x, y),
            };
            let (sin, cos) = sin_cos(angle << 1);
            let sin = if negative { -sin } else { sin };
            rotate_pair(&mut from.x, &mut towards.x, sin, cos);
            rotate_pair(&mut from.y, &mut towards.y, sin, cos);
            rotate_pair(&mut from.z, &mut towards.z, sin, cos);
            if negative { -kept } else { kept }
        }
    );
}

#[inline(always)]
fn rotate_pair(a: &mut i32, b: &mut i32, sin: i32, cos: i32) {
    (*a, *b) = (mul_units(*a, cos, *b, sin), mul_units(*b, cos, *a, -sin));
}

/// A caller's rotation at length 1, if it is near enough to that.
#[inline(never)]
pub(crate) fn precise(rotation: &Quat) -> Option<Quat> {
    rotation.checked_unit()
}
