//! The images that a stroke file's decals name, each read and prepared once.

use std::collections::HashMap;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageReader};
use sinew::image::{Image, PixelFormat};
use sinew::paint::{DecalImage, decal_image_len};

use crate::files;
use crate::limits::{Limit, MODEL_BYTES};
use crate::model::decode_image;

const PIXELS: Limit = Limit { most: 2 * 4096 * 4096, of: "pixels of decal images" };

/// One of the [`Images`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ImageId(usize);

pub struct Images {
    folder: PathBuf,
    by_name: HashMap<String, ImageId>,
    prepared: Vec<Vec<u32>>,
    pixel_count: usize,
}

impl Images {
    pub fn beside(stroke_file: &Path) -> Self {
        let folder = stroke_file.parent().map(Path::to_owned).unwrap_or_default();
        Self { folder, by_name: HashMap::new(), prepared: Vec::new(), pixel_count: 0 }
    }

    pub fn load(&mut self, name: String) -> Result<ImageId> {
        if let Some(&known) = self.by_name.get(&name) {
            return Ok(known);
        }
        let path = self.folder.join(&name);
        let bytes = files::read(&path, MODEL_BYTES)?;
        let words = self.prepare(&bytes).with_context(|| path.display().to_string())?;
        self.prepared.push(words);
        Ok(*self.by_name.entry(name).or_insert(ImageId(self.prepared.len() - 1)))
    }

    fn prepare(&mut self, bytes: &[u8]) -> Result<Vec<u32>> {
        let mut image = DynamicImage::from(decode_image(bytes)?);
        self.pixel_count += image.width() as usize * image.height() as usize;
        PIXELS.check(self.pixel_count)?;
        // A camera stores its picture on its side, and says so.
        let mut decoder =
            ImageReader::new(Cursor::new(bytes)).with_guessed_format()?.into_decoder()?;
        image.apply_orientation(decoder.orientation().unwrap_or(Orientation::NoTransforms));

        let (width, height) = (image.width(), image.height());
        let mut words = vec![0; decal_image_len(width, height)];
        let pixels = Image::packed(image.as_bytes(), width, height, PixelFormat::Rgba8)?;
        DecalImage::build(&pixels, &mut words)?;
        Ok(words)
    }

    pub fn get(&self, ImageId(index): ImageId) -> Result<DecalImage<'_>> {
        Ok(DecalImage::new(&self.prepared[index])?)
    }

    /// The memory that they take.
    pub fn bytes(&self) -> usize {
        self.prepared.iter().map(|words| size_of_val(&words[..])).sum()
    }
}
