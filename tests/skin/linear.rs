use glam::{DAffine3, DVec3};
use proptest::prelude::*;
use sinew::ErrorKind;
use sinew::math::{Affine3, Dir3, Fx, Vec3};
use sinew::mesh::*;

use crate::common::*;
use crate::skin::scene::*;

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn positions_keep_the_stated_accuracy(scene in any_scene()) {
        for (vertex, posed) in scene.skin(Skinning::Linear).positions.iter().enumerate() {
            let rest = scene.positions[vertex].real();
            let exact: DVec3 = scene.shares(vertex).map(|(matrix, share)| matrix.transform_point3(rest) * share).sum();
            prop_assert!(posed.real().abs_diff_eq(exact, scene.tolerance(vertex)), "{posed:?} for {exact}");
        }
    }

    #[test]
    fn tangents_follow_the_matrix_and_normals_its_inverse_transpose(scene in any_scene()) {
        let posed = scene.skin(Skinning::Linear);
        for vertex in 0..scene.positions.len() {
            let (mut normal, mut tangent) = (DVec3::ZERO, DVec3::ZERO);
            let size = |matrix: glam::DMat3| matrix.to_cols_array().iter().map(|f| f * f).sum::<f64>().sqrt();
            for (DAffine3 { matrix3: matrix, .. }, share) in scene.shares(vertex) {
                let inverse = matrix.inverse().transpose();
                normal += inverse * scene.normals[vertex].real() * share * size(matrix) / size(inverse);
                tangent += matrix * scene.tangents[vertex].real() * share;
            }
            let scale = size(scene.matrices[0].real().matrix3);
            for (ours, exact) in [(posed.normals[vertex], normal), (posed.tangents[vertex], tangent)] {
                prop_assert!((ours.real().length() - 1.0).abs() < 2e-4);
                if exact.length() > 0.1 * scale {
                    prop_assert!(ours.real().angle_between(exact) < 2e-4, "{ours:?} for {exact}");
                }
            }
        }
    }

    #[test]
    fn identity_joints_do_not_move_a_vertex_whatever_the_others_do(
        mut scene in any_scene(),
        far in any_point(16383.9),
        skinning in prop::sample::select(vec![Skinning::Linear, Skinning::DualQuaternion]),
    ) {
        scene.matrices.splice(..0, [Affine3::IDENTITY; JOINTS as usize]);
        scene.positions[0] = vec3(far);
        prop_assert_eq!(scene.skin(skinning).positions, scene.positions);
    }

    #[test]
    fn a_pose_and_its_inverse_bind_matrices_equal_their_products(mut scene in any_scene(), bind in any_matrix(1.0, false)) {
        let (world, inverse_bind) = (scene.matrices.clone(), [affine3(bind); JOINTS as usize]);
        let mut words = [0; palette_len(JOINTS as usize)];
        scene.matrices = world.iter().map(|&matrix| matrix * inverse_bind[0]).collect();
        prop_assume!(Palette::from_pose(&world, &inverse_bind, Skinning::Linear, &mut words).is_ok());
        let all = 0..scene.positions.len();
        prop_assert_eq!(scene.try_skin(&words, all.clone(), false), scene.try_skin(&scene.palette(Skinning::Linear), all, false));
    }
}

#[test]
fn a_mirror_keeps_normals_outside_and_axes_exact() {
    for scale in [DVec3::new(-1.0, 1.0, 1.0), DVec3::new(-2.0, 3.0, 1.0)] {
        for skinning in [Skinning::Linear, Skinning::DualQuaternion] {
            let posed = Scene::halfway([DAffine3::from_scale(scale); 2], DVec3::ONE).skin(skinning);
            assert_eq!(posed.positions, [vec3(scale)]);
            assert!(posed.normals[0].real().abs_diff_eq(DVec3::NEG_X, 2e-4));
            assert!(posed.tangents[0].real().abs_diff_eq(DVec3::Y, 2e-4));
        }
    }
    let still = Scene::halfway([DAffine3::IDENTITY; 2], DVec3::ONE).skin(Skinning::Linear);
    assert_eq!((still.normals[0], still.tangents[0]), (Dir3::X, Dir3::Y));
}

#[test]
fn a_long_direction_comes_out_at_length_1() {
    // The largest factors that a palette holds at one scale, all pulling one way.
    let matrix = Affine3 { rows: [[33_000_000, 33_000_000, 33_000_000, 0]; 3] };
    let (mut words, long) = ([0; palette_len(1)], [Dir3::from_bits([1_230_000_000; 3]); 8]);
    let palette = Palette::new(&[matrix], Skinning::Linear, &mut words).unwrap();
    let influences = Influences::new(&[[0; 4]; 8], &[[65535, 0, 0, 0]; 8]).unwrap();
    let rest = Vertices::new(&[Vec3::ZERO; 8]).with_tangents(&long);
    for force_scalar in [false, true] {
        let (mut options, mut posed) = (Skin3Options::new(), ([Vec3::ZERO; 8], [Dir3::X; 8]));
        options.force_scalar = force_scalar;
        let out = &mut VerticesMut::new(&mut posed.0).with_tangents(&mut posed.1);
        skin3(&palette, &influences, &rest, 0..8, &options, out).unwrap();
        assert!(posed.1.iter().all(|way| way.real().abs_diff_eq(DVec3::ONE.normalize(), 2e-4)));
    }
}

#[test]
fn a_joint_scaled_to_nothing_hides_its_vertices() {
    let hidden = DAffine3::from_translation(DVec3::Z) * DAffine3::from_scale(DVec3::ZERO);
    for skinning in [Skinning::Linear, Skinning::DualQuaternion] {
        let posed = Scene::halfway([hidden; 2], DVec3::ONE).skin(skinning);
        assert_eq!((posed.positions[0], posed.normals[0]), (vec3(DVec3::Z), Dir3::ZERO));
    }
}

#[test]
fn each_fault_names_its_vertex_on_every_path() {
    let moved = DAffine3::from_translation(DVec3::X * 100.0);
    let mut good = Scene::halfway([moved; 2], DVec3::ONE);
    for list in [&mut good.joints[0], &mut good.weights[0]] {
        *list = list.repeat(64);
    }
    (good.positions, good.normals, good.tangents) = (good.positions.repeat(64), vec![], vec![]);
    type Spoil = fn(&mut Scene);
    let faults: [(Spoil, _); 6] = [
        (|scene| scene.joints[0][41][1] = 2, Some(ErrorKind::IndexOutOfRange)),
        (|scene| scene.joints[0][41][3] = 65535, None),
        (|scene| scene.weights[0][41][2] = 1, Some(ErrorKind::WeightSum)),
        (|scene| scene.weights[0][41] = [65535, 65535, 1, 0], Some(ErrorKind::WeightSum)),
        (|scene| scene.positions[41].x = Fx::from_int(-16384), Some(ErrorKind::OutOfRange)),
        (|scene| scene.positions[41].x = Fx::from_int(16300), Some(ErrorKind::OutOfRange)),
    ];
    for (spoil, kind) in faults {
        let mut scene = good.clone();
        spoil(&mut scene);
        for force_scalar in [false, true] {
            let error = scene.try_skin(&scene.palette(Skinning::Linear), 3..64, force_scalar).err();
            assert_eq!(
                error.map(|error| (error.kind(), error.index())),
                kind.map(|kind| (kind, Some(41)))
            );
        }
    }
}

#[test]
fn a_palette_refuses_what_it_cannot_hold() {
    let prepare = |matrices: &[Affine3], len| {
        Palette::new(matrices, Skinning::Linear, &mut vec![0; len]).err().unwrap()
    };
    assert_eq!(prepare(&[], 100).kind(), ErrorKind::Empty);
    assert_eq!(prepare(&[Affine3::IDENTITY], palette_len(1) - 1).kind(), ErrorKind::BufferTooSmall);
    let far = Affine3::from_translation(Vec3::from_ints(16384, 0, 0));
    for wild in [far, affine3(DAffine3::from_scale(DVec3::splat(127.5)))] {
        let error = prepare(&[Affine3::IDENTITY, wild], palette_len(2));
        assert_eq!((error.kind(), error.index()), (ErrorKind::OutOfRange, Some(1)));
    }
    assert_eq!(Palette::from_words(&[0; 200]).unwrap_err().kind(), ErrorKind::NotPrepared);
}
