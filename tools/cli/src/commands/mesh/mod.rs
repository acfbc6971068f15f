//! `sinew mesh`.

mod flat;
mod json;
mod preview;
mod spec;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::{console, files, picture};
use flat::FlatMesh;
use spec::Spec;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A JSON file that describes a ring or a ribbon
    #[arg(value_name = "SPEC.json")]
    spec: PathBuf,
    /// Also draw the wireframe and the weights, at rest and deformed
    #[arg(long, value_name = "OUT.png")]
    preview: Option<PathBuf>,
}

const EXAMPLES: &str = r#"The mesh goes to standard output as JSON. Specs are in pixels, with y down:
  {"kind": "ribbon", "size": [32, 160], "rows": 9, "chainCount": 4}
  {"kind": "ring", "image": "mouth.png", "center": [32, 16], "inner": 0.5,
   "hull": [[56, 16], [44, 26], [20, 26], [8, 16], [20, 6], [44, 6]]}
A ring also takes controlAngles, bias, coverCorners and evenHub. With bind, either also gives
weighted vertices in Spine's layout, which {"kind": "weighted", ...} reads back."#;

pub fn run(args: &Args) -> Result<()> {
    let text = files::read_text(&args.spec)?;
    let folder = args.spec.parent().unwrap_or(Path::new(""));
    let make = || -> Result<_> {
        let spec = Spec::parse(&text, folder)?;
        let mesh = FlatMesh::build(&spec)?;
        let preview = args.preview.as_ref().map(|_| preview::draw(&spec, &mesh)).transpose()?;
        Ok((json::describe(&spec, &mesh)?, preview))
    };
    let (json, preview) = make().with_context(|| args.spec.display().to_string())?;
    if let Some((path, preview)) = args.preview.as_ref().zip(preview) {
        files::write(path, &picture::png(&preview)?)?;
    }
    console::print(json)
}
