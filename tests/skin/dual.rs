use glam::{DAffine3, DMat3, DQuat, DVec3};
use proptest::prelude::*;
use sinew::mesh::Skinning;

use crate::common::*;
use crate::skin::scene::*;

fn about_z(degrees: f64) -> DAffine3 {
    DAffine3::from_rotation_z(degrees.to_radians())
}

#[test]
fn a_twisted_arm_keeps_its_girth() {
    let scene = Scene::halfway([DAffine3::IDENTITY, about_z(120.0)], DVec3::X);
    let radius = |skinning| scene.skin(skinning).positions[0].real().length();
    assert!((radius(Skinning::DualQuaternion) - 1.0).abs() <= STEP);
    assert!((radius(Skinning::Linear) - 0.5).abs() <= STEP);
}

#[test]
fn the_sign_of_a_quaternion_does_not_matter() {
    let turn = DQuat::from_axis_angle(DVec3::ONE.normalize(), 2.0);
    let skin = |turns: [DQuat; 2]| {
        Scene::halfway(turns.map(DAffine3::from_quat), DVec3::X).skin(Skinning::DualQuaternion)
    };
    assert_eq!(skin([turn, -turn]), skin([turn, turn]));
    // Around the whole circle, wherever the sign of a matrix's quaternion flips.
    for middle in (0..360).step_by(5).map(f64::from) {
        let scene = Scene::halfway([about_z(middle - 10.0), about_z(middle + 10.0)], DVec3::X);
        let posed = scene.skin(Skinning::DualQuaternion).positions[0].real();
        assert!(posed.abs_diff_eq(about_z(middle).transform_point3(DVec3::X), STEP), "{middle}");
    }
}

/// The textbook method in f64, unless the choice of a sign is too close to call.
pub fn exact(scene: &Scene, vertex: usize) -> Option<DAffine3> {
    let rotation = |matrix: DMat3| {
        let polar = (0..30).fold(matrix, |x, _| (x + x.inverse().transpose()) * 0.5);
        DQuat::from_mat3(&polar)
    };
    let strongest = scene.shares(vertex).reduce(|a, b| if b.1 > a.1 { b } else { a })?;
    let zero = DQuat::IDENTITY * 0.0;
    let (mut real, mut dual, mut stretch) = (zero, zero, DMat3::ZERO);
    for (matrix, share) in scene.shares(vertex) {
        let turn = rotation(matrix.matrix3);
        let side =
            Some(turn.dot(rotation(strongest.0.matrix3))).filter(|dot| dot.abs() > 1e-4)?.signum();
        real += turn * share * side;
        dual += DQuat::from_vec4(matrix.translation.extend(0.0)) * turn * share * side;
        stretch += DMat3::from_quat(turn.inverse()) * matrix.matrix3 * share;
    }
    let translation = (dual * real.conjugate()).xyz() / real.length_squared();
    Some(DAffine3::from_mat3_translation(DMat3::from_quat(real.normalize()) * stretch, translation))
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn it_matches_f64_with_stretch_applied_first(scene in any_scene()) {
        let posed = scene.skin(Skinning::DualQuaternion);
        for vertex in 0..scene.positions.len() {
            let Some(matrix) = exact(&scene, vertex) else { continue };
            let (ours, wanted) = (posed.positions[vertex].real(), matrix.transform_point3(scene.positions[vertex].real()));
            prop_assert!(ours.abs_diff_eq(wanted, 2.0 * scene.tolerance(vertex)), "{ours} for {wanted}");
            let tangent = matrix.transform_vector3(scene.tangents[vertex].real());
            prop_assert!(posed.tangents[vertex].real().angle_between(tangent) < 2e-4);
            if scene.shares(vertex).count() == 1 {
                let normal = matrix.matrix3.inverse().transpose() * scene.normals[vertex].real();
                prop_assert!(posed.normals[vertex].real().angle_between(normal) < 2e-4);
            }
        }
    }
}
