//! Joints that only move others get no weight, wherever they lie.

use sinew::mesh::Binder;
use sinew::skeleton::NO_PARENT;

use crate::bind::body::{Body, Weights, options};

/// A tube from y = 0 to 10 with a root, and under it joints 1 to 3 at 0, 4 and 8.
fn arm(root: [f64; 3]) -> Body {
    let body = Body::default().tube([0.0; 3], [0.0, 10.0, 0.0], 0.8, true).joint(NO_PARENT, root);
    body.joint(0, [0.0; 3]).joint(1, [0.0, 4.0, 0.0]).joint(2, [0.0, 8.0, 0.0])
}

/// A trunk on two legs. Joint `first` is the hips, and each leg's thigh, shin and foot follow the
/// spine.
fn biped(mut body: Body, parent: u16) -> Body {
    let first = body.parents.len() as u16;
    body = body.tube([0.0, 5.0, 0.0], [0.0, 10.0, 0.0], 1.6, true);
    body = body.joint(parent, [0.0, 6.0, 0.0]).joint(first, [0.0, 8.0, 0.0]);
    for x in [-1.0, 1.0] {
        let thigh = body.parents.len() as u16;
        body = body.tube([x, -1.0, 0.0], [x, 5.5, 0.0], 0.5, true).joint(first, [x, 5.5, 0.0]);
        body = body.joint(thigh, [x, 3.0, 0.0]).joint(thigh + 1, [x, 0.5, 0.0]);
    }
    body
}

/// The controls, which are checked to be just the joints that have no weight.
#[track_caller]
fn controls(body: &Body, deforming: &[u16]) -> Vec<u16> {
    let (words, joints) = (&mut body.scratch(&options()), 0..body.parents.len() as u16);
    let mut binder =
        Binder::with_deforming(&body.mesh(), &body.pose(), &[], deforming, &options(), words)
            .unwrap();
    let (count, mut weights) = (body.positions.len(), Weights::blank(body.positions.len()));
    binder.measure(0..joints.len()).unwrap();
    binder.write(0..count, &mut weights.range(0..count)).unwrap();
    let found: Vec<u16> = joints.clone().filter(|&joint| binder.is_control(joint)).collect();
    let idle: Vec<u16> = joints.filter(|&joint| body.most(&weights, joint) == 0.0).collect();
    assert_eq!(found, idle);
    found
}

#[test]
fn a_chain_that_carries_a_target_is_left_out_with_its_root_wherever_that_is() {
    for root in [-5.0, 0.0, 0.5, 2.0, 5.0, 9.0] {
        let body = arm([0.0, root, 0.0]).joint(0, [0.0, 9.8, 0.0]).joint(4, [0.0, 8.0, 0.0]);
        assert_eq!(controls(&body, &[]), [0, 4, 5], "root at {root}");
    }
}

#[test]
fn targets_and_poles_are_found_under_the_hips_or_with_no_parent() {
    for parent in [0, NO_PARENT] {
        let body = biped(Body::default(), NO_PARENT).joint(parent, [-1.0, 0.5, 0.0]);
        let body = body.joint(parent, [-1.0, 3.0, 5.0]);
        // A reverse foot: from the toe back to the ankle.
        let body = body.joint(parent, [1.0, -0.8, 0.3]).joint(10, [1.0, -0.8, -0.3]);
        assert_eq!(controls(&body.joint(11, [1.0, 0.5, 0.0]), &[]), [8, 9, 10, 11, 12]);
    }
}

#[test]
fn a_root_on_the_ground_inside_a_robe_is_a_control() {
    let robe = Body::default().tube([0.0, -1.0, 0.0], [0.0, 6.0, 0.0], 2.0, true);
    assert_eq!(controls(&biped(robe.joint(NO_PARENT, [0.0; 3]), 0), &[]), [0]);
}

#[test]
fn first_joints_and_twist_joints_are_no_controls() {
    assert_eq!(controls(&biped(Body::default(), NO_PARENT), &[]), [0; 0]);
    let mut twisted = arm([0.0, -3.0, 0.0]).tube([0.0, -3.0, 0.0], [0.0; 3], 0.8, true);
    twisted = twisted.joint(1, [0.0, 2.0, 0.0]).joint(2, [0.0, 6.0, 0.0]);
    assert_eq!(controls(&twisted, &[]), [0; 0]);
}

#[test]
fn a_foot_that_hangs_from_the_root_carries_on_its_leg() {
    let leg = Body::default().tube([0.0; 3], [0.0, 10.0, 0.0], 0.8, true);
    let leg = leg.joint(NO_PARENT, [4.0, 0.0, 0.0]).joint(0, [0.0, 10.0, 0.0]);
    let leg = leg.joint(1, [0.0, 6.0, 0.0]).joint(0, [0.0, 2.0, 0.0]);
    let weights = leg.clone().joint(3, [0.0; 3]).joint(2, [0.0, 2.0, 0.0]).bound(&[], &options());
    assert!(weights.on(0, &[3]) > 0.9);
}

#[test]
fn a_spine_under_a_mesh_that_only_the_shoulders_touch_is_no_control() {
    let cape = Body::default().tube([0.0, 6.0, -1.0], [0.0, 11.0, -1.0], 0.2, true);
    let Body { parents, frames, .. } = biped(Body::default(), NO_PARENT);
    let cape = Body { parents, frames, ..cape }.joint(1, [0.0, 10.0, 0.0]);
    let cape = cape.joint(8, [0.0, 10.5, -1.0]).joint(9, [0.0, 10.9, -1.0]);
    let words = &mut cape.scratch(&options());
    let binder = Binder::new(&cape.mesh(), &cape.pose(), &[], &options(), words).unwrap();
    assert!(!binder.is_control(1) && !binder.is_control(8));
}

#[test]
fn the_caller_can_overrule() {
    let body = arm([0.0, -5.0, 0.0]).joint(0, [0.0, 9.8, 0.0]).joint(4, [0.0, 8.0, 0.0]);
    assert_eq!(controls(&body, &[4]), [0, 5]);
}
