//! Posing a model, and reading the result back in f64.

use glam::{DAffine3, DQuat, DVec3};
use serde_json::json;
use sinew_cli::model::Document;

use crate::clips::Animated;
use crate::common::sinew;
use crate::models::limb::{edited, folder_with};

pub struct Posed {
    before: Animated,
    after: Animated,
    pub said: String,
}

impl Posed {
    pub fn of(model: impl AsRef<[u8]>, options: &str) -> Self {
        Self::within(model, "", options)
    }

    /// With `limits.toml` beside the model.
    pub fn within(model: impl AsRef<[u8]>, limits: &str, options: &str) -> Self {
        let folder = folder_with(&model);
        let path = |name: &str| folder.path().join(name);
        let binary = Document::parse(model.as_ref().to_vec(), None).unwrap().into_glb().unwrap();
        std::fs::write(path("in.glb"), binary).unwrap();
        std::fs::write(path("limits.toml"), limits).unwrap();
        let run =
            sinew(&folder, format!("pose in.gltf -o out.glb {options}").split(' ')).succeeded();
        Self {
            before: Animated::open(path("in.glb")),
            after: Animated::open(path("out.glb")),
            said: run.stderr,
        }
    }

    fn matrices(&self, name: &str) -> [DAffine3; 2] {
        [&self.before, &self.after].map(|file| file.world(&file.rest)[file.node(name)])
    }

    /// A node's place in the scene.
    pub fn at(&self, name: &str) -> DVec3 {
        self.matrices(name)[1].translation
    }

    /// Where a direction of the scene now points, as a node has carried it.
    pub fn axis(&self, name: &str, direction: DVec3) -> DVec3 {
        let [before, after] = self.matrices(name);
        (after * before.inverse()).transform_vector3(direction).normalize()
    }

    /// What follows a node's old local rotation.
    pub fn change(&self, name: &str) -> DQuat {
        let [before, after] =
            [&self.before, &self.after].map(|file| file.rest[file.node(name)].rotation);
        let change = before.inverse() * after;
        if change.w < 0.0 { -change } else { change }
    }

    /// The names of the nodes that have rotated, in the order of the alphabet.
    pub fn rotated(&self) -> Vec<&str> {
        let mut names: Vec<&str> = self.after.names.iter().map(String::as_str).collect();
        names.retain(|name| self.change(name).xyz().length() > 1e-6);
        names.sort_unstable();
        names
    }
}

/// A model whose nodes each hang from the one before. A bone is a name and an offset along +y and +z,
/// and a name that ends in `*` is of a node that the skin does not list.
pub fn chain(bones: &[(&str, f64, f64)]) -> String {
    edited(|model| {
        let node = |(index, &(name, y, z)): (usize, &(&str, f64, f64))| {
            let mut node = json!({"name": name, "translation": [0, y, z]});
            if index + 1 < bones.len() {
                node["children"] = json!([index + 1]);
            }
            node
        };
        let joints: Vec<usize> =
            (0..bones.len()).filter(|&bone| !bones[bone].0.ends_with('*')).collect();
        model["nodes"] =
            bones.iter().enumerate().map(node).chain([json!({"mesh": 0, "skin": 0})]).collect();
        model["scenes"][0]["nodes"] = json!([0, bones.len()]);
        model["skins"][0] = json!({"joints": joints});
    })
}
