//! What an object file defines and needs, and which of its functions can reach a panic.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use anyhow::Result;
use object::{Object, ObjectSection, ObjectSymbol, RelocationTarget, SectionIndex};

/// What the library's panic handler calls. Nothing defines it.
pub const PANIC: &str = "a_panic_is_reachable_in_sinew";

pub struct Symbols {
    pub defined: BTreeSet<String>,
    pub imported: BTreeSet<String>,
}

impl Symbols {
    /// The global symbols of an object file or a program.
    pub fn of(path: &Path) -> Result<Self> {
        let bytes = std::fs::read(path)?;
        let file = object::File::parse(&*bytes)?;
        let names = |undefined: bool| {
            let symbols = file.symbols().filter(|s| s.is_global() && s.is_undefined() == undefined);
            symbols.filter_map(|symbol| symbol.name().ok().map(String::from)).collect()
        };
        Ok(Self { defined: names(false), imported: names(true) })
    }

    /// What a shared library or a DLL exports.
    pub fn exported_by(path: &Path) -> Result<BTreeSet<String>> {
        let bytes = std::fs::read(path)?;
        let exports = object::File::parse(&*bytes)?.exports()?;
        Ok(exports.iter().map(|export| String::from_utf8_lossy(export.name()).into()).collect())
    }
}

/// Lines such as `sinew::f calls core::panicking::panic_bounds_check`, by following relocations
/// back from the panic handler until they leave `core`.
pub fn panic_callers(path: &Path) -> Result<BTreeSet<String>> {
    let bytes = std::fs::read(path)?;
    let file = object::File::parse(&*bytes)?;
    // Each function has a section of its own; `None` stands for the undefined symbol.
    let mut callers: HashMap<Option<SectionIndex>, Vec<SectionIndex>> = HashMap::new();
    let mut names = HashMap::new();
    for section in file.sections() {
        let Some(function) = section.name()?.strip_prefix(".text.") else { continue };
        let function = function.trim_start_matches("unlikely.");
        names.insert(Some(section.index()), format!("{:#}", rustc_demangle::demangle(function)));
        for (_, relocation) in section.relocations() {
            if let RelocationTarget::Symbol(index) = relocation.target() {
                let symbol = file.symbol_by_index(index)?;
                if !symbol.is_undefined() || symbol.name() == Ok(PANIC) {
                    callers.entry(symbol.section_index()).or_default().push(section.index());
                }
            }
        }
    }
    let (mut lines, mut pending) = (BTreeSet::new(), vec![None]);
    while let Some(callee) = pending.pop() {
        for caller in callers.remove(&callee).unwrap_or_default() {
            let name = &names[&Some(caller)];
            if name.contains("sinew") {
                lines.insert(format!(
                    "{name} calls {}",
                    names.get(&callee).map_or("a panic", |name| name)
                ));
            } else {
                pending.push(Some(caller));
            }
        }
    }
    Ok(lines)
}
