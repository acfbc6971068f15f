//! Rows for the chain solver and the body solver.

mod body;
#[path = "../../../../tests/ik_chain/model.rs"]
mod model;
mod solvers;

use std::hint::black_box;

use anyhow::Result;
use glam::DVec3;
use sinew::ik::{ChainJoint, chain_scratch_len};
use sinew_cli::commands::ik::targets::Targets;
use sinew_workloads::chain::float::{Rig, sin_cos};

use self::model::{Random, benchmark_rigs, servo_chain, tip};
use self::solvers::{Fabrik, Floats, K, Ours, Solver};
use crate::bench::{Bench, Side, time};

const TARGETS: usize = 10_000;

pub fn run(bench: &mut Bench) -> Result<()> {
    solve_rates(bench);
    speed(bench);
    growth(bench);
    body::run(bench)?;
    microcontroller(bench)
}

/// The tips of random legal poses.
fn targets(joints: &[ChainJoint], count: usize) -> Vec<DVec3> {
    let mut random = Random(8);
    (0..count).map(|_| tip(joints, &random.pose(joints)).0).collect()
}

/// The per cent of targets that end within 0.001 by forward kinematics in f64.
fn rate(solver: &mut dyn Solver, targets: &[DVec3], iterations: u32) -> f64 {
    let reaches = |target: &&DVec3| {
        solver.solve(**target, iterations);
        solver.tip().distance(**target) <= 0.001
    };
    100.0 * targets.iter().filter(reaches).count() as f64 / targets.len() as f64
}

fn solve_rates(bench: &mut Bench) {
    for (name, joints) in benchmark_rigs() {
        let targets = targets(&joints, TARGETS);
        let rates = |solver: &mut dyn Solver| {
            let [soon, late] = [10, 100].map(|iterations| rate(solver, &targets, iterations));
            (
                format!("{soon:.2}% within 10 iterations, {late:.2}% within 100"),
                soon >= 99.5 && late >= 99.9,
            )
        };
        let (figure, met) = rates(&mut Ours::new(&joints));
        bench.require(&format!("{name}, chain solver"), &figure, "99.5%, 99.9%", met);
        bench.report(&format!("{name}, sinew's FABRIK"), &rates(&mut Fabrik::new(&joints)).0);
        let peer = K::new(&joints).map_or("it has no ball joint".into(), |mut k| rates(&mut k).0);
        bench.report(&format!("{name}, k"), &peer);
    }
}

fn solve_all(solver: &mut dyn Solver, targets: &[DVec3]) {
    targets.iter().for_each(|&target| solver.solve(black_box(target), 100));
}

fn speed(bench: &mut Bench) {
    let joints = servo_chain(7);
    let (all, mut ours, mut k) = (
        targets(&joints, TARGETS),
        Ours::new(&joints),
        K::new(&joints).expect("it has only hinges"),
    );
    let mut floats = Floats::new(Rig::servo7(sin_cos), &joints);
    let rates = [rate(&mut ours, &all, 100), rate(&mut k, &all, 100), rate(&mut floats, &all, 100)];
    let timed = &all[..1000];
    let times =
        time([&mut || solve_all(&mut ours, timed), &mut || solve_all(&mut k, timed), &mut || {
            solve_all(&mut floats, timed)
        }]);
    let side = |index: usize, name| {
        Side::new(
            name,
            times[index] / timed.len() as f64,
            format!("{:.2}% within 0.001", rates[index]),
        )
    };
    bench.compare(
        "servo7 from mid-range",
        "ns",
        side(0, "sinew"),
        side(1, "k, f64, step 1.0"),
        Some(8.0),
    );
    let same_solver = side(2, "the same in f32, own sine");
    bench.compare("servo7 from mid-range", "ns", side(0, "sinew"), same_solver, None);
    bench.require(
        "servo7 solve rate",
        &format!("{:.2}%", rates[0]),
        "no lower than k's",
        rates[0] >= rates[1],
    );
}

fn growth(bench: &mut Bench) {
    let rigs = [7, 70].map(servo_chain);
    let solvers = rigs.each_ref().map(|joints| {
        let (targets, mut ours) = (targets(joints, 200), Ours::new(joints));
        move || {
            let solve = |&target| {
                ours.solve(target, 100);
                ours.iterations
            };
            targets.iter().map(solve).collect()
        }
    });
    bench.solver_growth("chain solver, 7 joints and 70", solvers, [7, 70].map(chain_scratch_len));

    let near = targets(&rigs[0], 200);
    let table = |rows: usize| {
        format!(
            "x,y,z\n{}",
            near.iter()
                .cycle()
                .take(rows)
                .map(|at| format!("{},{},{}\n", at.x, at.y, at.z))
                .collect::<String>()
        )
    };
    let stream = |text: &str, solver: &mut Ours| {
        for target in Targets::new(text.as_bytes(), 2.0).expect("it has a header") {
            solver.solve(target.expect("it is a number").position, 100);
        }
    };
    let (usual, large) = (table(1000), table(10_000));
    let (mut first, mut second) = (Ours::new(&rigs[0]), Ours::new(&rigs[0]));
    let times = time([&mut || stream(&usual, &mut first), &mut || stream(&large, &mut second)]);
    bench.growth("1,000 targets and 10,000, read and solved", "ms", times.map(|time| time / 1e6));
}

fn microcontroller(bench: &mut Bench) -> Result<()> {
    let joints = servo_chain(7);
    let targets = targets(&joints, TARGETS);
    let in_words = |rate: f64| format!("{rate:.2}% within 0.001 from mid-range");
    let ours = in_words(rate(&mut Ours::new(&joints), &targets, 100));
    let of_floats =
        |sin_cos| in_words(rate(&mut Floats::new(Rig::servo7(sin_cos), &joints), &targets, 100));
    let peers = [
        ("f32 on libm", of_floats(libm::sincosf), Some(3.0)),
        ("f32, own sine", of_floats(sin_cos), Some(3.0)),
    ];
    for work in ["servo7 tracking", "servo7 from mid-range"] {
        for (name, accuracy, target) in &peers {
            let ours = Side::new("sinew, from C", bench.instructions("m0", work)?, &ours);
            let peer =
                Side::new(*name, bench.instructions("m0", &format!("{work}, {name}"))?, accuracy);
            bench.compare(&format!("{work}, Cortex-M0"), "instructions", ours, peer, *target);
        }
    }
    Ok(())
}
