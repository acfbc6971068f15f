//! Blender's bone heat at its best: on a welded mesh 10 units long, with only the joints that the
//! artist weighted, each bone ending at its child, and the nearest bone for what it leaves bare.

use std::process::Command;

use anyhow::{Context, Result};
use glam::{DMat4, DVec3};
use serde_json::json;
use sinew::math::{FloatEdge, MatrixOrder};
use sinew::mesh::{BindOptions, FULL_WEIGHT, Influence, clean_influences};
use sinew_cli::model::{Model, VertexWeights};

use super::surface::Surface;

/// Blender's solver fails on much smaller models.
const SIZE: f64 = 10.0;
/// Joints nearer than this, at that size, are one place.
const SHORTEST_BONE: f64 = 1e-3;

pub struct Bound {
    /// The best time of its tries.
    pub seconds: f64,
    /// How many welded vertices Blender gave no weight.
    pub bare: usize,
    pub weights: VertexWeights,
}

#[derive(serde::Deserialize)]
struct Answer {
    seconds: f64,
    weights: Vec<Vec<(u16, f64)>>,
}

/// Binds a surface to a model's skeleton, unless Blender is not installed.
pub fn bind(model: &Model, surface: &Surface, tries: u32) -> Result<Option<Bound>> {
    let (welded, places) = surface.welded();
    let (low, high) = model.mesh()?.bounds().context("no vertices")?;
    let scale = SIZE / DVec3::from((high - low).to_f64()).max_element();
    let points: Vec<DVec3> =
        welded.positions.iter().map(|at| DVec3::from(at.to_f64()) * scale).collect();
    let bones = bones(model, scale)?;
    let job = json!({
        "positions": points.iter().map(DVec3::to_array).collect::<Vec<_>>(),
        "triangles": welded.triangles,
        "bones": bones.iter().map(|(joint, ends)| (joint, ends.map(|end| end.to_array()))).collect::<Vec<_>>(),
        "tries": tries,
    });
    let file = tempfile::NamedTempFile::new()?;
    std::fs::write(&file, job.to_string())?;
    let mut blender = Command::new("blender");
    blender.args([
        "--background",
        "--factory-startup",
        "--python-expr",
        include_str!("bone_heat.py"),
        "--",
    ]);
    let Ok(output) = blender.arg(file.path()).output() else { return Ok(None) };
    let answer: Answer = serde_json::from_slice(&std::fs::read(&file)?)
        .with_context(|| format!("Blender failed: {}", String::from_utf8_lossy(&output.stderr)))?;

    let mut weights = VertexWeights::zeroed(places.len());
    let mut out = weights.influences_mut()?;
    let mut clean = vec![Influence::default(); BindOptions::new().max_influences as usize];
    for (vertex, place) in places.into_iter().map(|place| place as usize).enumerate() {
        let stored = |&(joint, weight): &(u16, f64)| Influence {
            joint,
            weight: (weight * f64::from(FULL_WEIGHT)).ceil() as u16,
        };
        let mut raw: Vec<Influence> = answer.weights[place].iter().map(stored).collect();
        if raw.is_empty() {
            let gap = |ends: &[DVec3; 2]| distance_to(*ends, points[place]);
            let nearest = bones.iter().min_by(|a, b| gap(&a.1).total_cmp(&gap(&b.1)));
            raw.extend(nearest.map(|&(joint, _)| Influence { joint, weight: FULL_WEIGHT }));
        }
        clean_influences(&raw, &mut clean)?;
        out.set(vertex, &clean);
    }
    let bare = answer.weights.iter().filter(|own| own.is_empty()).count();
    Ok(Some(Bound { seconds: answer.seconds, bare, weights }))
}

fn distance_to([head, tail]: [DVec3; 2], point: DVec3) -> f64 {
    let along = (point - head).dot(tail - head) / head.distance_squared(tail);
    point.distance(head.lerp(tail, along.clamp(0.0, 1.0)))
}

/// The head and the tail of each joint that the artist weighted. The tail is at the child that lies
/// most along the rig's bone axis; a leaf goes on along that axis as far as its parent's bone came.
fn bones(model: &Model, scale: f64) -> Result<Vec<(u16, [DVec3; 2])>> {
    let (pose, artist) = (model.skeleton.bind_pose()?, model.influences()?);
    let lineage = |joint| std::iter::successors(Some(joint), move |&joint| pose.parent(joint));
    let frame = |joint: u16| {
        DMat4::from_cols_array(
            &model.skeleton.frames[usize::from(joint)].to_f64(MatrixOrder::ColumnMajor),
        )
    };
    let head = |joint| frame(joint).w_axis.truncate() * scale;
    let mut weighted: Vec<u16> =
        (0..artist.len()).flat_map(|v| artist.of(v)).map(|own| own.joint).collect();
    weighted.sort();
    weighted.dedup();
    let tails = |joint: u16| {
        let leads_on =
            |child: &u16| weighted.iter().any(|&own| lineage(own).any(|at| at == *child));
        let tails = pose.children(joint).filter(leads_on).map(head);
        tails.filter(|tail| tail.distance(head(joint)) > SHORTEST_BONE).collect::<Vec<_>>()
    };
    let along = |joint, axis| frame(joint).col(axis).truncate().normalize();
    let best_tail = |joint, axis| {
        let cosine = |tail: DVec3| (tail - head(joint)).normalize().dot(along(joint, axis));
        tails(joint).into_iter().map(|tail| (cosine(tail), tail)).max_by(|a, b| a.0.total_cmp(&b.0))
    };
    let agreement =
        |axis| weighted.iter().filter_map(|&j| best_tail(j, axis)).map(|(cos, _)| cos).sum::<f64>();
    let axis = (0..3).max_by(|&a, &b| agreement(a).total_cmp(&agreement(b))).unwrap_or(1);
    let bone = |&joint: &u16| {
        let mut lengths = lineage(joint).map(|above| head(above).distance(head(joint)));
        let length = lengths.find(|&length| length > SHORTEST_BONE).unwrap_or(1.0);
        let onwards = head(joint) + along(joint, axis) * length;
        (joint, [head(joint), best_tail(joint, axis).map_or(onwards, |(_, tail)| tail)])
    };
    Ok(weighted.iter().map(bone).collect())
}
