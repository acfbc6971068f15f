//! The exports, called as C would.
#![allow(clippy::undocumented_unsafe_blocks)]

use std::mem::{transmute, zeroed};
use std::ptr::{null, null_mut};

use sinew::ErrorKind;
use sinew::ffi::base::*;
use sinew::ffi::image::png::*;
use sinew::ffi::mesh::flat::{builders::*, encoding::*};
use sinew::ffi::mesh::views::{sinew_influences, sinew_influences_mut};
use sinew::math::{Affine2, Angle, Fx};
use sinew::mesh::{FlatCounts, Ribbon, RingBias, RingOptions, SetupBone2, SetupPose2};

use crate::flat::buffers::{Buffers, HEXAGON, MOUTH};

const NO_ERROR: *mut sinew_error = null_mut();

const C_MOUTH: sinew_ring = sinew_ring {
    hull: HEXAGON.as_ptr(),
    hull_count: 6,
    control_angles: null(),
    control_count: 1,
    joints: null(),
    joint_count: 0,
    size: MOUTH.size,
    center: MOUTH.center,
    inner: MOUTH.inner,
    reserved: 0,
};

fn packed<T>(elements: &mut [T]) -> sinew_stream_mut {
    sinew_stream_mut { data: elements.as_mut_ptr().cast(), stride: 0 }
}

fn room(mesh: &mut Buffers) -> sinew_flat_mesh_mut {
    let (joints, weights) = (packed(&mut mesh.joints), packed(&mut mesh.weights));
    sinew_flat_mesh_mut {
        positions: packed(&mut mesh.positions),
        uvs: packed(&mut mesh.uvs),
        influences: sinew_influences_mut { joints, weights, ..unsafe { zeroed() } },
        vertex_capacity: mesh.uvs.len(),
        indices: mesh.triangles.as_mut_ptr().cast(),
        triangle_capacity: mesh.triangles.len(),
    }
}

#[test]
fn the_builders_give_the_bits_of_the_rust_calls() {
    let bias = RingBias { axis: Angle::ZERO, ramp_start: -Fx::ONE, ramp_end: Fx::ONE };
    let mut ring = Buffers::new(sinew_ring_vertices_len(6, 1), sinew_ring_triangles_len(6, 1));
    let mut ribbon = Buffers::new(sinew_ribbon_vertices_len(5), sinew_ribbon_triangles_len(5));
    let mut counts = FlatCounts::default();
    unsafe {
        let mut options: sinew_ring_options = zeroed();
        assert_eq!(sinew_ring_options_init(&mut options, size_of_val(&options)), SINEW_OK);
        (options.cover_corners, options.biased, options.bias) = (1, 1, bias);
        assert_eq!(
            sinew_ring_build(&C_MOUTH, &options, &room(&mut ring), &mut counts, NO_ERROR),
            SINEW_OK
        );
        let tail = sinew_ribbon {
            joints: null(),
            joint_count: 0,
            size: MOUTH.size,
            rows: 5,
            control_count: 2,
            reserved: [0; 2],
        };
        assert_eq!(sinew_ribbon_build(&tail, &room(&mut ribbon), null_mut(), NO_ERROR), SINEW_OK);
    }
    let mut options = RingOptions::new();
    (options.cover_corners, options.bias) = (true, Some(bias));
    (ring.hull_count, ribbon.hull_count) = (counts.hull_count as usize, 10);
    assert_eq!(Ok(ring), Buffers::ring(&MOUTH, &options));
    assert_eq!(Ok(ribbon), Buffers::ribbon(&Ribbon::new(MOUTH.size, 5, 2)));
}

#[test]
fn bad_buffers_are_refused() {
    let mut mesh = Buffers::new(19, 30);
    let good = room(&mut mesh);
    let refusal = |ring, mesh| {
        ErrorKind::from_code(unsafe {
            sinew_ring_build(&ring, null(), &mesh, null_mut(), NO_ERROR)
        })
    };
    assert_eq!(
        refusal(C_MOUTH, sinew_flat_mesh_mut { uvs: good.positions, ..good }),
        Some(ErrorKind::Overlap)
    );
    assert_eq!(
        refusal(C_MOUTH, sinew_flat_mesh_mut { triangle_capacity: 29, ..good }),
        Some(ErrorKind::BufferTooSmall)
    );
    assert_eq!(
        refusal(sinew_ring { control_count: 2, ..C_MOUTH }, good),
        Some(ErrorKind::NullPointer)
    );
    assert_eq!(
        refusal(sinew_ring { control_count: 0, ..C_MOUTH }, good),
        Some(ErrorKind::NoControl)
    );
    assert_eq!(mesh, Buffers::new(19, 30));
}

#[test]
fn vertices_go_to_words_and_back() {
    let (mut mesh, mut back) =
        (Buffers::ring(&MOUTH, &RingOptions::new()).unwrap(), Buffers::new(19, 0));
    let bones = [4, 2].map(|index| SetupBone2::new(index, Affine2::from_translation(MOUTH.center)));
    let setup =
        sinew_setup_pose2 { bones: bones.as_ptr(), bone_count: 2, placement: Affine2::IDENTITY };
    let mut words = vec![0; sinew_weighted_vertices_len(19, 25)];
    let (from, to, [mut len, mut counted, mut decoded]) =
        (room(&mut mesh), room(&mut back), [0; 3]);
    let statuses = unsafe {
        let positions = transmute::<sinew_stream_mut, sinew_stream>(from.positions);
        let influences = transmute::<sinew_influences_mut, sinew_influences>(from.influences);
        [
            sinew_weighted_vertices_encode(
                &positions,
                &influences,
                19,
                &setup,
                words.as_mut_ptr(),
                words.len(),
                &mut len,
                NO_ERROR,
            ),
            sinew_weighted_vertices_count(words.as_ptr(), len, &mut counted, NO_ERROR),
            sinew_weighted_vertices_decode(
                words.as_ptr(),
                len,
                &setup,
                &to.positions,
                &to.influences,
                19,
                &mut decoded,
                NO_ERROR,
            ),
            sinew_weighted_vertices_count(words.as_ptr(), len - 1, &mut counted, NO_ERROR),
        ]
    };
    assert_eq!(
        (statuses, counted, decoded),
        ([SINEW_OK, SINEW_OK, SINEW_OK, ErrorKind::RunLengths.code()], 19, 19)
    );
    assert_eq!(
        Ok(words),
        crate::flat::encoding::encode(&mesh, &SetupPose2::new(Affine2::IDENTITY, &bones).unwrap())
    );
    assert_eq!(
        (back.positions, back.joints, back.weights),
        (mesh.positions, mesh.joints, mesh.weights)
    );
}

#[test]
fn a_png_header_is_read() {
    let (bytes, mut header) = (crate::flat::png_header::sample(), sinew_png_header::default());
    let mut parse =
        |len| unsafe { sinew_png_header_parse(bytes.as_ptr(), len, &mut header, NO_ERROR) };
    assert_eq!([parse(26), parse(25)], [SINEW_OK, ErrorKind::PngTooShort.code()]);
    assert_eq!(
        [header.width, header.height, header.bit_depth, header.color_type, header.has_alpha],
        [300, 2, 8, 4, 1]
    );
}

#[test]
fn the_sizing_macros_match_their_functions() {
    let ring = |len: extern "C" fn(usize, u32) -> usize| {
        (len(1, 0) - len(0, 0), len(0, 0), len(0, 1) - len(0, 0))
    };
    let (per_point, base, corners) = ring(sinew_ring_vertices_len);
    let (per_edge, _, corner_triangles) = ring(sinew_ring_triangles_len);
    let definitions = [
        format!(
            "RING_VERTICES_LEN(hull_count, cover_corners) ((hull_count) * {per_point} + {base} + (cover_corners) * {corners})"
        ),
        format!(
            "RING_TRIANGLES_LEN(hull_count, cover_corners) ((hull_count) * {per_edge} + (cover_corners) * {corner_triangles})"
        ),
        format!("RIBBON_VERTICES_LEN(rows) ((rows) * {})", sinew_ribbon_vertices_len(1)),
        format!("RIBBON_TRIANGLES_LEN(rows) (((rows) - 1) * {})", sinew_ribbon_triangles_len(2)),
        format!("((vertex_count) + (influence_count) * {})", sinew_weighted_vertices_len(0, 1)),
    ];
    for definition in definitions {
        assert!(include_str!("../../include/sinew.h").contains(&definition), "{definition}");
    }
}
