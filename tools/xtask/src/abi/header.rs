//! Writes `include/sinew.h`: cbindgen runs on one section at a time, so the header reads by topic.

use std::fs;

use anyhow::{Result, anyhow};
use quote::ToTokens;
use syn::visit_mut::VisitMut;
use syn::{FnArg, Item, Type};

use super::model::{Abi, Function, Length, Member};
use super::source::{self, Section};
use super::tags;
use crate::tools::commit;

/// The columns that a comment's text may take.
const COMMENT_WIDTH: usize = 94;

pub fn write(abi: &Abi, sections: &[Section], check: bool) -> Result<()> {
    let version: Vec<u32> =
        env!("CARGO_PKG_VERSION").split('.').map(str::parse).collect::<Result<_, _>>()?;
    let body: String = sections.iter().map(|it| section(abi, it)).collect::<Result<_>>()?;
    let text = fs::read_to_string(crate::root().join("src/ffi/frame.h"))?
        .replace("@MAJOR@", &version[0].to_string())
        .replace("@MINOR@", &version[1].to_string())
        .replace("@PATCH@", &version[2].to_string())
        .replace("@SECTIONS@\n", &body);
    commit("include/sinew.h", &to_ascii(&text)?, check)
}

fn section(abi: &Abi, section: &Section) -> Result<String> {
    let mut text = format!("/* {}\n", "=".repeat(96));
    for line in tags::prose(&section.docs) {
        text += format!(" * {line}").trim_end();
        text += "\n";
    }
    text += " */\n\n";
    text += &declarations(abi, &section.items)?;
    if !section.macros.is_empty() {
        text += &format!("{}\n", section.macros);
    }
    Ok(text)
}

fn declarations(abi: &Abi, items: &[Item]) -> Result<String> {
    let mut config =
        cbindgen::Config::from_file(crate::root().join("cbindgen.toml")).map_err(|e| anyhow!(e))?;
    let mut rust = String::new();
    for item in items {
        match item {
            Item::Struct(item) => config.export.include.push(item.ident.to_string()),
            Item::Type(item) => config.export.include.push(item.ident.to_string()),
            _ => {}
        }
        let mut item = item.clone();
        spell_out_tags(abi, &mut item);
        ArrayArguments.visit_item_mut(&mut item);
        rust += &item.to_token_stream().to_string();
    }
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("section.rs");
    fs::write(&file, rust)?;
    let mut bytes = Vec::new();
    cbindgen::Builder::new().with_config(config).with_src(file).generate()?.write(&mut bytes);
    let text = join_short_comments(String::from_utf8(bytes)?.trim());
    Ok(text.lines().map(tidy).collect::<String>() + "\n")
}

/// Puts sentences in place of an item's tags: how long its buffers are, and how it fails.
fn spell_out_tags(abi: &Abi, item: &mut Item) {
    let (attributes, sentences) = match item {
        Item::Struct(item) => {
            let fields = abi.structs.iter().filter(|it| item.ident == it.name);
            (&mut item.attrs, fields.filter_map(|it| buffers(&it.fields)).collect::<Vec<_>>())
        }
        Item::Fn(item) => {
            let functions = abi.functions.iter().filter(|it| item.sig.ident == it.name);
            let sentences = functions.flat_map(|it| [buffers(&it.parameters), Some(failure(it))]);
            (&mut item.attrs, sentences.flatten().collect())
        }
        _ => return,
    };
    let mut lines = tags::prose(&source::docs(attributes));
    lines.extend(sentences.iter().flat_map(|sentence| wrap(sentence, COMMENT_WIDTH)));
    attributes.retain(|attribute| !attribute.path().is_ident("doc"));
    let lines = lines.iter().map(|line| format!(" {line}"));
    attributes.extend(lines.map(|line| -> syn::Attribute { syn::parse_quote!(#[doc = #line]) }));
}

fn buffers(members: &[Member]) -> Option<String> {
    let spell = |member: &Member| match member.length()? {
        Length { count, .. } if count.is_empty() => None,
        Length { count, factor: 1, .. } => Some(format!("{}[{count}]", member.name)),
        Length { count, factor, .. } => Some(format!("{}[{factor}*{count}]", member.name)),
    };
    let list: Vec<String> = members.iter().filter_map(spell).collect();
    (!list.is_empty()).then(|| format!("Buffers: {}.", list.join(", ")))
}

fn failure(function: &Function) -> String {
    let has_status = function.result_type().is_some_and(|ty| ty.to_string() == "sinew_status");
    let names = function.refusals.iter().map(|it| it.trim_start_matches("SINEW_ERROR_"));
    match names.collect::<Vec<_>>().join(", ") {
        _ if !has_status => "Never fails.".into(),
        names if names.is_empty() => "Fails only as any call can.".into(),
        names => format!("Can fail with {names}, or as any call can."),
    }
}

/// Text as lines of at most `width` columns.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < width => *line += &format!(" {word}"),
            _ => lines.push(word.into()),
        }
    }
    lines
}

/// Names every struct by its typedef, and brackets negative constants.
fn tidy(line: &str) -> String {
    match line.rsplit_once(" -") {
        Some((name, number)) if line.starts_with("#define") => format!("{name} (-{number})\n"),
        _ if line.starts_with("typedef struct") => format!("{line}\n"),
        _ => line.replace("struct sinew_", "sinew_") + "\n",
    }
}

/// Turns a pointer to an array into a pointer to its first element, which is what C callers hold.
struct ArrayArguments;

impl VisitMut for ArrayArguments {
    fn visit_fn_arg_mut(&mut self, argument: &mut FnArg) {
        if let FnArg::Typed(argument) = argument
            && let Type::Ptr(pointer) = &mut *argument.ty
            && let Type::Array(array) = &*pointer.elem
        {
            pointer.elem = array.elem.clone();
        }
    }
}

/// cbindgen spends three lines on a comment of one, and leaves the edge of longer ones bare.
fn join_short_comments(text: &str) -> String {
    let mut lines = text.lines();
    let mut joined = Vec::new();
    while let Some(line) = lines.next() {
        let Some(indent) = line.strip_suffix("/*") else {
            joined.push(line.to_owned());
            continue;
        };
        let body: Vec<&str> =
            lines.by_ref().map(str::trim).take_while(|line| *line != "*/").collect();
        let body = body.join(&format!("\n{indent} * ")).replace(" * \n", " *\n");
        joined.push(format!("{indent}/** {body} */"));
    }
    joined.join("\n")
}

/// Spells out the signs that doc comments use, since some C compilers read only ASCII.
fn to_ascii(text: &str) -> Result<String> {
    const SPELLINGS: [(&str, &str); 17] = [
        ("±", "+-"),
        ("−", "-"),
        ("–", "-"),
        ("×", "*"),
        ("°", " degrees"),
        ("²", "^2"),
        ("³", "^3"),
        ("½", "1/2"),
        ("¼", "1/4"),
        ("≥", ">="),
        ("≤", "<="),
        ("µ", "u"),
        ("√", "sqrt "),
        ("π", "pi"),
        ("σ", "sigma"),
        ("[`", "`"),
        ("`]", "`"),
    ];
    let text =
        SPELLINGS.iter().fold(text.to_owned(), |text, (sign, words)| text.replace(sign, words));
    match text.lines().find(|line| !line.is_ascii()) {
        Some(line) => Err(anyhow!("the header must be ASCII, but a doc comment has: {line}")),
        None => Ok(text),
    }
}
