//! The C form of `ik`.

pub mod outcome;

pub mod planar;

pub mod spatial;

pub mod chain;

pub mod body;

pub mod telemetry;

pub mod character;
