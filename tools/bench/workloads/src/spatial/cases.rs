//! The inputs that both sides solve.

use core::array::from_fn;

use sinew::math::{Affine3, Angle, Dir3, Fx, Quat, Transform3, Vec3};

/// The joints of the FABRIK chain, whose eight bones have a reach of 1.
pub const JOINTS: usize = 9;
pub const LENGTHS: [Fx; JOINTS - 1] = [Fx::from_ratio(1, 8); JOINTS - 1];

/// A limb and a chain of reach 1, each in a pose of its own, and a target that both can reach.
#[derive(Clone, Copy)]
pub struct Case {
    pub pose: [Transform3; 3],
    pub world: [Affine3; 3],
    pub chain: [Vec3; JOINTS],
    pub target: Vec3,
    pub pole: Vec3,
}

impl Case {
    pub fn new(seed: usize) -> Self {
        let mut random = Random(seed as u32 * 1000);
        let pose = [0, 550, 450].map(|length| {
            let rotation =
                Quat::from_axis_angle(random.direction(), Angle::degrees(random.between(20, 150)));
            Transform3::from_position(Vec3::from_millis(0, length, 0)).with_rotation(rotation)
        });
        let mut matrix = Affine3::IDENTITY;
        let world = pose.map(|local| {
            matrix = matrix * local.to_affine().unwrap();
            matrix
        });
        let (mut joint, mut heading) = (Vec3::ZERO, random.direction());
        let chain = from_fn(|_| {
            heading = Quat::from_axis_angle(random.direction(), Angle::degrees(40)) * heading;
            let next = joint + heading * LENGTHS[0];
            core::mem::replace(&mut joint, next)
        });
        let target = random.direction() * Fx::from_ratio(random.between(15, 95), 100);
        Self { pose, world, chain, target, pole: random.direction() * Fx::ONE }
    }

    pub fn limb(&self) -> [Vec3; 3] {
        self.world.map(|matrix| matrix.translation())
    }
}

pub fn to_f32(vector: Vec3) -> glam::Vec3 {
    glam::Vec3::from(vector.to_bits().map(|bits| bits as f32 / 65536.0))
}

struct Random(u32);

impl Random {
    fn bits(&mut self) -> u32 {
        self.0 += 1;
        let mixed = self.0.wrapping_mul(0x9e37_79b9);
        let mixed = (mixed ^ (mixed >> 15)).wrapping_mul(0x85eb_ca6b);
        (mixed ^ (mixed >> 13)).wrapping_mul(0xc2b2_ae35)
    }

    fn between(&mut self, least: i32, most: i32) -> i32 {
        least + (self.bits() >> 8) as i32 % (most - least)
    }

    fn direction(&mut self) -> Dir3 {
        Dir3::from_bits(from_fn(|_| self.bits() as i32)).normalized().unwrap_or(Dir3::X)
    }
}
