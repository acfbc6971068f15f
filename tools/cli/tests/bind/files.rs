//! Making and reading the files that the tests bind.

use std::path::Path;

use serde_json::Value;
use sinew_cli::model::{Document, Model, Needs};
use tempfile::TempDir;

use crate::common::{Run, sinew};
use crate::creature;

/// A folder with the creature in it, as `in.glb`.
pub fn folder_with_creature() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("in.glb"), creature::glb()).unwrap();
    folder
}

/// Writes a changed copy of a file into the folder.
pub fn edit(folder: &TempDir, from: impl AsRef<Path>, to: &str, change: impl FnOnce(&mut Value)) {
    let mut document = Document::load(&folder.path().join(from)).unwrap();
    change(&mut document.json);
    std::fs::write(folder.path().join(to), document.into_glb().unwrap()).unwrap();
}

pub fn remove(object: &mut Value, key: &str) {
    object.as_object_mut().unwrap().shift_remove(key);
}

pub fn each<'a>(json: &'a mut Value, list: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    json[list].as_array_mut().unwrap().iter_mut()
}

pub fn wipe_weights(mesh: &mut Value) {
    for primitive in each(mesh, "primitives") {
        let attributes = primitive["attributes"].as_object_mut().unwrap();
        attributes.retain(|name, _| !name.starts_with("JOINTS_") && !name.starts_with("WEIGHTS_"));
    }
}

/// Runs `sinew bind` to `out.glb`.
pub fn bind(folder: &TempDir, model: &str, flags: &[&str]) -> Run {
    sinew(folder, ["bind", model, "-o", "out.glb"].iter().chain(flags))
}

/// What a run that must succeed wrote.
#[track_caller]
pub fn bound(folder: &TempDir, model: &str, flags: &[&str]) -> Model {
    bind(folder, model, flags).succeeded();
    Model::load(&folder.path().join("out.glb"), Needs::Weights).unwrap()
}

/// Each vertex's weight on the joint with this name.
pub fn weights_on(model: &Model, name: &str) -> Vec<f64> {
    let (influences, joint) = (model.influences().unwrap(), model.skeleton.find(name).unwrap());
    let weight = |vertex| influences.of(vertex).find(|influence| influence.joint == joint);
    let fraction = |vertex| weight(vertex).map_or(0.0, |own| f64::from(own.weight) / 65535.0);
    (0..influences.len()).map(fraction).collect()
}

pub fn most_on(model: &Model, name: &str) -> f64 {
    weights_on(model, name).into_iter().fold(0.0, f64::max)
}
