//! Rows for the chain solver.

use crate::bench::Bench;

pub fn run(_: &mut Bench) -> anyhow::Result<()> {
    Ok(())
}
