//! `abi.d.ts`: every struct and function of the ABI in TypeScript.

use heck::{ToLowerCamelCase, ToUpperCamelCase};

use super::{NOTICE, pointee, short, visible};
use crate::abi::model::{Abi, Function, Meaning, Member, Type};

const PRELUDE: &str = "
import type { BlockOffset } from './allocation.js';
import type { Block } from './values.js';

/** What stands for a T on the way in: any field may be left out, and any list of numbers will do. */
export type Input<T> = T extends number | boolean | string | bigint | Block | BlockOffset ? T
  : T extends readonly number[] ? ArrayLike<number>
  : T extends readonly (infer Element)[] ? ArrayLike<Input<Element>>
  : { [Key in keyof T]?: Input<T[Key]> };

/** Memory that a call may write: a block, a place in one, or for `native` an address. */
export type Room = Block | BlockOffset | number;

/** Memory that a call reads, or values to be copied there for the call. */
export type Pointer<T> = Room | T | T[];

/** Each buffer's count, its elements for each one counted, and for a stream their type. */
export type Buffers = Record<string, [count: string, factor: number, element?: string]>;

export const choices: Record<string, { base: string, values: Record<string, number> }>;
export const structs: Record<string, { size: number, fields: Record<string, [string, number]>,
  buffers?: Buffers, isOptions?: true, isBundle?: true, isTuple?: true }>;
export const functions: Record<string, { parameters: Record<string, string>, buffers?: Buffers, result: string }>;
";

pub fn text(abi: &Abi) -> String {
    let constants = abi.constants.iter().map(|it| {
        let (member, value) = (&it.member, it.value);
        format!("{}  readonly {}: {value};\n", comment("  ", &member.docs), short(&member.name))
    });
    let mut text = format!("{NOTICE}{PRELUDE}\nexport const constants: {{\n");
    text += &(constants.collect::<String>() + "};\n\n");
    for choice in &abi.choices {
        let values = choice.values(abi).into_iter();
        let values: Vec<_> = values.map(|it| format!("'{}'", it.0.to_lower_camel_case())).collect();
        text += &format!("export type {} = {};\n", choice.name, values.join(" | "));
    }
    for item in &abi.structs {
        let (name, fields) = (type_name(&item.name), item.fields.iter().filter(visible));
        text += &format!("\n{}", comment("", &item.docs));
        if item.is_tuple {
            let parts: Vec<_> = fields.map(|it| member(abi, it)).collect();
            text += &format!("export type {name} = [{}];\n", parts.join(", "));
        } else {
            let line = |it: &Member| format!("{}  {};\n", comment("  ", &it.docs), member(abi, it));
            text += &format!(
                "export interface {name} {{\n{}}}\n",
                fields.map(line).collect::<String>()
            );
        }
    }
    let structs =
        abi.structs.iter().map(|it| format!("  {}: {};\n", short(&it.name), type_name(&it.name)));
    text += &interface("Each struct by its name.", "Structs", structs);
    let about = "Each function's arguments, what it can write, and what it returns.";
    text += &interface(about, "Functions", abi.functions.iter().map(|it| signature(abi, it)));
    let about = "The module's own exports: sinew.h, with addresses for pointers.";
    text + &interface(about, "Exports", abi.functions.iter().map(|it| raw_signature(abi, it)))
}

fn interface(about: &str, name: &str, rows: impl Iterator<Item = String>) -> String {
    format!("\n/** {about} */\nexport interface {name} {{\n{}}}\n", rows.collect::<String>())
}

fn signature(abi: &Abi, function: &Function) -> String {
    let name = &function.name;
    let parameters = || function.parameters.iter().filter(visible);
    let takes: Vec<_> = parameters().map(|it| member(abi, it)).collect();
    let writes = parameters().filter_map(|it| match &it.ty {
        Type::Pointer { mutable: true, to } => {
            Some(format!("{}: {}", it.name.to_lower_camel_case(), spell(abi, pointee(to))))
        }
        _ => None,
    });
    let returns = function.result.as_ref().map(|result| match result.ty {
        Type::Pointer { .. } => "string".into(),
        _ => spell_member(abi, result),
    });
    format!(
        "{}  {}: {{ takes: {{ {} }}, writes: {{ {} }}, returns: {} }};\n",
        comment("  ", &function.docs),
        short(name),
        takes.join(", "),
        writes.collect::<Vec<_>>().join(", "),
        returns.unwrap_or("void".into())
    )
}

fn raw_signature(abi: &Abi, function: &Function) -> String {
    let raw = |ty: &Type| if spell(abi, ty) == "bigint" { "bigint" } else { "number" };
    let parameters: Vec<_> =
        function.parameters.iter().map(|it| format!("{}: {}", it.name, raw(&it.ty))).collect();
    let result = function.result_type().map_or("void", raw);
    format!("  {}({}): {result};\n", function.name, parameters.join(", "))
}

fn member(abi: &Abi, member: &Member) -> String {
    format!("{}: {}", member.name.to_lower_camel_case(), spell_member(abi, member))
}

fn spell_member(abi: &Abi, member: &Member) -> String {
    match &member.meaning {
        Meaning::Choice(choice) => choice.clone(),
        Meaning::Switch => "boolean".into(),
        _ => spell(abi, &member.ty),
    }
}

fn spell(abi: &Abi, ty: &Type) -> String {
    match ty {
        Type::Named(name) => match short(name) {
            "status" => "Code".into(),
            "stream" | "stream_mut" => format!("{} | Block", type_name(name)),
            _ if abi.find_struct(name).is_none() => spell(abi, abi.resolve(ty)),
            _ => type_name(name),
        },
        Type::Primitive(name) if name == "u64" || name == "i64" => "bigint".into(),
        Type::Primitive(name) if name == "c_char" => "string".into(),
        Type::Primitive(_) => "number".into(),
        Type::Pointer { mutable: true, .. } => "Room".into(),
        Type::Pointer { to, .. } => format!("Pointer<{}>", spell(abi, pointee(to))),
        Type::Array { of, .. } => format!("{}[]", spell(abi, of)),
    }
}

fn type_name(c_name: &str) -> String {
    short(c_name).to_upper_camel_case()
}

fn comment(indent: &str, lines: &[String]) -> String {
    let text = lines.join(" ").replace("*/", "* /");
    if text.is_empty() { text } else { format!("{indent}/** {text} */\n") }
}
