//! The C form of `skeleton::planar`.
