//! Workloads for dabs and strokes.

use core::hint::black_box;

use sinew::atlas::Layout;
use sinew::image::{Color, ImageMut, PixelFormat};
use sinew::math::{Fx, Vec2};
use sinew::paint::{Brush, Canvas, Map, StrokeOptions, StrokePoint, mask_len};

use crate::Meter;

mod surface;

const SIDE: usize = 96;
const RUNS: u32 = 4;
/// A colour, and also a normal.
pub const COLOR: Color = Color::rgb(200, 90, 220);

/// The brush of every row: soft from half its radius, at half opacity.
pub fn soft_brush(values: &[Color], radius: i32) -> Brush<'_> {
    let mut brush = Brush::new(values, Fx::from_int(radius));
    (brush.hardness, brush.opacity) = (Fx::HALF, Fx::HALF);
    brush
}

/// The dab of [`soft_brush`] in f32 on a square RGB8 map, with one square root for each row. It
/// knows no tile and does not wrap.
pub fn float_dab(map: &mut [u8], side: usize, [x, y]: [f32; 2], radius: f32) {
    let (reach, color) = (radius * radius, COLOR.to_array().map(f32::from));
    let per_fade = 1.0 / (0.75 * reach);
    let within = |center: f32, half: f32| {
        (center - half + 0.5) as usize..((center + half + 0.5) as usize).min(side)
    };
    for row in within(y, radius) {
        let down = row as f32 + 0.5 - y;
        let slack = reach - down * down;
        let columns = within(x, libm::sqrtf(slack));
        let mut across = columns.start as f32 + 0.5 - x;
        for texel in &mut map[3 * side * row..].as_chunks_mut::<3>().0[columns] {
            let place = ((slack - across * across) * per_fade).min(1.0);
            let alpha = place * place * (1.5 - place);
            for (level, target) in texel.iter_mut().zip(color) {
                let old = f32::from(*level);
                *level = (old + (target - old) * alpha + 0.5) as u8;
            }
            across += 1.0;
        }
    }
}

pub fn measure(meter: &mut dyn Meter) {
    let center = |run: usize| black_box([45_300 + 1_170 * run as i32, 47_600 + 410 * run as i32]);
    let position = |run| Vec2::from_millis(center(run)[0], center(run)[1]);
    let (layout, side) = (Layout::WHOLE, SIDE as u32);
    let mut bytes = [255; SIDE * SIDE * 4];
    let dabs = [
        ("soft dab, radius 8", PixelFormat::Rgb8, 8, false),
        ("soft dab, radius 32", PixelFormat::Rgb8, 32, false),
        ("soft dab, radius 8, RGB565", PixelFormat::Rgb565, 8, false),
        ("soft dab, radius 8, normals", PixelFormat::Rgb8, 8, true),
    ];
    for (name, format, radius, holds_normals) in dabs {
        let image = ImageMut::packed(&mut bytes, side, side, format).unwrap();
        let mut maps = [if holds_normals { Map::normal(image) } else { Map::color(image) }];
        let (mut canvas, brush) =
            (Canvas::new(&mut maps, layout).unwrap(), soft_brush(&[COLOR], radius));
        meter.measure(name, &["sinew_paint_dab"], RUNS, &mut |run| {
            black_box(canvas.dab(0, position(run), black_box(&brush)).unwrap());
        });
    }
    meter.measure("soft dab, radius 8, f32", &[], RUNS, &mut |run| {
        let center = center(run).map(|millis| millis as f32 / 1000.0);
        float_dab(black_box(&mut bytes), SIDE, center, black_box(8.0));
    });

    let mut maps =
        [Map::color(ImageMut::packed(&mut bytes, side, side, PixelFormat::Rgb8).unwrap())];
    let mut mask = [0; mask_len(SIDE as u32, SIDE as u32, 3)];
    let mut canvas = Canvas::new(&mut maps, layout).unwrap().with_mask(&mut mask).unwrap();
    let points =
        [(84, 20), (12, 38)].map(|(x, y)| StrokePoint::new(Vec2::from_ints(x, y), Fx::ONE));
    meter.measure("masked stroke, 16 dabs of radius 8", &["sinew_paint_stroke"], 1, &mut |_| {
        let brush = soft_brush(&[COLOR], 8);
        black_box(canvas.stroke(0, black_box(&points), &brush, &StrokeOptions::new()).unwrap());
    });
    surface::measure(meter);
}
