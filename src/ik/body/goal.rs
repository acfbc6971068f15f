//! What a body is asked to do.

use crate::error::ErrorKind;
use crate::math::{Dir3, Fx, Quat, Vec3};
use crate::skeleton::Rig3;

/// What a [`Goal`] asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
pub enum GoalKind {
    /// A point of the joint at a position.
    Position = 0,
    /// The joint's frame at an orientation.
    Orientation = 1,
    /// One axis of the joint along a direction, with the spin about it free.
    Direction = 2,
    /// One axis of the joint aimed at a point, with the spin about it free.
    Aim = 3,
    /// A limb bent towards a point.
    Pole = 4,
}

impl GoalKind {
    /// How many degrees of freedom such a goal takes.
    pub(super) const fn constraint_count(self) -> usize {
        match self {
            Self::Position | Self::Orientation => 3,
            Self::Direction | Self::Aim => 2,
            Self::Pole => 1,
        }
    }
}

/// Which goals give way when not all can be met.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
pub enum Priority {
    /// Met as well as if there were no goal of low priority.
    #[default]
    High = 0,
    /// Met as well as it can be without disturbing a goal of high priority.
    Low = 1,
}

/// One goal for an end effector, which may be any joint. Targets are in model space. A full pose is
/// two goals, a position and an orientation. Fields that its kind does not use are not read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
pub struct Goal {
    /// 0 position, 1 orientation, 2 direction, 3 aim or 4 pole.
    kind: u32,
    /// 0 high or 1 low.
    priority: u32,
    /// The end effector; for a pole, the end of the limb, such as the wrist.
    pub joint: u16,
    /// For a pole, the start of the limb, such as the shoulder.
    pub upper: u16,
    /// For a pole, the joint that bends, such as the elbow.
    pub middle: u16,
    /// Must be 0.
    reserved: u16,
    /// What its squared error counts for among the goals of its priority; not negative, and
    /// usually 1. With 0, as in a zeroed struct, the goal is only measured and moves nothing.
    pub weight: Fx,
    /// The point that a position places, or that an aim looks from, in the joint's frame.
    pub offset: Vec3,
    /// The axis of a direction or an aim, in the joint's frame; of any length but 0.
    pub axis: Dir3,
    /// The target of a position, an aim or a pole; strictly within ±16384.
    pub point: Vec3,
    /// The target of a direction; of any length but 0.
    pub direction: Dir3,
    /// The target of an orientation; of length 1.
    pub orientation: Quat,
}

impl Goal {
    /// The most goals that one call can take.
    pub const MAX_COUNT: usize = 256;

    const fn new(kind: GoalKind, joint: u16, axis: Dir3, point: Vec3) -> Self {
        Self {
            kind: kind as u32,
            priority: Priority::High as u32,
            joint,
            upper: 0,
            middle: 0,
            reserved: 0,
            weight: Fx::ONE,
            offset: Vec3::ZERO,
            axis,
            point,
            direction: Dir3::ZERO,
            orientation: Quat::IDENTITY,
        }
    }

    /// The joint at `point`.
    pub const fn position(joint: u16, point: Vec3) -> Self {
        Self::new(GoalKind::Position, joint, Dir3::ZERO, point)
    }

    /// The joint's frame at `orientation`.
    pub const fn orientation(joint: u16, orientation: Quat) -> Self {
        Self { orientation, ..Self::new(GoalKind::Orientation, joint, Dir3::ZERO, Vec3::ZERO) }
    }

    /// The joint's `axis` along `direction`, with the spin about it free.
    pub const fn direction(joint: u16, axis: Dir3, direction: Dir3) -> Self {
        Self { direction, ..Self::new(GoalKind::Direction, joint, axis, Vec3::ZERO) }
    }

    /// The joint's `axis` aimed at `point`, with the spin about it free.
    pub const fn aim(joint: u16, axis: Dir3, point: Vec3) -> Self {
        Self::new(GoalKind::Aim, joint, axis, point)
    }

    /// `middle` on the side of the line from `upper` to `end` on which `point` lies. Each of the
    /// three descends from the one before. Its priority is low, and a straight limb meets it.
    pub const fn pole(upper: u16, middle: u16, end: u16, point: Vec3) -> Self {
        Self { upper, middle, ..Self::new(GoalKind::Pole, end, Dir3::ZERO, point) }
            .with_priority(Priority::Low)
    }

    /// The same for a point of the joint other than its origin.
    #[must_use]
    pub const fn with_offset(self, offset: Vec3) -> Self {
        Self { offset, ..self }
    }

    /// The same with another weight than 1.
    #[must_use]
    pub const fn with_weight(self, weight: Fx) -> Self {
        Self { weight, ..self }
    }

    /// The same with another priority.
    #[must_use]
    pub const fn with_priority(self, priority: Priority) -> Self {
        Self { priority: priority as u32, ..self }
    }

    /// What it asks for.
    pub const fn kind(&self) -> GoalKind {
        // An unknown kind can only come from C, and the solver refuses it.
        match self.kind {
            0 => GoalKind::Position,
            1 => GoalKind::Orientation,
            2 => GoalKind::Direction,
            3 => GoalKind::Aim,
            _ => GoalKind::Pole,
        }
    }

    /// Its priority.
    pub const fn priority(&self) -> Priority {
        if self.priority == 0 { Priority::High } else { Priority::Low }
    }

    /// The offset, for a kind that has one.
    pub(super) fn used_offset(&self) -> Vec3 {
        if matches!(self.kind(), GoalKind::Position | GoalKind::Aim) {
            self.offset
        } else {
            Vec3::ZERO
        }
    }

    pub(super) fn fault(&self, rig: &Rig3<'_>) -> Option<ErrorKind> {
        let kind = self.kind();
        let descends = |joint, above| rig.path_to_root(joint).skip(1).any(|joint| joint == above);
        let has_point = !matches!(kind, GoalKind::Orientation | GoalKind::Direction);
        let has_axis = matches!(kind, GoalKind::Direction | GoalKind::Aim);
        Some(if self.reserved != 0 {
            ErrorKind::ReservedNotZero
        } else if self.kind > GoalKind::Pole as u32 || self.priority > Priority::Low as u32 {
            ErrorKind::UnknownConstant
        } else if usize::from(self.joint) >= rig.joints().len() {
            ErrorKind::IndexOutOfRange
        } else if self.weight < Fx::ZERO || (has_point && !self.point.in_range()) {
            ErrorKind::OutOfRange
        } else if (has_axis && self.axis == Dir3::ZERO)
            || (kind == GoalKind::Direction && self.direction == Dir3::ZERO)
        {
            ErrorKind::ZeroLength
        } else if kind == GoalKind::Orientation && !self.orientation.is_unit() {
            ErrorKind::NotUnit
        } else if kind == GoalKind::Pole
            && !(descends(self.joint, self.middle) && descends(self.middle, self.upper))
        {
            ErrorKind::NotDescendant
        } else {
            return None;
        })
    }
}
