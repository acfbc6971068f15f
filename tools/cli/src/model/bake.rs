//! What a sheet's materials show in one slot, as one map.

use std::collections::BTreeMap;

use anyhow::Result;
use image::RgbaImage;
use serde_json::Value;
use sinew::math::Fx;

use super::Model;
use super::material::{Alpha, Factor, Material, Place, Slot};
use super::sheet::Sheet;
use super::tint::Tint;
use super::transfer::{Content, Reading, Unpadded};

impl Model {
    /// The slot's maps times their factors, and base colours times `COLOR_0` too. Maps that lie on
    /// other UVs are carried over, and one that is already there at this size is not resampled.
    pub fn bake_map(
        &self,
        sheet: &Sheet,
        slot: Slot,
        size @ [width, height]: [u32; 2],
    ) -> Result<RgbaImage> {
        let readings = self.readings(sheet, slot);
        let is_tinted = slot == Slot::BaseColor
            && self.parts_of(sheet).any(|part| self.geometry.is_tinted(part));
        let is_like = |a: &Reading, b: &Reading| a.map == b.map && a.tint == b.tint;
        let only = readings
            .first()
            .filter(|first| !is_tinted && readings.iter().all(|other| is_like(first, other)));
        if let Some(only) = only {
            match &only.map {
                None => {
                    return Ok(RgbaImage::from_pixel(width, height, self.tinted(only)?[(0, 0)]));
                }
                Some(map)
                    if map.lookup.coincides_with(&sheet.lookup)
                        && self.document.image_size(map.image)? == size =>
                {
                    return self.tinted(only);
                }
                Some(_) => {}
            }
        }
        self.transfer(&readings, sheet, size, &[])?.padded()
    }

    /// The same before it is padded. Where triangles overlap, the one whose vertices have the greater
    /// `heights` shows.
    pub fn bake_layered(
        &self,
        sheet: &Sheet,
        slot: Slot,
        size: [u32; 2],
        heights: &[Fx],
    ) -> Result<Unpadded> {
        self.transfer(&self.readings(sheet, slot), sheet, size, heights)
    }

    /// Whether a baked map takes in a factor. One that is animated must stay in the material.
    pub(super) fn is_baked(&self, material: Option<usize>, place: &Place, factor: &Factor) -> bool {
        let path = || format!("{}/{}", place.owner, factor.key);
        material.is_none_or(|material| !self.document.is_animated(material, &path()))
    }

    /// One for each material of a sheet, in the file's order.
    fn readings(&self, sheet: &Sheet, slot: Slot) -> Vec<Reading> {
        let mut by_material = BTreeMap::new();
        for &part in &sheet.parts {
            let material = &self.geometry.parts[part].material;
            by_material
                .entry(material.index)
                .or_insert_with(|| self.reading(material, slot))
                .parts
                .push(part);
        }
        by_material.into_values().collect()
    }

    fn reading(&self, material: &Material, slot: Slot) -> Reading {
        let json =
            material.index.map_or(&Value::Null, |index| &self.document.json["materials"][index]);
        let product = |place: Place| {
            place.product(json, |factor| self.is_baked(material.index, &place, factor))
        };
        let tint = Tint {
            factors: slot.place(material.workflow).map_or(Tint::NONE.factors, product),
            is_srgb: slot.is_srgb(),
            ignores_alpha: slot == Slot::BaseColor && material.alpha == Alpha::Opaque,
        };
        let content = match slot {
            Slot::BaseColor => Content::BaseColor,
            Slot::Normal => Content::Normals,
            _ => Content::Levels,
        };
        Reading { parts: Vec::new(), map: material.map(slot).cloned(), tint, content }
    }
}
