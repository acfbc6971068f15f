//! Workloads for the 2D skeleton, its solvers and the flat meshes.

use crate::Meter;

pub fn measure(_: &mut dyn Meter) {}
