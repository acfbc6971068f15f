//! A figure with a spine, two eyes and any number of legs, measured in f64.

use glam::{DAffine3, DQuat, DVec3, dvec3};
use proptest::prelude::*;
use sinew::ik::Leg;
use sinew::math::Transform3;
use sinew::skeleton::{Joint3, NO_PARENT, Rig3};

use crate::common::*;

pub const PELVIS: u16 = 1;
/// From the waist to the head.
pub const SPINE: [u16; 4] = [2, 3, 5, 6];
pub const EYES: [u16; 2] = [7, 8];
const FIRST_LEG: u16 = 9;
/// A hip, a twist joint, a knee, an ankle and a toe.
const LEG_JOINTS: u16 = 5;

#[derive(Clone, Debug)]
pub struct Figure {
    pub joints: Vec<Joint3>,
    pub pose: Vec<Transform3>,
    pub legs: Vec<Leg>,
    /// Its height is about 1.7 of these.
    pub unit: f64,
}

impl Figure {
    /// It faces +z. `axes` gives each joint its own axes at rest, and `armature` scales the root.
    pub fn new(legs: u16, unit: f64, armature: DVec3, mut axes: impl FnMut() -> DQuat) -> Self {
        let mut places = vec![(NO_PARENT, DVec3::ZERO), (0, dvec3(0.0, 0.9, 0.0))];
        places
            .extend((1..6).map(|parent| (parent, dvec3(0.0, 0.9 + 0.13 * f64::from(parent), 0.0))));
        places.extend([0.03, -0.03].map(|x| (SPINE[3], dvec3(x, 1.62, 0.08))));
        for leg in 0..legs {
            let (x, z) = (0.12 - 0.24 * f64::from(leg % 2), -0.3 * f64::from(leg / 2));
            let hip = FIRST_LEG + leg * LEG_JOINTS;
            let parents = [PELVIS, hip, hip + 1, hip + 2, hip + 3];
            let heights = [(0.9, 0.0), (0.7, 0.02), (0.5, 0.04), (0.08, 0.0), (0.0, 0.15)];
            places
                .extend(parents.into_iter().zip(heights.map(|(y, ahead)| dvec3(x, y, z + ahead))));
        }
        let (mut joints, mut world) = (Vec::new(), Vec::<DAffine3>::new());
        for (parent, place) in places {
            let above = world.get(usize::from(parent)).copied();
            let rest = Transform3 {
                position: vec3(above.unwrap_or_default().inverse().transform_point3(place * unit)),
                rotation: quat(axes()),
                scale: vec3(if above.is_some() { DVec3::ONE } else { armature }),
            };
            world.push(above.unwrap_or_default() * matrix(&rest));
            joints.push(Joint3::new(parent, rest));
        }
        let leg = |hip| Leg::new(hip, hip + 2, hip + 3);
        let legs = (0..legs).map(|index| leg(FIRST_LEG + index * LEG_JOINTS)).collect();
        Self { pose: joints.iter().map(|joint| joint.rest).collect(), joints, legs, unit }
    }

    /// In metres, with every joint's axes the model's.
    pub fn plain() -> Self {
        Self::new(2, 1.0, DVec3::ONE, DQuat::default)
    }

    pub fn rig(&self) -> Rig3<'_> {
        Rig3::new(&self.joints).unwrap()
    }

    /// A joint's matrix in model space, in any pose.
    pub fn world(&self, pose: &[Transform3], joint: u16) -> DAffine3 {
        let upwards = self.rig().path_to_root(joint);
        upwards.fold(DAffine3::IDENTITY, |below, joint| matrix(&pose[usize::from(joint)]) * below)
    }

    /// Animates a joint by a rotation vector in model space.
    pub fn rotate(&mut self, joint: u16, by: DVec3) {
        let frame = self.world(&self.pose, joint).matrix3;
        let own =
            (frame.inverse() * by).normalize_or_zero() * by.length() * frame.determinant().signum();
        let local = &mut self.pose[usize::from(joint)];
        local.rotation = quat(local.rotation.real() * DQuat::from_scaled_axis(own));
    }

    /// A direction of the model at rest, in a joint's own space.
    pub fn own(&self, joint: u16, direction: DVec3) -> DVec3 {
        let rest: Vec<Transform3> = self.joints.iter().map(|joint| joint.rest).collect();
        self.world(&rest, joint).inverse().transform_vector3(direction)
    }
}

fn matrix(local: &Transform3) -> DAffine3 {
    let Transform3 { position, rotation, scale } = *local;
    DAffine3::from_scale_rotation_translation(scale.real(), rotation.real(), position.real())
}

/// Figures of one to six legs, in metres or centimetres, under scaled and mirrored armatures.
pub fn any_figure() -> impl Strategy<Value = Figure> {
    let armatures =
        vec![DVec3::ONE, dvec3(-1.0, 1.0, 1.0), DVec3::splat(0.03125), DVec3::splat(-2.0)];
    let units = prop::sample::select(vec![1.0, 100.0]);
    (1..=6_u16, units, prop::sample::select(armatures), prop::collection::vec(any_rotation(), 39))
        .prop_map(|(legs, unit, armature, mut axes)| {
            Figure::new(legs, unit, armature, || axes.pop().unwrap())
        })
}
