//! `sinew unwrap`, and the unwrapping that `demo` and `paint` share.

mod detail;
mod grid;
mod packed;
mod stored;

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use sinew::ErrorKind;
use sinew::atlas;
use sinew::math::FloatEdge;

pub use grid::{Atlas, Unwrapped, overlap_warning, read_atlas, unwrap_model};
pub use packed::{Packed, Packing, read_packed, unwrap_packed};
pub use stored::PackedLayout;

use crate::limits::IMAGE_SIDE;
use crate::model::{Model, Needs, Slot};
use crate::{files, say};

/// The side of the maps, unless the user names one.
pub const DEFAULT_SIZE: u32 = 1024;
/// The gutter in their texels.
pub const DEFAULT_GUTTER: u16 = 4;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum LayoutKind {
    /// A tile for each joint: for simple bodies and small devices
    Grid,
    /// Flat charts that overlap nowhere, with rigid parts and every map: for any character
    Packed,
}

#[derive(clap::Args)]
pub struct Args {
    /// A skinned .glb or .gltf
    model: PathBuf,
    /// The .glb to write
    #[arg(short, long, value_name = "OUT.glb")]
    output: PathBuf,
    /// The kind of atlas
    #[arg(long, value_enum, default_value_t = LayoutKind::Grid)]
    layout: LayoutKind,
    /// Spread a packed atlas's texels evenly, not by the detail in the old maps
    #[arg(long)]
    uniform: bool,
    /// The side of the new maps, in texels
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SIZE,
          value_parser = clap::value_parser!(u32).range(1..=IMAGE_SIDE.most as i64))]
    size: u32,
    /// The margin inside each joint's tile, or the space between packed charts, in texels
    #[arg(long, value_name = "N", default_value_t = DEFAULT_GUTTER)]
    gutter: u16,
    /// Also write each vertex's UV and joint on the grid as a TEXC section
    #[arg(long, value_name = "FILE")]
    texc: Option<PathBuf>,
}

/// The files to write, and the line that sums them up.
struct Outcome {
    files: Vec<(PathBuf, Vec<u8>)>,
    summary: String,
    warning: Option<String>,
}

pub fn run(args: &Args) -> Result<()> {
    let is_glb = args.output.extension().is_none_or(|end| end.eq_ignore_ascii_case("glb"));
    ensure!(is_glb, "{}: the output is a binary glTF, so name it .glb", args.output.display());
    let is_grid = args.layout == LayoutKind::Grid;
    ensure!(is_grid || args.texc.is_none(), "--texc describes tiles, so it needs --layout grid");
    ensure!(!is_grid || !args.uniform, "--uniform needs --layout packed");

    let mut model =
        Model::load(&args.model, if is_grid { Needs::Weights } else { Needs::Character })?;
    let outcome = if is_grid { on_grid(&mut model, args) } else { packed(&mut model, args) };
    let Outcome { files, summary, warning } =
        outcome.with_context(|| args.model.display().to_string())?;
    files::write_all(&files)?;
    say!("{}: {summary}", args.output.display());
    warning.inspect(|warning| say!("sinew: {}: warning: {warning}", args.model.display()));
    Ok(())
}

fn on_grid(model: &mut Model, args: &Args) -> Result<Outcome> {
    let Unwrapped { atlas, quality, .. } = unwrap_model(model, args.size, args.gutter)?;
    let is_joint = |carrier: &&u16| model.rig.of_joint.contains(carrier);
    let carried = model.prop_carriers.iter().flatten().filter(is_joint).count();
    if carried > 0 {
        model.document.note(format!(
            "rigid parts on joints ({carried}) keep their own UVs and maps; --layout packed takes them in"
        ));
    }
    let mut files = vec![(args.output.clone(), model.to_glb()?)];
    if let Some(path) = &args.texc {
        let mut section = vec![0; atlas::texc_len(atlas.uvs.len())];
        atlas::write_texc(&atlas.uvs, atlas.layout, &mut section)?;
        files.push((path.clone(), section));
    }
    let summary = format!(
        "{} joints in {grid} x {grid} tiles, {} triangles; {:.1}% of the surface usable, {:.1}% overlapped",
        model.skeleton.joint_count(),
        model.geometry.triangles.len(),
        100.0 * quality.usable.to_f64(),
        100.0 * quality.overlapped.to_f64(),
        grid = atlas.layout.grid(),
    );
    Ok(Outcome { files, summary, warning: overlap_warning(&quality) })
}

fn packed(model: &mut Model, args: &Args) -> Result<Outcome> {
    let Args { size, gutter, uniform, .. } = *args;
    let maps = model.geometry.parts.iter().filter_map(|part| part.material.map(Slot::BaseColor));
    let sides = maps.filter_map(|map| model.document.image_size(map.image).ok()).flatten();
    if let Some(old) = sides.max().filter(|&old| old > size) {
        model.document.note(format!(
            "a map of {old} texels a side now has {size}; a larger --size keeps more of its detail"
        ));
    }
    if !model.props.parts.is_empty() {
        let loose = model.props.parts.len();
        model
            .document
            .note(format!("parts that no joint carries ({loose}) keep their own UVs and maps"));
    }
    let packed = unwrap_packed(model, &Packing { size, padding: gutter.into(), uniform });
    let Packed { chart_count } = packed.map_err(|error| {
        let cause = error.downcast_ref::<sinew::Error>();
        match cause
            .filter(|cause| cause.kind() == ErrorKind::MapTooSmall)
            .and_then(|cause| cause.index())
        {
            Some(enough) => anyhow!(
                "a size of {size} is too small for its charts with a gutter of {gutter}: \
                 use --size {enough}, or a smaller --gutter"
            ),
            None => error,
        }
    })?;
    let triangles = model.geometry.triangles.len();
    let summary =
        format!("{triangles} triangles in {chart_count} charts, on maps of {size} x {size}");
    Ok(Outcome { files: vec![(args.output.clone(), model.to_glb()?)], summary, warning: None })
}
