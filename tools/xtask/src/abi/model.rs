//! The ABI as plain data, for the header, the record and the bindings.

use std::fmt;

#[derive(Default)]
pub struct Abi {
    pub constants: Vec<Constant>,
    /// Other names for integers, such as `sinew_fx`.
    pub aliases: Vec<Member>,
    /// Each comes after those that it holds.
    pub structs: Vec<Struct>,
    pub functions: Vec<Function>,
    pub choices: Vec<Choice>,
    /// Each C macro's name, with its parameters if it has any.
    pub macros: Vec<String>,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Type {
    /// By Rust name: `u8` to `i64`, `usize`, `f32`, `f64`, `c_char` or `c_void`.
    Primitive(String),
    /// An alias or a struct.
    Named(String),
    Pointer {
        mutable: bool,
        to: Box<Type>,
    },
    Array {
        of: Box<Type>,
        len: usize,
    },
}

/// A field, a parameter, a result or an alias.
pub struct Member {
    pub name: String,
    pub ty: Type,
    pub docs: Vec<String>,
    pub meaning: Meaning,
}

/// What a member's type does not tell.
#[derive(PartialEq, Eq)]
pub enum Meaning {
    Plain,
    /// 0 or 1.
    Switch,
    /// A value of the [`Choice`] with this name.
    Choice(String),
    /// A pointer or a stream that leads to several elements, or a struct of such streams.
    Buffer(Length),
    /// A pointer to one value, which the call reads and changes.
    Changed,
}

/// The elements in a buffer: `factor` times the member called `count`.
#[derive(PartialEq, Eq)]
pub struct Length {
    /// Empty where the call that takes the struct gives the count.
    pub count: String,
    pub factor: usize,
    /// What a stream holds, which its C type does not tell.
    pub element: Option<Type>,
}

/// A set of constants, for languages that have a type for one.
pub struct Choice {
    pub name: String,
    /// The constants' names, in which `*` stands for any text.
    pub patterns: Vec<String>,
}

pub struct Constant {
    pub member: Member,
    pub value: i128,
}

pub struct Struct {
    pub name: String,
    pub fields: Vec<Member>,
    pub docs: Vec<String>,
    /// Whether users think of it as a short list of numbers, as they do of a vector.
    pub is_tuple: bool,
}

pub struct Function {
    pub name: String,
    pub parameters: Vec<Member>,
    pub result: Option<Member>,
    /// The statuses that it may refuse with, beside those of any call.
    pub refusals: Vec<String>,
    pub docs: Vec<String>,
}

/// A size and an alignment in bytes.
#[derive(Clone, Copy)]
pub struct Extent {
    pub size: usize,
    pub align: usize,
}

impl Member {
    pub fn choice(&self) -> Option<&str> {
        if let Meaning::Choice(name) = &self.meaning { Some(name) } else { None }
    }

    pub fn length(&self) -> Option<&Length> {
        if let Meaning::Buffer(length) = &self.meaning { Some(length) } else { None }
    }

    /// Whether it is a buffer that `count` measures.
    pub fn is_counted_by(&self, count: &Self) -> bool {
        self.length().is_some_and(|length| length.count == count.name)
    }
}

impl Function {
    pub fn result_type(&self) -> Option<&Type> {
        self.result.as_ref().map(|result| &result.ty)
    }
}

impl Struct {
    /// Whether it has buffers whose count is given by the call that takes it.
    pub fn is_bundle(&self) -> bool {
        let lengths: Vec<_> = self.fields.iter().filter_map(Member::length).collect();
        !lengths.is_empty() && lengths.iter().all(|length| length.count.is_empty())
    }

    /// Whether it is an options struct, which may grow at its end.
    pub fn is_options(&self) -> bool {
        self.fields.first().is_some_and(|field| field.name == "struct_size")
    }
}

impl Abi {
    pub fn find_struct(&self, name: &str) -> Option<&Struct> {
        self.structs.iter().find(|item| item.name == name)
    }

    /// The integer behind an alias; any other type as it is.
    pub fn resolve<'a>(&'a self, ty: &'a Type) -> &'a Type {
        let alias = self
            .aliases
            .iter()
            .find(|alias| matches!(ty, Type::Named(name) if *name == alias.name));
        alias.map_or(ty, |alias| self.resolve(&alias.ty))
    }

    /// The extent of a type where a pointer takes `word` bytes.
    pub fn extent(&self, ty: &Type, word: usize) -> Extent {
        let scalar = |size| Extent { size, align: size };
        match self.resolve(ty) {
            Type::Pointer { .. } => scalar(word),
            Type::Primitive(name) if name == "usize" => scalar(word),
            Type::Primitive(name) => scalar(name[1..].parse::<usize>().map_or(1, |bits| bits / 8)),
            Type::Array { of, len } => {
                let element = self.extent(of, word);
                Extent { size: element.size * len, ..element }
            }
            Type::Named(name) => {
                let fields = &self
                    .find_struct(name)
                    .unwrap_or_else(|| panic!("{name} is not a C type"))
                    .fields;
                let extents = fields.iter().map(|field| self.extent(&field.ty, word));
                extents.fold(Extent { size: 0, align: 1 }, |all, field| Extent {
                    size: all.size + field.size,
                    align: all.align.max(field.align),
                })
            }
        }
    }

    /// Each field's offset. There is no padding, so it is the sum of the sizes before it.
    pub fn offsets(&self, item: &Struct, word: usize) -> Vec<usize> {
        let sizes = item.fields.iter().map(|field| self.extent(&field.ty, word).size);
        sizes.scan(0, |end, size| Some(std::mem::replace(end, *end + size))).collect()
    }

    /// Whether a type is or has a pointer, at any depth.
    pub fn holds_pointers(&self, ty: &Type) -> bool {
        match ty {
            Type::Pointer { .. } => true,
            Type::Primitive(_) => false,
            Type::Array { of, .. } => self.holds_pointers(of),
            Type::Named(name) => self
                .find_struct(name)
                .is_some_and(|item| item.fields.iter().any(|it| self.holds_pointers(&it.ty))),
        }
    }
}

impl Choice {
    /// Each value's name in snake case, and its constant.
    pub fn values<'a>(&self, abi: &'a Abi) -> Vec<(String, &'a Constant)> {
        abi.constants.iter().filter_map(|it| Some((self.value_name(it)?, it))).collect()
    }

    /// A constant's name without the prefix of the pattern that it matches.
    pub fn value_name(&self, constant: &Constant) -> Option<String> {
        let name = &constant.member.name;
        let own = self.patterns.iter().find_map(|pattern| match pattern.split_once('*') {
            Some((prefix, suffix)) => name.strip_prefix(prefix).filter(|it| it.ends_with(suffix)),
            None => name.strip_prefix("SINEW_").filter(|_| name == pattern),
        });
        own.map(str::to_lowercase)
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Primitive(name) | Self::Named(name) => f.write_str(name),
            Self::Pointer { mutable, to } => {
                write!(f, "*{} {to}", if *mutable { "mut" } else { "const" })
            }
            Self::Array { of, len } => write!(f, "[{of}; {len}]"),
        }
    }
}
