//! Rows for the 2D skeleton, its solvers and the flat meshes.

use crate::bench::Bench;

pub fn run(_: &mut Bench) -> anyhow::Result<()> {
    Ok(())
}
