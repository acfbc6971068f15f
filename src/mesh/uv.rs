//! Texture coordinates in 16 bits.

use crate::math::Fx;

/// A q16 texture coordinate: uv × 65536, capped at 65535. A GPU's UNORM16 divides by 65535 instead.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
pub struct Uv {
    /// Rightwards from the left edge.
    pub u: u16,
    /// Downwards from the top edge.
    pub v: u16,
}

impl Uv {
    /// The coordinate with these raw values.
    pub const fn new(u: u16, v: u16) -> Self {
        Self { u, v }
    }

    /// The coordinate at these fractions of the width and height, clamped to the image.
    pub fn from_fx(u: Fx, v: Fx) -> Self {
        let capped = |fraction: Fx| fraction.to_bits().clamp(0, 0xffff) as u16;
        Self { u: capped(u), v: capped(v) }
    }
}
