//! A small `.gltf` that a test can spoil: a square tube along +y on four joints, a unit apart.

use base64::prelude::{BASE64_STANDARD, Engine};
use glam::Mat4;
use serde_json::{Value, json};
use tempfile::TempDir;

pub const JOINTS: [&str; 4] = ["shoulder", "elbow", "wrist", "finger"];

pub struct Limb {
    pub positions: Vec<[f32; 3]>,
    pub joints: Vec<[u16; 4]>,
    pub weights: Vec<[f32; 4]>,
    pub indices: Vec<u16>,
    unit: f32,
}

impl Limb {
    /// Seven rings of four vertices, with `unit` between the joints.
    pub fn new(unit: f32) -> Self {
        let corner = |i: u16| [(1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0)][i as usize % 4];
        let place = |i| [0.3 * corner(i).0, f32::from(i / 4) / 2.0, 0.3 * corner(i).1];
        let quad = |here: u16| {
            let next = here / 4 * 4 + (here + 1) % 4;
            [here, next, next + 4, here, next + 4, here + 4]
        };
        Self {
            positions: (0..28).map(|i| place(i).map(|part| part * unit)).collect(),
            joints: (0..28).map(|i| [(i / 8).min(2), 0, 0, 0]).collect(),
            weights: vec![[1.0, 0.0, 0.0, 0.0]; 28],
            indices: (0..24).flat_map(quad).collect(),
            unit,
        }
    }

    pub fn json(&self) -> Value {
        let floats = |numbers: &[f32]| numbers.iter().flat_map(|n| n.to_le_bytes()).collect();
        let shorts = |numbers: &[u16]| numbers.iter().flat_map(|n| n.to_le_bytes()).collect();
        let inverse_binds = [0.0, -1.0, -2.0, -3.0]
            .map(|y| Mat4::from_translation(glam::Vec3::Y * y * self.unit).to_cols_array());
        let arrays: [(Vec<u8>, u32, usize, &str); 5] = [
            (floats(self.positions.as_flattened()), 5126, self.positions.len(), "VEC3"),
            (shorts(self.joints.as_flattened()), 5123, self.joints.len(), "VEC4"),
            (floats(self.weights.as_flattened()), 5126, self.weights.len(), "VEC4"),
            (shorts(&self.indices), 5123, self.indices.len(), "SCALAR"),
            (floats(inverse_binds.as_flattened()), 5126, 4, "MAT4"),
        ];
        let (mut buffers, mut views, mut accessors) = (Vec::new(), Vec::new(), Vec::new());
        for (index, (bytes, component, count, shape)) in arrays.into_iter().enumerate() {
            let uri =
                format!("data:application/gltf-buffer;base64,{}", BASE64_STANDARD.encode(&bytes));
            buffers.push(json!({"uri": uri, "byteLength": bytes.len()}));
            views.push(json!({"buffer": index, "byteLength": bytes.len()}));
            accessors.push(json!({"bufferView": index, "componentType": component, "count": count, "type": shape}));
        }
        let attributes = json!({"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2});
        json!({
            "asset": {"version": "2.0"},
            "scenes": [{"nodes": [0, 4]}],
            "nodes": [
                {"name": JOINTS[0], "children": [1]},
                {"name": JOINTS[1], "translation": [0, self.unit, 0], "children": [2]},
                {"name": JOINTS[2], "translation": [0, self.unit, 0], "children": [3]},
                {"name": JOINTS[3], "translation": [0, self.unit, 0]},
                {"mesh": 0, "skin": 0},
            ],
            "skins": [{"joints": [0, 1, 2, 3], "inverseBindMatrices": 4}],
            "meshes": [{"primitives": [{"attributes": attributes, "indices": 3}]}],
            "buffers": buffers, "bufferViews": views, "accessors": accessors,
        })
    }
}

/// The limb of unit 1, after an edit of its JSON.
pub fn edited(edit: impl FnOnce(&mut Value)) -> String {
    let mut json = Limb::new(1.0).json();
    edit(&mut json);
    json.to_string()
}

/// A new folder that holds `in.gltf`.
pub fn folder_with(model: impl AsRef<[u8]>) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("in.gltf"), model).unwrap();
    folder
}
