//! A coarse copy of a fine surface, whose solution is the fine one's first guess.
//!
//! Relaxation carries influence one edge a sweep, and a blend on a dense mesh is hundreds of edges
//! wide. So joined nodes in one small cube become one node of a coarser mesh (J. Rossignac and
//! P. Borrel, 1993), and the fine mesh has only to smooth the steps between those clusters.

use super::diffusion::{IN_REGION, MOST_DECAYS, WARM, WHOLE};
use super::graph::Surface;
use super::laplacian::COEFFICIENT_BITS;
use crate::math::kernel::mul_unsigned;
use crate::mesh::bind::point::Stored;
use crate::mesh::bind::words::{Sets, Table};

/// A cube's side is at most the length over which influence falls by e, over 2 to this power.
const CUBE_SHIFT: u32 = 1;
const NO_CLUSTER: u32 = u32::MAX;
const MOST_AVERAGED: u32 = 1 << 13;
/// The fine surface is relaxed as if influence fell this many times as fast as it does, since only
/// errors as short as a cluster are left; and until those have fallen by e this many times.
const FINE_SPEEDUP: u32 = 3;
const FINE_DECAYS: u32 = 3;

impl Surface<'_> {
    /// Lists each node's edges, and turns the heats into coefficients, at both sizes. It leaves the
    /// surface ready for [`Self::diffuse`].
    pub fn join(&mut self, points: &[Stored], triangles: &[[u32; 3]]) {
        self.cluster(points, triangles);
        self.link(points, triangles.iter().copied());
        self.total_heats();
    }

    /// Solves from `len` seeds, and returns how many nodes the region has grown to.
    pub fn diffuse(&mut self, len: u32) -> u32 {
        let decay = self.decay(len);
        match self.guess(len) {
            Some(len) => self.relax(len, decay * FINE_SPEEDUP, FINE_DECAYS),
            None => self.relax(len, decay, MOST_DECAYS),
        }
    }

    /// Builds the coarse surface, if it is small enough for its room. Its `node_of` gives each fine
    /// node's cluster. It needs the areas and the heats as they are before the nodes are joined.
    #[inline(never)]
    fn cluster(&mut self, points: &[Stored], triangles: &[[u32; 3]]) {
        // The bits of a coordinate that lie within a node's cube.
        let nodes = self.values.iter().zip(self.heats.iter());
        for (bits, (&area, &heat)) in self.region.iter_mut().zip(nodes) {
            let length_squared = (u64::from(area) << COEFFICIENT_BITS).checked_div(heat.into());
            let length_bits = length_squared.and_then(u64::checked_ilog2).unwrap_or(0) / 2;
            *bits = length_bits.saturating_sub(CUBE_SHIFT);
        }
        let cube = |node| {
            let bits = self.region.at(node);
            (bits, points.at(node).map(|coordinate| coordinate.wrapping_shr(bits)))
        };
        let mut sets = Sets::singles(self.targets);
        for triangle in triangles {
            let [a, b, c] = triangle.map(|vertex| self.node_of.at(vertex));
            let [at_a, at_b, at_c] = [cube(a), cube(b), cube(c)];
            for (is_joined, first, second) in
                [(at_a == at_b, a, b), (at_b == at_c, b, c), (at_c == at_a, c, a)]
            {
                if is_joined {
                    sets.unite(first, second);
                }
            }
        }
        sets.flatten();

        let coarse = &mut Surface::carve_coarse(self.coarse, self.node_of.len());
        let fine = triangles.iter().map(|corners| corners.map(|vertex| self.node_of.at(vertex)));
        if !coarse.gather(self.targets, self.heats, points)
            || !coarse.has_room_for(fine.clone().filter_map(|nodes| coarse.corners(&nodes)).count())
        {
            return coarse.node_of.fill(NO_CLUSTER);
        }
        let centers = core::mem::take(&mut coarse.sources);
        coarse.link(centers, fine);
    }

    /// Numbers the clusters, and gives each the sum of its heats and the mean of its points. It says
    /// whether they fit.
    #[inline(never)]
    fn gather(&mut self, lowest: &[u32], heats: &[u32], points: &[Stored]) -> bool {
        self.heats.fill(0);
        self.values.fill(0);
        self.sources.fill([0; 3]);
        let mut count = 0;
        for (node, (&lowest, &heat)) in (0..lowest.len() as u32).zip(lowest.iter().zip(heats)) {
            let cluster = match (heat, lowest == node) {
                (0, _) => NO_CLUSTER,
                (_, true) => count,
                (_, false) => self.node_of.at(lowest),
            };
            count += u32::from(cluster == count);
            self.node_of.put(node, cluster);
            self.heats.update(cluster, |sum| sum.saturating_add(heat));
            // The first nodes place a cluster well enough, and their sum fits.
            if self.values.at(cluster) < MOST_AVERAGED {
                let [x, y, z] = points.at(node);
                self.values.update(cluster, |nodes| nodes + 1);
                self.sources.update(cluster, |[a, b, c]| [a + x, b + y, c + z]);
            }
        }
        for (sum, &nodes) in self.sources.iter_mut().zip(self.values.iter()) {
            *sum = sum.map(|sum| sum.checked_div(nodes).unwrap_or(0));
        }
        count as usize <= self.heats.len()
    }

    /// Once the fine nodes are joined, gives each cluster the sum of their heats as its first source.
    fn total_heats(&mut self) {
        let coarse = Surface::carve_coarse(self.coarse, self.node_of.len());
        coarse.sources.fill([0; 3]);
        for (&cluster, &heat) in coarse.node_of.iter().zip(self.heats.iter()) {
            coarse.sources.update(cluster, |[sum, ..]| [sum.saturating_add(heat), 0, 0]);
        }
    }

    /// Solves the coarse surface for the `len` seeds, and starts the fine one from that. It returns
    /// the length of the region, unless there is no coarse surface.
    #[inline(never)]
    fn guess(&mut self, len: u32) -> Option<u32> {
        let coarse = &mut Surface::carve_coarse(self.coarse, self.node_of.len());
        let mut coarse_len = 0;
        for &node in self.region.iter().take(len as usize) {
            let cluster = coarse.node_of.at(node);
            let heat = mul_unsigned(self.values.at(node), self.heats.at(node));
            let Some(part) = heat.checked_div(coarse.sources.at(cluster)[0].into()) else {
                continue;
            };
            if coarse.targets.at(cluster) == 0 {
                coarse.seed(&mut coarse_len, cluster, 0);
            }
            coarse.values.update(cluster, |sum| sum.saturating_add(part as u32).min(WHOLE));
            coarse.targets.put(cluster, IN_REGION | coarse.values.at(cluster));
        }
        if coarse_len == 0 {
            return None;
        }
        coarse_len = coarse.relax(coarse_len, coarse.decay(coarse_len), MOST_DECAYS);

        let mut len = 0;
        let nodes = self.values.iter_mut().zip(self.targets.iter_mut()).zip(coarse.node_of.iter());
        for (node, ((value, target), &cluster)) in nodes.enumerate() {
            let guess = coarse.values.at(cluster);
            if guess > WARM || *target != 0 {
                (*value, *target) = (guess, *target | IN_REGION);
                self.region.put(len, node as u32);
                len += 1;
            }
        }
        coarse.drain(coarse_len, |_, _| ());
        Some(len)
    }
}
