//! The per-joint texture atlas.

mod layout;

pub use layout::{Layout, UvRect};
