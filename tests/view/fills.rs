//! The colours inside a flat triangle: blends, textures, formats and bands.

use glam::{DVec2, DVec3};
use proptest::prelude::*;
use sinew::image::{Color, Image, PixelFormat, Wrap};
use sinew::mesh::Uv;
use sinew::view::{Appearance, DrawOptions, Filter, draw_triangles2};

use crate::common::*;
use crate::view::screen::*;

const SIDES: [i32; 2] = [4, 3];
const WRAPS: [Wrap; 3] = [Wrap::Repeat, Wrap::Clamp, Wrap::Mirror];

fn texture(bytes: &[u8]) -> Image<'_> {
    Image::packed(bytes, SIDES[0] as u32, SIDES[1] as u32, PixelFormat::Rgba8).unwrap()
}

/// The texel at any column and row, as OpenGL wraps them.
fn texel(bytes: &[u8], wraps: [Wrap; 2], place: DVec2) -> [f64; 4] {
    let [x, y] = [0, 1].map(|axis| {
        let (at, side) = (place[axis].floor() as i32, SIDES[axis]);
        match wraps[axis] {
            Wrap::Repeat => at.rem_euclid(side),
            Wrap::Clamp => at.clamp(0, side - 1),
            _ => at.rem_euclid(2 * side).min(2 * side - 1 - at.rem_euclid(2 * side)),
        }
    });
    levels(texture(bytes).get(x as u32, y as u32).unwrap())
}

/// A screen filled from `start` to `start + span` of a texture, and each pixel's place in texels.
fn textured(bytes: &[u8], options: &DrawOptions, start: DVec2, span: DVec2) -> Vec<(Color, DVec2)> {
    let uvs = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y].map(|at| vec2(start + at * span));
    let mut screen = Screen::clear();
    screen.fill(&Appearance::new().with_tiled_texture(texture(bytes), &uvs), options);
    let scale = span / corners()[2].real();
    let place = |center| (start + center * scale) * DVec2::from(SIDES.map(f64::from));
    centers().map(|center| (screen.at(center), place(center))).collect()
}

fn tinted(color: Color, mut options: DrawOptions) -> DrawOptions {
    options.color = color;
    options
}

#[test]
fn each_format_stores_its_own_bytes() {
    let stored: [&[u8]; 4] = [&[255, 130, 8, 255], &[255, 130, 8], &[255], &[0x01, 0xfc]];
    for (format, pixel) in FORMATS.into_iter().zip(stored) {
        let mut screen = Screen::new(format, CLEAR);
        let options = tinted(Color::rgb(255, 130, 8), DrawOptions::default());
        assert_eq!(screen.fill(&Appearance::new(), &options), WIDTH * HEIGHT);
        let row = [pixel.repeat(WIDTH as usize), vec![0xa5; 3]].concat();
        assert_eq!(screen.bytes, row.repeat(HEIGHT as usize), "{format:?}");
    }
}

#[test]
fn q16_coordinates_span_the_texture() {
    let bytes: Vec<u8> = (0..48).collect();
    let uvs = [(0, 0), (65535, 0), (65535, 65535), (0, 65535)].map(|(u, v)| Uv::new(u, v));
    let mut screen = Screen::clear();
    screen.fill(&Appearance::new().with_texture(texture(&bytes), &uvs), &replacing());
    for center in centers() {
        let place = center / DVec2::new(6.0, 16.0 / 3.0);
        assert_near(screen.at(center), texel(&bytes, [Wrap::Clamp; 2], place), 0.0);
    }
}

#[test]
fn a_clear_texel_leaves_no_fringe() {
    let bytes = [[255, 0, 0, 255], [0, 255, 0, 0], [0, 255, 0, 0], [0; 4]].concat().repeat(3);
    let mut options = replacing();
    options.filter = Filter::Bilinear;
    let pixels = textured(&bytes, &options, DVec2::ZERO, DVec2::ONE);
    assert!(pixels.iter().any(|(color, _)| (1..255).contains(&color.a)));
    assert!(pixels.iter().all(|(color, _)| color.a == 0 || (color.r, color.g) == (255, 0)));
}

#[test]
fn alpha_below_the_cutoff_is_not_drawn() {
    let drawn = |alpha, cutoff, mut options: DrawOptions| {
        options.alpha_cutoff = fx(cutoff);
        Screen::clear().fill(&Appearance::new(), &tinted(Color::rgba(9, 9, 9, alpha), options)) > 0
    };
    assert!(drawn(128, 0.5, replacing()) && !drawn(127, 0.5, replacing()));
    assert!(drawn(255, 1.0, replacing()) && !drawn(254, 1.0, replacing()));
    assert!(drawn(0, 0.0, replacing()) && !drawn(0, 0.0, DrawOptions::new()));
}

fn any_span() -> impl Strategy<Value = DVec2> {
    [-2.5..2.5, -2.5..2.5].prop_map(DVec2::from)
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn vertex_colours_blend_by_area(
        points in prop::array::uniform3([-20.0..44.0, -20.0..36.0]),
        colors in prop::array::uniform3(any_color()),
    ) {
        let (points, mut screen) = (points.map(vec2), Screen::clear());
        let look = Appearance::new().with_colors(&colors);
        draw_triangles2(&points, &[[0, 1, 2]], &look, &replacing(), &mut screen.whole()).unwrap();
        for center in centers() {
            let [a, b, c] = points.map(|point| point.real() - center);
            let areas = DVec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
            let barycentric = areas / areas.element_sum();
            if barycentric.min_element() > 0.0 {
                assert_near(screen.at(center), mixed(colors, barycentric), 0.51);
            }
        }
    }

    #[test]
    fn a_pixel_is_the_product_of_texture_vertex_colour_and_tint(colors in prop::array::uniform3(any_color())) {
        let (bytes, vertices) = (colors[0].to_array().repeat(12), [colors[1]; 4]);
        let (uvs, mut screen) = ([Uv::new(0, 0); 4], Screen::clear());
        let look = Appearance::new().with_texture(texture(&bytes), &uvs).with_colors(&vertices);
        screen.fill(&look, &tinted(colors[2], replacing()));
        let product = |at| colors.iter().map(|&color| levels(color)[at] / 255.0).product::<f64>();
        assert_near(screen.at(DVec2::ONE), [0, 1, 2, 3].map(|at| 255.0 * product(at)), 1.0);
    }

    #[test]
    fn blending_is_porter_and_duffs_over(top in any_color(), under in any_color()) {
        prop_assume!(top.a >= 32);
        let mut screen = Screen::new(PixelFormat::Rgba8, under);
        screen.fill(&Appearance::new(), &tinted(top, DrawOptions::new()));
        let (top, under) = (levels(top), levels(under));
        let shown = under[3] * (1.0 - top[3] / 255.0);
        let alpha = top[3] + shown;
        let [r, g, b] = [0, 1, 2].map(|at| (top[at] * top[3] + under[at] * shown) / alpha);
        // The fraction of what shows through is rounded to a byte, which tells where all is faint.
        assert_near(screen.at(DVec2::ONE), [r, g, b, alpha], 0.51 + 128.0 / alpha);
    }

    #[test]
    fn nearest_takes_the_texel_that_the_centre_is_in(
        bytes in prop::collection::vec(any::<u8>(), 48),
        wraps in [0..3usize, 0..3usize],
        start in any_span(),
        span in any_span(),
    ) {
        let mut options = replacing();
        [options.wrap_u, options.wrap_v] = wraps.map(|at| WRAPS[at]);
        for (color, place) in textured(&bytes, &options, start, span) {
            if (place - place.round()).abs().min_element() > 1e-3 {
                assert_near(color, texel(&bytes, [options.wrap_u, options.wrap_v], place), 0.0);
            }
        }
    }

    #[test]
    fn bilinear_blends_the_four_nearest(
        colors in prop::collection::vec(any::<[u8; 3]>(), 12),
        wraps in [0..3usize, 0..3usize],
        start in any_span(),
        span in any_span(),
    ) {
        let bytes: Vec<u8> = colors.iter().flat_map(|&[r, g, b]| [r, g, b, 255]).collect();
        let mut options = replacing();
        ([options.wrap_u, options.wrap_v], options.filter) = (wraps.map(|at| WRAPS[at]), Filter::Bilinear);
        for (color, place) in textured(&bytes, &options, start, span) {
            let (first, mut exact) = ((place - 0.5).floor(), [0.0; 4]);
            for step in [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE] {
                let fraction = (1.0 - (place - 0.5 - first - step).abs()).element_product();
                let texel = texel(&bytes, [options.wrap_u, options.wrap_v], first + step);
                exact.iter_mut().zip(texel).for_each(|(sum, level)| *sum += fraction * level);
            }
            // Places are rounded to 1/128 of a texel, which is up to one level along each axis.
            assert_near(color, exact, 2.5);
        }
    }

    #[test]
    fn band_by_band_gives_the_bytes_of_the_whole(
        points in prop::array::uniform6([-20.0..44.0, -20.0..36.0]),
        colors in prop::array::uniform6(any_color()),
        format in prop::sample::select(&FORMATS),
        rows in 1..7u32,
    ) {
        let (points, look) = (points.map(vec2), Appearance::new().with_colors(&colors));
        let draw = |rows: u32| {
            let (mut screen, mut count) = (Screen::new(format, Color::gray(90)), 0);
            for top in (0..HEIGHT).step_by(rows as usize) {
                let (triangles, band) = ([[0, 1, 2], [3, 4, 5], [1, 3, 5]], &mut screen.band(top, rows));
                count += draw_triangles2(&points, &triangles, &look, &DrawOptions::new(), band).unwrap();
            }
            (screen, count)
        };
        prop_assert_eq!(draw(rows), draw(HEIGHT));
    }
}
