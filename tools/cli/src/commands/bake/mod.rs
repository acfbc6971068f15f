//! `sinew bake`: a glTF or a URDF becomes an asset.

mod args;
mod chains;
mod character;
mod clips;
mod container;
mod input;
mod meshes;
mod robot;
mod source;
mod textures;

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

pub use self::args::{Args, EventFlag, Maps, Recipe};
pub use self::input::Input;
use crate::model::{Document, creature};
use crate::{console, files, say};

/// An asset in memory.
pub struct Baked {
    /// The file, for `Asset::from_words`.
    pub words: Vec<u32>,
    /// What was measured: a line or more for each clip and show.
    pub report: Vec<String>,
    /// What was mended, or left out, or misses its tolerance.
    pub notes: Vec<String>,
}

pub fn run(args: &Args) -> Result<()> {
    let ends_in =
        |end: &&str| args.output.extension().is_some_and(|it| it.eq_ignore_ascii_case(end));
    ensure!(
        args.lang.is_some() || !["h", "c", "hpp", "rs"].iter().any(ends_in),
        "{}: add `--lang c` or `--lang rust` to write source, or name the output .sinew",
        args.output.display()
    );
    let baked = match &args.input {
        Some(path) => match Input::read(path)? {
            Input::Asset(_) => bail!("{}: it is an asset already", path.display()),
            input => {
                files::check_output(&args.output)?;
                input.bake(path, &args.recipe)?
            }
        },
        None => Input::Model(Document::parse(creature::glb()?, None)?.into())
            .bake(Path::new("the creature"), &args.recipe)?,
    };
    let bytes = match args.lang {
        Some(language) => {
            let stem = args.output.file_stem().unwrap_or_default().to_string_lossy();
            source::array(&baked.words, language, args.prefix.as_deref().unwrap_or(&stem))?.into()
        }
        None => Vec::from_iter(baked.words.iter().flat_map(|word| word.to_le_bytes())),
    };
    files::write(&args.output, &bytes)?;
    let summary = super::info::summary(&sinew::asset::Asset::from_words(&baked.words)?)?;
    let report = baked.report.into_iter().chain([format!("{}: {summary}", args.output.display())]);
    let report = report.collect::<Vec<_>>().join("\n");
    if files::is_standard_output(&args.output) {
        say!("{report}");
        return Ok(());
    }
    console::print(report)
}

/// The words of an asset: this file's own, or those of a glTF or a URDF baked in memory.
pub fn load(path: &Path, recipe: &Recipe) -> Result<Vec<u32>> {
    Ok(Input::read(path)?.bake(path, recipe)?.words)
}

/// Bakes a glTF that has been read. It prints nothing.
pub fn in_memory(document: Document, recipe: &Recipe) -> Result<Baked> {
    character::bake(document, recipe)
}

impl Input {
    /// Bakes it if it is not an asset yet, and prints the notes. `path` is for messages.
    pub fn bake(self, path: &Path, recipe: &Recipe) -> Result<Baked> {
        let baked = match self {
            Self::Asset(words) => Ok(Baked { words, report: Vec::new(), notes: Vec::new() }),
            Self::Model(document) => character::bake(*document, recipe),
            Self::Robot(robot) => robot::bake(robot, recipe),
        };
        let baked = baked.with_context(|| path.display().to_string())?;
        baked.notes.iter().for_each(|note| say!("sinew: {}: note: {note}", path.display()));
        Ok(baked)
    }
}
