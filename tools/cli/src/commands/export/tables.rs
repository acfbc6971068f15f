//! What an exported file holds, in either language.

use std::collections::{HashMap, HashSet};

use anyhow::{Context, Result, ensure};
use sinew::ik::{ChainJoint, ChainJointKind};
use sinew::math::{Angle, Fx};
use sinew::servo::{NO_SERVO, Servo};

use super::args::Args;
use super::names::Identifiers;
use crate::limits::Limit;
use crate::robot::{Mechanism, Mimic, Robot, soft_limits_note};
use crate::say;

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
        let (mut chains, mut rows, mut said) = (Vec::new(), 0, HashSet::new());
        // Chains share joints, and so notes.
        let mut note = |note: String| {
            if said.insert(note.clone()) {
                say!("sinew: note: {note}");
            }
        };
        for tip in tips {
            let link = &robot.links[tip];
            let mechanism = Mechanism::new(robot, base, &[tip]);
            let mechanism = match mechanism.and_then(|found| found.check_is_chain().map(|()| found))
            {
                Err(cause) if args.tip.is_empty() => {
                    note(format!("no chain to link {link:?}: {cause:#}"));
                    continue;
                }
                mechanism => mechanism?,
            };
            mechanism.notes.iter().cloned().for_each(&mut note);
            let joints = mechanism.tables(args.scale).and_then(|tables| mechanism.chain(&tables));
            let joints = joints.with_context(|| {
                format!("the chain to link {link:?} does not fit at `--scale {}`", args.scale)
            })?;
            rows += joints.len();
            ROWS.check(rows).context("choose the chains with `--tip`")?;
            let names: Vec<_> =
                mechanism.moving.iter().map(|moving| moving.joint.name.clone()).collect();
            let mut servos: Vec<_> =
                names.iter().map(|name| servo_of.get(name).copied().unwrap_or(NO_SERVO)).collect();
            if servos.iter().all(|&servo| servo == NO_SERVO) {
                servos.clear();
            }
            let identifier = identifiers.claim("CHAIN", link, &CHAIN_SUFFIXES);
            chains.push(ChainTable { identifier, joints, names, servos });
        }
        ensure!(!chains.is_empty() || !servos.is_empty(), "it has no chain to export");
        let in_chains = chains.iter().flat_map(|chain| &chain.names);
        let exported: HashSet<_> =
            in_chains.chain(servos.iter().map(|row| &row.joint_name)).collect();
        let soft =
            soft_limits_note(robot.joints.iter().filter(|joint| exported.contains(&joint.name)));
        dropped_couplings(robot, &exported).chain(soft).for_each(note);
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

/// Names each coupling that moves an exported joint, or that one moves.
fn dropped_couplings(robot: &Robot, exported: &HashSet<&String>) -> impl Iterator<Item = String> {
    robot.joints.iter().enumerate().filter_map(|(index, joint)| {
        let Mimic { leader, multiplier, offset } = joint.mimic.as_ref()?;
        let head = &robot.joints[robot.drive(index).ok()?.leader].name;
        [&joint.name, leader, head].iter().any(|name| exported.contains(name)).then(|| {
            format!(
                "joint {:?} mimics {leader:?}, and the tables drop that coupling: keep it at {multiplier} × that joint + {offset} {} yourself",
                joint.name,
                if joint.is_slide() { "m" } else { "rad" }
            )
        })
    })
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
