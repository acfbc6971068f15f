//! The Python bindings.

mod source;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::cmd;

use crate::abi::model::Abi;
use crate::checks::programs::expect_quick_start;
use crate::scenario::{Recording, compare_first_stage};
use crate::tools::{at_root, commit, fresh_folder, root, shell};

const PACKAGE: &str = "packaging/python/src/sinew";

/// Writes the generated part, or with `check` compares it.
pub fn generate(abi: &Abi, check: bool) -> Result<()> {
    commit(&format!("{PACKAGE}/_raw/error_kind.py"), &source::error_kinds(abi)?, check)?;
    commit(&format!("{PACKAGE}/_raw/abi.py"), &source::declarations(abi)?, check)
}

/// Builds the wheel for this machine under `target/dist/wheel`, and returns its path.
pub fn wheel() -> Result<PathBuf> {
    build_wheel(&fresh_environment("wheel-venv")?)
}

/// Builds, lints and tests them.
pub fn check() -> Result<()> {
    let (sh, python) = (shell(), fresh_environment("checks/python-venv")?);
    let wheel = build_wheel(&python)?;
    let tools = "--requirement=ffi-tests/python/requirements.txt";
    cmd!(sh, "{python} -m pip install --quiet --no-compile {tools} {wheel}")
        .env("PIP_DISABLE_PIP_VERSION_CHECK", "1")
        .quiet()
        .run()?;

    sh.set_var("RUFF_NO_CACHE", "true");
    sh.set_var("COVERAGE_FILE", root().join("target/checks/python-coverage"));
    cmd!(sh, "{python} -m ruff check --quiet").quiet().run()?;
    cmd!(sh, "{python} -m ruff format --quiet --check").quiet().run()?;
    let typed = [PACKAGE, "packaging/python/hatch_build.py", "examples/python"];
    cmd!(sh, "{python} -m mypy --strict --cache-dir=target/mypy {typed...}").quiet().run()?;

    // `-I` keeps the checkout off the import path, so these see only the installed wheel.
    let coverage = ["--cov=sinew", "--cov-report=term-missing:skip-covered", "--cov-fail-under=98"];
    cmd!(sh, "{python} -I -m pytest --quiet {coverage...} ffi-tests/python").quiet().run()?;
    let recording = Recording::new("python")?;
    let replay = cmd!(sh, "{python} -I ffi-tests/python/replay.py").arg(recording.steps(64));
    recording.compare("Python", &replay.read()?)?;
    let own = cmd!(sh, "{python} -I ffi-tests/python/pose_and_skin.py");
    compare_first_stage("Python", &own.read()?)?;
    crate::floats::compare("Python", cmd!(sh, "{python} -I ffi-tests/floats/convert.py"))?;
    expect_quick_start(cmd!(sh, "{python} -I examples/python/quick_start.py"))
}

/// A new virtual environment under `target/`, as the path of its interpreter.
fn fresh_environment(name: &str) -> Result<PathBuf> {
    let folder = fresh_folder(name)?;
    let (system, own) =
        if cfg!(windows) { ("python", "Scripts/python") } else { ("python3", "bin/python") };
    cmd!(at_root(), "{system} -m venv {folder}").quiet().run()?;
    Ok(folder.join(own))
}

fn build_wheel(python: &Path) -> Result<PathBuf> {
    let (sh, folder) = (at_root(), fresh_folder("dist/wheel")?);
    cmd!(sh, "{python} -m pip wheel --quiet --no-deps --wheel-dir {folder} ./packaging/python")
        .env("PIP_DISABLE_PIP_VERSION_CHECK", "1")
        .quiet()
        .run()?;
    sh.read_dir(folder)?.pop().context("pip wrote no wheel")
}
