//! A head and an arm on eight servos that play a show, while the eyes follow a target. Lengths are in
//! metres; x is forward, y to the puppet's left and z up. Nothing here touches hardware.

#![no_std]

mod puppet_asset;

use sinew::Result;
use sinew::anim::Playback;
use sinew::asset::{Asset, Item};
use sinew::ik::{Gaze, LookAtOptions, Roll, solve_look_at};
use sinew::math::{Angle, Dir3, Fx, Transform3, Vec3};
use sinew::servo::{ActuatorOutput, ActuatorRig, JointState};
use sinew::show::{ShowChannel, ShowPlayer, Shows};
use sinew::skeleton::Articulation;

use crate::puppet_asset::PUPPET_ASSET;

pub const SERVOS: usize = 8;
pub const FRAME_US: u32 = 20_000;
pub const SHOW_FRAMES: u32 = 3000;

/// The joints that move, and the fixed ones of the face and the wrist.
const ALL_JOINTS: usize = SERVOS + 2;
const AHEAD: Gaze = Gaze::new(Dir3::X, Dir3::Z);
const STAGGER_US: u32 = 100_000;
const START_US: u32 = 1_000_000;
const GLANCE_US: u32 = 300_000;
const JAW_US: u32 = 100_000;

/// What a camera and a microphone report.
#[derive(Clone, Copy)]
pub struct Senses {
    /// Someone to look at.
    pub target: Option<Vec3>,
    /// From 0 to 1. While it is above 0, it works the jaw.
    pub loudness: Fx,
}

pub struct Puppet {
    asset: Asset<'static>,
    body: Articulation<'static>,
    rig: ActuatorRig<'static>,
    shows: Shows<'static>,
    /// The indices of joints. The eyes' tilt comes after their pan.
    face: u16,
    eyes: usize,
    jaw: usize,

    player: ShowPlayer,
    channels: [ShowChannel; SERVOS],
    joints: [JointState; SERVOS],
}

impl Puppet {
    /// Opens the asset, and starts the servos and the show.
    pub fn start() -> Result<Self> {
        let asset = Asset::from_words(&PUPPET_ASSET)?;
        let (rig, shows) = (asset.actuators()?, asset.shows()?);
        let (mut player, mut joints) = (ShowPlayer::IDLE, [JointState::OFF; SERVOS]);
        JointState::start_in_turn(0, STAGGER_US, &mut joints);
        player.play(&shows, asset.find(Item::Show, "greet")?, Playback::Loop, START_US)?;
        Ok(Self {
            asset,
            body: asset.articulation()?,
            rig,
            shows,
            face: asset.joint("face_plate")?,
            eyes: asset.joint("eyes_pan")?.into(),
            jaw: asset.joint("jaw")?.into(),
            player,
            channels: [ShowChannel::SHOW; SERVOS],
            joints,
        })
    }

    /// Moves on by one frame and returns what to send in it.
    pub fn step(&mut self, senses: Senses) -> Result<[ActuatorOutput; SERVOS]> {
        self.steer_eyes(senses.target)?;
        match senses.loudness > Fx::ZERO {
            true => self.channels[self.jaw].take_over_at_level(senses.loudness, JAW_US),
            false => self.channels[self.jaw].release(JAW_US),
        }
        let Self { player, shows, rig, channels, joints, .. } = self;
        let mut outputs = [ActuatorOutput::OFF; SERVOS];
        player.update(shows, rig, FRAME_US, channels, joints, &mut outputs)?;
        Ok(outputs)
    }

    /// The name of the next cue that the show has passed.
    pub fn next_cue(&mut self) -> Option<&'static str> {
        let cue = self.player.next_cue(&self.shows)?;
        self.asset.name(Item::Event, cue.name_index as usize).ok()
    }

    /// A point as the face sees it, from wherever the show has the head now.
    fn seen_by_face(&self, point: Vec3) -> Result<Vec3> {
        let mut pose = [Transform3::IDENTITY; ALL_JOINTS];
        self.body.to_pose(&self.joints.each_ref().map(JointState::position), &mut pose)?;
        let face = self.body.rig().world_matrix(&pose, self.face)?;
        Ok(face.inverse().map_or(point, |to_face| to_face.transform_point(point)))
    }

    fn steer_eyes(&mut self, target: Option<Vec3>) -> Result<()> {
        let (pan, tilt) = (self.eyes, self.eyes + 1);
        let Some(target) = target else {
            self.channels[pan..=tilt].iter_mut().for_each(|eye| eye.release(GLANCE_US));
            return Ok(());
        };
        let mut options = LookAtOptions::new();
        options.roll = Roll::Upright;
        let look = solve_look_at(Vec3::ZERO, &AHEAD, self.seen_by_face(target)?, &options)?;
        let gaze = look.angles.unwrap_or_default();
        self.channels[pan].take_over(gaze.yaw, GLANCE_US);
        self.channels[tilt].take_over(gaze.pitch, GLANCE_US);
        Ok(())
    }
}

/// Stands in for a camera and a microphone, over one minute.
pub fn pretend(frame: u32) -> Senses {
    let wave = |period: u32, size: Fx| {
        let phase = frame % period * (Angle::TURN.to_bits() as u32 / period);
        size * Angle::from_bits(phase as i32).sin()
    };
    // A visitor strolls to and fro, and steps out of sight for a while. Later a voice speaks.
    let (second, quarter) = (frame % SHOW_FRAMES / 50, Fx::from_ratio(1, 4));
    let visitor = Vec3::new(Fx::ONE, wave(600, quarter), Fx::from_ratio(3, 10));
    let voice = Fx::from_ratio(3, 8) + wave(20, quarter);
    Senses {
        target: matches!(second, 10..25 | 33..56).then_some(visitor),
        loudness: if matches!(second, 42..47) { voice } else { Fx::ZERO },
    }
}
