//! A triangle soup as a surface: vertices welded by position, faces joined across their edges, and
//! a unit of length that gives a mesh of any size the same precision.

use super::plane::ends;
use super::table::{NONE, Record, Table, Wide, record};
use crate::atlas::stretch::normal_and_area;
use crate::math::kernel::{ONE, leading_zeros, mul_unsigned, ratio, shift_by, sqrt_estimate};
use crate::math::work::V3;
use crate::math::{Fx, Vec3};
use crate::mesh::Mesh;

/// The importance of the most important triangle.
pub(super) const FULL_IMPORTANCE: u32 = 1 << 12;
/// In the working unit, the root of the area and each component of an edge are under 2²⁵.
const SIZE_BITS: i32 = 25;
/// The size of the longest edge while the area is first summed, which keeps the sum in 64 bits.
const SURVEY_BITS: i32 = 18;
/// A face less high than this, in the working unit, is far thinner than a q16 UV can tell.
const THINNEST: u64 = 32;
/// No chart is longer, in the working unit.
const LONGEST_CHART: i32 = 1 << 27;
/// Searches of the welding table and around a vertex give up here, which bounds the work.
const MOST_PROBES: u32 = 48;
/// A face with less than the whole demand over 2 to this power is too small for a chart of its own.
const SMALL_FACE_BITS: u32 = 10;
const LEVELLING_PASSES: u32 = 8;
/// Faces folded tighter than this cosine are the two sides of a sheet, and no neighbours.
const BACK_TO_BACK: i32 = -(ONE / 100 * 98);

record! {
    pub(super) struct Face {
        /// Zero for a degenerate face, which joins no chart.
        normal: V3,
        area: Wide,
        /// The importance by which it is grouped: its own, or more in a dip among its neighbours'.
        level: u32,
    }
}

/// An edge of a triangle as one word, which is a *half-edge*.
pub(super) const fn half_edge(triangle: u32, edge: u32) -> u32 {
    triangle << 2 | edge
}

/// The triangle and the edge of a half-edge.
pub(super) const fn triangle_and_edge(half_edge: u32) -> (u32, u32) {
    (half_edge >> 2, half_edge & 3)
}

pub(super) struct Surface<'a> {
    pub mesh: Mesh<'a>,
    pub triangle_count: u32,
    pub vertex_count: u32,
    pub faces: Table<'a, Face>,
    /// The sum of each face's [`demand`](Self::demand).
    pub total_demand: i64,
    importance: &'a [Fx],
    most_importance: i32,
    /// The first vertex at each vertex's position.
    welded: Table<'a, u32>,
    /// The half-edge that runs the other way along each edge, or `NONE`.
    twins: Table<'a, [u32; 3]>,
    /// The working unit is a mesh's least significant bit over 2 to this power.
    exponent: i32,
}

impl<'a> Surface<'a> {
    pub const fn words(vertices: u64, triangles: u64) -> u64 {
        vertices + (Face::WORDS as u64 + 3) * triangles
    }

    /// The words that [`new`](Self::new) uses after those, and gives back.
    pub const fn passing_words(vertices: u64, triangles: u64) -> u64 {
        2 * vertices + 3 * triangles
    }

    /// `importance` is empty if it is even.
    #[inline(never)]
    pub fn new(mesh: Mesh<'a>, importance: &'a [Fx], scratch: &mut &'a mut [u32]) -> Self {
        let triangle_count = mesh.triangles().len() as u32;
        let vertex_count = mesh.positions().len() as u32;
        let mut surface = Self {
            mesh,
            triangle_count,
            vertex_count,
            faces: Table::take(scratch, triangle_count),
            total_demand: 0,
            importance,
            most_importance: importance.iter().fold(0, |most, each| most.max(each.0)),
            welded: Table::take(scratch, vertex_count),
            twins: Table::take(scratch, triangle_count),
            exponent: 0,
        };
        surface.choose_unit();
        surface.measure_faces();
        surface.weld(scratch);
        surface.join_faces(scratch);
        surface.level_importance();
        surface
    }

    fn choose_unit(&mut self) {
        let bits = |size: u32| 32 - leading_zeros(size | 1) as i32;
        let longest = (0..self.triangle_count).fold(0, |longest, triangle| {
            let [a, b, c] = self.corners(triangle);
            longest | (b - a).extent() | (c - b).extent() | (a - c).extent()
        });
        self.exponent = SURVEY_BITS - bits(longest);
        let areas =
            (0..self.triangle_count).map(|triangle| normal_and_area(self.edges(triangle)).1);
        self.exponent += SIZE_BITS - bits(sqrt_estimate(areas.sum())).max(SURVEY_BITS);
    }

    fn measure_faces(&mut self) {
        for triangle in 0..self.triangle_count {
            let edges = self.edges(triangle);
            let (normal, area) = normal_and_area(edges);
            let is_sound = 2 * area > THINNEST * u64::from(longest_edge(edges));
            let face =
                Face { normal, area: Wide::new(area as i64), level: self.importance(triangle) };
            self.faces.set(triangle, if is_sound { face } else { Face::default() });
            self.total_demand += self.demand(triangle);
        }
    }

    /// By hashing, since sorting millions of vertices would take longer than all the rest.
    fn weld(&mut self, mut scratch: &mut [u32]) {
        let (positions, len) = (self.mesh.positions(), 2 * self.vertex_count);
        let mut slots = Table::filled(&mut scratch, len, NONE);
        for (vertex, position) in (0..).zip(positions.iter()) {
            let mut slot = (mul_unsigned(hash(position), len) >> 32) as u32;
            let mut first = vertex;
            for _ in 0..MOST_PROBES {
                let held = slots.get(slot);
                if held == NONE {
                    slots.set(slot, vertex);
                    break;
                } else if positions.get(held as usize) == Some(position) {
                    first = held;
                    break;
                }
                slot = if slot + 1 == len { 0 } else { slot + 1 };
            }
            self.welded.set(vertex, first);
        }
    }

    /// Pairs each half-edge with a free one that runs the other way. Where more than two faces
    /// meet, it takes the one that lies flattest, so doubled sheets stay two sheets.
    fn join_faces(&mut self, mut scratch: &mut [u32]) {
        let mut first_leaving = Table::filled(&mut scratch, self.vertex_count, NONE);
        let mut next_leaving = Table::<[u32; 3]>::take(&mut scratch, self.triangle_count);
        for triangle in (0..self.triangle_count).rev() {
            self.twins.set(triangle, [NONE; 3]);
            if self.is_sound(triangle) {
                let vertices = self.vertices(triangle);
                next_leaving.set(triangle, vertices.map(|vertex| first_leaving.get(vertex)));
                for (edge, vertex) in (0..).zip(vertices) {
                    first_leaving.set(vertex, half_edge(triangle, edge));
                }
            }
        }
        for triangle in 0..self.triangle_count {
            let (normal, vertices) = (self.faces.get(triangle).normal, self.vertices(triangle));
            for edge in 0..3 {
                if normal == V3::ZERO || self.twin(triangle, edge) != NONE {
                    continue;
                }
                let [from, to] = ends(vertices, edge);
                let (mut candidate, mut best) = (first_leaving.get(to), (BACK_TO_BACK, NONE));
                // Around the hub of a large fan this gives up, and the other side finds the pair.
                for _ in 0..MOST_PROBES {
                    if candidate == NONE {
                        break;
                    }
                    let (other, its_edge) = triangle_and_edge(candidate);
                    let [_, its_end] = ends(self.vertices(other), its_edge);
                    if its_end == from && self.twin(other, its_edge) == NONE {
                        let flatness = normal.dot(self.faces.get(other).normal);
                        best = if flatness > best.0 { (flatness, candidate) } else { best };
                    }
                    [candidate, _] = ends(next_leaving.get(other), its_edge);
                }
                if best.1 != NONE {
                    self.link(half_edge(triangle, edge), best.1);
                    self.link(best.1, half_edge(triangle, edge));
                }
            }
        }
    }

    /// Raises each small face to the level that two of its neighbours have. Importance that is
    /// noisy from face to face then does not shatter charts, and no important face is lost.
    fn level_importance(&mut self) {
        for _ in 0..if self.importance.is_empty() { 0 } else { LEVELLING_PASSES } {
            for triangle in 0..self.triangle_count {
                if self.demand(triangle) < self.total_demand >> SMALL_FACE_BITS {
                    let [a, b, c] =
                        self.neighbours(triangle).map(|next| self.faces.get(next).level);
                    let median = a.min(b).max(a.max(b).min(c));
                    self.faces.update(triangle, |face| face.level = face.level.max(median));
                }
            }
        }
    }

    fn link(&mut self, from: u32, to: u32) {
        let (triangle, edge) = triangle_and_edge(from);
        self.twins.update(triangle, |twins| {
            twins.get_mut(edge as usize).into_iter().for_each(|twin| *twin = to);
        });
    }

    #[inline]
    pub fn is_sound(&self, triangle: u32) -> bool {
        self.faces.get(triangle).area.get() > 0
    }

    /// The half-edge on the other side of an edge, or `NONE`.
    #[inline]
    pub fn twin(&self, triangle: u32, edge: u32) -> u32 {
        ends(self.twins.get(triangle), edge)[0]
    }

    /// The triangle across each edge, or `NONE`.
    #[inline]
    pub fn neighbours(&self, triangle: u32) -> [u32; 3] {
        let across = |twin: u32| if twin == NONE { NONE } else { triangle_and_edge(twin).0 };
        let [a, b, c] = self.twins.get(triangle);
        [across(a), across(b), across(c)]
    }

    /// A triangle's vertices as the mesh has them.
    #[inline]
    pub fn sources(&self, triangle: u32) -> [u32; 3] {
        self.mesh.triangles().get(triangle as usize).copied().unwrap_or_default()
    }

    /// A triangle's welded vertices.
    #[inline]
    pub fn vertices(&self, triangle: u32) -> [u32; 3] {
        let [a, b, c] = self.sources(triangle);
        [self.welded.get(a), self.welded.get(b), self.welded.get(c)]
    }

    /// A triangle's corners, in the mesh's own unit.
    #[inline]
    pub fn corners(&self, triangle: u32) -> [V3; 3] {
        let [a, b, c] = self.mesh.corners(triangle as usize).unwrap_or_default();
        [a.into(), b.into(), c.into()]
    }

    /// The edges from a triangle's first corner, in the working unit.
    pub fn edges(&self, triangle: u32) -> [V3; 2] {
        let [a, b, c] = self.corners(triangle);
        [self.offset_in(b - a), self.offset_in(c - a)]
    }

    /// An offset within one chart, in the working unit.
    #[inline]
    pub fn offset_in(&self, offset: V3) -> V3 {
        offset.map(|component| shift_by(component.into(), self.exponent) as i32)
    }

    /// A length in the working unit, in the mesh's own.
    pub fn length_out(&self, length: i32) -> i64 {
        shift_by(length.into(), -self.exponent)
    }

    /// From 1 to [`FULL_IMPORTANCE`].
    #[inline]
    fn importance(&self, triangle: u32) -> u32 {
        self.importance.get(triangle as usize).map_or(FULL_IMPORTANCE, |own| {
            ratio(own.0.into(), self.most_importance.into(), 12).clamp(1, 1 << 12) as u32
        })
    }

    /// The area that a triangle asks of the map: its own times the square of its importance.
    #[inline]
    pub fn demand(&self, triangle: u32) -> i64 {
        let importance = i64::from(self.importance(triangle));
        let area = self.faces.get(triangle).area.get();
        ((((area >> 2) * importance) >> 12) * importance) >> 10
    }

    /// The side of a square that holds the whole demand.
    pub fn least_side(&self) -> i64 {
        sqrt_estimate(self.total_demand as u64).into()
    }

    /// The longest side that a chart of this importance may grow to. The map's is little more than
    /// the least, and a longer chart would make all the others shrink.
    pub fn longest_chart(&self, importance: u32) -> i32 {
        let side = self.least_side();
        ratio(side + side / 32, importance.into(), 12).min(LONGEST_CHART)
    }
}

/// The longest side of the triangle with these two edges from one corner.
pub(super) fn longest_edge([first, second]: [V3; 2]) -> u32 {
    let squares = [first, second, second - first].map(V3::length_squared);
    sqrt_estimate(squares[0].max(squares[1]).max(squares[2]))
}

fn hash(position: Vec3) -> u32 {
    position.to_bits().into_iter().fold(0, |hash: u32, word| {
        let mixed = (hash ^ word as u32).wrapping_mul(0x9e37_79b1);
        (mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b).rotate_left(5)
    })
}
