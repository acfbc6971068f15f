//! A skeleton in the voxelised body: which joints lie in it, and how much of it lies ahead of each.

use core::cell::Cell;

use super::bones::Bones;
use super::field::Field;
use super::point::{VOXEL, samples, to_grid};
use crate::image::VoxelGrid;
use crate::math::kernel::ONE;
use crate::math::work::V3;
use crate::skeleton::BindPose;

// The flags of a joint's role.
/// The caller gives it no weight.
pub(super) const LEFT_OUT: u32 = 1;
/// The caller says that it is no control.
pub(super) const DEFORMING: u32 = 1 << 1;
/// Its bones lie mostly outside the body.
pub(super) const OUTSIDE: u32 = 1 << 2;
/// It only moves other joints.
pub(super) const CONTROL: u32 = 1 << 3;
/// It is no part of the body's shape, so no bone runs to it or ends at it.
pub(super) const DETACHED: u32 = 1 << 4;
/// It only marks the end of its parent's bone.
pub(super) const MARKER: u32 = 1 << 5;
/// It or a joint below it is not left out.
pub(super) const NEEDED: u32 = 1 << 6;
/// It moves nothing but a small loose piece around it, as an eye's joint does.
pub(super) const PIVOT: u32 = 1 << 7;
/// The skeleton does not fork above it.
pub(super) const STEM: u32 = 1 << 8;
pub(super) const LAID: u32 = 1 << 9;
pub(super) const MEASURED: u32 = 1 << 10;

/// A bone shorter than this has no direction.
pub(super) const SHORTEST_BONE: u32 = VOXEL as u32 / 8;
/// A leaf is a marker if its parent's bone is this many times as long as the body ahead of it.
const MARKER_RATIO: u32 = 10;
/// A joint lies on a ray if it is this many times as far along it as off it: within 14°.
const ON_RAY_RATIO: u32 = 4;
/// A leaf's bone stops well short of the surface, as a bone between two joints does.
const LEAF_LENGTH: i32 = ONE / 4 * 3;
/// Half voxels enough to cross any grid.
const MOST_STEPS: i32 = 1 << 12;

/// A skeleton in grid space.
pub(super) struct Skeleton<'a> {
    pub pose: BindPose<'a>,
    pub links: Bones<'a>,
    grid: &'a VoxelGrid,
    roles: &'a [Cell<u32>],
}

impl<'a> Skeleton<'a> {
    pub fn new(links: Bones<'a>, grid: &'a VoxelGrid, roles: &'a mut [u32]) -> Self {
        Self { pose: links.pose(), links, grid, roles: Cell::from_mut(roles).as_slice_of_cells() }
    }

    pub fn joints(&self) -> core::ops::Range<u16> {
        0..self.pose.joint_count()
    }

    /// Whether a joint has any of the flags.
    pub fn is(&self, joint: u16, flags: u32) -> bool {
        self.roles.get(usize::from(joint)).map_or(LEFT_OUT, Cell::get) & flags != 0
    }

    pub fn mark(&self, joint: u16, flags: u32) {
        self.roles.get(usize::from(joint)).inspect(|role| role.set(role.get() | flags));
    }

    pub fn unmark(&self, joint: u16, flags: u32) {
        self.roles.get(usize::from(joint)).inspect(|role| role.set(role.get() & !flags));
    }

    #[inline(never)]
    pub fn place(&self, joint: u16) -> V3 {
        self.pose.position(joint).map_or(V3::ZERO, to_grid(*self.grid))
    }

    pub fn distance(&self, from: u16, to: u16) -> u32 {
        (self.place(to) - self.place(from)).length()
    }

    /// A joint, its parent, and so on to its root.
    pub fn lineage(&self, joint: u16) -> impl Iterator<Item = u16> {
        core::iter::successors(Some(joint), |&joint| self.pose.parent(joint))
    }

    /// The joints that a joint's bones run towards.
    pub fn children(&self, joint: u16) -> impl Iterator<Item = u16> {
        let mut last = None;
        core::iter::from_fn(move || {
            last = Some(self.child_after(joint, last)?);
            last
        })
    }

    /// One call in place of a nest of iterators keeps each caller's stack small.
    #[inline(never)]
    fn child_after(&self, joint: u16, mut last: Option<u16>) -> Option<u16> {
        loop {
            let child = self.links.child_after(joint, last)?;
            if !self.is(child, DETACHED) {
                return Some(child);
            }
            last = Some(child);
        }
    }

    pub fn is_leaf(&self, joint: u16) -> bool {
        self.child_after(joint, None).is_none()
    }

    /// A joint on the surface counts as outside if half of its bones are, and one off it if a
    /// quarter are: a root between two feet that touch is no part of them.
    #[inline(never)]
    pub fn is_outside(&self, field: &Field<'_>, joint: u16) -> bool {
        let start = self.place(joint);
        let is_near = field.solid_near(start).is_some();
        let (mut outside, mut all) = (u64::from(!is_near), 1);
        for child in self.children(joint) {
            let (more, of) = count_outside(field, [start, self.place(child)]);
            (outside, all) = (outside + u64::from(more), all + u64::from(of));
        }
        outside * if is_near { 2 } else { 4 } > all
    }

    /// Whether a joint is a root marked [`OUTSIDE`], leads on from one outside, or is a childless
    /// child of those, as targets and poles are.
    #[inline(never)]
    pub fn hangs_outside(&self, joint: u16) -> bool {
        let is_target = self.is_leaf(joint) && !self.links.are_inferred();
        let first = self.pose.parent(joint).filter(|_| is_target).unwrap_or(joint);
        self.lineage(first).all(|joint| self.is(joint, OUTSIDE))
    }

    /// Whether a joint has no part of the body to itself: it only marks the end of its parent's
    /// bone, or stands where all of its children do.
    #[inline(never)]
    pub fn is_marker(&self, field: &Field<'_>, joint: u16) -> bool {
        match self.children(joint).map(|child| self.distance(joint, child)).max() {
            Some(longest) => longest < SHORTEST_BONE,
            None => {
                MARKER_RATIO * self.body_ahead(field, joint).length()
                    < self.links.parent(joint).map_or(0, |parent| self.distance(joint, parent))
            }
        }
    }

    /// The direction from a joint's parent to it.
    pub fn onwards(&self, joint: u16) -> Option<V3> {
        (self.place(joint) - self.place(self.links.parent(joint)?)).direction()
    }

    /// From a joint to the end of the bone that it has as a leaf.
    pub fn leaf_bone(&self, field: &Field<'_>, joint: u16) -> V3 {
        self.body_ahead(field, joint).scaled(LEAF_LENGTH)
    }

    /// From a leaf to where the body ends in front of it. In front is along the skeleton's bone axis;
    /// with none, it is the longest way on from the parent, which turns a foot forwards.
    #[inline(never)]
    fn body_ahead(&self, field: &Field<'_>, joint: u16) -> V3 {
        let (start, onwards) = (self.place(joint), self.onwards(joint));
        let doubles_back = |axis: &V3| onwards.is_some_and(|onwards| axis.dot(onwards) < -ONE / 2);
        let own = self.links.direction(joint).filter(|axis| !doubles_back(axis));
        match own.or_else(|| Some(longest_way(field, start, onwards?))) {
            Some(direction) => direction.scaled(self.room_ahead(field, start, direction)),
            None => V3::ZERO,
        }
    }

    /// A twist joint points at the next joint of its limb, and its bone ends there.
    #[inline(never)]
    fn room_ahead(&self, field: &Field<'_>, start: V3, direction: V3) -> i32 {
        let others = self.joints().filter(|&other| !self.is(other, DETACHED));
        let blockers = others.filter_map(|other| along_ray(self.place(other) - start, direction));
        blockers.fold(run(field, start, direction), i32::min)
    }
}

/// How far along a ray an offset lies, if it lies on it and more than a voxel ahead.
pub(super) fn along_ray(offset: V3, direction: V3) -> Option<i32> {
    let along = offset.dot(direction);
    (along > VOXEL && ON_RAY_RATIO * offset.cross(direction).length() < along as u32)
        .then_some(along)
}

/// Of points a voxel apart along a segment, how many lie outside the body, and how many there are.
#[inline(never)]
pub(super) fn count_outside(field: &Field<'_>, segment: [V3; 2]) -> (u32, u32) {
    samples(segment, VOXEL).fold((0, 0), |(outside, all), point| {
        (outside + u32::from(field.solid_near(point).is_none()), all + 1)
    })
}

/// Whether a bone passes through solid cells that do not have the flag `unless`.
#[inline(never)]
pub(super) fn touches(field: &Field<'_>, bone: [V3; 2], unless: u32) -> bool {
    let counts = |point| field.solid_near(point).is_some_and(|(_, cell)| cell & unless == 0);
    samples(bone, VOXEL / 2).any(counts)
}

/// How far the body runs in a direction.
#[inline]
fn run(field: &Field<'_>, start: V3, direction: V3) -> i32 {
    let leaves =
        |steps: &i32| field.solid_near(start + direction.scaled(steps * VOXEL / 2)).is_none();
    // `solid_near` sees a voxel past the surface.
    ((0..MOST_STEPS).find(leaves).unwrap_or(0) * VOXEL / 2 - VOXEL).max(0)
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
