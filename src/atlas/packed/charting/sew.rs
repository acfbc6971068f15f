//! Sewing charts to their neighbours, the smallest first, wherever the two lie flat together.
//! That unrolls limbs, and saves seams and the margins around them.

use super::overlap::Bvh;
use super::patch::{MOST_TRIANGLES, Patch};
use crate::atlas::packed::charts::{Charts, Totals};
use crate::atlas::packed::plane::{ends, rotated};
use crate::atlas::packed::surface::triangle_and_edge;
use crate::atlas::packed::table::{NONE, Ranked, Record, Table};
use crate::math::kernel::{ratio, shrink_pair, sqrt_estimate};
use crate::math::work::V2;

/// In each round, the least part of all a chart's seams that one must be, in sixty-fourths. Long
/// seams come first, which keeps charts compact.
const LEAST_SEAMS: [u32; 5] = [26, 21, 17, 14, 14];
/// The neighbours of a chart that are considered.
const MOST_NEIGHBOURS: usize = 12;
/// A sewn chart has at most the whole demand over this, since a few large ones pack badly.
const FEWEST_CHARTS: i64 = 20;
/// The greatest ratio of the squares of two charts' importances, in sixteenths.
const MOST_IMPORTANCE_RATIO: i32 = 32;
/// A chart with less than the whole demand over 2 to this power is mostly margin, and may join any.
const NEGLIGIBLE_BITS: u32 = 13;
/// The two sides of a seam may miss each other by the smaller chart's size over this.
const SIZE_OVER_MISFIT: u64 = 4;
/// A patch may be strained over its area divided by this, and over a speck of the whole surface.
const AREA_OVER_STRAINED: i64 = 24;
const SPECK_BITS: u32 = 15;

/// Beside a chart that is sewn on, as many triangles as it has give way, and so many more.
const YIELDING_EXTRA: u32 = 24;
const SEWING_STEPS: u32 = 8;
const RELAXING_STEPS: u32 = 16;
/// The triangles that may be loaded in all, for each of the mesh's and besides.
const WORK_PER_TRIANGLE: u64 = 4;
const WORK_EXTRA: u64 = 1 << 21;

struct Sewing<'a, 'b> {
    charts: &'a mut Charts<'b>,
    patch: Patch<'a>,
    bvh: Bvh<'a>,
    /// A hash table of the seams that failed, which forgets one when another takes its slot.
    failures: Table<'a, u32>,
    /// Each chart's count of triangles when it was last relaxed as a whole.
    relaxed_counts: Table<'a, u32>,
    work_left: u64,
}

/// A rigid motion of the plane.
#[derive(Clone, Copy)]
struct Placement {
    from: V2,
    rotation: V2,
    to: V2,
}

impl Placement {
    fn of(self, point: V2) -> V2 {
        rotated(point - self.from, self.rotation) + self.to
    }
}

pub(super) const fn scratch_words(vertices: u64, triangles: u64) -> u64 {
    Patch::words(vertices, triangles)
        + Bvh::words(Patch::capacity(triangles))
        + (2 + Ranked::WORDS as u64) * triangles
}

#[inline(never)]
pub(super) fn sew_and_relax<'a>(charts: &'a mut Charts<'_>, mut scratch: &'a mut [u32]) {
    let (vertices, triangles) = (charts.surface.vertex_count, charts.surface.triangle_count);
    let mut queue = Table::<Ranked>::take(&mut scratch, triangles);
    let mut sewing = Sewing {
        charts,
        patch: Patch::take(&mut scratch, vertices, triangles),
        bvh: Bvh::take(&mut scratch, triangles.min(MOST_TRIANGLES)),
        failures: Table::filled(&mut scratch, triangles, 0),
        relaxed_counts: Table::filled(&mut scratch, triangles, 1),
        work_left: WORK_PER_TRIANGLE * u64::from(triangles) + WORK_EXTRA,
    };
    sewing.relax_all();
    for least_seam in LEAST_SEAMS {
        let mut count = 0;
        for index in (0..triangles).filter(|&chart| sewing.may_grow(chart)) {
            let key = sqrt_estimate(sewing.charts.totals.get(index).area.get() as u64);
            queue.set(count, Ranked { key, index });
            count += 1;
        }
        queue.sort(count);
        (0..count).for_each(|rank| sewing.sew_on(queue.get(rank).index, least_seam));
    }
    sewing.relax_all();
}

impl Sewing<'_, '_> {
    fn may_grow(&self, chart: u32) -> bool {
        let is_loose = |chart| self.charts.around(chart) == [NONE; 3];
        self.work_left > 0
            && self.charts.is_seed(chart)
            && self.charts.totals.get(chart).count < MOST_TRIANGLES
            && !is_loose(chart)
    }

    /// Relaxes each chart that has grown, and keeps the result where it is sound and no worse.
    #[inline(never)]
    fn relax_all(&mut self) {
        for chart in 0..self.charts.surface.triangle_count {
            let count = self.charts.totals.get(chart).count;
            let has_grown = self.charts.is_seed(chart) && count > self.relaxed_counts.get(chart);
            if !has_grown || count > MOST_TRIANGLES {
                continue;
            }
            self.relaxed_counts.set(chart, count);
            self.charts.gather(chart, 0);
            let charts = &*self.charts;
            let place = |member| charts.corners.get(charts.members.get(member));
            self.patch.load(charts, [chart; 2], [count; 2], &place);
            let before = self.patch.distortion();
            self.patch.relax(RELAXING_STEPS);
            let after = self.patch.distortion();
            let is_better = !after.is_flipped
                && after.ruined_count <= before.ruined_count
                && after.strained_area <= before.strained_area + after.area / AREA_OVER_STRAINED;
            if is_better && self.bvh.find_overlap(&self.patch).is_none() {
                self.patch.store(self.charts);
            }
        }
    }

    /// Sews a chart to the first larger neighbour that takes it, by falling length of seam.
    fn sew_on(&mut self, chart: u32, least_seam: u32) {
        if !self.may_grow(chart) {
            return;
        }
        let count = self.charts.gather(chart, 0);
        let (mut seams, border) = self.seams(chart, count);
        while let Some(longest) = seams.iter_mut().max_by_key(|(_, length)| *length) {
            let (host, length) = core::mem::take(longest);
            if length == 0 || 64 * length < u64::from(least_seam) * border {
                return;
            }
            let (slot, key) = self.failure_slot(chart, count, host);
            if !self.suit(chart, host) || self.failures.get(slot) == key {
                continue;
            }
            if self.try_seam(chart, host) {
                return;
            }
            self.failures.set(slot, key);
        }
    }

    /// The gathered chart's neighbours with the length of the seam to each, and the sum of all.
    fn seams(&self, chart: u32, count: u32) -> ([(u32, u64); MOST_NEIGHBOURS], u64) {
        let (mut seams, mut border) = ([(NONE, 0); MOST_NEIGHBOURS], 0);
        for triangle in (0..count).map(|member| self.charts.members.get(member)) {
            let around = (0..).zip(self.charts.around(triangle));
            for (edge, other) in around.filter(|&(_, other)| other != chart && other != NONE) {
                let [from, to] = ends(self.charts.corners.get(triangle), edge);
                let length = u64::from((to - from).length());
                border += length;
                let seam = seams.iter_mut().find(|(host, _)| *host == other || *host == NONE);
                if let Some(seam) = seam {
                    *seam = (other, seam.1 + length);
                }
            }
        }
        (seams, border)
    }

    /// A seam that failed is tried again only when the smaller chart has grown.
    fn failure_slot(&self, chart: u32, count: u32, host: u32) -> (u32, u32) {
        let mix = |hash: u32, word: u32| (hash.rotate_left(13) ^ word).wrapping_mul(0x9e37_79b1);
        let key = [chart, count, host].into_iter().fold(1, mix) | 1;
        ((key >> 1).checked_rem(self.charts.surface.triangle_count).unwrap_or(0), key)
    }

    fn suit(&self, chart: u32, host: u32) -> bool {
        let (own, theirs) = (self.charts.totals.get(chart), self.charts.totals.get(host));
        let (both, whole) = (own.plus(theirs), self.charts.surface.total_demand);
        let [own_square, their_square] = [own, theirs].map(importance_squared);
        let contrast = ratio(own_square.max(their_square), own_square.min(their_square), 4);
        own.area.get() <= theirs.area.get()
            && both.count <= MOST_TRIANGLES
            && both.demand.get() <= whole / FEWEST_CHARTS
            && (contrast <= MOST_IMPORTANCE_RATIO || own.demand.get() < whole >> NEGLIGIBLE_BITS)
    }

    /// Sews the gathered chart to `host`, if the result is sound.
    #[inline(never)]
    fn try_seam(&mut self, chart: u32, host: u32) -> bool {
        let own = self.charts.totals.get(chart);
        let both = own.plus(self.charts.totals.get(host));
        let Some(placement) = self.alignment(own, host) else { return false };
        self.work_left = self.work_left.saturating_sub(both.count.into());
        self.charts.gather_more(host, 0, own.count);
        let charts = &*self.charts;
        let place = |member| {
            let corners = charts.corners.get(charts.members.get(member));
            if member < own.count { corners.map(|corner| placement.of(corner)) } else { corners }
        };
        let free = both.count.min(2 * own.count + YIELDING_EXTRA);
        self.patch.load(charts, [chart, host], [free, both.count], &place);
        self.patch.relax(SEWING_STEPS);

        let (distortion, size) = (self.patch.distortion(), self.patch.size());
        let speck = charts.surface.total_demand >> SPECK_BITS;
        let importance = sqrt_estimate(importance_squared(both) as u64);
        let is_sound = !distortion.is_flipped
            && distortion.ruined_count == 0
            && distortion.strained_area <= distortion.area / AREA_OVER_STRAINED + speck
            && size.length() <= charts.surface.longest_chart(importance).unsigned_abs()
            && self.bvh.find_overlap(&self.patch).is_none();
        if is_sound {
            self.patch.store(self.charts);
            self.charts.assign_members(own.count, host);
            self.charts.totals.set(host, both);
        }
        is_sound
    }

    /// Calls `visit` for both ends of each edge of the seam, with its places in the two charts.
    fn along_seam(&self, count: u32, host: u32, visit: &mut dyn FnMut(V2, V2)) {
        for triangle in (0..count).map(|member| self.charts.members.get(member)) {
            let around = (0..).zip(self.charts.around(triangle));
            for (edge, _) in around.filter(|&(_, other)| other == host) {
                let (other, its_edge) = triangle_and_edge(self.charts.surface.twin(triangle, edge));
                let [from, to] = ends(self.charts.corners.get(triangle), edge);
                let [its_to, its_from] = ends(self.charts.corners.get(other), its_edge);
                visit(from, its_from);
                visit(to, its_to);
            }
        }
    }

    /// The motion that best lays the gathered chart's side of the seam on the host's, by least
    /// squares, unless they fit badly.
    #[inline(never)]
    fn alignment(&self, own: Totals, host: u32) -> Option<Placement> {
        // A seam has under 2¹⁵ ends, so sums of products fit after this shift.
        const SHIFT: u32 = 12;
        let (mut sums, mut ends) = ([0; 4], 0);
        self.along_seam(own.count, host, &mut |own, theirs| {
            let parts = [own.x, own.y, theirs.x, theirs.y];
            sums.iter_mut().zip(parts).for_each(|(sum, part)| *sum += i64::from(part));
            ends += 1;
        });
        let [x, y, host_x, host_y] = sums.map(|sum| ratio(sum, ends, 0));
        let (from, to) = (V2::new(x, y), V2::new(host_x, host_y));
        let (mut cosine, mut sine) = (0, 0);
        self.along_seam(own.count, host, &mut |own, theirs| {
            cosine += (own - from).dot_wide(theirs - to) >> SHIFT;
            sine += (own - from).cross_wide(theirs - to) >> SHIFT;
        });
        let (cosine, sine) = shrink_pair(cosine, sine);
        let placement = Placement { from, rotation: V2::new(cosine, sine).direction()?, to };
        let mut worst = 0;
        self.along_seam(own.count, host, &mut |own, theirs| {
            worst = worst.max((placement.of(own) - theirs).length_squared());
        });
        (worst <= own.area.get() as u64 / SIZE_OVER_MISFIT.pow(2)).then_some(placement)
    }
}

/// The mean square of a chart's importance, in 24 fraction bits.
fn importance_squared(totals: Totals) -> i64 {
    ratio(totals.demand.get(), totals.area.get(), 24).max(1).into()
}
