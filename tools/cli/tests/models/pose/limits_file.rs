//! `--limits`: goals that are solved together, and the file's faults.

use glam::{DVec3, dvec3};

use super::result::{Posed, chain};
use crate::common::sinew;
use crate::creature;
use crate::models::limb::folder_with;

const BONES: [(&str, f64, f64); 5] = [
    ("waist", 0.0, 0.0),
    ("upper", 0.4, 0.0),
    ("fore", 0.4, 0.0),
    ("hand", 0.4, 0.0),
    ("finger", 0.1, 0.0),
];

fn posed(joints: &str, options: &str) -> Posed {
    Posed::within(
        chain(&BONES),
        &format!("version = 1\n{joints}"),
        &format!("--limits limits.toml {options}"),
    )
}

fn hinge(joint: &str, keys: &str) -> String {
    format!("[joint.{joint}]\nkind = 'hinge'\naxis = [1, 0, 0]\n{keys}\n")
}

/// In degrees, of a joint that must have rotated about x alone.
#[track_caller]
fn angle(posed: &Posed, joint: &str) -> f64 {
    let change = posed.change(joint).to_scaled_axis();
    assert!(change.with_x(0.0).length() < 1e-5, "{joint}: {change}");
    change.x.to_degrees()
}

#[test]
fn a_hinge_bends_its_own_way_and_stops_at_its_limit() {
    // Two bones of 0.4 span 0.4 when they are bent by 120°.
    let reach = "--reach hand=0.4,0.4,0";
    let free = posed(&hinge("fore", "range_deg = [-140, 0]"), reach);
    assert!((angle(&free, "fore") + 120.0).abs() < 0.05 && free.said.is_empty(), "{}", free.said);
    assert!(free.at("hand").distance(dvec3(0.4, 0.4, 0.0)) < 1e-4);
    assert_eq!(free.rotated(), ["fore", "upper"]);

    let held = posed(&hinge("fore", "range_deg = [0, 90]"), reach);
    assert!((angle(&held, "fore") - 90.0).abs() < 0.01);
    assert!(held.said.contains("hand is held by limits, and stops 0.165"), "{}", held.said);
    assert!(posed("", "--reach hand=3,0,0").said.contains("hand is out of reach"));
}

#[test]
fn a_listed_waist_helps_within_its_cone_and_a_lock_holds() {
    let ball =
        |cone| format!("[joint.waist]\nkind = 'ball'\ncone_deg = {cone}\ntwist_deg = [0, 0]\n");
    let (reach, target) = ("--reach hand=1.05,0.4,0", dvec3(1.05, 0.4, 0.0));
    assert!(posed(&ball(60), reach).at("hand").distance(target) < 1e-4);
    let held = posed(&ball(10), reach);
    assert!((held.at("upper").angle_between(DVec3::Y).to_degrees() - 10.0).abs() < 0.01);
    assert_eq!(
        posed("[joint.fore]\nkind = 'fixed'", "--reach hand=0.8,0.4,0").rotated(),
        ["upper"]
    );
}

#[test]
fn a_follower_keeps_its_ratio_and_its_offset() {
    let joints = hinge("fore", "range_deg = [0, 90]")
        + &hinge("hand", "follows = { fore = 0.5 }\noffset_deg = 10");
    let limb = "--reach finger=0,0.9,0.55 --limb upper,fore,finger";
    let posed = posed(&joints, limb);
    assert!(posed.at("finger").distance(dvec3(0.0, 0.9, 0.55)) < 1e-4);
    assert!((angle(&posed, "hand") - 10.0 - angle(&posed, "fore") / 2.0).abs() < 0.01);
}

#[test]
fn an_axis_of_the_scene_keeps_its_sense_under_rotations_and_mirrors() {
    for (node, scale) in [(0, [1, 1, 1]), (0, [-1, 1, 1]), (2, [1, 1, -1])] {
        let mut model: serde_json::Value = chain(&BONES).parse().unwrap();
        model["nodes"][1]["rotation"] = serde_json::json!([0, 0.6, 0, 0.8]);
        model["nodes"][node]["scale"] = serde_json::json!(scale);
        let limits = format!("version = 1\n{}", hinge("fore", "range_deg = [90, 90]"));
        let posed = Posed::within(model.to_string(), &limits, "--limits limits.toml");
        assert!(posed.at("hand").distance(dvec3(0.0, 0.8, 0.4)) < 1e-4, "{scale:?}");
    }
}

#[test]
fn the_creature_reaches_and_looks_at_once_within_the_example() {
    let limits = include_str!("../../../../../examples/limits/creature.toml");
    let goals = "--reach hand.R=-0.1,0.6,0.36 --look head=-1,1.2,1 --pole hand.R=-1,0,0";
    let posed = Posed::within(creature::glb(), limits, &format!("--limits limits.toml {goals}"));
    assert!(posed.at("hand.R").distance(dvec3(-0.1, 0.6, 0.36)) < 1e-4, "{}", posed.said);
    let line = dvec3(-1.0, 1.2, 1.0) - posed.at("head");
    assert!(posed.axis("head", DVec3::Z).angle_between(line) < 2e-3);
    assert!(posed.axis("head", DVec3::X).y.abs() < 0.02, "the head is upright");
    assert_eq!(posed.rotated(), ["chest", "forearm.R", "head", "upper_arm.R"]);
}

#[test]
fn faults_are_refused_by_name() {
    let folder = folder_with(chain(&BONES));
    let follows = |joint, leader| hinge(joint, &format!("follows = {{ {leader} = 1 }}"));
    for (joints, words) in [
        (hinge("knee", ""), &["limits.toml", "line 2", "knee", "finger"][..]),
        (follows("fore", "thumb"), &["fore", "thumb"]),
        (follows("fore", "hand"), &["fore", "hand", "hinge"]),
        (follows("fore", "fore"), &["fore", "cycle"]),
        (
            follows("fore", "hand") + &follows("hand", "fore") + &follows("finger", "hand"),
            &["fore", "hand", "cycle"],
        ),
        (
            hinge("fore", "range_deg = [0, 9]")
                + &hinge("hand", "range_deg = [20, 30]\nfollows = { fore = 1 }"),
            &["hand", "fore", "ranges"],
        ),
        (hinge("fore", "") + &hinge("joint2", ""), &["fore", "twice"]),
        (hinge("fore", "range_deg = [9, 0]"), &["fore", "range_deg"]),
        (hinge("fore", "range_deg = [0, nan]"), &["fore", "range_deg"]),
        (hinge("fore", "range = [0, 9]"), &["range", "range_deg"]),
        (hinge("fore", "cone_deg = 9"), &["fore", "only a ball"]),
        (hinge("fore", "local_axis = [1, 0, 0]"), &["fore", "not both"]),
        ("[joint.fore]\nkind = 'hinge'".into(), &["fore", "axis"]),
        ("[joint.fore]\nkind = 'saddle'".into(), &["saddle", "hinge"]),
        ("[joint.finger]\nkind = 'ball'\ncone_deg = 9".into(), &["finger", "no bone"]),
    ] {
        std::fs::write(folder.path().join("limits.toml"), format!("version = 1\n{joints}"))
            .unwrap();
        sinew(&folder, "pose in.gltf --limits limits.toml -o out.glb".split(' ')).refused(words);
    }
    std::fs::write(folder.path().join("limits.toml"), "version = 2").unwrap();
    sinew(&folder, "pose in.gltf --limits limits.toml -o out.glb".split(' '))
        .refused(&["version 2"]);
}
