//! The limits file: how a character's joints may move, by name.

use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow, bail, ensure};
use glam::DVec3;
use serde::Deserialize;
use serde::de::IgnoredAny;
use sinew::ErrorKind;
use sinew::math::{Angle, Dir3, FloatEdge};
use sinew::skeleton::{Articulation, Coupling, JointKind, JointMotion, JointValue};
use toml::Spanned;

use super::hierarchy::Hierarchy;
use crate::files::toml_file::{self, line_at, within};

const VERSION: i64 = 1;
/// Within the 128 turns that an `Angle` holds, with space for a coupling's sum.
const MOST_DEGREES: f64 = 3600.0;
const MOST_RATIO: f64 = 100.0;

pub const EXAMPLE: &str = r#"A limits file:
  version = 1

  [joint."forearm.L"]
  kind = "hinge"
  axis = [0, -1, 0]
  range_deg = [0, 140]

  kind        hinge, ball, free or fixed
  axis        [x, y, z] in the scene, as the file poses the model; for a ball, its bone by default
  local_axis  the same in the joint's own space, in place of axis
  range_deg   a hinge's least and greatest angle from the file's pose (no limit)
  follows     {JOINT = ratio, ...}: a hinge's angle is offset_deg (0) plus those hinges' times these
  cone_deg    how far a ball swings its axis
  twist_deg   a ball's least and greatest twist about it (no limit)

Joints that it does not list stay still, but for the limbs of --reach and the joints of --look."#;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "version")]
    _version: IgnoredAny,
    #[serde(default)]
    joint: BTreeMap<Spanned<String>, Entry>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Hinge,
    Ball,
    Free,
    Fixed,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    kind: Kind,
    axis: Option<Vec<f64>>,
    local_axis: Option<Vec<f64>>,
    range_deg: Option<Vec<f64>>,
    follows: Option<BTreeMap<String, f64>>,
    offset_deg: Option<f64>,
    cone_deg: Option<f64>,
    twist_deg: Option<Vec<f64>>,
}

/// A follower's angle gains `offset`, and its leader's times `ratio`.
struct Link {
    follower: u16,
    leader: u16,
    ratio: f64,
    offset: Angle,
}

/// What a limits file says of a model's rig.
pub struct Limits {
    /// For each joint of the rig, its motion if the file lists it.
    pub motions: Vec<Option<JointMotion>>,
    links: Vec<Link>,
}

impl Limits {
    pub fn parse(text: &str, hierarchy: &Hierarchy) -> Result<Self> {
        let entries = toml_file::parse::<File>(text, VERSION)?.joint;
        let mut limits = Self { motions: vec![None; hierarchy.joints().len()], links: Vec::new() };
        for (name, entry) in &entries {
            let place =
                || format!("line {}: joint {:?}", line_at(text, name.span().start), name.get_ref());
            limits.add(hierarchy, name.get_ref(), entry).with_context(place)?;
        }
        for &Link { follower, leader, .. } in &limits.links {
            let (follower, name) = (&hierarchy[follower].name, &hierarchy[leader].name);
            let is_hinge = limits.motions[usize::from(leader)]
                .is_some_and(|motion| motion.kind() == JointKind::Hinge);
            ensure!(
                is_hinge,
                "joint {follower:?} follows {name:?}, which the file does not list as a hinge"
            );
        }
        Ok(limits)
    }

    fn add(&mut self, hierarchy: &Hierarchy, name: &str, entry: &Entry) -> Result<()> {
        let joint = hierarchy.find(name)?;
        let earlier = self.motions[usize::from(joint)].replace(entry.motion(hierarchy, joint)?);
        ensure!(earlier.is_none(), "it is {:?}, which is listed twice", hierarchy[joint].name);
        let mut offset = angle("offset_deg", entry.offset_deg.unwrap_or(0.0), MOST_DEGREES)?;
        for (leader, &ratio) in entry.follows.iter().flatten() {
            within("follows", ratio, -MOST_RATIO..=MOST_RATIO)?;
            let leader = hierarchy.find(leader).context("`follows`")?;
            self.links.push(Link {
                follower: joint,
                leader,
                ratio,
                offset: std::mem::take(&mut offset),
            });
        }
        let most = Coupling::MAX_COUNT;
        ensure!(self.links.len() <= most, "the file is past the limit of {most} couplings");
        Ok(())
    }

    /// The couplings of an articulation that has the file's hinges, in the order that it needs.
    pub fn couplings(
        &self,
        hierarchy: &Hierarchy,
        articulation: &Articulation,
    ) -> Result<Vec<Coupling>> {
        /// With the greatest ratio, this still fits.
        const LEADER_TRAVEL: f64 = 16_777_216.0;
        let value_of =
            |joint| articulation.value_range(joint).map_or(0, |range| range.start as u16);
        let travel = |ratio: f64| JointValue::from_bits((ratio * LEADER_TRAVEL).round() as i32);
        let coupling = |link: &Link| {
            Coupling::new(
                value_of(link.follower),
                value_of(link.leader),
                travel(link.ratio),
                travel(1.0),
                link.offset.into(),
            )
        };
        let mut couplings: Vec<Coupling> = self.links.iter().map(coupling).collect();
        let checked = Coupling::sort(&mut couplings)
            .and_then(|()| articulation.with_couplings(&couplings).map(drop));
        let Err(error) = checked else { return Ok(couplings) };
        let Some(at_fault) = error.index().and_then(|index| couplings.get(index)) else {
            bail!(error)
        };
        let [follower, leader] = [at_fault.follower, at_fault.leader]
            .map(|value| &hierarchy[articulation.joint_of_value(value.into()).unwrap_or(0)].name);
        Err(match error.kind() {
            _ if follower == leader => {
                anyhow!("joint {follower:?} follows itself, which is a cycle")
            }
            ErrorKind::CouplingCycle => {
                anyhow!("joint {follower:?} follows {leader:?}, which leads back to it in a cycle")
            }
            ErrorKind::InvalidLimit => {
                anyhow!(
                    "joint {follower:?} follows {leader:?}, and no angle is within the ranges of both"
                )
            }
            kind => anyhow!("joint {follower:?} follows {leader:?}: {kind}"),
        })
    }
}

impl Entry {
    fn motion(&self, hierarchy: &Hierarchy, joint: u16) -> Result<JointMotion> {
        let (is_hinge, is_ball) = (self.kind == Kind::Hinge, self.kind == Kind::Ball);
        for (key, is_given, is_used, users) in [
            ("axis", self.axis.is_some(), is_hinge || is_ball, "a hinge or a ball"),
            ("local_axis", self.local_axis.is_some(), is_hinge || is_ball, "a hinge or a ball"),
            ("range_deg", self.range_deg.is_some(), is_hinge, "a hinge"),
            ("follows", self.follows.is_some(), is_hinge, "a hinge"),
            (
                "offset_deg",
                self.offset_deg.is_some(),
                self.follows.as_ref().is_some_and(|all| !all.is_empty()),
                "a hinge that follows another",
            ),
            ("cone_deg", self.cone_deg.is_some(), is_ball, "a ball"),
            ("twist_deg", self.twist_deg.is_some(), is_ball, "a ball"),
        ] {
            ensure!(is_used || !is_given, "only {users} has `{key}`");
        }
        Ok(match self.kind {
            Kind::Fixed => JointMotion::FIXED,
            Kind::Free => JointMotion::FREE,
            Kind::Hinge => {
                let axis =
                    self.axis(hierarchy, joint)?.context("a hinge needs `axis` or `local_axis`")?;
                match &self.range_deg {
                    Some(given) => range("range_deg", given, MOST_DEGREES)
                        .map(|[min, max]| JointMotion::hinge(axis, min, max))?,
                    None => JointMotion::unlimited_hinge(axis),
                }
            }
            Kind::Ball => {
                let axis = match self.axis(hierarchy, joint)? {
                    Some(axis) => axis,
                    None => hierarchy.axis_of_motion(
                        joint,
                        hierarchy.bone(joint).context("it has no bone, and so needs `axis`")?,
                    )?,
                };
                let cone = self.cone_deg.context("a ball needs `cone_deg`")?;
                within("cone_deg", cone, 0.0..=180.0)?;
                let [min, max] = range(
                    "twist_deg",
                    self.twist_deg.as_deref().unwrap_or(&[-180.0, 180.0]),
                    180.0,
                )?;
                JointMotion::ball(axis, angle("cone_deg", cone, 180.0)?, min, max)
            }
        })
    }

    fn axis(&self, hierarchy: &Hierarchy, joint: u16) -> Result<Option<Dir3>> {
        Ok(match (&self.axis, &self.local_axis) {
            (Some(_), Some(_)) => bail!("give `axis` or `local_axis`, not both"),
            (Some(axis), None) => Some(hierarchy.axis_of_motion(joint, direction("axis", axis)?)?),
            (None, Some(axis)) => Some(Dir3::from_f64(direction("local_axis", axis)?.into())?),
            (None, None) => None,
        })
    }
}

fn direction(key: &str, numbers: &[f64]) -> Result<DVec3> {
    let &[x, y, z] = numbers else { bail!("`{key}` must be [x, y, z]") };
    DVec3::new(x, y, z)
        .try_normalize()
        .with_context(|| format!("`{key}` must be finite, and not 0, 0, 0"))
}

fn angle(key: &str, degrees: f64, most: f64) -> Result<Angle> {
    Ok(Angle::from_f64(within(key, degrees, -most..=most)?.to_radians())?)
}

fn range(key: &str, degrees: &[f64], most: f64) -> Result<[Angle; 2]> {
    let &[min, max] = degrees else { bail!("`{key}` must be [least, greatest]") };
    let range = [angle(key, min, most)?, angle(key, max, most)?];
    ensure!(min <= max, "`{key}` has {min} before {max}, and must be [least, greatest]");
    Ok(range)
}
