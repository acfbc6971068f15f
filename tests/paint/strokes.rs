//! Spacing, pressure, the short way round and the mask.

use proptest::prelude::*;
use sinew::atlas::Layout;
use sinew::image::{Color, PixelFormat};
use sinew::math::{Fx, Vec2};
use sinew::mesh::Uv;
use sinew::paint::{Brush, StrokeOptions, StrokePoint};

use crate::common::{fx, seeded, vec2};
use crate::paint::sheet::{BLENDS, FORMATS, Sheet, plain};

fn point(x: f64, y: f64, pressure: f64) -> StrokePoint {
    StrokePoint::new(vec2([x, y]), fx(pressure))
}

fn white(radius: f64) -> Brush<'static> {
    Brush::new(&[Color::WHITE], fx(radius))
}

fn spaced(spacing: f64) -> StrokeOptions {
    let mut options = StrokeOptions::new();
    options.spacing = fx(spacing);
    options
}

fn drawn(points: &[StrokePoint], brush: &Brush, options: &StrokeOptions, rows: u32) -> Vec<String> {
    let mut sheet = Sheet::black([24, rows]);
    sheet.paint_masked(plain(1), |canvas| canvas.stroke(0, points, brush, options)).unwrap();
    sheet.drawn(0..rows)
}

#[test]
fn it_goes_the_short_way_round() {
    let line = |from, to| {
        drawn(&[point(from, 0.5, 1.0), point(to, 0.5, 1.0)], &white(0.6), &spaced(0.5), 1)
    };
    assert_eq!(line(20.5, 2.5), ["###.................####"]);
    assert_eq!(line(2.5, 20.5), ["###.................####"]);
    assert_eq!(line(2.5, 9.5), ["..########.............."]);
    // Half a turn goes the way that it is given.
    assert_eq!(line(2.5, 14.5), ["..#############........."]);
    assert_eq!(line(14.5, 2.5), ["..#############........."]);
}

#[test]
fn two_half_turns_close_a_ring_on_a_chart_of_any_period() {
    for (grid, gutter, width) in [(3, 0, 100), (3, 700, 101), (5, 333, 257), (7, 1, 99)] {
        let (mut sheet, layout) = (Sheet::black([width, 40]), Layout::new(grid, gutter).unwrap());
        let row = sheet.paint(layout, |canvas| {
            let at =
                |u| StrokePoint::new(canvas.chart_position(1, vec2([u, 0.5])).unwrap(), Fx::ONE);
            let points = [at(0.0), at(0.5), at(1.0)];
            canvas.stroke(1, &points, &white(1.5), &StrokeOptions::new()).unwrap();
            points[0].position.y.floor() as u32
        });
        let tile = layout.tile(1).unwrap().texels(width, 40);
        assert!((0..width).all(|x| (sheet.get((x, row)).r == 255) == tile.contains(x, row)));
    }
}

#[test]
fn without_the_seam_bleed_a_stroke_along_the_cut_loses_a_side() {
    let (points, mut options) =
        ([point(0.0, 0.0, 1.0), point(0.0, 2.0, 1.0)], StrokeOptions::new());
    assert_eq!(drawn(&points, &white(3.0), &options, 2), ["###..................###"; 2]);
    options.seam_bleed = false;
    assert_eq!(drawn(&points, &white(3.0), &options, 2), ["###....................."; 2]);
}

#[test]
fn dabs_are_evenly_spaced_across_points_and_the_last_point_gets_one() {
    let points = [1.5, 4.5, 4.5, 12.5, 15.5].map(|x| point(x, 0.5, 1.0));
    let mut options = spaced(8.0);
    assert_eq!(drawn(&points, &white(0.5), &options, 1), [".#...#...#...#.#........"]);
    (options.finish, options.lead) = (false, Fx::ONE);
    assert_eq!(drawn(&points, &white(0.5), &options, 1), ["..#...#...#...#........."]);
}

#[test]
fn no_point_paints_nothing_and_one_point_one_dab() {
    let dabs = |points: &[StrokePoint]| {
        let done = Sheet::black([24, 24])
            .paint(plain(1), |canvas| canvas.stroke(0, points, &white(2.0), &spaced(1.0)));
        done.map(|done| (done.dab_count, done.texel_count))
    };
    let (a, b) = (point(8.0, 8.0, 1.0), point(12.0, 8.0, 1.0));
    assert_eq!(
        [dabs(&[]), dabs(&[a]), dabs(&[a, a]), dabs(&[a, b, b])],
        [(0, 0), (1, 12), (1, 12), (3, 36)].map(Ok)
    );
}

#[test]
fn pressure_scales_the_radius_or_the_opacity() {
    let points = [point(4.0, 32.0, 0.0), point(4.0, 96.0, 1.0)];
    let painted = |options: StrokeOptions| {
        let mut sheet = Sheet::black([64, 128]);
        sheet
            .paint_masked(plain(1), |canvas| canvas.stroke(0, &points, &white(8.0), &options))
            .unwrap();
        sheet
    };
    let mut options = spaced(0.01);
    let tapered = painted(options);
    for (row, wanted) in [(20, 0), (48, 4), (64, 8), (80, 12), (96, 16)] {
        assert_eq!((0..64).filter(|&x| tapered.get((x, row)).r > 0).count(), wanted, "row {row}");
    }
    (options.pressure_scales_radius, options.pressure_scales_opacity) = (false, true);
    let faded = painted(options);
    for row in 30..80 {
        // The last dab to cover a texel lies up to a radius further on.
        let wanted = (f64::from(row) + 0.5 + 8.0 - 32.0) / 64.0 * 255.0;
        assert!((f64::from(faded.get((4, row)).r) - wanted).abs() <= 1.5, "row {row}");
    }
}

#[test]
fn a_faint_soft_stroke_keeps_its_strength_at_any_spacing() {
    let mut brush = Brush::new(const { &[Color::gray(120)] }, fx(30.0));
    (brush.hardness, brush.opacity) = (Fx::ZERO, Fx::HALF);
    for spacing in [0.001, 0.02, 0.1, 0.25] {
        let mut sheet = Sheet::filled([80, 120], PixelFormat::R8, Color::gray(100));
        let points = [point(40.0, 0.0, 1.0), point(40.0, 120.0, 1.0)];
        sheet
            .paint_masked(plain(1), |canvas| canvas.stroke(0, &points, &brush, &spaced(spacing)))
            .unwrap();
        assert!((0..120).all(|y| sheet.get((40, y)).r == 110), "spacing {spacing}");
    }
}

#[test]
fn clearing_the_mask_starts_a_new_stroke_in_that_area() {
    let (mut sheet, mut brush) = (Sheet::black([16, 16]), white(40.0));
    brush.opacity = Fx::HALF;
    sheet.paint_masked(plain(1), |canvas| {
        canvas.dab(0, Vec2::ZERO, &brush).unwrap();
        canvas.clear_mask(sinew::image::Rect::new(8, 4, 1000, 2));
        canvas.dab(0, Vec2::ZERO, &brush).unwrap();
    });
    for (x, y) in sheet.texels() {
        assert_eq!(sheet.get((x, y)).r, if x >= 8 && (4..6).contains(&y) { 192 } else { 128 });
    }
}

#[test]
fn positions_come_from_uvs_and_from_shares_of_a_chart() {
    Sheet::black([64, 32]).paint(Layout::new(2, 2048).unwrap(), |canvas| {
        assert_eq!(canvas.uv_position(Uv::new(16384, 49152)), Vec2::from_ints(16, 24));
        assert_eq!(canvas.chart_position(3, Vec2::ZERO), Ok(Vec2::from_ints(34, 17)));
        assert_eq!(canvas.chart_position(3, vec2([1.0, 0.5])), Ok(Vec2::from_ints(62, 24)));
    });
}

fn any_points() -> impl Strategy<Value = Vec<StrokePoint>> {
    let one =
        (-20.0..70.0, 0.0..30.0, 0.0..=1.0).prop_map(|(x, y, pressure)| point(x, y, pressure));
    prop::collection::vec(one, 2..6)
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_stroke_drawn_as_it_arrives_equals_the_whole_one(points in any_points(), spacing in 0.05..2.0) {
        let (mut brush, mut options) = (white(6.0), spaced(spacing));
        brush.opacity = fx(0.2);
        let (mut whole, mut live) = (Sheet::black([50, 30]), Sheet::black([50, 30]));
        whole.paint(plain(1), |canvas| canvas.stroke(0, &points, &brush, &options))?;
        for (index, pair) in points.windows(2).enumerate() {
            options.finish = index == points.len() - 2;
            options.lead = live.paint(plain(1), |canvas| canvas.stroke(0, pair, &brush, &options))?.lead;
        }
        prop_assert!(whole == live);
    }

    #[test]
    fn through_the_mask_each_texel_is_blended_once(
        points in any_points(), format in 0..4_usize, blend in 0..4_usize, normals: bool, seed: u32,
    ) {
        let mut brush = Brush::new(const { &[Color::rgb(20, 160, 250)] }, fx(7.0));
        (brush.opacity, brush.blend) = (fx(0.4), BLENDS[blend]);
        let mut before = Sheet::noise([50, 30], FORMATS[format], seed);
        if normals && before.format != PixelFormat::R8 {
            before = before.of_normals();
        }
        let (mut stroked, mut flooded, mut path) = (before.clone(), before.clone(), Sheet::black([50, 30]));
        let options = StrokeOptions::new();
        stroked.paint_masked(plain(1), |canvas| canvas.stroke(0, &points, &brush, &options))?;
        path.paint(plain(1), |canvas| canvas.stroke(0, &points, &white(7.0), &options))?;
        brush.radius = fx(100.0);
        flooded.paint(plain(1), |canvas| canvas.dab(0, Vec2::ZERO, &brush))?;
        for texel in path.texels() {
            let wanted = if path.get(texel).r > 0 { &flooded } else { &before };
            prop_assert_eq!(stroked.get(texel), wanted.get(texel));
        }
    }
}
