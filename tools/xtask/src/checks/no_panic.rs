//! Shows that the no-panic proof can fail: a copy of the library with one more export, which
//! indexes past an array, must be refused. The proof itself is part of every `dist` build.

use anyhow::{Result, bail, ensure};
use xshell::cmd;

use crate::tools::{at_root, root};

const PANICKING_EXPORT: &str = r#"
#[allow(unsafe_code, missing_docs)]
#[unsafe(no_mangle)]
pub extern "C" fn sinew_canary(index: usize) -> u8 {
    [3, 1, 4][index]
}
"#;

pub fn check() -> Result<()> {
    crate::dist::build("host")?;
    let sh = at_root();
    let copy = sh.create_dir(root().join("target/canary"))?;
    sh.remove_path(copy.join("src"))?;
    cmd!(sh, "cp -pR Cargo.toml Cargo.lock README.md src tests tools examples {copy}")
        .quiet()
        .run()?;
    sh.write_file(copy.join("src/lib.rs"), sh.read_file("src/lib.rs")? + PANICKING_EXPORT)?;
    let Err(refusal) = crate::dist::build_from(&copy, &copy.join("target"), "cortex-m3") else {
        bail!("the proof passed a library that can panic");
    };
    ensure!(
        refusal.to_string().contains("sinew_canary calls core::panicking"),
        "refused for another reason: {refusal}"
    );
    Ok(())
}
