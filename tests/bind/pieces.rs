//! Loose pieces that should not bend do not.

use std::ops::Range;

use sinew::skeleton::NO_PARENT;

use crate::bind::body::{Body, Weights, options};

const SECOND_TUBE: Range<usize> = 68..136;

fn moves_as_one(weights: &Weights, mut vertices: Range<usize>) -> bool {
    let first = weights.influences().of(vertices.start);
    vertices.all(|vertex| weights.influences().of(vertex).eq(first.clone()))
}

#[test]
fn a_buckle_moves_as_one_with_the_place_that_it_sits_on() {
    let body = Body::limb(true).tube([1.2, 4.0, 0.0], [1.2, 4.5, 0.0], 0.2, true);
    let (weights, mut bending) = (body.bound(&[], &options()), options());
    assert!(moves_as_one(&weights, SECOND_TUBE));
    let between_rings = (weights.on(8 * 4, &[1]) + weights.on(9 * 4, &[1])) / 2.0;
    assert!((weights.on(68, &[1]) - between_rings).abs() < 0.03);
    bending.rigid_pieces = false;
    assert!(!moves_as_one(&body.bound(&[], &bending), SECOND_TUBE));
}

#[test]
fn a_head_that_is_a_piece_of_its_own_is_rigid_and_a_sleeve_over_a_joint_is_not() {
    let head = Body::limb(true).tube([0.0, 7.6, 0.0], [0.0, 12.0, 0.0], 2.0, true);
    let weights = head.joint(1, [0.0, 8.0, 0.0]).bound(&[], &options());
    assert!(SECOND_TUBE.into_iter().all(|vertex| weights.on(vertex, &[2]) == 1.0));
    let sleeve = Body::limb(true).tube([0.0, 2.0, 0.0], [0.0, 6.0, 0.0], 1.1, false);
    let weights = sleeve.bound(&[], &options());
    assert!(weights.on(68, &[0]) > 0.9 && weights.on(135, &[1]) > 0.9);
}

#[test]
fn a_small_limb_of_a_large_body_keeps_its_weights() {
    let stub = Body::default().tube([0.0; 3], [0.0, 8.0, 0.0], 1.0, true);
    let stub = stub.joint(NO_PARENT, [0.0; 3]).joint(0, [0.0, 6.8, 0.0]);
    assert!(stub.most(&stub.bound(&[], &options()), 1) > 0.5);
}

#[test]
fn an_eye_joint_turns_its_eyeball_and_not_the_face() {
    let face = Body::limb(true).tube([0.7, 7.8, 0.0], [1.1, 7.8, 0.0], 0.2, true);
    let weights = face.joint(1, [0.9, 7.8, 0.0]).bound(&[], &options());
    assert!(SECOND_TUBE.into_iter().all(|vertex| weights.on(vertex, &[2]) == 1.0));
    assert!((0..68).all(|vertex| weights.on(vertex, &[2]) == 0.0));
}
