use glam::{DAffine2, DVec2};
use proptest::prelude::*;
use sinew::ErrorKind;
use sinew::math::{Affine2, Dir2, FloatEdge, Transform2, Vec2};
use sinew::mesh::*;

use crate::common::*;
use crate::skin::scene::any_weights;

const JOINTS: [[u16; 4]; 2] = [[0, 1, 2, 3], [4, 5, 6, 7]];

fn real(matrix: Affine2) -> DAffine2 {
    let column =
        |index: usize, one: f64| DVec2::from(matrix.rows.map(|row| f64::from(row[index]) / one));
    DAffine2::from_cols(column(0, 16777216.0), column(1, 16777216.0), column(2, 65536.0))
}

fn any_vec2(extent: f64) -> impl Strategy<Value = Vec2> {
    prop::array::uniform2(-extent..extent).prop_map(vec2)
}

fn any_matrix() -> impl Strategy<Value = Affine2> {
    (any_vec2(4000.0), -180.0..180.0, any_vec2(2.0)).prop_map(|(position, angle, scale)| {
        Transform2 { position, rotation: degrees(angle), scale }.to_affine().unwrap()
    })
}

fn influences(weights: &[u16; 8]) -> Influences<'_> {
    let weights = weights.as_chunks().0;
    Influences::new(&JOINTS[..1], &weights[..1])
        .unwrap()
        .with_second_set(&JOINTS[1..], &weights[1..])
        .unwrap()
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_position_is_within_a_step(matrices in prop::array::uniform8(any_matrix()), weights in any_weights(8), rest in any_vec2(4000.0)) {
        let (mut posed, mut floats) = ([Vec2::ZERO], [[0.0; 2]]);
        skin2(&matrices, &influences(&weights), &[rest], 0..1, &mut posed).unwrap();
        skin2_to_f32(&matrices, &influences(&weights), &[rest], 0..1, &mut floats).unwrap();
        let pulls = matrices.iter().zip(weights);
        let exact: DVec2 = pulls.map(|(&m, weight)| real(m).transform_point2(rest.real()) * f64::from(weight) / 65535.0).sum();
        prop_assert!(posed[0].real().abs_diff_eq(exact, STEP));
        prop_assert_eq!(floats[0], posed[0].to_f32());
    }

    #[test]
    fn joints_that_agree_act_exactly_as_one(matrix in any_matrix(), weights in any_weights(8), rest in any_vec2(4000.0)) {
        let mut posed = [Vec2::ZERO];
        skin2(&[matrix; 8], &influences(&weights), &[rest], 0..1, &mut posed).unwrap();
        prop_assert_eq!(posed[0], matrix.transform_point(rest));
    }

    #[test]
    fn directions_follow_the_matrix_and_its_inverse_transpose(matrix in any_matrix(), weights in any_weights(4), angle in -180.0..180.0) {
        let (rest, linear) = ([Dir2::from_angle(degrees(angle))], real(matrix).matrix2);
        prop_assume!(linear.determinant().abs() > 0.01);
        let (mut tangent, mut normal) = ([Dir2::ZERO], [Dir2::ZERO]);
        skin2_tangents(&[matrix; 8], &influences(&weights), &rest, 0..1, &mut tangent).unwrap();
        skin2_normals(&[matrix; 8], &influences(&weights), &rest, 0..1, &mut normal).unwrap();
        for (ours, map) in [(tangent[0], linear), (normal[0], linear.inverse().transpose())] {
            let exact = (map * DVec2::from(rest[0].to_f64())).normalize();
            prop_assert!(DVec2::from(ours.to_f64()).abs_diff_eq(exact, 1e-6));
        }
    }

    #[test]
    fn wild_input_is_refused_or_gives_a_point_in_range(
        rows in prop::array::uniform2(prop::array::uniform3(wild_bits())),
        bits in prop::array::uniform2(wild_bits()),
        weights in prop_oneof![any_weights(8), any::<[u16; 8]>()],
    ) {
        let (matrices, mut posed) = ([Affine2 { rows }; 8], [Vec2::ZERO]);
        let _ = skin2(&matrices, &influences(&weights), &[Vec2::from_bits(bits)], 0..1, &mut posed);
        prop_assert!(posed[0].in_range());
        let turned = skin2_normals(&matrices, &influences(&weights), &[Dir2::from_bits(bits)], 0..1, &mut [Dir2::ZERO]);
        prop_assert_eq!(turned.is_ok(), weights.map(u32::from).iter().sum::<u32>() == 65535);
    }
}

#[test]
fn lengths_ranges_and_joints_are_checked() {
    let (weights, rest) = ([0, FULL_WEIGHT, 0, 0, 0, 0, 0, 0], [Vec2::ZERO]);
    let fault = |joints, range, out: &mut [Vec2]| {
        skin2(&vec![Affine2::IDENTITY; joints], &influences(&weights), &rest, range, out)
            .unwrap_err()
            .to_string()
    };
    assert_eq!(fault(2, 0..1, &mut []), format!("out: {}", ErrorKind::LengthMismatch));
    assert_eq!(fault(2, 1..2, &mut [Vec2::ZERO]), format!("range: {}", ErrorKind::IndexOutOfRange));
    assert_eq!(
        fault(1, 0..1, &mut [Vec2::ZERO]),
        format!("joint of vertex 0: {}", ErrorKind::IndexOutOfRange)
    );
}
