use std::f64::consts::TAU;

use glam::{DQuat, DVec3, dvec3};
use proptest::prelude::*;
use sinew::ErrorKind;
use sinew::ik::{Eye, Gaze, GazeJoint, GazeOptions, Report, spread_gaze};
use sinew::math::{Angle, Dir3, Fx, Transform3, Vec3};

use crate::common::*;
use crate::ik_spatial::figure::{EYES, Figure, SPINE, any_figure};
use crate::ik_spatial::support::*;

const HEAD: u16 = SPINE[3];
const BETWEEN_THE_EYES: DVec3 = dvec3(0.0, 0.07, 0.08);

struct Looker {
    figure: Figure,
    joints: Vec<GazeJoint>,
    eyes: Vec<Eye>,
    options: GazeOptions,
}

impl Looker {
    /// Its joints can yaw by 110° in all, and pitch by 75°.
    fn new(figure: Figure, has_eyes: bool) -> Self {
        let parts =
            [(0.125, 15.0, 5.0), (0.125, 20.0, 10.0), (0.25, 30.0, 25.0), (0.5, 45.0, 35.0)];
        let joint = |(joint, (weight, yaw, pitch))| {
            GazeJoint::new(joint, fx(weight), degrees(yaw), degrees(pitch))
        };
        let eye = |joint| {
            let [forward, up] = [DVec3::Z, DVec3::Y].map(|axis| dir3(figure.own(joint, axis)));
            Eye::new(joint, Gaze::new(forward, up), degrees(40.0), degrees(30.0))
        };
        let mut options = GazeOptions::default();
        options.forward = dir3(figure.own(HEAD, DVec3::Z));
        options.eye_offset = vec3(figure.own(HEAD, BETWEEN_THE_EYES * figure.unit));
        let eyes = EYES.into_iter().filter(|_| has_eyes).map(eye).collect();
        Self { joints: SPINE.into_iter().zip(parts).map(joint).collect(), eyes, options, figure }
    }

    fn try_look(&self, target: Vec3, pose: &mut [Transform3]) -> sinew::Result<Report> {
        spread_gaze(&self.figure.rig(), &self.joints, &self.eyes, target, &self.options, pose)
    }

    fn look(&self, target: DVec3) -> (Vec<Transform3>, Report) {
        let mut pose = self.figure.pose.clone();
        let report = self.try_look(vec3(target), &mut pose).unwrap();
        (pose, report)
    }

    /// The way that a direction of the model at rest now points, on one joint.
    fn axis(&self, pose: &[Transform3], joint: u16, axis: DVec3) -> DVec3 {
        self.figure.world(pose, joint).transform_vector3(self.figure.own(joint, axis))
    }

    /// The rotation that each joint of the spine has gained, in degrees.
    fn added(&self, pose: &[Transform3]) -> [f64; 4] {
        let rotation = |pose: &[Transform3], joint: u16| pose[usize::from(joint)].rotation.real();
        SPINE.map(|joint| {
            turn_between(rotation(pose, joint), rotation(&self.figure.pose, joint)).to_degrees()
        })
    }
}

/// A point from the plain figure's head.
fn at(yaw: f64, pitch: f64, distance: f64) -> DVec3 {
    let rotation =
        DQuat::from_rotation_y(yaw.to_radians()) * DQuat::from_rotation_x(-pitch.to_radians());
    dvec3(0.0, 1.62, 0.0) + rotation * DVec3::Z * distance
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_line_of_sight_meets_the_target_and_the_head_gains_no_roll(
        mut figure in any_figure(), sway in prop::array::uniform4(any_point(0.08)), has_eyes: bool,
        (yaw, pitch, distance) in (-80.0..80.0, -40.0..40.0, 0.8..20.0),
    ) {
        SPINE.into_iter().zip(sway).for_each(|(joint, by)| figure.rotate(joint, by));
        let target = at(yaw, pitch, distance) * figure.unit;
        let looker = Looker::new(figure, has_eyes);
        let ((pose, report), figure) = (looker.look(target), &looker.figure);
        prop_assert!(report.reached(), "{report:?}");

        let between = figure.world(&pose, HEAD).transform_point3(looker.options.eye_offset.real());
        let eyes = EYES.map(|eye| (eye, figure.world(&pose, eye).translation));
        for (joint, start) in if has_eyes { eyes.to_vec() } else { vec![(HEAD, between)] } {
            prop_assert!(angle(looker.axis(&pose, joint, DVec3::Z), target - start) < 0.02_f64.to_radians());
        }
        let roll = |pose: &[Transform3]| {
            let [left, up] = [DVec3::X, DVec3::Y].map(|axis| looker.axis(pose, HEAD, axis));
            left.y.atan2(up.y)
        };
        prop_assert!((roll(&pose) - roll(&figure.pose)).abs() < 1e-4);
        let is_moved = |joint: u16| SPINE.contains(&joint) || (has_eyes && EYES.contains(&joint));
        prop_assert!((0..).zip(&pose).zip(&figure.pose).all(|((joint, is), was)| is == was || is_moved(joint)));
    }
}

#[test]
fn weights_divide_the_angle_and_limits_pass_the_rest_on() {
    let mut looker = Looker::new(Figure::plain(), false);
    looker.options.eye_offset = Vec3::ZERO;
    for (yaw, pitch, expected, reached) in [
        (40.0, 0.0, [5.0, 5.0, 10.0, 20.0], true),
        (-99.0, 0.0, [13.5, 13.5, 27.0, 45.0], true),
        (107.0, 0.0, [15.0, 17.0, 30.0, 45.0], true),
        (130.0, 0.0, [15.0, 20.0, 30.0, 45.0], false),
        (0.0, -78.0, [5.0, 10.0, 25.0, 35.0], false),
    ] {
        let (pose, report) = looker.look(at(yaw, pitch, 5000.0));
        let added = looker.added(&pose);
        assert!(added.iter().zip(expected).all(|(a, b)| (a - b).abs() < 0.01), "{added:?}");
        assert_eq!(report.reached(), reached);
    }
    looker.joints[0].weight = Fx::ZERO;
    assert_eq!(looker.look(at(120.0, 30.0, 5.0)).0[2], looker.figure.pose[2]);
    looker.options.mix = Fx::HALF;
    assert!((looker.added(&looker.look(at(70.0, 0.0, 5000.0)).0)[3] - 20.0).abs() < 0.01);
}

#[test]
fn eyes_take_their_part_and_go_on_when_the_neck_cannot() {
    let looker = Looker::new(Figure::plain(), true);
    for (yaw, head, reached) in [(50.0, 40.0, true), (134.0, 110.0, true)] {
        let (pose, report) = looker.look(at(yaw, 0.0, 5000.0));
        assert!(
            (angle(looker.axis(&pose, HEAD, DVec3::Z), DVec3::Z).to_degrees() - head).abs() < 0.01
        );
        assert_eq!(report.reached(), reached);
    }
    let mut looker = looker;
    looker.options.fade_yaw = Angle::HALF_TURN;
    let (pose, report) = looker.look(at(170.0, 0.0, 5000.0));
    let short = 170.0 - angle(looker.axis(&pose, EYES[0], DVec3::Z), DVec3::Z).to_degrees();
    assert!((short - 20.0).abs() < 0.01 && !report.reached());
}

#[test]
fn a_long_neck_finds_a_near_target() {
    let mut figure = Figure::plain();
    SPINE[1..]
        .iter()
        .for_each(|&joint| figure.pose[usize::from(joint)].position = vec3([0.0, 0.0, 0.5]));
    let (looker, target) = (Looker::new(figure, false), dvec3(0.5, 1.4, 1.8));
    assert!(looker.look(target).1.reached());
}

#[test]
fn a_target_that_passes_behind_or_overhead_gives_no_jump() {
    let looker = Looker::new(Figure::plain(), true);
    for axis in
        [DVec3::Y, DVec3::X, dvec3(1.0, 0.02, 0.02), dvec3(1.0, 1.0, 0.0), dvec3(1.0, 0.0, 0.2)]
    {
        let (axis, mut last) = (axis.normalize(), None);
        for frame in 0..=1440 {
            let line = DQuat::from_axis_angle(axis, TAU * f64::from(frame) / 1440.0)
                * DVec3::Z.reject_from(axis);
            let (pose, _) = looker.look(dvec3(0.0, 1.62, 0.0) + line * 3.0);
            let sight = looker.axis(&pose, EYES[0], DVec3::Z);
            let jump = angle(sight, last.replace(sight).unwrap_or(sight)).to_degrees();
            assert!(jump < 2.5, "{jump}° in frame {frame} about {axis}");
        }
    }
}

#[test]
fn an_eye_that_is_scaled_to_nothing_misses_and_the_rest_still_look() {
    let (open, mut shut) = (Looker::new(Figure::plain(), true), Looker::new(Figure::plain(), true));
    shut.figure.pose[usize::from(EYES[1])].scale = Vec3::ZERO;
    let [(expected, _), (pose, report)] =
        [open, shut].map(|looker| looker.look(at(30.0, 10.0, 3.0)));
    assert!(
        !report.reached() && pose[..=usize::from(EYES[0])] == expected[..=usize::from(EYES[0])]
    );
}

#[test]
fn a_head_that_faces_straight_up_keeps_its_animation() {
    let mut looker = Looker::new(Figure::plain(), false);
    looker.options.forward = Dir3::Y;
    let (pose, report) = looker.look(at(20.0, 0.0, 3.0));
    assert!(pose == looker.figure.pose && !report.reached());
}

#[test]
fn refusals_name_their_cause_and_leave_the_pose() {
    type Spoil = fn(&mut Looker);
    let cases: [(ErrorKind, Spoil); 11] = [
        (ErrorKind::Empty, |looker| looker.joints.clear()),
        (ErrorKind::TooLarge, |looker| looker.eyes = vec![looker.eyes[0]; 13]),
        (ErrorKind::NotDescendant, |looker| looker.joints.reverse()),
        (ErrorKind::NotDescendant, |looker| looker.eyes[1].joint = 9),
        (ErrorKind::IndexOutOfRange, |looker| looker.joints[3].joint = 99),
        (ErrorKind::InvalidLimit, |looker| looker.eyes[1].max_yaw = -Angle::STEP),
        (ErrorKind::InvalidOption, |looker| looker.joints[1].weight = -Fx::ONE),
        (ErrorKind::InvalidOption, |looker| looker.options.fade_yaw = Angle::TURN),
        (ErrorKind::ZeroLength, |looker| looker.options.forward = Dir3::ZERO),
        (ErrorKind::Singular, |looker| looker.figure.pose[4].scale = Vec3::ZERO),
        (ErrorKind::Parallel, |looker| looker.eyes[1].gaze.up = Dir3::Z),
    ];
    for (case, (kind, spoil)) in cases.into_iter().enumerate() {
        let mut looker = Looker::new(Figure::plain(), true);
        spoil(&mut looker);
        let mut pose = looker.figure.pose.clone();
        let result = looker.try_look(Vec3::from_ints(2, 1, 2), &mut pose);
        assert_eq!(result.map_err(|error| error.kind()), Err(kind), "case {case}");
        assert_eq!(pose, looker.figure.pose);
    }
}
