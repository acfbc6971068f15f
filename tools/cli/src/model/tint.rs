//! Multiplying texels as glTF does: colours in linear light, and other channels as they are.

use std::sync::LazyLock;

use image::{Rgba, RgbaImage};

static LINEAR: LazyLock<[f32; 256]> = LazyLock::new(|| {
    std::array::from_fn(|level| match level as f32 / 255.0 {
        encoded @ ..=0.04045 => encoded / 12.92,
        encoded => ((encoded + 0.055) / 1.055).powf(2.4),
    })
});

fn to_srgb(light: f32) -> f32 {
    if light <= 0.003_130_8 { light * 12.92 } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 }
}

/// What a material does to each texel of a map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Tint {
    pub factors: [f32; 4],
    pub is_srgb: bool,
    /// Whether alpha counts as full whatever the map holds.
    pub ignores_alpha: bool,
}

impl Tint {
    pub const NONE: Self = Self { factors: [1.0; 4], is_srgb: false, ignores_alpha: false };

    fn level(&self, channel: usize, level: u8) -> u8 {
        let factor = self.factors[channel];
        let product = match channel {
            3 if self.ignores_alpha => 1.0,
            0..3 if self.is_srgb => to_srgb(LINEAR[usize::from(level)] * factor),
            _ => f32::from(level) / 255.0 * factor,
        };
        (255.0 * product).round() as u8
    }

    pub fn of_texel(&self, texel: [u8; 4]) -> [u8; 4] {
        std::array::from_fn(|channel| self.level(channel, texel[channel]))
    }

    pub fn apply(&self, map: &mut RgbaImage) {
        let table: [[u8; 4]; 256] = std::array::from_fn(|level| self.of_texel([level as u8; 4]));
        for Rgba(texel) in map.pixels_mut() {
            *texel = std::array::from_fn(|channel| table[usize::from(texel[channel])][channel]);
        }
    }
}
