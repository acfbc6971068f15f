//! The places where edges are split, so that the triangle on the other side can be split there too.
//!
//! A new vertex is skinned by its own weights. If the neighbour kept its edge whole, the two would
//! part as soon as the mesh is posed. Edges are matched by position, since a mesh may hold
//! several vertices at one place.

use super::pieces::rotated;
use crate::math::Vec3;
use crate::math::kernel::mul_unsigned;
use crate::mesh::{FULL_WEIGHT, Mesh};

/// The splits that one edge keeps: one from each side.
const PER_EDGE: usize = 2;
/// A longer search gives up, which bounds the work. The table is mostly empty.
const MOST_PROBES: usize = 256;

/// An open hash table. An entry is two vertices, the lesser position first, and the second's
/// weight; a weight of 0 marks it free.
pub(super) struct SplitEdges<'a> {
    mesh: Mesh<'a>,
    entries: &'a mut [[u32; 3]],
}

/// An edge, whichever way it runs.
struct Edge {
    vertices: [u32; 2],
    ends: [Option<Vec3>; 2],
    reversed: bool,
}

impl Edge {
    /// A weight along the edge as the table holds it, or back.
    fn oriented(&self, weight: u16) -> u16 {
        if self.reversed { FULL_WEIGHT - weight } else { weight }
    }
}

impl<'a> SplitEdges<'a> {
    pub const fn words(triangle_count: usize) -> usize {
        triangle_count.saturating_add(4).saturating_mul(3)
    }

    pub fn new(mesh: Mesh<'a>, words: &'a mut [u32]) -> Self {
        words.fill(0);
        Self { mesh, entries: words.as_chunks_mut().0 }
    }

    fn ends(&self, vertices: [u32; 2]) -> [Option<Vec3>; 2] {
        vertices.map(|vertex| self.mesh.positions().get(vertex as usize))
    }

    fn edge(&self, triangle: [u32; 3], edge: usize) -> Edge {
        let [from, to, _] = rotated(triangle, edge);
        let [start, end] = self.ends([from, to]);
        if start.map(Vec3::to_bits) < end.map(Vec3::to_bits) {
            Edge { vertices: [from, to], ends: [start, end], reversed: false }
        } else {
            Edge { vertices: [to, from], ends: [end, start], reversed: true }
        }
    }

    /// The weights that the table holds for an edge, 0 for none, and the place for another.
    fn find(&self, edge: &Edge) -> ([u16; PER_EDGE], Option<usize>) {
        let mix =
            |hash: u32, word: i32| (hash.rotate_left(13) ^ word as u32).wrapping_mul(0x9e37_79b1);
        let hash = edge
            .ends
            .iter()
            .flatten()
            .fold(1, |hash, end| end.to_bits().into_iter().fold(hash, mix));
        let len = self.entries.len();
        let mut place = (mul_unsigned(mix(hash, 0), len as u32) >> 32) as usize;
        let mut weights = [0; PER_EDGE];
        for _ in 0..len.min(MOST_PROBES) {
            let Some(&[from, to, weight @ (1..)]) = self.entries.get(place) else {
                return (weights, Some(place));
            };
            if self.ends([from, to]) == edge.ends {
                weights = [weight as u16, weights[0]];
            }
            place = if place + 1 == len { 0 } else { place + 1 };
        }
        (weights, None)
    }

    pub fn insert(&mut self, triangle: [u32; 3], edge: usize, weight: u16) {
        let edge = self.edge(triangle, edge);
        let (weight, (known, free)) = (edge.oriented(weight), self.find(&edge));
        let wanted = known.contains(&0) && !known.contains(&weight);
        if let Some(entry) = free.filter(|_| wanted).and_then(|place| self.entries.get_mut(place)) {
            *entry = [edge.vertices[0], edge.vertices[1], weight.into()];
        }
    }

    /// The splits of a triangle's edge, as weights along it.
    pub fn of(&self, triangle: [u32; 3], edge: usize) -> impl Iterator<Item = u16> + use<> {
        let edge = self.edge(triangle, edge);
        let (known, _) = self.find(&edge);
        known.into_iter().filter(|&weight| weight > 0).map(move |weight| edge.oriented(weight))
    }
}
