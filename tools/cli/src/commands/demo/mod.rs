//! `sinew demo`: pose, skin, unwrap, paint and draw.

mod anatomy;
mod brushwork;
mod performance;
mod poster;

use std::path::PathBuf;

use anyhow::{Context, Result};
use image::DynamicImage;
use rayon::prelude::*;
use sinew::CodePath;

use self::brushwork::Seam;
use self::performance::{Frame, Performance};
use super::unwrap::{DEFAULT_GUTTER, DEFAULT_SIZE, unwrap_model};
use crate::model::{Model, Needs, Slot, creature};
use crate::picture::{Stage, View, Wardrobe, gif, png};
use crate::{files, progress};

const FRAMES: usize = 40;
const CENTISECONDS: u16 = 6;
const ANIMATION_SIDE: u32 = 400;

#[derive(clap::Args)]
pub struct Args {
    /// A skinned .glb or .gltf [default: a built-in creature]
    model: Option<PathBuf>,
    /// The folder for demo.png, demo.gif, atlas.png and model.glb
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
}

pub fn run(args: &Args) -> Result<()> {
    let (outputs, summary) = match &args.model {
        Some(path) => {
            show(Model::load(path, Needs::Weights)?).with_context(|| path.display().to_string())?
        }
        None => show(creature::model()?)?,
    };
    let outputs = outputs.map(|(name, bytes)| (args.output.join(name), bytes));
    files::write_all(&outputs)?;
    println!("code path  {}\n{summary}", CodePath::detect());
    outputs.iter().for_each(|(path, _)| println!("wrote      {}", path.display()));
    Ok(())
}

type Outputs = [(&'static str, Vec<u8>); 4];

fn show(mut model: Model) -> Result<(Outputs, String)> {
    // A rig of many joints needs a larger map to leave each chart some texels.
    let size = DEFAULT_SIZE.max(32 * model.skeleton.joint_count().isqrt() as u32);
    let unwrapped = unwrap_model(&mut model, size, DEFAULT_GUTTER)?;
    let performance = Performance::new(&model)?;
    let still = performance.frame(&model, 0.0)?;
    let seam = Seam::best_seen(
        &model,
        &unwrapped.atlas,
        &still.figure,
        performance.view(&still),
        performance.looker(),
    )?;
    let [torn, whole] = [false, true].map(|bleed| seam.painted(&unwrapped.albedo, bleed));
    let (torn, whole) = (torn?, whole?);

    model.set_map(Slot::BaseColor, whole.clone())?;
    let wardrobe = Wardrobe::of(&model)?;
    let poster = poster::draw(
        &model,
        &wardrobe,
        &performance,
        &still,
        &unwrapped.atlas,
        &seam,
        [&torn, &whole],
    )?;
    let animation = animate(&model, &wardrobe, &performance, performance.view(&still))?;

    let summary = format!(
        "posed      {}\nunwrapped  {} joints, {} triangles, {:.1}% of the surface usable\npainted    across the seam of {}",
        performance.describe(&model),
        model.skeleton.joint_count(),
        model.geometry.triangles.len(),
        100.0 * sinew::math::FloatEdge::to_f64(unwrapped.quality.usable),
        model.skeleton.names[usize::from(seam.joint)],
    );
    model.set_pose(&still.pose)?;
    let atlas = png(&DynamicImage::from(whole).into_rgb8())?;
    Ok((
        [
            ("demo.png", png(&poster)?),
            ("demo.gif", animation),
            ("atlas.png", atlas),
            ("model.glb", model.to_glb()?),
        ],
        summary,
    ))
}

fn animate(
    model: &Model,
    wardrobe: &Wardrobe,
    performance: &Performance,
    view: View,
) -> Result<Vec<u8>> {
    let at = |frame: usize| performance.frame(model, frame as f64 / FRAMES as f64);
    let extremes: Vec<Frame> = (0..FRAMES).step_by(FRAMES / 5).map(at).collect::<Result<_>>()?;
    let points = extremes.iter().flat_map(Frame::points);
    let camera =
        View { fill: [0.92, 0.86], ..view }.camera(points, ANIMATION_SIDE, ANIMATION_SIDE)?;
    let (empty, bar) =
        (Stage::new(camera, ANIMATION_SIDE, ANIMATION_SIDE)?, progress::bar("drawing", FRAMES));
    let draw = |frame| at(frame)?.draw(empty.clone(), wardrobe).inspect(|_| bar.inc(1));
    gif(&(0..FRAMES).into_par_iter().map(draw).collect::<Result<Vec<_>>>()?, CENTISECONDS)
}
