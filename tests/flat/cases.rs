//! The reference's cases, through the library.

use serde_json::{Value, json};
use sinew::Result;
use sinew::math::{FloatEdge, Fx, Transform2, Unit, Vec2};
use sinew::mesh::{
    Ribbon, Ring, RingBias, RingOptions, SetupBone2, SetupPose2, encode_weighted_vertices,
};

use crate::common::{degrees, fx, vec2};
use crate::flat::buffers::Buffers;
use crate::flat::expected::{assert_matches, cases, cause, numbers};

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn point(value: &Value) -> Vec2 {
    vec2([number(&value[0]), number(&value[1])])
}

fn build(spec: &Value) -> Result<Buffers> {
    let size = point(&spec["size"]);
    if spec["kind"] == "ribbon" {
        let [rows, chain] = ["rows", "chainCount"].map(|key| number(&spec[key]) as u32);
        return Buffers::ribbon(&Ribbon::new(size, rows, chain));
    }
    let hull: Vec<_> = spec["hull"].as_array().unwrap().iter().map(point).collect();
    let mut ring =
        Ring::new(size, &hull, point(&spec["center"]), Unit::from_fx(fx(number(&spec["inner"]))));
    let angles: Option<Vec<_>> =
        spec.get("controlAngles").map(|all| numbers(all).into_iter().map(degrees).collect());
    ring.control_angles = angles.as_deref().unwrap_or(ring.control_angles);
    let mut options = RingOptions::new();
    options.bias = spec.get("bias").map(|bias| {
        let Vec2 { x: ramp_start, y: ramp_end } = point(&bias["ramp"]);
        RingBias { axis: degrees(number(&bias["axis_deg"])), ramp_start, ramp_end }
    });
    Buffers::ring(&ring, &options)
}

fn encode(mesh: &Buffers, bind: &Value) -> Result<Vec<f64>> {
    let bone = |bone: &Value| {
        let place = Transform2::from_position(vec2([number(&bone["x"]), number(&bone["y"])]));
        let world =
            place.with_rotation(degrees(number(&bone["rotation_deg"]))).to_affine().unwrap();
        SetupBone2::new(number(&bone["index"]) as u16, world)
    };
    let bones: Vec<_> = [&bind["anchor"]]
        .into_iter()
        .chain(bind["controls"].as_array().unwrap())
        .map(bone)
        .collect();
    let placement = Transform2::from_position(point(&bind["origin"])).with_scale(vec2([1.0, -1.0]));
    let (setup, mut words) = (SetupPose2::new(placement.to_affine()?, &bones)?, vec![0; 4000]);
    let len = encode_weighted_vertices(&mesh.positions, &mesh.influences(), &setup, &mut words)?;

    let (mut words, mut decimals) = (words[..len].iter().map(|&word| f64::from(word)), Vec::new());
    while let Some(count) = words.next() {
        decimals.push(count);
        let units = [1.0, 65536.0, 65536.0, 65535.0].into_iter().cycle().take(4 * count as usize);
        decimals.extend(units.zip(&mut words).map(|(unit, word)| word / unit));
    }
    Ok(decimals)
}

fn describe(spec: &Value) -> Result<Value> {
    let mesh = build(spec)?;
    let weights = (0..mesh.positions.len()).map(|vertex| {
        Value::from_iter(mesh.of(vertex).iter().map(|influence| {
            let control = influence.joint.checked_sub(1);
            let bone = control.map_or("anchor", |_| "control");
            json!({"bone": bone, "control": control, "weight": f64::from(influence.weight) / 65535.0})
        }))
    });
    let share = |q16: u16| Fx::from_bits(q16.into()).to_f64();
    let mut found = json!({
        "points": Value::from_iter(mesh.positions.iter().map(|point| json!(point.to_f64()))),
        "uvs": Value::from_iter(mesh.uvs.iter().flat_map(|uv| [uv.u, uv.v].map(share))),
        "triangles": mesh.triangles.as_flattened(),
        "weights": Value::from_iter(weights),
        "hullVertices": mesh.hull_count,
    });
    if let Some(bind) = spec.get("bind") {
        found["vertices"] = encode(&mesh, bind)?.into();
    }
    Ok(found)
}

#[test]
fn every_case_matches_or_is_refused_for_its_own_cause() {
    // The library's count of rows is an integer; the program refuses a fraction.
    for case in cases().iter().filter(|case| case["name"] != "rows_fraction") {
        match describe(&case["spec"]) {
            Ok(found) => assert_matches(&found, case),
            Err(error) => assert!(
                error.to_string().contains(cause(case["name"].as_str().unwrap())),
                "{case}: {error}"
            ),
        }
    }
}
