//! Real characters walk up and across a slope, looking at a moving point. Their clips are sampled,
//! and the result is judged, in f64.

use std::f64::consts::TAU;

use glam::{DAffine3, DQuat, DVec3};
use sinew::ik::{FeetOptions, GazeJoint, GazeOptions, Ground, Leg, plant_feet, spread_gaze};
use sinew::math::{Angle, Dir3, FloatEdge, Fx};
use sinew_cli::model::{Model, Needs};

use crate::clips::{Animated, Local};
use crate::common::test_data;

const SLOPE_DEGREES: f64 = 20.0;
const FRAMES_A_SECOND: f64 = 60.0;

struct Walker {
    file: Animated,
    model: Model,
    clip: &'static str,
    pelvis: &'static str,
    /// Each leg's hip, knee, ankle and toes.
    legs: [[String; 4]; 2],
    spine: [&'static str; 3],
}

/// One frame: every node in the scene, as animated and as solved.
struct Frame {
    animated: Vec<DAffine3>,
    solved: Vec<DAffine3>,
    target: DVec3,
}

impl Walker {
    fn new(
        name: &str,
        clip: &'static str,
        pelvis: &'static str,
        leg: [&str; 4],
        spine: [&'static str; 3],
    ) -> Self {
        let path = test_data(&format!("characters/{name}.glb"));
        let (file, model) = (Animated::open(&path), Model::load(&path, Needs::Weights).unwrap());
        let legs = ["l", "r"].map(|side| leg.map(|joint| format!("{joint}.{side}")));
        Self { file, model, clip, pelvis, legs, spine }
    }

    fn joint(&self, name: &str) -> u16 {
        self.model.rig.of_joint[usize::from(self.model.skeleton.find(name).unwrap())]
    }

    /// The way that the head faces in its own space: along the axis that the clip keeps nearest to +z.
    fn forward(&self) -> DVec3 {
        let world = self.file.world(&self.file.sample(self.file.clip(self.clip), 0.0));
        let head = world[self.file.node(self.spine[2])];
        let axes = DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
        axes.max_by(|&a, &b| head.transform_vector3(a).z.total_cmp(&head.transform_vector3(b).z))
            .unwrap()
    }

    /// On the plane through the origin with this normal.
    fn frame(&self, time: f64, normal: DVec3) -> Frame {
        let (file, rig) = (&self.file, &self.model.rig);
        let mut locals = file.sample(file.clip(self.clip), time);
        let (animated, mut pose) = (file.world(&locals), file.pose(rig, &locals));

        let legs = self
            .legs
            .each_ref()
            .map(|leg| Leg::new(self.joint(&leg[0]), self.joint(&leg[1]), self.joint(&leg[2])));
        let grounds = self.legs.each_ref().map(|leg| {
            let height =
                -animated[file.node(&leg[2])].translation.with_y(0.0).dot(normal) / normal.y;
            Ground::new(
                rig.scale.length_in(height).unwrap(),
                Dir3::from_f64(normal.into()).unwrap(),
            )
        });
        let (rig3, pelvis) = (rig.rig3().unwrap(), self.joint(self.pelvis));
        plant_feet(&rig3, pelvis, &legs, &grounds, &FeetOptions::new(), &mut pose, None).unwrap();

        let (sin, cos) = (TAU * time / 1.5).sin_cos();
        let (target, mut options) =
            (DVec3::new(2.5 * sin, 1.5 + 0.6 * cos, 2.0), GazeOptions::new());
        options.forward = Dir3::from_f64(self.forward().into()).unwrap();
        let spine =
            [(0, 20, 10), (1, 30, 25), (2, 45, 35)].map(|(place, yaw, pitch): (usize, _, _)| {
                let weight = Fx::from_ratio(1 + place as i32, 3);
                GazeJoint::new(
                    self.joint(self.spine[place]),
                    weight,
                    Angle::degrees(yaw),
                    Angle::degrees(pitch),
                )
            });
        spread_gaze(&rig3, &spine, &[], rig.scale.point_in(target).unwrap(), &options, &mut pose)
            .unwrap();

        // Neither file has a scale to fold away.
        for (&node, local) in rig.nodes.iter().zip(&pose) {
            let (translation, rotation) =
                (rig.scale.point_out(local.position), DQuat::from_array(local.rotation.to_f64()));
            locals[node] = Local { translation, rotation, ..locals[node] };
        }
        Frame { animated, solved: file.world(&locals), target }
    }

    fn walk(&self, normal: DVec3) -> Vec<Frame> {
        let count = (self.file.clip(self.clip).duration * FRAMES_A_SECOND) as u32;
        (0..=count).map(|frame| self.frame(f64::from(frame) / FRAMES_A_SECOND, normal)).collect()
    }

    /// Up the slope, across it both ways, and down.
    fn check(&self) {
        for heading in [0.0, 0.25, 0.5, 0.75] {
            let tilt = DQuat::from_rotation_y(TAU * heading)
                * DQuat::from_rotation_x(-SLOPE_DEGREES.to_radians());
            let (normal, frames) = (tilt * DVec3::Y, self.walk(tilt * DVec3::Y));
            let place = format!("{} at a heading of {heading} turns", self.clip);
            for leg in &self.legs {
                check_leg(&frames, leg.each_ref().map(|name| self.file.node(name)), normal, &place);
            }
            for frame in &frames {
                let head = frame.solved[self.file.node(self.spine[2])];
                let sight = head.transform_vector3(self.forward());
                assert!(
                    sight.angle_between(frame.target - head.translation).to_degrees() < 0.1,
                    "{place}"
                );
            }
            self.check_no_pop(&frames, &place);
        }
    }

    /// No joint moves much farther in a frame than one of the clip's own does.
    fn check_no_pop(&self, frames: &[Frame], place: &str) {
        let longest_step = |world: fn(&Frame) -> &[DAffine3]| {
            let nodes = self.model.rig.nodes.iter().filter(|&&node| self.is_of_the_body(node));
            let steps = nodes.flat_map(|&node| {
                frames.array_windows().map(move |[a, b]| {
                    world(a)[node].translation.distance(world(b)[node].translation)
                })
            });
            steps.fold(0.0, f64::max)
        };
        let (solved, animated) =
            (longest_step(|frame| &frame.solved), longest_step(|frame| &frame.animated));
        let pelvis = self.file.node(self.pelvis);
        let offset = |frame: &Frame| {
            frame.solved[pelvis].translation.y - frame.animated[pelvis].translation.y
        };
        let bob =
            frames.array_windows().map(|[a, b]| (offset(a) - offset(b)).abs()).fold(0.0, f64::max);
        println!("{place}: steps of {solved:.4} beside {animated:.4}, and {bob:.4} at the pelvis");
        assert!(solved < 1.5 * animated && bob < 0.5 * animated, "{place}");
    }

    fn is_of_the_body(&self, node: usize) -> bool {
        let pelvis = self.file.node(self.pelvis);
        std::iter::successors(Some(node), |&node| self.file.parents[node])
            .any(|node| node == pelvis)
    }
}

/// A planted foot is within 2 mm of its place, no toe is in the ground, and the knee is in its range.
fn check_leg(frames: &[Frame], [hip, knee, ankle, toes]: [usize; 4], normal: DVec3, place: &str) {
    const PLANTED: f64 = 0.01;
    const TOLERANCE: f64 = 0.002;
    let height = |frame: &Frame, node: usize| frame.animated[node].translation.y;
    let lowest = frames.iter().map(|frame| height(frame, toes)).fold(f64::MAX, f64::min);
    let (mut planted, mut swinging) = (0.0_f64, 0.0_f64);
    for frame in frames {
        let at = |node: usize| frame.solved[node].translation;
        let [at_ankle, at_toes] =
            [ankle, toes].map(|node| (at(node).dot(normal) - height(frame, node)).abs());
        let worst =
            if height(frame, toes) < lowest + PLANTED { &mut planted } else { &mut swinging };
        *worst = worst.max(at_ankle).max(at_toes);
        assert!(at(toes).dot(normal) > lowest - TOLERANCE, "{place}");
        assert!(
            (at(knee) - at(hip)).angle_between(at(ankle) - at(knee)).to_degrees() < 150.1,
            "{place}"
        );
    }
    println!("{place}: a planted foot is off by {planted:.6}, and a swinging one by {swinging:.6}");
    assert!(planted < TOLERANCE, "{place}");
}

#[test]
#[ignore = "needs SINEW_TEST_DATA"]
fn the_knight_walks_on_a_slope() {
    let leg = ["upperleg", "lowerleg", "foot", "toes"];
    for clip in ["Walking_A", "Walking_B", "Walking_C"] {
        Walker::new("Knight", clip, "hips", leg, ["spine", "chest", "head"]).check();
    }
}

#[test]
#[ignore = "needs SINEW_TEST_DATA"]
fn the_mannequiny_runs_on_a_slope() {
    let leg = ["thigh", "calf", "foot", "ball"];
    Walker::new("mannequiny", "run", "pelvis", leg, ["spine_02", "neck_01", "head"]).check();
}
