//! Triangles in space, against a ray caster.

use glam::{DMat3, DVec2, DVec3};
use proptest::prelude::*;
use sinew::ErrorKind;
use sinew::image::Color;
use sinew::math::{Fx, Vec3};
use sinew::mesh::Mesh;
use sinew::view::{Appearance, Camera, DrawOptions, Lighting, draw_triangles3};

use crate::common::*;
use crate::view::screen::*;

const SOUP: [[u32; 3]; 4] = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [9, 10, 11]];

/// The depth and the barycentric coordinates where a pixel's ray meets a triangle's plane.
fn cast(camera: &Camera, center: DVec2, [a, b, c]: [DVec3; 3]) -> (f64, DVec3) {
    let (origin, direction) = exact_ray(camera, center);
    let found = DMat3::from_cols(-direction, b - a, c - a).inverse() * (origin - a);
    (found.x, DVec3::new(1.0 - found.y - found.z, found.y, found.z))
}

fn draw_plain(mesh: &Mesh, camera: &Camera, depth: Option<&mut [Fx]>) -> sinew::Result<Screen> {
    let (mut screen, look) = (Screen::clear(), Appearance::new());
    draw_triangles3(mesh, &look, camera, None, &DrawOptions::new(), depth, &mut screen.whole())?;
    Ok(screen)
}

#[test]
fn of_two_at_one_depth_the_first_stays_and_without_depths_the_last() {
    let points = [[-9.0, -9.0, -1.0], [9.0, -9.0, -1.0], [0.0, 9.0, -1.0]].map(vec3).repeat(2);
    let colors = [[Color::WHITE; 3], [Color::BLACK; 3]].concat();
    let (mesh, camera) =
        (Mesh::new(&points, &SOUP[..2]).unwrap(), Camera::orthographic(Vec3::ZERO, Fx::ONE));
    let shown = |depth: Option<&mut [Fx]>| {
        let (mut screen, look) = (Screen::clear(), Appearance::new().with_colors(&colors));
        let band = &mut screen.whole();
        let count = draw_triangles3(&mesh, &look, &camera, None, &replacing(), depth, band);
        (count.unwrap() as usize / PIXELS, screen.at(DVec2::ONE))
    };
    assert_eq!(shown(Some(&mut [Fx::MAX; PIXELS])), (1, Color::WHITE));
    assert_eq!(shown(None), (2, Color::BLACK));
    let short = draw_plain(&mesh, &camera, Some(&mut [Fx::MAX; PIXELS - 1]));
    assert_eq!(short.unwrap_err().kind(), ErrorKind::LengthMismatch);
}

#[test]
fn a_pixel_that_is_cut_away_keeps_its_depth() {
    let points = [[-9.0, -9.0, -1.0], [9.0, -9.0, -1.0], [0.0, 9.0, -1.0]].map(vec3);
    let (mesh, camera) =
        (Mesh::new(&points, &SOUP[..1]).unwrap(), Camera::orthographic(Vec3::ZERO, Fx::ONE));
    let (mut screen, mut depths) = (Screen::clear(), [Fx::MAX; PIXELS]);
    let (look, band) = (Appearance::new().with_colors(&[CLEAR; 3]), &mut screen.whole());
    let options = DrawOptions::new();
    let count = draw_triangles3(&mesh, &look, &camera, None, &options, Some(&mut depths), band);
    assert_eq!((count, depths), (Ok(0), [Fx::MAX; PIXELS]));
}

proptest! {
    #![proptest_config(seeded(200))]

    /// The camera stands among the triangles, so many are cut by its near plane.
    #[test]
    fn each_pixel_shows_the_nearest_surface_in_true_perspective(
        camera in any_camera(),
        points in prop::array::uniform12(any_point(8.0)),
        colors in prop::array::uniform12(any_color()),
    ) {
        let (points, mut screen, mut depths) = (points.map(vec3), Screen::clear(), [Fx::MAX; PIXELS]);
        let (mesh, look) = (Mesh::new(&points, &SOUP).unwrap(), Appearance::new().with_colors(&colors));
        draw_triangles3(&mesh, &look, &camera, None, &replacing(), Some(&mut depths), &mut screen.whole()).unwrap();
        let near = camera.near_distance.real();
        for (center, depth) in centers().zip(depths) {
            let mut hits = SOUP.map(|triangle| {
                let (depth, barycentric) = cast(&camera, center, triangle.map(|at| points[at as usize].real()));
                (depth, barycentric, triangle)
            }).to_vec();
            hits.retain(|hit| hit.1.min_element() > -0.002 && hit.0 > near - 0.01);
            hits.sort_by(|a, b| a.0.total_cmp(&b.0));
            match hits[..] {
                [] => prop_assert_eq!((screen.at(center), depth), (CLEAR, Fx::MAX)),
                // On an edge, or where two cross, rounding may show either.
                [(exact, barycentric, _), ..] if barycentric.min_element() < 0.002 || exact < near + 0.01 => {}
                [first, second, ..] if second.0 - first.0 < 0.02 => {}
                [(exact, barycentric, triangle), ..] => {
                    prop_assert!((depth.real() - exact).abs() < 0.01, "{depth} for {exact}");
                    assert_near(screen.at(center), mixed(triangle.map(|at| colors[at as usize]), barycentric), 1.0);
                }
            }
        }
    }

    #[test]
    fn a_closed_room_seen_from_inside_hits_every_pixel_once(
        camera in any_camera(),
        radii in prop::array::uniform6(40.0..16000.0),
    ) {
        let points: Vec<Vec3> = (0..6).map(|at| vec3(DVec3::AXES[at / 2] * radii[at] * [1.0, -1.0][at % 2])).collect();
        let mut hits = [0; PIXELS];
        for face in 0..8 {
            let triangle = [[face & 1, 2 + (face >> 1 & 1), 4 + (face >> 2)]];
            let screen = draw_plain(&Mesh::new(&points, &triangle).unwrap(), &camera, None).unwrap();
            hits.iter_mut().zip(centers()).for_each(|(hits, at)| *hits += u32::from(screen.at(at) != CLEAR));
        }
        prop_assert_eq!(hits, [1; PIXELS]);
    }

    #[test]
    fn band_by_band_gives_the_bytes_and_depths_of_the_whole(
        camera in any_camera(),
        points in prop::array::uniform12(any_point(8.0)),
        colors in prop::array::uniform12(any_color()),
        format in prop::sample::select(&FORMATS),
        rows in 1..7u32,
    ) {
        let (points, lighting) = (points.map(vec3), Lighting::studio(&camera).unwrap());
        let (mesh, look) = (Mesh::new(&points, &SOUP).unwrap(), Appearance::new().with_colors(&colors));
        let draw = |rows: u32| {
            let (mut screen, mut depths) = (Screen::new(format, Color::gray(90)), [Fx::MAX; PIXELS]);
            for (top, depths) in (0..).step_by(rows as usize).zip(depths.chunks_mut((rows * WIDTH) as usize)) {
                let band = &mut screen.band(top, rows);
                draw_triangles3(&mesh, &look, &camera, Some(&lighting), &DrawOptions::new(), Some(depths), band).unwrap();
            }
            (screen, depths)
        };
        prop_assert_eq!(draw(rows), draw(HEIGHT));
    }
}
