//! Binding in stages, its voxels, and its refusals.

use glam::IVec3;
use sinew::ErrorKind::*;
use sinew::image::Voxels;
use sinew::math::{Fx, Vec3};
use sinew::mesh::{BindOptions, Binder, bind, bind_grid};

use crate::bind::body::{Body, Weights, methods, options};
use crate::common::*;

fn crowded() -> Body {
    (1..12).fold(Body::limb(true), |body, joint| {
        body.joint(joint, [f64::from(joint % 3) / 3.0, 4.0 + f64::from(joint) / 3.0, 0.0])
    })
}

#[test]
fn any_split_of_joints_and_vertices_gives_the_weights_of_the_whole() {
    let (body, cases) = (crowded(), [(1, 1), (4, 5), (4, 13), (8, 9)]);
    for (mut options, (max_influences, split)) in
        methods().into_iter().flat_map(|options| cases.map(|case| (options, case)))
    {
        options.max_influences = max_influences;
        let mut words = body.scratch(&options);
        Binder::new(&body.mesh(), &body.pose(), &[3], &options, &mut words).unwrap();
        let mut copy = words.clone();
        let [mut ours, mut theirs] =
            [&mut words, &mut copy].map(|at| Binder::from_words(at).unwrap());
        ours.measure(split..13).unwrap();
        theirs.measure(0..split).unwrap();
        ours.merge(&theirs).unwrap();
        ours.merge(&theirs).unwrap();

        let mut weights = Weights::blank(68);
        for range in [split..68, 0..split] {
            ours.write(range.clone(), &mut weights.range(range)).unwrap();
        }
        assert_eq!(weights, body.bound(&[3], &options));
    }
}

#[test]
fn the_voxels_are_1_in_the_body_a_half_in_a_loose_part_and_0_outside() {
    let body = Body::limb(true).tube([4.0, 6.0, 0.0], [4.0, 8.0, 0.0], 1.0, true);
    let mut words = body.scratch(&options());
    let binder = Binder::new(&body.mesh(), &body.pose(), &[], &options(), &mut words).unwrap();
    let grid = binder.grid();
    assert_eq!(Ok(grid), bind_grid(&body.mesh(), &options()));
    let mut densities = vec![Fx::MAX; grid.densities_len()];
    assert_eq!(binder.densities(&mut densities[1..]).unwrap_err().kind(), DensityMismatch);
    binder.densities(&mut densities).unwrap();

    let (voxels, size) = (Voxels::new(grid, &densities).unwrap(), grid.voxel_size.real());
    let span = |axis: usize| grid.min[axis]..=grid.max[axis];
    for voxel in span(0).flat_map(|x| span(1).flat_map(move |y| span(2).map(move |z| [x, y, z]))) {
        let place = IVec3::from(voxel).as_dvec3() * size;
        let outside = |x: f64, y: f64, half: f64| {
            ((place.x - x).abs() - 1.0).max((place.y - y).abs() - half).max(place.z.abs() - 1.0)
        };
        let expected = match [outside(0.0, 4.0, 4.0), outside(4.0, 7.0, 1.0)] {
            [limb, _] if limb < 0.0 => Fx::ONE,
            [_, cube] if cube < 0.0 => Fx::HALF,
            [limb, cube] if limb.min(cube) > size => Fx::ZERO,
            _ => continue,
        };
        assert_eq!(voxels.get(voxel), Some(expected), "{place}");
    }
}

#[test]
fn a_refusal_leaves_the_weights_alone() {
    let (limb, mut point) = (Body::limb(true), Body::limb(true));
    point.positions.fill(Vec3::ONE);
    let (mut weights, mut words) = (Weights::blank(68), limb.scratch(&options()));
    let mut refusal = |body: &Body,
                       left_out: &[u16],
                       change: fn(&mut BindOptions),
                       from: [usize; 2]| {
        let (mut options, mut out) = (options(), weights.range(from[1]..68));
        change(&mut options);
        let result =
            bind(&body.mesh(), &body.pose(), left_out, &options, &mut words[from[0]..], &mut out);
        result.unwrap_err().kind()
    };
    assert_eq!(refusal(&point, &[], |_| (), [0, 0]), DegenerateMesh);
    assert_eq!(refusal(&limb, &[2], |_| (), [0, 0]), IndexOutOfRange);
    assert_eq!(refusal(&limb, &[1, 0], |_| (), [0, 0]), Empty);
    assert_eq!(refusal(&limb, &[], |_| (), [1, 0]), BufferTooSmall);
    assert_eq!(refusal(&limb, &[], |_| (), [0, 1]), LengthMismatch);
    assert_eq!(refusal(&limb, &[], |given| given.resolution = 7, [0, 0]), InvalidOption);
    assert_eq!(weights, Weights::blank(68));
}

#[test]
fn stages_out_of_order_are_refused() {
    let [limb, crowded] = [Body::limb(true), crowded()];
    let [mut words, mut others] = [&limb, &crowded].map(|body| body.scratch(&options()));
    assert_eq!(Binder::from_words(&mut words).unwrap_err().kind(), NotPrepared);
    let [mut binder, other] =
        [(&limb, &mut words), (&crowded, &mut others)].map(|(body, words)| {
            Binder::new(&body.mesh(), &body.pose(), &[], &options(), words).unwrap()
        });
    assert_eq!(binder.merge(&other).unwrap_err().kind(), NotPrepared);
    assert_eq!(binder.measure(0..3).unwrap_err().kind(), IndexOutOfRange);
    binder.measure(0..1).unwrap();
    let early = binder.write(2..4, &mut Weights::blank(2).range(0..2)).unwrap_err();
    assert_eq!((early.kind(), early.index()), (NotPrepared, Some(1)));
}

#[test]
fn a_skeleton_in_another_unit_or_place_is_refused() {
    let limb = crowded();
    for (scale, shift) in [(100.0, 0.0), (0.01, 0.0), (1.0, 20.0)] {
        let mut body = limb.clone();
        for frame in &mut body.frames {
            let place = frame.translation().real() * scale + shift;
            *frame = sinew::math::Affine3::from_translation(vec3(place));
        }
        let words = &mut body.scratch(&options());
        let refusal = Binder::new(&body.mesh(), &body.pose(), &[], &options(), words).unwrap_err();
        assert_eq!(refusal.kind(), SkeletonOutsideMesh, "{scale} {shift}");
    }
    // A cuff can be bound to the whole arm.
    let cuff = Body::default().tube([0.0, 1.0, 0.0], [0.0, 1.5, 0.0], 1.0, false);
    let cuff = Body { parents: limb.parents, frames: limb.frames, ..cuff };
    assert_eq!(cuff.bound(&[], &options()).on(0, &[0]), 1.0);
}
