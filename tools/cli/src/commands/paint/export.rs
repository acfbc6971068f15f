//! The PNG files of `--maps`.

use std::io::Cursor;

use anyhow::{Context, Result};
use image::{DynamicImage, GrayImage, ImageFormat, RgbImage};

use super::job::baked;
use super::layout::Chosen;
use super::planes::Plane;
use super::strokes::Quantity;
use crate::model::{Model, Sheet, Slot};

/// Each quantity of each sheet, with its file's name: `albedo.png`, then `albedo-2.png` and so on.
pub fn pngs(model: &Model, chosen: &Chosen) -> Result<Vec<(String, Vec<u8>)>> {
    let mut files = Vec::new();
    for (sheet, number) in chosen.sheets.iter().zip(1..) {
        for quantity in Quantity::ALL {
            let mut png = Cursor::new(Vec::new());
            picture(model, chosen, sheet, quantity)?.write_to(&mut png, ImageFormat::Png)?;
            let suffix = if number == 1 { String::new() } else { format!("-{number}") };
            files.push((format!("{}{suffix}.png", quantity.key()), png.into_inner()));
        }
    }
    Ok(files)
}

fn picture(
    model: &Model,
    chosen: &Chosen,
    sheet: &Sheet,
    quantity: Quantity,
) -> Result<DynamicImage> {
    let takes = |&part: &usize| model.geometry.parts[part].material.takes(Slot::SpecularGlossiness);
    let slot = match quantity {
        Quantity::Albedo => Slot::BaseColor,
        Quantity::Normal => Slot::Normal,
        _ if sheet.parts.iter().all(takes) => Slot::SpecularGlossiness,
        Quantity::Specular => Slot::Specular,
        Quantity::Gloss => Slot::MetallicRoughness,
    };
    let size @ [width, height] = chosen.map_size(model, sheet, slot)?;
    let map = baked(model, chosen, sheet, slot, size)?;
    let plane = Plane::all_of(slot, false).into_iter().find(|plane| plane.quantity == quantity);
    let picture = plane.and_then(|plane| match plane.texel_size() {
        1 => GrayImage::from_raw(width, height, plane.read(&map)).map(Into::into),
        3 => RgbImage::from_raw(width, height, plane.read(&map)).map(Into::into),
        _ if map.pixels().all(|texel| texel[3] == u8::MAX) => {
            Some(DynamicImage::from(map).into_rgb8().into())
        }
        _ => Some(map.into()),
    });
    picture.context("the slot does not hold it")
}
