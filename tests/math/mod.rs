//! The number types and the 3D rig, against f64.

mod floats;
mod geometry;
mod numbers;
mod rig3;
mod streams;
