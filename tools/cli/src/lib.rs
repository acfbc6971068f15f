//! The inside of the `sinew` program, shared with its tests and benchmarks. It is not a stable API.
#![doc(hidden)]

pub mod commands;
pub mod files;
pub mod limits;
pub mod model;
pub mod picture;
pub mod progress;
pub mod robot;
