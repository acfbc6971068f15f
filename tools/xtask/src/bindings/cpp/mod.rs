//! The generated part of `include/sinew.hpp`. What needs more than a rule is written by hand beside
//! it, and is not generated.

mod functions;
mod types;

use anyhow::Result;
use heck::ToUpperCamelCase;

use crate::abi::model::{Abi, Member, Type};
use crate::tools::{at_root, commit};

const FOLDER: &str = "include/sinew";
const NOTICE: &str = "// Generated from src/ffi by `cargo xtask generate`.";

/// Writes the generated headers, or with `check` compares them.
pub fn generate(abi: &Abi, check: bool) -> Result<()> {
    let by_hand = ByHand::read()?;
    let (types, functions) = (types::structs(abi, &by_hand), functions::all(abi, &by_hand)?);
    for (name, about, includes, body) in [
        ("constants", "The constants of sinew.h.", &["../sinew.h"][..], types::constants(abi)),
        ("types", "The structs of sinew.h, typed.", &["geometry.hpp", "image.hpp"], types),
        ("functions", "The functions of sinew.h, typed.", &["views.hpp"], functions),
    ] {
        let guard = format!("SINEW_{}_HPP", name.to_uppercase());
        let includes: String = includes.iter().map(|it| format!("#include \"{it}\"\n")).collect();
        let text = format!(
            "// {about}\n{NOTICE}\n\n#ifndef {guard}\n#define {guard}\n\n{includes}\n\
             namespace sinew {{\n\n{body}}} // namespace sinew\n\n#endif\n"
        );
        commit(&format!("{FOLDER}/{name}.hpp"), &text, check)?;
    }
    Ok(())
}

/// The text of the headers that are not generated.
struct ByHand(String);

impl ByHand {
    fn read() -> Result<Self> {
        let texts = at_root().read_dir(FOLDER)?.into_iter().map(|file| at_root().read_file(file));
        let texts = texts.collect::<Result<Vec<_>, _>>()?;
        Ok(Self(texts.into_iter().filter(|text| !text.contains(NOTICE)).collect()))
    }

    /// Whether an export is handed to one of the helpers that call it.
    fn wraps(&self, export: &str) -> bool {
        self.0.contains(&format!("({export},"))
    }

    /// The definition of the C++ form of a C struct.
    fn definition(&self, name: &str) -> Option<&str> {
        let name = type_name(name);
        let find = |start: String, end| self.0.split_once(&start)?.1.split(end).next();
        find(format!("\nstruct {name} {{"), "\n};").or(find(format!("\nusing {name} = "), ";"))
    }
}

fn type_name(c_name: &str) -> String {
    c_name.trim_start_matches("sinew_").to_upper_camel_case()
}

/// The C++ for a type that is neither a pointer nor an array.
fn spell(ty: &Type) -> String {
    match ty {
        Type::Named(name) => type_name(name),
        Type::Primitive(name) => match name.as_str() {
            "usize" => "size_t".into(),
            "f32" => "float".into(),
            "f64" => "double".into(),
            "c_char" => "char".into(),
            _ if name.starts_with('u') => format!("uint{}_t", &name[1..]),
            _ => format!("int{}_t", &name[1..]),
        },
        Type::Pointer { mutable, to } => format!("{} *", pointee(*mutable, to)),
        Type::Array { of, .. } => spell(of),
    }
}

fn spell_member(member: &Member) -> String {
    member.choice().map_or_else(|| spell(&member.ty), String::from)
}

fn pointee(mutable: bool, to: &Type) -> String {
    format!("{}{}", if mutable { "" } else { "const " }, spell(to))
}

fn comment(indent: &str, lines: &[String]) -> String {
    lines.iter().map(|line| format!("{indent}/// {line}").trim_end().to_owned() + "\n").collect()
}
