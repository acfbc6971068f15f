//! Each C function gives what its Rust form gives, with every option carried across.
#![allow(clippy::undocumented_unsafe_blocks)]

use std::ptr::{null, null_mut};

use sinew::ffi::base::*;
use sinew::ffi::image::{pixels::*, voxels::*, wrap::*};
use sinew::ffi::mesh::views::*;
use sinew::ffi::view::{camera::*, draw::*, overlay::*, volume::*};
use sinew::image::{Color, Image, PixelFormat, VoxelGrid, Voxels, Wrap};
use sinew::math::{Affine3, Angle, Dir3, Fx, Vec3};
use sinew::mesh::{Mesh, Uv};
use sinew::view::*;

use crate::common::*;
use crate::view::overlay::{BLUE, GREEN, JOINTS, RED, WEIGHTS};
use crate::view::screen::*;

const NONE: sinew_stream = sinew_stream { data: null(), stride: 0 };
const CAMERA: Camera = Camera::perspective(Vec3::from_ints(0, 0, 4), Angle::degrees(50));
const CODES: [u32; 4] =
    [SINEW_FORMAT_RGBA8, SINEW_FORMAT_RGB8, SINEW_FORMAT_R8, SINEW_FORMAT_RGB565];

fn stream<T>(elements: &[T]) -> sinew_stream {
    sinew_stream { data: elements.as_ptr().cast(), stride: 0 }
}

/// The rows from `top` down.
fn band(screen: &mut Screen, format: u32, top: u32) -> sinew_band {
    let (stride, bytes) = (screen.stride as u32, &mut screen.bytes[top as usize * screen.stride..]);
    let (pixels, size, height) = (bytes.as_mut_ptr(), bytes.len(), HEIGHT - top);
    let rows = sinew_image { pixels, size, stride, width: WIDTH, height, format };
    sinew_band { rows, top, picture_height: if top == 0 { 0 } else { HEIGHT } }
}

#[test]
fn flat_triangles_take_every_option_in_every_format() {
    let mut texels = [255, 0, 0, 255, 0, 255, 0, 20, 0, 0, 255, 200, 9, 9, 9, 90];
    let uvs = [[-1.0, -1.0], [2.0, -1.0], [2.0, 2.0], [-1.0, 2.0]].map(vec2);
    let (points, colors, triangles) =
        (corners(), [RED, Color::WHITE, Color::WHITE, GREEN], [[0, 2, 1], [0, 2, 3]]);
    let (color, alpha_cutoff) = (Color::rgba(250, 200, 150, 240), fx(0.3));
    let mut options = replacing();
    (options.color, options.alpha_cutoff, options.cull_back_faces) = (color, alpha_cutoff, true);
    (options.filter, [options.wrap_u, options.wrap_v]) =
        (Filter::Bilinear, [Wrap::Mirror, Wrap::Repeat]);
    let c_options = sinew_draw_options {
        struct_size: size_of::<sinew_draw_options>() as u32,
        color,
        filter: SINEW_FILTER_BILINEAR,
        wrap_u: SINEW_WRAP_MIRROR,
        wrap_v: SINEW_WRAP_REPEAT,
        blend: 0,
        alpha_cutoff,
        cull_back_faces: 1,
    };
    for (format, code) in FORMATS.into_iter().zip(CODES) {
        let [mut expected, mut screen] = [(); 2].map(|()| Screen::new(format, BLUE));
        let texture = Image::packed(&texels, 2, 2, PixelFormat::Rgba8).unwrap();
        let look = Appearance::new().with_tiled_texture(texture, &uvs).with_colors(&colors);
        let count =
            draw_triangles2(&points, &triangles, &look, &options, &mut expected.band(3, 99));

        let (pixels, format) = (texels.as_mut_ptr(), SINEW_FORMAT_RGBA8);
        let texture = &sinew_image { pixels, size: 16, stride: 0, width: 2, height: 2, format };
        let (tiled_uvs, colors, mut written) = (stream(&uvs), stream(&colors), 0);
        let mut look = sinew_appearance { texture, uvs: NONE, tiled_uvs, colors, normals: NONE };
        let (indices, band) = (triangles.as_ptr().cast(), band(&mut screen, code, 3));
        let mut draw = |look: &_| unsafe {
            let points = &stream(&points);
            sinew_draw_triangles2(
                points,
                4,
                indices,
                2,
                look,
                &c_options,
                &band,
                &mut written,
                null_mut(),
            )
        };
        assert_eq!(draw(&look), SINEW_OK);
        look.uvs = tiled_uvs;
        assert_eq!(draw(&look), sinew::ErrorKind::Duplicate.code());
        assert_eq!((screen, Ok(written)), (expected, count));
        assert!(written > 50);
    }
}

#[test]
fn a_lit_mesh_has_the_same_bytes_and_depths() {
    let points =
        [[-2.0, -1.0, 0.0], [2.0, -1.0, 1.0], [2.0, 2.0, -3.0], [-1.0, 1.0, 0.0]].map(vec3);
    let (normals, mut texels) = ([Dir3::Z, Dir3::X, Dir3::Z, Dir3::Y], [40, 250]);
    let uvs = [0, 65535, 65535, 0].map(|u| Uv::new(u, 0));
    let (mesh, lighting) = (Mesh::new(&points, &QUAD).unwrap(), Lighting::studio(&CAMERA).unwrap());
    let texture = Image::packed(&texels, 2, 1, PixelFormat::R8).unwrap();
    let look = Appearance::new().with_texture(texture, &uvs).with_normals(&normals);
    let [mut expected, mut found] = [(); 2].map(|()| (Screen::clear(), [Fx::MAX; PIXELS]));
    let (options, depths, whole) = (DrawOptions::new(), &mut expected.1, &mut expected.0.whole());
    let count =
        draw_triangles3(&mesh, &look, &CAMERA, Some(&lighting), &options, Some(depths), whole);

    let (positions, indices) = (stream(&points), QUAD.as_ptr().cast());
    let mesh = sinew_mesh { positions, vertex_count: 4, indices, triangle_count: 2 };
    let (pixels, format) = (texels.as_mut_ptr(), SINEW_FORMAT_R8);
    let texture = &sinew_image { pixels, size: 2, stride: 0, width: 2, height: 1, format };
    let (uvs, normals) = (stream(&uvs), stream(&normals));
    let look = sinew_appearance { texture, uvs, tiled_uvs: NONE, colors: NONE, normals };
    let (mut studio, mut written, error) = (Lighting::default(), 0, null_mut());
    let (band, depths) = (band(&mut found.0, SINEW_FORMAT_RGBA8, 0), found.1.as_mut_ptr());
    unsafe {
        sinew_lighting_studio(&CAMERA, &mut studio, error);
        let len = sinew_depth_len(WIDTH, HEIGHT);
        sinew_draw_triangles3(
            &mesh,
            &look,
            &CAMERA,
            &studio,
            null(),
            depths,
            len,
            &band,
            &mut written,
            error,
        );
    }
    assert_eq!((found, Ok(written)), (expected, count));
    assert!(written > 50);
}

#[test]
fn a_camera_aims_projects_and_casts() {
    let (target, mut camera, error) = (Vec3::from_ints(4, 0, 4), CAMERA, null_mut());
    let (mut shown, mut origin, mut way) = (Vec3::ZERO, Vec3::ZERO, Dir3::ZERO);
    unsafe {
        let in_place = &raw mut camera;
        assert_eq!(sinew_camera_look_at(in_place, &target, &Dir3::Y, in_place, error), SINEW_OK);
        assert_eq!(sinew_camera_project(&camera, &target, 24, 16, &mut shown, error), SINEW_OK);
        let behind = sinew_camera_project(&camera, &-target, 24, 16, &mut shown, error);
        assert_eq!(behind, SINEW_NOT_FOUND);
        sinew_camera_ray(&camera, &vec2([12.0, 8.0]), 24, 16, &mut origin, &mut way, error);
    }
    assert_eq!((shown, origin), (Vec3::from_ints(12, 8, 4), CAMERA.position));
    assert!(way.real().distance(glam::DVec3::X) < 1e-7);
}

#[test]
fn an_overlay_takes_its_sources_and_alerts() {
    let (joints, weights, sources) = (stream(&JOINTS), stream(&WEIGHTS), [0u32, 3, 2, 1, 0]);
    let influences =
        sinew_influences { joints, weights, second_joints: NONE, second_weights: NONE };
    let overlay = sinew_weight_overlay {
        influences,
        vertex_count: 4,
        sources: stream(&sources),
        drawn_count: 5,
    };
    let shown = |alert| {
        let options = sinew_overlay_options { struct_size: 8, alert };
        let (mut colors, mut digest) = ([CLEAR; 3], 0);
        let out = sinew_stream_mut { data: colors.as_mut_ptr().cast(), stride: 0 };
        unsafe {
            sinew_overlay_colors(&overlay, 1, 1, 3, &options, &out, null_mut());
            sinew_overlay_digest(&overlay, 1, &options, &mut digest, null_mut());
        }
        (colors, digest)
    };
    let [none, active, all] = [SINEW_ALERT_NONE, SINEW_ALERT_ACTIVE, SINEW_ALERT_ALL].map(shown);
    assert_eq!([none.0, all.0], [[GREEN, BLUE, BLUE], [GREEN, Color::BLACK, BLUE]]);
    assert_eq!(active.0, [GREEN, Color::BLACK, Color::BLACK]);
    assert!(none.1 != active.1 && active.1 != all.1);

    let mut color = CLEAR;
    assert_eq!(unsafe { sinew_weight_color(65535, &mut color, null_mut()) }, SINEW_OK);
    assert_eq!(color, RED);
}

#[test]
fn a_volume_takes_every_option() {
    let (grid, densities) = (VoxelGrid::new([0; 3], [1, 0, 0], Fx::ONE), [Fx::ONE, fx(3.0)]);
    let (color, emission) = (vec3([0.9, 0.5, 0.1]), vec3([0.0, 0.1, 0.3]));
    let (density_scale, transform) = (fx(0.7), Affine3::from_translation(vec3([-0.4, 0.2, 1.0])));
    let mut options = VolumeOptions::new();
    (options.color, options.emission) = (color, emission);
    (options.density_scale, options.transform) = (density_scale, transform);
    let volume = Volume::new(Voxels::new(grid, &densities).unwrap(), &options).unwrap();
    let [mut expected, mut found] = [(); 2].map(|()| (Screen::clear(), [Radiance::default(); 48]));
    volume.draw(&CAMERA, &mut expected.0.band(2, 99)).unwrap();
    volume.draw_linear(&CAMERA, WIDTH, HEIGHT, 7..9, &mut expected.1).unwrap();

    let struct_size = size_of::<sinew_volume_options>() as u32;
    let options = sinew_volume_options { struct_size, color, emission, density_scale, transform };
    let density_count = unsafe { sinew_voxel_grid_densities_len(&grid) };
    let voxels = sinew_voxels { densities: densities.as_ptr(), density_count, grid, reserved: 0 };
    let (band, rows) = (band(&mut found.0, SINEW_FORMAT_RGBA8, 2), found.1.as_mut_ptr());
    let (mut light, mut bytes, error) = (Radiance::default(), CLEAR, null_mut());
    unsafe {
        sinew_volume_draw(&voxels, &CAMERA, &options, &band, error);
        sinew_volume_draw_linear(&voxels, &CAMERA, WIDTH, HEIGHT, 7, 2, &options, rows, 48, error);
        sinew_volume_march(&voxels, &CAMERA.position, &Dir3::NEG_Z, &options, &mut light, error);
        sinew_radiance_to_srgb(&light, &mut bytes, error);
    }
    assert_eq!(found, expected);
    assert_eq!((Ok(light), bytes), (volume.march(CAMERA.position, Dir3::NEG_Z), light.to_srgb()));
    assert!(bytes.a > 100);
}
