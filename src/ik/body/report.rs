//! What became of each goal.

use crate::math::{Angle, Fx};

/// Whether a goal was met, and if not, what kept it from coming nearer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
#[repr(u32)]
pub enum GoalOutcome {
    /// It is within the tolerance.
    Reached,
    /// It is beyond the joints that may move, whatever their limits: too far away, or at an angle
    /// that they cannot make.
    TooFar,
    /// A joint at its limit holds it back.
    HeldByLimits,
    /// It gave way to other goals, or has no weight.
    HeldByGoals,
    /// The iterations ran out, or `max_turn` or `max_travel` held a joint back: another call may
    /// come nearer.
    #[default]
    IterationLimit,
}

/// How near one goal came.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
pub struct GoalReport {
    /// Whether it was met, or why not.
    pub outcome: GoalOutcome,
    /// What is left of a position's error, saturated; 0 for other goals.
    pub distance: Fx,
    /// What is left of any other goal's error; 0 for a position.
    pub angle: Angle,
}

impl GoalReport {
    /// Whether the goal is within the tolerance.
    pub const fn reached(&self) -> bool {
        matches!(self.outcome, GoalOutcome::Reached)
    }
}
