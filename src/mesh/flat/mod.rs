//! Ring and ribbon meshes, and their encoding.
