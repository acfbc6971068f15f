//! Servo calibration and motion.

#[path = "../common/mod.rs"]
mod common;

mod bench;
mod c_abi;
mod calibration;
mod groups;
mod motion;
