//! Makes an archive that holds sinew and nothing else.
//!
//! A stock Rust archive carries its own `memset`, soft float and `ceilf`, which clash with or
//! replace the program's. With fat LTO the crate is one object in it: that alone is taken, linked
//! from its exports, and stripped of every other global name.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use object::read::archive::ArchiveFile;
use xshell::{Cmd, cmd};

use super::symbols::{PANIC, Symbols, panic_callers};
use super::targets::may_import;
use crate::tools::{at_root, run_rust_tool};

/// Writes the clean archive, and returns its members, which lie in `work`.
pub fn clean(stock: &Path, work: &Path, archive: &Path, bare_metal: bool) -> Result<Vec<PathBuf>> {
    let whole = work.join("whole.o");
    fs::write(&whole, own_object(&fs::read(stock)?)?)?;
    let exports =
        Symbols::of(&whole)?.defined.into_iter().filter(|name| name.starts_with("sinew_"));
    // Apart, the float conversions bring no soft float into a link that does not call them.
    let (floats, integers): (Vec<_>, Vec<_>) = exports.partition(|name| name.contains("_f32"));
    let members = vec![
        member(&whole, &integers, "sinew.o", false)?,
        member(&whole, &floats, "sinew_float.o", true)?,
    ];
    let objects = &members;
    if bare_metal {
        // newlib's objects lack this note, and GNU ld warns when only some have it.
        for object in objects {
            objcopy()?.arg("--remove-section=.note.GNU-stack").arg(object).run()?;
            super::strings::separate(object)?;
        }
    }
    cmd!(at_root(), "ar crsD {archive} {objects...}").quiet().run()?;
    Ok(members)
}

fn own_object(stock: &[u8]) -> Result<&[u8]> {
    let mut members = ArchiveFile::parse(stock)?.members().flatten();
    let member = members.find(|member| member.name().starts_with(b"sinew"));
    Ok(member.context("the stock archive has no object of sinew's own")?.data(stock)?)
}

fn objcopy() -> Result<Cmd<'static>> {
    run_rust_tool("rust-objcopy")
}

/// The part of `whole` that `exports` reach, proved free of panics and of foreign symbols.
fn member(whole: &Path, exports: &[String], name: &str, floats: bool) -> Result<PathBuf> {
    let (stripped, path) = (whole.with_file_name("stripped.o"), whole.with_file_name(name));
    // Nothing unwinds, and Arm's tables would drag the unwinder into firmware.
    let unwanted = [
        ".llvmbc",
        ".llvmcmd",
        ".comment",
        ".ARM.exidx*",
        ".rel.ARM.exidx*",
        ".ARM.extab*",
        ".debug*",
        ".rel*.debug*",
    ];
    let removals = unwanted.map(|pattern| format!("--remove-section={pattern}"));
    let globals: Vec<_> =
        exports.iter().map(|name| format!("--keep-global-symbol={name}")).collect();
    let roots = exports.iter().map(|name| format!("--undefined={name}"));
    objcopy()?.arg("--wildcard").args(removals).args(globals).args([whole, &stripped]).run()?;
    let lld = run_rust_tool("rust-lld")?.args(["-flavor", "gnu", "-r", "--gc-sections"]);
    lld.args(roots).arg(&stripped).arg("-o").arg(&path).run()?;
    objcopy()?.arg("--strip-unneeded").arg(&path).run()?;

    let Symbols { defined, imported } = Symbols::of(&path)?;
    if imported.contains(PANIC) {
        let callers = Vec::from_iter(panic_callers(&path)?);
        bail!("a panic is reachable:\n  {}", callers.join("\n  "));
    }
    ensure!(defined.iter().eq(exports), "{name} defines more or less than its exports");
    let foreign: Vec<_> = imported.iter().filter(|symbol| !may_import(symbol, floats)).collect();
    ensure!(foreign.is_empty(), "{name} imports what not every C toolchain has: {foreign:?}");
    Ok(path)
}
