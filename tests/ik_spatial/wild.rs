//! No input overflows or panics, and a refusal writes nothing.

use proptest::prelude::*;
use sinew::ik::*;
use sinew::math::{Affine3, Angle, Dir3, Fx, Quat, Transform3, Vec3};
use sinew::skeleton::{Joint3, NO_PARENT, Rig3};

use crate::common::{seeded, wild_bits};

/// Hands out wild numbers, most of them bent just enough to pass the checks.
struct Wild(std::vec::IntoIter<i32>);

impl Wild {
    fn bits(&mut self) -> i32 {
        self.0.next().unwrap()
    }
    fn often(&mut self) -> bool {
        self.bits().count_ones() % 16 != 7
    }
    fn maybe<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        (self.bits() & 1 == 0).then(|| make(self))
    }
    fn fx(&mut self) -> Fx {
        Fx::from_bits(self.bits())
    }
    fn share(&mut self, usual: Fx) -> Fx {
        self.maybe(|wild| Fx::from_bits(wild.bits() & 0xffff)).unwrap_or(usual)
    }
    fn angle(&mut self) -> Angle {
        Angle::from_bits(self.bits())
    }
    fn range(&mut self) -> (Angle, Angle) {
        let shift = if self.often() { 2 } else { 0 };
        let [a, b] = [self.bits(), self.bits()].map(|bits| Angle::from_bits(bits >> shift));
        (a.min(b), a.max(b))
    }
    fn cone(&mut self) -> Angle {
        Angle::from_bits(self.bits() & 0x7f_ffff)
    }
    fn point(&mut self) -> Vec3 {
        let most = if self.often() { (1 << 30) - 1 } else { i32::MAX };
        Vec3::from_bits([(); 3].map(|()| self.bits().clamp(-most, most)))
    }
    fn direction(&mut self) -> Dir3 {
        Dir3::from_bits([(); 3].map(|()| self.bits()))
    }
    fn rotation(&mut self) -> Quat {
        Quat::from_bits([(); 4].map(|()| self.bits())).normalized().unwrap_or(Quat::IDENTITY)
    }
    fn matrix(&mut self) -> Affine3 {
        Affine3 {
            rows: self
                .point()
                .to_bits()
                .map(|place| [self.bits(), self.bits(), self.bits(), place]),
        }
    }
    fn transform(&mut self) -> Transform3 {
        let scale = self.maybe(|wild| Vec3::from_bits([(); 3].map(|()| wild.bits() % (1 << 19))));
        let position = Vec3::from_bits(self.point().to_bits().map(|bits| bits >> 1));
        Transform3 { position, rotation: self.rotation(), scale: scale.unwrap_or(Vec3::ONE) }
    }
    fn limit(&mut self) -> FabrikLimit {
        let (min, max) = self.range();
        let limits = [
            FabrikLimit::NONE,
            FabrikLimit::hinge(self.direction(), min, max),
            FabrikLimit::cone(self.direction(), self.cone()),
        ];
        limits[self.bits().rem_euclid(3) as usize]
    }
    fn two_bone(&mut self) -> TwoBone3Options {
        let mut options = TwoBone3Options::new();
        (options.pole, options.hinge_axis) = (self.maybe(Self::point), self.maybe(Self::direction));
        (options.twist, options.keep_side) =
            (self.maybe(Self::angle).unwrap_or_default(), self.bits() & 1 == 0);
        (options.soften, options.mix) = (self.share(Fx::ZERO), self.share(Fx::ONE));
        options
    }
    fn look_at(&mut self) -> (Gaze, LookAtOptions) {
        let mut options = LookAtOptions::new();
        options.roll = self.maybe(|_| Roll::Upright).unwrap_or_default();
        (options.yaw_range, options.pitch_range) =
            (self.maybe(Self::range), self.maybe(Self::range));
        (options.max_angle, options.mix) = (self.maybe(Self::cone), self.share(Fx::ONE));
        options.present = PanTilt { yaw: self.angle(), pitch: self.angle() };
        options.eye_offset = self.maybe(Self::point).unwrap_or_default();
        (Gaze::new(self.direction(), self.direction()), options)
    }
    fn fabrik(&mut self) -> FabrikOptions {
        let mut options = FabrikOptions::new();
        options.tolerance = self.maybe(|wild| wild.fx().abs()).unwrap_or_default();
        options.free_root = self.bits() & 1 == 0;
        options
    }
}

fn wild() -> impl Strategy<Value = Vec<i32>> {
    prop::collection::vec(wild_bits(), 200)
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn the_closed_forms_take_anything(bits in wild()) {
        let wild = &mut Wild(bits.into_iter());
        let (limb, options) = (Limb3::new(wild.point(), wild.point(), wild.point()), wild.two_bone());
        for limb in [limb, limb.with_lengths(wild.fx().abs(), wild.fx().abs())] {
            if let Ok(solved) = solve_two_bone3(&limb, wild.point(), &options) {
                prop_assert!(solved.upper.is_unit() && solved.lower.is_unit() && solved.mid.in_range());
            }
        }
        if let Ok(turns) = solve_two_bone3_local(&wild.matrix(), &wild.matrix(), wild.point(), wild.point(), &options) {
            prop_assert!(turns.upper.is_unit() && turns.lower.is_unit());
        }
        let (gaze, options) = wild.look_at();
        let turns = [solve_look_at(wild.point(), &gaze, wild.point(), &options), solve_look_at_local(&wild.matrix(), &gaze, wild.point(), &options)];
        prop_assert!(turns.iter().flatten().all(|turn| turn.rotation.is_unit()));
    }

    #[test]
    fn the_rig_forms_take_anything(bits in wild()) {
        let wild = &mut Wild(bits.into_iter());
        let joints = [NO_PARENT, 0, 1, 2].map(|parent| Joint3::new(parent, wild.transform()));
        // A rig refuses a rest scale that is too coarse, but a pose may hold any.
        let unscaled = joints.map(|joint| Joint3::new(joint.parent, joint.rest.with_scale(Vec3::ONE)));
        let rig = Rig3::new(&joints).or(Rig3::new(&unscaled)).unwrap();
        let rest = joints.map(|joint| joint.rest);
        let mut poses = [rest; 3];
        let (gaze, options) = wild.look_at();
        let (mut tree, mut positions, mut rotations) = ([FabrikJoint::ROOT; 2], [wild.point(); 2], [wild.rotation(); 2]);
        let mut world = [wild.matrix(); 4];
        let _ = rig.forward_kinematics(&rest, &mut world);
        let _ = fabrik_from_pose(&rig, &rest, &world, &[1, 3], None, &mut tree, &mut positions, &mut rotations);
        positions[0] = wild.point();
        let done = [
            solve_two_bone3_pose(&rig, [1, 2, 3], wild.point(), &wild.two_bone(), &mut poses[0]).is_ok(),
            solve_look_at_pose(&rig, 1, &gaze, wild.point(), &options, &mut poses[1]).is_ok(),
            fabrik_to_pose(&rig, &[1, 3], &positions, &rotations, &mut poses[2]).is_ok(),
        ];
        for (done, pose) in done.into_iter().zip(poses) {
            let sound = if done { pose.iter().all(|local| local.rotation.is_unit()) } else { pose == rest };
            prop_assert!(sound);
        }
    }

    #[test]
    fn fabrik_takes_anything(bits in wild()) {
        let wild = &mut Wild(bits.into_iter());
        let (start, mut scratch) = ([(); 4].map(|()| wild.point()), [wild.bits() as u32; fabrik_tree_scratch_len(4)]);
        let (mut points, mut rotations) = (start, [(); 4].map(|()| wild.rotation()));
        let lengths = [(); 3].map(|()| wild.fx().abs());
        let done = solve_fabrik(&lengths, wild.point(), &wild.fabrik(), &mut scratch, &mut points, Some(&mut [Quat::IDENTITY; 3])).is_ok();
        let sound = |done: bool, points: [Vec3; 4]| if done { points.iter().all(|point| point.in_range()) } else { points == start };
        prop_assert!(sound(done, points));

        let fork = wild.bits() as u16 & 1;
        let mut joints = [NO_PARENT, 0, 1, 2 - fork].map(|parent| FabrikJoint::child(parent, wild.point()));
        (joints[0].limit, joints[1].limit, joints[1].frame) = (wild.limit(), wild.limit(), wild.rotation());
        let (targets, mut points) = ([wild.point(), wild.point()], start);
        let done = solve_fabrik_tree(&joints, &targets[..=fork.into()], &wild.fabrik(), &mut scratch, &mut points, &mut rotations).is_ok();
        prop_assert!(sound(done, points) && rotations.iter().all(|rotation| rotation.is_unit()));
    }
}
