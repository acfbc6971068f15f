//! The frame that walks from a base to an end effector.
//!
//! It is a matrix, where a quaternion would be smaller, because most rigs have links and hinges
//! along x, y or z: such a joint then costs 15 products, and its axis none.

use super::column::Column;
use crate::math::kernel::{ONE, mul_unit, mul_units, sin_cos};
use crate::math::work::{BlockExponent, V3};
use crate::math::{Angle, Quat, Vec3};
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

    inline_except_on_m0!(
        /// Moves by an offset in the frame's own space, rescaled.
        pub fn shift(&mut self, local: &Vec3, scaling: BlockExponent) {
            for_each_pair!((axis, &length) in &self.axes, &local.to_bits() => {
                if length != 0 {
                    add_scaled(&mut self.origin, axis, scaling.length_in(length));
                }
            });
        }
    );

    /// Rotates by a caller's quaternion, if it is near enough to length 1.
    #[inline(never)]
    pub fn tilt(&mut self, rotation: &Quat) {
        if let Some(rotation) = rotation.checked_unit() {
            self.rotate(rotation);
        }
    }

    /// Rotates with a hinge, and returns its axis in the base's space.
    #[inline(always)]
    pub fn follow_hinge(&mut self, joint: &impl Limits, angle: i32) -> V3 {
        match main_axis(joint.axis().into()) {
            Some((index, negative)) => self.spin(index, negative, angle),
            None => self.follow_oblique_hinge(joint, angle),
        }
    }

    #[inline(never)]
    fn follow_oblique_hinge(&mut self, joint: &impl Limits, angle: i32) -> V3 {
        let axis = V3::from(joint.axis()).direction().unwrap_or_default();
        self.rotate(Quat::about(axis, Angle(angle)));
        self.outward(axis)
    }

    /// Moves with a slide by a rescaled `travel`, and returns its axis in the base's space.
    #[inline(never)]
    pub fn follow_slide(&mut self, joint: &impl Limits, travel: i32) -> V3 {
        let axis = joint.unit_axis();
        self.origin = self.origin + self.outward(axis.scaled(travel));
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
            for_each_pair!((axis, &along) in &self.axes, &local.to_array() => {
                if along != 0 {
                    add_scaled(&mut sum, axis, along);
                }
            });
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
            let (sin, cos) = sin_cos(angle << 1);
            let [x, y, z] = &mut self.axes;
            let (kept, from, towards) = match index {
                0 => (x, y, z),
                1 => (y, z, x),
                _ => (z, x, y),
            };
            let (axis, sin) = if negative { (-*kept, -sin) } else { (*kept, sin) };
            for_each_pair!((a, b) in from.parts_mut(), towards.parts_mut() => {
                (*a, *b) = (mul_units(*a, cos, *b, sin), mul_units(*b, cos, *a, -sin));
            });
            axis
        }
    );
}

inline_except_on_m0!(
    fn add_scaled(sum: &mut V3, direction: &V3, length: i32) {
        sum.x += mul_unit(direction.x, length);
        sum.y += mul_unit(direction.y, length);
        sum.z += mul_unit(direction.z, length);
    }
);

/// A caller's rotation at length 1, if it is near enough to that.
#[inline(never)]
pub(crate) fn precise(rotation: &Quat) -> Option<Quat> {
    rotation.checked_unit()
}
