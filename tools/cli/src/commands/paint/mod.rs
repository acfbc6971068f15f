//! `sinew paint`.

mod easel;
mod export;
mod fields;
mod images;
mod job;
mod layout;
mod planes;
mod strokes;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;

pub use self::layout::{Chosen, Kind, Request, choose_layout};

use self::images::Images;
use self::strokes::{Shape, StrokeFile};
use crate::files;
use crate::limits::IMAGE_SIDE;
use crate::model::{Model, Needs, Slot};

/// Of the notes on single strokes, no more than this many are printed.
const MOST_NOTES: usize = 20;

/// A map with no side this long is a swatch, on which paint has little shape.
const COARSE_SIDE: u32 = 64;

const STROKE_FILE: &str = r##"A stroke file:
  {"version": 1, "strokes": [
    {"surface": [[0, 1.2, 0.1], [0.1, 1.3, 0.1]], "radius": 0.05, "albedo": "#d02020", "hardness": 0.5},
    {"image": "badge.png", "at": [0, 1.3, 0.1], "direction": [0, 0, -1], "up": [0, 1, 0], "width": 0.2}
  ]}

  surface          [x, y, z] or [x, y, z, pressure] as in the mesh's POSITION; radius in its units
  joint, points    [u, v] or [u, v, pressure], each from 0 to 1 across the joint's chart on the grid;
                   radius in texels. Without points, joint holds a stroke or a decal to that joint
  albedo           "#rrggbb"
  specular, gloss  from 0 to 1
  normal           [x, y, z] in tangent space
  hardness         from 0 to 1 (1)
  opacity          from 0 to 1 (1)
  spacing          between dabs, in radii (0.25)
  blend            normal, multiply, add or erase (normal)

A decal:
  image            a PNG, JPEG or WebP file, from the stroke file's folder; its alpha is the shape
  at, width        the middle and the width of the box that it is projected from
  direction, up    the way it is projected, and where its top is
  height, depth    of the box (the image's proportions; the width)
  albedo           a tint, or false to leave the colour alone
  specular, gloss, normal   an image or a value for each"##;

#[derive(clap::Args)]
#[command(after_help = STROKE_FILE)]
pub struct Args {
    /// A skinned .glb or .gltf
    model: PathBuf,
    /// The strokes and decals to paint, in order
    #[arg(long, value_name = "FILE.json")]
    strokes: PathBuf,
    /// The .glb to write
    #[arg(short, long, value_name = "OUT.glb")]
    output: PathBuf,
    /// The UVs to paint on [default: the grid if a stroke has a joint's points; else the file's
    /// layout; else its own UVs if they do not overlap; else packed]
    #[arg(long, value_enum)]
    layout: Option<Kind>,
    /// The side of the painted maps, in texels [default: that of the model's maps, or 1024]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=IMAGE_SIDE.most as i64))]
    size: Option<u32>,
    /// Also write albedo.png, specular.png, gloss.png and normal.png to this folder
    #[arg(long, value_name = "DIR")]
    maps: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let is_glb = args.output.extension().is_none_or(|end| end.eq_ignore_ascii_case("glb"));
    ensure!(is_glb, "{}: the output is a binary glTF, so name it .glb", args.output.display());
    let (in_model, in_strokes) =
        (|| args.model.display().to_string(), || args.strokes.display().to_string());
    let text = files::read_text(&args.strokes)?;
    let file = StrokeFile::parse(&text).with_context(in_strokes)?;
    let request = request(args, &file).with_context(in_strokes)?;
    let mut model = Model::load(&args.model, Needs::Weights)?;
    let mut chosen = choose_layout(&mut model, &request).with_context(in_model)?;
    if request.kind != args.layout {
        chosen.reason = Some("a stroke is on a joint's chart".into());
    }
    let mut images = Images::beside(&args.strokes);
    let strokes = file.strokes(&model, &mut images).with_context(in_strokes)?;
    let is_in_space = strokes.iter().any(|stroke| !matches!(stroke.shape, Shape::Chart { .. }));
    if chosen.kind == Kind::Grid && is_in_space && model.prop_carriers.iter().any(Option::is_some) {
        chosen
            .notes
            .push("rigid parts on joints have no place on the grid, and are not painted".into());
    }
    for sheet in &chosen.sheets {
        let [width, height] =
            chosen.map_size(&model, sheet, Slot::BaseColor).with_context(in_model)?;
        if args.size.is_none() && width.max(height) < COARSE_SIDE {
            chosen.notes.push(format!(
                "paint is coarse on a map of {width} x {height}; --size enlarges it"
            ));
        }
    }
    let notes = job::paint_all(&mut model, &chosen, &strokes, &images).with_context(in_model)?;
    drop(images);

    let mut outputs = vec![(args.output.clone(), model.to_glb()?)];
    if let Some(folder) = &args.maps {
        let pngs = export::pngs(&model, &chosen).with_context(in_model)?;
        outputs.extend(pngs.into_iter().map(|(name, png)| (folder.join(name), png)));
    }
    files::write_all(&outputs)?;
    chosen.notes.iter().for_each(|note| model.print_note(note));
    notes
        .iter()
        .take(MOST_NOTES)
        .for_each(|note| crate::say!("sinew: {}: note: {note}", in_strokes()));
    if notes.len() > MOST_NOTES {
        crate::say!("sinew: {}: note: and {} more notes", in_strokes(), notes.len() - MOST_NOTES);
    }
    crate::say!("{}: {}", args.output.display(), summary(&model, &chosen, strokes.len())?);
    Ok(())
}

/// The flags, with the grid where a stroke needs it.
fn request(args: &Args, file: &StrokeFile<'_>) -> Result<Request> {
    let Some(number) = file.first_on_a_chart() else {
        return Ok(Request { kind: args.layout, size: args.size });
    };
    ensure!(
        args.layout.is_none_or(|kind| kind == Kind::Grid),
        "stroke {number}: `points` lie on a joint's chart, which only `--layout grid` has; \
         `joint` with `surface` holds a stroke to a joint on any layout"
    );
    Ok(Request { kind: Some(Kind::Grid), size: args.size })
}

fn summary(model: &Model, chosen: &Chosen, stroke_count: usize) -> Result<String> {
    let plural = if stroke_count == 1 { "" } else { "s" };
    let maps = match &chosen.sheets[..] {
        [sheet] => {
            let [width, height] = chosen.map_size(model, sheet, Slot::BaseColor)?;
            format!("maps of {width} x {height}")
        }
        sheets => format!("{} sets of maps", sheets.len()),
    };
    let kind = chosen.kind.to_possible_value().context("the layout has no name")?;
    let reason = chosen.reason.as_ref().map(|reason| format!(" ({reason})")).unwrap_or_default();
    Ok(format!("{stroke_count} stroke{plural} on {maps}, layout {}{reason}", kind.get_name()))
}
