//! Strokes on the per-joint grid, and the stroke file.

use std::fs;

use image::RgbaImage;
use serde_json::{Value, json};
use sinew::image::Rect;
use sinew_cli::commands::unwrap::unwrap_model;
use sinew_cli::model::{Alpha, Slot};

use crate::common::fault;
use crate::paint::studio::{RED, SIZE, Studio, with};

const MAPS: [&str; 4] = ["albedo", "specular", "gloss", "normal"];

fn ring(more: Value) -> Value {
    with(json!({"joint": "chest", "points": [[0, 0.5], [0.5, 0.5], [1, 0.5]], "radius": 4}), more)
}

fn middle(tile: Rect) -> (u32, u32) {
    (tile.x + tile.width / 2, tile.y + tile.height / 2)
}

#[test]
fn a_ring_reaches_all_four_maps_of_the_material_and_no_other_tile() {
    let studio = Studio::new();
    studio.paint("in", &[], "blank");
    let stroke = ring(
        json!({"albedo": "#FF0000", "specular": 0.2, "gloss": "#cccccc", "normal": [3, 0, 4]}),
    );
    studio.paint("in", &[stroke], "out");

    let tile = studio.tile("chest");
    for (name, value) in
        MAPS.into_iter().zip([RED, [51, 51, 51, 255], [204, 204, 204, 255], [204, 128, 229, 255]])
    {
        let (blank, painted) = (studio.map("blank", name), studio.map("out", name));
        for x in tile.x..tile.right() {
            let got = painted[(x, middle(tile).1)].0;
            assert!(
                got.iter().zip(value).all(|(got, wanted)| got.abs_diff(wanted) <= 1),
                "{name} {x}: {got:?}"
            );
        }
        let spilled =
            |&(x, y, texel): &(u32, u32, _)| !tile.contains(x, y) && texel != &blank[(x, y)];
        assert_eq!(painted.enumerate_pixels().find(spilled), None, "{name}");
    }
    let model = studio.model("out");
    let stored = |slot| model.map(slot).unwrap().unwrap()[middle(tile)];
    assert_eq!(stored(Slot::BaseColor).0, RED);
    assert_eq!([stored(Slot::Specular)[3], stored(Slot::MetallicRoughness)[1]], [51, 255 - 204]);
    assert_eq!(stored(Slot::Normal), studio.map("out", "normal")[middle(tile)]);
}

#[test]
fn painting_twice_equals_painting_once_and_the_file_does_not_grow() {
    let studio = Studio::new();
    let first = ring(
        json!({"albedo": "#20c040", "gloss": 1, "normal": [0, 1, 2], "hardness": 0.2, "opacity": 0.6}),
    );
    let second = json!({"surface": [[0, 0.5, 0.15], [0, 0.7, 0.1, 0.5]], "radius": 0.06, "albedo": "#8080ff", "specular": 0.5, "blend": "multiply"});
    studio.paint("in", &[first.clone(), second.clone()], "once");
    studio.paint("in", &[first], "half");
    studio.paint("half", &[second], "twice");
    studio.paint("twice", &[], "again");
    for name in MAPS {
        let once = studio.map("once", name);
        assert!(once == studio.map("twice", name) && once == studio.map("again", name), "{name}");
    }
    assert!(studio.map("half", "albedo") != studio.map("twice", "albedo"));
    let counts = |name| {
        ["images", "materials", "accessors"]
            .map(|list| studio.model(name).document.list(list).len())
    };
    assert_eq!(counts("once"), counts("again"));
}

#[test]
fn a_stroke_has_one_opacity_at_any_spacing_and_the_next_builds_on_it() {
    let studio = Studio::new();
    let black = ring(json!({"albedo": "#000000"}));
    let half =
        |spacing: f64| ring(json!({"albedo": "#ffffff", "opacity": 0.5, "spacing": spacing}));
    let level = |strokes: &[Value]| {
        studio.paint("in", strokes, "out");
        studio.map("out", "albedo")[middle(studio.tile("chest"))][0]
    };
    assert_eq!(level(&[black.clone(), half(0.02)]), 128);
    assert_eq!(level(&[black, half(1.0), half(0.1)]), 192);
}

#[test]
fn paint_at_the_top_of_a_chart_fills_the_gutter_above_it() {
    let studio = Studio::new();
    studio.paint(
        "in",
        &[json!({"joint": "chest", "points": [[0.5, 0]], "radius": 1.2, "albedo": "#ff0000"})],
        "out",
    );
    let tile = studio.tile("chest");
    assert_eq!(studio.map("out", "albedo")[(middle(tile).0, tile.y)].0, RED);
}

#[test]
fn erasing_keeps_the_colour_and_lets_the_material_show_it() {
    let studio = Studio::new();
    let erase = ring(json!({"albedo": "#000000", "blend": "erase", "opacity": 0.5}));
    studio.paint("in", &[ring(json!({"albedo": "#ff0000"})), erase], "out");
    assert_eq!(studio.map("out", "albedo")[middle(studio.tile("chest"))].0, [255, 0, 0, 128]);
    assert!(
        studio.model("out").geometry.parts.iter().all(|part| part.material.alpha != Alpha::Opaque)
    );
}

#[test]
fn each_materials_roughness_becomes_its_gloss() {
    let studio = Studio::new();
    studio.paint("in", &[], "out");
    let gloss = studio.map("out", "gloss");
    assert_eq!(["shin.L", "eye.L"].map(|joint| gloss[middle(studio.tile(joint))][0]), [102, 204]);
}

#[test]
fn a_models_own_maps_stay_until_they_are_painted() {
    let studio = Studio::with(|model| {
        model
            .set_map(Slot::MetallicRoughness, RgbaImage::from_pixel(4, 4, [9, 55, 77, 255].into()))
            .unwrap();
        model
            .set_map(Slot::Normal, RgbaImage::from_pixel(4, 4, [150, 128, 250, 255].into()))
            .unwrap();
    });
    studio.paint("in", &[ring(json!({"gloss": 0}))], "out");
    let model = studio.model("out");
    let stored = model.map(Slot::MetallicRoughness).unwrap().unwrap();
    assert_eq!(
        ["shin.L", "chest"].map(|joint| stored[middle(studio.tile(joint))].0[1..3].to_vec()),
        [[55, 77], [255, 77]]
    );
    let material =
        &model.document.list("materials")[model.geometry.parts[0].material.index.unwrap()];
    assert_eq!(material["normalTexture"]["texCoord"], 1);
    studio.paint("out", &[ring(json!({"normal": "#8080ff"}))], "bumped");
    let normals = studio.map("bumped", "normal");
    // The old normals still lean as far, in the tangent frames of the new UVs.
    let lean = |joint| {
        let [x, y, ..] =
            normals[middle(studio.tile(joint))].0.map(|level| f64::from(level) - 128.0);
        x.hypot(y)
    };
    assert!((lean("shin.L") - 22.0).abs() < 3.0 && lean("chest") < 1.5);
}

#[test]
fn a_stroke_that_shows_nowhere_gets_a_note() {
    let far = json!({"surface": [[0, 5, 0]], "radius": 0.1, "gloss": 1});
    let notes = Studio::new().paint("in", &[ring(json!({"gloss": 1})), far], "out").stderr;
    assert!(notes.contains("stroke 1 does not show") && !notes.contains("stroke 0"), "{notes}");
}

#[test]
fn a_bad_file_is_refused_with_its_place_and_nothing_is_written() {
    let (studio, good) = (Studio::new(), ring(json!({"albedo": "#ff0000"})));
    let changes: [(Value, &[&str]); 13] = [
        (json!({"colour": "#ff0000"}), &["unknown key \"colour\"", "albedo"]),
        (json!({"joint": "wing"}), &["joint", "wing", "forearm.L", "tail.3"]),
        (json!({"surface": [[0, 0, 0]]}), &["either", "surface"]),
        (json!({"points": []}), &["points", "at least one"]),
        (json!({"points": [[0, 0], [1.5, 0]]}), &["points: point 1: u: 1.5"]),
        (json!({"points": [[0, 0, 2]]}), &["point 0: pressure"]),
        (json!({"points": [0.5, 0.5]}), &["[u, v]"]),
        (json!({"radius": 0}), &["radius"]),
        (json!({"radius": "3"}), &["radius", "not a number"]),
        (json!({"albedo": "#+12345"}), &["albedo", "#rrggbb"]),
        (json!({"gloss": 50}), &["gloss", "0 to 1"]),
        (json!({"normal": [0, 0, 0]}), &["normal", "no direction"]),
        (json!({"blend": "screen"}), &["blend", "multiply"]),
    ];
    for (change, words) in changes {
        let file = json!({"version": 1, "strokes": [good, with(good.clone(), change)]}).to_string();
        studio.run("in", &file, "out").refused(&[&["strokes.json: stroke 1"], words].concat());
    }
    studio
        .run("in", &json!({"strokes": [ring(json!({}))]}).to_string(), "out")
        .refused(&["stroke 0", "at least one of"]);
    studio.run("in", r#"{"version": 2, "strokes": []}"#, "out").refused(&["version", "reads 1"]);
    studio.run("in", "{}", "out").refused(&["strokes", "missing"]);
    studio.run("in", "{\"strokes\": [\n{", "out").refused(&["JSON", "line 2"]);
    assert_eq!(fs::read_dir(&studio.0).unwrap().count(), 2);
}

#[test]
fn paint_on_the_surface_fills_a_gutter_of_any_width() {
    for gutter in [12, 40] {
        let studio = Studio::of(&fault("plain.gltf"), |model| {
            drop(unwrap_model(model, SIZE, gutter).unwrap())
        });
        studio.paint(
            "in",
            &[json!({"surface": [[0, 0, 0]], "radius": 9, "albedo": "#ffffff"})],
            "out",
        );
        let (map, tile) = (studio.map("out", "albedo"), studio.tile("a"));
        assert!((tile.x..tile.right()).all(|x| map[(x, middle(tile).1)].0 == [255; 4]), "{gutter}");
    }
}
