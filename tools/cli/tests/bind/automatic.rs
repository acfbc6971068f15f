//! Automatic weights, on the project's own models.

use sinew::mesh::BindOptions;
use sinew_cli::commands::bind::{volume, weights_of};
use sinew_cli::model::{Model, Needs, creature};

use crate::bind::files::*;
use crate::common::{fault, sinew};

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
    for own in (0..influences.len()).map(|vertex| influences.of(vertex)) {
        assert!(
            own.clone().count() <= 2
                && own.into_iter().all(|influence| influence.joint != left_out)
        );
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

#[test]
fn controls_get_no_weight_with_or_without_their_names_and_wherever_the_root_is() {
    let folder = tempfile::tempdir().unwrap();
    for keeps_names in [true, false] {
        edit(&folder, fault("control-chain.glb"), "outside.glb", |json| {
            each(json, "nodes").filter(|_| !keeps_names).for_each(|node| remove(node, "name"));
        });
        let mut model = bound(&folder, "outside.glb", &[]);
        for root in [None, Some(2)] {
            if let Some(joint) = root {
                model.skeleton.frames[0] = model.skeleton.frames[joint];
            }
            let weights = weights_of(&model, &[], &BindOptions::new()).unwrap();
            let influences = weights.influences().unwrap();
            let all = (0..influences.len()).flat_map(|vertex| influences.of(vertex));
            let used: std::collections::BTreeSet<u16> = all.map(|own| own.joint).collect();
            assert_eq!(used, [1, 2, 3].into(), "{keeps_names} {root:?}");
        }
    }
}

#[test]
fn controls_are_listed_and_the_user_can_overrule() {
    let (folder, path) = (tempfile::tempdir().unwrap(), fault("control-chain.glb"));
    let path = path.to_str().unwrap();
    let said = bind(&folder, path, &[]).succeeded().stderr;
    assert!(said.contains("--deform names them: root, roll_control, ik_target"), "{said}");
    assert!(most_on(&bound(&folder, path, &["--deform", "roll_control"]), "roll_control") > 0.3);
}

#[test]
fn the_geodesic_method_gives_the_weights_of_the_first_release() {
    let (folder, path) = (tempfile::tempdir().unwrap(), fault("control-chain.glb"));
    let model = bound(&folder, path.to_str().unwrap(), &["--method", "geodesic"]);
    let influences = model.influences().unwrap();
    let all = (0..influences.len()).flat_map(|vertex| influences.of(vertex));
    let digest = all.fold(0_u32, |digest, own| {
        digest.wrapping_mul(31).wrapping_add(u32::from(own.joint) << 16 | u32::from(own.weight))
    });
    assert_eq!(digest, 0x81d6_faea);
}

#[test]
fn a_mesh_that_two_skins_show_is_bound_once() {
    let (folder, path) = (tempfile::tempdir().unwrap(), fault("one-mesh-two-skins.gltf"));
    let model = bound(&folder, path.to_str().unwrap(), &[]);
    assert_eq!(model.skins.len(), 2);
    model.influences().unwrap().check(model.skeleton.joint_count()).unwrap();
}
