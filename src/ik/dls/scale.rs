//! Lengths and angles at a solver's own scale.

use crate::math::Angle;
use crate::math::kernel::{leading_zeros, mul_unit, saturate, shift_by, sqrt_estimate};

/// The root of a square below 2⁶².
#[inline(always)]
pub(crate) const fn root(square: u64) -> i32 {
    sqrt_estimate(square) as i32
}

/// How far one solve may move a slide, where links and target together span `extent`. Two slides
/// at an angle need more than the distance that they cover.
#[inline]
pub(crate) fn useful_travel(extent: u32) -> u32 {
    const LEAST: u32 = 1 << 10;
    extent.saturating_mul(4).max(LEAST)
}

/// `value × 2^bits`, rounded or saturated.
#[inline(never)]
pub(crate) fn rescale(value: i32, bits: i32) -> i32 {
    saturate(shift_by(value.into(), bits))
}

/// Half the bits of a count, and at least 2: the headroom that a sum of so many squares needs.
#[inline(always)]
pub(crate) fn headroom(count: usize) -> u32 {
    (33 - leading_zeros(count.saturating_sub(1) as u32 | 15)) / 2
}

/// The length of the arc that an angle of up to 180° sweeps on a lever.
#[inline(always)]
pub(crate) fn arc_length(angle: Angle, lever: i32) -> i32 {
    const RADIANS_Q29: i32 = 201;
    mul_unit(2 * lever, angle.0 * RADIANS_Q29)
}

/// A radian in Q2.30 turns.
pub(crate) const RADIAN: i32 = 170_891_319;
