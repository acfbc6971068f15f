//! The C form of `image`.

pub mod pixels;

pub mod png;

pub mod voxels;
