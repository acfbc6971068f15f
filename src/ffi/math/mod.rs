//! The C form of `math`.

pub mod geometry;
pub mod numbers;

#[cfg(feature = "float")]
pub mod float;

#[cfg(feature = "float")]
pub mod double;
