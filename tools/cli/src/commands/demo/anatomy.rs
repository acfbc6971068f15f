//! Guessing which joints are a head and a limb, from the hierarchy and the surface that each moves.

use anyhow::Result;
use glam::DVec3;
use sinew::math::FloatEdge;
use sinew::skeleton::NO_PARENT;

use crate::model::Model;
use crate::picture::Figure;

/// One joint of the skeleton in the file's own pose, in the core's units.
#[derive(Clone, Default)]
pub struct Member {
    pub position: DVec3,
    /// The middle of the surface on which it is the strongest joint.
    pub center: DVec3,
    /// The farthest point of that surface.
    pub end: DVec3,
    /// That surface's share of the whole.
    pub share: f64,
    /// The same with the shares of all joints below it.
    branch: f64,
    parent: Option<usize>,
    /// The child with the largest branch.
    heir: Option<usize>,
}

/// Two joints that turn, and the joint at their end if the rig has one.
pub struct Limb {
    pub root: usize,
    pub mid: usize,
    pub tip: Option<usize>,
}

pub struct Anatomy {
    pub members: Vec<Member>,
    pub low: DVec3,
    pub high: DVec3,
}

impl Anatomy {
    pub fn of(model: &Model) -> Result<Self> {
        let pose = model.rig.rest_pose();
        let (figure, world, influences) =
            (Figure::posed(model, &pose)?, model.rig.world(&pose)?, model.influences()?);
        let member = |(&place, &parent): (&u16, &u16)| {
            let position = world[usize::from(place)].translation().to_f64().into();
            Member {
                position,
                end: position,
                parent: (parent != NO_PARENT).then_some(parent.into()),
                ..Member::default()
            }
        };
        let mut members: Vec<Member> =
            model.rig.of_joint.iter().zip(&model.skeleton.parents).map(member).collect();
        for triangle in &model.geometry.triangles {
            let corners =
                triangle.map(|vertex| DVec3::from(figure.positions[vertex as usize].to_f64()));
            let area = (corners[1] - corners[0]).cross(corners[2] - corners[0]).length();
            for (&vertex, corner) in triangle.iter().zip(corners) {
                let member = &mut members
                    [influences.strongest(vertex as usize).map_or(0, |pull| pull.joint.into())];
                (member.share, member.center) =
                    (member.share + area, member.center + corner * area);
                if corner.distance(member.position) > member.end.distance(member.position) {
                    member.end = corner;
                }
            }
        }
        let total = members.iter().map(|member| member.share).sum::<f64>().max(f64::MIN_POSITIVE);
        for member in &mut members {
            member.center =
                if member.share > 0.0 { member.center / member.share } else { member.position };
            member.share /= total;
        }
        let mut upwards: Vec<usize> = (0..members.len()).collect();
        upwards.sort_by_key(|&joint| std::cmp::Reverse(model.rig.of_joint[joint]));
        for joint in upwards {
            members[joint].branch += members[joint].share;
            let Member { branch, parent: Some(parent), .. } = members[joint] else { continue };
            members[parent].branch += branch;
            if members[parent].heir.is_none_or(|heir| members[heir].branch < branch) {
                members[parent].heir = Some(joint);
            }
        }
        let (low, high) = figure.bounds();
        Ok(Self { members, low, high })
    }

    pub fn size(&self) -> f64 {
        (self.high - self.low).max_element().max(1.0)
    }

    /// A point from the middle of the body, in body sizes.
    pub fn offset(&self, point: DVec3) -> DVec3 {
        (point - self.low.midpoint(self.high)) / self.size()
    }

    /// The joint whose surface is large, high, forward and central, and which moves little else.
    pub fn head(&self) -> usize {
        let score = |member: &Member| {
            let place = self.offset(member.center);
            let burden = member.branch - member.share
                + f64::from(member.branch > 0.9)
                + 2.0 * f64::from(member.share == 0.0);
            place.y + place.z - 3.0 * place.x.abs() + 1.5 * member.share.sqrt() - burden
        };
        (0..self.members.len())
            .max_by(|&a, &b| score(&self.members[a]).total_cmp(&score(&self.members[b])))
            .unwrap_or(0)
    }

    /// The longest pair of bones that is high, forward and to one side, and apart from the head.
    pub fn limb(&self, head: usize) -> Option<Limb> {
        let line =
            |joint| std::iter::successors(Some(joint), |&joint: &usize| self.members[joint].parent);
        let scored = |mid: usize| {
            let root = self.members[mid].parent?;
            let [upper, lower] = [root, mid].map(|joint| &self.members[joint]);
            let limb = Limb {
                root,
                mid,
                tip: lower.heir.filter(|&tip| {
                    self.members[tip].position.distance(lower.position) > 0.01 * self.size()
                }),
            };
            let shorter = upper
                .position
                .distance(lower.position)
                .min(lower.position.distance(self.end_of(&limb)));
            let is_apart = line(head).all(|joint| joint != root)
                && line(root).all(|joint| joint != head || self.members[head].branch > 0.9);
            let is_limb = is_apart
                && lower.branch > 0.0
                && upper.branch < 0.5
                && shorter > 0.02 * self.size();
            let place = self.offset(lower.position);
            let height = ((upper.position.y - self.low.y) / (self.high.y - self.low.y).max(1.0))
                .clamp(0.0, 1.0);
            let to_one_side = 0.3 + (20.0 * place.x.abs()).min(1.0) + 0.05 * place.x.signum();
            let jointed = if limb.tip.is_some() { 1.0 } else { 0.6 };
            is_limb.then_some((
                shorter * (0.1 + height * height) * to_one_side * (1.0 + place.z) * jointed,
                limb,
            ))
        };
        (0..self.members.len())
            .filter_map(scored)
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, limb)| limb)
    }

    /// The tip joint, or where there is none a point near the end of the lower bone's surface.
    pub fn end_of(&self, limb: &Limb) -> DVec3 {
        let Member { position, center, end, .. } = self.members[limb.mid];
        let in_flesh =
            || position + (center - position).normalize_or_zero() * 0.8 * position.distance(end);
        limb.tip.map_or_else(in_flesh, |tip| self.members[tip].position)
    }
}
