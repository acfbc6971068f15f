//! What foot IK takes and gives.

use crate::error::{ErrorKind, Result, ensure};
use crate::ik::Report;
use crate::math::{Angle, Dir3, Fx};

/// Three joints of a rig, each below the one before it. Twist joints may lie between.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
pub struct Leg {
    /// The joint that swings the leg.
    pub hip: u16,
    /// The hinge.
    pub knee: u16,
    /// The joint that carries the foot.
    pub ankle: u16,
    /// Must be 0.
    pub(super) reserved: u16,
    /// The axis, in the knee's own space, about which a positive rotation bends it. With 0, 0, 0 it
    /// is that of the knee's bend in the rig's rest pose.
    pub knee_axis: Dir3,
    /// The knee's least bend, from 0 for a straight leg.
    pub min_bend: Angle,
    /// The knee's greatest bend, up to half a turn for a leg that is folded flat.
    pub max_bend: Angle,
}

impl Leg {
    /// A leg whose knee bends as it does in the rest pose, by 0° to 150°.
    pub const fn new(hip: u16, knee: u16, ankle: u16) -> Self {
        let (min_bend, max_bend) = (Angle::ZERO, Angle::degrees(150));
        Self { hip, knee, ankle, reserved: 0, knee_axis: Dir3::ZERO, min_bend, max_bend }
    }

    /// The same with an axis for the knee, which a leg that is straight at rest needs.
    #[must_use]
    pub const fn with_knee_axis(self, knee_axis: Dir3) -> Self {
        Self { knee_axis, ..self }
    }

    /// The same with another range for the knee.
    #[must_use]
    pub const fn with_bend_range(self, min_bend: Angle, max_bend: Angle) -> Self {
        Self { min_bend, max_bend, ..self }
    }

    pub(super) const fn joints(&self) -> [u16; 3] {
        [self.hip, self.knee, self.ankle]
    }
}

/// The ground straight below or above one animated ankle, in model space.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
pub struct Ground {
    /// Its coordinate along up.
    pub height: Fx,
    /// The way that it faces. It does not need length 1.
    pub normal: Dir3,
}

impl Ground {
    /// The ground with this height and normal.
    pub const fn new(height: Fx, normal: Dir3) -> Self {
        Self { height, normal }
    }
}

/// How feet are planted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
pub struct FeetOptions {
    /// The direction of heights, in model space. The default is +y.
    pub up: Dir3,
    /// The height of the flat floor that the animation was made on. The default is 0.
    pub floor: Fx,
    /// The steepest slope that a foot lies flat on, from 0° to 80°. The default is 45°.
    pub max_slope: Angle,
    /// How far the pelvis may be lowered. By default only the knees' ranges limit that.
    pub max_drop: Fx,
    /// How much of the ground's height and slope to follow, from 0 to 1, the default.
    pub mix: Fx,
}

impl FeetOptions {
    /// Steeper ground would ask an ankle to rise without bound.
    const STEEPEST: Angle = Angle::degrees(80);

    /// The defaults.
    pub const fn new() -> Self {
        let max_slope = Angle::degrees(45);
        Self { up: Dir3::Y, floor: Fx::ZERO, max_slope, max_drop: Fx::MAX, mix: Fx::ONE }
    }

    pub(super) fn check(&self) -> Result<()> {
        ensure(self.floor.in_range(), ErrorKind::OutOfRange.of(&c"floor"))?;
        let is_slope = (Angle::ZERO..=Self::STEEPEST).contains(&self.max_slope);
        ensure(is_slope, ErrorKind::InvalidOption.of(&c"max_slope"))?;
        ensure(self.max_drop >= Fx::ZERO, ErrorKind::InvalidOption.of(&c"max_drop"))?;
        ensure(self.mix.is_fraction(), ErrorKind::InvalidOption.of(&c"mix"))
    }
}

impl Default for FeetOptions {
    fn default() -> Self {
        Self::new()
    }
}

/// What planting did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
pub struct FeetResult {
    /// How far the pelvis moved along up: negative where it was lowered.
    pub pelvis_offset: Fx,
    /// How far the farthest ankle is from its place.
    pub report: Report,
}
