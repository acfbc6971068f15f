//! `sinew render`.

mod volume;

use std::path::PathBuf;

use anyhow::{Context, Result};
use image::{DynamicImage, RgbImage, imageops};
use sinew::view::Alert;

use crate::files;
use crate::limits::PICTURE_SIDE;
use crate::model::{Job, Model, Needs};
use crate::picture::{Figure, INK, Style, View, Wardrobe, png, portrait, write_text};

#[derive(clap::Args)]
pub struct Args {
    /// A .glb or .gltf
    model: PathBuf,
    /// The picture to write
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
    /// Show this joint's weights, from blue (0) to red (1)
    #[arg(long, value_name = "JOINT")]
    weights: Option<String>,
    /// Show black where the joint has no weight at all
    #[arg(long, requires = "weights")]
    alert: bool,
    /// Show the voxels by which `sinew bind` tells what is inside the body
    #[arg(long, conflicts_with = "weights")]
    volume: bool,
    #[command(flatten)]
    framing: Framing,
}

/// How a picture is taken.
#[derive(clap::Args)]
#[command(next_help_heading = "Picture")]
pub struct Framing {
    /// The side of the picture, in pixels
    #[arg(long, value_name = "N", default_value_t = 768,
          value_parser = clap::value_parser!(u32).range(16..=PICTURE_SIDE.most as i64))]
    pub size: u32,
    /// Degrees from the front (+z) towards +x [default: a three-quarter view]
    #[arg(long, value_name = "DEGREES", allow_negative_numbers = true, value_parser = degrees)]
    yaw: Option<f64>,
    /// Degrees above the horizon [default: 11]
    #[arg(long, value_name = "DEGREES", allow_negative_numbers = true, value_parser = degrees)]
    pitch: Option<f64>,
}

fn degrees(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|degrees: &f64| degrees.is_finite())
        .ok_or("it is not a number of degrees")
}

impl Framing {
    pub fn view(&self, figure: &Figure) -> View {
        let usual = View::for_figure(figure);
        View {
            yaw: self.yaw.unwrap_or(usual.yaw),
            pitch: self.pitch.unwrap_or(usual.pitch),
            ..usual
        }
    }

    /// The model as its file poses it.
    pub fn portrait(&self, model: &Model, wardrobe: &Wardrobe) -> Result<RgbImage> {
        model.gaps(Job::Drawing).iter().for_each(|gap| model.print_note(gap));
        let figure = Figure::posed(model, &model.rig.rest_pose())?;
        portrait(&figure, wardrobe, self.view(&figure), self.size, self.size)
    }
}

pub fn run(args: &Args) -> Result<()> {
    let is_png = args.output.extension().is_none_or(|end| end.eq_ignore_ascii_case("png"));
    anyhow::ensure!(is_png, "{}: the picture is a PNG, so name it .png", args.output.display());
    let needs = match (&args.weights, args.volume) {
        (Some(_), _) => Needs::Weights,
        (None, true) => Needs::Skeleton,
        (None, false) => Needs::Mesh,
    };
    let model = Model::load(&args.model, needs)?;
    let picture = draw(&model, args).with_context(|| args.model.display().to_string())?;
    files::write(&args.output, &png(&picture)?)
}

fn draw(model: &Model, args: &Args) -> Result<RgbImage> {
    if args.volume {
        return volume::draw(model, &args.framing);
    }
    let Some(name) = &args.weights else {
        return args.framing.portrait(model, &Wardrobe::of(model)?);
    };
    let alert = if args.alert { Alert::Active } else { Alert::None };
    let mut picture = args
        .framing
        .portrait(model, &Wardrobe::weights(model, model.skeleton.find(name)?, alert)?)?;
    add_legend(&mut picture, name);
    Ok(picture)
}

/// The ramp and the joint's name, in the bottom left corner of a picture that has room.
fn add_legend(picture: &mut RgbImage, name: &str) {
    if picture.width() < 360 {
        return;
    }
    let (ramp, top) = (DynamicImage::from(Wardrobe::ramp()).into_rgb8(), picture.height() - 32);
    imageops::replace(
        picture,
        &RgbImage::from_fn(129, 10, |x, _| ramp[(2 * x, 0)]),
        32,
        (top + 5).into(),
    );
    write_text(picture, [16, top], "0", Style::Plain, INK);
    write_text(picture, [168, top], &format!("1  {name}"), Style::Plain, INK);
}
