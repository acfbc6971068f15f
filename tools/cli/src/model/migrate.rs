//! Bringing the maps of an unwrapped model from its old UVs onto the atlas.

use std::collections::BTreeSet;

use anyhow::Result;

use super::Model;
use super::images::without_full_alpha;
use super::links::transform_path;
use super::lookup::{Lookup, MaterialMap, holds_normals, references_in};
use super::material::Slot;
use super::old_uvs::OldUvs;
use super::separate::Materials;
use super::sheet::Sheet;
use super::tint::Tint;
use super::transfer::{Content, Reading};

/// The maps that one new image replaces: those at one path in materials that share no part.
struct Layer {
    path: String,
    materials: Vec<usize>,
    readings: Vec<Reading>,
    parts: BTreeSet<usize>,
}

impl Model {
    /// Whether a material's map slides over the surface, so that no fixed image can stand for it. If
    /// so, it gets a note.
    fn note_if_sliding(&mut self, material: usize, path: &str) -> bool {
        let slides = self.document.is_animated(material, &transform_path(path));
        if slides {
            self.document.note(format!(
                "KHR_animation_pointer: /materials/{material}{path} is animated, so it stays on the old UVs"
            ));
        }
        slides
    }

    /// The atlas, less the parts whose base colour cannot be brought onto it.
    pub fn base_color_sheet(&mut self) -> Sheet {
        let mut sheet = self.atlas_sheet();
        sheet.parts.retain(|&part| {
            let material = &self.geometry.parts[part].material;
            let path = Slot::BaseColor.place(material.workflow).map(|place| place.path());
            material.index.zip(path).is_none_or(|(index, path)| !self.note_if_sliding(index, &path))
        });
        sheet
    }

    /// Moves every map that reads the old UVs, in any extension or variant, onto maps of `size` texels
    /// a side. Factors stay in the materials. Normal maps on other sets move too, as a part has only
    /// one set of tangents.
    pub fn migrate_maps(&mut self, old: &OldUvs, size: u32) -> Result<()> {
        let (layers, mut sheet) = (self.layers(old)?, self.atlas_sheet());
        let mut textures: Vec<usize> = Vec::new();
        for (index, layer) in layers.iter().enumerate() {
            let is_nearest =
                |reading: &Reading| reading.map.iter().all(|map| map.lookup.is_nearest());
            sheet.lookup = Lookup::atlas(layer.readings.iter().all(is_nearest));
            // Occlusion, roughness and metal often share an image.
            textures.push(
                match layers[..index].iter().position(|other| other.readings == layer.readings) {
                    Some(twin) => textures[twin],
                    None => {
                        let image =
                            self.transfer(&layer.readings, &sheet, [size; 2], &[])?.padded()?;
                        self.document
                            .add_texture_for(&without_full_alpha(image.into()), &sheet.lookup)?
                    }
                },
            );
        }
        let mut reframed = BTreeSet::new();
        for (layer, texture) in layers.into_iter().zip(textures) {
            for &material in &layer.materials {
                self.replace_texture(material, &layer.path, texture, &sheet.lookup);
            }
            if holds_normals(&layer.path) {
                reframed.extend(layer.parts);
            }
        }
        reframed.into_iter().try_for_each(|part| self.write_tangents(part, &sheet.lookup))?;
        self.reread_materials()
    }

    fn layers(&mut self, old: &OldUvs) -> Result<Vec<Layer>> {
        let mut layers: Vec<Layer> = Vec::new();
        for (material, parts) in
            self.separate_materials(&self.atlas_sheet().parts, Materials::All)?
        {
            let json = self.document.json["materials"][material].clone();
            for path in references_in(&json) {
                let map = json
                    .pointer(&path)
                    .and_then(|reference| MaterialMap::read(&self.document, reference));
                let content = if holds_normals(&path) { Content::Normals } else { Content::Levels };
                let moves =
                    |map: &MaterialMap| map.lookup.uv_set == old.set || content == Content::Normals;
                if !map.as_ref().is_some_and(moves) || self.note_if_sliding(material, &path) {
                    continue;
                }
                let has_room = |layer: &Layer| {
                    layer.path == path && !parts.iter().any(|part| layer.parts.contains(part))
                };
                let place = layers.iter().position(has_room).unwrap_or_else(|| {
                    layers.push(Layer {
                        path,
                        materials: vec![],
                        readings: vec![],
                        parts: BTreeSet::new(),
                    });
                    layers.len() - 1
                });
                let layer = &mut layers[place];
                layer.materials.push(material);
                layer.parts.extend(&parts);
                layer.readings.push(Reading {
                    parts: parts.clone(),
                    map,
                    tint: Tint::NONE,
                    content,
                });
            }
        }
        Ok(layers)
    }

    /// Renews the stored tangents that no normal map depends on, which are those of the old UVs.
    pub fn renew_idle_tangents(&mut self) -> Result<()> {
        let lookup = self.atlas_sheet().lookup;
        for index in 0..self.geometry.parts.len() {
            let part = &self.geometry.parts[index];
            let has_tangents = part.json(&self.document)["attributes"].get("TANGENT").is_some();
            if has_tangents && self.normal_maps_off(part, &lookup).is_empty() {
                self.write_tangents(index, &lookup)?;
            }
        }
        Ok(())
    }
}
