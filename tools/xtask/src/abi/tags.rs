//! The `@` lines of a doc comment in `src/ffi`, which say what C's types cannot.
//!
//! `docs/development.md` lists them. Each holds entries with commas between, and may repeat.

use anyhow::{Context, Result, bail, ensure};
use heck::ToShoutySnakeCase;

use super::model::{Abi, Choice, Length, Meaning, Member, Type};

/// What stands for a function's result among its parameters.
const RESULT: &str = "return";

/// The lines that are not tags.
pub fn prose(docs: &[String]) -> Vec<String> {
    let mut lines: Vec<String> = docs.iter().filter(|it| !it.starts_with('@')).cloned().collect();
    while lines.pop_if(|line| line.is_empty()).is_some() {}
    lines
}

/// Each entry, after its tag.
fn entries(docs: &[String]) -> impl Iterator<Item = (&str, &str)> {
    let tagged = docs.iter().filter_map(|line| line.strip_prefix('@'));
    tagged.flat_map(|line| {
        let (tag, list) = line.split_once(' ').unwrap_or((line, ""));
        list.split(',').map(move |entry| (tag, entry.trim()))
    })
}

/// Applies the tags on a function or a struct, or with no `owner` those of a module.
pub fn apply(abi: &mut Abi, owner: Option<&str>, docs: &[String]) -> Result<()> {
    entries(docs).try_for_each(|(tag, entry)| {
        apply_one(abi, owner, tag, entry)
            .with_context(|| format!("{}: @{tag} {entry}", owner.unwrap_or("a module")))
    })
}

fn apply_one(abi: &mut Abi, owner: Option<&str>, tag: &str, entry: &str) -> Result<()> {
    match tag {
        "choice" => {
            let (name, constants) = entry.split_once(" = ").context("write Name = SINEW_X_*")?;
            let patterns = constants.split(" | ").map(String::from).collect();
            abi.choices.push(Choice { name: name.into(), patterns });
        }
        "tuples" => {
            let found = abi.structs.iter_mut().find(|it| it.name == entry);
            found.context("there is no such struct")?.is_tuple = true;
        }
        "switches" => member(abi, owner, entry)?.meaning = Meaning::Switch,
        "changes" => member(abi, owner, entry)?.meaning = Meaning::Changed,
        "choices" => {
            let (name, choice) = entry.split_once(": ").context("write member: Choice")?;
            member(abi, owner, name)?.meaning = Meaning::Choice(choice.into());
        }
        "buffers" => {
            let (entry, element) = entry.split_once(" of ").unwrap_or((entry, ""));
            let parts = entry.strip_suffix(']').and_then(|entry| entry.split_once('['));
            let (name, length) = parts.context("write member[count] or member[3 * count]")?;
            let (factor, count) = length.split_once(" * ").unwrap_or(("1", length));
            // A count may also be a field of another argument, as `mesh.vertex_count` is.
            if let Some(holder) = count.split('.').next().filter(|it| !it.is_empty()) {
                member(abi, owner, holder)?;
            }
            let element = (!element.is_empty()).then(|| element_type(element)).transpose()?;
            let length = Length { count: count.into(), factor: factor.parse()?, element };
            member(abi, owner, name)?.meaning = Meaning::Buffer(length);
        }
        "fails" => {
            let status = format!("SINEW_ERROR_{}", entry.to_shouty_snake_case());
            ensure!(abi.constants.iter().any(|it| it.member.name == status), "no such ErrorKind");
            let found = abi.functions.iter_mut().find(|it| Some(&*it.name) == owner);
            found.context("only a function can fail")?.refusals.push(status);
        }
        _ => bail!("there is no such tag"),
    }
    Ok(())
}

/// `sinew_vec3`, `u32`, or `4 u16` for an array.
fn element_type(text: &str) -> Result<Type> {
    Ok(match text.split_once(' ') {
        Some((len, of)) => Type::Array { of: element_type(of)?.into(), len: len.parse()? },
        None if text.starts_with("sinew_") => Type::Named(text.into()),
        None => Type::Primitive(text.into()),
    })
}

/// A module names a field of one of the core's structs as `sinew_struct.field`.
fn member<'a>(abi: &'a mut Abi, owner: Option<&str>, path: &str) -> Result<&'a mut Member> {
    let (owner, name) = match owner {
        Some(owner) => (owner, path),
        None => path.split_once('.').context("write struct.field")?,
    };
    let fields = abi.structs.iter_mut().filter(|it| it.name == owner).flat_map(|it| &mut it.fields);
    let functions = abi.functions.iter_mut().filter(|it| it.name == owner);
    let arguments = functions.flat_map(|it| it.parameters.iter_mut().chain(&mut it.result));
    fields.chain(arguments).find(|it| it.name == name).with_context(|| format!("it has no {name}"))
}

/// A function's result, as a member that tags can name.
pub fn result(ty: Type) -> Member {
    Member { name: RESULT.into(), ty, docs: Vec::new(), meaning: Meaning::Plain }
}

/// Refuses members that look as if a tag was forgotten, or that name an unknown choice.
pub fn check(abi: &Abi, members: &[Member]) -> Result<()> {
    for (index, Member { name, ty, docs, meaning }) in members.iter().enumerate() {
        let is_counted = members.get(index + 1).is_some_and(|next| {
            ["_count", "_len", "_capacity"].iter().any(|end| next.name.ends_with(end))
                && next.ty == Type::Primitive("usize".into())
        });
        match (meaning, ty) {
            (Meaning::Choice(choice), _) => {
                ensure!(abi.choices.iter().any(|it| it.name == *choice), "no @choice is {choice}")
            }
            (Meaning::Plain, Type::Pointer { to, .. }) if is_counted && !abi.holds_pointers(to) => {
                bail!("{name} has a count, so name it under @buffers")
            }
            (Meaning::Plain, _) if docs.first().is_some_and(|it| it.starts_with("Whether")) => {
                bail!("name {name} under @switches")
            }
            _ => {}
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::abi::model::Struct;

    fn described(tags: &str) -> Result<Abi> {
        let word = Type::Primitive("usize".into());
        let pointer = Type::Pointer { mutable: false, to: word.clone().into() };
        let fields = [("indices", pointer), ("triangle_count", word)]
            .map(|(name, ty)| Member { name: name.into(), ..result(ty) });
        let mut abi = Abi::default();
        let (name, fields) = ("sinew_mesh".into(), fields.into());
        abi.structs.push(Struct { name, fields, docs: Vec::new(), is_tuple: false });
        apply(&mut abi, Some("sinew_mesh"), &[tags.into()])?;
        check(&abi, &abi.structs[0].fields).map(|()| abi)
    }

    #[test]
    fn a_buffer_gets_its_count() {
        let abi = described("@buffers indices[3 * triangle_count]").unwrap();
        let length = abi.structs[0].fields[0].length().unwrap();
        assert_eq!((length.factor, &*length.count), (3, "triangle_count"));
    }

    #[test]
    fn a_missing_or_misspelt_tag_is_refused() {
        for tags in ["A mesh.", "@buffers indices[count]", "@buffer indices[triangle_count]"] {
            assert!(described(tags).is_err(), "{tags}");
        }
    }
}
