//! `sinew pose`, judged by forward kinematics in f64 on the file that it writes.

mod limbs;
mod limits_file;
mod result;
mod walking;

use glam::{DAffine3, DQuat, DVec3};
use serde_json::from_value;
use sinew_cli::model::Document;

use crate::common::sinew;
use crate::models::limb::{JOINTS, Limb, edited, folder_with};

/// Each joint's frame in the scene after posing, and what the program said.
fn posed(model: String, options: &str) -> (Vec<DAffine3>, String) {
    let folder = folder_with(model);
    let run = sinew(&folder, format!("pose in.gltf -o out.glb {options}").split(' ')).succeeded();
    let file =
        Document::parse(std::fs::read(folder.path().join("out.glb")).unwrap(), None).unwrap();
    let frames = file.list("nodes")[..4].iter().scan(DAffine3::IDENTITY, |world, node| {
        let vector = |key: &str, or| from_value(node[key].clone()).map_or(or, DVec3::from_array);
        let turn = from_value(node["rotation"].clone()).map_or(DQuat::IDENTITY, DQuat::from_array);
        *world *= DAffine3::from_scale_rotation_translation(
            vector("scale", DVec3::ONE),
            turn,
            vector("translation", DVec3::ZERO),
        );
        Some(*world)
    });
    (frames.collect(), run.stderr)
}

#[test]
fn a_limb_of_any_size_reaches_and_bends_towards_its_pole() {
    for unit in [1e-4, 1.0, 3e5] {
        let [x, y, z] = [0.8, 1.1, 0.0].map(|part| part * unit);
        let options = format!("--reach wrist={x},{y},{z} --pole wrist=0,0,{}", -unit);
        let (frames, said) = posed(Limb::new(unit as f32).json().to_string(), &options);
        assert!(frames[2].translation.distance(DVec3::new(x, y, z)) < 1e-4 * unit, "{unit}");
        assert!(frames[1].translation.z < -0.7 * unit && said.is_empty());
    }
}

#[test]
fn a_joint_looks_from_where_the_limb_has_put_it() {
    let mirrored = edited(|json| json["nodes"][0]["scale"] = serde_json::json!([-1, 1, 1]));
    for model in [edited(|_| ()), mirrored] {
        let (frames, _) = posed(model, "--look joint3=-2,1,3 --reach wrist=1,1,0.5");
        let line = (DVec3::new(-2.0, 1.0, 3.0) - frames[3].translation).normalize();
        assert!(frames[3].transform_vector3(DVec3::Z).distance(line) < 1e-4);
        assert!(frames[2].translation.distance(DVec3::new(1.0, 1.0, 0.5)) < 1e-4);
    }
}

#[test]
fn a_target_out_of_reach_is_a_note_and_the_nearest_pose() {
    let (frames, said) = posed(edited(|_| ()), "--reach wrist=1e9,0,0");
    assert!(frames[2].translation.distance(DVec3::X * 2.0) < 1e-3);
    assert!(said.contains("wrist is out of reach"), "{said}");
}

#[test]
fn wrong_joints_and_wrong_usage_differ() {
    let folder = folder_with(edited(|_| ()));
    let pose = |options: &str| sinew(&folder, format!("pose in.gltf {options}").split(' '));
    pose("--look knee=0,0,1 -o out.glb").refused(&[&["knee"], &JOINTS[..]].concat());
    pose("--reach elbow=0,0,1 -o out.glb").refused(&["elbow", "two joints above"]);
    pose("--look elbow=0,0,1 -o out.obj").refused(&[".glb", ".png"]);
    for goal in ["wrist", "wrist=1,2", "wrist=1,2,NaN"] {
        assert_eq!(pose(&format!("--reach {goal} -o out.glb")).code, Some(2));
    }
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1);
}
