use std::collections::BTreeMap;
use std::ops::Range;

use glam::{DAffine3, DVec3};
use proptest::prelude::*;
use sinew::math::{Affine3, Dir3, FloatEdge, Vec3};
use sinew::mesh::*;
use sinew::{ErrorKind, StreamMut};

use crate::common::*;
use crate::skin::scene::*;

const UNMOVED: [Affine3; JOINTS as usize] = [Affine3::IDENTITY; JOINTS as usize];

fn prepared(scene: &Scene, order: &[u32]) -> Vec<u32> {
    let binds = &UNMOVED[..scene.matrices.len()];
    let source = MeshSource::new(scene.rest(), scene.influences(), binds).with_order(order);
    let mut words = vec![0; PreparedMesh::len_for(&source).unwrap()];
    assert_eq!(PreparedMesh::prepare(&source, &mut words).unwrap().words().len(), words.len());
    words
}

fn skin(
    scene: &Scene,
    words: &[u32],
    skinning: Skinning,
    range: Range<usize>,
    force_scalar: bool,
) -> sinew::Result<Posed> {
    let (mesh, mut palette) =
        (PreparedMesh::new(words)?, vec![0; mesh_palette_len(scene.matrices.len(), skinning)]);
    let palette = mesh.palette(&scene.matrices, skinning, &mut palette)?;
    let mut positions = vec![Vec3::ZERO; range.len()];
    let [mut normals, mut tangents] = [(); 2].map(|()| vec![Dir3::ZERO; range.len()]);
    let mut out =
        VerticesMut::new(&mut positions).with_normals(&mut normals).with_tangents(&mut tangents);
    mesh.skin(&palette, range, &options(force_scalar), &mut out)?;
    Ok(Posed { positions, normals, tangents })
}

/// Scenes that no pose takes near the end of the range.
fn any_roomy_scene() -> impl Strategy<Value = Scene> {
    any_scene().prop_filter("too large", |scene| {
        scene.positions.iter().all(|point| point.real().abs().max_element() < 2500.0)
    })
}

/// A prepared mesh adds up a joint's weights, and of two that are strongest takes the lower joint.
fn with_joints_in_order(mut scene: Scene) -> Scene {
    let slots = if scene.joints[1].is_empty() { 4 } else { 8 };
    for vertex in 0..scene.positions.len() {
        let mut sums = BTreeMap::new();
        for Influence { joint, weight } in scene.influences().of(vertex) {
            *sums.entry(joint).or_default() += weight;
        }
        for slot in 0..slots {
            let (set, place) = (slot / 4, slot % 4);
            (scene.joints[set][vertex][place], scene.weights[set][vertex][place]) =
                sums.pop_first().unwrap_or_default();
        }
    }
    scene
}

fn any_skinning() -> impl Strategy<Value = Skinning> {
    prop::sample::select(vec![Skinning::Linear, Skinning::DualQuaternion])
}

/// The error that the docs allow a coordinate.
fn tolerance(scene: &Scene) -> f64 {
    (0..scene.positions.len()).map(|vertex| scene.tolerance(vertex)).fold(0.0, f64::max)
}

/// `kept` is the fraction of its length that the blend leaves the direction.
#[track_caller]
fn assert_direction(ours: Dir3, wanted: DVec3, kept: f64) {
    let angle = ours.real().angle_between(wanted);
    assert!(angle < 2e-4 / kept.min(1.0), "{angle} off, at {kept}");
    assert!((ours.real().length() - 1.0).abs() < 2e-4);
}

fn scene_and_range() -> impl Strategy<Value = (Scene, Range<usize>)> {
    any_roomy_scene().prop_flat_map(|scene| {
        let ends = (0..=scene.positions.len(), 0..=scene.positions.len());
        (Just(scene), ends.prop_map(|(a, b)| a.min(b)..a.max(b)))
    })
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn linear_blending_matches_f64(scene in any_roomy_scene()) {
        let all = 0..scene.positions.len();
        let posed = skin(&scene, &prepared(&scene, &[]), Skinning::Linear, all.clone(), false).unwrap();
        for vertex in all {
            let blend = |of: &dyn Fn(DAffine3) -> DVec3| scene.shares(vertex).map(|(matrix, weight)| of(matrix) * weight).sum::<DVec3>();
            let (ours, wanted) = (posed.positions[vertex].real(), blend(&|matrix| matrix.transform_point3(scene.positions[vertex].real())));
            prop_assert!(ours.abs_diff_eq(wanted, tolerance(&scene)), "{ours} for {wanted}");
            let normal = blend(&|matrix| {
                let inverse = matrix.matrix3.inverse().transpose();
                let size = inverse.to_cols_array().iter().map(|entry| entry * entry / 3.0).sum::<f64>().sqrt();
                inverse * scene.normals[vertex].real() / size
            });
            assert_direction(posed.normals[vertex], normal, normal.length());
            let tangent = blend(&|matrix| matrix.transform_vector3(scene.tangents[vertex].real()));
            let longest = scene.matrices.iter().map(|matrix| matrix.real().matrix3.x_axis.length()).fold(0.0, f64::max);
            assert_direction(posed.tangents[vertex], tangent, tangent.length() / longest);
        }
    }

    #[test]
    fn any_range_on_any_path_has_the_bits_of_the_whole_vector_result((scene, range) in scene_and_range(), skinning in any_skinning()) {
        let words = prepared(&scene, &[]);
        let whole = skin(&scene, &words, skinning, 0..scene.positions.len(), false).unwrap();
        for force_scalar in [false, true] {
            let part = skin(&scene, &words, skinning, range.clone(), force_scalar).unwrap();
            prop_assert_eq!(&part.positions, &whole.positions[range.clone()]);
            prop_assert_eq!(&part.normals, &whole.normals[range.clone()]);
            prop_assert_eq!(&part.tangents, &whole.tangents[range.clone()]);
        }
    }

    #[test]
    fn joints_of_any_rest_pose_and_scale_give_the_same_mesh(
        scene in any_roomy_scene(),
        skinning in any_skinning(),
        rests in prop::collection::vec((any_matrix(1.0, false), prop::sample::select(vec![1.0, 1.0, 0.7, 0.25, 2.0])), JOINTS as usize),
    ) {
        prop_assume!(scene.matrices[0].real().matrix3.determinant() < 100.0);
        let binds: Vec<_> = rests.iter().map(|(rest, scale)| affine3((*rest * DAffine3::from_scale(DVec3::splat(*scale))).inverse())).collect();
        let world: Vec<_> = scene.matrices.iter().zip(&binds).map(|(matrix, bind)| affine3(matrix.real() * bind.real().inverse())).collect();
        let source = MeshSource::new(scene.rest(), scene.influences(), &binds);
        let (mut words, all) = (vec![0; PreparedMesh::len_for(&source).unwrap()], 0..scene.positions.len());
        PreparedMesh::prepare(&source, &mut words).unwrap();
        let posed = skin(&Scene { matrices: world, ..scene.clone() }, &words, skinning, all.clone(), false).unwrap();
        let wanted = skin(&scene, &prepared(&scene, &[]), skinning, all.clone(), false).unwrap();
        for vertex in all.filter(|&vertex| skinning == Skinning::Linear || crate::skin::dual::exact(&scene, vertex).is_some()) {
            // Each side has its own error, and `world` was rounded.
            let (ours, plain) = (posed.positions[vertex].real(), wanted.positions[vertex].real());
            prop_assert!(ours.abs_diff_eq(plain, 4.0 * tolerance(&scene)), "{ours} for {plain}");
            if scene.shares(vertex).count() == 1 {
                assert_direction(posed.normals[vertex], wanted.normals[vertex].real(), 0.5);
                assert_direction(posed.tangents[vertex], wanted.tangents[vertex].real(), 0.5);
            }
        }
    }

    #[test]
    fn dual_quaternions_match_f64(scene in any_roomy_scene(), is_mirrored in any::<bool>()) {
        let (scene, sign) = (with_joints_in_order(scene), if is_mirrored { -1.0 } else { 1.0 });
        let mirror = DAffine3::from_scale(DVec3::splat(sign));
        let mirrored = Scene { matrices: scene.matrices.iter().map(|matrix| affine3(matrix.real() * mirror)).collect(), ..scene.clone() };
        let all = 0..scene.positions.len();
        let posed = skin(&mirrored, &prepared(&scene, &[]), Skinning::DualQuaternion, all.clone(), false).unwrap();
        for vertex in all {
            let Some(matrix) = crate::skin::dual::exact(&scene, vertex).map(|matrix| matrix * mirror) else { continue };
            let wanted = matrix.transform_point3(scene.positions[vertex].real());
            let ours = posed.positions[vertex].real();
            prop_assert!(ours.abs_diff_eq(wanted, 2.0 * tolerance(&scene)), "{ours} for {wanted}");
            let tangent = matrix.transform_vector3(scene.tangents[vertex].real());
            prop_assert!(posed.tangents[vertex].real().angle_between(tangent) < 2e-4);
            if scene.shares(vertex).count() == 1 {
                let normal = matrix.matrix3.inverse().transpose() * scene.normals[vertex].real();
                prop_assert!(posed.normals[vertex].real().angle_between(normal) < 2e-4);
            }
        }
    }

    #[test]
    fn the_fastest_order_moves_vertices_and_changes_none(scene in any_roomy_scene(), skinning in any_skinning()) {
        let (mut order, all) = (vec![0; scene.positions.len()], 0..scene.positions.len());
        skinning_order(&scene.influences(), &mut order).unwrap();
        let [wanted, posed] = [&[], &order[..]].map(|order| skin(&scene, &prepared(&scene, order), skinning, all.clone(), false).unwrap());
        for (place, vertex) in order.iter().map(|&vertex| vertex as usize).enumerate() {
            prop_assert_eq!(posed.positions[place], wanted.positions[vertex]);
            prop_assert_eq!(posed.normals[place], wanted.normals[vertex]);
        }
        order.sort_unstable();
        prop_assert!(order.iter().map(|&vertex| vertex as usize).eq(all));
    }

    #[test]
    fn floats_are_the_nearest_to_the_same_results_at_any_stride((scene, range) in scene_and_range()) {
        let words = prepared(&scene, &[]);
        let wanted = skin(&scene, &words, Skinning::Linear, range.clone(), true).unwrap();
        let mut buffer = vec![([9.0; 3], 7_u32, [9.0; 3]); range.len()];
        let (positions, normals) = StreamMut::of_two_fields(&mut buffer, |it| (&mut it.0, &mut it.2)).unwrap();
        let (mesh, mut palette) = (PreparedMesh::new(&words).unwrap(), [0; mesh_palette_len(JOINTS as usize, Skinning::Linear)]);
        let palette = mesh.palette(&scene.matrices, Skinning::Linear, &mut palette).unwrap();
        mesh.skin_to_f32(&palette, range, &options(false), &mut VerticesMut::new(positions).with_normals(normals)).unwrap();
        for (index, vertex) in buffer.into_iter().enumerate() {
            prop_assert_eq!(vertex, (wanted.positions[index].to_f32(), 7, wanted.normals[index].to_f32()));
        }
    }
}

fn bent() -> Scene {
    Scene::halfway([DAffine3::IDENTITY, DAffine3::from_rotation_z(1.0)], DVec3::X)
}

#[test]
fn the_order_brings_vertices_on_the_same_joints_together() {
    let joints: Vec<_> = (0..64).map(|vertex| [vertex % 4, 4, 0, 0]).collect();
    let (weights, points) = ([[40_000, 25_535, 0, 0]; 64], [Vec3::ZERO; 64]);
    let (influences, mut order) = (Influences::new(&joints, &weights).unwrap(), [0; 64]);
    skinning_order(&influences, &mut order).unwrap();
    let source = MeshSource::new(Vertices::new(&points), influences, &UNMOVED);
    let [mixed, ordered] =
        [source, source.with_order(&order)].map(|it| PreparedMesh::len_for(&it).unwrap());
    // Each of eight groups goes from five joints to two, and a joint takes 33 words there.
    assert_eq!(mixed - ordered, 8 * 3 * 33);
}

#[test]
fn a_palette_takes_the_meshs_joints_from_the_rig() {
    let scene = bent();
    let binds = [1, 2].map(|y| Affine3::from_translation(Vec3::from_ints(0, -y, 0)));
    let source = MeshSource::new(scene.rest(), scene.influences(), &binds).with_joints(&[2, 0]);
    let mut words = [0; 256];
    let mesh = PreparedMesh::prepare(&source, &mut words).unwrap();
    let world = [8, 100, 3].map(|y| Affine3::from_translation(Vec3::from_ints(0, y, 0)));
    let (mut palette, mut posed) = ([0; mesh_palette_len(2, Skinning::Linear)], [Vec3::ZERO]);
    let refusal = mesh.palette(&world[..2], Skinning::Linear, &mut palette).unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::IndexOutOfRange);
    let palette = mesh.palette(&world, Skinning::Linear, &mut palette).unwrap();
    mesh.skin(&palette, 0..1, &options(false), &mut VerticesMut::new(&mut posed)).unwrap();
    assert!(posed[0].real().abs_diff_eq(DVec3::new(1.0, 4.0, 0.0), 3.0 * STEP));
}

#[test]
fn a_mirror_keeps_its_handedness_under_dual_quaternions() {
    let mirror = DAffine3::from_rotation_y(2.0) * DAffine3::from_scale(DVec3::new(-1.0, 2.0, 1.0));
    let scene = Scene::halfway([mirror; 2], DVec3::new(1.0, 2.0, 3.0));
    let posed =
        skin(&scene, &prepared(&scene, &[]), Skinning::DualQuaternion, 0..1, false).unwrap();
    let wanted = mirror.transform_point3(DVec3::new(1.0, 2.0, 3.0));
    assert!(posed.positions[0].real().abs_diff_eq(wanted, 2.0 * STEP));
}

#[test]
fn a_pose_that_could_leave_the_range_is_refused() {
    let far = DAffine3::from_translation(DVec3::X * 16_000.0);
    let scene = Scene::halfway([far; 2], DVec3::X * 500.0);
    let refusal = skin(&scene, &prepared(&scene, &[]), Skinning::Linear, 0..1, false).unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::OutOfRange);
}

#[test]
fn damage_to_the_header_or_the_weights_is_refused() {
    let words = prepared(&bent(), &[]);
    // The bounds of the one group, the joints of its two slots, and the first vertex's weights.
    let starts = 7 + 2 * 15;
    for index in (0..4).chain([6]).chain(starts..starts + 4).chain([starts + 20, starts + 60]) {
        let mut damaged = words.clone();
        damaged[index] ^= 0x0001_0010;
        assert!(PreparedMesh::new(&damaged).is_err(), "word {index}");
    }
    assert_eq!(
        PreparedMesh::new(&words[..words.len() - 1]).unwrap_err().kind(),
        ErrorKind::NotPrepared
    );
}

#[test]
fn the_palette_of_another_mesh_is_refused() {
    let (near, far) = (bent(), Scene::halfway([DAffine3::IDENTITY; 2], DVec3::X * 9.0));
    let (near_words, far_words) = (prepared(&near, &[]), prepared(&far, &[]));
    let mut palette = [0; mesh_palette_len(2, Skinning::Linear)];
    let palette = PreparedMesh::new(&near_words)
        .unwrap()
        .palette(&near.matrices, Skinning::Linear, &mut palette)
        .unwrap();
    let mut posed = [Vec3::ZERO];
    let refusal = PreparedMesh::new(&far_words).unwrap().skin(
        &palette,
        0..1,
        &options(false),
        &mut VerticesMut::new(&mut posed),
    );
    assert_eq!(refusal.unwrap_err().kind(), ErrorKind::LengthMismatch);
}

#[test]
fn a_joint_that_is_scaled_to_nothing_gathers_its_vertices() {
    let gone = DAffine3::from_translation(DVec3::Y) * DAffine3::from_scale(DVec3::ZERO);
    let scene = Scene::halfway([gone; 2], DVec3::ONE);
    for skinning in [Skinning::Linear, Skinning::DualQuaternion] {
        let posed = skin(&scene, &prepared(&scene, &[]), skinning, 0..1, false).unwrap();
        assert_eq!((posed.positions[0], posed.normals[0]), (Vec3::from_ints(0, 1, 0), Dir3::ZERO));
    }
}
