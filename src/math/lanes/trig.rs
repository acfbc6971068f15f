//! Sines and cosines of several angles at once.

use crate::math::kernel::SINE;
use crate::simd::lanes::{Lanes, MOST_LANES, Transpose, Wide};

/// The bits of `kernel::sin_cos` in each lane.
#[inline(always)]
pub(crate) fn sin_cos<V: Lanes>(turns: V) -> (V, V) {
    let n = V::splat;
    let shifted = turns + n(1 << 15);
    let mut indices = [0_i32; MOST_LANES];
    (shifted >> 16).store(&mut indices);
    let index = |lane: usize| indices[lane % MOST_LANES] as usize & 127;
    let sin = V::from_fn(|lane| SINE[index(lane)]);
    let cos = V::from_fn(|lane| SINE[128 - index(lane)]);

    let steps = (shifted & n(0xffff)) - n(1 << 15);
    let rest = steps * n(201) + ((steps * n(4059) + n(0x8000)) >> 16);
    let coarse = rest >> 8;
    let half_square = (coarse * coarse + n(1 << 14)) >> 15;
    let rest_sin = rest - ((((half_square * coarse) >> 16) * n(21845) + n(1 << 21)) >> 22);
    let (sin, cos) = (
        sin + cos.scaled(rest_sin, 30) - sin.times(half_square).narrow(30),
        cos - sin.scaled(rest_sin, 30) - cos.times(half_square).narrow(30),
    );
    let (is_odd_quarter, is_past_half) = (shifted << 8, shifted << 7);
    (
        is_odd_quarter.select(cos, sin).negated_where(is_past_half),
        is_odd_quarter.select(-sin, cos).negated_where(is_past_half),
    )
}
