//! Axes, owners, the mapping of one point, and the quality figures.

use std::f64::consts::TAU;

use glam::{DAffine3, DQuat, DVec3};
use proptest::prelude::*;
use sinew::atlas::{self, ChartAxis, ChartOptions, Layout, Owners};
use sinew::math::Fx;
use sinew::mesh::{Influences, Uv};
use sinew::skeleton::NO_PARENT;

use crate::atlas::shapes::*;
use crate::common::*;

fn segments() -> ChartOptions {
    let mut options = ChartOptions::new();
    options.axis = ChartAxis::Segment;
    options
}

/// Where a coordinate lies across and down a joint's chart.
fn in_chart(layout: Layout, joint: u16, uv: Uv) -> (f64, f64) {
    let chart = layout.chart(joint).unwrap();
    let share = |at: u16, start: u32| f64::from(u32::from(at) - start) / f64::from(chart.width);
    (share(uv.u, chart.u), share(uv.v, chart.v))
}

fn turns_apart(a: f64, b: f64) -> f64 {
    ((a - b + 0.5).rem_euclid(1.0) - 0.5).abs()
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn on_a_tube_u_is_the_angle_from_the_joints_x_and_v_the_height(
        (turn, at, scale) in (any_rotation(), any_point(100.0), -2.0..10.0_f64),
        beside in any_point(2.0),
    ) {
        let place = DAffine3::from_rotation_translation(turn, at);
        let mut body = Body::on_one_bone(&tube(scale.exp2(), 5.0 * scale.exp2(), 5), 9, place);
        // The bone need not run through the flesh.
        body.frames = [0.0, 4.0].map(|y| affine3(place * DAffine3::from_translation(beside + DVec3::Y * y))).into();
        let unwrapped = body.unwrapped(300);
        for (vertex, &position) in unwrapped.vertices.iter().zip(&unwrapped.positions) {
            let own = place.inverse().transform_point3(position.real());
            let (u, v) = in_chart(unwrapped.layout, 0, vertex.uv);
            prop_assert!(turns_apart(u, (-own.z).atan2(own.x) / TAU) < 2e-4);
            prop_assert!((v - own.y / (5.0 * scale.exp2())).abs() < 5e-4);
            let point = atlas::map_point(&unwrapped.cylinders, unwrapped.layout, position, None).unwrap();
            let (point_u, point_v) = in_chart(unwrapped.layout, point.joint, point.uv);
            prop_assert!(turns_apart(point_u, u) < 2e-4 && (point_v - v).abs() < 1e-4);
        }
    }

    #[test]
    fn closed_and_one_sided_shapes_are_usable_at_any_slant(turn in any_rotation(), sides in 3..14_u32) {
        let can = vec![(0.0, 0.0), (1.0, 0.0), (1.0, 3.0), (0.0, 3.0)];
        let coin = vec![(0.0, 0.0), (1.0, 0.0), (1.0, 0.1), (0.0, 0.1)];
        let (cone, sheet) = (vec![(0.0, 0.0), (1.0, 0.0), (0.0, 3.0)], vec![(1.0, 0.0), (0.5, 0.0), (0.0, 0.0)]);
        for outline in [capsule(1.0, 0.01, 4), capsule(1.0, 9.0, 3), can, coin, cone, sheet] {
            let mut body = Body::on_one_bone(&[], 0, DAffine3::IDENTITY);
            body.lathe(&outline, sides, DAffine3::from_quat(turn), |_| 0);
            let usable = body.unwrapped(0).quality().usable.real();
            prop_assert!(usable > 0.9, "{usable} of {outline:?}");
        }
    }
}

#[test]
fn a_segment_runs_from_the_parent_and_clamps_v() {
    let body = Body::limb(8, 6, DAffine3::IDENTITY);
    let (cylinders, owners) = body.fit(Owners::NearestSegment, &segments());
    for (&triangle, owner) in body.triangles.iter().zip(owners) {
        let heights = corners(&body.positions, triangle).map(|corner| corner.y);
        assert!(owner == 1 || heights.iter().any(|&y| y > 2.0));
        assert!(owner == 2 || heights.iter().any(|&y| y <= 2.0));
    }
    let layout = Layout::new(2, 0).unwrap();
    let map =
        |point: [f64; 3], joint| atlas::map_point(&cylinders, layout, vec3(point), joint).unwrap();
    // Joint 2's own +x is turned 2.1 radians from the mesh's.
    let (point, cut) = (map([1.0, 3.5, 0.0], None), 1.0 - 2.1 / TAU);
    let (u, v) = in_chart(layout, 2, point.uv);
    assert!(point.joint == 2 && (u - cut).abs() < 1e-4 && v == 0.75);
    assert_eq!(map([1.0, 3.5, 0.0], Some(1)).uv.v, 32767, "the last unit inside");
    assert_eq!(map([1.0, -9.0, 0.0], None).uv.v, 0);
}

#[test]
fn a_triangle_goes_to_the_joint_with_most_weight_on_all_its_corners() {
    let mut body = Body::limb(3, 1, DAffine3::IDENTITY);
    (body.triangles, _) = (vec![[0, 1, 2]], body.positions.truncate(3));
    let joints = [[0, 2, 0, 0], [0, 2, 0, 0], [2, 0, 0, 0]];
    let weights = [[35535, 30000, 0, 0], [35535, 30000, 0, 0], [65535, 0, 0, 0]];
    let influences = Influences::new(&joints, &weights).unwrap();
    assert_eq!(body.fit(Owners::Strongest(&influences), &ChartOptions::new()).1, [2]);
}

#[test]
fn a_hand_of_sibling_joints_unwraps_along_its_fingers() {
    let mut body = Body::default();
    let mut ways = Vec::new();
    for finger in 0..5 {
        // As in OpenXR, each joint's −z points along its bone. Knuckles are wider than they are long.
        let spread = DQuat::from_rotation_z(0.25 * f64::from(finger - 2));
        let place = DAffine3::from_rotation_translation(spread, spread * DVec3::Y * 0.09);
        let first = body.parents.len() as u16;
        for knuckle in 0..4 {
            let along = DAffine3::from_translation(DVec3::Y * 0.012 * f64::from(knuckle));
            body.joint(NO_PARENT, place * along * DAffine3::from_rotation_x(TAU / 4.0));
            ways.push(spread * DVec3::Y);
        }
        body.lathe(&capsule(0.009, 0.048, 8), 10, place, |y| {
            first + (y / 0.012).clamp(0.0, 3.0) as u16
        });
    }
    let unwrapped = body.unwrapped(0);
    assert!(unwrapped.quality().usable.real() > 0.99);
    for (cylinder, way) in unwrapped.cylinders.iter().zip(ways) {
        assert!(cylinder.axis.real().dot(way) > 0.999, "{cylinder:?}");
    }
}

#[test]
fn a_lone_joint_goes_by_the_long_axis_of_its_surface() {
    let (mut body, slant) = (Body::default(), DQuat::from_rotation_z(1.0));
    body.joint(NO_PARENT, DAffine3::IDENTITY);
    body.lathe(&capsule(1.0, 8.0, 4), 12, DAffine3::from_quat(slant), |_| 0);
    assert!(body.unwrapped(0).cylinders[0].axis.real().dot(slant * DVec3::Y) > 0.999);
}

#[test]
fn a_lining_counts_as_flipped_and_overlapped_by_its_area() {
    let mut body = Body::on_one_bone(&tube(3.0, 8.0, 2), 16, DAffine3::IDENTITY);
    let inward: Vec<_> = tube(1.0, 4.0, 2).into_iter().rev().collect();
    body.lathe(&inward, 16, DAffine3::IDENTITY, |_| 0);
    let (cylinders, owners) =
        body.fit(Owners::Named((&vec![1; body.positions.len()]).into()), &segments());
    let mut cylinders = cylinders;
    cylinders[1].length = Fx::from_int(8);
    let quality = body.split(cylinders, &owners, Layout::new(2, 0).unwrap()).quality();
    // The areas are as 24 to 4, and the lining lies under half of the outside.
    assert!((quality.usable.real() - 24.0 / 28.0).abs() < 1e-3, "{quality:?}");
    assert!((quality.overlapped.real() - 16.0 / 28.0).abs() < 1e-3, "{quality:?}");
}

#[test]
fn a_triangle_needs_a_tenth_of_its_fair_share() {
    for (length, usable) in [(9.0, Fx::ONE), (11.0, Fx::ZERO)] {
        let body = Body::on_one_bone(&tube(1.0, 1.0, 2), 8, DAffine3::IDENTITY);
        let (mut cylinders, _) = body.fit(Owners::NearestSegment, &segments());
        cylinders[1].length = fx(length);
        let owners = vec![1; body.triangles.len()];
        assert_eq!(
            body.split(cylinders, &owners, Layout::new(2, 0).unwrap()).quality().usable,
            usable
        );
    }
}
