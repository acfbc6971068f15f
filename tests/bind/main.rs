//! Automatic binding, on shapes whose right weights are plain to see.

#[path = "../common/mod.rs"]
mod common;

mod body;
mod shapes;
mod stages;
