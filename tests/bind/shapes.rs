//! Surfaces of every kind get the weights that their shape suggests.

use glam::{DAffine3, DQuat};
use proptest::prelude::*;
use sinew::mesh::bind_grid;
use sinew::skeleton::NO_PARENT;

use crate::bind::body::{Body, Weights, methods, options};
use crate::common::*;

/// Away from the middle of [`Body::limb`], each half follows its own joint.
#[track_caller]
fn assert_halves(shape: &Body, body: &Body) {
    for options in methods() {
        let weights = body.bound(&[], &options);
        for (vertex, position) in shape.vertices().filter(|(_, at)| (at.y - 4.0).abs() >= 2.0) {
            let weight = weights.on(vertex, &[u16::from(position.y > 4.0)]);
            assert!(weight > 0.8, "{weight} at {position} by {:?}", options.method);
        }
    }
}

#[test]
fn weights_pass_steadily_from_one_joint_to_the_next() {
    for options in methods() {
        let weights = Body::limb(true).bound(&[], &options);
        let rising: Vec<f64> = (0..16).map(|ring| weights.on(ring * 4, &[1])).collect();
        assert!(rising.is_sorted() && rising[0] < 0.02 && rising[15] > 0.98, "{rising:?}");
        assert!((rising[8] - 0.5).abs() < 0.1, "{rising:?}");
    }
}

/// On a long tube the weight past a joint is ½ exp(−falloff × distance / width), less the trace.
#[test]
fn heat_falls_as_the_equation_says_on_a_coarse_mesh_and_a_fine_one() {
    for counts in [[65, 12], [513, 48]] {
        let body = Body::default().pipe([0.0; 3], [1.0, 16.0], counts);
        let body = body.joint(NO_PARENT, [0.0; 3]).joint(0, [0.0, 8.0, 0.0]);
        let mut options = options();
        (options.falloff, options.smoothing) = (fx(2.0), fx(0.0));
        let weights = body.bound(&[], &options);
        for (vertex, position) in body.vertices().filter(|(_, at)| (2.0..=8.0).contains(&at.y)) {
            let diffused = 0.5 * (position.y - 8.0).exp();
            let trace = (1.0 - diffused) / 32.0;
            let expected = (diffused - trace).max(0.0) / (1.0 - trace - trace.min(diffused));
            let weight = weights.on(vertex, &[1]);
            assert!((weight - expected).abs() < 0.01, "{weight}, not {expected}, at {position}");
        }
    }
}

#[test]
fn a_seam_whose_sides_were_rounded_differently_does_not_tear() {
    let mut body = Body::default().joint(NO_PARENT, [0.0; 3]).joint(0, [0.0, 4.0, 0.0]);
    body = body.tube([0.0; 3], [0.0, 4.2, 0.0], 1.0, false);
    body = body.tube([0.0, 4.203, 0.0], [0.0, 8.0, 0.0], 1.0, false);
    let weights = body.bound(&[], &options());
    for vertex in 64..68 {
        assert!(weights.influences().of(vertex).eq(weights.influences().of(vertex + 4)));
        assert!((0.55..0.8).contains(&weights.on(vertex, &[1])));
    }
}

#[test]
fn open_inside_out_holed_and_self_crossing_surfaces_bind_like_closed_ones() {
    let [mut inside_out, mut holed, mut doubled] = [true; 3].map(Body::limb);
    inside_out.triangles.iter_mut().for_each(|triangle| triangle.reverse());
    holed.triangles = holed.triangles.chunks(5).flat_map(|run| run[1..].to_vec()).collect();
    doubled.triangles.extend(doubled.triangles.clone().into_iter().chain([[5, 5, 9]]));
    let crossing = Body::limb(true).tube([-0.7, 0.5, 0.0], [0.7, 7.5, 0.3], 0.8, true);
    let mut mixed = Body::limb(true);
    mixed.triangles.iter_mut().step_by(3).for_each(|triangle| triangle.reverse());
    for body in [Body::limb(false), inside_out, mixed, holed, doubled, crossing] {
        assert_halves(&body, &body);
    }
}

#[test]
fn a_detached_cube_follows_the_nearest_part() {
    let body = Body::limb(true).tube([4.0, 7.0, 0.0], [4.0, 8.0, 0.0], 0.5, true);
    assert_halves(&body, &body);
}

#[test]
fn vertices_at_one_position_get_the_same_weights() {
    let (whole, mut split) = (Body::limb(true), Body::limb(true));
    let sources = whole.triangles.as_flattened();
    split.positions = sources.iter().map(|&source| whole.positions[source as usize]).collect();
    split.triangles = (0..sources.len() as u32).step_by(3).map(|at| [at, at + 1, at + 2]).collect();
    for options in methods() {
        let [before, after] = [&whole, &split].map(|body| body.bound(&[], &options));
        for (vertex, &source) in sources.iter().enumerate() {
            assert!(after.influences().of(vertex).eq(before.influences().of(source as usize)));
        }
    }
}

/// The most that the thin one of two legs weighs on the thick one's shin, whose inner side is nearer
/// to the thin leg's bone, through the air, than to its own.
fn weight_across(gap: f64, rotation: DQuat) -> (f64, f64) {
    let [_, options] = &methods();
    let thin = 1.5 + gap + 0.3;
    let upright = Body::default()
        .tube([0.0; 3], [0.0, 9.0, 0.0], 1.5, true)
        .tube([thin, 0.0, 0.0], [thin, 9.0, 0.0], 0.3, true)
        .tube([-1.0, 9.0, 0.0], [thin, 9.0, 0.0], 1.0, true)
        .joint(NO_PARENT, [1.0, 9.0, 0.0])
        .joint(0, [0.0, 8.0, 0.0])
        .joint(1, [0.0, 4.0, 0.0])
        .joint(0, [thin, 8.0, 0.0])
        .joint(3, [thin, 4.0, 0.0]);
    let (mut body, map) = (upright.clone(), DAffine3::from_quat(rotation));
    body.positions.iter_mut().for_each(|at| *at = vec3(map.transform_point3(at.real())));
    body.frames.iter_mut().for_each(|frame| *frame = affine3(map * frame.real()));
    let weights = body.bound(&[], options);
    let shin = upright.vertices().take(68).filter(|(_, position)| position.y < 4.0);
    let most = shin.map(|(vertex, _)| weights.on(vertex, &[4])).fold(0.0, f64::max);
    (most, gap / bind_grid(&body.mesh(), options).unwrap().voxel_size.real())
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn heat_does_not_reach_across_a_gap_far_narrower_than_a_voxel(gap in 0.04..0.5) {
        // The thick finger's side is nearer to the thin one's bone than to its own.
        let thin = 1.5 + gap + 0.5;
        let hand = Body::default().pipe([0.0; 3], [1.5, 9.0], [19, 16]).pipe([thin, 0.0, 0.0], [0.5, 9.0], [19, 16]);
        let hand = hand.joint(NO_PARENT, [0.0; 3]).joint(NO_PARENT, [thin, 0.0, 0.0]);
        let mut options = options();
        options.rigid_pieces = false;
        let weights = hand.joint(0, [0.0, 5.0, 0.0]).joint(1, [thin, 5.0, 0.0]).bound(&[], &options);
        prop_assert!((0..19 * 16).all(|vertex| weights.on(vertex, &[1, 3]) == 0.0));
    }

    #[test]
    fn a_geodesic_reaches_into_what_it_touches_but_not_across_two_voxels(gap in 0.45..0.7, rotation in any_rotation()) {
        let (most, voxels) = weight_across(gap, rotation);
        prop_assume!(voxels > 2.0);
        prop_assert!(most < 0.01, "{most} across {voxels} voxels");
        prop_assert!(weight_across(0.0, rotation).0 > 0.3);
    }
}

#[test]
fn joints_that_are_left_out_or_outside_the_body_get_no_weight() {
    let body = Body::limb(true).joint(1, [0.0, 6.0, 0.0]).joint(NO_PARENT, [6.0, 4.0, 0.0]);
    let total = |weights: &Weights, joint| -> f64 {
        body.vertices().map(|(vertex, _)| weights.on(vertex, &[joint])).sum()
    };
    for options in methods() {
        let [all, without] = [&[][..], &[1]].map(|left_out| body.bound(left_out, &options));
        assert!(total(&all, 1) > 5.0);
        assert_eq!([total(&without, 1), total(&without, 3), total(&all, 3)], [0.0; 3]);
    }
}

#[test]
fn falloff_narrows_the_blend_and_smoothing_widens_it() {
    for mut options in methods() {
        let mut blend = |falloff, smoothing, max_influences| {
            (options.falloff, options.smoothing) = (fx(falloff), fx(smoothing));
            options.max_influences = max_influences;
            Body::limb(true).bound(&[], &options).on(7 * 4, &[1])
        };
        let rising =
            [blend(4.0, 1.0, 1), blend(8.0, 1.0, 4), blend(4.0, 1.0, 4), blend(4.0, 8.0, 8)];
        assert!(rising[0] == 0.0 && rising.is_sorted_by(|a, b| a < b), "{rising:?}");
    }
}

#[test]
fn the_unit_of_length_does_not_matter() {
    for scale in [0.01, 1500.0] {
        let mut body = Body::default().tube([0.0; 3], [0.0, 8.0 * scale, 0.0], scale, true);
        body = body.joint(NO_PARENT, [0.0; 3]).joint(0, [0.0, 4.0 * scale, 0.0]);
        assert_halves(&Body::limb(true), &body);
    }
}
