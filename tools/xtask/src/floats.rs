//! Holds each language's conversion of random floats and doubles to Rust's, bit for bit.
//!
//! `tools/calls/src/bin/floats.rs` makes the cases, and `ffi-tests/floats` converts them.

use std::fs;

use anyhow::{Result, bail, ensure};
use xshell::{Cmd, cmd};

use crate::tools::{at_root, calls_program, fresh_folder};

/// The bytes of one case's integers.
const CASE_SIZE: usize = 23 * size_of::<i32>();

/// Runs a converter, whose last two arguments are the file of cases and the file that it writes.
pub fn compare(language: &str, converter: Cmd<'_>) -> Result<()> {
    let folder = fresh_folder(format!("checks/floats/{language}"))?;
    let generator = calls_program("floats")?;
    cmd!(at_root(), "{generator} {folder}").quiet().run()?;
    let own = folder.join("converted");
    converter.arg(folder.join("cases")).arg(&own).quiet().run()?;

    let (wanted, found) = (fs::read(folder.join("bits"))?, fs::read(own)?);
    ensure!(found.len() == wanted.len(), "{language} stopped at case {}", found.len() / CASE_SIZE);
    let cases = wanted.chunks(CASE_SIZE).zip(found.chunks(CASE_SIZE)).enumerate();
    let different: Vec<_> = cases.filter(|(_, (wanted, found))| wanted != found).collect();
    if let [(first, _), ..] = different[..] {
        bail!("{language} and Rust differ on {} cases of floats, from {first}", different.len());
    }
    Ok(())
}
