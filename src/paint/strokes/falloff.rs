//! A brush's alpha by distance.
//!
//! The falloff is a function of the squared distance. That needs no square root, and splits into a
//! term for the row and a term for the column.

use super::Brush;
use crate::math::Fx;
use crate::math::kernel::{leading_zeros_wide, mul_unsigned, ratio};
use crate::simd::paint::{FULL, alpha_at};
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
use crate::simd::quad::{Quad, WideQuad};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Falloff {
    /// The radius squared, in Q32.32.
    pub(super) reach: u64,
    /// The left shift that fills 64 bits with `reach`.
    shift: u32,
    /// What turns the top word of a shifted square into Q.46 fades; 0 for a hard brush.
    scale: u32,
    pub(super) opacity: i16,
}

impl Falloff {
    /// The falloff of a checked brush. `texel` is the width of a texel in the radius's units.
    pub(crate) fn new(brush: &Brush<'_>, texel: Fx) -> Self {
        let radius = brush.radius.to_bits() as u32;
        let mut core = (mul_unsigned(radius, brush.hardness.to_bits() as u32) >> 16) as u32;
        if brush.smooth_edge {
            core = core.min(radius.saturating_sub(texel.to_bits().unsigned_abs()));
        }
        // The fade is at least 2⁻¹⁶ of the radius, so a term stays near or below 2³⁰.
        core = if core < radius { core.min(radius - radius.div_ceil(1 << 16)) } else { radius };
        let reach = mul_unsigned(radius, radius);
        let fade = reach - mul_unsigned(core, core);
        let shift = leading_zeros_wide(reach | 1);
        let scale = ratio(1 << 30, ((fade << shift) >> 2) as i64, 46) as u32;
        let opacity = ((brush.opacity.to_bits() + 1) >> 1).min(FULL.into()) as i16;
        Self { reach, shift, scale, opacity }
    }

    /// A square that is at most `reach`, in Q.15 fades.
    #[inline]
    pub(super) fn column_term(&self, square: u64) -> i32 {
        (mul_unsigned(((square << self.shift) >> 32) as u32, self.scale) >> 31) as i32
    }

    /// The term of a row in which `slack` is left of `reach`.
    #[inline]
    pub(super) fn row_term(&self, slack: u64) -> i32 {
        if self.scale == 0 { FULL.into() } else { self.column_term(slack) }
    }

    /// The Q0.15 alpha, opacity included, at a squared distance in Q32.32; none past the radius.
    #[inline]
    pub(crate) fn alpha(&self, distance_squared: u64) -> Option<i16> {
        Some(alpha_at(self.row_term(self.reach.checked_sub(distance_squared)?), self.opacity))
    }
}

/// The same terms on four lanes.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
impl Falloff {
    #[inline(always)]
    pub(super) fn column_terms(&self, squares: WideQuad) -> Quad {
        let quads = squares.quads();
        let tops = (squares << quads.splat_wide(self.shift.into())).shifted_right::<32>().low();
        tops.times_unsigned(quads.splat(self.scale as i32)).shifted_right::<31>().low()
    }

    #[inline(always)]
    pub(super) fn row_terms(&self, slacks: WideQuad) -> Quad {
        self.column_terms(slacks)
            | slacks.quads().splat(if self.scale == 0 { FULL.into() } else { 0 })
    }
}
