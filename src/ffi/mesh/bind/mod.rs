//! The C form of `mesh::bind`.
