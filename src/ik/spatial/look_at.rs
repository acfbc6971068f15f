//! Look-at: turning a head, an eye, a camera or a turret towards a point.

use super::point;
use super::sight::{Aim, Sight, free_swing, miss};
use crate::error::{ErrorKind, Result, Subject, ensure};
use crate::ik::{Outcome, Report};
use crate::math::kernel::shrink;
use crate::math::work::V3;
use crate::math::{Affine3, Angle, Dir3, Fx, Quat, Transform3, Vec3};

/// Which way something faces before it is turned. Neither direction needs length 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
pub struct Gaze {
    /// The direction of the line of sight. Limits are measured from it.
    pub forward: Dir3,
    /// The axis of yaw. It need not be at right angles to `forward`.
    pub up: Dir3,
}

impl Gaze {
    /// The gaze with these directions.
    pub const fn new(forward: Dir3, up: Dir3) -> Self {
        Self { forward, up }
    }
}

/// How the turn about the line of sight is chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
#[repr(u32)]
pub enum Roll {
    /// The shortest arc, which stays smooth as the target passes near up. It suits eyes and necks.
    #[default]
    Swing,
    /// Yaw and then pitch, which keeps up as near the given up as it can be. It suits cameras.
    Upright,
}

/// The angles of a pan-tilt mount.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
pub struct PanTilt {
    /// The right-handed turn about up: positive is to the looker's own left.
    pub yaw: Angle,
    /// The tilt from forward: positive is towards up.
    pub pitch: Angle,
}

/// How something looks at a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
pub struct LookAtOptions {
    /// How the turn about the line of sight is chosen. A yaw or pitch range makes it upright.
    pub roll: Roll,
    /// The largest angle from forward, from 0° to 180°. Where they conflict, the ranges prevail.
    pub max_angle: Option<Angle>,
    /// The least and the greatest yaw, within ±32 turns. It may span 180°, or more than a turn.
    pub yaw_range: Option<(Angle, Angle)>,
    /// The least and the greatest pitch.
    pub pitch_range: Option<(Angle, Angle)>,
    /// Where an upright mount stands now, such as the last result. The yaw takes the short way
    /// from there, `mix` blends from there, and it stays there when the target gives no direction.
    pub present: PanTilt,
    /// Where the line of sight starts, from the pivot and in the space of the gaze.
    pub eye_offset: Vec3,
    /// How much of the turn to make, from 0 to 1, the default.
    pub mix: Fx,
}

impl LookAtOptions {
    /// The defaults.
    pub const fn new() -> Self {
        Self {
            roll: Roll::Swing,
            max_angle: None,
            yaw_range: None,
            pitch_range: None,
            present: PanTilt { yaw: Angle::ZERO, pitch: Angle::ZERO },
            eye_offset: Vec3::ZERO,
            mix: Fx::ONE,
        }
    }

    /// Whether nothing limits or shifts the shortest arc. Such options are always valid.
    #[inline]
    fn is_free(&self) -> bool {
        self.roll == Roll::Swing
            && self.max_angle.is_none()
            && self.yaw_range.is_none()
            && self.pitch_range.is_none()
            && self.eye_offset == Vec3::ZERO
            && self.mix == Fx::ONE
    }

    #[inline(never)]
    pub(super) fn check(&self) -> Result<()> {
        let check_range = |range: Option<(Angle, Angle)>, name: Subject| {
            let limit = PanTilt::LIMIT as i32;
            let valid =
                range.is_none_or(|(min, max)| -limit <= min.0 && min <= max && max.0 <= limit);
            ensure(valid, ErrorKind::InvalidLimit.of(name))
        };
        let cone =
            self.max_angle.is_none_or(|most| (Angle::ZERO..=Angle::HALF_TURN).contains(&most));
        ensure(cone, ErrorKind::InvalidLimit.of(&c"max_angle"))?;
        check_range(self.yaw_range, &c"yaw_range")?;
        check_range(self.pitch_range, &c"pitch_range")?;
        ensure(self.eye_offset.in_range(), ErrorKind::OutOfRange.of(&c"eye_offset"))?;
        ensure(self.mix.is_share(), ErrorKind::InvalidOption.of(&c"mix"))
    }
}

impl Default for LookAtOptions {
    fn default() -> Self {
        Self::new()
    }
}

/// A turn towards a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
pub struct LookAtResult {
    /// The rotation that was found. The function that gives it says in which space.
    pub rotation: Quat,
    /// The same as yaw and pitch, when the roll is upright or there is a range.
    pub angles: Option<PanTilt>,
    /// How far the target is from the line of sight. The distance to the target counts as the reach.
    pub report: Report,
}

impl LookAtResult {
    #[inline]
    fn exact(rotation: Quat) -> Self {
        Self { rotation, angles: None, report: Report::new(Outcome::Reached, Fx::ZERO, 0) }
    }

    /// `measure` gives the target's offset from the turned eye, and the line of sight.
    #[inline(never)]
    pub(super) fn new(aim: &Aim, measure: &dyn Fn() -> (Vec3, V3)) -> Self {
        let report = if aim.exact {
            Report::new(Outcome::Reached, Fx::ZERO, 0)
        } else {
            let (target, sight) = measure();
            let (distance, reach) = miss(target, sight);
            Report::closed_form(distance, reach)
        };
        Self { rotation: aim.rotation, angles: aim.angles, report }
    }
}

/// The turn about `position` that points `gaze` at `target`, all in one space: the new orientation
/// is `rotation * old`. A target on the position changes nothing.
///
/// Limits are measured from the gaze, so give the neutral one each time, and not the last result.
///
/// ```
/// use sinew::ik::{Gaze, LookAtOptions, solve_look_at};
/// use sinew::math::{Angle, Dir3, Vec3};
///
/// let mut head = LookAtOptions::new();
/// head.yaw_range = Some((Angle::degrees(-60), Angle::degrees(60)));
/// let turn = solve_look_at(Vec3::ZERO, &Gaze::new(Dir3::Z, Dir3::Y), Vec3::from_ints(5, 0, 0), &head)?;
/// assert_eq!(turn.angles.map(|angles| angles.yaw), Some(Angle::degrees(60)));
/// assert!(!turn.report.reached());
/// # Ok::<(), sinew::Error>(())
/// ```
///
/// # Errors
/// `OutOfRange` for a point; `ZeroLength` for a direction; `Parallel` if an upright gaze has up
/// along forward; `InvalidLimit` for a limit; `InvalidOption`.
pub fn solve_look_at(
    position: Vec3,
    gaze: &Gaze,
    target: Vec3,
    options: &LookAtOptions,
) -> Result<LookAtResult> {
    let target = point(target, &c"target")? - point(position, &c"position")?;
    match gaze.free_swing(target, options) {
        Some(rotation) => Ok(LookAtResult::exact(rotation)),
        None => look_with_options(gaze, target, options),
    }
}

#[inline(never)]
fn look_with_options(gaze: &Gaze, target: V3, options: &LookAtOptions) -> Result<LookAtResult> {
    options.check()?;
    let mut sight = gaze.sight(options.eye_offset.into(), target)?;
    let aim = sight.solve(options)?;
    Ok(LookAtResult::new(&aim, &|| {
        let eye = aim.rotation.turn(options.eye_offset.into());
        (target.to_vec() - eye.to_vec(), aim.rotation.turn(sight.forward))
    }))
}

/// [`solve_look_at`] for an engine with a skeleton of its own. `joint` is the joint's matrix in the
/// target's space. The gaze, the eye offset and the result are in the joint's own space: the new
/// local rotation is `old * rotation`.
///
/// The matrix may mirror, but must scale all axes alike, and so must the joint's own scale, signs
/// included. [`solve_look_at_pose`](super::solve_look_at_pose) has no such limits.
///
/// # Errors
/// As [`solve_look_at`], and `Singular` for a matrix that scales to nothing.
pub fn solve_look_at_local(
    joint: &Affine3,
    gaze: &Gaze,
    target: Vec3,
    options: &LookAtOptions,
) -> Result<LookAtResult> {
    let offset = point(target, &c"target")? - point(joint.translation(), &c"position")?;
    ensure(joint.axes()[0] != V3::ZERO, ErrorKind::Singular.of(&c"joint"))?;
    match gaze.free_swing(V3::along(in_own_space(joint, offset)), options) {
        Some(rotation) => Ok(LookAtResult::exact(rotation)),
        None => look_locally_with_options(joint, gaze, offset, options),
    }
}

inline_on_64_bit!(
    /// A multiple of an offset in a joint's space, as the transpose is a multiple of the inverse.
    fn in_own_space(joint: &Affine3, offset: V3) -> [i64; 3] {
        // Halved, any axis keeps its products in range.
        let ([x, y, z], along) =
            (joint.axes(), |axis: V3| axis.map(|bits| bits >> 1).dot_wide(offset));
        [along(x), along(y), along(z)]
    }
);

#[inline(never)]
fn look_locally_with_options(
    joint: &Affine3,
    gaze: &Gaze,
    offset: V3,
    options: &LookAtOptions,
) -> Result<LookAtResult> {
    options.check()?;
    let [a, b, c] = in_own_space(joint, joint.transform_vector(options.eye_offset).into());
    let [x, y, z] = in_own_space(joint, offset);
    let ([a, b, c, x, y, z], _) = shrink([a, b, c, x, y, z]);
    let (eye, own_target) = (V3::new(a, b, c), V3::new(x, y, z));
    let aim = gaze.sight(eye, own_target)?.solve(options)?;
    Ok(LookAtResult::new(&aim, &|| {
        let forward = aim.rotation * gaze.forward.normalized().unwrap_or_default();
        let turned = Transform3::IDENTITY.with_rotation(aim.rotation).to_affine();
        let eye = (*joint * turned.unwrap_or_default()).transform_vector(options.eye_offset);
        (offset.to_vec() - eye, joint.transform_direction(forward).unwrap_or_default().into())
    }))
}

impl Gaze {
    inline_only_on_64_bit!(
        /// The answer to the usual question, which needs no angles. `None` leaves any other to [`Sight`].
        fn free_swing(&self, target: V3, options: &LookAtOptions) -> Option<Quat> {
            if !options.is_free() || self.up == Dir3::ZERO {
                return None;
            }
            free_swing(V3::from(self.forward).checked_direction()?, target.direction()?)
        }
    );

    #[inline(always)]
    pub(super) fn sight(&self, eye: V3, target: V3) -> Result<Sight> {
        ensure(self.forward != Dir3::ZERO, ErrorKind::ZeroLength.of(&c"forward"))?;
        ensure(self.up != Dir3::ZERO, ErrorKind::ZeroLength.of(&c"up"))?;
        Ok(Sight { forward: unit(&self.forward), up: unit(&self.up), eye, target })
    }
}

#[inline(never)]
fn unit(direction: &Dir3) -> V3 {
    V3::from(*direction).checked_direction().unwrap_or_default()
}
