//! What lies beside the libraries: the headers, the licences, and CMake and pkg-config files that
//! hold no absolute path.

use std::path::Path;

use anyhow::{Context, Result};
use xshell::cmd;

use crate::tools::{at_root, root};

const TEMPLATES: [(&str, &str); 3] = [
    ("cmake/sinewConfig.cmake", "lib/cmake/sinew/sinewConfig.cmake"),
    ("cmake/sinewConfigVersion.cmake", "lib/cmake/sinew/sinewConfigVersion.cmake"),
    ("pkg-config/sinew.pc", "lib/pkgconfig/sinew.pc"),
];

pub fn add_files(dist: &Path, triple: &str) -> Result<()> {
    let sh = at_root();
    copy_folder(&root().join("include"), &dist.join("include"))?;
    for licence in ["LICENSE-MIT", "LICENSE-APACHE"] {
        sh.copy_file(licence, dist)?;
    }
    let settings = cmd!(sh, "rustc --print cfg --target {triple}").read()?;
    let setting = |name: &str| {
        let value = settings.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix('='));
        value.map(|value| value.trim_matches('"')).with_context(|| format!("rustc gave no {name}"))
    };
    let values = [
        ("@VERSION@", env!("CARGO_PKG_VERSION")),
        ("@TRIPLE@", triple),
        ("@POINTER_BITS@", setting("target_pointer_width")?),
        ("@OS@", setting("target_os")?),
        ("@ARCH@", setting("target_arch")?),
    ];
    for (template, place) in TEMPLATES {
        let text = sh.read_file(Path::new("packaging").join(template))?;
        let text = values.iter().fold(text, |text, (name, value)| text.replace(name, value));
        sh.write_file(dist.join(place), text)?;
    }
    Ok(())
}

fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    let sh = at_root();
    sh.create_dir(to)?;
    for entry in sh.read_dir(from)? {
        let copy = to.join(entry.strip_prefix(from)?);
        if entry.is_dir() { copy_folder(&entry, &copy)? } else { sh.copy_file(&entry, copy)? }
    }
    Ok(())
}
