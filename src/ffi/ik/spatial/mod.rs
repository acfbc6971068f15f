//! The C form of `ik::spatial`.
