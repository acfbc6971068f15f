//! TEMPORARY: for paint's carry.rs.

use image::{Rgba, RgbaImage};
use sinew::paint::TransferOptions;

use crate::model::{Material, Slot};

pub fn transfer_options(material: &Material) -> TransferOptions {
    let mut options = TransferOptions::new();
    if let Some(map) = material.map(Slot::BaseColor) {
        [options.wrap_u, options.wrap_v] = map.lookup.wrap();
    }
    options.supersample = material.image.is_some();
    options
}

/// A material's map, or plain white, times its factor. glTF multiplies them in linear light.
pub fn tinted(material: &Material, map: Option<&RgbaImage>) -> RgbaImage {
    let to_linear = |c: f32| if c <= 0.04045 { c / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) };
    let to_srgb =
        |c: f32| if c <= 0.003_130_8 { c * 12.92 } else { 1.055 * c.powf(1.0 / 2.4) - 0.055 };
    let tables: [[u8; 256]; 4] = std::array::from_fn(|channel| {
        std::array::from_fn(|level| {
            let (level, factor) = (level as f32 / 255.0, material.base_color[channel]);
            let product =
                if channel == 3 { level * factor } else { to_srgb(to_linear(level) * factor) };
            (255.0 * product).round() as u8
        })
    });
    let mut map = map.cloned().unwrap_or_else(|| RgbaImage::from_pixel(1, 1, Rgba([u8::MAX; 4])));
    for Rgba(texel) in map.pixels_mut() {
        texel
            .iter_mut()
            .zip(&tables)
            .for_each(|(level, table)| *level = table[usize::from(*level)]);
    }
    map
}
