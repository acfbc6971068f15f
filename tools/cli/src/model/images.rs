//! The file's images, decoded and added.

use std::collections::BTreeSet;
use std::io::Cursor;

use anyhow::{Context, Result, bail, ensure};
use image::{DynamicImage, ImageFormat, ImageReader, RgbaImage};
use serde_json::json;

use super::document::Document;
use super::json::as_index;
use super::lookup::Lookup;
use crate::limits::{IMAGE_SIDE, TEXELS};

pub(super) const KTX2_MAGIC: &[u8] = b"\xabKTX 20";

/// An image without its alpha, if that is full everywhere.
pub(super) fn without_full_alpha(image: DynamicImage) -> DynamicImage {
    let is_opaque = |rgba: &RgbaImage| rgba.pixels().all(|texel| texel[3] == u8::MAX);
    if image.as_rgba8().is_some_and(is_opaque) { image.into_rgb8().into() } else { image }
}

fn reader(bytes: &[u8]) -> Result<ImageReader<Cursor<&[u8]>>> {
    const ADVICE: &str = "which is not decoded: use PNG, JPEG or WebP";
    ensure!(!bytes.starts_with(KTX2_MAGIC), "it is Basis KTX2 (KHR_texture_basisu), {ADVICE}");
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    match reader.format() {
        Some(ImageFormat::Avif) => bail!("it is AVIF (EXT_texture_avif), {ADVICE}"),
        Some(ImageFormat::Dds) => bail!("it is DDS (MSFT_texture_dds), {ADVICE}"),
        _ => Ok(reader),
    }
}

fn size_of_image(bytes: &[u8]) -> Result<[u32; 2]> {
    let (width, height) = reader(bytes)?.into_dimensions()?;
    IMAGE_SIDE.check(width.max(height)).map(|()| [width, height])
}

/// Decodes a PNG, JPEG or WebP image that is within the limits.
pub fn decode_image(bytes: &[u8]) -> Result<RgbaImage> {
    size_of_image(bytes)?;
    Ok(reader(bytes)?.decode()?.into_rgba8())
}

impl Document {
    fn with_image<T>(&self, index: usize, read: fn(&[u8]) -> Result<T>) -> Result<T> {
        if let Some(why) = self.absent_images.get(&index) {
            bail!("image {index}: {why}");
        }
        let view = as_index(&self.json["images"][index]["bufferView"]).context("it has no data");
        view.and_then(|view| read(self.view(view)?)).with_context(|| format!("image {index}"))
    }

    /// An image's width and height, from its header.
    pub fn image_size(&self, index: usize) -> Result<[u32; 2]> {
        self.with_image(index, size_of_image)
    }

    /// Refuses images that are too large together, before any is decoded.
    pub fn check_images(&self, indices: &BTreeSet<usize>) -> Result<()> {
        let texels =
            |&index: &usize| Ok(self.image_size(index)?.map(u64::from).iter().product::<u64>());
        TEXELS.check(indices.iter().map(texels).sum::<Result<u64>>()?)
    }

    pub fn image(&self, index: usize) -> Result<RgbaImage> {
        self.with_image(index, decode_image)
    }

    /// Adds an image as a PNG with a texture that clamps and filters it, and returns the texture.
    pub fn add_texture(&mut self, image: &DynamicImage) -> Result<usize> {
        self.add_texture_for(image, &Lookup::atlas(false))
    }

    /// The same with the sampler of a lookup.
    pub(super) fn add_texture_for(
        &mut self,
        image: &DynamicImage,
        lookup: &Lookup,
    ) -> Result<usize> {
        let mut png = Cursor::new(Vec::new());
        image.write_to(&mut png, ImageFormat::Png)?;
        let view = self.add_view(png.into_inner(), json!({}));
        let source = self.push("images", json!({"bufferView": view, "mimeType": "image/png"}));
        let mut texture = json!({"source": source});
        if lookup.sampler.is_object() {
            texture["sampler"] = self.find_or_push("samplers", lookup.sampler.clone()).into();
        }
        Ok(self.push("textures", texture))
    }
}
