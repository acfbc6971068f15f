//! Welding vertices into nodes, and each node's area and normal.

use super::graph::Surface;
use crate::math::kernel::ONE;
use crate::math::work::V3;
use crate::mesh::bind::point::{Stored, VOXEL, load, store};
use crate::mesh::bind::words::{Sets, Table};
use crate::mesh::sort::sort_by_key;
use crate::mesh::weld::weld;

/// Nodes on open borders are joined where they fall in one cube of this side. Of four grids of
/// cubes, each a quarter of a side further along every axis, one holds any two nodes that are
/// within that quarter.
const CRACK_CUBE: u32 = VOXEL as u32 / 8;
const CRACK_GRIDS: u32 = 4;

/// The bits dropped from a face's normal, so that those around a node can be added.
const NORMAL_SHIFT: u32 = 18;

impl Surface<'_> {
    /// Turns the vertices in `points` into nodes, in an order that depends only on where they lie,
    /// and returns how many there are.
    #[inline(never)]
    pub fn weld(&mut self, points: &mut [Stored], triangles: &[[u32; 3]]) -> u32 {
        let count = weld(|vertex| sort_key(points.at(vertex)), self.region, self.node_of);
        for (point, &vertex) in self.sources.iter_mut().zip(self.region.iter()).take(count) {
            *point = points.at(vertex);
        }
        points.iter_mut().zip(self.sources.iter()).for_each(|(point, node)| *point = *node);
        self.close_cracks(points.get_mut(..count).unwrap_or_default(), triangles)
    }

    /// Joins seams whose two sides were rounded differently, which would otherwise tear open.
    #[inline(never)]
    fn close_cracks(&mut self, points: &mut [Stored], triangles: &[[u32; 3]]) -> u32 {
        self.mark_borders(triangles);
        let (nodes, mut sets) = (0..points.len() as u32, Sets::singles(self.targets));
        for grid in 0..CRACK_GRIDS {
            let shift = grid * CRACK_CUBE / CRACK_GRIDS;
            let cube = |node| sort_key(points.at(node).map(|at| (at + shift) / CRACK_CUBE));
            let mut count = 0;
            // Only one node of each set goes on, so that a dense border does not shrink to a point.
            for node in nodes.clone() {
                if self.edge_ends.at(node) != 0 && sets.lowest(node) == node {
                    self.region.put(count, node);
                    count += 1;
                }
            }
            let border = self.region.get_mut(..count as usize).unwrap_or_default();
            sort_by_key(border, cube);
            for (&node, &next) in border.iter().zip(border.iter().skip(1)) {
                if cube(node) == cube(next) {
                    sets.unite(node, next);
                }
            }
        }

        let mut count = 0;
        for node in nodes {
            let lowest = sets.lowest(node);
            self.region.put(node, if lowest == node { count } else { self.region.at(lowest) });
            if lowest == node {
                points.put(count, points.at(node));
                count += 1;
            }
        }
        self.node_of.iter_mut().for_each(|node| *node = self.region.at(*node));
        count
    }

    /// Leaves `edge_ends` at 0 for a node that is on no open border, and `heats` at 0 if its triangles
    /// also wind one way. Around such a node each neighbour comes once before it and once after it.
    #[inline(never)]
    fn mark_borders(&mut self, triangles: &[[u32; 3]]) {
        self.edge_ends.fill(0);
        self.heats.fill(0);
        for triangle in triangles {
            let Some(corners @ [a, b, c]) = self.corners(triangle) else { continue };
            let [x, y, z] = corners.map(scramble);
            for (node, next, last) in [(a, y, z), (b, z, x), (c, x, y)] {
                self.edge_ends.update(node, |odd| odd ^ next ^ last);
                self.heats.update(node, |sum| sum.wrapping_add(next).wrapping_sub(last));
            }
        }
    }

    /// Gives each node a third of the area of its triangles, and the mean of their normals unless
    /// they wind both ways.
    #[inline(never)]
    pub fn measure(&mut self, points: &[Stored], triangles: &[[u32; 3]]) {
        self.values.fill(0);
        self.sources.fill([0; 3]);
        for triangle in triangles {
            let Some(corners @ [a, b, c]) = self.corners(triangle) else { continue };
            let [a, b, c] = [load(points.at(a)), load(points.at(b)), load(points.at(c))];
            let (normal, double_area) = normal_and_length((b - a).cross_wide(c - a));
            let third = u32::try_from(double_area / 6).unwrap_or(u32::MAX);
            // Division rounds towards 0, so the two faces of a double-sided card cancel.
            let [x, y, z] = store(normal.map(|part| part / (1 << NORMAL_SHIFT)));
            for node in corners {
                self.values.update(node, |area| area.saturating_add(third));
                self.sources.update(node, |[sum_x, sum_y, sum_z]| {
                    [sum_x.wrapping_add(x), sum_y.wrapping_add(y), sum_z.wrapping_add(z)]
                });
            }
        }
        self.mark_borders(triangles);
        let marks = self.edge_ends.iter().zip(self.heats.iter());
        for (normal, (&border, &winding)) in self.sources.iter_mut().zip(marks) {
            if border == 0 && winding != 0 {
                *normal = [0; 3];
            }
        }
    }

    /// A measured node's normal, unless its triangles' cancel.
    pub fn normal(&self, node: u32) -> Option<V3> {
        let sum = load(self.sources.at(node));
        sum.direction().filter(|_| sum.extent() > (ONE >> NORMAL_SHIFT) as u32 / 8)
    }
}

/// The direction and the length of an exact cross product of offsets in a grid.
pub(super) fn normal_and_length(cross: [i64; 3]) -> (V3, u64) {
    let size = cross.iter().fold(0, |bits, part| bits | part.unsigned_abs());
    let shift = (u64::BITS - size.leading_zeros()).saturating_sub(30);
    let [x, y, z] = cross.map(|part| (part >> shift) as i32);
    let (normal, length) = V3::new(x, y, z).split().unwrap_or_default();
    (normal, u64::from(length) << shift)
}

/// A vertex's coordinates in its own grid are positive, and take 18 bits.
fn sort_key([x, y, z]: Stored) -> u64 {
    u64::from(x) << 40 | u64::from(y) << 20 | u64::from(z)
}

/// Spreads a node's number over a word, so that only equal ones are likely to cancel.
fn scramble(node: u32) -> u32 {
    let spread = (node + 1).wrapping_mul(0x9e37_79b9);
    (spread ^ spread >> 15).wrapping_mul(0x85eb_ca6b)
}
