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
        let is_like = |a: &Reading, b: &Reading| a.map == b.map && a.tint.factors == b.tint.factors;
        let first = readings
            .first()
            .filter(|first| !is_tinted && readings.iter().all(|other| is_like(first, other)));
        let carried = || self.transfer(&readings, sheet, size, &[]);
        let Some(first) = first else { return carried()?.padded() };
        let is_uniform = readings.iter().all(|other| other.tint == first.tint);
        let is_in_place = match &first.map {
            Some(map) => {
                map.lookup.coincides_with(&sheet.lookup)
                    && self.document.image_size(map.image)? == size
            }
            None if is_uniform => {
                return Ok(RgbaImage::from_pixel(width, height, self.tinted(first)?[(0, 0)]));
            }
            None => false,
        };
        match (is_in_place, is_uniform) {
            (false, _) => carried()?.padded(),
            (true, true) => self.tinted(first),
            // Only some of its materials are opaque. What lies between the charts stays the artist's.
            (true, false) => {
                let Unpadded { mut image, written } = carried()?;
                let as_drawn =
                    Reading { tint: Tint { ignores_alpha: false, ..first.tint }, ..first.clone() };
                let old = self.tinted(&as_drawn)?;
                let texels = image.pixels_mut().zip(old.pixels()).zip(written);
                texels.filter(|(_, word)| *word == 0).for_each(|((new, old), _)| *new = *old);
                Ok(image)
            }
        }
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
