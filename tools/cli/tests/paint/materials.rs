//! Materials of the kinds that users really have.

use std::fs;

use image::{Rgba, RgbaImage};
use serde_json::{Value, json};
use sinew_cli::model::{Alpha, Slot};

use crate::common::fault;
use crate::paint::layouts::{CHEST, from_an_artist};
use crate::paint::studio::{RED, Studio};

const YELLOW: [u8; 4] = [255, 255, 0, 255];

fn painted(model: &str, strokes: &str) -> Studio {
    let studio = Studio::of(&fault(model), |_| ());
    studio.run("in", &fs::read_to_string(fault(strokes)).unwrap(), "out").succeeded();
    studio
}

fn middle_of_a(studio: &Studio, map: &RgbaImage) -> [u8; 4] {
    let model = studio.model("out");
    let layout = sinew_cli::commands::unwrap::read_atlas(&model).unwrap().unwrap().layout;
    let tile =
        layout.tile(model.skeleton.find("a").unwrap()).unwrap().texels(map.width(), map.height());
    map[(tile.x + tile.width / 2, tile.y + tile.height / 2)].0
}

#[test]
fn erasing_an_opaque_material_ignores_its_old_alpha() {
    let studio = painted("opaque-alpha100.gltf", "erase.json");
    let map = studio.model("out").map(Slot::BaseColor).unwrap().unwrap();
    // A disc of radius 4 holds 52 texels.
    assert_eq!(map.pixels().filter(|texel| texel[3] != u8::MAX).count(), 52);
    assert_eq!(middle_of_a(&studio, &map)[3], 0);
}

#[test]
fn colour_is_painted_where_viewers_look_and_no_excluded_extension_is_added() {
    for (name, place) in [
        ("spec-gloss.gltf", "/extensions/KHR_materials_pbrSpecularGlossiness/diffuseTexture/index"),
        ("unlit.gltf", "/pbrMetallicRoughness/baseColorTexture/index"),
        ("vertex-blue.gltf", "/pbrMetallicRoughness/baseColorTexture/index"),
    ] {
        let studio = painted(name, "yellow.json");
        let model = studio.model("out");
        let (json, index) =
            (&model.document.json, |value: &Value| value.as_u64().unwrap() as usize);
        let material = &json["materials"][model.geometry.parts[0].material.index.unwrap()];
        let image = index(&json["textures"][index(material.pointer(place).unwrap())]["source"]);
        assert_eq!(middle_of_a(&studio, &model.document.image(image).unwrap()), YELLOW, "{name}");
        assert!(model.geometry.colors.iter().all(|color| *color == [1.0; 4]), "{name}");
        assert_eq!(json.to_string().contains("KHR_materials_specular"), name == "vertex-blue.gltf");
    }
}

#[test]
fn gloss_goes_to_the_specular_glossiness_map_and_is_named_on_an_unlit_model() {
    let stroke =
        [json!({"joint": "a", "points": [[0.5, 0.5]], "radius": 9, "gloss": 0.2, "specular": 0.4})];
    let studio = Studio::of(&fault("spec-gloss.gltf"), |_| ());
    studio.run_with(&stroke, &["--size", "64"]).succeeded();
    let map = studio.model("out").map(Slot::SpecularGlossiness).unwrap().unwrap();
    assert_eq!(middle_of_a(&studio, &map), [102, 102, 102, 51]);

    let said = Studio::of(&fault("unlit.gltf"), |_| ())
        .run_with(&stroke, &["--size", "64"])
        .succeeded()
        .stderr;
    assert!(said.contains("`gloss` does not show") && !said.contains("radius"), "{said}");
}

#[test]
fn paint_keeps_the_cut_outs_of_an_artists_map() {
    let stripes =
        RgbaImage::from_fn(256, 256, |x, _| Rgba([0, 0, 9, if x % 2 == 0 { 0 } else { 255 }]));
    let studio = from_an_artist(|model| {
        let sheet = model.atlas_sheet();
        model.edit_sheet_materials(&sheet, |it| it["alphaMode"] = "MASK".into()).unwrap();
        model.set_map(Slot::BaseColor, stripes.clone()).unwrap();
    });
    studio
        .run_with(&[json!({"surface": [CHEST], "radius": 0.2, "albedo": "#ff0000"})], &[])
        .succeeded();
    let model = studio.model("out");
    let map = model.map(Slot::BaseColor).unwrap().unwrap();
    assert!(map.pixels().zip(stripes.pixels()).all(|(is, was)| is[3] == was[3]));
    assert!(
        map.pixels().any(|texel| texel.0 == RED)
            && model.geometry.parts[0].material.alpha != Alpha::Opaque
    );
}
