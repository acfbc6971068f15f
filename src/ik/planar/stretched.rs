//! Two-bone IK where the upper bone's non-uniform scale makes the tip's path an ellipse.
//!
//! The tip's distance from the root has no closed form then, and can rise and fall more than once
//! as the limb bends. So the half turn from straight to folded is cut where the distance turns
//! round, and each piece is bisected.

use super::ellipse::{Ellipse, bisect};
use crate::math::Angle;
use crate::math::work::V2;

/// Two turning points within one of these steps differ by under 0.0001 of the reach.
const STEPS: i32 = 32;

/// A limb in the upper bone's unrotated frame.
pub(super) struct StretchedLimb {
    pub elbow: V2,
    /// The lower segment at each bend, from 0 (straight) to half a turn (folded).
    pub lower: Ellipse,
}

impl StretchedLimb {
    pub fn tip(&self, bend: Angle) -> V2 {
        self.elbow + self.lower.at(bend)
    }

    /// The bend that puts the tip nearest to `distance` from the root, and whether it gets there.
    /// Of several that do, it is the one nearest `present`, so that tracking stays on its branch.
    pub fn bend_for(&self, distance: u32, present: Angle) -> (Angle, bool) {
        let rising = |bend| self.tip(bend).dot_wide(self.lower.tangent(bend)) > 0;
        let mut best = (u32::MAX, Angle::ZERO, Angle::ZERO);
        let mut consider = |from, to| {
            let (miss, bend) = self.nearest_between(from, to, distance);
            best = best.min((miss, present.shortest_to(bend).abs(), bend));
        };

        let (mut from, mut was_rising) = (Angle::ZERO, rising(Angle::ZERO));
        let step = Angle::HALF_TURN.0 / STEPS;
        for index in 0..STEPS {
            let (low, high) = (Angle(index * step), Angle((index + 1) * step));
            if rising(high) != was_rising {
                let turning_point = bisect(low, high, &|bend| rising(bend) != was_rising);
                consider(from, turning_point);
                (from, was_rising) = (turning_point, !was_rising);
            }
        }
        consider(from, Angle::HALF_TURN);
        (best.2, best.0 == 0)
    }

    /// The least miss and its bend, on a piece where the distance only rises or only falls.
    fn nearest_between(&self, from: Angle, to: Angle, distance: u32) -> (u32, Angle) {
        let length = |bend| self.tip(bend).length();
        let (first, last) = (length(from), length(to));
        if (first < distance) == (last < distance) {
            return (first.abs_diff(distance), from).min((last.abs_diff(distance), to));
        }
        (0, bisect(from, to, &|bend| (length(bend) < distance) == (last < distance)))
    }
}
