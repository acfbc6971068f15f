//! The C form of `atlas`.

pub mod layout;
