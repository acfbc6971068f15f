//! The types, constants and functions of `sinew.h`, as a 64-bit processor lays them out.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::generated::{ALIASES, CONSTANTS, FUNCTIONS, STRUCTS};
pub use crate::member::{Function, Meaning, Member, Text};

pub static HEADER: LazyLock<Header> = LazyLock::new(|| Header {
    constants: CONSTANTS.iter().copied().collect(),
    aliases: ALIASES.iter().copied().collect(),
    structs: STRUCTS.iter().copied().collect(),
    functions: FUNCTIONS.iter().map(|(name, function)| (*name, function)).collect(),
});

pub struct Header {
    pub constants: BTreeMap<Text, i64>,
    pub aliases: BTreeMap<Text, Text>,
    pub structs: BTreeMap<Text, &'static [Member]>,
    pub functions: BTreeMap<Text, &'static Function>,
}

impl Member {
    pub fn size(&self) -> usize {
        if self.is_pointer { 8 } else { HEADER.size(self.ty) * self.array.unwrap_or(1) }
    }
}

impl Header {
    /// No struct has padding.
    pub fn size(&self, ty: &str) -> usize {
        match (self.structs.get(ty), *self.aliases.get(ty).unwrap_or(&ty)) {
            (Some(fields), _) => fields.iter().map(Member::size).sum(),
            (_, "char" | "uint8_t" | "int8_t") => 1,
            (_, "uint16_t" | "int16_t") => 2,
            (_, "uint32_t" | "int32_t" | "float") => 4,
            (_, "uint64_t" | "int64_t" | "size_t" | "double") => 8,
            _ => panic!("{ty} has no size"),
        }
    }

    pub fn align(&self, ty: &str) -> usize {
        let Some(fields) = self.structs.get(ty) else { return self.size(ty) };
        let aligns =
            fields.iter().map(|field| if field.is_pointer { 8 } else { self.align(field.ty) });
        aligns.max().unwrap()
    }

    /// The offsets of a type's pointers and sizes, which a 32-bit processor keeps in half the room.
    pub fn machine_words(&self, ty: &str) -> Vec<usize> {
        let (mut words, mut offset) = (Vec::from_iter((ty == "size_t").then_some(0)), 0);
        for field in self.structs.get(ty).copied().unwrap_or_default() {
            let own = if field.is_pointer { vec![0] } else { self.machine_words(field.ty) };
            words.extend(own.iter().map(|at| offset + at));
            offset += field.size();
        }
        words
    }

    /// The status `SINEW_ERROR_<name>`.
    pub fn error(&self, name: &str) -> i64 {
        self.constants[format!("SINEW_ERROR_{name}").as_str()]
    }
}
