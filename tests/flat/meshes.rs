//! What holds for every ring and every ribbon.

use std::f64::consts::TAU;

use glam::DVec2;
use proptest::prelude::*;
use sinew::ErrorKind;
use sinew::math::{Affine2, Angle, Fx, Transform2, Unit, Vec2};
use sinew::mesh::{Influence, Ribbon, Ring, RingBias, RingOptions, build_ring, skin2};

use crate::common::{Real, degrees, fx, seeded, vec2, wild_bits};
use crate::flat::buffers::{Buffers, HEXAGON, MOUTH};

/// Rings of 1 to 16,000 pixels, wound either way, some with most of their points to one side.
pub fn any_ring(cover_corners: bool) -> impl Strategy<Value = Buffers> {
    let spokes = prop::collection::vec((0.05..1.0, 0.1..1.0), 6..16);
    let controls = prop::collection::btree_set(0..360, 1..9);
    let bias = prop::option::of((0.0..360.0, -0.3..0.1, 0.01..0.4));
    let window = ([0.0..4.2, 0.0..4.2], [0.02..0.98, 0.02..0.98]);
    (window, spokes, (0.0..TAU, any::<bool>()), 0.01..0.99, controls, bias).prop_filter_map(
        "an edge faces away",
        move |((size, center), spokes, (mut angle, reversed), inner, controls, bias)| {
            let size = DVec2::from(size.map(|power| 10_f64.powf(power)));
            let center = DVec2::from(center) * size;
            let total: f64 = spokes.iter().map(|spoke: &(f64, f64)| spoke.0.powi(3)).sum();
            let hull = spokes.iter().map(|&(gap, length)| {
                angle += gap.powi(3) / total * if reversed { -TAU } else { TAU };
                vec2(center + DVec2::from_angle(angle) * length * center.min(size - center))
            });
            let hull: Vec<_> = hull.collect();
            let angles: Vec<_> = controls.into_iter().map(Angle::degrees).collect();
            let mut ring = Ring::new(vec2(size), &hull, vec2(center), Unit::from_fx(fx(inner)));
            ring.control_angles = &angles;
            let mut options = RingOptions::new();
            options.cover_corners = cover_corners;
            options.bias = bias.map(|(axis, start, span): (f64, f64, f64)| RingBias {
                axis: degrees(axis),
                ramp_start: fx(start * size.y),
                ramp_end: fx((start + span) * size.y),
            });
            Buffers::ring(&ring, &options)
                .inspect_err(|e| assert_eq!(e.kind(), ErrorKind::EdgeFacesAway))
                .ok()
        },
    )
}

/// Weights sum to 65535, the anchor comes first, and only unused slots are 0.
fn assert_weights_are_clean(mesh: &Buffers) {
    for (joints, weights) in mesh.joints.iter().zip(&mesh.weights) {
        assert_eq!(weights.map(u32::from).iter().sum::<u32>(), 65535);
        let listed = weights.iter().take_while(|&&weight| weight > 0).count();
        assert!(weights[listed..].iter().all(|&weight| weight == 0));
        assert!(!joints[1..listed].contains(&0));
    }
}

fn areas(mesh: &Buffers) -> Vec<f64> {
    let corners =
        |triangle: &[u32; 3]| triangle.map(|vertex| mesh.positions[vertex as usize].real());
    mesh.triangles.iter().map(corners).map(|[a, b, c]| (b - a).perp_dot(c - a) / 2.0).collect()
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_ring_s_rim_and_seam_stay_still_under_any_control_pose(
        mesh in any_ring(false),
        poses in prop::array::uniform8(([-50.0..50.0, -50.0..50.0], -180.0..180.0)),
    ) {
        assert_weights_are_clean(&mesh);
        let shrunk = Transform2::IDENTITY.with_scale(vec2([0.3, 0.5]));
        let place = |(by, turn)| Transform2 { position: vec2(by), rotation: degrees(turn), ..shrunk };
        let controls = poses.map(|pose| place(pose).to_affine().unwrap());
        let matrices = [&[Affine2::IDENTITY], &controls[..]].concat();
        let (still, mut posed) = (2 * mesh.hull_count, mesh.positions.clone());
        skin2(&matrices, &mesh.influences(), &mesh.positions, 0..posed.len(), &mut posed).unwrap();
        prop_assert_eq!(&posed[..still], &mesh.positions[..still]);
    }

    #[test]
    fn a_ring_with_its_corners_covers_its_window_once(mesh in any_ring(true)) {
        assert_weights_are_clean(&mesh);
        let corners = &mesh.positions[3 * mesh.hull_count + 1..];
        let (size, zero) = (corners[2], Fx::ZERO);
        prop_assert_eq!(corners, [Vec2::ZERO, Vec2::new(size.x, zero), size, Vec2::new(zero, size.y)]);
        let (areas, window) = (areas(&mesh), size.real().element_product());
        prop_assert!((areas.iter().sum::<f64>().abs() / window - 1.0).abs() < 1e-9);
        prop_assert!((areas.iter().map(|area| area.abs()).sum::<f64>() / window - 1.0).abs() < 1e-4);
    }

    #[test]
    fn a_ribbon_row_s_two_vertices_weigh_alike(
        size in [0.1..16000.0, 0.1..16000.0],
        rows in 3..200_u32,
        chain in prop_oneof![1..12_u32, 1..65535_u32],
    ) {
        let mesh = Buffers::ribbon(&Ribbon::new(vec2(size), rows, chain)).unwrap();
        assert_weights_are_clean(&mesh);
        for row in 0..rows as usize {
            prop_assert_eq!(mesh.of(row), mesh.of(mesh.positions.len() - 1 - row));
            let knot: f64 = mesh.of(row).iter().map(|i| f64::from(i.joint) * f64::from(i.weight) / 65535.0).sum();
            prop_assert!((knot - row as f64 / f64::from(rows - 1) * f64::from(chain)).abs() < 1e-5);
        }
    }

    #[test]
    fn the_builders_take_any_bits(
        bits in prop::array::uniform12(wild_bits()),
        (shift, hub, covered) in (0..9, any::<bool>(), any::<bool>()),
    ) {
        let [size, center] = [[bits[0], bits[1]], [bits[2], bits[3]]].map(Vec2::from_bits);
        let _ = Buffers::ribbon(&Ribbon::new(size, bits[4] as u32 % 50, bits[5] as u32));

        let grown = |point: Vec2| Vec2::from_bits(point.to_bits().map(|along| (along << shift) - 1));
        let (hull, angles) = (HEXAGON.map(grown), [bits[6], bits[7]].map(Angle::from_bits));
        let mut options = RingOptions::new();
        let (ramp_start, ramp_end) = (Fx::from_bits(bits[9]), Fx::from_bits(bits[10]));
        options.bias = Some(RingBias { axis: Angle::from_bits(bits[8]), ramp_start, ramp_end });
        (options.even_hub, options.cover_corners) = (hub, covered);
        for (size, center) in [(size, center), (grown(MOUTH.size), center), (grown(MOUTH.size), grown(MOUTH.center))] {
            let mut ring = Ring::new(size, &hull, center, Unit::from_bits(bits[11]));
            ring.control_angles = &angles;
            Buffers::ring(&ring, &options).iter().for_each(assert_weights_are_clean);
        }
    }
}

#[test]
fn a_corner_that_the_rim_meets_gets_no_triangle() {
    let hull = [(48, 24), (32, 26), (16, 24), (8, 16), (20, 6), (44, 6)]
        .map(|(x, y)| Vec2::from_ints(x, y));
    let (mut ring, mut options) = (MOUTH, RingOptions::new());
    (ring.hull, options.cover_corners) = (&hull, true);
    let areas = areas(&Buffers::ring(&ring, &options).unwrap());
    assert_eq!(areas.len(), 32);
    assert!(
        areas.iter().all(|&area| area > 0.0) && (areas.iter().sum::<f64>() - 2048.0).abs() < 1e-6
    );
}

#[test]
fn an_even_hub_shares_the_centre_among_the_named_joints() {
    let angles = [10, 100, 200, 250, 300].map(Angle::degrees);
    let (mut ring, mut options) = (MOUTH, RingOptions::new());
    (ring.control_angles, ring.joints, options.even_hub) = (&angles[..3], &[7, 5, 6, 2], true);
    let mesh = Buffers::ring(&ring, &options).unwrap();
    assert_eq!(mesh.of(18), [5, 6, 2].map(|joint| Influence { joint, weight: 21845 }));
    assert_eq!(mesh.of(0), [Influence { joint: 7, weight: 65535 }]);

    ring.control_angles = &angles[..4];
    assert_eq!(Buffers::ring(&ring, &options).unwrap_err().kind(), ErrorKind::MissingControl);
    ring.control_angles = &angles;
    assert_eq!(Buffers::ring(&ring, &options).unwrap_err().kind(), ErrorKind::TooManyInfluences);
}

#[test]
fn a_ring_s_faults_are_reported_in_order() {
    let mut hull = [HEXAGON, HEXAGON].concat();
    (hull[7], hull[9], hull[11]) = (hull[6], MOUTH.center, Vec2::from_ints(65, 6));
    let (mut size, mut inner, mut count, mut controls) = (Vec2::ZERO, Unit::ONE, 5, 0);
    let mut options = RingOptions::new();
    options.bias = Some(RingBias::default());
    let mut found = Vec::new();
    for mended in 0..10 {
        let mut ring = Ring::new(size, &hull[..count], MOUTH.center, inner);
        ring.control_angles = &[Angle::ZERO, Angle::TURN][..controls];
        found.push(
            Buffers::ring(&ring, &options)
                .map(drop)
                .map_err(|e| (e.kind(), e.index()))
                .unwrap_err(),
        );
        match mended {
            0 => count = 12,
            1 => inner = MOUTH.inner,
            2 => size = MOUTH.size,
            3..=5 => hull[17 - 2 * mended] = HEXAGON[11 - 2 * mended],
            6 => count = 6,
            _ => controls = 9 - mended,
        }
    }
    use ErrorKind::*;
    let expected = [
        (TooFewHullPoints, None),
        (InnerOutOfRange, None),
        (InvalidSize, None),
        (OutsideWindow, Some(11)),
        (PointOnCenter, Some(9)),
        (EdgeFacesAway, Some(6)),
        (HullWindsTwice, None),
        (NoControl, None),
        (DuplicateControlAngle, Some(1)),
        (RampNotRising, None),
    ];
    assert_eq!(found, expected);
}

#[test]
fn short_buffers_and_endless_ribbons_are_refused() {
    for short in [Buffers::new(18, 30), Buffers::new(19, 29)] {
        let error = short.fill(|mesh| build_ring(&MOUTH, &RingOptions::new(), mesh)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::BufferTooSmall);
    }
    assert_weights_are_clean(&Buffers::ribbon(&Ribbon::new(MOUTH.size, 32768, 65534)).unwrap());
    for (rows, chain) in [(32769, 1), (3, 65535)] {
        assert_eq!(
            Buffers::ribbon(&Ribbon::new(MOUTH.size, rows, chain)).unwrap_err().kind(),
            ErrorKind::TooLarge
        );
    }
}
