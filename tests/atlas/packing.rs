//! The packed atlas, on good meshes and bad.

use std::f64::consts::TAU;

use glam::{DAffine3, DVec3};
use proptest::prelude::*;
use sinew::ErrorKind;
use sinew::atlas::{self, PackOptions, PackedVertex};
use sinew::math::{Fx, Vec3};

use crate::atlas::oracle::{Packed, options};
use crate::atlas::shapes::{Body, capsule, corners, tube};
use crate::common::{Real, any_rotation, fx, seeded, vec3, wild_bits};

fn limb(sides: u32, rings: u32) -> Body {
    Body::limb(sides, rings, DAffine3::IDENTITY)
}

fn soup(triangles: impl IntoIterator<Item = [DVec3; 3]>) -> Body {
    let positions: Vec<_> = triangles.into_iter().flatten().map(vec3).collect();
    let triangles =
        (0..positions.len() as u32 / 3).map(|at| [0, 1, 2].map(|i| 3 * at + i)).collect();
    Body { positions, triangles, ..Body::default() }
}

/// Each triangle with vertices of its own, as flat shading leaves them.
fn unwelded(body: &Body) -> Body {
    soup(body.triangles.iter().map(|&triangle| corners(&body.positions, triangle)))
}

/// A grid of quads, placed by fractions of the way across and along.
fn sheet([columns, rows]: [u32; 2], place: impl Fn(f64, f64) -> DVec3) -> Body {
    let at =
        |x: u32, y: u32| place(f64::from(x) / f64::from(columns), f64::from(y) / f64::from(rows));
    let quads = (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y)));
    soup(quads.flat_map(|(x, y)| {
        [[at(x, y), at(x + 1, y), at(x + 1, y + 1)], [at(x, y), at(x + 1, y + 1), at(x, y + 1)]]
    }))
}

fn loose_triangles(count: u32) -> Body {
    let corner = |at: u32| DVec3::new(f64::from(at % 64), f64::from(at / 64), 0.0) * 2.0;
    soup((0..count).map(corner).map(|at| [at, at + DVec3::X, at + DVec3::Y]))
}

fn sound(body: &Body) -> Packed {
    let packed = Packed::new(body, None, PackOptions::new()).unwrap();
    packed.assert_sound();
    packed
}

#[test]
fn a_square_fills_the_map() {
    let packed = sound(&sheet([4, 4], |x, y| DVec3::new(0.6 * x, y, 0.8 * x)));
    assert_eq!(packed.chart_count, 1);
    assert!(packed.density() > 1019.0 / 1024.0, "{}", packed.density());
}

#[test]
fn a_limb_has_few_charts_of_even_density() {
    // The finest has charts too large to relax.
    for (sides, rings, most_stretch) in [(8, 3, 1.3), (32, 12, 1.3), (160, 60, 1.45)] {
        let packed = sound(&limb(sides, rings));
        let least = packed.percentile(0.05, |triangle| packed.stretch(triangle)[0]);
        let most = packed.percentile(0.95, |triangle| packed.stretch(triangle)[1]);
        assert!(most / least < most_stretch, "{sides}: {}", most / least);
        assert!(packed.density() > 0.6, "{sides}: {}", packed.density());
        assert!(packed.chart_count < 40, "{sides}: {}", packed.chart_count);
    }
}

#[test]
fn split_vertices_change_no_uv() {
    let body = limb(12, 5);
    let (whole, split) = (sound(&body), sound(&unwelded(&body)));
    assert!((0..body.triangles.len()).all(|at| whole.texels(at) == split.texels(at)));
}

#[test]
fn size_and_place_do_not_matter() {
    let usual = sound(&limb(12, 5)).density();
    for (scale, offset) in [(0.01, 0.0), (2000.0, 0.0), (1.0, 16000.0)] {
        let mut body = limb(12, 5);
        body.positions.iter_mut().for_each(|at| *at = vec3(at.real() * scale + offset));
        body.positions.push(Vec3::from_ints(-16000, 16000, 16000));
        assert!((sound(&body).density() - usual).abs() < 0.06, "{scale} {offset}");
    }
}

#[test]
fn doubled_faces_get_texels_of_their_own() {
    let single = limb(16, 6);
    let turned = |&[a, b, c]: &[u32; 3]| [a, c, b];
    let copies: [Vec<_>; 4] = [
        single.triangles.clone(),
        single.triangles.iter().map(turned).collect(),
        single.triangles.iter().copied().step_by(7).collect(),
        single.triangles.iter().copied().rev().collect(),
    ];
    for copy in copies {
        let mut body = single.clone();
        body.triangles.extend(copy);
        assert!(sound(&body).density() > 0.55);
    }
}

#[test]
fn any_winding_and_any_order_are_sound() {
    let (mut body, mut random) = (limb(16, 6), fastrand::Rng::with_seed(3));
    random.shuffle(&mut body.triangles);
    assert!(sound(&body).density() > 0.6);
    body.triangles.iter_mut().filter(|_| random.bool()).for_each(|triangle| triangle.swap(1, 2));
    assert!(sound(&body).density() > 0.55);
}

#[test]
fn a_spiral_ramp_does_not_cover_itself() {
    for turns in [2, 60] {
        let packed = sound(&sheet([2, 24 * turns], |x, y| {
            let (sin, cos) = (TAU * f64::from(turns) * y).sin_cos();
            DVec3::new((1.0 + x) * cos, (1.0 + x) * sin, 0.3 * f64::from(turns) * y)
        }));
        assert!(packed.chart_count < 6 * turns, "{}", packed.chart_count);
    }
}

#[test]
fn fins_on_one_edge_and_a_fan_of_slivers_are_sound() {
    let rim = |at: u32, count: u32| {
        let (sin, cos) = (TAU * f64::from(at % count) / f64::from(count)).sin_cos();
        DVec3::new(cos, sin, 0.0) * 50.0
    };
    let ends = [DVec3::ZERO, DVec3::Z * 50.0];
    sound(&soup(
        (0..200).map(|at| [ends[at as usize % 2], ends[1 - at as usize % 2], rim(at, 200)]),
    ));
    let fan = sound(&soup((0..1000).map(|at| [DVec3::ZERO, rim(at, 1000), rim(at + 1, 1000)])));
    assert!(fan.density() > 0.65 && fan.chart_count < 10, "{} {}", fan.density(), fan.chart_count);
}

#[test]
fn a_long_thin_tube_is_cut_to_fit() {
    let body = Body::on_one_bone(&tube(0.2, 200.0, 200), 8, DAffine3::IDENTITY);
    assert!(sound(&body).density() > 0.6);
}

#[test]
fn a_spear_does_not_shrink_its_bearer() {
    let mut body = limb(16, 6);
    body.lathe(&tube(0.004, 40.0, 1), 4, DAffine3::from_translation(DVec3::X * 3.0), |_| 0);
    let packed = sound(&body);
    // At its full length it would allow √50 / 40, which is 0.18.
    assert!(packed.density() > 0.65, "{}", packed.density());
    let last = body.triangles.len() - 1;
    assert_eq!(packed.chart(last), packed.chart(last - 1));
}

#[test]
fn hair_cards_are_a_chart_each() {
    let mut body = Body::default();
    for card in (0..300).map(f64::from) {
        let place = DAffine3::from_rotation_z(card) * DAffine3::from_translation(DVec3::Y);
        let card = sheet([1, 4], |x, y| place.transform_point3(DVec3::new(0.2 * x, y, y * y)));
        let first = body.positions.len() as u32;
        body.positions.extend(card.positions);
        body.triangles.extend(card.triangles.iter().map(|triangle| triangle.map(|at| first + at)));
    }
    let packed = sound(&body);
    assert_eq!(packed.chart_count, 300);
    assert!(packed.density() > 0.7, "{}", packed.density());
}

#[test]
fn a_rough_scan_is_not_shattered() {
    let (mut body, mut random) = (limb(64, 40), fastrand::Rng::with_seed(5));
    for position in &mut body.positions {
        let at = position.real();
        *position = vec3(at * DVec3::ONE.with_y(0.0) * 0.06 * (random.f64() - 0.5) + at);
    }
    let packed = sound(&body);
    assert!(
        packed.density() > 0.55 && packed.chart_count < 600,
        "{} {}",
        packed.density(),
        packed.chart_count
    );
}

#[test]
fn a_face_with_no_area_collapses_beside_its_neighbours() {
    let mut body = limb(8, 3);
    let ([a, b, _], plain) = (body.triangles[20], sound(&body));
    body.positions.extend([1, 2, 3].map(|x| Vec3::from_ints(x, 1, 1)));
    let last = body.positions.len() as u32 - 1;
    body.triangles.extend([[a, a, b], [last, last - 1, last - 2], [last; 3]]);
    let packed = sound(&body);
    assert_eq!(packed.chart_count, plain.chart_count);
    let [uv, second, third] = packed.texels(plain.triangles.len());
    let is_at_a =
        |at: usize| (0..3).any(|i| body.triangles[at][i] == a && packed.texels(at)[i] == uv);
    assert!(uv == second && uv == third && (0..plain.triangles.len()).any(is_at_a));
}

#[test]
fn importance_scales_lengths() {
    let body = Body::on_one_bone(&capsule(1.0, 4.0, 12), 32, DAffine3::IDENTITY);
    let is_eye = |at: usize| {
        let [a, b, c] = corners(&body.positions, body.triangles[at]);
        ((a + b + c) / 3.0).distance(DVec3::new(1.0, 2.0, 0.0)) < 0.5
    };
    let all = 0..body.triangles.len();
    let importance: Vec<_> = all.clone().map(|at| fx(if is_eye(at) { 3.0 } else { 1.0 })).collect();
    let packed = Packed::new(&body, Some(&importance), PackOptions::new()).unwrap();
    packed.assert_sound();
    let usual = packed.percentile(0.5, |at| (packed.texel_area(at) / packed.area(at)).sqrt());
    for at in all.filter(|&at| is_eye(at)) {
        let ratio = (packed.texel_area(at) / packed.area(at)).sqrt() / usual;
        assert!((2.7..3.3).contains(&ratio), "{ratio}");
    }
}

#[test]
fn noisy_importance_does_not_shatter_the_charts() {
    let (body, mut random) = (limb(48, 20), fastrand::Rng::with_seed(9));
    let importance: Vec<_> =
        body.triangles.iter().map(|_| fx(0.5 * 8_f64.powf(random.f64()))).collect();
    let packed = Packed::new(&body, Some(&importance), PackOptions::new()).unwrap();
    packed.assert_sound();
    assert!(packed.chart_count as usize * 25 < body.triangles.len(), "{}", packed.chart_count);
}

#[test]
fn spacing_protects_its_mip_levels() {
    for (size, spacing, levels) in
        [(128, 2, 1), (256, 4, 2), (250, 7, 2), (512, 8, 3), (4096, 16, 4)]
    {
        let packed = Packed::new(&unwelded(&limb(12, 5)), None, options(size, spacing)).unwrap();
        packed.assert_sound();
        (0..levels).for_each(|level| packed.assert_mip_level_is_clean(level));
    }
}

#[test]
fn a_map_too_small_gives_a_size_that_will_do() {
    let body = loose_triangles(3000);
    let error = Packed::new(&body, None, options(200, 4)).err().unwrap();
    assert_eq!(error.to_string(), "size needed 512: the map is too small for its charts");
    let packed = Packed::new(&body, None, options(error.index().unwrap() as u32, 4)).unwrap();
    packed.assert_sound();
    assert!((0..3000).all(|triangle| packed.texel_area(triangle) > 2.0));
}

#[test]
fn refusals_write_nothing() {
    let (body, flat) = (loose_triangles(2), soup([[DVec3::X; 3]; 2]));
    let words = atlas::pack_scratch_len(6, 2, 64);
    let refusal = |body: &Body,
                   importance: Option<&[Fx]>,
                   options,
                   [words, room, faces]: [usize; 3]| {
        let (mut vertices, mut triangles) =
            (vec![PackedVertex::default(); room], vec![[9; 3]; faces]);
        let scratch = &mut vec![0; words];
        let result =
            atlas::pack(&body.mesh(), importance, &options, scratch, &mut vertices, &mut triangles);
        assert!(vertices.iter().all(|at| *at == PackedVertex::default()));
        assert!(triangles.iter().all(|triangle| *triangle == [9; 3]));
        result.map(drop).map_err(|error| (error.kind(), error.index())).unwrap_err()
    };
    let (usual, enough) = (options(64, 4), [words, 6, 2]);
    for short in [[words - 1, 6, 2], [words, 5, 2], [words, 6, 1]] {
        assert_eq!(refusal(&body, None, usual, short).0, ErrorKind::BufferTooSmall);
    }
    assert_eq!(refusal(&flat, None, usual, enough).0, ErrorKind::DegenerateMesh);
    assert_eq!(refusal(&body, None, options(0, 4), enough).0, ErrorKind::InvalidSize);
    assert_eq!(refusal(&body, None, options(64, 257), enough).0, ErrorKind::InvalidOption);
    assert_eq!(refusal(&body, None, options(8, 4), enough), (ErrorKind::MapTooSmall, Some(16)));
    assert_eq!(refusal(&body, Some(&[Fx::ONE]), usual, enough).0, ErrorKind::LengthMismatch);
    let nothing = [Fx::ONE, Fx::ZERO];
    assert_eq!(refusal(&body, Some(&nothing), usual, enough), (ErrorKind::OutOfRange, Some(1)));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_soup_is_sound(
        points in prop::collection::vec(prop::array::uniform3(wild_bits()), 3..12),
        triangles in prop::collection::vec(prop::array::uniform3(0..12_u32), 1..40),
        importance in prop::collection::vec(-4.0..4.0_f64, 40),
        size in prop_oneof![1..300_u32, Just(16384)],
        spacing in 0..12_u32,
    ) {
        let positions: Vec<_> = points.iter().map(|at| Vec3::from_bits(at.map(|bits| bits / 3))).collect();
        let triangles: Vec<_> = triangles.iter().map(|at| at.map(|at| at % points.len() as u32)).collect();
        let importance: Vec<_> = importance[..triangles.len()].iter().map(|power| fx(power.exp2())).collect();
        let body = Body { positions, triangles, ..Body::default() };
        let pack = |size| Packed::new(&body, Some(&importance), options(size, spacing));
        match pack(size) {
            Ok(packed) => packed.assert_sound(),
            Err(error) if error.kind() == ErrorKind::DegenerateMesh => {}
            Err(error) => pack(error.index().unwrap() as u32).unwrap().assert_sound(),
        }
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn any_crumpled_limb_is_sound(rotation in any_rotation(), roughness in 0.0..0.5, seed: u64) {
        let mut body = Body::limb(14, 5, DAffine3::from_quat(rotation));
        let mut random = fastrand::Rng::with_seed(seed);
        for position in &mut body.positions {
            *position = vec3(position.real() + DVec3::from([(); 3].map(|()| random.f64())) * roughness);
        }
        let packed = Packed::new(&body, None, options(256, 4)).unwrap();
        packed.assert_sound();
        prop_assert!(packed.density() > 0.45, "{}", packed.density());
    }
}
