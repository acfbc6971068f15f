//! Weights by diffusion over the surface from the nearest bone beneath each vertex.
//!
//! After I. Baran and J. Popović, "Automatic Rigging and Animation of 3D Characters", 2007. Here the
//! voxels and the normals say what a vertex can see, and a hidden bone is only further away, so no
//! part of any mesh goes without.
//!
//! `controls` finds the joints that deform nothing, `limbs` lays the others' bones, `sources` picks
//! the bones for a node, and `pieces` does so for each loose piece, or makes it rigid.

mod controls;
mod fit;
mod limbs;
mod pieces;
mod seats;
mod sources;

pub(super) use fit::check_fit;
pub(super) use limbs::lay;

use super::ranks;
use super::scratch::{Parts, Plan};
use super::surface::Surface;
use crate::mesh::{FULL_WEIGHT, Influence, MAX_INFLUENCES, Mesh, Strongest};

/// This fraction of a vertex's strongest weight is taken off all of them. Diffusion leaves a trace
/// of each joint everywhere, and a trace of a far joint moves a vertex a long way.
const TRACE_DIVISOR: u32 = 32;

/// Builds the surface, and gives each node its sources, once the bones are laid.
#[inline(never)]
pub(super) fn prepare(plan: &Plan, parts: &mut Parts<'_>, mesh: &Mesh<'_>) {
    let surface = &mut Surface::carve(
        core::mem::take(&mut parts.surface),
        plan.vertex_count,
        plan.triangle_count,
    );
    let node_count = surface.weld(parts.points, mesh.triangles());
    surface.measure(parts.points, mesh.triangles());
    if pieces::find(plan, parts, surface, mesh.triangles(), node_count) {
        seats::find(surface, parts.points, mesh, &plan.grid, node_count);
    }
    pieces::assign(plan, parts, surface, node_count);
    seats::settle(surface, parts.points, node_count);
    surface.join(parts.points, mesh.triangles());
}

/// Ranks one joint at every node that it reaches.
#[inline(never)]
pub(super) fn measure(plan: &Plan, parts: &mut Parts<'_>, joint: u16) {
    let (surface, mut len) =
        (&mut Surface::carve(parts.surface, plan.vertex_count, plan.triangle_count), 0);
    for node in 0..plan.vertex_count as u32 {
        if let Some(target) = sources::target(surface, node, joint) {
            surface.seed(&mut len, node, target);
        }
    }
    if len > 0 {
        len = surface.diffuse(len);
        seats::carry(surface, parts.points, &mut len);
        let per_node = plan.ranks();
        surface.drain(len, |node, weight| {
            ranks::insert_weight(parts.ranks, per_node, node, joint, weight);
        });
    }
}

pub(super) fn influences(ranks: &[u32]) -> [Influence; MAX_INFLUENCES] {
    let trace = ranks::weights(ranks).next().map_or(0, |(_, weight)| weight / TRACE_DIVISOR);
    let mut strongest = Strongest::new(ranks.len());
    for (joint, weight) in ranks::weights(ranks) {
        strongest.offer(joint, weight.saturating_sub(trace));
    }
    strongest.rounded(FULL_WEIGHT)
}
