//! Workloads for servos.

use crate::Meter;

pub fn measure(_: &mut dyn Meter) {}
