//! A rig with its pose, forward kinematics in f64 to judge it by, and random ones.

use glam::{DAffine2, DVec2};
use proptest::prelude::*;
use sinew::Result;
use sinew::ik::{
    Ccd2Options, Report, TwoBone2Options, ccd2_scratch_len, solve_ccd2, solve_two_bone2_pose,
};
use sinew::math::{Transform2, Vec2};
use sinew::skeleton::{Bone2, BonePose2, Inheritance, NO_PARENT, Rig2, Skeleton2};

use crate::common::{Real, STEP, degrees, fx, vec2};

#[derive(Clone, Debug, PartialEq)]
pub struct Puppet {
    pub bones: Vec<Bone2>,
    pub pose: Vec<BonePose2>,
    pub transform: Transform2,
    pub inheritance: Inheritance,
}

impl Puppet {
    pub fn new(bones: Vec<Bone2>) -> Self {
        let pose = bones.iter().map(BonePose2::at_rest).collect();
        Self { bones, pose, transform: Transform2::IDENTITY, inheritance: Inheritance::Matrix }
    }

    /// A chain along +x from the origin.
    pub fn straight(lengths: &[f64]) -> Self {
        let bone = |(index, &length): (usize, &f64)| match index.checked_sub(1) {
            Some(parent) => Bone2::child(parent as u16, vec2([lengths[parent], 0.0]), fx(length)),
            None => Bone2::root(Vec2::ZERO, fx(length)),
        };
        Self::new(lengths.iter().enumerate().map(bone).collect())
    }

    pub fn limited(mut self, bone: usize, min: f64, max: f64) -> Self {
        self.bones[bone] = self.bones[bone].with_limits(degrees(min), degrees(max));
        self
    }

    pub fn skeleton(&mut self) -> Skeleton2<'_> {
        let rig = Rig2::new(&self.bones).unwrap().with_inheritance(self.inheritance);
        Skeleton2::new(rig, &mut self.pose).unwrap().with_transform(self.transform)
    }

    pub fn last(&self) -> u16 {
        self.bones.len() as u16 - 1
    }

    /// Two-bone IK on the last two bones.
    pub fn two_bone(&mut self, target: impl Into<[f64; 2]>, flip: bool) -> Result<Report> {
        let (lower, mut options) = (self.last(), TwoBone2Options::new());
        options.flip = flip;
        solve_two_bone2_pose(&mut self.skeleton(), lower - 1, lower, vec2(target), &options)
    }

    /// CCD on every bone.
    pub fn ccd(
        &mut self,
        target: impl Into<[f64; 2]>,
        rounds: u32,
        tolerance: f64,
    ) -> Result<Report> {
        let mut options = Ccd2Options::new();
        (options.chain_length, options.max_iterations) = (u16::MAX, rounds);
        options.tolerance = fx(tolerance);
        self.ccd_with(self.last(), vec2(target), &options)
    }

    pub fn ccd_with(&mut self, tip: u16, target: Vec2, options: &Ccd2Options) -> Result<Report> {
        let mut scratch = vec![0; ccd2_scratch_len(self.bones.len())];
        solve_ccd2(&mut self.skeleton(), tip, target, options, &mut scratch)
    }

    pub fn rotations(&self) -> Vec<f64> {
        self.pose.iter().map(|bone| bone.local.rotation.real().to_degrees()).collect()
    }

    /// A bone's world matrix, or for `NO_PARENT` the skeleton's, from the definitions.
    pub fn world(&self, bone: u16) -> DAffine2 {
        self.place(bone).0
    }

    fn place(&self, bone: u16) -> (DAffine2, f64, DVec2) {
        let (local, angle, (matrix, rotation, scale)) = match self.pose.get(usize::from(bone)) {
            Some(pose) => {
                (pose.local, pose.angle.real(), self.place(self.bones[usize::from(bone)].parent))
            }
            None => (self.transform, 0.0, (DAffine2::IDENTITY, 0.0, DVec2::ONE)),
        };
        let (turn, position) = (local.rotation.real() + angle, local.position.real());
        let (rotation, scale) = (rotation + turn, scale * local.scale.real());
        let compose = DAffine2::from_scale_angle_translation;
        let matrix = match self.inheritance {
            Inheritance::Matrix => matrix * compose(local.scale.real(), turn, position),
            _ => compose(scale, rotation, matrix.transform_point2(position)),
        };
        (matrix, rotation, scale)
    }

    pub fn tip(&self, bone: u16) -> DVec2 {
        self.world(bone).transform_point2(DVec2::X * self.pose[usize::from(bone)].length.real())
    }

    /// The distance from the last tip to a target, as the solvers were given it.
    pub fn miss(&self, target: impl Into<[f64; 2]>) -> f64 {
        self.tip(self.last()).distance(vec2(target).real())
    }

    /// The promised accuracy on the chain from `top` to the last tip.
    pub fn band(&self, top: u16) -> f64 {
        let origins = (top..=self.last()).map(|bone| self.world(bone).translation);
        let joints: Vec<_> = origins.chain([self.tip(self.last())]).collect();
        1e-5 * joints.windows(2).map(|pair| pair[0].distance(pair[1])).sum::<f64>() + 4.0 * STEP
    }

    /// The same with every rotation taken from `other`.
    pub fn turned_like(&self, other: &Self) -> Self {
        let mut turned = self.clone();
        for (bone, other) in turned.pose.iter_mut().zip(&other.pose) {
            bone.local.rotation = other.local.rotation;
        }
        turned
    }
}

/// Plain, uniform, mirrored or non-uniform.
fn any_scale() -> impl Strategy<Value = [f64; 2]> + Clone {
    let signed = (0.6..1.3, any::<bool>())
        .prop_map(|(size, flip): (f64, _)| if flip { -size } else { size });
    prop_oneof![
        Just([1.0; 2]),
        signed.clone().prop_map(|size| [size; 2]),
        signed.clone().prop_map(|size| [size, -size]),
        [signed.clone(), signed],
    ]
}

/// A chain of any size from 0.05 to 10,000, under any scale, with offsets and pose angles.
pub fn any_chain(count: std::ops::RangeInclusive<usize>) -> impl Strategy<Value = Puppet> {
    let node = (0.3..1.0, -0.2..0.2, -400.0..400.0, -90.0..90.0, any_scale());
    let nodes = prop::collection::vec(node.clone(), count);
    (-1.3..4.0, node, nodes, any::<bool>())
        .prop_map(|(size, base, nodes, by_matrix)| {
            let step = 10_f64.powf(size) / nodes.len() as f64;
            let place = |(x, y, rotation, _, scale): (f64, f64, f64, f64, [f64; 2]), step: f64| {
                Transform2 {
                    position: vec2([x * step, y * step]),
                    rotation: degrees(rotation),
                    scale: vec2(scale),
                }
            };
            let bones = nodes.iter().enumerate().map(|(index, &node)| match index.checked_sub(1) {
                Some(parent) => {
                    Bone2::new(parent as u16, place(node, step), fx((1.3 - node.0) * step))
                }
                None => Bone2::new(NO_PARENT, place(node, step / 8.0), fx(step)),
            });
            let mut puppet = Puppet::new(bones.collect());
            puppet
                .pose
                .iter_mut()
                .zip(&nodes)
                .for_each(|(pose, node)| pose.angle = degrees(node.3));
            puppet.transform = place(base, step / 8.0);
            puppet.inheritance =
                if by_matrix { Inheritance::Matrix } else { Inheritance::Components };
            puppet
        })
        .prop_filter("the chain must stay in range however it turns", |puppet| {
            let largest = |local: &Transform2| local.scale.real().abs().max_element();
            let (mut scale, mut extent) = (largest(&puppet.transform), 0.0);
            for bone in &puppet.pose {
                extent += scale * bone.local.position.real().length();
                scale *= largest(&bone.local);
            }
            extent + scale * puppet.pose[puppet.pose.len() - 1].length.real() < 15_000.0
        })
}

#[track_caller]
pub fn assert_degrees(puppet: &Puppet, expected: &[f64], within: f64) {
    let found = puppet.rotations();
    let near =
        found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() <= within);
    assert!(near, "{found:?} is not {expected:?}");
}
