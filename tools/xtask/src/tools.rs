//! Finding and running the programs that the tasks need.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use xshell::{Cmd, Shell, cmd};

/// The top of the repository.
pub fn root() -> PathBuf {
    let manifest =
        std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    Path::new(&manifest).ancestors().nth(2).expect("xtask lies in tools/").to_owned()
}

/// A shell at the top of the repository.
pub fn shell() -> Shell {
    let shell = Shell::new().expect("the working folder exists");
    shell.change_dir(root());
    shell
}

/// A [`shell`] for one-line commands, whose folder and environment nobody changes.
pub fn at_root() -> &'static Shell {
    thread_local!(static SHELL: &'static Shell = Box::leak(Box::new(shell())));
    SHELL.with(|shell| *shell)
}

/// An empty folder under `target/`.
pub fn fresh_folder(path: impl AsRef<Path>) -> Result<PathBuf> {
    let (sh, folder) = (shell(), root().join("target").join(path));
    sh.remove_path(&folder)?;
    Ok(sh.create_dir(folder)?)
}

/// Writes a generated file, or with `check` fails unless the committed one is the same.
pub fn commit(path: &str, text: &str, check: bool) -> Result<()> {
    if at_root().read_file(path).is_ok_and(|committed| committed == text) {
        return Ok(());
    }
    ensure!(!check, "{path} is out of date: run `cargo xtask generate`");
    Ok(at_root().write_file(path, text)?)
}

/// A program as `cargo test` builds it with these arguments. Building the program by itself would
/// choose other features, and compile much of it again.
fn built_for_test(program: &str, tests: &str) -> Result<PathBuf> {
    let tests = tests.split(' ');
    cmd!(at_root(), "cargo test --quiet --no-run {tests...}").quiet().run()?;
    Ok(root().join("target/debug").join(program))
}

pub fn sinew_program() -> Result<PathBuf> {
    built_for_test("sinew", "--package=sinew-cli --package=sinew-fuzz --test=program")
}

/// A program of `tools/calls`.
pub fn calls_program(name: &str) -> Result<PathBuf> {
    built_for_test(name, "--test=scenario")
}

pub fn host_triple() -> Result<String> {
    Ok(cmd!(at_root(), "rustc --print host-tuple").read()?)
}

pub fn rustlib() -> Result<PathBuf> {
    Ok(Path::new(&cmd!(at_root(), "rustc --print sysroot").read()?).join("lib/rustlib"))
}

/// An LLVM program that comes with Rust, such as `rust-lld`.
pub fn rust_tool(name: &str) -> Result<PathBuf> {
    Ok(rustlib()?.join(host_triple()?).join("bin").join(name))
}

/// A command that runs a [`rust_tool`]. Only under cargo would it find LLVM's library by itself.
pub fn run_rust_tool(name: &str) -> Result<Cmd<'static>> {
    let libraries = rustlib()?.join("..");
    Ok(at_root().cmd(rust_tool(name)?).env("LD_LIBRARY_PATH", libraries).quiet())
}

pub use crate::setup::ensure_target;
