//! Materials, and where each workflow keeps its maps.

use anyhow::Result;
use serde_json::Value;

use super::document::Document;
use super::lookup::MaterialMap;

const METALLIC_ROUGHNESS: &str = "/pbrMetallicRoughness";
const SPECULAR_GLOSSINESS: &str = "/extensions/KHR_materials_pbrSpecularGlossiness";
const SPECULAR: &str = "/extensions/KHR_materials_specular";
/// glTF's default for `alphaCutoff`.
const USUAL_CUTOFF: f32 = 0.5;

/// How a material says what light does on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Workflow {
    MetallicRoughness,
    /// `KHR_materials_pbrSpecularGlossiness`.
    SpecularGlossiness,
    /// `KHR_materials_unlit`.
    Unlit,
}

/// What the base colour's alpha means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Alpha {
    Opaque,
    /// The surface is cut away below this alpha.
    Mask(f32),
    Blend,
}

/// A map's place in a material.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    /// sRGB. It is the diffuse colour in the specular-glossiness workflow.
    BaseColor,
    /// Roughness in green, metalness in blue.
    MetallicRoughness,
    Normal,
    /// Specular strength in alpha (`KHR_materials_specular`).
    Specular,
    /// An sRGB specular colour, and glossiness in alpha.
    SpecularGlossiness,
    /// In red.
    Occlusion,
    /// sRGB.
    Emission,
}

/// A number or a colour in a material that multiplies some channels of a map.
#[derive(Clone, Copy)]
pub(super) struct Factor {
    pub key: &'static str,
    channels: &'static [usize],
    pub default: f32,
}

const fn factor(key: &'static str, channels: &'static [usize]) -> Factor {
    Factor { key, channels, default: 1.0 }
}

/// Where a slot is in a material's JSON.
pub(super) struct Place {
    /// A JSON pointer to the object that holds the map and its factors.
    pub owner: &'static str,
    pub key: &'static str,
    /// Those that a baked map takes in. The others, such as `metallicFactor`, stay in the material.
    pub factors: &'static [Factor],
}

impl Place {
    /// A JSON pointer to the map.
    pub fn path(&self) -> String {
        format!("{}/{}", self.owner, self.key)
    }

    /// What multiplies each channel, of the factors that are `wanted`.
    pub fn product(&self, material: &Value, wanted: impl Fn(&Factor) -> bool) -> [f32; 4] {
        let (owner, mut product) = (material.pointer(self.owner).unwrap_or(&Value::Null), [1.0; 4]);
        for factor in self.factors.iter().filter(|factor| wanted(factor)) {
            let given = &owner[factor.key];
            for (index, &channel) in factor.channels.iter().enumerate() {
                let level = given.as_f64().or(given[index].as_f64());
                product[channel] = level.map_or(factor.default, |level| level as f32);
            }
        }
        product
    }
}

impl Slot {
    const ALL: [Self; 7] = [
        Self::BaseColor,
        Self::MetallicRoughness,
        Self::Normal,
        Self::Specular,
        Self::SpecularGlossiness,
        Self::Occlusion,
        Self::Emission,
    ];

    pub(super) fn is_srgb(self) -> bool {
        matches!(self, Self::BaseColor | Self::SpecularGlossiness | Self::Emission)
    }

    /// Its place, if the workflow has one.
    pub(super) fn place(self, workflow: Workflow) -> Option<Place> {
        const RGB: &[usize] = &[0, 1, 2];
        const RGBA: &[usize] = &[0, 1, 2, 3];
        let (owner, key, factors): (_, _, &[Factor]) = match (self, workflow) {
            (Self::BaseColor, Workflow::SpecularGlossiness) => {
                (SPECULAR_GLOSSINESS, "diffuseTexture", &const { [factor("diffuseFactor", RGBA)] })
            }
            (Self::BaseColor, _) => (
                METALLIC_ROUGHNESS,
                "baseColorTexture",
                &const { [factor("baseColorFactor", RGBA)] },
            ),
            (_, Workflow::Unlit) => return None,
            (Self::MetallicRoughness, Workflow::MetallicRoughness) => (
                METALLIC_ROUGHNESS,
                "metallicRoughnessTexture",
                &const { [factor("roughnessFactor", &[1])] },
            ),
            (Self::Specular, Workflow::MetallicRoughness) => {
                (SPECULAR, "specularTexture", &const { [factor("specularFactor", &[3])] })
            }
            (Self::SpecularGlossiness, Workflow::SpecularGlossiness) => (
                SPECULAR_GLOSSINESS,
                "specularGlossinessTexture",
                &const { [factor("specularFactor", RGB), factor("glossinessFactor", &[3])] },
            ),
            (Self::MetallicRoughness | Self::Specular | Self::SpecularGlossiness, _) => {
                return None;
            }
            (Self::Normal, _) => ("", "normalTexture", &[]),
            (Self::Occlusion, _) => ("", "occlusionTexture", &[]),
            (Self::Emission, _) => (
                "",
                "emissiveTexture",
                &const { [Factor { default: 0.0, ..factor("emissiveFactor", RGB) }] },
            ),
        };
        Some(Place { owner, key, factors })
    }
}

/// What the program uses of a material.
#[derive(Clone, Debug)]
pub struct Material {
    /// Its index in the file.
    pub index: Option<usize>,
    pub workflow: Workflow,
    pub alpha: Alpha,
    pub is_double_sided: bool,
    /// Linear, as in the file.
    pub base_color: [f32; 4],
    /// Linear; black if a map shapes it.
    pub emission: [f32; 3],
    pub roughness: f32,
    maps: Vec<(Slot, MaterialMap)>,
}

impl Material {
    pub(super) fn read(document: &Document, index: Option<usize>) -> Result<Self> {
        let material: gltf::json::Material =
            index.map(|index| document.get("materials", index)).transpose()?.unwrap_or_default();
        let json = index.map_or(&Value::Null, |index| &document.json["materials"][index]);
        let has = |pointer| json.pointer(pointer).is_some_and(Value::is_object);
        let workflow = match (has("/extensions/KHR_materials_unlit"), has(SPECULAR_GLOSSINESS)) {
            (true, _) => Workflow::Unlit,
            (_, true) => Workflow::SpecularGlossiness,
            _ => Workflow::MetallicRoughness,
        };
        let factors = |slot: Slot| Some(slot.place(workflow)?.product(json, |_| true));
        let map = |slot: Slot| {
            let reference = json.pointer(&slot.place(workflow)?.path())?;
            Some((slot, MaterialMap::read(document, reference)?))
        };
        let glow = factors(Slot::Emission).filter(|_| material.emissive_texture.is_none());
        Ok(Self {
            index,
            workflow,
            alpha: match json["alphaMode"].as_str() {
                Some("MASK") => Alpha::Mask(material.alpha_cutoff.map_or(USUAL_CUTOFF, |at| at.0)),
                Some("BLEND") => Alpha::Blend,
                _ => Alpha::Opaque,
            },
            is_double_sided: material.double_sided,
            base_color: factors(Slot::BaseColor).unwrap_or([1.0; 4]),
            emission: glow.map_or([0.0; 3], |[red, green, blue, _]| [red, green, blue]),
            roughness: factors(Slot::SpecularGlossiness)
                .map_or(material.pbr_metallic_roughness.roughness_factor.0, |[.., glossiness]| {
                    1.0 - glossiness
                }),
            maps: Slot::ALL.into_iter().filter_map(map).collect(),
        })
    }

    /// Whether its workflow has a slot.
    pub fn takes(&self, slot: Slot) -> bool {
        slot.place(self.workflow).is_some()
    }

    pub fn map(&self, slot: Slot) -> Option<&MaterialMap> {
        self.maps.iter().find(|(held, _)| *held == slot).map(|(_, map)| map)
    }
}
