//! The C and C++ programs, under Valgrind, and the checks that need npm.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use xshell::{Cmd, cmd};

use super::STRICT;
use crate::tools::{at_root, fresh_folder, root, shell};

/// What every language's quick start prints: the arm's hand, on its target.
const QUICK_START: &str = "hand at 0.300 0.400 0.100";

pub fn check() -> Result<()> {
    let programs = Programs::new()?;
    expect_digest(programs.under_valgrind("ffi-tests/c/scenario.c")?)?;
    expect_quick_start(programs.under_valgrind("examples/c/quick_start.c")?)?;
    expect_quick_start(cmd!(at_root(), "cargo run --quiet --example quick_start"))?;
    for source in ["examples/c/talking_mouth.c", "examples/cpp/engine_loop.cpp"] {
        programs.under_valgrind(source)?.output()?;
    }
    Ok(())
}

/// The Khronos validator on what the program writes, and a painted model in three.js.
pub fn check_models() -> Result<()> {
    let sh = shell();
    cmd!(sh, "cargo build --quiet --package sinew-cli").quiet().run()?;
    sh.set_var("SINEW", root().join("target/debug/sinew"));
    for folder in ["ffi-tests/gltf", "ffi-tests/three"] {
        let _inside = sh.push_dir(folder);
        cmd!(sh, "npm install --silent --no-audit --no-fund").quiet().run()?;
        cmd!(sh, "npm test --silent").quiet().run()?;
    }
    Ok(())
}

/// Builds programs against the host's archive.
pub struct Programs {
    dist: PathBuf,
    work: PathBuf,
}

impl Programs {
    pub fn new() -> Result<Self> {
        Ok(Self { dist: crate::dist::build("host")?, work: fresh_folder("checks/programs")? })
    }

    /// Compiles C99 or C++17, and returns the command that runs it in a scratch folder.
    pub fn under_valgrind(&self, source: &str) -> Result<Cmd<'static>> {
        let Self { dist, work } = self;
        let compiler = if source.ends_with(".c") {
            "cc -std=c99"
        } else {
            "c++ -std=c++17 -fno-exceptions -fno-rtti -pthread"
        };
        let (compiler, program) =
            (compiler.split(' '), work.join(Path::new(source).file_stem().unwrap_or_default()));
        cmd!(at_root(), "env {compiler...} -O1 -g {STRICT...} -I{dist}/include {source} {dist}/lib/libsinew.a -o {program}").quiet().run()?;
        Ok(cmd!(
            at_root(),
            "env --chdir={work} valgrind --quiet --error-exitcode=1 --leak-check=full {program}"
        )
        .quiet())
    }
}

pub fn expect_quick_start(command: Cmd<'_>) -> Result<()> {
    let output = command.read()?;
    ensure!(output == QUICK_START, "`{command}` printed {output:?}, not {QUICK_START:?}");
    Ok(())
}

pub fn expect_digest(command: Cmd<'_>) -> Result<()> {
    compare_digest(&command.to_string(), &command.read()?)
}

/// Compares what a run of the scenario printed with the record, which `cargo test` holds Rust to.
pub fn compare_digest(who: &str, printed: &str) -> Result<()> {
    let recorded = at_root().read_file("examples/scenario/digest.txt")?;
    ensure!(
        printed.trim() == recorded.trim(),
        "{who} printed\n{printed}\nbut Rust on the host prints\n{recorded}"
    );
    Ok(())
}
