//! The surface that one joint owns, and what can be measured of it.

use crate::atlas::Cylinder;
use crate::atlas::area::{Closeup, Facet, Total};
use crate::atlas::cylinder::Unroller;
use crate::atlas::split::pieces::Pieces;
use crate::math::kernel::{ONE, mul, mul_unit, mul_unsigned, round_unit};
use crate::math::work::{V2, V3};
use crate::math::{Unit, Vec3};
use crate::mesh::Mesh;

/// The most triangles on which a cylinder is judged, so that the search costs no more on a finer mesh.
const SAMPLES: usize = 384;

pub(super) struct Patch<'a> {
    mesh: &'a Mesh<'a>,
    triangles: &'a [u32],
    pub closeup: Closeup,
    total: Total,
    /// The centre of area, in the close-up.
    pub center: V3,
}

impl<'a> Patch<'a> {
    /// The patch of these triangles, unless there are none.
    #[inline(never)]
    pub fn new(mesh: &'a Mesh<'a>, triangles: &'a [u32]) -> Option<Self> {
        let boxes = corners(mesh, triangles).map(|[a, b, c]| (a.min(b).min(c), a.max(b).max(c)));
        let closeup = Closeup::of(boxes.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?);
        let total = Total::of(corners(mesh, triangles).map(|at| closeup.facet(at).area).sum());
        let mut patch = Self { mesh, triangles, closeup, total, center: V3::ZERO };
        let [x, y, z] = patch.mean(&|facet| {
            let [a, b, c] = facet.corners;
            (a + b + c).scaled(ONE / 3).to_array()
        });
        patch.center = V3::new(x, y, z);
        Some(patch)
    }

    pub fn facets(&self) -> impl Iterator<Item = Facet> {
        corners(self.mesh, self.triangles).map(|at| self.closeup.facet(at))
    }

    /// The means by area of three values, each within ±2³⁰.
    #[inline(never)]
    pub fn mean(&self, values: &dyn Fn(&Facet) -> [i32; 3]) -> [i32; 3] {
        let mut sums = [0; 3];
        for facet in self.facets() {
            let fraction = self.total.fraction(facet.area);
            sums.iter_mut()
                .zip(values(&facet))
                .for_each(|(sum, value)| *sum += mul(value, fraction));
        }
        sums.map(round_unit)
    }

    /// The direction in which the surface spreads most, found by power iteration and turned to
    /// the side of `hint`.
    #[inline(never)]
    pub fn long_axis(&self, hint: V3) -> V3 {
        let rows = [0, 1, 2].map(|axis| {
            let [x, y, z] = self.mean(&|facet| {
                let offsets = facet.corners.map(|corner| corner - self.center);
                let [a, b, c] = offsets.map(|offset| offset.scaled(offset.to_array()[axis % 3]));
                (a + b + c).to_array()
            });
            V3::new(x, y, z)
        });
        let widest = rows.into_iter().max_by_key(|row| row.length_squared());
        let mut axis = widest.and_then(V3::direction).unwrap_or(hint);
        for _ in 0..12 {
            axis = V3::along(rows.map(|row| row.dot_wide(axis))).direction().unwrap_or(axis);
        }
        if axis.dot_wide(hint) < 0 { -axis } else { axis }
    }

    /// The Q2.30 fraction of the surface that a cylinder leaves usable, judged on a sample.
    ///
    /// The chart will span only the part of the meridian that the surface takes, so where that is
    /// short the pieces are judged again at their true size.
    pub fn score(&self, cylinder: &Cylinder) -> i32 {
        let (score, span) = self.score_within(cylinder, ONE);
        if span < ONE / 4 * 3 { self.score_within(cylinder, span).0 } else { score }
    }

    /// The score for a chart that spans `height` of the meridian, and the fraction that the sample spans.
    #[inline(never)]
    fn score_within(&self, cylinder: &Cylinder, height: i32) -> (i32, i32) {
        let (unroller, mut pieces) = (Unroller::of(cylinder), Pieces::new());
        let (mut usable, mut whole, mut top, mut bottom) = (0, 0, ONE, 0);
        for index in 0..self.triangles.len().min(SAMPLES) {
            let Some((corners, fraction)) = self.sample(index) else { continue };
            pieces.cut(&unroller, corners);
            usable += usable_part(&pieces, fraction, height);
            for point in pieces.points() {
                (top, bottom) = (top.min(point.meridian), bottom.max(point.meridian));
            }
            whole += fraction as u64;
        }
        (Total::of(whole).fraction(usable), (bottom - top).max(ONE / 8))
    }

    /// The corners of one of the triangles on which a cylinder is judged, and its fraction of the area.
    #[inline(never)]
    fn sample(&self, index: usize) -> Option<([Vec3; 3], i32)> {
        let count = self.triangles.len();
        // Golden-ratio steps do not fall in with the rows of a regular mesh.
        let spread = mul_unsigned((index as u32).wrapping_mul(0x9e37_79b9), count as u32) >> 32;
        let triangle =
            *self.triangles.get(if count > SAMPLES { spread as usize } else { index })?;
        let corners = self.mesh.corners(triangle as usize)?;
        Some((corners, self.total.fraction(self.closeup.facet(corners).area)))
    }

    /// Makes the chart span just the part of the meridian that the surface takes.
    #[inline(never)]
    pub fn span(&self, cylinder: &mut Cylinder) {
        let (unroller, mut pieces) = (Unroller::of(cylinder), Pieces::new());
        let (mut top, mut bottom) = (ONE, 1);
        for corners in corners(self.mesh, self.triangles) {
            pieces.cut(&unroller, corners);
            for point in pieces.points() {
                (top, bottom) = (top.min(point.meridian), bottom.max(point.meridian));
            }
        }
        (cylinder.top, cylinder.bottom) = (Unit(top.max(0)), Unit(bottom.min(ONE)));
    }
}

/// What a triangle's pieces score of its `fraction`. A piece counts in full from a ninth of its fair
/// part, and a little below that, which gives the search a slope to climb.
#[inline(never)]
fn usable_part(pieces: &Pieces, fraction: i32, height: i32) -> u64 {
    let score = |piece: &[u8; 3]| {
        let points = piece.map(|point| pieces.point(point));
        let within = points.map(|at| V2::new(at.weights[1].into(), at.weights[2].into()));
        let fair = mul_unit(fraction, (twice_area(within) >> 2) as i32);
        let has = twice_area(points.map(|at| V2::new(at.turn, at.meridian))) >> 25;
        if 9 * has > mul_unit(fair, height).into() { fair.into() } else { 2 * has }.max(0) as u64
    };
    pieces.triangles().iter().map(score).sum()
}

fn corners(mesh: &Mesh<'_>, triangles: &[u32]) -> impl Iterator<Item = [Vec3; 3]> {
    triangles.iter().filter_map(move |&triangle| mesh.corners(triangle as usize))
}

fn twice_area([a, b, c]: [V2; 3]) -> i64 {
    (b - a).cross_wide(c - a)
}
