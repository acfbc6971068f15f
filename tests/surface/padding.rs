//! The surface brush on any texture coordinates, and the padding that follows it.

use glam::{DAffine3, DVec2, DVec3};
use proptest::prelude::*;
use sinew::ErrorKind;
use sinew::image::{Color, Wrap};
use sinew::math::{Dir3, Fx, Vec2, Vec3};
use sinew::mesh::Influences;
use sinew::paint::{
    self, Blend, Brush, PaddingOptions, PickOptions, Picker, StrokeOptions, SurfaceOptions,
    SurfacePoint,
};

use crate::atlas::shapes::*;
use crate::common::*;
use crate::surface::scene::{Painted, Scene};

const WHITE: [Color; 2] = [Color::WHITE, Brush::SKIP];

fn dab(scene: &Scene, center: Vec3, brush: &Brush<'_>, options: &SurfaceOptions) -> (Painted, u32) {
    scene.paint(|canvas, picker, coverage| {
        canvas.surface_dab(picker, center, brush, options, coverage).unwrap()
    })
}

fn all_over(scene: &Scene, options: &SurfaceOptions) -> Painted {
    dab(scene, Vec3::ZERO, &Brush::new(&WHITE, Fx::from_int(99)), options).0
}

/// Whether all that filtering reads on a triangle, at a mip level, has one red.
fn shows_only(scene: &Scene, painted: &Painted, triangle: usize, level: u32, red: u8) -> bool {
    let reds =
        scene.samples(triangle).into_iter().flat_map(|at| painted.reds_read_at(at, level, false));
    reds.into_iter().all(|read| read == red)
}

fn grid(side: u32, gutter: u32) -> Scene {
    let limb = Body::limb(9, 4, DAffine3::IDENTITY).unwrapped(gutter * 65536 / side);
    Scene::new((limb.positions, limb.uvs, limb.triangles), limb.layout, side)
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_dab_is_a_ball_across_every_seam(
        (seed, vertex, offset) in (any::<u64>(), any::<prop::sample::Index>(), any_point(0.3)),
        (radius, hardness, opacity) in (0.4..3.0, 0.0..0.9, 0.2..1.0),
    ) {
        let scene = Scene::shattered(seed, 200, 0.9);
        let center = vec3(vertex.get(&scene.positions).real() + offset);
        let mut brush = Brush::new(&WHITE, fx(radius));
        (brush.hardness, brush.opacity) = (fx(hardness), fx(opacity));
        let (painted, _) = dab(&scene, center, &brush, &SurfaceOptions::new());
        for (texel, _, place) in scene.texels() {
            let t = ((1.0 - (place.distance(center.real()) / radius).powi(2)) / (1.0 - hardness * hardness)).clamp(0.0, 1.0);
            prop_assert!((f64::from(painted.color[texel][0]) - 255.0 * opacity * t * t * (3.0 - 2.0 * t)).abs() <= 1.0);
        }
    }
}

#[test]
fn paint_all_over_leaves_no_old_colour_at_the_mip_levels_that_each_width_promises() {
    // The smallest charts cover no texel's centre.
    for (seed, fill) in [(1, 0.9), (2, 0.3), (3, 0.02)] {
        for (width, level) in [(2, 0), (4, 1), (8, 2), (16, 3)] {
            let mut options = PaddingOptions::new();
            options.width = width;
            let scene = Scene::shattered(seed, 256, fill).padded(&options);
            let painted = all_over(&scene, &SurfaceOptions::new());
            let is_clean = |level| {
                (0..scene.triangles.len()).all(|at| shows_only(&scene, &painted, at, level, 255))
            };
            assert!((0..=level).all(is_clean), "width {width}, fill {fill}");
            assert!(fill > 0.5 || width > 4 || !is_clean(level + 1), "padding has an end");
        }
    }
}

#[test]
fn padding_comes_in_at_the_far_edge_only_of_a_map_that_repeats() {
    for wrap in [Wrap::Repeat, Wrap::Clamp] {
        let mut options = PaddingOptions::new();
        (options.wrap_u, options.wrap_v) = (wrap, wrap);
        let scene = Scene::wall(64, |at| (at + 1.0) / 4.0).padded(&options);
        let painted = all_over(&scene, &SurfaceOptions::new());
        let reds = painted.reds_read_at(DVec2::ZERO, 2, true);
        assert_eq!(reds.iter().all(|&red| red == 255), wrap == Wrap::Repeat);
        assert_eq!(painted.color[48 * 64 + 48], [0; 3]);
    }
}

#[test]
fn a_stroke_held_to_a_joint_shows_on_no_other_chart_even_when_filtered() {
    let mut scene = Scene::shattered(4, 320, 0.85);
    // The triangles take turns, so every one lies among those of the other joint.
    let joints: Vec<[u16; 4]> =
        (0..scene.positions.len()).map(|at| [at as u16 / 3 % 2 * 9, 0, 0, 0]).collect();
    let weights = vec![[u16::MAX, 0, 0, 0]; joints.len()];
    let mut index = scene.index.clone();
    paint::assign_pick_joints(
        &scene.mesh(),
        &Influences::new(&joints, &weights).unwrap(),
        &mut index,
    )
    .unwrap();
    paint::refit_pick_index(&scene.mesh(), &mut index).unwrap();
    scene.index = index.clone();

    let mut options = SurfaceOptions::new();
    options.joint = Some(9);
    let painted = all_over(&scene, &options);
    for triangle in 0..scene.triangles.len() {
        assert!(shows_only(&scene, &painted, triangle, 0, [0, 255][triangle % 2]), "{triangle}");
    }
    let pick = |index: &[u32]| {
        let picker = Picker::new(scene.surface(), index).unwrap();
        let mut only = PickOptions::new();
        only.joint = Some(9);
        picker.ray(Vec3::from_ints(5, 3, 0), Dir3::NEG_X, &only).map(|hit| hit.unwrap().joint)
    };
    assert_eq!(pick(&index), Ok(9));
    paint::build_pick_index(&scene.mesh(), &mut index).unwrap();
    assert_eq!(pick(&index).unwrap_err().kind(), ErrorKind::NoTile);
}

#[test]
fn on_a_grid_a_gutter_of_four_keeps_each_joint_to_itself_down_to_level_two() {
    let (scene, mut options) = (grid(128, 4), SurfaceOptions::new());
    options.joint = Some(1);
    let painted = all_over(&scene, &options);
    for triangle in 0..scene.triangles.len() {
        let red = if scene.surface().joint_of(triangle) == Some(1) { 255 } else { 0 };
        assert!(
            (0..=2).all(|level| shows_only(&scene, &painted, triangle, level, red)),
            "{triangle}"
        );
    }
}

#[test]
fn a_small_dab_pads_only_beside_itself_and_reports_little_more_than_it_changed() {
    let scene = Scene::wall(512, |at| 0.5 + at / 4.0);
    let brush = Brush::new(&WHITE, fx(0.1));
    let (painted, count) = dab(&scene, Vec3::from_ints(1, 0, 0), &brush, &SurfaceOptions::new());
    // The wall ends at column 384, and the dab is 12.8 texels in radius.
    let is_white = |x: usize, y: usize| painted.color[y * 512 + x] == [255; 3];
    assert!((372..392).all(|x| is_white(x, 256)) && !is_white(393, 256) && !is_white(370, 256));
    assert!(is_white(390, 268) && !is_white(390, 270));
    assert_eq!(painted.color.iter().filter(|texel| texel[0] > 0).count(), count as usize);
    let reported: u32 = painted.changed.iter().map(|rect| rect.width * rect.height).sum();
    assert!(reported <= 22 * 26, "{reported}");
}

#[test]
fn mirrored_halves_are_blended_once_and_padded_through_either() {
    let mut scene = Scene::wall(64, |at| 0.5 + at / 4.0);
    scene.uvs[3] = scene.uvs[1];
    let scene = scene.padded(&PaddingOptions::new());
    let mut brush = Brush::new(const { &[Color::gray(50), Brush::SKIP] }, fx(0.5));
    brush.blend = Blend::Add;
    let [first, second] = [1, -1]
        .map(|x| dab(&scene, Vec3::from_ints(x, -x, 0), &brush, &SurfaceOptions::new()).0.color);
    assert!(first == second && first[12 * 64 + 51] == [50; 3]);
    brush.radius = Fx::from_int(9);
    let (both, _) = dab(&scene, Vec3::ZERO, &brush, &SurfaceOptions::new());
    assert!(both.color.iter().all(|texel| [0, 50].contains(&texel[0])));
}

#[test]
fn a_single_coat_is_what_a_mask_gives() {
    let (scene, mut brush) = (Scene::shattered(5, 200, 0.8), Brush::new(&WHITE, fx(0.7)));
    (brush.opacity, brush.hardness) = (Fx::HALF, fx(0.3));
    let points = [(0.0, 1.0), (6.0, 0.4)]
        .map(|(y, pressure)| SurfacePoint::new(vec3(DVec3::new(1.0, y, 0.0)), fx(pressure)));
    let (mut options, stroke) = (SurfaceOptions::new(), StrokeOptions::new());
    let mut masked = vec![0; 200 * 200 * 3];
    {
        let image =
            sinew::image::ImageMut::packed(&mut masked, 200, 200, sinew::image::PixelFormat::Rgb8);
        let (mut maps, mut mask) =
            ([paint::Map::color(image.unwrap())], vec![0; paint::mask_len(200, 200, 3)]);
        let mut canvas =
            paint::Canvas::new(&mut maps, scene.layout).unwrap().with_mask(&mut mask).unwrap();
        let (picker, mut one_map) = (Picker::new(scene.surface(), &scene.index).unwrap(), brush);
        one_map.values = &WHITE[..1];
        canvas
            .surface_stroke(
                &picker,
                &points,
                &one_map,
                &options,
                &stroke,
                &mut scene.coverage.clone(),
            )
            .unwrap();
    }
    options.single_coat = true;
    let (coated, _) = scene.paint(|canvas, picker, coverage| {
        canvas.surface_stroke(picker, &points, &brush, &options, &stroke, coverage).unwrap()
    });
    assert!(coated.color.as_flattened() == masked && masked.iter().max() == Some(&128));
}

#[test]
fn the_gutter_above_and_below_a_chart_follows_a_dab_on_it() {
    let (scene, mut brush) = (grid(128, 4), Brush::new(&WHITE, fx(2.6)));
    (brush.hardness, brush.fill_gutter) = (Fx::ZERO, true);
    // Joint 0 has rows 0 to 63, and its chart rows 4 to 59.
    for (center, edge, gutter) in [(5, 4, 0..4), (59, 59, 60..64)] {
        let (painted, count) =
            scene.paint(|canvas, _, _| canvas.dab(0, Vec2::from_ints(4, center), &brush).unwrap());
        let row = |y: usize| &painted.color[128 * y..][..128];
        assert!(row(edge)[3][0] > 100 && gutter.clone().all(|y| row(y) == row(edge)));
        assert_eq!(painted.color.iter().filter(|texel| texel[0] > 0).count(), count as usize);
        assert!(row(64).iter().all(|texel| texel[0] == 0));
    }
}

#[test]
fn coverage_that_was_not_built_for_these_maps_is_refused() {
    let (scene, brush) = (Scene::wall(64, |at| 0.5 + at / 4.0), Brush::new(&WHITE, Fx::ONE));
    let (painted, kinds) = scene.paint(|canvas, picker, coverage| {
        [&mut vec![0; coverage.len()][..], &mut coverage[1..]].map(|words| {
            canvas
                .surface_dab(picker, Vec3::ZERO, &brush, &SurfaceOptions::new(), words)
                .unwrap_err()
                .kind()
        })
    });
    assert_eq!(kinds, [ErrorKind::NotPrepared, ErrorKind::LengthMismatch]);
    assert!(painted.color.iter().all(|texel| *texel == [0; 3]));

    let mut options = PaddingOptions::new();
    options.width = paint::MAX_PADDING + 1;
    let refused = paint::build_padded_coverage(
        &scene.surface(),
        64,
        64,
        &options,
        &mut scene.coverage.clone(),
    );
    assert_eq!(refused.unwrap_err().kind(), ErrorKind::InvalidOption);
}
