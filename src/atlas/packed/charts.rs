//! Which chart each triangle is in, and where it lies in that chart's plane.
//!
//! A chart is connected across edges, and is named by one of its triangles, its *seed*.

use super::surface::Surface;
use super::table::{NONE, Record, Table, Wide, record};
use crate::math::work::V2;

record! {
    /// Sums over a chart's triangles.
    pub(super) struct Totals {
        count: u32,
        area: Wide,
        demand: Wide,
    }
}

impl Totals {
    pub fn plus(self, other: Self) -> Self {
        Self {
            count: self.count + other.count,
            area: self.area.plus(other.area.get()),
            demand: self.demand.plus(other.demand.get()),
        }
    }
}

pub(super) struct Charts<'a> {
    pub surface: Surface<'a>,
    /// Each triangle's corners, counter-clockwise with y upwards, in the surface's working unit.
    pub corners: Table<'a, [V2; 3]>,
    /// By seed.
    pub totals: Table<'a, Totals>,
    /// The triangles last gathered, or a search's queue.
    pub members: Table<'a, u32>,
    seeds: Table<'a, u32>,
    /// The number of the last gathering that took each triangle.
    visits: Table<'a, u32>,
    visit: u32,
}

impl<'a> Charts<'a> {
    pub const fn words(triangles: u64) -> u64 {
        (<[V2; 3]>::WORDS + Totals::WORDS + 3) as u64 * triangles
    }

    /// No triangle is in a chart yet.
    pub fn new(surface: Surface<'a>, scratch: &mut &'a mut [u32]) -> Self {
        let count = surface.triangle_count;
        Self {
            surface,
            corners: Table::take(scratch, count),
            totals: Table::take(scratch, count),
            members: Table::take(scratch, count),
            seeds: Table::filled(scratch, count, NONE),
            visits: Table::filled(scratch, count, 0),
            visit: 0,
        }
    }

    /// A triangle's chart; `NONE` if it has none, or is itself `NONE`.
    #[inline]
    pub fn of(&self, triangle: u32) -> u32 {
        if triangle == NONE { NONE } else { self.seeds.get(triangle) }
    }

    #[inline]
    pub fn assign(&mut self, triangle: u32, chart: u32) {
        self.seeds.set(triangle, chart);
    }

    /// Puts the first `count` members in a chart, or in none.
    pub fn assign_members(&mut self, count: u32, chart: u32) {
        (0..count).for_each(|member| self.seeds.set(self.members.get(member), chart));
    }

    #[inline]
    pub fn is_seed(&self, triangle: u32) -> bool {
        self.of(triangle) == triangle
    }

    /// The chart across each edge of a triangle, or `NONE`.
    #[inline]
    pub fn around(&self, triangle: u32) -> [u32; 3] {
        let [a, b, c] = self.surface.neighbours(triangle);
        [self.of(a), self.of(b), self.of(c)]
    }

    /// Brings the totals up to date.
    pub fn tally(&mut self) {
        for triangle in 0..self.surface.triangle_count {
            if self.is_seed(triangle) {
                self.totals.set(triangle, Totals::default());
            }
        }
        for triangle in 0..self.surface.triangle_count {
            let area = self.surface.faces.get(triangle).area;
            let own = Totals { count: 1, area, demand: Wide::new(self.surface.demand(triangle)) };
            self.totals.update(self.of(triangle), |totals| *totals = totals.plus(own));
        }
    }

    /// Lists a chart's triangles in `members` from `start` on, breadth first, and gives the end.
    pub fn gather(&mut self, chart: u32, start: u32) -> u32 {
        self.visit += 1;
        self.visits.set(chart, self.visit);
        self.members.set(start, chart);
        self.gather_more(chart, start, start + 1)
    }

    /// Extends the members just gathered, `start..end`, by a chart beside them, nearest first.
    pub fn gather_more(&mut self, chart: u32, mut start: u32, mut end: u32) -> u32 {
        while start < end {
            for next in self.surface.neighbours(self.members.get(start)) {
                if self.of(next) == chart && self.visits.get(next) != self.visit {
                    self.visits.set(next, self.visit);
                    self.members.set(end, next);
                    end += 1;
                }
            }
            start += 1;
        }
        end
    }
}
