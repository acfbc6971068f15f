//! Bodies to test on, and their kinematics in f64.

use std::f64::consts::PI;

use glam::{DAffine3, DQuat, DVec3};
use sinew::ik::{BodyOptions, Goal, GoalKind, GoalReport, Report, body_scratch_len, solve_body};
use sinew::math::{Angle, Dir3, Transform3};
use sinew::skeleton::{
    Articulation, Coupling, Joint3, JointKind, JointMotion, JointValue, NO_PARENT, Rig3,
};

use crate::common::*;
use crate::ik_chain::model::Random;

#[derive(Clone, Default, Debug)]
pub struct Body {
    pub joints: Vec<Joint3>,
    pub motions: Vec<JointMotion>,
    pub couplings: Vec<Coupling>,
}

pub fn hinge(axis: Dir3, min: i32, max: i32) -> JointMotion {
    JointMotion::hinge(axis, Angle::degrees(min), Angle::degrees(max))
}

pub fn ball(axis: Dir3, cone: i32, twist: i32) -> JointMotion {
    JointMotion::ball(axis, Angle::degrees(cone), Angle::degrees(-twist), Angle::degrees(twist))
}

pub fn angle(value: f64) -> JointValue {
    degrees(value).into()
}

/// `follower` = `ratio` × `leader` + `offset` degrees, between two angles.
pub fn gear(follower: u16, leader: u16, ratio: f64, offset: f64) -> Coupling {
    Coupling::new(follower, leader, angle(360.0 * ratio), angle(360.0), angle(offset))
}

pub fn matrix(local: &Transform3) -> DAffine3 {
    let rotation = local.rotation.real().normalize();
    DAffine3::from_scale_rotation_translation(local.scale.real(), rotation, local.position.real())
}

/// The farthest that any angle is from its twin, in degrees.
pub fn farthest(a: &[JointValue], b: &[JointValue]) -> f64 {
    let apart =
        |(a, b): (&JointValue, &JointValue)| (a.to_angle().real() - b.to_angle().real()).abs();
    a.iter().zip(b).map(apart).fold(0.0, f64::max).to_degrees()
}

fn vector(values: &[JointValue]) -> DVec3 {
    DVec3::from_array([0, 1, 2].map(|index| values[index].to_angle().real()))
}

impl Body {
    pub fn add(&mut self, parent: u16, position: [f64; 3], motion: JointMotion) -> u16 {
        self.joints.push(Joint3::child(parent, vec3(position)));
        self.motions.push(motion);
        self.joints.len() as u16 - 1
    }

    /// Joints in a row, of which it returns the last.
    pub fn limb(&mut self, parent: u16, joints: &[([f64; 3], JointMotion)]) -> u16 {
        joints.iter().fold(parent, |parent, &(position, motion)| self.add(parent, position, motion))
    }

    pub fn articulation(&self) -> Articulation<'_> {
        let rig = Rig3::new(&self.joints).unwrap();
        Articulation::new(rig, &self.motions).unwrap().with_couplings(&self.couplings).unwrap()
    }

    pub fn mid_range(&self) -> Vec<JointValue> {
        let mut values = vec![JointValue::ZERO; self.articulation().value_count()];
        self.articulation().mid_range(&mut values).unwrap();
        values
    }

    /// Scratch that holds leftovers, and is no longer than it must be.
    pub fn scratch(&self, goal_count: usize) -> Vec<u32> {
        let len =
            body_scratch_len(self.joints.len(), self.articulation().value_count(), goal_count);
        (0..len as u32).map(|index| index.wrapping_mul(0x9e37_79b9)).collect()
    }

    pub fn solve(
        &self,
        goals: &[Goal],
        options: &BodyOptions<'_>,
        values: &mut [JointValue],
    ) -> (Report, Vec<GoalReport>) {
        let (mut scratch, mut reports) =
            (self.scratch(goals.len()), vec![GoalReport::default(); goals.len()]);
        let report =
            solve_body(&self.articulation(), goals, options, &mut scratch, values, &mut reports)
                .unwrap();
        assert!(self.is_legal(values), "{values:?}");
        assert!(report.iterations <= options.max_iterations);
        (report, reports)
    }

    fn split<'a>(
        &'a self,
        mut values: &'a [JointValue],
    ) -> impl Iterator<Item = (&'a JointMotion, &'a [JointValue])> {
        self.motions
            .iter()
            .map(move |motion| (motion, values.split_off(..motion.kind().value_count()).unwrap()))
    }

    /// Each joint's frame in model space.
    pub fn frames(&self, values: &[JointValue]) -> Vec<DAffine3> {
        let local = |(joint, (motion, values)): (&Joint3, (&JointMotion, &[JointValue]))| {
            let (rest, axis) =
                (joint.rest.rotation.real().normalize(), motion.axis.real().normalize_or_zero());
            let length = |index: usize| values[index].to_length().real();
            let (travel, rotation) = match motion.kind() {
                JointKind::Hinge => {
                    (DVec3::ZERO, DQuat::from_axis_angle(axis, values[0].to_angle().real()))
                }
                JointKind::Slide => (rest * axis * length(0), DQuat::IDENTITY),
                JointKind::Ball => {
                    let swing =
                        DQuat::from_scaled_axis(vector(values).reject_from_normalized(axis));
                    (DVec3::ZERO, swing * DQuat::from_axis_angle(axis, vector(values).dot(axis)))
                }
                JointKind::Free => (DVec3::ZERO, DQuat::from_scaled_axis(vector(values))),
                JointKind::Floating => (
                    DVec3::from([0, 1, 2].map(length)),
                    DQuat::from_scaled_axis(vector(&values[3..])),
                ),
                _ => (DVec3::ZERO, DQuat::IDENTITY),
            };
            let position = joint.rest.position.real() + travel;
            DAffine3::from_scale_rotation_translation(
                joint.rest.scale.real(),
                rest * rotation,
                position,
            )
        };
        self.chained(self.joints.iter().zip(self.split(values)).map(local))
    }

    pub fn frames_of_pose(&self, pose: &[Transform3]) -> Vec<DAffine3> {
        self.chained(pose.iter().map(matrix))
    }

    fn chained(&self, locals: impl Iterator<Item = DAffine3>) -> Vec<DAffine3> {
        let mut frames: Vec<DAffine3> = Vec::new();
        for (joint, local) in self.joints.iter().zip(locals) {
            frames.push(
                frames.get(usize::from(joint.parent)).map_or(local, |parent| *parent * local),
            );
        }
        frames
    }

    /// Hinges and slides keep to their limits exactly, balls to 0.000002 rad, and couplings to the
    /// rounding of their leaders.
    pub fn is_legal(&self, values: &[JointValue]) -> bool {
        let within_limits = self.split(values).all(|(motion, values)| match motion.kind() {
            JointKind::Hinge | JointKind::Slide => (motion.min..=motion.max).contains(&values[0]),
            JointKind::Ball => {
                let axis = motion.axis.real().normalize();
                let [min, max] = [motion.min, motion.max].map(|limit| limit.to_angle().real());
                vector(values).reject_from_normalized(axis).length() <= motion.cone.real() + 2e-6
                    && (min - 2e-6..=max + 2e-6).contains(&vector(values).dot(axis))
            }
            _ => true,
        });
        let bits = |value: JointValue| f64::from(value.to_bits());
        let ratio = |row: &Coupling| bits(row.follower_travel) / bits(row.leader_travel);
        within_limits
            && self.couplings.chunk_by(|a, b| a.follower == b.follower).all(|rows| {
                let led = rows.iter().map(|row| {
                    bits(row.offset) + ratio(row) * bits(values[usize::from(row.leader)])
                });
                let slack: f64 = rows.iter().map(|row| 1.0 + ratio(row).abs()).sum();
                (led.sum::<f64>() - bits(values[usize::from(rows[0].follower)])).abs() <= slack
            })
    }

    /// A legal pose, each value of it anywhere in its range.
    pub fn random_values(&self, random: &mut Random) -> Vec<JointValue> {
        let mut values = Vec::new();
        for motion in &self.motions {
            let bits = random.between(motion.min.to_bits().into(), motion.max.to_bits().into());
            let (value, direction) = (JointValue::from_bits(bits as i32), random.direction());
            let angles = |vector: DVec3| vector.to_array().map(|part| angle(part.to_degrees()));
            match motion.kind() {
                JointKind::Hinge if motion.is_unlimited() => {
                    values.push(angle(random.between(-180.0, 180.0)))
                }
                JointKind::Hinge | JointKind::Slide => values.push(value),
                JointKind::Ball => {
                    let axis = motion.axis.real().normalize();
                    let swing = direction.reject_from_normalized(axis) * motion.cone.real();
                    values.extend(angles(swing + axis * value.to_angle().real()));
                }
                JointKind::Free => values.extend(angles(direction * random.between(0.0, PI))),
                JointKind::Floating => {
                    values.extend(
                        random.direction().to_array().map(|part| JointValue::from(fx(part))),
                    );
                    values.extend(angles(direction * random.between(0.0, PI)));
                }
                _ => {}
            }
        }
        self.articulation().apply_limits(&mut values).unwrap();
        values
    }
}

pub fn rotation_of(frame: &DAffine3) -> DQuat {
    frame.to_scale_rotation_translation().1
}

/// A position's distance, or any other goal's angle.
pub fn error(goal: &Goal, frames: &[DAffine3]) -> f64 {
    let frame = frames[usize::from(goal.joint)];
    let (point, axis) =
        (frame.transform_point3(goal.offset.real()), frame.transform_vector3(goal.axis.real()));
    let between = |a: DVec3, b: DVec3| a.cross(b).length().atan2(a.dot(b));
    match goal.kind() {
        GoalKind::Position => point.distance(goal.point.real()),
        GoalKind::Orientation => turn_between(rotation_of(&frame), goal.orientation.real()),
        GoalKind::Direction => between(axis, goal.direction.real()),
        GoalKind::Aim => between(axis, goal.point.real() - point),
        _ => {
            let [upper, middle] =
                [goal.upper, goal.middle].map(|joint| frames[usize::from(joint)].translation);
            let across = |point: DVec3| (point - upper).reject_from(frame.translation - upper);
            between(across(middle), across(goal.point.real()))
        }
    }
}

pub fn position_in(frames: &[DAffine3], joint: u16) -> Goal {
    Goal::position(joint, vec3(frames[usize::from(joint)].translation))
}

pub fn orientation_in(frames: &[DAffine3], joint: u16) -> Goal {
    Goal::orientation(joint, quat(rotation_of(&frames[usize::from(joint)])))
}

/// Seven hinges along +y, 0.9 long, and the joint at their tip.
pub fn arm() -> (Body, u16) {
    let mut body = Body::default();
    let tip = add_arm(&mut body, NO_PARENT, [0.0; 3]);
    (body, tip)
}

fn add_arm(body: &mut Body, parent: u16, position: [f64; 3]) -> u16 {
    body.limb(
        parent,
        &[
            (position, hinge(Dir3::Y, -165, 165)),
            ([0.0; 3], hinge(Dir3::X, -100, 100)),
            ([0.0, 0.2, 0.0], hinge(Dir3::Y, -165, 165)),
            ([0.0, 0.2, 0.0], hinge(Dir3::X, -10, 150)),
            ([0.0, 0.2, 0.0], hinge(Dir3::Y, -165, 165)),
            ([0.0, 0.2, 0.0], hinge(Dir3::X, -100, 100)),
            ([0.0; 3], hinge(Dir3::Y, -165, 165)),
            ([0.0, 0.1, 0.0], JointMotion::FIXED),
        ],
    )
}

/// Two of [`arm`] on a waist of two hinges, and their tips.
pub fn torso() -> (Body, [u16; 2]) {
    let mut body = Body::default();
    let waist = body.limb(
        NO_PARENT,
        &[([0.0; 3], hinge(Dir3::Y, -90, 90)), ([0.0, 0.1, 0.0], hinge(Dir3::Z, -40, 40))],
    );
    let tips = [0.25, -0.25].map(|side| add_arm(&mut body, waist, [side, 0.5, 0.0]));
    (body, tips)
}

/// A character of balls and hinges, 1.7 tall, that faces +z.
pub struct Human {
    pub body: Body,
    pub head: u16,
    pub hands: [u16; 2],
    pub feet: [u16; 2],
}

impl Human {
    pub fn new(root: JointMotion) -> Self {
        let mut body = Body::default();
        let pelvis = body.add(NO_PARENT, [0.0, 0.95, 0.0], root);
        let chest = body.limb(
            pelvis,
            &[([0.0, 0.1, 0.0], ball(Dir3::Y, 25, 25)), ([0.0, 0.2, 0.0], ball(Dir3::Y, 25, 25))],
        );
        let head = body.add(chest, [0.0, 0.3, 0.0], ball(Dir3::Y, 50, 70));
        let hands = [(1.0, Dir3::X, Dir3::NEG_Y), (-1.0, Dir3::NEG_X, Dir3::Y)].map(
            |(side, along, elbow)| {
                body.limb(
                    chest,
                    &[
                        ([0.2 * side, 0.2, 0.0], ball(along, 110, 90)),
                        ([0.3 * side, 0.0, 0.0], hinge(elbow, 0, 145)),
                        ([0.27 * side, 0.0, 0.0], ball(along, 60, 90)),
                    ],
                )
            },
        );
        let feet = [0.1, -0.1].map(|side| {
            body.limb(
                pelvis,
                &[
                    ([side, -0.05, 0.0], ball(Dir3::NEG_Y, 80, 45)),
                    ([0.0, -0.43, 0.0], hinge(Dir3::X, 0, 140)),
                    ([0.0, -0.42, 0.0], ball(Dir3::NEG_Y, 45, 20)),
                ],
            )
        });
        Self { body, head, hands, feet }
    }
}

/// A tree of about this size, with every kind of joint, tilted frames, scales, mirrors and couplings.
pub fn odd_body(random: &mut Random, count: u16, size: f64) -> Body {
    let mut body = Body::default();
    let mut hinges = Vec::new();
    for joint in 0..count {
        let parent = joint.checked_sub(1 + random.between(0.0, 2.4) as u16).unwrap_or(NO_PARENT);
        let axis =
            if random.between(0.0, 2.0) < 1.0 { Dir3::NEG_Z } else { dir3(random.direction()) };
        let (middle, half) =
            (random.between(-180.0, 180.0) as i32, random.between(20.0, 170.0) as i32);
        let motion = match random.between(0.0, 14.0) as u32 {
            0 | 1 => JointMotion::FIXED,
            2 => JointMotion::unlimited_hinge(axis),
            3 => JointMotion::slide(axis, fx(-0.05 * size), fx(0.2 * size)),
            4 | 5 => ball(axis, half * 3 / 4, half / 2),
            6 => JointMotion::FREE,
            7 if joint < 2 => JointMotion::FLOATING,
            _ => hinge(axis, middle - half, middle + half),
        };
        if motion.kind() == JointKind::Hinge && !motion.is_unlimited() {
            let value = body.motions.iter().map(|motion| motion.kind().value_count() as u16).sum();
            if let Some(&(leader, its_middle)) =
                hinges.last().filter(|_| random.between(0.0, 4.0) < 1.0)
            {
                let ratio = random.between(-3.0, 3.0);
                body.couplings.push(gear(
                    value,
                    leader,
                    ratio,
                    f64::from(middle) - ratio * f64::from(its_middle),
                ));
            }
            hinges.push((value, middle));
        }
        body.add(parent, (random.direction() * size * random.between(0.05, 0.3)).into(), motion);
        let rest = &mut body.joints[usize::from(joint)].rest;
        rest.rotation =
            quat(DQuat::from_axis_angle(random.direction(), random.between(-PI, PI).max(0.0)));
        rest.scale = match random.between(0.0, 12.0) as u32 {
            0 => vec3([random.between(0.6, 1.4); 3]),
            1 => vec3([1.0, -1.0, 1.0]),
            _ => rest.scale,
        };
    }
    body
}
