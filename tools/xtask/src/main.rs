//! Builds, checks and measures sinew: `cargo xtask --help`.

mod abi;

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Parser;

#[derive(Parser)]
#[command(name = "cargo xtask", about)]
enum Task {
    /// Write include/sinew.h from the Rust source
    Header {
        /// Only compare, and fail if the committed header differs
        #[arg(long)]
        check: bool,
    },
}

/// The top of the repository.
fn root() -> PathBuf {
    let manifest =
        std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    Path::new(&manifest).ancestors().nth(2).expect("xtask lies in tools/").to_owned()
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Header { check } => abi::header::write(check),
    }
}
