//! Other people's characters, with their weights wiped.

use glam::DQuat;
use sinew::mesh::BindOptions;
use sinew::skeleton::NO_PARENT;
use sinew_cli::commands::bind::weights_of;
use sinew_cli::model::Model;

use crate::bind::deformation::Character;
use crate::bind::files::*;
use crate::common::test_data;

/// Each character, and the deformation error of Blender's bone heat, as the benchmark prepares it.
const BONE_HEAT: [(&str, f64); 7] = [
    ("characters/Knight.glb", 0.53),
    ("characters/mannequiny.glb", 0.14),
    ("gltf/CesiumMan.glb", 0.18),
    ("gltf/Fox.glb", 0.42),
    ("gltf/GodotPlayer.glb", 0.56),
    ("gltf/GodotEnemy.glb", 0.57),
    ("gltf/RiggedFigure.glb", 0.12),
];

/// A character, and what the program makes of it with no weights and no flags.
fn rebound(name: &str, keeps_names: bool) -> (Character, Model) {
    let folder = tempfile::tempdir().unwrap();
    edit(&folder, test_data(name), "in.glb", |json| {
        each(json, "meshes").for_each(wipe_weights);
        each(json, "nodes").filter(|_| !keeps_names).for_each(|node| remove(node, "name"));
        json.as_object_mut().unwrap().shift_remove("animations");
    });
    (Character::open(&test_data(name)), bound(&folder, "in.glb", &[]))
}

fn error_of(name: &str) -> f64 {
    let (character, model) = rebound(name, true);
    let error = character.deformation_error(&model.influences().unwrap());
    println!("{name}: deformation error {error:.3}");
    error
}

#[test]
#[ignore = "needs SINEW_TEST_DATA"]
fn they_deform_closer_to_their_artists_than_with_bone_heat() {
    let ratios = BONE_HEAT.map(|(name, heat)| error_of(name) / heat);
    let mean = ratios.iter().product::<f64>().powf(1.0 / ratios.len() as f64);
    assert!(ratios.iter().all(|&ratio| ratio <= 1.1) && mean <= 0.9, "{ratios:?}, {mean}");
}

#[test]
#[ignore = "needs SINEW_TEST_DATA"]
fn those_that_bone_heat_weighted_deform_much_as_they_did() {
    assert!(error_of("characters/fox-animations.glb") <= 0.08);
    assert!(error_of("characters/dragon-animations.glb") <= 0.04);
}

#[test]
#[ignore = "needs SINEW_TEST_DATA"]
fn the_knight_keeps_his_boots_on_and_his_face_rigid_with_no_names_to_go_by() {
    let (Character { model: artist, .. }, model) = rebound("characters/Knight.glb", false);
    for (joint, name) in artist.skeleton.names.iter().enumerate() {
        let is_control = name == "root" || name.contains("IK") || name.contains("control");
        assert!(!is_control || most_on(&model, &format!("joint{joint}")) == 0.0, "{name}");
    }
    let head = format!("joint{}", artist.skeleton.find("head").unwrap());
    let pairs = weights_on(&artist, "head").into_iter().zip(weights_on(&model, &head));
    assert!(pairs.filter(|&(theirs, _)| theirs == 1.0).all(|(_, ours)| ours == 1.0));
}

#[test]
#[ignore = "needs SINEW_TEST_DATA"]
fn curling_a_finger_moves_no_vertex_of_another_by_a_millimetre() {
    const FINGERS: [&str; 4] = ["index", "middle", "ring", "pinky"];
    let (hand, model) = rebound("characters/human-male.glb", true);
    let (artist, ours) = (hand.model.influences().unwrap(), model.influences().unwrap());
    let rest = hand.skinned(&ours, &hand.file.rest);
    for (finger, side) in FINGERS.into_iter().flat_map(|finger| [(finger, 'l'), (finger, 'r')]) {
        let mut locals = hand.file.rest.clone();
        for joint in 1..=3 {
            let node = hand.file.node(&format!("{finger}_0{joint}_{side}"));
            locals[node].rotation *= DQuat::from_rotation_x(1.3);
        }
        let (mut own, mut others) = (0.0_f64, 0.0_f64);
        for (vertex, moved) in hand.skinned(&ours, &locals).into_iter().enumerate() {
            // The artist shares the palm among the fingers too, so it belongs to none.
            let is_on = |finger: &str| {
                let names = &hand.model.skeleton.names;
                artist.of(vertex).all(|own| names[usize::from(own.joint)].starts_with(finger))
            };
            if is_on(finger) {
                own = own.max(moved.distance(rest[vertex]));
            } else if is_on("thumb") || FINGERS.into_iter().any(is_on) {
                others = others.max(moved.distance(rest[vertex]));
            }
        }
        assert!(own > 0.05 && others <= 0.001, "{finger}_{side}: {own} and {others}");
    }
}

#[test]
#[ignore = "needs SINEW_TEST_DATA"]
fn a_bare_human_takes_a_separate_rig_and_a_fox_its_own_clips() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| test_data(&format!("characters/{name}.glb")).display().to_string();
    let model = bound(&folder, &path("bare-human"), &["--skeleton", &path("rig-human")]);
    for name in model.skeleton.names.iter().filter(|name| !name.contains("leaf")) {
        assert_eq!(most_on(&model, name) > 0.5, name != "root", "{name}");
    }

    let fox = path("fox-animations");
    edit(&folder, &fox, "still.glb", |json| remove(json, "animations"));
    bind(&folder, "still.glb", &["--skeleton", &fox]).succeeded();
    let [before, after] =
        [fox.into(), folder.path().join("out.glb")].map(|at| Character::open(&at));
    assert_eq!(before.file.clips.len(), after.file.clips.len());
    let [theirs, ours] = [&before, &after].map(|fox| {
        let (clip, weights) = (&fox.file.clips[3], after.model.influences().unwrap());
        fox.skinned(&weights, &fox.file.sample(clip, clip.duration / 2.0))
    });
    assert!(theirs.iter().zip(ours).all(|(theirs, ours)| theirs.distance(ours) < 1e-3));
}

#[test]
#[ignore = "needs SINEW_TEST_DATA"]
fn joints_that_are_all_siblings_deform_nearly_as_well() {
    for (name, heat) in [BONE_HEAT[2], BONE_HEAT[3], BONE_HEAT[6]] {
        let mut character = Character::open(&test_data(name));
        character.model.skeleton.parents.fill(NO_PARENT);
        let weights = weights_of(&character.model, &[], &BindOptions::new()).unwrap();
        let error = character.deformation_error(&weights.influences().unwrap());
        println!("{name}, with no hierarchy: deformation error {error:.3}");
        assert!(error <= 1.5 * heat);
    }
}
