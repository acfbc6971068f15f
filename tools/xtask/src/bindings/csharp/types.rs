//! The constants and structs of the header, in C#.

use std::collections::BTreeMap;
use std::fmt::Write;

use anyhow::Result;

use super::names::{pascal, summary, type_name};
use crate::abi::model::{Abi, Constant, Member, Struct, Type};

const MEMBER: &str = "        ";

pub fn constants(abi: &Abi) -> Result<String> {
    // The statuses are the only signed constants.
    let (statuses, others): (Vec<_>, Vec<_>) =
        abi.constants.iter().partition(|c| abi.resolve(&c.member.ty).to_string() == "i32");
    let mut text = String::from(
        "    /// <summary>What a call returns: 0 when done, above 0 when done but short (the outputs\n    \
         /// are valid), and below 0 when refused.</summary>\n    public enum Status\n    {\n",
    );
    for Constant { member, value } in statuses {
        text += &summary(MEMBER, &member.docs, &|_| None);
        writeln!(text, "{MEMBER}{} = {value},", pascal(&member.name))?;
    }
    text += "    }\n\n    /// <summary>Limits, and the values of fields that make a choice.</summary>\n    \
             public static class Constants\n    {\n";
    for Constant { member, value } in others {
        text += &summary(MEMBER, &member.docs, &|_| None);
        let ty = type_name(abi, abi.resolve(&member.ty));
        writeln!(text, "{MEMBER}public const {ty} {} = {value};", pascal(&member.name))?;
    }
    Ok(text + "    }\n")
}

pub fn structs(abi: &Abi) -> Result<String> {
    let mut parts =
        abi.structs.iter().map(|item| declare(abi, item)).collect::<Result<Vec<_>>>()?;
    let mut arrays = BTreeMap::new();
    for field in abi.structs.iter().flat_map(|item| &item.fields) {
        if let (Type::Array { of, len }, None) = (&field.ty, fixed_buffer(&field.ty)) {
            let name = type_name(abi, &field.ty);
            arrays.insert(name.clone(), inline_array(&name, &type_name(abi, of), *len));
        }
    }
    parts.extend(arrays.into_values());
    Ok(parts.join("\n"))
}

/// The element and the whole length of an array that C# can hold as a fixed buffer.
pub fn fixed_buffer(ty: &Type) -> Option<(&Type, usize)> {
    let Type::Array { of, len } = ty else { return None };
    match &**of {
        Type::Primitive(_) => Some((of, *len)),
        inner => fixed_buffer(inner).map(|(element, inner_len)| (element, len * inner_len)),
    }
}

fn declare(abi: &Abi, item: &Struct) -> Result<String> {
    let name = pascal(&item.name);
    let spell = |word: &str| item.fields.iter().any(|f| f.name == word).then(|| pascal(word));
    let mut text = summary("    ", &item.docs, &spell);
    writeln!(text, "    [StructLayout(LayoutKind.Sequential)]")?;
    writeln!(text, "    public unsafe partial struct {name}\n    {{")?;
    for field in &item.fields {
        text += &summary(MEMBER, &field_docs(field), &spell);
        let (field_name, ty) = (pascal(&field.name), &field.ty);
        match fixed_buffer(ty) {
            Some((of, len)) => {
                writeln!(text, "{MEMBER}public fixed {} {field_name}[{len}];", type_name(abi, of))?
            }
            None => writeln!(text, "{MEMBER}public {} {field_name};", type_name(abi, ty))?,
        }
    }
    if item.is_options() {
        write!(
            text,
            "
        /// <summary>The library's defaults. Start from these: a zeroed struct is refused.</summary>
        public static {name} Default
        {{
            get
            {{
                {name} options;
                Api.{name}Init(&options, sizeof({name}));
                return options;
            }}
        }}
"
        )?;
    }
    Ok(text + "    }\n")
}

/// The header leaves some fields to their struct's comment, but C# wants one for each.
fn field_docs(field: &Member) -> Vec<String> {
    let docs = field.docs.iter().map(|line| line.replace("its `_init` function", "`Default`"));
    match field.name.as_str() {
        _ if !field.docs.is_empty() => docs.collect(),
        "reserved" => vec!["Must be 0.".into()],
        "x" | "y" | "z" | "w" | "r" | "g" | "b" | "a" => {
            vec![format!("The {} component.", field.name)]
        }
        _ => vec!["The library's own.".into()],
    }
}

fn inline_array(name: &str, element: &str, len: usize) -> String {
    let fields: String = (0..len).map(|i| format!("{MEMBER}{element} element{i};\n")).collect();
    format!(
        "    /// <summary>{len} of <see cref=\"{element}\"/>, held in place.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct {name}
    {{
        /// <summary>The number of elements.</summary>
        public const int Length = {len};

#pragma warning disable 169 // The indexer reaches them through the first.
{fields}#pragma warning restore 169

        /// <summary>One element.</summary>
        public {element} this[int index]
        {{
            get {{ fixed ({element}* first = &element0) return first[Bounds.Check(index, Length)]; }}
            set {{ fixed ({element}* first = &element0) first[Bounds.Check(index, Length)] = value; }}
        }}
    }}
"
    )
}
