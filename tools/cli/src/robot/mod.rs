//! URDF rigs.
