//! What becomes of a model's old `TEXCOORD_0` in an unwrap, and of the maps that read it.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use serde_json::Value;

use super::Model;
use super::json::{elements_mut, remove};
use super::links::materials_of;
use super::lookup::{references_in, set_uv_set, uv_set_of};
use super::separate::Materials;

/// Viewers such as three.js read no more UV sets than this.
const WIDELY_READ_SETS: u64 = 4;

pub(super) fn uv_name(set: u64) -> String {
    format!("TEXCOORD_{set}")
}

/// The UVs from before an unwrap, kept until it is known whether any map still needs them.
#[must_use = "settle them with `Model::settle_old_uvs`"]
pub struct OldUvs {
    /// Their set now: the first that no part had.
    pub(super) set: u64,
    /// The first texture that was made since.
    first_new_texture: usize,
}

/// How many UV sets a primitive has from 0 on, counting 0 whether it has it or not.
fn set_count(primitive: &Value) -> u64 {
    (1..).find(|&set| primitive["attributes"].get(uv_name(set)).is_none()).unwrap_or(1)
}

/// The attributes of a primitive and of each of its morph targets.
fn for_each_vertex_set(primitive: &mut Value, mut edit: impl FnMut(&mut Value)) {
    edit(&mut primitive["attributes"]);
    elements_mut(primitive, "targets").iter_mut().for_each(edit);
}

impl Model {
    /// Has every map that reads `TEXCOORD_0` read a set that no part has yet.
    pub(super) fn redirect_maps(&mut self) -> Result<OldUvs> {
        let all = self.atlas_sheet().parts;
        let materials = self.separate_materials(&all, Materials::All)?;
        let counts = self.geometry.parts.iter().map(|part| set_count(part.json(&self.document)));
        let set = counts.max().unwrap_or(1);
        self.renumber_references(materials.into_keys(), 0, set);
        Ok(OldUvs { set, first_new_texture: self.document.list("textures").len() })
    }

    fn renumber_references(&mut self, materials: impl Iterator<Item = usize>, from: u64, to: u64) {
        for index in materials {
            let material = &mut self.document.json["materials"][index];
            for path in references_in(material) {
                let reference =
                    material.pointer_mut(&path).filter(|found| uv_set_of(found) == from);
                reference.into_iter().for_each(|reference| set_uv_set(reference, to));
            }
        }
    }

    /// The UV sets that each material of the geometry reads.
    fn sets_read(&self) -> BTreeMap<usize, BTreeSet<u64>> {
        let parts = self.geometry.parts.iter();
        let materials: BTreeSet<usize> =
            parts.flat_map(|part| materials_of(part.json(&self.document))).collect();
        let read = |index: usize| {
            let material = &self.document.json["materials"][index];
            let paths = references_in(material);
            (index, paths.iter().filter_map(|path| material.pointer(path)).map(uv_set_of).collect())
        };
        materials.into_iter().map(read).collect()
    }

    /// Ends an unwrap: the old UVs stay only in the parts where a map still reads them.
    pub fn settle_old_uvs(&mut self, old: OldUvs) -> Result<()> {
        let read = self.sets_read();
        let is_unread = |set: &u64| read.values().all(|sets| !sets.contains(set));
        // Where viewers would not find them, they change places with a set that no map reads.
        let lower = (1..WIDELY_READ_SETS).rev().find(is_unread);
        let lower = lower.filter(|_| old.set >= WIDELY_READ_SETS && !is_unread(&old.set));
        let old_name = uv_name(old.set);
        for part in &self.geometry.parts {
            let primitive = part.json_mut(&mut self.document);
            if !materials_of(primitive).any(|material| read[&material].contains(&old.set)) {
                for_each_vertex_set(primitive, |attributes| drop(remove(attributes, &old_name)));
                continue;
            }
            // glTF allows no gap among the sets.
            let attributes = &mut primitive["attributes"];
            let filler = attributes.get(&old_name).unwrap_or(&attributes[uv_name(0)]).clone();
            for name in (1..=old.set).map(uv_name) {
                attributes[&name] = attributes.get(&name).unwrap_or(&filler).clone();
            }
            if let Some(lower_name) = lower.map(uv_name) {
                for_each_vertex_set(primitive, |attributes| {
                    let [low, high] = [&lower_name, &old_name].map(|name| remove(attributes, name));
                    for (name, accessor) in [(&lower_name, high), (&old_name, low)] {
                        accessor.into_iter().for_each(|accessor| attributes[name] = accessor);
                    }
                });
            }
        }
        if let Some(lower) = lower {
            self.renumber_references(read.keys().copied(), old.set, lower);
            self.document.note(format!(
                "TEXCOORD_{lower}, which no map reads, is now {old_name}, and the old TEXCOORD_0 has its place"
            ));
        }
        self.document.note_stale_vrm(&read.into_keys().collect(), old.first_new_texture);
        self.reread(self.document.clone(), self.needs)
    }
}
