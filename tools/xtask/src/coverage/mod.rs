//! `cargo xtask coverage`: the lines of `src/` that the library's tests run.

mod measure;

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};

use crate::tools::at_root;

/// The part of the lines outside `src/ik` that must be run, in per cent.
const FLOOR: f64 = 97.0;
const SOLVERS: &str = "src/ik/";
const UNREACHABLE: &str = "tools/xtask/src/coverage/unreachable.txt";

#[derive(clap::Args, Default)]
pub struct Args {
    /// Also list the lines outside src/ik that no test ran
    #[arg(long)]
    missed: bool,
}

/// A line that the compiler made code for.
struct Line {
    file: String,
    number: usize,
    text: String,
    was_run: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let lines = measure::lines()?;
    let mut modules: BTreeMap<&str, Vec<&Line>> = BTreeMap::new();
    for line in &lines {
        modules
            .entry(line.file.split(['/', '.']).nth(1).unwrap_or_default())
            .or_default()
            .push(line);
    }
    modules.iter().for_each(|(name, lines)| print_coverage(name, lines));
    let rest: Vec<&Line> = lines.iter().filter(|line| !line.file.starts_with(SOLVERS)).collect();
    print_coverage("all but ik", &rest);
    for line in rest.iter().filter(|line| args.missed && !line.was_run) {
        println!("{}:{}: {}", line.file, line.number, line.text);
    }
    judge(&lines, &at_root().read_file(UNREACHABLE)?)
}

fn percentage(lines: &[&Line]) -> f64 {
    100.0 * lines.iter().filter(|line| line.was_run).count() as f64 / lines.len().max(1) as f64
}

fn print_coverage(name: &str, lines: &[&Line]) {
    let missed = lines.iter().filter(|line| !line.was_run).count();
    println!("{name:<10} {:6.2}% of {:5} lines, {missed:3} missed", percentage(lines), lines.len());
}

/// Each entry of `excuses` stands for one line of the solvers, and must still be needed.
fn judge(lines: &[Line], excuses: &str) -> Result<()> {
    let (solvers, rest): (Vec<&Line>, Vec<&Line>) =
        lines.iter().partition(|line| line.file.starts_with(SOLVERS));
    let mut missed: Vec<&Line> = solvers.into_iter().filter(|line| !line.was_run).collect();
    let mut faults = Vec::new();
    for entry in excuses.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let (file, text) =
            entry.split_once(": ").with_context(|| format!("not `file: line`: {entry}"))?;
        match missed.iter().position(|line| line.file == file && line.text == text) {
            Some(at) => _ = missed.remove(at),
            None => faults.push(format!("{UNREACHABLE} need not list {entry}")),
        }
    }
    faults.extend(
        missed
            .iter()
            .map(|line| format!("no test runs {}:{}: {}", line.file, line.number, line.text)),
    );
    if percentage(&rest) < FLOOR {
        faults.push(format!("under {FLOOR}% of the rest is run; `--missed` lists the lines"));
    }
    ensure!(faults.is_empty(), "{}", faults.join("\n"));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn passes(missed_in_solvers: usize, missed_elsewhere: usize, excuses: &str) -> bool {
        let file = |file: &'static str, missed| {
            (0..100).map(move |number| Line {
                file: file.into(),
                number,
                text: "arm".into(),
                was_run: number >= missed,
            })
        };
        let lines =
            file("src/ik/a.rs", missed_in_solvers).chain(file("src/b.rs", missed_elsewhere));
        judge(&lines.collect::<Vec<_>>(), excuses).is_ok()
    }

    #[test]
    fn one_missed_line_of_a_solver_or_a_stale_excuse_fails_and_so_does_96_per_cent() {
        let excuse = "# Why.\nsrc/ik/a.rs: arm\n";
        assert!(passes(0, 3, "") && passes(1, 0, excuse));
        assert!(
            !passes(1, 0, "")
                && !passes(2, 0, excuse)
                && !passes(0, 0, excuse)
                && !passes(0, 4, "")
        );
    }
}
