//! Surfaces of every kind get the weights that their shape suggests.

use glam::{DAffine3, DQuat};
use proptest::prelude::*;
use sinew::mesh::bind_grid;
use sinew::skeleton::NO_PARENT;

use crate::body::{Body, Weights, options};
use crate::common::*;

/// Away from the middle of [`Body::limb`], each half follows its own joint.
#[track_caller]
fn assert_halves(body: &Body, weights: &Weights) {
    for (vertex, position) in body.vertices().filter(|(_, at)| (at.y - 4.0).abs() >= 2.0) {
        let share = weights.share(vertex, &[u16::from(position.y > 4.0)]);
        assert!(share > 0.8, "{share} at {position}");
    }
}

#[test]
fn weights_pass_steadily_from_one_joint_to_the_next() {
    let weights = Body::limb(true).bound(&[], &options());
    let shares: Vec<f64> = (0..16).map(|ring| weights.share(ring * 4, &[1])).collect();
    assert!(shares.is_sorted() && shares[0] < 0.02 && shares[15] > 0.98, "{shares:?}");
    assert!((shares[8] - 0.5).abs() < 0.1, "{shares:?}");
}

#[test]
fn open_inside_out_holed_and_self_crossing_surfaces_bind_like_closed_ones() {
    let [mut inside_out, mut holed, mut doubled] = [true; 3].map(Body::limb);
    inside_out.triangles.iter_mut().for_each(|triangle| triangle.reverse());
    holed.triangles = holed.triangles.chunks(5).flat_map(|run| run[1..].to_vec()).collect();
    doubled.triangles.extend(doubled.triangles.clone().into_iter().chain([[5, 5, 9]]));
    let crossing = Body::limb(true).tube([-0.7, 0.5, 0.0], [0.7, 7.5, 0.3], 0.8, true);
    for body in [Body::limb(false), inside_out, holed, doubled, crossing] {
        assert_halves(&body, &body.bound(&[], &options()));
    }
}

#[test]
fn a_detached_cube_follows_the_nearest_part() {
    let body = Body::limb(true).tube([4.0, 7.0, 0.0], [4.0, 8.0, 0.0], 0.5, true);
    assert_halves(&body, &body.bound(&[], &options()));
}

#[test]
fn vertices_at_one_position_get_the_same_weights() {
    let (whole, mut split) = (Body::limb(true), Body::limb(true));
    let sources = whole.triangles.as_flattened();
    split.positions = sources.iter().map(|&source| whole.positions[source as usize]).collect();
    split.triangles = (0..sources.len() as u32).step_by(3).map(|at| [at, at + 1, at + 2]).collect();
    let [before, after] = [&whole, &split].map(|body| body.bound(&[], &options()));
    for (vertex, &source) in sources.iter().enumerate() {
        assert!(after.influences().of(vertex).eq(before.influences().of(source as usize)));
    }
}

/// The most that the thin one of two legs pulls on the thick one's shin, whose inner side is nearer
/// to the thin leg's bone, through the air, than to its own.
fn pull_across(gap: f64, turn: DQuat) -> (f64, f64) {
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
    let (mut body, turn) = (upright.clone(), DAffine3::from_quat(turn));
    body.positions.iter_mut().for_each(|at| *at = vec3(turn.transform_point3(at.real())));
    body.frames.iter_mut().for_each(|frame| *frame = affine3(turn * frame.real()));
    let weights = body.bound(&[], &options());
    let shin = upright.vertices().take(68).filter(|(_, position)| position.y < 4.0);
    let pull = shin.map(|(vertex, _)| weights.share(vertex, &[4])).fold(0.0, f64::max);
    (pull, gap / bind_grid(&body.mesh(), &options()).unwrap().voxel_size.real())
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_bone_reaches_into_what_it_touches_but_not_across_two_voxels(gap in 0.45..0.7, turn in any_rotation()) {
        let (pull, voxels) = pull_across(gap, turn);
        prop_assume!(voxels > 2.0);
        prop_assert!(pull < 0.01, "{pull} across {voxels} voxels");
        prop_assert!(pull_across(0.0, turn).0 > 0.3);
    }
}

#[test]
fn joints_that_are_left_out_or_outside_the_body_get_no_weight() {
    let body = Body::limb(true).joint(1, [0.0, 6.0, 0.0]).joint(NO_PARENT, [6.0, 4.0, 0.0]);
    let total = |weights: &Weights, joint| -> f64 {
        body.vertices().map(|(vertex, _)| weights.share(vertex, &[joint])).sum()
    };
    let [all, without] = [&[][..], &[1]].map(|left_out| body.bound(left_out, &options()));
    assert!(total(&all, 1) > 5.0);
    assert_eq!([total(&without, 1), total(&without, 3), total(&all, 3)], [0.0; 3]);
}

#[test]
fn falloff_narrows_the_blend_and_smoothing_widens_it() {
    let blend = |falloff, smoothing, max_influences| {
        let mut options = options();
        (options.falloff, options.smoothing) = (fx(falloff), fx(smoothing));
        options.max_influences = max_influences;
        Body::limb(true).bound(&[], &options).share(5 * 4, &[1])
    };
    let shares = [blend(4.0, 1.0, 1), blend(8.0, 1.0, 4), blend(4.0, 1.0, 4), blend(4.0, 8.0, 8)];
    assert!(shares[0] == 0.0 && shares.is_sorted_by(|a, b| a < b), "{shares:?}");
}

#[test]
fn the_unit_of_length_does_not_matter() {
    for scale in [0.01, 1500.0] {
        let mut body = Body::default().tube([0.0; 3], [0.0, 8.0 * scale, 0.0], scale, true);
        body = body.joint(NO_PARENT, [0.0; 3]).joint(0, [0.0, 4.0 * scale, 0.0]);
        assert_halves(&Body::limb(true), &body.bound(&[], &options()));
    }
}
