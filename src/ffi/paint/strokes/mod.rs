//! The C form of the canvas, the brush, dabs and strokes.

pub mod canvas;
pub mod dabs;
