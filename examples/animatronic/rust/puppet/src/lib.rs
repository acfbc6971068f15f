//! A head and an arm on eight servos that follow a target. Lengths are in metres; x is forward, y to
//! the puppet's left and z up. Nothing here touches hardware.

#![no_std]

#[cfg_attr(not(feature = "exported"), path = "rig_by_hand.rs")]
#[cfg_attr(feature = "exported", path = "rig_exported.rs")]
mod rig;

use sinew::Result;
use sinew::ik::{
    Chain, ChainOptions, Gaze, JointValue, LookAtOptions, Roll, chain_scratch_len, solve_chain,
    solve_look_at,
};
use sinew::math::{Angle, Dir3, Fx, Vec3};
use sinew::servo::{ServoPulse, ServoRig, ServoState};

pub const FRAME_US: u32 = 20_000;
pub const SHOW_FRAMES: u32 = 500;

const STAGGER_US: u32 = 100_000;
const AHEAD: Gaze = Gaze::new(Dir3::X, Dir3::Z);

// A mistake in a table fails the build.
const SERVOS: ServoRig = match ServoRig::new(&rig::SERVOS) {
    Ok(servos) => servos,
    Err(_) => panic!("the servo table is not valid"),
};
const CHAINS: [Chain; 2] = match (Chain::new(&rig::CHAIN_FACE), Chain::new(&rig::CHAIN_HAND)) {
    (Ok(neck), Ok(arm)) => [neck, arm],
    _ => panic!("a chain is not valid"),
};
const NECK: Chain = CHAINS[0];
const ARM: Chain = CHAINS[1];

/// What the puppet should do now.
#[derive(Clone, Copy)]
pub struct Cue {
    /// What to look at and reach for.
    pub target: Vec3,
    /// How far open the jaw is, from 0 to 1.
    pub jaw: Fx,
}

pub struct Puppet {
    servos: [ServoState; rig::SERVO_COUNT],
    /// The arm's last solution, from which the next one starts.
    arm: [JointValue; ARM.value_count()],
}

impl Puppet {
    /// A puppet whose servos come on one after another.
    pub fn start() -> Self {
        let mut servos = [ServoState::OFF; rig::SERVO_COUNT];
        ServoState::start_in_turn(0, STAGGER_US, &mut servos);
        Self { servos, arm: Default::default() }
    }

    /// Moves on by one frame and returns what to send in it.
    pub fn step(&mut self, cue: Cue) -> Result<[ServoPulse; rig::SERVO_COUNT]> {
        self.turn_head(cue.target)?;
        self.turn_eyes(cue.target)?;
        self.servos[rig::SERVO_JAW].set_goal(rig::SERVOS[rig::SERVO_JAW].angle_at(cue.jaw));
        self.reach(cue.target)?;
        let mut pulses = [ServoPulse::OFF; rig::SERVO_COUNT];
        SERVOS.update(FRAME_US, &mut self.servos, &mut pulses)?;
        Ok(pulses)
    }

    /// Points a pan servo, and the tilt servo after it, at a target.
    fn aim(&mut self, pivot: Vec3, target: Vec3, eye_height: Fx, pan: usize) -> Result<()> {
        let mut options = LookAtOptions::new();
        options.roll = Roll::Upright;
        options.eye_offset.z = eye_height;
        let angles = solve_look_at(pivot, &AHEAD, target, &options)?.angles.unwrap_or_default();
        self.servos[pan].set_goal(angles.yaw);
        self.servos[pan + 1].set_goal(angles.pitch);
        Ok(())
    }

    fn turn_head(&mut self, target: Vec3) -> Result<()> {
        let [pan, tilt, face] = &rig::CHAIN_FACE;
        self.aim(pan.position + tilt.position, target, face.position.z, rig::SERVO_PAN)
    }

    /// The eyes work from where the head is now, so they get there first and come back as it follows.
    fn turn_eyes(&mut self, target: Vec3) -> Result<()> {
        let face = NECK.tip(
            &[rig::SERVO_PAN, rig::SERVO_TILT].map(|servo| self.servos[servo].angle().into()),
        )?;
        let seen = face.rotation.inverse() * (target - face.position);
        self.aim(Vec3::ZERO, seen, Fx::ZERO, rig::SERVO_EYES_PAN)
    }

    /// A target out of reach is no failure: the arm comes as near as its limits allow.
    fn reach(&mut self, target: Vec3) -> Result<()> {
        let mut options = ChainOptions::new();
        options.max_iterations = 8; // bounds the frame's work; the next frame carries on
        let mut scratch = [0; chain_scratch_len(ARM.value_count())];
        solve_chain(&ARM, &target.into(), &options, &mut scratch, &mut self.arm)?;
        let goals = self.arm.map(JointValue::to_angle);
        SERVOS.move_together(&rig::CHAIN_HAND_SERVOS, &goals, 0, &mut self.servos).map(drop)
    }
}

/// A show of ten seconds that stands in for a camera and a microphone.
pub fn show(frame: u32) -> Cue {
    // The target hovers about each in turn. The third is past the limits of the neck and the arm.
    const PERCHES: [Vec3; 4] = [
        Vec3::from_millis(300, -50, 220),
        Vec3::from_millis(200, -250, 330),
        Vec3::from_millis(20, 400, 300),
        Vec3::from_millis(280, 20, 150),
    ];
    let wave = |period: u32, size: Fx| {
        let phase = frame % period * (Angle::TURN.to_bits() as u32 / period);
        size * Angle::from_bits(phase as i32).sin()
    };
    let perch = (frame / (SHOW_FRAMES / PERCHES.len() as u32)) as usize % PERCHES.len();
    let hover = Vec3::new(
        Fx::ZERO,
        wave(100, Fx::from_ratio(40, 1000)),
        wave(50, Fx::from_ratio(15, 1000)),
    );
    Cue {
        target: PERCHES[perch] + hover,
        jaw: if perch % 2 == 1 { wave(25, Fx::ONE) } else { Fx::ZERO },
    }
}
