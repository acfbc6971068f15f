//! The C form of `ik::telemetry`.

pub mod recorder;
