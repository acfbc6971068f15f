//! Laying the bones that distances are measured from: which joints deform the body, and along what.

use crate::math::kernel::ONE;
use crate::math::work::V3;
use crate::mesh::bind::field::{Field, REACHED, SOLID};
use crate::mesh::bind::segments::Segments;
use crate::mesh::bind::skeleton::{CONTROL, DEFORMING, LAID, LEFT_OUT, OUTSIDE, Skeleton, touches};

/// The fraction of a bone that is left off each end. Without it, parent and child would tie all
/// around the outside of the joint that they share.
const TRIM: i32 = ONE / 10;

/// Lays the bones, and sweeps the body from all of them.
#[inline(never)]
pub fn lay(field: &mut Field<'_>, skeleton: &Skeleton<'_>, segments: &mut Segments<'_>) {
    segments.clear();
    for joint in skeleton.joints().filter(|&joint| skeleton.is_outside(field, joint)) {
        skeleton.mark(joint, OUTSIDE);
    }
    for joint in skeleton.joints().filter(|&joint| skeleton.hangs_outside(joint)) {
        skeleton.mark(joint, CONTROL);
    }

    // Bones in the body deform it. So does a chain that hovers beside it, as one behind a cape does.
    let deforms = |joint| !skeleton.is(joint, CONTROL) && !skeleton.is_marker(field, joint);
    add(field, skeleton, segments, &|joint| {
        deforms(joint) && any_touches(field, skeleton, joint, 0)
    });
    let inside = segments.count;
    add(field, skeleton, segments, &|joint| {
        skeleton.is(joint, DEFORMING) || deforms(joint) && !skeleton.is_leaf(joint)
    });
    land(field, segments, inside);
    segments.sweep(field, 0);

    // A loose part that only a supposed control lies in belongs to it after all.
    let first = segments.count;
    add(field, skeleton, segments, &|joint| {
        !skeleton.is(joint, OUTSIDE) && any_touches(field, skeleton, joint, REACHED)
    });
    if segments.count == 0 {
        add(field, skeleton, segments, &|_| true);
        land(field, segments, 0);
    }
    segments.sweep(field, first);
}

/// Moves the ends of the bones from `first` on onto the body, and opens it for a first sweep.
#[inline(never)]
fn land(field: &mut Field<'_>, segments: &mut Segments<'_>, first: usize) {
    let ends = segments.ends.get_mut(first..segments.count).unwrap_or_default();
    field.snap(ends.as_flattened_mut(), |cell| cell & SOLID != 0);
    field.open_solid();
}

/// Adds the bones of each joint that is `wanted` and has none yet.
fn add(
    field: &Field<'_>,
    skeleton: &Skeleton<'_>,
    segments: &mut Segments<'_>,
    wanted: &dyn Fn(u16) -> bool,
) {
    for joint in skeleton.joints() {
        if !skeleton.is(joint, LEFT_OUT | LAID) && wanted(joint) {
            skeleton.mark(joint, LAID);
            each_bone(field, skeleton, joint, &mut |bone| segments.push(joint.into(), bone));
        }
    }
}

/// Visits a joint's bones: one towards each child, or for a leaf one into the body ahead of it.
#[inline(never)]
fn each_bone(
    field: &Field<'_>,
    skeleton: &Skeleton<'_>,
    joint: u16,
    visit: &mut dyn FnMut([V3; 2]),
) {
    let start = skeleton.place(joint);
    let mut along =
        |offset: V3| visit([start + offset.scaled(TRIM), start + offset.scaled(ONE - TRIM)]);
    if skeleton.is_leaf(joint) {
        return along(skeleton.leaf_bone(field, joint));
    }
    for child in skeleton.children(joint) {
        along(skeleton.place(child) - start);
    }
}

fn any_touches(field: &Field<'_>, skeleton: &Skeleton<'_>, joint: u16, unless: u32) -> bool {
    let mut any = false;
    each_bone(field, skeleton, joint, &mut |bone| any |= touches(field, bone, unless));
    any
}
