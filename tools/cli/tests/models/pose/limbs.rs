//! Which joints `--reach` rotates, and how far `--look` does.

use glam::{DVec3, dvec3};
use serde_json::json;

use super::result::{Posed, chain};
use crate::common::{fault, sinew, test_data};
use crate::models::limb::folder_with;

const REACH: &str = "--reach hand=0.3,0.4,0.2";
const TARGET: DVec3 = dvec3(0.3, 0.4, 0.2);

fn of_fault(name: &str, options: &str) -> Posed {
    Posed::of(std::fs::read(fault(name)).unwrap(), options)
}

#[test]
fn the_elbow_bends_and_twist_joints_and_the_chest_keep_still() {
    for name in ["twist-joints.glb", "unlisted-elbow.glb", "two-bind-poses.glb"] {
        let posed = of_fault(name, REACH);
        assert_eq!(posed.rotated(), ["fore", "upper"], "{name}");
        assert!(posed.at("hand").distance(TARGET) < 1e-4 && posed.said.is_empty(), "{name}");
    }
}

#[test]
fn limbs_are_found_in_rigs_of_many_kinds() {
    // Each bone is a name, a length along +y and an offset along +z. An unlisted node ends in `*`.
    let arms: [&[(&str, f64, f64)]; 9] = [
        &[
            ("upper", 0.0, 0.0),
            ("UpperArmTwist01", 0.2, 0.01),
            ("fore", 0.2, 0.0),
            ("ForeArmRoll", 0.3, 0.0),
            ("hand", 0.1, 0.0),
        ],
        &[
            ("upper", 0.0, 0.0),
            ("a", 0.2, 0.0),
            ("fore", 0.2, 0.0),
            ("b", 0.2, 0.02),
            ("hand", 0.2, 0.02),
        ],
        &[
            ("upper", 0.0, 0.0),
            ("a", 0.13, 0.0),
            ("b", 0.13, 0.0),
            ("fore", 0.13, 0.0),
            ("c", 0.1, 0.02),
            ("d", 0.1, 0.02),
            ("hand", 0.1, 0.02),
        ],
        &[
            ("upper", 0.0, 0.0),
            ("upper.001", 0.2, 0.0),
            ("fore", 0.2, 0.0),
            ("fore.001", 0.2, 0.0),
            ("hand", 0.2, 0.0),
        ],
        &[("collar", 0.0, 0.0), ("upper", 0.15, 0.0), ("fore", 0.25, 0.0), ("hand", 0.3, 0.02)],
        &[("upper", 0.0, 0.0), ("fore", 0.3, -0.02), ("wrist", 0.3, 0.02), ("hand", 0.08, 0.0)],
        &[
            ("upper", 0.0, 0.0),
            ("fore", 0.4, 0.0),
            ("sleeve", 0.0, 0.0),
            ("offset*", 0.1, 0.1),
            ("hand", 0.3, -0.1),
        ],
        &[("armature*", 0.0, 0.0), ("upper", 0.0, 0.0), ("fore", 0.4, 0.0), ("hand", 0.4, 0.0)],
        // A straight tentacle bends at its last two joints.
        &[
            ("a", -0.8, 0.0),
            ("b", 0.4, 0.0),
            ("upper", 0.4, 0.0),
            ("fore", 0.4, 0.0),
            ("hand", 0.4, 0.0),
        ],
    ];
    for arm in arms {
        let posed = Posed::of(chain(arm), REACH);
        assert_eq!(posed.rotated(), ["fore", "upper"], "{arm:?}");
        assert!(posed.at("hand").distance(TARGET) < 1e-4, "{arm:?}");
    }
}

#[test]
fn a_limb_can_be_named() {
    let posed = of_fault("twist-joints.glb", &format!("{REACH} --limb upper_twist,fore,hand"));
    assert_eq!(posed.rotated(), ["fore", "upper_twist"]);
    let posed = of_fault("unlisted-elbow.glb", &format!("{REACH} --limb chest,fore,hand"));
    assert_eq!(posed.rotated(), ["chest", "fore"]);
    assert!(posed.at("hand").distance(TARGET) < 1e-4);

    let folder = folder_with(std::fs::read(fault("twist-joints.glb")).unwrap());
    let pose = |limb: &str| {
        sinew(&folder, format!("pose in.gltf -o out.glb {REACH} --limb {limb}").split(' '))
    };
    pose("fore,upper,hand").refused(&["upper is not below fore"]);
    pose("upper,elbow,hand").refused(&["elbow", "fore_twist"]);
    pose("upper,fore,fore_twist").refused(&["fore_twist", "no --reach"]);
    assert_eq!(pose("upper,hand").code, Some(2));
}

#[test]
fn with_no_pole_an_elbow_keeps_its_side() {
    let elbows = |model: &[u8], targets: [&str; 2]| {
        let [a, b] =
            targets.map(|target| Posed::of(model, &format!("--reach hand={target}")).at("fore"));
        a.distance(b)
    };
    let t_pose = std::fs::read(fault("t-pose-arm.glb")).unwrap();
    assert!(elbows(&t_pose, ["0.01,-0.45,-0.02", "0.01,-0.45,0.02"]) < 0.08);
    let straight = chain(&[("upper", 0.0, 0.0), ("fore", 0.4, 0.0), ("hand", 0.4, 0.0)]);
    assert!(elbows(straight.as_bytes(), ["-0.02,0.5,0", "0.02,0.5,0"]) < 0.08);
}

/// Its yaw and its pitch from +z, and the height of its left, which is 0 when it is upright.
fn assert_faces(posed: &Posed, expected: [f64; 2]) {
    let (forward, left) = (posed.axis("head", DVec3::Z), posed.axis("head", DVec3::X));
    let angles = [forward.x.atan2(forward.z), forward.y.asin()].map(f64::to_degrees);
    assert!(angles.iter().zip(expected).all(|(a, b)| (a - b).abs() < 0.05), "{angles:?}");
    assert!(left.y.abs() < 1e-3 && posed.axis("head", DVec3::Y).y > 0.0);
}

#[test]
fn a_head_stays_upright_within_a_necks_range() {
    let model = chain(&[("chest", 0.0, 0.0), ("neck", 0.5, 0.0), ("head", 0.5, 0.0)]);
    for (target, expected, is_short) in [
        ("1,2,1", [45.0, 0.5_f64.sqrt().atan().to_degrees()], false),
        ("0.01,1,-3", [80.0, 0.0], true),
        ("-1,1,-1", [-80.0, 0.0], true),
        ("0,-9,0.1", [0.0, -60.0], true),
    ] {
        let posed = Posed::of(&model, &format!("--look head={target}"));
        assert_faces(&posed, expected);
        assert_eq!(posed.said.contains("head stops short"), is_short, "{}", posed.said);
    }
    let upwards = Posed::of(&model, "--look head=1,3,0 --forward 0,1,0");
    assert!(upwards.axis("head", DVec3::Y).distance(dvec3(1.0, 2.0, 0.0).normalize()) < 1e-4);
}

#[test]
fn a_mirrored_straight_arm_bends_its_elbow_backwards_too() {
    for sign in [1, -1] {
        let mut model: serde_json::Value =
            chain(&[("upper", 0.0, 0.0), ("fore", 0.4, 0.0), ("hand", 0.4, 0.0)]).parse().unwrap();
        model["nodes"][0]["scale"] = json!([sign, 1, 1]);
        assert!(Posed::of(model.to_string(), "--reach hand=0,0.5,0").at("fore").z < -0.3);
    }
}

#[test]
#[ignore = "needs SINEW_TEST_DATA"]
fn real_characters_bend_their_elbows_and_keep_their_heads_upright() {
    let pose = |name: &str, options| Posed::of(std::fs::read(test_data(name)).unwrap(), options);
    let male = pose("characters/human-male.glb", "--look head=0,1.6,-3");
    assert!(male.axis("head", DVec3::Y).y > 0.99 && male.axis("head", DVec3::Z).x.abs() > 0.98);
    for (name, reach, rotated) in [
        ("characters/human-male.glb", "--reach hand_l=0.3,1.2,0.3", ["lowerarm_l", "upperarm_l"]),
        ("characters/human-sophia.glb", "--reach foot_r=-0.2,0.4,0.2", ["calf_r", "thigh_r"]),
        ("characters/Knight.glb", "--reach hand.l=0.4,0.9,0.3", ["lowerarm.l", "upperarm.l"]),
        (
            "gltf/Fox.glb",
            "--reach b_LeftHand_011=7,20,35",
            ["b_LeftForeArm_010", "b_LeftUpperArm_09"],
        ),
    ] {
        assert_eq!(pose(name, reach).rotated(), rotated);
    }
}
