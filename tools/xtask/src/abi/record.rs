//! The record of everything that C programs may rely on. It can only gain lines.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::fs;

use anyhow::{Result, ensure};

use super::model::{Abi, Type};

const PATH: &str = "ffi-tests/abi-record.txt";
const HEADING: &str = "\
# What C programs may rely on. `cargo xtask generate` adds lines; none may change or go.
# Sizes and offsets are in bytes, with 32-bit and then 64-bit pointers.
";

pub fn write(abi: &Abi, check: bool) -> Result<()> {
    let lines = lines(abi);
    let recorded = fs::read_to_string(crate::root().join(PATH)).unwrap_or_default();
    let broken = broken_lines(&recorded, &lines);
    ensure!(
        broken.is_empty(),
        "this change breaks what {PATH} promises:\n  {}",
        broken.join("\n  ")
    );
    let text = lines.iter().fold(HEADING.to_owned(), |text, line| text + line + "\n");
    crate::tools::commit(PATH, &text, check)
}

fn broken_lines<'a>(recorded: &'a str, current: &BTreeSet<String>) -> Vec<&'a str> {
    recorded.lines().filter(|line| !line.starts_with('#') && !current.contains(*line)).collect()
}

/// An options struct has no size here, since it may grow, and a reserved field has no line, since
/// it may be put to use.
fn lines(abi: &Abi) -> BTreeSet<String> {
    let mut lines = BTreeSet::new();
    lines.extend(
        abi.constants
            .iter()
            .map(|c| format!("const {}: {} = {}", c.member.name, c.member.ty, c.value)),
    );
    lines.extend(abi.macros.iter().map(|head| format!("macro {head}")));
    lines.extend(abi.aliases.iter().map(|alias| format!("type {} = {}", alias.name, alias.ty)));
    for item in &abi.structs {
        let name = &item.name;
        if !item.is_options() {
            let [small, large] = [4, 8].map(|word| abi.extent(&Type::Named(name.clone()), word));
            lines.insert(format!(
                "struct {name} size {}/{} align {}/{}",
                small.size, large.size, small.align, large.align
            ));
        }
        let [small, large] = [4, 8].map(|word| abi.offsets(item, word));
        for (index, field) in
            item.fields.iter().enumerate().filter(|(_, field)| !field.name.starts_with("reserved"))
        {
            lines.insert(format!(
                "struct {name}.{}: {} at {}/{}",
                field.name, field.ty, small[index], large[index]
            ));
        }
    }
    for function in &abi.functions {
        let parameters: Vec<_> =
            function.parameters.iter().map(|p| format!("{}: {}", p.name, p.ty)).collect();
        let result = function.result_type().map(|ty| format!(" -> {ty}")).unwrap_or_default();
        lines.insert(format!("fn {}({}){result}", function.name, parameters.join(", ")));
    }
    lines
}

/// C11 that compiles only if the compiler lays every struct out as the record says.
pub fn layout_assertions(abi: &Abi) -> Result<String> {
    let mut text = String::from(
        "#include <sinew.h>\n#define BY_WORD(small, large) (sizeof(void *) == 4 ? small : large)\n",
    );
    for item in &abi.structs {
        let name = &item.name;
        let [small, large] = [4, 8].map(|word| abi.extent(&Type::Named(name.clone()), word).size);
        writeln!(text, "_Static_assert(sizeof({name}) == BY_WORD({small}, {large}), \"{name}\");")?;
        for ((field, small), large) in
            item.fields.iter().zip(abi.offsets(item, 4)).zip(abi.offsets(item, 8))
        {
            let field = &field.name;
            writeln!(
                text,
                "_Static_assert(offsetof({name}, {field}) == BY_WORD({small}, {large}), \"{name}.{field}\");"
            )?;
        }
    }
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_additions_pass() {
        let recorded = "# heading\nconst A: u32 = 1\nfn f(a: u32)\n";
        let current = |lines: &[&str]| lines.iter().map(|line| line.to_string()).collect();
        assert!(
            broken_lines(recorded, &current(&["const A: u32 = 1", "fn f(a: u32)", "fn g()"]))
                .is_empty()
        );
        assert_eq!(
            broken_lines(recorded, &current(&["const A: u32 = 2"])),
            ["const A: u32 = 1", "fn f(a: u32)"]
        );
    }
}
