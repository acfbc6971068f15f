//! The C form of `mesh::flat`.

pub mod builders;

pub mod encoding;
