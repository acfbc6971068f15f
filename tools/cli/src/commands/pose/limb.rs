//! Finding the shoulder and the elbow above a hand, past twist joints and nodes that only carry.

use anyhow::Result;
use glam::DVec3;
use sinew::ik::TwoBone3Options;

use super::hierarchy::{Hierarchy, Member, up_for};

/// A joint that lies off a bone by less than this fraction of its length lies on it.
const ON_THE_BONE: f64 = 0.02;
/// A joint that lies off a limb's line by less than this fraction of its length does not bend it.
const UNBENT: f64 = 0.004;
/// How many of the nodes above a tip are tried. A limb with three twist joints a bone has eight.
const MOST_NODES: usize = 12;
/// A side branch of this many nodes makes a joint part of the trunk. A twist joint and its end are two.
const BRANCH_SIZE: usize = 3;
/// What a bone's score is multiplied by if it passes joints that nothing but their place excuses.
const DOUBT: f64 = 0.85;

/// The root, the mid joint and the tip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limb(pub [u16; 3]);

impl Limb {
    /// Of the pairs above `tip` that pass over only twist joints and unlisted nodes, the one whose
    /// bones are longest and most alike. With none of those in the way, it is the next two joints.
    pub fn ending_in(hierarchy: &Hierarchy, tip: u16) -> Option<Self> {
        let path = path_above(hierarchy, tip);
        let pairs =
            (1..path.len()).flat_map(|mid| (mid + 1..path.len()).map(move |root| (mid, root)));
        let scored = pairs.filter_map(|(mid, root)| {
            Some((score(hierarchy, &path[..=root], mid)?, Self([path[root], path[mid], tip])))
        });
        scored.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, limb)| limb)
    }

    /// The options for a limb with no pole. One that is straight gets a hinge, so that it keeps one
    /// side wherever its target goes: a hanging leg's knee goes forwards, and an arm's elbow back.
    pub fn options(self, hierarchy: &Hierarchy, forward: DVec3) -> Result<TwoBone3Options> {
        const HANGING: f64 = -0.9;
        let (root, mid) = (&hierarchy[self.0[0]], &hierarchy[self.0[1]]);
        let upper = (mid.position() - root.position()).normalize_or_zero();
        let side = if upper.y < HANGING { forward } else { -forward };
        let axis =
            [side, -up_for(forward)].into_iter().find_map(|side| side.cross(upper).try_normalize());
        let mut options = TwoBone3Options::new();
        let sense = if mid.matrix.is_mirrored() { -1.0 } else { 1.0 };
        options.hinge_axis = axis.map(|axis| mid.own(axis * sense)).transpose()?;
        Ok(options)
    }
}

/// `tip` and the nodes above it, up to the topmost joint, with one for each place and no joint whose
/// name says that it twists.
fn path_above(hierarchy: &Hierarchy, tip: u16) -> Vec<u16> {
    let mut path: Vec<u16> = hierarchy.rig.path_to_root(tip).collect();
    path.truncate(1 + path.iter().rposition(|&node| hierarchy[node].is_joint).unwrap_or(0));
    let twists = |node: u16| node != tip && is_called_a_twist(&hierarchy[node]);
    if path.iter().filter(|&&node| !twists(node)).count() >= 3 {
        path.retain(|&node| !twists(node));
    }
    let places = path.chunk_by(|&a, &b| hierarchy[a].position() == hierarchy[b].position());
    let one_of = |nodes: &[u16]| {
        // The highest carries the surface of them all, but must not carry the trunk.
        let suits = |&&node: &&u16| hierarchy[node].is_joint && !is_trunk(hierarchy, node, tip);
        if nodes[0] == tip { tip } else { *nodes.iter().rev().find(suits).unwrap_or(&nodes[0]) }
    };
    places.map(one_of).take(MOST_NODES).collect()
}

fn is_called_a_twist(member: &Member) -> bool {
    const ROLLS: [&str; 3] = ["roll", "armroll", "legroll"];
    let says_so = |word: &String| {
        word.contains("twist") || ROLLS.contains(&word.as_str()) || word.contains('捩')
    };
    member.words().iter().any(says_so)
}

fn is_trunk(hierarchy: &Hierarchy, node: u16, tip: u16) -> bool {
    let leads_to_tip = |child: u16| hierarchy.rig.path_to_root(tip).any(|above| above == child);
    let mut children = hierarchy[node].children.iter();
    children.any(|&child| hierarchy[child].branch_size >= BRANCH_SIZE && !leads_to_tip(child))
}

/// How well `path`, from a tip to a root, makes a limb that bends at `path[mid]`, if it can.
fn score(hierarchy: &Hierarchy, path: &[u16], mid: usize) -> Option<f64> {
    let at = |step: usize| &hierarchy[path[step]];
    let off_the_line = |step: usize, [from, to]: [usize; 2]| {
        let line = at(to).position() - at(from).position();
        (at(step).position() - at(from).position()).cross(line).length() / line.length_squared()
    };
    let root = path.len() - 1;
    let (bend, bones) = (off_the_line(mid, [0, root]), [[0, mid], [mid, root]]);
    let mut trust = 1.0;
    for bone @ [below, above] in bones {
        let mut passed = (below + 1..above).filter(|&step| at(step).is_joint).peekable();
        if passed.peek().is_none() {
            continue;
        }
        let is_excused = |step: usize| {
            let off = off_the_line(step, bone);
            // As `forearm.001` below `forearm`, in a limb whose other bone has another name.
            let continues =
                at(step).words() == at(above).words() && at(mid).words() != at(root).words();
            off < ON_THE_BONE && (continues || bend > UNBENT.max(2.0 * off))
        };
        if !passed.all(is_excused)
            || path[1..].iter().any(|&node| is_trunk(hierarchy, node, path[0]))
        {
            return None;
        }
        trust *= DOUBT;
    }
    let [lower, upper] =
        bones.map(|[below, above]| at(below).position().distance(at(above).position()));
    Some(trust * lower.min(upper).powi(2) / lower.max(upper))
}
