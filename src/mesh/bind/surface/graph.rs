//! How the surface lies in scratch.

use crate::error::{ErrorKind, Result, ensure};
use crate::mesh::bind::words::{Table, take};
use crate::mesh::bvh::index::pick_index_len;

/// These keep the scratch within 2³² bytes.
const MOST_VERTICES: usize = 1 << 24;
const MOST_TRIANGLES: usize = 1 << 25;

/// Each side of a triangle is an edge both ways, of two words.
const EDGE_WORDS_PER_TRIANGLE: usize = 12;
const WORDS_PER_VERTEX: usize = 9;

/// Each table has room for as many nodes as there are vertices.
pub struct Surface<'a> {
    /// Each vertex's node.
    pub node_of: &'a mut [u32],
    /// Where each node's edges end; they start where the last node's end.
    pub edge_ends: &'a mut [u32],
    /// For each edge, the node that it leads to and that node's Q8.24 coefficient.
    pub edges: &'a mut [u32],
    /// How firmly each node is held to its target, in Q8.24: its heat until the nodes are joined,
    /// and then that as a coefficient.
    pub heats: &'a mut [u32],
    /// Each node's normal once it is measured, and then whatever its targets are worked out from.
    pub sources: &'a mut [[u32; 3]],
    /// Each node's area once it is measured, and then its weight for the joint being solved.
    pub values: &'a mut [u32],
    /// The weight that each node is held to.
    pub targets: &'a mut [u32],
    /// The nodes that the joint being solved has reached.
    pub region: &'a mut [u32],
}

impl<'a> Surface<'a> {
    pub fn check_counts(vertices: usize, triangles: usize) -> Result<()> {
        let fits = vertices <= MOST_VERTICES && triangles <= MOST_TRIANGLES;
        ensure(fits, ErrorKind::TooLarge.of(&c"mesh"))
    }

    /// Until the nodes are joined, the words of the edges can hold a BVH.
    pub fn len(vertices: usize, triangles: usize) -> usize {
        let edges = (EDGE_WORDS_PER_TRIANGLE * triangles).max(pick_index_len(triangles));
        WORDS_PER_VERTEX * vertices + edges
    }

    #[inline(never)]
    pub fn carve(mut words: &'a mut [u32], vertices: usize) -> Self {
        Self {
            node_of: take(&mut words, vertices),
            edge_ends: take(&mut words, vertices),
            heats: take(&mut words, vertices),
            sources: take(&mut words, 3 * vertices).as_chunks_mut().0,
            values: take(&mut words, vertices),
            targets: take(&mut words, vertices),
            region: take(&mut words, vertices),
            edges: words,
        }
    }

    /// The nodes of a triangle, unless two are the same.
    #[inline]
    pub fn corners(&self, &[a, b, c]: &[u32; 3]) -> Option<[u32; 3]> {
        let [a, b, c] = [self.node_of.at(a), self.node_of.at(b), self.node_of.at(c)];
        (a != b && b != c && c != a).then_some([a, b, c])
    }
}

/// A vertex's node, from the words of a surface.
pub fn node_of(words: &[u32], vertex: usize) -> u32 {
    words.at(vertex as u32)
}
