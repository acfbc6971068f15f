//! What else in a file speaks of a material: its variants, animation pointers and VRM 0's copy.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::document::Document;
use super::json::{as_index, elements, elements_mut};

const VARIANTS: &str = "/extensions/KHR_materials_variants";
const POINTER: &str = "/target/extensions/KHR_animation_pointer/pointer";
/// VRM 0 describes each material again, in the same order, for its own shaders.
const VRM_MATERIALS: &str = "/extensions/VRM/materialProperties";
const VRM_BASE_COLOR: &str = "_MainTex";
/// The one map of VRM 0 that UVs do not look up.
const VRM_MATCAP: &str = "_SphereAdd";

/// The materials that a primitive can show: its usual one first, then those of its variants.
pub(super) fn materials_of(primitive: &Value) -> impl Iterator<Item = usize> {
    let mappings = primitive.pointer(VARIANTS).map_or(&[][..], |all| elements(&all["mappings"]));
    [primitive].into_iter().chain(mappings).filter_map(|user| as_index(&user["material"]))
}

/// Has a primitive show the material `new` wherever it showed `old`.
pub(super) fn swap_material(primitive: &mut Value, old: usize, new: usize) {
    let swap = |user: &mut Value| {
        if user["material"] == old {
            user["material"] = new.into();
        }
    };
    swap(primitive);
    if let Some(variants) = primitive.pointer_mut(VARIANTS) {
        elements_mut(variants, "mappings").iter_mut().for_each(swap);
    }
}

/// What an animation channel moves in a material, as a JSON pointer from it.
fn animated_in(channel: &Value, material: usize) -> Option<&str> {
    let rest =
        channel.pointer(POINTER)?.as_str()?.strip_prefix(&format!("/materials/{material}"))?;
    rest.starts_with('/').then_some(rest)
}

/// A JSON pointer to the texture transform of the map at `path`.
pub(super) fn transform_path(path: &str) -> String {
    format!("{path}/extensions/KHR_texture_transform")
}

impl Document {
    /// Whether an animation moves what is at or under a JSON pointer in a material.
    pub(super) fn is_animated(&self, material: usize, path: &str) -> bool {
        let channels = self.list("animations").iter().flat_map(|clip| elements(&clip["channels"]));
        channels.filter_map(|channel| animated_in(channel, material)).any(|at| at.starts_with(path))
    }

    /// Takes out those animations, with a note.
    pub(super) fn stop_animating(&mut self, material: usize, path: &str) {
        if !self.is_animated(material, path) {
            return;
        }
        let moves =
            |channel: &Value| animated_in(channel, material).is_some_and(|at| at.starts_with(path));
        self.list_mut("animations").retain_mut(|clip| {
            let Some(channels) = clip.get_mut("channels").and_then(Value::as_array_mut) else {
                return true;
            };
            channels.retain(|channel| !moves(channel));
            !channels.is_empty()
        });
        self.note(format!(
            "KHR_animation_pointer: the animation of /materials/{material}{path} is dropped, as a new map has taken that one's place"
        ));
    }

    /// Adds a copy of a material that is animated and described as the first is.
    pub(super) fn copy_material(&mut self, old: usize) -> usize {
        let new = self.push("materials", self.json["materials"][old].clone());
        for clip in elements_mut(&mut self.json, "animations") {
            let Some(channels) = clip.get_mut("channels").and_then(Value::as_array_mut) else {
                continue;
            };
            let follow = |channel: &Value| {
                let mut copy = channel.clone();
                *copy.pointer_mut(POINTER)? =
                    format!("/materials/{new}{}", animated_in(channel, old)?).into();
                Some(copy)
            };
            let copies: Vec<Value> = channels.iter().filter_map(follow).collect();
            channels.extend(copies);
        }
        let described = self.json.pointer_mut(VRM_MATERIALS).and_then(Value::as_array_mut);
        if let Some(described) = described.filter(|described| described.len() == new) {
            described.push(described[old].clone());
        }
        new
    }

    fn vrm_material(&mut self, material: usize) -> Option<&mut Value> {
        self.json.pointer_mut(VRM_MATERIALS)?.get_mut(material)
    }

    /// Has VRM's copy of a material read the texture `new` wherever it read `old`.
    pub(super) fn swap_vrm_texture(&mut self, material: usize, old: &Value, new: usize) {
        let maps = self.vrm_material(material).and_then(|vrm| vrm.get_mut("textureProperties"));
        let maps = maps.and_then(Value::as_object_mut).into_iter().flatten();
        maps.filter(|(name, texture)| *name != VRM_MATCAP && *texture == old)
            .for_each(|(_, texture)| *texture = new.into());
    }

    /// Gives VRM's copy of a material a base colour map that holds its tint, and perhaps its tiling.
    pub(super) fn set_vrm_base_color(&mut self, material: usize, texture: usize, has_moved: bool) {
        let Some(vrm) = self.vrm_material(material) else { return };
        if let Some(maps) = vrm.get_mut("textureProperties").and_then(Value::as_object_mut) {
            maps.insert(VRM_BASE_COLOR.into(), texture.into());
        }
        if let Some(tint) = vrm.pointer_mut("/vectorProperties/_Color") {
            *tint = json!([1, 1, 1, 1]);
        }
        let tiling = vrm.pointer_mut(&format!("/vectorProperties/{VRM_BASE_COLOR}"));
        if let Some(offset_and_scale) = tiling.filter(|_| has_moved) {
            *offset_and_scale = json!([0, 0, 1, 1]);
        }
    }

    /// Names what VRM still reads as if `TEXCOORD_0`, the only set that it knows, had not changed.
    /// The textures from `first_new` on are on the new UVs.
    pub(super) fn note_stale_vrm(&mut self, materials: &BTreeSet<usize>, first_new: usize) {
        for &material in materials {
            let Some(vrm) = self.vrm_material(material) else { continue };
            let is_old = |texture| as_index(texture).is_some_and(|texture| texture < first_new);
            let maps =
                vrm.get("textureProperties").and_then(Value::as_object).into_iter().flatten();
            let stale = maps.filter(|(name, texture)| *name != VRM_MATCAP && is_old(texture));
            let stale: Vec<&str> = stale.map(|(name, _)| name.as_str()).collect();
            if !stale.is_empty() {
                let names = stale.join(", ");
                self.note(format!("VRM: {names} of material {material} still lies on the old UVs"));
            }
        }
        let groups = &self.json["extensions"]["VRM"]["blendShapeMaster"]["blendShapeGroups"];
        if elements(groups).iter().any(|group| !elements(&group["materialValues"]).is_empty()) {
            self.note(
                "VRM: expressions that shift UVs or set colours keep their old values".into(),
            );
        }
    }
}
