//! Where a file refers to the lists that edits add to.

use anyhow::{Result, ensure};
use serde_json::Value;

use super::json::{elements, fields};

/// Each comes before those that it refers to. Materials, meshes and nodes are not among them: they
/// keep their indices, by which animations and extensions know them.
pub(super) const LISTS: [&str; 5] = ["textures", "samplers", "images", "accessors", "bufferViews"];

/// For each of [`LISTS`], which elements something refers to.
#[derive(Clone, Default)]
pub(super) struct Used(pub [Vec<bool>; LISTS.len()]);

impl Used {
    pub fn by(json: &mut Value) -> Result<Self> {
        let mut used = Self::default();
        for (flags, list) in used.0.iter_mut().zip(LISTS) {
            *flags = used_in(json, list)?;
        }
        Ok(used)
    }
}

pub(super) fn used_in(json: &mut Value, list: &str) -> Result<Vec<bool>> {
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
pub(super) fn references(json: &mut Value, list: &str, visit: &mut dyn FnMut(&mut Value)) {
    let texture_count = elements(&json["textures"]).len() as u64;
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
        "samplers" => under("textures", &["sampler"], visit),
        "images" => under("textures", &["source"], visit),
        "accessors" => {
            under("meshes", &["attributes", "indices", "targets"], visit);
            under("nodes", &["attributes"], visit);
            under("skins", &["inverseBindMatrices"], visit);
            under("animations", &["input", "output"], visit);
        }
        "textures" => {
            under("materials", &["index"], visit);
            // VRM 0's copies of the materials, which exporters do not keep in range.
            under("extensions", &["textureProperties"], &mut |index| {
                if index.as_u64().is_some_and(|index| index < texture_count) {
                    visit(index);
                }
            });
        }
        _ => fields(json, &mut |key, value| {
            if key == "bufferView" {
                visit(value);
            }
        }),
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
