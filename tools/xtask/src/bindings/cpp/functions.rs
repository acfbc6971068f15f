//! A wrapper for each export whose arguments follow the common rules.

use anyhow::{Context, Result, bail, ensure};

use super::{ByHand, comment, pointee, spell, spell_member};
use crate::abi::header::wrap;
use crate::abi::model::{Abi, Function, Meaning, Member, Type};

const NUMBERS: [&str; 3] = ["Fx", "Angle", "Unit"];
const WIDTH: usize = 120;

pub fn all(abi: &Abi, by_hand: &ByHand) -> Result<String> {
    let wanted = |it: &&Function| !it.name.ends_with("_options_init") && !by_hand.wraps(&it.name);
    let write = |function: &Function| {
        let wrapper = Wrapper::new(abi, by_hand, function);
        let advice = || format!("wrap {} by hand in include/sinew", function.name);
        Ok(wrapper.with_context(advice)?.text(function))
    };
    abi.functions.iter().filter(wanted).map(write).collect()
}

#[derive(Default)]
struct Wrapper {
    parameters: Vec<String>,
    options: Vec<String>,
    /// What must not hold, and the parameter to blame.
    mismatches: Vec<(String, String)>,
    arguments: Vec<String>,
    out: Option<String>,
    /// The span that stands for each count, after the count's name.
    spans: Vec<(String, String)>,
}

impl Wrapper {
    fn new(abi: &Abi, by_hand: &ByHand, function: &Function) -> Result<Self> {
        let mut wrapper = Self::default();
        let mut parameters = function.parameters.iter().filter(|it| it.name != "error").peekable();
        while let Some(parameter @ Member { name, .. }) = parameters.next() {
            let Type::Pointer { mutable, to } = &parameter.ty else {
                wrapper.add_value(parameter);
                continue;
            };
            let (c_name, ty) = (to.to_string(), pointee(*mutable, to));
            ensure!(!c_name.starts_with("sinew_stream"), "{name} has no element type");
            if let Some(view) = by_hand.definition(&c_name).filter(|it| !it.contains("CType")) {
                ensure!(
                    view.contains(" c()") && !view.contains(" covers(size_t"),
                    "{name} has no count"
                );
                if view.contains("lengths_match() const") {
                    wrapper.mismatches.push((format!("!{name}.lengths_match()"), name.clone()));
                }
                wrapper.add(format!("{ty} &{name}"), format!("detail::address({name}.c())"));
            } else if let Some(count) = parameters.next_if(|it| parameter.is_counted_by(it)) {
                let factor = parameter.length().map_or(1, |length| length.factor);
                ensure!(factor == 1, "{name} has several elements for each that is counted");
                wrapper.add(format!("Span<{ty}> {name}"), format!("to_c({name})"));
                wrapper.arguments.push(format!("{name}.size()"));
                wrapper.spans.push((count.name.clone(), name.clone()));
            } else if abi.find_struct(&c_name).is_some_and(|item| item.is_options()) {
                wrapper.options.push(format!("{ty} &{name} = {{}}"));
                wrapper.arguments.push(format!("to_c(&{name})"));
            } else {
                wrapper.add_uncounted(parameter, *mutable, to)?;
            }
        }
        Ok(wrapper)
    }

    fn add(&mut self, parameter: String, argument: String) {
        self.parameters.push(parameter);
        self.arguments.push(argument);
    }

    fn add_value(&mut self, parameter @ Member { name, ty, .. }: &Member) {
        let spelled = spell_member(parameter);
        let (spelled, argument) = if parameter.meaning == Meaning::Switch {
            ("bool".into(), format!("uint32_t{{{name}}}"))
        } else if parameter.choice().is_some() {
            let c_type = if let Type::Named(alias) = ty { alias.clone() } else { spell(ty) };
            (spelled, format!("static_cast<{c_type}>({name})"))
        } else if NUMBERS.contains(&spelled.as_str()) {
            (spelled, format!("{name}.bits"))
        } else {
            (spelled, name.clone())
        };
        self.add(format!("{spelled} {name}"), argument);
    }

    fn add_uncounted(&mut self, parameter: &Member, mutable: bool, to: &Type) -> Result<()> {
        let (name, ty) = (&parameter.name, pointee(mutable, to));
        if let Some(length) = parameter.length() {
            let first = self.spans.iter().find(|it| it.0 == length.count && length.factor == 1);
            let (_, first) = first.with_context(|| format!("{name} has no count"))?;
            self.mismatches.push((format!("{name}.size() != {first}.size()"), name.into()));
            self.add(format!("Span<{ty}> {name}"), format!("to_c({name})"));
        } else if ty == "const char" {
            self.add(format!("{ty} *{name}"), name.into());
        } else if mutable && parameter.meaning != Meaning::Changed {
            ensure!(self.out.replace(ty).is_none(), "{name} is a second result");
            self.arguments.push("detail::here".into());
        } else if matches!(to, Type::Named(_)) {
            self.add(format!("{ty} &{name}"), format!("to_c(&{name})"));
        } else {
            bail!("{name} has no count");
        }
        Ok(())
    }

    fn text(mut self, function: &Function) -> String {
        let c_name = &function.name;
        let mut body = String::new();
        let (result, statement) = if function.parameters.iter().any(|it| it.name == "error") {
            for (condition, name) in &self.mismatches {
                body += &format!("    if ({condition}) return detail::mismatch(\"{name}\");\n");
            }
            self.arguments.insert(0, c_name.clone());
            let (result, helper) = match &self.out {
                Some(out) => (format!("Result<{out}>"), format!("fetch<{out}>")),
                None => ("Status".into(), "call".into()),
            };
            (result, list(&format!("    return detail::{helper}("), &self.arguments, ");"))
        } else {
            let spelled = function.result.as_ref().map(spell_member);
            let result = spelled.unwrap_or("void".into());
            let (before, after) = if NUMBERS.contains(&result.as_str()) {
                (format!("{result}::from_bits("), "));")
            } else if function.result.as_ref().is_some_and(|it| it.choice().is_some()) {
                (format!("static_cast<{result}>("), "));")
            } else {
                (String::new(), ");")
            };
            (result, list(&format!("    return {before}{c_name}("), &self.arguments, after))
        };
        self.parameters.append(&mut self.options);
        let head = format!("inline {result} {}(", c_name.trim_start_matches("sinew_"));
        let head = list(&head.replace("* ", "*"), &self.parameters, ") {");
        format!("{}{head}\n{body}{statement}\n}}\n\n", summary(function))
    }
}

/// The first sentence of the docs. The rest is in sinew.h, and often speaks of C's pointers.
fn summary(function: &Function) -> String {
    let docs = function.docs.join(" ");
    let sentence = docs.split_inclusive(". ").next().unwrap_or_default();
    comment("", &wrap(sentence, WIDTH - "/// ".len()))
}

/// Items with commas between, on as many lines as they need.
fn list(start: &str, items: &[String], end: &str) -> String {
    let mut text = start.to_owned();
    for (index, item) in items.iter().enumerate() {
        let column = text.lines().last().map_or(0, str::len);
        if index > 0 && column + item.len() + 5 > WIDTH {
            text += &format!(",\n{}", " ".repeat(start.len()));
        } else if index > 0 {
            text += ", ";
        }
        text += item;
    }
    text + end
}
