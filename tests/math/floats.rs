use glam::{Mat4, Quat as FloatQuat};
use sinew::ErrorKind::*;
use sinew::math::*;

#[test]
fn bad_floats_are_refused_by_cause() {
    assert_eq!(Fx::from_f32(f32::NAN).unwrap_err().kind(), NotFinite);
    assert_eq!(Fx::from_f32(32768.0).unwrap_err().kind(), OutOfRange);
    assert_eq!(Vec3::from_f32([0.0, 16384.0, 0.0]).unwrap_err().kind(), OutOfRange);
    assert_eq!(Quat::from_f32([0.0; 4]).unwrap_err().kind(), ZeroLength);
    assert_eq!(Dir3::from_f64([1e300, 0.0, 0.0]), Ok(Dir3::X));
    let projection = Mat4::perspective_rh(1.0, 1.0, 0.1, 10.0).to_cols_array();
    assert_eq!(
        Affine3::from_f32(projection, MatrixOrder::ColumnMajor).unwrap_err().kind(),
        NotAffine
    );
}

#[test]
fn both_matrix_orders_give_one_map() {
    let matrix =
        Mat4::from_rotation_translation(FloatQuat::from_rotation_z(0.5), glam::vec3(1.0, 2.0, 3.0));
    let ours = Affine3::from_f32(matrix.to_cols_array(), MatrixOrder::ColumnMajor).unwrap();
    assert_eq!(ours.translation(), Vec3::from_ints(1, 2, 3));
    assert_eq!(
        Affine3::from_f32(matrix.transpose().to_cols_array(), MatrixOrder::RowMajor),
        Ok(ours)
    );
    assert!(
        Mat4::from_cols_array(&ours.to_f32(MatrixOrder::ColumnMajor)).abs_diff_eq(matrix, 1e-7)
    );
    assert_eq!(Affine3::try_from(mint::ColumnMatrix4::from(ours)), Ok(ours));
}

#[test]
fn a_stream_converts_whole_or_not_at_all() {
    let mut out = [Vec2::ONE; 2];
    let error =
        stream_from_f32::<Vec2>((&[[2.0, 3.0], [f32::INFINITY, 0.0]]).into(), (&mut out).into())
            .unwrap_err();
    assert_eq!(
        (error.to_string().as_str(), out),
        ("element 1: a number is NaN or infinite", [Vec2::ONE; 2])
    );
    let floats = [[2.0, 3.0], [-0.25, 0.0]];
    stream_from_f32::<Vec2>((&floats).into(), (&mut out).into()).unwrap();
    let mut back = [[0.0; 2]; 2];
    stream_to_f32::<Vec2>((&out).into(), (&mut back).into()).unwrap();
    assert_eq!(back, floats);
}

#[test]
fn other_crates_quaternions_keep_their_component_order() {
    let ours = Quat::from_f32([0.0, 0.0, 0.6, 0.8]).unwrap();
    assert_eq!(Quat::try_from(micromath::Quaternion::new(0.8, 0.0, 0.0, 0.6)), Ok(ours));
    assert_eq!(Quat::try_from(mint::Quaternion { s: 0.8, v: [0.0, 0.0, 0.6].into() }), Ok(ours));
    assert!((micromath::Quaternion::from(ours).w() - 0.8).abs() < 1e-6);
    assert_eq!(micromath::vector::F32x3::from(Vec3::from_ints(1, 2, 3)).z, 3.0);
    assert!(Vec3::try_from(mint::Point3 { x: f32::NAN, y: 0.0, z: 0.0 }).is_err());
}

#[test]
fn a_rotation_comes_back_from_f64_with_its_very_bits() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut moved_by_normalising = 0;
    for _ in 0..1000 {
        let [a, b] =
            [(); 2].map(|()| Quat::from_f64([(); 4].map(|()| random.f64() - 0.5)).unwrap());
        let product = a * b;
        assert_eq!(Quat::from_f64(product.to_f64()), Ok(product));
        moved_by_normalising +=
            usize::from(Quat::from_f64(product.to_f64().map(|v| 2.0 * v)) != Ok(product));
    }
    assert!(moved_by_normalising > 100, "the case is common: {moved_by_normalising}");
}

#[test]
fn an_f32_rotation_is_normalised_in_either_width() {
    let part = 0.5_f32.sqrt().next_up();
    let wanted = (f64::from(1 << 30) * 0.5_f64.sqrt()).round() as i32;
    let floats = [0.0, 0.0, part, part];
    assert_eq!(Quat::from_f32(floats).unwrap().to_bits(), [0, 0, wanted, wanted]);
    assert_eq!(Quat::from_f64(floats.map(f64::from)), Quat::from_f32(floats));
}
