//! Rows for two-bone, look-at and FABRIK in 3D.

use crate::bench::Bench;

pub fn run(_: &mut Bench) -> anyhow::Result<()> {
    Ok(())
}
