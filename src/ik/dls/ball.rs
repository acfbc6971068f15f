//! A ball joint's three steps: of its swing, sideways, and of its twist.

use super::column::{Column, Kept};
use crate::math::kernel::{mul_unit, ratio};
use crate::math::work::V3;
use crate::skeleton::JointValue;
use crate::skeleton::limits::{Limits, between};

/// Moves `values` by the columns' steps, to a legal pose in which no value is more than `max_turn`
/// from where the call began.
#[inline(always)]
pub(crate) fn advance_ball(
    joint: &impl Limits,
    values: &mut [JointValue],
    columns: &[Column],
    max_turn: i32,
) {
    add_steps(joint, values, columns);
    joint.hold_ball(values, 0);

    // The legal poses are convex, so the way back to the start is legal too.
    let moved = |value: &JointValue, column: &Column| value.0 - column.kept(Kept::Start);
    let farthest = values
        .iter()
        .zip(columns)
        .fold(0, |most, (value, column)| moved(value, column).abs().max(most));
    if farthest > max_turn {
        let fraction = ratio(max_turn.into(), farthest.into(), 30);
        for (value, column) in values.iter_mut().zip(columns) {
            let moved = moved(value, column);
            value.0 += between(mul_unit(moved, fraction), -max_turn, max_turn) - moved;
        }
    }
}

#[inline(never)]
fn add_steps(joint: &impl Limits, values: &mut [JointValue], columns: &[Column]) {
    let ball = joint.swing_twist(values);
    for (direction, column) in ball.step_directions().iter().zip(columns) {
        add(values, direction, column.step);
    }
}

#[inline(never)]
fn add(values: &mut [JointValue], direction: &V3, angle: i32) {
    for (value, step) in values.iter_mut().zip(&direction.scaled(angle).to_array()) {
        value.0 += step;
    }
}
