//! What a set of C functions adds to a Cortex-M0 program's flash.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use object::{Object, ObjectSection, ObjectSymbol, SectionKind};
use xshell::cmd;

use crate::dist::targets::is_soft_float;
use crate::tools::{at_root, fresh_folder};

/// Links against the shipped archive.
pub struct Linker {
    archive: PathBuf,
    work: PathBuf,
}

impl Linker {
    pub fn new() -> Result<Self> {
        Ok(Self {
            archive: crate::dist::build("cortex-m0")?.join("lib/libsinew.a"),
            work: fresh_folder("flash")?,
        })
    }

    /// The bytes of code and constants that `exports` need, the C toolchain's helpers included.
    /// It fails if the link map shows an allocator or a soft-float routine.
    pub fn flash(&self, exports: &[impl AsRef<str>]) -> Result<u64> {
        let (archive, elf, map) =
            (&self.archive, self.work.join("flash.elf"), self.work.join("flash.map"));
        let roots = exports.iter().map(|name| format!("-Wl,--require-defined={}", name.as_ref()));
        cmd!(at_root(), "arm-none-eabi-gcc -mthumb -mcpu=cortex-m0 --specs=nano.specs -nostartfiles -Wl,--gc-sections,--entry=0,-Map={map} {roots...} {archive} -o {elf}")
            .quiet()
            .run()?;
        let map = std::fs::read_to_string(map)?;
        let mut words = map.split(|c: char| !c.is_alphanumeric() && c != '_');
        let unwanted = words
            .find(|word| is_soft_float(word) || word.contains("malloc") || word.contains("sbrk"));
        ensure!(unwanted.is_none(), "the link map shows {}", unwanted.unwrap_or_default());

        let bytes = std::fs::read(elf)?;
        let file = object::File::parse(&*bytes)?;
        ensure!(
            file.symbols().any(|symbol| symbol.name().is_ok_and(|name| name.starts_with("sinew_"))),
            "nothing was linked"
        );
        let stored = |kind| {
            matches!(
                kind,
                SectionKind::Text
                    | SectionKind::ReadOnlyData
                    | SectionKind::ReadOnlyString
                    | SectionKind::Data
            )
        };
        Ok(file
            .sections()
            .filter(|section| stored(section.kind()))
            .map(|section| section.size())
            .sum())
    }
}
