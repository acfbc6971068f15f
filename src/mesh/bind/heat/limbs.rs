//! Laying the bones that heat comes from.
//!
//! A joint's bone runs to the child that it points at. Its other children are limbs that branch off,
//! and a *spur* runs to each: it keeps what lies behind the start of that limb with the trunk, and
//! takes nothing from any other joint.

use super::controls;
use crate::math::kernel::ONE;
use crate::math::work::V3;
use crate::mesh::bind::field::{Field, REACHED};
use crate::mesh::bind::point::offset_from;
use crate::mesh::bind::segments::Segments;
use crate::mesh::bind::skeleton::{
    CONTROL, DEFORMING, DETACHED, LAID, LEFT_OUT, MARKER, PIVOT, SHORTEST_BONE, Skeleton, touches,
};

/// The cosine of 25°, within which a joint points at a child.
const POINTS_AT: i32 = ONE / 10 * 9;
/// The cosine of 60°, within which a joint's axis carries on from its parent's bone.
const CARRIES_ON: i32 = ONE / 2;
/// A bone is nearer than another only by more than its distance over this.
const TIE_DIVISOR: u32 = 32;

/// The limb that a segment leads to, if its owner says that it is a spur.
pub(super) fn spur_to(owner: u32) -> Option<u16> {
    ((owner >> 16) as u16).checked_sub(1)
}

/// Lays the bones and then the spurs, and sweeps the body from the bones.
#[inline(never)]
pub fn lay(field: &mut Field<'_>, skeleton: &Skeleton<'_>, segments: &mut Segments<'_>) {
    controls::find(field, skeleton, segments.owners);
    segments.clear();
    field.open_solid();
    for joint in skeleton.joints() {
        let deforms = || !skeleton.is(joint, CONTROL | MARKER) && !skeleton.is_marker(field, joint);
        if skeleton.is(joint, DEFORMING) || deforms() {
            add(field, skeleton, segments, joint);
        }
    }
    segments.sweep(field, 0);

    // A loose part that only a supposed control lies in belongs to it after all.
    let first = segments.count;
    for joint in skeleton.joints().filter(|&joint| !skeleton.is(joint, LAID)) {
        if lies_in_unreached_part(field, skeleton, joint) {
            add(field, skeleton, segments, joint);
        }
    }
    if segments.count == 0 {
        skeleton.joints().for_each(|joint| add(field, skeleton, segments, joint));
    }
    segments.sweep(field, first);

    for joint in skeleton.joints().filter(|&joint| skeleton.is(joint, LAID)) {
        add_spurs(skeleton, segments, joint);
    }
    // An eye's joint can have too little ahead of it for a bone, and still turn its eyeball.
    for joint in skeleton.joints().filter(|&joint| !skeleton.is(joint, LAID | LEFT_OUT | CONTROL)) {
        if skeleton.is_leaf(joint) {
            skeleton.mark(joint, LAID | PIVOT);
            segments.push(joint.into(), [skeleton.place(joint); 2]);
        }
    }
}

#[inline(never)]
fn lies_in_unreached_part(field: &Field<'_>, skeleton: &Skeleton<'_>, joint: u16) -> bool {
    let place = skeleton.place(joint);
    touches(field, [place; 2], REACHED) && !skeleton.is_outside(field, joint)
}

#[inline(never)]
fn add(field: &Field<'_>, skeleton: &Skeleton<'_>, segments: &mut Segments<'_>, joint: u16) {
    if skeleton.is(joint, LEFT_OUT) {
        return;
    }
    skeleton.mark(joint, LAID);
    let (start, first) = (skeleton.place(joint), segments.count);
    let pointed_at = pointed_at(skeleton, joint);
    for child in skeleton.children(joint) {
        let is_apart = skeleton.distance(joint, child) >= SHORTEST_BONE;
        if is_apart && pointed_at.is_none_or(|chosen| chosen == child) {
            segments.push(joint.into(), [start, skeleton.place(child)]);
        }
    }
    // A head that has only eyes and a jaw under it still needs a bone of its own.
    let is_end = pointed_at.is_none() && carries_on(skeleton, joint, segments.count - first);
    if segments.count == first || is_end {
        segments.push(joint.into(), [start, start + leaf_bone(field, skeleton, joint)]);
    }
}

/// A leaf's bone that follows neither its axis nor its parent's bone is a guess, and the body that it
/// runs through may be another's, as the neck is beside a shoulder blade. So it ends level with the
/// first joint that lies within 45° of it.
#[inline(never)]
fn leaf_bone(field: &Field<'_>, skeleton: &Skeleton<'_>, joint: u16) -> V3 {
    let bone = skeleton.leaf_bone(field, joint);
    let Some((way, length)) = bone.split() else { return bone };
    let follows = |known: Option<V3>| known.is_some_and(|known| known.dot(way) > POINTS_AT);
    if follows(skeleton.links.direction(joint)) || follows(skeleton.onwards(joint)) {
        return bone;
    }
    let (start, mut room) = (skeleton.place(joint), length);
    for other in skeleton.joints().filter(|&other| !skeleton.is(other, CONTROL | DETACHED)) {
        let offset = skeleton.place(other) - start;
        let along = u32::try_from(offset.dot(way)).unwrap_or(0);
        let is_ahead = along >= SHORTEST_BONE && offset.cross(way).length() < along;
        if is_ahead && skeleton.lineage(other).all(|above| above != joint) {
            room = room.min(along);
        }
    }
    if room < length { way.scaled(room as i32) } else { bone }
}

/// The child that lies along a joint's axis or, in a skeleton with none, straight on.
#[inline(never)]
fn pointed_at(skeleton: &Skeleton<'_>, joint: u16) -> Option<u16> {
    let ahead = skeleton.links.direction(joint).or_else(|| skeleton.onwards(joint))?;
    let (start, mut best) = (skeleton.place(joint), (POINTS_AT, None));
    for child in skeleton.children(joint) {
        if let Some((way, SHORTEST_BONE..)) = (skeleton.place(child) - start).split() {
            best = best.max((way.dot(ahead), Some(child)));
        }
    }
    // A twist joint lies on the way to the next joint of the limb.
    let chosen = best.1?;
    let way = skeleton.place(chosen) - start;
    let is_beyond = |child: &u16| {
        let link = [start, skeleton.place(*child)];
        offset_from(link, start + way).length() <= way.length() / TIE_DIVISOR
    };
    skeleton.children(joint).filter(is_beyond).max_by_key(|&child| skeleton.distance(joint, child))
}

/// Whether a joint that points at none of its children carries on from its parent all the same.
fn carries_on(skeleton: &Skeleton<'_>, joint: u16, children: usize) -> bool {
    skeleton.onwards(joint).is_some_and(|onwards| match skeleton.links.direction(joint) {
        Some(axis) => axis.dot(onwards) > CARRIES_ON,
        None => children > 1,
    })
}

#[inline(never)]
fn add_spurs(skeleton: &Skeleton<'_>, segments: &mut Segments<'_>, joint: u16) {
    let Some(pointed_at) = pointed_at(skeleton, joint) else { return };
    for limb in skeleton.children(joint).filter(|&child| child != pointed_at) {
        let ends = [skeleton.place(joint), skeleton.place(limb)];
        if grows_from(skeleton, segments, [ends[0], skeleton.place(pointed_at)], limb) {
            segments.push((u32::from(limb) + 1) << 16 | u32::from(joint), ends);
        }
    }
}

/// Whether a limb starts nearer to its parent's bone than to any other, its own aside. Where the
/// hierarchy says one thing and the body another, a spur would cut through what is not its own.
#[inline(never)]
fn grows_from(skeleton: &Skeleton<'_>, segments: &Segments<'_>, trunk: [V3; 2], limb: u16) -> bool {
    let start = skeleton.place(limb);
    let gap = offset_from(trunk, start).length();
    !segments.iter().any(|(owner, bone)| {
        spur_to(owner).is_none()
            && offset_from(bone, start).length() < gap - gap / TIE_DIVISOR
            && skeleton.lineage(owner as u16).all(|above| above != limb)
    })
}
