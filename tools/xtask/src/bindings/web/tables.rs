//! `abi.js`: layouts and signatures as data. `values.js` explains how types are written there.

use heck::ToLowerCamelCase;

use super::{NOTICE, WORD, pointee, short, visible};
use crate::abi::model::{Abi, Length, Meaning, Member, Type};

pub fn text(abi: &Abi) -> String {
    let constants =
        abi.constants.iter().map(|it| format!("{}: {}", short(&it.member.name), it.value));
    let choices = abi.choices.iter().map(|choice| {
        let values = choice.values(abi);
        let base = abi.resolve(&values[0].1.member.ty);
        let values = values.iter().map(|(name, it)| (name.to_lower_camel_case(), it.value));
        let values = object(values.map(|(name, value)| format!("{name}: {value}")));
        format!("{}: {{ base: '{base}', values: {values} }}", choice.name)
    });
    let structs = abi.structs.iter().map(|item| {
        let size = abi.extent(&Type::Named(item.name.clone()), WORD).size;
        let fields = item.fields.iter().zip(abi.offsets(item, WORD)).filter(|it| visible(&it.0));
        let fields = object(fields.map(|(field, at)| entry(abi, field, Some(at))));
        let form = match item {
            _ if item.is_options() => ", isOptions: true",
            _ if item.is_bundle() => ", isBundle: true",
            _ if item.is_tuple => ", isTuple: true",
            _ => "",
        };
        let buffers = buffers(abi, &item.fields);
        format!("{}: {{ size: {size}, fields: {fields}{buffers}{form} }}", short(&item.name))
    });
    let functions = abi.functions.iter().map(|function| {
        let name = &function.name;
        let parameters = function.parameters.iter().filter(visible);
        let parameters = object(parameters.map(|it| entry(abi, it, None)));
        let result = match &function.result {
            _ if function.parameters.iter().any(|it| it.name == "error") => "checked".into(),
            Some(result) => spell_member(abi, result),
            None => "void".into(),
        };
        let buffers = buffers(abi, &function.parameters);
        format!("{}: {{ parameters: {parameters}{buffers}, result: '{result}' }}", short(name))
    });
    NOTICE.to_owned()
        + &table("constants", constants)
        + &table("choices", choices)
        + &table("structs", structs)
        + &table("functions", functions)
}

fn table(name: &str, rows: impl Iterator<Item = String>) -> String {
    let rows: String = rows.map(|row| format!("  {row},\n")).collect();
    format!("\nexport const {name} = {{\n{rows}}};\n")
}

fn object(entries: impl Iterator<Item = String>) -> String {
    format!("{{ {} }}", entries.collect::<Vec<_>>().join(", ")).replace("{  }", "{}")
}

/// Each buffer's count, its elements for each one counted, and for a stream their type.
fn buffers(abi: &Abi, members: &[Member]) -> String {
    let entry = |member: &Member| {
        let name = member.name.to_lower_camel_case();
        if let (None, Type::Pointer { to, .. }) = (member.length(), &member.ty)
            && let Type::Array { len, .. } = **to
        {
            return Some(format!("{name}: ['', {len}]"));
        }
        let Length { count, factor, element } = member.length()?;
        let path: Vec<_> = count.split('.').map(|it| it.to_lower_camel_case()).collect();
        let count = path.join(".");
        let element = element.as_ref().map(|ty| format!(", '{}'", spell(abi, ty)));
        Some(format!("{name}: ['{count}', {factor}{}]", element.unwrap_or_default()))
    };
    match members.iter().filter_map(entry).collect::<Vec<_>>() {
        entries if entries.is_empty() => String::new(),
        entries => format!(", buffers: {}", object(entries.into_iter())),
    }
}

fn entry(abi: &Abi, member: &Member, offset: Option<usize>) -> String {
    let ty = spell_member(abi, member);
    let value = offset.map_or(format!("'{ty}'"), |offset| format!("['{ty}', {offset}]"));
    format!("{}: {value}", member.name.to_lower_camel_case())
}

fn spell_member(abi: &Abi, member: &Member) -> String {
    match &member.meaning {
        Meaning::Choice(choice) => choice.clone(),
        Meaning::Switch => format!("?{}", member.ty),
        _ => spell(abi, &member.ty),
    }
}

fn spell(abi: &Abi, ty: &Type) -> String {
    match ty {
        Type::Named(name) if ["fx", "angle", "unit"].contains(&short(name)) => short(name).into(),
        Type::Named(name) if abi.find_struct(name).is_some() => short(name).into(),
        Type::Named(name) if name == "sinew_status" => "Code".into(),
        Type::Named(_) => abi.resolve(ty).to_string(),
        Type::Primitive(name) => name.trim_start_matches("c_").into(),
        Type::Pointer { mutable, to } => {
            format!("{}{}", if *mutable { '*' } else { '&' }, spell(abi, pointee(to)))
        }
        Type::Array { of, len } => format!("{}[{len}]", spell(abi, of)),
    }
}
