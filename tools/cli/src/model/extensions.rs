//! What the program knows of each glTF extension. One that is not in [`KNOWN`] is named to the user.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use serde_json::Value;

use self::Support::{Compression, Partial, Unaffected, Understood};
use super::json::{elements, fields, remove};

/// Work that an extension can be at odds with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Job {
    Drawing,
    Unwrapping,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Support {
    /// Read, and kept in step with every edit.
    Understood,
    /// No edit touches what it says.
    Unaffected,
    /// Geometry in a form that is not read: refused if required, and otherwise dropped with a note.
    Compression,
    /// Understood or unaffected, but for this gap in one job, which gets a note.
    Partial(Job, &'static str),
}

struct Extension {
    name: &'static str,
    support: Support,
    /// Whether it refers to textures, images or accessors in a way that pruning would not see.
    hides_references: bool,
}

const fn plain(name: &'static str, support: Support) -> Extension {
    Extension { name, support, hides_references: false }
}

const fn with_references(name: &'static str, support: Support) -> Extension {
    Extension { name, support, hides_references: true }
}

const KNOWN: &[Extension] = &[
    plain("KHR_animation_pointer", Understood),
    plain("KHR_mesh_quantization", Understood),
    plain("KHR_texture_transform", Understood),
    plain("EXT_texture_webp", Understood),
    plain("KHR_materials_pbrSpecularGlossiness", Understood),
    plain("KHR_materials_unlit", Understood),
    plain("KHR_materials_variants", Understood),
    with_references("VRM", Understood),
    // Their maps follow an unwrap like any other.
    plain("KHR_materials_clearcoat", Understood),
    plain("KHR_materials_diffuse_transmission", Understood),
    plain("KHR_materials_iridescence", Understood),
    plain("KHR_materials_sheen", Understood),
    plain("KHR_materials_specular", Understood),
    plain("KHR_materials_transmission", Understood),
    plain("KHR_materials_volume", Understood),
    // A fallback image is read in their place. With none, decoding is refused by name.
    plain("KHR_texture_basisu", Understood),
    plain("EXT_texture_avif", Understood),
    plain("MSFT_texture_dds", Understood),
    plain("KHR_lights_punctual", Unaffected),
    plain("KHR_materials_dispersion", Unaffected),
    plain("KHR_materials_emissive_strength", Unaffected),
    plain("KHR_materials_ior", Unaffected),
    plain("KHR_xmp", Unaffected),
    plain("KHR_xmp_json_ld", Unaffected),
    plain("EXT_lights_ies", Unaffected),
    with_references("EXT_lights_image_based", Unaffected),
    plain("VRMC_node_constraint", Unaffected),
    plain("VRMC_springBone", Unaffected),
    plain("KHR_draco_mesh_compression", Compression),
    plain("KHR_meshopt_compression", Compression),
    plain("EXT_meshopt_compression", Compression),
    plain("EXT_mesh_gpu_instancing", Partial(Job::Drawing, "each mesh is drawn once, at its node")),
    plain("KHR_node_visibility", Partial(Job::Drawing, "hidden nodes are drawn too")),
    plain(
        "KHR_materials_anisotropy",
        Partial(
            Job::Unwrapping,
            "its direction follows the UVs, so it may rotate with the new ones",
        ),
    ),
    plain(
        "VRMC_materials_mtoon",
        Partial(Job::Unwrapping, "any UV animation in it was made for the old UVs"),
    ),
    with_references(
        "VRMC_vrm",
        Partial(Job::Unwrapping, "expressions that shift UVs or set colours keep their old values"),
    ),
    plain("MSFT_lod", Partial(Job::Unwrapping, "lower levels of detail keep their old maps")),
];

const DECLARATIONS: [&str; 2] = ["extensionsUsed", "extensionsRequired"];

fn known(name: &str) -> Option<&'static Extension> {
    KNOWN.iter().find(|extension| extension.name == name)
}

fn declared<'a>(json: &'a Value, list: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    elements(&json[list]).iter().filter_map(Value::as_str)
}

/// The extensions that some object holds.
fn held(json: &mut Value) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    fields(json, &mut |key, value| {
        if let ("extensions", Some(extensions)) = (key, value.as_object()) {
            names.extend(extensions.keys().cloned());
        }
    });
    names
}

fn undeclare(json: &mut Value, name: &str) {
    for list in DECLARATIONS {
        if let Some(names) = json.get_mut(list).and_then(Value::as_array_mut) {
            names.retain(|declared| declared != name);
        }
    }
}

/// The extensions that a file came with, declared or not.
#[derive(Clone, Default)]
pub(super) struct Extensions {
    held: BTreeSet<String>,
    required: BTreeSet<String>,
    all: BTreeSet<String>,
}

impl Extensions {
    pub fn of(json: &mut Value) -> Self {
        let [used, required] = DECLARATIONS
            .map(|list| declared(json, list).map(str::to_owned).collect::<BTreeSet<_>>());
        let held = held(json);
        Self { all: &(&used | &required) | &held, held, required }
    }

    fn with_support(&self) -> impl Iterator<Item = (&str, Option<Support>)> {
        self.all.iter().map(|name| (name.as_str(), known(name).map(|known| known.support)))
    }

    /// Takes out compressed copies, which the first edit would make stale, with a note for each.
    pub fn drop_compression(&self, json: &mut Value) -> Result<Vec<String>> {
        let mut notes = Vec::new();
        for (name, _) in self.with_support().filter(|(_, support)| *support == Some(Compression)) {
            let is_required = self.required.contains(name);
            ensure!(!is_required, "it is compressed with {name}: export it without compression");
            undeclare(json, name);
            fields(json, &mut |key, value| {
                if key == "extensions" {
                    remove(value, name);
                }
            });
            notes.push(format!("{name}: the compressed copy is left out, and the plain one kept"));
        }
        Ok(notes)
    }

    /// A note for each that the program does not know.
    pub fn unknown(&self) -> impl Iterator<Item = String> {
        self.with_support().filter(|(_, support)| support.is_none()).map(|(name, _)| {
            let risk = match self.required.contains(name) {
                true => ". The file requires it, so the result may be wrong",
                false => "",
            };
            format!("the extension {name:?} is unknown: it is kept, but not read or updated{risk}")
        })
    }

    /// A note for each that a job does not wholly serve.
    pub fn gaps(&self, job: Job) -> impl Iterator<Item = String> {
        self.with_support().filter_map(move |(name, support)| match support {
            Some(Partial(at_odds, gap)) if at_odds == job => Some(format!("{name}: {gap}")),
            _ => None,
        })
    }

    /// Whether something that looks unused may still be in use.
    pub fn may_hide_references(&self) -> bool {
        self.all.iter().any(|name| known(name).is_none_or(|known| known.hides_references))
    }

    /// Stops asking viewers for those whose last use has gone.
    pub fn undeclare_unused(&self, json: &mut Value) {
        self.held.difference(&held(json)).for_each(|name| undeclare(json, name));
    }
}
