//! Automatic binding: weights for a mesh from where its skeleton lies in it.
//!
//! `solid` voxelises the mesh, and `skeleton` asks how the joints lie in those voxels. The default
//! method, `heat`, then diffuses each joint's influence over the `surface`; `geodesic` measures
//! distances through the voxels instead. All of their state lies in the caller's `scratch`.
//! `copy` and `edit` make weights from other weights.

mod binder;
mod bones;
mod copy;
mod edit;
mod field;
mod geodesic;
mod heat;
mod nearest;
mod options;
mod point;
mod ranks;
mod scratch;
mod segments;
mod skeleton;
mod solid;
mod surface;
mod words;

pub use binder::{Binder, bind};
pub(crate) use bones::Bones;
pub use copy::{CopyWeightsOptions, copy_weights, copy_weights_scratch_len};
pub use edit::{keep_weights, make_rigid};
pub use options::{BindMethod, BindOptions};
#[cfg(feature = "ffi")]
pub(crate) use scratch::Prepared;
pub use scratch::{bind_grid, bind_scratch_len};
