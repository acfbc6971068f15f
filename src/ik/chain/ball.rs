//! A ball joint's three values as a twist and a swing.

use super::joint::between;
use super::step::{Column, Kept, STEP};
use super::{ChainJoint, JointValue};
use crate::math::Angle;
use crate::math::kernel::{ONE, mul_unit, ratio};
use crate::math::work::V3;

/// Bits kept below an angle's step, so that the direction of a tiny swing is still across the axis.
const GUARD: u32 = 5;

#[derive(Clone, Copy)]
pub(super) struct Ball {
    /// The joint's axis, of length 1.
    pub axis: V3,
    /// The direction that the swing turns about, across the axis.
    pub hinge: V3,
    pub swing: i32,
    pub twist: i32,
}

impl Ball {
    /// Steps by which rounding can carry a value past a limit that it was set to.
    pub const ROUNDING: i32 = 2;

    /// The ball with no swing, in the middle of its twist.
    pub fn untilted(joint: &ChainJoint) -> Self {
        Self { axis: unit_axis(joint), hinge: V3::ZERO, swing: 0, twist: joint.middle() }
    }

    /// The ball for values that are none of them past a turn.
    #[inline(never)]
    pub fn read(joint: &ChainJoint, values: &[JointValue]) -> Self {
        let (axis, vector) = (unit_axis(joint), vector(values).map(|bits| bits << GUARD));
        let twist = vector.dot(axis);
        let (hinge, swing) = match (vector - axis.scaled(twist)).split() {
            Some((hinge, swing)) if swing >> (GUARD - 1) != 0 => (hinge, swing as i32),
            _ => (axis.perpendicular(), 0),
        };
        Self { axis, hinge, swing: unguarded(swing), twist: unguarded(twist) }
    }

    #[inline(never)]
    pub fn write(&self, values: &mut [JointValue]) {
        let vector = self.hinge.scaled(self.swing << GUARD) + self.axis.scaled(self.twist << GUARD);
        for (value, bits) in values.iter_mut().zip(vector.to_array()) {
            value.0 = unguarded(bits);
        }
    }

    /// Values within `slack` of legal keep their bits, so that a pose fed back does not creep.
    #[inline(never)]
    pub fn apply_limits(joint: &ChainJoint, values: &mut [JointValue], slack: i32) {
        for value in values.iter_mut() {
            value.0 = between(value.0, -Angle::TURN.0, Angle::TURN.0);
        }
        let ball = Self::read(joint, values);
        let swing = ball.swing.min(joint.cone.0);
        let twist = between(ball.twist, joint.min.0, joint.max.0);
        if ball.swing - swing > slack || (ball.twist - twist).abs() > slack {
            Self { swing, twist, ..ball }.write(values);
        }
    }

    /// The direction in which the swing vector circles the axis.
    #[inline(never)]
    pub fn sideways(&self) -> V3 {
        self.axis.cross(self.hinge)
    }

    /// Moves `values` by the columns' steps of the swing, sideways and of the twist, to a legal pose
    /// in which no value is more than `leash` from where the call began.
    #[inline(always)]
    pub fn advance(joint: &ChainJoint, values: &mut [JointValue], columns: &[Column], leash: i32) {
        Self::add_steps(joint, values, columns);
        Self::apply_limits(joint, values, 0);

        // The legal poses are convex, so the way back to the start is legal too.
        let moved = |value: &JointValue, column: &Column| value.0 - column[Kept::Start as usize];
        let farthest = values
            .iter()
            .zip(columns)
            .fold(0, |most, (value, column)| moved(value, column).abs().max(most));
        if farthest > leash {
            let share = ratio(leash.into(), farthest.into(), 30);
            for (value, column) in values.iter_mut().zip(columns) {
                let moved = moved(value, column);
                value.0 += between(mul_unit(moved, share), -leash, leash) - moved;
            }
        }
    }

    #[inline(never)]
    fn add_steps(joint: &ChainJoint, values: &mut [JointValue], columns: &[Column]) {
        let ball = Self::read(joint, values);
        for (direction, column) in [ball.hinge, ball.sideways(), ball.axis].iter().zip(columns) {
            add(values, direction, column[STEP]);
        }
    }
}

#[inline(never)]
fn add(values: &mut [JointValue], direction: &V3, angle: i32) {
    for (value, step) in values.iter_mut().zip(&direction.scaled(angle).to_array()) {
        value.0 += step;
    }
}

inline_except_on_m0!(
    /// A joint's axis at length 1.
    pub(super) fn unit_axis(joint: &ChainJoint) -> V3 {
        let axis = V3::from(joint.axis);
        if main_axis(axis).is_some() { axis } else { axis.direction().unwrap_or(axis) }
    }
);

inline_except_on_m0!(
    /// For ±x, ±y or ±z: which of the three it is, and whether it is the negative one.
    pub(super) fn main_axis(axis: V3) -> Option<(usize, bool)> {
        let (index, bits) = match axis.to_array() {
            [bits, 0, 0] => (0, bits),
            [0, bits, 0] => (1, bits),
            [0, 0, bits] => (2, bits),
            _ => return None,
        };
        (bits.unsigned_abs() == ONE as u32).then_some((index, bits < 0))
    }
);

fn vector(values: &[JointValue]) -> V3 {
    match values {
        [x, y, z] => V3::new(x.0, y.0, z.0),
        _ => V3::ZERO,
    }
}

fn unguarded(bits: i32) -> i32 {
    (bits + (1 << (GUARD - 1))) >> GUARD
}
