//! Rows for automatic binding, on one thread, beside Blender's bone heat.

use std::collections::HashMap;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use sinew::math::{Fx, Vec3};
use sinew::mesh::{BindOptions, Mesh, bind, bind_scratch_len};
use sinew_cli::model::{Model, Needs, VertexWeights};

use crate::bench::{Bench, Side, test_data, time};

const MOST_SCRATCH_MIB: f64 = 16.0;

#[derive(serde::Deserialize)]
struct BoneHeat {
    seconds: f64,
    vertices: usize,
    weighted: usize,
}

struct Surface {
    positions: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
}

impl Surface {
    /// Each triangle as four, with one vertex at each position.
    fn subdivided(&self) -> Self {
        let (mut positions, mut triangles, mut known) = (Vec::new(), Vec::new(), HashMap::new());
        for triangle in &self.triangles {
            let [a, b, c] = triangle.map(|vertex| self.positions[vertex as usize]);
            let middle = |a: Vec3, b: Vec3| (a + b) * Fx::HALF;
            let [a, b, c, ab, bc, ca] =
                [a, b, c, middle(a, b), middle(b, c), middle(c, a)].map(|at| {
                    *known.entry(at).or_insert_with(|| {
                        positions.push(at);
                        positions.len() as u32 - 1
                    })
                });
            triangles.extend([[a, ab, ca], [ab, b, bc], [ca, bc, c], [ab, bc, ca]]);
        }
        Self { positions, triangles }
    }
}

pub fn run(bench: &mut Bench) -> Result<()> {
    let Some(path) = test_data("gltf/CesiumMan.glb") else {
        bench.not_measured("binding CesiumMan", "SINEW_TEST_DATA");
        return Ok(());
    };
    let model = Model::load(&path, Needs::Skeleton)?;
    let (pose, options) = (model.skeleton.bind_pose()?, BindOptions::new());
    let (positions, triangles) =
        (model.geometry.positions.clone(), model.geometry.triangles.clone());
    let coarse = Surface { positions, triangles };
    let fine = coarse.subdivided().subdivided();

    let mut costs = [0.0; 2];
    for ((surface, cuts, target), cost) in
        [(&coarse, 0, 3.0), (&fine, 3, 10.0)].into_iter().zip(&mut costs)
    {
        let (mesh, count) =
            (Mesh::new(&surface.positions, &surface.triangles)?, surface.positions.len());
        let mut scratch = vec![0; bind_scratch_len(&mesh, pose.joint_count().into(), &options)?];
        let mut weights = VertexWeights::zeroed(count);
        let [nanoseconds] = time([&mut || {
            bind(&mesh, &pose, &[], &options, &mut scratch, &mut weights.influences_mut().unwrap())
                .unwrap()
        }]);
        *cost = nanoseconds / 1e6;

        let (work, influences) =
            (format!("binding CesiumMan, {count} vertices"), weights.influences()?);
        let weighted = (0..count).filter(|&vertex| influences.strongest(vertex).is_some()).count();
        match bone_heat(&path, cuts)? {
            Some(heat) => {
                ensure!(
                    heat.vertices.abs_diff(count) <= count / 100,
                    "Blender has {} vertices",
                    heat.vertices
                );
                let ours = Side::new("sinew", *cost, format!("{weighted} weighted"));
                let theirs = Side::new(
                    "bone heat",
                    heat.seconds * 1e3,
                    format!("{} weighted", heat.weighted),
                );
                bench.compare(&work, "ms", ours, theirs, Some(target));
            }
            None => bench.not_measured(&work, "Blender: `cargo xtask setup --peers`"),
        }
        let used = size_of_val(&scratch[..]) as f64 / f64::from(1 << 20);
        let most = format!("at most {MOST_SCRATCH_MIB}");
        bench.require(
            &format!("{work}, scratch"),
            &format!("{used:.1} MiB"),
            &most,
            used <= MOST_SCRATCH_MIB,
        );
    }
    bench.growth("binding the two", "ms", costs);
    Ok(())
}

/// Blender's figures with each edge cut so many times, unless it is not installed.
fn bone_heat(model: &Path, cuts: u32) -> Result<Option<BoneHeat>> {
    let mut blender = Command::new("blender");
    blender.args([
        "--background",
        "--factory-startup",
        "--python-expr",
        include_str!("bone_heat.py"),
        "--",
    ]);
    let Ok(output) = blender.arg(model).arg(cuts.to_string()).output() else { return Ok(None) };
    let figures = String::from_utf8_lossy(&output.stdout)
        .lines()
        .find_map(|line| serde_json::from_str(line).ok());
    figures
        .map(Some)
        .with_context(|| format!("Blender failed: {}", String::from_utf8_lossy(&output.stderr)))
}
