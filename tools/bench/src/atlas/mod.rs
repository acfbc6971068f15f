//! Rows for unwrapping, picking and the surface brush.

use crate::bench::Bench;

pub fn run(_: &mut Bench) -> anyhow::Result<()> {
    Ok(())
}
