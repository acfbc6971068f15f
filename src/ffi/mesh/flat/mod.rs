//! The C form of `mesh::flat`.
