//! A bounding volume hierarchy (BVH) in the caller's words, split at medians (Hoare's selection, 1961).
//!
//! The tree is complete, so it needs no links: node 1 is the root and node n has children 2n and
//! 2n + 1. The words are a header, the triangles in leaf order, and each node's box.

use core::ops::Range;

use crate::error::{ErrorKind, Result, ensure};
use crate::math::Fx;
use crate::math::kernel::mul_unsigned;
use crate::math::work::V3;
use crate::mesh::Mesh;
use crate::simd::prefetch;

/// The first word of a built index; the second is the number of triangles.
const TAG: u32 = u32::from_le_bytes(*b"PIK1");
const LEAF_SIZE: usize = 4;
/// With it a path has at most 26 nodes.
const MAX_TRIANGLES: usize = 1 << 27;
const LIMIT: i32 = Fx::COORDINATE_LIMIT.to_bits() - 1;

type Words = [u32; 6];

/// The box around a node's triangles.
#[derive(Clone, Copy)]
pub(crate) struct Bounds {
    pub low: V3,
    pub high: V3,
}

impl Bounds {
    const NOTHING: Self =
        Self { low: V3::new(LIMIT, LIMIT, LIMIT), high: V3::new(-LIMIT, -LIMIT, -LIMIT) };

    /// Whatever the words hold, the corners are in range.
    #[inline]
    fn read(words: &Words) -> Self {
        let [a, b, c, d, e, f] = words.map(|word| (word as i32).clamp(-LIMIT, LIMIT));
        Self { low: V3::new(a, b, c), high: V3::new(d, e, f) }
    }

    #[inline]
    fn words(self) -> Words {
        let Self { low, high } = self;
        [low.x, low.y, low.z, high.x, high.y, high.z].map(|value| value as u32)
    }

    #[inline]
    fn at(point: V3) -> Self {
        Self { low: point, high: point }
    }

    #[inline]
    fn union(self, other: Self) -> Self {
        let low = self.low.to_vec().min(other.low.to_vec());
        Self { low: low.into(), high: self.high.to_vec().max(other.high.to_vec()).into() }
    }

    /// The squared distance from a point in range to the box.
    #[inline]
    pub fn distance_squared(&self, point: V3) -> u64 {
        let nearest = point.to_vec().max(self.low.to_vec()).min(self.high.to_vec());
        (V3::from(nearest) - point).length_squared()
    }
}

const fn leaf_count(triangle_count: usize) -> usize {
    let triangles = if triangle_count < MAX_TRIANGLES { triangle_count } else { MAX_TRIANGLES };
    triangles.div_ceil(LEAF_SIZE).next_power_of_two()
}

/// The words in the picking index of a mesh: from 4 to 7 for each triangle.
pub const fn pick_index_len(triangle_count: usize) -> usize {
    triangle_count.saturating_add(2 + 12 * leaf_count(triangle_count))
}

/// The place of a word that building sets to 0 and refitting leaves alone: there is no node 0.
pub(crate) const fn spare_word(triangle_count: usize) -> usize {
    triangle_count.saturating_add(2)
}

/// The places in leaf order of a node's triangles.
#[inline]
fn run_of(node: usize, triangle_count: usize) -> Range<usize> {
    let depth = (node | 1).ilog2();
    let edge = |place: usize| (mul_unsigned(place as u32, triangle_count as u32) >> depth) as usize;
    let place = node & !(1 << depth);
    edge(place)..edge(place + 1)
}

/// Builds the picking index of a mesh in [`pick_index_len`] words.
///
/// # Errors
/// `TooLarge` past 2²⁷ triangles; `BufferTooSmall`.
pub fn build_pick_index(mesh: &Mesh<'_>, index: &mut [u32]) -> Result<()> {
    let count = mesh.triangles().len();
    let (header, order, boxes) = parts(index, count)?;
    // Until the boxes are known, their words hold each triangle's centre.
    let centers = boxes.as_flattened_mut().as_chunks_mut::<3>().0;
    for (triangle, (slot, center)) in order.iter_mut().zip(centers.iter_mut()).enumerate() {
        let Bounds { low, high } = bounds_of(mesh, triangle);
        *slot = triangle as u32;
        // Biased, so that the order of the words is that of the numbers.
        *center = (low + high).to_array().map(|twice| twice as u32 ^ 1 << 31);
    }
    for node in 1..leaf_count(count) {
        let (run, middle) = (run_of(node, count), run_of(2 * node, count).len());
        if let Some((order, centers)) = order.get_mut(run.clone()).zip(centers.get_mut(run)) {
            split_at_median(order, centers, middle);
        }
    }
    *header = [TAG, count as u32];
    boxes.first_mut().into_iter().for_each(|unused| *unused = [0; 6]);
    refit_pick_index(mesh, index)
}

/// Brings an index up to date with a new pose of the mesh that it was built for, in linear time.
///
/// # Errors
/// `NotPrepared`; `BufferTooSmall`.
pub fn refit_pick_index(mesh: &Mesh<'_>, index: &mut [u32]) -> Result<()> {
    let count = mesh.triangles().len();
    Tree::new(index, count)?;
    let ((_, order, boxes), leaves) = (parts(index, count)?, leaf_count(count));
    for node in (1..2 * leaves).rev() {
        let bounds = if node >= leaves {
            let triangles = order.get(run_of(node, count)).unwrap_or_default().iter();
            triangles
                .map(|&triangle| bounds_of(mesh, triangle as usize))
                .fold(Bounds::NOTHING, Bounds::union)
        } else {
            boxes
                .iter()
                .skip(2 * node)
                .take(2)
                .map(Bounds::read)
                .fold(Bounds::NOTHING, Bounds::union)
        };
        boxes.get_mut(node).into_iter().for_each(|words| *words = bounds.words());
    }
    Ok(())
}

fn parts(index: &mut [u32], count: usize) -> Result<(&mut [u32; 2], &mut [u32], &mut [Words])> {
    ensure(count <= MAX_TRIANGLES, ErrorKind::TooLarge.of(&c"mesh"))?;
    let split = index.get_mut(..pick_index_len(count)).and_then(|index| {
        let (header, rest) = index.split_first_chunk_mut()?;
        let (order, boxes) = rest.split_at_mut_checked(count)?;
        Some((header, order, boxes.as_chunks_mut().0))
    });
    split.ok_or(ErrorKind::BufferTooSmall.of(&c"index"))
}

#[inline]
fn bounds_of(mesh: &Mesh<'_>, triangle: usize) -> Bounds {
    mesh.corners(triangle).map_or(Bounds::NOTHING, |[a, b, c]| {
        Bounds::at(a.into()).union(Bounds::at(b.into())).union(Bounds::at(c.into()))
    })
}

/// Moves the `middle` triangles that come first along the widest axis to the front.
fn split_at_median(order: &mut [u32], centers: &mut [[u32; 3]], middle: usize) {
    /// Selection is cut short after this, which only costs the tree some tightness.
    const MOST_ROUNDS: u32 = 64;
    let (mut low, mut high) = ([u32::MAX; 3], [0; 3]);
    for center in centers.iter() {
        for axis in 0..3 {
            (low[axis], high[axis]) = (low[axis].min(center[axis]), high[axis].max(center[axis]));
        }
    }
    let axis =
        (0..3).max_by_key(|&axis| high[axis % 3].saturating_sub(low[axis % 3])).unwrap_or(0) % 3;

    let (mut start, mut end) = (0, order.len());
    for round in 1..=MOST_ROUNDS {
        if middle <= start || end <= middle {
            return;
        }
        // A scattered pivot is not misled by a mesh that is already in some order.
        let scatter = (round ^ end as u32).wrapping_mul(0x9e37_79b9);
        let chosen = start + (mul_unsigned(scatter, (end - start) as u32) >> 32) as usize;
        let pivot = centers.get(chosen).map_or(0, |center| center[axis]);
        let (mut less, mut next, mut more) = (start, start, end);
        while let Some(key) = centers.get(next).filter(|_| next < more).map(|center| center[axis]) {
            let from = next;
            let to = if key > pivot {
                more - 1
            } else if key < pivot {
                less
            } else {
                next
            };
            if from.max(to) < order.len().min(centers.len()) {
                order.swap(from, to);
                centers.swap(from, to);
            }
            less += usize::from(key < pivot);
            more -= usize::from(key > pivot);
            next += usize::from(key <= pivot);
        }
        if middle < less { end = less } else { start = more }
    }
}

/// A box that a search has yet to open. Packed, a stack of them is a quarter smaller.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[repr(Rust, packed(4))]
struct Waiting {
    cost: u64,
    node: u32,
}

/// A built index.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
pub(crate) struct Tree<'a> {
    order: &'a [u32],
    boxes: &'a [Words],
}

impl<'a> Tree<'a> {
    pub fn new(index: &'a [u32], count: usize) -> Result<Self> {
        let words =
            index.get(..pick_index_len(count)).ok_or(ErrorKind::BufferTooSmall.of(&c"index"))?;
        let built =
            words.strip_prefix(&[TAG, count as u32]).and_then(|rest| rest.split_at_checked(count));
        let (order, boxes) = built.ok_or(ErrorKind::NotPrepared.of(&c"index"))?;
        Ok(Self { order, boxes: boxes.as_chunks().0 })
    }

    pub fn root(&self) -> Bounds {
        self.boxes.get(1).map_or(Bounds::NOTHING, Bounds::read)
    }

    /// Visits the triangles in every box whose `least` cost is at most `limit`, cheaper boxes first.
    /// A visit may lower the limit. `u64::MAX` is the cost of a box that is of no use.
    #[inline]
    pub fn search(
        &self,
        mut limit: u64,
        least: impl Fn(&Bounds) -> u64,
        mut visit: impl FnMut(usize, &mut u64),
    ) {
        let cost = |node: usize| {
            self.boxes.get(node).map_or(u64::MAX, |words| least(&Bounds::read(words)))
        };
        let entry = |node: usize| Waiting { cost: cost(node), node: node as u32 };
        let mut waiting = heapless::Vec::<Waiting, 27>::new();
        let _ = waiting.push(entry(1));
        while let Some(Waiting { cost: lowest, node }) = waiting.pop() {
            let node = node as usize;
            if lowest > limit {
                continue;
            }
            if 2 * node >= self.boxes.len() {
                let leaf = self.order.get(run_of(node, self.order.len())).unwrap_or_default();
                leaf.iter().for_each(|&triangle| visit(triangle as usize, &mut limit));
            } else {
                // Both children's children lie together, and one pair of them comes next.
                if let Some([[first, ..], .., [.., last]]) = self.boxes.get(4 * node..4 * node + 4)
                {
                    prefetch(first);
                    prefetch(last);
                }
                let (left, right) = (entry(2 * node), entry(2 * node + 1));
                let _ = (waiting.push(left.max(right)), waiting.push(left.min(right)));
            }
        }
    }
}
