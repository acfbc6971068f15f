//! A value in a range, and an angle in a range that may cross 180° or span several turns.

use crate::math::Angle;

/// The nearest value from `min` to `max`.
#[inline]
pub(crate) fn between(value: i32, min: i32, max: i32) -> i32 {
    value.min(max).max(min)
}

/// The middle of a range, rounded up so that it is 0 for the widest one.
#[inline]
pub(crate) const fn middle(min: i32, max: i32) -> i32 {
    (min | max) - ((min ^ max) >> 1)
}

/// The direction of `angle`, within half a turn of `near`; saturated.
#[inline]
pub(crate) fn unwound(angle: i32, near: i32) -> i32 {
    near.saturating_add(Angle(near).shortest_to(Angle(angle)).0)
}

/// The angle of the range whose direction is nearest to that of `angle`: for 135° to 225°, −170°
/// becomes 190°.
#[inline]
pub(crate) fn nearest_angle(angle: i32, min: i32, max: i32) -> i32 {
    between(unwound(angle, middle(min, max)), min, max)
}

/// Of the angles that point as `angle` does, the one in the range that is nearest to `present`. If
/// there is none, the one that is nearest to the range. All four lie within ±32 turns.
#[inline]
pub(crate) fn nearest_turn(angle: i32, present: i32, min: i32, max: i32) -> i32 {
    let near = unwound(angle, present);
    let other = if near > max { near - Angle::TURN.0 } else { near + Angle::TURN.0 };
    let outside = |angle: i32| (min - angle).max(angle - max).max(0);
    if outside(other) < outside(near) { other } else { near }
}
