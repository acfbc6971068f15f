//! Picking and painting on the body.

mod brush;
mod decal;
mod footprint;
mod joints;
mod padded;
mod pick;
mod plane;
mod ray;

pub use crate::mesh::bvh::index::{build_pick_index, pick_index_len, refit_pick_index};
pub use brush::{SurfaceOptions, SurfacePoint};
pub use decal::{Decal, DecalImage, DecalLayer, decal_image_len};
pub use joints::{assign_pick_joints, pick_index_with_joints_len};
pub use padded::{MAX_PADDING, PaddingOptions, build_padded_coverage, padded_coverage_len};
pub use pick::{Hit, PickOptions, Picker};
pub use plane::{build_coverage, coverage_len};
