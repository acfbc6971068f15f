//! Workloads for unwrapping, picking and the surface brush.

use crate::Meter;

pub fn measure(_: &mut dyn Meter) {}
