//! The bones that heat a node: the nearest beneath it, and any that all but tie with it.

use super::limbs::spur_to;
use crate::math::kernel::{ONE, mul_unsigned, sqrt_estimate};
use crate::math::work::V3;
use crate::mesh::bind::field::{Field, SOLID};
use crate::mesh::bind::options::BindOptions;
use crate::mesh::bind::point::{Stored, VOXEL, VOXEL_BITS, load, offset_from};
use crate::mesh::bind::segments::Segments;
use crate::mesh::bind::surface::{Surface, WHOLE, heat_for};
use crate::mesh::bind::words::Table;

/// A node's three sources are each a fraction of this, over a joint's index.
pub(super) const WHOLE_SOURCE: u32 = 1 << 15;

/// Costs have this many more fraction bits than grid space, so that rounding breaks no tie.
const FINE_BITS: u32 = 4;
/// Dearer than any bone near the mesh, and cheap enough to square and add.
const MOST_COST: u32 = 1 << 30;
const ROUNDING_DIVISOR: u64 = 64;
const FACTOR_BITS: u32 = 16;
/// A bone straight in front of the surface, such as the next finger's, seems this many times as far
/// away as it is. One level with the surface seems twice as far.
const IN_FRONT_FACTOR: u32 = 12;
/// So does one with empty space on the way, by this much.
const HIDDEN_FACTOR: u64 = 2;
/// The most places on the way to a bone that are checked for empty space.
const MOST_SIGHT_SAMPLES: u32 = 8;
/// A node stands for a patch of the surface. Where the border between two bones passes within the
/// patch's width over this, both heat it; or a coarse ring at a joint would fall to one side.
const PATCH_DIVISOR: u64 = 3;

/// The weight that a joint holds a node to, if it heats it.
#[inline]
pub(super) fn target(surface: &Surface<'_>, node: u32, joint: u16) -> Option<u32> {
    let is_own = |source: &u32| *source as u16 == joint && source >> 16 != 0;
    let source = surface.sources.at(node).into_iter().find(is_own)?;
    Some((source >> 16).min(WHOLE_SOURCE) * (WHOLE / WHOLE_SOURCE))
}

/// Whether a bone may heat a node, from its owner and its ends.
type Allowed<'a> = &'a dyn Fn(u32, [V3; 2]) -> bool;

/// A search for the sources of one node.
pub(super) struct Search<'a> {
    field: &'a Field<'a>,
    point: V3,
    normal: Option<V3>,
    /// How far past the least a squared cost can be and still count.
    margin: u64,
    /// The costs and joints found so far, cheapest first.
    found: [(u32, u16); 3],
}

impl<'a> Search<'a> {
    #[inline(never)]
    pub fn new(field: &'a Field<'a>, point: V3, normal: Option<V3>, area: u32) -> Self {
        Self {
            field,
            point,
            normal: match normal {
                Some(normal) => Some(facing_out(field, point, normal)),
                None => way_out(field, point),
            },
            margin: (u64::from(area) << (2 * FINE_BITS)) / (PATCH_DIVISOR * PATCH_DIVISOR),
            found: [(u32::MAX, 0); 3],
        }
    }

    /// Looks at every bone that is `allowed`. `guess` is a joint that is likely
    /// to win; it changes only the time taken.
    #[inline(never)]
    pub fn run(&mut self, segments: &Segments<'_>, guess: u16, allowed: Allowed<'_>) {
        self.offer_all(segments, allowed, |owner| owner == guess.into());
        self.offer_all(segments, allowed, |owner| {
            owner != guess.into() && spur_to(owner).is_none()
        });
        let limb = Some(self.strongest());
        self.offer_all(segments, allowed, |owner| spur_to(owner) == limb);
    }

    pub fn is_empty(&self) -> bool {
        self.found[0].0 == u32::MAX
    }

    pub fn strongest(&self) -> u16 {
        self.found[0].1
    }

    #[inline]
    fn offer_all(
        &mut self,
        segments: &Segments<'_>,
        allowed: Allowed<'_>,
        wanted: impl Fn(u32) -> bool,
    ) {
        for (&owner, ends) in segments.owners.iter().zip(&*segments.ends).take(segments.count) {
            if wanted(owner) && self.may_reach(ends) {
                let bone = [load(ends[0]), load(ends[1])];
                if allowed(owner, bone) {
                    self.offer(owner as u16, bone);
                }
            }
        }
    }

    /// The squared cost past which a bone does not count.
    fn limit(&self) -> u64 {
        let least = self.found[0].0.min(MOST_COST);
        mul_unsigned(least, least) + self.margin
    }

    /// Whether a squared distance rules a bone out, with room for the rounding of its cost.
    #[inline]
    fn is_past_limit(&self, square: u64) -> bool {
        square - square / ROUNDING_DIVISOR > self.limit()
    }

    /// Whether the box around a bone is within the limit.
    #[inline]
    fn may_reach(&self, [start, end]: &[Stored; 2]) -> bool {
        let gap = |at: i32, a: u32, b: u32| {
            ((a as i32).min(b as i32) - at).max(at - (a as i32).max(b as i32)).max(0)
        };
        let V3 { x, y, z } = self.point;
        let gaps =
            V3::new(gap(x, start[0], end[0]), gap(y, start[1], end[1]), gap(z, start[2], end[2]));
        !self.is_past_limit(gaps.length_squared() << (2 * FINE_BITS))
    }

    #[inline(never)]
    fn offer(&mut self, joint: u16, [start, end]: [V3; 2]) {
        let fine = |point: V3| point.map(|coordinate| coordinate * (1 << FINE_BITS));
        let offset = offset_from([fine(start), fine(end)], fine(self.point));
        if self.is_past_limit(offset.length_squared()) {
            return;
        }
        let (way, distance) = offset.split().unwrap_or_default();
        let factor = self.normal.map_or(1 << FACTOR_BITS, |normal| slant_factor(way.dot(normal)));
        let capped = |cost: u64| cost.min(MOST_COST.into()) as u32;
        let mut cost = capped(mul_unsigned(distance, factor) >> FACTOR_BITS);
        if mul_unsigned(cost, cost) > self.limit() {
            return;
        }
        if self.is_hidden(offset.map(|part| part >> FINE_BITS), distance >> FINE_BITS) {
            cost = capped(u64::from(cost) * HIDDEN_FACTOR);
        }
        // A joint is listed once, at the cost of its nearest bone.
        let mut moving = (cost, joint);
        for kept in &mut self.found {
            let is_same = kept.1 == joint && kept.0 != u32::MAX;
            (*kept, moving) = (moving.min(*kept), moving.max(*kept));
            if is_same {
                break;
            }
        }
    }

    fn is_hidden(&self, offset: V3, distance: u32) -> bool {
        let parts = (distance >> VOXEL_BITS).min(MOST_SIGHT_SAMPLES) as i32 + 1;
        let step = offset.scaled(ONE.checked_div(parts).unwrap_or(0));
        (1..parts)
            .map(|part| self.point - step.map(|along| along * part))
            .any(|point| !is_solid(self.field, point) && self.field.solid_near(point).is_none())
    }

    /// The node's sources, strongest first.
    #[inline(never)]
    pub fn sources(&self) -> [u32; 3] {
        let (least, width) = (self.found[0].0.min(MOST_COST), sqrt_estimate(self.margin) + 1);
        let strengths = self.found.map(|(cost, _)| {
            // Along a straight limb this is the distance past the joint.
            let past = sqrt_estimate(mul_unsigned(cost, cost) - mul_unsigned(least, least));
            let near = u64::from(width.saturating_sub(past)) * u64::from(WHOLE_SOURCE);
            near.checked_div(u64::from(width) + u64::from(past)).unwrap_or(0) as u32
        });
        let total = strengths.iter().sum();
        core::array::from_fn(|place| {
            let fraction = (strengths[place] * WHOLE_SOURCE).checked_div(total).unwrap_or(0);
            fraction << 16 | u32::from(self.found[place].1)
        })
    }

    /// The node's heat. Influence falls by e to the power `falloff` over the width of the limb,
    /// which is twice the cost.
    #[inline(never)]
    pub fn heat(&self, area: u32, options: &BindOptions) -> u32 {
        let width = self.found[0].0.min(MOST_COST) * 2;
        let smoothing = options.smoothing.0 as u32 >> (16 - VOXEL_BITS - FINE_BITS);
        let width = sqrt_estimate(mul_unsigned(width, width) + mul_unsigned(smoothing, smoothing));
        let length = (u64::from(width) << 16).checked_div(options.falloff.0 as u64).unwrap_or(0);
        heat_for(area, length.saturating_mul(length) >> (2 * FINE_BITS))
    }
}

/// How many times as far away a bone seems, by the cosine between the normal and the way from it.
fn slant_factor(cosine: i32) -> u32 {
    const UNIT: u32 = 1 << FACTOR_BITS;
    let size = cosine.unsigned_abs().min(ONE as u32) / (ONE as u32 / UNIT);
    match cosine {
        // 2 / (1 + cosine), within 32 bits.
        0.. => (UNIT / 2 * UNIT).checked_div((UNIT + size) / 4).unwrap_or(UNIT),
        _ => 2 * UNIT + (IN_FRONT_FACTOR - 2) * size,
    }
}

#[inline]
fn is_solid(field: &Field<'_>, point: V3) -> bool {
    field.shape.index(point).is_some_and(|index| field.cells.at(index as u32) & SOLID != 0)
}

/// A normal, turned round if the body is plainly in front of it: a soup's winding can be anything.
fn facing_out(field: &Field<'_>, point: V3, normal: V3) -> V3 {
    let step = normal.scaled(2 * VOXEL);
    let is_reversed = is_solid(field, point + step)
        && field.solid_near(point - step).is_none()
        && way_out(field, point).is_some_and(|out| out.dot(normal) < -ONE / 2);
    if is_reversed { -normal } else { normal }
}

/// The way out of the voxels, for a node whose triangles give no normal. A thin sheet has none.
#[inline(never)]
fn way_out(field: &Field<'_>, point: V3) -> Option<V3> {
    /// The sum of the steps to the empty voxels is 9 long on a flat wall.
    const LEAST_SQUARED: u64 = 16;
    let steps = (0..27).map(|n| V3::new(n % 3 - 1, n / 3 % 3 - 1, n / 9 - 1));
    let empty = steps.filter(|step| !is_solid(field, point + step.map(|part| part * 2 * VOXEL)));
    let sum = empty.fold(V3::ZERO, |sum, step| sum + step);
    sum.direction().filter(|_| sum.length_squared() >= LEAST_SQUARED)
}
