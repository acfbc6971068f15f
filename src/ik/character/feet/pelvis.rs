//! How far the pelvis moves along up, given what each leg can bear.

use crate::math::Fx;

/// What some legs ask of the pelvis. All but the lift are offsets of it.
#[derive(Clone, Copy)]
pub(super) struct Demands {
    /// The least rise of an ankle. At its own rise, a leg keeps its animated shape.
    pub rise: Fx,
    /// Above this a knee cannot straighten enough.
    pub stretched: Fx,
    /// Below this a knee could not fold enough even if its ankle gave up all of its lift.
    pub folded_without_lift: Fx,
    /// The lift of the lowest ankle, which counts as that of a standing foot.
    pub least_lift: Fx,
}

impl Demands {
    /// Those of both.
    pub fn and(self, other: Self) -> Self {
        Self {
            rise: self.rise.min(other.rise),
            stretched: self.stretched.min(other.stretched),
            folded_without_lift: self.folded_without_lift.max(other.folded_without_lift),
            least_lift: self.least_lift.min(other.least_lift),
        }
    }

    /// The pelvis follows the lowest ground. That depends on no knee, and so is as smooth as the
    /// ground is. Each bound then prevails over those before it, so a foot hovers before another
    /// sinks. A swinging foot does not raise it, which would jolt the body at each step.
    pub fn offset(&self, max_drop: Fx) -> Fx {
        self.rise.min(self.stretched).max(self.folded_without_lift + self.least_lift).max(-max_drop)
    }
}
