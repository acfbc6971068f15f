//! Writing an actuator rig's words from its joints, couplings and actuators.

use super::layout::{
    ActuatorRow, Header, IN_COUNTS, JointRow, LATER_MEMBER, MIXED, NO_JOINT, Point, SLIDE, SMOOTH,
    TAG, Term,
};
use super::{Actuator, ActuatorRig, MotionLimits};
use crate::error::{Error, ErrorKind, Result, ensure};
use crate::math::Angle;
use crate::math::kernel::saturate;
use crate::servo::Servo;
use crate::servo::follow::Scaled;
use crate::simd::{Record, take_records};
use crate::skeleton::Coupling;

const TOO_SMALL: Error = ErrorKind::BufferTooSmall.of(&c"words");
const NO_TERM: Term = Term { joint: NO_JOINT, weight: Scaled::ZERO };

impl<'a> ActuatorRig<'a> {
    /// The words that are enough for any rig with this many joints and actuators.
    pub const fn len_for(joint_count: usize, actuator_count: usize) -> usize {
        const ACTUATOR: usize = ActuatorRow::WORDS
            + Actuator::MAX_MIX_TERMS * Term::WORDS
            + Servo::MAX_CURVE_POINTS * Point::WORDS;
        let joints = joint_count.saturating_mul(JointRow::WORDS);
        joints.saturating_add(actuator_count.saturating_mul(ACTUATOR)).saturating_add(Header::WORDS)
    }

    /// Writes a rig to the front of `words`. A joint's limits are narrowed to the travel of any
    /// actuator that drives it alone, and to the limits of the joints that it leads. A coupled joint
    /// has one leader; an actuator's mix serves for more.
    ///
    /// # Errors
    /// `TooLarge`; `BufferTooSmall`. With a joint's index: `InvalidLimit`, also where nothing is
    /// left of its range. With a coupling's: `InvalidCoupling`, `CouplingCycle`. With an actuator's:
    /// `InvalidMix`, also where the parked joints lie outside its travel; `InvalidPulseRange`;
    /// `InvalidCalibration`; `InvalidCurve`; `UnknownConstant`. The words may be partly written.
    pub fn prepare(
        joints: &[MotionLimits],
        couplings: &[Coupling],
        actuators: &[Actuator],
        words: &'a mut [u32],
    ) -> Result<Self> {
        ensure(words.len() >= checked_len(joints, actuators)?, TOO_SMALL)?;
        let (capacity, mut rest) = (words.len(), &mut *words);
        let header = take_one::<Header>(&mut rest)?;
        let rows = take_records(&mut rest, joints.len()).ok_or(TOO_SMALL)?;
        rows.iter_mut().zip(joints).for_each(|(row, limits)| *row = joint_row(limits));
        couple(rows, couplings)?;
        for (index, actuator) in actuators.iter().enumerate() {
            write_actuator(actuator, index, rows, &mut rest)?;
        }
        finish_joints(rows)?;
        mark_smooth(rows);
        *header = Header {
            tag: TAG,
            word_count: (capacity - rest.len()) as u32,
            joint_count: joints.len() as u32,
            actuator_count: actuators.len() as u32,
        };
        let rig = Self::from_header(words)?;
        rig.check_parked().map(|()| rig)
    }

    fn check_parked(&self) -> Result<()> {
        for (index, drive) in self.drives().enumerate().filter(|(_, drive)| drive.terms.len() > 1) {
            let parked =
                |term: &Term| self.joints.get(term.joint as usize).map(|row| term.at(row.park));
            let position =
                drive.terms.iter().filter_map(parked).sum::<i64>() + i64::from(drive.row.offset);
            let [least, most] = drive.travel();
            ensure(
                (least..=most).contains(&saturate(position)),
                ErrorKind::InvalidMix.at(&c"actuator", index),
            )?;
        }
        Ok(())
    }
}

fn take_one<'a, T: Record>(words: &mut &'a mut [u32]) -> Result<&'a mut T> {
    take_records(words, 1).and_then(<[T]>::first_mut).ok_or(TOO_SMALL)
}

fn halves(value: i64) -> [u32; 2] {
    [value as u32, (value >> 32) as u32]
}

/// Checks each joint and actuator by itself, and returns the most words that they need.
fn checked_len(joints: &[MotionLimits], actuators: &[Actuator]) -> Result<usize> {
    ensure(joints.len() <= ActuatorRig::MAX_COUNT, ErrorKind::TooLarge.of(&c"joints"))?;
    ensure(actuators.len() <= ActuatorRig::MAX_COUNT, ErrorKind::TooLarge.of(&c"actuators"))?;
    for (index, limits) in joints.iter().enumerate() {
        limits.fault().map_or(Ok(()), |kind| Err(kind.at(&c"joint", index)))?;
    }
    let mut len = ActuatorRig::len_for(joints.len(), 0);
    for (index, actuator) in actuators.iter().enumerate() {
        let servo = actuator.calibration().map_err(|kind| kind.at(&c"actuator", index))?;
        len += ActuatorRow::WORDS
            + actuator.terms().len() * Term::WORDS
            + servo.points().len().max(2) * Point::WORDS;
    }
    Ok(len)
}

fn joint_row(limits: &MotionLimits) -> JointRow {
    let MotionLimits { min, max, park, max_speed, max_acceleration, group, max_jerk, .. } = *limits;
    JointRow {
        min: min.0,
        max: max.0,
        park: park.0,
        max_speed: max_speed.0,
        max_acceleration: max_acceleration.0,
        max_jerk: halves(max_jerk),
        group,
        next: NO_JOINT,
        flags: if limits.is_slide == 0 { 0 } else { SLIDE },
        coupling: NO_TERM,
        offset: 0,
    }
}

/// A term and an offset in which a coupled joint gives way to its leader.
fn through_leader(term: Term, offset: i32, row: &JointRow) -> (Term, i32) {
    let weight = term.weight * row.coupling.weight;
    (Term { joint: row.coupling.joint, weight }, saturate(term.at(row.offset) + i64::from(offset)))
}

/// Ties each coupled joint to the head of its chain of leaders, which takes on its limits.
fn couple(rows: &mut [JointRow], couplings: &[Coupling]) -> Result<()> {
    let joint_count = rows.len();
    for (index, coupling) in couplings.iter().enumerate() {
        let is_sound = usize::from(coupling.leader) < joint_count && coupling.leader_travel.0 > 0;
        let row = (rows.get_mut(usize::from(coupling.follower)))
            .filter(|row| is_sound && !row.is_coupled())
            .ok_or(ErrorKind::InvalidCoupling.at(&c"coupling", index))?;
        let [rise, run] = [coupling.follower_travel, coupling.leader_travel]
            .map(|travel| Scaled::from_int(travel.0.into()));
        let weight = if rise.abs() == run {
            Scaled::ONE.negated_if(rise.is_negative())
        } else {
            rise * run.inverse()
        };
        (row.coupling, row.offset) =
            (Term { joint: coupling.leader.into(), weight }, coupling.offset.0);
    }
    for (index, coupling) in couplings.iter().enumerate() {
        let follower = usize::from(coupling.follower);
        let Some(mut row) = rows.get(follower).copied() else { continue };
        let mut steps_left = couplings.len();
        while let Some(leader) =
            rows.get(row.coupling.joint as usize).filter(|row| row.is_coupled())
        {
            steps_left = steps_left
                .checked_sub(1)
                .ok_or(ErrorKind::CouplingCycle.at(&c"coupling", index))?;
            (row.coupling, row.offset) = through_leader(row.coupling, row.offset, leader);
        }
        if let Ok([own, leader]) = rows.get_disjoint_mut([follower, row.coupling.joint as usize]) {
            *own = row;
            narrow_range(leader, row.coupling.weight, row.offset, [row.min, row.max]);
            narrow_rates(leader, &row);
        }
    }
    Ok(())
}

/// Keeps `offset` + `weight` × the joint within `range`.
fn narrow_range(row: &mut JointRow, weight: Scaled, offset: i32, range: [i32; 2]) {
    if weight.is_zero() {
        return;
    }
    let inverse = if weight.abs() == Scaled::ONE { weight } else { weight.inverse() };
    let [a, b] = range.map(|end| {
        saturate((Scaled::from_int(i64::from(end) - i64::from(offset)) * inverse).to_int())
    });
    (row.min, row.max) = (row.min.max(a.min(b)), row.max.min(a.max(b)));
}

fn narrow_rates(leader: &mut JointRow, follower: &JointRow) {
    let inverse = follower.coupling.weight.abs().inverse();
    let tighter = |own: i64, led: i64| {
        if led == 0 || inverse.is_zero() {
            return own;
        }
        let allowed = (Scaled::from_int(led) * inverse).to_int().max(1);
        if own == 0 { allowed } else { own.min(allowed) }
    };
    leader.max_speed = saturate(tighter(leader.max_speed.into(), follower.max_speed.into()));
    leader.max_acceleration =
        saturate(tighter(leader.max_acceleration.into(), follower.max_acceleration.into()));
    leader.max_jerk = halves(tighter(leader.max_jerk(), follower.max_jerk()));
}

fn write_actuator(
    actuator: &Actuator,
    index: usize,
    rows: &mut [JointRow],
    words: &mut &mut [u32],
) -> Result<()> {
    let servo = actuator.calibration().map_err(|kind| kind.at(&c"actuator", index))?;
    let mut mix = [NO_TERM; Actuator::MAX_MIX_TERMS];
    let offset = gather_mix(actuator, rows, &mut mix)
        .ok_or(ErrorKind::InvalidMix.at(&c"actuator", index))?;
    let mix = || mix.iter().filter(|term| term.joint != NO_JOINT);

    let row = take_one::<ActuatorRow>(words)?;
    let terms: &mut [Term] = take_records(words, mix().count()).ok_or(TOO_SMALL)?;
    terms.iter_mut().zip(mix()).for_each(|(slot, term)| *slot = *term);
    let points = take_records(words, servo.points().len().max(2)).ok_or(TOO_SMALL)?;
    let travel = write_points(&servo, points);
    *row = ActuatorRow {
        channel: u32::from(actuator.channel)
            | if actuator.is_in_counts == 0 { 0 } else { IN_COUNTS },
        range: u32::from(actuator.min_output) | u32::from(actuator.max_output) << 16,
        offset,
        term_count: terms.len() as u32,
        point_count: points.len() as u32,
    };
    for term in &*terms {
        match rows.get_mut(term.joint as usize) {
            Some(joint) if terms.len() == 1 => narrow_range(joint, term.weight, offset, travel),
            Some(joint) => joint.flags |= MIXED,
            None => {}
        }
    }
    Ok(())
}

/// Fills `mix` with one term for each uncoupled joint that moves the actuator, and returns the
/// offset. There is none if a term names no joint, or if nothing is left.
fn gather_mix(actuator: &Actuator, rows: &[JointRow], mix: &mut [Term]) -> Option<i32> {
    let mut offset = 0;
    for given in actuator.terms() {
        let row = rows.get(given.joint as usize)?;
        let mut term =
            Term { joint: given.joint, weight: Scaled::from_fixed(given.weight.0.into(), 16) };
        if row.is_coupled() {
            (term, offset) = through_leader(term, offset, row);
        }
        let slot =
            mix.iter_mut().find(|slot| slot.joint == term.joint || slot.joint == NO_JOINT)?;
        *slot = Term { weight: slot.weight + term.weight, ..term };
    }
    mix.iter_mut().filter(|term| term.weight.is_zero()).for_each(|term| *term = NO_TERM);
    mix.iter().any(|term| term.joint != NO_JOINT).then_some(offset)
}

/// Samples a servo's own mapping at its corners, and returns the ends of its travel.
fn write_points(servo: &Servo, points: &mut [Point]) -> [i32; 2] {
    let (least, most) = servo.reach_of_checked();
    let corner = |index: usize| match servo.points().get(index) {
        Some(point) => point.angle,
        None if index == 0 => least,
        None => most,
    };
    let rise = |from: i32, to: i32| Scaled::from_int(i64::from(to) - i64::from(from));
    for (index, point) in points.iter_mut().enumerate() {
        let [here, next]: [Angle; 2] = [corner(index), corner(index + 1)];
        let output = servo.fine_width(here);
        let slope = rise(output, servo.fine_width(next)) * rise(here.0, next.0).inverse();
        *point = Point { position: here.0, output, slope };
    }
    [least.0, most.0]
}

/// Clamps the parked positions, and links the members of each group.
fn finish_joints(mut rows: &mut [JointRow]) -> Result<()> {
    let mut index = 0;
    while let Some((row, later)) = rows.split_first_mut() {
        ensure(row.min <= row.max, ErrorKind::InvalidLimit.at(&c"joint", index))?;
        row.park = row.park.max(row.min).min(row.max);
        index += 1;
        let is_mate = |other: &JointRow| other.group == row.group && !other.is_coupled();
        if row.group != 0
            && !row.is_coupled()
            && let Some((gap, mate)) =
                later.iter_mut().enumerate().find(|(_, other)| is_mate(other))
        {
            mate.flags |= LATER_MEMBER;
            row.next = (index + gap) as u32;
        }
        rows = later;
    }
    Ok(())
}

/// Marks the joints that have a limit on jerk, and the rest of their groups.
fn mark_smooth(rows: &mut [JointRow]) {
    for first in 0..rows.len() {
        if rows.get(first).is_some_and(|row| row.flags & LATER_MEMBER != 0) {
            continue;
        }
        // The first pass finds a limit, and the second takes it to the members before.
        let mut flag = 0;
        for _ in 0..2 {
            let mut joint = first;
            while let Some(row) = rows.get_mut(joint) {
                flag |= if row.max_jerk() > 0 { SMOOTH } else { 0 };
                row.flags |= flag;
                joint = row.next as usize;
            }
        }
    }
}
