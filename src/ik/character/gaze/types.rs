//! What a spread gaze takes.

use crate::error::{ErrorKind, Result, Subject, ensure};
use crate::ik::Gaze;
use crate::ik::spatial::joint_space::PARALLEL;
use crate::math::work::V3;
use crate::math::{Angle, Dir3, Fx, Vec3};

/// The most joints and eyes, together, that a gaze is spread over.
pub const MAX_GAZE_JOINTS: usize = 16;

/// A joint of the spine or the neck, or the head, and its part in a gaze.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
pub struct GazeJoint {
    /// Its index in the rig.
    pub joint: u16,
    /// Must be 0.
    reserved: u16,
    /// Its part of the rotation, from 0 to 1. Only the ratios between weights count.
    pub weight: Fx,
    /// The most yaw that it adds to the animation, either way; up to half a turn.
    pub max_yaw: Angle,
    /// The most pitch that it adds to the animation, either way; up to half a turn.
    pub max_pitch: Angle,
}

impl GazeJoint {
    /// The joint with this weight and these limits.
    pub const fn new(joint: u16, weight: Fx, max_yaw: Angle, max_pitch: Angle) -> Self {
        Self { joint, reserved: 0, weight, max_yaw, max_pitch }
    }

    pub(super) fn check(&self, index: usize) -> Result<()> {
        ensure(self.weight.is_fraction(), ErrorKind::InvalidOption.at(&c"weight", index))?;
        check_limits(self.reserved, [self.max_yaw, self.max_pitch], &c"gaze joint", index)
    }
}

/// A joint below the head that looks at the target by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
pub struct Eye {
    /// Its index in the rig.
    pub joint: u16,
    /// Must be 0.
    reserved: u16,
    /// Which way it faces, in its own space.
    pub gaze: Gaze,
    /// The most yaw from its rest rotation, either way; up to half a turn.
    pub max_yaw: Angle,
    /// The most pitch from its rest rotation, either way; up to half a turn.
    pub max_pitch: Angle,
}

impl Eye {
    /// The eye with this gaze and these limits.
    pub const fn new(joint: u16, gaze: Gaze, max_yaw: Angle, max_pitch: Angle) -> Self {
        Self { joint, reserved: 0, gaze, max_yaw, max_pitch }
    }

    pub(super) fn check(&self, index: usize) -> Result<()> {
        let (forward, up) =
            (V3::from(self.gaze.forward).direction(), V3::from(self.gaze.up).direction());
        let (forward, up) = forward.zip(up).ok_or(ErrorKind::ZeroLength.at(&c"eye", index))?;
        ensure(up.normal(forward, PARALLEL).is_some(), ErrorKind::Parallel.at(&c"eye", index))?;
        check_limits(self.reserved, [self.max_yaw, self.max_pitch], &c"eye", index)
    }
}

fn check_limits(reserved: u16, limits: [Angle; 2], subject: Subject, index: usize) -> Result<()> {
    ensure(reserved == 0, ErrorKind::ReservedNotZero.at(subject, index))?;
    ensure(limits.into_iter().all(is_limit), ErrorKind::InvalidLimit.at(subject, index))
}

fn is_limit(angle: Angle) -> bool {
    (Angle::ZERO..=Angle::HALF_TURN).contains(&angle)
}

/// How a gaze is spread.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
pub struct GazeOptions {
    /// The way that the head faces, in its own space. The default is +z.
    pub forward: Dir3,
    /// Where its line of sight starts, in its own space. The default is its pivot.
    pub eye_offset: Vec3,
    /// The axis of yaw, in model space. The default is +y.
    pub up: Dir3,
    /// The eyes' part of the rotation, beside the joints' weights. The default is 0.25.
    pub eye_weight: Fx,
    /// The yaw past which the gaze eases back into the animation, so that the head does not snap
    /// round when the target passes behind it. The default is 135°; half a turn never does.
    pub fade_yaw: Angle,
    /// How much of the gaze to make, from 0 to 1, the default.
    pub mix: Fx,
}

impl GazeOptions {
    /// The defaults.
    pub const fn new() -> Self {
        Self {
            forward: Dir3::Z,
            eye_offset: Vec3::ZERO,
            up: Dir3::Y,
            eye_weight: Fx::from_ratio(1, 4),
            fade_yaw: Angle::degrees(135),
            mix: Fx::ONE,
        }
    }

    pub(super) fn check(&self) -> Result<()> {
        ensure(self.forward != Dir3::ZERO, ErrorKind::ZeroLength.of(&c"forward"))?;
        ensure(self.up != Dir3::ZERO, ErrorKind::ZeroLength.of(&c"up"))?;
        ensure(self.eye_offset.in_range(), ErrorKind::OutOfRange.of(&c"eye_offset"))?;
        ensure(self.eye_weight.is_fraction(), ErrorKind::InvalidOption.of(&c"eye_weight"))?;
        ensure(is_limit(self.fade_yaw), ErrorKind::InvalidOption.of(&c"fade_yaw"))?;
        ensure(self.mix.is_fraction(), ErrorKind::InvalidOption.of(&c"mix"))
    }
}

impl Default for GazeOptions {
    fn default() -> Self {
        Self::new()
    }
}
