//! The Arduino library, which PlatformIO can use too.

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::Result;
use xshell::cmd;

use super::EXAMPLE;
use crate::dist;
use crate::tools::{fresh_folder, shell};

/// The folders under `src/`, each with the core whose archive it holds. The Arduino builder looks
/// for `{build.mcu}/{-mfpu}-{-mfloat-abi}` and then for `{build.mcu}`, where soft and softfp go.
pub const ARCHIVES: [(&str, &str); 13] = [
    ("cortex-m0", "cortex-m0"),
    ("cortex-m0plus", "cortex-m0"),
    ("cortex-m3", "cortex-m3"),
    ("cortex-m4", "cortex-m4-soft"),
    ("cortex-m4/fpv4-sp-d16-hard", "cortex-m4-hard"),
    ("cortex-m7", "cortex-m4-soft"),
    ("cortex-m7/fpv4-sp-d16-hard", "cortex-m4-hard"),
    ("cortex-m7/fpv5-d16-hard", "cortex-m4-hard"),
    ("cortex-m33", "cortex-m33-soft"),
    ("cortex-m33/fpv5-sp-d16-hard", "cortex-m33-hard"),
    ("riscv32", "riscv32"),
    ("esp32c3", "riscv32"),
    ("esp32c6", "riscv32"),
];

pub const SKETCHES: [&str; 4] = ["Jog", "PanTilt", "Pca9685", "Puppet"];

/// Writes the folder `target/dist/arduino/Sinew`, and `Sinew.zip` beside it.
pub fn library() -> Result<PathBuf> {
    let (sh, dist) = (shell(), fresh_folder("dist/arduino")?);
    let library = dist.join("Sinew");
    let mut built = HashMap::new();
    for (folder, core) in ARCHIVES {
        if !built.contains_key(core) {
            built.insert(core, dist::build(core)?.join("lib/libsinew.a"));
        }
        sh.copy_file(&built[core], sh.create_dir(library.join("src").join(folder))?)?;
    }
    for name in ["library.properties", "library.json", "README.md"] {
        let text = sh.read_file(format!("packaging/arduino/{name}"))?;
        sh.write_file(library.join(name), text.replace("@VERSION@", env!("CARGO_PKG_VERSION")))?;
    }
    let copy = |file: &str, folder: &str| sh.copy_file(file, sh.create_dir(library.join(folder))?);
    copy("LICENSE-MIT", "")?;
    copy("LICENSE-APACHE", "")?;
    copy("include/sinew.h", "src")?;
    copy("packaging/arduino/sinew_board_check.c", "src")?;
    copy("packaging/arduino/platformio.py", "extras")?;
    for sketch in SKETCHES {
        copy(&format!("{EXAMPLE}/arduino/{sketch}/{sketch}.ino"), &format!("examples/{sketch}"))?;
    }
    for file in [
        "c/puppet.c",
        "c/puppet.h",
        "c/rig_by_hand.h",
        "c/rig_exported.h",
        "puppet.urdf",
        "servos.toml",
    ] {
        copy(&format!("{EXAMPLE}/{file}"), "examples/Puppet")?;
    }
    sh.change_dir(dist);
    cmd!(sh, "python3 -m zipfile --create Sinew.zip Sinew").quiet().run()?;
    Ok(library)
}
