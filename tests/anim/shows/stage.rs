//! A small robot with a player, and shows made of straight lines.

use sinew::anim::{Curve, CurveKey, Curves, Event, Events, Interpolation, Playback};
use sinew::math::Angle;
use sinew::servo::{Actuator, ActuatorOutput, ActuatorRig, JointState, MotionLimits};
use sinew::show::{Show, ShowChannel, ShowPlayer, Shows};

use super::curves::{key, stored};
use crate::common::{Real, degrees};

pub const FRAME_US: u32 = 20_000;
pub const SECOND_US: u32 = 1_000_000;

/// One show: its length, each joint's keys, and its cues' times, whose names count up from 0.
#[derive(Clone, Debug)]
pub struct Script {
    pub duration_us: u32,
    pub curves: Vec<(Interpolation, Vec<CurveKey>)>,
    pub cues_us: Vec<u32>,
}

impl Script {
    /// Joint 0 goes from one angle to another in some seconds, and joint 1 stays parked.
    pub fn ramp(from: f64, to: f64, seconds: u32, cues_us: &[u32]) -> Self {
        let duration_us = seconds * SECOND_US;
        let keys = [(0, from), (duration_us, to)];
        let keys = keys.map(|(time_us, angle)| key(time_us, degrees(angle).to_bits(), 0));
        let curves = vec![(Interpolation::Linear, keys.into()), (Interpolation::Step, vec![])];
        Self { duration_us, curves, cues_us: cues_us.into() }
    }

    fn blocks(&self) -> [Vec<u32>; 2] {
        let curves = self.curves.iter().map(|it| Curve { interpolation: it.0, keys: &it.1 });
        let cues = self
            .cues_us
            .iter()
            .zip(0..)
            .map(|(&time_us, name_index)| Event { time_us, name_index });
        let mut cue_words = vec![0; Events::word_count(self.cues_us.len())];
        Events::write(self.duration_us, &Vec::from_iter(cues), &mut cue_words).unwrap();
        [stored(self.duration_us, &Vec::from_iter(curves)), cue_words]
    }
}

pub fn show_words(scripts: &[Script]) -> Vec<u32> {
    let blocks = Vec::from_iter(scripts.iter().map(Script::blocks));
    let shows = blocks
        .iter()
        .map(|[curves, cues]| Show::new(Curves::new(curves).unwrap(), Events::new(cues).unwrap()));
    let shows = Vec::from_iter(shows);
    let mut words = vec![0; Shows::word_count(&shows)];
    Shows::write(&shows, &mut words).unwrap();
    words
}

pub struct Stage {
    pub shows: Shows<'static>,
    pub rig: ActuatorRig<'static>,
    pub player: ShowPlayer,
    pub channels: Vec<ShowChannel>,
    pub states: Vec<JointState>,
    pub outputs: Vec<ActuatorOutput>,
}

/// From −80° to 80° at any speed, and parked at `park`.
pub fn free_joint(park: i32) -> MotionLimits {
    MotionLimits::hinge(Angle::degrees(-80), Angle::degrees(80)).with_park(Angle::degrees(park))
}

pub fn servo(joint: usize) -> Actuator {
    Actuator::pulse(joint, joint as u16, [500, 2500], Angle::degrees(180))
}

impl Stage {
    /// With two joints that are on, have no limits of motion, and are parked at −10° and 5°.
    pub fn new(scripts: &[Script]) -> Self {
        Self::with(scripts, &[free_joint(-10), free_joint(5)], &[servo(0), servo(1)])
    }

    pub fn with(scripts: &[Script], joints: &[MotionLimits], actuators: &[Actuator]) -> Self {
        let words = vec![0; ActuatorRig::len_for(joints.len(), actuators.len())].leak();
        let mut stage = Self {
            shows: Shows::new(show_words(scripts).leak()).unwrap(),
            rig: ActuatorRig::prepare(joints, &[], actuators, words).unwrap(),
            player: ShowPlayer::IDLE,
            channels: vec![ShowChannel::SHOW; joints.len()],
            states: vec![JointState::OFF; joints.len()],
            outputs: vec![ActuatorOutput::OFF; actuators.len()],
        };
        JointState::start_in_turn(0, 0, &mut stage.states);
        stage.step(0);
        stage
    }

    pub fn play(&mut self, show: usize, playback: Playback, fade_us: u32) {
        self.player.play(&self.shows, show, playback, fade_us).unwrap();
    }

    pub fn step(&mut self, dt_us: u32) {
        let Self { shows, rig, player, channels, states, outputs } = self;
        player.update(shows, rig, dt_us, channels, states, outputs).unwrap();
    }

    pub fn angle(&self, joint: usize) -> f64 {
        self.states[joint].position().to_angle().real().to_degrees()
    }

    /// The names of the cues that are due.
    pub fn cues(&mut self) -> Vec<u32> {
        std::iter::from_fn(|| self.player.next_cue(&self.shows)).map(|cue| cue.name_index).collect()
    }

    /// Plays some frames, and asserts a joint's angle after each, by the seconds since this call.
    #[track_caller]
    pub fn expect(&mut self, joint: usize, frames: u32, expected: impl Fn(f64) -> f64) {
        for frame in 1..=frames {
            self.step(FRAME_US);
            let time = f64::from(frame * FRAME_US) / 1e6;
            let (angle, expected) = (self.angle(joint), expected(time));
            assert!((angle - expected).abs() < 1e-3, "at {time} s: {angle}, not {expected}");
        }
    }
}
