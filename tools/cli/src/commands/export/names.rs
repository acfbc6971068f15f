//! Identifiers for names that may hold any character.

use std::collections::{HashMap, HashSet};

use crate::say;

const LONGEST_WORD: usize = 48;

/// Hands out identifiers that differ from one another.
pub struct Identifiers {
    /// Empty, or ending in an underscore.
    prefix: String,
    taken: HashSet<String>,
    /// How many names have asked for each stem.
    claims: HashMap<String, usize>,
}

impl Identifiers {
    /// `fixed` are the identifiers that every file has.
    pub fn new(prefix: Option<&str>, fixed: &[&str]) -> Self {
        let prefix = prefix.map_or(String::new(), |prefix| {
            let prefix = word(prefix);
            // sinew.h owns the identifiers that start with SINEW.
            let is_usable = prefix.starts_with(char::is_alphabetic) && !prefix.starts_with("SINEW");
            if is_usable { format!("{prefix}_") } else { format!("RIG_{prefix}_") }
        });
        let taken = fixed.iter().map(|name| format!("{prefix}{name}")).collect();
        Self { prefix, taken, claims: HashMap::new() }
    }

    pub fn prefix(&self) -> &str {
        &self.prefix
    }

    /// An identifier for a name, which is free with each of `suffixes` after it too.
    pub fn claim(&mut self, kind: &str, name: &str, suffixes: &[&str]) -> String {
        let stem = format!("{}{kind}_{}", self.prefix, word(name));
        let number = self.claims.entry(stem.clone()).or_default();
        loop {
            *number += 1;
            let identifier = if *number == 1 { stem.clone() } else { format!("{stem}_{number}") };
            let family =
                || [""].iter().chain(suffixes).map(|suffix| format!("{identifier}{suffix}"));
            if family().all(|member| !self.taken.contains(&member)) {
                self.taken.extend(family());
                if *number > 1 {
                    say!("sinew: note: {name:?} is {identifier}, since {stem} is taken");
                }
                return identifier;
            }
        }
    }
}

/// Capitals, digits and single underscores. A letter of another script is spelt by its code point.
fn word(name: &str) -> String {
    let spell = |letter: char| match letter {
        _ if letter.is_ascii_alphanumeric() => letter.to_ascii_uppercase().to_string(),
        _ if letter.is_alphanumeric() => format!(" U{:04X} ", u32::from(letter)),
        _ => " ".into(),
    };
    let spelt: String = name.chars().map(spell).collect();
    let mut word = spelt.split_whitespace().collect::<Vec<_>>().join("_");
    word.truncate(LONGEST_WORD);
    if word.is_empty() { "UNNAMED".into() } else { word.trim_end_matches('_').into() }
}
