//! The command line's names and values, found in the robot.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};

use super::args::{Args, Posture, Setting};
use crate::robot::{Mechanism, Robot, soft_limits_note};

pub struct Job<'a> {
    pub mechanism: Mechanism<'a>,
    /// The value of each moving joint that `--posture` names, in radians or metres.
    pub posture: Vec<Option<f64>>,
    pub notes: Vec<String>,
}

impl<'a> Job<'a> {
    /// Narrows the robot's limits as the options ask.
    pub fn new(robot: &'a mut Robot, args: &Args) -> Result<Self> {
        if args.soft_limits {
            robot.keep_soft_limits().context("--soft-limits")?;
        }
        let named = args.posture.iter().filter_map(|posture| match posture {
            Posture::Joint(setting) => Some(setting),
            Posture::Mid => None,
        });
        let preferred = leader_values(robot, named, args).context("--posture")?;
        for (leader, value) in leader_values(robot, args.lock.iter(), args).context("--lock")? {
            robot.joints[leader].hold(value);
        }

        let robot = &*robot;
        let base = args
            .base
            .as_deref()
            .map_or(Ok(robot.root), |name| robot.link(name))
            .context("--base")?;
        let mechanism = Mechanism::new(robot, base, &tips(robot, args).context("--tip")?)?;
        let mut notes = mechanism.notes.clone();
        notes.extend(soft_limits_note(mechanism.moving.iter().map(|moving| moving.joint)));
        let mut posture = Vec::new();
        for moving in &mechanism.moving {
            let drive = robot.drive(moving.source)?;
            posture.push(
                preferred
                    .get(&drive.leader)
                    .map(|&value| moving.limits.nearest(drive.follow(value))),
            );
            let leader = &robot.joints[drive.leader];
            let is_printed = mechanism.moving.iter().any(|other| other.source == drive.leader);
            if !is_printed && leader.moves() && drive.multiplier != 0.0 {
                notes.push(format!(
                    "joint {:?} mimics {:?}, which is not in the chain: set that joint to (value - {}) / {}",
                    moving.joint.name, leader.name, drive.offset, drive.multiplier
                ));
            }
        }
        Ok(Self { mechanism, posture, notes })
    }
}

fn tips(robot: &Robot, args: &Args) -> Result<Vec<usize>> {
    let (tips, axes) = (args.tip.len(), args.axis.len());
    ensure!(
        axes <= 1 || axes == tips,
        "there are {axes} axes for {tips}; give one --axis for all tips, or one for each"
    );
    let tip = |(index, name): (usize, &String)| {
        ensure!(!args.tip[..index].contains(name), "link {name:?} is given twice");
        robot.link(name)
    };
    args.tip.iter().enumerate().map(tip).collect()
}

/// From each leader that the settings move, by its index in the robot, to its value.
fn leader_values<'a>(
    robot: &Robot,
    settings: impl Iterator<Item = &'a Setting>,
    args: &Args,
) -> Result<HashMap<usize, f64>> {
    let (mut values, mut setters) = (HashMap::new(), HashMap::new());
    for Setting { joint: name, value, in_degrees } in settings {
        let joint = robot.joint(name)?;
        let is_slide = robot.joints[joint].is_slide();
        ensure!(
            !is_slide || in_degrees.is_none(),
            "joint {name:?} is a slide, so its value is in metres"
        );
        let in_degrees = !is_slide && in_degrees.unwrap_or(args.degrees);
        let (leader, value) =
            robot.leader_at(joint, if in_degrees { value.to_radians() } else { *value })?;
        let first = *setters.entry(leader).or_insert(name);
        let agrees = values.insert(leader, value).is_none_or(|other| other as f32 == value as f32);
        ensure!(agrees, "the value for joint {name:?} contradicts the one for {first:?}");
    }
    Ok(values)
}
