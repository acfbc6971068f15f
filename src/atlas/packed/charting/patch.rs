//! A working copy of one or two charts, relaxed as rigidly as possible (Liu and others, 2008).
//!
//! Each step fits a rotation to each triangle, and moves each vertex towards where its triangles
//! would put it: a Jacobi step with momentum, in place of the paper's linear solve.

use super::overlap::Flat;
use crate::atlas::packed::charts::Charts;
use crate::atlas::packed::plane::{Bounds, rotated};
use crate::atlas::packed::table::{NONE, Record, Table, Wide, record};
use crate::atlas::stretch::{Shape, UNSTRETCHED, twice_area};
use crate::math::kernel::{ONE, Reciprocal, mul, shrink_pair};
use crate::math::work::V2;

/// Larger charts are left as they were projected: so many steps would cost more than they gain.
pub(super) const MOST_TRIANGLES: u32 = 4096;
/// No coordinate strays farther, so that the products of differences fit.
const FARTHEST: i64 = 1 << 28;

/// An edge's weight is the cotangent of the angle across from it, in these bits, and these limits.
const WEIGHT_BITS: i32 = 7;
const LEAST_WEIGHT: i64 = 1 << (WEIGHT_BITS - 3);
const MOST_WEIGHT: i64 = 1 << (WEIGHT_BITS + 4);
/// The sixteenths of its last move that a vertex makes again.
const MOMENTUM: i64 = 11;

/// A triangle is strained outside this range of stretch, and ruined outside the second.
const UNSTRAINED: [i32; 2] = [UNSTRETCHED / 100 * 88, UNSTRETCHED / 100 * 120];
const UNRUINED: [i32; 2] = [UNSTRETCHED / 100 * 45, UNSTRETCHED * 2];

record! {
    struct Triangle {
        vertices: [u32; 3],
        /// A bit for each edge on the border.
        borders: u32,
    }
}

record! {
    /// What a triangle that may move is pulled towards.
    struct Rest {
        shape: Shape,
        weights: [i32; 3],
    }
}

record! {
    struct Motion {
        velocity: V2,
        /// The sum of its edges' weights, and then that sum's Q2.30 inverse; 0 if it is pinned.
        mobility: i32,
        /// The surface's vertex.
        welded: u32,
    }
}

record! {
    struct Force {
        x: Wide,
        y: Wide,
    }
}

/// How the triangles that may move are stretched.
#[derive(Clone, Copy, Default)]
pub(super) struct Distortion {
    pub area: i64,
    pub strained_area: i64,
    pub ruined_count: u32,
    pub is_flipped: bool,
}

pub(super) struct Patch<'a> {
    triangles: Table<'a, Triangle>,
    rests: Table<'a, Rest>,
    positions: Table<'a, V2>,
    motions: Table<'a, Motion>,
    forces: Table<'a, Force>,
    /// The patch's vertex for each of the surface's, or `NONE`.
    local: Table<'a, u32>,
    triangle_count: u32,
    vertex_count: u32,
    /// The first so many triangles, and the vertices that they use, may move.
    free_triangles: u32,
    free_vertices: u32,
}

impl<'a> Patch<'a> {
    pub const fn capacity(triangles: u64) -> u64 {
        if triangles < MOST_TRIANGLES as u64 { triangles } else { MOST_TRIANGLES as u64 }
    }

    pub const fn words(vertices: u64, triangles: u64) -> u64 {
        let each = Triangle::WORDS + Rest::WORDS + V2::WORDS + Motion::WORDS + Force::WORDS;
        vertices + each as u64 * (Self::capacity(triangles) + 2)
    }

    pub fn take(scratch: &mut &'a mut [u32], vertices: u32, triangles: u32) -> Self {
        // Triangles that are connected across edges have at most two vertices more.
        let capacity = Self::capacity(triangles.into()) as u32 + 2;
        Self {
            triangles: Table::take(scratch, capacity),
            rests: Table::take(scratch, capacity),
            positions: Table::take(scratch, capacity),
            motions: Table::take(scratch, capacity),
            forces: Table::take(scratch, capacity),
            local: Table::filled(scratch, vertices, NONE),
            triangle_count: 0,
            vertex_count: 0,
            free_triangles: 0,
            free_vertices: 0,
        }
    }

    /// Copies the first `count` members, which make up the charts `parts`, of which the first
    /// `free` may move. `place` gives the corners of each member, and the last to have a vertex
    /// says where it starts.
    #[inline(never)]
    pub fn load(
        &mut self,
        charts: &Charts<'_>,
        parts: [u32; 2],
        [free, count]: [u32; 2],
        place: &dyn Fn(u32) -> [V2; 3],
    ) {
        (0..self.vertex_count).for_each(|old| self.local.set(self.motions.get(old).welded, NONE));
        (self.triangle_count, self.free_triangles, self.vertex_count) = (count, free, 0);
        for index in 0..count {
            let triangle = charts.members.get(index);
            let vertices = charts.surface.vertices(triangle).map(|welded| self.vertex_for(welded));
            let [a, b, c] = charts.around(triangle).map(|chart| u32::from(!parts.contains(&chart)));
            self.triangles.set(index, Triangle { vertices, borders: a | b << 1 | c << 2 });
            for (vertex, corner) in vertices.into_iter().zip(place(index)) {
                self.positions.set(vertex, within_reach(corner.x.into(), corner.y.into()));
            }
            if index < free {
                self.load_rest(index, vertices, Shape::of(charts.surface.edges(triangle)));
                self.free_vertices = self.vertex_count;
            } else {
                for vertex in vertices {
                    self.motions.update(vertex, |motion| motion.mobility = 0);
                }
            }
        }
        for vertex in 0..self.free_vertices {
            self.motions.update(vertex, |motion| {
                motion.mobility = ONE.checked_div(motion.mobility).unwrap_or(0);
            });
        }
    }

    fn vertex_for(&mut self, welded: u32) -> u32 {
        if self.local.get(welded) == NONE {
            self.local.set(welded, self.vertex_count);
            self.motions.set(self.vertex_count, Motion { welded, ..Motion::default() });
            self.forces.set(self.vertex_count, Force::default());
            self.vertex_count += 1;
        }
        self.local.get(welded)
    }

    fn load_rest(&mut self, index: u32, vertices: [u32; 3], shape: Shape) {
        let [ab, bc, ca] = edges_of([V2::ZERO, V2::new(shape.base, 0), shape.apex]);
        let over_area = Reciprocal::of(mul(shape.base, shape.apex.y).unsigned_abs());
        let weight = |before: V2, after: V2| {
            let cotangent =
                over_area.map_or(0, |over| over.times_wide(-before.dot_wide(after), WEIGHT_BITS));
            cotangent.clamp(LEAST_WEIGHT, MOST_WEIGHT) as i32
        };
        let weights @ [ab, bc, ca] = [weight(bc, ca), weight(ca, ab), weight(ab, bc)];
        self.rests.set(index, Rest { shape, weights });
        for (vertex, sum) in vertices.into_iter().zip([ca + ab, ab + bc, bc + ca]) {
            self.motions.update(vertex, |motion| motion.mobility += sum);
        }
    }

    #[inline(never)]
    pub fn relax(&mut self, steps: u32) {
        for _ in 0..steps {
            (0..self.free_triangles).for_each(|index| self.pull(index));
            for vertex in 0..self.free_vertices {
                let (force, mut motion) = (self.forces.get(vertex), self.motions.get(vertex));
                let from = self.positions.get(vertex);
                let moved = |from: i32, velocity: i32, force: Wide| {
                    let step = (force.get() * i64::from(motion.mobility)) >> 30;
                    i64::from(from) + step + i64::from(velocity) * MOMENTUM / 16
                };
                let (x, y) = (motion.velocity.x, motion.velocity.y);
                let to = within_reach(moved(from.x, x, force.x), moved(from.y, y, force.y));
                motion.velocity = to - from;
                self.positions.set(vertex, to);
                self.motions.set(vertex, motion);
                self.forces.set(vertex, Force::default());
            }
        }
    }

    /// Adds the forces with which a triangle pulls its corners towards its own shape.
    #[inline(always)]
    fn pull(&mut self, index: u32) {
        let Rest { shape, weights } = self.rests.get(index);
        let now = edges_of(self.corners(index));
        let rest = edges_of([V2::ZERO, V2::new(shape.base, 0), shape.apex]);
        let (mut cosine, mut sine) = (0, 0);
        for edge in 0..3 {
            cosine += (rest[edge].dot_wide(now[edge]) >> 8) * i64::from(weights[edge]);
            sine += (rest[edge].cross_wide(now[edge]) >> 8) * i64::from(weights[edge]);
        }
        let (cosine, sine) = shrink_pair(cosine, sine);
        let rotation = V2::new(cosine, sine).direction().unwrap_or(V2::new(ONE, 0));
        let wanted =
            edges_of([V2::ZERO, rotation.scaled(shape.base), rotated(shape.apex, rotation)]);
        let tension = |edge: usize| {
            let short = wanted[edge] - now[edge];
            [mul(short.x, weights[edge]), mul(short.y, weights[edge])]
        };
        let (ab, bc, ca) = (tension(0), tension(1), tension(2));
        let [a, b, c] = self.triangles.get(index).vertices;
        self.push(a, ca, ab);
        self.push(b, ab, bc);
        self.push(c, bc, ca);
    }

    #[inline(always)]
    fn push(&mut self, vertex: u32, arriving: [i64; 2], leaving: [i64; 2]) {
        self.forces.update(vertex, |Force { x, y }| {
            (*x, *y) = (x.plus(arriving[0] - leaving[0]), y.plus(arriving[1] - leaving[1]));
        });
    }

    #[inline(never)]
    pub fn distortion(&self) -> Distortion {
        let mut sums = Distortion::default();
        for index in 0..self.free_triangles {
            let (shape, corners) = (self.rests.get(index).shape, self.corners(index));
            let ([least, most], area) = (shape.stretch(corners), mul(shape.base, shape.apex.y) / 2);
            let is_within = |[low, high]: [i32; 2]| low <= least && most <= high;
            sums.area += area;
            sums.strained_area += if is_within(UNSTRAINED) { 0 } else { area };
            sums.ruined_count += u32::from(!is_within(UNRUINED));
            sums.is_flipped |= twice_area(corners) <= 0;
        }
        sums
    }

    pub fn size(&self) -> V2 {
        Bounds::of((0..self.vertex_count).map(|vertex| self.positions.get(vertex))).size()
    }

    /// Writes the corners back to the members that they were loaded from.
    pub fn store(&self, charts: &mut Charts<'_>) {
        for index in 0..self.triangle_count {
            charts.corners.set(charts.members.get(index), self.corners(index));
        }
    }
}

impl Flat for Patch<'_> {
    fn count(&self) -> u32 {
        self.triangle_count
    }

    #[inline(always)]
    fn corners(&self, index: u32) -> [V2; 3] {
        let [a, b, c] = self.triangles.get(index).vertices;
        [self.positions.get(a), self.positions.get(b), self.positions.get(c)]
    }

    fn borders(&self, index: u32) -> [bool; 3] {
        let bits = self.triangles.get(index).borders;
        [bits & 1 != 0, bits & 2 != 0, bits & 4 != 0]
    }
}

#[inline(always)]
fn edges_of([a, b, c]: [V2; 3]) -> [V2; 3] {
    [b - a, c - b, a - c]
}

#[inline(always)]
fn within_reach(x: i64, y: i64) -> V2 {
    V2::new(x.clamp(-FARTHEST, FARTHEST) as i32, y.clamp(-FARTHEST, FARTHEST) as i32)
}
