//! Every material's base colour, gathered into one map over the atlas.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use image::{Rgba, RgbaImage};
use rayon::prelude::*;
use sinew::Stream;
use sinew::atlas::{self, Layout};
use sinew::image::{Band, Image, ImageMut, PixelFormat};
use sinew::math::{FloatEdge, Fx, Vec2, Vec3};
use sinew::paint::{self, TransferMesh, TransferOptions};

use super::Split;
use crate::model::{Material, Model};
use crate::progress;

/// Enough bands to keep every core busy, since tiles differ in cost.
const BANDS: u32 = 32;
/// What shows in the tiles of joints that own no surface.
const UNUSED: Rgba<u8> = Rgba([128, 128, 128, 255]);

pub(super) fn transferred(
    model: &Model,
    split: &Split,
    layout: Layout,
    size: u32,
) -> Result<RgbaImage> {
    let (old_uvs, heights) = (old_uvs(model, split)?, heights(model, split)?);
    let new_uvs = Stream::of_field(&split.vertices, |vertex| &vertex.uv).context("no UVs")?;
    let images = model.base_color_images()?;
    let mut albedo = RgbaImage::from_pixel(size, size, UNUSED);
    let mut written = vec![0; size as usize * size as usize];

    let (by_material, rows) = (by_material(model, split), size.div_ceil(BANDS) as usize);
    let bar = progress::bar("transferring", by_material.len() * (size as usize).div_ceil(rows));
    for (material, triangles) in by_material.values() {
        let old = tinted(material, material.image.map(|index| &images[&index]));
        let old = Image::packed(&old, old.width(), old.height(), PixelFormat::Rgba8)?;
        let mesh = TransferMesh::new(&old_uvs, new_uvs, triangles)?.with_heights(&heights)?;
        let (options, texels) = (transfer_options(material), rows * size as usize);
        let bands = albedo.par_chunks_mut(4 * texels).zip(written.par_chunks_mut(texels));
        bands.enumerate().try_for_each(|(index, (bytes, written))| {
            let pixels =
                ImageMut::packed(bytes, size, written.len() as u32 / size, PixelFormat::Rgba8)?;
            let mut band = Band::new(pixels, (index * rows) as u32, size)?;
            paint::transfer_texture(&old, &mesh, &options, written, &mut band).map(|()| bar.inc(1))
        })?;
    }

    let mut whole = Band::whole(ImageMut::packed(&mut albedo, size, size, PixelFormat::Rgba8)?);
    let joints = 0..split.cylinders.len() as u16;
    paint::pad_charts(layout, joints.clone(), &mut written, &mut whole)?;
    paint::fill_gutters(layout, joints, &mut whole)?;
    Ok(albedo)
}

fn old_uvs(model: &Model, split: &Split) -> Result<Vec<Vec2>> {
    let convert = |(vertex, &uv): (usize, &[f32; 2])| {
        Vec2::from_f32(uv).with_context(|| format!("the UV of vertex {vertex}"))
    };
    let old: Vec<Vec2> =
        model.geometry.uvs.iter().enumerate().map(convert).collect::<Result<_>>()?;
    let mut carried = vec![Vec2::ZERO; split.vertices.len()];
    atlas::carry_vec2(&split.vertices, &old, &mut carried)?;
    Ok(carried)
}

/// Each vertex's distance from its axis, so that the outer of two overlapping parts shows.
fn heights(model: &Model, split: &Split) -> Result<Vec<Fx>> {
    let mut positions = vec![Vec3::ZERO; split.vertices.len()];
    atlas::carry_vec3(&split.vertices, &model.geometry.positions, &mut positions)?;
    let cylinders = split.vertices.iter().map(|vertex| &split.cylinders[usize::from(vertex.joint)]);
    cylinders.zip(positions).map(|(cylinder, at)| Ok(cylinder.distance(at)?)).collect()
}

/// Each material with its triangles, by its index in the file.
type ByMaterial<'a> = BTreeMap<Option<usize>, (&'a Material, Vec<[u32; 3]>)>;

fn by_material<'a>(model: &'a Model, split: &Split) -> ByMaterial<'a> {
    let (parts, mut groups) = (&model.geometry.parts, ByMaterial::new());
    for (&triangle, &source) in split.triangles.iter().zip(&split.source_triangles) {
        let material =
            &parts[parts.partition_point(|part| part.triangles.end <= source as usize)].material;
        groups.entry(material.index).or_insert((material, Vec::new())).1.push(triangle);
    }
    groups
}

pub fn transfer_options(material: &Material) -> TransferOptions {
    let mut options = TransferOptions::new();
    [options.wrap_u, options.wrap_v] = material.wrap;
    options.supersample = material.image.is_some();
    options
}

/// A material's map, or plain white, times its factor. glTF multiplies them in linear light.
pub fn tinted(material: &Material, map: Option<&RgbaImage>) -> RgbaImage {
    let to_linear = |c: f32| if c <= 0.04045 { c / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) };
    let to_srgb =
        |c: f32| if c <= 0.003_130_8 { c * 12.92 } else { 1.055 * c.powf(1.0 / 2.4) - 0.055 };
    let tables: [[u8; 256]; 4] = std::array::from_fn(|channel| {
        std::array::from_fn(|level| {
            let (level, factor) = (level as f32 / 255.0, material.base_color[channel]);
            let product =
                if channel == 3 { level * factor } else { to_srgb(to_linear(level) * factor) };
            (255.0 * product).round() as u8
        })
    });
    let mut map = map.cloned().unwrap_or_else(|| RgbaImage::from_pixel(1, 1, Rgba([u8::MAX; 4])));
    for Rgba(texel) in map.pixels_mut() {
        texel
            .iter_mut()
            .zip(&tables)
            .for_each(|(level, table)| *level = table[usize::from(*level)]);
    }
    map
}
