//! Laying a skeleton's bones in the voxelised body: which joints deform it, and along what.

use super::Bones;
use super::field::{Field, REACHED, SOLID};
use super::point::{Stored, VOXEL, load, samples, store, to_grid};
use super::scratch::Parts;
use crate::image::VoxelGrid;
use crate::math::kernel::ONE;
use crate::math::work::V3;
use crate::skeleton::BindPose;

/// The share of a bone that is left off each end. Without it, parent and child would tie all around
/// the outside of the joint that they share.
const TRIM: i32 = ONE / 10;

const LEFT_OUT: u32 = 1;
/// The joint's bones lie mostly outside the body.
const OUTSIDE: u32 = 2;
const LAID: u32 = 4;

const NO_OWNER: u32 = u32::MAX;

/// Seeds the next sweep along some bones.
#[inline(never)]
pub(super) fn seed(field: &mut Field<'_>, bones: &[[Stored; 2]]) {
    for point in bones.iter().flat_map(|bone| samples(bone.map(load), VOXEL / 2)) {
        if let Some((index, _)) = field.solid_near(point) {
            field.seed(index);
        }
    }
}

/// Fills in the bones and their owners, and sweeps the body from all of them.
#[inline(never)]
pub(super) fn lay(parts: &mut Parts<'_>, grid: VoxelGrid, pose: BindPose<'_>, left_out: &[u16]) {
    let (skeleton, joints) =
        (Skeleton { pose, links: Bones::of(pose), grid }, 0..pose.joint_count());
    parts.owners.fill(NO_OWNER);
    for (joint, role) in joints.clone().zip(parts.roles.iter_mut()) {
        *role = if skeleton.is_outside(&parts.field, joint) { OUTSIDE } else { 0 };
    }
    left_out.iter().for_each(|&joint| mark(parts, joint, LEFT_OUT));

    // Bones in the body deform it. So does a chain that hovers beside it, as one behind a cape does.
    let mut count = 0;
    let deforms = |parts: &Parts<'_>, joint| {
        !skeleton.is_control(parts.roles, joint) && !skeleton.is_marker(&parts.field, joint)
    };
    skeleton.add(parts, &mut count, &|parts, joint| {
        deforms(parts, joint) && skeleton.touches(&parts.field, joint, 0)
    });
    let inside = count;
    skeleton
        .add(parts, &mut count, &|parts, joint| deforms(parts, joint) && !skeleton.is_leaf(joint));
    land(parts, inside, count);
    sweep(parts, 0, count);

    // A loose part that only a supposed control lies in belongs to it after all.
    let first = count;
    skeleton.add(parts, &mut count, &|parts, joint| {
        role(parts.roles, joint) & OUTSIDE == 0 && skeleton.touches(&parts.field, joint, REACHED)
    });
    if count == 0 {
        skeleton.add(parts, &mut count, &|_, _| true);
        land(parts, 0, count);
    }
    sweep(parts, first, count);
}

fn role(roles: &[u32], joint: u16) -> u32 {
    roles.get(usize::from(joint)).copied().unwrap_or(LEFT_OUT)
}

fn mark(parts: &mut Parts<'_>, joint: u16, flag: u32) {
    if let Some(role) = parts.roles.get_mut(usize::from(joint)) {
        *role |= flag;
    }
}

/// Moves the ends of some bones onto the body, and opens it for a first sweep.
#[inline(never)]
fn land(parts: &mut Parts<'_>, first: usize, end: usize) {
    let ends = parts.bones.get_mut(first..end).unwrap_or_default().as_flattened_mut();
    parts.field.snap(ends, |cell| cell & SOLID != 0);
    parts.field.open_solid();
}

fn sweep(parts: &mut Parts<'_>, first: usize, end: usize) {
    seed(&mut parts.field, parts.bones.get(first..end).unwrap_or_default());
    parts.field.sweep(&mut |_| false);
}

/// A skeleton in grid space.
struct Skeleton<'a> {
    pose: BindPose<'a>,
    links: Bones<'a>,
    grid: VoxelGrid,
}

impl Skeleton<'_> {
    fn place(&self, joint: u16) -> V3 {
        self.pose.position(joint).map_or(V3::ZERO, to_grid(self.grid))
    }

    #[inline(never)]
    fn is_leaf(&self, joint: u16) -> bool {
        self.links.children(joint).next().is_none()
    }

    /// Adds the bones of each joint that is `wanted` and has none yet.
    fn add(
        &self,
        parts: &mut Parts<'_>,
        count: &mut usize,
        wanted: &dyn Fn(&Parts<'_>, u16) -> bool,
    ) {
        for joint in 0..self.pose.joint_count() {
            if role(parts.roles, joint) & (LEFT_OUT | LAID) != 0 || !wanted(parts, joint) {
                continue;
            }
            mark(parts, joint, LAID);
            let Parts { field, bones, owners, .. } = parts;
            self.each_bone(field, joint, &mut |bone| {
                if let (Some(slot), Some(owner)) = (bones.get_mut(*count), owners.get_mut(*count)) {
                    (*slot, *owner) = (bone.map(store), joint.into());
                    *count += 1;
                }
            });
        }
    }

    /// Visits a joint's bones: one towards each child, or for a leaf one into the flesh ahead of it.
    #[inline(never)]
    fn each_bone(&self, field: &Field<'_>, joint: u16, visit: &mut dyn FnMut([V3; 2])) {
        let start = self.place(joint);
        let mut along =
            |offset: V3| visit([start + offset.scaled(TRIM), start + offset.scaled(ONE - TRIM)]);
        if self.is_leaf(joint) {
            // A leaf's bone stops well short of the surface, as a bone between two joints does.
            return along(self.flesh_ahead(field, joint).scaled(ONE / 4 * 3));
        }
        for child in self.links.children(joint) {
            along(self.place(child) - start);
        }
    }

    /// Whether a joint's bones pass through solid cells that do not have the flag `unless`.
    fn touches(&self, field: &Field<'_>, joint: u16, unless: u32) -> bool {
        let counts = |point| field.solid_near(point).is_some_and(|(_, cell)| cell & unless == 0);
        let mut touches = false;
        self.each_bone(field, joint, &mut |bone| touches |= samples(bone, VOXEL / 2).any(counts));
        touches
    }

    /// A joint on the surface counts as outside if half of its bones are, and one off it if a
    /// quarter are: a root between two feet that touch is no part of them.
    #[inline(never)]
    fn is_outside(&self, field: &Field<'_>, joint: u16) -> bool {
        let start = self.place(joint);
        let is_near = field.solid_near(start).is_some();
        let (mut outside, mut all) = (u64::from(!is_near), 1);
        for child in self.links.children(joint) {
            for point in samples([start, self.place(child)], VOXEL) {
                (outside, all) = (outside + u64::from(field.solid_near(point).is_none()), all + 1);
            }
        }
        outside * if is_near { 2 } else { 4 } > all
    }

    /// Whether a joint only moves others: a root outside the body, what leads on from it outside,
    /// and their childless children, which are targets and poles.
    #[inline(never)]
    fn is_control(&self, roles: &[u32], joint: u16) -> bool {
        let is_target = self.is_leaf(joint) && !self.links.are_inferred();
        let first = self.pose.parent(joint).filter(|_| is_target).unwrap_or(joint);
        core::iter::successors(Some(first), |&joint| self.pose.parent(joint))
            .all(|joint| role(roles, joint) & OUTSIDE != 0)
    }

    /// Whether a joint has no flesh of its own: it only marks the end of its parent's bone, or stands
    /// where all of its children do.
    #[inline(never)]
    fn is_marker(&self, field: &Field<'_>, joint: u16) -> bool {
        let length_to = |other| (self.place(other) - self.place(joint)).length();
        match self.links.children(joint).map(length_to).max() {
            Some(longest) => longest < VOXEL as u32 / 8,
            None => {
                10 * self.flesh_ahead(field, joint).length()
                    < self.links.parent(joint).map_or(0, length_to)
            }
        }
    }

    /// From a leaf to where the body ends in front of it. In front is along the skeleton's bone axis;
    /// with none, it is the longest way on from the parent, which turns a foot forwards.
    #[inline(never)]
    fn flesh_ahead(&self, field: &Field<'_>, joint: u16) -> V3 {
        let start = self.place(joint);
        let onwards =
            self.links.parent(joint).and_then(|parent| (start - self.place(parent)).direction());
        let doubles_back = |axis: &V3| onwards.is_some_and(|onwards| axis.dot(onwards) < -ONE / 2);
        let own = self.links.direction(joint).filter(|axis| !doubles_back(axis));
        match own.or_else(|| Some(longest_way(field, start, onwards?))) {
            Some(direction) => direction.scaled(self.room_ahead(field, start, direction)),
            None => V3::ZERO,
        }
    }

    /// A twist joint points at the next joint of its limb, and its flesh ends there.
    #[inline(never)]
    fn room_ahead(&self, field: &Field<'_>, start: V3, direction: V3) -> i32 {
        let blockers = (0..self.pose.joint_count()).filter_map(|other| {
            let offset = self.place(other) - start;
            let along = offset.dot(direction);
            (along > VOXEL && 4 * offset.cross(direction).length() < along as u32).then_some(along)
        });
        blockers.fold(run(field, start, direction), i32::min)
    }
}

/// How far the body runs in a direction.
#[inline]
fn run(field: &Field<'_>, start: V3, direction: V3) -> i32 {
    let leaves =
        |steps: &i32| field.solid_near(start + direction.scaled(steps * VOXEL / 2)).is_none();
    // `solid_near` sees a voxel past the surface.
    ((0..1 << 12).find(leaves).unwrap_or(0) * VOXEL / 2 - VOXEL).max(0)
}

/// Straight on, unless a way to the side runs twice as far.
#[inline(never)]
fn longest_way(field: &Field<'_>, start: V3, onwards: V3) -> V3 {
    let mut best = (2 * run(field, start, onwards) + 1, onwards);
    let mut offer = |way: V3| {
        let length = run(field, start, way);
        best = if length >= best.0 { (length, way) } else { best };
    };
    for n in 0..27 {
        let way = V3::new(n % 3 - 1, n / 3 % 3 - 1, n / 9 - 1).direction();
        if let Some(side) = way.and_then(|way| way.across(onwards).direction()) {
            offer(side);
            (side.scaled(ONE / 2) + onwards.scaled(ONE / 2)).direction().map(&mut offer);
        }
    }
    best.1
}
