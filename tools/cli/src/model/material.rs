//! Materials and their maps.

use std::collections::BTreeMap;
use std::io::Cursor;

use anyhow::{Context, Result};
use glam::{DAffine2, DVec2};
use image::{DynamicImage, ImageFormat, ImageReader, RgbaImage};
use serde_json::{Value, json};
use sinew::image::Wrap;

use super::document::remove;
use super::{Document, Model};
use crate::limits::{IMAGE_SIDE, TEXELS};

const CLAMP_TO_EDGE: u64 = 33071;
const MIRRORED_REPEAT: u64 = 33648;

/// What the program uses of a material.
#[derive(Clone, Debug)]
pub struct Material {
    /// Its index in the file.
    pub index: Option<usize>,
    /// Linear, as in the file.
    pub base_color: [f32; 4],
    /// Linear; black if a map shapes it.
    pub emission: [f32; 3],
    pub roughness: f32,
    /// The base colour map, for [`Document::image`].
    pub image: Option<usize>,
    /// What lies past its edges along u and along v.
    pub wrap: [Wrap; 2],
    /// The alpha below which the surface is cut away; 0 if it is opaque.
    pub alpha_cutoff: f32,
    pub(super) uv_set: u64,
    pub(super) uv_transform: DAffine2,
}

impl Material {
    pub(super) fn read(document: &Document, index: Option<usize>) -> Result<Self> {
        let material: gltf::json::Material =
            index.map(|index| document.get("materials", index)).transpose()?.unwrap_or_default();
        let json = index.map_or(&Value::Null, |index| &document.json["materials"][index]);
        let map = &json["pbrMetallicRoughness"]["baseColorTexture"];
        let (texture, moved) = (
            element(document, "textures", &map["index"]),
            &map["extensions"]["KHR_texture_transform"],
        );
        let wraps = ["wrapS", "wrapT"]
            .map(|axis| &element(document, "samplers", &texture["sampler"])[axis]);
        let pair = |value: &Value, default| {
            DVec2::from([0, 1].map(|axis| value[axis].as_f64().unwrap_or(default)))
        };
        let turn = -moved["rotation"].as_f64().unwrap_or(0.0);
        Ok(Self {
            index,
            base_color: material.pbr_metallic_roughness.base_color_factor.0,
            emission: if material.emissive_texture.is_some() {
                [0.0; 3]
            } else {
                material.emissive_factor.0
            },
            roughness: material.pbr_metallic_roughness.roughness_factor.0,
            image: texture["source"].as_u64().map(|image| image as usize),
            wrap: wraps.map(|wrap| match wrap.as_u64() {
                Some(CLAMP_TO_EDGE) => Wrap::Clamp,
                Some(MIRRORED_REPEAT) => Wrap::Mirror,
                _ => Wrap::Repeat,
            }),
            alpha_cutoff: match json["alphaMode"].as_str() {
                Some("MASK" | "BLEND") => material.alpha_cutoff.map_or(0.5, |cutoff| cutoff.0),
                _ => 0.0,
            },
            uv_set: moved["texCoord"].as_u64().or(map["texCoord"].as_u64()).unwrap_or(0),
            uv_transform: DAffine2::from_scale_angle_translation(
                pair(&moved["scale"], 1.0),
                turn,
                pair(&moved["offset"], 0.0),
            ),
        })
    }
}

/// The element of a list that `index` names, or null.
fn element<'a>(document: &'a Document, list: &str, index: &Value) -> &'a Value {
    index.as_u64().map_or(&Value::Null, |index| &document.json[list][index as usize])
}

/// A map's place in a material.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    /// sRGB.
    BaseColor,
    /// Roughness in green, metalness in blue.
    MetallicRoughness,
    Normal,
    /// Specular strength in alpha (`KHR_materials_specular`).
    Specular,
}

impl Slot {
    /// The objects that lead to the map, its key, and the factors that would scale it.
    fn place(self) -> (&'static [&'static str], &'static str, &'static [&'static str]) {
        match self {
            Self::BaseColor => {
                (&["pbrMetallicRoughness"], "baseColorTexture", &["baseColorFactor"])
            }
            Self::MetallicRoughness => {
                (&["pbrMetallicRoughness"], "metallicRoughnessTexture", &["roughnessFactor"])
            }
            Self::Normal => (&[], "normalTexture", &[]),
            Self::Specular => {
                (&["extensions", "KHR_materials_specular"], "specularTexture", &["specularFactor"])
            }
        }
    }
}

impl Document {
    fn image_reader(&self, index: usize) -> Result<ImageReader<Cursor<&[u8]>>> {
        let view = self.json["images"][index]["bufferView"].as_u64().context("it has no data")?;
        Ok(ImageReader::new(Cursor::new(self.view(view as usize)?)).with_guessed_format()?)
    }

    fn texel_count(&self, index: usize) -> Result<u64> {
        let (width, height) = self.image_reader(index)?.into_dimensions()?;
        IMAGE_SIDE.check(width.max(height)).map(|()| u64::from(width) * u64::from(height))
    }

    /// Decodes a PNG or JPEG image.
    pub fn image(&self, index: usize) -> Result<RgbaImage> {
        let decode = || -> Result<_> {
            self.texel_count(index)?;
            Ok(self.image_reader(index)?.decode()?.into_rgba8())
        };
        decode().with_context(|| format!("image {index}"))
    }

    /// Adds an image as a PNG with a texture that clamps and filters it, and returns the texture.
    pub fn add_texture(&mut self, image: &DynamicImage) -> Result<usize> {
        let mut png = Cursor::new(Vec::new());
        image.write_to(&mut png, ImageFormat::Png)?;
        let view = self.add_view(png.into_inner(), json!({}));
        let source = self.push("images", json!({"bufferView": view, "mimeType": "image/png"}));
        let sampler = json!({"magFilter": 9729, "minFilter": 9987, "wrapS": CLAMP_TO_EDGE, "wrapT": CLAMP_TO_EDGE});
        let sampler = self.find_or_push("samplers", sampler);
        Ok(self.push("textures", json!({"source": source, "sampler": sampler})))
    }
}

impl Model {
    /// The base colour maps of every part and prop, by [`Material::image`].
    pub fn base_color_images(&self) -> Result<BTreeMap<usize, RgbaImage>> {
        let parts = self.geometry.parts.iter().chain(&self.props.parts);
        let indices: std::collections::BTreeSet<usize> =
            parts.filter_map(|part| part.material.image).collect();
        let count = |&index: &usize| {
            self.document.texel_count(index).with_context(|| format!("image {index}"))
        };
        TEXELS.check(indices.iter().map(count).sum::<Result<u64>>()?)?;
        indices.into_iter().map(|index| Ok((index, self.document.image(index)?))).collect()
    }

    /// The map that every skinned part reads from `slot` through `TEXCOORD_0`, if they share one.
    pub fn map(&self, slot: Slot) -> Result<Option<RgbaImage>> {
        let (path, key, _) = slot.place();
        let mut images = self.geometry.parts.iter().map(|part| {
            let material = &self.document.json["materials"][part.material.index?];
            let map = &path.iter().fold(material, |object, key| &object[key])[key];
            let source = element(&self.document, "textures", &map["index"])["source"].as_u64();
            source.filter(|_| map["texCoord"].as_u64().unwrap_or(0) == 0)
        });
        let shared =
            images.next().flatten().filter(|&first| images.all(|image| image == Some(first)));
        shared.map(|image| self.document.image(image as usize)).transpose()
    }

    /// Gives every skinned part one map in `slot`, read through `TEXCOORD_0` at full strength.
    pub fn set_map(&mut self, slot: Slot, image: impl Into<DynamicImage>) -> Result<()> {
        let texture = self.document.add_texture(&image.into())?;
        let (path, key, factors) = slot.place();
        if let ["extensions", name] = path {
            self.document.find_or_push("extensionsUsed", json!(name));
        }
        if slot == Slot::Normal {
            // Stored tangents belong to the UVs of the map that goes; viewers make new ones.
            for part in &self.geometry.parts {
                super::prune::fields(part.json_mut(&mut self.document), &mut |key, value| match (
                    key, value,
                ) {
                    ("targets", Value::Array(targets)) => {
                        targets.iter_mut().for_each(|target| drop(remove(target, "TANGENT")))
                    }
                    ("attributes", attributes) => drop(remove(attributes, "TANGENT")),
                    _ => {}
                });
            }
        }
        self.edit_materials(|material| {
            let owner = path.iter().fold(material, |object, key| object_at(object, key));
            owner[key] = json!({"index": texture});
            factors.iter().for_each(|factor| drop(remove(owner, factor)));
        })
    }

    /// Changes the material of every skinned part. Other meshes that share one keep it as it was.
    pub fn edit_materials(&mut self, edit: impl Fn(&mut Value)) -> Result<()> {
        for part in &mut self.geometry.parts {
            let default = json!({"pbrMetallicRoughness": {"metallicFactor": 0}});
            let mut material = part
                .material
                .index
                .map_or(default, |index| self.document.json["materials"][index].clone());
            edit(&mut material);
            let index = self.document.find_or_push("materials", material);
            part.json_mut(&mut self.document)["material"] = index.into();
            part.material = Material::read(&self.document, Some(index))?;
        }
        Ok(())
    }
}

/// The object under a key, made if it is not one.
pub(super) fn object_at<'a>(object: &'a mut Value, key: &str) -> &'a mut Value {
    if !object[key].is_object() {
        object[key] = json!({});
    }
    &mut object[key]
}
