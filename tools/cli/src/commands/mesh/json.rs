//! A flat mesh as the JSON that the command prints.

use anyhow::Result;
use serde_json::{Value, json};
use sinew::math::{FloatEdge, Fx};
use sinew::mesh::{FULL_WEIGHT, Influence};

use super::flat::FlatMesh;
use super::spec::{Kind, Spec};

/// One object, with a key on each line.
pub fn describe(spec: &Spec, mesh: &FlatMesh) -> Result<String> {
    let influences = mesh.influences()?;
    let points = mesh.positions.iter().map(|point| json!(point.to_f64().map(decimal))).collect();
    let weights =
        (0..influences.len()).map(|vertex| Value::from_iter(influences.of(vertex).map(influence)));

    let mut keys = vec![("kind", json!(spec.kind)), ("points", points)];
    if spec.kind == Kind::Weighted {
        keys.push(("weights", weights.collect()));
    } else {
        keys.extend([
            ("uvs", mesh.uvs.iter().flat_map(|uv| [uv.u, uv.v]).map(uv_share).collect()),
            ("triangles", json!(mesh.triangles.as_flattened())),
            ("weights", weights.collect()),
            ("hullVertices", json!(mesh.hull_count)),
        ]);
        if let Some(bind) = &spec.bind {
            keys.push(("vertices", encoded(&mesh.encode(bind)?)));
        }
    }
    let lines: Vec<_> = keys.iter().map(|(key, value)| format!("  \"{key}\": {value}")).collect();
    Ok(format!("{{\n{}\n}}", lines.join(",\n")))
}

fn influence(Influence { joint, weight }: Influence) -> Value {
    let weight = weight_share(weight.into());
    match joint.checked_sub(1) {
        None => json!({"bone": "anchor", "weight": weight}),
        Some(control) => json!({"bone": "control", "control": control, "weight": weight}),
    }
}

fn encoded(mut words: &[i32]) -> Value {
    let (mut numbers, length) = (Vec::new(), |bits| decimal(Fx::from_bits(bits).to_f64()));
    while let Some((&count, rest)) = words.split_first() {
        let (run, rest) = rest.split_at(4 * count as usize);
        numbers.push(json!(count));
        for &[index, x, y, weight] in run.as_chunks().0 {
            numbers.extend([json!(index), length(x), length(y), weight_share(weight)]);
        }
        words = rest;
    }
    numbers.into()
}

fn weight_share(weight: i32) -> Value {
    decimal(f64::from(weight) / f64::from(FULL_WEIGHT))
}

/// The capped value stands for the far edge.
fn uv_share(q16: u16) -> Value {
    decimal(if q16 == u16::MAX { 1.0 } else { f64::from(q16) / 65536.0 })
}

/// Six places tell every value of the core's formats apart.
fn decimal(value: f64) -> Value {
    let rounded = (value * 1e6).round() / 1e6;
    if rounded.fract() == 0.0 { json!(rounded as i64) } else { json!(rounded) }
}
