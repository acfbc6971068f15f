//! `sinew unwrap`.

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: &Args) -> anyhow::Result<()> {
    anyhow::bail!("`sinew unwrap` is not available yet")
}
