//! Points and rays against a brute-force search in f64.

use glam::{DAffine3, DVec2, DVec3};
use proptest::prelude::*;
use sinew::ErrorKind;
use sinew::math::{Dir3, FloatEdge, Vec3};
use sinew::paint::{self, Hit, PickOptions, Picker};

use crate::atlas::shapes::*;
use crate::common::*;

pub fn index_of(limb: &Unwrapped) -> Vec<u32> {
    let mut index = vec![0xdead_beef; paint::pick_index_len(limb.triangles.len())];
    paint::build_pick_index(&limb.surface().mesh(), &mut index).unwrap();
    index
}

/// Curls a limb that stands along y.
pub fn bend(limb: &mut Unwrapped, turn: f64) {
    for position in &mut limb.positions {
        *position = vec3(
            DAffine3::from_rotation_z(turn * position.real().y).transform_point3(position.real()),
        );
    }
}

fn ray_distance([a, b, c]: [DVec3; 3], origin: DVec3, direction: DVec3) -> Option<f64> {
    let normal = area_vector([a, b, c]);
    let along = (a - origin).dot(normal) / direction.dot(normal);
    let at = origin + direction * along;
    let inside = [(a, b), (b, c), (c, a)]
        .iter()
        .all(|&(from, to)| (to - from).cross(at - from).dot(normal) >= 0.0);
    (inside && along >= 0.0).then_some(along)
}

fn point_distance(corners @ [a, b, c]: [DVec3; 3], point: DVec3) -> f64 {
    let normal = area_vector(corners).normalize_or_zero();
    let to_edge =
        |(from, to): (DVec3, DVec3)| {
            point.distance(from.lerp(
                to,
                ((point - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0),
            ))
        };
    let to_face = ray_distance(corners, point, normal).or(ray_distance(corners, point, -normal));
    [(a, b), (b, c), (c, a)].map(to_edge).into_iter().chain(to_face).fold(f64::MAX, f64::min)
}

/// The fields of a hit agree with its shares.
fn assert_consistent(limb: &Unwrapped, hit: &Hit) {
    let (triangle, shares) =
        (limb.triangles[hit.triangle as usize], hit.shares.map(|share| share.to_f64()));
    let at = corners(&limb.positions, triangle);
    let uvs = triangle
        .map(|vertex| limb.uvs[vertex as usize])
        .map(|uv| DVec2::new(uv.u.into(), uv.v.into()));
    assert!(hit.position.real().distance((0..3).map(|i| at[i] * shares[i]).sum()) < STEP);
    assert!(
        DVec2::new(hit.uv.u.into(), hit.uv.v.into())
            .distance((0..3).map(|i| uvs[i] * shares[i]).sum())
            < 0.71
    );
    assert!(hit.normal.real().distance(area_vector(at).normalize_or_zero()) < 1e-6);
    assert_eq!(hit.joint, limb.vertices[triangle[0] as usize].joint);
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn a_refitted_index_finds_what_brute_force_does(
        (sides, rings, turn, scale) in (3..20_u32, 1..8_u32, -0.4..0.4, -3.0..9.0_f64),
        queries in prop::collection::vec((any_point(9.0), any_point(1.5), any::<bool>(), prop::option::of(0..3_u16)), 60),
    ) {
        let mut limb = Body::limb(sides, rings, DAffine3::IDENTITY).unwrapped(0);
        let (mut index, scale) = (index_of(&limb), scale.exp2());
        bend(&mut limb, turn);
        limb.positions.iter_mut().for_each(|position| *position = vec3(position.real() * scale));
        paint::refit_pick_index(&limb.surface().mesh(), &mut index).unwrap();
        let picker = Picker::new(limb.surface(), &index).unwrap();
        for (from, towards, front_only, joint) in queries {
            let (from, direction) = (vec3(from * scale), dir3(towards + DVec3::Y - from));
            let mut options = PickOptions::new();
            (options.front_only, options.joint) = (front_only, joint);
            let candidates = limb.triangles.iter()
                .filter(|triangle| joint.is_none_or(|joint| limb.vertices[triangle[0] as usize].joint == joint))
                .map(|&triangle| corners(&limb.positions, triangle))
                .filter(|&at| !front_only || area_vector(at).dot(from.real() - at[0]) >= 0.0);
            let by_ray = candidates.clone().filter_map(|at| ray_distance(at, from.real(), direction.real()));
            let by_point = candidates.map(|at| point_distance(at, from.real()));
            for (hit, expected) in [
                (picker.ray(from, direction, &options).unwrap(), by_ray.reduce(f64::min)),
                (picker.nearest(from, &options).unwrap(), by_point.reduce(f64::min)),
            ] {
                prop_assert_eq!(hit.is_some(), expected.is_some());
                if let Some((hit, expected)) = hit.zip(expected) {
                    prop_assert!((hit.distance.real() - expected).abs() < 2.0 * STEP + 1e-5 * scale);
                    assert_consistent(&limb, &hit);
                }
            }
        }
    }
}

#[test]
fn no_ray_slips_through_a_vertex_or_an_edge() {
    let limb = Body::limb(11, 5, DAffine3::IDENTITY).unwrapped(0);
    let (index, inside) = (index_of(&limb), vec3([0.1, 3.0, 0.2]));
    let picker = Picker::new(limb.surface(), &index).unwrap();
    for &triangle in &limb.triangles {
        let [a, b, _] = corners(&limb.positions, triangle);
        for target in [a, a.midpoint(b)] {
            let hit =
                picker.ray(inside, dir3(target - inside.real()), &PickOptions::new()).unwrap();
            assert!(hit.unwrap().position.real().distance(target) < 1e-3);
        }
    }
}

#[test]
fn a_pick_looks_no_farther_than_asked() {
    let limb = Body::limb(8, 3, DAffine3::IDENTITY).unwrapped(0);
    let (index, from, mut options) =
        (index_of(&limb), Vec3::from_ints(5, 3, 0), PickOptions::new());
    let picker = Picker::new(limb.surface(), &index).unwrap();
    for (reach, found) in [(3.99, false), (4.01, true)] {
        options.max_distance = fx(reach);
        assert_eq!(picker.ray(from, Dir3::NEG_X, &options).unwrap().is_some(), found);
        assert_eq!(picker.nearest(from, &options).unwrap().is_some(), found);
    }
    assert_eq!(picker.ray(from, Dir3::X, &options), Ok(None));
    assert_eq!(picker.ray(from, Dir3::ZERO, &options).unwrap_err().kind(), ErrorKind::ZeroLength);
}

#[test]
fn an_index_of_another_mesh_is_refused() {
    let [small, large] = [4, 8].map(|sides| Body::limb(sides, 3, DAffine3::IDENTITY).unwrapped(0));
    assert_eq!(
        Picker::new(small.surface(), &index_of(&large)).unwrap_err().kind(),
        ErrorKind::NotPrepared
    );
    assert_eq!(
        Picker::new(large.surface(), &index_of(&small)).unwrap_err().kind(),
        ErrorKind::BufferTooSmall
    );
    let refit = paint::refit_pick_index(&small.surface().mesh(), &mut vec![0; 9999]);
    assert_eq!(refit.unwrap_err().kind(), ErrorKind::NotPrepared);
}
