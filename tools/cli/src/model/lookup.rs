//! A material's reference to a map: which image, and how the surface finds its texels.

use glam::{DAffine2, DVec2};
use serde_json::{Value, json};
use sinew::image::Wrap;

use super::document::Document;
use super::json::{as_index, remove};

// A sampler's values, as OpenGL numbers them.
const NEAREST: u64 = 9728;
const LINEAR: u64 = 9729;
const NEAREST_MIPMAP_LINEAR: u64 = 9986;
const LINEAR_MIPMAP_LINEAR: u64 = 9987;
const CLAMP_TO_EDGE: u64 = 33071;
const MIRRORED_REPEAT: u64 = 33648;

const TRANSFORM: &str = "KHR_texture_transform";

/// The way from a vertex to a texel. The default is glTF's: `TEXCOORD_0`, repeating and filtered.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lookup {
    /// The n of `TEXCOORD_n`.
    pub uv_set: u64,
    /// The file's `KHR_texture_transform` without its `texCoord`, or null.
    transform: Value,
    /// The file's sampler, or null.
    pub(super) sampler: Value,
}

impl Lookup {
    /// How an atlas that the program made is read.
    pub(super) fn atlas(is_nearest: bool) -> Self {
        let (larger, smaller) = match is_nearest {
            true => (NEAREST, NEAREST_MIPMAP_LINEAR),
            false => (LINEAR, LINEAR_MIPMAP_LINEAR),
        };
        let sampler = json!({"magFilter": larger, "minFilter": smaller, "wrapS": CLAMP_TO_EDGE, "wrapT": CLAMP_TO_EDGE});
        Self { sampler, ..Self::default() }
    }

    /// From a vertex's UV to a place in the map.
    pub fn transform(&self) -> DAffine2 {
        let pair = |key: &str, default| {
            DVec2::from([0, 1].map(|axis| self.transform[key][axis].as_f64().unwrap_or(default)))
        };
        let angle = -self.transform["rotation"].as_f64().unwrap_or(0.0);
        DAffine2::from_scale_angle_translation(pair("scale", 1.0), angle, pair("offset", 0.0))
    }

    /// What lies past the map's edges along u and along v.
    pub fn wrap(&self) -> [Wrap; 2] {
        ["wrapS", "wrapT"].map(|axis| match self.sampler[axis].as_u64() {
            Some(CLAMP_TO_EDGE) => Wrap::Clamp,
            Some(MIRRORED_REPEAT) => Wrap::Mirror,
            _ => Wrap::Repeat,
        })
    }

    /// Whether texels show as squares, as in pixel art.
    pub fn is_nearest(&self) -> bool {
        self.sampler["magFilter"] == NEAREST
    }

    /// Whether both give each vertex the same place in a map.
    pub fn coincides_with(&self, other: &Self) -> bool {
        self.uv_set == other.uv_set && self.transform() == other.transform()
    }

    /// Points a material's reference at a texture that is read this way. Its strength stays.
    pub(super) fn write(&self, reference: &mut Value, texture: usize) {
        reference["index"] = texture.into();
        set_uv_set(reference, self.uv_set);
        let Some(fields) = reference.as_object_mut() else { return };
        let extensions = fields.shift_remove("extensions");
        let mut extensions =
            extensions.and_then(|all| all.as_object().cloned()).unwrap_or_default();
        extensions.shift_remove(TRANSFORM);
        if self.transform.is_object() {
            extensions.insert(TRANSFORM.into(), self.transform.clone());
        }
        if !extensions.is_empty() {
            fields.insert("extensions".into(), extensions.into());
        }
    }
}

/// The UV set that a material's reference reads.
pub(super) fn uv_set_of(reference: &Value) -> u64 {
    let overridden = reference["extensions"][TRANSFORM]["texCoord"].as_u64();
    overridden.or(reference["texCoord"].as_u64()).unwrap_or(0)
}

pub(super) fn set_uv_set(reference: &mut Value, uv_set: u64) {
    if let Some(transform) = reference.pointer_mut(&format!("/extensions/{TRANSFORM}")) {
        remove(transform, "texCoord");
    }
    match uv_set {
        0 => drop(remove(reference, "texCoord")),
        _ => reference["texCoord"] = uv_set.into(),
    }
}

/// A map that a material reads.
#[derive(Clone, Debug, PartialEq)]
pub struct MaterialMap {
    /// For [`Document::image`].
    pub image: usize,
    pub lookup: Lookup,
}

impl MaterialMap {
    /// What a material's reference leads to, if there is an image.
    pub(super) fn read(document: &Document, reference: &Value) -> Option<Self> {
        let texture = document.element("textures", &reference["index"]);
        // Those that can be decoded come first. Any other is refused by name when it is needed.
        let others = texture["extensions"].as_object().into_iter().flat_map(|all| all.values());
        let holders =
            [texture, &texture["extensions"]["EXT_texture_webp"]].into_iter().chain(others);
        let image = holders.filter_map(|holder| as_index(&holder["source"])).next()?;
        let mut transform = reference["extensions"][TRANSFORM].clone();
        remove(&mut transform, "texCoord");
        let sampler = document.element("samplers", &texture["sampler"]).clone();
        Some(Self { image, lookup: Lookup { uv_set: uv_set_of(reference), transform, sampler } })
    }
}

/// A JSON pointer to each reference in a material, its extensions included, that UVs look up.
pub(super) fn references_in(material: &Value) -> Vec<String> {
    let (mut found, mut waiting) = (Vec::new(), vec![(String::new(), material)]);
    while let Some((path, object)) = waiting.pop() {
        let fields = object.as_object().into_iter().flatten();
        for (key, value) in fields.filter(|(key, value)| *key != "extras" && value.is_object()) {
            let path = format!("{path}/{}", key.replace('~', "~0").replace('/', "~1"));
            match key.as_str() {
                // The view direction looks this one up.
                "matcapTexture" => {}
                key if key.ends_with("Texture") => found.push(path),
                _ => waiting.push((path, value)),
            }
        }
    }
    found
}

/// Whether the map at such a pointer holds normals in tangent space.
pub(super) fn holds_normals(path: &str) -> bool {
    path.ends_with("/normalTexture") || path.ends_with("NormalTexture")
}
