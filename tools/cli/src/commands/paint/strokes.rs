//! The stroke file.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, bail, ensure};
use glam::DVec3;
use serde_json::{Map, Value};
use sinew::image::Color;
use sinew::math::{FloatEdge, Fx, Vec2};
use sinew::paint::{Blend, Brush, StrokeOptions, StrokePoint, SurfacePoint};

use crate::model::Model;

/// The keys of the maps, in the order of a stroke's values.
pub const MAP_KEYS: [&str; 4] = ["albedo", "specular", "gloss", "normal"];
const OTHER_KEYS: [&str; 8] =
    ["joint", "points", "surface", "radius", "hardness", "opacity", "spacing", "blend"];
const BLENDS: [(&str, Blend); 4] = [
    ("normal", Blend::Normal),
    ("multiply", Blend::Multiply),
    ("add", Blend::Add),
    ("erase", Blend::Erase),
];
const SHARE: RangeInclusive<f64> = 0.0..=1.0;
const SPACING: RangeInclusive<f64> = 0.001..=1000.0;
const WIDEST_RADIUS: Fx = Fx::from_int(16383);

pub enum Path {
    /// The positions are shares of the chart.
    Chart {
        joint: u16,
        points: Vec<StrokePoint>,
    },
    Surface(Vec<SurfacePoint>),
}

pub struct Stroke {
    pub path: Path,
    pub values: [Color; 4],
    pub options: StrokeOptions,
    /// The brush without its values.
    tip: Brush<'static>,
}

impl Stroke {
    pub fn brush(&self) -> Brush<'_> {
        let mut brush = self.tip;
        brush.values = &self.values;
        brush
    }
}

pub fn parse(text: &str, model: &Model) -> Result<Vec<Stroke>> {
    let file: Value = serde_json::from_str(text).context("it is not valid JSON")?;
    let file = Fields::of(&file, &["version", "strokes"])?;
    file.optional("version", |version| {
        ensure!(
            version.as_f64() == Some(1.0),
            "it is {}, and this program reads 1",
            shown(version)
        );
        Ok(())
    })?;
    let strokes = file.required("strokes", list)?.iter().enumerate();
    strokes
        .map(|(index, fields)| stroke(fields, model).with_context(|| format!("stroke {index}")))
        .collect()
}

fn stroke(fields: &Value, model: &Model) -> Result<Stroke> {
    let fields = Fields::of(fields, &[&OTHER_KEYS[..], &MAP_KEYS].concat())?;
    let on_chart = fields.has("joint") || fields.has("points");
    ensure!(on_chart != fields.has("surface"), "give either `joint` and `points`, or `surface`");
    let (path, unit) = if on_chart {
        let joint = fields.required("joint", |name| model.skeleton.find(text(name)?))?;
        let place =
            |[u, v]: [&Value; 2]| Ok(Vec2::new(share(u).context("u")?, share(v).context("v")?));
        let points =
            fields.required("points", |given| points(given, "u, v", place, StrokePoint::new))?;
        (Path::Chart { joint, points }, 1.0)
    } else {
        let place = |[x, y, z]: [&Value; 3]| {
            let position = model.scale.point_in([number(x)?, number(y)?, number(z)?])?;
            ensure!(position.in_range(), "it is too far from the model");
            Ok(position)
        };
        let points = fields
            .required("surface", |given| points(given, "x, y, z", place, SurfacePoint::new))?;
        (Path::Surface(points), model.scale.0)
    };
    let radius = fields.required("radius", |radius| {
        let (radius, widest) = (number(radius)?, WIDEST_RADIUS.to_f64() / unit);
        ensure!(radius > 0.0 && radius <= widest, "{radius} is not above 0 and at most {widest}");
        Ok(Fx::from_f64(radius * unit)?)
    })?;

    let readers: [fn(&Value) -> Result<Color>; 4] = [color, level, level, normal];
    let mut values = [Brush::SKIP; 4];
    for ((value, key), read) in values.iter_mut().zip(MAP_KEYS).zip(readers) {
        *value = fields.optional(key, read)?.unwrap_or(Brush::SKIP);
    }
    ensure!(values != [Brush::SKIP; 4], "name at least one of {}", MAP_KEYS.join(", "));

    let (mut tip, mut options) = (Brush::new(&[], radius), StrokeOptions::new());
    tip.hardness = fields.optional("hardness", share)?.unwrap_or(tip.hardness);
    tip.opacity = fields.optional("opacity", share)?.unwrap_or(tip.opacity);
    tip.blend = fields.optional("blend", blend)?.unwrap_or(tip.blend);
    options.spacing =
        fields.optional("spacing", |given| within(given, SPACING))?.unwrap_or(options.spacing);
    Ok(Stroke { path, values, options, tip })
}

/// An object with no unknown key. Each fault in a value is given its key.
struct Fields<'a>(&'a Map<String, Value>);

impl<'a> Fields<'a> {
    fn of(value: &'a Value, keys: &[&str]) -> Result<Self> {
        let known = || keys.join(", ");
        let fields = value.as_object().with_context(|| {
            format!("{} is not an object with keys from {}", shown(value), known())
        })?;
        match fields.keys().find(|key| !keys.contains(&key.as_str())) {
            Some(key) => bail!("unknown key {key:?}; the keys are {}", known()),
            None => Ok(Self(fields)),
        }
    }

    fn has(&self, key: &str) -> bool {
        self.0.contains_key(key)
    }

    fn optional<T>(
        &self,
        key: &str,
        read: impl FnOnce(&'a Value) -> Result<T>,
    ) -> Result<Option<T>> {
        self.0.get(key).map(read).transpose().with_context(|| key.to_owned())
    }

    fn required<T>(&self, key: &str, read: impl FnOnce(&'a Value) -> Result<T>) -> Result<T> {
        self.optional(key, read)?.with_context(|| format!("{key}: it is missing"))
    }
}

/// The start of a value, for a message.
fn shown(value: &Value) -> String {
    let text = value.to_string();
    text.char_indices().nth(40).map_or(text.clone(), |(end, _)| format!("{}...", &text[..end]))
}

fn list(value: &Value) -> Result<&Vec<Value>> {
    value.as_array().with_context(|| format!("{} is not a list", shown(value)))
}

fn text(value: &Value) -> Result<&str> {
    value.as_str().with_context(|| format!("{} is not text in quotes", shown(value)))
}

fn number(value: &Value) -> Result<f64> {
    value.as_f64().with_context(|| format!("{} is not a number", shown(value)))
}

fn within(value: &Value, range: RangeInclusive<f64>) -> Result<Fx> {
    let number = number(value)?;
    ensure!(range.contains(&number), "{number} is not from {} to {}", range.start(), range.end());
    Ok(Fx::from_f64(number)?)
}

fn share(value: &Value) -> Result<Fx> {
    within(value, SHARE)
}

/// Points of `N` coordinates, each with or without a pressure.
fn points<const N: usize, Position, Point>(
    value: &Value,
    axes: &str,
    place: impl Fn([&Value; N]) -> Result<Position>,
    new: fn(Position, Fx) -> Point,
) -> Result<Vec<Point>> {
    let point = |point: &Value| {
        let (position, pressure) =
            match point.as_array().and_then(|parts| parts.split_first_chunk()) {
                Some((position, [])) => (position, Fx::ONE),
                Some((position, [pressure])) => (position, share(pressure).context("pressure")?),
                _ => bail!("{} is neither [{axes}] nor [{axes}, pressure]", shown(point)),
            };
        Ok(new(place(position.each_ref())?, pressure))
    };
    ensure!(!list(value)?.is_empty(), "it needs at least one point");
    let numbered = list(value)?.iter().enumerate();
    numbered.map(|(index, given)| point(given).with_context(|| format!("point {index}"))).collect()
}

fn color(value: &Value) -> Result<Color> {
    let digits = value.as_str().and_then(|text| text.strip_prefix('#'));
    let digits = digits.filter(|digits| {
        digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit())
    });
    let digits =
        digits.with_context(|| format!("{} is not a colour like \"#rrggbb\"", shown(value)))?;
    let [_, r, g, b] = u32::from_str_radix(digits, 16)?.to_be_bytes();
    Ok(Color::rgb(r, g, b))
}

/// A number from 0 to 1, or a grey as it is stored.
fn level(value: &Value) -> Result<Color> {
    if value.is_number() {
        return Ok(Color::gray((share(value)?.to_f64() * 255.0).round() as u8));
    }
    let gray = color(value).ok().filter(|&color| color == Color::gray(color.r));
    gray.with_context(|| {
        format!("{} is neither a number from 0 to 1 nor a grey like \"#808080\"", shown(value))
    })
}

/// A direction of any length, or a colour as it is stored.
fn normal(value: &Value) -> Result<Color> {
    match value.as_array().map(Vec::as_slice) {
        Some([x, y, z]) => {
            let direction = DVec3::new(number(x)?, number(y)?, number(z)?).try_normalize();
            let stored = (direction.context("it has no direction")? + 1.0) * 127.5;
            let [r, g, b] = stored.round().to_array().map(|level| level as u8);
            Ok(Color::rgb(r, g, b))
        }
        _ => color(value)
            .ok()
            .with_context(|| format!("{} is neither [x, y, z] nor \"#rrggbb\"", shown(value))),
    }
}

fn blend(value: &Value) -> Result<Blend> {
    let found = BLENDS.iter().find(|(name, _)| value == name).map(|&(_, blend)| blend);
    found.with_context(|| {
        format!("{} is not one of {}", shown(value), BLENDS.map(|(name, _)| name).join(", "))
    })
}
