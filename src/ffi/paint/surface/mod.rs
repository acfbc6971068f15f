//! The C form of picking and the surface brush.

pub mod pick;

pub mod brush;

pub mod padding;

pub mod decal;
