//! Shortest paths over the voxels: Dijkstra's method with a bucket for each voxel of distance.
//!
//! A cell is one word: a distance in its high half, and below that its distance from the nearest
//! bone and three flags. Until a sweep reaches a cell, the distance is the most that may reach it, so
//! that one comparison rules out what is empty, already nearer or too far to matter.

use core::array::from_fn;
use core::ops::Range;

use super::point::{Stored, VOXEL, VOXEL_BITS, center, load, store};
use crate::image::VoxelGrid;
use crate::math::work::V3;

/// A step to a neighbour across a face, an edge and a corner: 1, √2 and √3 voxels.
pub(super) const STEP: u32 = 12;
const STEPS: [u32; 4] = [0, STEP, 17, 21];

/// For a cell and its neighbours: x, y and z from the first of them, and along how many axes it lies.
const WAYS: [[u8; 4]; 27] = {
    let (mut ways, mut n) = ([[0; 4]; 27], 0);
    while n < 27 {
        let [x, y, z] = [n % 3, n / 3 % 3, n / 9];
        ways[n as usize] = [x, y, z, 3 - x % 2 - y % 2 - z % 2];
        n += 1;
    }
    ways
};

/// Shell with the inside behind it. Two such cells join only across a face, so that a path cannot
/// jump a gap of more than two voxels along an axis, or 2.45 aslant.
pub(super) const SKIN: u32 = 1;
pub(super) const SOLID: u32 = 2;
pub(super) const REACHED: u32 = 4;
/// A quarter of the distance from the nearest bone, plus 1; 0 where no bone leads.
const NEAREST: u32 = 0xfff8;
const FARTHEST: u32 = 0x7ff0;

const UNTOUCHED: Range<usize> = Range { start: usize::MAX, end: 0 };

pub(super) const fn distance(cell: u32) -> u32 {
    cell >> 16
}

/// Whether some bone leads to a cell.
pub(super) const fn is_body(cell: u32) -> bool {
    cell & NEAREST != 0
}

/// The distance from the nearest bone to a cell of the body, rounded up.
pub(super) const fn nearest(cell: u32) -> u32 {
    (cell & NEAREST) >> 1
}

fn limited(cell: u32, limit: impl Fn(u32) -> u32) -> u32 {
    limit(cell).min(0xffff) << 16 | cell & 0xffff & !REACHED
}

/// Most of a grid is empty, and is passed over this many cells at a time.
pub(super) const RUN: usize = 16;

/// Whether some cell of a run may have one of the flags. A short run is not looked at.
#[inline]
pub(super) fn has_any(run: &[u32], flags: u32) -> bool {
    let run = run.first_chunk::<RUN>();
    run.is_none_or(|run| run.iter().fold(0, |all, cell| all | cell) & flags != 0)
}

/// The voxels along each axis, at least 5.
#[derive(Clone, Copy)]
pub(super) struct Shape([u32; 3]);

impl Shape {
    pub const fn of(grid: &VoxelGrid) -> Self {
        Self(grid.size())
    }

    pub fn sizes(self) -> [usize; 3] {
        self.0.map(|size| size as usize)
    }

    pub fn strides(self) -> [usize; 3] {
        let [x, y, _] = self.sizes();
        [1, x, x * y]
    }

    /// The cell that holds a point, unless it is on the grid's border or outside.
    #[inline]
    pub fn index(self, point: V3) -> Option<usize> {
        let voxel = center(point).to_array().map(|coordinate| (coordinate >> VOXEL_BITS) as u32);
        let within = (0..3).all(|axis| voxel[axis].wrapping_sub(1) < self.0[axis] - 2);
        within.then(|| (voxel[0] + self.0[0] * (voxel[1] + self.0[1] * voxel[2])) as usize)
    }

    /// The nearest point that has a cell.
    fn confine(self, point: V3) -> V3 {
        let [x, y, z] = from_fn(|axis| {
            point.to_array()[axis].min((self.0[axis] as i32 - 2) * VOXEL).max(VOXEL)
        });
        V3::new(x, y, z)
    }

    /// The six cells across a cell's faces.
    pub fn faces(self, index: usize) -> impl Iterator<Item = usize> {
        self.strides()
            .into_iter()
            .flat_map(move |stride| [index.wrapping_sub(stride), index + stride])
    }

    /// A cell and its 26 neighbours.
    pub fn around(self, index: usize) -> impl Iterator<Item = usize> {
        let [_, row, slice] = self.strides();
        let first = index.wrapping_sub(1 + row + slice);
        (0..27).map(move |n| first.wrapping_add(n % 3 + n / 3 % 3 * row + n / 9 * slice))
    }
}

/// The cells that wait at one level, which is one [`STEP`] of distance.
struct Bucket<'a> {
    /// A cell's index, over the low bits of the distance that it was queued at.
    slots: &'a mut [u32],
    /// Past the slots, the level's cells have to be found by looking at all of them.
    len: usize,
}

/// The voxels, and the queue of a sweep over them.
pub(super) struct Field<'a> {
    pub shape: Shape,
    pub cells: &'a mut [u32],
    /// The present level and the next two; no step leads further.
    buckets: [Bucket<'a>; 3],
    /// Holds every cell that has been reached since the last [`Self::reset`].
    pub touched: Range<usize>,
}

impl<'a> Field<'a> {
    pub fn new(shape: Shape, cells: &'a mut [u32], queue: &'a mut [u32]) -> Self {
        let third = queue.len() / 3;
        let (first, rest) = queue.split_at_mut(third);
        let (second, last) = rest.split_at_mut(rest.len() / 2);
        let buckets = [first, second, last].map(|slots| Bucket { slots, len: 0 });
        Self { shape, cells, buckets, touched: UNTOUCHED }
    }

    /// The eight cells around a point, each with its trilinear weight, which is never 0.
    #[inline]
    pub fn corners(&self, point: V3) -> impl Iterator<Item = (usize, u32, u32)> + Clone {
        let [_, row, slice] = self.shape.strides();
        let first = self.shape.index(point.map(|coordinate| coordinate & -VOXEL));
        // Made one at a time: an array of them would be the deepest frame of many calls.
        (0..8).map(move |n| {
            let Some(first) = first else { return (0, 0, 1) };
            let (x, y, z) = (n % 2, n / 2 % 2, n / 4 % 2);
            let fraction = |coordinate: i32, side: usize| match (coordinate & (VOXEL - 1), side) {
                (part, 0) => VOXEL - part,
                (part, _) => part,
            };
            let index = first + x + y * row + z * slice;
            let weight = fraction(point.x, x) * fraction(point.y, y) * fraction(point.z, z);
            (index, self.cells.get(index).copied().unwrap_or(0), (weight as u32 >> 12) + 1)
        })
    }

    /// The index and the cell of the nearest solid voxel around a point.
    pub fn solid_near(&self, point: V3) -> Option<(usize, u32)> {
        let solid = self.corners(point).filter(|(_, cell, _)| cell & SOLID != 0);
        solid.max_by_key(|&(_, _, weight)| weight).map(|(index, cell, _)| (index, cell))
    }

    /// Forgets every sweep, and gives each cell a new limit.
    #[inline]
    pub fn reset(&mut self, limit: impl Fn(u32) -> u32) {
        self.cells.iter_mut().for_each(|cell| *cell = limited(*cell, &limit));
        self.touched = UNTOUCHED;
    }

    /// The same where only the last sweep has changed what `limit` gave.
    #[inline]
    pub fn forget_sweep(&mut self, limit: impl Fn(u32) -> u32) {
        for run in self.cells.get_mut(self.touched.clone()).unwrap_or_default().chunks_mut(RUN) {
            if has_any(run, REACHED) {
                run.iter_mut().for_each(|cell| *cell = limited(*cell, &limit));
            }
        }
        self.touched = UNTOUCHED;
    }

    /// Lets the next sweep run through all that is solid.
    pub fn open_solid(&mut self) {
        self.reset(|cell| if cell & SOLID != 0 { FARTHEST } else { 0 });
    }

    /// Takes what the sweeps have reached as the body, and their distances as the nearest bone's.
    pub fn keep_as_body(&mut self) {
        for cell in self.cells.iter_mut() {
            *cell |= if *cell & REACHED != 0 { (distance(*cell) / 4 + 1) << 3 } else { 0 };
        }
    }

    /// Starts the next sweep from a cell, among others.
    pub fn seed(&mut self, index: usize) {
        if self.cells.get(index).is_some_and(|&cell| distance(cell) > 0) {
            self.reach(index, 0, 0);
        }
    }

    #[inline(always)]
    fn reach(&mut self, index: usize, distance: u32, levels_ahead: usize) {
        if let (Some(cell), Some(bucket)) =
            (self.cells.get_mut(index), self.buckets.get_mut(levels_ahead))
        {
            *cell = distance << 16 | *cell & 0xffff | REACHED;
            if let Some(slot) = bucket.slots.get_mut(bucket.len) {
                *slot = (index as u32) << 4 | distance & 15;
            }
            bucket.len += 1;
        }
    }

    /// Spreads from the seeds until nothing is left, or until it is `done` after some level.
    pub fn sweep(&mut self, done: &mut dyn FnMut(&Self) -> bool) {
        for level in 0..=0xffff / STEP {
            if self.buckets.iter().all(|bucket| bucket.len == 0) || done(self) {
                break;
            }
            let (len, overflowed) =
                (self.buckets[0].len, self.buckets[0].len > self.buckets[0].slots.len());
            for place in 0..if overflowed { self.cells.len() } else { len } {
                let slot = self.buckets[0].slots.get(place).filter(|_| !overflowed);
                let index = slot.map_or(place, |slot| (slot >> 4) as usize);
                let cell = self.cells.get(index).copied().unwrap_or(0);
                // A cell that was queued again from nearer has left its first slot stale.
                let fresh = slot.is_none_or(|slot| (slot ^ distance(cell)) & 15 == 0);
                if fresh && cell & REACHED != 0 && distance(cell).wrapping_sub(level * STEP) < STEP
                {
                    self.spread(index, cell, level);
                }
            }
            self.buckets[0].len = 0;
            self.buckets.swap(0, 1);
            self.buckets.swap(1, 2);
        }
        self.buckets.iter_mut().for_each(|bucket| bucket.len = 0);
    }

    /// Offers a cell's distance to its neighbours.
    #[inline(always)]
    fn spread(&mut self, index: usize, cell: u32, level: u32) {
        let [_, row, slice] = self.shape.strides();
        self.touched = self.touched.start.min(index)..self.touched.end.max(index + 1);
        let offers = STEPS.map(|step| (distance(cell) + step).min(0xffff));
        let first = index.wrapping_sub(1 + row + slice);
        // Which neighbours gain is too irregular to branch on, so they are all marked first.
        let mut gainers = 0_u32;
        for line in (0..9).rev() {
            let start = first.wrapping_add(line % 3 * row + line / 3 * slice);
            let Some(three) = self.cells.get(start..).and_then(<[u32]>::first_chunk::<3>) else {
                return;
            };
            for x in (0..3).rev() {
                let offer = offers[usize::from(WAYS[3 * line + x][3]) % 4];
                gainers = 2 * gainers + u32::from(three[x] > offer << 16 | 0xffff);
            }
        }
        while let Some(way) = WAYS.get(gainers.trailing_zeros() as usize) {
            gainers &= gainers - 1;
            let [x, y, z, axes] = way.map(usize::from);
            let (next, offer) = (first + x + y * row + z * slice, offers[axes % 4]);
            if axes == 1 || self.cells.get(next).is_some_and(|next| cell & next & SKIN == 0) {
                self.reach(next, offer, 1 + usize::from(offer >= (level + 2) * STEP));
            }
        }
    }

    /// Moves each point that has no `target` cell around it to the nearest such cell, through any
    /// voxels. It overwrites the distances.
    #[inline(never)]
    pub fn snap(&mut self, points: &mut [Stored], target: fn(u32) -> bool) {
        let (shape, mut settled) = (self.shape, 0);
        let is_stray =
            |field: &Self, point: V3| !field.corners(point).any(|(_, cell, _)| target(cell));
        let Some(first) = points.iter().position(|&point| is_stray(self, load(point))) else {
            return;
        };
        let points = points.get_mut(first..).unwrap_or_default();

        self.reset(|_| 0);
        let [width, height, depth] = shape.sizes();
        for row in
            (1..depth - 1).flat_map(|z| (1..height - 1).map(move |y| (z * height + y) * width))
        {
            for index in row + 1..row + width - 1 {
                let Some(cell) = self.cells.get_mut(index) else { break };
                *cell |= 0xffff << 16;
                if target(*cell) {
                    self.seed(index);
                }
            }
        }
        let cell_at = |field: &Self, point: V3| {
            field.cells.get(shape.index(point)?).copied().filter(|cell| cell & REACHED != 0)
        };
        self.sweep(&mut |field| {
            let waits = |point: V3| {
                cell_at(field, shape.confine(point)).is_none() && is_stray(field, point)
            };
            settled +=
                points.iter().skip(settled).take_while(|&&point| !waits(load(point))).count();
            settled == points.len()
        });

        for point in points.iter_mut().filter(|point| is_stray(self, load(**point))) {
            let downhill = |&from: &V3| {
                let here = distance(cell_at(self, from)?);
                let ways = (0..27).filter_map(|n| {
                    let way = V3::new(n % 3 - 1, n / 3 % 3 - 1, n / 9 - 1);
                    let to = from + way.map(|part| part * VOXEL);
                    let there = Some(distance(cell_at(self, to)?)).filter(|&there| there < here)?;
                    Some((there + STEPS[way.length_squared() as usize % 4], to))
                });
                ways.min_by_key(|&(length, _)| length).map(|(_, to)| to)
            };
            let path = core::iter::successors(Some(center(shape.confine(load(*point)))), downhill);
            *point = path.last().map_or(*point, store);
        }
    }
}
