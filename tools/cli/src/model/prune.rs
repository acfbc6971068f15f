//! Dropping what edits have left unused, and renumbering the rest.

use anyhow::{Result, ensure};
use serde_json::Value;

use super::Document;
use super::document::remove;

/// The lists that edits add to, each before those that it refers to.
const LISTS: [&str; 6] =
    ["materials", "textures", "samplers", "images", "accessors", "bufferViews"];

/// Extensions that refer to those lists in no way but the ones that [`references`] finds.
const FAMILIAR: [&str; 6] = [
    "KHR_",
    "EXT_texture_",
    "EXT_mesh_gpu_instancing",
    "EXT_materials_",
    "EXT_lights_ies",
    "MSFT_texture_dds",
];

/// For each of [`LISTS`], which elements something refers to.
#[derive(Clone, Default)]
pub(super) struct Used([Vec<bool>; 6]);

impl Used {
    pub fn by(json: &mut Value) -> Result<Self> {
        let mut used = Self::default();
        for (flags, list) in used.0.iter_mut().zip(LISTS) {
            *flags = used_in(json, list)?;
        }
        Ok(used)
    }
}

impl Document {
    /// What came unused stays, and so does all that an unfamiliar extension might be using.
    pub(super) fn prune(&mut self) -> Result<()> {
        let familiar = |name: &str| FAMILIAR.iter().any(|prefix| name.starts_with(prefix));
        let understood = self.list("extensionsUsed").iter().filter_map(Value::as_str).all(familiar);
        for (list, at_first) in LISTS.into_iter().zip(self.used_at_first.0.clone()) {
            let mut kept = used_in(&mut self.json, list)?;
            kept.iter_mut()
                .zip(at_first)
                .for_each(|(kept, was_used)| *kept |= !was_used || !understood);
            let mut count = 0;
            let new_index: Vec<usize> =
                kept.iter().map(|&kept| (count, count += usize::from(kept)).0).collect();
            references(&mut self.json, list, &mut |index| {
                *index = new_index[index.as_u64().unwrap_or(0) as usize].into();
            });
            retain(self.list_mut(list), &kept);
            if list == "bufferViews" {
                retain(&mut self.views, &kept);
            }
        }
        Ok(())
    }
}

fn retain<T>(elements: &mut Vec<T>, kept: &[bool]) {
    let mut kept = kept.iter();
    elements.retain(|_| kept.next() == Some(&true));
}

fn used_in(json: &mut Value, list: &str) -> Result<Vec<bool>> {
    let mut used = vec![false; json.get(list).and_then(Value::as_array).map_or(0, Vec::len)];
    let mut stray = None;
    references(
        json,
        list,
        &mut |index| match index.as_u64().and_then(|i| used.get_mut(i as usize)) {
            Some(used) => *used = true,
            None => stray = Some(index.to_string()),
        },
    );
    ensure!(
        stray.is_none(),
        "{list}[{}] is out of range: the file has {}",
        stray.unwrap_or_default(),
        used.len()
    );
    Ok(used)
}

/// Visits every index into one of [`LISTS`].
fn references(json: &mut Value, list: &str, visit: &mut dyn FnMut(&mut Value)) {
    let mut under = |owner: &str, wanted: &[&str], visit: &mut dyn FnMut(&mut Value)| {
        if let Some(owner) = json.get_mut(owner) {
            fields(owner, &mut |key, value| {
                if wanted.contains(&key) {
                    numbers(value, visit);
                }
            });
        }
    };
    match list {
        "materials" => under("meshes", &["material"], visit),
        "samplers" => under("textures", &["sampler"], visit),
        "images" => under("textures", &["source"], visit),
        "accessors" => {
            under("meshes", &["attributes", "indices", "targets"], visit);
            under("nodes", &["attributes"], visit);
            under("skins", &["inverseBindMatrices"], visit);
            under("animations", &["input", "output"], visit);
        }
        "textures" => under("materials", &["index"], visit),
        _ => fields(json, &mut |key, value| {
            if key == "bufferView" {
                visit(value);
            }
        }),
    }
}

/// Visits every field at any depth, but for those in `extras`. The parser has bounded the depth.
pub(super) fn fields(json: &mut Value, visit: &mut dyn FnMut(&str, &mut Value)) {
    match json {
        Value::Array(elements) => elements.iter_mut().for_each(|element| fields(element, visit)),
        Value::Object(object) => {
            for (key, value) in object.iter_mut().filter(|(key, _)| *key != "extras") {
                visit(key, value);
                fields(value, visit);
            }
        }
        _ => {}
    }
}

fn numbers(json: &mut Value, visit: &mut dyn FnMut(&mut Value)) {
    match json {
        Value::Array(elements) => elements.iter_mut().for_each(|element| numbers(element, visit)),
        Value::Object(object) => object.values_mut().for_each(|value| numbers(value, visit)),
        Value::Number(_) => visit(json),
        _ => {}
    }
}

pub(super) fn remove_extension(json: &mut Value, name: &str) {
    fields(json, &mut |key, value| {
        if key == "extensions" {
            remove(value, name);
        }
    });
}
