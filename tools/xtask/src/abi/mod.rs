//! The C ABI as data, and the files generated from it.

pub mod header;
pub mod model;
pub mod record;
mod source;

use anyhow::{Result, ensure};

use crate::bindings::{cpp, csharp, python, web};
use crate::tools::at_root;

/// Writes the header, the bindings and the record, or with `check` compares them.
pub fn generate(check: bool) -> Result<()> {
    header::write(check)?;
    let abi = model::Abi::read()?;
    [cpp::generate, csharp::generate, python::generate, web::generate, record::write]
        .iter()
        .try_for_each(|write| write(&abi, check))
}

/// Writes a generated file, or with `check` fails unless the committed one is the same.
pub fn commit(path: &str, text: &str, check: bool) -> Result<()> {
    if at_root().read_file(path).is_ok_and(|committed| committed == text) {
        return Ok(());
    }
    ensure!(!check, "{path} is out of date: run `cargo xtask generate`");
    Ok(at_root().write_file(path, text)?)
}
