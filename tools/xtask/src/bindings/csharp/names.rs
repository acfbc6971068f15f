//! What the header's names, types and comments become in C#.

use heck::{ToLowerCamelCase, ToPascalCase};

use crate::abi::model::{Abi, Type};

/// `sinew_bone_pose2` as `BonePose2`, and `SINEW_NO_PARENT` as `NoParent`.
pub fn pascal(name: &str) -> String {
    name.to_lowercase().trim_start_matches("sinew_").to_pascal_case()
}

/// A parameter's name as comments give it. Code needs [`escaped`].
pub fn parameter(name: &str) -> String {
    if name == "out" { "output".into() } else { name.to_lower_camel_case() }
}

pub fn escaped(name: &str) -> String {
    const KEYWORDS: &str = "base checked default event fixed in lock object params ref string";
    let name = parameter(name);
    if KEYWORDS.split(' ').any(|keyword| keyword == name) { format!("@{name}") } else { name }
}

/// Whether a type is one of the fixed-point numbers, each of which is a struct around its `Bits`.
pub fn is_number(ty: &Type) -> bool {
    matches!(ty, Type::Named(name) if ["sinew_fx", "sinew_angle", "sinew_unit"].contains(&&**name))
}

pub fn is_size(ty: &Type) -> bool {
    matches!(ty, Type::Primitive(name) if name == "usize")
}

pub fn type_name(abi: &Abi, ty: &Type) -> String {
    match ty {
        Type::Pointer { to, .. } => match &**to {
            Type::Array { of, .. } => type_name(abi, of) + "*",
            to => type_name(abi, to) + "*",
        },
        Type::Array { of, len } => format!("{}Array{len}", type_name(abi, of)),
        Type::Named(name)
            if is_number(ty) || name == "sinew_status" || abi.find_struct(name).is_some() =>
        {
            pascal(name)
        }
        Type::Named(_) => type_name(abi, abi.resolve(ty)),
        Type::Primitive(name) => match name.as_str() {
            "u8" | "c_char" => "byte",
            "i8" => "sbyte",
            "u16" => "ushort",
            "i16" => "short",
            "u32" => "uint",
            "i32" => "int",
            "u64" => "ulong",
            "i64" => "long",
            "usize" => "Count",
            "f32" => "float",
            "f64" => "double",
            _ => "void",
        }
        .into(),
    }
}

/// The type in an import. Some calling conventions pass a struct of one integer unlike the integer.
pub fn imported_type_name(abi: &Abi, ty: &Type) -> String {
    match ty {
        _ if is_number(ty) => "int".into(),
        _ if is_size(ty) => "UIntPtr".into(),
        _ => type_name(abi, ty),
    }
}

/// An XML comment. `spell` gives the C# for a name that the header's text quotes.
pub fn summary(indent: &str, docs: &[String], spell: &dyn Fn(&str) -> Option<String>) -> String {
    let text = docs.iter().map(|line| line.trim()).collect::<Vec<_>>().join("\n");
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    let pieces = text.split('`').enumerate().map(|(index, piece)| match index % 2 {
        0 => respell(piece),
        _ => format!("<c>{}</c>", spell(piece).unwrap_or_else(|| respell(piece))),
    });
    let text = format!("<summary>{}</summary>", pieces.collect::<String>());
    text.lines().map(|line| format!("{indent}/// {line}").trim_end().to_owned() + "\n").collect()
}

/// Gives the C names in a text their C# spellings.
fn respell(text: &str) -> String {
    let in_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let pieces = text.split_inclusive(|c| !in_word(c)).map(|piece| {
        let word = piece.trim_end_matches(|c| !in_word(c));
        let spelling = match word {
            "uint16_t" => "ushort".into(),
            "uint32_t" => "uint".into(),
            "INT32_MAX" => "int.MaxValue".into(),
            _ if word.to_lowercase().starts_with("sinew_") => pascal(word),
            _ => word.into(),
        };
        spelling + &piece[word.len()..]
    });
    pieces.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_become_xml_with_csharp_names() {
        let docs =
            ["`out` is SINEW_NO_PARENT if".into(), "a < b; see sinew_rig3_rest_pose.".into()];
        assert_eq!(
            summary("  ", &docs, &|name| Some(parameter(name))),
            "  /// <summary><c>output</c> is NoParent if\n  /// a &lt; b; see Rig3RestPose.</summary>\n"
        );
    }
}
