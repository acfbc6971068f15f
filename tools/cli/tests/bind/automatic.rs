//! Automatic weights, on the project's own models.

use glam::{DMat4, DVec3};
use serde_json::json;
use sinew::mesh::BindOptions;
use sinew_cli::commands::bind::{volume, weights_of};
use sinew_cli::limits::JOINTS;
use sinew_cli::model::{Model, Needs, Target};
use sinew_cli::picture::Figure;

use crate::bind::files::*;
use crate::common::{fault, sinew};
use crate::creature;

#[test]
fn it_replaces_the_weights_and_keeps_the_mesh() {
    let (folder, before) = (folder_with_creature(), creature::model());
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
    let (model, mut options) = (creature::model(), BindOptions::new());
    options.resolution = 48;
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| weights_of(&model, &[], &options).unwrap())
    });
    assert!(one == three);
}

#[test]
fn the_volume_holds_the_joints_of_the_creature() {
    let model = creature::model();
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
    let (folder, names) = (folder_with_creature(), creature::model().skeleton.names);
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

/// Binds the creature with one more joint, "added", which has `frame` in the mesh, and whose inverse
/// bind matrix `spoil` has changed.
fn bound_with_leaf(parent: &str, frame: DMat4, spoil: fn(DMat4) -> DMat4) -> Model {
    let Model { mut document, skeleton, .. } = creature::model();
    let old = document.json["skins"][0]["inverseBindMatrices"].as_u64().unwrap();
    let mut matrices = document.array(old as usize, JOINTS).unwrap();
    let parent = usize::from(skeleton.find(parent).unwrap());
    let local = DMat4::from_cols_slice(&matrices.numbers[16 * parent..]) * frame;
    let leaf = document.push("nodes", json!({"name": "added", "matrix": local.to_cols_array()}));
    let children = &mut document.json["nodes"][skeleton.nodes[parent]]["children"];
    *children = children.as_array().into_iter().flatten().cloned().chain([leaf.into()]).collect();

    matrices.numbers.extend(spoil(frame.inverse()).to_cols_array());
    let matrices = document.add_array(&matrices, Target::Other);
    document.json["skins"][0]["inverseBindMatrices"] = matrices.into();
    document.json["skins"][0]["joints"].as_array_mut().unwrap().push(leaf.into());
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("in.glb"), document.into_glb().unwrap()).unwrap();
    bound(&folder, "in.glb", &["--resolution", "32", "--deform", "added"])
}

#[test]
fn a_shoulder_blade_takes_no_part_of_the_head() {
    // Its axis points back into the chest, and the longest way on from it is up the neck.
    let blade = DMat4::from_translation(DVec3::new(0.07, 0.52, -0.05))
        * DMat4::from_rotation_z(90_f64.to_radians());
    let model = bound_with_leaf("chest", blade, |matrix| matrix);
    let heights = model.geometry.positions.iter().map(|&point| model.scale.point_out(point).y);
    let on_head = heights.zip(weights_on(&model, "added")).filter(|&(height, _)| height > 0.9);
    assert!(on_head.map(|(_, weight)| weight).reduce(f64::max).unwrap() < 0.02);
    assert!(most_on(&model, "added") > 0.3);
}

#[test]
fn an_unweighted_joint_with_a_placeholder_for_a_bind_pose_is_bound_where_it_stands() {
    let finger = DMat4::from_translation(DVec3::new(0.467, 0.512, 0.052))
        * DMat4::from_rotation_z(-90_f64.to_radians());
    let bound_with = |spoil: fn(DMat4) -> DMat4| bound_with_leaf("hand.L", finger, spoil);
    let at_rest = |model: &Model| {
        let figure = Figure::posed(model, &model.rig.rest_pose()).unwrap();
        Vec::from_iter(figure.positions.iter().map(|&point| model.rig.scale.point_out(point)))
    };
    let sound = bound_with(|matrix| matrix);
    assert!(most_on(&sound, "added") > 0.3);
    let in_centimetres = |matrix| DMat4::from_scale(DVec3::splat(100.0)) * matrix;
    for model in [bound_with(|_| DMat4::IDENTITY), bound_with(in_centimetres)] {
        let weights = weights_on(&model, "added").into_iter().zip(weights_on(&sound, "added"));
        assert!(weights.into_iter().all(|(ours, theirs)| (ours - theirs).abs() < 0.01));
        let places = at_rest(&model).into_iter().zip(at_rest(&sound));
        assert!(places.into_iter().all(|(ours, theirs)| ours.distance(theirs) < 1e-4));
    }
}
