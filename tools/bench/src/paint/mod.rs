//! Rows for dabs and strokes.

use crate::bench::Bench;

pub fn run(_: &mut Bench) -> anyhow::Result<()> {
    Ok(())
}
