//! Mimic joints: who leads each, and what the limits of a leader's followers leave it.

use std::collections::HashMap;

use anyhow::{Error, Result, anyhow, bail};

use super::joint::{Joint, Range};

/// In radians or metres: limits that a file rounds differently still meet within this.
pub(super) const NEGLIGIBLE: f64 = 1e-6;

/// A joint's value is `multiplier` × that of the joint with the index `leader` + `offset`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Drive {
    pub leader: usize,
    pub multiplier: f64,
    pub offset: f64,
}

impl Drive {
    pub fn follow(self, leader: f64) -> f64 {
        // The leader's limit may be infinite.
        self.offset + if self.multiplier == 0.0 { 0.0 } else { self.multiplier * leader }
    }

    /// The leader's value that gives this one, if the leader has any say.
    pub fn lead(self, follower: f64) -> Option<f64> {
        (self.multiplier != 0.0).then(|| (follower - self.offset) / self.multiplier)
    }

    pub(super) fn follow_range(self, leader: Range) -> Range {
        Range::between(self.follow(leader.lower), self.follow(leader.upper))
    }

    fn lead_range(self, follower: Range) -> Range {
        let bounds = self.lead(follower.lower).zip(self.lead(follower.upper));
        bounds.map_or(Range::ALL, |(a, b)| Range::between(a, b))
    }
}

/// Why nothing drives a joint, with the index of the joint to blame. It matters only to a job that
/// moves the joint.
#[derive(Clone, Copy, Debug)]
pub(super) enum Fault {
    UnknownLeader(usize),
    Cycle(usize),
    Overflow(usize),
}

impl Fault {
    pub fn describe(self, joints: &[Joint]) -> Error {
        let (joint, cause) = match self {
            Self::UnknownLeader(joint) => (joint, "and no joint has that name"),
            Self::Cycle(joint) => (joint, "in a cycle of couplings, so nothing leads them"),
            Self::Overflow(joint) => {
                (joint, "and the multipliers on the way to their leader overflow")
            }
        };
        let Joint { name, mimic, .. } = &joints[joint];
        anyhow!(
            "joint {name:?} mimics {:?}, {cause}",
            mimic.as_ref().map_or("", |mimic| &mimic.leader)
        )
    }
}

/// Each joint's drive by the head of its mimics.
pub(super) fn drives(joints: &[Joint]) -> Vec<Result<Drive, Fault>> {
    let index_of: HashMap<&str, usize> = joints.iter().map(|joint| &*joint.name).zip(0..).collect();
    let leaders: Vec<Option<usize>> = (joints.iter())
        .map(|joint| index_of.get(&*joint.mimic.as_ref()?.leader).copied())
        .collect();
    let drive = |joint: usize| {
        let mut drive = Drive { leader: joint, multiplier: 1.0, offset: 0.0 };
        // A walk that is longer than the list has entered a cycle.
        for _ in 0..=joints.len() {
            let Some(mimic) = &joints[drive.leader].mimic else {
                let is_finite = drive.multiplier.is_finite() && drive.offset.is_finite();
                return is_finite.then_some(drive).ok_or(Fault::Overflow(joint));
            };
            drive = Drive {
                leader: leaders[drive.leader].ok_or(Fault::UnknownLeader(drive.leader))?,
                multiplier: drive.multiplier * mimic.multiplier,
                offset: drive.follow(mimic.offset),
            };
        }
        Err(Fault::Cycle(drive.leader))
    };
    (0..joints.len()).map(drive).collect()
}

/// A joint that mimics another.
pub(super) struct Follower<'a> {
    pub joint: &'a Joint,
    pub drive: Drive,
    /// Whether its value is part of the result.
    pub is_solved: bool,
}

/// The values of `leader` that keep its followers within their limits.
///
/// Files often give a follower limits of the wrong sign, or of 0 to 0, since ROS never reads them.
/// So limits that would freeze the leader are named, and hold only if that follower is solved.
pub(super) fn leader_range(
    leader: &Joint,
    followers: &[Follower<'_>],
    notes: &mut Vec<String>,
) -> Result<Range> {
    let mut range = leader.limits;
    let (solved, others): (Vec<_>, Vec<_>) =
        followers.iter().partition(|follower| follower.is_solved);
    for &Follower { joint, drive, is_solved } in solved.into_iter().chain(others) {
        let led = drive.follow_range(range);
        let legal = led.overlap(joint.limits);
        if legal == led || (led.width() <= NEGLIGIBLE && legal.width() >= -NEGLIGIBLE) {
            continue;
        }
        let clash = format!(
            "joint {:?} mimics {:?}, which takes it from {led}, but its own limits are {}",
            joint.name, leader.name, joint.limits
        );
        if legal.width() > NEGLIGIBLE {
            range = range.overlap(drive.lead_range(joint.limits));
        } else if !is_solved {
            notes.push(format!("{clash}; they clash, and are passed over"));
        } else if legal.width() >= -NEGLIGIBLE {
            range = Range::point(range.nearest(drive.lead(legal.lower).unwrap_or(0.0)));
            notes.push(format!("{clash}; they clash, so both joints are locked"));
        } else {
            bail!("{clash}, so it would always be outside its limits");
        }
    }
    Ok(range)
}
