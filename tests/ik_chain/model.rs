//! The benchmark rigs, and chains in f64: the judge of every result.
#![allow(dead_code)]

use std::f64::consts::{PI, TAU};

use glam::{DQuat, DVec3};
use sinew::ik::{ChainJoint, ChainJointKind, JointValue};
use sinew::math::{Angle, Dir3, FloatEdge, Fx, Vec3};

fn up(length: f64) -> Vec3 {
    Vec3::from_f64([0.0, length, 0.0]).unwrap()
}

fn ball(position: Vec3, cone: i32, twist: i32) -> ChainJoint {
    let [cone, min, max] = [cone, -twist, twist].map(Angle::degrees);
    ChainJoint::ball(position, Dir3::Y, cone, min, max)
}

/// A shoulder, an elbow and a wrist.
pub fn arm7() -> Vec<ChainJoint> {
    let elbow = ChainJoint::hinge(up(0.45), Dir3::X, Angle::ZERO, Angle::degrees(150));
    vec![ball(Vec3::ZERO, 90, 90), elbow, ball(up(0.40), 60, 90), ChainJoint::fixed(up(0.15))]
}

/// Equal links on hinges about z and x in turn, of ±90°.
pub fn servo_chain(links: usize) -> Vec<ChainJoint> {
    equal_links(links, |index, position| {
        let axis = [Dir3::Z, Dir3::X][index % 2];
        ChainJoint::hinge(position, axis, Angle::degrees(-90), Angle::degrees(90))
    })
}

/// Eight equal links in 30° cones.
pub fn tail8() -> Vec<ChainJoint> {
    equal_links(8, |_, position| ball(position, 30, 0))
}

pub fn benchmark_rigs() -> [(&'static str, Vec<ChainJoint>); 3] {
    [("arm7", arm7()), ("servo7", servo_chain(7)), ("tail8", tail8())]
}

fn equal_links(links: usize, joint: impl Fn(usize, Vec3) -> ChainJoint) -> Vec<ChainJoint> {
    let link = up(1.0 / links as f64);
    let joints = (0..links).map(|index| joint(index, if index == 0 { Vec3::ZERO } else { link }));
    joints.chain([ChainJoint::fixed(link)]).collect()
}

fn axis(joint: &ChainJoint) -> DVec3 {
    DVec3::from(joint.axis.to_f64()).normalize_or_zero()
}

fn swing_and_twist(joint: &ChainJoint, values: &[JointValue]) -> (DVec3, f64) {
    let vector = DVec3::from_array([0, 1, 2].map(|index| values[index].to_angle().to_f64()));
    (vector.reject_from_normalized(axis(joint)), vector.dot(axis(joint)))
}

fn split<'a>(
    joints: &'a [ChainJoint],
    mut values: &'a [JointValue],
) -> impl Iterator<Item = (&'a ChainJoint, &'a [JointValue])> {
    joints.iter().map(move |joint| (joint, values.split_off(..joint.kind().value_count()).unwrap()))
}

/// Each joint's position and rotation.
pub fn frames(joints: &[ChainJoint], values: &[JointValue]) -> Vec<(DVec3, DQuat)> {
    let (mut position, mut rotation) = (DVec3::ZERO, DQuat::IDENTITY);
    let place = |(joint, values): (&ChainJoint, &[JointValue])| {
        position += rotation * DVec3::from(joint.position.to_f64());
        rotation *= DQuat::from_array(joint.rotation.to_f64()).normalize();
        match joint.kind() {
            ChainJointKind::Hinge => {
                rotation *= DQuat::from_axis_angle(axis(joint), values[0].to_angle().to_f64())
            }
            ChainJointKind::Slide => {
                position += rotation * axis(joint) * values[0].to_length().to_f64()
            }
            ChainJointKind::Ball => {
                let (swing, twist) = swing_and_twist(joint, values);
                rotation *=
                    DQuat::from_scaled_axis(swing) * DQuat::from_axis_angle(axis(joint), twist);
            }
            _ => {}
        }
        (position, rotation)
    };
    split(joints, values).map(place).collect()
}

pub fn tip(joints: &[ChainJoint], values: &[JointValue]) -> (DVec3, DQuat) {
    frames(joints, values).pop().unwrap()
}

/// Hinges and slides keep to their limits exactly, and balls to 0.000001 rad.
pub fn is_legal(joints: &[ChainJoint], values: &[JointValue]) -> bool {
    split(joints, values).all(|(joint, values)| match values {
        [value] => (joint.min..=joint.max).contains(value),
        [_, _, _] => {
            let (swing, twist) = swing_and_twist(joint, values);
            let [min, max] = [joint.min, joint.max].map(|limit| limit.to_angle().to_f64());
            swing.length() <= joint.cone.to_f64() + 1e-6
                && (min - 1e-6..=max + 1e-6).contains(&twist)
        }
        _ => true,
    })
}

/// SplitMix64.
pub struct Random(pub u64);

impl Random {
    pub fn between(&mut self, min: f64, max: f64) -> f64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        min + (max - min) * (mixed >> 11) as f64 / (1_u64 << 53) as f64
    }

    pub fn direction(&mut self) -> DVec3 {
        let (z, around) = (self.between(-1.0, 1.0), self.between(0.0, TAU));
        (glam::DVec2::from_angle(around) * (1.0 - z * z).sqrt()).extend(z)
    }

    /// A legal pose: each value even over its range, and each ball's axis even over its cone.
    pub fn pose(&mut self, joints: &[ChainJoint]) -> Vec<JointValue> {
        let angle = |radians: f64| JointValue::from_angle(Angle::from_f64(radians).unwrap());
        let mut values = Vec::new();
        for joint in joints {
            let bits = self.between(joint.min.to_bits().into(), joint.max.to_bits().into());
            let value = JointValue::from_bits(bits.round() as i32);
            match joint.kind() {
                ChainJointKind::Hinge if joint.is_unlimited() => {
                    values.push(angle(self.between(-PI, PI)))
                }
                ChainJointKind::Hinge | ChainJointKind::Slide => values.push(value),
                ChainJointKind::Ball => {
                    let swing = self.between(joint.cone.to_f64().cos(), 1.0).acos();
                    let hinge = self.direction().reject_from_normalized(axis(joint)).normalize();
                    let vector = hinge * swing + axis(joint) * value.to_angle().to_f64();
                    values.extend(vector.to_array().map(angle));
                }
                _ => {}
            }
        }
        values
    }

    /// A chain of about this reach, of every kind of joint, with tilted frames and long axes.
    pub fn odd_chain(&mut self, moving: usize, reach: f64) -> Vec<ChainJoint> {
        let link = reach / moving as f64;
        let mut joints: Vec<_> = (0..moving).map(|_| self.odd_joint(link)).collect();
        joints.push(ChainJoint::fixed(
            Vec3::from_f64((self.direction() * link * 0.7).into()).unwrap(),
        ));
        joints
    }

    fn odd_joint(&mut self, link: f64) -> ChainJoint {
        let angle = |radians: f64| Angle::from_f64(radians).unwrap();
        let position =
            Vec3::from_f64((self.direction() * link * self.between(0.3, 0.8)).into()).unwrap();
        let axis = match self.between(0.0, 12.0) as usize {
            main @ 0..6 => [Dir3::X, Dir3::Y, Dir3::Z, Dir3::NEG_X, Dir3::NEG_Y, Dir3::NEG_Z][main],
            _ => Dir3::from_bits(
                (self.direction() * self.between(0.1, 1.9) * 2_f64.powi(30)).as_ivec3().into(),
            ),
        };
        let (middle, half) = (self.between(-PI, PI), self.between(0.5, PI));
        let joint = match self.between(0.0, 8.0) as usize {
            0 => ChainJoint::unlimited_hinge(position, axis),
            1 => {
                let [min, max] = [-0.1, 0.4].map(|share| Fx::from_f64(link * share).unwrap());
                ChainJoint::slide(position, axis, min, max)
            }
            2 | 3 => {
                let [cone, min, max] =
                    [half * 0.8, -self.between(0.0, 2.0), self.between(0.0, 2.0)].map(angle);
                ChainJoint::ball(position, axis, cone, min, max)
            }
            _ => ChainJoint::hinge(position, axis, angle(middle - half), angle(middle + half)),
        };
        let tilt = DQuat::from_axis_angle(self.direction(), self.between(-PI, PI).max(0.0));
        joint.with_rotation(FloatEdge::from_f64(tilt.to_array()).unwrap())
    }
}
