//! FABRIK on a chain of 8 bones and one of 80.

use std::hint::black_box;

use sinew::ik::{
    FabrikJoint, FabrikLimit, FabrikOptions, fabrik_scratch_len, fabrik_tree_scratch_len,
    solve_fabrik, solve_fabrik_tree,
};
use sinew::math::{Angle, Dir3, Fx, Quat, Vec3};
use sinew_workloads::spatial::cases::Case;

use crate::bench::Bench;

const BONES: [usize; 2] = [8, 80];

pub fn run(bench: &mut Bench) {
    let targets: Vec<_> = (0..50).map(|seed| Case::new(seed).target).collect();
    let scratch = |words: fn(usize) -> usize| BONES.map(|bones| words(bones + 1));
    bench.solver_growth(
        "FABRIK, 8 bones and 80",
        BONES.map(|bones| on_points(bones, &targets)),
        scratch(fabrik_scratch_len),
    );
    bench.solver_growth(
        "FABRIK in cones, 8 bones and 80",
        BONES.map(|bones| in_cones(bones, &targets)),
        scratch(fabrik_tree_scratch_len),
    );
}

/// Solves a straight chain of reach 1 for each target, and gives each one's iterations.
fn on_points(bones: usize, targets: &[Vec3]) -> impl FnMut() -> Vec<u32> {
    let lengths = vec![Fx::from_ratio(1, bones as i32); bones];
    let straight: Vec<_> =
        (0..=bones).map(|joint| Dir3::Y * (lengths[0] * Fx::from_int(joint as i32))).collect();
    let mut scratch = vec![0; fabrik_scratch_len(bones + 1)];
    move || {
        let solve = |&target| {
            let joints = &mut straight.clone();
            solve_fabrik(
                &lengths,
                target,
                &FabrikOptions::new(),
                &mut scratch,
                black_box(joints),
                None,
            )
        };
        targets
            .iter()
            .map(solve)
            .map(|report| report.expect("the input is valid").iterations)
            .collect()
    }
}

/// The same with every bone in a cone of 60°.
fn in_cones(bones: usize, targets: &[Vec3]) -> impl FnMut() -> Vec<u32> {
    let (count, bone) = (bones + 1, Dir3::Y * Fx::from_ratio(1, bones as i32));
    let joint = |index: usize| {
        let limit = if index < bones {
            FabrikLimit::cone(Dir3::Y, Angle::degrees(60))
        } else {
            FabrikLimit::NONE
        };
        FabrikJoint::child((index as u16).wrapping_sub(1), bone).with_limit(limit)
    };
    let joints: Vec<_> = (0..count).map(joint).collect();
    let mut scratch = vec![0; fabrik_tree_scratch_len(count)];
    move || {
        let solve = |&target| {
            let (positions, rotations) =
                (&mut vec![Vec3::ZERO; count], &mut vec![Quat::IDENTITY; count]);
            solve_fabrik_tree(
                &joints,
                &[target],
                &FabrikOptions::new(),
                &mut scratch,
                positions,
                rotations,
            )
        };
        targets
            .iter()
            .map(solve)
            .map(|report| report.expect("the input is valid").iterations)
            .collect()
    }
}
