//! glTF characters, as the fixed-point data that the core takes.
//!
//! Two spaces matter. *Mesh space* is that of the file's positions, and holds [`Model::geometry`]
//! and the bind pose. *Scene space* is that of its nodes, and holds the [`Rig`] and whatever it has
//! posed. Each has its own [`Scale`]. Edits change the file's own document, so the rest is kept.

mod accessor;
pub mod creature;
mod document;
mod edit;
mod geometry;
mod material;
mod nodes;
mod prune;
mod read;
mod remesh;
mod rig;
mod scale;
mod skeleton;
mod weights;

use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result};
use sinew::mesh::{Influences, Mesh};

pub use document::Document;
pub use geometry::{Geometry, Part};
pub use material::{Material, Slot};
pub use remesh::Source;
pub use rig::Rig;
pub use scale::Scale;
pub use skeleton::Skeleton;
pub use weights::VertexWeights;

/// What a command needs of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Needs {
    /// A skinned mesh with weights.
    Weights,
    /// A mesh and a skin. Weights are not read, so they may be absent or bad.
    Skeleton,
    /// Any mesh. With no skin there are only props.
    Mesh,
}

/// The share of a model that one of the file's skins moves.
#[derive(Clone, Debug)]
pub struct Skin {
    /// The model's joints, in the skin's order. Its vertices can be weighted to no others.
    pub joints: Vec<u16>,
    pub vertices: Range<usize>,
    pub triangles: Range<usize>,
    index: usize,
}

/// A glTF file, and what was read from it.
#[derive(Clone)]
pub struct Model {
    pub document: Document,
    /// From the file's mesh space to the core's numbers.
    pub scale: Scale,
    /// Every skinned primitive, as one mesh in mesh space.
    pub geometry: Geometry,
    /// One for each vertex; none under [`Needs::Skeleton`].
    pub weights: VertexWeights,
    /// The joints of all skins, the first skin's first and in its order.
    pub skeleton: Skeleton,
    pub skins: Vec<Skin>,
    pub rig: Rig,
    /// The meshes with no skin, in scene space as the file poses them.
    pub props: Geometry,
    /// For each of their parts, the nearest joint of the rig at or above its node.
    pub prop_carriers: Vec<Option<u16>>,
    /// What was mended on the way in.
    pub notes: Vec<String>,
    needs: Needs,
    weights_mended: bool,
}

impl Model {
    /// Reads a `.glb` or `.gltf`, and prints its notes on standard error.
    pub fn load(path: &Path, needs: Needs) -> Result<Self> {
        let bytes = crate::files::read(path, crate::limits::MODEL_BYTES)?;
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        let model = Document::parse(bytes, Some(folder.unwrap_or(Path::new("."))))
            .and_then(|document| Self::from_document(document, needs))
            .with_context(|| path.display().to_string())?;
        model.notes.iter().for_each(|note| eprintln!("sinew: {}: note: {note}", path.display()));
        Ok(model)
    }

    /// Reads a file that refers to no other.
    pub fn from_bytes(bytes: &[u8], needs: Needs) -> Result<Self> {
        Self::from_document(Document::parse(bytes.to_vec(), None)?, needs)
    }

    /// The skinned mesh in its bind pose.
    pub fn mesh(&self) -> Result<Mesh<'_>> {
        Ok(Mesh::new(&self.geometry.positions, &self.geometry.triangles)?)
    }

    /// The weights, on the joints of [`Self::skeleton`].
    pub fn influences(&self) -> Result<Influences<'_>> {
        self.weights.influences()
    }

    /// The file as a `.glb`, with every edit.
    pub fn to_glb(&self) -> Result<Vec<u8>> {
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
