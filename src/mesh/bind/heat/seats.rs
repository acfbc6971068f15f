//! Small loose pieces, which take the weights of the place that they sit on: their *seat*.
//!
//! A seated piece shrinks to its lowest node, which has no edges and no sources. That node's point
//! gives way to the three nodes around the seat, each with its barycentric coordinate.

use crate::image::VoxelGrid;
use crate::math::kernel::{ONE, mul_unsigned, saturate};
use crate::math::work::V3;
use crate::mesh::Mesh;
use crate::mesh::bind::nearest::{Nearest, nearest};
use crate::mesh::bind::point::{Stored, VOXEL_BITS, from_grid, load};
use crate::mesh::bind::surface::{Surface, WHOLE};
use crate::mesh::bind::words::Table;
use crate::mesh::bvh::index::{Tree, build_pick_index};

/// A piece's kind is 0 if others can sit on it. A small one has its depth instead: how far its
/// middle is from the nearest bone. Once it has a seat, it has this.
const SEATED: u32 = u32::MAX;
/// The kind of a piece that neither sits nor is sat on.
const APART: u32 = SEATED - 1;

/// The seat is looked for from at most this many of a piece's nodes.
const MOST_PROBES: usize = 16;
/// Of places that a piece touches, the one nearest its middle wins: a probe's squared distance
/// from the middle, over this, is added to its squared gap.
const OFF_CENTER_DIVISOR: u64 = 16;

/// A seat's word is a node, over a barycentric coordinate of this many bits.
const COORDINATE_BITS: u32 = 8;
const WHOLE_COORDINATE: u32 = (1 << COORDINATE_BITS) - 1;

/// The nodes of a piece, from each node's link to the next.
pub(super) fn nodes_of(links: &[u32], piece: u32) -> impl Iterator<Item = u32> + Clone {
    core::iter::successors(Some(piece), |&node| Some(links.at(node)).filter(|&next| next > node))
}

/// Asks for a seat for a piece.
pub(super) fn want(surface: &mut Surface<'_>, piece: u32, depth: u32) {
    surface.edge_ends.put(piece, depth);
}

/// Keeps other pieces from sitting on a piece.
pub(super) fn keep_apart(surface: &mut Surface<'_>, piece: u32) {
    surface.edge_ends.put(piece, APART);
}

pub(super) fn is_seated(surface: &Surface<'_>, piece: u32) -> bool {
    surface.edge_ends.at(piece) == SEATED
}

/// Seats each small piece that is nearer to a large one than to any bone.
#[inline(never)]
pub(super) fn find(
    surface: &mut Surface<'_>,
    points: &mut [Stored],
    mesh: &Mesh<'_>,
    grid: &VoxelGrid,
    node_count: u32,
) {
    let has_large = (0..node_count).any(|node| surface.edge_ends.at(surface.targets.at(node)) == 0);
    if !has_large || build_pick_index(mesh, surface.edges).is_err() {
        return;
    }
    for piece in (0..node_count).filter(|&piece| surface.targets.at(piece) == piece) {
        if (1..APART).contains(&surface.edge_ends.at(piece))
            && let Some(seat) = seat_of(surface, points, mesh, grid, piece)
        {
            points.put(piece, seat);
            surface.edge_ends.put(piece, SEATED);
        }
    }
}

#[inline(never)]
fn seat_of(
    surface: &Surface<'_>,
    points: &[Stored],
    mesh: &Mesh<'_>,
    grid: &VoxelGrid,
    piece: u32,
) -> Option<Stored> {
    let tree = Tree::new(surface.edges, mesh.triangles().len()).ok()?;
    let is_large = |triangle: usize| {
        let node = surface.node_of.at(mesh.triangles().at(triangle as u32)[0]);
        surface.edge_ends.at(surface.targets.at(node)) == 0
    };
    let (center, stride) = middle(surface, points, grid, piece);
    let depth = mul_unsigned(surface.edge_ends.at(piece), grid.voxel_size.0 as u32) >> VOXEL_BITS;
    let depth = saturate(depth as i64) as u32;
    let (mut limit, mut best) = (mul_unsigned(depth, depth), None);
    let (mut probe, mut nodes) = (center, nodes_of(surface.region, piece));
    loop {
        let off_center = (probe - center).length_squared() / OFF_CENTER_DIVISOR;
        if let Some(most) = limit.checked_sub(off_center)
            && let Some(found) = nearest(&tree, mesh, probe, most, &is_large)
        {
            (limit, best) = (found.gap_squared + off_center, Some(seat_at(surface, mesh, &found)));
        }
        let Some(node) = nodes.nth(stride - 1) else { return best };
        probe = from_grid(grid, load(points.at(node)));
    }
}

/// The middle of a piece in the mesh's space, and how many of its nodes go to each probe.
#[inline(never)]
fn middle(surface: &Surface<'_>, points: &[Stored], grid: &VoxelGrid, piece: u32) -> (V3, usize) {
    let nodes = nodes_of(surface.region, piece);
    let stride = nodes.clone().count().div_ceil(MOST_PROBES).max(1);
    let probes = nodes.step_by(stride).map(|node| load(points.at(node)));
    let (sum, count) = probes.fold((V3::ZERO, 0), |(sum, count), at| (sum + at, count + 1));
    (from_grid(grid, sum.scaled(ONE.checked_div(count).unwrap_or(0))), stride)
}

#[inline(never)]
fn seat_at(surface: &Surface<'_>, mesh: &Mesh<'_>, place: &Nearest) -> Stored {
    let [a, b, _] =
        place.barycentric.map(|part| (mul_unsigned(part as u32, WHOLE_COORDINATE) >> 30) as u32);
    let corners = mesh.triangles().at(place.triangle);
    let [first, second, third] =
        corners.map(|vertex| surface.node_of.at(vertex) << COORDINATE_BITS);
    [first | a, second | b, third | WHOLE_COORDINATE.saturating_sub(a + b)]
}

/// Shrinks each seated piece to one node, and leaves a seat at no other node that lacks sources.
#[inline(never)]
pub(super) fn settle(surface: &mut Surface<'_>, points: &mut [Stored], node_count: u32) {
    for vertex in 0..surface.node_of.len() as u32 {
        let piece = surface.targets.at(surface.node_of.at(vertex));
        if is_seated(surface, piece) {
            surface.node_of.put(vertex, piece);
        }
    }
    for node in 0..surface.node_of.len() as u32 {
        let piece = surface.targets.at(node);
        if node >= node_count || is_seated(surface, piece) {
            surface.sources.put(node, [0; 3]);
            if node >= node_count || node != piece {
                points.put(node, [0; 3]);
            }
        }
    }
}

/// Adds to a solved region of `len` nodes the seated pieces that it carries.
#[inline(never)]
pub(super) fn carry(surface: &mut Surface<'_>, points: &[Stored], len: &mut u32) {
    for (node, seat) in points.iter().enumerate() {
        if *seat == [0; 3] || surface.sources.at(node as u32) != [0; 3] {
            continue;
        }
        let part = |&word: &u32| {
            let weight = surface.values.at(word >> COORDINATE_BITS).min(WHOLE);
            weight / WHOLE_COORDINATE * (word & WHOLE_COORDINATE)
        };
        if let weight @ 1.. = seat.iter().map(part).sum() {
            surface.seed(len, node as u32, weight);
        }
    }
}
