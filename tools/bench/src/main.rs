//! Runs sinew beside its peers, on the same inputs and in one run: `cargo xtask bench`.

mod bench;
#[path = "../../cli/tests/clips/mod.rs"]
mod clips;
mod shortfalls;

mod atlas;
mod bind;
mod chain;
mod clip;
mod frame;
mod paint;
mod planar;
mod servo;
mod skin;
mod spatial;
mod view;

use anyhow::{Result, ensure};
use clap::Parser;

use bench::Bench;

type Area = (&'static str, fn(&mut Bench) -> Result<()>);

const AREAS: [Area; 11] = [
    ("planar", planar::run),
    ("spatial", spatial::run),
    ("chain", chain::run),
    ("servo", servo::run),
    ("clip", clip::run),
    ("frame", frame::run),
    ("skin", skin::run),
    ("bind", bind::run),
    ("atlas", atlas::run),
    ("paint", paint::run),
    ("view", view::run),
];

#[derive(Parser)]
#[command(name = "cargo xtask bench")]
struct Args {
    /// Areas to run; all of them by default
    #[arg(value_parser = AREAS.map(|area| area.0))]
    areas: Vec<String>,
    /// Exit 1 if a row could not be measured, or misses its target by more than it is known to
    #[arg(long)]
    check: bool,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let mut bench = Bench::new(if let [only] = &args.areas[..] { only } else { "all" });
    for (name, run) in AREAS {
        if args.areas.is_empty() || args.areas.iter().any(|area| area == name) {
            println!("\n== {name}");
            run(&mut bench)?;
        }
    }
    let misses = bench.misses();
    println!("\n{} rows missed, and {} are known to be short", misses.len(), bench.shortfalls());
    ensure!(!args.check || misses.is_empty(), "short of the target:\n  {}", misses.join("\n  "));
    Ok(())
}
