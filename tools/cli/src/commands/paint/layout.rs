//! Choosing the UVs that a model is painted on.

use anyhow::{Context, Result, bail};
use sinew::ErrorKind;
use sinew::atlas::{self, Layout, UvQuality};
use sinew::math::{FloatEdge, Fx, Vec2};
use sinew::mesh::Mesh;

use crate::commands::unwrap::{
    DEFAULT_GUTTER, DEFAULT_SIZE, Packing, overlap_warning, read_atlas, read_packed, unwrap_model,
    unwrap_packed,
};
use crate::model::{Model, Sheet, Slot};

/// The side of the grid of samples on which UVs are judged.
const SAMPLES: u32 = 1024;
/// How many UV sets of a material with no base colour map are tried.
const UV_SETS: u64 = 8;
/// A packed atlas is as large as the model's largest map, but no larger than this unless it must be.
const LARGEST_BY_DEFAULT: u32 = 4096;

/// The UVs that paint goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Kind {
    /// The artist's UVs and maps; the mesh stays as it is
    Own,
    /// One tile for each joint, which `points` need
    Grid,
    /// A new atlas with no overlap, to which every map is moved
    Packed,
}

/// What the user asked for. The default leaves it all to [`choose_layout`].
#[derive(Clone, Copy, Default)]
pub struct Request {
    pub kind: Option<Kind>,
    /// The side of the maps.
    pub size: Option<u32>,
}

/// The UVs that a model now has for painting.
pub struct Chosen {
    pub kind: Kind,
    /// Each has its own set of maps. An atlas has one.
    pub sheets: Vec<Sheet>,
    /// [`Layout::WHOLE`], unless it is a grid.
    pub layout: Layout,
    /// Why it was chosen, if the user did not.
    pub reason: Option<String>,
    /// What the user should know of it.
    pub notes: Vec<String>,
    size: Option<u32>,
}

/// Takes the layout that was asked for, or else the file's, or else the model's own UVs if they can
/// be painted on, or else a packed atlas. The model is unwrapped if it must be, and off the grid its
/// rigid parts join its geometry.
pub fn choose_layout(model: &mut Model, request: &Request) -> Result<Chosen> {
    let may_be = |kind| request.kind.is_none_or(|asked| asked == kind);
    let stored = || request.kind.is_none().then(|| "as the file has".to_owned());
    let on_atlas = |model: &Model, kind, layout, reason| {
        let (sheets, size) = (vec![model.atlas_sheet()], request.size);
        Chosen { kind, sheets, layout, reason, notes: Vec::new(), size }
    };
    if may_be(Kind::Grid)
        && let Some(atlas) = read_atlas(model)?
    {
        return Ok(on_atlas(model, Kind::Grid, atlas.layout, stored()));
    }
    if request.kind == Some(Kind::Grid) {
        let made = unwrap_model(model, request.size.unwrap_or(DEFAULT_SIZE), DEFAULT_GUTTER)?;
        let notes = overlap_warning(&made.quality).into_iter().collect();
        return Ok(Chosen { notes, ..on_atlas(model, Kind::Grid, made.atlas.layout, None) });
    }
    model.include_rigid_parts()?;
    if may_be(Kind::Packed) && read_packed(model)?.is_some() {
        return Ok(on_atlas(model, Kind::Packed, Layout::WHOLE, stored()));
    }
    let mut reason = None;
    if may_be(Kind::Own) {
        match (own_sheets(model), request.kind) {
            (Ok((_, faults)), None) if !faults.is_empty() => reason = faults.into_iter().next(),
            (Ok((sheets, faults)), _) => {
                let advice = |fault| {
                    format!(
                        "{fault}, so paint may show elsewhere too; `--layout packed` avoids that"
                    )
                };
                let notes = faults.into_iter().map(advice).collect();
                return Ok(Chosen {
                    sheets,
                    notes,
                    ..on_atlas(model, Kind::Own, Layout::WHOLE, None)
                });
            }
            (Err(fault), None) => reason = Some(format!("{fault:#}")),
            (Err(fault), Some(_)) => bail!("{fault:#}; use `--layout packed`"),
        }
    }
    pack(model, request.size)?;
    Ok(Chosen { size: None, ..on_atlas(model, Kind::Packed, Layout::WHOLE, reason) })
}

/// The artist's sheets, and what is wrong with those that cannot be painted on well.
fn own_sheets(model: &Model) -> Result<(Vec<Sheet>, Vec<String>)> {
    let (mut sheets, mut faults) = (model.own_sheets(), Vec::new());
    let scratch = &mut vec![0; atlas::uv_quality_scratch_len(SAMPLES)];
    for sheet in &mut sheets {
        let material = &model.geometry.parts[sheet.parts[0]].material;
        let sets = if material.map(Slot::BaseColor).is_some() { 0..0 } else { 0..UV_SETS };
        let others = sets.map(|uv_set| {
            let mut other = sheet.clone();
            other.lookup.uv_set = uv_set;
            other
        });
        let is_fit =
            |other: &Sheet| measure(model, other, scratch).is_ok_and(|it| it.is_paintable());
        match others.collect::<Vec<_>>().into_iter().find(is_fit) {
            Some(other) => *sheet = other,
            None => faults.extend(fault_of(&measure(model, sheet, scratch)?)),
        }
    }
    faults.dedup();
    Ok((sheets, faults))
}

fn measure(model: &Model, sheet: &Sheet, scratch: &mut [u32]) -> Result<UvQuality> {
    let fractions = |uv: sinew::mesh::Uv| Vec2::from_bits([uv.u.into(), uv.v.into()]);
    let uvs: Vec<Vec2> = model.sheet_uvs(sheet)?.into_iter().map(fractions).collect();
    let triangles = model.sheet_triangles(sheet);
    Ok(atlas::measure_uvs(
        &Mesh::new(&model.geometry.positions, &triangles)?,
        &uvs,
        SAMPLES,
        scratch,
    )?)
}

fn fault_of(quality: &UvQuality) -> Option<String> {
    let spoilt = (quality.overlapped + quality.collapsed + quality.outside).min(Fx::ONE).to_f64();
    let fault = || {
        format!("the model's UVs overlap or have no area on {:.0}% of a material", 100.0 * spoilt)
    };
    (!quality.is_paintable()).then(fault)
}

fn pack(model: &mut Model, size: Option<u32>) -> Result<()> {
    let maps = model.geometry.parts.iter().filter_map(|part| part.material.map(Slot::BaseColor));
    let sides = maps.filter_map(|map| model.document.image_size(map.image).ok()).flatten();
    let usual =
        sides.max().unwrap_or(0).next_power_of_two().clamp(DEFAULT_SIZE, LARGEST_BY_DEFAULT);
    let at = |size| Packing { size, ..Packing::default() };
    let Err(fault) = unwrap_packed(model, &at(size.unwrap_or(usual))) else { return Ok(()) };
    let too_small =
        fault.downcast_ref::<sinew::Error>().filter(|it| it.kind() == ErrorKind::MapTooSmall);
    match too_small.and_then(sinew::Error::index).filter(|_| size.is_none()) {
        Some(enough) => unwrap_packed(model, &at(enough as u32)).map(drop).context("packing"),
        None => Err(fault),
    }
}

impl Chosen {
    /// The size at which a sheet's map is painted: the one asked for, or else its own, or else that
    /// of the sheet's largest. All the maps of a grid have one size, since strokes are in its texels.
    pub fn map_size(&self, model: &Model, sheet: &Sheet, slot: Slot) -> Result<[u32; 2]> {
        if let Some(side) = self.size {
            return Ok([side; 2]);
        }
        if let Some(own) = model.map_size(sheet, slot)?.filter(|_| self.kind != Kind::Grid) {
            return Ok(own);
        }
        let mut largest = (self.kind == Kind::Own).then_some([DEFAULT_SIZE; 2]);
        for slot in [Slot::BaseColor, Slot::Normal, Slot::MetallicRoughness, Slot::Specular] {
            if let Some([width, height]) = model.map_size(sheet, slot)? {
                let [widest, tallest] = largest.unwrap_or_default();
                largest = Some([widest.max(width), tallest.max(height)]);
            }
        }
        Ok(largest.unwrap_or([DEFAULT_SIZE; 2]))
    }
}
