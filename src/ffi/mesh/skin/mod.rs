//! The C form of `mesh::skin`.
