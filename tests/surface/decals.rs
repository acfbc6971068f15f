//! Decals against the projection of every texel in f64.

use glam::{DVec2, DVec3};
use proptest::prelude::*;
use sinew::ErrorKind;
use sinew::image::{Color, Image, PixelFormat};
use sinew::math::{Dir3, Fx, Vec3};
use sinew::paint::{self, Blend, Decal, DecalImage, DecalLayer};

use crate::atlas::shapes::*;
use crate::common::*;
use crate::surface::scene::{FLAT, Painted, Scene};

type Change = fn(&mut Decal<'_>);

fn prepared(width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u32> {
    let bytes: Vec<u8> = (0..width * height).flat_map(|at| pixel(at % width, at / width)).collect();
    let mut words = vec![0; paint::decal_image_len(width, height)];
    DecalImage::build(
        &Image::packed(&bytes, width, height, PixelFormat::Rgba8).unwrap(),
        &mut words,
    )
    .unwrap();
    words
}

fn layer(words: &[u32]) -> DecalLayer<'_> {
    DecalLayer::image(DecalImage::new(words).unwrap())
}

fn stamp(scene: &Scene, decal: &Decal<'_>, layers: [DecalLayer<'_>; 2]) -> (Painted, u32) {
    scene.paint(|canvas, picker, coverage| canvas.decal(picker, decal, &layers, coverage).unwrap())
}

fn head_on(width: f64) -> Decal<'static> {
    Decal::new(Vec3::ZERO, Dir3::NEG_Z, Dir3::Y, fx(width))
}

/// The wall as it is seen, in the middle half of the map.
fn upright(side: u32) -> Scene {
    Scene::wall(side, |at| 0.5 + at * DVec2::new(0.25, -0.25))
}

proptest! {
    #![proptest_config(seeded(40))]

    /// Red rises to the right and green downwards, so each texel says where on the image it lies.
    #[test]
    fn each_texel_gets_its_place_on_the_image_across_every_seam(
        (seed, vertex) in (any::<u64>(), any::<prop::sample::Index>()),
        (direction, up, width, depth) in (any_direction(), any_direction(), 2.0..5.0, 0.5..4.0),
    ) {
        prop_assume!(direction.cross(up).length() > 0.1);
        let scene = Scene::shattered(seed, 300, 0.9);
        let ramps = prepared(256, 128, |x, y| [x as u8, 2 * y as u8, 255, 255]);
        let center = vertex.get(&scene.positions).real();
        let mut decal = Decal::new(vec3(center), dir3(direction), dir3(up), fx(width));
        decal.depth = Some(fx(depth));
        let (painted, _) = stamp(&scene, &decal, [layer(&ramps), DecalLayer::SKIP]);

        let right = direction.cross(up).normalize();
        let (axes, size) = ([right, direction.cross(right), direction], DVec3::new(width, width / 2.0, depth));
        for (texel, triangle, place) in scene.texels() {
            let local = DVec3::from(axes.map(|axis| axis.dot(place - center)));
            let facing = area_vector(corners(&scene.positions, scene.triangles[triangle])).normalize().dot(direction);
            // No texel here is wider than this.
            let (past, texel_width) = (local.abs() - size / 2.0, 0.12);
            let [r, g, b] = painted.color[texel].map(f64::from);
            if facing > 1e-4 || past.z > 1e-3 || past.max_element() > texel_width {
                prop_assert_eq!(b, 0.0);
            } else if facing < -1e-4 && past.z < -1e-3 && past.truncate().max_element() < -texel_width {
                let wanted = (local / size + 0.5) * 256.0;
                prop_assert!(b == 255.0 && (r + 0.5 - wanted.x).abs() < 2.5 && (g + 1.0 - wanted.y).abs() < 2.5, "{r} {g} {b} for {wanted}");
            }
        }
    }
}

#[test]
fn a_large_image_on_few_texels_is_its_mean_wherever_it_falls() {
    let mut random = fastrand::Rng::with_seed(1);
    for (size, period) in [(2048, 2), (1000, 6), (777, 14)] {
        let checks = prepared(size, size, |x, y| {
            let level = if (2 * x / period + 2 * y / period) % 2 == 0 { 255 } else { 0 };
            [level, level, 255, 255]
        });
        // Its texels are square, and then eight times as tall as wide.
        for scene in [upright(32), Scene::wall(32, |at| 0.5 + at * DVec2::new(0.45, 0.056))] {
            for _ in 0..10 {
                let mut decal = head_on(3.0);
                decal.center = vec3([0.1 * random.f64(), 0.1 * random.f64(), 0.0]);
                decal.up = dir3([0.2 * random.f64(), 1.0, 0.0]);
                let (painted, count) = stamp(&scene, &decal, [layer(&checks), DecalLayer::SKIP]);
                let whole = painted.color.iter().filter(|texel| texel[2] == 255);
                assert!(count > 100 && whole.clone().count() > 100);
                assert!(whole.clone().all(|texel| texel[0].abs_diff(128) <= 6), "{size}");
            }
        }
    }
}

#[test]
fn minifying_keeps_detail_that_the_map_can_hold() {
    // Each stripe is two texels wide, and lies on them.
    let stripes = prepared(1024, 1024, |x, _| [if x / 64 % 2 == 0 { 255 } else { 0 }, 0, 0, 255]);
    let (painted, _) = stamp(&upright(64), &head_on(2.0), [layer(&stripes), DecalLayer::SKIP]);
    for x in 0..32 {
        let wanted = if x / 2 % 2 == 0 { 255 } else { 0 };
        assert!(painted.color[32 * 64 + 16 + x][0].abs_diff(wanted) <= 2, "{x}");
    }
}

#[test]
fn the_colour_of_what_is_transparent_shows_nowhere() {
    let dots =
        prepared(300, 300, |x, y| if (x + y) % 2 == 0 { [200, 0, 0, 255] } else { [0, 255, 0, 0] });
    let (painted, _) = stamp(&upright(64), &head_on(1.0), [layer(&dots), DecalLayer::SKIP]);
    assert!(painted.color.iter().all(|texel| texel[1] == 0));
    assert!(painted.color[32 * 64 + 32][0].abs_diff(100) <= 2);
}

#[test]
fn a_decal_smaller_than_a_texel_leaves_its_fraction_of_one() {
    let (white, mut decal) = (prepared(1, 1, |_, _| [255; 4]), head_on(1.0 / 32.0));
    // The centre of a texel, which is twice as wide.
    decal.center = vec3([1.0 / 32.0, 1.0 / 32.0, 0.0]);
    let (painted, _) = stamp(&upright(64), &decal, [layer(&white), DecalLayer::SKIP]);
    assert_eq!(painted.color.iter().map(|texel| u32::from(texel[0])).sum::<u32>(), 64);
}

#[test]
fn a_normal_leans_the_same_way_on_the_body_however_its_chart_lies() {
    let leaning = prepared(4, 4, |_, _| [191, 159, 234, 255]);
    for (angle, mirror) in [(0.0, 1.0), (1.0, 1.0), (2.5, 1.0), (0.0, -1.0), (4.0, -1.0)] {
        let chart = |at: DVec2| DVec2::from_angle(angle).rotate(at * DVec2::new(mirror, -1.0));
        let scene = Scene::wall(64, |at| 0.5 + 0.3 * chart(at));
        let (painted, _) = stamp(&scene, &head_on(1.0), [DecalLayer::SKIP, layer(&leaning)]);
        // In glTF, x goes along u and y against v.
        let [x, y, _] = painted.normal[32 * 64 + 32].map(|level| f64::from(level) / 127.5 - 1.0);
        let on_wall = [DVec2::X, DVec2::Y].map(|axis| chart(axis).dot(DVec2::new(x, -y)));
        assert!(DVec2::from(on_wall).distance(DVec2::new(0.5, 0.25)) < 0.02, "{angle} {on_wall:?}");
    }
}

#[test]
fn the_first_image_shapes_every_layer_and_values_tint() {
    let left_half = prepared(64, 64, |x, _| [200, 100, 50, if x < 32 { 255 } else { 0 }]);
    let (mut tinted, mut decal) = (layer(&left_half), head_on(2.0));
    (tinted.value, decal.opacity) = (Color::rgb(255, 0, 255), Fx::HALF);
    let (painted, _) =
        stamp(&upright(64), &decal, [tinted, DecalLayer::value(Color::rgb(255, 128, 128))]);
    let (left, right) = (32 * 64 + 20, 32 * 64 + 40);
    assert_eq!([painted.color[left], painted.color[right]], [[100, 0, 25], [0; 3]]);
    assert!(painted.normal[left][0] > 210 && painted.normal[right] == FLAT);

    let right_half = prepared(64, 64, |x, _| [0, 0, 0, if x < 32 { 0 } else { 255 }]);
    decal.shape = layer(&right_half).image;
    let (painted, _) = stamp(&upright(64), &decal, [DecalLayer::value(Color::gray(200)), tinted]);
    assert_eq!([painted.color[left], painted.color[right]], [[0; 3], [100; 3]]);
    assert_eq!([painted.normal[left], painted.normal[right]], [FLAT; 2]);
}

#[test]
fn a_decal_is_blended_once_and_its_padding_follows_it() {
    let (scene, mut decal) = (Scene::shattered(7, 256, 0.5), head_on(50.0));
    (decal.blend, decal.direction) = (Blend::Add, dir3([0.1, 0.2, -1.0]));
    let (painted, count) =
        stamp(&scene, &decal, [DecalLayer::value(Color::gray(50)), DecalLayer::SKIP]);
    assert_eq!(painted.color.iter().filter(|texel| texel[0] == 50).count(), count as usize);
    assert!(painted.color.iter().all(|texel| [0, 50].contains(&texel[0])));
    for (index, &triangle) in scene.triangles.iter().enumerate() {
        let faces =
            area_vector(corners(&scene.positions, triangle)).dot(decal.direction.real()) < 0.0;
        let reds =
            scene.samples(index).into_iter().flat_map(|at| painted.reds_read_at(at, 1, false));
        assert!(reds.into_iter().all(|red| red == 50 * u8::from(faces)), "{index}");
    }
}

#[test]
fn a_refused_decal_paints_nothing() {
    let (scene, layers) = (upright(16), [DecalLayer::value(Color::WHITE); 2]);
    let changes: [(Change, ErrorKind); 7] = [
        (|decal| decal.up = Dir3::Z, ErrorKind::Parallel),
        (|decal| decal.direction = Dir3::ZERO, ErrorKind::ZeroLength),
        (|decal| decal.width = Fx::ZERO, ErrorKind::InvalidOption),
        (|decal| decal.depth = Some(Fx::MAX), ErrorKind::InvalidOption),
        (|decal| decal.opacity = Fx::MAX, ErrorKind::InvalidOption),
        (|decal| decal.center.x = Fx::MAX, ErrorKind::OutOfRange),
        (|decal| decal.joint = Some(1), ErrorKind::NoTile),
    ];
    let (painted, ()) = scene.paint(|canvas, picker, coverage| {
        for (change, kind) in changes {
            let mut decal = head_on(1.0);
            change(&mut decal);
            assert_eq!(canvas.decal(picker, &decal, &layers, coverage).unwrap_err().kind(), kind);
        }
        let refused = canvas.decal(picker, &head_on(1.0), &layers[..1], coverage);
        assert_eq!(refused.unwrap_err().kind(), ErrorKind::LengthMismatch);
    });
    assert!(painted.color.iter().all(|texel| *texel == [0; 3]));

    let words = prepared(3, 5, |_, _| [9; 4]);
    assert_eq!(DecalImage::new(&words[1..]).unwrap_err().kind(), ErrorKind::NotPrepared);
    assert_eq!(DecalImage::new(&words[..9]).unwrap_err().kind(), ErrorKind::BufferTooSmall);
}
