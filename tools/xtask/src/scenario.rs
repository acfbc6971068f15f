//! The recorded calls of `tools/calls`, which every language and processor replays.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use xshell::cmd;

use crate::abi::model::Abi;
use crate::bindings::calls::c_dispatch;
use crate::tools::{at_root, calls_program, fresh_folder};

/// The C replay, which needs [`Recording::folder`] on its include path.
pub const C_REPLAY: &str = "ffi-tests/c/replay.c";

pub struct Recording {
    pub folder: PathBuf,
}

impl Recording {
    /// Records the calls on this machine, into a folder under `target/scenario` called `name`.
    pub fn new(name: &str) -> Result<Self> {
        let (sh, folder) = (at_root(), fresh_folder(format!("scenario/{name}"))?);
        let record = calls_program("record")?;
        cmd!(sh, "{record} {folder}").quiet().run()?;
        sh.write_file(folder.join("exports.inc"), c_dispatch(&Abi::read()?))?;
        Ok(Self { folder })
    }

    /// The steps for a processor whose pointers have this many bits.
    pub fn steps(&self, bits: u32) -> PathBuf {
        self.folder.join(format!("calls-{bits}.txt"))
    }

    /// Holds a replay to what the calls gave here, which `cargo test` holds to `digest.txt`.
    pub fn compare(&self, who: &str, printed: &str) -> Result<()> {
        let expected = at_root().read_file(self.folder.join("printed.txt"))?;
        let mut printed = printed.lines();
        for line in expected.lines() {
            match printed.next() {
                Some(same) if same == line => {}
                other => bail!("{who} printed {other:?} where the host printed {line:?}"),
            }
        }
        Ok(())
    }
}

/// Holds a language's own spelling of the scenario's first stage to the recorded digest.
pub fn compare_first_stage(who: &str, printed: &str) -> Result<()> {
    let recorded = at_root().read_file("tools/calls/digest.txt")?;
    let first = recorded.lines().next().unwrap_or_default();
    ensure!(printed.trim() == first, "{who} printed {printed:?}, not {first:?}");
    Ok(())
}
