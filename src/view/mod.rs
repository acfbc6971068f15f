//! Pictures of meshes, weights and volumes.
