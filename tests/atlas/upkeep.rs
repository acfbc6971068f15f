//! Gutters, padding and texture transfer.

use glam::DVec2;
use proptest::prelude::*;
use sinew::ErrorKind;
use sinew::atlas::Layout;
use sinew::image::{Band, Color, Image, ImageMut, PixelFormat, Wrap};
use sinew::math::{Fx, Vec2};
use sinew::mesh::Uv;
use sinew::paint::{self, TransferMesh, TransferOptions, TransferSample};

use crate::common::*;

fn band(bytes: &mut [u8], width: u32, top: u32, height: u32) -> Band<'_> {
    let rows = bytes.len() as u32 / width;
    Band::new(ImageMut::packed(bytes, width, rows, PixelFormat::R8).unwrap(), top, height).unwrap()
}

fn text(bytes: &[u8], width: usize) -> Vec<&str> {
    bytes.chunks(width).map(|row| str::from_utf8(row).unwrap()).collect()
}

/// A square map read at a coordinate in 0..1, with `texel` to fold indices into it.
fn bilinear(map: &[f64], at: DVec2, texel: impl Fn(i64, i64) -> i64) -> f64 {
    let side = map.len().isqrt() as i64;
    let place = at * side as f64 - 0.5;
    let (corner, share) = (place.floor().as_i64vec2(), place - place.floor());
    let read = |x, y| map[(texel(corner.y + y, side) * side + texel(corner.x + x, side)) as usize];
    let row = |y| read(0, y) * (1.0 - share.x) + read(1, y) * share.x;
    row(0) * (1.0 - share.y) + row(1) * share.y
}

#[test]
fn a_gutter_wraps_u_and_clamps_v() {
    let mut bytes = *b"..................abcd....efgh....ijkl....mnop..................";
    paint::fill_gutters(Layout::new(1, 16384).unwrap(), 0..1, &mut band(&mut bytes, 8, 0, 8))
        .unwrap();
    let expected = [
        "cdabcdab", "cdabcdab", "cdabcdab", "ghefghef", "klijklij", "opmnopmn", "opmnopmn",
        "opmnopmn",
    ];
    assert_eq!(text(&bytes, 8), expected);
}

#[test]
fn no_neighbour_shows_at_mip_levels_0_to_2() {
    let layout = Layout::new(2, Layout::gutter_for(4, 128)).unwrap();
    let (chart, mut redness) = (layout.chart(3).unwrap(), vec![0; 128 * 128]);
    for (place, texel) in (0..).zip(&mut redness) {
        *texel = 255 * u8::from(chart.texels(128, 128).contains(place % 128, place / 128));
    }
    let least_red = |redness: &[u8]| {
        let (mut map, mut least): (Vec<f64>, f64) =
            (redness.iter().map(|&level| level.into()).collect(), 255.0);
        for side in [128, 64, 32] {
            for (across, down) in (0..=56).flat_map(|i| (0..=56).map(move |j| (i, j))) {
                let at = (DVec2::new(across.into(), down.into()) + 68.0) / 128.0;
                least = least.min(bilinear(&map, at, |index, side| index.rem_euclid(side)));
            }
            let mean = |place: usize| {
                let first = place / (side / 2) * 2 * side + place % (side / 2) * 2;
                [0, 1, side, side + 1].map(|offset| map[first + offset] / 4.0).iter().sum()
            };
            map = (0..side * side / 4).map(mean).collect();
        }
        least
    };
    assert!(least_red(&redness) < 100.0);
    paint::fill_gutters(layout, 0..4, &mut band(&mut redness, 128, 0, 128)).unwrap();
    assert_eq!(least_red(&redness), 255.0);
}

#[test]
fn padding_spreads_the_nearest_texel_within_its_chart() {
    let mut bytes = *b"a..b..c.........";
    let (layout, mut written) =
        (Layout::new(2, 0).unwrap(), bytes.map(|byte| u16::from(byte != b'.')));
    paint::pad_charts(layout, 0..2, &mut written, &mut band(&mut bytes, 8, 0, 4)).unwrap();
    assert_eq!(text(&bytes, 8), ["aabbcccc", "aabbcccc"]);
    let refusal = paint::fill_gutters(layout, 0..3, &mut band(&mut bytes, 8, 0, 4)).unwrap_err();
    assert_eq!((refusal.kind(), refusal.index()), (ErrorKind::OutOfRange, Some(2)));
}

const SQUARE: [Uv; 4] =
    [Uv::new(0, 0), Uv::new(65535, 0), Uv::new(0, 65535), Uv::new(65535, 65535)];
const HALVES: [[u32; 3]; 2] = [[0, 1, 2], [2, 1, 3]];

#[test]
fn the_higher_of_two_layers_shows_in_either_order() {
    let slope = [0, 8, 0, 8].map(Fx::from_int);
    let mut layers = [(b's', slope), (b'f', [Fx::from_int(2); 4])];
    for _ in 0..2 {
        let (mut bytes, mut written) = ([b'.'; 8], [0; 8]);
        for (level, heights) in &layers {
            let old = Image::packed(std::slice::from_ref(level), 1, 1, PixelFormat::R8).unwrap();
            let mesh = TransferMesh::new(&[Vec2::ZERO; 4], &SQUARE, &HALVES)
                .unwrap()
                .with_heights(heights)
                .unwrap();
            paint::transfer_texture(
                &old,
                &mesh,
                &TransferOptions::new(),
                &mut written,
                &mut band(&mut bytes, 8, 0, 1),
            )
            .unwrap();
        }
        assert_eq!(&bytes, b"ffssssss");
        layers.reverse();
    }
}

fn any_wrap() -> impl Strategy<Value = Wrap> {
    prop::sample::select(vec![Wrap::Repeat, Wrap::Clamp, Wrap::Mirror])
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_transfer_matches_bilinear_sampling_in_f64(
        old in prop::collection::vec(any::<u8>(), 25),
        (frame, wrap) in (prop::array::uniform3(any_point(2.0)), any_wrap()),
    ) {
        let old_at = |new: DVec2| (frame[0] + frame[1] * new.x + frame[2] * new.y).truncate();
        let old_uvs = SQUARE.map(|uv| vec2(old_at(DVec2::new(uv.u.into(), uv.v.into()) / 65536.0)));
        let mut options = TransferOptions::new();
        (options.wrap_u, options.wrap_v, options.supersample) = (wrap, wrap, false);
        let (mesh, mut new) = (TransferMesh::new(&old_uvs, &SQUARE, &HALVES).unwrap(), [0; 144]);
        let image = Image::packed(&old, 5, 5, PixelFormat::R8).unwrap();
        paint::transfer_texture(&image, &mesh, &options, &mut [0; 144], &mut band(&mut new, 12, 0, 12)).unwrap();

        let fold = |index: i64, side: i64| match (wrap, index.rem_euclid(2 * side)) {
            (Wrap::Clamp, _) => index.clamp(0, side - 1),
            (Wrap::Mirror, place) if place >= side => 2 * side - 1 - place,
            (_, place) => place % side,
        };
        let old: Vec<f64> = old.into_iter().map(f64::from).collect();
        for (place, level) in (0..).zip(new) {
            let center = (DVec2::new(f64::from(place % 12), f64::from(place / 12)) + 0.5) / 12.0;
            // Weights have 8 bits on each axis, and the result is rounded.
            prop_assert!((f64::from(level) - bilinear(&old, old_at(center), fold)).abs() <= 1.5);
        }
    }

    #[test]
    fn any_mesh_gives_the_same_bytes_in_any_bands(
        vertices in prop::collection::vec((prop::array::uniform3(wild_bits()), any::<(u16, u16)>()), 6),
        triangles in prop::collection::vec(prop::array::uniform3(0..6_u32), 0..6),
        (rows, wrap, grid, gutter) in (1..20_usize, any_wrap(), 1..30_u32, 0..1000_u32),
    ) {
        let old_uvs: Vec<_> = vertices.iter().map(|&([u, v, _], _)| Vec2::from_bits([u, v])).collect();
        let heights: Vec<_> = vertices.iter().map(|&([.., height], _)| Fx::from_bits(height)).collect();
        let new_uvs: Vec<_> = vertices.iter().map(|&(_, (u, v))| Uv::new(u, v)).collect();
        let mesh = TransferMesh::new(&old_uvs, &new_uvs, &triangles).unwrap().with_heights(&heights).unwrap();
        let old = Image::packed(b"sinew!", 3, 2, PixelFormat::R8).unwrap();
        let mut options = TransferOptions::new();
        options.wrap_v = wrap;
        let [mut whole, banded] = [19, rows].map(|rows| {
            let (mut new, mut written) = ([0; 23 * 19], [0; 23 * 19]);
            for (index, (new, written)) in new.chunks_mut(23 * rows).zip(written.chunks_mut(23 * rows)).enumerate() {
                let mut band = band(new, 23, (index * rows) as u32, 19);
                paint::transfer_texture(&old, &mesh, &options, written, &mut band).unwrap();
            }
            (new, written)
        });
        prop_assert_eq!(whole, banded);

        let (layout, joints) = (Layout::new(grid, gutter).unwrap(), 0..(grid * grid) as u16);
        paint::pad_charts(layout, joints.clone(), &mut whole.1, &mut band(&mut whole.0, 23, 0, 19)).unwrap();
        paint::fill_gutters(layout, joints, &mut band(&mut whole.0, 23, 0, 19)).unwrap();
    }
}

#[test]
fn supersampling_turns_fine_stripes_grey() {
    let old_uvs = [[0, 0], [16, 0], [0, 1], [16, 1]].map(|[u, v]| Vec2::from_ints(u, v));
    let mesh = TransferMesh::new(&old_uvs, &SQUARE, &HALVES).unwrap();
    let (old, mut new) =
        (Image::packed(&[0, 0, 255, 255], 4, 1, PixelFormat::R8).unwrap(), [0; 16 * 16]);
    paint::transfer_texture(
        &old,
        &mesh,
        &TransferOptions::new(),
        &mut [0; 256],
        &mut band(&mut new, 16, 0, 16),
    )
    .unwrap();
    assert!(new[..8].iter().all(|level| level.abs_diff(128) <= 2), "{:?}", &new[..8]);
}

/// A square over the whole of both maps.
fn whole_square() -> ([Vec2; 4], [Uv; 4], [[u32; 3]; 2]) {
    let corners = [[0, 0], [1, 0], [1, 1], [0, 1]];
    let new_uvs = corners.map(|[u, v]| Uv::new(65535 * u as u16, 65535 * v as u16));
    (corners.map(|[u, v]| Vec2::from_ints(u, v)), new_uvs, [[0, 1, 2], [0, 2, 3]])
}

#[test]
fn a_nearest_transfer_makes_no_new_colour() {
    let (old_uvs, new_uvs, triangles) = whole_square();
    let mesh = TransferMesh::new(&old_uvs, &new_uvs, &triangles).unwrap();
    let old = Image::packed(b"adgj", 2, 2, PixelFormat::R8).unwrap();
    let (mut bytes, mut options) = ([0; 16], TransferOptions::new());
    options.nearest = true;
    paint::transfer_texture(&old, &mesh, &options, &mut [0; 16], &mut band(&mut bytes, 4, 0, 4))
        .unwrap();
    assert_eq!(text(&bytes, 4), ["aadd", "aadd", "ggjj", "ggjj"]);
    options.wrap_u = Wrap::Mirror;
    assert_eq!(paint::sample_texture(&old, vec2([1.1, -0.1]), &options).r, b'j');
}

#[test]
fn a_function_is_asked_at_each_texel() {
    let (old_uvs, new_uvs, triangles) = whole_square();
    let mesh = TransferMesh::new(&old_uvs, &new_uvs, &triangles).unwrap();
    let shade = |sample: TransferSample| {
        let corners = triangles[sample.triangle].map(|at| old_uvs[at as usize].real());
        let weights = sample.barycentric.map(|weight| weight.to_fx().real());
        let at: DVec2 = corners.into_iter().zip(weights).map(|(uv, weight)| uv * weight).sum();
        assert!(at.distance(sample.old_uv.real()) < 1e-4);
        let level = b'a' + (4.0 * at.x) as u8 + 4 * (4.0 * at.y) as u8;
        Color::rgb(level, level, level)
    };
    let (mut bytes, mut options) = ([0; 16], TransferOptions::new());
    options.supersample = false;
    paint::transfer_with(&mesh, &options, &mut [0; 16], &mut band(&mut bytes, 4, 0, 4), shade)
        .unwrap();
    assert_eq!(text(&bytes, 4), ["abcd", "efgh", "ijkl", "mnop"]);
}

#[test]
fn a_conservative_transfer_keeps_a_part_thinner_than_a_texel() {
    let old_uvs = [[0.0, 0.0], [1.0, 0.0], [1.0, 0.0]].map(vec2);
    let new_uvs = [Uv::new(0, 18000), Uv::new(65535, 18000), Uv::new(65535, 19000)];
    let mesh = TransferMesh::new(&old_uvs, &new_uvs, &[[0, 1, 2]]).unwrap();
    let old = Image::packed(b"abcd", 4, 1, PixelFormat::R8).unwrap();
    for (conservative, row) in [(false, "..c."), (true, "abcd")] {
        let (mut bytes, mut options) = ([b'.'; 16], TransferOptions::new());
        (options.nearest, options.conservative) = (true, conservative);
        paint::transfer_texture(
            &old,
            &mesh,
            &options,
            &mut [0; 16],
            &mut band(&mut bytes, 4, 0, 4),
        )
        .unwrap();
        assert_eq!(text(&bytes, 4), ["....", row, "....", "...."]);
    }
}
