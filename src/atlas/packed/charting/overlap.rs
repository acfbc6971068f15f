//! Finding, exactly, where a flat chart covers itself, and splitting it there.
//!
//! Where no triangle is flipped, the count of layers changes only across the chart's border. So if
//! any place is covered twice, a place just inside a border edge is: only those edges are looked
//! up, in a BVH of the triangles.

use crate::atlas::packed::charts::Charts;
use crate::atlas::packed::plane::{Bounds, ends};
use crate::atlas::packed::table::{NONE, Record, Table};
use crate::atlas::stretch::twice_area;
use crate::math::work::V2;

const LEAF_TRIANGLES: u32 = 4;
/// The boxes that a search may visit for each triangle, which keeps it linear on any chart.
const VISITS_PER_TRIANGLE: u64 = 192;
/// From this pass on a split also halves the chart, so that a long spiral takes few passes.
const FIRST_HALVING_PASS: u32 = 2;
/// What overlaps after so many passes is broken into single triangles.
const LAST_PASS: u32 = 40;
/// The chart of triangles while they are shared out again.
const SPLITTING: u32 = NONE - 1;

/// Triangles in the plane, counter-clockwise, in an order that keeps neighbours near each other.
pub(super) trait Flat {
    fn count(&self) -> u32;
    fn corners(&self, index: u32) -> [V2; 3];
    /// Whether each edge of a triangle is on the border.
    fn borders(&self, index: u32) -> [bool; 3];
}

/// A binary tree of boxes, whose node n has the children 2n and 2n + 1.
pub(super) struct Bvh<'a>(Table<'a, Bounds>);

impl<'a> Bvh<'a> {
    pub const fn words(triangles: u64) -> u64 {
        2 * triangles.div_ceil(LEAF_TRIANGLES as u64) * Bounds::WORDS as u64
    }

    pub fn take(scratch: &mut &'a mut [u32], triangles: u32) -> Self {
        Self(Table::take(scratch, 2 * triangles.div_ceil(LEAF_TRIANGLES)))
    }

    /// Two triangles that overlap; or the first and the last, if it would take too long to tell.
    #[inline(never)]
    pub fn find_overlap(&mut self, flat: &impl Flat) -> Option<[u32; 2]> {
        let (count, leaves) = (flat.count(), flat.count().div_ceil(LEAF_TRIANGLES));
        let in_leaf = |leaf: u32| leaf * LEAF_TRIANGLES..count.min((leaf + 1) * LEAF_TRIANGLES);
        for leaf in 0..leaves {
            let boxes = in_leaf(leaf).map(|index| Bounds::of(flat.corners(index)));
            self.0.set(leaves + leaf, boxes.fold(Bounds::EMPTY, Bounds::union));
        }
        for node in (1..leaves).rev() {
            self.0.set(node, self.0.get(2 * node).union(self.0.get(2 * node + 1)));
        }

        let mut visits = 0;
        for index in 0..count {
            for (edge, _) in (0..).zip(flat.borders(index)).filter(|&(_, is_border)| is_border) {
                let own = flat.corners(index);
                let (sought, mut node) = (Bounds::of(ends(own, edge)), 1);
                while node > 0 {
                    visits += 1;
                    let is_met = self.0.get(node).meets(sought);
                    if is_met && node < leaves {
                        node *= 2;
                        continue;
                    }
                    let is_hit = |&other: &u32| {
                        let theirs = flat.corners(other);
                        other != index && Bounds::of(theirs).meets(sought) && overlap(own, theirs)
                    };
                    if is_met && let Some(other) = in_leaf(node - leaves).find(is_hit) {
                        return Some([index, other]);
                    }
                    node = after_subtree(node);
                }
            }
            if visits > VISITS_PER_TRIANGLE * u64::from(count) {
                return Some([0, count - 1]);
            }
        }
        None
    }
}

/// The node that follows all below this one, depth first; 0 at the end.
fn after_subtree(mut node: u32) -> u32 {
    while node & 1 == 1 {
        node >>= 1;
    }
    if node == 0 { 0 } else { node + 1 }
}

/// Whether the insides of two triangles meet: no edge of either has all of the other outside it.
fn overlap(first: [V2; 3], second: [V2; 3]) -> bool {
    let separates = |own: [V2; 3], other: [V2; 3]| {
        (0..3).any(|edge| {
            let [from, to] = ends(own, edge);
            other.iter().all(|&corner| twice_area([from, to, corner]) <= 0)
        })
    };
    !separates(first, second) && !separates(second, first)
}

/// The chart that was last gathered.
struct Gathered<'a, 'b> {
    charts: &'a Charts<'b>,
    chart: u32,
    count: u32,
}

impl Flat for Gathered<'_, '_> {
    fn count(&self) -> u32 {
        self.count
    }

    #[inline]
    fn corners(&self, index: u32) -> [V2; 3] {
        self.charts.corners.get(self.charts.members.get(index))
    }

    fn borders(&self, index: u32) -> [bool; 3] {
        self.charts.around(self.charts.members.get(index)).map(|chart| chart != self.chart)
    }
}

/// Splits charts until none overlaps itself. The pieces keep their places in the plane.
#[inline(never)]
pub(super) fn split_overlapping(charts: &mut Charts<'_>, mut scratch: &mut [u32]) {
    let triangle_count = charts.surface.triangle_count;
    let mut bvh = Bvh::take(&mut scratch, triangle_count);
    // The pass in which each chart is to be checked.
    let mut due = Table::filled(&mut scratch, triangle_count, 0);
    for pass in 0..=LAST_PASS {
        let mut any_split = false;
        for chart in 0..triangle_count {
            if !charts.is_seed(chart) || due.get(chart) != pass {
                continue;
            }
            let count = charts.gather(chart, 0);
            let Some([first, second]) = bvh.find_overlap(&Gathered { charts, chart, count }) else {
                continue;
            };
            if pass == LAST_PASS {
                for member in 0..count {
                    charts.assign(charts.members.get(member), charts.members.get(member));
                }
            } else {
                let third = if pass >= FIRST_HALVING_PASS { count - 1 } else { first };
                let seeds = [first, second, third].map(|member| charts.members.get(member));
                share_out(charts, count, seeds);
                seeds.into_iter().for_each(|seed| due.set(seed, pass + 1));
                any_split = true;
            }
        }
        if !any_split {
            break;
        }
    }
}

/// Gives each of the gathered triangles to the seed that is fewest edges away.
fn share_out(charts: &mut Charts<'_>, count: u32, seeds: [u32; 3]) {
    charts.assign_members(count, SPLITTING);
    let mut end = 0;
    let mut claim = |charts: &mut Charts<'_>, triangle: u32, chart: u32| {
        if charts.of(triangle) == SPLITTING {
            charts.assign(triangle, chart);
            charts.members.set(end, triangle);
            end += 1;
        }
    };
    seeds.into_iter().for_each(|seed| claim(charts, seed, seed));
    // The chart was connected, so the queue runs dry only when all are claimed.
    for done in 0..count {
        let triangle = charts.members.get(done);
        for next in charts.surface.neighbours(triangle) {
            claim(charts, next, charts.of(triangle));
        }
    }
}
