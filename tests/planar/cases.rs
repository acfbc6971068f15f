//! The outputs of a reference implementation that inherits by components.

use glam::DVec2;
use serde_json::Value;
use sinew::ik::{Ccd2Options, TwoBone2Options, solve_two_bone2_pose};
use sinew::math::{Affine2, Transform2, Vec2};
use sinew::skeleton::{Bone2, Inheritance};

use crate::common::{Real, degrees, fx, vec2};
use crate::planar::puppet::Puppet;

const PIXELS: f64 = 0.05;

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn point(value: &Value) -> DVec2 {
    DVec2::new(number(&value[0]), number(&value[1]))
}

fn transform(node: &Value) -> Transform2 {
    Transform2 {
        position: vec2(point(&node["position"])),
        rotation: degrees(number(&node["rotation"]).to_degrees()),
        scale: vec2(point(&node["scale"])),
    }
}

/// Each case of one solver, under every inheritance that it holds for.
fn cases(solver: Option<&str>) -> Vec<(Value, Puppet)> {
    let lines = include_str!("../cases/skeleton2d.jsonl").lines();
    let cases = lines.map(|line| serde_json::from_str::<Value>(line).unwrap());
    let mut found = Vec::new();
    for case in cases.filter(|case| case["solver"]["type"].as_str() == solver) {
        let nodes = case["bones"].as_array().unwrap();
        let bone = |node: &Value| {
            let parent = node["parent"].as_i64().unwrap() as u16;
            Bone2::new(parent, transform(node), fx(number(&node["bone_length"])))
        };
        let mut puppet = Puppet::new(nodes.iter().map(bone).collect());
        for (pose, node) in puppet.pose.iter_mut().zip(nodes) {
            pose.angle = degrees(number(&node["bone_angle"]).to_degrees());
        }
        puppet.transform = transform(&case["skeleton"]);
        if case["matrix_agrees"] == true {
            found.push((case.clone(), puppet.clone()));
        }
        found.push((case, Puppet { inheritance: Inheritance::Components, ..puppet }));
    }
    assert!(found.len() > 50);
    found
}

fn assert_expected_pose(case: &Value, puppet: &mut Puppet) {
    let mut world = vec![Affine2::IDENTITY; puppet.bones.len()];
    let skeleton = puppet.skeleton();
    skeleton.forward_kinematics(&mut world).unwrap();
    for (bone, matrix) in world.iter().enumerate() {
        let near =
            |found: Vec2, key| found.real().distance(point(&case["expect"][key][bone])) <= PIXELS;
        assert!(near(matrix.translation(), "world_positions"), "{case}");
        assert!(near(skeleton.world_tip(bone as u16).unwrap(), "world_tips"), "{case}");
    }
}

#[test]
fn forward_kinematics_matches_the_reference() {
    for (case, mut puppet) in cases(None) {
        assert_expected_pose(&case, &mut puppet);
    }
}

#[test]
fn two_bone_matches_the_reference() {
    for (case, mut puppet) in cases(Some("two_bone")) {
        let (solver, target) = (&case["solver"], point(&case["target"]));
        let [upper, lower] = ["upper", "lower"].map(|key| number(&solver[key]) as u16);
        let mut options = TwoBone2Options::new();
        options.flip = solver["flip"] == true;
        let result =
            solve_two_bone2_pose(&mut puppet.skeleton(), upper, lower, vec2(target), &options);
        assert_eq!(result.is_err(), case["refused"] == true, "{case}");
        if let Ok(report) = result {
            let best = number(&case["best_error"]);
            assert!((puppet.tip(lower).distance(target) - best).abs() <= PIXELS, "{case}");
            assert_eq!(report.reached(), best == 0.0, "{case}");
        }
        if case["expect"].is_object() {
            assert_expected_pose(&case, &mut puppet);
        }
    }
}

#[test]
fn ccd_reaches_as_many_targets_as_the_reference_and_bends_straight_chains() {
    for inheritance in [Inheritance::Components, Inheritance::Matrix] {
        let (mut all, mut ours, mut theirs) = (0, 0, 0);
        let cases = cases(Some("ccd")).into_iter();
        for (case, mut puppet) in cases.filter(|(_, puppet)| puppet.inheritance == inheritance) {
            let (solver, target) = (&case["solver"], point(&case["target"]));
            let (tip, mut options) = (number(&solver["tip"]) as u16, Ccd2Options::new());
            options.chain_length = number(&solver["chain_length"]) as u16;
            options.max_iterations = number(&solver["max_iterations"]) as u32;
            options.tolerance = fx(number(&solver["tolerance"]));
            puppet.ccd_with(tip, vec2(target), &options).unwrap();
            let allowed = options.tolerance.real() + number(&case["best_error"]);
            let reached = puppet.tip(tip).distance(target) <= allowed;
            assert!(reached || !case["name"].as_str().unwrap().contains("ccd_straight"), "{case}");
            all += 1;
            ours += usize::from(reached);
            theirs += usize::from(case["reference_reached"] == true);
        }
        println!("{inheritance:?}: {ours} of {all} reached, and by the reference {theirs}");
        assert!(ours >= theirs);
    }
}
