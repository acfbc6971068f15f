//! The animatronic example and the Arduino library.

use anyhow::Result;

#[derive(clap::Args)]
pub struct Args {}

/// `cargo xtask animatronic`.
pub fn run(_: &Args) -> Result<()> {
    anyhow::bail!("the animatronic example is not available yet")
}

/// Writes `target/dist/arduino/`.
pub fn arduino_library() -> Result<std::path::PathBuf> {
    anyhow::bail!("the Arduino library is not available yet")
}
