//! `cargo xtask bench`: builds and runs `tools/bench`, which calls back for instruction counts.

use anyhow::Result;
use xshell::cmd;

use crate::tools::at_root;

pub fn run(args: &[String]) -> Result<()> {
    Ok(cmd!(at_root(), "cargo run --quiet --release --package sinew-bench -- {args...}")
        .env("XTASK", std::env::current_exe()?)
        .quiet()
        .run()?)
}
