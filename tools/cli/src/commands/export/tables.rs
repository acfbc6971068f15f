//! What an exported file holds, in either language.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};
use sinew::ik::{ChainJoint, ChainJointKind};
use sinew::math::{Angle, Fx};
use sinew::servo::Servo;

use super::Args;
use super::names::Identifiers;
use crate::limits::Limit;
use crate::robot::Robot;

const FIXED_NAMES: [&str; 6] =
    ["TABLES_H", "TABLE", "TABLE_VERSION", "SERVOS", "SERVO_COUNT", "SERVO_NAMES"];
const CHAIN_SUFFIXES: [&str; 4] = ["_JOINT_COUNT", "_VALUE_COUNT", "_NAMES", "_SERVOS"];
const ROWS: Limit = Limit { most: 65_536, of: "joints in all the chains" };

pub struct Tables {
    pub prefix: String,
    pub scale: f64,
    pub servos: Vec<ServoRow>,
    pub chains: Vec<ChainTable>,
}

pub struct ServoRow {
    /// Names the row's index.
    pub identifier: String,
    pub joint_name: String,
    pub servo: Servo,
}

pub struct ChainTable {
    pub identifier: String,
    pub joints: Vec<ChainJoint>,
    /// The joint of each value of a pose.
    pub names: Vec<String>,
    /// The servo of each value, 65535 where it has none; empty if the chain has no servo.
    pub servos: Vec<u16>,
}

impl Tables {
    pub fn new(
        robot: &Robot,
        servos: Vec<(String, Servo)>,
        prefix: Option<&str>,
        args: &Args,
    ) -> Result<Self> {
        let mut identifiers = Identifiers::new(prefix, &FIXED_NAMES);
        let row = |(joint_name, servo): (String, Servo)| ServoRow {
            identifier: identifiers.claim("SERVO", &joint_name, &[]),
            joint_name,
            servo,
        };
        let servos: Vec<_> = servos.into_iter().map(row).collect();
        let servo_of: HashMap<_, u16> = servos.iter().map(|row| &row.joint_name).zip(0..).collect();

        let base = args.base.as_deref().map_or(Ok(robot.root), |name| robot.link(name))?;
        let tips: Vec<usize> = match &args.tip[..] {
            [] => robot.leaves().collect(),
            names => names.iter().map(|name| robot.link(name)).collect::<Result<_>>()?,
        };
        let (mut chains, mut rows) = (Vec::new(), 0);
        for tip in tips {
            let link = &robot.links[tip];
            let path = match robot.path(base, tip) {
                Err(cause) if args.tip.is_empty() => {
                    super::note(format_args!("no chain to link {link:?}: {cause:#}"));
                    continue;
                }
                path => path?,
            };
            let joints = (path.table(args.scale)).with_context(|| {
                format!("the chain to link {link:?} does not fit at `--scale {}`", args.scale)
            })?;
            rows += joints.len();
            ROWS.check(rows).context("choose the chains with `--tip`")?;
            let names: Vec<_> =
                path.moving.iter().map(|moving| moving.joint.name.clone()).collect();
            let mut servos: Vec<_> =
                names.iter().map(|name| servo_of.get(name).copied().unwrap_or(u16::MAX)).collect();
            if servos.iter().all(|&servo| servo == u16::MAX) {
                servos.clear();
            }
            let identifier = identifiers.claim("CHAIN", link, &CHAIN_SUFFIXES);
            chains.push(ChainTable { identifier, joints, names, servos });
        }
        ensure!(!chains.is_empty() || !servos.is_empty(), "it has no chain to export");
        Ok(Self { prefix: identifiers.prefix().into(), scale: args.scale, servos, chains })
    }

    /// The lines of the comment at the top.
    pub fn heading(&self) -> [String; 2] {
        [
            "Written by `sinew export`. Change the URDF or the servo file, and export again."
                .into(),
            format!("Units of length in a metre: {}.", self.scale),
        ]
    }
}

fn degrees(angle: Angle) -> f64 {
    (f64::from(angle.to_bits()) * 36_000.0 / f64::from(Angle::TURN.to_bits())).round() / 100.0 + 0.0
}

/// A servo in words. No name from the user's files goes into a comment.
pub fn describe_servo(ServoRow { identifier, servo, .. }: &ServoRow) -> String {
    let Servo { channel, min_us, max_us, .. } = servo;
    let (min, max) = (degrees(servo.min_angle), degrees(servo.max_angle));
    format!("{identifier}: channel {channel}, {min_us} to {max_us} us, {min} to {max} degrees")
}

pub fn describe_joint(joint: &ChainJoint) -> String {
    let [x, y, z] = joint.position.to_bits().map(Fx::from_bits);
    let place = format!("at ({x:.4}, {y:.4}, {z:.4})");
    let [min, max] = [joint.min, joint.max];
    match joint.kind() {
        ChainJointKind::Fixed => format!("the tip {place}"),
        ChainJointKind::Slide => {
            format!("a slide {place}, {:.4} to {:.4}", min.to_length(), max.to_length())
        }
        _ if joint.is_unlimited() => format!("a hinge {place}, with no limits"),
        _ => format!(
            "a hinge {place}, {} to {} degrees",
            degrees(min.to_angle()),
            degrees(max.to_angle())
        ),
    }
}

pub fn list<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}
