//! A rotation as a twist about an axis and then a swing of that axis.

use super::range::{between, nearest_angle};
use super::rotation::{ANGLE_NOISE, twist_angle};
use crate::math::kernel::mul_unit;
use crate::math::work::V3;
use crate::math::{Angle, Quat};
use crate::skeleton::JointValue;

/// Bits kept below an angle's last, so that the axis of a tiny swing is still across the joint's.
const GUARD: u32 = 5;

#[derive(Clone, Copy)]
pub(crate) struct SwingTwist {
    /// What the twist rotates about.
    pub axis: V3,
    /// What the swing rotates about, across `axis`.
    pub swing_axis: V3,
    /// From 0° to 180°.
    pub swing: i32,
    pub twist: i32,
}

impl SwingTwist {
    /// Whether a ball can have this cone and this range of twist.
    #[inline(always)]
    pub const fn limits_fit(cone: i32, min_twist: i32, max_twist: i32) -> bool {
        const MOST: i32 = Angle::HALF_TURN.0;
        min_twist >= -MOST && max_twist <= MOST && cone >= 0 && cone <= MOST
    }

    /// The parts of a rotation of length 1. The twist lies within ±180°.
    pub fn from_rotation(rotation: Quat, axis: V3) -> Self {
        let twist = Angle(twist_angle(rotation, axis)).wrapped();
        let (about, swing) = rotation.compose(Quat::about(axis, -twist)).to_axis_angle();
        // The twist's rounding is left along the axis, and outweighs a tiny swing.
        let about = V3::from(about);
        let across = about.across(axis);
        let swing_axis = across.direction().unwrap_or_else(|| axis.perpendicular());
        let swing = mul_unit(swing.0, across.dot(swing_axis));
        Self { axis, swing_axis, swing, twist: twist.0 }
    }

    /// The parts of a ball's three values, none of them past a turn.
    #[inline(always)]
    pub fn from_values(values: &[JointValue], axis: V3) -> Self {
        let vector = match values {
            [x, y, z] => V3::new(x.0, y.0, z.0),
            _ => V3::ZERO,
        };
        let vector = vector.map(|bits| bits << GUARD);
        let twist = vector.dot(axis);
        let (swing_axis, swing) = match (vector - axis.scaled(twist)).split() {
            Some((swing_axis, swing)) if swing >> (GUARD - 1) != 0 => (swing_axis, swing as i32),
            _ => (axis.perpendicular(), 0),
        };
        Self { axis, swing_axis, swing: unguarded(swing), twist: unguarded(twist) }
    }

    /// Writes a ball's three values.
    #[inline(never)]
    pub fn write(&self, values: &mut [JointValue]) {
        let vector =
            self.swing_axis.scaled(self.swing << GUARD) + self.axis.scaled(self.twist << GUARD);
        for (value, bits) in values.iter_mut().zip(vector.to_array()) {
            value.0 = unguarded(bits);
        }
    }

    /// The whole rotation.
    pub fn rotation(&self) -> Quat {
        let twist = Quat::about(self.axis, Angle(self.twist));
        Quat::about(self.swing_axis, Angle(self.swing)).compose(twist)
    }

    /// The nearest parts within a cone and a range of twist, which goes by direction.
    #[must_use]
    pub fn within(self, cone: i32, min_twist: i32, max_twist: i32) -> Self {
        let twist = nearest_angle(self.twist, min_twist, max_twist);
        Self { swing: between(self.swing, 0, cone), twist, ..self }
    }

    /// Whether both angles are those of `other` but for rounding.
    pub fn is_near(&self, other: &Self) -> bool {
        let twist = Angle(self.twist).shortest_to(Angle(other.twist)).0;
        (self.swing - other.swing).abs().max(twist.abs()) <= ANGLE_NOISE
    }

    /// The directions in which a ball's values move to swing farther, to swing sideways and to
    /// twist. They are orthonormal.
    #[inline(always)]
    pub fn step_directions(&self) -> [V3; 3] {
        [self.swing_axis, self.sideways(), self.axis]
    }

    /// The direction in which the swing's axis circles the joint's.
    #[inline(never)]
    pub fn sideways(&self) -> V3 {
        self.axis.cross(self.swing_axis)
    }
}

fn unguarded(bits: i32) -> i32 {
    (bits + (1 << (GUARD - 1))) >> GUARD
}
