//! Rows for the 2D skeleton, its solvers and the flat meshes.

use sinew::ik::{Ccd2Options, ccd2_scratch_len, solve_ccd2, solve_two_bone2};
use sinew::math::{Angle, FloatEdge, Fx, Vec2};
use sinew::skeleton::{Bone2, BonePose2, Rig2, Skeleton2};
use sinew_workloads::planar::two_bone::{
    ON_LIBM, ON_MICROMATH, OURS, Problem, WITH_OWN_ROOT, on_libm, on_micromath,
};

use crate::bench::{Bench, Side};

pub fn run(bench: &mut Bench) -> anyhow::Result<()> {
    let ours = accuracy(|&Problem { upper, lower, target, flip }| {
        solve_two_bone2(upper, lower, target, flip)
            .map_or([f64::NAN; 2], |limb| [limb.upper, limb.lower].map(FloatEdge::to_f64))
    });
    let of_floats = |solve: fn([f32; 4], bool) -> (f32, f32, bool)| {
        accuracy(|problem| {
            let (upper, lower, _) = solve(problem.floats(), problem.flip);
            [upper.into(), lower.into()]
        })
    };
    let (libm, micromath) = (of_floats(on_libm), of_floats(on_micromath));

    for (processor, target) in [("m0", 8.0), ("m3", 12.0), ("m4f", 1.0)] {
        let work = format!("2D two-bone, {}", processor.to_uppercase());
        let cost = bench.instructions(processor, OURS)?;
        for (name, workload, accuracy, target) in [
            ("f32 on libm", ON_LIBM, &libm, Some(target)),
            ("f32, the processor's root", WITH_OWN_ROOT, &libm, None),
            ("f32 on micromath", ON_MICROMATH, &micromath, None),
        ] {
            let peer = Side::new(name, bench.instructions(processor, workload)?, accuracy);
            bench.compare(&work, "instructions", Side::new("sinew", cost, &ours), peer, target);
        }
    }
    bench.solver_growth("CCD, 8 bones and 80", [8, 80].map(ccd), [8, 80].map(ccd2_scratch_len));
    Ok(())
}

/// Solves a straight chain of reach 160 for targets all round it, and gives each one's iterations.
fn ccd(count: u16) -> impl FnMut() -> Vec<u32> {
    let length = Fx::from_ratio(160, count.into());
    let bone =
        |index: u16| Bone2::child(index.wrapping_sub(1), Vec2::new(length, Fx::ZERO), length);
    let bones: Vec<_> = (0..count).map(bone).collect();
    let mut pose = vec![BonePose2::default(); bones.len()];
    let (mut options, mut scratch) = (Ccd2Options::new(), vec![0; ccd2_scratch_len(bones.len())]);
    options.chain_length = count;
    move || {
        let solve = |step: i32| {
            let mut chain = Skeleton2::at_rest(Rig2::new(&bones)?, &mut pose)?;
            let target = Vec2::from_ints(40 + 2 * step, 0).rotated(Angle::degrees(37 * step));
            solve_ccd2(&mut chain, count - 1, target, &options, &mut scratch)
        };
        (0..50).map(solve).map(|report| report.expect("the input is valid").iterations).collect()
    }
}

/// The worst miss of the tip, by forward kinematics in f64, as a fraction of the reach.
fn accuracy(solve: impl Fn(&Problem) -> [f64; 2]) -> String {
    let misses = (0..10_000).map(Problem::number).map(|problem| {
        let ([aim, bend], [x, y]) = (solve(&problem), problem.target.to_f64());
        let (upper, lower) = (problem.upper.to_f64(), problem.lower.to_f64());
        let tip = |part: fn(f64) -> f64| upper * part(aim) + lower * part(aim + bend);
        (tip(f64::cos) - x).hypot(tip(f64::sin) - y) / (upper + lower)
    });
    format!("tip within {:.1e} of the reach", misses.max_by(f64::total_cmp).unwrap_or_default())
}
