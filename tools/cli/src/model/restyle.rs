//! Giving a sheet's materials new maps.

use anyhow::Result;
use gltf::json::accessor::{ComponentType, Type};
use image::DynamicImage;
use serde_json::{Value, json};

use super::Model;
use super::accessor::Target;
use super::array::Array;
use super::geometry::Part;
use super::images::without_full_alpha;
use super::json::{elements, object_at, remove};
use super::links::{materials_of, transform_path};
use super::lookup::{Lookup, MaterialMap, holds_normals, references_in};
use super::material::{Material, Slot, Workflow};
use super::separate::Materials;
use super::sheet::Sheet;

impl Model {
    /// [`Self::set_sheet_map`] for the [atlas](Self::atlas_sheet).
    pub fn set_map(&mut self, slot: Slot, image: impl Into<DynamicImage>) -> Result<()> {
        self.set_sheet_map(&self.atlas_sheet(), slot, image)
    }

    /// Stores a map such as [`Self::bake_map`] makes where each material's workflow looks for it, and
    /// takes out the factors and vertex colours that it holds. Materials without the slot stay.
    pub fn set_sheet_map(
        &mut self,
        sheet: &Sheet,
        slot: Slot,
        image: impl Into<DynamicImage>,
    ) -> Result<()> {
        let mut sheet = sheet.clone();
        sheet.parts.retain(|&part| self.geometry.parts[part].material.takes(slot));
        if sheet.parts.is_empty() {
            return Ok(());
        }
        let in_place = self.maps_on(&sheet, slot).next().map(|map| map.lookup.clone());
        let lookup = in_place.unwrap_or_else(|| sheet.lookup.clone());
        let texture = self.document.add_texture_for(&without_full_alpha(image.into()), &lookup)?;
        let materials = self.own_materials(&sheet)?;
        for &part in &sheet.parts {
            match slot {
                Slot::BaseColor => self.clear_vertex_colors(part),
                Slot::Normal => self.fit_tangents(part, &lookup)?,
                _ => {}
            }
        }
        for index in materials {
            self.place_map(index, slot, texture, &lookup)?;
        }
        self.reread_materials()
    }

    /// Changes the materials of a sheet. Other meshes that share one keep it as it was.
    pub fn edit_sheet_materials(&mut self, sheet: &Sheet, edit: impl Fn(&mut Value)) -> Result<()> {
        for index in self.own_materials(sheet)? {
            edit(&mut self.document.json["materials"][index]);
        }
        self.reread_materials()
    }

    /// The materials of a sheet, made where a part has none and copied where others show them.
    fn own_materials(&mut self, sheet: &Sheet) -> Result<Vec<usize>> {
        self.separate_meshes(&sheet.parts);
        let mut plain = None;
        for part in sheet.parts.iter().map(|&part| &self.geometry.parts[part]) {
            if part.material.index.is_none() {
                let add = || {
                    self.document
                        .push("materials", json!({"pbrMetallicRoughness": {"metallicFactor": 0}}))
                };
                let index = *plain.get_or_insert_with(add);
                part.json_mut(&mut self.document)["material"] = index.into();
            }
        }
        Ok(self.separate_materials(&sheet.parts, Materials::Usual)?.into_keys().collect())
    }

    fn place_map(
        &mut self,
        index: usize,
        slot: Slot,
        texture: usize,
        lookup: &Lookup,
    ) -> Result<()> {
        let workflow = Material::read(&self.document, Some(index))?.workflow;
        let fallback = (slot, workflow) == (Slot::BaseColor, Workflow::SpecularGlossiness);
        if fallback && self.has_like_fallback(index) {
            self.place_map_for(Workflow::MetallicRoughness, index, slot, texture, lookup);
        }
        self.place_map_for(workflow, index, slot, texture, lookup);
        Ok(())
    }

    /// Whether a specular-glossiness material shows the same base colour to viewers that know only
    /// the usual workflow. If it shows them another, that gets a note.
    fn has_like_fallback(&mut self, index: usize) -> bool {
        let material = &self.document.json["materials"][index];
        if !material["pbrMetallicRoughness"].is_object() {
            return false;
        }
        let [own, fallback] =
            [Workflow::SpecularGlossiness, Workflow::MetallicRoughness].map(|workflow| {
                let place = Slot::BaseColor.place(workflow)?;
                let map = material
                    .pointer(&place.path())
                    .and_then(|reference| MaterialMap::read(&self.document, reference));
                Some((map, place.product(material, |_| true)))
            });
        if own != fallback {
            self.document.note(format!(
                "KHR_materials_pbrSpecularGlossiness: material {index} has a fallback of another colour, which paint does not reach"
            ));
        }
        own == fallback
    }

    fn place_map_for(
        &mut self,
        workflow: Workflow,
        index: usize,
        slot: Slot,
        texture: usize,
        lookup: &Lookup,
    ) {
        let Some(place) = slot.place(workflow) else { return };
        if let Some(extension) = place.owner.strip_prefix("/extensions/") {
            self.document.find_or_push("extensionsUsed", json!(extension));
        }
        let baked: Vec<_> = place
            .factors
            .iter()
            .filter(|factor| self.is_baked(Some(index), &place, factor))
            .collect();
        let keys = place.owner.split('/').skip(1);
        let owner = keys.fold(&mut self.document.json["materials"][index], object_at);
        for factor in baked {
            // Emission alone is off by default.
            match factor.default == 1.0 {
                true => drop(remove(owner, factor.key)),
                false => owner[factor.key] = json!([1, 1, 1]),
            }
        }
        object_at(owner, place.key);
        let has_moved = self.replace_texture(index, &place.path(), texture, lookup);
        if slot == Slot::BaseColor {
            self.document.set_vrm_base_color(index, texture, has_moved);
        }
    }

    /// Points the reference at `path` in a material to a texture. Returns whether its UVs changed.
    pub(super) fn replace_texture(
        &mut self,
        material: usize,
        path: &str,
        texture: usize,
        lookup: &Lookup,
    ) -> bool {
        let old =
            self.document.json["materials"][material].pointer(path).cloned().unwrap_or_default();
        let has_moved = MaterialMap::read(&self.document, &old)
            .is_some_and(|map| !map.lookup.coincides_with(lookup));
        if let Some(reference) = self.document.json["materials"][material].pointer_mut(path) {
            lookup.write(reference, texture);
        }
        self.document.swap_vrm_texture(material, &old["index"], texture);
        if has_moved {
            self.document.stop_animating(material, &transform_path(path));
        }
        has_moved
    }

    /// Takes out a part's `COLOR_0`, now that its map holds it.
    fn clear_vertex_colors(&mut self, part: usize) {
        let part = &self.geometry.parts[part];
        if !self.geometry.is_tinted(part) {
            return;
        }
        self.geometry.colors[part.vertices.clone()].fill([1.0; 4]);
        let primitive = part.json(&self.document);
        let has_variants = materials_of(primitive).any(|other| Some(other) != part.material.index);
        let morphs_colors =
            elements(&primitive["targets"]).iter().any(|target| target.get("COLOR_0").is_some());
        // glTF allows no later set and no morph of it without the first.
        if primitive["attributes"].get("COLOR_1").is_some() || morphs_colors {
            let white = std::iter::repeat_n(f64::from(u8::MAX), 4 * part.selection.stored);
            let white =
                Array { normalized: true, ..Array::of(Type::Vec4, ComponentType::U8, white) };
            let white = self.document.add_array(&white, Target::Vertices);
            part.json_mut(&mut self.document)["attributes"]["COLOR_0"] = white.into();
        } else {
            remove(&mut part.json_mut(&mut self.document)["attributes"], "COLOR_0");
        }
        if has_variants {
            self.document.note("KHR_materials_variants: vertex colours are now in the usual material's map, so other variants lack them".into());
        }
        if morphs_colors {
            self.document.note("morph targets now change vertex colours from white, as the old ones are in the map".into());
        }
    }

    /// Makes a part's tangents suit a normal map with this lookup, unless they do.
    fn fit_tangents(&mut self, index: usize, lookup: &Lookup) -> Result<()> {
        let part = &self.geometry.parts[index];
        let has_tangents = part.json(&self.document)["attributes"].get("TANGENT").is_some();
        let fits = match part.material.map(Slot::Normal) {
            Some(map) => map.lookup.coincides_with(lookup),
            None => !has_tangents || lookup.uv_set == 0,
        };
        if fits {
            return Ok(());
        }
        let is_usual = |&(material, ref path): &(usize, String)| {
            Some(material) == part.material.index && path == "/normalTexture"
        };
        let others: Vec<_> =
            self.normal_maps_off(part, lookup).into_iter().filter(|map| !is_usual(map)).collect();
        for (material, path) in others {
            self.document.note(format!("/materials/{material}{path} lies on other UVs than the new tangents, and may be lit wrongly"));
        }
        self.write_tangents(index, lookup)
    }

    /// Each normal map that a part can show and that has another lookup: its material and its path.
    pub(super) fn normal_maps_off(&self, part: &Part, lookup: &Lookup) -> Vec<(usize, String)> {
        let mut found = Vec::new();
        for index in materials_of(part.json(&self.document)) {
            let material = &self.document.json["materials"][index];
            let is_off = |path: &String| {
                let map = material
                    .pointer(path)
                    .and_then(|reference| MaterialMap::read(&self.document, reference));
                holds_normals(path) && map.is_some_and(|map| !map.lookup.coincides_with(lookup))
            };
            found.extend(
                references_in(material).into_iter().filter(is_off).map(|path| (index, path)),
            );
        }
        found
    }
}
