//! The yaw and the pitch that bring the head's line of sight to the target.
//!
//! After each joint, the body above it has been pitched by the sum of the pitches so far, and then
//! yawed about up by that of the yaws. So the head gains no roll, whatever the joints' own axes are.

use super::allot::Allotment;
use super::types::{GazeJoint, GazeOptions, MAX_GAZE_JOINTS};
use crate::error::{ErrorKind, Result, ensure};
use crate::ik::spatial::joint_space::Posed;
use crate::ik::{Gaze, LookAtOptions, PanTilt, Roll, solve_look_at};
use crate::math::kernel::{ONE, mul, ratio, round_shift, saturate};
use crate::math::work::V3;
use crate::math::{Affine3, Angle, Dir3, Fx, Quat, Vec3};
use crate::skeleton::limits::between;

/// The eyes move as the spine bends, so the angles are found again from there, at most this often.
const ITERATIONS: u32 = 8;
/// A change of the angles, 0.005°, that is too small to go on for.
const SETTLED: Angle = Angle::millidegrees(5);
/// Nearer to up or down than this sine, a direction's yaw swings about, and is faded out.
const NEAR_THE_POLE: i32 = Angle::degrees(20).sin().0;
/// Nearer to up or down than this sine, a target behind the head begins to count as one in front.
const OVERHEAD: i32 = Angle::degrees(60).sin().0;

/// The joints as the animation has them, in model space.
pub(super) struct Spine<'a> {
    joints: &'a [GazeJoint],
    /// The eyes, as one more joint at the start of the line of sight.
    eyes: GazeJoint,
    pivots: [Vec3; MAX_GAZE_JOINTS],
    /// The start and the direction of the head's line of sight.
    eye: Vec3,
    forward: V3,
    up: V3,
    /// The axis of pitch.
    left: V3,
}

/// The angles that the joints and the eyes make together.
pub(super) struct Aim {
    pub angles: PanTilt,
    /// How much of their own rotation the eyes make.
    pub eye_mix: Fx,
}

impl<'a> Spine<'a> {
    /// Checked joints, which are yet to be measured.
    #[inline(always)]
    pub fn new(joints: &'a [GazeJoint], eyes: GazeJoint) -> Self {
        let (pivots, eye, none) = ([Vec3::ZERO; MAX_GAZE_JOINTS], Vec3::ZERO, V3::ZERO);
        Self { joints, eyes, pivots, eye, forward: none, up: none, left: none }
    }

    /// Measures them in place, as a small core has no stack for a copy.
    #[inline(never)]
    pub fn measure(&mut self, posed: &Posed, options: &GazeOptions) -> Result<()> {
        let (mut matrix, mut above) = (Affine3::IDENTITY, None);
        for (pivot, &GazeJoint { joint, .. }) in self.pivots.iter_mut().zip(self.joints) {
            posed.descend(above, &mut matrix, joint)?;
            let is_solid = matrix.axes()[0] != V3::ZERO;
            ensure(is_solid, ErrorKind::Singular.at(&c"parent of joint", joint.into()))?;
            posed.inherit(&mut matrix, joint, None)?;
            (*pivot, above) = (matrix.translation(), Some(joint));
        }
        let forward = options.forward.normalized().and_then(|own| matrix.transform_direction(own));
        self.forward = forward.ok_or(ErrorKind::Singular.of(&c"head"))?.into();
        self.up = V3::from(options.up).direction().unwrap_or_default();
        self.left = self.up.normal(self.forward, 0).unwrap_or_else(|| self.up.perpendicular());
        self.eye = matrix.transform_point(options.eye_offset);
        Ok(())
    }

    /// The rotation in model space of all that each joint carries, and last that of the eyes.
    pub fn rotations(&self, total: PanTilt) -> impl Iterator<Item = Quat> {
        let (yaws, pitches) = (
            Allotment::of(total.yaw, self.members().map(|member| (member.weight, member.max_yaw))),
            Allotment::of(
                total.pitch,
                self.members().map(|member| (member.weight, member.max_pitch)),
            ),
        );
        self.members().scan(PanTilt::default(), move |sum, member| {
            sum.yaw += yaws.angle(member.weight, member.max_yaw);
            sum.pitch += pitches.angle(member.weight, member.max_pitch);
            Some(Quat::about(self.up, sum.yaw).compose(Quat::about(self.left, -sum.pitch)))
        })
    }

    fn members(&self) -> impl Iterator<Item = &GazeJoint> + Clone {
        self.joints.iter().chain([&self.eyes])
    }

    #[inline(never)]
    pub fn aim(&self, target: Vec3, options: &GazeOptions) -> Result<Aim> {
        let mix = options.mix * ramp(self.level_part(self.forward), NEAR_THE_POLE);
        let mut angles = PanTilt::default();
        if mix == Fx::ZERO {
            return Ok(Aim { angles, eye_mix: mix });
        }
        let (mut in_front, mut level_part, lever) = (None, ONE, self.lever());
        for _ in 0..ITERATIONS {
            // Seen from the joints' mean pivot, a near target gives Newton's step, and no overshoot.
            let (eye, sight) = self.line_of_sight(angles);
            let origin = eye - sight * lever;
            let wanted = self.angles_to(origin, target, angles)?;
            in_front = in_front.or_else(|| Some(not_behind(wanted.yaw, options.fade_yaw)));
            let line = V3::from(target - origin).direction().unwrap_or_default();
            level_part = level_part.min(self.level_part(line));

            let held = self.within_limits(wanted);
            let change = (held.yaw - angles.yaw).abs().max((held.pitch - angles.pitch).abs());
            angles = held;
            if change <= SETTLED {
                break;
            }
        }
        // Straight overhead a target is neither in front nor behind, and takes pitch alone.
        let in_front = in_front.unwrap_or_default();
        let yaw_mix = mix * in_front * ramp(level_part, NEAR_THE_POLE);
        let pitch_mix = mix * Fx::ONE.lerp(in_front, ramp(level_part, OVERHEAD));
        let angles = PanTilt { yaw: angles.yaw * yaw_mix, pitch: angles.pitch * pitch_mix };
        Ok(Aim { angles, eye_mix: yaw_mix })
    }

    /// The start and the direction of the line of sight after some angles.
    #[inline(never)]
    fn line_of_sight(&self, angles: PanTilt) -> (Vec3, Dir3) {
        let pivots = self.pivots.iter().take(self.joints.len());
        let ends = pivots.clone().skip(1).chain([&self.eye]);
        let (mut rotations, mut eye) = (self.rotations(angles), self.pivots[0]);
        for ((&start, &end), rotation) in pivots.zip(ends).zip(&mut rotations) {
            eye += rotation * (end - start);
        }
        (eye, rotations.next().unwrap_or_default().rotate_offset(self.forward).to_dir())
    }

    /// How far the eye lies ahead of the weighted mean of the pivots, along the line of sight.
    fn lever(&self) -> Fx {
        let (mut moment, mut weight) = (0, self.eyes.weight.0);
        for (&pivot, joint) in self.pivots.iter().zip(self.joints) {
            let ahead =
                saturate(round_shift(V3::from(self.eye - pivot).dot_wide(self.forward), 30));
            (moment, weight) = (moment + mul(ahead, joint.weight.0), weight + joint.weight.0);
        }
        Fx(ratio(moment, weight.into(), 0).max(0))
    }

    #[inline(never)]
    fn angles_to(&self, origin: Vec3, target: Vec3, present: PanTilt) -> Result<PanTilt> {
        let options = LookAtOptions { roll: Roll::Upright, present, ..LookAtOptions::new() };
        let gaze = Gaze::new(self.forward.to_dir(), self.up.to_dir());
        Ok(solve_look_at(origin, &gaze, target, &options)?.angles.unwrap_or(present))
    }

    fn within_limits(&self, angles: PanTilt) -> PanTilt {
        let held = |angle: Angle, limit: fn(&GazeJoint) -> Angle| {
            let movers = self.members().filter(|member| member.weight > Fx::ZERO);
            let most: i32 = movers.map(|member| limit(member).0).sum();
            Angle(between(angle.0, -most, most))
        };
        PanTilt {
            yaw: held(angles.yaw, |member| member.max_yaw),
            pitch: held(angles.pitch, |member| member.max_pitch),
        }
    }

    /// The sine of a direction's angle from up.
    fn level_part(&self, direction: V3) -> i32 {
        direction.across(self.up).length() as i32
    }
}

/// 0 at 0, rising smoothly to 1 at `end`.
fn ramp(value: i32, end: i32) -> Fx {
    Fx(ratio(value.into(), end.into(), 16)).smoothstep()
}

/// 1 up to `fade_yaw`, falling smoothly to 0 straight behind.
fn not_behind(yaw: Angle, fade_yaw: Angle) -> Fx {
    if yaw.abs() <= fade_yaw {
        return Fx::ONE;
    }
    let [left, width] = [yaw.abs(), fade_yaw].map(|angle| (Angle::HALF_TURN - angle).0);
    ramp(left, width)
}
