//! `sinew bind`.

mod common;

use std::collections::HashMap;

use common::{sinew, test_data};
use sinew::mesh::BindOptions;
use sinew::skeleton::NO_PARENT;
use sinew_cli::commands::bind::{volume, weights_of};
use sinew_cli::model::{Model, Needs, VertexWeights, creature};

/// The percentage of vertices with the same strongest joint, and the mean L1 distance.
fn agreement(model: &Model, weights: &VertexWeights) -> (f64, f64) {
    let (theirs, ours) = (model.influences().unwrap(), weights.influences().unwrap());
    let (mut same, mut distance) = (0.0, 0.0);
    for vertex in 0..ours.len() {
        same += f64::from(
            ours.strongest(vertex).unwrap().joint == theirs.strongest(vertex).unwrap().joint,
        );
        let mut differences = HashMap::new();
        for (influences, sign) in [(ours, 1.0), (theirs, -1.0)] {
            for pull in influences.of(vertex) {
                *differences.entry(pull.joint).or_insert(0.0) +=
                    sign * f64::from(pull.weight) / 65535.0;
            }
        }
        distance += differences.into_values().map(f64::abs).sum::<f64>();
    }
    (100.0 * same / ours.len() as f64, distance / ours.len() as f64)
}

fn folder_with_creature() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("in.glb"), creature::glb().unwrap()).unwrap();
    folder
}

#[test]
fn it_replaces_the_weights_and_keeps_the_mesh() {
    let (folder, before) = (folder_with_creature(), creature::model().unwrap());
    let left_out = before.influences().unwrap().strongest(0).unwrap().joint;
    let name = &before.skeleton.names[usize::from(left_out)];
    let options = ["--resolution", "48", "--max-influences", "2", "--leave-out", name];
    let run =
        sinew(&folder, ["bind", "in.glb", "-o", "out.glb"].iter().chain(&options)).succeeded();
    assert!(run.stderr.contains(name), "{}", run.stderr);

    let after = Model::load(&folder.path().join("out.glb"), Needs::Weights).unwrap();
    assert!(after.notes.is_empty(), "{:?}", after.notes);
    assert_eq!(after.geometry.positions, before.geometry.positions);
    assert_eq!(after.geometry.triangles, before.geometry.triangles);
    let influences = after.influences().unwrap();
    for pulls in (0..influences.len()).map(|vertex| influences.of(vertex)) {
        assert!(pulls.clone().count() <= 2 && pulls.into_iter().all(|pull| pull.joint != left_out));
    }
}

#[test]
fn any_number_of_threads_gives_the_same_weights() {
    let (model, mut options) = (creature::model().unwrap(), BindOptions::new());
    options.resolution = 48;
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| weights_of(&model, &[], &options).unwrap())
    });
    assert!(one == three);
}

#[test]
fn the_volume_holds_the_joints_of_the_creature() {
    let model = creature::model().unwrap();
    let (grid, densities) = volume(&model).unwrap();
    let voxels = sinew::image::Voxels::new(grid, &densities).unwrap();
    let hip = model.skeleton.frames[1].translation();
    let voxel = [hip.x, hip.y, hip.z].map(|coordinate| (coordinate / grid.voxel_size).round());
    assert_eq!(
        [voxels.get(voxel), voxels.get(grid.min)],
        [Some(sinew::math::Fx::ONE), Some(sinew::math::Fx::ZERO)]
    );
}

#[test]
fn each_refusal_names_its_cause_and_writes_nothing() {
    let (folder, names) = (folder_with_creature(), creature::model().unwrap().skeleton.names);
    let bind =
        |more: &[&str]| sinew(&folder, ["bind", "in.glb", "-o", "out.glb"].iter().chain(more));
    bind(&["--leave-out", "wing"]).refused(&["in.glb", "wing", &names[0]]);
    let all: Vec<&str> = names.iter().flat_map(|name| ["--leave-out", name]).collect();
    bind(&all).refused(&["every joint"]);
    for wrong in [
        ["--falloff", "NaN"],
        ["--smoothing", "65"],
        ["--resolution", "7"],
        ["--max-influences", "9"],
    ] {
        assert_eq!(bind(&wrong).code, Some(2));
    }
    sinew(&folder, ["bind", "in.glb", "-o", "out.gltf"]).refused(&[".glb"]);
    sinew(&folder, ["bind", "absent.glb", "-o", "out.glb"]).refused(&["absent.glb"]);
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1);
}

/// Each character, and how often Blender's bone heat finds its strongest joint, in per cent.
const BONE_HEAT: [(&str, f64); 5] = [
    ("CesiumMan", 86.0),
    ("Fox", 70.0),
    ("RiggedFigure", 49.0),
    ("GodotPlayer", 55.0),
    ("GodotEnemy", 56.0),
];

fn character(name: &str) -> Model {
    Model::load(&test_data(&format!("gltf/{name}.glb")), Needs::Weights).unwrap()
}

#[test]
#[ignore = "needs SINEW_TEST_DATA"]
fn it_agrees_with_real_characters_more_often_than_bone_heat() {
    let leads = BONE_HEAT.map(|(name, heat)| {
        let model = character(name);
        let (same, distance) = agreement(&model, &weights_of(&model, &[], &BindOptions::new()).unwrap());
        println!("{name}: same strongest joint {same:.1}% (bone heat {heat}%), mean L1 distance {distance:.2}");
        same - heat
    });
    assert!(
        leads.iter().all(|&lead| lead >= -2.0) && leads.iter().sum::<f64>() / 5.0 >= 8.0,
        "{leads:?}"
    );
}

#[test]
#[ignore = "needs SINEW_TEST_DATA"]
fn it_does_nearly_as_well_when_the_joints_are_all_siblings() {
    for (name, heat) in &BONE_HEAT[..3] {
        let mut model = character(name);
        model.skeleton.parents.fill(NO_PARENT);
        let (same, _) = agreement(&model, &weights_of(&model, &[], &BindOptions::new()).unwrap());
        println!("{name}, with no hierarchy: same strongest joint {same:.1}%");
        assert!(same >= heat - 5.0);
    }
}
