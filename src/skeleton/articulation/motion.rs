//! How one joint moves, and how its values become a transform and back.

use crate::error::ErrorKind;
use crate::math::kernel::{mul_unit, round_shift, saturate};
use crate::math::work::V3;
use crate::math::{Angle, Dir3, Fx, Quat, Transform3, Vec3};
use crate::skeleton::JointValue;
use crate::skeleton::limits::{Limits, SwingTwist, between, hold_on_hinge, twist_angle, unwound};

/// How a joint of an articulation moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
pub enum JointKind {
    /// It does not move, and has no value.
    Fixed = 0,
    /// It rotates about its axis. Its one value is an angle.
    Hinge = 1,
    /// It moves along its axis. Its one value is a length.
    Slide = 2,
    /// It twists about its axis, and then swings the axis within a cone. Its three values are
    /// angles, the x, y and z of one vector: the part along the axis is the twist, and the part
    /// across it is the swing's own axis times its angle.
    Ball = 3,
    /// It rotates any way but stays in place, unlike [`Self::Floating`]. Its three values are a
    /// rotation vector: the axis times the angle.
    Free = 4,
    /// It moves and rotates any way, as the base of a legged robot does. Its six values are three
    /// lengths that are added to its rest position, in its parent's space, and a rotation vector.
    Floating = 5,
}

impl JointKind {
    /// How many values belong to such a joint: its degrees of freedom.
    pub const fn value_count(self) -> usize {
        // A `match` compiles to an indirect jump in the loops that this counts.
        const COUNTS: &[u8; 6] = &[0, 1, 1, 3, 3, 6];
        COUNTS[self as usize] as usize
    }
}

/// The degrees of freedom and the limits of one joint. The motion follows the joint's rest
/// transform, so values of 0 are the rest pose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
pub struct JointMotion {
    /// 0 fixed, 1 hinge, 2 slide, 3 ball, 4 free or 5 floating.
    kind: u32,
    /// The axis of a hinge, a slide or a ball, in the joint's own frame; of any length but 0.
    pub axis: Dir3,
    /// The least angle of a hinge, travel of a slide or twist of a ball, which lies within ±180°;
    /// 0 for other joints.
    pub min: JointValue,
    /// The greatest, at least `min`. A hinge whose limits are the least and the greatest 32-bit
    /// numbers has none.
    pub max: JointValue,
    /// How far a ball may swing its axis, from 0° to 180°; 0 for other joints.
    pub cone: Angle,
    /// Must be 0.
    reserved: u32,
}

crate::simd::record!(JointMotion { kind, axis, min, max, cone, reserved });

impl JointMotion {
    /// A joint that does not move.
    pub const FIXED: Self = Self::new(JointKind::Fixed, Dir3::ZERO, 0, 0);
    /// A joint that rotates any way.
    pub const FREE: Self = Self::new(JointKind::Free, Dir3::ZERO, 0, 0);
    /// A joint that moves and rotates any way.
    pub const FLOATING: Self = Self::new(JointKind::Floating, Dir3::ZERO, 0, 0);

    /// The farthest that a floating joint goes from its rest position along each axis.
    pub(crate) const FLOATING_TRAVEL: i32 = Fx::COORDINATE_LIMIT.0 - 1;

    const fn new(kind: JointKind, axis: Dir3, min: i32, max: i32) -> Self {
        let (min, max) = (JointValue(min), JointValue(max));
        Self { kind: kind as u32, axis, min, max, cone: Angle::ZERO, reserved: 0 }
    }

    /// A hinge that rotates from `min` to `max`. The range may cross 180° or span several turns.
    pub const fn hinge(axis: Dir3, min: Angle, max: Angle) -> Self {
        Self::new(JointKind::Hinge, axis, min.0, max.0)
    }

    /// A hinge with no limits. Its angle runs on past 180°, and is moved back by whole turns once
    /// it has passed 100 of them.
    pub const fn unlimited_hinge(axis: Dir3) -> Self {
        Self::hinge(axis, Angle::MIN, Angle::MAX)
    }

    /// A slide that travels from `min` to `max`, strictly within ±16384.
    pub const fn slide(axis: Dir3, min: Fx, max: Fx) -> Self {
        Self::new(JointKind::Slide, axis, min.0, max.0)
    }

    /// A ball whose axis, usually the direction of its bone, swings by at most `cone`.
    pub const fn ball(axis: Dir3, cone: Angle, min_twist: Angle, max_twist: Angle) -> Self {
        Self { cone, ..Self::new(JointKind::Ball, axis, min_twist.0, max_twist.0) }
    }

    /// How the joint moves.
    #[inline]
    pub const fn kind(&self) -> JointKind {
        // An unknown kind can only come from C, and `Articulation::new` refuses it.
        match self.kind {
            1 => JointKind::Hinge,
            2 => JointKind::Slide,
            3 => JointKind::Ball,
            4 => JointKind::Free,
            5 => JointKind::Floating,
            _ => JointKind::Fixed,
        }
    }

    /// Whether this is a hinge with no limits.
    pub const fn is_unlimited(&self) -> bool {
        self.min.0 == i32::MIN && self.max.0 == i32::MAX
    }

    /// The legal rotation nearest to `from_rest`, which is what follows the joint's rest rotation.
    /// One that is legal but for rounding keeps its bits, and zero counts as no rotation.
    pub fn limit_rotation(&self, from_rest: Quat) -> Quat {
        let (rotation, axis) = (from_rest.normalized().unwrap_or_default(), self.unit_axis());
        let (min, max) = self.range();
        let held = match self.kind() {
            JointKind::Fixed | JointKind::Slide => Some(Quat::IDENTITY),
            JointKind::Free | JointKind::Floating => None,
            JointKind::Hinge => {
                hold_on_hinge(rotation, axis, min, max).map(|angle| Quat::about(axis, Angle(angle)))
            }
            JointKind::Ball => {
                let parts = SwingTwist::from_rotation(rotation, axis);
                let held = parts.within(self.cone.0, min, max);
                (!held.is_near(&parts)).then(|| held.rotation())
            }
        };
        held.unwrap_or(if from_rest.is_unit() { from_rest } else { rotation })
    }

    pub(crate) const fn fault(&self) -> Option<ErrorKind> {
        let (min, max, cone) = (self.min.0, self.max.0, self.cone.0);
        let (has_axis, limits_fit) = match self.kind() {
            JointKind::Hinge => (true, cone == 0),
            JointKind::Slide => (true, cone == 0 && Fx(min).in_range() && Fx(max).in_range()),
            JointKind::Ball => (true, SwingTwist::limits_fit(cone, min, max)),
            _ => (false, min | max | cone == 0),
        };
        Some(if self.reserved != 0 {
            ErrorKind::ReservedNotZero
        } else if self.kind > JointKind::Floating as u32 {
            ErrorKind::UnknownConstant
        } else if has_axis && self.axis.x.0 | self.axis.y.0 | self.axis.z.0 == 0 {
            ErrorKind::ZeroLength
        } else if min > max || !limits_fit {
            ErrorKind::InvalidLimit
        } else {
            return None;
        })
    }

    /// Brings the joint's own values within its limits.
    pub(crate) fn apply_limits(&self, values: &mut [JointValue]) {
        match (self.kind(), values) {
            (kind, [value]) => value.0 = self.nearest_value(value.0, kind == JointKind::Hinge),
            (JointKind::Ball, values) => self.hold_ball(values, Self::BALL_ROUNDING),
            (_, values) => {
                for (index, value) in values.iter_mut().rev().enumerate() {
                    let most = if index < 3 { Angle::TURN.0 } else { Self::FLOATING_TRAVEL };
                    value.0 = between(value.0, -most, most);
                }
            }
        }
    }

    /// Whether these are values that [`Self::apply`] can take.
    pub(crate) fn can_take(&self, values: &[JointValue]) -> bool {
        let (lengths, angles) = match self.kind() {
            JointKind::Hinge => return true,
            JointKind::Slide => (values, &[][..]),
            _ => values.split_last_chunk::<3>().map_or((values, &[][..]), |(a, b)| (a, &b[..])),
        };
        lengths.iter().all(|length| length.to_length().in_range())
            && angles.iter().all(|angle| angle.0.unsigned_abs() <= Angle::TURN.0 as u32)
    }

    /// Moves a transform whose rotation has length 1 by the joint's values.
    pub(crate) fn apply(&self, local: &mut Transform3, values: &[JointValue]) {
        local.position += self.travel(local.rotation, values);
        local.rotation = local.rotation.compose(self.rotation(values));
    }

    /// The opposite of [`Self::apply`].
    pub(crate) fn undo(&self, local: &mut Transform3, values: &[JointValue]) {
        if !values.is_empty() {
            local.rotation = local.rotation.compose(self.rotation(values).conjugate());
            local.position -= self.travel(local.rotation, values);
        }
    }

    /// What the values add to the position, in the parent's space, after `rotation`.
    pub(crate) fn travel(&self, rotation: Quat, values: &[JointValue]) -> Vec3 {
        match (self.kind(), values) {
            (JointKind::Slide, [travel]) => {
                rotation.rotate_offset(self.unit_axis()).to_dir() * travel.to_length()
            }
            (JointKind::Floating, [x, y, z, ..]) => Vec3::from_bits([x.0, y.0, z.0]),
            _ => Vec3::ZERO,
        }
    }

    fn rotation(&self, values: &[JointValue]) -> Quat {
        match (self.kind(), values) {
            (JointKind::Hinge, [angle]) => Quat::about(self.unit_axis(), angle.to_angle()),
            (JointKind::Ball, _) => self.swing_twist(values).rotation(),
            (_, [.., x, y, z]) => rotation_of_vector(&[*x, *y, *z]),
            _ => Quat::IDENTITY,
        }
    }

    /// Writes the values that come nearest to `local`, whatever the limits. Both transforms have a
    /// position in range and a rotation of length 1.
    pub(super) fn write_values(
        &self,
        rest: &Transform3,
        local: &Transform3,
        values: &mut [JointValue],
    ) {
        let (axis, from_rest) =
            (self.unit_axis(), rest.rotation.conjugate().compose(local.rotation));
        let moved = V3::from(local.position) - V3::from(rest.position);
        match (self.kind(), values) {
            (JointKind::Hinge, [angle]) => {
                angle.0 = unwound(twist_angle(from_rest, axis), self.middle());
            }
            (JointKind::Slide, [travel]) => {
                travel.0 =
                    saturate(round_shift(moved.dot_wide(rest.rotation.rotate_offset(axis)), 30));
            }
            (JointKind::Ball, values) => {
                let parts = SwingTwist::from_rotation(from_rest, axis);
                let twist = unwound(parts.twist, self.middle());
                SwingTwist { twist, ..parts }.write(values);
            }
            (JointKind::Floating, [x, y, z, rotation @ ..]) => {
                [x.0, y.0, z.0] = moved.to_array();
                write_rotation_vector(from_rest, rotation);
            }
            (_, values) => write_rotation_vector(from_rest, values),
        }
    }
}

impl Default for JointMotion {
    fn default() -> Self {
        Self::FIXED
    }
}

impl Limits for JointMotion {
    #[inline(always)]
    fn axis(&self) -> Dir3 {
        self.axis
    }

    #[inline(always)]
    fn range(&self) -> (i32, i32) {
        (self.min.0, self.max.0)
    }

    #[inline(always)]
    fn cone(&self) -> i32 {
        self.cone.0
    }
}

/// The rotation of three values that are an axis times an angle, none past a few turns.
#[inline(never)]
pub(crate) fn rotation_of_vector(values: &[JointValue]) -> Quat {
    let [x, y, z] = values else { return Quat::IDENTITY };
    let parts = V3::new(x.0, y.0, z.0).split();
    parts.map_or(Quat::IDENTITY, |(axis, angle)| Quat::about(axis, Angle(angle as i32)))
}

/// Writes a rotation as its axis times its angle, which is at most 180°.
#[inline(never)]
pub(crate) fn write_rotation_vector(rotation: Quat, values: &mut [JointValue]) {
    let (axis, angle) = rotation.to_axis_angle();
    for (value, along) in values.iter_mut().zip(axis.to_bits()) {
        value.0 = mul_unit(angle.0, along);
    }
}
