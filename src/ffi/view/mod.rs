//! The C form of `view`.
