//! Automatic binding: weights from each vertex's distance to each bone through the voxelised body.
//!
//! O. Dionne and M. de Lasa, "Geodesic Voxel Binding for Production Character Meshes", 2013.
//!
//! `solid` voxelises the mesh, `limbs` lays the bones in it, `field` measures distances through it,
//! and `weights` turns them into influences. All of their state lies in the caller's `scratch`.

mod binder;
mod bones;
mod field;
mod limbs;
mod options;
mod point;
mod scratch;
mod solid;
mod weights;

pub use binder::{Binder, bind};
pub(crate) use bones::Bones;
pub use options::{BindOptions, bind_grid, bind_scratch_len};
#[cfg(feature = "ffi")]
pub(crate) use scratch::Prepared;
