//! Which head and which limb `sinew demo` moves.

use glam::DQuat;
use image::Rgb;
use serde_json::{Value, json};
use sinew_cli::commands::demo::Performance;
use sinew_cli::model::{Document, Model, Needs};

use crate::common::{sinew, test_data};
use crate::creature;

/// The joints that are chosen with the file's names, and those with no name to go by.
fn chosen(glb: Vec<u8>) -> [String; 2] {
    let mut document = Document::parse(glb, None).unwrap();
    let model = Model::from_document(document.clone(), Needs::Weights).unwrap();
    for node in document.json["nodes"].as_array_mut().unwrap() {
        node["name"] = Value::Null;
    }
    let nameless =
        Performance::new(&Model::from_document(document, Needs::Weights).unwrap()).unwrap();
    let name = |word: &str| {
        model
            .skeleton
            .find(word)
            .map_or(word.to_owned(), |joint| model.skeleton.names[usize::from(joint)].clone())
    };
    let renamed: Vec<String> = nameless.description.split(' ').map(name).collect();
    [Performance::new(&model).unwrap().description, renamed.join(" ")]
}

fn description([root, mid, head]: [&str; 3]) -> String {
    format!("{root} and {mid} by two-bone IK, {head} by look-at")
}

#[test]
fn the_creature_moves_its_arm_and_its_head_whatever_they_are_called() {
    let expected = description(["upper_arm.L", "forearm.L", "head"]);
    assert_eq!(chosen(creature::glb()), [expected.clone(), expected]);
}

/// The creature's performance, after a change to the node of one joint or more.
fn changed(joints: &[&str], change: impl Fn(&mut Value)) -> (Model, Performance) {
    let Model { mut document, skeleton, .. } = creature::model();
    for joint in joints.iter().map(|name| usize::from(skeleton.find(name).unwrap())) {
        change(&mut document.json["nodes"][skeleton.nodes[joint]]);
    }
    let model = Model::from_document(document, Needs::Weights).unwrap();
    let performance = Performance::new(&model).unwrap();
    (model, performance)
}

#[test]
fn an_arm_that_is_called_so_reaches_though_it_is_short() {
    let (_, performance) =
        changed(&["upper_arm.L", "upper_arm.R"], |node| node["scale"] = json!([0.18, 0.18, 0.18]));
    assert_eq!(performance.description, description(["upper_arm.L", "forearm.L", "head"]));
}

#[test]
fn a_creature_that_faces_away_is_seen_from_its_front() {
    let yaw = |degrees: f64| {
        let (model, performance) = changed(&["hips"], |node| {
            let own = DQuat::from_array(serde_json::from_value(node["rotation"].take()).unwrap());
            node["rotation"] =
                json!((DQuat::from_rotation_y(degrees.to_radians()) * own).to_array());
        });
        performance.view(&performance.frame(&model, 0.0).unwrap()).yaw
    };
    assert_eq!((yaw(180.0) - yaw(0.0)).abs(), 180.0);
}

#[test]
#[ignore = "needs SINEW_TEST_DATA"]
fn real_characters_move_a_limb_and_their_head() {
    for (file, joints) in [
        ("characters/Knight", ["upperarm.l", "lowerarm.l", "head"]),
        ("characters/dragon-animations", ["wing_1_l", "wing_2_l", "head"]),
        ("characters/fox-animations", ["Front_Leg_Upper_L", "Front_Leg_Lower_L", "Head"]),
        ("characters/human-male", ["upperarm_l", "lowerarm_l", "head"]),
        ("characters/human-sophia", ["upperarm_l", "lowerarm_l", "head"]),
        ("characters/mannequiny", ["upperarm.l", "lowerarm.l", "head"]),
        ("gltf/CesiumMan", ["joint5", "joint7", "joint4"]),
        ("gltf/Fox", ["b_LeftUpperArm_09", "b_LeftForeArm_010", "b_Head_05"]),
        ("gltf/GodotPlayer", ["r-arm", "r-forearm", "head"]),
    ] {
        let glb = std::fs::read(test_data(&format!("{file}.glb"))).unwrap();
        let [named, nameless] = chosen(glb);
        assert_eq!(named, description(joints), "{file}");
        // With no names, the joint just below the head may be taken for it.
        let neck = if file.contains("dragon") { "spine_4" } else { "headtracker" };
        let [root, mid, _] = joints;
        assert!(
            nameless == named || nameless == description([root, mid, neck]),
            "{file}: {nameless}"
        );
    }
}

#[test]
#[ignore = "needs SINEW_TEST_DATA"]
fn the_stroke_on_a_real_character_faces_the_camera() {
    let (folder, model) =
        (tempfile::tempdir().unwrap(), test_data("characters/fox-animations.glb"));
    let run = |args: &[&str]| sinew(&folder, args).succeeded();
    run(&["demo", model.to_str().unwrap(), "-o", "."]);
    let is_pink = |&&Rgb([r, g, b]): &&Rgb<u8>| r > 128 && g < r / 3 && b > g + 20;
    let picture = |name: &str| image::open(folder.path().join(name)).unwrap().into_rgb8();
    run(&["render", "model.glb", "--size", "256", "-o", "after.png"]);
    assert!(picture("after.png").pixels().filter(is_pink).count() > 40);

    run(&["render", "model.glb", "--size", "256", "--yaw", "-100", "-o", "after.png"]);
    assert_eq!(picture("after.png").pixels().filter(is_pink).count(), 0);
}
