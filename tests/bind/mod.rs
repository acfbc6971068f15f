//! Automatic binding, on shapes whose right weights are plain to see.

mod body;
mod controls;
mod pieces;
mod reweight;
mod shapes;
mod stages;
