//! Copying weights from a body to its clothes.
//!
//! Each vertex takes the weights of the nearest place on the body, and holds to them the less firmly
//! the further away that is; the rest is filled in by diffusion over the clothes. After R.
//! Abdrashitov and others, "Robust Skin Weights Transfer via Weight Inpainting", 2023, with no sharp
//! line between the vertices that match and those that do not.

use super::nearest::nearest;
use super::options::{check_max_influences, check_room};
use super::point::{Stored, VOXEL_BITS, grid_around, store, to_grid};
use super::ranks::{self, NO_RANK};
use super::surface::{Surface, WHOLE, heat_for};
use super::words::{Table, take};
use crate::error::{ErrorKind, Result, ensure};
use crate::image::VoxelGrid;
use crate::math::Fx;
use crate::math::kernel::{mul_unsigned, sqrt_estimate};
use crate::mesh::bvh::index::{Tree, build_pick_index, pick_index_len};
use crate::mesh::{FULL_WEIGHT, Influences, InfluencesMut, Mesh, Strongest};

/// No voxels are made. This only sets how finely the clothes are measured and welded.
const RESOLUTION: u32 = 256;
/// By default, clothes are close within the body's size over this: 6 cm on a person.
const CLOSE_DIVISOR: i32 = 32;
/// A node's place on the body is a triangle, and barycentric coordinates of this many bits.
const COORDINATE_BITS: u32 = 12;
/// A bit for each joint there can be.
const JOINT_SET_LEN: usize = (1 << 16) / 32;
/// Weights under this, out of 65535, are within the solver's error.
const LEAST_WEIGHT: u32 = 64;

/// Options for [`copy_weights`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
pub struct CopyWeightsOptions {
    /// The gap from the body at which weights are smoothed over a length as great as the gap. Well
    /// within it they are copied as they are. Default 0, which means 1/32 of the body's longest side.
    pub close_distance: Fx,
    /// The most joints for a vertex, from 1 to 8. Default 4.
    pub max_influences: u32,
}

impl CopyWeightsOptions {
    /// The defaults.
    pub const fn new() -> Self {
        Self { close_distance: Fx::ZERO, max_influences: 4 }
    }
}

impl Default for CopyWeightsOptions {
    fn default() -> Self {
        Self::new()
    }
}

/// The words of scratch that [`copy_weights`] takes.
///
/// # Errors
/// `InvalidOption`; `TooLarge`.
pub fn copy_weights_scratch_len(
    body: &Mesh<'_>,
    mesh: &Mesh<'_>,
    options: &CopyWeightsOptions,
) -> Result<usize> {
    check_max_influences(options.max_influences)?;
    ensure(options.close_distance >= Fx::ZERO, ErrorKind::InvalidOption.of(&c"close_distance"))?;
    let (vertices, triangles) = (mesh.positions().len(), mesh.triangles().len());
    Surface::check_counts(vertices, triangles.max(body.triangles().len()))?;
    let per_vertex = 3 + options.max_influences as usize;
    let index = pick_index_len(body.triangles().len());
    Ok(JOINT_SET_LEN + index + per_vertex * vertices + Surface::len(vertices, triangles))
}

/// Gives `mesh` the weights of the `body` under it, which lies in the same space.
///
/// Where the two are close, a vertex gets the weights of the nearest place on the body. Further
/// away they are filled in smoothly, so that a skirt does not split between the legs.
///
/// # Errors
/// As for [`copy_weights_scratch_len`]; `Empty` if the body has no triangle; `DegenerateMesh` unless
/// two vertices of `mesh` differ; `LengthMismatch`; `TooManyInfluences` if `out` has fewer slots
/// than `max_influences`; `BufferTooSmall`; `WeightSum` with a vertex of the body.
pub fn copy_weights(
    body: &Mesh<'_>,
    weights: &Influences<'_>,
    mesh: &Mesh<'_>,
    options: &CopyWeightsOptions,
    scratch: &mut [u32],
    out: &mut InfluencesMut<'_>,
) -> Result<()> {
    let (len, vertices) = (copy_weights_scratch_len(body, mesh, options)?, mesh.positions().len());
    ensure(!body.triangles().is_empty(), ErrorKind::Empty.of(&c"body"))?;
    let grid = grid_around(mesh, RESOLUTION).ok_or(ErrorKind::DegenerateMesh.of(&c"mesh"))?;
    ensure(weights.len() == body.positions().len(), ErrorKind::LengthMismatch.of(&c"weights"))?;
    check_room(out, vertices, options.max_influences)?;
    let words = &mut scratch.get_mut(..len).ok_or(ErrorKind::BufferTooSmall.of(&c"scratch"))?;
    weights.check(u16::MAX.into())?;

    let per_node = options.max_influences as usize;
    let (used, ranks) = (take(words, JOINT_SET_LEN), take(words, per_node * vertices));
    let index = take(words, pick_index_len(body.triangles().len()));
    let points: &mut [Stored] = take(words, 3 * vertices).as_chunks_mut().0;
    let surface = &mut Surface::carve(words, vertices, mesh.triangles().len());
    build_pick_index(body, index)?;
    let positions = mesh.positions().iter().map(to_grid(grid));
    points.iter_mut().zip(positions).for_each(|(point, position)| *point = store(position));
    let node_count = surface.weld(points, mesh.triangles());
    surface.measure(points, mesh.triangles());
    find_places(surface, &Tree::new(index, body.triangles().len())?, body, mesh, &grid, options);
    surface.join(points, mesh.triangles());

    used.fill(0);
    for &[triangle, ..] in surface.sources.iter().take(node_count as usize) {
        for vertex in body.triangles().at(triangle) {
            for joint in weights.of(vertex as usize).map(|influence| u32::from(influence.joint)) {
                used.update(joint / 32, |bits| bits | 1 << (joint % 32));
            }
        }
    }
    ranks.fill(NO_RANK);
    for joint in
        (0..u16::MAX).filter(|&joint| used.at((joint / 32).into()) >> (joint % 32) & 1 != 0)
    {
        let mut len = 0;
        for node in 0..node_count {
            if let target @ 1.. = weight_at(body, weights, surface.sources.at(node), joint) {
                surface.seed(&mut len, node, target);
            }
        }
        len = surface.diffuse(len);
        surface
            .drain(len, |node, weight| ranks::insert_weight(ranks, per_node, node, joint, weight));
    }
    for (vertex, &node) in surface.node_of.iter().enumerate() {
        write(ranks::of(ranks, per_node, node), vertex, out);
    }
    Ok(())
}

/// Gives each node its place on the body as its sources, and its heat.
#[inline(never)]
fn find_places(
    surface: &mut Surface<'_>,
    tree: &Tree<'_>,
    body: &Mesh<'_>,
    mesh: &Mesh<'_>,
    grid: &VoxelGrid,
    options: &CopyWeightsOptions,
) {
    let size =
        body.bounds().map_or(0, |(low, high)| (high - low).to_bits().into_iter().fold(0, i32::max));
    let close = if options.close_distance == Fx::ZERO {
        size / CLOSE_DIVISOR
    } else {
        options.close_distance.0
    };
    surface.heats.fill(0);
    for (position, &node) in mesh.positions().iter().zip(surface.node_of.iter()) {
        if surface.heats.at(node) == 0
            && let Some(place) = nearest(tree, body, position.into(), u64::MAX - 1, &|_| true)
        {
            let [a, b, _] = place.barycentric.map(|part| part as u32 >> (30 - COORDINATE_BITS));
            surface.sources.put(node, [place.triangle, a, b]);
            // The length smoothed over is 2 × gap² / (gap + close): nothing when tight, and at most
            // twice the gap.
            let sum = u64::from(sqrt_estimate(place.gap_squared)) + close as u64;
            let length = place.gap_squared.checked_div(sum).unwrap_or(0) << (VOXEL_BITS + 1);
            let length = length.checked_div(grid.voxel_size.0 as u64).unwrap_or(0);
            let length = u32::try_from(length).unwrap_or(u32::MAX);
            surface
                .heats
                .put(node, heat_for(surface.values.at(node), mul_unsigned(length, length)));
        }
    }
}

/// A joint's weight at a place on the body, out of [`WHOLE`].
#[inline(never)]
fn weight_at(body: &Mesh<'_>, weights: &Influences<'_>, place: [u32; 3], joint: u16) -> u32 {
    const _: () = assert!(WHOLE == 1 << (16 + COORDINATE_BITS));
    let [triangle, a, b] = place;
    let barycentric = [a, b, (1_u32 << COORDINATE_BITS).saturating_sub(a + b)];
    let part = |(vertex, coordinate): (u32, u32)| {
        let own = weights.of(vertex as usize).filter(|influence| influence.joint == joint);
        coordinate * own.map(|influence| u32::from(influence.weight)).sum::<u32>()
    };
    body.triangles().at(triangle).into_iter().zip(barycentric).map(part).sum()
}

#[inline(never)]
fn write(ranks: &[u32], vertex: usize, out: &mut InfluencesMut<'_>) {
    let mut strongest = Strongest::new(ranks.len());
    for (place, (joint, weight)) in ranks::weights(ranks).enumerate() {
        if place == 0 || weight >= LEAST_WEIGHT {
            strongest.offer(joint, weight);
        }
    }
    out.set(vertex, &strongest.rounded(FULL_WEIGHT));
}
