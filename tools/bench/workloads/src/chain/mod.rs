//! Workloads for the chain solver.

use crate::Meter;

pub fn measure(_: &mut dyn Meter) {}
