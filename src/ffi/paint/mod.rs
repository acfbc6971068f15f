//! The C form of `paint`.

pub mod strokes;

pub mod surface;

pub mod upkeep;
