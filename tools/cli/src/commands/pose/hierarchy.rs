//! A model's rig as its file poses it: every node that moves a joint, with its name and its place.

use anyhow::{Context, Result, bail};
use glam::DVec3;
use sinew::ik::Gaze;
use sinew::math::{Affine3, Dir3, FloatEdge};
use sinew::skeleton::Rig3;

use crate::model::Model;

/// Indices are those of the model's rig, which also holds nodes that no skin lists.
pub struct Hierarchy<'a> {
    pub model: &'a Model,
    pub rig: Rig3<'a>,
    members: Vec<Member>,
}

pub struct Member {
    pub name: String,
    /// Its matrix in the scene, in the core's units.
    pub matrix: Affine3,
    pub children: Vec<u16>,
    /// Whether a skin lists it.
    pub is_joint: bool,
    /// How many members are at or below it.
    pub branch_size: usize,
}

impl Member {
    pub fn position(&self) -> DVec3 {
        self.matrix.translation().to_f64().into()
    }

    /// Its name in lower case, split at punctuation, digits and capitals: `mixamorig:LeftForeArm1`
    /// gives `mixamorig`, `left`, `fore` and `arm`.
    pub fn words(&self) -> Vec<String> {
        let (mut spaced, mut after_lower) = (String::new(), false);
        for letter in self.name.chars() {
            if !letter.is_alphabetic() || (after_lower && letter.is_uppercase()) {
                spaced.push(' ');
            }
            spaced.extend(letter.to_lowercase().filter(|letter| letter.is_alphabetic()));
            after_lower = letter.is_lowercase();
        }
        spaced.split_whitespace().map(str::to_owned).collect()
    }

    pub fn is_called(&self, any_of: &[&str]) -> bool {
        self.words().iter().any(|word| any_of.contains(&word.as_str()))
    }

    /// A direction of the scene, in its own space.
    pub fn own(&self, direction: DVec3) -> Result<Dir3> {
        let direction = Dir3::from_f64(direction.into())?;
        let own = self.matrix.inverse().and_then(|inverse| inverse.transform_direction(direction));
        own.with_context(|| format!("{} is scaled to nothing", self.name))
    }

    /// The gaze, in its own space, of something that faces `forward` in the scene.
    pub fn gaze(&self, forward: DVec3) -> Result<Gaze> {
        Ok(Gaze::new(self.own(forward)?, self.own(up_for(forward))?))
    }
}

/// glTF's up; or for something that faces up or down, the way that a head's crown then points.
pub fn up_for(forward: DVec3) -> DVec3 {
    const NEARLY_VERTICAL: f64 = 0.999;
    let rise = forward.normalize_or_zero().y;
    if rise.abs() < NEARLY_VERTICAL { DVec3::Y } else { DVec3::NEG_Z * rise.signum() }
}

impl<'a> Hierarchy<'a> {
    pub fn of(model: &'a Model) -> Result<Self> {
        let (rig, world) = (model.rig.rig3()?, model.rig.world(&model.rig.rest_pose())?);
        let member = |(&node, matrix): (&usize, Affine3)| {
            let name = model.document.json["nodes"][node]["name"].as_str();
            let name = name.map_or_else(|| format!("node {node}"), str::to_owned);
            Member { name, matrix, children: Vec::new(), is_joint: false, branch_size: 1 }
        };
        let mut members: Vec<Member> = model.rig.nodes.iter().zip(world).map(member).collect();
        for (&joint, name) in model.rig.of_joint.iter().zip(&model.skeleton.names).rev() {
            let member = &mut members[usize::from(joint)];
            (member.name, member.is_joint) = (name.clone(), true);
        }
        for joint in (0..members.len() as u16).rev() {
            if let Some(parent) = rig.parent(joint).map(usize::from) {
                members[parent].branch_size += members[usize::from(joint)].branch_size;
                members[parent].children.push(joint);
            }
        }
        Ok(Self { model, rig, members })
    }

    /// Every index, parents first.
    pub fn joints(&self) -> std::ops::Range<u16> {
        0..self.members.len() as u16
    }

    /// An axis of rotation in the scene, in the frame that a joint's [motion](sinew::skeleton::JointMotion)
    /// has: after its rest rotation, and before its scale.
    pub fn axis_of_motion(&self, joint: u16, axis: DVec3) -> Result<Dir3> {
        let (mut own, rest) =
            (self[joint].own(axis)?.to_f64(), self.rig.joints()[usize::from(joint)].rest);
        // A mirror above the joint reverses the sense of a rotation.
        let is_mirrored =
            self.rig.parent(joint).is_some_and(|parent| self[parent].matrix.is_mirrored());
        for (part, scale) in own.iter_mut().zip(rest.scale.to_f64()) {
            *part *= if is_mirrored { -scale } else { scale };
        }
        Ok(Dir3::from_f64(own)?)
    }

    /// From a joint to the child that carries most, of those that stand apart from it.
    pub fn bone(&self, joint: u16) -> Option<DVec3> {
        let offset = |child: u16| self[child].position() - self[joint].position();
        let children =
            self[joint].children.iter().copied().filter(|&child| offset(child) != DVec3::ZERO);
        children.max_by_key(|&child| self[child].branch_size).map(offset)
    }

    /// The joint with this name, or else the node that has it.
    pub fn find(&self, name: &str) -> Result<u16> {
        let is_named = |&node: &u16| !self[node].is_joint && self[node].name == name;
        match (
            self.model.skeleton.find(name),
            &self.joints().filter(is_named).collect::<Vec<_>>()[..],
        ) {
            (Ok(joint), _) => Ok(self.model.rig.of_joint[usize::from(joint)]),
            (Err(_), &[node]) => Ok(node),
            (Err(unknown), []) => Err(unknown),
            (Err(_), _) => bail!("several nodes are called {name:?}, and none is a joint"),
        }
    }
}

impl std::ops::Index<u16> for Hierarchy<'_> {
    type Output = Member;

    fn index(&self, joint: u16) -> &Member {
        &self.members[usize::from(joint)]
    }
}
