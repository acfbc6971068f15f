//! Workloads for the rasteriser, the overlay and the volume.

use crate::Meter;

pub fn measure(_: &mut dyn Meter) {}
