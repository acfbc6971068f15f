//! Searching a mesh: a bounding volume hierarchy (BVH), and the nearest point of a triangle.

pub(crate) mod index;
pub(crate) mod nearest;
