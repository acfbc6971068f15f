//! The four maps, and their places in a glTF material.
//!
//! | Map | In the material |
//! |---|---|
//! | albedo | `baseColorTexture` |
//! | specular | the alpha of `KHR_materials_specular`'s `specularTexture` |
//! | gloss | 1 less the green of `metallicRoughnessTexture` |
//! | normal | `normalTexture` |

use std::io::Cursor;

use anyhow::Result;
use image::buffer::ConvertBuffer;
use image::{DynamicImage, GrayImage, ImageFormat, Luma, LumaA, Rgb, RgbImage, RgbaImage};
use sinew::atlas::Layout;
use sinew::image::{Band, ImageMut, PixelFormat};
use sinew::paint::{self, Blend, Brush, Map};

use super::carry::{self, Holding};
use super::strokes::{MAP_KEYS, Stroke};
use crate::commands::unwrap::{Atlas, DEFAULT_SIZE};
use crate::model::{Model, Slot};

/// In the order of [`MAP_KEYS`].
const SLOTS: [Slot; 4] = [Slot::BaseColor, Slot::Specular, Slot::MetallicRoughness, Slot::Normal];

pub struct MapSet {
    albedo: RgbaImage,
    specular: GrayImage,
    gloss: GrayImage,
    /// Not painted, but stored in one image with the gloss.
    metalness: GrayImage,
    normal: RgbImage,
}

impl MapSet {
    /// What the model's materials show now, at the size of its largest map on the atlas.
    pub fn read(model: &Model, atlas: &Atlas) -> Result<Self> {
        let mut size = None;
        for slot in SLOTS {
            if let Some([width, height]) = carry::size_on_atlas(model, slot)? {
                size = Some(
                    size.map_or([width, height], |[w, h]: [u32; 2]| [w.max(width), h.max(height)]),
                );
            }
        }
        let size @ [width, height] = size.unwrap_or([DEFAULT_SIZE; 2]);
        let read = |slot| carry::onto_atlas(model, atlas, slot, size);
        let channel = |map: &RgbaImage, level: fn([u8; 4]) -> u8| {
            GrayImage::from_fn(width, height, |x, y| Luma([level(map[(x, y)].0)]))
        };
        let specular = channel(&read(Slot::Specular)?, |[.., strength]| strength);
        let (gloss, metalness) = {
            let map = read(Slot::MetallicRoughness)?;
            (
                channel(&map, |[_, roughness, ..]| 255 - roughness),
                channel(&map, |[.., metalness, _]| metalness),
            )
        };
        let normal = read(Slot::Normal)?.convert();
        Ok(Self { albedo: read(Slot::BaseColor)?, specular, gloss, metalness, normal })
    }

    pub fn size(&self) -> [u32; 2] {
        self.albedo.dimensions().into()
    }

    /// The maps in the order of [`MAP_KEYS`].
    pub fn borrow(&mut self) -> Result<[Map<'_>; 4]> {
        let [width, height] = self.size();
        let image = |bytes, format| ImageMut::packed(bytes, width, height, format);
        Ok([
            Map::color(image(&mut self.albedo, PixelFormat::Rgba8)?),
            Map::color(image(&mut self.specular, PixelFormat::R8)?),
            Map::color(image(&mut self.gloss, PixelFormat::R8)?),
            Map::normal(image(&mut self.normal, PixelFormat::Rgb8)?),
        ])
    }

    /// Refills the gutters of the maps that `strokes` painted, and gives the model those and any
    /// that it lacks. The rest stay as the file has them. Returns notes on what was replaced.
    pub fn write(
        &mut self,
        model: &mut Model,
        layout: Layout,
        strokes: &[Stroke],
    ) -> Result<Vec<String>> {
        let (joints, mut notes) = (0..model.skeleton.joint_count() as u16, Vec::new());
        for (index, slot) in SLOTS.into_iter().enumerate() {
            let mut painters = strokes.iter().filter(|stroke| stroke.values[index] != Brush::SKIP);
            let holding = carry::holding(model, slot);
            if painters.clone().next().is_some() {
                let map = &mut self.borrow()?[index];
                paint::fill_gutters(
                    layout,
                    joints.clone(),
                    &mut Band::whole(map.image.reborrow()),
                )?;
            } else if holding != Holding::Nothing {
                continue;
            }
            if slot == Slot::Normal && holding == Holding::Others {
                notes.push(
                    "the painted normal map replaces the model's own, which was not on the atlas"
                        .into(),
                );
            }
            model.set_map(slot, self.stored(slot))?;
            if slot == Slot::BaseColor
                && painters.any(|stroke| stroke.brush().blend == Blend::Erase)
            {
                // An opaque material would ignore the alpha that was erased.
                model.edit_materials(|material| {
                    if material["alphaMode"] != "BLEND" {
                        material["alphaMode"] = "MASK".into();
                    }
                })?;
            }
        }
        Ok(notes)
    }

    /// The image that glTF wants in a slot.
    fn stored(&self, slot: Slot) -> DynamicImage {
        let [width, height] = self.size();
        match slot {
            Slot::BaseColor if self.albedo.pixels().all(|texel| texel[3] == u8::MAX) => {
                DynamicImage::ImageRgb8(self.albedo.convert())
            }
            Slot::BaseColor => self.albedo.clone().into(),
            Slot::Specular => {
                let texel = |x, y| LumaA([u8::MAX, self.specular[(x, y)][0]]);
                image::GrayAlphaImage::from_fn(width, height, texel).into()
            }
            Slot::MetallicRoughness => {
                let texel =
                    |x, y| Rgb([u8::MAX, 255 - self.gloss[(x, y)][0], self.metalness[(x, y)][0]]);
                RgbImage::from_fn(width, height, texel).into()
            }
            _ => self.normal.clone().into(),
        }
    }

    /// Each map's file name and PNG.
    pub fn pngs(&self) -> Result<Vec<(String, Vec<u8>)>> {
        let png = |(index, key): (usize, &str)| {
            let image = match SLOTS[index] {
                Slot::Specular => self.specular.clone().into(),
                Slot::MetallicRoughness => self.gloss.clone().into(),
                slot => self.stored(slot),
            };
            let mut png = Cursor::new(Vec::new());
            image.write_to(&mut png, ImageFormat::Png)?;
            Ok((format!("{key}.png"), png.into_inner()))
        };
        MAP_KEYS.into_iter().enumerate().map(png).collect()
    }
}
