//! One leg as the animation has it, and the rotations that fit it to its ground.

use super::knee::{Knee, other_side};
use super::pelvis::Demands;
use super::types::{FeetOptions, Ground, Leg};
use crate::error::{ErrorKind, Result};
use crate::ik::spatial::joint_space::{
    Inverse, Posed, axis_in_model_space, rotation_in_own_space, set_rotation,
};
use crate::math::kernel::{mul_unit, ratio, round_shift, saturate};
use crate::math::work::{BlockExponent, V3};
use crate::math::{Affine3, Angle, Fx, Quat, Transform3, Vec3};
use crate::skeleton::limits::between;

/// The bits of a scaled leg's length. A goal within twice that length then fits.
const REACH_BITS: u32 = 28;
const SIN_45_DEGREES: i32 = Angle::degrees(45).sin().0;

/// What all legs share.
pub(super) struct Body<'a> {
    pub pelvis: u16,
    /// The pelvis in model space, as the animation has it.
    pub matrix: Affine3,
    /// [`FeetOptions::up`], at length 1.
    pub up: V3,
    pub options: &'a FeetOptions,
}

/// Where a foot should be.
pub(super) struct Footing {
    pub ankle: Vec3,
    /// The same, no higher than the knee allows, and from the pelvis as the animation has it.
    reachable: Vec3,
    /// The normal of the animation's floor in the ankle's own space, which should become `normal`.
    sole: V3,
    normal: V3,
}

/// A leg in model space. It is measured in place, as a small core has no stack for copies of it.
pub(super) struct Stance {
    /// The matrices of the parents of the hip, the knee and the ankle.
    parents: [Affine3; 3],
    /// The local rotations of those three.
    rotations: [Quat; 3],
    /// From the hip to the knee, and from there to the ankle, scaled by `scale`.
    segments: [V3; 2],
    scale: BlockExponent,
    knee_axis: V3,
    knee: Knee,
    /// The length of the straight leg.
    pub reach: Fx,
    /// The ankle's matrix.
    foot: Affine3,
    /// The ankle's height above the animation's floor.
    lift: Fx,
    /// How far the ankle must move along up.
    rise: Fx,
    /// The rotation from the floor to the ground.
    tilt: Quat,
}

impl Stance {
    pub const UNMEASURED: Self = Self {
        parents: [Affine3::IDENTITY; 3],
        rotations: [Quat::IDENTITY; 3],
        segments: [V3::ZERO; 2],
        scale: BlockExponent { shift: 0 },
        knee_axis: V3::ZERO,
        knee: Knee::UNMEASURED,
        reach: Fx::ZERO,
        foot: Affine3::IDENTITY,
        lift: Fx::ZERO,
        rise: Fx::ZERO,
        tilt: Quat::IDENTITY,
    };

    /// Measures a checked leg, which is number `index` and has a `knee_axis`.
    #[inline(always)]
    pub fn measure(&mut self, posed: &Posed, body: &Body, index: usize, leg: &Leg) -> Result<()> {
        self.follow(posed, body, leg)?;
        self.fit_knee().map_err(|kind| kind.at(&c"leg", index))
    }

    /// Forward kinematics from the pelvis to the ankle. It leaves the segments unscaled.
    #[inline(never)]
    fn follow(&mut self, posed: &Posed, body: &Body, leg: &Leg) -> Result<()> {
        let (mut above, mut place) = (body.pelvis, V3::ZERO);
        self.foot = body.matrix;
        let slots = self.parents.iter_mut().zip(&mut self.rotations);
        for (&joint, (parent, rotation)) in leg.joints().iter().zip(slots) {
            posed.descend(Some(above), &mut self.foot, joint)?;
            *parent = self.foot;
            *rotation = posed.rotation(joint)?;
            posed.inherit(&mut self.foot, joint, None)?;
            let next = V3::from(self.foot.translation());
            self.segments = [self.segments[1], next - place];
            (above, place) = (joint, next);
            if joint == leg.knee {
                self.knee_axis = axis_in_model_space(&self.foot, leg.knee_axis).unwrap_or_default();
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn fit_knee(&mut self) -> core::result::Result<(), ErrorKind> {
        let require = |holds: bool, kind| if holds { Ok(()) } else { Err(kind) };
        let [thigh, shin] = self.segments;
        require(thigh != V3::ZERO, ErrorKind::UpperSegmentZero)?;
        require(shin != V3::ZERO, ErrorKind::LowerSegmentZero)?;
        self.reach = thigh.to_vec().length() + shin.to_vec().length();
        require(self.reach.in_range(), ErrorKind::OutOfRange)?;
        let is_solid = self.parents.iter().all(|parent| parent.axes()[0] != V3::ZERO);
        require(is_solid && self.knee_axis != V3::ZERO, ErrorKind::Singular)?;

        self.scale = BlockExponent::fitting(self.reach.0 as u32, REACH_BITS);
        self.segments = [self.scale.offset_in(thigh), self.scale.offset_in(shin)];
        let [thigh, shin] = self.segments;
        self.knee = Knee::of(thigh, shin, self.knee_axis).ok_or(ErrorKind::Parallel)?;
        Ok(())
    }

    /// Finds the rise and the tilt that leave every point of the animated foot as far from the
    /// ground's plane as it is from the floor.
    #[inline(never)]
    pub fn stand_on(&mut self, ground: &Ground, body: &Body) {
        let FeetOptions { floor, max_slope, mix, .. } = *body.options;
        let normal = V3::from(ground.normal).direction().unwrap_or(body.up);
        let (slope, axis) = match body.up.normal(normal, 0) {
            Some(axis) => (body.up.to_dir().angle_to(normal.to_dir()).min(max_slope) * mix, axis),
            None => (Angle::ZERO, body.up),
        };
        self.lift = Fx(V3::from(self.foot.translation()).dot(body.up)) - floor;
        let lift_along_up = Fx(ratio(self.lift.0.into(), slope.cos().0.into(), 30));
        self.rise = (ground.height - floor) * mix + (lift_along_up - self.lift);
        self.tilt = Quat::about(axis, slope);
    }

    /// Where the foot should be, for a leg as the animation has it under a pelvis that moves by `moved`.
    #[inline(never)]
    pub fn footing(&self, leg: &Leg, up: V3, moved: Vec3) -> Footing {
        let highest =
            Fx(saturate(round_shift(V3::from(moved).dot_wide(up), 30))) + self.headroom(leg, up);
        let [ankle, reachable] = [self.rise, self.rise.min(highest)]
            .map(|rise| self.foot.translation() + up.to_dir() * rise);
        Footing {
            ankle,
            reachable: reachable - moved,
            sole: V3::along(self.foot.axes().map(|axis| axis.dot_wide(up))),
            normal: self.tilt.rotate_offset(up),
        }
    }

    /// The ankle's depth below the hip and its distance aside, scaled.
    fn depth_and_aside(&self, up: V3) -> (i32, i32) {
        let to_ankle = self.segments[0] + self.segments[1];
        (-to_ankle.dot(up), to_ankle.across(up).length() as i32)
    }

    /// How far the ankle can rise towards the hip before the knee is at its greatest bend.
    ///
    /// That bend keeps it out of a sphere about the hip. An ankle that followed the sphere's steep
    /// side would jump, so from 45° outwards it follows the tangent.
    #[inline(never)]
    fn headroom(&self, leg: &Leg, up: V3) -> Fx {
        let ((depth, aside), radius) = (self.depth_and_aside(up), self.knee.span(leg.max_bend));
        let at_45_degrees = mul_unit(radius, SIN_45_DEGREES);
        let least_depth = if aside <= at_45_degrees {
            other_side(radius, aside)
        } else {
            2 * at_45_degrees - aside
        };
        Fx(self.scale.length_out((depth - least_depth).max(0)))
    }

    #[inline(never)]
    pub fn demands(&self, leg: &Leg, up: V3) -> Demands {
        let ((depth, aside), longest) = (self.depth_and_aside(up), self.knee.span(leg.min_bend));
        let spare = Fx(self.scale.length_out(other_side(longest, aside) - depth));
        Demands {
            rise: self.rise,
            stretched: self.rise + spare,
            folded_without_lift: self.rise - self.headroom(leg, up) - self.lift,
            least_lift: self.lift,
        }
    }

    /// Finds the tilt that is left for a foot which a non-uniform scale has led astray.
    #[inline(never)]
    pub fn level_with(&mut self, footing: &Footing) {
        let normal = Inverse::of(&self.foot).and_then(|inverse| inverse.normal(footing.sole));
        self.tilt = normal.map_or(Quat::IDENTITY, |normal| Quat::arc(normal, footing.normal));
    }

    /// Rotates the hip, the knee and the ankle to bring the foot to its footing.
    #[inline(never)]
    pub fn solve(&self, leg: &Leg, footing: &Footing, pose: &mut [Transform3]) {
        let (shift, tilt) = (footing.reachable - self.foot.translation(), self.tilt);
        let is_legal = (leg.min_bend..=leg.max_bend).contains(&self.knee.bend);
        if shift == Vec3::ZERO && tilt == Quat::IDENTITY && is_legal {
            return;
        }
        // A goal that is far out of reach is brought in, so that it fits.
        let shift = match V3::from(shift).split() {
            Some((line, length)) if length / 2 > self.reach.0 as u32 => {
                line.scaled(2 * self.reach.0)
            }
            _ => shift.into(),
        };
        let [thigh, shin] = self.segments;
        let goal = thigh + shin + self.scale.offset_in(shift);

        let wanted = self.knee.bend_for(goal.length() as i32);
        let bend = Angle(between(wanted.0, leg.min_bend.0, leg.max_bend.0));
        let at_knee = Quat::about(self.knee_axis, bend - self.knee.bend);
        let lines = (thigh + at_knee.rotate_offset(shin)).direction().zip(goal.direction());
        let at_hip = lines.map_or(Quat::IDENTITY, |(from, to)| Quat::arc(from, to));
        let at_ankle = at_hip.compose(at_knee).conjugate().compose(tilt);

        let joints = leg.joints().into_iter().zip(self.parents.iter().zip(&self.rotations));
        for ((joint, (parent, &rotation)), &change) in joints.zip(&[at_hip, at_knee, at_ankle]) {
            let change = rotation_in_own_space(parent, change).unwrap_or_default();
            set_rotation(pose, joint, change.compose(rotation).renormalized());
        }
    }
}
