//! Servo calibration and motion.

mod actuators;
mod bench;
mod c_abi;
mod calibration;
mod following;
mod groups;
mod motion;
mod moves;
mod robot;
mod wild;
