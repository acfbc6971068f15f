//! From the source's syntax to the model.

use anyhow::{Context, Result, bail, ensure};
use quote::ToTokens;
use syn::{BinOp, Expr, FnArg, Item, Lit, ReturnType, UnOp};

use super::model::{Abi, Constant, Function, Meaning, Member, Struct, Type};
use super::source::{self, Section};
use super::tags;

impl Abi {
    /// Reads the ABI from `src/`.
    pub fn read() -> Result<Self> {
        Self::of(&source::sections()?)
    }

    /// It checks the rules that keep the ABI alike on every target.
    pub fn of(sections: &[Section]) -> Result<Self> {
        let mut abi = Self::default();
        for section in sections {
            // Constants come first, since an array's length may name one.
            let (constants, rest): (Vec<_>, Vec<_>) =
                section.items.iter().partition(|item| matches!(item, Item::Const(_)));
            constants.into_iter().chain(rest).try_for_each(|item| abi.add(item))?;
            let definitions =
                section.macros.lines().filter_map(|line| line.strip_prefix("#define "));
            abi.macros.extend(definitions.filter_map(macro_head));
        }
        for section in sections {
            tags::apply(&mut abi, None, &section.docs)?;
            for (name, attributes) in section.items.iter().filter_map(source::described) {
                tags::apply(&mut abi, Some(&name), &source::docs(attributes))?;
            }
        }
        for item in &abi.structs {
            (abi.check(item).and(tags::check(&abi, &item.fields))).context(item.name.clone())?;
        }
        for function in &abi.functions {
            tags::check(&abi, &function.parameters).context(function.name.clone())?;
        }
        Ok(abi)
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
                        is_tuple: false,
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
                    ReturnType::Type(_, ty) => Some(tags::result(self.convert(ty)?)),
                    ReturnType::Default => None,
                };
                self.functions.push(Function {
                    name: item.sig.ident.to_string(),
                    parameters,
                    result,
                    refusals: Vec::new(),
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
            meaning: Meaning::Plain,
        })
    }

    fn convert(&self, ty: &syn::Type) -> Result<Type> {
        const PRIMITIVES: &str = "u8 i8 u16 i16 u32 i32 u64 i64 usize f32 f64 c_char c_void";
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

fn docs(attributes: &[syn::Attribute]) -> Vec<String> {
    tags::prose(&source::docs(attributes))
}
