//! The vector forms against the scalar ones, on models of every small shape.

use std::vec::Vec;

use super::super::scratch::Scratch;
use super::*;
use crate::ik::body_scratch_len;

/// Each column's step for a random model, whose scratch is full of noise and has no word to spare.
fn steps(goals: usize, width: usize, seed: u64, is_scalar: bool) -> Vec<i32> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let (rows, headroom) = (3 * goals, crate::ik::dls::headroom(width.max(3 * goals)));
    let noise = |_| (rng.i32(..) >> (headroom + 2 + rng.u32(..8))) as u32;
    let mut words: Vec<u32> = (0..body_scratch_len(0, width, goals)).map(noise).collect();
    let mut island = Scratch::new(&mut words, 0, width, goals).unwrap().island;
    let (degrees, smaller) = (island.lists.degrees, rng.u32(..24));
    degrees.iter_mut().for_each(|degree| (degree.flags, degree.pull) = (0, 0));
    island.matrices.error.iter_mut().for_each(|part| *part >>= smaller);

    let least = Damping(rng.u32(26..50));
    let (held, free) = ((rng.usize(..rows), least), (rows, Damping(least.0 + rng.u32(..10))));
    let mut model = Model::new(&mut island.matrices, degrees, headroom, held, free).unwrap();
    if rng.bool() {
        model.toggle_pin(rng.usize(..width), 1, 0);
    }
    if is_scalar {
        model.factorize();
        model.is_factored = true;
    }
    model.solve(&[]);
    model.has_steps &= !is_scalar;
    (0..width).map(|index| model.wanted_if_free(index)).collect()
}

#[test]
fn vectors_find_the_steps_of_the_scalar_form() {
    for seed in 0..1200 {
        let (goals, width) = (1 + seed as usize % 6, 1 + seed as usize / 6 % 20);
        assert_eq!(steps(goals, width, seed, false), steps(goals, width, seed, true), "{seed}");
    }
}
