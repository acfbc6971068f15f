//! The constant part of a 2D bone, and the part that moves.

use crate::math::{Angle, Fx, Transform2, Vec2};
use crate::skeleton::NO_PARENT;

/// One bone of a 2D rig. It lies along its own +x.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
pub struct Bone2 {
    /// The index of an earlier bone, or 65535 (`NO_PARENT`) for a child of the skeleton itself.
    pub parent: u16,
    /// 1 if the two limits below apply, else 0.
    pub(crate) limited: u16,
    /// The bone at rest, in its parent's space.
    pub rest: Transform2,
    /// The length that a new pose starts with, in the bone's own space.
    pub length: Fx,
    /// The least that CCD lets the bone's rotation and pose angle add up to.
    pub(crate) min_angle: Angle,
    /// The most; not below `min_angle`. The range may span 180 degrees.
    pub(crate) max_angle: Angle,
    /// Must be 0.
    pub(crate) reserved: u32,
}

impl Bone2 {
    /// A bone with any rest transform.
    pub const fn new(parent: u16, rest: Transform2, length: Fx) -> Self {
        let (min_angle, max_angle) = (Angle::ZERO, Angle::ZERO);
        Self { parent, limited: 0, rest, length, min_angle, max_angle, reserved: 0 }
    }

    /// An unrotated bone at `position` in the skeleton's space.
    pub const fn root(position: Vec2, length: Fx) -> Self {
        Self::child(NO_PARENT, position, length)
    }

    /// An unrotated bone at `position` in its parent's space.
    pub const fn child(parent: u16, position: Vec2, length: Fx) -> Self {
        Self::new(parent, Transform2::from_position(position), length)
    }

    /// The same with limits, which CCD keeps the sum of the bone's rotation and pose angle within.
    /// They may span 180°, as 135° to 225° does.
    #[must_use]
    pub const fn with_limits(self, min: Angle, max: Angle) -> Self {
        Self { limited: 1, min_angle: min, max_angle: max, ..self }
    }

    /// The least and the greatest angle, if the bone has limits.
    pub const fn limits(&self) -> Option<(Angle, Angle)> {
        if self.limited == 0 { None } else { Some((self.min_angle, self.max_angle)) }
    }

    /// Takes the pose's position, rotation and scale as the rest transform, and zeroes its pose
    /// angle.
    pub const fn capture_rest(&mut self, pose: &mut BonePose2) {
        self.rest = pose.local;
        pose.angle = Angle::ZERO;
    }
}

impl Default for Bone2 {
    fn default() -> Self {
        Self::root(Vec2::ZERO, Fx::ZERO)
    }
}

/// One bone of a 2D pose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
pub struct BonePose2 {
    /// The bone in its parent's space. Solvers change its rotation and nothing else.
    pub local: Transform2,
    /// The pose angle, which adds to the rotation and which solvers leave alone.
    pub angle: Angle,
    /// The bone's tip is where a child at (length, 0) would sit; strictly within ±16384.
    pub length: Fx,
}

impl BonePose2 {
    /// A bone at rest, at its rig's length.
    pub const fn at_rest(bone: &Bone2) -> Self {
        Self { local: bone.rest, angle: Angle::ZERO, length: bone.length }
    }

    /// Goes back to the bone's rest transform and zeroes the pose angle. The length stays.
    pub const fn reset(&mut self, bone: &Bone2) {
        *self = Self { length: self.length, ..Self::at_rest(bone) };
    }

    /// The rotation and the pose angle together. Past ±128 turns the sum wraps, by whole turns.
    pub const fn turn(&self) -> Angle {
        Angle(self.local.rotation.0.wrapping_add(self.angle.0))
    }

    /// The local transform with the pose angle in it.
    pub(crate) const fn placement(&self) -> Transform2 {
        self.local.with_rotation(self.turn())
    }

    /// The tip in the bone's own space.
    pub(crate) const fn tip(&self) -> Vec2 {
        Vec2::new(self.length, Fx::ZERO)
    }
}
