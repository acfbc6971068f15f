//! Meshes, their weights, and skinning.

mod influences;
mod surface;
mod uv;

pub use influences::{FULL_WEIGHT, Influence, Influences, InfluencesMut, MAX_INFLUENCES};
pub use surface::Mesh;
pub use uv::Uv;

mod flat;
pub use flat::*;

mod skin;
pub use skin::*;

mod bind;
pub use bind::*;
