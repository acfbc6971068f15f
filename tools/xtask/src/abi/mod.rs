//! The C ABI as data, and the files generated from it.

pub mod header;
pub mod source;

use std::fs;

use anyhow::{Context, Result, ensure};

/// Writes a generated file, or with `check` fails unless the committed one is the same.
fn commit(path: &str, text: &str, check: bool, command: &str) -> Result<()> {
    let file = crate::root().join(path);
    if fs::read_to_string(&file).is_ok_and(|committed| committed == text) {
        return Ok(());
    }
    ensure!(!check, "{path} is out of date: run `cargo xtask {command}`");
    fs::write(&file, text).with_context(|| format!("cannot write {path}"))
}
