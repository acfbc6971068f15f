//! Workloads for the 2D skeleton, its solvers and the flat meshes.

mod mouth;
pub mod two_bone;

use core::array::from_fn;
use core::hint::black_box;

use sinew::ik::{Ccd2Options, TwoBone2Options, ccd2_scratch_len, solve_ccd2, solve_two_bone2_pose};
use sinew::math::{Affine2, Angle, Fx, Vec2};
use sinew::skeleton::{Bone2, BonePose2, NO_PARENT, Rig2, Skeleton2};

use crate::Meter;

pub fn measure(meter: &mut dyn Meter) {
    two_bone::measure(meter);

    let bones: [Bone2; 8] = from_fn(|i| {
        let parent = (i as u16).checked_sub(1).unwrap_or(NO_PARENT);
        let mut bone = Bone2::child(parent, Vec2::from_ints(20, 0), Fx::from_int(20));
        bone.rest.rotation = Angle::degrees(10);
        bone
    });
    let rig = Rig2::new(&bones).unwrap();
    let mut pose = [BonePose2::default(); 8];
    let mut tail = Skeleton2::at_rest(rig, &mut pose).unwrap();

    let mut world = [Affine2::IDENTITY; 8];
    let exports = ["sinew_skeleton2_forward_kinematics"];
    meter.measure("2D forward kinematics, 8 bones", &exports, 4, &mut |_| {
        black_box(&tail).forward_kinematics(black_box(&mut world)).unwrap();
    });

    let (mut options, mut scratch) = (Ccd2Options::new(), [0; ccd2_scratch_len(8)]);
    options.chain_length = 8;
    meter.measure("2D CCD, 8 bones, tracking", &["sinew_ccd2_solve"], 16, &mut |i| {
        let target = black_box(Vec2::from_ints(115 - 2 * i as i32, 100));
        black_box(solve_ccd2(&mut tail, 7, target, &options, &mut scratch)).unwrap();
    });

    let mut limb = |name, scale| {
        tail.bone_mut(0).unwrap().local.scale = scale;
        meter.measure(name, &["sinew_two_bone2_solve_pose"], 16, &mut |i| {
            let target = black_box(Vec2::from_ints(30 + i as i32, 25));
            black_box(solve_two_bone2_pose(&mut tail, 0, 1, target, &TwoBone2Options::new()))
                .unwrap();
        });
    };
    limb("2D two-bone on a skeleton", Vec2::ONE);
    limb("2D two-bone under non-uniform scale", Vec2::from_ints(2, 1));

    mouth::measure(meter);
}
