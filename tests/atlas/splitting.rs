//! The unwrapped mesh: the same surface, in pieces that can be drawn.

use std::collections::HashMap;
use std::f64::consts::TAU;

use glam::{DAffine3, DVec3};
use proptest::prelude::*;
use sinew::ErrorKind;
use sinew::atlas::{self, AtlasVertex, ChartAxis, ChartOptions, Charts, Cylinder, Layout, Owners};
use sinew::math::{Affine3, Dir3, Fx, Unit, Vec3};
use sinew::mesh::{Influences, InfluencesMut};
use sinew::skeleton::NO_PARENT;

use crate::atlas::shapes::*;
use crate::common::*;

fn upright() -> Cylinder {
    let mut cylinder = Cylinder::new(Vec3::ZERO, Dir3::Y, Dir3::X, Fx::ONE);
    cylinder.cap_length = Fx::ONE;
    cylinder
}

/// One triangle on the upright cylinder, from (turns, radius, y).
fn lone_triangle(corners: [(f64, f64, f64); 3]) -> (Body, Unwrapped) {
    let place = |(turns, radius, y): (f64, f64, f64)| {
        vec3([radius * (TAU * turns).cos(), y, -radius * (TAU * turns).sin()])
    };
    let mut body = Body {
        positions: corners.map(place).into(),
        triangles: vec![[0, 1, 2]],
        ..Body::default()
    };
    body.joint(NO_PARENT, DAffine3::IDENTITY);
    let unwrapped = body.split(vec![upright()], &[0], Layout::new(2, 0).unwrap());
    (body, unwrapped)
}

fn u_range(unwrapped: &Unwrapped, triangle: [u32; 3]) -> (u16, u16) {
    let [a, b, c] = triangle.map(|vertex| unwrapped.uvs[vertex as usize].u);
    (a.min(b).min(c), a.max(b).max(c))
}

fn assert_drawable(unwrapped: &Unwrapped) {
    for &triangle in &unwrapped.triangles {
        let vertices = triangle.map(|vertex| unwrapped.vertices[vertex as usize]);
        let chart = unwrapped.layout.chart(vertices[0].joint).unwrap();
        assert!(
            vertices
                .iter()
                .all(|vertex| chart.contains(vertex.uv) && vertex.joint == vertices[0].joint)
        );
        let (left, right) = u_range(unwrapped, triangle);
        assert!(
            u32::from(right - left) <= chart.width / 2 + 1,
            "a triangle runs back over its tile"
        );
    }
}

/// The pieces of each triangle cover it once: their areas add up, and none is turned over.
fn assert_same_surface(body: &Body, unwrapped: &Unwrapped) {
    let mut sums = vec![(DVec3::ZERO, 0.0); body.triangles.len()];
    for (&piece, &source) in unwrapped.triangles.iter().zip(&unwrapped.sources) {
        let (area, sum) =
            (area_vector(corners(&unwrapped.positions, piece)), &mut sums[source as usize]);
        *sum = (sum.0 + area, sum.1 + area.length());
    }
    for (&triangle, (sum, unsigned)) in body.triangles.iter().zip(sums) {
        let at @ [a, b, c] = corners(&body.positions, triangle);
        let slack = 3.0 * STEP * (a.distance(b) + b.distance(c) + c.distance(a));
        assert!(
            sum.distance(area_vector(at)) <= slack && unsigned <= area_vector(at).length() + slack
        );
    }
}

/// Every edge has a twin that runs the other way between the same two places.
fn assert_watertight(unwrapped: &Unwrapped) {
    let mut balance = HashMap::new();
    for triangle in &unwrapped.triangles {
        let [a, b, c] = triangle.map(|vertex| unwrapped.positions[vertex as usize].to_bits());
        for (from, to) in [(a, b), (b, c), (c, a)] {
            *balance.entry((from.min(to), from.max(to))).or_insert(0) += from.cmp(&to) as i32;
        }
    }
    assert_eq!(balance.values().filter(|&&count| count != 0).count(), 0, "edges without a twin");
}

#[test]
fn a_triangle_across_the_cut_becomes_a_narrow_piece_at_each_edge() {
    let (body, unwrapped) = lone_triangle([(0.95, 1.0, 0.0), (0.05, 1.0, 0.5), (0.95, 1.0, 1.0)]);
    let mut ranges: Vec<_> =
        unwrapped.triangles.iter().map(|&piece| u_range(&unwrapped, piece)).collect();
    ranges.dedup();
    assert_eq!(ranges, [(31130, 32767), (0, 1638)], "0.95 to 1 and 0 to 0.05 of 32768");
    assert_same_surface(&body, &unwrapped);
}

#[test]
fn a_triangle_that_ends_on_the_cut_stays_whole() {
    let (_, unwrapped) = lone_triangle([(0.9, 1.0, 0.0), (0.0, 1.0, 0.0), (0.0, 1.0, 1.0)]);
    assert_eq!(unwrapped.triangles.len(), 1);
    assert_eq!(u_range(&unwrapped, unwrapped.triangles[0]), (29491, 32767));
}

#[test]
fn a_pole_becomes_a_fan_wherever_it_lies_in_the_triangle() {
    let inside = [(0.1, 1.0, 2.0), (0.45, 1.0, 2.0), (0.8, 1.0, 2.0)];
    let on_an_edge = [(0.1, 1.0, 2.0), (0.35, 1.0, 2.0), (0.6, 1.0, 2.0)];
    let at_a_corner = [(0.1, 1.0, 2.0), (0.3, 1.0, 2.0), (0.0, 0.0, 2.0)];
    for (corners, blades) in [(inside, 4), (on_an_edge, 2), (at_a_corner, 1)] {
        let (body, unwrapped) = lone_triangle(corners);
        assert_eq!(unwrapped.triangles.len(), blades);
        assert_eq!(
            unwrapped.uvs.iter().filter(|uv| uv.v == 32767).count(),
            blades,
            "a tip for each"
        );
        assert_drawable(&unwrapped);
        assert_same_surface(&body, &unwrapped);
        assert_eq!(unwrapped.quality().overlapped, Fx::ZERO);
    }
}

#[test]
fn a_tube_gains_only_the_vertices_along_its_cut() {
    let body = Body::on_one_bone(&tube(1.0, 4.0, 4), 8, DAffine3::IDENTITY);
    let unwrapped = body.unwrapped(0);
    assert_eq!(
        (unwrapped.vertices.len(), unwrapped.triangles.len()),
        (5 * 9, body.triangles.len())
    );
}

#[test]
fn weights_and_normals_follow_the_shares() {
    let vertex = |sources, shares| AtlasVertex { sources, shares, ..AtlasVertex::default() };
    let vertices = [vertex([1, 1, 1], [65535, 0, 0]), vertex([0, 1, 0], [49151, 16384, 0])];
    let (joints, weights) =
        ([[4, 0, 0, 0], [7, 4, 0, 0]], [[65535, 0, 0, 0], [40000, 25535, 0, 0]]);
    let (mut new_joints, mut new_weights) = ([[9; 4]; 2], [[9; 4]; 2]);
    let mut out = InfluencesMut::new(&mut new_joints, &mut new_weights).unwrap();
    atlas::carry_influences(&vertices, &Influences::new(&joints, &weights).unwrap(), &mut out)
        .unwrap();
    assert_eq!((new_joints, new_weights[0]), ([[7, 4, 0, 0], [4, 7, 0, 0]], weights[1]));
    assert!(new_weights[1][1].abs_diff(10000) <= 1 && new_weights[1].iter().sum::<u16>() == 65535);

    let mut normals = [Dir3::ZERO; 2];
    atlas::carry_dir3(&vertices, &[Dir3::X, Dir3::Y], &mut normals).unwrap();
    assert_eq!(normals[0], Dir3::Y);
    assert!(normals[1].real().distance(DVec3::new(3.0, 1.0, 0.0).normalize()) < 1e-4);

    let refusal = atlas::carry_dir3(&vertices, &[Dir3::X], &mut normals).unwrap_err();
    assert_eq!((refusal.kind(), refusal.index()), (ErrorKind::IndexOutOfRange, Some(0)));
}

#[test]
fn a_refusal_writes_nothing() {
    let body = Body::limb(6, 3, DAffine3::IDENTITY);
    let (cylinders, owners) = body.fit(Owners::NearestSegment, &ChartOptions::new());
    let charts = Charts::new(body.mesh(), &cylinders, &owners).unwrap();
    let (mut vertices, mut triangles) = (vec![AtlasVertex::default(); 999], vec![[0; 3]; 999]);
    let mut refusal = |grid, scratch: &mut [u32], room: usize| {
        let layout = Layout::new(grid, 0).unwrap();
        atlas::unwrap(&charts, layout, scratch, &mut vertices, &mut triangles[..room], None)
            .unwrap_err()
            .kind()
    };
    assert_eq!(refusal(1, &mut body.scratch(), 999), ErrorKind::NoTile);
    assert_eq!(refusal(2, &mut body.scratch()[1..], 999), ErrorKind::BufferTooSmall);
    assert_eq!(refusal(2, &mut body.scratch(), body.triangles.len()), ErrorKind::BufferTooSmall);
    assert!(vertices.iter().all(|vertex| *vertex == AtlasVertex::default()));

    let fault = |axis, cut, length| {
        let cylinder = Cylinder::new(Vec3::ZERO, axis, cut, length);
        Charts::new(body.mesh(), &[upright(), upright(), cylinder], &owners).unwrap_err().kind()
    };
    assert_eq!(fault(Dir3::Y, Dir3::Y, Fx::ONE), ErrorKind::Parallel);
    assert_eq!(fault(Dir3::ZERO, Dir3::X, Fx::ONE), ErrorKind::NotUnit);
    assert_eq!(fault(Dir3::Y, Dir3::X, -Fx::ONE), ErrorKind::OutOfRange);
}

fn any_options() -> impl Strategy<Value = ChartOptions> {
    (any::<bool>(), 0..3_u32).prop_map(|(segment, refinement)| {
        let mut options = ChartOptions::new();
        (options.axis, options.refinement) =
            (if segment { ChartAxis::Segment } else { ChartAxis::Fitted }, refinement);
        options
    })
}

fn wild_point() -> impl Strategy<Value = Vec3> {
    let limit = (1 << 30) - 1;
    prop::array::uniform3(wild_bits())
        .prop_map(move |bits| Vec3::from_bits(bits.map(|b| b.clamp(-limit, limit))))
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_closed_limb_stays_closed_and_unchanged(
        (sides, rings) in (3..12_u32, 1..6_u32),
        (turn, scale) in (any_rotation(), -4.0..6.9_f64),
        (options, gutter) in (any_options(), 0..4000_u32),
        (jolts, unindexed) in (prop::collection::vec(any_point(0.7), 3), any::<bool>()),
    ) {
        let place = DAffine3::from_scale_rotation_translation(DVec3::splat(scale.exp2()), turn, DVec3::ZERO);
        let mut body = Body::limb(sides, rings, place);
        for (frame, jolt) in body.frames.iter_mut().zip(jolts) {
            *frame = affine3(DAffine3::from_quat(turn) * DAffine3::from_translation(turn.inverse() * frame.translation().real() + jolt * scale.exp2()));
        }
        if unindexed {
            let order = body.triangles.concat();
            body.positions = order.iter().map(|&vertex| body.positions[vertex as usize]).collect();
            body.joints = order.iter().map(|&vertex| body.joints[vertex as usize]).collect();
            body.triangles = (0..order.len() as u32 / 3).map(|first| [0, 1, 2].map(|i| 3 * first + i)).collect();
        }
        let (cylinders, owners) = body.fit(Owners::Named((&body.joints).into()), &options);
        let unwrapped = body.split(cylinders, &owners, Layout::new(3, gutter).unwrap());
        assert_drawable(&unwrapped);
        assert_same_surface(&body, &unwrapped);
        assert_watertight(&unwrapped);
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn any_soup_on_any_skeleton_unwraps(
        positions in prop::collection::vec(wild_point(), 6),
        triangles in prop::collection::vec(prop::array::uniform3(0..6_u32), 0..8),
        joints in prop::collection::vec((prop::array::uniform9(wild_bits()), wild_point(), any::<u16>()), 1..5),
        options in any_options(),
    ) {
        let mut body = Body { positions, triangles, ..Body::default() };
        for (joint, (linear, at, parent)) in (0_u16..).zip(joints) {
            let row = |i: usize| [linear[3 * i], linear[3 * i + 1], linear[3 * i + 2], at.to_bits()[i]];
            body.frames.push(Affine3 { rows: [0, 1, 2].map(row) });
            body.parents.push((parent % (joint + 1)).wrapping_sub(1));
        }
        let (cylinders, owners) = body.fit(Owners::NearestSegment, &options);
        let unwrapped = body.split(cylinders, &owners, Layout::new(2, 100).unwrap());
        assert_drawable(&unwrapped);
        assert_same_surface(&body, &unwrapped);
        let quality = unwrapped.quality();
        prop_assert!(quality.usable.max(quality.overlapped) <= Fx::ONE);
    }

    #[test]
    fn any_valid_cylinder_maps_any_point(
        (start, positions) in (wild_point(), prop::collection::vec(wild_point(), 3)),
        (turn, numbers) in (any_rotation(), prop::array::uniform4(wild_bits())),
    ) {
        let [length, cap_length, top, bottom] = numbers.map(|bits| bits & i32::MAX);
        let (top, bottom) = (Unit::from_bits(top.min(bottom) / 2), Unit::from_bits(top.max(bottom) / 2 + 1));
        let (axis, cut) = (dir3(turn * DVec3::Y), dir3(turn * DVec3::X));
        let (length, cap_length) = (Fx::from_bits(length), Fx::from_bits(cap_length));
        let mut cylinder = Cylinder::new(start, axis, cut, length);
        (cylinder.cap_length, cylinder.top, cylinder.bottom) = (cap_length, top, bottom);
        let layout = Layout::new(1, 0).unwrap();
        prop_assert!(atlas::map_point(&[cylinder], layout, positions[0], None).is_ok());
        prop_assert!(cylinder.distance(positions[0]).unwrap() >= Fx::ZERO);
        let body = Body { positions, triangles: vec![[0, 1, 2]], parents: vec![NO_PARENT], ..Body::default() };
        assert_drawable(&body.split(vec![cylinder], &[0], layout));
    }
}
