//! The crates as Rust users get them, outside the checkout.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use xshell::cmd;

use super::programs::expect_quick_start;
use crate::tools::{root, shell};

pub fn check() -> Result<()> {
    let (sh, outside) = (shell(), tempfile::tempdir()?);
    let source = snapshot(&outside.path().join("sinew"))?;
    let (url, version) = (format!("file://{}", source.display()), env!("CARGO_PKG_VERSION"));
    sh.set_var("CARGO_TARGET_DIR", root().join("target/from-source"));

    sh.change_dir(&source);
    cmd!(sh, "cargo package --quiet --package sinew --no-verify").quiet().run()?;
    sh.change_dir(outside.path());
    let packaged = root().join(format!("target/from-source/package/sinew-{version}.crate"));
    cmd!(sh, "tar xzf {packaged}").quiet().run()?;

    sh.write_file("user/src/main.rs", sh.read_file(source.join("examples/quick_start.rs"))?)?;
    for dependency in [format!("git = {url:?}"), format!("path = \"../sinew-{version}\"")] {
        let manifest = format!(
            "[package]\nname = \"user\"\nedition = \"2024\"\n[dependencies]\nsinew = {{ {dependency} }}\n"
        );
        sh.write_file("user/Cargo.toml", manifest)?;
        expect_quick_start(cmd!(sh, "cargo run --quiet --manifest-path user/Cargo.toml"))?;
    }

    // The dev profile shares its dependencies with the tests, and installs the same source.
    let target_dir = root().join("target");
    cmd!(sh, "cargo install --quiet --debug --locked --git {url} sinew-cli --root installed --target-dir {target_dir}").quiet().run()?;
    cmd!(sh, "installed/bin/sinew demo -o out").quiet().output()?;
    ensure!(sh.path_exists("out/demo.png"), "the installed program drew no demo");
    Ok(())
}

/// A Git repository in `folder` that holds the working tree as it is now.
pub fn snapshot(folder: &Path) -> Result<PathBuf> {
    let sh = shell();
    let files = cmd!(sh, "git ls-files -z --cached --others --exclude-standard").read()?;
    let files = files.split('\0').filter(|file| root().join(file).is_file());
    sh.create_dir(folder)?;
    cmd!(sh, "cp -p --parents {files...} {folder}").quiet().run()?;
    sh.change_dir(folder);
    cmd!(sh, "git init --quiet --initial-branch=main").quiet().run()?;
    cmd!(sh, "git add --all").quiet().run()?;
    cmd!(
        sh,
        "git -c user.name=sinew -c user.email=sinew@localhost commit --quiet --message=Snapshot"
    )
    .quiet()
    .run()?;
    Ok(folder.to_owned())
}
