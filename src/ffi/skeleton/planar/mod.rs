//! The C form of `skeleton::planar`.

pub mod skeleton2;

pub mod editor2;
