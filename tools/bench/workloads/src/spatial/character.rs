//! A walking biped that plants its feet, and looks with three joints and two eyes.

use core::array::from_fn;

use sinew::ik::{self, Eye, FeetOptions, GazeJoint, GazeOptions, Ground, Leg};
use sinew::math::{Angle, Dir3, Fx, Quat, Transform3, Vec3};
use sinew::skeleton::{Joint3, NO_PARENT, Rig3};

use super::GAZE;
use crate::Meter;

const FRAMES: usize = 8;
/// Each joint's parent, and its place from there in millimetres.
const BODY: [(u16, [i32; 3]); 12] = [
    (NO_PARENT, [0, 900, 0]),
    (0, [100, 0, 0]),
    (1, [0, -400, 20]),
    (2, [0, -420, -20]),
    (0, [-100, 0, 0]),
    (4, [0, -400, 20]),
    (5, [0, -420, -20]),
    (0, [0, 300, 0]),
    (7, [0, 250, 0]),
    (8, [0, 100, 20]),
    (9, [30, 80, 80]),
    (9, [-30, 80, 80]),
];

pub(super) fn measure(meter: &mut dyn Meter) {
    let joints = BODY.map(|(parent, [x, y, z])| Joint3::child(parent, Vec3::from_millis(x, y, z)));
    let (rig, runs) = (Rig3::new(&joints).unwrap(), FRAMES as u32);
    let phase = |frame: usize| Angle::from_ratio(2 * frame as i32 + 1, 2 * FRAMES as i32);
    let mut poses: [[Transform3; BODY.len()]; FRAMES] = from_fn(|frame| {
        let (mut pose, (sin, cos)) = (joints.map(|joint| joint.rest), phase(frame).sin_cos());
        let (swing, flex) = (Angle::degrees(25) * sin, Angle::degrees(20) * cos);
        let bend = Angle::degrees(25);
        for (joint, angle) in [(1, swing), (2, bend + flex), (4, -swing), (5, bend - flex)] {
            pose[joint].rotation = Quat::from_axis_angle(Dir3::X, angle);
        }
        pose[0].rotation = Quat::from_axis_angle(Dir3::Y, Angle::degrees(6) * sin);
        pose
    });

    let legs = [Leg::new(1, 2, 3), Leg::new(4, 5, 6)].map(|leg| leg.with_knee_axis(Dir3::X));
    let normal = Vec3::from_millis(-200, 940, -270).direction().unwrap();
    let grounds = [60, -60].map(|height| Ground::new(Fx::from_ratio(height, 1000), normal));
    let options = FeetOptions::new();
    meter.measure("planting two feet", &["sinew_feet_plant"], runs, &mut |frame| {
        let planted = ik::plant_feet(&rig, 0, &legs, &grounds, &options, &mut poses[frame], None);
        assert!(planted.is_ok_and(|planted| planted.report.reached()));
    });

    let spine = [7, 8, 9]
        .map(|joint| GazeJoint::new(joint, Fx::HALF, Angle::degrees(30), Angle::degrees(20)));
    let eyes = [10, 11].map(|joint| Eye::new(joint, GAZE, Angle::degrees(40), Angle::degrees(30)));
    let targets: [Vec3; FRAMES] = from_fn(|frame| {
        let (sin, cos) = phase(frame).sin_cos();
        Vec3::new(Fx::from_int(3) * sin, Fx::from_int(2) + cos.to_fx(), Fx::from_int(2))
    });
    let options = GazeOptions::new();
    meter.measure("a gaze of 3 joints and 2 eyes", &["sinew_gaze_spread"], runs, &mut |frame| {
        let report =
            ik::spread_gaze(&rig, &spine, &eyes, targets[frame], &options, &mut poses[frame]);
        assert!(report.is_ok_and(|report| report.reached()));
    });
}
