//! The types, constants and functions that `sinew.h` declares.

use std::collections::BTreeMap;
use std::sync::LazyLock;

pub static HEADER: LazyLock<Header> =
    LazyLock::new(|| Header::parse(include_str!("../../include/sinew.h")));

pub type Text = &'static str;

/// A field or a parameter.
#[derive(Clone, Copy, Debug, Default)]
pub struct Member {
    pub name: Text,
    /// Its type, or what it points to.
    pub ty: Text,
    pub is_pointer: bool,
    pub is_const: bool,
    /// The elements of an array, with all of its dimensions run together.
    pub array: Option<usize>,
    pub comment: Text,
}

pub struct Function {
    pub result: Member,
    pub parameters: Vec<Member>,
}

#[derive(Default)]
pub struct Header {
    pub constants: BTreeMap<Text, i64>,
    pub aliases: BTreeMap<Text, Text>,
    pub structs: BTreeMap<Text, Vec<Member>>,
    pub functions: BTreeMap<Text, Function>,
}

impl Member {
    fn parse(text: Text) -> Self {
        let (comment, text) = text.rsplit_once("*/").unwrap_or(("", text));
        let mut parts = text.trim().split('[');
        let head = parts.next().unwrap();
        let (ty, name) = head.rsplit_once([' ', '*']).unwrap();
        Self {
            name,
            ty: ty.trim_start_matches("const ").trim(),
            is_pointer: head.contains('*'),
            is_const: head.starts_with("const "),
            array: parts.map(|len| len.trim_end_matches(']').parse().unwrap()).reduce(|a, b| a * b),
            comment,
        }
    }

    pub fn size(&self) -> usize {
        if self.is_pointer { 8 } else { HEADER.size(self.ty) * self.array.unwrap_or(1) }
    }
}

/// The text up to each semicolon that ends a line of code.
fn statements(text: Text) -> impl Iterator<Item = Text> {
    let is_code = move |&(at, _): &(usize, Text)| text[..at].rfind("/*") <= text[..at].rfind("*/");
    let ends = text.match_indices(";\n").filter(is_code);
    ends.scan(0, move |start, (end, _)| Some(&text[std::mem::replace(start, end + 1)..end]))
}

impl Header {
    fn parse(text: Text) -> Self {
        let mut header = Self::default();
        for line in text.lines().filter_map(|line| line.strip_prefix("#define ")) {
            let (name, value) = line.split_once(' ').unwrap_or_default();
            header
                .constants
                .extend(value.trim_matches(['(', ')']).parse().map(|value| (name, value)));
        }
        for rest in text.split("\ntypedef struct ").skip(1) {
            let (name, rest) = rest.split_once(" {").unwrap();
            let body = &rest[..=rest.find("\n}").unwrap()];
            header.structs.insert(name, statements(body).map(Member::parse).collect());
        }
        for statement in statements(text) {
            let code = statement.rsplit("*/").next().unwrap();
            if let Some((head, rest)) = code.split_once('(').filter(|_| code.ends_with(')')) {
                let (result, list) = (Member::parse(head), rest.trim_end_matches(')').split(','));
                let parameters = list.filter(|&text| text != "void").map(Member::parse).collect();
                header.functions.insert(result.name, Function { result, parameters });
            } else if let Some(alias) =
                code.trim().strip_prefix("typedef ").filter(|_| !code.contains('{'))
            {
                let alias = Member::parse(alias);
                header.aliases.insert(alias.name, alias.ty);
            }
        }
        header
    }

    /// No struct has padding.
    pub fn size(&self, ty: &str) -> usize {
        match (self.structs.get(ty), *self.aliases.get(ty).unwrap_or(&ty)) {
            (Some(fields), _) => fields.iter().map(Member::size).sum(),
            (_, "char" | "uint8_t") => 1,
            (_, "uint16_t" | "int16_t") => 2,
            (_, "uint32_t" | "int32_t" | "float") => 4,
            (_, "uint64_t" | "int64_t" | "size_t") => 8,
            _ => panic!("{ty} has no size"),
        }
    }

    pub fn align(&self, ty: &str) -> usize {
        let Some(fields) = self.structs.get(ty) else { return self.size(ty) };
        let aligns =
            fields.iter().map(|field| if field.is_pointer { 8 } else { self.align(field.ty) });
        aligns.max().unwrap()
    }

    /// The status `SINEW_ERROR_<name>`.
    pub fn error(&self, name: &str) -> i64 {
        self.constants[format!("SINEW_ERROR_{name}").as_str()]
    }
}
