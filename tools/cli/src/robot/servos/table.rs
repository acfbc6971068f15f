//! A fitted servo file as the core's tables.

use std::collections::HashMap;

use anyhow::{Context, Error, Result, anyhow, ensure};
use sinew::ErrorKind;
use sinew::math::{FloatEdge, Fx};
use sinew::servo::{Actuator, ActuatorRig, MotionLimits, Servo};
use sinew::skeleton::Coupling;

use super::motion::Bits;
use super::unit::Unit;
use super::{Fitted, Servos};
use crate::robot::coupling::{Follower, leader_range};
use crate::robot::{Range, Robot};

impl Servos {
    /// Each driven joint's name and `Servo`, unless the file says something that those cannot hold.
    pub fn plain(&self, robot: &Robot) -> Result<Option<Vec<(String, Servo)>>> {
        let is_plain = |Fitted { name, entry, mix, .. }: &Fitted| {
            let joint = &robot.joints[mix[0].0];
            entry.mix.is_none()
                && entry.counts.is_none()
                && !joint.is_slide()
                && joint.name == *name
        };
        let is_plain = !self.has_joint_tables
            && self.servos.iter().all(is_plain)
            && self.wishes.values().all(|wishes| wishes.jerk.is_none() && wishes.group.is_none());
        let row = |servo: &Fitted| {
            let (min, max) = robot.joints[servo.mix[0].0].angle_limits();
            let Bits { speed, acceleration, park, .. } = self.bits(robot, servo.mix[0].0, 1.0)?;
            let row = servo.entry.calibration(Unit::Degrees)?.with_limits(min, max).with_park(park);
            Ok((servo.name.clone(), row.with_max_speed(speed).with_max_acceleration(acceleration)))
        };
        is_plain.then(|| self.servos.iter().map(row).collect()).transpose()
    }

    /// The words of an [`ActuatorRig`], at `scale` units to a metre. Its joints are the robot's moving
    /// ones, in the robot's order.
    pub fn words(&self, robot: &Robot, scale: f64) -> Result<Vec<u32>> {
        let moving: Vec<usize> =
            (0..robot.joints.len()).filter(|&joint| robot.joints[joint].moves()).collect();
        let (count, most) = (moving.len(), ActuatorRig::MAX_COUNT);
        ensure!(count <= most, "{count} moving joints is past the limit of {most}");
        let places: HashMap<usize, usize> = moving.iter().copied().zip(0..).collect();
        let (mut joints, mut couplings, mut groups) =
            (Vec::new(), Vec::<Coupling>::new(), HashMap::new());
        for (place, &index) in moving.iter().enumerate() {
            let (joint, drive) = (&robot.joints[index], robot.drive(index)?);
            let bits_per_unit = joint.bits_per_unit(scale);
            let mut range = drive.follow_range(free_range(robot, drive.leader)?);
            if let Some(&leader) = places.get(&drive.leader).filter(|&&leader| leader != place) {
                let units = [bits_per_unit, robot.joints[drive.leader].bits_per_unit(scale)];
                couplings.push(drive.to_core([place, leader], units));
                // Its leader has its limits already, and must not lose more to rounding.
                range = Range {
                    lower: range.lower - 2.0 / bits_per_unit,
                    upper: range.upper + 2.0 / bits_per_unit,
                };
            }
            let (min, max) = range.to_bits(bits_per_unit);
            let Bits { speed, acceleration, jerk, park } = self
                .bits(robot, index, scale)
                .with_context(|| format!("joint {:?}", joint.name))?;
            let mut limits = MotionLimits::slide(Fx::from_bits(min), Fx::from_bits(max))
                .with_park(park)
                .with_max_speed(speed)
                .with_max_acceleration(acceleration);
            (limits.max_jerk, limits.is_slide) = (jerk, joint.is_slide().into());
            if let Some(group) = self.wishes.get(&index).and_then(|wishes| wishes.group.as_ref()) {
                let number = groups.len() as u32 + 1;
                limits.group = *groups.entry(group).or_insert(number);
            }
            joints.push(limits);
        }
        let actuator = |servo: &Fitted| {
            servo
                .to_core(robot, &places, scale)
                .with_context(|| format!("{}: {}", self.file, servo.place))
        };
        let actuators = self.servos.iter().map(actuator).collect::<Result<Vec<_>>>()?;
        let mut words = vec![0; ActuatorRig::len_for(joints.len(), actuators.len())];
        match ActuatorRig::prepare(&joints, &couplings, &actuators, &mut words) {
            Ok(rig) => Ok(rig.words().into()),
            Err(fault) => Err(self.explain(fault, robot, &moving)),
        }
    }

    fn bits(&self, robot: &Robot, index: usize, scale: f64) -> Result<Bits> {
        let joint = &robot.joints[index];
        self.wishes.get(&index).cloned().unwrap_or_default().bits(joint, Unit::of(joint, scale))
    }

    fn explain(&self, fault: sinew::Error, robot: &Robot, moving: &[usize]) -> Error {
        match (fault.kind(), fault.index()) {
            (ErrorKind::InvalidMix, Some(index)) => anyhow!(
                "{}: {}: its joints cancel out, or lie outside its travel when they are parked; check `mix` and the zero",
                self.file,
                self.servos[index].place
            ),
            (ErrorKind::InvalidLimit, Some(index)) => anyhow!(
                "joint {:?}: its servos, and those of the joints that mimic it, reach no value in common",
                robot.joints[moving[index]].name
            ),
            _ => fault.into(),
        }
    }
}

/// The values of a joint that mimics no other which keep its followers within their limits.
fn free_range(robot: &Robot, leader: usize) -> Result<Range> {
    let follower =
        |(joint, drive)| Follower { joint: &robot.joints[joint], drive, is_solved: false };
    let followers: Vec<_> = robot.followers(leader).map(follower).collect();
    leader_range(&robot.joints[leader], &followers, &mut Vec::new())
}

impl Fitted {
    fn to_core(
        &self,
        robot: &Robot,
        places: &HashMap<usize, usize>,
        scale: f64,
    ) -> Result<Actuator> {
        let servo = self.entry.calibration(Unit::of(&robot.joints[self.mix[0].0], scale))?;
        let mut actuator = Actuator::from_servo(0, &servo);
        actuator.is_in_counts = self.entry.counts.is_some().into();
        let gear = actuator.mix[0].weight.to_f64();
        let term = |&(joint, weight): &(usize, f64)| {
            Ok((places[&joint], Fx::from_f64(weight * gear).context("`mix` times `ratio`")?))
        };
        Ok(actuator.with_mix(&self.mix.iter().map(term).collect::<Result<Vec<_>>>()?))
    }
}
