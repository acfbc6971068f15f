//! `sinew unwrap --layout packed`, and the maps that either layout must keep.

use std::collections::HashSet;

use image::{Rgb, RgbImage};
use serde_json::json;
use sinew_cli::commands::unwrap::{PackedLayout, read_atlas, read_packed};
use sinew_cli::model::{Document, Model, Needs};

use crate::common::{sinew, test_data};
use crate::creature;
use crate::models::measures::{density, fraction, overlap, uv_per_length, wrong_color};
use crate::models::viewer::Scene;
use crate::models::workshop::{
    LAYOUTS, Workshop, add_attribute, add_rigid_copy, assert_colored, primitive, wavy_map,
};

const LEVEL_MAPS: [&str; 5] = [
    "/pbrMetallicRoughness/metallicRoughnessTexture",
    "/occlusionTexture",
    "/emissiveTexture",
    "/extensions/KHR_materials_clearcoat/clearcoatTexture",
    "/extensions/KHR_materials_sheen/sheenColorTexture",
];

/// The tube with every kind of map, factors and vertex colours, and a mirrored shield on two joints.
fn dress(document: &mut Document) {
    let [color, rough, mut glow, coat] =
        [[99.0, 60.0, 80.0], [40.0, 99.0, 99.0], [-99.0, 20.0, 50.0], [70.0, -70.0, 0.0]]
            .map(|swing| wavy_map(document, [150.0; 3], swing));
    let mut normal = wavy_map(document, [128.0, 128.0, 230.0], [70.0, 70.0, 0.0]);
    normal["scale"] = 0.5.into();
    glow["extensions"] =
        json!({"KHR_texture_transform": {"offset": [0.0, 0.5], "scale": [1.0, 0.5]}});
    document.json["materials"][0] = json!({
        "pbrMetallicRoughness": {"baseColorTexture": color, "baseColorFactor": [0.9, 0.5, 1, 1], "metallicRoughnessTexture": rough, "roughnessFactor": 0.7},
        "normalTexture": normal, "occlusionTexture": rough, "emissiveTexture": glow, "emissiveFactor": [1, 0.5, 0],
        "extensions": {"KHR_materials_clearcoat": {"clearcoatTexture": coat}, "KHR_materials_sheen": {"sheenColorTexture": coat}},
    });
    add_attribute(document, "COLOR_0", |[x, y, _]| [1.0 - 0.4 * y, 0.7 + x, 1.0]);
    add_rigid_copy(document, Some(1), json!({"translation": [1, 0, 0], "scale": [-0.6, 0.6, 0.6]}));
    add_rigid_copy(document, Some(2), json!({"translation": [-1, 0, 0], "scale": [0.5, 0.5, 0.5]}));
}

/// The degrees by which the mapped normal has turned, in rising order.
fn normal_errors(before: &Scene, after: &Scene, stored: bool) -> Vec<f64> {
    let error =
        |&at: &_| before.normal(at, true).angle_between(after.normal(at, stored)).to_degrees();
    let mut errors: Vec<f64> = before.points(5000).iter().map(error).collect();
    errors.sort_by(f64::total_cmp);
    errors
}

#[test]
fn every_map_of_the_body_and_its_rigid_parts_survives_on_one_atlas() {
    let workshop = Workshop::edited("plain.gltf", dress);
    workshop.run("unwrap in.glb --layout packed --size 256 -o out.glb").succeeded();
    let (before, after) = (workshop.scene("in.glb"), workshop.scene("out.glb"));
    assert_eq!((overlap(&after), wrong_color(&before, &after)), (0.0, 0.0));
    for primitive in &after.primitives {
        assert!(
            ["TEXCOORD_1", "COLOR_0"].iter().all(|name| !primitive.attributes.contains_key(*name))
        );
    }
    for at in before.points(2000) {
        assert!(before.base_color(at).abs_diff_eq(after.base_color(at), 8.0), "{at:?}");
        for path in LEVEL_MAPS {
            let [old, new] = [&before, &after]
                .map(|scene| scene.texel(scene.material(at).pointer(path).unwrap(), at));
            assert!(old.abs_diff_eq(new, 8.0), "{path}: {old} became {new}");
        }
    }
    let material = &after.json["materials"][0];
    for factor in
        ["/emissiveFactor", "/normalTexture/scale", "/pbrMetallicRoughness/roughnessFactor"]
    {
        assert_eq!(material.pointer(factor), before.json["materials"][0].pointer(factor));
    }
    assert_eq!(
        material["occlusionTexture"],
        material["pbrMetallicRoughness"]["metallicRoughnessTexture"]
    );
    assert!(*normal_errors(&before, &after, true).last().unwrap() < 6.0);
    // For a viewer that makes its own tangents.
    assert!(*normal_errors(&before, &after, false).last().unwrap() < 6.0);
}

#[test]
fn a_normal_map_is_read_in_the_tangents_that_the_file_stores() {
    let workshop = Workshop::edited("plain.gltf", |document| {
        document.json["materials"][0]["normalTexture"] =
            wavy_map(document, [128.0, 128.0, 230.0], [70.0, 70.0, 0.0]);
        // Not the way that u runs.
        add_attribute(document, "TANGENT", |_| [0.0, 1.0, 0.0, -1.0]);
    });
    let (before, (after, _)) = (workshop.scene("in.glb"), workshop.unwrapped("packed"));
    assert!(*normal_errors(&before, &after, true).last().unwrap() < 6.0);
}

#[test]
fn the_grid_leaves_other_maps_on_the_old_uvs_in_a_set_that_viewers_read() {
    let workshop = Workshop::edited("plain.gltf", |document| {
        (1..6).for_each(|set| {
            add_attribute(document, &format!("TEXCOORD_{set}"), |_| [f64::from(set); 2])
        });
        dress(document);
    });
    let (before, (after, said)) = (workshop.scene("in.glb"), workshop.unwrapped("grid"));
    assert!(said.contains("rigid parts") && said.contains("TEXCOORD_3"), "{said}");
    let material = after.material(after.points(10)[0]);
    assert_eq!(material["normalTexture"]["texCoord"], 3);
    assert_eq!(
        after.image(&material["normalTexture"]),
        before.image(&before.json["materials"][0]["normalTexture"])
    );
    let (old, new) = (&before.primitives[0], &after.primitives[0]);
    assert!(
        old.attributes["TEXCOORD_0"].iter().all(|uv| new.attributes["TEXCOORD_3"].contains(uv))
    );
    assert!(new.attributes["TEXCOORD_6"].iter().all(|uv| (uv.x - 3.0).abs() < 1e-3));
}

#[test]
fn vertex_colours_go_into_the_map_and_later_sets_stay_valid() {
    let workshop = Workshop::edited("vertex-blue.gltf", |document| {
        add_attribute(document, "COLOR_1", |_| [0.5; 3])
    });
    for layout in LAYOUTS {
        let (after, _) = workshop.unwrapped(layout);
        assert_colored(&after, [0, 0, 255]);
        let attributes = &after.primitives[0].attributes;
        assert!(attributes["COLOR_0"].iter().all(|color| color.min_element() == 1.0));
        assert!(attributes.contains_key("COLOR_1"));
    }
}

#[test]
fn pixel_art_gains_no_colour() {
    for layout in LAYOUTS {
        let (after, _) = Workshop::of("nearest.gltf").unwrapped(layout);
        let map = &after.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"];
        let colors: HashSet<[u8; 4]> = after.image(map).pixels().map(|texel| texel.0).collect();
        assert_eq!(colors, HashSet::from([[255, 0, 0, 255], [0, 0, 255, 255]]));
        assert_eq!(after.json["samplers"][0]["magFilter"], 9728);
    }
}

#[test]
fn detail_gets_more_texels_unless_they_are_to_be_uniform() {
    // A small badge has a fine pattern, and the body a plain colour.
    let workshop = Workshop::edited("plain.gltf", |document| {
        add_rigid_copy(
            document,
            Some(1),
            json!({"translation": [1, 0, 0], "scale": [0.1, 0.1, 0.1]}),
        );
        let pattern = RgbImage::from_fn(48, 48, |x, y| Rgb([255 * ((x / 3 + y / 3) % 2) as u8; 3]));
        let map = json!({"index": document.add_texture(&pattern.into()).unwrap()});
        let badge =
            document.push("materials", json!({"pbrMetallicRoughness": {"baseColorTexture": map}}));
        document.json["meshes"][1]["primitives"][0]["material"] = badge.into();
    });
    let [by_detail, uniform] = ["packed", "packed --uniform"].map(|layout| {
        let (after, _) = workshop.unwrapped(layout);
        let points = after.points(1000);
        uv_per_length(&after, points[points.len() - 1]) / uv_per_length(&after, points[0])
    });
    assert!(by_detail > 3.0 && (0.7..1.4).contains(&uniform), "{by_detail} {uniform}");
}

#[test]
fn morph_targets_and_weights_follow_their_vertices() {
    let workshop = Workshop::edited("morph-default.gltf", |document| {
        document.json["nodes"][1]["rotation"] = json!([0.6, 0, 0, 0.8]);
        primitive(document)["targets"][0]["TEXCOORD_0"] = 2.into();
    });
    let (after, _) = workshop.unwrapped("packed");
    assert_eq!(wrong_color(&workshop.scene("in.glb"), &after), 0.0);
    let (old, new) = (workshop.picture("in.glb"), workshop.picture("out.glb"));
    assert!(old.iter().zip(new.iter()).all(|(old, new)| old.abs_diff(*new) <= 2));
}

#[test]
fn a_map_that_is_too_small_is_refused_with_a_size_that_does() {
    let workshop = Workshop::of("plain.gltf");
    std::fs::write(workshop.path("in.glb"), creature::glb()).unwrap();
    let run = workshop.run("unwrap in.glb --layout packed --size 16 -o out.glb");
    let advice =
        run.stderr.split("use ").nth(1).and_then(|rest| rest.split(',').next()).unwrap().to_owned();
    run.refused(&["in.glb", "too small", "--size"]);
    workshop.run(&format!("unwrap in.glb --layout packed {advice} -o out.glb")).succeeded();

    workshop
        .run("unwrap in.glb --layout packed --texc out.texc -o out.glb")
        .refused(&["--texc", "grid"]);
    workshop.run("unwrap in.glb --uniform -o out.glb").refused(&["--uniform", "packed"]);
}

#[test]
fn the_grid_warns_of_overlap_and_names_the_flag() {
    assert!(!Workshop::of("plain.gltf").unwrapped("grid").1.contains("warning"));
    // The hull lies around the body, on the same joints.
    let said = Workshop::of("outline-hull.gltf").unwrapped("grid").1;
    assert!(said.contains("warning") && said.contains("--layout packed"), "{said}");
}

#[test]
fn each_layout_replaces_the_other_in_the_file() {
    let workshop = Workshop::of("plain.gltf");
    for (layout, packed) in
        [("packed", Some(PackedLayout { size: 64, padding: 2 })), ("grid", None)]
    {
        workshop
            .run(&format!("unwrap in.glb --layout {layout} --size 64 --gutter 2 -o in.glb"))
            .succeeded();
        let model = Model::load(&workshop.path("in.glb"), Needs::Weights).unwrap();
        assert_eq!(read_packed(&model).unwrap(), packed);
        assert_eq!(read_atlas(&model).unwrap().is_none(), packed.is_some());
        assert_eq!(model.document.list("images").len(), 1);
    }
}

fn packed_character(name: &str, options: &[&str]) -> [Scene; 2] {
    let (folder, path) =
        (tempfile::tempdir().unwrap(), test_data(&format!("characters/{name}.glb")));
    let command = ["unwrap", path.to_str().unwrap(), "--layout", "packed", "-o", "out.glb"];
    sinew(&folder, [&command, options].concat()).succeeded();
    [path, folder.path().join("out.glb")].map(Scene::load)
}

const CHARACTERS: [&str; 6] =
    ["Knight", "mannequiny", "human-male", "human-sophia", "fox-animations", "dragon-animations"];

#[test]
#[ignore = "needs SINEW_TEST_DATA"]
fn real_characters_keep_their_colours_and_overlap_nowhere() {
    for name in CHARACTERS {
        let [before, after] = packed_character(name, &[]);
        let (overlap, wrong) = (100.0 * overlap(&after), 100.0 * wrong_color(&before, &after));
        println!(
            "{name}: overlap {overlap:.2}%, wrong colour {wrong:.2}%, density {:.2}",
            density(&after)
        );
        assert!(overlap < 0.2 && wrong < 1.0, "{name}");
        if name == "human-sophia" {
            let errors = normal_errors(&before, &after, true);
            let [median, high] = [50, 95].map(|percentile| errors[errors.len() * percentile / 100]);
            let path = "/pbrMetallicRoughness/metallicRoughnessTexture";
            let wrong = fraction(&before.points(5000), |at| {
                let [old, new] = [&before, &after]
                    .map(|scene| scene.texel(scene.material(at).pointer(path).unwrap(), at));
                !old.abs_diff_eq(new, 32.0)
            });
            println!(
                "  normals turn by {median:.2} degrees, {high:.2} at the 95th percentile; wrong roughness {:.2}%",
                100.0 * wrong
            );
            assert!(median < 1.5 && high < 6.0 && wrong < 0.01);
        }
    }
}

#[test]
#[ignore = "needs SINEW_TEST_DATA"]
fn real_characters_fill_a_uniform_atlas() {
    let densities = CHARACTERS.map(|name| {
        let [before, after] = packed_character(name, &["--uniform"]);
        let (overlap, wrong, density) =
            (100.0 * overlap(&after), 100.0 * wrong_color(&before, &after), density(&after));
        println!(
            "{name}, uniform: overlap {overlap:.2}%, wrong colour {wrong:.2}%, density {density:.2}"
        );
        assert!(overlap < 0.2 && wrong < 1.0 && density >= 0.45, "{name}");
        density
    });
    assert!(densities.iter().sum::<f64>() / 6.0 >= 0.55);
}

#[test]
fn the_measures_find_what_is_wrong() {
    let doubled = Workshop::of("one-mesh-two-skins.gltf").scene("in.glb");
    assert_eq!(overlap(&doubled), 1.0);
    let [red, blue] =
        ["plain.gltf", "vertex-blue.gltf"].map(|name| Workshop::of(name).scene("in.glb"));
    assert_eq!((overlap(&red), wrong_color(&red, &blue)), (0.0, 1.0));
    // A square prism 2 long and √2 around, on the unit square.
    assert!((density(&red) - 0.5 * (2.0 * 2_f64.sqrt()).sqrt()).abs() < 1e-6);
}
