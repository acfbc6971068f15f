//! The C form of `atlas`.

pub mod layout;
pub mod unwrap;

pub mod carry;
pub mod packed;
pub mod quality;
pub mod texc;
