//! Drawing what materials show into one map over a sheet. The core does the resampling.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use glam::{Mat3A, Vec3A, Vec4};
use image::{Rgba, RgbaImage};
use rayon::prelude::*;
use sinew::atlas::Layout;
use sinew::image::{Band, Color, Image, ImageMut, PixelFormat};
use sinew::math::{FloatEdge, Fx, Vec2};
use sinew::mesh::Uv;
use sinew::paint::{self, Map, TransferMesh, TransferOptions, TransferSample};

use super::Model;
use super::geometry::Part;
use super::lookup::MaterialMap;
use super::sheet::Sheet;
use super::tangents::Frames;
use super::tint::Tint;
use crate::progress;

/// Enough bands to keep every core busy, since they differ in cost.
const BANDS: u32 = 32;

/// What texels mean, which decides how they are carried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Content {
    Levels,
    /// Multiplied by `COLOR_0`.
    BaseColor,
    /// In tangent space, which rotates with the UVs.
    Normals,
}

/// What one material shows, and on which parts.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Reading {
    pub parts: Vec<usize>,
    pub map: Option<MaterialMap>,
    pub tint: Tint,
    pub content: Content,
}

impl Reading {
    /// The texel that stands in for a map that is not there.
    pub fn neutral(&self) -> Rgba<u8> {
        let color = if self.content == Content::Normals { Map::FLAT_NORMAL } else { Color::WHITE };
        Rgba(color.to_array())
    }
}

/// A map whose texels are only those that triangles cover.
pub struct Unpadded {
    pub image: RgbaImage,
    /// Not 0 for those texels, as [`paint::pad_charts`] wants it.
    pub written: Vec<u16>,
}

impl Unpadded {
    /// Gives every other texel the colour of the nearest, so that filtering finds nothing else.
    pub fn padded(mut self) -> Result<RgbaImage> {
        let (width, height) = self.image.dimensions();
        let whole = ImageMut::packed(&mut self.image, width, height, PixelFormat::Rgba8)?;
        paint::pad_charts(Layout::WHOLE, 0..1, &mut self.written, &mut Band::whole(whole))?;
        Ok(self.image)
    }
}

/// The triangles of a reading, with what their texels depend on.
#[derive(Default)]
struct Patch {
    triangles: Vec<[u32; 3]>,
    old_uvs: Vec<Vec2>,
    new_uvs: Vec<Uv>,
    heights: Vec<Fx>,
    /// For each vertex, if any is not white.
    colors: Vec<Vec4>,
    /// For each triangle, if normals change frames.
    old_frames: Frames,
    new_frames: Frames,
}

impl Patch {
    fn shade(&self, texel: Color, sample: &TransferSample, tint: Tint) -> Color {
        let (triangle, weights) = (sample.triangle, sample.barycentric.map(FloatEdge::to_f32));
        if !self.colors.is_empty() {
            let corners = self.triangles[triangle].iter().zip(weights);
            let color: Vec4 =
                corners.map(|(&vertex, weight)| self.colors[vertex as usize] * weight).sum();
            return Color::from_array(
                Tint { factors: color.into(), ..tint }.of_texel(texel.to_array()),
            );
        }
        let [old, new] = [&self.old_frames, &self.new_frames].map(|frames| {
            let [a, b, c] = frames[triangle];
            let blend = a * weights[0] + b * weights[1] + c * weights[2];
            let [tangent, bitangent, normal] =
                [0, 1, 2].map(|axis| blend.col(axis).normalize_or_zero());
            Mat3A::from_cols(tangent, bitangent, normal)
        });
        let normal = Vec3A::from([texel.r, texel.g, texel.b].map(f32::from)) / 127.5 - 1.0;
        let reframed = (new.inverse() * (old * normal)).normalize_or(Vec3A::Z);
        let [r, g, b] = ((reframed + 1.0) * 127.5).round().to_array().map(|level| level as u8);
        Color::rgba(r, g, b, texel.a)
    }

    fn is_plain(&self) -> bool {
        self.colors.is_empty() && self.old_frames.is_empty()
    }
}

impl Model {
    /// Where triangles overlap, the one with the greater of `heights` shows. It may be empty.
    pub(super) fn transfer(
        &self,
        readings: &[Reading],
        sheet: &Sheet,
        [width, height]: [u32; 2],
        heights: &[Fx],
    ) -> Result<Unpadded> {
        let maps = readings.iter().filter_map(|reading| reading.map.as_ref());
        self.document.check_images(&maps.map(|map| map.image).collect::<BTreeSet<_>>())?;
        let new_uvs = self.sheet_uvs(sheet)?;
        let mut new = Unpadded {
            image: RgbaImage::new(width, height),
            written: vec![0; width as usize * height as usize],
        };
        let (rows, bar) = (height.div_ceil(BANDS), progress::bar("transferring", readings.len()));
        // Materials that follow one another often read one image.
        let mut decoded: Option<(_, RgbaImage)> = None;
        for reading in readings {
            let key = (reading.map.as_ref().map(|map| map.image), reading.tint);
            let old = match decoded.take().filter(|(held, _)| *held == key) {
                Some((_, image)) => image,
                None => self.tinted(reading)?,
            };
            let patch = self.patch(reading, sheet, &new_uvs, heights)?;
            let mut mesh = TransferMesh::new(&patch.old_uvs, &patch.new_uvs, &patch.triangles)?;
            if !heights.is_empty() {
                mesh = mesh.with_heights(&patch.heights)?;
            }
            let mut options = options_for(reading, sheet, old.dimensions() == (width, height));
            options.conservative = heights.is_empty();
            let source = Image::packed(&old, old.width(), old.height(), PixelFormat::Rgba8)?;
            let texels = rows as usize * width as usize;
            let bands =
                new.image.par_chunks_mut(4 * texels).zip(new.written.par_chunks_mut(texels));
            bands.enumerate().try_for_each(|(index, (bytes, written))| {
                let pixels = ImageMut::packed(
                    bytes,
                    width,
                    written.len() as u32 / width,
                    PixelFormat::Rgba8,
                )?;
                let band = &mut Band::new(pixels, index as u32 * rows, height)?;
                if patch.is_plain() {
                    return paint::transfer_texture(&source, &mesh, &options, written, band);
                }
                paint::transfer_with(&mesh, &options, written, band, |sample| {
                    let texel = paint::sample_texture(&source, sample.old_uv, &options);
                    patch.shade(texel, &sample, reading.tint)
                })
            })?;
            decoded = Some((key, old));
            bar.inc(1);
        }
        Ok(new)
    }

    /// A reading's image, or one neutral texel, times its factors.
    pub(super) fn tinted(&self, reading: &Reading) -> Result<RgbaImage> {
        let mut image = match &reading.map {
            Some(map) => self.document.image(map.image)?,
            None => RgbaImage::from_pixel(1, 1, reading.neutral()),
        };
        reading.tint.apply(&mut image);
        Ok(image)
    }

    fn patch(
        &self,
        reading: &Reading,
        sheet: &Sheet,
        new_uvs: &[Uv],
        heights: &[Fx],
    ) -> Result<Patch> {
        let parts = || reading.parts.iter().map(|&part| &self.geometry.parts[part]);
        let is_tinted = reading.content == Content::BaseColor
            && parts().any(|part| self.geometry.is_tinted(part));
        let lookup = reading.map.as_ref().map(|map| &map.lookup);
        let reframed = lookup.filter(|old| {
            reading.content == Content::Normals && !old.coincides_with(&sheet.lookup)
        });
        let mut patch = Patch::default();
        let mut add = |part: &Part| -> Result<()> {
            let (first, vertices) = (patch.new_uvs.len(), || part.vertices.clone());
            let triangles = self.geometry.triangles_within(part);
            patch.triangles.extend(triangles.map(|corners| corners.map(|at| (first + at) as u32)));
            patch.new_uvs.extend(&new_uvs[vertices()]);
            patch.heights.extend(heights.get(vertices()).unwrap_or_default());
            let old_uvs =
                lookup.map(|lookup| part.uvs(&self.document, lookup)).transpose()?.flatten();
            for (vertex, uv) in old_uvs.into_iter().flatten().enumerate() {
                patch.old_uvs.push(
                    Vec2::from_f32(uv).with_context(|| format!("the UV of vertex {vertex}"))?,
                );
            }
            patch.old_uvs.resize(patch.new_uvs.len(), Vec2::ZERO);
            if is_tinted {
                patch
                    .colors
                    .extend(self.geometry.colors[vertices()].iter().copied().map(Vec4::from));
            }
            if let Some(old) = reframed {
                patch.old_frames.extend(self.present_frames(part, old)?);
                patch.new_frames.extend(self.future_frames(part, &sheet.lookup)?);
            }
            Ok(())
        };
        parts().try_for_each(|part| add(part).with_context(|| part.place()))?;
        Ok(patch)
    }
}

fn options_for(reading: &Reading, sheet: &Sheet, is_same_size: bool) -> TransferOptions {
    let mut options = TransferOptions::new();
    options.supersample = false;
    if let Some(MaterialMap { lookup, .. }) = &reading.map {
        [options.wrap_u, options.wrap_v] = lookup.wrap();
        // A texel that falls on an old one is a copy of it.
        options.nearest =
            lookup.is_nearest() || (is_same_size && lookup.coincides_with(&sheet.lookup));
        options.supersample = !options.nearest;
    }
    options
}
