//! Voxelising any triangle soup: a thin shell, what it encloses, and parts too fine to have an inside.
//!
//! The shell is the voxels whose three centre lines the surface crosses, after S. Laine, "A
//! Topological Approach to Voxelization", 2013.

use core::array::from_fn;

use super::field::{Field, SKIN, SOLID, Shape};
use super::point::{Stored, VOXEL, VOXEL_BITS, load, samples};
use crate::math::work::{V2, V3};

// While it is voxelised, a cell has a byte for each axis with the signed count of the crossings in
// it, and these on top.
const SHELL: u32 = 1 << 24;
const FINE: u32 = 1 << 25;
/// Counts the axes along which the cell has shell on both sides.
const ENCLOSED: u32 = 1 << 26;
/// Counts the axes along which that shell also winds around it the same way from both sides.
const WOUND: u32 = 1 << 28;
/// Along some axis the cell lies between closed parts, and in none of them.
const BETWEEN: u32 = 1 << 30;
/// The cell has no inside behind it, but stands on skin, as one on a sharp edge does.
const RIDGE: u32 = 1 << 31;

/// Two axes can outvote a hole, and a closed surface needs no consistent winding.
const fn is_inside(cell: u32) -> bool {
    cell & (2 * WOUND) != 0 || cell & (3 * ENCLOSED) == 3 * ENCLOSED
}

/// Leaves each cell with just its [`SOLID`] and [`SKIN`] flags.
#[inline(never)]
pub(super) fn voxelize(field: &mut Field<'_>, points: &[Stored], triangles: &[[u32; 3]]) {
    let (shape, cells) = (field.shape, &mut *field.cells);
    let corners = |triangle: &[u32; 3]| {
        triangle.map(|vertex| points.get(vertex as usize).map_or(V3::ZERO, |&p| load(p)))
    };
    cells.fill(0);
    for triangle in triangles.iter().map(corners) {
        mark_crossings::<0>(shape, cells, triangle);
        mark_crossings::<1>(shape, cells, triangle);
        mark_crossings::<2>(shape, cells, triangle);
    }
    (0..3).for_each(|axis| vote(shape, cells, axis));
    open_gaps(shape, cells);

    points.iter().for_each(|&point| mark_fine(shape, cells, load(point)));
    for [a, b, c] in triangles.iter().map(corners) {
        for edge in [[a, b], [b, c], [c, a]] {
            if (edge[1] - edge[0]).to_array().iter().any(|part| part.abs() >= VOXEL) {
                samples(edge, VOXEL).for_each(|point| mark_fine(shape, cells, point));
            }
        }
    }

    // The flags take the place of a count, so that the votes stay until every cell has read them.
    for index in 0..cells.len() {
        let Some(&cell) = cells.get(index).filter(|&&cell| cell & SHELL != 0) else { continue };
        let backed =
            shape.faces(index).any(|next| cells.get(next).is_some_and(|&next| is_inside(next)));
        if let Some(slot) = cells.get_mut(index) {
            *slot = cell & !SKIN | if backed { SKIN } else { 0 };
        }
    }
    for index in 0..cells.len() {
        let is_bare = |cell: &u32| cell & (SHELL | FINE) != 0 && cell & SKIN == 0;
        let is_skin = |next: usize| cells.get(next).is_some_and(|next| next & SKIN != 0);
        if cells.get(index).is_some_and(is_bare) && shape.around(index).any(is_skin) {
            cells.get_mut(index).into_iter().for_each(|cell| *cell |= RIDGE);
        }
    }
    for cell in cells {
        let solid = *cell & (SHELL | FINE) != 0 || is_inside(*cell);
        *cell = if solid { SOLID | (*cell | *cell >> RIDGE.ilog2()) & SKIN } else { 0 };
    }
}

/// Marks where a triangle crosses the centre lines that run along an axis.
fn mark_crossings<const AXIS: usize>(shape: Shape, cells: &mut [u32], triangle: [V3; 3]) {
    let (across, up) = ((AXIS + 1) % 3, (AXIS + 2) % 3);
    let triangle = triangle.map(V3::to_array);
    let lines = |axis: usize| {
        let [a, b, c] = triangle.map(|corner| corner[axis]);
        (a.min(b).min(c) + VOXEL - 1) >> VOXEL_BITS..(a.max(b).max(c) >> VOXEL_BITS) + 1
    };
    let (columns, rows) = (lines(across), lines(up));
    if columns.is_empty() || rows.is_empty() {
        return;
    }
    let flat = triangle.map(|corner| V2::new(corner[across], corner[up]));
    let area = (flat[1] - flat[0]).cross_wide(flat[2] - flat[0]);
    let facing = area.signum() as i32;
    // Edge i faces corner i, and the inside is on its left.
    let edges: [V2; 3] =
        from_fn(|i| (flat[(i + 2) % 3] - flat[(i + 1) % 3]).map(|part| part * facing));
    // A line through an edge belongs to just one of the two triangles that share it.
    let least = edges.map(|edge| i64::from((edge.y, edge.x) <= (0, 0)));
    for row in rows {
        let mut entered = false;
        for column in columns.clone() {
            let line = V2::new(column * VOXEL, row * VOXEL);
            let shares: [i64; 3] = from_fn(|i| edges[i].cross_wide(line - flat[(i + 1) % 3]));
            if (0..3).any(|i| shares[i] < least[i]) {
                if entered {
                    break;
                }
                continue;
            }
            entered = true;
            let depth: i64 = (0..3).map(|i| shares[i] * i64::from(triangle[i][AXIS])).sum();
            let mut point = [depth.checked_div(area.abs()).unwrap_or(0) as i32; 3];
            (point[across], point[up]) = (line.x, line.y);
            let index = shape.index(V3::new(point[0], point[1], point[2]));
            if let Some(cell) = index.and_then(|index| cells.get_mut(index)) {
                let mut bytes = (*cell | SHELL).to_le_bytes();
                bytes[AXIS] = bytes[AXIS].wrapping_add(facing as u8);
                *cell = u32::from_le_bytes(bytes);
            }
        }
    }
}

/// Adds one axis's votes to the cells between the first and the last shell on each of its lines.
fn vote(shape: Shape, cells: &mut [u32], axis: usize) {
    let (sizes, strides) = (shape.sizes(), shape.strides());
    let (inner, outer) = [(1, 2), (0, 2), (0, 1)][axis % 3];
    let (len, stride) = (sizes[axis % 3], strides[axis % 3]);
    let crossings = |cell: u32| (cell >> (8 * axis)) as u8;
    for far in 0..sizes[outer % 3] {
        for near in 0..sizes[inner % 3] {
            let start = far * strides[outer % 3] + near * strides[inner % 3];
            let (mut first, mut last, mut total) = (len, 0, 0_u8);
            let mut meets_inside = false;
            for step in 0..len {
                if let Some(&cell) =
                    cells.get(start + step * stride).filter(|&&cell| cell & SHELL != 0)
                {
                    (first, last, total) =
                        (first.min(step), step, total.wrapping_add(crossings(cell)));
                } else {
                    meets_inside |= total & 1 != 0;
                }
            }
            let mut winding = 0_u8;
            for step in first..last {
                let Some(cell) = cells.get_mut(start + step * stride) else { break };
                if *cell & SHELL != 0 {
                    winding = winding.wrapping_add(crossings(*cell));
                } else {
                    let agree =
                        i32::from(winding as i8) * i32::from(winding.wrapping_sub(total) as i8) > 0;
                    *cell += ENCLOSED + if agree { WOUND } else { 0 };
                    *cell |= if meets_inside && (winding | total) & 1 == 0 { BETWEEN } else { 0 };
                }
            }
        }
    }
}

/// A gap that lies aslant has shell on both sides along every axis, as a hollow does. Unlike a
/// hollow it leads outside, and from there it is emptied again.
fn open_gaps(shape: Shape, cells: &mut [u32]) {
    /// Passes run forwards and backwards in turn, so each can follow a gap round one more bend.
    const MOST_PASSES: usize = 16;
    let is_gap = |cell: &u32| cell & (BETWEEN | (2 * WOUND)) == BETWEEN && is_inside(*cell);
    let is_outside = |cell: &u32| cell & SHELL == 0 && !is_inside(*cell);
    let mut gaps = 0..cells.len();
    for pass in 0..MOST_PASSES {
        let (mut opened, mut left) = (false, cells.len()..0);
        for step in gaps.clone() {
            let index = if pass % 2 == 0 { step } else { gaps.end - 1 - (step - gaps.start) };
            if !cells.get(index).is_some_and(is_gap) {
                continue;
            }
            let opens = shape.around(index).any(|next| cells.get(next).is_some_and(is_outside));
            match cells.get_mut(index).filter(|_| opens) {
                Some(cell) => (*cell, opened) = (*cell - ENCLOSED, true),
                None => left = left.start.min(index)..left.end.max(index + 1),
            }
        }
        gaps = if opened { left } else { 0..0 };
    }
}

/// Keeps a wire or a claw in one piece. Beside an inside there is no need, and gaps stay open.
#[inline]
fn mark_fine(shape: Shape, cells: &mut [u32], point: V3) {
    let Some(index) = shape.index(point) else { return };
    let inside = |index: usize| cells.get(index).is_some_and(|&cell| is_inside(cell));
    let known = cells.get(index).is_none_or(|&cell| cell & (SHELL | FINE) != 0);
    if !known
        && !shape.around(index).any(inside)
        && let Some(cell) = cells.get_mut(index)
    {
        *cell |= FINE;
    }
}
