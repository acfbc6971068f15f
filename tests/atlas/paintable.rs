//! The measure of any UVs, on strips whose answers are known, and beside f64.

use glam::{DAffine3, DVec2};
use proptest::prelude::*;
use sinew::ErrorKind;
use sinew::atlas::{self, UvQuality};
use sinew::math::{Vec2, Vec3};
use sinew::mesh::Mesh;

use crate::atlas::oracle::{Packed, options};
use crate::atlas::shapes::Body;
use crate::common::{Real, seeded, vec2, wild_bits};

fn measure(mesh: &Mesh<'_>, uvs: &[Vec2]) -> UvQuality {
    let mut scratch = vec![0xdead_beef; atlas::uv_quality_scratch_len(64)];
    atlas::measure_uvs(mesh, uvs, 64, &mut scratch).unwrap()
}

/// Unit squares, each at an x, with the UVs of two opposite corners.
fn squares(each: &[(i32, [[f64; 2]; 2])]) -> UvQuality {
    let (mut positions, mut uvs, mut triangles) = (Vec::new(), Vec::new(), Vec::new());
    for (first, &(left, [from, to])) in (0..).step_by(4).zip(each) {
        for (x, y) in [(0, 0), (1, 0), (1, 1), (0, 1)] {
            positions.push(Vec3::from_ints(left + x, y, 0));
            uvs.push(vec2([[from, to][x as usize][0], [from, to][y as usize][1]]));
        }
        triangles.extend([[0, 1, 2], [0, 2, 3]].map(|corners| corners.map(|at| first + at)));
    }
    measure(&Mesh::new(&positions, &triangles).unwrap(), &uvs)
}

fn assert_figures(quality: UvQuality, expected: [f64; 4]) {
    let found = [quality.overlapped, quality.outside, quality.collapsed, quality.density];
    assert!(found.iter().zip(expected).all(|(a, b)| (a.real() - b).abs() < 2e-3), "{quality:?}");
    assert_eq!(quality.is_paintable(), expected[..3].iter().sum::<f64>() < 0.01);
}

const LEFT: [[f64; 2]; 2] = [[0.0, 0.0], [0.5, 0.5]];

#[test]
fn each_fault_is_its_fraction_of_the_surface() {
    let half = 0.5_f64.sqrt();
    assert_figures(squares(&[(0, [[0.0, 0.0], [1.0, 1.0]])]), [0.0, 0.0, 0.0, 1.0]);
    assert_figures(squares(&[(0, LEFT), (1, [[1.0, 0.0], [0.5, 0.5]])]), [0.0, 0.0, 0.0, half]);
    assert_figures(squares(&[(0, LEFT), (1, [[0.5, 0.0], [0.0, 0.5]])]), [1.0, 0.0, 0.0, half]);
    assert_figures(squares(&[(0, LEFT), (2, [[0.25, 0.0], [0.75, 0.5]])]), [0.5, 0.0, 0.0, half]);
    assert_figures(squares(&[(0, LEFT), (1, [[0.75, 0.0], [1.25, 0.5]])]), [0.0, 0.5, 0.0, half]);
    assert_figures(squares(&[(0, LEFT), (1, [[0.2, 0.2], [0.2, 0.2]])]), [0.0, 0.0, 0.5, 0.0]);
    assert_figures(squares(&[(0, LEFT), (1, [[0.7, 0.0], [0.7, 1.0]])]), [0.0, 0.0, 0.5, 0.0]);
}

#[test]
fn two_sides_of_a_sheet_may_share_texels() {
    assert!(squares(&[(0, LEFT), (0, LEFT)]).is_paintable());
}

#[test]
fn many_layers_are_all_overlapped() {
    let tiles: Vec<_> = (0..500).map(|x| (x, [[0.0, 0.0], [1.0, 1.0]])).collect();
    assert_figures(squares(&tiles), [1.0, 0.0, 0.0, 1.0]);
}

#[test]
fn a_packed_atlas_is_paintable_and_its_density_is_as_f64_finds() {
    let body = Body::limb(24, 9, DAffine3::IDENTITY);
    let packed = Packed::new(&body, None, options(256, 4)).unwrap();
    let uvs = packed.vertices.iter().map(|at| DVec2::new(at.uv.u.into(), at.uv.v.into()) / 65536.0);
    let quality = measure(&packed.mesh(), &uvs.map(vec2).collect::<Vec<_>>());
    assert_figures(quality, [0.0, 0.0, 0.0, packed.density()]);
}

#[test]
fn refusals() {
    let mesh = Mesh::new(&[Vec3::ZERO; 3], &[[0, 1, 2]]).unwrap();
    let kind = |uvs: &[Vec2], size, words| {
        atlas::measure_uvs(&mesh, uvs, size, &mut vec![0; words]).unwrap_err().kind()
    };
    let words = atlas::uv_quality_scratch_len(8);
    assert_eq!(kind(&[Vec2::ZERO; 2], 8, words), ErrorKind::LengthMismatch);
    assert_eq!(kind(&[Vec2::ZERO; 3], 0, words), ErrorKind::InvalidSize);
    assert_eq!(kind(&[Vec2::ZERO; 3], 8, words - 1), ErrorKind::BufferTooSmall);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_uvs_give_fractions(
        points in prop::array::uniform6(prop::array::uniform3(wild_bits())),
        uvs in prop::array::uniform6(prop::array::uniform2(prop_oneof![wild_bits(), 0..65536])),
        triangles in prop::collection::vec(prop::array::uniform3(0..6_u32), 0..8),
    ) {
        let positions = points.map(|at| Vec3::from_bits(at.map(|bits| bits / 3)));
        let quality = measure(&Mesh::new(&positions, &triangles).unwrap(), &uvs.map(Vec2::from_bits));
        let faults = [quality.overlapped, quality.outside, quality.collapsed].map(Real::real);
        prop_assert!(faults.iter().all(|part| *part >= 0.0) && faults.iter().sum::<f64>() < 1.0001);
    }
}
