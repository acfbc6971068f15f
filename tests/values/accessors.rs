//! Operators and views that no larger job happens to use.

use sinew::StreamMut;
use sinew::math::{Affine3, Fx, Vec2};
use sinew::mesh::{InfluencesMut, Palette, Skinning, Uv, palette_len};

use crate::common::*;

#[test]
fn checked_vector_arithmetic_refuses_what_would_saturate() {
    let (small, huge) = (vec2([1.5, -2.0]), Vec2::splat(Fx::MAX));
    assert_eq!(
        [small.checked_add(small), small.checked_mul(fx(2.0))],
        [Some(vec2([3.0, -4.0])); 2]
    );
    assert_eq!(small.checked_div(fx(0.5)).and_then(|twice| twice.checked_sub(small)), Some(small));
    let past = [huge.checked_add(small), huge.checked_sub(small), huge.checked_mul(fx(2.0))];
    assert_eq!((past, small.checked_div(Fx::ZERO)), ([None; 3], None));
}

#[test]
fn a_share_becomes_a_q16_coordinate_that_is_capped() {
    assert_eq!(Uv::from_fx(fx(0.25), Fx::ONE), Uv::new(16384, 65535));
}

#[test]
fn a_palette_tells_its_joints_and_its_kind() {
    for skinning in [Skinning::Linear, Skinning::DualQuaternion] {
        let mut words = [0; palette_len(2)];
        let palette = Palette::new(&[Affine3::IDENTITY; 2], skinning, &mut words).unwrap();
        assert_eq!((palette.joint_count(), palette.skinning()), (2, skinning));
    }
}

#[test]
fn interleaved_influences_can_be_read_back() {
    let mut vertices = [([4_u16, 9, 0, 0], [5535_u16, 60000, 0, 0])];
    let fields = StreamMut::of_two_fields(&mut vertices, |vertex| (&mut vertex.0, &mut vertex.1));
    let (joints, weights) = fields.unwrap();
    let out = InfluencesMut::new(joints, weights).unwrap();
    assert_eq!(out.as_influences().strongest(0).map(|pull| pull.joint), Some(9));
}
