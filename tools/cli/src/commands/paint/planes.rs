//! Where each quantity that a stroke paints lies among the channels of a material's maps.

use std::ops::Range;

use anyhow::Result;
use image::RgbaImage;
use sinew::image::{ImageMut, PixelFormat};
use sinew::paint::{Blend, Map};

use super::strokes::{Ink, Quantity, Stroke};
use crate::model::Slot;

/// The slots that can be painted.
pub const SLOTS: [Slot; 5] = [
    Slot::BaseColor,
    Slot::Specular,
    Slot::MetallicRoughness,
    Slot::SpecularGlossiness,
    Slot::Normal,
];

const RGBA: Range<usize> = 0..4;
const RGB: Range<usize> = 0..3;
const GREEN: Range<usize> = 1..2;
const ALPHA: Range<usize> = 3..4;

/// Some channels of a map, which are painted as one image.
pub struct Plane {
    pub quantity: Quantity,
    channels: Range<usize>,
    /// Whether the map holds 1 less the quantity.
    is_inverted: bool,
    /// Whether it takes only the strokes that erase, or only the others.
    erases: Option<bool>,
}

impl Plane {
    /// The planes of a slot. Where cut-outs are kept, such as those of hair and leaves, only erasing
    /// changes the base colour's alpha; otherwise paint makes a texel opaque.
    pub fn all_of(slot: Slot, keeps_cut_outs: bool) -> Vec<Self> {
        let plane =
            |quantity, channels| Self { quantity, channels, is_inverted: false, erases: None };
        match slot {
            Slot::BaseColor if keeps_cut_outs => vec![
                Self { erases: Some(false), ..plane(Quantity::Albedo, RGB) },
                Self { erases: Some(true), ..plane(Quantity::Albedo, ALPHA) },
            ],
            Slot::BaseColor => vec![plane(Quantity::Albedo, RGBA)],
            Slot::Specular => vec![plane(Quantity::Specular, ALPHA)],
            Slot::MetallicRoughness => {
                vec![Self { is_inverted: true, ..plane(Quantity::Gloss, GREEN) }]
            }
            Slot::SpecularGlossiness => {
                vec![plane(Quantity::Specular, RGB), plane(Quantity::Gloss, ALPHA)]
            }
            Slot::Normal => vec![plane(Quantity::Normal, RGBA)],
            Slot::Occlusion | Slot::Emission => Vec::new(),
        }
    }

    /// What a stroke puts on it.
    pub fn ink(&self, stroke: &Stroke) -> Option<Ink> {
        let takes = self.erases.is_none_or(|erases| erases == (stroke.blend == Blend::Erase));
        stroke.inks[self.quantity as usize].filter(|_| takes)
    }

    pub fn texel_size(&self) -> usize {
        self.channels.len()
    }

    /// Whether it is painted in the map's own memory.
    pub fn is_whole(&self) -> bool {
        self.channels == RGBA
    }

    /// Its texels, packed.
    pub fn read(&self, map: &RgbaImage) -> Vec<u8> {
        let mut texels = Vec::with_capacity(map.len() / RGBA.len() * self.texel_size());
        for texel in map.pixels() {
            texels.extend(texel.0[self.channels.clone()].iter().map(|level| level ^ self.flip()));
        }
        texels
    }

    /// Lets `work` paint it.
    pub fn edit<T>(
        &self,
        map: &mut RgbaImage,
        work: impl FnOnce(Map<'_>) -> Result<T>,
    ) -> Result<T> {
        let (width, height) = map.dimensions();
        if self.is_whole() {
            let image = ImageMut::packed(map, width, height, PixelFormat::Rgba8)?;
            let is_normal = self.quantity == Quantity::Normal;
            return work(if is_normal { Map::normal(image) } else { Map::color(image) });
        }
        let format = if self.channels == RGB { PixelFormat::Rgb8 } else { PixelFormat::R8 };
        let mut texels = self.read(map);
        let result = work(Map::color(ImageMut::packed(&mut texels, width, height, format)?))?;
        for (texel, painted) in map.pixels_mut().zip(texels.chunks(self.texel_size())) {
            let levels = texel.0[self.channels.clone()].iter_mut().zip(painted);
            levels.for_each(|(level, painted)| *level = painted ^ self.flip());
        }
        Ok(result)
    }

    fn flip(&self) -> u8 {
        if self.is_inverted { u8::MAX } else { 0 }
    }
}
