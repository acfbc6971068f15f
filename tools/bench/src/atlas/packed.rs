//! Rows for the packed atlas: real characters beside xatlas, and how its cost grows.

use std::io::Seek;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use sinew::atlas::{self, PackCounts, PackOptions, PackedVertex, UvQuality};
use sinew::math::{FloatEdge, Vec2, Vec3};
use sinew::mesh::Mesh;
use sinew_cli::model::{Model, Needs};

use super::limb::Limb;
use crate::bench::{Bench, Side, test_data, time};

const CHARACTERS: [&str; 6] =
    ["Knight", "mannequiny", "human-male", "human-sophia", "fox-animations", "dragon-animations"];
const OPTIONS: PackOptions = PackOptions::new();
const LEAST_DENSITY: f64 = 0.45;
const LEAST_MEAN_DENSITY: f64 = 0.55;
const MOST_OVERLAP: f64 = 0.002;

/// An atlas, from either side.
#[derive(serde::Deserialize)]
struct Atlas {
    seconds: f64,
    charts: u32,
    side: u32,
    positions: Vec<[f64; 3]>,
    triangles: Vec<[u32; 3]>,
    uvs: Vec<[f64; 2]>,
}

impl Atlas {
    fn quality(&self) -> Result<UvQuality> {
        let positions = self.positions.iter().map(|&at| Vec3::from_f64(at));
        let uvs = self.uvs.iter().map(|&uv| Vec2::from_f64(uv));
        let positions = positions.collect::<sinew::Result<Vec<_>>>()?;
        let uvs = uvs.collect::<sinew::Result<Vec<_>>>()?;
        let scratch = &mut vec![0; atlas::uv_quality_scratch_len(OPTIONS.size)];
        Ok(atlas::measure_uvs(
            &Mesh::new(&positions, &self.triangles)?,
            &uvs,
            OPTIONS.size,
            scratch,
        )?)
    }

    fn side(&self, name: &str) -> Result<Side> {
        let (Self { charts, side, .. }, density) = (self, self.quality()?.density.to_f64());
        let accuracy = format!("density {density:.3}, {charts} charts, a map of {side}");
        Ok(Side::new(name, self.seconds * 1e3, accuracy))
    }
}

pub fn run(bench: &mut Bench) -> Result<()> {
    let mut costs = Vec::new();
    for count in [2_000, 20_000, 200_000, 2_000_000] {
        costs.push(packed(&Limb::with_triangles(count)?.mesh()?).seconds * 1e3);
        if let [.., usual, tenfold] = costs[..] {
            bench.growth(
                &format!("Pack {} and {count} triangles", count / 10),
                "ms",
                [usual, tenfold],
            );
        }
    }

    let mut mean = 0.0;
    for name in CHARACTERS {
        let Some(path) = test_data(&format!("characters/{name}.glb")) else {
            bench.not_measured("packing characters", "SINEW_TEST_DATA");
            return Ok(());
        };
        let geometry = Model::load(&path, Needs::Character)?.geometry;
        let mesh = Mesh::new(&geometry.positions, &geometry.triangles)?;
        let (ours, work) =
            (packed(&mesh), format!("packing {name}, {} triangles", geometry.triangles.len()));
        match xatlas(&mesh)? {
            Some(peer) => {
                bench.compare(&work, "ms", ours.side("sinew")?, peer.side("xatlas")?, Some(2.0))
            }
            None => bench.not_measured(&work, "a `python3` that has PyPI's xatlas"),
        }
        let quality = ours.quality()?;
        let (density, overlap) = (quality.density.to_f64(), quality.overlapped.to_f64());
        bench.require(
            &format!("{work}, density and overlap"),
            &format!("{density:.3} and {overlap:.4}"),
            &format!("at least {LEAST_DENSITY}, and under {MOST_OVERLAP}"),
            density >= LEAST_DENSITY && overlap < MOST_OVERLAP,
        );
        mean += density / CHARACTERS.len() as f64;
    }
    let target = format!("at least {LEAST_MEAN_DENSITY}");
    bench.require("their mean density", &format!("{mean:.3}"), &target, mean >= LEAST_MEAN_DENSITY);
    Ok(())
}

fn packed(mesh: &Mesh<'_>) -> Atlas {
    let (old, count) = (mesh.positions(), mesh.triangles().len());
    let mut scratch = vec![0; atlas::pack_scratch_len(old.len(), count, OPTIONS.size)];
    let (mut vertices, mut triangles) =
        (vec![PackedVertex::default(); 3 * count], vec![[0; 3]; count]);
    let mut made = PackCounts::default();
    let [nanoseconds] = time([&mut || {
        made =
            atlas::pack(mesh, None, &OPTIONS, &mut scratch, &mut vertices, &mut triangles).unwrap();
    }]);
    let vertices = vertices[..made.vertex_count as usize].iter();
    Atlas {
        seconds: nanoseconds / 1e9,
        charts: made.chart_count,
        side: OPTIONS.size,
        positions: vertices
            .clone()
            .map(|at| old.get(at.source as usize).unwrap().to_f64())
            .collect(),
        uvs: vertices.map(|at| [at.uv.u, at.uv.v].map(|part| f64::from(part) / 65536.0)).collect(),
        triangles,
    }
}

/// xatlas's atlas, unless it is not installed.
fn xatlas(mesh: &Mesh<'_>) -> Result<Option<Atlas>> {
    let python = |script: &str| {
        let mut python = Command::new("python3");
        python.args(["-c", script]);
        python
    };
    if !python("import xatlas").output().is_ok_and(|output| output.status.success()) {
        return Ok(None);
    }
    let job = serde_json::json!({
        "positions": mesh.positions().iter().map(Vec3::to_f64).collect::<Vec<_>>(),
        "triangles": mesh.triangles(),
        "size": OPTIONS.size,
        "spacing": OPTIONS.spacing,
    });
    let mut input = tempfile::tempfile()?;
    std::io::Write::write_all(&mut input, job.to_string().as_bytes())?;
    input.rewind()?;
    let output = python(include_str!("xatlas_peer.py")).stdin(input).output()?;
    ensure!(output.status.success(), "xatlas failed: {}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).context("xatlas's result")
}
