#![allow(clippy::undocumented_unsafe_blocks)]

use std::ptr::{null, null_mut};

use sinew::ErrorKind;
use sinew::ffi::base::*;
use sinew::ffi::mesh::skin::{clean::*, planar::*, spatial::*};
use sinew::ffi::mesh::views::sinew_influences;
use sinew::math::{Affine2, Affine3, Dir3, Vec2, Vec3};
use sinew::mesh::Influence;

const NONE: sinew_stream = sinew_stream { data: null(), stride: 0 };

fn packed<T>(elements: &[T]) -> sinew_stream {
    sinew_stream { data: elements.as_ptr().cast(), stride: 0 }
}

/// Twenty vertices, each a fifth on joint 1.
fn influences() -> sinew_influences {
    let (joints, weights) =
        (packed(&[[0_u16, 1, 0, 0]; 20]), packed(&[[52428_u16, 13107, 0, 0]; 20]));
    sinew_influences { joints, weights, second_joints: NONE, second_weights: NONE }
}

#[test]
fn a_range_is_skinned_into_an_interleaved_float_buffer() {
    let world = [Affine3::IDENTITY, Affine3::from_translation(Vec3::from_ints(0, 5, 0))];
    let positions: Vec<_> = (0..20).map(|x| Vec3::from_ints(x, 0, 0)).collect();
    let rest = sinew_vertices {
        positions: packed(&positions),
        normals: packed(&[Dir3::Z; 20]),
        tangents: NONE,
    };
    let (mut palette, mut gpu) = (vec![0; sinew_palette_len(2)], [[0.0_f32; 6]; 17]);
    let start = gpu.as_mut_ptr().cast::<f32>();
    let field = |offset| sinew_stream_mut { data: start.wrapping_add(offset).cast(), stride: 24 };
    let absent = sinew_stream_mut { data: null_mut(), stride: 0 };
    let out = sinew_vertices_mut { positions: field(0), normals: field(3), tangents: absent };
    let skin = |palette: &[u32], first, out| unsafe {
        sinew_skin3_to_f32(
            palette.as_ptr(),
            palette.len(),
            &influences(),
            &rest,
            20,
            first,
            17,
            null(),
            &out,
            null_mut(),
        )
    };
    let prepare = |palette: &mut [u32], skinning| unsafe {
        sinew_palette_prepare(
            world.as_ptr(),
            null(),
            2,
            skinning,
            palette.as_mut_ptr(),
            palette.len(),
            null_mut(),
        )
    };

    assert_eq!(skin(&palette, 3, out), ErrorKind::NotPrepared.code());
    assert_eq!(prepare(&mut palette, 2), ErrorKind::UnknownConstant.code());
    assert_eq!(prepare(&mut palette, SINEW_SKINNING_LINEAR), SINEW_OK);
    assert_eq!(skin(&palette, usize::MAX, out), ErrorKind::IndexOutOfRange.code());
    assert_eq!(
        skin(&palette, 3, sinew_vertices_mut { normals: field(2), ..out }),
        ErrorKind::Overlap.code()
    );
    assert_eq!(
        skin(&palette, 3, sinew_vertices_mut { normals: absent, tangents: field(3), ..out }),
        ErrorKind::LengthMismatch.code()
    );
    assert_eq!(skin(&palette, 3, out), SINEW_OK);
    assert_eq!(gpu, std::array::from_fn(|index| [index as f32 + 3.0, 1.0, 0.0, 0.0, 0.0, 1.0]));
}

#[test]
fn the_sizing_macro_is_the_sizing_function() {
    let (each, fixed) = (sinew_palette_len(1) - sinew_palette_len(0), sinew_palette_len(0));
    assert_eq!(sinew_palette_len(1000), 1000 * each + fixed);
    let wanted =
        format!("#define SINEW_PALETTE_LEN(joint_count) ({each}u * (joint_count) + {fixed}u)");
    assert!(include_str!("../../src/ffi/mesh/skin/spatial.h").contains(&wanted));
}

#[test]
fn a_flat_mesh_is_skinned() {
    let matrices = [Affine2::IDENTITY, Affine2::from_translation(Vec2::from_ints(0, 5))];
    let mut posed = [Vec2::ZERO; 2];
    let out = sinew_stream_mut { data: posed.as_mut_ptr().cast(), stride: 0 };
    let skin = |joints| unsafe {
        sinew_skin2(
            matrices.as_ptr(),
            joints,
            &influences(),
            &packed(&[Vec2::ONE; 20]),
            20,
            18,
            2,
            &out,
            null_mut(),
        )
    };
    assert_eq!([skin(1), skin(2)], [ErrorKind::IndexOutOfRange.code(), SINEW_OK]);
    assert_eq!(posed, [Vec2::from_ints(1, 2); 2]);
}

#[test]
fn influences_are_cleaned() {
    let raw = [3, 1].map(|joint| Influence { joint, weight: 7 });
    let (mut out, mut joints, mut weights, mut kept) = ([Influence::default()], [0; 2], [0; 2], 0);
    unsafe {
        assert_eq!(
            sinew_influences_clean(raw.as_ptr(), 2, out.as_mut_ptr(), 1, &mut kept, null_mut()),
            SINEW_OK
        );
        let mut bytes = |count| {
            sinew_influences_clean_u8(
                raw.as_ptr(),
                count,
                joints.as_mut_ptr(),
                weights.as_mut_ptr(),
                2,
                null_mut(),
                null_mut(),
            )
        };
        assert_eq!([bytes(0), bytes(2)], [ErrorKind::NoWeight.code(), SINEW_OK]);
    }
    assert_eq!((out, kept), ([Influence { joint: 1, weight: 65535 }], 1));
    assert_eq!((joints, weights), ([1, 3], [128, 127]));
}
