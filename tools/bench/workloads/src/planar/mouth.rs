//! The calls of `examples/c/talking_mouth.c`, through the C ABI, for their flash and their stack.

use core::array::from_fn;
use core::hint::black_box;
use core::ptr::{null, null_mut};

use sinew::ffi::base::{SINEW_OK, sinew_stream, sinew_stream_mut};
use sinew::ffi::image::pixels::{SINEW_FORMAT_RGB565, sinew_band, sinew_image, sinew_image_fill};
use sinew::ffi::math::geometry::{sinew_affine2_inverse, sinew_affine2_mul};
use sinew::ffi::mesh::flat::builders::*;
use sinew::ffi::mesh::skin::planar::sinew_skin2;
use sinew::ffi::mesh::views::{sinew_influences, sinew_influences_mut};
use sinew::ffi::skeleton::planar::skeleton2::*;
use sinew::ffi::view::draw::{sinew_appearance, sinew_draw_triangles2};
use sinew::image::Color;
use sinew::math::{Affine2, Angle, Fx, Transform2, Unit, Vec2};
use sinew::mesh::{Uv, ring_triangles_len, ring_vertices_len};
use sinew::skeleton::{Bone2, BonePose2};

use crate::Meter;

const EXPORTS: [&str; 11] = [
    "sinew_rig2_rest_pose",
    "sinew_skeleton2_forward_kinematics",
    "sinew_affine2_inverse",
    "sinew_affine2_mul",
    "sinew_angle_sin",
    "sinew_fx_mul_unit",
    "sinew_ring_build",
    "sinew_ribbon_build",
    "sinew_skin2",
    "sinew_image_fill",
    "sinew_draw_triangles2",
];

/// Calls an export as C does, so that it is not inlined into its caller's frame.
macro_rules! call {
    ($export:ident($($argument:expr),* $(,)?)) => {{
        let export: unsafe extern "C" fn($(call!(@any $argument)),*) -> _ = $export;
        assert!(black_box(export)($($argument),*) == SINEW_OK)
    }};
    (@any $argument:expr) => { _ };
}

const HULL: usize = 12;
const VERTICES: usize = ring_vertices_len(HULL, false);
const TRIANGLES: usize = ring_triangles_len(HULL, false);
const BAND_ROWS: u32 = 8;

pub(super) fn measure(meter: &mut dyn Meter) {
    let (size, center) = (Vec2::from_ints(64, 40), Vec2::from_ints(32, 20));
    let hull: [Vec2; HULL] = from_fn(|i| {
        let (sin, cos) = Angle::degrees(30 * i as i32).sin_cos();
        center + Vec2::new(Fx::from_int(28) * cos, Fx::from_int(17) * sin)
    });
    let bones = [Bone2::root(Vec2::ZERO, Fx::ONE), Bone2::child(0, center, Fx::ONE)];
    let (mut pose, mut world) = ([BonePose2::default(); 2], [[Affine2::IDENTITY; 2]; 2]);
    let (mut rest, mut posed) = ([Vec2::ZERO; VERTICES], [Vec2::ZERO; VERTICES]);
    let (mut joints, mut weights) = ([[0_u16; 4]; VERTICES], [[0_u16; 4]; VERTICES]);
    let (mut uvs, mut indices) = ([Uv::default(); VERTICES], [0; 3 * TRIANGLES]);
    let (mut texels, mut pixels) = ([0xff; 64 * 40 * 2], [0; 64 * BAND_ROWS as usize * 2]);

    let skeleton = sinew_skeleton2 {
        bones: bones.as_ptr(),
        pose: pose.as_mut_ptr(),
        nodes: null(),
        bone_count: 2,
        transform: Transform2::IDENTITY,
        inheritance: SINEW_INHERIT_MATRIX,
    };
    let mesh = sinew_flat_mesh_mut {
        positions: packed(&mut rest),
        uvs: packed(&mut uvs),
        influences: sinew_influences_mut {
            joints: packed(&mut joints),
            weights: packed(&mut weights),
            second_joints: ABSENT,
            second_weights: ABSENT,
        },
        vertex_capacity: VERTICES,
        indices: indices.as_mut_ptr(),
        triangle_capacity: TRIANGLES,
    };
    let ribbon = sinew_ribbon {
        joints: null(),
        joint_count: 0,
        size,
        rows: 12,
        control_count: 1,
        reserved: [0; 2],
    };
    let ring = sinew_ring {
        hull: hull.as_ptr(),
        hull_count: HULL,
        control_angles: null(),
        control_count: 1,
        joints: null(),
        joint_count: 0,
        size,
        center,
        inner: Unit::from_ratio(1, 2),
        reserved: 0,
    };
    let influences = sinew_influences {
        joints: to_read(mesh.influences.joints),
        weights: to_read(mesh.influences.weights),
        second_joints: to_read(ABSENT),
        second_weights: to_read(ABSENT),
    };
    let texture = image(&mut texels, 40);
    let appearance = sinew_appearance {
        texture: &texture,
        uvs: to_read(mesh.uvs),
        tiled_uvs: to_read(ABSENT),
        colors: to_read(ABSENT),
        normals: to_read(ABSENT),
    };
    let (rest, posed) = (to_read(mesh.positions), packed(&mut posed));
    let points = to_read(posed);
    let mut band = sinew_band { rows: image(&mut pixels, BAND_ROWS), top: 0, picture_height: 40 };
    let [world, unbind] = world.each_mut().map(|matrices| matrices.as_mut_ptr());

    // SAFETY: every pointer is to a buffer above, of the count that goes with it.
    meter.measure("the talking mouth, built and drawn once", &EXPORTS, 1, &mut |_| unsafe {
        let error = null_mut();
        call!(sinew_ribbon_build(&ribbon, &mesh, null_mut(), error));
        call!(sinew_ring_build(&ring, null(), &mesh, null_mut(), error));
        call!(sinew_rig2_rest_pose(skeleton.bones, 2, skeleton.pose, error));
        call!(sinew_skeleton2_forward_kinematics(&skeleton, world, error));
        call!(sinew_affine2_inverse(world.add(1), unbind, error));
        (*skeleton.pose.add(1)).local.position.y += Fx::from_int(6);
        call!(sinew_skeleton2_forward_kinematics(&skeleton, world, error));
        call!(sinew_affine2_mul(world.add(1), unbind, world.add(1), error));
        call!(sinew_skin2(world, 2, &influences, &rest, VERTICES, 0, VERTICES, &posed, error));
        for top in (0..40).step_by(BAND_ROWS as usize) {
            band.top = top;
            call!(sinew_image_fill(&band.rows, &Color::BLACK, error));
            call!(sinew_draw_triangles2(
                &points,
                VERTICES,
                mesh.indices,
                TRIANGLES,
                &appearance,
                null(),
                &band,
                null_mut(),
                error,
            ));
        }
    });
}

const ABSENT: sinew_stream_mut = sinew_stream_mut { data: null_mut(), stride: 0 };

fn packed<T>(elements: &mut [T]) -> sinew_stream_mut {
    sinew_stream_mut { data: elements.as_mut_ptr().cast(), stride: 0 }
}

fn to_read(stream: sinew_stream_mut) -> sinew_stream {
    sinew_stream { data: stream.data, stride: stream.stride }
}

fn image(bytes: &mut [u8], height: u32) -> sinew_image {
    let (pixels, size) = (bytes.as_mut_ptr(), bytes.len());
    sinew_image { pixels, size, stride: 0, width: 64, height, format: SINEW_FORMAT_RGB565 }
}
