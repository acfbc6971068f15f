//! Decals in the stroke file.

use std::fs;

use image::{GrayImage, Luma, Rgba, RgbaImage};
use serde_json::{Value, json};

use crate::paint::layouts::{CHEST, from_an_artist};
use crate::paint::studio::{RED, Studio, on_surface, with};

const GREEN: [u8; 4] = [0, 255, 0, 255];

fn decal(more: Value) -> Value {
    with(
        json!({"image": "flag.png", "at": CHEST, "direction": [0, 0, -2], "up": [0, 1, 1], "width": 0.2}),
        more,
    )
}

/// Its top left quarter is red, its top right green, and the rest transparent.
fn studio() -> Studio {
    let studio = from_an_artist(|_| ());
    let quarter = |x, y| {
        Rgba(if y >= 200 {
            [0; 4]
        } else if x < 200 {
            RED
        } else {
            GREEN
        })
    };
    RgbaImage::from_fn(400, 400, quarter).save(studio.0.path().join("flag.png")).unwrap();
    studio
}

#[test]
fn a_decal_is_upright_and_not_mirrored_and_shapes_its_other_maps() {
    let studio = studio();
    GrayImage::from_pixel(3, 3, Luma([7])).save(studio.0.path().join("dull.png")).unwrap();
    studio.paint("in", &[], "blank");
    studio.paint("in", &[decal(json!({"gloss": "dull.png", "specular": 0.2}))], "out");
    let model = studio.model("out");
    for (name, left, right) in [("albedo", RED, GREEN), ("gloss", [7, 7, 7, 255], [7, 7, 7, 255])] {
        let [blank, painted] =
            ["blank", "out"].map(|folder| on_surface(&model, &studio.map(folder, name)));
        let mut inside = 0;
        for ((was, place), (is, _)) in blank.into_iter().zip(painted) {
            let [x, y, z] = (place - glam::DVec3::from(CHEST)).to_array();
            if (0.02..0.07).contains(&x.abs()) && (0.02..0.07).contains(&y) && z.abs() < 0.05 {
                assert_eq!(is, if x < 0.0 { left } else { right }, "{name} at {place}");
                inside += 1;
            } else if y < -0.02 || y.max(x.abs()).max(z.abs()) > 0.12 {
                assert_eq!(is, was, "{name} at {place}");
            }
        }
        assert!(inside > 10, "{name}");
    }
    assert!(studio.map("out", "specular").pixels().any(|texel| texel[0] == 51));

    studio.paint("in", &[decal(json!({"albedo": false, "normal": [1, 0, 1]}))], "dent");
    assert!(studio.map("dent", "albedo") == studio.map("blank", "albedo"));
    assert!(studio.map("dent", "normal").pixels().any(|texel| texel[2] < 225));
}

#[test]
fn a_bad_decal_is_refused_with_its_place_and_one_that_misses_gets_a_note() {
    let studio = studio();
    fs::write(studio.0.path().join("text.png"), "not a picture").unwrap();
    let changes: [(Value, &[&str]); 7] = [
        (json!({"image": "absent.png"}), &["image", "absent.png"]),
        (json!({"normal": "text.png"}), &["normal", "text.png"]),
        (json!({"up": [0, 0, 1]}), &["up", "parallel"]),
        (json!({"direction": [0, 0, 0]}), &["direction", "no direction"]),
        (json!({"at": [1, 2]}), &["at", "[x, y, z]"]),
        (json!({"depth": -1}), &["depth", "above 0"]),
        (json!({"radius": 1}), &["unknown key \"radius\"", "width"]),
    ];
    for (change, words) in changes {
        studio.run_with(&[decal(change)], &[]).refused(&[&["stroke 0"], words].concat());
    }
    let said = studio.run_with(&[decal(json!({"at": [0, 9, 0]}))], &[]).succeeded().stderr;
    assert!(said.contains("stroke 0 does not show"), "{said}");

    // Its image is an input like any other.
    fs::copy(studio.0.path().join("flag.png"), studio.0.path().join("albedo.png")).unwrap();
    studio
        .run_with(&[decal(json!({"image": "albedo.png"}))], &["--maps", "."])
        .refused(&["is an input"]);
}
