//! The maps that a model's materials read, each stored once.

use anyhow::{Context, Result};
use image::imageops::{FilterType, resize};
use sinew::asset::format;
use sinew::asset::{Item, NO_TEXTURE};

use super::container::{Sections, distinct, padded};
use super::{Maps, Recipe};
use crate::model::{Alpha, Document, Lookup, Material, Slot};

/// The formats as the file numbers them.
const RGB8: u32 = 1;
const RGBA8: u32 = 2;

pub struct Textures<'a> {
    recipe: &'a Recipe,
    /// The file's image for each texture, and whether any material uses its alpha.
    images: Vec<(usize, bool)>,
    /// Whether a map was left out since it lies on other UVs than its base colour.
    has_stray_maps: bool,
}

impl<'a> Textures<'a> {
    pub fn new(recipe: &'a Recipe) -> Self {
        Self { recipe, images: Vec::new(), has_stray_maps: false }
    }

    /// The index that a material's map will have, or `NO_TEXTURE`.
    pub fn claim(&mut self, material: &Material, slot: Slot) -> u32 {
        let is_color = slot == Slot::BaseColor;
        let is_wanted =
            self.recipe.maps == Maps::All || (self.recipe.maps == Maps::Color && is_color);
        let Some(map) = material.map(slot).filter(|_| is_wanted) else { return NO_TEXTURE };
        let plain = Lookup::default();
        if !map.lookup.coincides_with(material.map(Slot::BaseColor).map_or(&plain, |it| &it.lookup))
        {
            self.has_stray_maps = true;
            return NO_TEXTURE;
        }
        let found = self.images.iter().position(|&(image, _)| image == map.image);
        let index = found.unwrap_or_else(|| {
            self.images.push((map.image, false));
            self.images.len() - 1
        });
        self.images[index].1 |= is_color && material.alpha != Alpha::Opaque;
        index as u32
    }

    pub fn add_to(
        self,
        sections: &mut Sections,
        document: &Document,
        notes: &mut Vec<String>,
    ) -> Result<()> {
        const ADVICE: &str = "`--textures none` leaves the maps out";
        if self.has_stray_maps {
            notes.push("maps that lie on other UVs than the base colour's are left out".into());
        }
        document.check_images(&self.images.iter().map(|it| it.0).collect()).context(ADVICE)?;
        for (index, &(image, has_alpha)) in self.images.iter().enumerate() {
            let mut image = document.image(image).context(ADVICE)?;
            let longer = image.width().max(image.height());
            if let Some(side) = self.recipe.map_size.filter(|&side| side < longer) {
                let shrunk = |length: u32| (length * side / longer).max(1);
                let (width, height) = (shrunk(image.width()), shrunk(image.height()));
                image = resize(&image, width, height, FilterType::Triangle);
            }
            let header = [image.width(), image.height(), if has_alpha { RGBA8 } else { RGB8 }];
            let pixels = match has_alpha {
                true => image.into_raw(),
                false => image::DynamicImage::from(image).into_rgb8().into_raw(),
            };
            sections.add(format::TEXTURE, index, header.into_iter().chain(padded(&pixels)))?;
        }
        let name = |&(image, _): &(usize, bool)| {
            let own = document.json["images"][image]["name"].as_str().filter(|it| !it.is_empty());
            own.map_or_else(|| format!("image{image}"), str::to_owned)
        };
        sections.add_names(Item::Texture, &distinct(self.images.iter().map(name)))
    }
}
