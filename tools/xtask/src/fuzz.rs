//! `cargo xtask fuzz`: the targets of `tools/fuzz` under libFuzzer, one at a time.

use anyhow::{Result, ensure};
use xshell::cmd;

use crate::tools::{at_root, host_triple, root};

/// What `cargo fuzz run --sanitizer none` asks of a stable compiler.
const INSTRUMENTS: &str = "-Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=4 \
    -Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table \
    -Cllvm-args=-sanitizer-coverage-trace-compares";

const LIMITS: [&str; 5] = [
    "-max_len=2048",
    "-len_control=0",
    "-timeout=20",
    "-rss_limit_mb=1024",
    "-print_final_stats=1",
];

#[derive(clap::Args)]
pub struct Args {
    /// The targets to run; all of them by default
    targets: Vec<String>,
    /// How long to run each
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..))]
    seconds: u32,
}

pub fn run(args: &Args) -> Result<()> {
    let (sh, triple, folder) = (at_root(), host_triple()?, root().join("target/fuzz"));
    cmd!(sh, "cargo build --quiet --profile fuzz --target {triple} --target-dir {folder} --package sinew-fuzz --features libfuzzer")
        .env("RUSTFLAGS", INSTRUMENTS)
        .quiet()
        .run()?;
    let (fuzzer, finds) =
        (folder.join(triple).join("fuzz/libfuzzer"), sh.create_dir(folder.join("finds"))?);
    let listed = cmd!(sh, "{fuzzer}").env_remove("SINEW_FUZZ_TARGET").read()?;
    let known: Vec<&str> = listed.lines().collect();
    for name in &args.targets {
        ensure!(known.contains(&name.as_str()), "{name} is not one of {}", known.join(", "));
    }

    let (seconds, mut failed) = (args.seconds.to_string(), Vec::new());
    for name in known
        .into_iter()
        .filter(|name| args.targets.is_empty() || args.targets.iter().any(|wanted| wanted == name))
    {
        let corpus = sh.create_dir(folder.join("corpus").join(name))?;
        let output = cmd!(sh, "{fuzzer} {corpus} {LIMITS...} -max_total_time={seconds} -artifact_prefix={finds}/{name}-")
            .env("SINEW_FUZZ_TARGET", name)
            .ignore_status()
            .output()?;
        let log = String::from_utf8_lossy(&output.stderr);
        let runs =
            log.lines().find_map(|line| line.strip_prefix("stat::number_of_executed_units:"));
        println!("{name}: {} runs", runs.unwrap_or("no").trim());
        if !output.status.success() {
            let report = log
                .lines()
                .skip_while(|line| !line.contains("panicked") && !line.contains("ERROR"));
            report
                .take(4)
                .chain(log.lines().filter(|line| line.contains("written to")))
                .for_each(|line| println!("    {line}"));
            failed.push(name);
        }
    }
    ensure!(
        failed.is_empty(),
        "fix {}, and keep each input in tools/fuzz/finds",
        failed.join(", ")
    );
    Ok(())
}
