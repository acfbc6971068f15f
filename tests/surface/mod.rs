//! Picking and the surface brush.

mod oracle;

mod brush;
mod c_form;
mod decals;
mod padding;
mod picking;
mod scene;
