//! Which UVs are painted on, and what stays as it was.

use glam::DVec3;
use image::{Rgba, RgbaImage};
use serde_json::{Value, json};
use sinew_cli::commands::unwrap::{Packing, read_atlas, read_packed, unwrap_packed};
use sinew_cli::model::{Model, Slot};
use tempfile::TempDir;

use crate::common::fault;
use crate::creature;
use crate::paint::studio::{RED, Studio, assert_red_when_filtered, on_surface, with};

/// On the creature's chest.
pub const CHEST: [f64; 3] = [0.0, 0.5, 0.14];

fn dab(more: Value) -> Value {
    with(json!({"surface": [CHEST], "radius": 0.1, "albedo": "#ff0000"}), more)
}

fn noise(side: u32) -> RgbaImage {
    RgbaImage::from_fn(side, side, |x, y| {
        Rgba([(x * 7 % 200) as u8, (y * 13) as u8, (x ^ y) as u8, 255])
    })
}

/// The creature as it is built, whose UVs overlap.
fn bare() -> Studio {
    let studio = Studio(TempDir::new().unwrap());
    creature::model().save(&studio.0.path().join("in.glb")).unwrap();
    studio
}

/// The creature with UVs that do not overlap and a map, but no layout: as from an artist.
pub fn from_an_artist(edit: impl FnOnce(&mut Model)) -> Studio {
    Studio::of(&bare().0.path().join("in.glb"), |model| {
        unwrap_packed(model, &Packing { size: 256, uniform: true, ..Packing::default() }).unwrap();
        model.set_map(Slot::BaseColor, noise(256)).unwrap();
        model.document.json["extras"] = json!({});
        edit(model);
    })
}

#[test]
fn on_the_artists_uvs_only_the_texels_under_the_brush_and_their_padding_change() {
    let studio = from_an_artist(|model| model.set_map(Slot::Normal, noise(128)).unwrap());
    let said = studio.run_with(&[dab(json!({"normal": [0, 0, 1]}))], &[]).succeeded().stderr;
    assert!(said.contains("layout own"), "{said}");
    let (before, after) = (studio.model("in"), studio.model("out"));
    assert!(before.geometry.positions == after.geometry.positions);
    assert!(
        before.geometry.triangles == after.geometry.triangles
            && before.geometry.uvs == after.geometry.uvs
    );
    assert!(after.extra("layout").is_null() && after.map(Slot::Specular).unwrap().is_none());

    for (slot, side) in [(Slot::BaseColor, 256), (Slot::Normal, 128)] {
        let (old, new) = (noise(side), after.map(slot).unwrap().unwrap());
        let mut painted = 0;
        for ((was, place), (is, _)) in
            on_surface(&after, &old).into_iter().zip(on_surface(&after, &new))
        {
            let distance = place.distance(CHEST.into());
            assert!(distance < 0.1001 || was == is, "{slot:?} at {place}");
            assert!(
                distance > 0.0999 || is == if side == 256 { RED } else { [128, 128, 255, 255] }
            );
            painted += usize::from(distance < 0.1);
        }
        let changed = old.pixels().zip(new.pixels()).filter(|(was, is)| was != is).count();
        assert!(painted > 20 && changed < old.len() / 4 / 8, "{painted} {changed}");
    }
}

#[test]
fn a_texture_transform_and_a_second_uv_set_are_followed_and_kept() {
    let studio = from_an_artist(|model| {
        let json = &mut model.document.json;
        for mesh in json["meshes"].as_array_mut().unwrap() {
            for primitive in mesh["primitives"].as_array_mut().unwrap() {
                primitive["attributes"]["TEXCOORD_1"] =
                    primitive["attributes"]["TEXCOORD_0"].clone();
            }
        }
        for material in json["materials"].as_array_mut().unwrap() {
            let map = &mut material["pbrMetallicRoughness"]["baseColorTexture"];
            map["texCoord"] = 1.into();
            map["extensions"] =
                json!({"KHR_texture_transform": {"offset": [0.5, 0.25], "scale": [0.5, 0.5]}});
        }
        json["extensionsUsed"] = json!(["KHR_texture_transform"]);
    });
    studio.run_with(&[dab(json!({}))], &[]).succeeded();
    let model = studio.model("out");
    let map = model.geometry.parts[0].material.map(Slot::BaseColor).unwrap();
    assert!(map.lookup == studio.model("in").own_sheets()[0].lookup && map.lookup.uv_set == 1);
    let image = model.document.image(map.image).unwrap();
    let reds: Vec<_> = image.enumerate_pixels().filter(|texel| texel.2.0 == RED).collect();
    assert!(reds.len() > 50 && reds.iter().all(|&(x, y, _)| x >= 120 && (56..200).contains(&y)));
}

#[test]
fn with_no_flag_a_model_that_cannot_be_painted_on_is_packed_and_then_keeps_that_layout() {
    let studio = bare();
    let said = studio.run_with(&[dab(json!({}))], &["--size", "256"]).succeeded().stderr;
    assert!(said.contains("256 x 256, layout packed"), "{said}");
    let said = studio.paint("out", &[dab(json!({"radius": 9}))], "again").stderr;
    assert!(said.contains("layout packed (as the file has)"), "{said}");
    let (once, twice) = (studio.model("out"), studio.model("again"));
    assert!(read_packed(&twice).unwrap().is_some() && once.geometry.uvs == twice.geometry.uvs);
    assert_red_when_filtered(&twice, &studio.map("again", "albedo"), "the creature");
}

#[test]
fn own_uvs_that_overlap_get_a_note_and_missing_ones_are_refused() {
    let (strokes, flags) = ([dab(json!({}))], ["--layout", "own", "--size", "32"]);
    let said = bare().run_with(&strokes, &flags).succeeded().stderr;
    assert!(said.contains("overlap") && said.contains("layout own"), "{said}");
    let studio = Studio::of(&fault("vertex-blue.gltf"), |model| {
        let attributes = &mut model.document.json["meshes"][0]["primitives"][0]["attributes"];
        attributes.as_object_mut().unwrap().remove("TEXCOORD_0");
    });
    studio.run_with(&strokes, &flags).refused(&["TEXCOORD_0", "--layout packed"]);
}

#[test]
fn points_on_a_chart_take_the_grid_and_no_other_layout() {
    let studio = from_an_artist(|_| ());
    let stroke = [json!({"joint": "chest", "points": [[0.5, 0.5]], "radius": 3, "gloss": 1})];
    assert!(
        studio.run_with(&stroke, &["--size", "128"]).succeeded().stderr.contains("layout grid")
    );
    assert!(read_atlas(&studio.model("out")).unwrap().is_some());
    studio.run_with(&stroke, &["--layout", "packed"]).refused(&["stroke 0", "--layout grid"]);
}

#[test]
fn a_stroke_is_held_to_a_joint_on_the_artists_uvs() {
    let studio = from_an_artist(|_| ());
    studio.run_with(&[dab(json!({"radius": 9, "joint": "shin.L"}))], &[]).succeeded();
    let model = studio.model("out");
    let texels = on_surface(&model, &model.map(Slot::BaseColor).unwrap().unwrap());
    let reds: Vec<DVec3> =
        texels.iter().filter(|texel| texel.0 == RED).map(|texel| texel.1).collect();
    let is_on_one_leg = |place: &DVec3| place.y < 0.35 && place.x * reds[0].x > 0.0;
    assert!(reds.len() > 50 && reds.iter().all(is_on_one_leg));
}

#[test]
fn a_blue_tube_painted_red_all_over_shows_no_blue_on_any_layout() {
    let blue = RgbaImage::from_pixel(1, 1, Rgba([0, 0, 255, 255]));
    let studio =
        Studio::of(&fault("plain.gltf"), |model| model.set_map(Slot::BaseColor, blue).unwrap());
    for layout in ["grid", "packed", "own"] {
        studio
            .run_with(&[dab(json!({"radius": 9}))], &["--layout", layout, "--size", "512"])
            .succeeded();
        let model = studio.model("out");
        assert_red_when_filtered(&model, &model.map(Slot::BaseColor).unwrap().unwrap(), layout);
    }
}

#[test]
fn a_spacing_too_fine_to_show_lays_no_more_dabs_and_endless_strokes_are_refused() {
    let studio = from_an_artist(|_| ());
    let [finest, fine] = [0.001, 0.0625].map(|spacing| {
        let line = json!({"surface": [[0, 0, 0], [0, 1, 0]], "radius": 0.3, "hardness": 0.5, "spacing": spacing});
        studio.run_with(&[dab(line)], &[]).succeeded();
        studio.model("out").map(Slot::BaseColor).unwrap().unwrap()
    });
    assert!(finest == fine && fine != noise(256));
    let zigzag: Vec<_> = (0..1000).map(|at| [0, at % 2, 0]).collect();
    studio
        .run_with(&[dab(json!({"surface": zigzag, "radius": 1e-4}))], &[])
        .refused(&["dabs", "limit"]);
}
