//! The stroke file.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, bail, ensure};
use serde_json::value::RawValue;
use sinew::image::{Color, MAX_SIDE};
use sinew::math::{Dir3, FloatEdge, Fx, Vec2, Vec3};
use sinew::paint::{Blend, Brush, Decal, StrokeOptions, StrokePoint, SurfacePoint};

use super::fields::{self, Fields, fraction, list, number, shown, text};
use super::images::{ImageId, Images};
use crate::model::Model;

/// What a stroke can paint, in the order of its [`Stroke::inks`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Quantity {
    Albedo,
    Specular,
    Gloss,
    Normal,
}

impl Quantity {
    pub const ALL: [Self; 4] = [Self::Albedo, Self::Specular, Self::Gloss, Self::Normal];

    pub fn key(self) -> &'static str {
        ["albedo", "specular", "gloss", "normal"][self as usize]
    }

    fn value(self, given: &RawValue) -> Result<Color> {
        match self {
            Self::Albedo => fields::color(given),
            Self::Specular | Self::Gloss => fields::level(given),
            Self::Normal => fields::normal(given),
        }
    }
}

const NOT_JSON: &str = "it is not valid JSON, which allows no comment, trailing comma or NaN";
const LINE_KEYS: [&str; 6] = ["joint", "points", "surface", "radius", "hardness", "spacing"];
const DECAL_KEYS: [&str; 8] =
    ["image", "at", "direction", "up", "width", "height", "depth", "joint"];
const BLENDING_KEYS: [&str; 2] = ["opacity", "blend"];
const SPACING: RangeInclusive<f64> = 0.001..=1000.0;
/// Each texel is blended once, so closer dabs would move a stroke's edge by under 1/2000 of its radius.
const FINEST_SPACING: Fx = Fx::from_ratio(1, 16);
/// The most that a stroke on a chart lays.
const DABS_A_TEXEL: f64 = 4.0;
const LONGEST: Fx = Fx::from_int(16383);
/// The sine of the least angle between a decal's `direction` and its `up`.
const LEAST_SINE: f64 = 1e-3;

/// What a stroke puts on one map: a value, or on a decal an image times a value.
#[derive(Clone, Copy)]
pub struct Ink {
    pub image: Option<ImageId>,
    pub value: Color,
}

/// A brush without its values, and how its dabs are laid.
#[derive(Clone, Copy)]
pub struct Pen {
    pub tip: Brush<'static>,
    pub options: StrokeOptions,
}

impl Pen {
    pub fn with<'a>(&self, values: &'a [Color]) -> Brush<'a> {
        let mut brush = self.tip;
        brush.values = values;
        brush
    }

    /// About how many dabs it lays on a path of this length.
    fn dab_count(&self, length: f64) -> f64 {
        let step = self.tip.radius.to_f64() * self.options.spacing.to_f64();
        1.0 + length / step.max(Fx::from_bits(1).to_f64())
    }
}

pub enum Shape {
    /// The positions are fractions of the chart.
    Chart {
        joint: u16,
        points: Vec<StrokePoint>,
        pen: Pen,
    },
    Surface {
        joint: Option<u16>,
        points: Vec<SurfacePoint>,
        pen: Pen,
    },
    Decal {
        decal: Decal<'static>,
        image: ImageId,
    },
}

pub struct Stroke {
    pub shape: Shape,
    pub inks: [Option<Ink>; 4],
    pub blend: Blend,
}

impl Stroke {
    /// About how many dabs it takes, where a chart is this many texels across.
    pub fn dab_count(&self, chart_side: u32) -> f64 {
        match &self.shape {
            Shape::Chart { points, pen, .. } => {
                let steps =
                    points.windows(2).map(|two| two[0].position.distance(two[1].position).to_f64());
                let texels = steps.sum::<f64>() * f64::from(chart_side);
                pen.dab_count(texels).min(1.0 + DABS_A_TEXEL * texels)
            }
            Shape::Surface { points, pen, .. } => {
                let steps =
                    points.windows(2).map(|two| two[0].position.distance(two[1].position).to_f64());
                steps.map(|length| (pen.dab_count(length) - 1.0).min(MAX_SIDE.into())).sum::<f64>()
                    + 1.0
            }
            Shape::Decal { .. } => 1.0,
        }
    }
}

/// A stroke file whose strokes wait for their model.
pub struct StrokeFile<'a>(Vec<&'a RawValue>);

impl<'a> StrokeFile<'a> {
    pub fn parse(text: &'a str) -> Result<Self> {
        let file = Fields::of(serde_json::from_str(text).context(NOT_JSON)?)?;
        file.allow_only(&["version", "strokes"])?;
        file.optional("version", |version| {
            let is_known = number(version)? == 1.0;
            ensure!(is_known, "it is {}, and this program reads 1", shown(version));
            Ok(())
        })?;
        file.required("strokes", list).map(Self)
    }

    /// The first stroke that is drawn on a joint's chart.
    pub fn first_on_a_chart(&self) -> Option<usize> {
        self.0.iter().position(|stroke| Fields::of(stroke).is_ok_and(|fields| fields.has("points")))
    }

    pub fn strokes(&self, model: &Model, images: &mut Images) -> Result<Vec<Stroke>> {
        let read = |(index, given)| {
            stroke(given, model, images).with_context(|| format!("stroke {index}"))
        };
        self.0.iter().copied().enumerate().map(read).collect()
    }
}

fn stroke(given: &RawValue, model: &Model, images: &mut Images) -> Result<Stroke> {
    let fields = Fields::of(given)?;
    let is_decal = fields.has("image") || fields.has("at");
    let own_keys: &[&str] = if is_decal { &DECAL_KEYS } else { &LINE_KEYS };
    fields.allow_only(&[own_keys, &BLENDING_KEYS, &Quantity::ALL.map(Quantity::key)].concat())?;
    let joint = fields.optional("joint", |name| model.skeleton.find(&text(name)?))?;
    let opacity = fields.optional("opacity", fraction)?.unwrap_or(Fx::ONE);
    let blend = fields.optional("blend", fields::blend)?.unwrap_or_default();

    let mut inks = [None; 4];
    let shape = if is_decal {
        let mut decal = decal(&fields, model)?;
        (decal.joint, decal.opacity, decal.blend) = (joint, opacity, blend);
        let image = fields.required("image", |name| images.load(text(name)?))?;
        for (ink, quantity) in inks.iter_mut().zip(Quantity::ALL) {
            *ink = decal_ink(&fields, quantity, image, images)?;
        }
        Shape::Decal { decal, image }
    } else {
        let shape = line(&fields, model, joint, (opacity, blend))?;
        for (ink, quantity) in inks.iter_mut().zip(Quantity::ALL) {
            let value = fields.optional(quantity.key(), |given| quantity.value(given))?;
            *ink = value.map(|value| Ink { image: None, value });
        }
        shape
    };
    let keys = || Quantity::ALL.map(Quantity::key).join(", ");
    ensure!(inks.iter().any(Option::is_some), "name at least one of {}", keys());
    Ok(Stroke { shape, inks, blend })
}

fn line(
    fields: &Fields<'_>,
    model: &Model,
    joint: Option<u16>,
    blending: (Fx, Blend),
) -> Result<Shape> {
    let on_chart = fields.has("points");
    ensure!(
        on_chart != fields.has("surface"),
        "give either `joint` and `points`, or `surface`, or for a decal `image`"
    );
    let unit = if on_chart { 1.0 } else { model.scale.0 };
    let pen = || -> Result<Pen> {
        let radius = fields.required("radius", |given| length(given, unit))?;
        let (mut tip, mut options) = (Brush::new(&[], radius), StrokeOptions::new());
        ((tip.opacity, tip.blend), tip.fill_gutter) = (blending, true);
        tip.hardness = fields.optional("hardness", fraction)?.unwrap_or(tip.hardness);
        let spacing = fields.optional("spacing", |given| fields::within(given, SPACING))?;
        options.spacing = spacing.unwrap_or(options.spacing).max(FINEST_SPACING);
        Ok(Pen { tip, options })
    };
    if on_chart {
        let place = |[u, v]: [&RawValue; 2]| {
            Ok(Vec2::new(fraction(u).context("u")?, fraction(v).context("v")?))
        };
        let joint = joint.context("joint: it is missing")?;
        let points =
            fields.required("points", |given| points(given, "u, v", place, StrokePoint::new))?;
        Ok(Shape::Chart { joint, points, pen: pen()? })
    } else {
        let place =
            |[x, y, z]: [&RawValue; 3]| position([number(x)?, number(y)?, number(z)?], model);
        let points = fields
            .required("surface", |given| points(given, "x, y, z", place, SurfacePoint::new))?;
        Ok(Shape::Surface { joint, points, pen: pen()? })
    }
}

fn decal(fields: &Fields<'_>, model: &Model) -> Result<Decal<'static>> {
    let center = fields.required("at", |given| position(fields::vector(given)?.into(), model))?;
    let direction = fields.required("direction", fields::direction)?;
    let up = fields.required("up", |given| {
        let up = fields::direction(given)?;
        ensure!(up.cross(direction).length() >= LEAST_SINE, "it is parallel to `direction`");
        Ok(up)
    })?;
    let size = |given| Ok(length(given, model.scale.0)?.max(Fx::from_bits(1)));
    let (direction, up) = (Dir3::from_f64(direction.into())?, Dir3::from_f64(up.into())?);
    let mut decal = Decal::new(center, direction, up, fields.required("width", size)?);
    (decal.height, decal.depth) =
        (fields.optional("height", size)?, fields.optional("depth", size)?);
    Ok(decal)
}

/// Albedo is the decal's own image, unless it is `false`. The other maps take an image or a value.
fn decal_ink(
    fields: &Fields<'_>,
    quantity: Quantity,
    image: ImageId,
    images: &mut Images,
) -> Result<Option<Ink>> {
    let own = Some(image).filter(|_| quantity == Quantity::Albedo);
    let given = fields.optional(quantity.key(), |given| {
        Ok(match text(given).ok().filter(|text| !text.starts_with('#')) {
            Some(name) => Some(Ink { image: Some(images.load(name)?), value: Color::WHITE }),
            None if fields::parsed(given) == Some(false) => None,
            None => Some(Ink { image: own, value: quantity.value(given)? }),
        })
    })?;
    Ok(given.unwrap_or(own.map(|_| Ink { image: own, value: Color::WHITE })))
}

/// A length above 0, where the file's unit is `unit` of the core's.
fn length(given: &RawValue, unit: f64) -> Result<Fx> {
    let (length, longest) = (number(given)?, LONGEST.to_f64() / unit);
    ensure!(length > 0.0 && length <= longest, "{length} is not above 0 and at most {longest}");
    Ok(Fx::from_f64(length * unit)?)
}

fn position(given: [f64; 3], model: &Model) -> Result<Vec3> {
    let position = model.scale.point_in(given)?;
    ensure!(position.in_range(), "it is too far from the model");
    Ok(position)
}

/// Points of `N` coordinates, each with or without a pressure.
fn points<const N: usize, Position, Point>(
    value: &RawValue,
    axes: &str,
    place: impl Fn([&RawValue; N]) -> Result<Position>,
    new: fn(Position, Fx) -> Point,
) -> Result<Vec<Point>> {
    let point = |point: &RawValue| {
        let parts: Vec<&RawValue> = fields::parsed(point).unwrap_or_default();
        let (position, pressure) = match parts.split_first_chunk() {
            Some((position, [])) => (position, Fx::ONE),
            Some((position, [pressure])) => (position, fraction(pressure).context("pressure")?),
            _ => bail!("{} is neither [{axes}] nor [{axes}, pressure]", shown(point)),
        };
        Ok(new(place(*position)?, pressure))
    };
    let given = list(value)?;
    ensure!(!given.is_empty(), "it needs at least one point");
    let numbered = given.into_iter().enumerate();
    numbered.map(|(index, given)| point(given).with_context(|| format!("point {index}"))).collect()
}
