//! The program's own TOML files, which start with a `version`.

use std::ops::RangeInclusive;

use anyhow::{Result, bail, ensure};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use crate::limits::Limit;

/// The parser takes up to a kilobyte for each key or value, and fifty bytes for any other token.
/// 4,096 servos with every key and the longest curve are within both.
const VALUES: Limit = Limit { most: 300_000, of: "TOML keys and values" };
const TOKENS: Limit = Limit { most: 2_000_000, of: "TOML keys, values, comments and line ends" };
/// How much of a line a refusal shows.
const SHOWN_CHARACTERS: usize = 80;

#[derive(Deserialize)]
struct Heading {
    version: Option<i64>,
}

/// Reads a file of this version. A refusal quotes the line.
pub fn parse<T: DeserializeOwned>(text: &str, version: i64) -> Result<T> {
    check_size(text)?;
    match deserialize::<Heading>(text)?.version {
        Some(found) if found == version => deserialize(text),
        Some(other) => bail!("it has version {other}, and this program reads version {version}"),
        None => bail!("it has no version; make `version = {version}` its first line"),
    }
}

fn check_size(text: &str) -> Result<()> {
    let (mut tokens, mut values) = (0_u64, 0_u64);
    for token in Source::new(text).lex() {
        use TokenKind::{Comma, Comment, Dot, Equals, Newline, RightSquareBracket, Whitespace};
        tokens += 1;
        values += u64::from(!matches!(
            token.kind(),
            Comma | Comment | Dot | Equals | Newline | RightSquareBracket | Whitespace
        ));
    }
    VALUES.check(values).and(TOKENS.check(tokens))
}

fn deserialize<T: DeserializeOwned>(text: &str) -> Result<T> {
    toml::from_str(text).or_else(|fault| {
        let Some(span) = fault.span() else { bail!("{}", fault.message()) };
        let line = line_at(text, span.start);
        let shown: String =
            text.lines().nth(line - 1).unwrap_or_default().chars().take(SHOWN_CHARACTERS).collect();
        bail!("line {line}: {shown:?}: {}", fault.message())
    })
}

/// The number of the line that holds a byte.
pub fn line_at(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
}

/// The value of `key`, if it is in the range.
pub fn within(key: &str, value: f64, range: RangeInclusive<f64>) -> Result<f64> {
    let (least, most) = (range.start(), range.end());
    ensure!(range.contains(&value), "`{key}` has {value}, and must be from {least} to {most}");
    Ok(value)
}
