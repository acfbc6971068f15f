//! Joining the nodes by the cotangent Laplacian (U. Pinkall and K. Polthier, 1993).
//!
//! A node's weight w obeys Σ conductance × (neighbour's w − w) + heat × (target − w) = 0. Each such
//! equation is stored divided by its diagonal.

use core::ops::Range;

use super::graph::Surface;
use super::nodes::normal_and_length;
use crate::math::kernel::{Reciprocal, ratio, saturate};
use crate::mesh::bind::point::{Stored, load};
use crate::mesh::bind::words::Table;

pub(super) const COEFFICIENT_BITS: i32 = 24;
const CONDUCTANCE_BITS: i32 = 16;

/// The heat of a node that takes its target exactly.
const HELD: u32 = u32::MAX;

/// A sliver's cotangents are scaled down together to this. They would slow the solver, and clamping
/// them one by one could leave it with no solution.
const MOST_COTANGENT: i64 = 16;

/// The heat that makes influence fall by e over a length, at a node of some area.
pub fn heat_for(area: u32, length_squared: u64) -> u32 {
    let heat = (u64::from(area) << COEFFICIENT_BITS).checked_div(length_squared);
    heat.and_then(|heat| u32::try_from(heat).ok()).unwrap_or(HELD).max(1)
}

impl Surface<'_> {
    /// Lists each node's edges, and turns the heats into coefficients.
    #[inline(never)]
    pub(super) fn link(
        &mut self,
        points: &[Stored],
        triangles: impl Iterator<Item = [u32; 3]> + Clone,
    ) {
        self.edge_ends.fill(0);
        for triangle in triangles.clone() {
            for node in self.corners(&triangle).into_iter().flatten() {
                self.edge_ends.update(node, |count| count + 2);
            }
        }
        let mut start = 0;
        for slot in self.edge_ends.iter_mut() {
            (*slot, start) = (start, start + *slot);
        }
        for triangle in triangles {
            let Some(corners @ [a, b, c]) = self.corners(&triangle) else { continue };
            let [at_a, at_b, at_c] = conductances(corners, points);
            self.add_edges(a, [[b, at_c], [c, at_b]]);
            self.add_edges(b, [[c, at_a], [a, at_c]]);
            self.add_edges(c, [[a, at_b], [b, at_a]]);
        }

        self.region.fill(u32::MAX);
        let (edges, mut start, mut kept) = (self.edges.as_chunks_mut().0, 0, 0);
        for (end, heat) in self.edge_ends.iter_mut().zip(self.heats.iter_mut()) {
            let first = kept;
            kept = merge_edges(edges, self.region, start..*end, kept);
            (start, *end) = (*end, kept);
            normalize(edges.get_mut(first as usize..kept as usize).unwrap_or_default(), heat);
        }
        self.values.fill(0);
        self.targets.fill(0);
    }

    fn add_edges(&mut self, node: u32, [first, second]: [[u32; 2]; 2]) {
        let (edges, end) = (self.edges.as_chunks_mut().0, self.edge_ends.at(node));
        edges.put(end, first);
        edges.put(end + 1, second);
        self.edge_ends.put(node, end + 2);
    }
}

/// Half the cotangent at each corner, which is what the triangle adds to the side across from it.
fn conductances([a, b, c]: [u32; 3], points: &[Stored]) -> [u32; 3] {
    let [a, b, c] = [load(points.at(a)), load(points.at(b)), load(points.at(c))];
    let dots = [(b - a).dot_wide(c - a), (c - b).dot_wide(a - b), (a - c).dot_wide(b - c)];
    let (_, double_area) = normal_and_length((b - a).cross_wide(c - a));
    let largest = dots.iter().fold(0, |most, dot| dot.abs().max(most));
    let divisor = (double_area as i64).max(largest / MOST_COTANGENT + 1);
    dots.map(|dot| ratio(dot, 2 * divisor, CONDUCTANCE_BITS) as u32)
}

/// Moves a node's edges down to `kept`, one for each neighbour, and returns where they end. `places`
/// remembers where the last edge to each node went.
fn merge_edges(edges: &mut [[u32; 2]], places: &mut [u32], own: Range<u32>, mut kept: u32) -> u32 {
    let first = kept;
    for listed in own {
        let [neighbour, conductance] = edges.at(listed);
        let place = places.at(neighbour);
        if (first..kept).contains(&place) {
            edges.update(place, |[_, sum]| [neighbour, sum.wrapping_add(conductance)]);
        } else {
            edges.put(kept, [neighbour, conductance]);
            places.put(neighbour, kept);
            kept += 1;
        }
    }
    kept
}

fn normalize(edges: &mut [[u32; 2]], heat: &mut u32) {
    let widened = |word: u32| i64::from(word as i32) << (COEFFICIENT_BITS - CONDUCTANCE_BITS);
    let total: i64 = edges.iter().map(|&[_, conductance]| widened(conductance)).sum();
    let diagonal = (total > 0 && *heat != HELD).then(|| total as u64 + u64::from(*heat));
    let inverse = diagonal.and_then(Reciprocal::of);
    let divided =
        |value| inverse.map(|inverse| saturate(inverse.times_wide(value, COEFFICIENT_BITS)) as u32);
    edges.iter_mut().for_each(|[_, word]| *word = divided(widened(*word)).unwrap_or(0));
    *heat = divided((*heat).into()).unwrap_or(1 << COEFFICIENT_BITS).max(1);
}
