//! One leg as the animation has it, and the rotations that fit it to its ground.

use super::knee::{Knee, other_side, rest_axis};
use super::pelvis::Demands;
use super::types::{FeetOptions, Ground, Leg};
use crate::error::{ErrorKind, Result, ensure};
use crate::ik::spatial::joint_space::{Inverse, Posed, axis_in_model_space, rotation_in_own_space};
use crate::math::kernel::{mul_unit, ratio, round_shift, saturate};
use crate::math::work::{V3, Zoom};
use crate::math::{Affine3, Angle, Dir3, Fx, Quat, Vec3};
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

/// A leg in model space.
pub(super) struct Stance {
    /// The matrices of the parents of the hip, the knee and the ankle.
    parents: [Affine3; 3],
    /// The local rotations of those three.
    rotations: [Quat; 3],
    /// From the hip to the knee, and from there to the ankle, scaled by `scale`.
    segments: [V3; 2],
    scale: Zoom,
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
    /// Measures a checked leg, which is number `index`.
    #[inline(never)]
    pub fn of(
        posed: &Posed,
        body: &Body,
        index: usize,
        leg: &Leg,
        ground: &Ground,
    ) -> Result<Self> {
        let fault = |kind: ErrorKind| kind.at(&c"leg", index);
        let own_axis = Some(leg.knee_axis).filter(|&axis| axis != Dir3::ZERO);
        let own_axis = own_axis.or_else(|| rest_axis(posed.rig, leg));
        let own_axis =
            own_axis.ok_or(ErrorKind::ZeroLength.at(&c"knee_axis of straight leg", index))?;

        let (mut parents, mut rotations) = ([body.matrix; 3], [Quat::IDENTITY; 3]);
        let (mut positions, mut knee_axis) = ([Vec3::ZERO; 3], None);
        let (mut matrix, mut above) = (body.matrix, body.pelvis);
        for (step, joint) in leg.joints().into_iter().enumerate() {
            posed.descend(Some(above), &mut matrix, joint)?;
            (parents[step], rotations[step]) = (matrix, posed.rotation(joint)?);
            posed.inherit(&mut matrix, joint, None)?;
            (positions[step], above) = (matrix.translation(), joint);
            if joint == leg.knee {
                knee_axis = axis_in_model_space(&matrix, own_axis);
            }
        }
        let [hip, knee, ankle] = positions;
        let (thigh, shin) = (knee - hip, ankle - knee);
        ensure(thigh != Vec3::ZERO, fault(ErrorKind::UpperSegmentZero))?;
        ensure(shin != Vec3::ZERO, fault(ErrorKind::LowerSegmentZero))?;
        let reach = thigh.length() + shin.length();
        ensure(reach.in_range(), fault(ErrorKind::OutOfRange))?;
        let is_solid = parents.iter().all(|parent| parent.axes()[0] != V3::ZERO);
        let knee_axis = knee_axis.filter(|_| is_solid).ok_or(fault(ErrorKind::Singular))?;

        let scale = Zoom::fitting(reach.0 as u32, REACH_BITS);
        let segments = [scale.offset_in(thigh.into()), scale.offset_in(shin.into())];
        let knee =
            Knee::of(segments[0], segments[1], knee_axis).ok_or(fault(ErrorKind::Parallel))?;
        let lift = Fx(V3::from(ankle).dot(body.up)) - body.options.floor;
        let (rise, tilt) = rise_and_tilt(body, ground, lift);
        Ok(Self {
            parents,
            rotations,
            segments,
            scale,
            knee_axis,
            knee,
            reach,
            foot: matrix,
            lift,
            rise,
            tilt,
        })
    }

    /// Where the foot should be, for a leg as the animation has it under a pelvis that moves by `moved`.
    pub fn footing(&self, leg: &Leg, up: V3, moved: Vec3) -> Footing {
        let highest =
            Fx(saturate(round_shift(V3::from(moved).dot_wide(up), 30))) + self.headroom(leg, up);
        let [ankle, reachable] = [self.rise, self.rise.min(highest)]
            .map(|rise| self.foot.translation() + up.to_dir() * rise);
        Footing {
            ankle,
            reachable: reachable - moved,
            sole: V3::along(self.foot.axes().map(|axis| axis.dot_wide(up))),
            normal: self.tilt.turn(up),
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

    /// The local rotations of the hip, the knee and the ankle that bring the animated leg to its footing.
    pub fn solve(&self, leg: &Leg, footing: &Footing) -> [Quat; 3] {
        self.reaching(leg, footing.reachable, self.tilt)
    }

    /// The same for a leg that is nearly there, which a non-uniform scale has led astray.
    #[inline(never)]
    pub fn correct(&self, leg: &Leg, footing: &Footing) -> [Quat; 3] {
        let normal = Inverse::of(&self.foot).and_then(|inverse| inverse.normal(footing.sole));
        let tilt = normal.map_or(Quat::IDENTITY, |normal| Quat::arc(normal, footing.normal));
        self.reaching(leg, footing.reachable, tilt)
    }

    #[inline(never)]
    fn reaching(&self, leg: &Leg, ankle: Vec3, tilt: Quat) -> [Quat; 3] {
        let shift = ankle - self.foot.translation();
        let is_legal = (leg.min_bend..=leg.max_bend).contains(&self.knee.bend);
        if shift == Vec3::ZERO && tilt == Quat::IDENTITY && is_legal {
            return self.rotations;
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
        let lines = (thigh + at_knee.turn(shin)).direction().zip(goal.direction());
        let at_hip = lines.map_or(Quat::IDENTITY, |(from, to)| Quat::arc(from, to));
        let at_ankle = at_hip.compose(at_knee).conjugate().compose(tilt);

        let mut rotations = self.rotations;
        let changes = self.parents.iter().zip([at_hip, at_knee, at_ankle]);
        for (rotation, (parent, change)) in rotations.iter_mut().zip(changes) {
            let change = rotation_in_own_space(parent, change).unwrap_or_default();
            *rotation = change.compose(*rotation).renormalized();
        }
        rotations
    }
}

/// The rise and the tilt that leave every point of a foot as far from the ground's plane as the
/// animation has it from the floor.
#[inline(never)]
fn rise_and_tilt(body: &Body, ground: &Ground, lift: Fx) -> (Fx, Quat) {
    let FeetOptions { floor, max_slope, mix, .. } = *body.options;
    let normal = V3::from(ground.normal).direction().unwrap_or(body.up);
    let (slope, axis) = match body.up.normal(normal, 0) {
        Some(axis) => (body.up.to_dir().angle_to(normal.to_dir()).min(max_slope) * mix, axis),
        None => (Angle::ZERO, body.up),
    };
    let lift_along_up = Fx(ratio(lift.0.into(), slope.cos().0.into(), 30));
    ((ground.height - floor) * mix + (lift_along_up - lift), Quat::about(axis, slope))
}
