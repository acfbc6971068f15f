//! Voxelising any triangle soup: a thin shell, what it encloses, and parts too fine to have an inside.
//!
//! The shell is the voxels whose three centre lines the surface crosses, after S. Laine, "A
//! Topological Approach to Voxelization", 2013.

use core::array::from_fn;
use core::ops::Range;

use super::field::{Field, RUN, SKIN, SOLID, Shape, has_any};
use super::point::{Stored, VOXEL, VOXEL_BITS, center, load, samples};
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

/// The stretch of a line of cells from its first shell to its last. The line's first cell, which is
/// on the border and has no crossings to count, keeps it in place of them.
struct Stretch(Range<usize>);

impl Stretch {
    const fn of(head: u32) -> Self {
        Self((head >> 2 & 0x3ff) as usize..(head >> 12 & 0x3ff) as usize)
    }

    /// The first cell of a line that also has shell at `step`.
    fn with(self, step: usize) -> u32 {
        let start = if self.0.is_empty() { step } else { self.0.start.min(step) };
        (start << 2 | self.0.end.max(step + 1) << 12) as u32
    }
}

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
    for_each_flagged(cells, SHELL, |cells, index, cell| {
        let backed =
            shape.faces(index).any(|next| cells.get(next).is_some_and(|&next| is_inside(next)));
        cell & !SKIN | if backed { SKIN } else { 0 }
    });
    for_each_flagged(cells, SHELL | FINE, |cells, index, cell| {
        let is_skin = |next: usize| cells.get(next).is_some_and(|next| next & SKIN != 0);
        cell | if cell & SKIN == 0 && shape.around(index).any(is_skin) { RIDGE } else { 0 }
    });
    for cell in cells {
        let solid = *cell & (SHELL | FINE) != 0 || is_inside(*cell);
        *cell = if solid { SOLID | (*cell | *cell >> RIDGE.ilog2()) & SKIN } else { 0 };
    }
}

/// Replaces each cell that has one of the flags, given all cells, its index and itself.
#[inline]
fn for_each_flagged(cells: &mut [u32], flags: u32, replace: impl Fn(&[u32], usize, u32) -> u32) {
    for start in (0..cells.len()).step_by(RUN) {
        if !has_any(cells.get(start..).unwrap_or_default(), flags) {
            continue;
        }
        for index in start..start + RUN {
            let cell = cells.get(index).filter(|&cell| cell & flags != 0);
            if let (Some(new), Some(cell)) =
                (cell.map(|&cell| replace(cells, index, cell)), cells.get_mut(index))
            {
                *cell = new;
            }
        }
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
            let barycentric: [i64; 3] = from_fn(|i| edges[i].cross_wide(line - flat[(i + 1) % 3]));
            if (0..3).any(|i| barycentric[i] < least[i]) {
                if entered {
                    break;
                }
                continue;
            }
            entered = true;
            let depth: i64 = (0..3).map(|i| barycentric[i] * i64::from(triangle[i][AXIS])).sum();
            let mut point = [depth.checked_div(area.abs()).unwrap_or(0) as i32; 3];
            (point[across], point[up]) = (line.x, line.y);
            mark_shell(shape, cells, V3::new(point[0], point[1], point[2]), AXIS, facing);
        }
    }
}

/// Counts a crossing along an axis in the cell that holds a point.
#[inline]
fn mark_shell(shape: Shape, cells: &mut [u32], point: V3, axis: usize, facing: i32) {
    let Some(index) = shape.index(point) else { return };
    if let Some(cell) = cells.get_mut(index) {
        let count = 0xff << (8 * axis);
        *cell = *cell & !count | cell.wrapping_add((facing << (8 * axis)) as u32) & count | SHELL;
    }
    for (coordinate, stride) in center(point).to_array().into_iter().zip(shape.strides()) {
        let step = (coordinate >> VOXEL_BITS) as usize;
        if let Some(head) = cells.get_mut(index - step * stride) {
            *head = Stretch::of(*head).with(step);
        }
    }
}

/// Adds one axis's votes to the cells between the first and the last shell on each of its lines.
fn vote(shape: Shape, cells: &mut [u32], axis: usize) {
    let (sizes, strides) = (shape.sizes(), shape.strides());
    let (inner, outer) = [(1, 2), (0, 2), (0, 1)][axis % 3];
    let stride = strides[axis % 3];
    let crossings = |cell: u32| (cell >> (8 * axis)) as u8;
    for far in 1..sizes[outer % 3] {
        for near in 1..sizes[inner % 3] {
            let start = far * strides[outer % 3] + near * strides[inner % 3];
            let Stretch(steps) = Stretch::of(cells.get(start).copied().unwrap_or(0));
            let (mut total, mut meets_inside) = (0_u8, false);
            for &cell in steps.clone().filter_map(|step| cells.get(start + step * stride)) {
                total = total.wrapping_add(crossings(cell));
                meets_inside |= cell & SHELL == 0 && total & 1 != 0;
            }
            let mut winding = 0_u8;
            for step in steps {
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
