//! The first charts: regions whose normals lie in a cone, projected along its axis.

use crate::atlas::packed::charts::Charts;
use crate::atlas::packed::surface::{FULL_IMPORTANCE, longest_edge};
use crate::atlas::packed::table::{NONE, Record, Table, record};
use crate::math::kernel::{ONE, mul_unsigned, saturate};
use crate::math::work::{V2, V3};

/// How far a triangle may differ from the chart that it joins.
#[derive(Clone, Copy)]
struct Tolerance {
    /// The least cosine between its normal and the chart's axis.
    cosine: i32,
    /// The greatest ratio of their importances, in halves.
    importance_halves: u32,
}

const STRICT: Tolerance = Tolerance { cosine: ONE / 100 * 85, importance_halves: 3 };
const LOOSE: Tolerance = Tolerance { cosine: ONE / 100 * 72, importance_halves: 3 };
/// For specks, whose margins would cost more than their stretch.
const ANY: Tolerance = Tolerance { cosine: ONE / 4, importance_halves: 2 * FULL_IMPORTANCE };

/// Charts with less than the whole demand over 2 to these powers are small, and specks.
const SMALL_BITS: u32 = 10;
const SPECK_BITS: u32 = 14;

record! {
    /// What a growing chart holds its triangles to.
    struct Region {
        axis: V3,
        importance: u32,
        /// Its box, and the longest side that this may have, in the mesh's unit.
        low: V3,
        high: V3,
        longest: i32,
    }
}

struct Growth<'a, 'b> {
    charts: &'a mut Charts<'b>,
    regions: Table<'a, Region>,
}

pub(super) const fn scratch_words(triangles: u64) -> u64 {
    Region::WORDS as u64 * triangles
}

#[inline(never)]
pub(super) fn grow_and_project<'a>(charts: &'a mut Charts<'_>, mut scratch: &'a mut [u32]) {
    let regions = Table::take(&mut scratch, charts.surface.triangle_count);
    let mut growth = Growth { charts, regions };
    growth.cover(STRICT);
    // Cones leave scraps between them, which their neighbours take over where they can.
    for (bits, tolerance) in [(SMALL_BITS, LOOSE), (SPECK_BITS, ANY)] {
        growth.dissolve_below(growth.charts.surface.total_demand >> bits);
        growth.widen(tolerance);
        growth.cover(tolerance);
    }
    growth.straighten_borders();
    growth.project();
}

impl Region {
    fn enclose(&mut self, corners: [V3; 3]) {
        for corner in corners {
            self.low = self.low.to_vec().min(corner.to_vec()).into();
            self.high = self.high.to_vec().max(corner.to_vec()).into();
        }
    }

    /// Whether no side of the box is too long, nor its diagonal longer than such a square's.
    fn is_short(&self) -> bool {
        let (size, longest) = (self.high - self.low, self.longest.unsigned_abs());
        size.x.max(size.y).max(size.z) <= self.longest
            && size.length_squared() / 2 <= mul_unsigned(longest, longest)
    }
}

impl Growth<'_, '_> {
    /// Gives every sound triangle that has no chart a new one.
    fn cover(&mut self, tolerance: Tolerance) {
        for seed in 0..self.charts.surface.triangle_count {
            if self.charts.of(seed) != NONE || !self.charts.surface.is_sound(seed) {
                continue;
            }
            let normal = self.charts.surface.faces.get(seed).normal;
            let first_count = self.flood(seed, normal, tolerance);
            if first_count == 1 {
                continue;
            }
            // A seed lies at the rim of what is left, so the mean normal makes a better axis.
            let mean = self.mean_normal(first_count).unwrap_or(normal);
            self.charts.assign_members(first_count, NONE);
            let count = self.flood(seed, mean, tolerance);
            // Keeping at least half of what was searched keeps the work linear.
            if count < first_count / 2 {
                self.charts.assign_members(count, NONE);
                self.flood(seed, normal, tolerance);
            }
        }
    }

    fn mean_normal(&self, count: u32) -> Option<V3> {
        // The areas sum to under 2⁵², so normals of 10 bits keep the sums in range.
        let mut sums = [0; 3];
        for member in 0..count {
            let face = self.charts.surface.faces.get(self.charts.members.get(member));
            for (sum, component) in sums.iter_mut().zip(face.normal.to_array()) {
                *sum += face.area.get() * i64::from(component / (1 << 20));
            }
        }
        V3::along(sums).direction()
    }

    /// Grows a chart from its seed, and gives the count of its members.
    fn flood(&mut self, seed: u32, axis: V3, tolerance: Tolerance) -> u32 {
        let surface = &self.charts.surface;
        let (corners, importance) = (surface.corners(seed), surface.faces.get(seed).level);
        // A seed that is too long by itself may as well have company.
        let own = longest_edge(surface.edges(seed)) as i32;
        let longest =
            saturate(surface.length_out(surface.longest_chart(importance).max(own + own / 32)));
        let mut region = Region { axis, importance, low: corners[0], high: corners[0], longest };
        region.enclose(corners);
        self.regions.set(seed, region);
        self.charts.assign(seed, seed);
        self.charts.members.set(0, seed);
        self.spread(1, tolerance)
    }

    /// Lets the charts of the first `count` members take free triangles, breadth first.
    fn spread(&mut self, mut count: u32, tolerance: Tolerance) -> u32 {
        let mut done = 0;
        while done < count {
            let triangle = self.charts.members.get(done);
            let chart = self.charts.of(triangle);
            for next in self.charts.surface.neighbours(triangle) {
                if next != NONE && self.charts.of(next) == NONE && self.join(next, chart, tolerance)
                {
                    self.charts.members.set(count, next);
                    count += 1;
                }
            }
            done += 1;
        }
        count
    }

    /// Puts a triangle in a chart, if it suits.
    fn join(&mut self, triangle: u32, chart: u32, tolerance: Tolerance) -> bool {
        let (surface, mut region) = (&self.charts.surface, self.regions.get(chart));
        if surface.faces.get(triangle).normal.dot(region.axis) < tolerance.cosine {
            return false;
        }
        let (own, theirs) = (surface.faces.get(triangle).level, region.importance);
        region.enclose(surface.corners(triangle));
        let suits = 2 * own.max(theirs) <= tolerance.importance_halves * own.min(theirs)
            && region.is_short();
        if suits {
            self.regions.set(chart, region);
            self.charts.assign(triangle, chart);
        }
        suits
    }

    fn dissolve_below(&mut self, demand: i64) {
        self.charts.tally();
        for triangle in 0..self.charts.surface.triangle_count {
            if self.charts.totals.get(self.charts.of(triangle)).demand.get() < demand {
                self.charts.assign(triangle, NONE);
            }
        }
    }

    /// Lets all charts spread at once.
    fn widen(&mut self, tolerance: Tolerance) {
        let mut count = 0;
        for triangle in 0..self.charts.surface.triangle_count {
            if self.charts.of(triangle) != NONE && self.charts.around(triangle).contains(&NONE) {
                self.charts.members.set(count, triangle);
                count += 1;
            }
        }
        self.spread(count, tolerance);
    }

    /// Gives each tooth, a triangle with two edges on one other chart, to that chart.
    fn straighten_borders(&mut self) {
        for triangle in 0..self.charts.surface.triangle_count {
            let (own, [a, b, c]) = (self.charts.of(triangle), self.charts.around(triangle));
            let other = if a == b || a == c { a } else { b };
            let is_tooth = (a == b || a == c || b == c) && other != own && other != NONE;
            if is_tooth && own != triangle {
                self.join(triangle, other, LOOSE);
            }
        }
    }

    fn project(&mut self) {
        let (mut known, mut origin, mut basis) = (NONE, V3::ZERO, [V3::ZERO; 2]);
        for triangle in 0..self.charts.surface.triangle_count {
            let (chart, surface) = (self.charts.of(triangle), &self.charts.surface);
            if chart == NONE {
                continue;
            }
            if chart != known {
                let Region { axis, low, .. } = self.regions.get(chart);
                let across = axis.perpendicular();
                (known, origin, basis) = (chart, low, [across, axis.cross(across)]);
            }
            let corners = surface.corners(triangle).map(|corner| {
                let offset = surface.offset_in(corner - origin);
                V2::new(offset.dot(basis[0]), offset.dot(basis[1]))
            });
            self.charts.corners.set(triangle, corners);
        }
    }
}
