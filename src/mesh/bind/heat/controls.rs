//! Finding the joints that only move others, from the hierarchy and the geometry.
//!
//! An IK target stands on the joint that it drives, in a branch of its own; a pole is a leaf far
//! out of the body; and a root carries those, or lies outside, or has the body pass it by.

use crate::math::work::V3;
use crate::mesh::bind::field::Field;
use crate::mesh::bind::point::{VOXEL, offset_from};
use crate::mesh::bind::skeleton::{
    CONTROL, DEFORMING, DETACHED, LEFT_OUT, MARKER, NEEDED, OUTSIDE, SHORTEST_BONE, STEM, Skeleton,
    along_ray, count_outside,
};
use crate::mesh::bind::words::{Table, take};

/// Two joints coincide within the model's size over this.
const COINCIDENCE_DIVISOR: usize = 512;
/// No more of the joints that coincide with one are looked at, which bounds the time.
const MOST_COINCIDENT: usize = 8;
/// The joints of a two-bone limb. A target hangs from a joint above the limb that it drives.
const LIMB_JOINTS: u32 = 3;

/// Marks [`CONTROL`], [`DETACHED`] and [`OUTSIDE`]. `spare` has two words for each joint.
#[inline(never)]
pub(super) fn find(field: &Field<'_>, skeleton: &Skeleton<'_>, spare: &mut [u32]) {
    detach_left_out(field, skeleton);
    if !skeleton.links.are_inferred() {
        detach_poles(field, skeleton);
        Branches::measure(field, skeleton, spare).detach_targets(field);
        for root in skeleton.joints().filter(|&joint| skeleton.pose.parent(joint).is_none()) {
            mark_passed_roots(skeleton, root);
        }
    }
    for joint in skeleton.joints() {
        if skeleton.is(joint, CONTROL) || skeleton.is_outside(field, joint) {
            skeleton.mark(joint, OUTSIDE);
        }
    }
    spare_the_trunk(skeleton);
    for joint in skeleton.joints() {
        if skeleton.hangs_outside(joint) && !carries_on_a_limb(field, skeleton, joint) {
            mark_control(skeleton, joint, 0);
        }
    }
}

fn mark_control(skeleton: &Skeleton<'_>, joint: u16, more: u32) {
    if !skeleton.is(joint, DEFORMING) {
        skeleton.mark(joint, CONTROL | more);
    }
}

fn link(skeleton: &Skeleton<'_>, joint: u16) -> Option<[V3; 2]> {
    Some([skeleton.place(skeleton.pose.parent(joint)?), skeleton.place(joint)])
}

fn leaves_the_body(field: &Field<'_>, link: [V3; 2]) -> bool {
    let (outside, all) = count_outside(field, link);
    2 * outside > all
}

/// A branch that is wholly left out still ends its parent's bone, unless the parent has another
/// child for that or it leads out of the body.
#[inline(never)]
fn detach_left_out(field: &Field<'_>, skeleton: &Skeleton<'_>) {
    for joint in skeleton.joints().filter(|&joint| !skeleton.is(joint, LEFT_OUT)) {
        for above in skeleton.lineage(joint).take_while(|&above| !skeleton.is(above, NEEDED)) {
            skeleton.mark(above, NEEDED);
        }
    }
    for joint in skeleton.joints().filter(|&joint| !skeleton.is(joint, NEEDED)) {
        let Some(parent) = skeleton.pose.parent(joint) else { continue };
        let has_another = skeleton.pose.children(parent).any(|other| skeleton.is(other, NEEDED));
        if has_another && !skeleton.links.are_inferred()
            || link(skeleton, joint).is_some_and(|link| leaves_the_body(field, link))
        {
            skeleton.mark(joint, DETACHED);
        }
    }
}

#[inline(never)]
fn detach_poles(field: &Field<'_>, skeleton: &Skeleton<'_>) {
    for joint in skeleton.joints().filter(|&joint| skeleton.pose.children(joint).next().is_none()) {
        if let Some(link @ [from, to]) = link(skeleton, joint)
            && field.solid_near(from).is_some()
            && field.solid_near(to).is_none()
            && leaves_the_body(field, link)
        {
            mark_control(skeleton, joint, DETACHED);
        }
    }
}

/// A root with one child is a control if the bones below come back past it, as legs do past a root
/// on the ground inside a robe.
#[inline(never)]
fn mark_passed_roots(skeleton: &Skeleton<'_>, root: u16) {
    let mut joint = root;
    while let Some(child) = only_child(skeleton, joint) {
        let (place, length) = (skeleton.place(joint), skeleton.distance(joint, child));
        let passes = |other: u16| {
            link(skeleton, other).is_some_and(|link| 2 * offset_from(link, place).length() < length)
                && skeleton.lineage(other).all(|above| !skeleton.is(above, DETACHED))
                && skeleton.lineage(other).skip(1).any(|above| above == child)
        };
        let is_idle = length < SHORTEST_BONE || skeleton.is(joint, CONTROL);
        if skeleton.is_leaf(child) || !is_idle && !skeleton.joints().any(passes) {
            return;
        }
        mark_control(skeleton, joint, 0);
        joint = child;
    }
}

/// Below the first fork, a joint that leads to a bone in the body is part of the body even if it
/// lies outside the mesh, as the spine does under a cape.
#[inline(never)]
fn spare_the_trunk(skeleton: &Skeleton<'_>) {
    for root in skeleton.joints().filter(|&joint| skeleton.pose.parent(joint).is_none()) {
        let only_branch = |&joint: &u16| {
            let mut branches = skeleton.children(joint).filter(|&child| !skeleton.is_leaf(child));
            branches.next().filter(|_| branches.next().is_none())
        };
        // Inferred links can form a loop.
        let stem = core::iter::successors(Some(root), only_branch);
        stem.take_while(|&joint| !skeleton.is(joint, STEM))
            .for_each(|joint| skeleton.mark(joint, STEM));
    }
    for joint in
        skeleton.joints().filter(|&joint| !skeleton.is(joint, OUTSIDE) && !skeleton.is_leaf(joint))
    {
        for above in skeleton.lineage(joint).take_while(|&above| !skeleton.is(above, STEM)) {
            skeleton.unmark(above, OUTSIDE);
        }
    }
}

fn only_child(skeleton: &Skeleton<'_>, joint: u16) -> Option<u16> {
    let mut children = skeleton.children(joint);
    children.next().filter(|_| children.next().is_none())
}

/// Whether a leaf lies in the body ahead of the last joint of a limb. Some rigs hang the foot from
/// the root, as its own IK target.
#[inline(never)]
fn carries_on_a_limb(field: &Field<'_>, skeleton: &Skeleton<'_>, joint: u16) -> bool {
    let place = skeleton.place(joint);
    let points_here = |last: u16| {
        let from = skeleton.place(last);
        let ahead = || skeleton.links.direction(last).or_else(|| skeleton.onwards(last));
        ahead().is_some_and(|ahead| along_ray(place - from, ahead).is_some())
            && skeleton.is_leaf(last)
            && !skeleton.hangs_outside(last)
            && count_outside(field, [from, place]).0 == 0
    };
    !skeleton.is(joint, OUTSIDE)
        && skeleton.joints().any(points_here)
        && !skeleton.is_marker(field, joint)
}

/// The size of the branch below each joint.
struct Branches<'a> {
    skeleton: &'a Skeleton<'a>,
    /// The length of the links below a joint that lie in the body.
    spans: &'a [u32],
    depths: &'a [u32],
}

impl<'a> Branches<'a> {
    #[inline(never)]
    fn measure(field: &Field<'_>, skeleton: &'a Skeleton<'a>, mut spare: &'a mut [u32]) -> Self {
        spare.fill(0);
        let spans = take(&mut spare, skeleton.joints().len());
        for joint in skeleton.joints() {
            let inside = link(skeleton, joint).filter(|&link| !leaves_the_body(field, link));
            let length = inside.map_or(0, |[from, to]| (to - from).length());
            for above in skeleton.lineage(joint).skip(1) {
                spans.update(above.into(), |span| span.saturating_add(length));
                spare.update(joint.into(), |depth| depth + 1);
            }
        }
        Self { skeleton, spans, depths: spare }
    }

    /// Marks each branch that has a joint on one of a limb's.
    #[inline(never)]
    fn detach_targets(&self, field: &Field<'_>) {
        let skeleton = self.skeleton;
        let size = field.shape.sizes().into_iter().fold(0, usize::max) * VOXEL as usize;
        let tolerance = (size / COINCIDENCE_DIVISOR) as u32;
        for target in skeleton.joints() {
            let place = skeleton.place(target);
            let coincides = |other: &u16| (skeleton.place(*other) - place).length() <= tolerance;
            for driven in skeleton.joints().filter(coincides).take(MOST_COINCIDENT) {
                if !skeleton.is(target, CONTROL) {
                    self.judge([target, driven], tolerance);
                }
            }
        }
    }

    #[inline(never)]
    fn judge(&self, [target, driven]: [u16; 2], tolerance: u32) {
        let skeleton = self.skeleton;
        let Some([branch, limb]) = self.fork(target, driven) else { return };
        let entry = |head| link(skeleton, head).map_or(0, |[from, to]| (to - from).length());
        let [span, limb_span] = [branch, limb].map(|head| self.spans.at(head.into()));
        // The limb is much the larger branch, or the other jumps to its end in one link.
        let is_lesser =
            span < limb_span / 2 || entry(branch) / 2 > entry(limb) && span / 2 < limb_span;
        // Twist joints start where their limb does, or end on its next joint.
        let is_twist = driven == limb || skeleton.distance(branch, limb) <= tolerance;
        if !is_lesser || is_twist {
            return;
        }
        let has_bone = |joint: u16| self.spans.at(joint.into()) >= SHORTEST_BONE;
        if target == branch && has_bone(target) && skeleton.is_leaf(driven) {
            // The limb ends here, and this branch carries it on.
            return skeleton.mark(driven, MARKER);
        }
        for joint in skeleton.joints() {
            if skeleton.lineage(joint).any(|above| above == branch) {
                mark_control(skeleton, joint, DETACHED);
            }
        }
        let limb_joints = self.depths.at(driven.into()) - self.depths.at(limb.into()) + 1;
        if let Some(root) = skeleton.pose.parent(branch)
            && limb_joints >= LIMB_JOINTS
            && skeleton.lineage(root).skip(1).all(|above| only_child(skeleton, above).is_some())
            && skeleton.lineage(root).all(|above| skeleton.distance(above, root) <= tolerance)
            && only_child(skeleton, root) == Some(limb)
        {
            mark_control(skeleton, root, 0);
        }
    }

    /// The siblings or roots that two joints descend from, unless one descends from the other.
    fn fork(&self, first: u16, second: u16) -> Option<[u16; 2]> {
        let (skeleton, depth) = (self.skeleton, |joint: u16| self.depths.at(joint.into()) as usize);
        let level =
            |joint, other| skeleton.lineage(joint).skip(depth(joint).saturating_sub(depth(other)));
        let pairs = level(first, second).zip(level(second, first));
        pairs.take_while(|(first, second)| first != second).last().map(Into::into)
    }
}
