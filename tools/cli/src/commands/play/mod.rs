//! `sinew play`.

mod character;
mod film;
mod from_asset;
mod from_model;
mod robot;
mod rotations;
pub mod table;
mod timeline;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use sinew::asset::{Asset, Item};

use self::character::Character;
use self::robot::Performance;
use self::timeline::Timeline;
use super::bake::Input;
use super::render::Framing;
use crate::model::Document;
use crate::model::animation::{Animated, clip_names, find_clip};
use crate::picture::FASTEST_GIF;
use crate::{files, say};

const MOST_FPS: f64 = 10_000.0;

#[derive(clap::Args)]
#[command(mut_arg("size", |size| size.default_value("400")))]
pub struct Args {
    /// A .sinew asset, or a .glb or .gltf
    #[arg(value_name = "ASSET|MODEL")]
    input: PathBuf,
    /// The clip or the show [default: the only one]
    #[arg(long, value_name = "NAME")]
    clip: Option<String>,
    /// Rows or frames in each second
    #[arg(long, value_name = "N", default_value_t = 30.0, value_parser = rate)]
    fps: f64,
    /// A table, a moving picture or a plot
    #[arg(short, long, value_name = "OUT.csv|OUT.gif|OUT.svg")]
    output: PathBuf,
    #[command(flatten)]
    framing: Framing,
}

fn rate(text: &str) -> Result<f64, String> {
    let rate = text.parse().ok().filter(|&rate| rate > 0.0 && rate <= MOST_FPS);
    rate.ok_or(format!("it must be a number above 0, and at most {MOST_FPS}"))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Table,
    Film,
    Plot,
}

impl Form {
    fn of(output: &Path) -> Result<Self> {
        Ok(match output.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("csv") => Self::Table,
            Some("gif") => Self::Film,
            Some("svg") => Self::Plot,
            _ => bail!(
                "{}: name the output .csv for a table, .gif for a moving picture or .svg for a plot",
                output.display()
            ),
        })
    }
}

pub fn run(args: &Args) -> Result<()> {
    let form = Form::of(&args.output)?;
    let input = Input::read(&args.input)?;
    files::check_output(&args.output)?;
    let played = match input {
        Input::Model(document) => play_model(*document, args, form),
        Input::Asset(words) => play_asset(&words, args, form),
        Input::Robot(_) => Err(anyhow!(
            "a URDF holds no show: play the asset that `sinew bake --show NAME=FILE` makes of it"
        )),
    };
    files::write(&args.output, &played.with_context(|| args.input.display().to_string())?)
}

fn play_model(document: Document, args: &Args, form: Form) -> Result<Vec<u8>> {
    let animated = Animated::read(&document, &[args.chosen(&clip_names(&document))?])?;
    let mut notes = animated.notes.clone();
    let character = from_model::character(document, &animated, form == Form::Film, &mut notes)?;
    notes.iter().for_each(|note| say!("sinew: {}: note: {note}", args.input.display()));
    play_character(&character, args, form)
}

fn play_asset(words: &[u32], args: &Args, form: Form) -> Result<Vec<u8>> {
    let asset = Asset::from_words(words)?;
    let shows = from_asset::names(&asset, Item::Show);
    if !shows.is_empty() {
        return play_show(asset, &shows, args, form);
    }
    let clips = from_asset::names(&asset, Item::Clip);
    let index = find_clip(&clips, &args.chosen(&clips)?)?;
    play_character(&from_asset::character(asset, index, form == Form::Film)?, args, form)
}

fn play_show(asset: Asset<'_>, shows: &[String], args: &Args, form: Form) -> Result<Vec<u8>> {
    let index = match &args.clip {
        Some(name) => shows.iter().position(|show| show == name),
        None => (shows.len() == 1).then_some(0),
    };
    let index = index.with_context(|| {
        let unknown = args.clip.as_ref().map(|name| format!("no show is called {name:?}"));
        let cause = unknown.unwrap_or("choose a show with --clip".into());
        format!("{cause}; the shows are: {}", shows.join(", "))
    })?;
    let performance = Performance::new(asset, index)?;
    let timeline = args.timeline(performance.seconds(), form);
    match form {
        Form::Table => performance.table(timeline),
        Form::Film => performance.film(timeline, &args.framing),
        Form::Plot => performance.plot(timeline),
    }
}

fn play_character(character: &Character, args: &Args, form: Form) -> Result<Vec<u8>> {
    let timeline = args.timeline(character.seconds, form);
    match form {
        Form::Table => character.table(timeline),
        Form::Film => character.film(timeline, &args.framing),
        Form::Plot => character.plot(timeline),
    }
}

impl Args {
    /// The name that was given, or else the only one that there is.
    fn chosen(&self, names: &[String]) -> Result<String> {
        match (&self.clip, names) {
            (Some(name), _) | (None, [name]) => Ok(name.clone()),
            (None, []) => bail!("it has no clips"),
            (None, _) => bail!("choose a clip with --clip; the clips are: {}", names.join(", ")),
        }
    }

    fn timeline(&self, seconds: f64, form: Form) -> Timeline {
        if form == Form::Film && self.fps > FASTEST_GIF {
            say!("sinew: note: a GIF shows at most {FASTEST_GIF} frames a second");
            return Timeline::new(seconds, FASTEST_GIF);
        }
        Timeline::new(seconds, self.fps)
    }
}
