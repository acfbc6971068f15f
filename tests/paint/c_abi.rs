//! The C form gives the Rust form's bytes, and refuses what only C can get wrong.
#![allow(clippy::undocumented_unsafe_blocks)]

use std::mem::zeroed;
use std::ptr::{null, null_mut};

use sinew::ErrorKind;
use sinew::ffi::atlas::layout::sinew_layout;
use sinew::ffi::base::{SINEW_OK, sinew_error};
use sinew::ffi::image::pixels::{SINEW_FORMAT_RGB8, sinew_image};
use sinew::ffi::paint::strokes::canvas::*;
use sinew::ffi::paint::strokes::dabs::*;
use sinew::image::{Color, ImageMut, PixelFormat, Rect};
use sinew::math::{Fx, Vec2};
use sinew::mesh::Uv;
use sinew::paint::{Blend, Brush, Canvas, Map, StrokeOptions, StrokePoint, StrokeResult, mask_len};

use crate::paint::sheet::plain;

const MAP_LEN: usize = 32 * 32 * 3;
const VALUES: [Color; 2] = [Color::rgb(90, 40, 10), Color::rgb(220, 128, 200)];

fn map(pixels: &mut [u8; MAP_LEN], kind: u32) -> sinew_map {
    let (pixels, format) = (pixels.as_mut_ptr(), SINEW_FORMAT_RGB8);
    let image = sinew_image { pixels, size: MAP_LEN, stride: 0, width: 32, height: 32, format };
    sinew_map { image, kind, reserved: 0 }
}

fn canvas(maps: &[sinew_map]) -> sinew_canvas {
    let layout = sinew_layout { grid: 2, gutter: 0 };
    sinew_canvas { maps: maps.as_ptr(), map_count: maps.len(), layout, ..unsafe { zeroed() } }
}

#[test]
fn dabs_and_a_masked_stroke_equal_the_rust_calls() {
    let center = Vec2::from_ints(17, 8);
    let points =
        [(30, 3), (19, 12)].map(|(x, y)| StrokePoint::new(Vec2::from_ints(x, y), Fx::HALF));
    let mut brush = Brush::new(&VALUES, Fx::from_int(4));
    (brush.hardness, brush.blend) = (Fx::HALF, Blend::Add);

    let (mut wanted, mut wanted_mask) = ([[128; MAP_LEN]; 2], vec![0; mask_len(32, 32, 6)]);
    let [albedo, normals] =
        wanted.each_mut().map(|bytes| ImageMut::packed(bytes, 32, 32, PixelFormat::Rgb8).unwrap());
    let (mut maps, mut wanted_changes) =
        ([Map::color(albedo), Map::normal(normals)], [Rect::EMPTY; 3]);
    let rust = Canvas::new(&mut maps, plain(2)).unwrap().with_changed(&mut wanted_changes);
    let mut rust = rust.with_mask(&mut wanted_mask).unwrap();
    let counts = [Canvas::planar_dab, Canvas::seam_bleed, Canvas::dab]
        .map(|pass| pass(&mut rust, 1, center, &brush));
    let stroke = rust.stroke(1, &points, &brush, &StrokeOptions::new());

    let (mut got, mut mask) = ([[128; MAP_LEN]; 2], vec![0; sinew_paint_mask_len(32, 32, 6)]);
    let [albedo, normals] = &mut got;
    let (maps, mut changes) =
        ([map(albedo, SINEW_MAP_COLOR), map(normals, SINEW_MAP_NORMAL)], [Rect::EMPTY; 3]);
    let mut c = canvas(&maps);
    (c.mask, c.mask_len, c.changed, c.changed_count) =
        (mask.as_mut_ptr(), mask.len(), changes.as_mut_ptr(), 3);
    unsafe {
        let (mut tip, mut options, mut result) = (zeroed(), zeroed(), StrokeResult::default());
        assert_eq!(sinew_brush_options_init(&mut tip, size_of::<sinew_brush_options>()), SINEW_OK);
        assert_eq!(
            sinew_stroke_options_init(&mut options, size_of::<sinew_stroke_options>()),
            SINEW_OK
        );
        (tip.radius, tip.hardness, tip.blend) = (brush.radius, Fx::HALF, SINEW_BLEND_ADD);
        for (pass, wanted) in [sinew_paint_planar_dab, sinew_paint_seam_bleed, sinew_paint_dab]
            .into_iter()
            .zip(counts)
        {
            let mut count = 0;
            assert_eq!(
                pass(1, &center, VALUES.as_ptr(), 2, &tip, &c, &mut count, null_mut()),
                SINEW_OK
            );
            assert_eq!(Ok(count), wanted);
        }
        let status = sinew_paint_stroke(
            1,
            points.as_ptr(),
            2,
            VALUES.as_ptr(),
            2,
            &tip,
            &options,
            &c,
            &mut result,
            null_mut(),
        );
        assert_eq!((status, Ok(result)), (SINEW_OK, stroke));
        assert_eq!(sinew_canvas_clear_mask(&c, c.changed, 3, null_mut()), SINEW_OK);

        let (mut from_uv, mut from_chart) = (Vec2::ZERO, Vec2::ZERO);
        sinew_canvas_uv_position(&c, &Uv::new(49152, 16384), &mut from_uv, null_mut());
        sinew_canvas_chart_position(&c, 1, &Vec2::splat(Fx::HALF), &mut from_chart, null_mut());
        assert_eq!([from_uv, from_chart], [Vec2::from_ints(24, 8); 2]);
    }
    assert!(got == wanted && got != [[128; MAP_LEN]; 2]);
    assert_eq!(changes, wanted_changes);
    assert!(mask[..32 * 32 * 2].iter().all(|&byte| byte == 0));
}

#[test]
fn bad_pointers_and_constants_are_refused_before_any_map_is_painted() {
    let [mut first, mut second] = [[0; MAP_LEN]; 2];
    let good = [map(&mut first, SINEW_MAP_COLOR), map(&mut second, SINEW_MAP_COLOR)];
    let dab = |canvas: *const sinew_canvas, brush: *const sinew_brush_options| unsafe {
        let mut error: sinew_error = zeroed();
        let status = sinew_paint_dab(
            0,
            &Vec2::ONE,
            VALUES.as_ptr(),
            2,
            brush,
            canvas,
            null_mut(),
            &mut error,
        );
        (ErrorKind::from_code(status).unwrap(), error.index as i32)
    };
    assert_eq!(dab(null(), null()), (ErrorKind::NullPointer, -1));
    assert_eq!(dab(&canvas(&good), &unsafe { zeroed() }), (ErrorKind::StructSize, -1));
    let unknown_blend = sinew_brush_options { struct_size: 28, blend: 4, ..unsafe { zeroed() } };
    assert_eq!(dab(&canvas(&good), &unknown_blend), (ErrorKind::UnknownConstant, -1));
    let with_second = |map| dab(&canvas(&[good[0], map]), null());
    assert_eq!(with_second(sinew_map { kind: 2, ..good[1] }), (ErrorKind::UnknownConstant, 1));
    let short = sinew_image { size: MAP_LEN - 1, ..good[1].image };
    assert_eq!(with_second(sinew_map { image: short, ..good[1] }), (ErrorKind::BufferTooSmall, 1));
    let mask_in_a_map =
        sinew_canvas { mask: good[1].image.pixels, mask_len: MAP_LEN, ..canvas(&good) };
    assert_eq!(dab(&mask_in_a_map, null()), (ErrorKind::Overlap, 1));
    assert!([first, second] == [[0; MAP_LEN]; 2]);
}
