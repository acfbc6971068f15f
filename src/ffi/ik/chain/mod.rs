//! The C form of `ik::chain`.
