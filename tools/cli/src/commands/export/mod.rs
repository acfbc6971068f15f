//! `sinew export`: a URDF and a servo file become constant tables.

mod c;
mod names;
mod rust;
mod servo_file;
mod tables;

use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::files;
use crate::robot::Robot;
use tables::Tables;

#[derive(clap::Args)]
pub struct Args {
    /// The rig
    #[arg(value_name = "RIG.urdf")]
    rig: PathBuf,
    /// The servos' calibration: `version = 1`, and a table [servo.JOINT] for each
    #[arg(long, value_name = "FILE.toml")]
    servos: Option<PathBuf>,
    /// The language to write: a C header, or a Rust module
    #[arg(long)]
    lang: Language,
    /// The file to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// A link to write a chain to; repeat it for more [default: every link that carries no other]
    #[arg(long, value_name = "LINK")]
    tip: Vec<String>,
    /// The link that the chains start from [default: the root]
    #[arg(long, value_name = "LINK")]
    base: Option<String>,
    /// The tables' units in one metre; 1000 gives millimetres
    #[arg(long, default_value_t = 1.0, value_name = "UNITS", value_parser = positive)]
    scale: f64,
    /// What every identifier starts with [default: the robot's name in C, and nothing in Rust]
    #[arg(long, value_name = "NAME")]
    prefix: Option<String>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Language {
    C,
    Rust,
}

fn positive(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok().filter(|&number: &f64| number.is_normal() && number > 0.0);
    number.ok_or("it must be a number above 0")
}

fn note(text: impl std::fmt::Display) {
    crate::say!("sinew: note: {text}");
}

pub fn run(args: &Args) -> Result<()> {
    let mut robot = Robot::read(&args.rig)?;
    let servos = match &args.servos {
        Some(path) => servo_file::fit(&files::read_text(path)?, &mut robot)
            .with_context(|| path.display().to_string())?,
        None => Vec::new(),
    };
    let prefix = args.prefix.as_deref().or((args.lang == Language::C).then_some(&robot.name));
    let tables = Tables::new(&robot, servos, prefix, args)
        .with_context(|| args.rig.display().to_string())?;
    let text = match args.lang {
        Language::C => c::header(&tables)?,
        Language::Rust => rust::module(&tables)?,
    };
    files::write(&args.output, text.as_bytes())
}
