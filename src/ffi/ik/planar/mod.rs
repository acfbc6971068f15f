//! The C form of `ik::planar`.
