//! Faults known from other painting tools.

use sinew::image::{Color, PixelFormat};
use sinew::math::{Fx, Vec2};
use sinew::paint::{Blend, Brush};

use crate::paint::sheet::{Sheet, plain};

#[test]
fn a_dab_on_the_cut_tears_until_the_seam_bleeds() {
    let brush = Brush::new(&[Color::WHITE], Fx::from_int(3));
    let (mut sheet, center) = (Sheet::black([32, 32]), Vec2::from_millis(500, 8500));
    assert_eq!(sheet.paint(plain(2), |canvas| canvas.planar_dab(0, center, &brush)), Ok(18));
    let torn = [
        "#...............................",
        "###.............................",
        "###.............................",
        "####............................",
        "###.............................",
        "###.............................",
        "#...............................",
    ];
    assert_eq!(sheet.drawn(5..12), torn);

    assert_eq!(sheet.paint(plain(2), |canvas| canvas.seam_bleed(0, center, &brush)), Ok(11));
    let whole = [
        "#...............................",
        "###...........##................",
        "###...........##................",
        "####.........###................",
        "###...........##................",
        "###...........##................",
        "#...............................",
    ];
    assert_eq!(sheet.drawn(5..12), whole);

    let mut middle = Sheet::black([32, 32]);
    middle.paint(plain(2), |canvas| canvas.dab(0, Vec2::from_millis(8500, 8500), &brush)).unwrap();
    for (x, y) in sheet.texels().filter(|&(x, _)| x < 16) {
        assert_eq!(sheet.get((x, y)), middle.get(((x + 8) % 16, y)));
    }
}

#[test]
fn a_brush_wider_than_the_tile_writes_each_texel_once_and_spills_nothing() {
    let mut brush = Brush::new(&[Color::WHITE], Fx::from_int(40));
    brush.opacity = Fx::HALF;
    let mut sheet = Sheet::black([64, 64]);
    assert_eq!(
        sheet.paint(plain(4), |canvas| canvas.dab(5, Vec2::from_ints(18, 24), &brush)),
        Ok(256)
    );
    for (x, y) in sheet.texels() {
        assert_eq!(sheet.get((x, y)).r, if (x / 16, y / 16) == (1, 1) { 128 } else { 0 });
    }
}

#[test]
fn opacity_does_not_build_up_within_a_stroke() {
    let mut brush = Brush::new(&[Color::WHITE], Fx::from_int(5));
    brush.opacity = Fx::HALF;
    let mut sheet = Sheet::filled([32, 32], PixelFormat::Rgb8, Color::BLACK);
    sheet.paint_masked(plain(1), |canvas| {
        for x in 14..18 {
            canvas.dab(0, Vec2::from_ints(x, 16), &brush).unwrap();
        }
    });
    assert_eq!(sheet.get((16, 16)), Color::gray(128));
}

#[test]
fn the_eraser_leaves_no_dark_fringe() {
    let mut brush = Brush::new(&[Color::BLACK], Fx::from_int(5));
    (brush.opacity, brush.blend) = (Fx::HALF, Blend::Erase);
    let mut sheet = Sheet::filled([32, 32], PixelFormat::Rgba8, Color::rgb(255, 0, 0));
    sheet.paint(plain(1), |canvas| canvas.dab(0, Vec2::from_ints(16, 16), &brush)).unwrap();
    assert_eq!(sheet.get((16, 16)), Color::rgba(255, 0, 0, 128));
}

#[test]
fn soft_paint_on_a_transparent_map_has_no_dark_fringe() {
    let mut brush = Brush::new(const { &[Color::rgb(255, 200, 0)] }, Fx::from_int(12));
    brush.hardness = Fx::ZERO;
    let mut sheet = Sheet::filled([32, 32], PixelFormat::Rgba8, Color::rgba(0, 0, 0, 0));
    sheet.paint(plain(1), |canvas| canvas.dab(0, Vec2::from_ints(16, 16), &brush)).unwrap();
    let seen: Vec<Color> =
        sheet.texels().map(|texel| sheet.get(texel)).filter(|color| color.a > 0).collect();
    assert!(
        seen.len() > 400 && seen.iter().all(|color| (color.r, color.g, color.b) == (255, 200, 0))
    );
}
