//! The C form of `ik::planar`.

pub mod solvers2;

pub mod modifiers2;
