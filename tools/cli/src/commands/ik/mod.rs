//! `sinew ik`: joint values for each row of a table of targets.

mod args;
mod body;
mod chain;
mod job;
mod metrics;
mod output;
mod request;
mod solver;
pub mod targets;

use std::io::{self, IsTerminal, Read};
use std::path::Path;
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use sinew::math::Dir3;

pub use self::args::Args;
use self::job::Job;
use self::output::Table;
use self::solver::Solver;
use self::targets::{Target, Targets, Wanted};
use crate::robot::Robot;
use crate::{console, files, progress, say};

pub fn run(args: &Args) -> Result<()> {
    let in_rig = || args.rig.display().to_string();
    let mut robot = Robot::read(&args.rig)?;
    let job = Job::new(&mut robot, args).with_context(in_rig)?;
    job.notes.iter().for_each(|note| say!("sinew: note: {note}"));
    let mut solver = Solver::new(&job, args).with_context(in_rig)?;

    let started = SystemTime::now();
    match solve_all(args, &job, &mut solver) {
        Err(error) if console::is_closed_pipe(&error) => {}
        result => result?,
    }
    let Solver { telemetry, misses, .. } = &solver;
    let (rows, reached) = (telemetry.iterations.count, telemetry.reached);
    say!("sinew: reached {reached} of {rows} targets, missed {}{misses}", rows - reached);
    args.metrics.as_ref().map_or(Ok(()), |file| {
        files::write(file, metrics::to_otlp(telemetry, started, SystemTime::now()).as_bytes())
    })
}

fn solve_all(args: &Args, job: &Job<'_>, solver: &mut Solver<'_>) -> Result<()> {
    let in_targets = || args.targets.display().to_string();
    let note = |note: String| say!("sinew: {}: note: {note}", in_targets());
    let source = open(&args.targets).with_context(|| format!("cannot read {}", in_targets()))?;
    args.metrics.as_deref().map_or(Ok(()), files::check_output)?;
    files::check_standard_output()?;

    let tips: Vec<&str> = args.tip.iter().map(String::as_str).collect();
    let wanted =
        Wanted { tips: &tips, directions: !args.axis.is_empty(), limit: solver.coordinate_limit() };
    let mut targets = Targets::with(source, wanted).with_context(in_targets)?;
    targets.header_note().into_iter().for_each(note);
    let frees_spin = wanted.directions && !targets.has_directions();
    ensure!(
        !frees_spin || targets.has_orientations(),
        "{}: --axis needs the columns ax, ay and az, or an orientation to take the direction from",
        in_targets()
    );

    let mut table = Table::new(io::stdout().lock(), &job.mechanism, args.degrees)?;
    // Whoever feeds a pipe may wait for each answer before sending the next target.
    let is_live = !args.targets.is_file();
    while let Some(mut row) = targets.next_row().with_context(in_targets)? {
        if frees_spin {
            row.iter_mut()
                .zip(args.axis.iter().cycle())
                .for_each(|(target, &axis)| free_spin(target, axis));
        }
        table.write(&solver.solve(&row)?)?;
        if is_live {
            table.flush()?;
        }
    }
    table.flush()?;
    targets.row_notes().for_each(note);
    Ok(())
}

/// Keeps of a target's orientation only where it points `axis`.
fn free_spin(target: &mut Target, axis: Dir3) {
    target.direction = target.orientation.take().map(|orientation| orientation * axis);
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
