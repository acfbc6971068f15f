//! Which limb reaches: an arm if there is one, or else a foreleg, and never the girdle above it.

use glam::DVec3;

use super::anatomy::Anatomy;
use crate::commands::pose::limb::Limb;

const GIRDLE_NAMES: [&str; 5] = ["clavicle", "collar", "collarbone", "scapula", "pelvis"];
const ARM_NAMES: [&str; 4] = ["arm", "upperarm", "lowerarm", "forearm"];
/// A bone that is shorter than this many body sizes belongs to a hand or a face.
const SHORTEST_BONE: f64 = 0.02;
/// In lengths of the two bones that follow it.
const LONGEST_GIRDLE: f64 = 0.7;
/// A joint that carries more of the surface than this is part of the trunk.
const TRUNK: f64 = 0.5;

/// How much a limb counts for if both its bones are named as an arm's, as short arms need to.
const NAMED_ARM: f64 = 4.0;

/// Two joints that rotate, and what they bring to the target.
pub struct Arm {
    pub root: u16,
    pub mid: u16,
    /// The joint at its end, if the rig has one.
    pub tip: Option<u16>,
    /// That joint's place, or else a point near the end of the lower bone's surface.
    pub end: DVec3,
}

pub fn find(anatomy: &Anatomy, head: u16) -> Option<Arm> {
    let hierarchy = &anatomy.hierarchy;
    let jointed = hierarchy.joints().filter_map(|tip| {
        let Limb([root, mid, tip]) = Limb::ending_in(hierarchy, tip)?;
        Some(Arm { root, mid, tip: Some(tip), end: anatomy.position(tip) })
    });
    let ends = hierarchy.joints().filter(|&joint| hierarchy[joint].children.is_empty());
    let stumps = ends.filter_map(|mid| {
        const INSIDE: f64 = 0.8;
        let (pivot, surface) = (anatomy.position(mid), anatomy.surface(mid));
        let end = pivot
            + (surface.center - pivot).normalize_or_zero() * INSIDE * pivot.distance(surface.end);
        Some(Arm { root: hierarchy.rig.parent(mid)?, mid, tip: None, end })
    });
    let scored = jointed.chain(stumps).filter_map(|arm| Some((arm.score(anatomy, head)?, arm)));
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, arm)| arm)
}

impl Arm {
    /// Long and alike bones that make up most of a limb, high, forward and to one side.
    fn score(&self, anatomy: &Anatomy, head: u16) -> Option<f64> {
        let points = [anatomy.position(self.root), anatomy.position(self.mid), self.end];
        let (upper, lower) = (points[0].distance(points[1]), points[1].distance(points[2]));
        let is_limb = self.is_apart_from(anatomy, head)
            && anatomy.surface(self.mid).branch_area > 0.0
            && anatomy.surface(self.root).branch_area < TRUNK
            && upper.min(lower) > SHORTEST_BONE * anatomy.size()
            && !anatomy.hierarchy[self.root].is_called(&GIRDLE_NAMES);
        let [root, mid, end] = points.map(|point| anatomy.place(point));

        let bones = upper.min(lower).powi(2) / upper.max(lower);
        let height = ((points[0].y - anatomy.low.y) / (anatomy.high.y - anatomy.low.y).max(1.0))
            .clamp(0.0, 1.0);
        let to_one_side = 0.3 + (30.0 * root.x.abs()).min(1.0) + 0.05 * mid.x.signum();
        // A girdle leads out from the spine to where the limb hangs.
        let is_girdle = root.x.abs() < 0.65 * mid.x.abs() && end.x.abs() < 1.2 * mid.x.abs();
        let doubt = if is_girdle { 0.4 } else { 1.0 } * if self.tip.is_some() { 1.0 } else { 0.6 };
        // The pair makes up most of its limb, and starts no farther out than a girdle is long.
        let (reach, whole) = (upper + lower, self.whole_length(anatomy, head));
        let inboard = (whole - anatomy.surface(self.root).branch_length) / reach;
        let coverage = (reach / whole).min(1.0) / (1.0 + 4.0 * (inboard - LONGEST_GIRDLE).max(0.0));
        let placing = (0.05 + height.powi(4)) * to_one_side * (1.0 + mid.z).powi(2);
        // Of two arms, the one with no shield hides less.
        let lightness = 1.0 - anatomy.surface(self.root).branch_area;
        let says_arm = |joint: u16| anatomy.hierarchy[joint].is_called(&ARM_NAMES);
        let naming = if says_arm(self.root) && says_arm(self.mid) { NAMED_ARM } else { 1.0 };
        is_limb.then_some(bones * coverage * placing * lightness * doubt * naming)
    }

    fn is_apart_from(&self, anatomy: &Anatomy, head: u16) -> bool {
        let carries = |above: u16, below: u16| {
            anatomy.hierarchy.rig.path_to_root(below).any(|joint| joint == above)
        };
        // A creature that is all head has its legs on it.
        !carries(self.root, head)
            && (!carries(head, self.root) || anatomy.surface(head).branch_area > TRUNK)
    }

    /// The length of the whole branch that leaves the spine.
    fn whole_length(&self, anatomy: &Anatomy, head: u16) -> f64 {
        let spine: Vec<u16> = anatomy.hierarchy.rig.path_to_root(head).collect();
        let branch = anatomy
            .hierarchy
            .rig
            .path_to_root(self.root)
            .take_while(|joint| !spine.contains(joint));
        anatomy.surface(branch.last().unwrap_or(self.root)).branch_length
    }
}
