//! `sinew mesh`.

#[path = "../../../tests/flat/expected.rs"]
mod expected;

use std::fs;

use expected::{assert_matches, cases, cause};
use image::{Rgb, RgbImage};
use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

use crate::common::{Run, sinew};

fn mesh(folder: &TempDir, spec: impl ToString, more: &[&str]) -> Run {
    fs::write(folder.path().join("spec.json"), spec.to_string()).unwrap();
    sinew(folder, [&["mesh", "spec.json"], more].concat())
}

fn printed(run: Run) -> Value {
    serde_json::from_str(&run.succeeded().stdout).unwrap()
}

/// A small ring, with some keys changed; null takes one out.
fn mouth(changes: Value) -> Value {
    let hull = [[56, 16], [44, 26], [20, 26], [8, 16], [20, 6], [44, 6]];
    let mut spec =
        json!({"kind": "ring", "size": [64, 32], "center": [32, 16], "inner": 0.5, "hull": hull});
    let keys = spec.as_object_mut().unwrap();
    keys.extend(changes.as_object().unwrap().clone());
    keys.retain(|_, value| !value.is_null());
    spec
}

#[test]
fn every_case_prints_exactly_its_keys_or_is_refused_for_its_own_cause() {
    let folder = tempdir().unwrap();
    for case in cases() {
        let run = mesh(&folder, &case["spec"], &[]);
        if case["refused"] == true {
            assert_eq!(run.stdout, "");
            run.refused(&["spec.json", cause(case["name"].as_str().unwrap())]);
        } else {
            let found = printed(run);
            assert!(
                found.as_object().unwrap().keys().eq(case["expect"].as_object().unwrap().keys())
            );
            assert_matches(&found, &case);
        }
    }
}

#[test]
fn the_reference_s_encoded_vertices_are_read_back() {
    let folder = tempdir().unwrap();
    for case in cases().iter().filter(|case| case["expect"]["vertices"].is_array()) {
        let spec = json!({"kind": "weighted", "bind": case["spec"]["bind"], "vertices": case["expect"]["vertices"]});
        let found = printed(mesh(&folder, spec, &[]));
        assert_matches(&json!({"points": found["points"], "weights": found["weights"]}), case);
    }
    let bind = json!({"origin": [0, 0], "anchor": {"index": 0, "x": 0, "y": 0}, "controls": []});
    let read = |vertices| {
        mesh(&folder, json!({"kind": "weighted", "bind": bind, "vertices": vertices}), &[])
    };
    read(json!([1, 0, 1, 1, 1, 2, 0, 1, 1, 1])).refused(&["vertex 1", "run lengths"]);
    read(json!([1, 0, 1, 1, 0.5])).refused(&["vertex 0", "sum to 0.5"]);
}

#[test]
fn a_picture_beside_the_spec_gives_the_size() {
    let (folder, elsewhere) = (tempdir().unwrap(), tempdir().unwrap());
    RgbImage::new(64, 32).save(folder.path().join("mouth.png")).unwrap();
    let sized = printed(mesh(&folder, mouth(json!({})), &[]));
    assert_eq!(
        printed(mesh(&folder, mouth(json!({"image": "mouth.png", "size": null})), &[])),
        sized
    );
    let spec = folder.path().join("spec.json");
    assert_eq!(printed(sinew(&elsewhere, ["mesh".as_ref(), spec.as_os_str()])), sized);

    mesh(&folder, mouth(json!({"image": "mouth.png", "size": [64, 33]})), &[])
        .refused(&["64 x 33", "64 x 32"]);
    mesh(&folder, mouth(json!({"image": "spec.json"})), &[]).refused(&["PNG signature"]);
    mesh(&folder, mouth(json!({"image": "none.png"})), &[]).refused(&["none.png"]);
}

#[test]
fn mistakes_in_a_spec_are_named() {
    let folder = tempdir().unwrap();
    let flat = json!({"index": 1, "x": 0, "y": 0, "scale": [1, 0]});
    let bind =
        json!({"origin": [0, 0], "anchor": {"index": 0, "x": 0, "y": 0}, "controls": [flat]});
    let refusals: [(Value, &[&str]); 8] = [
        (json!({"version": 2}), &["version is 2", "version 1"]),
        (json!({"centre": [1, 1]}), &["centre", "center"]),
        (json!({"kind": "disc"}), &["disc", "ribbon"]),
        (json!({"rows": 4}), &["rows", "ring"]),
        (json!({"inner": null}), &["inner", "missing"]),
        (json!({"size": [1e9, 32]}), &["size", "too large"]),
        (json!({"center": [1e30, 1]}), &["center", "outside the window"]),
        (json!({"bind": bind}), &["bind.controls[0]", "no inverse"]),
    ];
    for (changes, words) in refusals {
        mesh(&folder, mouth(changes), &[]).refused(words);
    }
    let plain = printed(mesh(&folder, mouth(json!({})), &[]));
    assert_eq!(printed(mesh(&folder, mouth(json!({"version": 1})), &[])), plain);
    mesh(&folder, "{\n\"kind\": \"ring\",\n\"inner\": half}", &[]).refused(&["line 3"]);
    mesh(&folder, json!({"kind": "ribbon", "size": [9, 9], "rows": 1e12, "chainCount": 1}), &[])
        .refused(&["limit"]);
}

#[test]
fn a_preview_shows_the_weights_and_a_refusal_leaves_it_alone() {
    let folder = tempdir().unwrap();
    RgbImage::from_pixel(64, 32, Rgb([0, 255, 0])).save(folder.path().join("mouth.png")).unwrap();
    let preview = |spec: Value| {
        printed(mesh(&folder, spec, &["--preview", "out.png"]));
        image::open(folder.path().join("out.png")).unwrap().into_rgb8()
    };
    let count = |picture: &RgbImage, is: fn([u8; 3]) -> bool| {
        picture.pixels().filter(|pixel| is(pixel.0)).count()
    };
    let first_control: fn([u8; 3]) -> bool = |[r, _, b]| r > 180 && b < 80;

    let ribbon =
        preview(json!({"kind": "ribbon", "size": [3000, 16000], "rows": 9, "chainCount": 3}));
    assert!(count(&ribbon, first_control) > 1000);
    let ring = preview(mouth(json!({"image": "mouth.png", "coverCorners": true, "evenHub": true})));
    assert!(
        count(&ring, first_control) > 1000 && count(&ring, |pixel| pixel == [0, 255, 0]) > 10_000
    );

    mesh(&folder, mouth(json!({"inner": 1})), &["--preview", "out.png"]).refused(&["inner"]);
    assert_eq!(image::open(folder.path().join("out.png")).unwrap().into_rgb8(), ring);
}
