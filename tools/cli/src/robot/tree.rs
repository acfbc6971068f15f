//! A robot as a checked tree.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use glam::{DQuat, DVec3, EulerRot};
use sinew::math::Angle;
use urdf_rs::JointType;

use super::xml::{self, JointElement};
use crate::files;

/// Links joined in one tree. Lengths are metres and angles radians.
#[derive(Clone, Debug)]
pub struct Robot {
    pub name: String,
    /// The links' names, in the file's order.
    pub links: Vec<String>,
    /// The link that no joint moves.
    pub root: usize,
    /// Depth first from the root, so that each joint comes after the one that carries it.
    pub joints: Vec<Joint>,
}

#[derive(Clone, Debug)]
pub struct Joint {
    pub name: String,
    pub kind: JointKind,
    /// Indices into [`Robot::links`].
    pub parent: usize,
    pub child: usize,
    /// The joint's frame in its parent link's.
    pub position: DVec3,
    pub rotation: DQuat,
    /// Of length 1, in the joint's frame; 0 for a joint that has none.
    pub axis: DVec3,
    /// The least and the greatest value; infinite for a continuous joint, and 0 for a fixed one.
    pub limits: (f64, f64),
    /// The top speed, for each second, if the file gives one.
    pub max_speed: Option<f64>,
    pub mimic: Option<Mimic>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JointKind {
    Fixed,
    /// Revolute or continuous.
    Hinge,
    /// Prismatic.
    Slide,
    /// A type that no chain may pass through, by its URDF name.
    Unsupported(&'static str),
}

/// The joint's value is `multiplier` × that of `leader` + `offset`.
#[derive(Clone, Debug)]
pub struct Mimic {
    pub leader: String,
    pub multiplier: f64,
    pub offset: f64,
}

impl Robot {
    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(&files::read_text(path)?).with_context(|| path.display().to_string())
    }

    pub fn parse(text: &str) -> Result<Self> {
        let xml::Document { name, links, joints: elements } = xml::parse(text)?;
        ensure!(!links.is_empty(), "the robot has no link");
        let mut link_index = HashMap::new();
        for (index, link) in links.iter().enumerate() {
            ensure!(
                link_index.insert(link.as_str(), index).is_none(),
                "two links are named {link:?}"
            );
        }

        let (mut names, mut has_parent) = (HashSet::new(), vec![false; links.len()]);
        let mut children = vec![Vec::new(); links.len()];
        for element in &elements {
            let name = &element.joint.name;
            let place = format!("line {}: joint {name:?}", element.line);
            let find = |link: &str| {
                link_index.get(link).copied().ok_or_else(|| unknown("link", link, &links))
            };
            let joint = Joint::new(element, find).context(place.clone())?;
            ensure!(names.insert(name), "{place}: another joint has that name");
            let is_second_parent = std::mem::replace(&mut has_parent[joint.child], true);
            ensure!(
                !is_second_parent,
                "{place}: link {:?} already has a parent, and a loop cannot be solved",
                links[joint.child]
            );
            children[joint.parent].push(joint);
        }

        // A link that no joint mentions is left over from editing, and harms nothing.
        let mut roots = (0..links.len()).filter(|&link| {
            !has_parent[link] && (elements.is_empty() || !children[link].is_empty())
        });
        let root = roots.next().context("the joints form a cycle, so no link is the root")?;
        if let Some(other) = roots.next() {
            bail!(
                "links {:?} and {:?} both have no parent; join them in one tree",
                links[root],
                links[other]
            );
        }
        let mut take_children = |link: usize| std::mem::take(&mut children[link]).into_iter().rev();
        let (mut joints, mut waiting) = (Vec::new(), take_children(root).collect::<Vec<_>>());
        while let Some(joint) = waiting.pop() {
            waiting.extend(take_children(joint.child));
            joints.push(joint);
        }
        if let Some(joint) = children.iter().flatten().next() {
            bail!("joint {:?} is part of a cycle, or hangs from one", joint.name);
        }
        Ok(Self { name, links, root, joints })
    }

    /// The index of a link; the refusal lists the valid names.
    pub fn link(&self, name: &str) -> Result<usize> {
        self.links
            .iter()
            .position(|link| link == name)
            .ok_or_else(|| unknown("link", name, &self.links))
    }

    /// A joint; the refusal lists the valid names.
    pub fn joint(&self, name: &str) -> Result<&Joint> {
        let names = self.joints.iter().map(|joint| &joint.name);
        self.joints
            .iter()
            .find(|joint| joint.name == name)
            .ok_or_else(|| unknown("joint", name, names))
    }

    /// The links that carry no other, depth first.
    pub fn leaves(&self) -> impl Iterator<Item = usize> {
        let carriers: HashSet<usize> = self.joints.iter().map(|joint| joint.parent).collect();
        self.joints.iter().map(|joint| joint.child).filter(move |link| !carriers.contains(link))
    }
}

impl Joint {
    fn new(element: &JointElement, find_link: impl Fn(&str) -> Result<usize>) -> Result<Self> {
        let JointElement { joint, has_limit, .. } = element;
        let (lower, upper) = (joint.limit.lower, joint.limit.upper);
        let (kind, limits) = match joint.joint_type {
            JointType::Fixed => (JointKind::Fixed, (0.0, 0.0)),
            JointType::Revolute => (JointKind::Hinge, (lower, upper)),
            JointType::Continuous => (JointKind::Hinge, (f64::NEG_INFINITY, f64::INFINITY)),
            JointType::Prismatic => (JointKind::Slide, (lower, upper)),
            JointType::Floating => (JointKind::Unsupported("floating"), (0.0, 0.0)),
            JointType::Planar => (JointKind::Unsupported("planar"), (0.0, 0.0)),
            JointType::Spherical => (JointKind::Unsupported("spherical"), (0.0, 0.0)),
        };
        let needs_limit = matches!(joint.joint_type, JointType::Revolute | JointType::Prismatic);
        ensure!(
            *has_limit || !needs_limit,
            "it has no `<limit>`; only a continuous joint may have none"
        );
        ensure!(limits.0 <= limits.1, "its lower limit {lower} is above its upper limit {upper}");

        let [position, angles, axis] = [joint.origin.xyz, joint.origin.rpy, joint.axis.xyz]
            .map(|numbers| DVec3::from(numbers.0));
        ensure!(position.is_finite() && angles.is_finite(), "its origin is not finite");
        let axis = match kind {
            JointKind::Hinge | JointKind::Slide => (axis / axis.abs().max_element())
                .try_normalize()
                .context("its axis has no direction")?,
            _ => DVec3::ZERO,
        };
        let mimic = joint.mimic.as_ref().map(|mimic| Mimic {
            leader: mimic.joint.clone(),
            multiplier: mimic.multiplier.unwrap_or(1.0),
            offset: mimic.offset.unwrap_or(0.0),
        });
        let is_finite = |mimic: &Mimic| mimic.multiplier.is_finite() && mimic.offset.is_finite();
        ensure!(mimic.as_ref().is_none_or(is_finite), "its `<mimic>` is not finite");
        Ok(Self {
            name: joint.name.clone(),
            kind,
            parent: find_link(&joint.parent.link)?,
            child: find_link(&joint.child.link)?,
            position,
            rotation: DQuat::from_euler(EulerRot::ZYX, angles.z, angles.y, angles.x),
            axis,
            limits,
            max_speed: Some(joint.limit.velocity).filter(|speed| speed.is_normal() && *speed > 0.0),
            mimic,
        })
    }

    /// Whether it is a hinge or a slide.
    pub fn moves(&self) -> bool {
        matches!(self.kind, JointKind::Hinge | JointKind::Slide)
    }

    /// A hinge's limits, rounded inwards; `Angle::MIN` and `Angle::MAX` when it has none.
    pub fn angle_limits(&self) -> (Angle, Angle) {
        let (min, max) = steps_within(self.limits, ANGLE_STEPS);
        (Angle::from_bits(min), Angle::from_bits(max))
    }
}

/// The steps of `Angle` in a radian.
pub(super) const ANGLE_STEPS: f64 = Angle::TURN.to_bits() as f64 / std::f64::consts::TAU;

/// The whole steps within a range, saturated, or the nearest step if there is none.
pub(super) fn steps_within((lower, upper): (f64, f64), steps_per_unit: f64) -> (i32, i32) {
    let (lower, upper) = (lower * steps_per_unit, upper * steps_per_unit);
    if lower.ceil() <= upper.floor() {
        (lower.ceil() as i32, upper.floor() as i32)
    } else {
        (lower.round() as i32, lower.round() as i32)
    }
}

fn unknown<'a>(
    what: &str,
    name: &str,
    valid: impl IntoIterator<Item = &'a String>,
) -> anyhow::Error {
    let valid: Vec<String> =
        valid.into_iter().map(|name| name.escape_debug().to_string()).collect();
    anyhow!("no {what} is named {name:?}; the {what}s are: {}", valid.join(", "))
}
