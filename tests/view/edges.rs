//! Which pixels a flat triangle covers.

use proptest::prelude::*;
use sinew::ErrorKind;
use sinew::image::Color;
use sinew::math::{Fx, Vec2};
use sinew::view::{Appearance, DrawOptions, draw_triangles2};

use crate::common::*;
use crate::view::screen::*;

fn covered(corners: [Vec2; 3], options: &DrawOptions) -> Vec<bool> {
    let mut screen = Screen::clear();
    let count =
        draw_triangles2(&corners, &[[0, 1, 2]], &Appearance::new(), options, &mut screen.whole());
    let covered: Vec<bool> = centers().map(|center| screen.at(center) != CLEAR).collect();
    assert_eq!(count, Ok(covered.iter().filter(|&&hit| hit).count() as u32));
    covered
}

fn area([a, b, c]: [Vec2; 3]) -> i128 {
    let [[ax, ay], [bx, by], [cx, cy]] = [a, b, c].map(|point| point.to_bits().map(i128::from));
    (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)
}

#[test]
fn centres_on_a_top_or_left_edge_are_drawn_and_on_the_others_not() {
    let corners = [[0.5, 0.5], [4.5, 0.5], [0.5, 4.5]].map(vec2);
    let covered = covered(corners, &DrawOptions::new());
    let text = |row: &[bool]| row[..5].iter().map(|&hit| if hit { '#' } else { '.' }).collect();
    let rows: Vec<String> = covered.chunks(WIDTH as usize).take(5).map(text).collect();
    assert_eq!(rows, ["####.", "###..", "##...", "#....", "....."]);
}

#[test]
fn culling_skips_what_is_seen_clockwise() {
    let ([a, b, c, _], mut options) = (corners(), DrawOptions::new());
    options.cull_back_faces = true;
    assert!(!covered([a, b, c], &options).contains(&true));
    assert_eq!(covered([a, c, b], &options), covered([a, b, c], &DrawOptions::new()));
}

#[test]
fn a_refusal_names_the_element_and_draws_nothing() {
    let mut screen = Screen::clear();
    let mut draw = |points: &[Vec2], triangles: &[[u32; 3]], look: Appearance, cutoff| {
        let mut options = DrawOptions::new();
        options.alpha_cutoff = fx(cutoff);
        let fault = draw_triangles2(points, triangles, &look, &options, &mut screen.whole());
        fault.map_err(|fault| (fault.kind(), fault.index()))
    };
    let (plain, mut far) = (Appearance::default(), corners());
    far[3].x = Fx::from_int(16384);
    assert_eq!(draw(&far, &QUAD, plain, 0.0), Err((ErrorKind::OutOfRange, Some(3))));
    assert_eq!(draw(&far[..3], &QUAD, plain, 0.0), Err((ErrorKind::IndexOutOfRange, Some(1))));
    assert_eq!(draw(&corners(), &QUAD, plain, 1.5), Err((ErrorKind::InvalidOption, None)));
    let short = plain.with_colors(&[Color::WHITE; 3]);
    assert_eq!(draw(&corners(), &QUAD, short, 0.0), Err((ErrorKind::LengthMismatch, None)));
    assert_eq!(screen, Screen::clear());
}

proptest! {
    #![proptest_config(seeded(200))]

    /// On half pixels, many edges and corners pass exactly through centres.
    #[test]
    fn a_sheet_of_triangles_hits_every_pixel_once(
        shifts in prop::array::uniform30([-1.4..1.4f64, -1.4..1.4f64]),
        on_halves: bool,
        choices: u64,
    ) {
        let point = |(column, row): (usize, usize)| {
            let shift = shifts[row * 6 + column].map(|by| if on_halves { (by * 2.0).trunc() / 2.0 } else { by });
            vec2([column as f64 * 6.0 - 3.0 + shift[0], row as f64 * 6.0 - 3.0 + shift[1]])
        };
        let mut hits = [0; PIXELS];
        for cell in 0..20 {
            let (x, y) = (cell % 5, cell / 5);
            let mut quad = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)].map(point);
            quad.rotate_left((choices >> cell & 1) as usize);
            if choices >> (20 + cell) & 1 == 1 {
                quad.reverse();
            }
            for triangle in QUAD {
                let covered = covered(triangle.map(|at| quad[at as usize]), &DrawOptions::new());
                hits.iter_mut().zip(covered).for_each(|(hits, hit)| *hits += u32::from(hit));
            }
        }
        prop_assert_eq!(hits, [1; PIXELS]);
    }

    #[test]
    fn a_triangle_of_any_size_covers_the_centres_inside_it(bits in prop::array::uniform3([wild_bits(), wild_bits()])) {
        let most = (1 << 30) - 1;
        let [a, b, c] = bits.map(|bits| Vec2::from_bits(bits.map(|part| part.clamp(-most, most))));
        for (center, hit) in centers().map(vec2).zip(covered([a, b, c], &DrawOptions::new())) {
            let sides = [[a, b, center], [b, c, center], [c, a, center]].map(area);
            let least = sides.map(|side| side * area([a, b, c]).signum()).into_iter().min().unwrap();
            prop_assert!(hit == (least > 0) || (least == 0 && area([a, b, c]) != 0), "{center:?}");
        }
    }
}
