//! `cargo xtask dist`: the C libraries, with their headers and packages, under `target/dist/`.

mod archive;
mod strings;
pub mod symbols;
pub mod targets;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::cmd;

use crate::tools::{ensure_target, fresh_folder, host_triple, root, shell};
use targets::BareMetal;

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Programs keep working with every later release, so this never changes.
pub const SONAME: &str = "libsinew.so.1";

/// Builds the libraries for `host`, a core's name or a Rust triple, and returns their folder.
pub fn build(name: &str) -> Result<PathBuf> {
    build_from(&root(), &root().join("target"), name)
}

/// [`build`] from any copy of the source, with `target_dir` in place of `target/`.
pub fn build_from(source: &Path, target_dir: &Path, name: &str) -> Result<PathBuf> {
    let bare_metal = BareMetal::find(name);
    let name = bare_metal.map_or(name, |target| target.triple);
    let triple = if name == "host" { host_triple()? } else { name.to_owned() };
    let elf = triple.contains("-none") || triple.contains("-linux");
    let built = compile(source, target_dir, &triple, if elf { "staticlib" } else { "cdylib" })?;

    let sh = shell();
    let (work, dist) = (
        fresh_folder(target_dir.join("dist-work").join(name))?,
        fresh_folder(target_dir.join("dist").join(name))?,
    );
    let lib = sh.create_dir(dist.join("lib"))?;
    if elf {
        let members = archive::clean(
            &built.join("libsinew.a"),
            &work,
            &lib.join("libsinew.a"),
            triple.contains("-none"),
        )?;
        if name == "host" {
            link_shared(&members, &lib)?;
        }
    } else {
        let names =
            ["sinew.dll", "libsinew.dll.a", "sinew.dll.lib", "libsinew.dylib", "sinew.wasm"];
        for file in names.iter().map(|name| built.join(name)).filter(|file| file.exists()) {
            sh.copy_file(file, &lib)?;
        }
    }
    add_package_files(&dist)?;
    Ok(dist)
}

fn compile(source: &Path, target_dir: &Path, triple: &str, crate_type: &str) -> Result<PathBuf> {
    ensure_target(triple)?;
    let sh = shell();
    sh.change_dir(source);
    // Flash is what a microcontroller lacks. examples/firmware measures with the same setting.
    let small = triple.contains("-none").then_some("--config=profile.lto.opt-level=\"s\"");
    let features = "ffi,float,panic-handler";
    cmd!(
        sh,
        "cargo rustc --quiet --package sinew --lib --profile lto --target {triple} {small...}"
    )
    .args(["--crate-type", crate_type, "--features", features, "--target-dir"])
    .arg(target_dir)
    .quiet()
    .run()?;
    Ok(target_dir.join(triple).join("lto"))
}

fn link_shared(members: &[PathBuf], lib: &Path) -> Result<()> {
    let sh = shell();
    sh.change_dir(lib);
    let flags = format!("-Wl,-soname,{SONAME},--no-undefined,--gc-sections,-z,noexecstack,-s");
    cmd!(sh, "cc -shared {flags} {members...} -o {SONAME}").quiet().run()?;
    Ok(cmd!(sh, "ln -s {SONAME} libsinew.so").quiet().run()?)
}

/// The headers, the licences, and CMake and pkg-config files that hold no absolute path.
fn add_package_files(dist: &Path) -> Result<()> {
    let sh = shell();
    cmd!(sh, "cp -R include {dist}").quiet().run()?;
    for licence in ["LICENSE-MIT", "LICENSE-APACHE"] {
        sh.copy_file(licence, dist)?;
    }
    for (template, place) in [
        ("cmake/sinewConfig.cmake", "lib/cmake/sinew/sinewConfig.cmake"),
        ("cmake/sinewConfigVersion.cmake", "lib/cmake/sinew/sinewConfigVersion.cmake"),
        ("pkg-config/sinew.pc", "lib/pkgconfig/sinew.pc"),
    ] {
        let text = fs::read_to_string(root().join("packaging").join(template))?;
        sh.write_file(dist.join(place), text.replace("@VERSION@", VERSION))?;
    }
    Ok(())
}
