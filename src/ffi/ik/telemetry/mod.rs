//! The C form of `ik::telemetry`.
