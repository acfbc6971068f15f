//! Checking the legs, moving the pelvis and writing the pose.

use super::knee::rest_axis;
use super::pelvis::Demands;
use super::stance::{Body, Stance};
use super::types::{FeetOptions, FeetResult, Ground, Leg};
use crate::error::{ErrorKind, Result, ensure};
use crate::ik::spatial::joint_space::{Inverse, Posed};
use crate::ik::{Outcome, Report, least_tolerance};
use crate::math::kernel::ratio;
use crate::math::work::V3;
use crate::math::{Affine3, Angle, Dir3, Fx, Transform3, Vec3};
use crate::skeleton::Rig3;

/// An ankle is measured by forward kinematics before and after, and each rounds at every joint.
const TOLERANCES: Fx = Fx::from_int(4);

/// Under a non-uniform scale each solve leaves about that fraction of the miss, and is made again.
const CORRECTIONS: u32 = 8;

/// Fits an animated pose to the ground: moves `pelvis` along up, and rotates the hip, the knee and
/// the ankle of each leg below it. `grounds` has one element for each leg, and so has `distances`,
/// which takes each ankle's distance from its place.
///
/// Each ankle moves only along up, and its foot tilts with the slope, so that every point of the
/// foot lies as far from the ground's plane as the animation has it from the floor. The pelvis
/// follows the lowest ground. Knees stay in their ranges: where that leaves no way, a swinging foot
/// loses lift, and then the foot on the lowest ground hangs above it.
///
/// Joints may be mirrored, and stretched as animators stretch legs. Under a strong non-uniform scale
/// a foot can miss, and the report says by how much.
///
/// ```
/// use sinew::ik::{FeetOptions, Ground, Leg, plant_feet};
/// use sinew::math::{Dir3, Fx, Vec3};
/// use sinew::skeleton::{Joint3, Rig3};
///
/// const THIGH: Vec3 = Vec3::from_millis(0, -400, 20);
/// const SHIN: Vec3 = Vec3::from_millis(0, -400, -20);
/// let joints = [
///     Joint3::root(Vec3::from_millis(0, 900, 0)),
///     Joint3::child(0, Vec3::from_millis(100, 0, 0)), Joint3::child(1, THIGH), Joint3::child(2, SHIN),
///     Joint3::child(0, Vec3::from_millis(-100, 0, 0)), Joint3::child(4, THIGH), Joint3::child(5, SHIN),
/// ];
/// let (rig, mut pose) = (Rig3::new(&joints)?, joints.map(|joint| joint.rest));
///
/// // The right foot is over a step down.
/// let legs = [Leg::new(1, 2, 3), Leg::new(4, 5, 6)];
/// let grounds = [Ground::new(Fx::ZERO, Dir3::Y), Ground::new(Fx::from_ratio(-1, 5), Dir3::Y)];
/// let planted = plant_feet(&rig, 0, &legs, &grounds, &FeetOptions::new(), &mut pose, None)?;
/// assert!(planted.report.reached() && planted.pelvis_offset < Fx::from_ratio(-19, 100));
/// # Ok::<(), sinew::Error>(())
/// ```
///
/// # Errors
/// `Empty`, `LengthMismatch`, `InvalidOption`, `IndexOutOfRange`, `NotDescendant`, `NotUnit`,
/// `OutOfRange`, `ReservedNotZero`; `InvalidLimit` for a knee's range; `Duplicate` for a leg that
/// hangs from another; `ZeroLength` for up, a normal, or a leg that is straight at rest and has no
/// `knee_axis`; `Parallel` for an axis along a bone; `UpperSegmentZero`, `LowerSegmentZero`;
/// `Singular` if a scale is 0.
pub fn plant_feet(
    rig: &Rig3,
    pelvis: u16,
    legs: &[Leg],
    grounds: &[Ground],
    options: &FeetOptions,
    pose: &mut [Transform3],
    distances: Option<&mut [Fx]>,
) -> Result<FeetResult> {
    options.check()?;
    let up = V3::from(options.up).checked_direction().ok_or(ErrorKind::ZeroLength.of(&c"up"))?;
    ensure(grounds.len() == legs.len(), ErrorKind::LengthMismatch.of(&c"grounds"))?;
    let distances_fit = distances.as_ref().is_none_or(|distances| distances.len() == legs.len());
    ensure(distances_fit, ErrorKind::LengthMismatch.of(&c"distances"))?;
    let posed = Posed::new(rig, pose)?;
    check_legs(&posed, pelvis, legs, grounds)?;

    let parent = posed.parent_matrix(pelvis)?;
    let mut body = Body { pelvis, matrix: parent, up, options };
    posed.inherit(&mut body.matrix, pelvis, None)?;
    let mut stance = Stance::UNMEASURED;
    let offset = survey(&posed, &body, legs, grounds, &mut stance)?;
    let pelvis_offset = if options.mix == Fx::ZERO { Fx::ZERO } else { offset };
    let (position, moved) = move_pelvis(&posed, &body, &parent, pelvis_offset)?;

    // Legs do not move each other, so each is measured again as before, and nothing more can fail.
    let (mut report, mut distances) =
        (Report::new(Outcome::Reached, Fx::ZERO, 0), distances.unwrap_or_default().iter_mut());
    for (index, (leg, ground)) in legs.iter().zip(grounds).enumerate() {
        let (distance, tolerance) =
            plant(rig, &body, (index, leg, ground), moved, &mut stance, pose)?;
        if distance > tolerance {
            report.outcome = Outcome::OutOfReach;
        }
        report.distance = report.distance.max(distance);
        distances.next().into_iter().for_each(|slot| *slot = distance);
    }
    pose.get_mut(usize::from(pelvis)).into_iter().for_each(|local| local.position = position);
    Ok(FeetResult { pelvis_offset, report })
}

#[inline(never)]
fn check_legs(posed: &Posed, pelvis: u16, legs: &[Leg], grounds: &[Ground]) -> Result<()> {
    for (index, (leg, ground)) in legs.iter().zip(grounds).enumerate() {
        let fault = |kind: ErrorKind| kind.at(&c"leg", index);
        ensure(leg.reserved == 0, fault(ErrorKind::ReservedNotZero))?;
        posed.check_descends(leg.hip, pelvis)?;
        posed.check_descends(leg.knee, leg.hip)?;
        posed.check_descends(leg.ankle, leg.knee)?;
        let range = [Angle::ZERO, leg.min_bend, leg.max_bend, Angle::HALF_TURN];
        ensure(range.is_sorted(), fault(ErrorKind::InvalidLimit))?;
        let carries = |other: &&Leg| posed.rig.path_to_root(leg.hip).any(|up| up == other.hip);
        ensure(legs.iter().filter(carries).count() == 1, fault(ErrorKind::Duplicate))?;
        ensure(ground.height.in_range(), ErrorKind::OutOfRange.at(&c"ground", index))?;
        ensure(ground.normal != Dir3::ZERO, ErrorKind::ZeroLength.at(&c"ground", index))?;
    }
    Ok(())
}

/// The leg with an axis for its knee.
#[inline(always)]
fn hinged(rig: &Rig3, index: usize, leg: &Leg) -> Result<Leg> {
    let axis =
        Some(leg.knee_axis).filter(|&axis| axis != Dir3::ZERO).or_else(|| rest_axis(rig, leg));
    let axis = axis.ok_or(ErrorKind::ZeroLength.at(&c"knee_axis of straight leg", index))?;
    Ok(leg.with_knee_axis(axis))
}

/// The offset of the pelvis that the legs ask for.
#[inline(never)]
fn survey(
    posed: &Posed,
    body: &Body,
    legs: &[Leg],
    grounds: &[Ground],
    stance: &mut Stance,
) -> Result<Fx> {
    let mut all: Option<Demands> = None;
    for (index, (leg, ground)) in legs.iter().zip(grounds).enumerate() {
        stance.measure(posed, body, index, &hinged(posed.rig, index, leg)?)?;
        stance.stand_on(ground, body);
        let own = stance.demands(leg, body.up);
        all = Some(all.map_or(own, |others| others.and(own)));
    }
    Ok(all.ok_or(ErrorKind::Empty.of(&c"legs"))?.offset(body.options.max_drop))
}

/// The pelvis's local position after it has moved along up, and that move in model space.
#[inline(never)]
fn move_pelvis(posed: &Posed, body: &Body, parent: &Affine3, offset: Fx) -> Result<(Vec3, Vec3)> {
    /// The fraction bits of a direction whose image under any matrix fits.
    const BITS: i32 = 22;
    let fault = |kind: ErrorKind| kind.at(&c"joint", body.pelvis.into());
    let own_up =
        Inverse::of(parent).and_then(|inverse| inverse.offsets([body.up], 0).0[0].direction());
    let own_up = own_up.ok_or(fault(ErrorKind::Singular))?;
    let scale = parent.transform_vector(own_up.map(|bits| bits >> (30 - BITS)).to_vec()).length();
    let own_offset = Fx(ratio(offset.0.into(), scale.0.into(), BITS));
    let position = posed.local(body.pelvis)?.position + own_up.to_dir() * own_offset;
    let place = parent.checked_transform_point(position).filter(|_| position.in_range());
    Ok((position, place.ok_or(fault(ErrorKind::OutOfRange))? - body.matrix.translation()))
}

/// Writes one leg's rotations. Gives its ankle's distance from its place, and the tolerance for that.
#[inline(never)]
fn plant(
    rig: &Rig3,
    body: &Body,
    (index, leg, ground): (usize, &Leg, &Ground),
    moved: Vec3,
    stance: &mut Stance,
    pose: &mut [Transform3],
) -> Result<(Fx, Fx)> {
    let leg = &hinged(rig, index, leg)?;
    stance.measure(&Posed::new(rig, pose)?, body, index, leg)?;
    stance.stand_on(ground, body);
    let footing = stance.footing(leg, body.up, moved);
    let (tolerance, is_off) =
        (least_tolerance(stance.reach) * TOLERANCES, body.options.mix == Fx::ZERO);
    let mut distance = Fx::MAX;
    for _ in 0..=CORRECTIONS {
        if !is_off {
            stance.solve(leg, &footing, pose);
        }
        let reached = ankle(rig, body, leg.ankle, pose);
        let now = reached.map_or(Fx::MAX, |ankle| (ankle + moved).distance(footing.ankle));
        // A foot that is out of reach comes no nearer.
        let is_stuck =
            (core::mem::replace(&mut distance, now) - now).abs() * TOLERANCES <= tolerance;
        let is_done = now <= tolerance || is_stuck || is_off;
        if is_done || stance.measure(&Posed::new(rig, pose)?, body, index, leg).is_err() {
            break;
        }
        stance.level_with(&footing);
    }
    Ok((distance, tolerance))
}

/// An ankle in model space, under the pelvis as the animation has it.
#[inline(never)]
fn ankle(rig: &Rig3, body: &Body, joint: u16, pose: &[Transform3]) -> Result<Vec3> {
    let (posed, mut matrix) = (Posed::new(rig, pose)?, body.matrix);
    posed.descend(Some(body.pelvis), &mut matrix, joint)?;
    Ok(matrix.transform_point(posed.local(joint)?.position))
}
