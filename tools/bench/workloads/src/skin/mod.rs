//! Workloads for skinning and binding.

use crate::Meter;

pub fn measure(_: &mut dyn Meter) {}
