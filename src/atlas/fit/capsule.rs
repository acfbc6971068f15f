//! A capsule through a joint's surface: a first guess from its moments, and then a pattern search
//! (Hooke and Jeeves, 1961) for the place from which most of the surface faces outwards.

use super::cut_across;
use super::patch::Patch;
use crate::atlas::Cylinder;
use crate::atlas::area::Closeup;
use crate::math::kernel::{ONE, mul_unit, saturate, shift_by};
use crate::math::work::V3;
use crate::math::{Affine3, Fx, Unit};

/// A score that is not worth improving.
const GOOD: i32 = ONE / 200 * 199;
/// The least gain for which the capsule moves.
const WORTH_A_MOVE: i32 = ONE / 1000;
/// The least gain for which the axis leaves the bone's direction.
const WORTH_A_TURN: i32 = ONE / 25;
/// The rounds of moves at each step size.
const ROUNDS: u32 = 3;
/// No part of a capsule lies farther from the surface's centre, in the close-up.
const FARTHEST: i32 = 1 << Closeup::BITS;

/// What the search varies: the axis's offset towards the cut and the side, and its two ends.
type Place = [i32; 4];

struct Capsule {
    /// The cut, a quarter turn on, and the axis.
    frame: [V3; 3],
    place: Place,
    radius: i32,
    score: i32,
}

/// The cylinder for a patch, along `bone` unless another direction is clearly better.
#[inline(never)]
pub(super) fn fitted(patch: &Patch<'_>, bone: V3, joint: &Affine3, refinement: u32) -> Cylinder {
    let mut best = Capsule::guess(patch, bone, joint);
    best.refine(patch, refinement);
    let mut to_beat = best.score + WORTH_A_TURN;
    if refinement > 0 && to_beat < GOOD {
        for axis in other_axes(patch, &best.frame).iter().flatten() {
            let mut other = Capsule::guess(patch, *axis, joint);
            other.refine(patch, refinement);
            if other.score > to_beat {
                (to_beat, best) = (other.score, other);
            }
        }
    }
    best.spanned(patch)
}

/// The directions worth trying where the bone's own does badly.
#[inline(never)]
fn other_axes(patch: &Patch<'_>, &[cut, side, bone]: &[V3; 3]) -> [Option<V3>; 4] {
    // A sheet unrolls best about its normal, from a centre behind it.
    let [x, y, z] = patch.mean(&|facet| facet.normal.to_array());
    let facing = V3::new(x, y, z).split().filter(|(_, length)| *length > ONE as u32 / 2);
    [Some(patch.long_axis(bone)), Some(cut), Some(side), facing.map(|(normal, _)| normal)]
}

impl Capsule {
    #[inline(never)]
    fn guess(patch: &Patch<'_>, axis: V3, joint: &Affine3) -> Self {
        let cut = cut_across(axis, joint);
        let frame @ [_, side, _] = [cut, axis.cross(cut), axis];
        let [radius, forwards, backwards] = patch.mean(&|facet| {
            let radii = facet.corners.map(|corner| (corner - patch.center).across(axis).length());
            let facing = facet.normal.dot(axis);
            [mul_unit(radii.iter().sum::<u32>() as i32, ONE / 3), facing.max(0), -facing.min(0)]
        });
        // A surface that covers one side only has its axis behind it.
        let [x, y, z] = patch.mean(&|facet| facet.normal.to_array());
        let [x, y] = [cut, side].map(|towards| -mul_unit(radius, V3::new(x, y, z).dot(towards)));

        let (mut low, mut high) = (0, 0);
        for facet in patch.facets() {
            for along in facet.corners.map(|corner| (corner - patch.center).dot(axis)) {
                (low, high) = (along.min(low), along.max(high));
            }
        }
        // An open end needs no cap. A closed one shows r / 2L of the area, for a length L.
        let cap = |shown: i32| mul_unit(high - low, shown).min(radius / 2) * 2;
        let (start, end) = (low + cap(backwards), high - cap(forwards));
        let middle = (start + end) / 2;
        let place = [x, y, start.min(middle), end.max(middle)];
        Self { frame, place, radius, score: 0 }
    }

    #[inline(never)]
    fn spanned(&self, patch: &Patch<'_>) -> Cylinder {
        let mut cylinder = self.cylinder(patch, self.place);
        patch.span(&mut cylinder);
        cylinder
    }

    fn refine(&mut self, patch: &Patch<'_>, halvings: u32) {
        const MOVES: [Place; 5] =
            [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1], [0, 0, 1, 1]];
        if halvings > 0 {
            self.score = self.score_at(patch, self.place);
        }
        for halving in 0..halvings {
            let step = self.radius >> halving;
            for _ in 0..ROUNDS {
                let before = self.score;
                for way in &MOVES {
                    let _ = [step, -step].iter().any(|&step| self.try_move(patch, way, step));
                }
                if self.score == before {
                    break;
                }
            }
        }
    }

    #[inline(always)]
    fn try_move(&mut self, patch: &Patch<'_>, way: &Place, step: i32) -> bool {
        let mut place: Place =
            core::array::from_fn(|i| (self.place[i] + way[i] * step).clamp(-FARTHEST, FARTHEST));
        // An end stops at the other one, where the capsule is a ball.
        if way[2] == 0 {
            place[3] = place[3].max(place[2])
        } else {
            place[2] = place[2].min(place[3])
        }
        if self.score >= GOOD || place == self.place {
            return false;
        }
        let score = self.score_at(patch, place);
        let better = score >= self.score + WORTH_A_MOVE;
        if better {
            (self.place, self.score) = (place, score);
        }
        better
    }

    #[inline(always)]
    fn score_at(&self, patch: &Patch<'_>, place: Place) -> i32 {
        patch.score(&self.cylinder(patch, place))
    }

    #[inline(never)]
    fn cylinder(&self, patch: &Patch<'_>, [x, y, start, end]: Place) -> Cylinder {
        const HALF_PI: i32 = 1_686_629_713;
        let ([cut, side, axis], Closeup { middle, unit }) = (self.frame, patch.closeup);
        let offset = patch.center + cut.scaled(x) + side.scaled(y) + axis.scaled(start);
        let limit = Fx::COORDINATE_LIMIT.0 - 1;
        let placed = |middle: i32, offset: i32| {
            saturate(i64::from(middle) + shift_by(offset.into(), -unit.shift)).clamp(-limit, limit)
        };
        let at = V3::new(
            placed(middle.x, offset.x),
            placed(middle.y, offset.y),
            placed(middle.z, offset.z),
        );
        Cylinder {
            start: at.to_vec(),
            axis: axis.to_dir(),
            cut: cut.to_dir(),
            length: Fx(unit.length_out(end - start)),
            cap_length: Fx(unit.length_out(mul_unit(self.radius, HALF_PI))),
            top: Unit::ZERO,
            bottom: Unit::ONE,
            reserved: [0; 2],
        }
    }
}
