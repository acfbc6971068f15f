//! The reference's meshes, and how near to them ours must be. The program's tests share this.

use std::collections::BTreeMap;

use serde_json::Value;

const PIXELS: f64 = 0.005;
const UV: f64 = 0.0001;
const WEIGHT: f64 = 0.001;

pub fn cases() -> Vec<Value> {
    let lines = include_str!("../cases/mesh2d.jsonl").lines();
    lines.map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Words that the refusal of a case must contain.
pub fn cause(case: &str) -> &'static str {
    match case {
        "hull_too_short" => "at least 6 points",
        "inner_zero" | "inner_one" => "strictly between 0 and 1",
        "bad_size" => "not above 0",
        "hull_outside" | "centre_outside_window" => "outside the window",
        "not_star" | "duplicate_hull_point" => "does not face the centre",
        "vertex_on_centre" => "lies on the centre",
        "hull_winds_twice" => "more than once",
        "no_controls" | "chain_0" => "no control bone",
        "duplicate_angle" => "at one angle",
        "ramp_flat" | "ramp_reversed" => "does not rise",
        "rows_2" => "at least 3 rows",
        "rows_fraction" => "not a whole number",
        "missing_control" => "a control that the rig lacks",
        _ => panic!("{case} should not be refused"),
    }
}

/// Every number in a value, in order.
pub fn numbers(value: &Value) -> Vec<f64> {
    match value.as_array() {
        Some(items) => items.iter().flat_map(numbers).collect(),
        None => vec![value.as_f64().unwrap()],
    }
}

/// For each vertex, each bone's weight and then any coordinates.
type Weighted = Vec<BTreeMap<i64, Vec<f64>>>;

fn listed(weights: &Value) -> Weighted {
    let entry = |entry: &Value| {
        assert_eq!(entry["bone"], if entry["control"].is_null() { "anchor" } else { "control" });
        (entry["control"].as_i64().unwrap_or(-1), numbers(&entry["weight"]))
    };
    let vertices = weights.as_array().unwrap().iter();
    vertices.map(|vertex| vertex.as_array().unwrap().iter().map(entry).collect()).collect()
}

fn runs(vertices: &Value) -> Weighted {
    let (mut numbers, mut runs) = (numbers(vertices).into_iter(), Vec::new());
    while let Some(count) = numbers.next() {
        let bone = |_| {
            let [index, x, y, weight] = [(); 4].map(|()| numbers.next().unwrap());
            (index as i64, vec![weight, x, y])
        };
        runs.push((0..count as usize).map(bone).collect());
    }
    runs
}

fn assert_near(found: &[f64], expected: &[f64], within: f64, what: &str) {
    assert_eq!(found.len(), expected.len(), "{what}");
    for (found, expected) in found.iter().zip(expected) {
        assert!((found - expected).abs() <= within, "{what}: {found} is not {expected}");
    }
}

/// An absent influence counts as 0.
fn assert_weighted(found: Weighted, expected: Weighted, what: &str) {
    assert_eq!(found.len(), expected.len(), "{what}");
    for (found, expected) in found.iter().zip(&expected) {
        for bone in found.keys().chain(expected.keys()) {
            let [ours, theirs] = [found, expected].map(|vertex| vertex.get(bone));
            let weight = |entry: Option<&Vec<f64>>| [entry.map_or(0.0, |entry| entry[0])];
            assert_near(&weight(ours), &weight(theirs), WEIGHT, what);
            if let Some((ours, theirs)) = ours.zip(theirs) {
                assert_near(&ours[1..], &theirs[1..], PIXELS, what);
            }
        }
    }
}

/// Compares the keys that `found` has.
pub fn assert_matches(found: &Value, case: &Value) {
    for (key, found) in found.as_object().unwrap() {
        let (expected, what) = (&case["expect"][key], format!("{} {key}", case["name"]));
        match key.as_str() {
            "points" => assert_near(&numbers(found), &numbers(expected), PIXELS, &what),
            "uvs" => assert_near(&numbers(found), &numbers(expected), UV, &what),
            "weights" => assert_weighted(listed(found), listed(expected), &what),
            "vertices" => assert_weighted(runs(found), runs(expected), &what),
            _ => assert_eq!(found, expected, "{what}"),
        }
    }
}
