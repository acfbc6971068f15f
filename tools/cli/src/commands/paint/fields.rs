//! The values of a stroke file. Each is parsed only when it is read: as one tree of values, a file
//! would take fifty times its own size.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use anyhow::{Context, Result, bail, ensure};
use glam::DVec3;
use serde::Deserialize;
use serde_json::value::RawValue;
use sinew::image::Color;
use sinew::math::{FloatEdge, Fx};
use sinew::paint::Blend;

const BLENDS: [(&str, Blend); 4] = [
    ("normal", Blend::Normal),
    ("multiply", Blend::Multiply),
    ("add", Blend::Add),
    ("erase", Blend::Erase),
];
/// The most characters of a value that a message shows.
const SHOWN: usize = 40;

/// An object. Each fault in a value is given its key.
pub struct Fields<'a>(BTreeMap<String, &'a RawValue>);

impl<'a> Fields<'a> {
    pub fn of(value: &'a RawValue) -> Result<Self> {
        Ok(Self(parsed(value).with_context(|| format!("{} is not an object", shown(value)))?))
    }

    pub fn allow_only(&self, keys: &[&str]) -> Result<()> {
        match self.0.keys().find(|key| !keys.contains(&key.as_str())) {
            Some(key) => bail!("unknown key {:?}; the keys are {}", start_of(key), keys.join(", ")),
            None => Ok(()),
        }
    }

    pub fn has(&self, key: &str) -> bool {
        self.0.contains_key(key)
    }

    pub fn optional<T>(
        &self,
        key: &str,
        read: impl FnOnce(&'a RawValue) -> Result<T>,
    ) -> Result<Option<T>> {
        self.0.get(key).copied().map(read).transpose().with_context(|| key.to_owned())
    }

    pub fn required<T>(
        &self,
        key: &str,
        read: impl FnOnce(&'a RawValue) -> Result<T>,
    ) -> Result<T> {
        self.optional(key, read)?.with_context(|| format!("{key}: it is missing"))
    }
}

pub fn parsed<'a, T: Deserialize<'a>>(value: &'a RawValue) -> Option<T> {
    serde_json::from_str(value.get()).ok()
}

fn start_of(text: &str) -> String {
    text.char_indices()
        .nth(SHOWN)
        .map_or_else(|| text.into(), |(end, _)| format!("{}...", &text[..end]))
}

/// The start of a value, on one line.
pub fn shown(value: &RawValue) -> String {
    start_of(&value.get().split_whitespace().take(SHOWN).collect::<Vec<_>>().join(" "))
}

pub fn list(value: &RawValue) -> Result<Vec<&RawValue>> {
    parsed(value).with_context(|| format!("{} is not a list", shown(value)))
}

pub fn text(value: &RawValue) -> Result<String> {
    parsed(value).with_context(|| format!("{} is not text in quotes", shown(value)))
}

pub fn number(value: &RawValue) -> Result<f64> {
    parsed(value).with_context(|| format!("{} is not a number", shown(value)))
}

pub fn vector(value: &RawValue) -> Result<DVec3> {
    let parts = parsed(value).with_context(|| format!("{} is not [x, y, z]", shown(value)));
    parts.map(DVec3::from_array)
}

/// A vector of any length but 0, at length 1.
pub fn direction(value: &RawValue) -> Result<DVec3> {
    let given = vector(value)?;
    (given / given.abs().max_element()).try_normalize().context("it has no direction")
}

pub fn within(value: &RawValue, range: RangeInclusive<f64>) -> Result<Fx> {
    let number = number(value)?;
    ensure!(range.contains(&number), "{number} is not from {} to {}", range.start(), range.end());
    Ok(Fx::from_f64(number)?)
}

pub fn fraction(value: &RawValue) -> Result<Fx> {
    within(value, 0.0..=1.0)
}

pub fn color(value: &RawValue) -> Result<Color> {
    let given: Option<String> = parsed(value);
    let digits = given.as_deref().and_then(|text| text.strip_prefix('#'));
    let digits = digits.filter(|digits| {
        digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit())
    });
    let digits =
        digits.with_context(|| format!("{} is not a colour like \"#rrggbb\"", shown(value)))?;
    let [_, r, g, b] = u32::from_str_radix(digits, 16)?.to_be_bytes();
    Ok(Color::rgb(r, g, b))
}

/// A number from 0 to 1, or a grey as it is stored.
pub fn level(value: &RawValue) -> Result<Color> {
    if number(value).is_ok() {
        return Ok(Color::gray((fraction(value)?.to_f64() * 255.0).round() as u8));
    }
    let gray = color(value).ok().filter(|&color| color == Color::gray(color.r));
    gray.with_context(|| {
        format!("{} is neither a number from 0 to 1 nor a grey like \"#808080\"", shown(value))
    })
}

/// A direction of any length, or a colour as it is stored.
pub fn normal(value: &RawValue) -> Result<Color> {
    if vector(value).is_err() {
        let neither = || format!("{} is neither [x, y, z] nor \"#rrggbb\"", shown(value));
        return color(value).ok().with_context(neither);
    }
    let [r, g, b] = ((direction(value)? + 1.0) * 127.5).round().to_array().map(|level| level as u8);
    Ok(Color::rgb(r, g, b))
}

pub fn blend(value: &RawValue) -> Result<Blend> {
    let given: Option<String> = parsed(value);
    let found = BLENDS.iter().find(|(name, _)| given.as_deref() == Some(name));
    found.map(|&(_, blend)| blend).with_context(|| {
        format!("{} is not one of {}", shown(value), BLENDS.map(|(name, _)| name).join(", "))
    })
}
