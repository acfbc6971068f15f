//! 64-bit Arm, which is emulated, and Windows, which is only built.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use xshell::cmd;

use super::STRICT;
use crate::abi::model::Abi;
use crate::dist::symbols::Symbols;
use crate::tools::{at_root, ensure_target, fresh_folder};

/// The areas whose tests with `vector` in their names hold a vector path to the scalar one's bits.
const VECTOR_AREAS: [&str; 4] = ["anim", "ik_spatial", "paint", "skin"];
const DIGEST_TEST: &str = "the_digest";

pub fn neon() -> Result<()> {
    let triple = "aarch64-unknown-linux-gnu";
    ensure_target(triple)?;
    let tests = ["--lib", "--test=library", "--test=scenario", "--", "vector", DIGEST_TEST];
    let run = cmd!(at_root(), "cargo test --target {triple} {tests...}")
        .env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", "aarch64-linux-gnu-gcc")
        .env(
            "CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER",
            "qemu-aarch64 -L /usr/aarch64-linux-gnu",
        )
        .ignore_status()
        .output()?;
    let report = String::from_utf8(run.stdout)?;
    ensure!(run.status.success(), "{}{report}", String::from_utf8_lossy(&run.stderr));
    for name in VECTOR_AREAS.into_iter().chain([DIGEST_TEST]) {
        let passed = |line: &str| line.starts_with(&format!("test {name}")) && line.ends_with("ok");
        ensure!(report.lines().any(passed), "no test of {name} ran:\n{report}");
    }
    Ok(())
}

pub fn windows() -> Result<()> {
    let (lib, work) =
        (crate::dist::build("x86_64-pc-windows-gnu")?.join("lib"), fresh_folder("checks/windows")?);
    let exports: BTreeSet<String> =
        Abi::read()?.functions.into_iter().map(|function| function.name).collect();
    ensure!(
        Symbols::exported_by(&lib.join("sinew.dll"))? == exports,
        "the DLL does not export just what the header declares"
    );
    cmd!(at_root(), "x86_64-w64-mingw32-gcc -std=c99 {STRICT...} -Iinclude examples/c/quick_start.c {lib}/libsinew.dll.a -o {work}/quick_start.exe")
        .quiet()
        .run()?;
    Ok(())
}
