//! Ring and ribbon meshes, which let bones deform a flat picture, and their encoding.

mod controls;
mod corners;
mod encoding;
mod outline;
mod output;
mod ribbon;
mod ring;

pub use controls::RING_MAX_CONTROLS;
pub use encoding::{
    SetupBone2, SetupPose2, decode_weighted_vertices, encode_weighted_vertices,
    weighted_vertex_count, weighted_vertices_len,
};
pub use outline::Ring;
pub use output::{FlatCounts, FlatMeshMut};
pub use ribbon::{Ribbon, build_ribbon, ribbon_triangles_len, ribbon_vertices_len};
pub use ring::{RingBias, RingOptions, build_ring, ring_triangles_len, ring_vertices_len};
