//! `sinew ik`: joint values for each target in a table.

mod metrics;
mod output;
mod solver;
pub mod targets;

use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};
use indicatif::ProgressBar;

use self::output::Table;
use self::solver::Solver;
use self::targets::Targets;
use crate::robot::{ChainPath, Robot};
use crate::{console, files, progress, say};

#[derive(clap::Args)]
#[command(after_help = "\
Prints CSV: reached (1 or 0), error (metres), iterations, and then each moving joint by name, in
radians or metres. A missed target is a row with the nearest pose found, and is not a failure.")]
pub struct Args {
    /// The robot, as URDF
    #[arg(value_name = "RIG.urdf")]
    rig: PathBuf,
    /// The link that should reach the targets
    #[arg(long, value_name = "LINK")]
    tip: String,
    /// The link that stands still, whose frame the targets are in [default: the root]
    #[arg(long, value_name = "LINK")]
    base: Option<String>,
    /// A table with columns x,y,z in metres, and optionally qx,qy,qz,qw; - reads standard input
    #[arg(long, value_name = "FILE.csv")]
    targets: PathBuf,
    /// Start each row from mid-range, not from the row before
    #[arg(long)]
    cold: bool,
    /// The distance that counts as reached, in metres
    #[arg(long, value_name = "T", default_value_t = 0.001, value_parser = tolerance)]
    tolerance: f64,
    /// The error in orientation that counts as reached, in radians
    #[arg(long, value_name = "A", default_value_t = 0.002, value_parser = tolerance)]
    angle_tolerance: f64,
    /// The most iterations for each target, restarts included
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    iterations: u32,
    /// Never start again from another pose, so that a path has no jump; more targets may be missed
    #[arg(long)]
    no_restarts: bool,
    /// Print angles in degrees
    #[arg(long)]
    degrees: bool,
    /// Write histograms of iterations and solve times as OTLP/JSON
    #[arg(long, value_name = "FILE")]
    metrics: Option<PathBuf>,
}

fn tolerance(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|value: &f64| value.is_finite() && *value >= 0.0)
        .ok_or("it must be a number, 0 or more")
}

pub fn run(args: &Args) -> Result<()> {
    let robot = Robot::read(&args.rig)?;
    let in_rig = || args.rig.display().to_string();
    let path = find_path(&robot, args).with_context(in_rig)?;
    let mut solver = Solver::new(&path, args).with_context(in_rig)?;
    for joint in path.moving.iter().map(|moving| moving.joint) {
        if let Some(mimic) = &joint.mimic {
            say!(
                "sinew: joint {:?} mimics {:?}, which is not in the chain: set that joint to (value - {}) / {}",
                joint.name,
                mimic.leader,
                mimic.offset,
                mimic.multiplier
            );
        }
    }

    let started = SystemTime::now();
    match solve_all(args, &path, &mut solver) {
        Err(error) if console::is_closed_pipe(&error) => {}
        result => result?,
    }
    let telemetry = solver.telemetry();
    let (rows, reached) = (telemetry.iterations.count, telemetry.reached);
    say!("sinew: reached {reached} of {rows} targets, missed {}", rows - reached);
    args.metrics.as_ref().map_or(Ok(()), |file| {
        files::write(file, metrics::to_otlp(telemetry, started, SystemTime::now()).as_bytes())
    })
}

fn find_path<'a>(robot: &'a Robot, args: &Args) -> Result<ChainPath<'a>> {
    let base =
        args.base.as_deref().map_or(Ok(robot.root), |name| robot.link(name).context("--base"))?;
    robot.path(base, robot.link(&args.tip).context("--tip")?)
}

fn solve_all(args: &Args, path: &ChainPath<'_>, solver: &mut Solver) -> Result<()> {
    let in_targets = || args.targets.display().to_string();
    let source = open(&args.targets).with_context(|| format!("cannot read {}", in_targets()))?;
    args.metrics.as_deref().map_or(Ok(()), files::check_output)?;
    files::check_standard_output()?;
    let targets = Targets::new(source, solver.coordinate_limit()).with_context(in_targets)?;
    let mut table = Table::new(io::stdout().lock(), path, solver.scale(), args.degrees)?;
    // Whoever feeds a pipe may wait for each answer before sending the next target.
    let is_live = !args.targets.is_file();
    for target in targets {
        table.write(&solver.solve(&target.with_context(in_targets)?)?)?;
        if is_live {
            table.flush()?;
        }
    }
    table.flush()
}

fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    if path == Path::new("-") {
        return Ok(Box::new(files::standard_input()));
    }
    let file = files::open(path)?;
    let bytes = file.metadata()?.len() as usize;
    // Rows on the terminal show the progress themselves, and a bar would cut into them.
    let bar = if io::stdout().is_terminal() {
        ProgressBar::hidden()
    } else {
        progress::bar("solving", bytes)
    };
    Ok(Box::new(bar.wrap_read(file)))
}
