//! Models are read and drawn as the glTF specification says.

use glam::DVec3;
use gltf::json::accessor::{ComponentType, Type};
use image::RgbImage;
use serde_json::json;
use sinew_cli::limits::VERTICES;
use sinew_cli::model::{Array, Document, Model, Needs, Target};
use sinew_cli::picture::Figure;

use crate::models::viewer::Scene;
use crate::models::workshop::{LAYOUTS, RED, Workshop, add_rigid_copy, assert_colored, primitive};

fn is_red([red, green, _]: [u8; 3]) -> bool {
    red > 60 && red / 2 > green
}

/// The lengths of the runs of red across the middle of a picture.
fn red_runs(picture: &RgbImage) -> Vec<usize> {
    let row: Vec<bool> = (0..picture.width()).map(|x| is_red(picture[(x, 48)].0)).collect();
    row.split(|is_red| !is_red).map(<[bool]>::len).filter(|&len| len > 0).collect()
}

fn positions(scene: &Scene) -> Vec<DVec3> {
    scene.primitives.iter().flat_map(|primitive| primitive.positions.clone()).collect()
}

#[track_caller]
fn assert_same_places(ours: &[DVec3], theirs: &[DVec3]) {
    assert_eq!(ours.len(), theirs.len());
    ours.iter()
        .zip(theirs)
        .for_each(|(a, b)| assert!(a.abs_diff_eq(*b, 2e-4), "{a} is not at {b}"));
}

/// Where the program puts each vertex in the file's pose.
fn drawn_positions(workshop: &Workshop, name: &str, needs: Needs) -> Vec<DVec3> {
    let model = Model::load(&workshop.path(name), needs).unwrap();
    let figure = Figure::posed(&model, &model.rig.rest_pose()).unwrap();
    figure.positions.iter().map(|&position| model.rig.scale.point_out(position)).collect()
}

#[test]
fn a_bare_mesh_stays_where_it_was_when_it_is_bound() {
    let mirrored_twin = Workshop::edited("bare-node-offset.gltf", |document| {
        let twin = json!({"mesh": 0, "translation": [0.3, 1, 0], "scale": [-0.5, 1, 2]});
        let twin = document.push("nodes", twin);
        document.json["scenes"][0]["nodes"] = json!([0, 3, twin]);
    });
    let under_an_armature = Workshop::edited("bare-node-offset.gltf", |document| {
        let armature =
            json!({"children": [0], "translation": [0, 0.1, 0], "rotation": [0, 0.6, 0, 0.8]});
        document.json["scenes"][0]["nodes"][0] = document.push("nodes", armature).into();
    });
    let with_no_bind_pose = Workshop::edited("bare-node-offset.gltf", |document| {
        document.json["skins"][0] = json!({"joints": [0, 1, 2]});
    });
    let given = ["bare-node-offset.gltf", "bare-node-transform.gltf"].map(Workshop::of);
    for workshop in given.iter().chain([&mirrored_twin, &under_an_armature, &with_no_bind_pose]) {
        workshop.run("bind in.glb --resolution 24 -o out.glb").succeeded();
        let (before, after) = (workshop.scene("in.glb"), workshop.scene("out.glb"));
        assert_same_places(&positions(&after), &positions(&before));
        for at in after.points(200) {
            let primitive = &after.primitives[at.primitive];
            let [a, b, c] = primitive.triangles[at.triangle]
                .map(|vertex| primitive.attributes["POSITION"][vertex].truncate());
            assert!(
                (b - a).cross(c - a).dot(after.attribute("NORMAL", at).unwrap().truncate()) > 0.0
            );
            // The top of the tube is nowhere near the first joint.
            assert!(after.position(at).y < 1.9 || after.attribute("JOINTS_0", at).unwrap().x > 0.5);
        }
    }
}

#[test]
fn vertices_that_primitives_share_count_once() {
    Workshop::of("shared-vertices.gltf").run("render in.glb --size 16 -o out.png").succeeded();

    let across_meshes = Workshop::edited("shared-vertices.gltf", |document| {
        let mesh = json!({"primitives": [primitive(document).clone()]});
        document.json["meshes"] = json!(vec![mesh; 17]);
        document.json["nodes"] = (0..17).map(|mesh| json!({"mesh": mesh})).collect();
        (document.json["scenes"], document.json["skins"]) = (json!([]), json!([]));
    });
    across_meshes.run("render in.glb --size 16 -o out.png").succeeded();

    // The tube's triangles, dealt out to four primitives over the same vertices.
    let dealt = Workshop::edited("plain.gltf", |document| {
        let indices = document.array(5, VERTICES).unwrap().numbers;
        let primitives: Vec<_> = (indices.chunks(24))
            .map(|hand| {
                let (mut copy, hand) = (primitive(document).clone(), hand.iter().copied());
                copy["indices"] = document
                    .add_array(&Array::of(Type::Scalar, ComponentType::U16, hand), Target::Indices)
                    .into();
                copy
            })
            .collect();
        document.json["meshes"][0]["primitives"] = primitives.into();
    });
    assert!(dealt.picture("in.glb") == Workshop::of("plain.gltf").picture("in.glb"));
    for layout in LAYOUTS {
        let (after, _) = dealt.unwrapped(layout);
        assert!((after.area() / dealt.scene("in.glb").area() - 1.0).abs() < 1e-4);
        assert_colored(&after, RED);
    }
    dealt.run("bind in.glb --resolution 24 -o out.glb").succeeded();
    let bound = dealt.scene("out.glb");
    assert!(
        bound
            .primitives
            .iter()
            .all(|other| other.json["attributes"] == bound.primitives[0].json["attributes"])
    );
    assert!(bound.primitives[0].attributes["JOINTS_0"][24].x > 0.5);
}

#[test]
fn interleaved_and_sparse_accessors_give_their_elements() {
    let bytes: [&[u8]; 3] = [
        &[9, 9, 9, 9, 1, 0, 2, 0, 9, 9, 9, 9, 3, 0, 255, 255, 9, 9, 9, 9, 5, 0, 6, 0],
        &[2, 0],
        &[7, 0, 8, 0, 0, 128, 0, 0],
    ];
    let uri = |bytes| {
        format!("data:;base64,{}", base64::Engine::encode(&base64::prelude::BASE64_STANDARD, bytes))
    };
    let plain = json!({"bufferView": 0, "byteOffset": 4, "componentType": 5122, "count": 3, "type": "VEC2"});
    let mut sparse = plain.clone();
    sparse["sparse"] = json!({"count": 2, "indices": {"bufferView": 1, "componentType": 5121}, "values": {"bufferView": 2}});
    let json = json!({
        "asset": {"version": "2.0"},
        "buffers": bytes.map(|bytes| json!({"uri": uri(bytes), "byteLength": bytes.len()})),
        "bufferViews": [{"buffer": 0, "byteLength": 24, "byteStride": 8}, {"buffer": 1, "byteLength": 2}, {"buffer": 2, "byteLength": 8}],
        "accessors": [plain, sparse],
    });
    let document = Document::parse(json.to_string().into_bytes(), None).unwrap();
    assert_eq!(document.array(0, VERTICES).unwrap().numbers, [1.0, 2.0, 3.0, -1.0, 5.0, 6.0]);
    assert_eq!(document.array(1, VERTICES).unwrap().numbers, [-32768.0, 0.0, 3.0, -1.0, 7.0, 8.0]);
}

#[test]
fn back_faces_show_only_on_a_double_sided_material() {
    assert!(is_red(Workshop::of("outline-hull.gltf").picture("in.glb")[(48, 48)].0));
    let closed = Workshop::edited("outline-hull.gltf", |document| {
        document.json["materials"][1]["doubleSided"] = true.into()
    });
    assert_eq!(red_runs(&closed.picture("in.glb")), [0; 0]);

    // A mirror turns the winding about, and not what is in front.
    let mirrored_rig = Workshop::edited("outline-hull.gltf", |document| {
        document.json["nodes"][0]["scale"] = json!([-1, 1, 1])
    });
    let mirrored_prop = Workshop::edited("outline-hull.gltf", |document| {
        document.json["nodes"][3] = json!({"mesh": 0, "scale": [-1, 1, 1]})
    });
    for workshop in [mirrored_rig, mirrored_prop] {
        assert!(is_red(workshop.picture("in.glb")[(48, 48)].0));
    }
}

#[test]
fn a_blended_material_shows_what_is_behind_it() {
    let at_alpha = |alpha: f64| {
        let workshop = Workshop::edited("blend-04.gltf", |document| {
            document.json["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"][3] =
                alpha.into();
        });
        DVec3::from(workshop.picture("in.glb")[(48, 48)].0.map(f64::from))
    };
    assert!(at_alpha(0.4).abs_diff_eq(at_alpha(0.0).lerp(at_alpha(1.0), 0.4), 2.0));
    assert!(at_alpha(0.0).distance(at_alpha(1.0)) > 100.0);

    // A blue pane at the back, which the file lists last, shows through the tube.
    let layered = Workshop::edited("blend-04.gltf", |document| {
        add_rigid_copy(document, None, json!({"translation": [0, 0, -1]}));
        let blue = json!({"alphaMode": "BLEND", "pbrMetallicRoughness": {"baseColorFactor": [0, 0, 1, 0.9]}, "extensions": {"KHR_materials_unlit": {}}});
        document.json["meshes"][1]["primitives"][0]["material"] =
            document.push("materials", blue).into();
    });
    assert!(f64::from(layered.picture("in.glb")[(48, 48)][2]) > at_alpha(0.4).z + 50.0);
}

#[test]
fn morph_weights_of_the_mesh_or_its_node_shape_the_picture() {
    let radius = |workshop: &Workshop| {
        drawn_positions(workshop, "in.glb", Needs::Mesh)
            .iter()
            .fold(0.0, |most: f64, at| most.max(at.x))
    };
    let halved = Workshop::edited("morph-default.gltf", |document| {
        document.json["nodes"][3]["weights"] = json!([0.5])
    });
    assert!((radius(&Workshop::of("morph-default.gltf")) - 1.0).abs() < 1e-3);
    assert!((radius(&halved) - 0.625).abs() < 1e-3);
    let [thin, fat] = ["plain.gltf", "morph-default.gltf"]
        .map(|name| red_runs(&Workshop::of(name).picture("in.glb"))[0]);
    assert!(fat > 3 * thin, "{thin} {fat}");
}

#[test]
fn one_mesh_under_two_skins_is_two_characters() {
    let workshop = Workshop::of("one-mesh-two-skins.gltf");
    assert_eq!(red_runs(&workshop.picture("in.glb")).len(), 2);
    for layout in LAYOUTS {
        let (after, _) = workshop.unwrapped(layout);
        assert_eq!(red_runs(&workshop.picture("out.glb")).len(), 2);
        assert!(crate::models::measures::overlap(&after) == 0.0);
        assert_colored(&after, RED);
    }
}

#[test]
fn a_node_that_two_skins_bind_in_different_poses_is_one_joint() {
    let workshop = Workshop::of("two-bind-poses.glb");
    let model = Model::load(&workshop.path("in.glb"), Needs::Weights).unwrap();
    assert_eq!(model.skeleton.names, ["upper", "fore", "hand"]);
    workshop.run("pose in.glb --reach hand=0.3,0.4,0.2 -o out.glb").succeeded();
    let posed = Model::load(&workshop.path("out.glb"), Needs::Weights).unwrap();
    let hand = posed.rig.world(&posed.rig.rest_pose()).unwrap()[usize::from(posed.rig.of_joint[2])];
    assert!(
        posed.rig.scale.point_out(hand.translation()).abs_diff_eq(DVec3::new(0.3, 0.4, 0.2), 1e-3)
    );
    for name in ["in.glb", "out.glb"] {
        assert_same_places(
            &drawn_positions(&workshop, name, Needs::Weights),
            &positions(&workshop.scene(name)),
        );
    }
    workshop.run("bind in.glb --resolution 24 --leave-out hand -o bound.glb").succeeded();
}

#[test]
fn a_rigid_part_is_in_the_same_place_as_a_prop_and_as_part_of_the_character() {
    let workshop = Workshop::edited("plain.gltf", |document| {
        document.json["nodes"][1]["rotation"] = json!([0.6, 0, 0, 0.8]);
        add_rigid_copy(
            document,
            Some(2),
            json!({"translation": [0.5, 0, 0], "scale": [-0.5, 0.2, 0.3]}),
        );
    });
    for needs in [Needs::Weights, Needs::Character] {
        assert_same_places(
            &drawn_positions(&workshop, "in.glb", needs),
            &positions(&workshop.scene("in.glb")),
        );
    }
}
