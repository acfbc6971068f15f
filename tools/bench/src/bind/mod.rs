//! Rows for automatic binding, on one thread, beside Blender's bone heat.

mod bone_heat;
#[path = "../../../cli/tests/bind/deformation.rs"]
mod deformation;
mod surface;

use anyhow::Result;
use sinew::mesh::{BindOptions, Mesh, bind, bind_scratch_len};
use sinew_cli::commands::bind::weights_of;
use sinew_cli::model::{Model, VertexWeights};

use crate::bench::{Bench, Side, test_data, time};
use deformation::Character;
use surface::Surface;

const CHARACTERS: [&str; 7] = [
    "characters/Knight",
    "characters/mannequiny",
    "gltf/CesiumMan",
    "gltf/Fox",
    "gltf/GodotPlayer",
    "gltf/GodotEnemy",
    "gltf/RiggedFigure",
];
/// The one that is timed against a target, as it is and subdivided.
const TIMED: &str = "gltf/CesiumMan";
const LEAST_SPEEDUPS: [f64; 2] = [2.0, 20.0];
/// The most that the deformation error may be over bone heat's, on each and in the geometric mean.
const MOST_ERROR_RATIO: f64 = 1.1;
const MOST_MEAN_ERROR_RATIO: f64 = 0.9;
const MOST_SCRATCH_MIB: f64 = 16.0;

pub fn run(bench: &mut Bench) -> Result<()> {
    let mut product = 1.0_f64;
    for name in CHARACTERS {
        let Some(path) = test_data(&format!("{name}.glb")) else {
            bench.not_measured("binding", "SINEW_TEST_DATA");
            return Ok(());
        };
        let character = Character::open(&path);
        let (model, work) = (&character.model, format!("binding {name}"));
        let (positions, triangles) =
            (model.geometry.positions.clone(), model.geometry.triangles.clone());
        let surface = Surface { positions, triangles };
        let Some(heat) = bone_heat::bind(model, &surface, 3)? else {
            bench.not_measured("binding", "Blender: `cargo xtask setup --peers`");
            return Ok(());
        };
        let ours = weights_of(model, &[], &BindOptions::new())?;
        let [ours, theirs] = [ours.influences()?, heat.weights.influences()?]
            .map(|weights| character.deformation_error(&weights));
        product *= ours / theirs;
        bench.require(
            &format!("{work}, deformation error"),
            &format!("{ours:.3}% against {theirs:.3}%, {:.2} times", ours / theirs),
            &format!("at most {MOST_ERROR_RATIO}"),
            ours / theirs <= MOST_ERROR_RATIO,
        );

        let target = (name == TIMED).then_some(LEAST_SPEEDUPS[0]);
        let coarse = compare_time(bench, &work, model, &surface, &heat, target)?;
        if name == TIMED {
            let fine = surface.subdivided().subdivided();
            if let Some(heat) = bone_heat::bind(model, &fine, 2)? {
                let fine =
                    compare_time(bench, &work, model, &fine, &heat, Some(LEAST_SPEEDUPS[1]))?;
                bench.growth("binding the two", "ms", [coarse, fine]);
            }
        }
    }
    let mean = product.powf(1.0 / CHARACTERS.len() as f64);
    bench.require(
        "binding, the geometric mean of the deformation error over bone heat's",
        &format!("{mean:.2}"),
        &format!("at most {MOST_MEAN_ERROR_RATIO}"),
        mean <= MOST_MEAN_ERROR_RATIO,
    );
    Ok(())
}

/// Times the core's whole job, welding included, and returns the milliseconds.
fn compare_time(
    bench: &mut Bench,
    work: &str,
    model: &Model,
    surface: &Surface,
    heat: &bone_heat::Bound,
    target: Option<f64>,
) -> Result<f64> {
    let (pose, options) = (model.skeleton.bind_pose()?, BindOptions::new());
    let (mesh, count) =
        (Mesh::new(&surface.positions, &surface.triangles)?, surface.positions.len());
    let mut scratch = vec![0; bind_scratch_len(&mesh, pose.joint_count().into(), &options)?];
    let mut weights = VertexWeights::zeroed(count);
    let [nanoseconds] = time([&mut || {
        bind(&mesh, &pose, &[], &options, &mut scratch, &mut weights.influences_mut().unwrap())
            .unwrap()
    }]);
    let work = format!("{work}, {count} vertices");
    let ours = Side::new("sinew", nanoseconds / 1e6, "none left bare");
    let theirs = Side::new("bone heat", heat.seconds * 1e3, format!("{} left bare", heat.bare));
    bench.compare(&work, "ms", ours, theirs, target);
    if target.is_some() {
        let used = size_of_val(&scratch[..]) as f64 / f64::from(1 << 20);
        let (figure, most) = (format!("{used:.1} MiB"), format!("at most {MOST_SCRATCH_MIB}"));
        bench.require(&format!("{work}, scratch"), &figure, &most, used <= MOST_SCRATCH_MIB);
    }
    Ok(nanoseconds / 1e6)
}
