//! The C form of `image`.

pub mod pixels;

pub mod wrap;

pub mod png;

pub mod voxels;
