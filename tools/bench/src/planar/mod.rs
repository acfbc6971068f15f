//! Rows for the 2D skeleton, its solvers and the flat meshes.

use sinew::ik::two_bone2;
use sinew::math::FloatEdge;
use sinew_workloads::planar::two_bone::{
    ON_LIBM, ON_MICROMATH, OURS, Problem, on_libm, on_micromath,
};

use crate::bench::{Bench, Side};

pub fn run(bench: &mut Bench) -> anyhow::Result<()> {
    let ours = accuracy(|&Problem { upper, lower, target, flip }| {
        two_bone2(upper, lower, target, flip)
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
            ("f32 on micromath", ON_MICROMATH, &micromath, None),
        ] {
            let peer = Side::new(name, bench.instructions(processor, workload)?, accuracy);
            bench.compare(&work, "instructions", Side::new("sinew", cost, &ours), peer, target);
        }
    }
    Ok(())
}

/// The worst miss of the tip, by forward kinematics in f64, as a share of the reach.
fn accuracy(solve: impl Fn(&Problem) -> [f64; 2]) -> String {
    let misses = (0..10_000).map(Problem::number).map(|problem| {
        let ([aim, bend], [x, y]) = (solve(&problem), problem.target.to_f64());
        let (upper, lower) = (problem.upper.to_f64(), problem.lower.to_f64());
        let tip = |part: fn(f64) -> f64| upper * part(aim) + lower * part(aim + bend);
        (tip(f64::cos) - x).hypot(tip(f64::sin) - y) / (upper + lower)
    });
    format!("tip within {:.1e} of the reach", misses.max_by(f64::total_cmp).unwrap_or_default())
}
