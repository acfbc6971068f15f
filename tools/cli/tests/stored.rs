//! Files of each format's versions, which must always open and mean the same. Never write them again.
//!
//! `samples/atlas-1/limb.glb` is a six-sided tube of radius 0.25 up the y axis, with the joint
//! `upper` from 0 to 1 and `lower` from 1 to 2. `sinew unwrap --size 64 --gutter 2` wrote it and
//! `limb.texc`.
//!
//! `samples/atlas-2/limb.glb` is the same tube, from `sinew unwrap --layout packed --size 64 --gutter 2`.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use sinew::atlas::Texc;
use sinew_cli::commands::unwrap::{PackedLayout, read_atlas, read_packed};
use sinew_cli::model::{Model, Needs, Slot};

use crate::common::sinew;

fn sample(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples").join(path)
}

fn mesh(name: &str) -> Value {
    serde_json::from_str(&sinew(sample("mesh-1"), ["mesh", name]).succeeded().stdout).unwrap()
}

#[test]
fn the_unwrapped_model_has_its_layout_and_the_texc_section_its_coordinates() {
    let model = Model::load(&sample("atlas-1/limb.glb"), Needs::Weights).unwrap();
    let atlas = read_atlas(&model).unwrap().unwrap();
    assert_eq!((atlas.layout.grid(), atlas.layout.gutter()), (2, 2048));

    let bytes = fs::read(sample("atlas-1/limb.texc")).unwrap();
    let section = Texc::parse(&bytes).unwrap();
    assert_eq!((section.grid(), section.vertices().len()), (2, 40));
    assert_eq!(section.vertices().map(|vertex| vertex.uv).collect::<Vec<_>>(), atlas.uvs);
    for (vertex, &position) in section.vertices().zip(&model.geometry.positions) {
        // v runs along each joint's half of the tube, across a chart from 2048 to 30720.
        let along = model.scale.point_out(position).y - f64::from(vertex.joint);
        assert!((f64::from(vertex.uv.v) - (2048.0 + 28672.0 * along)).abs() <= 2.0, "{vertex:?}");
    }
}

#[test]
fn the_stroke_file_paints_the_stored_model_where_it_did() {
    let folder = tempfile::tempdir().unwrap();
    let [model, strokes] = ["limb.glb", "strokes.json"].map(|name| sample("atlas-1").join(name));
    let [model, strokes] = [&model, &strokes].map(|path| path.to_str().unwrap());
    sinew(&folder, ["paint", model, "--strokes", strokes, "-o", "out.glb", "--maps", "."])
        .succeeded();
    let texel = |map: &str, x, y| {
        image::open(folder.path().join(format!("{map}.png"))).unwrap().into_rgb8()[(x, y)].0
    };
    // The ring, the dab that leaves a fifth of it, bare surface, and the band on the other joint.
    let albedo = [(4, 16), (16, 16), (4, 8), (40, 16), (40, 4)].map(|(x, y)| texel("albedo", x, y));
    assert_eq!(albedo, [[255, 128, 0], [51, 26, 0], [255; 3], [0, 0, 255], [255; 3]]);
    let others = ["specular", "gloss", "normal"].map(|map| texel(map, 4, 16));
    assert_eq!(others, [[255; 3], [51; 3], [204, 128, 230]]);
}

#[test]
fn the_packed_model_has_its_layout_and_is_painted_on_it() {
    let path = sample("atlas-2/limb.glb");
    let model = Model::load(&path, Needs::Weights).unwrap();
    assert_eq!(read_packed(&model).unwrap(), Some(PackedLayout { size: 64, padding: 2 }));
    assert!(read_atlas(&model).unwrap().is_none());

    let folder = tempfile::tempdir().unwrap();
    let top = json!({"strokes": [{"surface": [[0, 2, 0]], "radius": 0.6, "albedo": "#ff0000"}]});
    fs::write(folder.path().join("top.json"), top.to_string()).unwrap();
    sinew(&folder, ["paint", path.to_str().unwrap(), "--strokes", "top.json", "-o", "out.glb"])
        .succeeded();
    let painted = Model::load(&folder.path().join("out.glb"), Needs::Weights).unwrap();
    assert_eq!(painted.geometry.uvs, model.geometry.uvs);
    let albedo = painted.map(Slot::BaseColor).unwrap().unwrap();
    for (&position, uv) in painted.geometry.positions.iter().zip(&painted.geometry.uvs) {
        let [x, y] = uv.map(|fraction| (64.0 * fraction) as u32);
        match painted.scale.point_out(position).y {
            1.9.. => assert_eq!(albedo[(x, y)].0, [255, 0, 0, 255]),
            ..1.1 => assert_eq!(albedo[(x, y)].0, [255; 4]),
            _ => {}
        }
    }
}

#[test]
fn the_ring_spec_gives_its_points_and_weights() {
    let ring = mesh("ring.json");
    let points = [0, 6, 12, 18, 19].map(|vertex| ring["points"][vertex].clone());
    assert_eq!(json!(points), json!([[40, 15], [30, 15], [25, 15], [20, 15], [0, 0]]));
    // Half-way up the ramp half of the centre moves, shared between the two controls.
    let weights = ring["weights"][18].as_array().unwrap();
    let quarters: Vec<f64> =
        weights.iter().map(|pull| pull["weight"].as_f64().unwrap() * 4.0).collect();
    assert_eq!(format!("{quarters:.3?}"), "[2.000, 1.000, 1.000]");
}

#[test]
fn the_ribbon_spec_and_the_weighted_vertices_keep_their_bones() {
    let ribbon = mesh("ribbon.json");
    assert_eq!(ribbon["points"], json!([[0, 0], [0, 20], [0, 40], [10, 40], [10, 20], [10, 0]]));
    // The bottom right corner is 10 from bone 7, which is turned by 90° and scaled by 2.
    assert_eq!(ribbon["vertices"].as_array().unwrap()[19..24], [1, 7, 0, -5, 1].map(Value::from));
    assert_eq!(mesh("weighted.json")["points"], json!([[3, 5], [0, 20]]));
}
