//! Decals: images projected onto the body.

mod image;
mod projector;
mod stamp;

pub use self::image::{DecalImage, decal_image_len};
pub use stamp::{Decal, DecalLayer};
