//! Which way each joint's bone runs: by the hierarchy or, where a skin's joints are all siblings
//! (as those of tracked hands are), by the joint that each one points at.

use crate::math::work::V3;
use crate::skeleton::BindPose;

/// The signed local axes, the usual ones first: Blender's +y, Maya's +x, OpenXR's −z.
const AXES: [(usize, i32); 6] = [(1, 1), (0, 1), (2, -1), (2, 1), (0, -1), (1, -1)];

/// What a joint that points straight at another adds to the vote for that axis.
const FULL_VOTE: u64 = 1 << 10;

/// The links between a skin's joints. Nothing is stored, so each question looks at every joint.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bones<'a> {
    pose: BindPose<'a>,
    /// The signed local axis that bones lie along, if the skeleton keeps to one.
    axis: Option<(usize, i32)>,
    inferred: bool,
}

/// How a joint lies from a ray that points at it to within about 18°.
#[derive(Clone, Copy)]
struct Sighting {
    along: u64,
    across: u64,
}

impl Sighting {
    fn of(pose: &BindPose<'_>, from: u16, direction: V3, to: u16) -> Option<Self> {
        // Halved, so that the length fits.
        let offset =
            (V3::from(pose.position(to)?) - pose.position(from)?.into()).map(|part| part >> 1);
        let along = u64::try_from(offset.dot(direction)).ok().filter(|&along| along > 0)?;
        let across = offset.cross(direction).length().into();
        (3 * across < along).then_some(Self { along, across })
    }

    /// A joint of the next finger can be nearer than the right one, but is further off the ray.
    fn cost(self) -> u64 {
        self.along + 4 * self.across
    }

    fn vote(self) -> u64 {
        FULL_VOTE - (3 * FULL_VOTE * self.across).checked_div(self.along).unwrap_or(0)
    }
}

impl<'a> Bones<'a> {
    /// Finds the bones' axis, in time quadratic in the joints.
    #[inline(never)]
    pub fn of(pose: BindPose<'a>) -> Self {
        let joints = 0..pose.joint_count();
        // Siblings are all roots, or all children of one root.
        let mut parents = joints.clone().filter_map(|joint| pose.parent(joint));
        let inferred = parents.next().is_none_or(|first| parents.all(|parent| parent == first));
        let mut bones = Self { pose, axis: None, inferred };
        let voters = joints.filter(|&joint| inferred == pose.children(joint).next().is_none());
        // A third of the joints have to agree; a star of single bones, say, has no such axis.
        let mut most = voters.clone().count() as u64 * FULL_VOTE / 3;
        for axis in AXES {
            let trial = Self { axis: Some(axis), ..bones };
            let vote = |joint| {
                // A straight chain also points backwards; skins tend to list it from its root.
                let (next, sighting) = trial.sight(joint)?;
                Some(sighting.vote() + if next > joint { FULL_VOTE / 16 } else { 0 })
            };
            let votes = voters.clone().filter_map(vote).sum();
            if votes > most {
                (bones.axis, most) = (trial.axis, votes);
            }
        }
        if inferred && bones.axis.is_none() {
            return Self { inferred: false, ..bones };
        }
        bones
    }

    pub const fn pose(&self) -> BindPose<'a> {
        self.pose
    }

    /// Whether the links come from where the joints point, and not from the hierarchy.
    pub const fn are_inferred(&self) -> bool {
        self.inferred
    }

    /// The direction of a joint's own bone axis in the mesh, if the skeleton keeps to one.
    pub fn direction(&self, joint: u16) -> Option<V3> {
        let (axis, sign) = self.axis?;
        let direction = self.pose.frame(joint)?.axes().get(axis)?.direction()?;
        Some(direction.map(|part| part * sign))
    }

    /// The joints that a joint's bones run towards, one after `last`: the sibling that it points at
    /// comes first, and then its own children.
    pub fn child_after(&self, joint: u16, last: Option<u16>) -> Option<u16> {
        let is_own = |other: &u16| self.pose.parent(*other) == Some(joint);
        if last.is_none()
            && let Some(next) = self.next(joint)
        {
            return Some(next);
        }
        let first = last.filter(is_own).map_or(0, |last| last + 1);
        (first..self.pose.joint_count()).filter(is_own).find(|&own| self.previous(own).is_none())
    }

    /// The joint whose bone runs towards this one. Inferred links can form a loop.
    pub fn parent(&self, joint: u16) -> Option<u16> {
        self.previous(joint).or(self.pose.parent(joint))
    }

    /// The joint that this one points at, among its children or, if links are inferred, its siblings.
    fn sight(&self, joint: u16) -> Option<(u16, Sighting)> {
        let direction = self.direction(joint)?;
        let parent = if self.inferred { self.pose.parent(joint) } else { Some(joint) };
        (0..self.pose.joint_count())
            .filter(|&other| self.pose.parent(other) == parent)
            .filter_map(|other| Some((other, Sighting::of(&self.pose, joint, direction, other)?)))
            .min_by_key(|(_, sighting)| sighting.cost())
    }

    fn next(&self, joint: u16) -> Option<u16> {
        self.inferred.then(|| self.sight(joint))?.map(|(next, _)| next)
    }

    fn previous(&self, joint: u16) -> Option<u16> {
        let others = 0..if self.inferred { self.pose.joint_count() } else { 0 };
        let cost =
            |other| Some(Sighting::of(&self.pose, other, self.direction(other)?, joint)?.cost());
        let siblings = others.filter(|&other| self.pose.parent(other) == self.pose.parent(joint));
        let (_, nearest) = siblings.filter_map(|other| Some((cost(other)?, other))).min()?;
        (self.next(nearest) == Some(joint)).then_some(nearest)
    }
}
