//! `cargo xtask bench`: builds and runs `tools/bench`, which calls back for instruction counts.

use std::env::{join_paths, split_paths};

use anyhow::Result;
use xshell::cmd;

use crate::setup::PYTHON_PEERS;
use crate::tools::{at_root, root};

pub fn run(args: &[String]) -> Result<()> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let folders = [root().join(PYTHON_PEERS).join("bin")].into_iter().chain(split_paths(&path));
    Ok(cmd!(at_root(), "cargo run --quiet --release --package sinew-bench -- {args...}")
        .env("XTASK", std::env::current_exe()?)
        .env("PATH", join_paths(folders)?)
        .quiet()
        .run()?)
}
