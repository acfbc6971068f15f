//! glTF characters, as the fixed-point data that the core takes.
//!
//! Two spaces matter. *Mesh space* is that of the file's positions, and holds [`Model::geometry`]
//! and the bind pose. *Scene space* is that of its nodes, and holds the [`Rig`] and whatever it has
//! posed. Each has its own [`Scale`]. Edits change the file's own document, so the rest is kept.

mod accessor;
pub mod animation;
mod array;
mod bake;
mod bare;
mod carried;
pub mod creature;
mod document;
mod edit;
mod extensions;
mod gather;
mod geometry;
mod images;
mod json;
mod links;
mod lookup;
mod material;
mod migrate;
mod morph_targets;
mod nodes;
mod old_uvs;
mod parse;
mod placeholders;
mod read;
mod references;
mod remesh;
mod restyle;
mod rig;
mod scale;
mod separate;
mod sheet;
mod skeleton;
mod tangents;
mod tint;
mod transfer;
mod weights;
mod write;

use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use sinew::mesh::{Influences, Mesh};

pub use accessor::Target;
pub use array::Array;
pub use document::Document;
pub use extensions::Job;
pub use geometry::{Geometry, Part};
pub use images::decode_image;
pub use lookup::{Lookup, MaterialMap};
pub use material::{Alpha, Material, Slot, Workflow};
pub use morph_targets::{MORPH_OFFSETS, MorphTarget};
pub use nodes::{Node, Nodes, Placement};
pub use old_uvs::OldUvs;
pub use remesh::Source;
pub use rig::Rig;
pub use scale::Scale;
pub use sheet::{Sheet, uv_from_floats, uv_to_floats};
pub use skeleton::{FileJoint, Skeleton, read_skin};
pub use transfer::Unpadded;
pub use weights::VertexWeights;

/// What a command needs of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Needs {
    /// A skinned mesh with weights.
    Weights,
    /// The same with its rigid parts: the meshes with no skin that its joints carry.
    Character,
    /// A mesh and a skin. Weights are not read, so they may be absent or bad.
    Skeleton,
    /// Any mesh. With no skin there are only props.
    Mesh,
}

/// The part of a model that one of the file's skins moves.
#[derive(Clone, Debug)]
pub struct Skin {
    /// The model's joints, in the skin's order. Its vertices can be weighted to no others.
    pub joints: Vec<u16>,
    pub vertices: Range<usize>,
    pub triangles: Range<usize>,
}

/// A glTF file, and what was read from it.
#[derive(Clone)]
pub struct Model {
    pub document: Document,
    /// From the file's mesh space to the core's numbers.
    pub scale: Scale,
    /// Every skinned primitive, and then any rigid parts, as one mesh in mesh space.
    pub geometry: Geometry,
    /// One for each vertex; none under [`Needs::Skeleton`].
    pub weights: VertexWeights,
    /// The joints of all skins, the first skin's first and in its order.
    pub skeleton: Skeleton,
    pub skins: Vec<Skin>,
    pub rig: Rig,
    /// The other meshes, in scene space as the file poses them.
    pub props: Geometry,
    /// For each of their parts, the nearest joint of the rig at or above its node.
    pub prop_carriers: Vec<Option<u16>>,
    /// What was mended or not understood on the way in.
    pub notes: Vec<String>,
    /// The file that it came from.
    path: Option<PathBuf>,
    needs: Needs,
    weights_mended: bool,
}

impl Model {
    /// Reads a `.glb` or `.gltf`, and prints its notes on standard error.
    pub fn load(path: &Path, needs: Needs) -> Result<Self> {
        Self::loaded(Document::load(path)?, path, needs)
    }

    /// The same, of the document that was read from `path`.
    pub fn loaded(document: Document, path: &Path, needs: Needs) -> Result<Self> {
        let model = Self::from_document(document, needs);
        let mut model = model.with_context(|| path.display().to_string())?;
        model.path = Some(path.to_owned());
        model.notes.iter().for_each(|note| model.print_note(note));
        Ok(model)
    }

    /// Prints a note on standard error, with the name of the model's file.
    pub fn print_note(&self, note: &str) {
        let name = self.path.as_ref().map(|path| format!("{}: ", path.display()));
        crate::say!("sinew: {}note: {note}", name.unwrap_or_default());
    }

    /// A note for each of the file's extensions that a job does not wholly serve.
    pub fn gaps(&self, job: Job) -> Vec<String> {
        self.document.extensions.gaps(job).collect()
    }

    /// Reads the model again as [`Needs::Character`] does.
    pub fn include_rigid_parts(&mut self) -> Result<()> {
        match self.needs {
            Needs::Character => Ok(()),
            _ => self.reread(self.document.clone(), Needs::Character),
        }
    }

    fn reread(&mut self, document: Document, needs: Needs) -> Result<()> {
        let model = Self::from_document(document, needs)?;
        *self = Self { path: self.path.take(), ..model };
        Ok(())
    }

    /// Reads a file that refers to no other.
    pub fn from_bytes(bytes: &[u8], needs: Needs) -> Result<Self> {
        Self::from_document(Document::parse(bytes.to_vec(), None)?, needs)
    }

    /// The geometry in its bind pose.
    pub fn mesh(&self) -> Result<Mesh<'_>> {
        Ok(Mesh::new(&self.geometry.positions, &self.geometry.triangles)?)
    }

    /// The weights, on the joints of [`Self::skeleton`].
    pub fn influences(&self) -> Result<Influences<'_>> {
        self.weights.influences()
    }

    /// The file as a `.glb`, with every edit. It prints a note on whatever could not be kept.
    pub fn to_glb(&self) -> Result<Vec<u8>> {
        self.document.notes.iter().for_each(|note| self.print_note(note));
        let mut document = self.document.clone();
        if self.weights_mended {
            self.write_weights(&mut document, &self.influences()?)?;
        }
        document.into_glb()
    }

    /// Writes the file as a `.glb`, whole or not at all.
    pub fn save(&self, path: &Path) -> Result<()> {
        crate::files::write(path, &self.to_glb()?)
    }
}
