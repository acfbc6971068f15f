//! The servo file, and fitting its servos to a robot's joints.

use std::collections::{BTreeMap, HashMap};
use std::ops::RangeInclusive;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde::de::IgnoredAny;
use sinew::math::{Angle, FloatEdge, Fx};
use sinew::servo::{Servo, ServoCurvePoint};
use toml::Spanned;

use crate::files::toml_file::{self, line_at, within};
use crate::robot::{Joint, JointKind, Range, Robot};
use crate::say;

const VERSION: i64 = 1;
/// Just under the 128 turns that an `Angle` holds.
const MOST_DEGREES: f64 = 46_000.0;
/// A URDF gives 90° as 1.57 or 1.571, which is no fault of the servo's.
const SLACK_DEGREES: f64 = 0.1;
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "version")]
    _version: IgnoredAny,
    #[serde(default)]
    servo: BTreeMap<Spanned<String>, Entry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    channel: u16,
    pulse_us: Vec<f64>,
    travel_deg: Option<f64>,
    zero_deg: Option<f64>,
    reversed: Option<bool>,
    ratio: Option<f64>,
    trim_us: Option<f64>,
    curve: Option<Vec<Vec<f64>>>,
    max_speed_deg_s: Option<f64>,
    max_accel_deg_s2: Option<f64>,
    park_deg: Option<f64>,
}

/// Each driven joint's name and servo, in the robot's order. Where a servo cannot reach all of its
/// joint's range, the joint's limits are narrowed, so that the solver asks only for what it can do.
pub fn fit(text: &str, robot: &mut Robot) -> Result<Vec<(String, Servo)>> {
    let entries = toml_file::parse::<File>(text, VERSION)?.servo;
    crate::limits::JOINTS.check(entries.len())?;
    for name in entries.keys() {
        robot.joint(name.get_ref()).with_context(|| place(text, name))?;
    }
    let (mut servos, mut channels) = (Vec::new(), HashMap::new());
    for joint in &mut robot.joints {
        let Some((name, entry)) = entries.get_key_value(joint.name.as_str()) else { continue };
        if let Some(other) = channels.insert(entry.channel, name.get_ref()) {
            bail!("{}: servo {other:?} is on channel {} too", place(text, name), entry.channel);
        }
        servos.push((joint.name.clone(), entry.fit(joint).with_context(|| place(text, name))?));
    }
    Ok(servos)
}

fn place(text: &str, name: &Spanned<String>) -> String {
    format!("line {}: servo {:?}", line_at(text, name.span().start), name.get_ref())
}

fn angle(key: &str, degrees: f64) -> Result<Angle> {
    Ok(Angle::from_f64(within(key, degrees, -MOST_DEGREES..=MOST_DEGREES)?.to_radians())?)
}

fn positive_angle(key: &str, degrees: f64) -> Result<Angle> {
    angle(key, within(key, degrees, 0.001..=MOST_DEGREES)?)
}

fn microseconds(key: &str, value: f64, range: RangeInclusive<f64>) -> Result<i32> {
    ensure!(value.fract() == 0.0, "`{key}` has {value}, and must be in whole microseconds");
    Ok(within(key, value, range)? as i32)
}

fn span(Range { lower, upper }: Range) -> String {
    if lower.is_infinite() && upper.is_infinite() {
        return "any angle".into();
    }
    let degrees = |radians: f64| (radians.to_degrees() * 10.0).round() / 10.0 + 0.0;
    format!("{}° to {}°", degrees(lower), degrees(upper))
}

impl Entry {
    fn fit(&self, joint: &mut Joint) -> Result<Servo> {
        ensure!(
            joint.kind == JointKind::Hinge,
            "only a revolute or continuous joint can have a servo"
        );
        let mut servo = self.calibration()?;

        let (lower, upper) = servo.reach()?;
        let (wanted, reach) =
            (joint.limits, Range { lower: lower.to_f64(), upper: upper.to_f64() });
        let shared = wanted.overlap(reach);
        let ranges = || {
            format!(
                "the servo's travel covers {}, but the joint's limits allow {}",
                span(reach),
                span(wanted)
            )
        };
        ensure!(
            shared.lower <= shared.upper,
            "{}; check `zero_deg`, `reversed` and `curve`",
            ranges()
        );
        let slack = SLACK_DEGREES.to_radians();
        if shared.lower - wanted.lower > slack || wanted.upper - shared.upper > slack {
            say!(
                "sinew: note: joint {:?}: {}; the tables keep it to {}",
                joint.name,
                ranges(),
                span(shared)
            );
        }
        joint.limits = shared;
        (servo.min_angle, servo.max_angle) = joint.angle_limits();

        if let Some(park) = self.park_deg {
            let is_inside =
                (shared.lower - slack..=shared.upper + slack).contains(&park.to_radians());
            ensure!(is_inside, "`park_deg` has {park}, and the joint can go from {}", span(shared));
            servo.park = angle("park_deg", park)?;
        }
        let urdf_speed = joint.max_speed.map(|speed| speed.to_degrees().clamp(0.001, MOST_DEGREES));
        if let Some(speed) = self.max_speed_deg_s.or(urdf_speed) {
            servo.max_speed = positive_angle("max_speed_deg_s", speed)?;
        }
        if let Some(acceleration) = self.max_accel_deg_s2 {
            servo.max_acceleration = positive_angle("max_accel_deg_s2", acceleration)?;
        }
        Ok(servo)
    }

    fn calibration(&self) -> Result<Servo> {
        let [min, max] = self.pulse_us[..] else { bail!("`pulse_us` must be [shortest, longest]") };
        ensure!(
            min < max,
            "`pulse_us` must rise; if the servo rotates the wrong way, set `reversed = true`"
        );
        let width =
            |value| microseconds("pulse_us", value, 1.0..=u16::MAX.into()).map(|us| us as u16);
        let (min_us, max_us) = (width(min)?, width(max)?);
        let most_trim = (max - min - 1.0).min(i16::MAX.into());
        let trim_us = microseconds("trim_us", self.trim_us.unwrap_or(0.0), -most_trim..=most_trim)?;

        let servo = if let Some(curve) = &self.curve {
            let has_line =
                self.zero_deg.is_some() || self.reversed.is_some() || self.ratio.is_some();
            ensure!(
                !has_line,
                "`curve` leads from the joint's angle to the pulse, so remove `zero_deg`, `reversed` and `ratio`"
            );
            Servo::from_curve(self.channel, min_us, max_us, &curve_points(curve, min..=max)?)
        } else {
            let travel = self.travel_deg.context("it needs `travel_deg`, or a `curve`")?;
            let ratio = within("ratio", self.ratio.unwrap_or(1.0), 0.001..=1000.0)?;
            Servo::new(self.channel, min_us, max_us, positive_angle("travel_deg", travel)?)
                .with_zero(angle("zero_deg", self.zero_deg.unwrap_or(travel / 2.0))?)
                .with_ratio(Fx::from_f64(ratio)?)
                .with_reversed(self.reversed == Some(true))
        };
        Ok(servo.with_trim_us(trim_us as i16))
    }
}

fn curve_points(curve: &[Vec<f64>], pulses: RangeInclusive<f64>) -> Result<Vec<ServoCurvePoint>> {
    let (count, most) = (curve.len(), Servo::MAX_CURVE_POINTS);
    ensure!((2..=most).contains(&count), "`curve` needs from 2 to {most} points, and has {count}");
    let point = |pair: &Vec<f64>| {
        let [degrees, pulse] = pair[..] else {
            bail!("each point of `curve` must be [degrees, microseconds]")
        };
        let pulse_us = microseconds("curve", pulse, pulses.clone())?;
        Ok(ServoCurvePoint::new(angle("curve", degrees)?, pulse_us as u16))
    };
    let mut points = curve.iter().map(point).collect::<Result<Vec<_>>>()?;
    if points[0].angle > points[1].angle {
        points.reverse();
    }
    let rises = points.is_sorted_by(|a, b| a.angle < b.angle);
    ensure!(rises, "the angles of `curve` must all rise or all fall");
    Ok(points)
}
