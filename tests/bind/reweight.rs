//! Weights that are copied, kept and made rigid.

use sinew::ErrorKind::*;
use sinew::mesh::*;

use crate::bind::body::{Body, Weights, options};

/// Weights that pass from joint 0 to joint 1 as a function of the position says.
fn painted(body: &Body, second: impl Fn(glam::DVec3) -> f64) -> Weights {
    let mut weights = Weights::blank(body.positions.len());
    for (vertex, position) in body.vertices() {
        let weight = (second(position) * 65535.0).round() as u16;
        let both = [Influence { joint: 0, weight: !weight }, Influence { joint: 1, weight }];
        weights.range(vertex..vertex + 1).set(0, &both);
    }
    weights
}

fn copied(body: &Body, weights: &Weights, clothes: &Body) -> sinew::Result<Weights> {
    let (body, mesh, options) = (body.mesh(), clothes.mesh(), CopyWeightsOptions::new());
    let (count, mut out) = (clothes.positions.len(), Weights::blank(clothes.positions.len()));
    let scratch = &mut vec![0xdead_beef; copy_weights_scratch_len(&body, &mesh, &options)?];
    copy_weights(&body, &weights.influences(), &mesh, &options, scratch, &mut out.range(0..count))?;
    out.influences().check(2).map(|()| out)
}

#[test]
fn tight_clothes_get_the_weights_under_them() {
    let body = Body::limb(true);
    let sleeve = Body::default().tube([0.0, 1.1, 0.0], [0.0, 6.8, 0.0], 1.02, false);
    let weights = copied(&body, &painted(&body, |at| at.y / 8.0), &sleeve).unwrap();
    for (vertex, position) in sleeve.vertices() {
        assert!((weights.on(vertex, &[1]) - position.y / 8.0).abs() < 0.002, "{position}");
    }
}

#[test]
fn a_skirt_passes_smoothly_from_one_leg_to_the_other() {
    let legs = Body::default().tube([-2.0, 0.0, 0.0], [-2.0, 8.0, 0.0], 0.5, true);
    let legs = legs.tube([2.0, 0.0, 0.0], [2.0, 8.0, 0.0], 0.5, true);
    let band = Body::default().tube([-2.0, 4.0, 0.6], [2.0, 4.0, 0.6], 0.1, false);
    let weights = copied(&legs, &painted(&legs, |at| f64::from(at.x > 0.0)), &band).unwrap();
    let along: Vec<f64> = (0..17).map(|ring| weights.on(4 * ring, &[1])).collect();
    assert!(along[0] < 0.02 && along[16] > 0.98, "{along:?}");
    assert!(along.windows(2).all(|pair| (0.0..0.15).contains(&(pair[1] - pair[0]))), "{along:?}");
}

#[test]
fn a_body_with_no_surface_or_bad_weights_is_refused() {
    let limb = Body::limb(true);
    let (cloud, weights) = (Body { triangles: vec![], ..limb.clone() }, painted(&limb, |_| 0.5));
    assert_eq!(copied(&cloud, &weights, &limb).unwrap_err().kind(), Empty);
    assert_eq!(copied(&limb, &Weights::blank(68), &limb).unwrap_err().kind(), WeightSum);
    assert_eq!(copied(&limb, &Weights::blank(5), &limb).unwrap_err().kind(), LengthMismatch);
}

#[test]
fn a_kept_joint_has_its_old_weights_and_the_others_divide_the_rest_as_bound() {
    let body = Body::limb(true).joint(1, [0.0, 6.0, 0.0]);
    let (old, bound) = (painted(&body, |at| at.y / 8.0), body.bound(&[1], &options()));
    for limit in [1, 4] {
        let mut mixed = bound.clone();
        keep_weights(&old.influences(), &[1], limit, &mut mixed.range(0..68)).unwrap();
        mixed.influences().check(3).unwrap();
        for vertex in 0..68 {
            let kept = old.on(vertex, &[1]);
            assert_eq!(mixed.on(vertex, &[1]), kept);
            let error = mixed.on(vertex, &[2]) - (1.0 - kept) * bound.on(vertex, &[2]);
            assert!(if limit == 4 {
                error.abs() < 2e-5
            } else {
                mixed.influences().of(vertex).count() <= 2
            });
        }
    }
}

#[test]
fn a_rigid_part_goes_to_the_joint_that_has_most_of_it() {
    let before = painted(&Body::limb(true), |at| at.y / 8.0);
    let mut after = before.clone();
    assert_eq!(make_rigid(24..60, &mut after.range(0..68)), Ok(1));
    for vertex in 0..68 {
        let expected = if (24..60).contains(&vertex) { 1.0 } else { before.on(vertex, &[1]) };
        assert_eq!(after.on(vertex, &[1]), expected);
    }
    assert_eq!(make_rigid(3..3, &mut after.range(0..68)).unwrap_err().kind(), NoWeight);
    assert_eq!(make_rigid(3..69, &mut after.range(0..68)).unwrap_err().kind(), IndexOutOfRange);
}
