//! The command line of `sinew bake`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::commands::export::{Language, positive};
use crate::compress::DEFAULT_TOLERANCE;

#[derive(clap::Args)]
pub struct Args {
    /// A .glb, a .gltf or a URDF [default: the built-in creature]
    #[arg(value_name = "MODEL|RIG.urdf")]
    pub(super) input: Option<PathBuf>,
    /// The asset to write
    #[arg(short, long, value_name = "OUT.sinew")]
    pub(super) output: PathBuf,
    /// Write the asset as an aligned array in source: a C header, or a Rust module
    #[arg(long)]
    pub(super) lang: Option<Language>,
    /// What the array's identifiers start with [default: the output's name]
    #[arg(long, value_name = "NAME", requires = "lang")]
    pub(super) prefix: Option<String>,
    #[command(flatten)]
    pub(super) recipe: Recipe,
}

/// What goes into an asset.
#[derive(Clone, Debug, clap::Args)]
pub struct Recipe {
    /// The asset's units in one metre [default: 1, or a power of two if the size or the tolerance needs it]
    #[arg(long, value_name = "UNITS", value_parser = positive)]
    pub scale: Option<f64>,

    /// A clip to bake; repeat it for more [default: all]
    #[arg(long = "clip", value_name = "NAME", help_heading = "A character")]
    pub clips: Vec<String>,
    /// How far a clip may move a point 3 cm from a joint, in metres
    #[arg(long, value_name = "M", default_value_t = DEFAULT_TOLERANCE, value_parser = positive, help_heading = "A character")]
    pub tolerance: f64,
    /// A named moment of a clip, beside those in the animation's extras.sinew.events; repeat it for more
    #[arg(long = "event", value_name = "CLIP:NAME@SECONDS", value_parser = event, help_heading = "A character")]
    pub events: Vec<EventFlag>,
    /// Joint limits, as `sinew pose` takes them, which give the asset an articulation
    #[arg(long, value_name = "FILE.toml", help_heading = "A character")]
    pub limits: Option<PathBuf>,
    /// Leave out the meshes and their maps
    #[arg(long, help_heading = "A character")]
    pub no_mesh: bool,
    /// A mesh to bake, by the name that `sinew info` gives it; repeat it for more [default: all]
    #[arg(
        long = "mesh",
        value_name = "NAME",
        conflicts_with = "no_mesh",
        help_heading = "A character"
    )]
    pub meshes: Vec<String>,
    /// The texture maps to store, which are not compressed
    #[arg(long = "textures", value_name = "WHICH", value_enum, default_value_t = Maps::Color, help_heading = "A character")]
    pub maps: Maps,
    /// Shrink each larger map to this many texels on its longer side
    #[arg(long = "texture-size", value_name = "N", value_parser = clap::value_parser!(u32).range(1..), help_heading = "A character")]
    pub map_size: Option<u32>,

    /// The servos' calibration, as `sinew export` takes it
    #[arg(long, value_name = "FILE.toml", help_heading = "A robot")]
    pub servos: Option<PathBuf>,
    /// A show, from a CSV, a glTF or the JSON of Blender Servo Animation; repeat it for more
    #[arg(long = "show", value_name = "NAME=FILE", value_parser = show, help_heading = "A robot")]
    pub shows: Vec<(String, PathBuf)>,
    /// A link to prepare a chain to; repeat it for more [default: every link that carries no other]
    #[arg(long = "tip", value_name = "LINK", help_heading = "A robot")]
    pub tips: Vec<String>,
    /// Keep to the limits of each joint's <safety_controller>
    #[arg(long, help_heading = "A robot")]
    pub soft_limits: bool,
}

impl Default for Recipe {
    fn default() -> Self {
        Self {
            scale: None,
            clips: Vec::new(),
            tolerance: DEFAULT_TOLERANCE,
            events: Vec::new(),
            limits: None,
            no_mesh: false,
            meshes: Vec::new(),
            maps: Maps::Color,
            map_size: None,
            servos: None,
            shows: Vec::new(),
            tips: Vec::new(),
            soft_limits: false,
        }
    }
}

impl Recipe {
    /// Refuses the flags that would do nothing for a character.
    pub(super) fn check_for_character(&self) -> Result<()> {
        let flags = [
            ("--servos", self.servos.is_some()),
            ("--show", !self.shows.is_empty()),
            ("--tip", !self.tips.is_empty()),
            ("--soft-limits", self.soft_limits),
        ];
        refuse_any(&flags, "is for a URDF, and this is a glTF")
    }

    /// Refuses the flags that ask a robot for what it cannot have.
    pub(super) fn check_for_robot(&self) -> Result<()> {
        let flags = [
            ("--clip", !self.clips.is_empty()),
            ("--event", !self.events.is_empty()),
            ("--mesh", !self.meshes.is_empty()),
            ("--limits", self.limits.is_some()),
        ];
        refuse_any(&flags, "is for a glTF, and this is a URDF")
    }
}

fn refuse_any(flags: &[(&str, bool)], why: &str) -> Result<()> {
    flags.iter().try_for_each(|&(flag, is_given)| {
        ensure!(!is_given, "{flag} {why}");
        Ok(())
    })
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Maps {
    None,
    /// Base colours
    Color,
    /// Base colours, normals, and roughness with metalness
    All,
}

/// `CLIP:NAME@SECONDS`. A clip's name may hold colons, and an event's may not.
#[derive(Clone, Debug)]
pub struct EventFlag {
    pub clip: String,
    pub name: String,
    pub time: f64,
}

fn event(text: &str) -> Result<EventFlag> {
    let parts =
        text.rsplit_once('@').and_then(|(names, time)| Some((names.rsplit_once(':')?, time)));
    let ((clip, name), time) = parts
        .filter(|((_, name), _)| !name.is_empty())
        .context("write it as CLIP:NAME@SECONDS, such as walk:footstep@0.25")?;
    let seconds = time.trim().parse().ok().filter(|time: &f64| time.is_finite() && *time >= 0.0);
    let time = seconds.with_context(|| format!("{time:?} is not a time of 0 seconds or more"))?;
    Ok(EventFlag { clip: clip.into(), name: name.into(), time })
}

fn show(text: &str) -> Result<(String, PathBuf)> {
    let parts = text.split_once('=').filter(|(name, file)| !name.is_empty() && !file.is_empty());
    let (name, file) = parts.context("write it as NAME=FILE, such as greet=greet.csv")?;
    Ok((name.into(), file.into()))
}
