//! Running the tests with LLVM's counters in them, and reading the counts.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use xshell::cmd;

use super::Line;
use crate::setup::llvm_tool;
use crate::tools::{at_root, fresh_folder, root};

const TESTS: &str = "test --quiet --tests --package sinew --package sinew-tests --package sinew-fuzz --package sinew-calls";

/// Tests that repeat the same paths many thousands of times. Leaving them out can only lower the count.
const SLOW: [&str; 2] = ["rates::benchmark_rigs", "be_extreme"];

/// Cargo gives it only this workspace's crates, so dependencies are neither counted nor built again.
const WRAPPER: &str = "#!/bin/sh
exec \"$@\" -Cinstrument-coverage
";

pub fn lines() -> Result<Vec<Line>> {
    let (sh, folder) = (at_root(), root().join("target/coverage"));
    let (profdata, cov, wrapper) =
        (llvm_tool("llvm-profdata")?, llvm_tool("llvm-cov")?, folder.join("rustc"));
    // Writing it again would make Cargo build everything again.
    if sh.read_file(&wrapper).ok().as_deref() != Some(WRAPPER) {
        sh.write_file(&wrapper, WRAPPER)?;
        cmd!(sh, "chmod +x {wrapper}").quiet().run()?;
    }
    let counts = fresh_folder("coverage/counts")?;
    let tests = TESTS.split(' ');
    let built = cmd!(sh, "cargo {tests...} --no-run --message-format=json-render-diagnostics")
        .env("RUSTC_WORKSPACE_WRAPPER", &wrapper)
        .read()?;
    let messages = built.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
    // Cargo also builds a package's own programs, for its tests to start.
    let programs: Vec<String> = messages
        .filter(|message| message["profile"]["test"] == true)
        .filter_map(|message| Some(message["executable"].as_str()?.to_owned()))
        .collect();
    run_all(&programs, &counts)?;

    let programs = programs.iter().map(|program| format!("--object={program}"));
    let (raw, merged, sources) =
        (sh.read_dir(&counts)?, folder.join("tests.profdata"), root().join("src"));
    cmd!(sh, "{profdata} merge --sparse {raw...} --output={merged}").quiet().run()?;
    let report = cmd!(
        sh,
        "{cov} export --format=lcov --skip-functions --instr-profile={merged} {programs...} --sources {sources}"
    );
    let mut lines = Vec::new();
    for record in report.ignore_stderr().read()?.split("SF:").skip(1) {
        lines.extend(read_record(record)?);
    }
    Ok(lines)
}

/// Threads of one program would fight over its counters, so each core takes whole programs.
fn run_all(programs: &[String], counts: &Path) -> Result<()> {
    let next = AtomicUsize::new(0);
    let work = || {
        while let Some(program) = programs.get(next.fetch_add(1, Ordering::Relaxed)) {
            let skips = SLOW.map(|name| format!("--skip={name}"));
            let run = cmd!(at_root(), "{program} --quiet --test-threads=1 {skips...}")
                .env("LLVM_PROFILE_FILE", counts.join("%p.profraw"))
                .ignore_status()
                .output()?;
            let said = [run.stdout, run.stderr].concat();
            ensure!(run.status.success(), "a test failed:\n{}", String::from_utf8_lossy(&said));
        }
        Ok(())
    };
    thread::scope(|scope| {
        let workers: Vec<_> =
            (0..thread::available_parallelism()?.get()).map(|_| scope.spawn(work)).collect();
        workers.into_iter().try_for_each(|worker| worker.join().expect("a worker does not panic"))
    })
}

/// One file of an LCOV report, without its unit tests.
fn read_record(record: &str) -> Result<Vec<Line>> {
    let path = Path::new(record.lines().next().unwrap_or_default());
    let (file, source) =
        (path.strip_prefix(root())?.display().to_string(), at_root().read_file(path)?);
    let code: Vec<&str> =
        source.split("#[cfg(test)]\nmod tests").next().unwrap_or_default().lines().collect();
    let mut lines = Vec::new();
    for counted in record.lines().filter_map(|line| line.strip_prefix("DA:")) {
        let (number, count) = counted.split_once(',').context("not LCOV")?;
        let number: usize = number.parse()?;
        let line = |text: &&str| Line {
            file: file.clone(),
            number,
            text: text.trim().into(),
            was_run: count != "0",
        };
        lines.extend(code.get(number - 1).map(line));
    }
    Ok(lines)
}
