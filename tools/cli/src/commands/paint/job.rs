//! Painting a file's strokes into the maps of every sheet, one map at a time.

use anyhow::{Result, ensure};
use image::RgbaImage;
use sinew::image::{Band, ImageMut, PixelFormat};
use sinew::paint::{self, Blend};

use super::easel::Easel;
use super::images::Images;
use super::layout::{Chosen, Kind};
use super::planes::{Plane, SLOTS};
use super::strokes::{Quantity, Shape, Stroke};
use crate::limits::Limit;
use crate::model::{Alpha, Model, Sheet, Slot};
use crate::progress;

const DABS: Limit = Limit { most: 10_000_000, of: "dabs" };
/// What a map, its scratch and the decals' images may take together.
const MEMORY_MIB: usize = 800;
/// The largest side of a map that a grid is given though no stroke paints it.
const BLANK_SIDE: u32 = 2048;

/// Paints the strokes in order, and returns a note for each that does not show as it was meant to.
pub fn paint_all(
    model: &mut Model,
    chosen: &Chosen,
    strokes: &[Stroke],
    images: &Images,
) -> Result<Vec<String>> {
    let [width, height] = chosen.map_size(model, &chosen.sheets[0], Slot::BaseColor)?;
    let chart_side = width.max(height) / chosen.layout.grid();
    DABS.check(strokes.iter().map(|stroke| stroke.dab_count(chart_side)).sum::<f64>() as u64)?;

    let mut job = Job { chosen, strokes, images, shows: vec![false; strokes.len()] };
    let (mut notes, mut unlit) = (Vec::new(), [false; 4]);
    for sheet in &chosen.sheets {
        let easel = Easel::new(model, sheet, chosen)?;
        for slot in SLOTS {
            job.paint_slot(model, sheet, &easel, slot)?;
        }
        notes.extend(bare_joints(model, &easel, strokes));
    }
    for quantity in Quantity::ALL {
        let is_painted = strokes.iter().any(|stroke| stroke.inks[quantity as usize].is_some());
        let takes = |slot: &Slot| {
            let holds = Plane::all_of(*slot, false).iter().any(|plane| plane.quantity == quantity);
            holds && model.geometry.parts.iter().any(|part| part.material.takes(*slot))
        };
        if is_painted && !SLOTS.iter().any(takes) {
            unlit[quantity as usize] = true;
            notes.push(format!(
                "`{}` does not show: the model's materials are unlit",
                quantity.key()
            ));
        }
    }
    let span = span_of(model);
    for (number, stroke) in strokes.iter().enumerate().filter(|&(number, _)| !job.shows[number]) {
        if stroke.inks.iter().zip(unlit).all(|(ink, is_unlit)| ink.is_none() || is_unlit) {
            continue;
        }
        let why = match stroke.shape {
            Shape::Chart { .. } => "its radius takes in no texel".to_owned(),
            Shape::Surface { .. } => format!("no texel is within its radius; {span}"),
            Shape::Decal { .. } => format!("no texel in its box faces it; {span}"),
        };
        notes.push(format!("stroke {number} does not show: {why}"));
    }
    Ok(notes)
}

struct Job<'a> {
    chosen: &'a Chosen,
    strokes: &'a [Stroke],
    images: &'a Images,
    /// Whether each stroke has reached a texel.
    shows: Vec<bool>,
}

impl Job<'_> {
    /// A map that no stroke reaches stays as the file has it.
    fn paint_slot(
        &mut self,
        model: &mut Model,
        sheet: &Sheet,
        easel: &Easel,
        slot: Slot,
    ) -> Result<()> {
        let materials = || sheet.parts.iter().map(|&part| &model.geometry.parts[part].material);
        if !materials().any(|material| material.takes(slot)) {
            return Ok(());
        }
        let is_grid = self.chosen.kind == Kind::Grid;
        let is_lacking = is_grid && materials().all(|material| material.map(slot).is_none());
        let size = self.chosen.map_size(model, sheet, slot)?;
        let (mut map, mut is_painted, mut is_erased) = (None, false, false);
        for plane in Plane::all_of(slot, !is_grid) {
            let numbered = self.strokes.iter().enumerate();
            let work: Vec<_> = numbered
                .filter_map(|(at, stroke)| Some((at, stroke, plane.ink(stroke)?)))
                .collect();
            if work.is_empty() {
                continue;
            }
            let copy = if plane.is_whole() { 0 } else { plane.texel_size() };
            self.check_memory(size, copy + Easel::scratch_per_texel(&work, plane.texel_size()))?;
            let map = match &mut map {
                Some(map) => map,
                None => map.insert(baked(model, self.chosen, sheet, slot, size)?),
            };
            let bar = progress::bar("painting", work.len());
            let done = |number: usize, texels: u32| {
                self.shows[number] |= texels > 0;
                is_painted |= texels > 0;
                is_erased |= texels > 0 && self.strokes[number].blend == Blend::Erase;
                bar.inc(1);
            };
            plane.edit(map, |texels| easel.paint(texels, &work, self.images, done))?;
        }
        match map.filter(|_| is_painted) {
            Some(map) => model.set_sheet_map(sheet, slot, map)?,
            // A painted grid has all four maps, for an engine to go on painting.
            None if is_lacking => {
                let blank =
                    baked(model, self.chosen, sheet, slot, size.map(|side| side.min(BLANK_SIDE)))?;
                model.set_sheet_map(sheet, slot, blank)?;
            }
            None => {}
        }
        let is_opaque = |&part: &usize| model.geometry.parts[part].material.alpha == Alpha::Opaque;
        if is_erased && slot == Slot::BaseColor && sheet.parts.iter().any(is_opaque) {
            // An opaque material would ignore the alpha that was erased.
            model.edit_sheet_materials(sheet, |material| {
                if material["alphaMode"] != "BLEND" {
                    material["alphaMode"] = "MASK".into();
                }
            })?;
        }
        Ok(())
    }

    fn check_memory(&self, [width, height]: [u32; 2], scratch_per_texel: usize) -> Result<()> {
        let map = PixelFormat::Rgba8.packed_len(width, height);
        let scratch = width as usize * height as usize * scratch_per_texel;
        let needed = (map + scratch + self.images.bytes()) >> 20;
        ensure!(
            needed <= MEMORY_MIB,
            "painting this on a map of {width} x {height} takes {needed} MiB, past the limit of {MEMORY_MIB}: \
             use a smaller --size, or smaller decal images"
        );
        Ok(())
    }
}

/// What a sheet shows in a slot, as one map.
pub fn baked(
    model: &Model,
    chosen: &Chosen,
    sheet: &Sheet,
    slot: Slot,
    size: [u32; 2],
) -> Result<RgbaImage> {
    let mut map = model.bake_map(sheet, slot, size)?;
    if chosen.kind == Kind::Grid && model.map_size(sheet, slot)? != Some(size) {
        let whole =
            &mut Band::whole(ImageMut::packed(&mut map, size[0], size[1], PixelFormat::Rgba8)?);
        paint::fill_gutters(chosen.layout, 0..model.skeleton.joint_count() as u16, whole)?;
    }
    Ok(map)
}

/// A note for each stroke on the chart of a joint that has no triangle.
fn bare_joints(model: &Model, easel: &Easel, strokes: &[Stroke]) -> Vec<String> {
    let mut has_chart = vec![None; model.skeleton.joint_count()];
    let note = |(number, stroke): (usize, &Stroke)| {
        let Shape::Chart { joint, .. } = stroke.shape else { return None };
        let name = &model.skeleton.names[usize::from(joint)];
        let is_bare = !*has_chart[usize::from(joint)].get_or_insert_with(|| easel.has_chart(joint));
        is_bare.then(|| {
            format!("stroke {number} does not show: joint {name:?} owns no part of the surface")
        })
    };
    strokes.iter().enumerate().filter_map(note).collect()
}

fn span_of(model: &Model) -> String {
    let (low, high) = model.mesh().ok().and_then(|mesh| mesh.bounds()).unwrap_or_default();
    let [low, high] = [low, high].map(|corner| model.scale.point_out(corner));
    format!("the mesh spans {low:.3} to {high:.3}")
}
