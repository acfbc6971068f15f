//! Measuring, and printing rows against their targets.

use std::collections::HashMap;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use cpu_time::ThreadTime;

use crate::shortfalls;

/// One side of a comparison.
pub struct Side {
    name: String,
    cost: f64,
    accuracy: String,
}

impl Side {
    /// `accuracy` is in words, such as "tip within 2e-6"; it may be empty.
    pub fn new(name: impl Into<String>, cost: f64, accuracy: impl Into<String>) -> Self {
        Self { name: name.into(), cost, accuracy: accuracy.into() }
    }
}

#[derive(serde::Deserialize)]
struct Count {
    name: String,
    mean: f64,
}

pub struct Bench {
    /// The workloads to build when a count is asked for.
    area: String,
    counts: HashMap<String, Vec<Count>>,
    misses: Vec<String>,
    shortfalls: usize,
}

impl Bench {
    pub fn new(area: &str) -> Self {
        Self { area: area.into(), counts: HashMap::new(), misses: Vec::new(), shortfalls: 0 }
    }

    pub fn misses(&self) -> &[String] {
        &self.misses
    }

    /// The rows that missed their targets by no more than they are known to.
    pub fn shortfalls(&self) -> usize {
        self.shortfalls
    }

    /// Prints a comparison. `target` is the least that the peer's cost over ours may be.
    pub fn compare(&mut self, work: &str, unit: &str, ours: Side, peer: Side, target: Option<f64>) {
        let ratio = peer.cost / ours.cost;
        let figure = format!("{ratio:.2} times as cheap");
        match (target, shortfalls::floor(work)) {
            (Some(target), Some(floor)) if (floor..target).contains(&ratio) => {
                println!("SHORT {work}: {figure} (target {target:.2}, held to {floor:.2})");
                self.shortfalls += 1;
            }
            (Some(target), _) => {
                self.require(work, &figure, &format!("{target:.2}"), ratio >= target)
            }
            (None, _) => self.report(work, &figure),
        }
        for Side { name, cost, accuracy } in [ours, peer] {
            let digits = if cost < 100.0 { 2 } else { 0 };
            println!("    {name:<28} {cost:>12.digits$} {unit:<14} {accuracy}");
        }
    }

    /// Prints a figure that has a target.
    pub fn require(&mut self, work: &str, figure: &str, target: &str, met: bool) {
        let line = format!("{work}: {figure} (target {target})");
        println!("{} {line}", if met { "ok  " } else { "MISS" });
        if !met {
            self.misses.push(line);
        }
    }

    /// Prints the costs of a job and of one ten times its size, which leave some room for cache misses.
    pub fn growth(&mut self, work: &str, unit: &str, [usual, tenfold]: [f64; 2]) {
        let figure = format!("{usual:.2} and {tenfold:.2} {unit}, {:.1} times", tenfold / usual);
        self.require(work, &figure, "at most 15 times", tenfold <= 15.0 * usual);
    }

    /// Prints a figure that has none.
    pub fn report(&self, work: &str, figure: &str) {
        println!("     {work}: {figure}");
    }

    /// Prints the growth of an iterative solver. Each of `solvers` solves for many targets and gives
    /// each one's iterations; `scratch` is in words.
    pub fn solver_growth(
        &mut self,
        work: &str,
        mut solvers: [impl FnMut() -> Vec<u32>; 2],
        scratch: [usize; 2],
    ) {
        let iterations = solvers.each_mut().map(|solve| solve());
        let totals = iterations.each_ref().map(|each| f64::from(each.iter().sum::<u32>()));
        let [short, long] = &mut solvers;
        let times = time([&mut || drop(short()), &mut || drop(long())]);
        self.growth(
            &format!("{work}, an iteration"),
            "µs",
            [0, 1].map(|size| times[size] / 1e3 / totals[size]),
        );
        let [few, many] = [0, 1].map(|size| totals[size] / iterations[size].len() as f64);
        self.report(&format!("{work}, iterations"), &format!("{few:.1} and {many:.1}"));
        self.growth(&format!("{work}, scratch"), "bytes", scratch.map(|words| 4.0 * words as f64));
    }

    /// Records a row whose peer or data is not on this machine.
    pub fn not_measured(&mut self, work: &str, needs: &str) {
        self.require(work, "not measured", &format!("needs {needs}"), false);
    }

    /// The mean instructions of a workload on `m0`, `m3`, `m4f`, `rv32` or `host`.
    pub fn instructions(&mut self, processor: &str, workload: &str) -> Result<f64> {
        if !self.counts.contains_key(processor) {
            let xtask = std::env::var_os("XTASK").context("run this as `cargo xtask bench`")?;
            let output = Command::new(xtask)
                .args(["count", processor, &self.area, "--json"])
                .stderr(Stdio::inherit())
                .output()?;
            ensure!(output.status.success(), "cannot count instructions on {processor}");
            self.counts.insert(processor.into(), serde_json::from_slice(&output.stdout)?);
        }
        let count = self.counts[processor].iter().find(|count| count.name == workload);
        Ok(count.with_context(|| format!("no workload is called {workload:?}"))?.mean)
    }
}

/// Nanoseconds of this thread's time for one call of each contender. They take turns, and each
/// keeps its best round, which other work on the machine disturbs least.
pub fn time<const N: usize>(mut contenders: [&mut dyn FnMut(); N]) -> [f64; N] {
    const ROUND: Duration = Duration::from_millis(4);
    let round = |run: &mut dyn FnMut(), calls: u32| {
        let start = ThreadTime::now();
        (0..calls).for_each(|_| run());
        start.elapsed() / calls
    };
    let first = contenders.each_mut().map(|run| round(*run, 1).max(Duration::from_nanos(100)));
    let rounds = (0.5 / first.iter().sum::<Duration>().as_secs_f64()).clamp(3.0, 21.0) as u32;
    let mut best = [f64::INFINITY; N];
    for _ in 0..rounds {
        for ((run, first), best) in contenders.iter_mut().zip(first).zip(&mut best) {
            let calls = ROUND.div_duration_f64(first).ceil() as u32;
            *best = best.min(round(*run, calls).as_nanos() as f64);
        }
    }
    best
}

/// A file among other people's models, if `SINEW_TEST_DATA` names their folder.
pub fn test_data(path: &str) -> Option<PathBuf> {
    std::env::var_os("SINEW_TEST_DATA").map(|folder| PathBuf::from(folder).join(path))
}
