//! Small models of the kinds that users have, changed as a test needs, and the program run on them.

use std::path::PathBuf;

use gltf::json::accessor::Type;
use image::{Rgb, RgbImage};
use serde_json::{Value, json};
use sinew_cli::limits::VERTICES;
use sinew_cli::model::{Array, Document, Target};
use tempfile::TempDir;

use crate::common::{Run, fault, sinew};
use crate::models::viewer::Scene;

/// The colour of the tube in `plain.gltf`.
pub const RED: [u8; 3] = [220, 30, 30];
pub const LAYOUTS: [&str; 2] = ["grid", "packed"];

/// A folder that holds `in.glb`.
pub struct Workshop(TempDir);

impl Workshop {
    /// With one of `tests/faults/gltf`, as it is.
    pub fn of(name: &str) -> Self {
        let workshop = Self(tempfile::tempdir().unwrap());
        std::fs::copy(fault(name), workshop.path("in.glb")).unwrap();
        workshop
    }

    pub fn edited(name: &str, edit: impl FnOnce(&mut Document)) -> Self {
        let workshop = Self::of(name);
        let mut document = Document::load(&fault(name)).unwrap();
        edit(&mut document);
        std::fs::write(workshop.path("in.glb"), document.into_glb().unwrap()).unwrap();
        workshop
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn run(&self, command: &str) -> Run {
        sinew(&self.0, command.split(' '))
    }

    pub fn scene(&self, name: &str) -> Scene {
        Scene::load(self.path(name))
    }

    /// Unwraps to `out.glb`, and returns that with what the program said.
    #[track_caller]
    pub fn unwrapped(&self, layout: &str) -> (Scene, String) {
        let run =
            self.run(&format!("unwrap in.glb --size 128 --layout {layout} -o out.glb")).succeeded();
        (self.scene("out.glb"), run.stderr)
    }

    /// A model from the front.
    #[track_caller]
    pub fn picture(&self, name: &str) -> RgbImage {
        self.run(&format!("render {name} --size 96 --yaw 0 --pitch 0 -o out.png")).succeeded();
        image::open(self.path("out.png")).unwrap().into_rgb8()
    }
}

pub fn primitive(document: &mut Document) -> &mut Value {
    &mut document.json["meshes"][0]["primitives"][0]
}

/// Adds a map of 64 texels a side that runs smoothly around the tube, and refers to it.
pub fn wavy_map(document: &mut Document, middle: [f64; 3], swing: [f64; 3]) -> Value {
    let texel = |x: u32, y: u32| {
        let [u, v] = [x, y].map(|at| (f64::from(at) + 0.5) / 64.0 * std::f64::consts::TAU);
        let waves = [u.sin(), v.cos(), (u + v).sin()];
        Rgb([0, 1, 2].map(|channel| (middle[channel] + swing[channel] * waves[channel]) as u8))
    };
    json!({"index": document.add_texture(&RgbImage::from_fn(64, 64, texel).into()).unwrap()})
}

/// Gives the first primitive an attribute that follows from each vertex's position.
pub fn add_attribute<const N: usize>(
    document: &mut Document,
    name: &str,
    of: impl Fn([f64; 3]) -> [f64; N],
) {
    let positions = primitive(document)["attributes"]["POSITION"].as_u64().unwrap() as usize;
    let positions = document.array(positions, VERTICES).unwrap();
    let shape = [Type::Scalar, Type::Vec2, Type::Vec3, Type::Vec4][N - 1];
    let array = Array::floats(shape, positions.elements().unwrap().flat_map(of));
    primitive(document)["attributes"][name] = document.add_array(&array, Target::Vertices).into();
}

/// Adds a node under `parent`, or in the scene, that shows the first mesh with no skin.
pub fn add_rigid_copy(document: &mut Document, parent: Option<usize>, mut node: Value) -> usize {
    if document.list("meshes").len() == 1 {
        let mut mesh = document.json["meshes"][0].clone();
        let attributes = mesh["primitives"][0]["attributes"].as_object_mut().unwrap();
        attributes.retain(|name, _| name != "JOINTS_0" && name != "WEIGHTS_0");
        document.push("meshes", mesh);
    }
    node["mesh"] = 1.into();
    let node = document.push("nodes", node);
    let siblings = match parent {
        Some(parent) => &mut document.json["nodes"][parent]["children"],
        None => &mut document.json["scenes"][0]["nodes"],
    };
    *siblings = siblings.as_array().into_iter().flatten().cloned().chain([node.into()]).collect();
    node
}

#[track_caller]
pub fn assert_colored(scene: &Scene, color: [u8; 3]) {
    for point in scene.points(500) {
        let shown = scene.base_color(point);
        assert!(shown.abs_diff_eq(color.map(f64::from).into(), 1.5), "{shown} at {point:?}");
    }
}
