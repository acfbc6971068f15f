//! Borrowed voxel grids.
