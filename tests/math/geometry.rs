use glam::{DAffine2, DAffine3, DQuat, DVec2, DVec3};
use proptest::array::{uniform3, uniform4};
use proptest::prelude::*;
use sinew::math::*;

use crate::common::*;

fn any_scale() -> impl Strategy<Value = DVec3> {
    uniform3((0.1..8.0, any::<bool>()))
        .prop_map(|axes| axes.map(|(size, flip): (f64, _)| if flip { -size } else { size }).into())
}

fn any_transform() -> impl Strategy<Value = Transform3> {
    (any_point(100.0), any_rotation(), any_scale()).prop_map(|(position, rotation, scale)| {
        Transform3::from_position(vec3(position))
            .with_rotation(quat(rotation))
            .with_scale(vec3(scale))
    })
}

pub fn exact_matrix(t: &Transform3) -> DAffine3 {
    DAffine3::from_scale_rotation_translation(t.scale.real(), t.rotation.real(), t.position.real())
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn vectors_of_any_size_match_f64(a in uniform3(wild_bits()), b in uniform3(wild_bits())) {
        let (a, b) = (Vec3::from_bits(a), Vec3::from_bits(b));
        let (x, y) = (a.real(), b.real());
        prop_assert!((a.length().real() - x.length().min(32768.0)).abs() <= STEP);
        prop_assert!((a.dot(b).real() - x.dot(y).clamp(-32768.0, 32768.0)).abs() <= STEP);
        let cross = x.cross(y).clamp(DVec3::splat(-32768.0), DVec3::splat(32768.0));
        prop_assert!(a.cross(b).real().abs_diff_eq(cross, STEP));
        prop_assert!(a.direction().unwrap_or_default().real().abs_diff_eq(x.normalize_or_zero(), 1e-8));
    }

    #[test]
    fn rotations_match_f64(a in any_rotation(), b in any_rotation(), point in any_point(9000.0), t in 0.0..1.0) {
        let (p, q, point, t) = (quat(a), quat(b), vec3(point), fx(t));
        prop_assert!(turn_between((p * q).real(), a * b) < 1e-8);
        prop_assert!((p * point).real().distance(a * point.real()) < 1e-4);
        let (axis, angle) = p.to_axis_angle();
        prop_assert!(turn_between(Quat::from_axis_angle(axis, angle).real(), a) < 1e-6);
        prop_assert!(turn_between(p.slerp(q, t).real(), a.slerp(b, t.real())) < 2e-6);
    }

    #[test]
    fn arcs_hold_near_a_half_turn(from in any_direction(), aside in any_direction(), power in -9.0..1.0, flip: bool) {
        let to = (if flip { -from } else { from } + aside * 10f64.powf(power)).normalize();
        let arc = Quat::from_arc(dir3(from), dir3(to)).unwrap();
        prop_assert!((arc.real() * from).distance(to) < 3e-7);
        prop_assert!((dir3(from).angle_to(dir3(to)).real() - from.cross(to).length().atan2(from.dot(to))).abs() < 1e-6);
    }

    #[test]
    fn matrices_match_f64(a in any_transform(), b in any_transform(), point in any_point(50.0)) {
        let (m, n, point) = (a.to_affine().unwrap(), b.to_affine().unwrap(), vec3(point));
        prop_assert!(m.real().abs_diff_eq(exact_matrix(&a), 1e-7));
        prop_assert!((m * n).real().abs_diff_eq(m.real() * n.real(), STEP));
        prop_assert!(m.transform_point(point).real().abs_diff_eq(m.real().transform_point3(point.real()), STEP));
        let inverse = m.inverse().unwrap().real();
        prop_assert!(inverse.matrix3.abs_diff_eq(m.real().inverse().matrix3, 2e-6));
        prop_assert!(inverse.transform_point3(a.position.real()).length() < 8.0 * STEP);
        prop_assert_eq!(m.is_mirrored(), m.real().matrix3.determinant() < 0.0);
        prop_assert!(exact_matrix(&Transform3::from_affine(&m).unwrap()).abs_diff_eq(m.real(), STEP));
    }

    #[test]
    fn plane_matrices_match_f64(at in any_point(100.0), scale in any_scale(), point in any_point(50.0)) {
        let placed = Transform2::from_position(vec2(at.truncate())).with_rotation(degrees(at.z * 4.0)).with_scale(vec2(scale.truncate()));
        let exact = DAffine2::from_scale_angle_translation(placed.scale.real(), placed.rotation.real(), placed.position.real());
        let (matrix, point) = (placed.to_affine().unwrap(), vec2(point.truncate()));
        prop_assert!(matrix.transform_point(point).real().abs_diff_eq(exact.transform_point2(point.real()), STEP));
        let back = matrix.inverse().unwrap().transform_point(point).real();
        prop_assert!(back.abs_diff_eq(exact.inverse().transform_point2(point.real()), 1e-3));
        let turned = DVec2::from_angle(placed.rotation.real()).rotate(point.real());
        prop_assert!(point.rotated(placed.rotation).real().abs_diff_eq(turned, STEP));
    }

    /// Overflow checks are on, so this also shows that nothing wraps.
    #[test]
    fn any_bits_give_a_consistent_answer(a in uniform4(wild_bits()), b in uniform4(wild_bits()), rows in uniform3(uniform4(wild_bits()))) {
        let (p, q, m) = (Quat::from_bits(a), Quat::from_bits(b), Affine3 { rows });
        let (point, direction) = (Vec3::from_bits([a[0], a[1], b[2]]), Dir3::from_bits([b[0], b[1], a[2]]));
        prop_assert!(p.checked_mul(q).is_none_or(|product| product == p * q));
        prop_assert!(p.slerp(q, point.x).is_unit());
        prop_assert!(p.to_axis_angle().1 <= Angle::HALF_TURN && direction.angle_to(p * direction) <= Angle::HALF_TURN);
        prop_assert!(m.checked_mul(&m).is_none_or(|product| product == m * m));
        prop_assert!(m.checked_transform_point(point).is_none_or(|moved| moved == m.transform_point(point)));
        prop_assert!(m.inverse().is_none_or(|inverse| inverse.translation().in_range()));
        prop_assert!(Transform3::from_affine(&m).ok().is_none_or(|placed| placed.rotation.is_unit()));
    }
}

#[test]
fn a_flat_matrix_has_no_inverse() {
    let flat = affine3(DAffine3::from_scale_rotation_translation(
        DVec3::new(1.0, 0.0, 1.0),
        DQuat::IDENTITY,
        DVec3::ONE,
    ));
    assert_eq!(flat.inverse(), None);
    assert_eq!(Transform3::from_affine(&flat).unwrap_err().kind(), sinew::ErrorKind::Singular);
}
