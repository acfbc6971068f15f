//! Workloads for two-bone, look-at and FABRIK in 3D.

use crate::Meter;

pub fn measure(_: &mut dyn Meter) {}
