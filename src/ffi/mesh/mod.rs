//! The C form of `mesh`.

pub mod views;

pub mod flat;

pub mod skin;

pub mod bind;
