//! The parts of a model that share one set of maps.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, ensure};
use glam::Vec2;
use image::RgbaImage;
use sinew::image::Wrap;
use sinew::mesh::Uv;

use super::Model;
use super::geometry::Part;
use super::lookup::{Lookup, MaterialMap};
use super::material::Slot;

/// q16 units in a map's side.
const UV_UNITS: f32 = 65536.0;
/// A corner that is past the map's edge by less than this fraction of it is brought back.
const SLIGHT_OVERHANG: f32 = 0.01;

/// A q16 coordinate as a file holds it.
pub fn uv_to_floats(uv: Uv) -> [f32; 2] {
    [uv.u, uv.v].map(|units| f32::from(units) / UV_UNITS)
}

/// The nearest q16 coordinate inside the map.
pub fn uv_from_floats(uv: [f32; 2]) -> Uv {
    let [u, v] = uv.map(|fraction| (fraction * UV_UNITS).round() as u16);
    Uv::new(u, v)
}

/// Parts that share one set of maps, and how they look it up.
#[derive(Clone, Debug)]
pub struct Sheet {
    /// Places in [`Geometry::parts`](super::Geometry::parts), in rising order.
    pub parts: Vec<usize>,
    pub lookup: Lookup,
}

impl Model {
    /// The whole geometry on `TEXCOORD_0`, as an unwrap leaves it.
    pub fn atlas_sheet(&self) -> Sheet {
        let parts = &self.geometry.parts;
        let mut maps =
            parts.iter().filter_map(|part| part.material.map(Slot::BaseColor)).peekable();
        let is_nearest = maps.peek().is_some() && maps.all(|map| map.lookup.is_nearest());
        Sheet { parts: (0..parts.len()).collect(), lookup: Lookup::atlas(is_nearest) }
    }

    /// The artist's sheets: one for each base colour map, and one for each material with none.
    pub fn own_sheets(&self) -> Vec<Sheet> {
        let mut sheets: Vec<(Result<&MaterialMap, Option<usize>>, Sheet)> = Vec::new();
        for (index, Part { material, .. }) in self.geometry.parts.iter().enumerate() {
            let key = material.map(Slot::BaseColor).ok_or(material.index);
            match sheets.iter_mut().find(|(other, _)| *other == key) {
                Some((_, sheet)) => sheet.parts.push(index),
                None => {
                    let lookup = key.map(|map| map.lookup.clone()).unwrap_or_default();
                    sheets.push((key, Sheet { parts: vec![index], lookup }));
                }
            }
        }
        sheets.into_iter().map(|(_, sheet)| sheet).collect()
    }

    pub(super) fn parts_of<'a>(
        &'a self,
        sheet: &'a Sheet,
    ) -> impl Iterator<Item = &'a Part> + Clone {
        sheet.parts.iter().map(|&part| &self.geometry.parts[part])
    }

    /// A sheet's triangles, as indices into the whole geometry's vertices.
    pub fn sheet_triangles(&self, sheet: &Sheet) -> Vec<[u32; 3]> {
        let triangles = |part: &Part| &self.geometry.triangles[part.triangles.clone()];
        self.parts_of(sheet).flat_map(triangles).copied().collect()
    }

    /// Each vertex's place in a sheet's maps; zero for those of other parts. Islands that lie in
    /// another repeat of the map are brought home, and any that run across its edge are refused.
    pub fn sheet_uvs(&self, sheet: &Sheet) -> Result<Vec<Uv>> {
        let mut uvs = vec![Uv::default(); self.geometry.positions.len()];
        for part in self.parts_of(sheet) {
            let placed = self.uvs_within_map(part, &sheet.lookup).with_context(|| part.place())?;
            uvs[part.vertices.clone()].copy_from_slice(&placed);
        }
        Ok(uvs)
    }

    fn uvs_within_map(&self, part: &Part, lookup: &Lookup) -> Result<Vec<Uv>> {
        let uvs = part.uvs(&self.document, lookup)?;
        let uvs = uvs.with_context(|| format!("it has no TEXCOORD_{}", lookup.uv_set))?;
        let islands = islands(uvs.len(), self.geometry.triangles_within(part));
        let mut bounds = vec![(Vec2::MAX, Vec2::MIN); uvs.len()];
        for (&island, &uv) in islands.iter().zip(&uvs) {
            let (low, high) = bounds[island];
            bounds[island] = (low.min(uv.into()), high.max(uv.into()));
        }
        let wrap = lookup.wrap();
        let place = |(&island, uv): (&usize, [f32; 2])| {
            let (low, high) = bounds[island];
            let home = [0, 1].map(|axis| {
                let is_home = low[axis] >= 0.0 && high[axis] <= 1.0;
                let repeat = if is_home { 0.0 } else { low[axis].midpoint(high[axis]).floor() };
                match wrap[axis] {
                    Wrap::Clamp => uv[axis],
                    Wrap::Mirror if repeat % 2.0 != 0.0 => repeat + 1.0 - uv[axis],
                    _ => uv[axis] - repeat,
                }
            });
            let is_inside =
                home.iter().all(|at| (-SLIGHT_OVERHANG..=1.0 + SLIGHT_OVERHANG).contains(at));
            ensure!(is_inside, "its UVs run across the edge of the map, so that texels repeat");
            Ok(uv_from_floats(home))
        };
        islands.iter().zip(uvs).map(place).collect()
    }

    /// The maps in a slot that are looked up as the sheet is.
    pub(super) fn maps_on<'a>(
        &'a self,
        sheet: &'a Sheet,
        slot: Slot,
    ) -> impl Iterator<Item = &'a MaterialMap> {
        let maps = self.parts_of(sheet).filter_map(move |part| part.material.map(slot));
        maps.filter(|map| map.lookup.coincides_with(&sheet.lookup))
    }

    /// The greatest width and height of the maps that lie on a sheet in a slot, if any does.
    pub fn map_size(&self, sheet: &Sheet, slot: Slot) -> Result<Option<[u32; 2]>> {
        let sizes = self.maps_on(sheet, slot).map(|map| self.document.image_size(map.image));
        let sizes: Vec<[u32; 2]> = sizes.collect::<Result<_>>()?;
        Ok(sizes.into_iter().reduce(|a, b| [a[0].max(b[0]), a[1].max(b[1])]))
    }

    /// The map that every part reads from `slot` through `TEXCOORD_0`, if they share one.
    pub fn map(&self, slot: Slot) -> Result<Option<RgbaImage>> {
        let sheet = self.atlas_sheet();
        let images: Vec<usize> = self.maps_on(&sheet, slot).map(|map| map.image).collect();
        let is_shared =
            images.len() == sheet.parts.len() && images.windows(2).all(|two| two[0] == two[1]);
        images.first().filter(|_| is_shared).map(|&image| self.document.image(image)).transpose()
    }

    /// The base colour maps of every part and prop, by [`MaterialMap::image`].
    pub fn base_color_images(&self) -> Result<BTreeMap<usize, RgbaImage>> {
        let parts = self.geometry.parts.iter().chain(&self.props.parts);
        let indices: BTreeSet<usize> =
            parts.filter_map(|part| Some(part.material.map(Slot::BaseColor)?.image)).collect();
        self.document.check_images(&indices)?;
        indices.into_iter().map(|index| Ok((index, self.document.image(index)?))).collect()
    }
}

/// For each vertex, the one that stands for all those that triangles connect it to (union-find).
fn islands(vertex_count: usize, triangles: impl Iterator<Item = [usize; 3]>) -> Vec<usize> {
    fn root(parents: &mut [usize], mut vertex: usize) -> usize {
        while parents[vertex] != vertex {
            parents[vertex] = parents[parents[vertex]];
            vertex = parents[vertex];
        }
        vertex
    }
    let mut parents: Vec<usize> = (0..vertex_count).collect();
    for corners in triangles {
        let [first, second, third] = corners.map(|vertex| root(&mut parents, vertex));
        (parents[second], parents[third]) = (first, first);
    }
    (0..vertex_count).map(|vertex| root(&mut parents, vertex)).collect()
}
