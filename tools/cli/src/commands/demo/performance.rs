//! A ball that circles, a limb that follows it and a head that watches.

use std::f64::consts::TAU;

use anyhow::{Context, Result};
use glam::DVec3;
use image::RgbImage;
use sinew::ik::{Gaze, LookAtOptions, TwoBone3Options, solve_look_at_pose, solve_two_bone3_pose};
use sinew::math::{Angle, FloatEdge, Transform3, Vec3};
use sinew::skeleton::{Joint3, Rig3};

use super::anatomy::Anatomy;
use super::arm::{self, Arm};
use super::head;
use crate::commands::pose::hierarchy::Hierarchy;
use crate::commands::pose::limb::Limb;
use crate::model::Model;
use crate::picture::{Figure, Stage, View, Wardrobe};

/// In body sizes.
const BALL_RADIUS: f64 = 0.036;
/// Less than a neck can do, which looks relaxed.
const MOST_YAW: Angle = Angle::degrees(40);
const MOST_PITCH: Angle = Angle::degrees(25);

/// Lengths are in the core's units, and joints are those of the model's rig.
pub struct Performance {
    pub head: u16,
    gaze: Gaze,
    /// The model's rig, and after it a joint for the limb's end if that has none.
    joints: Vec<Joint3>,
    limb: Option<(Limb, TwoBone3Options)>,
    orbit: Orbit,
    ball_radius: f64,
    floor: f64,
    forward: DVec3,
    /// Which joints are solved, and how.
    pub description: String,
}

/// The ball goes round `origin + axis`, at `radius` from it.
struct Orbit {
    origin: DVec3,
    axis: DVec3,
    radius: f64,
    /// How far short of the ball the tip stays, to leave space for a hand.
    gap: f64,
}

/// One moment of it.
pub struct Frame {
    pub pose: Vec<Transform3>,
    pub figure: Figure,
    pub ball: (Figure, Wardrobe),
    floor: f64,
}

impl Orbit {
    /// Ahead of a limb and out to its side, within its reach.
    fn of_arm(anatomy: &Anatomy, arm: &Arm, ball_radius: f64) -> Self {
        let [root, mid] = [arm.root, arm.mid].map(|joint| anatomy.position(joint));
        let hand =
            arm.tip.map_or(0.25 * mid.distance(arm.end), |tip| anatomy.surface(tip).branch_length);
        let reach = root.distance(mid) + mid.distance(arm.end);
        let gap = hand.min(0.1 * anatomy.size()) + ball_radius;
        let outwards = 0.4 * anatomy.place(mid).x.signum() * anatomy.left()
            + 0.3 * DVec3::Y
            + 0.65 * anatomy.forward
            + 0.6 * (arm.end - root).normalize_or_zero();
        Self {
            origin: root,
            axis: outwards.normalize() * (0.8 * reach + gap),
            radius: 0.42 * reach,
            gap,
        }
    }

    /// Beyond the surface of a joint, which points that at the ball.
    fn of_pointer(anatomy: &Anatomy, joint: u16, ball_radius: f64) -> Self {
        let (origin, surface) = (anatomy.position(joint), anatomy.surface(joint));
        let length = surface.end.distance(origin) + 3.0 * ball_radius;
        let axis = (surface.center - origin).normalize_or(DVec3::Y) * 0.85 * length;
        Self { origin, axis, radius: 0.5 * length, gap: 0.0 }
    }

    /// From the origin to the ball, a fraction `phase` of the way round from the top.
    fn offset(&self, phase: f64) -> DVec3 {
        let axis = self.axis.normalize();
        let up = if axis.y.abs() < 0.9 { DVec3::Y } else { DVec3::X }.reject_from(axis).normalize();
        let (sin, cos) = (TAU * phase).sin_cos();
        self.axis + self.radius * (up * cos + axis.cross(up) * sin)
    }
}

impl Performance {
    pub fn new(model: &Model) -> Result<Self> {
        let anatomy = Anatomy::of(Hierarchy::of(model)?)?;
        let (hierarchy, head) = (&anatomy.hierarchy, head::find(&anatomy));
        let (ball_radius, mut joints) = (BALL_RADIUS * anatomy.size(), model.rig.joints.clone());
        let mut description = format!("{} by look-at", hierarchy[head].name);
        let (orbit, facing, limb) = match arm::find(&anatomy, head) {
            Some(arm) => {
                let (root, mid) = (&hierarchy[arm.root], &hierarchy[arm.mid]);
                description =
                    format!("{} and {} by two-bone IK, {description}", root.name, mid.name);
                if arm.tip.is_none() {
                    let to_mid = mid.matrix.inverse().context("a joint is scaled to nothing")?;
                    let end = to_mid.transform_point(Vec3::from_f64(arm.end.into())?);
                    joints.push(Joint3::child(arm.mid, end));
                }
                let limb = Limb([arm.root, arm.mid, arm.tip.unwrap_or(joints.len() as u16 - 1)]);
                let options = limb.options(hierarchy, anatomy.forward)?;
                (Orbit::of_arm(&anatomy, &arm, ball_radius), anatomy.forward, Some((limb, options)))
            }
            None => {
                let orbit = Orbit::of_pointer(&anatomy, head, ball_radius);
                let facing = orbit.axis;
                (orbit, facing, None)
            }
        };
        let (gaze, floor, forward) =
            (hierarchy[head].gaze(facing)?, anatomy.low.y, anatomy.forward);
        Ok(Self { head, gaze, joints, limb, orbit, ball_radius, floor, forward, description })
    }

    /// An upright figure reaches forwards, which shows best from the side away from its limb. A long
    /// one shows best from the side of its limb.
    pub fn view(&self, frame: &Frame) -> View {
        let (usual, (low, high)) = (View::for_figure(&frame.figure), frame.figure.bounds());
        let (size, left) = (high - low, DVec3::Y.cross(self.forward));
        let is_upright = size.y > size.dot(self.forward.abs());
        let side = self.orbit.axis.dot(left).signum();
        let yaw = match (&self.limb, is_upright) {
            (None, _) => usual.yaw,
            (_, true) => -18.0 * side,
            (_, false) => 48.0 * side,
        };
        View { yaw: yaw + self.forward.x.atan2(self.forward.z).to_degrees(), ..usual }
    }

    /// The moment a fraction `phase` of the way round.
    pub fn frame(&self, model: &Model, phase: f64) -> Result<Frame> {
        let offset = self.orbit.offset(phase);
        let (ball, rig) = (self.orbit.origin + offset, Rig3::new(&self.joints)?);
        let mut pose: Vec<Transform3> = self.joints.iter().map(|joint| joint.rest).collect();
        let (mut neck, mut watched) = (LookAtOptions::new(), ball);
        if let Some((Limb(joints), options)) = &self.limb {
            let target = Vec3::from_f64((ball - offset.normalize() * self.orbit.gap).into())?;
            solve_two_bone3_pose(&rig, *joints, target, options, &mut pose)?;
            (neck.yaw_range, neck.pitch_range) =
                (Some((-MOST_YAW, MOST_YAW)), Some((-MOST_PITCH, MOST_PITCH)));
            // A point beyond the ball keeps a large head from swinging round at so near a thing.
            let head = DVec3::from(rig.world_matrix(&pose, self.head)?.translation().to_f64());
            let ahead = (head - self.orbit.origin).dot(self.forward).max(0.0);
            watched += self.forward * (self.orbit.axis.length() + ahead);
        } else {
            neck.max_angle = Some(MOST_YAW);
        }
        solve_look_at_pose(
            &rig,
            self.head,
            &self.gaze,
            Vec3::from_f64(watched.into())?,
            &neck,
            &mut pose,
        )?;
        pose.truncate(model.rig.joints.len());
        let (figure, ball) =
            (Figure::posed(model, &pose)?, crate::picture::ball(ball, self.ball_radius)?);
        Ok(Frame { pose, figure, ball, floor: self.floor })
    }
}

impl Frame {
    /// All that is to be seen.
    pub fn points(&self) -> impl Iterator<Item = DVec3> + Clone {
        self.figure.points().chain(self.ball.0.points())
    }

    pub fn draw(&self, mut stage: Stage, wardrobe: &Wardrobe) -> Result<RgbImage> {
        stage.cast_shadow(&[&self.figure, &self.ball.0], self.floor)?;
        stage.draw(&self.ball.0, &self.ball.1)?;
        stage.draw(&self.figure, wardrobe)?;
        Ok(stage.finish())
    }
}
