//! The joints of a FABRIK tree, and their limits.

use crate::math::work::V3;
use crate::math::{Angle, Dir3, Quat, Vec3};
use crate::skeleton::NO_PARENT;
use crate::skeleton::limits::{hold_in_cone, hold_on_hinge};

/// How a joint may rotate. Its axis is held in the space that the joint rotates in, which its parent
/// carries, and does not need length 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
pub struct FabrikLimit {
    /// A SINEW_FABRIK_LIMIT_*.
    pub(super) kind: u32,
    /// The axis of a hinge or a cone.
    pub(super) axis: Dir3,
    /// A hinge's least angle from the rest rotation, within ±32 turns; 0 for a cone.
    pub(super) min: Angle,
    /// A hinge's greatest angle, or a cone's half-angle, from 0 to half a turn.
    pub(super) max: Angle,
    /// Must be 0.
    reserved: [u32; 2],
}

impl FabrikLimit {
    pub(crate) const HINGE: u32 = 1;
    pub(crate) const CONE: u32 = 2;

    /// No limit: a ball joint.
    pub const NONE: Self = Self::new(0, Dir3::ZERO, Angle::ZERO, Angle::ZERO);

    /// The joint rotates only about `axis`, by `min` to `max` from its rest rotation. The range may
    /// span 180°.
    pub const fn hinge(axis: Dir3, min: Angle, max: Angle) -> Self {
        Self::new(Self::HINGE, axis, min, max)
    }

    /// The bone from the joint to its first child stays within `half_angle` of `axis`.
    pub const fn cone(axis: Dir3, half_angle: Angle) -> Self {
        Self::new(Self::CONE, axis, Angle::ZERO, half_angle)
    }

    const fn new(kind: u32, axis: Dir3, min: Angle, max: Angle) -> Self {
        Self { kind, axis, min, max, reserved: [0; 2] }
    }

    /// Whether this suits a joint that has, or lacks, a child and a bone.
    pub(super) fn is_valid(&self, has_child: bool, has_bone: bool) -> bool {
        let (min, max, most) = (self.min.0, self.max.0, 32 * Angle::TURN.0);
        let in_range = match self.kind {
            0 => return self.reserved == [0; 2],
            Self::HINGE => has_child && -most <= min && min <= max && max <= most,
            Self::CONE => has_bone && min == 0 && (0..=Angle::HALF_TURN.0).contains(&max),
            _ => false,
        };
        in_range && self.axis != Dir3::ZERO && self.reserved == [0; 2]
    }

    fn unit_axis(&self) -> V3 {
        V3::from(self.axis).checked_direction().unwrap_or_default()
    }
}

/// One joint of a FABRIK tree. Its orientation is its parent's, times `frame`, times its rotation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
pub struct FabrikJoint {
    /// The index of an earlier joint; 65535 (`NO_PARENT`) for the first, which is the root.
    pub parent: u16,
    /// Must be 0.
    reserved: u16,
    /// Where the joint sits in its parent's space: the bone's rest direction times its length. A
    /// joint at 0 lets one branch of a fork rotate on its own. The root's is not used.
    pub offset: Vec3,
    /// The space that the joint rotates in, from its parent's: usually no rotation. For the root it
    /// is the tree's frame in the targets' space.
    pub frame: Quat,
    /// The rotation from which a hinge's angle and a ball's twist are measured.
    pub rest: Quat,
    /// How the joint may rotate. An end has no limit, as it has nothing to rotate.
    pub limit: FabrikLimit,
}

/// The sine, 1/16, of the angle to its bone within which a hinge only twists that.
const ALONG_THE_BONE: u32 = 1 << 26;

impl FabrikJoint {
    /// A free root whose frame is the targets' space.
    pub const ROOT: Self = Self::child(NO_PARENT, Vec3::ZERO);

    /// A free, unrotated joint at `offset` in its parent's space.
    pub const fn child(parent: u16, offset: Vec3) -> Self {
        let (frame, rest) = (Quat::IDENTITY, Quat::IDENTITY);
        Self { parent, reserved: 0, offset, frame, rest, limit: FabrikLimit::NONE }
    }

    /// The same with a limit.
    #[must_use]
    pub const fn with_limit(self, limit: FabrikLimit) -> Self {
        Self { limit, ..self }
    }

    pub(super) const fn reserved_is_clear(&self) -> bool {
        self.reserved == 0
    }

    pub(super) fn unit_frame(&self) -> Quat {
        self.frame.checked_unit().unwrap_or_default()
    }

    pub(super) fn unit_rest(&self) -> Quat {
        self.rest.checked_unit().unwrap_or_default()
    }

    /// A hinge's axis in the joint's own space, unless it only twists the bone.
    pub(super) fn bending_axis(&self, bone: V3) -> Option<V3> {
        if self.limit.kind != FabrikLimit::HINGE {
            return None;
        }
        let axis = self.unit_rest().conjugate().rotate_offset(self.limit.unit_axis());
        (bone.across(axis).extent() > ALONG_THE_BONE).then_some(axis)
    }

    /// The legal rotation nearest to `rotation`, which is itself if it is legal but for rounding.
    pub(super) fn hold(&self, rotation: Quat, bone: V3) -> Quat {
        let FabrikLimit { kind, min, max, .. } = self.limit;
        match kind {
            FabrikLimit::HINGE => {
                let from_rest = rotation.compose(self.unit_rest().inverse());
                let held = hold_on_hinge(from_rest, self.limit.unit_axis(), min.0, max.0);
                held.map_or(rotation, |angle| self.hinged(Angle(angle)))
            }
            FabrikLimit::CONE => hold_in_cone(rotation, bone, self.limit.unit_axis(), max.0),
            _ => rotation,
        }
    }

    fn hinged(&self, angle: Angle) -> Quat {
        Quat::about(self.limit.unit_axis(), angle).compose(self.unit_rest())
    }

    /// A rotation well away from this one, which differs with `attempt`. A ball rotates by `angle`.
    pub(super) fn shaken(&self, rotation: Quat, bone: V3, attempt: u32, angle: Angle) -> Quat {
        if self.limit.kind == FabrikLimit::HINGE {
            let (min, max) = (self.limit.min.0, self.limit.max.0);
            let quarter = (max - min).min(Angle::HALF_TURN.0) >> 2;
            let step = [quarter, -quarter].get(attempt as usize).copied().unwrap_or(0);
            return self.hinged(Angle(((min + max) >> 1) + step));
        }
        let side = bone.perpendicular();
        let axis = [side, bone.cross(side)].get(attempt as usize).copied().unwrap_or(-side);
        rotation.compose(Quat::about(axis.direction().unwrap_or(side), angle))
    }
}
