//! `cargo xtask count`: the workloads' instructions and stack on one processor.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::ValueEnum;
use serde::Serialize;
use xshell::cmd;

use super::cores::Core;
use super::flash::Linker;
use crate::tools::{fresh_folder, root, shell};

#[derive(clap::Args)]
pub struct Args {
    /// The processor; `host` counts under callgrind
    #[arg(value_parser = ["m0", "m3", "m4f", "rv32", "host"])]
    processor: String,
    /// One area of tools/bench/workloads; all of them by default
    area: Option<String>,
    /// Also link each workload's C functions for the Cortex-M0, and show their flash
    #[arg(long)]
    flash: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// The cost of one run of a workload.
#[derive(Clone, Serialize)]
pub struct Count {
    pub name: String,
    /// The C functions that do this work; none for a baseline.
    pub exports: Vec<String>,
    pub mean: u64,
    /// Callgrind gives neither of these two.
    pub worst: Option<u64>,
    pub stack: Option<u64>,
}

pub fn run(args: &Args) -> Result<()> {
    let area = args.area.as_deref().unwrap_or("all");
    let counts = Core::from_str(&args.processor, true)
        .map_or_else(|_| on_host(area), |core| on_core(core, area))?;
    if args.json {
        println!("{}", serde_json::to_string(&counts)?);
        return Ok(());
    }
    let linker = args.flash.then(Linker::new).transpose()?;
    let cell = |value: Option<u64>| value.map_or("-".into(), |value| value.to_string());
    println!("{:<52} {:>9} {:>9} {:>6} {:>8}", "workload", "mean", "worst", "stack", "M0 flash");
    for Count { name, exports, mean, worst, stack } in counts {
        let flash = linker
            .as_ref()
            .filter(|_| !exports.is_empty())
            .map(|linker| linker.flash(&exports))
            .transpose()?;
        println!("{name:<52} {mean:>9} {:>9} {:>6} {:>8}", cell(worst), cell(stack), cell(flash));
    }
    Ok(())
}

/// One program of `examples/firmware`. Both take the same features, and so share the library.
pub fn build_firmware(core: Core, program: &str, area: &str) -> Result<PathBuf> {
    core.build(
        "examples/firmware",
        program,
        &[&format!("--features=measure,sinew-workloads/{area}")],
    )
}

pub fn on_core(core: Core, area: &str) -> Result<Vec<Count>> {
    let elf = build_firmware(core, "measure", area)?;
    let log = core.log(&elf, core.roomy())?;
    log.iter()
        .map(|line| parse(line).with_context(|| format!("unexpected log line: {line}")))
        .collect()
}

pub fn on_host(area: &str) -> Result<Vec<Count>> {
    let (sh, dumps) = (shell(), fresh_folder("callgrind")?.join("out"));
    cmd!(sh, "cargo build --quiet --profile lto --package sinew-workloads --features count,{area}")
        .quiet()
        .run()?;
    let program = root().join("target/lto/count");
    let log = cmd!(sh, "valgrind --quiet --tool=callgrind --toggle-collect=counted_runs --dump-after=counted_runs --callgrind-out-file={dumps} {program}")
        .quiet()
        .read()?;
    let mut counts = Vec::new();
    for (index, line) in log.lines().enumerate() {
        // In place of the mean, the program prints the number of runs.
        let mut count = parse(line).with_context(|| format!("unexpected line: {line}"))?;
        let dump = sh.read_file(dumps.with_extension((index + 1).to_string()))?;
        let total = dump
            .lines()
            .find_map(|line| line.strip_prefix("totals: "))
            .context("callgrind gave no total")?;
        count.mean = total.parse::<u64>()? / count.mean;
        counts.push(count);
    }
    let empty = counts.remove(0).mean;
    counts.iter_mut().for_each(|count| count.mean = count.mean.saturating_sub(empty));
    Ok(counts)
}

/// `name|exports|mean|worst|stack`.
fn parse(line: &str) -> Option<Count> {
    let mut fields = line.split('|');
    let (name, exports) =
        (fields.next()?.into(), fields.next()?.split_whitespace().map(String::from).collect());
    let mut numbers = fields.map_while(|field| field.parse().ok());
    Some(Count {
        name,
        exports,
        mean: numbers.next()?,
        worst: numbers.next(),
        stack: numbers.next(),
    })
}
