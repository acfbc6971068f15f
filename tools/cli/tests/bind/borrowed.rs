//! A skeleton from another file, and weights that are kept, copied or rigid.

use serde_json::{Value, json};
use sinew_cli::model::Model;
use tempfile::TempDir;

use crate::bind::files::*;
use crate::creature;

const COARSE: [&str; 2] = ["--resolution", "48"];

fn mesh_node(json: &mut Value) -> &mut Value {
    each(json, "nodes").find(|node| !node["mesh"].is_null()).unwrap()
}

/// Adds `bare.glb`, the creature's mesh at a scale with no skeleton, and `rig.glb`, its skeleton.
fn split(folder: &TempDir, scale: f64) {
    edit(folder, "in.glb", "bare.glb", |json| {
        wipe_weights(&mut json["meshes"][0]);
        json["nodes"] = json!([{"mesh": 0, "scale": [scale, scale, scale]}]);
        json["scenes"] = json!([{"nodes": [0]}]);
        remove(json, "skins");
    });
    edit(folder, "in.glb", "rig.glb", |json| {
        let node = mesh_node(json);
        remove(node, "mesh");
        remove(node, "skin");
    });
}

/// The mean, over the vertices, of the weight that one model has on other joints than another.
fn difference(first: &Model, second: &Model, vertices: std::ops::Range<usize>) -> f64 {
    let by_joint = first.skeleton.names.iter().map(|name| {
        let (ours, theirs) = (weights_on(first, name), weights_on(second, name));
        ours.iter().zip(&theirs[vertices.clone()]).map(|(a, b)| (a - b).abs()).sum::<f64>()
    });
    by_joint.sum::<f64>() / 2.0 / vertices.len() as f64
}

#[test]
fn a_skeleton_from_another_file_binds_as_it_does_in_its_own() {
    let folder = folder_with_creature();
    split(&folder, 1.0);
    let whole = bound(&folder, "in.glb", &COARSE);
    let count = whole.geometry.positions.len();
    edit(&folder, "rig.glb", "nodes.glb", |json| {
        let roots = json["scenes"][0]["nodes"].as_array_mut().unwrap();
        roots.retain(|root| root == 0);
        remove(json, "skins");
    });
    for (model, rig) in [("bare.glb", "rig.glb"), ("bare.glb", "nodes.glb"), ("in.glb", "rig.glb")]
    {
        let joined = bound(&folder, model, &[&COARSE[..], &["--skeleton", rig]].concat());
        assert_eq!(joined.geometry.positions, whole.geometry.positions, "{model} {rig}");
        assert!(difference(&whole, &joined, 0..count) < 0.005, "{model} {rig}");
    }
    bind(&folder, "bare.glb", &[]).refused(&["bare.glb", "--skeleton"]);
}

#[test]
fn a_skeleton_that_does_not_lie_in_the_mesh_is_refused_with_both_sizes() {
    let (folder, model) = (folder_with_creature(), creature::model());
    let heights = model.geometry.positions.iter().map(|&at| model.scale.point_out(at).y);
    let height = heights.clone().fold(f64::MIN, f64::max) - heights.fold(f64::MAX, f64::min);
    for (scale, size) in [
        (100.0, format!("{:.0}", 100.0 * height)),
        (0.01, format!("{:.4}", 0.01 * height)),
        (3.0, format!("{:.2}", 3.0 * height)),
    ] {
        split(&folder, scale);
        let words = ["does not lie in the mesh", "the skeleton is", &size];
        bind(&folder, "bare.glb", &["--skeleton", "rig.glb"]).refused(&words);
    }
    assert!(!folder.path().join("out.glb").exists());
}

#[test]
fn kept_joints_have_exactly_their_old_weights() {
    let (folder, before) = (folder_with_creature(), creature::model());
    let after = bound(&folder, "in.glb", &[&COARSE[..], &["--keep", "head"]].concat());
    assert_eq!(weights_on(&after, "head"), weights_on(&before, "head"));
    assert_ne!(weights_on(&after, "upper_arm.L"), weights_on(&before, "upper_arm.L"));
    bind(&folder, "in.glb", &["--keep", "head", "--leave-out", "head"]).refused(&["head"]);
    edit(&folder, "in.glb", "wiped.glb", |json| wipe_weights(&mut json["meshes"][0]));
    bind(&folder, "wiped.glb", &["--keep", "head"]).refused(&["no weights"]);
}

/// Adds `dressed.glb`: the creature, and a bare copy of its mesh called `suit`.
fn dress(folder: &TempDir) {
    edit(folder, "in.glb", "dressed.glb", |json| {
        let mut suit = json["meshes"][0].clone();
        wipe_weights(&mut suit);
        suit["name"] = "suit".into();
        json["meshes"].as_array_mut().unwrap().push(suit);
        let node = each(json, "nodes").count();
        json["nodes"]
            .as_array_mut()
            .unwrap()
            .push(json!({"mesh": 1, "scale": [1.001, 1.001, 1.001]}));
        json["scenes"][0]["nodes"].as_array_mut().unwrap().push(node.into());
    });
}

#[test]
fn clothes_get_the_weights_of_a_body_in_their_file_or_another() {
    let (folder, body) = (folder_with_creature(), creature::model());
    let count = body.geometry.positions.len();
    split(&folder, 1.001);
    assert!(difference(&body, &bound(&folder, "bare.glb", &["--from", "in.glb"]), 0..count) < 0.02);

    dress(&folder);
    let dressed = bound(&folder, "dressed.glb", &["--from", "creature"]);
    assert_eq!(difference(&body, &dressed, 0..count), 0.0);
    assert!(difference(&body, &dressed, count..2 * count) < 0.02);

    bind(&folder, "dressed.glb", &["--from", "suit"]).refused(&["suit", "no weights"]);
    bind(&folder, "dressed.glb", &["--from", "cape"]).refused(&["cape", "creature"]);
    bind(&folder, "in.glb", &["--from", "creature"]).refused(&["no other mesh"]);
    split(&folder, 100.0);
    bind(&folder, "bare.glb", &["--from", "in.glb"]).refused(&["does not lie on the body"]);
}

#[test]
fn a_rigid_mesh_follows_one_joint() {
    let folder = folder_with_creature();
    dress(&folder);
    let model = bound(&folder, "dressed.glb", &["--from", "creature", "--rigid", "suit"]);
    let (influences, half) = (model.influences().unwrap(), model.geometry.positions.len() / 2);
    let joint = influences.strongest(half).unwrap();
    assert!((half..2 * half).all(|vertex| influences.of(vertex).eq([joint])));
    assert!((0..half).any(|vertex| influences.of(vertex).count() > 1));
    bind(&folder, "in.glb", &["--rigid", "plate"]).refused(&["plate", "creature"]);
}
