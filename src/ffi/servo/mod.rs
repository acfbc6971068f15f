//! The C form of `servo`.
