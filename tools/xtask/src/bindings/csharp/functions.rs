//! The exports in C#: bare imports in `Native`, and in `Api` the same with exceptions.

use std::fmt::Write;

use anyhow::Result;

use super::names::{
    escaped, imported_type_name, is_number, is_size, parameter, pascal, summary, type_name,
};
use crate::abi::model::{Abi, Function, Member, Type};

pub fn native(abi: &Abi) -> Result<String> {
    let mut text = String::from(
        "    /// <summary>The C functions as they are. A refusal is a negative status, and nothing\n    \
         /// throws or allocates.</summary>\n    public static unsafe partial class Native\n    {",
    );
    for function in &abi.functions {
        let declare =
            |p: &Member| format!("{} {}", imported_type_name(abi, &p.ty), escaped(&p.name));
        let parameters: Vec<_> = function.parameters.iter().map(declare).collect();
        let result = function.result_type().map_or("void".into(), |ty| imported_type_name(abi, ty));
        write!(
            text,
            "\n{}        [DllImport(Library, EntryPoint = \"{}\", ExactSpelling = true, \
             CallingConvention = CallingConvention.Cdecl)]\n        \
             public static extern {result} {}({});\n",
            comment(function),
            function.name,
            pascal(&function.name),
            parameters.join(", ")
        )?;
    }
    Ok(text + "    }\n")
}

pub fn api(abi: &Abi) -> Result<String> {
    let mut text = String::from(
        "    /// <summary>The C functions with typed numbers and strings. A refusal throws\n    \
         /// <see cref=\"SinewException\"/>; a missed target is a status.</summary>\n    \
         public static unsafe class Api\n    {",
    );
    abi.functions.iter().try_for_each(|function| wrap(&mut text, abi, function))?;
    Ok(text + "    }\n")
}

fn wrap(text: &mut String, abi: &Abi, function: &Function) -> Result<()> {
    let name = pascal(&function.name);
    let visible_type = |ty: &Type| if is_text(ty) { "string".into() } else { type_name(abi, ty) };
    let (mut parameters, mut arguments, mut opening) = (Vec::new(), Vec::new(), String::new());
    let mut error = "null";
    for member in &function.parameters {
        let (name, ty) = (escaped(&member.name), &member.ty);
        if name == "error" {
            error = "&error";
            opening.insert_str(0, "            var error = default(Error);\n");
            arguments.push(error.into());
            continue;
        }
        parameters.push(format!("{} {name}", visible_type(ty)));
        arguments.push(match ty {
            _ if is_number(ty) || is_size(ty) => format!("{name}.Bits"),
            _ if is_text(ty) => {
                writeln!(opening, "            fixed (byte* {name}Bytes = Utf8.Encode({name}))")?;
                format!("{name}Bytes")
            }
            _ => name,
        });
    }
    let call = format!("Native.{name}({})", arguments.join(", "));
    let result = function.result_type().map_or("void".into(), visible_type);
    let statement = match function.result_type() {
        None => call,
        Some(ty) if is_text(ty) => format!("return Utf8.Decode({call})"),
        Some(ty) if is_number(ty) || is_size(ty) => format!("return {result}.FromBits({call})"),
        Some(_) if result == "Status" => format!("return SinewException.Check({call}, {error})"),
        Some(_) => format!("return {call}"),
    };
    let indent = if opening.contains("fixed") { "    " } else { "" };
    Ok(write!(
        text,
        "\n{}        public static {result} {name}({})\n        {{\n\
         {opening}            {indent}{statement};\n        }}\n",
        comment(function),
        parameters.join(", ")
    )?)
}

fn is_text(ty: &Type) -> bool {
    ty.to_string() == "*const c_char"
}

fn comment(function: &Function) -> String {
    let spell =
        |word: &str| function.parameters.iter().any(|p| p.name == word).then(|| parameter(word));
    summary("        ", &function.docs, &spell)
}
