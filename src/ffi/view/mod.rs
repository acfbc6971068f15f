//! The C form of `view`.

pub mod camera;

pub mod draw;

pub mod overlay;

pub mod volume;
