//! The Python bindings.

use anyhow::Result;

use crate::abi::model::Abi;

/// Writes the generated part, or with `check` compares it.
pub fn generate(_: &Abi, _check: bool) -> Result<()> {
    Ok(())
}

/// Builds, lints and tests them.
pub fn check() -> Result<()> {
    anyhow::bail!("the Python bindings are not available yet")
}
