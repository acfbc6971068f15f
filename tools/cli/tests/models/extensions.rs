//! Every extension is understood, unaffected or named, and nothing is dropped in silence.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::models::limb::{edited, folder_with};
use crate::models::viewer::Scene;
use crate::models::workshop::{
    LAYOUTS, RED, Workshop, add_rigid_copy, assert_colored, primitive, wavy_map,
};

const POINTER: &str = "/target/extensions/KHR_animation_pointer/pointer";

fn pointers(scene: &Scene) -> Vec<&str> {
    let channels = scene.json["animations"][0]["channels"].as_array().unwrap();
    channels.iter().map(|channel| channel.pointer(POINTER).unwrap().as_str().unwrap()).collect()
}

fn aim_pointer(json: &mut Value, at: &str) {
    *json["animations"][0]["channels"][0].pointer_mut(POINTER).unwrap() = at.into();
}

#[test]
fn a_webp_image_keeps_its_colour_and_is_then_no_longer_required() {
    let workshop = Workshop::of("webp-required.gltf");
    for layout in LAYOUTS {
        let (after, _) = workshop.unwrapped(layout);
        assert_colored(&after, RED);
        assert!(after.json["extensionsRequired"].as_array().is_none_or(Vec::is_empty));
    }
}

#[test]
fn an_unknown_extension_is_named_and_kept_with_all_that_it_might_use() {
    let workshop = Workshop::of("unknown-required.gltf");
    for command in ["render in.glb --size 16 -o out.png", "pose in.glb --look b=1,1,1 -o out.glb"] {
        let said = workshop.run(command).succeeded().stderr;
        assert!(said.contains("EXT_made_up") && said.contains("requires"), "{said}");
    }
    let held = json!({"ACME_decal": {"texture": 0}});
    let workshop = Workshop::edited("plain.gltf", |document| {
        document.json["nodes"][3]["extensions"] = held.clone()
    });
    let (after, said) = workshop.unwrapped("packed");
    assert!(said.contains("ACME_decal"), "{said}");
    assert_eq!(after.json["nodes"][3]["extensions"], held);
    assert_eq!(after.image(&json!({"index": 0})).dimensions(), (2, 2));
}

#[test]
fn a_basis_image_is_refused_by_name_unless_it_has_a_fallback() {
    let with_basis = |has_fallback: bool| {
        let mut json: Value =
            serde_json::from_slice(&std::fs::read(crate::common::fault("plain.gltf")).unwrap())
                .unwrap();
        let uri = format!(
            "data:image/ktx2;base64,{}",
            BASE64_STANDARD.encode(b"\xabKTX 20\xbb\r\n\x1a\n")
        );
        json["images"].as_array_mut().unwrap().push(json!({"uri": uri}));
        json["textures"][0] = json!({"extensions": {"KHR_texture_basisu": {"source": 1}}});
        if has_fallback {
            json["textures"][0]["source"] = 0.into();
        }
        let workshop = Workshop::of("plain.gltf");
        std::fs::write(workshop.path("in.glb"), json.to_string()).unwrap();
        workshop
    };
    for command in [
        "render in.glb -o out.png",
        "unwrap in.glb -o out.glb",
        "unwrap in.glb --layout packed -o out.glb",
    ] {
        with_basis(false).run(command).refused(&["image 1", "KHR_texture_basisu"]);
    }
    with_basis(false).run("pose in.glb --look b=1,1,1 -o out.glb").succeeded();
    assert_colored(&with_basis(true).unwrapped("grid").0, RED);
}

#[test]
fn a_compressed_copy_that_is_left_out_is_named() {
    let folder = folder_with(edited(|json| {
        json["extensionsUsed"] = json!(["KHR_draco_mesh_compression"]);
        json["meshes"][0]["primitives"][0]["extensions"] =
            json!({"KHR_draco_mesh_compression": {}});
    }));
    let run =
        crate::common::sinew(&folder, "unwrap in.gltf --size 64 -o out.glb".split(' ')).succeeded();
    assert!(run.stderr.contains("KHR_draco_mesh_compression"), "{}", run.stderr);
    assert!(!Scene::load(folder.path().join("out.glb")).json.to_string().contains("draco"));
}

#[test]
fn a_gap_in_an_extension_is_named_by_the_job_that_has_it() {
    let workshop = Workshop::edited("plain.gltf", |document| {
        document.json["extensionsUsed"] =
            json!(["KHR_materials_anisotropy", "KHR_node_visibility", "KHR_materials_ior"]);
    });
    let drawn = workshop.run("render in.glb --size 16 -o out.png").succeeded().stderr;
    let unwrapped = workshop.unwrapped("packed").1;
    let named =
        |said: &str| ["anisotropy", "visibility", "materials_ior"].map(|name| said.contains(name));
    assert_eq!([named(&drawn), named(&unwrapped)], [[false, true, false], [true, false, false]]);
}

#[test]
fn other_workflows_keep_their_colour_where_their_viewers_look() {
    let plain = Workshop::of("plain.gltf").picture("in.glb");
    assert!(
        Workshop::of("spec-gloss.gltf").picture("in.glb")[(48, 48)][0] > 3 * plain[(48, 48)][1]
    );
    assert_eq!(Workshop::of("unlit.gltf").picture("in.glb")[(48, 48)].0, RED);
    for name in ["spec-gloss.gltf", "unlit.gltf"] {
        let workshop = Workshop::of(name);
        for layout in LAYOUTS {
            let (before, (after, _)) = (workshop.scene("in.glb"), workshop.unwrapped(layout));
            assert_colored(&after, RED);
            assert_eq!(after.json["materials"], before.json["materials"]);
            assert_eq!(after.json["extensionsUsed"], before.json["extensionsUsed"]);
        }
    }
}

#[test]
fn a_fallback_for_specular_glossiness_follows_it_or_is_named() {
    for (factor, follows) in [(1.0, true), (0.5, false)] {
        let workshop = Workshop::edited("spec-gloss.gltf", |document| {
            document.json["materials"][0]["pbrMetallicRoughness"] =
                json!({"baseColorTexture": {"index": 0}, "baseColorFactor": [factor, 1, 1, 1]});
        });
        let (after, said) = workshop.unwrapped("packed");
        let material = &after.json["materials"][0];
        let diffuse =
            &material["extensions"]["KHR_materials_pbrSpecularGlossiness"]["diffuseTexture"];
        assert_eq!(material["pbrMetallicRoughness"]["baseColorTexture"] == *diffuse, follows);
        assert_eq!(said.contains("fallback"), !follows, "{said}");
    }
}

#[test]
fn a_chunk_that_is_left_out_is_named() {
    let workshop = Workshop::edited("plain.gltf", |document| {
        document.json["buffers"][0]["name"] = "tube".into()
    });
    assert!(!workshop.unwrapped("grid").1.contains("chunk"));
    let mut glb = std::fs::read(workshop.path("in.glb")).unwrap();
    glb.extend(b"\x04\0\0\0ACMEdata");
    let length = glb.len() as u32;
    glb[8..12].copy_from_slice(&length.to_le_bytes());
    std::fs::write(workshop.path("in.glb"), glb).unwrap();
    let (after, said) = workshop.unwrapped("grid");
    assert!(said.contains("chunk"), "{said}");
    assert_eq!(after.json["buffers"][0]["name"], "tube");
}

/// The mean place of the surface, weighted by how much of a channel a material shows there.
fn middle_of_channel(scene: &Scene, material: &Value, channel: usize) -> glam::DVec3 {
    let map = &scene.json["materials"][material.as_u64().unwrap() as usize]["pbrMetallicRoughness"]
        ["baseColorTexture"];
    let points = scene.points(4000);
    points.iter().map(|&at| scene.position(at) * scene.texel(map, at)[channel]).sum::<glam::DVec3>()
        / points.len() as f64
}

#[test]
fn every_variant_looks_as_it_did() {
    let workshop = Workshop::of("variants.gltf");
    let before = workshop.scene("in.glb");
    let mappings = |scene: &Scene| {
        scene.primitives[0].json["extensions"]["KHR_materials_variants"]["mappings"].clone()
    };
    for layout in LAYOUTS {
        let (after, _) = workshop.unwrapped(layout);
        assert_eq!(mappings(&after)[0]["material"], after.primitives[0].json["material"]);
        for channel in 0..3 {
            let [old, new] = [&before, &after]
                .map(|scene| middle_of_channel(scene, &mappings(scene)[1]["material"], channel));
            assert!(old.abs_diff_eq(new, 1.5), "{layout}: {old} became {new}");
        }
    }
}

#[test]
fn vrm_reads_the_new_map_and_any_other_of_its_own_is_named() {
    let workshop = Workshop::edited("vrm0.gltf", |document| {
        let rim = wavy_map(document, [128.0; 3], [99.0; 3])["index"].clone();
        let vrm = &mut document.json["extensions"]["VRM"]["materialProperties"][0];
        vrm["textureProperties"] =
            json!({"_MainTex": 0, "_ShadeTexture": 0, "_RimTexture": rim, "_SphereAdd": rim});
    });
    for layout in LAYOUTS {
        let (after, said) = workshop.unwrapped(layout);
        let atlas = &after.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"];
        let maps = &after.json["extensions"]["VRM"]["materialProperties"][0]["textureProperties"];
        assert_eq!([&maps["_MainTex"], &maps["_ShadeTexture"]], [&atlas["index"]; 2]);
        assert_eq!(after.image(atlas).width(), 128);
        assert_eq!(after.image(&json!({"index": maps["_SphereAdd"]})).width(), 64);
        assert!(
            said.contains("_RimTexture")
                && !said.contains("_SphereAdd")
                && !said.contains("_MainTex"),
            "{said}"
        );
    }
}

#[test]
fn an_animation_pointer_keeps_its_material_and_follows_a_copy_of_it() {
    for layout in LAYOUTS {
        let (after, _) = Workshop::of("animation-pointer.gltf").unwrapped(layout);
        assert_eq!(pointers(&after), ["/materials/1/emissiveFactor"]);
        assert_eq!(after.json["materials"][1]["name"], "lamp");
        assert_eq!(after.primitives[1].json["material"], 1);

        let shared = Workshop::edited("animation-pointer.gltf", |document| {
            aim_pointer(&mut document.json, "/materials/0/emissiveFactor");
            document.json["meshes"][1]["primitives"][0]["material"] = 0.into();
        });
        let (after, _) = shared.unwrapped(layout);
        let shown = [1, 0].map(|at| {
            format!("/materials/{}/emissiveFactor", after.primitives[at].json["material"])
        });
        assert_ne!(shown[0], shown[1]);
        assert_eq!(pointers(&after), shown);
        assert_colored(&after, RED);
    }
}

#[test]
fn what_is_animated_is_not_baked() {
    let tint = json!([0.5, 0.5, 0.5, 1.0]);
    let pulsing = Workshop::edited("animation-pointer.gltf", |document| {
        aim_pointer(&mut document.json, "/materials/0/pbrMetallicRoughness/baseColorFactor");
        document.json["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"] = tint.clone();
    });
    let (after, _) = pulsing.unwrapped("packed");
    let pbr = &after.json["materials"][0]["pbrMetallicRoughness"];
    assert_eq!(pbr["baseColorFactor"], tint);
    assert_eq!(after.image(&pbr["baseColorTexture"])[(64, 64)].0[..3], RED);

    let offset = "/materials/0/pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform/offset";
    let sliding = Workshop::edited("animation-pointer.gltf", |document| {
        aim_pointer(&mut document.json, offset);
        let mut map = wavy_map(document, [128.0; 3], [99.0; 3]);
        map["extensions"] = json!({"KHR_texture_transform": {"offset": [0.1, 0.0]}});
        document.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"] = map;
    });
    let (before, (after, said)) = (sliding.scene("in.glb"), sliding.unwrapped("packed"));
    assert!(said.contains("KHR_animation_pointer") && said.contains("old UVs"), "{said}");
    assert!(pointers(&after) == [offset] && after.json.pointer(offset).is_some());
    assert!(before.points(300).iter().all(|&at| before.base_color(at) == after.base_color(at)));
}

#[test]
fn a_mesh_that_is_not_on_a_joint_keeps_the_material_that_it_shared() {
    let workshop = Workshop::edited("plain.gltf", |document| {
        primitive(document)["extras"] = json!({"material": 7});
        add_rigid_copy(document, None, json!({"translation": [2, 0, 0]}));
    });
    let (before, (after, _)) = (workshop.scene("in.glb"), workshop.unwrapped("packed"));
    assert_eq!(after.json["materials"][0], before.json["materials"][0]);
    assert_eq!(after.primitives[1].attributes, before.primitives[1].attributes);
    assert_eq!(after.primitives[0].json["extras"], json!({"material": 7}));
    assert_colored(&after, RED);
}
