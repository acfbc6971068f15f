//! Blending poses: weighted layers, cross-fades, additive poses and joint masks.

mod additive;
mod layer;
mod mean;
mod transforms;
mod uniform;

pub use additive::{apply_additive, make_additive};
pub use layer::{Layer, fade_weight, mask_subtree};
#[cfg(feature = "ffi")]
pub(crate) use mean::blend_layers;
pub use mean::{BlendOptions, blend, cross_fade};
