//! The part of a robot that moves some tips against a base.
//!
//! The base may be any link, so a joint may be met from its child. Fixed joints are folded into their
//! neighbours here, in the file's precision, so that each origin is rounded only once.

use std::collections::{BTreeSet, HashMap};

use anyhow::{Result, bail, ensure};
use glam::{DQuat, DVec3};

use super::coupling::{self, Drive, Follower, NEGLIGIBLE};
use super::joint::{Joint, JointKind, Range};
use super::urdf::Robot;

/// The longest chain, in metres, and the largest angle that a range must come within, in radians.
const MOST_METRES: f64 = 1e9;
const MOST_RADIANS: f64 = 600.0;
/// A chain is scaled to between half of this and this many units.
const PRECISE_LENGTH: f64 = 128.0;
/// In metres: a shorter chain can only rotate its tip.
const LEAST_METRES: f64 = 1e-9;

#[derive(Clone, Debug)]
pub struct Mechanism<'a> {
    /// One for each value of the articulation, in its order: the way to each tip in turn, and then
    /// any joint off the way that several of those mimic.
    pub moving: Vec<MovingJoint<'a>>,
    /// What keeps a joint from moving as the user may expect.
    pub notes: Vec<String>,
    pub(super) tips: Vec<Frame>,
}

#[derive(Clone, Debug)]
pub struct MovingJoint<'a> {
    pub joint: &'a Joint,
    /// Its index among the robot's joints.
    pub source: usize,
    /// Its own, less what the joints that it is coupled to forbid.
    pub limits: Range,
    /// The coupling that the solver must keep. Its leader is an index into [`Mechanism::moving`].
    pub drive: Option<Drive>,
    pub(super) frame: Frame,
    /// Reversed where the way leads towards the root.
    pub(super) axis: DVec3,
}

/// A frame that is fixed to a moving joint, or else to the base.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Frame {
    pub parent: Option<usize>,
    pub position: DVec3,
    pub rotation: DQuat,
}

impl Frame {
    fn then(self, position: DVec3, rotation: DQuat) -> Self {
        let position = self.position + self.rotation * position;
        Self { position, rotation: self.rotation * rotation, ..self }
    }
}

impl<'a> Mechanism<'a> {
    /// `base` and `tips` are indices of links.
    pub fn new(robot: &'a Robot, base: usize, tips: &[usize]) -> Result<Self> {
        let mut mechanism = Self { moving: Vec::new(), notes: Vec::new(), tips: Vec::new() };
        // From the robot's joints to `moving`.
        let mut places = HashMap::new();
        for &tip in tips {
            let frame = mechanism.add_way(robot, way(robot, base, tip), &mut places)?;
            let (base, tip) = (&robot.links[base], &robot.links[tip]);
            ensure!(frame.parent.is_some(), "no joint moves between links {base:?} and {tip:?}");
            mechanism.tips.push(frame);
        }
        let faults = (0..robot.joints.len()).filter_map(|joint| robot.drive(joint).err());
        mechanism
            .notes
            .extend(faults.take(1).map(|fault| format!("{fault}; that is off the way to the tip")));
        let drives = mechanism.moving.iter().map(|moving| Ok(robot.drive(moving.source)?.leader));
        for leader in drives.collect::<Result<BTreeSet<_>>>()? {
            mechanism.couple(robot, leader, &places)?;
        }
        for MovingJoint { joint, limits, .. } in &mechanism.moving {
            let is_near = joint.is_slide() || limits.nearest(0.0).abs() < MOST_RADIANS;
            ensure!(
                is_near,
                "joint {:?}: its range lies past the limit of ±{MOST_RADIANS} rad",
                joint.name
            );
        }
        let is_short = mechanism.with_travel(0.0).extent() <= MOST_METRES;
        ensure!(is_short, "the chain is longer than the limit of {MOST_METRES} m");
        Ok(mechanism)
    }

    /// Adds those of the way's moving joints that are new, and returns the frame at its end.
    fn add_way(
        &mut self,
        robot: &'a Robot,
        way: impl Iterator<Item = (usize, bool)>,
        places: &mut HashMap<usize, usize>,
    ) -> Result<Frame> {
        let mut frame = Frame::default();
        for (source, is_rising) in way {
            let joint = &robot.joints[source];
            if let JointKind::Unsupported(kind) = joint.kind {
                bail!(
                    "joint {:?} is {kind}; a chain takes revolute, continuous, prismatic and fixed joints",
                    joint.name
                );
            }
            if !is_rising {
                frame = frame.then(joint.position, joint.rotation);
            }
            if joint.moves() {
                let place = *places.entry(source).or_insert_with(|| {
                    let axis = if is_rising { -joint.axis } else { joint.axis };
                    self.moving.push(MovingJoint {
                        frame,
                        axis,
                        ..MovingJoint::new(robot, source)
                    });
                    self.moving.len() - 1
                });
                frame = Frame { parent: Some(place), ..Frame::default() };
            }
            if is_rising {
                let back = joint.rotation.inverse();
                frame = frame.then(back * -joint.position, back);
            }
        }
        Ok(frame)
    }

    /// Ties the followers of one of the robot's joints to it. One follower alone moves freely, within
    /// what its leader allows.
    fn couple(
        &mut self,
        robot: &'a Robot,
        leader: usize,
        places: &HashMap<usize, usize>,
    ) -> Result<()> {
        let Joint { name, limits, is_held, .. } = &robot.joints[leader];
        if robot.joints[leader].moves() && limits.width() == 0.0 && !is_held {
            self.notes.push(format!(
                "joint {name:?} is locked: its limits are {limits}; give its `<limit>` a `lower` and an `upper`"
            ));
        }
        let follower = |(source, drive): (usize, Drive)| Follower {
            joint: &robot.joints[source],
            drive,
            is_solved: places.contains_key(&source),
        };
        let followers: Vec<_> = robot.followers(leader).map(follower).collect();
        let range = coupling::leader_range(&robot.joints[leader], &followers, &mut self.notes)?;

        let mut tied = Vec::new();
        for (source, drive) in robot.followers(leader) {
            let Some(&place) = places.get(&source) else { continue };
            let led = drive.follow_range(range);
            self.moving[place].limits = self.moving[place].limits.near(led);
            tied.extend((led.width() > NEGLIGIBLE).then_some((place, drive)));
        }
        let leader = match places.get(&leader) {
            Some(&place) => place,
            None if tied.len() < 2 => return Ok(()),
            None => {
                self.moving.push(MovingJoint::new(robot, leader));
                self.moving.len() - 1
            }
        };
        self.moving[leader].limits = range;
        for (place, drive) in tied {
            self.moving[place].drive = Some(Drive { leader, ..drive });
        }
        Ok(())
    }

    /// The same, with each slide that follows no other kept within `metres` of its legal value
    /// nearest to 0.
    pub fn with_travel(&self, metres: f64) -> Self {
        let mut narrowed = self.clone();
        for MovingJoint { joint, limits, drive, .. } in &mut narrowed.moving {
            if joint.is_slide() && drive.is_none() {
                let home = limits.nearest(0.0);
                *limits = limits.overlap(Range::between(home - metres, home + metres));
            }
        }
        for place in 0..narrowed.moving.len() {
            let MovingJoint { limits, drive: Some(drive), .. } = narrowed.moving[place] else {
                continue;
            };
            narrowed.moving[place].limits =
                limits.near(drive.follow_range(narrowed.moving[drive.leader].limits));
        }
        narrowed
    }

    /// A bound in metres on any tip's distance from the base.
    pub fn extent(&self) -> f64 {
        let mut extents: Vec<f64> = Vec::new();
        let extent_of = |frame: &Frame, extents: &[f64]| {
            frame.position.length() + frame.parent.map_or(0.0, |parent| extents[parent])
        };
        for MovingJoint { joint, limits, frame, .. } in &self.moving {
            let travel = if joint.is_slide() { limits.upper.max(-limits.lower) } else { 0.0 };
            extents.push(extent_of(frame, &extents) + travel);
        }
        self.tips.iter().map(|tip| extent_of(tip, &extents)).fold(0.0, f64::max)
    }

    /// The units to a metre, a power of two, that make the longest chain 64 to 128 units long. The
    /// least significant bit of `Fx` is then at most 2.4e-7 of its length, and targets can lie 128
    /// lengths away.
    pub fn precise_scale(&self) -> f64 {
        let extent = Some(self.extent()).filter(|&extent| extent > LEAST_METRES).unwrap_or(1.0);
        (PRECISE_LENGTH / extent.min(MOST_METRES * PRECISE_LENGTH)).log2().floor().exp2()
    }
}

impl<'a> MovingJoint<'a> {
    fn new(robot: &'a Robot, source: usize) -> Self {
        let joint = &robot.joints[source];
        let (limits, axis) = (joint.limits, joint.axis);
        Self { joint, source, limits, drive: None, frame: Frame::default(), axis }
    }
}

/// The joints from one link to another, each with whether it leads towards the root.
fn way(robot: &Robot, from: usize, to: usize) -> impl Iterator<Item = (usize, bool)> {
    let joints_above = |mut link: usize| -> Vec<usize> {
        let carries = |&index: &usize| {
            let Joint { parent, child, .. } = robot.joints[index];
            let carries = child == link;
            link = if carries { parent } else { link };
            carries
        };
        (0..robot.joints.len()).rev().filter(carries).collect()
    };
    let (mut rising, mut falling) = (joints_above(from), joints_above(to));
    while !rising.is_empty() && rising.last() == falling.last() {
        rising.pop();
        falling.pop();
    }
    let falling = falling.into_iter().rev().map(|joint| (joint, false));
    rising.into_iter().map(|joint| (joint, true)).chain(falling)
}
