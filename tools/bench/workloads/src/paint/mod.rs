//! Workloads for dabs and strokes.

use crate::Meter;

pub fn measure(_: &mut dyn Meter) {}
