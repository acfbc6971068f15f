//! `sinew pose`.

mod flags;
pub mod hierarchy;
pub mod limb;
mod limits_file;
mod one_by_one;
mod task;
mod together;

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use sinew::math::Transform3;
use sinew::skeleton::Articulation;

use self::flags::Wishes;
use self::hierarchy::Hierarchy;
use self::limits_file::Limits;
use super::render::Framing;
use crate::files;
use crate::model::{Model, Needs};
use crate::picture::{Wardrobe, png};

#[derive(clap::Args)]
#[command(after_help = limits_file::EXAMPLE)]
pub struct Args {
    /// A skinned .glb or .gltf
    model: PathBuf,
    #[command(flatten)]
    wishes: Wishes,
    /// Solve all goals together, within these joint limits
    #[arg(long, value_name = "FILE.toml")]
    limits: Option<PathBuf>,
    /// The posed model, or a picture of it
    #[arg(short, long, value_name = "OUT.glb|OUT.png")]
    output: PathBuf,
    #[command(flatten)]
    framing: Framing,
}

pub fn run(args: &Args) -> Result<()> {
    let is_picture = match args.output.extension().map(|end| end.to_ascii_lowercase()) {
        Some(end) if end == "png" || end == "glb" => end == "png",
        _ => bail!(
            "{}: name the output .glb for a model or .png for a picture",
            args.output.display()
        ),
    };
    let mut model = Model::load(&args.model, Needs::Weights)?;
    let pose = solve(&model, args)?;
    let mut posed = || {
        model.set_pose(&pose)?;
        if is_picture {
            png(&args.framing.portrait(&model, &Wardrobe::of(&model)?)?)
        } else {
            model.to_glb()
        }
    };
    files::write(&args.output, &posed().with_context(|| args.model.display().to_string())?)
}

fn solve(model: &Model, args: &Args) -> Result<Vec<Transform3>> {
    let in_model = || args.model.display().to_string();
    let hierarchy = Hierarchy::of(model).with_context(in_model)?;
    let tasks = task::plan(&hierarchy, &args.wishes).with_context(in_model)?;
    let forward = args.wishes.forward;
    let Some(path) = &args.limits else {
        return one_by_one::solve(&hierarchy, tasks, forward).with_context(in_model);
    };
    let in_limits = || path.display().to_string();
    let limits = Limits::parse(&files::read_text(path)?, &hierarchy).with_context(in_limits)?;
    let motions = together::motions(&hierarchy, &limits, &tasks, forward).with_context(in_model)?;
    let articulation = Articulation::new(hierarchy.rig, &motions).with_context(in_limits)?;
    let couplings = limits.couplings(&hierarchy, &articulation).with_context(in_limits)?;
    together::solve(&hierarchy, &articulation.with_couplings(&couplings)?, &tasks, forward)
        .with_context(in_model)
}
