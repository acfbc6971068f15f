//! The way from one link to another, as a table for the chain solver.

use anyhow::{Context, Result, bail, ensure};
use glam::{DQuat, DVec3};
use sinew::ik::{Chain, ChainJoint, JointValue};
use sinew::math::{Angle, Dir3, FloatEdge, Fx, Quat, Vec3};

use super::tree::{ANGLE_STEPS, steps_within};
use super::{Joint, JointKind, Robot};

const FX_STEPS: f64 = Fx::ONE.to_bits() as f64;

/// The longest chain, in metres, and the largest angle that a range must come within, in radians.
const MOST_METRES: f64 = 1e9;
const MOST_RADIANS: f64 = 600.0;

/// The moving joints from a base link to a tip link. Fixed joints are folded into their neighbours.
#[derive(Clone, Debug)]
pub struct ChainPath<'a> {
    /// One for each value of the chain's pose, in its order.
    pub moving: Vec<MovingJoint<'a>>,
    /// The tip's frame in that of the last moving joint.
    tip: Placement,
}

#[derive(Clone, Debug)]
pub struct MovingJoint<'a> {
    pub joint: &'a Joint,
    /// The joint's own, and for a mimic joint also those that its leader imposes.
    pub limits: (f64, f64),
    /// In the frame of the moving joint before.
    origin: Placement,
    /// Reversed where the way leads towards the root.
    axis: DVec3,
}

#[derive(Clone, Copy, Debug, Default)]
struct Placement {
    position: DVec3,
    rotation: DQuat,
}

impl Placement {
    fn then(self, position: DVec3, rotation: DQuat) -> Self {
        Self {
            position: self.position + self.rotation * position,
            rotation: self.rotation * rotation,
        }
    }

    fn to_core(self, scale: f64) -> Result<(Vec3, Quat)> {
        Ok((
            Vec3::from_f64((self.position * scale).into())?,
            Quat::from_f64(self.rotation.to_array())?,
        ))
    }
}

impl Robot {
    /// The way between two links, by index. It may lead towards the root before it leads away.
    ///
    /// A mimic joint on it moves freely within what its leader allows, and is refused if the leader,
    /// or another of its followers, is on the way too.
    pub fn path(&self, base: usize, tip: usize) -> Result<ChainPath<'_>> {
        let (mut rising, mut falling) = (self.joints_above(base), self.joints_above(tip));
        while rising.last().zip(falling.last()).is_some_and(|(a, b)| a.child == b.child) {
            rising.pop();
            falling.pop();
        }
        let steps = rising
            .into_iter()
            .map(|joint| (joint, true))
            .chain(falling.into_iter().rev().map(|joint| (joint, false)));

        let (mut moving, mut pending) = (Vec::new(), Placement::default());
        for (joint, is_rising) in steps {
            if let JointKind::Unsupported(kind) = joint.kind {
                bail!(
                    "joint {:?} is {kind}; a chain takes revolute, continuous, prismatic and fixed joints",
                    joint.name
                );
            }
            if !is_rising {
                pending = pending.then(joint.position, joint.rotation);
            }
            if joint.moves() {
                let limits =
                    self.limits_of(joint).with_context(|| format!("joint {:?}", joint.name))?;
                let axis = if is_rising { -joint.axis } else { joint.axis };
                moving.push(MovingJoint {
                    joint,
                    limits,
                    origin: std::mem::take(&mut pending),
                    axis,
                });
            }
            if is_rising {
                let back = joint.rotation.inverse();
                pending = pending.then(back * -joint.position, back);
            }
        }
        let (base, tip) = (&self.links[base], &self.links[tip]);
        ensure!(!moving.is_empty(), "no joint moves between links {base:?} and {tip:?}");
        let most = Chain::MAX_JOINTS - 1;
        ensure!(
            moving.len() <= most,
            "{} moving joints is past a chain's limit of {most}",
            moving.len()
        );
        let path = ChainPath { moving, tip: pending };
        ensure!(
            path.extent() <= MOST_METRES,
            "the chain is longer than the limit of {MOST_METRES} m"
        );
        path.check_independent().map(|()| path)
    }

    /// The joints from a link up to the root.
    fn joints_above(&self, mut link: usize) -> Vec<&Joint> {
        let carries = |joint: &&Joint| {
            let carries = joint.child == link;
            link = if carries { joint.parent } else { link };
            carries
        };
        self.joints.iter().rev().filter(carries).collect()
    }

    fn limits_of(&self, joint: &Joint) -> Result<(f64, f64)> {
        let (mut lower, mut upper) = joint.limits;
        if let Some(mimic) = &joint.mimic {
            let leader = self.joint(&mimic.leader).context("its `<mimic>` has no leader")?;
            ensure!(
                leader.mimic.is_none(),
                "it mimics {:?}, which is a mimic joint too",
                leader.name
            );
            let follow = |value: f64| {
                mimic.offset + if mimic.multiplier == 0.0 { 0.0 } else { mimic.multiplier * value }
            };
            let (a, b) = (follow(leader.limits.0), follow(leader.limits.1));
            (lower, upper) = (lower.max(a.min(b)), upper.min(a.max(b)));
            ensure!(
                lower <= upper,
                "it mimics {:?}, which keeps it outside its limits",
                leader.name
            );
        }
        let is_near =
            joint.kind == JointKind::Slide || (lower < MOST_RADIANS && upper > -MOST_RADIANS);
        ensure!(is_near, "its range lies past the limit of ±{MOST_RADIANS} rad");
        Ok((lower, upper))
    }
}

impl ChainPath<'_> {
    fn check_independent(&self) -> Result<()> {
        let joints = || self.moving.iter().map(|moving| moving.joint);
        for follower in joints() {
            let Some(mimic) = &follower.mimic else { continue };
            let is_tied = |other: &&Joint| {
                other.name != follower.name
                    && other.mimic.as_ref().map_or(&other.name, |its| &its.leader) == &mimic.leader
            };
            if let Some(other) = joints().find(is_tied) {
                bail!(
                    "joint {:?} is a mimic joint that moves with {:?}, and one chain cannot hold both; choose a base or a tip that leaves one out",
                    follower.name,
                    other.name
                );
            }
        }
        Ok(())
    }

    /// A bound in metres on the tip's distance from the base.
    pub fn extent(&self) -> f64 {
        let length = |moving: &MovingJoint<'_>| {
            let travel = moving.limits.0.abs().max(moving.limits.1.abs());
            moving.origin.position.length() + if moving.is_slide() { travel } else { 0.0 }
        };
        self.moving.iter().map(length).sum::<f64>() + self.tip.position.length()
    }

    /// The units to a metre, a power of two, that make the chain 64 to 128 units long. A step of
    /// `Fx` is then at most 2.4e-7 of its length, and targets can lie 128 lengths away.
    pub fn precise_scale(&self) -> f64 {
        let extent = Some(self.extent()).filter(|&extent| extent > 1e-9).unwrap_or(1.0);
        (128.0 / extent).log2().floor().exp2()
    }

    /// The solver's table, at `scale` units to a metre: each moving joint, and then the tip.
    /// Limits are rounded inwards.
    pub fn table(&self, scale: f64) -> Result<Vec<ChainJoint>> {
        let row = |moving: &MovingJoint<'_>| {
            moving.to_core(scale).with_context(|| format!("joint {:?}", moving.joint.name))
        };
        let mut table: Vec<ChainJoint> = self.moving.iter().map(row).collect::<Result<_>>()?;
        let (position, rotation) = self.tip.to_core(scale).context("the tip")?;
        table.push(ChainJoint::fixed(position).with_rotation(rotation));
        Chain::new(&table)?;
        Ok(table)
    }
}

impl MovingJoint<'_> {
    pub fn is_slide(&self) -> bool {
        self.joint.kind == JointKind::Slide
    }

    /// A value of the solver's pose, in radians or metres.
    pub fn value(&self, value: JointValue, scale: f64) -> f64 {
        f64::from(value.to_bits()) / self.steps_per_unit(scale)
    }

    fn steps_per_unit(&self, scale: f64) -> f64 {
        if self.is_slide() { FX_STEPS * scale } else { ANGLE_STEPS }
    }

    fn to_core(&self, scale: f64) -> Result<ChainJoint> {
        let (position, rotation) = self.origin.to_core(scale)?;
        let axis = Dir3::from_f64(self.axis.into())?;
        let (min, max) = steps_within(self.limits, self.steps_per_unit(scale));
        let joint = if self.is_slide() {
            ChainJoint::slide(position, axis, Fx::from_bits(min), Fx::from_bits(max))
        } else {
            ChainJoint::hinge(position, axis, Angle::from_bits(min), Angle::from_bits(max))
        };
        Ok(joint.with_rotation(rotation))
    }
}
