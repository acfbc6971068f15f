//! `sinew pose --clip`.

use glam::{DAffine3, DQuat, DVec3};
use serde_json::json;

use super::maker::{ARMATURE, Folder, MID, Maker, ROOT, TIP, about_z, assert_near};
use crate::clips::Animated;

/// A limb that moves along x and bends, over one second.
fn moving() -> Maker {
    let maker = Maker::limb().triangle(ARMATURE, json!({"skin": 0})).turning(MID);
    maker.keys(ROOT, "translation", &[0.0, 1.0], &[0.0, 1.0, 0.0, 2.0, 1.0, 0.0])
}

fn posed(folder: &Folder, arguments: &str) -> Vec<DAffine3> {
    folder.run(&format!("pose in.glb --clip clip {arguments} -o out.glb")).succeeded();
    let file = Animated::open(folder.path("out.glb"));
    file.world(&file.rest)
}

#[test]
fn a_frame_becomes_the_files_pose() {
    let folder = moving().morphing().keys(4, "weights", &[0.0, 1.0], &[0.0, 1.0, 1.0, 1.0]).save();
    let tip = DVec3::new(1.0, 2.0, 0.0) + about_z(45.0) * DVec3::Y;
    assert_near(posed(&folder, "--time 0.5")[TIP].translation, tip, 1e-6);
    let written = sinew_cli::model::Document::load(&folder.path("out.glb")).unwrap();
    assert_eq!(written.json["nodes"][4]["weights"], json!([0.5, 1.0]));

    let late = folder.run("pose in.glb --clip clip --time 7 -o out.glb").succeeded();
    assert!(late.stderr.contains("ends at 1 s"), "{}", late.stderr);
    folder.run("pose in.glb --clip jog -o out.glb").refused(&["in.glb", "\"jog\"", "clip"]);
    assert_eq!(folder.run("pose in.glb --time 1 -o out.glb").code, Some(2));
}

#[test]
fn ik_starts_from_the_frame() {
    let world = posed(&moving().save(), "--time 1 --reach tip=2.5,2,0.5");
    assert_near(world[ROOT].translation, [2.0, 1.0, 0.0], 1e-6);
    assert_near(world[TIP].translation, [2.5, 2.0, 0.5], 1e-4);
}

#[test]
fn limits_are_measured_from_the_files_pose_and_what_they_lock_keeps_the_frames() {
    let folder = moving().turning(ARMATURE).save();
    let limits = "version = 1\n[joint.root]\nkind = 'fixed'\n[joint.mid]\nkind = 'hinge'\nlocal_axis = [0, 0, 1]\nrange_deg = [0, 30]";
    std::fs::write(folder.path("limits.toml"), limits).unwrap();
    let world = posed(&folder, "--time 1 --limits limits.toml --reach tip=-2,1,0");
    assert_near(
        world[TIP].translation,
        DVec3::new(-2.0, 2.0, 0.0) + about_z(120.0) * DVec3::Y,
        1e-3,
    );
}

#[test]
fn a_frame_needs_no_skin_and_no_mesh() {
    let bare = Maker::limb().turning(MID);
    let rigid = bare.clone().with("", "skins", json!([])).triangle(TIP, json!({})).save();
    for folder in [&bare.save(), &rigid] {
        assert_near(posed(folder, "--time 1")[TIP].translation, [-1.0, 2.0, 0.0], 1e-6);
    }
    let pictures = ["0", "1"].map(|time| {
        rigid
            .run(&format!("pose in.glb --clip clip --time {time} --size 32 -o out.png"))
            .succeeded();
        std::fs::read(rigid.path("out.png")).unwrap()
    });
    assert_ne!(pictures[0], pictures[1]);
    rigid.run("pose in.glb --clip clip --reach tip=1,1,1 -o out.glb").refused(&["not skinned"]);
}

#[test]
fn a_frame_may_be_squashed_flat() {
    let tilt = DQuat::from_scaled_axis(DVec3::new(0.3, 0.5, 0.7)).to_array();
    let maker = [ARMATURE, MID, TIP].into_iter().fold(Maker::limb(), |maker, node| {
        maker.with(&format!("/nodes/{node}"), "rotation", json!(tilt))
    });
    let maker = maker.triangle(ARMATURE, json!({"skin": 0}));
    let world = posed(&maker.keys(ROOT, "scale", &[0.0], &[1.0, 0.0, 1.0]).save(), "--time 0");
    assert_near(world[MID].translation, world[ROOT].translation, 1e-6);
}
