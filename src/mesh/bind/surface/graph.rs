//! How the surface lies in scratch.

use crate::error::{ErrorKind, Result, ensure};
use crate::mesh::bind::words::{Table, take};
use crate::mesh::bvh::index::pick_index_len;

/// These keep the scratch within 2³² bytes.
const MOST_VERTICES: usize = 1 << 24;
const MOST_TRIANGLES: usize = 1 << 24;

/// Each side of a triangle is an edge both ways, of two words.
const EDGE_WORDS_PER_TRIANGLE: usize = 12;
/// Beside the word that gives each vertex its node.
const WORDS_PER_NODE: usize = 8;
/// The coarse surface has room for the fine one's nodes and triangles over this.
const COARSE_DIVISOR: usize = 3;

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
    /// The words of the coarse surface, which itself has none.
    pub(super) coarse: &'a mut [u32],
}

impl<'a> Surface<'a> {
    pub fn check_counts(vertices: usize, triangles: usize) -> Result<()> {
        let fits = vertices <= MOST_VERTICES && triangles <= MOST_TRIANGLES;
        ensure(fits, ErrorKind::TooLarge.of(&c"mesh"))
    }

    pub fn len(vertices: usize, triangles: usize) -> usize {
        let [fine, coarse] = Self::lengths(vertices, triangles);
        fine + coarse
    }

    /// The words of the fine surface and the coarse. Until the nodes are joined, those of the edges
    /// can hold a BVH.
    fn lengths(vertices: usize, triangles: usize) -> [usize; 2] {
        let edges = EDGE_WORDS_PER_TRIANGLE * triangles;
        [
            vertices + WORDS_PER_NODE * vertices + edges.max(pick_index_len(triangles)),
            vertices + WORDS_PER_NODE * (vertices / COARSE_DIVISOR) + edges / COARSE_DIVISOR,
        ]
    }

    #[inline(never)]
    pub fn carve(mut words: &'a mut [u32], vertices: usize, triangles: usize) -> Self {
        let fine = take(&mut words, Self::lengths(vertices, triangles)[0]);
        Self { coarse: words, ..Self::tables(fine, vertices, vertices) }
    }

    /// The coarse surface, whose vertices are the fine one's nodes.
    pub(super) fn carve_coarse(words: &'a mut [u32], vertices: usize) -> Self {
        Self::tables(words, vertices, vertices / COARSE_DIVISOR)
    }

    #[inline(never)]
    fn tables(mut words: &'a mut [u32], vertices: usize, nodes: usize) -> Self {
        Self {
            node_of: take(&mut words, vertices),
            edge_ends: take(&mut words, nodes),
            heats: take(&mut words, nodes),
            sources: take(&mut words, 3 * nodes).as_chunks_mut().0,
            values: take(&mut words, nodes),
            targets: take(&mut words, nodes),
            region: take(&mut words, nodes),
            edges: words,
            coarse: &mut [],
        }
    }

    pub(super) fn has_room_for(&self, triangles: usize) -> bool {
        triangles <= self.edges.len() / EDGE_WORDS_PER_TRIANGLE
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
