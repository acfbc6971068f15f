//! `sinew info`: what an asset holds, or what a glTF or a URDF would give one.

mod lists;
mod table;

use std::path::PathBuf;

use anyhow::{Context, Result};
use sinew::asset::{Asset, Item};

pub use self::table::{printable, table};
use super::bake::{Input, Maps, Recipe};
use crate::console;

#[derive(clap::Args)]
pub struct Args {
    /// An asset; or a .glb, a .gltf or a URDF, whose sizes are those that `sinew bake` gives by default
    file: PathBuf,
}

pub fn run(args: &Args) -> Result<()> {
    let input = Input::read(&args.file)?;
    let (kind, maps) = match &input {
        Input::Asset(_) => ("an asset", Maps::Color),
        Input::Model(document) if has_unreadable_image(document) => {
            ("a glTF, baked with --textures none since an image cannot be read", Maps::None)
        }
        Input::Model(_) => ("a glTF, as it is baked", Maps::Color),
        Input::Robot(_) => ("a URDF, as it is baked", Maps::Color),
    };
    let baked = input.bake(&args.file, &Recipe { maps, ..Recipe::default() })?;
    let describe = || -> Result<String> {
        let asset = Asset::from_words(&baked.words)?;
        let opening = format!("{}: {kind}: {}", args.file.display(), summary(&asset)?);
        let lists = lists::all(&asset)?.into_iter().filter(|lines| !lines.is_empty());
        let paragraphs = [opening].into_iter().chain(lists.map(|lines| lines.join("\n")));
        Ok(paragraphs.collect::<Vec<_>>().join("\n\n"))
    };
    console::print(describe().with_context(|| args.file.display().to_string())?)
}

fn has_unreadable_image(document: &crate::model::Document) -> bool {
    (0..document.list("images").len()).any(|image| document.image_size(image).is_err())
}

/// An asset's counts, unit and size, in one line.
pub fn summary(asset: &Asset<'_>) -> Result<String> {
    use Item::{Actuator, Chain, Clip, Joint, Mesh, MorphTarget, Show, Texture};
    let mut parts = Vec::new();
    for kind in [Joint, Mesh, Texture, MorphTarget, Clip, Chain, Actuator, Show] {
        match asset.count(kind)? {
            0 => {}
            1 => parts.push(format!("1 {}", kind.noun())),
            count if kind == Mesh => parts.push(format!("{count} meshes")),
            count => parts.push(format!("{count} {}s", kind.noun())),
        }
    }
    let unit = match asset.units_per_meter()? {
        sinew::math::Fx::ONE => "in metres".to_owned(),
        unit => format!("{} units to a metre", sinew::math::FloatEdge::to_f64(unit)),
    };
    Ok(format!("{}; {unit}; {} bytes", parts.join(", "), size_of_val(asset.words())))
}
