//! Dividing an angle among joints by their weights, within their limits.

use crate::math::kernel::{mul, ratio};
use crate::math::{Angle, Fx};

/// The angle that each joint takes for each unit of its weight, until it is at its limit.
#[derive(Clone, Copy)]
pub(super) struct Allotment {
    /// The angle that `weight` takes.
    angle: i32,
    weight: i32,
}

impl Allotment {
    /// Water-filling: what joints at their limits cannot take goes to the rest. `members` gives each
    /// one's weight and limit, and there are at most a few dozen.
    pub fn of(total: Angle, members: impl Iterator<Item = (Fx, Angle)> + Clone) -> Self {
        let weight = members.clone().map(|(weight, _)| weight.0).sum();
        let mut allotment = Self { angle: total.0, weight };
        // Each round but the last brings at least one more joint to its limit.
        for _ in members.clone() {
            let mut next = Self { angle: total.0.abs(), weight: 0 };
            for (weight, limit) in members.clone() {
                if allotment.exceeds(weight, limit) {
                    next.angle -= limit.0;
                } else {
                    next.weight += weight.0;
                }
            }
            if next.weight == 0 || next.weight == allotment.weight {
                break;
            }
            allotment = Self { angle: next.angle * total.0.signum(), ..next };
        }
        allotment
    }

    fn exceeds(self, weight: Fx, limit: Angle) -> bool {
        mul(self.angle.abs(), weight.0) > mul(limit.0, self.weight)
    }

    /// The angle of a joint with this weight and this limit.
    pub fn angle(self, weight: Fx, limit: Angle) -> Angle {
        if self.exceeds(weight, limit) {
            return Angle(limit.0 * self.angle.signum());
        }
        Angle(ratio(mul(self.angle, weight.0), self.weight.into(), 0))
    }
}
