//! Picking and the surface brush.

#[path = "../common/mod.rs"]
mod common;
mod oracle;
#[path = "../atlas/shapes.rs"]
mod shapes;

mod brush;
mod c_form;
mod decals;
mod padding;
mod picking;
mod scene;
