//! A ball that circles, a limb that follows it and a head that watches.

use std::f64::consts::TAU;

use anyhow::{Context, Result};
use glam::{DVec3, dvec3};
use image::RgbImage;
use sinew::ik::{Gaze, LookAtOptions, TwoBone3Options, solve_look_at_pose, solve_two_bone3_pose};
use sinew::math::{Angle, Dir3, FloatEdge, Transform3, Vec3};
use sinew::skeleton::{Joint3, Rig3};

use super::anatomy::{Anatomy, Limb};
use crate::commands::pose::gaze;
use crate::model::Model;
use crate::picture::{Figure, Stage, View, Wardrobe};

/// Lengths are in the core's units.
pub struct Performance {
    head: usize,
    gaze: Gaze,
    limb: Option<Limb>,
    /// The model's rig, and after it a joint for the limb's end if that has none.
    joints: Vec<Joint3>,
    /// The limb's root, mid and tip in `joints`.
    chain: Option<[u16; 3]>,
    /// The ball goes round `origin + axis`, at `radius` from it.
    origin: DVec3,
    axis: DVec3,
    radius: f64,
    /// How far short of the ball the tip stays, to leave room for a hand.
    gap: f64,
    ball_radius: f64,
    floor: f64,
}

/// One moment of it.
pub struct Frame {
    pub pose: Vec<Transform3>,
    pub figure: Figure,
    ball: (Figure, Wardrobe),
    floor: f64,
}

impl Performance {
    pub fn new(model: &Model) -> Result<Self> {
        let (anatomy, rest) = (Anatomy::of(model)?, model.rig.world(&model.rig.rest_pose())?);
        let (head, size) = (anatomy.head(), anatomy.size());
        let (looker, in_rig) = (&anatomy.members[head], |joint: usize| model.rig.of_joint[joint]);
        let (limb, ball_radius, mut joints) =
            (anatomy.limb(head), 0.036 * size, model.rig.joints.clone());
        let (mut chain, mut forward) = (None, DVec3::Z);
        let (origin, axis, radius, gap) = if let Some(limb) = &limb {
            let ([root, mid], end) = (
                [limb.root, limb.mid].map(|joint| anatomy.members[joint].position),
                anatomy.end_of(limb),
            );
            if limb.tip.is_none() {
                let to_mid = rest[usize::from(in_rig(limb.mid))]
                    .inverse()
                    .context("a joint is scaled to nothing")?;
                joints.push(Joint3::child(
                    in_rig(limb.mid),
                    to_mid.transform_point(Vec3::from_f64(end.into())?),
                ));
            }
            chain = Some([
                in_rig(limb.root),
                in_rig(limb.mid),
                limb.tip.map_or(joints.len() as u16 - 1, in_rig),
            ]);
            let hand = limb
                .tip
                .map_or(0.25 * mid.distance(end), |tip| anatomy.members[tip].end.distance(end));
            let (reach, gap) =
                (root.distance(mid) + mid.distance(end), hand.min(0.1 * size) + ball_radius);
            let outwards = dvec3(0.4 * anatomy.offset(mid).x.signum(), 0.3, 0.65)
                + 0.6 * (end - root).normalize_or_zero();
            (root, outwards.normalize() * (0.8 * reach + gap), 0.42 * reach, gap)
        } else {
            // With no limb the one joint points its own flesh at the ball.
            forward = (looker.center - looker.position).normalize_or(DVec3::Y);
            let length = looker.end.distance(looker.position) + 3.0 * ball_radius;
            (looker.position, forward * 0.85 * length, 0.5 * length, 0.0)
        };
        let gaze = gaze(&rest[usize::from(in_rig(head))], Dir3::from_f64(forward.into())?)?;
        Ok(Self {
            head,
            gaze,
            limb,
            joints,
            chain,
            origin,
            axis,
            radius,
            gap,
            ball_radius,
            floor: anatomy.low.y,
        })
    }

    /// The joint of the skeleton that looks at the ball.
    pub fn looker(&self) -> u16 {
        self.head as u16
    }

    /// An upright figure reaches forwards, which shows best from the side away from its limb.
    pub fn view(&self, frame: &Frame) -> View {
        let usual = View::for_figure(&frame.figure);
        let is_upright = usual.yaw < 45.0 && self.chain.is_some();
        View { yaw: if is_upright { -18.0 * self.axis.x.signum() } else { usual.yaw }, ..usual }
    }

    pub fn describe(&self, model: &Model) -> String {
        let names = &model.skeleton.names;
        let reach = self
            .limb
            .as_ref()
            .map(|limb| format!("{} and {} by two-bone IK, ", names[limb.root], names[limb.mid]));
        format!("{}{} by look-at", reach.unwrap_or_default(), names[self.head])
    }

    /// The moment a share `phase` of the way round, starting from the top.
    pub fn frame(&self, model: &Model, phase: f64) -> Result<Frame> {
        let axis = self.axis.normalize();
        let up = if axis.y.abs() < 0.9 { DVec3::Y } else { DVec3::X }.reject_from(axis).normalize();
        let (sin, cos) = (TAU * phase).sin_cos();
        let offset = self.axis + self.radius * (up * cos + axis.cross(up) * sin);
        let (ball, rig) = (self.origin + offset, Rig3::new(&self.joints)?);
        let mut pose: Vec<Transform3> = self.joints.iter().map(|joint| joint.rest).collect();

        let mut neck = LookAtOptions::new();
        neck.max_angle = Some(Angle::degrees(40));
        // A point beyond the ball keeps a large head from swinging round at so near a thing.
        let watched =
            if self.chain.is_some() { ball + DVec3::Z * self.axis.length() } else { ball };
        solve_look_at_pose(
            &rig,
            model.rig.of_joint[self.head],
            &self.gaze,
            Vec3::from_f64(watched.into())?,
            &neck,
            &mut pose,
        )?;
        if let Some(chain) = self.chain {
            let target = Vec3::from_f64((ball - offset.normalize() * self.gap).into())?;
            solve_two_bone3_pose(&rig, chain, target, &TwoBone3Options::new(), &mut pose)?;
        }
        pose.truncate(model.rig.joints.len());
        let figure = Figure::posed(model, &pose)?;
        Ok(Frame {
            pose,
            figure,
            ball: crate::picture::ball(ball, self.ball_radius)?,
            floor: self.floor,
        })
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
