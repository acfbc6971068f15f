//! One joint's weights over the surface, by successive over-relaxation (D. Young, 1950).
//!
//! Only the region where the weight matters is solved. It starts as the nodes that have a target,
//! and grows while its rim is warm, so a finger's joint costs what the finger does.

use super::graph::Surface;
use super::laplacian::COEFFICIENT_BITS;
use crate::math::kernel::{mul, sqrt_estimate};
use crate::mesh::bind::words::Table;

/// A weight of 1.
pub const WHOLE: u32 = 1 << 28;

// Flags above a node's target.
pub(super) const IN_REGION: u32 = 1 << 31;
/// Its neighbours are in the region too.
const INNER: u32 = 1 << 30;
const TARGET: u32 = INNER - 1;

/// The region grows past a node whose weight is above this.
pub(super) const WARM: u32 = WHOLE >> 8;
/// The solver stops about this far from the solution.
const TOLERANCE: u32 = WHOLE >> 9;

/// A relaxation factor of 1, and of anything else in these units.
const UNIT: u32 = 1 << 12;
/// This bounds the sweeps on a mesh whose blends are thousands of edges wide.
const LEAST_DECAY: u32 = UNIT / 256;
/// The error has fallen by e this many times when the solver gives up.
pub(super) const MOST_DECAYS: u32 = 12;
/// Over-relaxation leaves a ripple from node to node, which plain sweeps remove.
const SMOOTHING_SWEEPS: u32 = 2;

impl Surface<'_> {
    /// Adds a node and its target to a region of `len` nodes.
    #[inline]
    pub fn seed(&mut self, len: &mut u32, node: u32, target: u32) {
        self.region.put(*len, node);
        self.targets.put(node, IN_REGION | target);
        self.values.put(node, target);
        *len += 1;
    }

    /// Relaxes a region of `len` nodes until it settles, or for as long as its error should take to
    /// fall by e `decays` times. It returns how many nodes the region has grown to.
    #[inline(never)]
    pub(super) fn relax(&mut self, mut len: u32, decay: u32, decays: u32) -> u32 {
        let decay = decay.min(UNIT);
        let factor = (2 * UNIT * UNIT).checked_div(UNIT + decay).unwrap_or(UNIT);
        for _ in 0..(decays * UNIT).checked_div(decay).unwrap_or(0) {
            if self.sweep(&mut len, factor) <= TOLERANCE / UNIT * decay {
                break;
            }
        }
        for _ in 0..SMOOTHING_SWEEPS {
            self.sweep(&mut len, UNIT);
        }
        len
    }

    /// Visits each node of the region whose weight is not 0, and clears it for the next joint.
    /// The weight is out of 65535, and is at least 1 wherever there was a target.
    #[inline]
    pub fn drain(&mut self, len: u32, mut visit: impl FnMut(u32, u16)) {
        for &node in self.region.iter().take(len as usize) {
            let least = u32::from(self.targets.at(node) & TARGET != 0);
            let weight = (self.values.at(node).min(WHOLE - 1) / (WHOLE >> 16)).max(least);
            if weight > 0 {
                visit(node, weight as u16);
            }
            self.values.put(node, 0);
            self.targets.put(node, 0);
        }
    }

    /// The fraction by which a weight falls along one edge, about the seeds. It sets both the best
    /// relaxation factor and how fast the error falls.
    #[expect(clippy::manual_clamp, reason = "`clamp` can panic where it is not inlined")]
    pub(super) fn decay(&self, len: u32) -> u32 {
        let roots = self.region.iter().take(len as usize);
        let sum: u64 =
            roots.map(|&node| u64::from(sqrt_estimate(self.heats.at(node).into()))).sum();
        (sum.checked_div(len.into()).unwrap_or(0) as u32).max(LEAST_DECAY).min(UNIT)
    }

    /// Relaxes every node of the region, and returns the largest change.
    #[inline(never)]
    fn sweep(&mut self, len: &mut u32, factor: u32) -> u32 {
        let (edges, mut largest, mut place) = (self.edges.as_chunks::<2>().0, 0, 0);
        while let Some(&node) = self.region.get(place).filter(|_| place < *len as usize) {
            place += 1;
            let own = self.edge_ends.at(node.wrapping_sub(1))..self.edge_ends.at(node);
            let own = edges.get(own.start as usize..own.end as usize).unwrap_or_default();
            let (before, target) = (self.values.at(node), self.targets.at(node));
            let rise_to = |weight: u32| weight.wrapping_sub(before) as i32;
            let mut residual = mul(self.heats.at(node) as i32, rise_to(target & TARGET));
            for &[neighbour, coefficient] in own {
                let flow = mul(coefficient as i32, rise_to(self.values.at(neighbour)));
                residual = residual.wrapping_add(flow);
            }
            let step = (residual >> COEFFICIENT_BITS) * i64::from(factor) / i64::from(UNIT);
            let after = (i64::from(before) + step).clamp(0, WHOLE as i64) as u32;
            self.values.put(node, after);
            largest = after.abs_diff(before).max(largest);

            if after > WARM && target & INNER == 0 {
                self.targets.put(node, target | INNER);
                for &[neighbour, _] in own {
                    if let Some(flags @ 0) = self.targets.get_mut(neighbour as usize) {
                        *flags = IN_REGION;
                        self.region.put(*len, neighbour);
                        *len += 1;
                    }
                }
            }
        }
        largest
    }
}
