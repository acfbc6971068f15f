//! The ABI as plain data, for the record and the bindings.

use std::fmt;

use anyhow::{Context, Result, bail, ensure};
use quote::ToTokens;
use syn::{BinOp, Expr, FnArg, Item, Lit, ReturnType, UnOp};

use super::source::{self, docs};

#[derive(Default)]
pub struct Abi {
    pub constants: Vec<Constant>,
    /// Other names for integers, such as `sinew_fx`.
    pub aliases: Vec<Member>,
    /// Each comes after those that it holds.
    pub structs: Vec<Struct>,
    pub functions: Vec<Function>,
    /// Each C macro's name, with its parameters if it has any.
    pub macros: Vec<String>,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Type {
    /// By Rust name: `u8` to `i64`, `usize`, `f32`, `c_char` or `c_void`.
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

/// A field, a parameter or an alias.
pub struct Member {
    pub name: String,
    pub ty: Type,
    pub docs: Vec<String>,
}

pub struct Constant {
    pub member: Member,
    pub value: i128,
}

pub struct Struct {
    pub name: String,
    pub fields: Vec<Member>,
    pub docs: Vec<String>,
}

pub struct Function {
    pub name: String,
    pub parameters: Vec<Member>,
    pub result: Option<Type>,
    pub docs: Vec<String>,
}

/// A size and an alignment in bytes.
#[derive(Clone, Copy)]
pub struct Extent {
    pub size: usize,
    pub align: usize,
}

impl Struct {
    /// Whether it is an options struct, which may grow at its end.
    pub fn is_options(&self) -> bool {
        self.fields.first().is_some_and(|field| field.name == "struct_size")
    }
}

impl Abi {
    /// Reads the ABI from `src/`, and checks the rules that keep it alike on every target.
    pub fn read() -> Result<Self> {
        let mut abi = Self::default();
        for section in source::sections()? {
            // Constants come first, since an array's length may name one.
            let (constants, rest): (Vec<_>, Vec<_>) =
                section.items.iter().partition(|item| matches!(item, Item::Const(_)));
            constants.into_iter().chain(rest).try_for_each(|item| abi.add(item))?;
            let definitions =
                section.macros.lines().filter_map(|line| line.strip_prefix("#define "));
            abi.macros.extend(definitions.filter_map(macro_head));
        }
        abi.structs
            .iter()
            .try_for_each(|item| abi.check(item).with_context(|| item.name.clone()))?;
        Ok(abi)
    }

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

    fn check(&self, item: &Struct) -> Result<()> {
        let whole = [4, 8].map(|word| self.extent(&Type::Named(item.name.clone()), word));
        for (word, whole) in [4, 8].into_iter().zip(whole) {
            for (field, offset) in item.fields.iter().zip(self.offsets(item, word)) {
                ensure!(
                    offset % self.extent(&field.ty, word).align == 0,
                    "implicit padding before {}",
                    field.name
                );
            }
            ensure!(whole.size % whole.align == 0, "implicit padding at the end");
        }
        ensure!(
            !item.is_options() || whole[0].size == whole[1].size,
            "options may hold only fixed-width integers"
        );
        Ok(())
    }

    fn add(&mut self, item: &Item) -> Result<()> {
        match item {
            Item::Const(item) => {
                let member = self.member(&item.ident, &item.ty, &item.attrs)?;
                self.constants.push(Constant { member, value: self.evaluate(&item.expr)? });
            }
            Item::Type(item) => {
                self.aliases.push(self.member(&item.ident, &item.ty, &item.attrs)?)
            }
            Item::Struct(item) => match &item.fields {
                syn::Fields::Unnamed(inner) => self.aliases.push(self.member(
                    &item.ident,
                    &inner.unnamed[0].ty,
                    &item.attrs,
                )?),
                fields => {
                    let fields = fields
                        .iter()
                        .map(|field| self.member(&field.ident, &field.ty, &field.attrs))
                        .collect::<Result<_>>()?;
                    self.structs.push(Struct {
                        name: item.ident.to_string(),
                        fields,
                        docs: docs(&item.attrs),
                    });
                }
            },
            Item::Fn(item) => {
                let parameter = |input: &FnArg| match input {
                    FnArg::Typed(input) => self.member(&input.pat, &input.ty, &[]),
                    FnArg::Receiver(_) => bail!("an export takes no self"),
                };
                let parameters = item.sig.inputs.iter().map(parameter).collect::<Result<_>>()?;
                let result = match &item.sig.output {
                    ReturnType::Type(_, ty) => Some(self.convert(ty)?),
                    ReturnType::Default => None,
                };
                self.functions.push(Function {
                    name: item.sig.ident.to_string(),
                    parameters,
                    result,
                    docs: docs(&item.attrs),
                });
            }
            _ => {}
        }
        Ok(())
    }

    fn member(
        &self,
        name: &impl ToTokens,
        ty: &syn::Type,
        attributes: &[syn::Attribute],
    ) -> Result<Member> {
        let name = name.to_token_stream().to_string();
        Ok(Member {
            ty: self.convert(ty).with_context(|| name.clone())?,
            name,
            docs: docs(attributes),
        })
    }

    fn convert(&self, ty: &syn::Type) -> Result<Type> {
        const PRIMITIVES: &str = "u8 i8 u16 i16 u32 i32 u64 i64 usize f32 c_char c_void";
        Ok(match ty {
            syn::Type::Ptr(pointer) => Type::Pointer {
                mutable: pointer.mutability.is_some(),
                to: self.convert(&pointer.elem)?.into(),
            },
            syn::Type::Array(array) => Type::Array {
                of: self.convert(&array.elem)?.into(),
                len: self.evaluate(&array.len)?.try_into()?,
            },
            syn::Type::Path(path) => match last_name(&path.path) {
                name if name.starts_with("sinew_") => Type::Named(name),
                name if PRIMITIVES.split(' ').any(|known| known == name) => Type::Primitive(name),
                name => bail!("{name} cannot cross the C boundary"),
            },
            _ => bail!("{} cannot cross the C boundary", ty.to_token_stream()),
        })
    }

    fn evaluate(&self, expression: &Expr) -> Result<i128> {
        let unreadable = || format!("write `{}` as a plain number", expression.to_token_stream());
        Ok(match expression {
            Expr::Lit(syn::ExprLit { lit: Lit::Int(number), .. }) => number.base10_parse()?,
            Expr::Unary(unary) if matches!(unary.op, UnOp::Neg(_)) => {
                -self.evaluate(&unary.expr)?
            }
            Expr::Cast(cast) => self.evaluate(&cast.expr)?,
            Expr::Binary(binary) if matches!(binary.op, BinOp::Shl(_)) => {
                self.evaluate(&binary.left)? << self.evaluate(&binary.right)?
            }
            Expr::Path(path) => {
                let name = last_name(&path.path);
                self.constants
                    .iter()
                    .find(|constant| constant.member.name == name)
                    .with_context(unreadable)?
                    .value
            }
            _ => bail!(unreadable()),
        })
    }
}

fn last_name(path: &syn::Path) -> String {
    path.segments.last().map(|last| last.ident.to_string()).unwrap_or_default()
}

/// `NAME` or `NAME(a, b)`, from the text after `#define`.
fn macro_head(definition: &str) -> Option<String> {
    let name_end = definition.find([' ', '('])?;
    let end =
        if definition[name_end..].starts_with('(') { definition.find(')')? + 1 } else { name_end };
    Some(definition[..end].into())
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
