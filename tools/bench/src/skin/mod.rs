//! Rows for skinning and binding.

use crate::bench::Bench;

pub fn run(_: &mut Bench) -> anyhow::Result<()> {
    Ok(())
}
