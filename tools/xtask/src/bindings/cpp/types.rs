//! Constants as enums, and structs with typed fields.

use super::{ByHand, comment, pointee, spell, spell_member, type_name};
use crate::abi::model::{Abi, Member, Struct, Type};

/// What Status and Stream stand for.
const HIDDEN: [&str; 3] = ["sinew_error", "sinew_stream", "sinew_stream_mut"];

pub fn constants(abi: &Abi) -> String {
    let mut text = String::new();
    for choice in &abi.choices {
        let values = choice.values(abi);
        let base = spell(abi.resolve(&values[0].1.member.ty));
        text += &format!("enum class {} : {base} {{\n", choice.name);
        for (name, constant) in values {
            text += &comment("    ", &constant.member.docs);
            text += &format!("    {name} = {},\n", constant.member.name);
        }
        text += "};\n\n";
    }
    for constant in &abi.constants {
        if abi.choices.iter().all(|choice| choice.value_name(constant).is_none()) {
            let (member, c_name) = (&constant.member, &constant.member.name);
            let name = c_name.trim_start_matches("SINEW_").to_lowercase();
            let ty = spell(abi.resolve(&member.ty));
            text += &comment("", &member.docs);
            text += &format!("inline constexpr {ty} {name} = {c_name};\n\n");
        }
    }
    text
}

pub fn structs(abi: &Abi, by_hand: &ByHand) -> String {
    let mut text =
        "/// A node's handle; 0 is no node.\nusing NodeId = sinew_node_id;\n\n".to_owned();
    for item in &abi.structs {
        if !HIDDEN.contains(&item.name.as_str()) && by_hand.definition(&item.name).is_none() {
            text += &definition(item);
        }
    }
    text
}

/// A pointer and the count after it become a Span, which is laid out alike.
fn definition(item: &Struct) -> String {
    let (c_name, name) = (&item.name, type_name(&item.name));
    let mut text = comment("", &item.docs);
    text += &format!("struct {name} {{\n    using CType = {c_name};\n");
    if item.is_options() {
        text += &format!("    {name}() {{ {c_name}_init(to_c(this), sizeof *this); }}\n");
    }
    let mut fields = item.fields.iter().peekable();
    while let Some(field) = fields.next() {
        let is_own_count = |next: &&Member| field.is_counted_by(next);
        let ty = match &field.ty {
            Type::Pointer { mutable, to } if fields.next_if(is_own_count).is_some() => {
                format!("Span<{}>", pointee(*mutable, to))
            }
            _ => spell_member(field),
        };
        text += &comment("    ", &field.docs);
        text += &format!("    {ty} {}{}{{}};\n", field.name, dimensions(&field.ty));
    }
    text + "};\n\n"
}

fn dimensions(ty: &Type) -> String {
    match ty {
        Type::Array { of, len } => format!("[{len}]{}", dimensions(of)),
        _ => String::new(),
    }
}
