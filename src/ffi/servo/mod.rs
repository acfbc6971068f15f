//! The C form of `servo`.

pub mod calibration;
pub mod motion;
