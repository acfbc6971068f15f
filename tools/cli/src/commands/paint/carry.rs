//! What a model's materials show in one slot, as one map over the atlas.

use std::collections::BTreeMap;

use anyhow::Result;
use image::{Rgba, RgbaImage};
use serde_json::{Value, json};
use sinew::image::{Band, Image, ImageMut, PixelFormat};
use sinew::math::{FloatEdge, Vec2};
use sinew::paint::{self, Map, TransferMesh};

use crate::commands::unwrap::{Atlas, tinted, transfer_options};
use crate::model::{Model, Needs, Part, Slot};

/// The maps that the skinned parts have in a slot.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Holding {
    Nothing,
    /// One map that all of them read through the atlas, at full strength.
    OneOnAtlas,
    Others,
}

/// A part's reference to its map in a slot, which may be null, and the factor on each channel.
fn reference<'a>(model: &'a Model, part: &Part, slot: Slot) -> (&'a Value, [f32; 4]) {
    let material =
        part.material.index.map_or(&Value::Null, |index| &model.document.json["materials"][index]);
    let (pbr, specular) =
        (&material["pbrMetallicRoughness"], &material["extensions"]["KHR_materials_specular"]);
    let factor = |given: &Value| given.as_f64().unwrap_or(1.0) as f32;
    match slot {
        Slot::BaseColor => (&pbr["baseColorTexture"], part.material.base_color),
        Slot::MetallicRoughness => {
            (&pbr["metallicRoughnessTexture"], [1.0, part.material.roughness, 1.0, 1.0])
        }
        Slot::Normal => (&material["normalTexture"], [1.0; 4]),
        _ => (&specular["specularTexture"], [1.0, 1.0, 1.0, factor(&specular["specularFactor"])]),
    }
}

pub fn holding(model: &Model, slot: Slot) -> Holding {
    let references: Vec<_> =
        model.geometry.parts.iter().map(|part| reference(model, part, slot)).collect();
    let is_plain = |&(map, factors): &(&Value, [f32; 4])| {
        let on_atlas = map["texCoord"].as_u64().unwrap_or(0) == 0 && map["extensions"].is_null();
        on_atlas && factors == [1.0; 4] && map["index"] == references[0].0["index"]
    };
    if references.iter().all(|(map, _)| map.is_null()) {
        Holding::Nothing
    } else if references.iter().all(is_plain) {
        Holding::OneOnAtlas
    } else {
        Holding::Others
    }
}

pub fn size_on_atlas(model: &Model, slot: Slot) -> Result<Option<[u32; 2]>> {
    Ok(model.map(slot)?.map(|map| map.dimensions().into()))
}

/// The slot's maps times their factors, moved onto the atlas if they are not there.
pub fn onto_atlas(
    model: &Model,
    atlas: &Atlas,
    slot: Slot,
    [width, height]: [u32; 2],
) -> Result<RgbaImage> {
    let holding = holding(model, slot);
    if holding == Holding::OneOnAtlas
        && let Some(map) = model.map(slot)?.filter(|map| map.dimensions() == (width, height))
    {
        return Ok(map);
    }
    if slot == Slot::Normal && holding != Holding::OneOnAtlas {
        // Normals under other UVs are in other tangent frames.
        return Ok(RgbaImage::from_pixel(width, height, Rgba(Map::FLAT_NORMAL.to_array())));
    }
    let source =
        if holding == Holding::Nothing { None } else { Some(seen_as_base_color(model, slot)?) };
    let images = source.as_ref().map(Model::base_color_images).transpose()?.unwrap_or_default();
    let seen = &source.as_ref().unwrap_or(model).geometry;
    let old_uvs: Vec<Vec2> =
        seen.uvs.iter().map(|&uv| Vec2::from_f32(uv)).collect::<sinew::Result<_>>()?;

    let mut by_material = BTreeMap::new();
    for (part, seen_part) in model.geometry.parts.iter().zip(&seen.parts) {
        let group = by_material.entry(part.material.index).or_insert((
            part,
            &seen_part.material,
            Vec::new(),
        ));
        group.2.extend_from_slice(&seen.triangles[part.triangles.clone()]);
    }
    let (mut map, mut written) = (None, vec![0; width as usize * height as usize]);
    for (part, material, triangles) in by_material.values() {
        let image = material.image.and_then(|index| images.get(&index));
        let old = if slot == Slot::BaseColor {
            tinted(&part.material, image)
        } else {
            scaled(image, reference(model, part, slot).1)
        };
        // Tiles that no triangle reaches keep this first colour.
        let map = map.get_or_insert_with(|| RgbaImage::from_pixel(width, height, old[(0, 0)]));
        let old = Image::packed(&old, old.width(), old.height(), PixelFormat::Rgba8)?;
        let mesh = TransferMesh::new(&old_uvs, &atlas.uvs, triangles)?;
        let mut options = transfer_options(material);
        options.supersample &= image.is_some();
        paint::transfer_texture(&old, &mesh, &options, &mut written, &mut whole(map)?)?;
    }
    let (mut map, joints) = (map.unwrap_or_default(), 0..model.skeleton.joint_count() as u16);
    paint::pad_charts(atlas.layout, joints.clone(), &mut written, &mut whole(&mut map)?)?;
    paint::fill_gutters(atlas.layout, joints, &mut whole(&mut map)?)?;
    Ok(map)
}

fn whole(map: &mut RgbaImage) -> Result<Band<'_>> {
    let (width, height) = map.dimensions();
    Ok(Band::whole(ImageMut::packed(map, width, height, PixelFormat::Rgba8)?))
}

/// The model with the slot's maps as base colours, so that reading it gives their UVs and samplers.
fn seen_as_base_color(model: &Model, slot: Slot) -> Result<Model> {
    let mut document = model.document.clone();
    for part in &model.geometry.parts {
        if let Some(index) = part.material.index {
            let (map, _) = reference(model, part, slot);
            document.json["materials"][index] = if map.is_null() {
                json!({})
            } else {
                json!({"pbrMetallicRoughness": {"baseColorTexture": map}})
            };
        }
    }
    Model::from_bytes(&document.into_glb()?, Needs::Skeleton)
}

/// A map of linear levels, or plain white, times its factors.
fn scaled(map: Option<&RgbaImage>, factors: [f32; 4]) -> RgbaImage {
    let mut map = map.cloned().unwrap_or_else(|| RgbaImage::from_pixel(1, 1, Rgba([u8::MAX; 4])));
    for (level, factor) in map.iter_mut().zip(factors.iter().cycle()) {
        *level = (f32::from(*level) * factor).round() as u8;
    }
    map
}
