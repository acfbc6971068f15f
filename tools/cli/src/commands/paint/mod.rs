//! `sinew paint`.

mod carry;
mod maps;
mod strokes;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use sinew::image::Rect;
use sinew::paint::{self, Canvas, Picker, StrokePoint, SurfaceOptions};

use self::maps::MapSet;
use self::strokes::{Path, Stroke};
use super::unwrap::{Atlas, DEFAULT_GUTTER, DEFAULT_SIZE, read_atlas, unwrap_model};
use crate::model::{Model, Needs};
use crate::{files, progress};

const STROKE_FILE: &str = r##"A stroke file:
  {"version": 1, "strokes": [
    {"joint": "neck", "points": [[0, 0.5], [0.5, 0.5], [1, 0.5]], "radius": 6, "albedo": "#d02020"},
    {"surface": [[0, 1.2, 0.1]], "radius": 0.05, "gloss": 0.9, "hardness": 0.5}
  ]}

  joint, points    [u, v] or [u, v, pressure], each from 0 to 1 across the joint's chart; radius in texels
  surface          [x, y, z] or [x, y, z, pressure] as in the mesh's POSITION; radius in its units
  albedo           "#rrggbb"
  specular, gloss  from 0 to 1
  normal           [x, y, z] in tangent space
  hardness         from 0 to 1 (1)
  opacity          from 0 to 1 (1)
  spacing          between dabs, in radii (0.25)
  blend            normal, multiply, add or erase (normal)"##;

#[derive(clap::Args)]
#[command(after_help = STROKE_FILE)]
pub struct Args {
    /// A skinned .glb or .gltf, which is unwrapped first if it has no atlas layout
    model: PathBuf,
    /// The strokes to paint, in order
    #[arg(long, value_name = "FILE.json")]
    strokes: PathBuf,
    /// The .glb to write
    #[arg(short, long, value_name = "OUT.glb")]
    output: PathBuf,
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
    let mut model = Model::load(&args.model, Needs::Weights)?;
    let atlas = match read_atlas(&model).with_context(in_model)? {
        Some(atlas) => atlas,
        None => {
            unwrap_model(&mut model, DEFAULT_SIZE, DEFAULT_GUTTER).with_context(in_model)?.atlas
        }
    };
    let strokes = strokes::parse(&text, &model).with_context(in_strokes)?;

    let mut maps = MapSet::read(&model, &atlas).with_context(in_model)?;
    let mut notes = paint_all(&strokes, &model, &atlas, &mut maps).with_context(in_strokes)?;
    notes.extend(maps.write(&mut model, atlas.layout, &strokes).with_context(in_model)?);

    let mut outputs = vec![(args.output.clone(), model.to_glb()?)];
    if let Some(folder) = &args.maps {
        outputs.extend(maps.pngs()?.into_iter().map(|(name, png)| (folder.join(name), png)));
    }
    files::write_all(&outputs)?;
    notes.iter().for_each(|note| eprintln!("sinew: {}: note: {note}", in_strokes()));
    let ([width, height], count) = (maps.size(), strokes.len());
    let plural = if count == 1 { "" } else { "s" };
    eprintln!("{}: {count} stroke{plural} on maps of {width} x {height}", args.output.display());
    Ok(())
}

/// Paints each stroke through a fresh mask, and returns a note for each that showed nowhere.
fn paint_all(
    strokes: &[Stroke],
    model: &Model,
    atlas: &Atlas,
    maps: &mut MapSet,
) -> Result<Vec<String>> {
    let ([width, height], surface) = (maps.size(), atlas.surface(model)?);
    let (mut index, mut coverage, mut picker) = (Vec::new(), Vec::new(), None);
    if strokes.iter().any(|stroke| matches!(stroke.path, Path::Surface(_))) {
        index.resize(paint::pick_index_len(model.geometry.triangles.len()), 0);
        paint::build_pick_index(&model.mesh()?, &mut index)?;
        coverage.resize(paint::coverage_len(width, height), 0);
        paint::build_coverage(&surface, width, height, &mut coverage)?;
        picker = Some(Picker::new(surface, &index)?);
    }
    let mut owns_surface = vec![false; model.skeleton.joint_count()];
    for joint in
        (0..model.geometry.triangles.len()).filter_map(|triangle| surface.joint_of(triangle))
    {
        owns_surface.get_mut(usize::from(joint)).into_iter().for_each(|owns| *owns = true);
    }

    let (mut maps, mut changed) = (maps.borrow()?, [Rect::EMPTY; 16]);
    let canvas = Canvas::new(&mut maps, atlas.layout)?;
    let mut mask = vec![0; canvas.mask_len()];
    let mut canvas = canvas.with_mask(&mut mask)?.with_changed(&mut changed);
    let (mut notes, bar) = (Vec::new(), progress::bar("painting", strokes.len()));
    for (number, stroke) in strokes.iter().enumerate() {
        let (brush, options) = (stroke.brush(), &stroke.options);
        let mut paint = || -> Result<Option<String>> {
            Ok(match &stroke.path {
                Path::Chart { joint, points } => {
                    let placed = points.iter().map(|point| {
                        Ok(StrokePoint::new(
                            canvas.chart_position(*joint, point.position)?,
                            point.pressure,
                        ))
                    });
                    let placed: Vec<StrokePoint> = placed.collect::<Result<_>>()?;
                    let texels = canvas.stroke(*joint, &placed, &brush, options)?.texel_count;
                    let name = &model.skeleton.names[usize::from(*joint)];
                    match (owns_surface[usize::from(*joint)], texels) {
                        (false, _) => Some(format!("joint {name:?} owns no part of the surface")),
                        (true, 0) => Some("its radius takes in no texel".into()),
                        _ => None,
                    }
                }
                Path::Surface(points) => {
                    let (picker, anywhere) =
                        (picker.as_ref().context("no index")?, SurfaceOptions::new());
                    let done = canvas.surface_stroke(
                        picker,
                        points,
                        &brush,
                        &anywhere,
                        options,
                        &mut coverage,
                    )?;
                    (done.texel_count == 0).then(|| why_missed(model))
                }
            })
        };
        let missed = paint().with_context(|| format!("stroke {number}"))?;
        notes.extend(missed.map(|why| format!("stroke {number} does not show: {why}")));
        for slot in 0..canvas.changed().len() {
            let area = std::mem::take(&mut canvas.changed_mut()[slot]);
            canvas.clear_mask(area);
        }
        bar.inc(1);
    }
    Ok(notes)
}

fn why_missed(model: &Model) -> String {
    let (low, high) = model.mesh().ok().and_then(|mesh| mesh.bounds()).unwrap_or_default();
    let [low, high] = [low, high].map(|corner| model.scale.point_out(corner));
    format!("no texel is within its radius; the mesh spans {low:.3} to {high:.3}")
}
