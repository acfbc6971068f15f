//! A checked table of servos, and what they do together.

use super::profile::{Limits, microseconds, seconds};
use super::{Servo, ServoPulse, ServoState};
use crate::error::{ErrorKind, Result, ensure};
use crate::math::Angle;

/// In place of a servo's index, for a joint that has none.
pub const NO_SERVO: u16 = u16::MAX;

/// A table of servos. States and pulses are slices with one element for each, in its order.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
pub struct ServoRig<'a> {
    servos: &'a [Servo],
}

impl<'a> ServoRig<'a> {
    /// Checks every row. In a `const`, a bad table can fail the build.
    ///
    /// # Errors
    /// With the servo's index: `UnsupportedVersion`; `UnknownConstant` for `reversed`;
    /// `InvalidPulseRange`; `InvalidCurve`; `InvalidCalibration` for the travel, ratio or trim;
    /// `InvalidLimit` for limits in the wrong order or a negative speed or acceleration.
    pub const fn new(servos: &'a [Servo]) -> Result<Self> {
        let mut index = 0;
        while index < servos.len() {
            if let Some(kind) = servos[index].fault() {
                return Err(kind.at(&c"servo", index));
            }
            index += 1;
        }
        Ok(Self { servos })
    }

    /// The servos.
    pub const fn servos(&self) -> &'a [Servo] {
        self.servos
    }

    /// Gives each servo in `members` its angle from `goals`, and slows the quicker ones so that all
    /// arrive together: as soon as the slowest can, but not before `least_us`. Returns the
    /// microseconds that the move takes, saturated. A servo that is not on yet only keeps its goal,
    /// and one with no limit on speed counts as making 128 turns a second. A member that is
    /// [`NO_SERVO`] is skipped with its goal, so a chain's values can be passed as they are.
    ///
    /// # Errors
    /// `LengthMismatch`; `IndexOutOfRange` with the place in `members`.
    pub fn move_together(
        &self,
        members: &[u16],
        goals: &[Angle],
        least_us: u32,
        states: &mut [ServoState],
    ) -> Result<u32> {
        self.check_states(states)?;
        ensure(goals.len() == members.len(), ErrorKind::LengthMismatch.of(&c"goals"))?;
        let mut slowest = 0;
        for (place, (&member, &goal)) in members.iter().zip(goals).enumerate() {
            if member == NO_SERVO {
                continue;
            }
            let (servo, state) = (self.servos.get(usize::from(member)))
                .zip(states.get(usize::from(member)))
                .ok_or(ErrorKind::IndexOutOfRange.at(&c"member", place))?;
            if state.is_on() {
                let time = Limits::of(servo).least_time(&state.motion(servo), servo.limited(goal));
                slowest = slowest.max(time);
            }
        }
        // Updates fall on whole microseconds. Arriving half-way between two keeps rounding from
        // splitting the group over two frames.
        let half = seconds(1) / 2;
        let duration_us = microseconds(slowest + half).saturating_add(1).max(least_us);
        let time = (seconds(duration_us) - half).max(slowest);
        for (&member, &goal) in members.iter().zip(goals).filter(|pair| *pair.0 != NO_SERVO) {
            let index = usize::from(member);
            if let Some((servo, state)) = self.servos.get(index).zip(states.get_mut(index)) {
                let pace = Limits::of(servo).pace(&state.motion(servo), servo.limited(goal), time);
                state.set_paced_goal(goal, if state.is_on() { pace } else { 0 });
            }
        }
        Ok(duration_us)
    }

    /// Moves every servo on by `elapsed_us`, which may be any time, and writes its pulse.
    ///
    /// # Errors
    /// `LengthMismatch`.
    pub fn update(
        &self,
        elapsed_us: u32,
        states: &mut [ServoState],
        pulses: &mut [ServoPulse],
    ) -> Result<()> {
        self.check_states(states)?;
        ensure(pulses.len() == states.len(), ErrorKind::LengthMismatch.of(&c"pulses"))?;
        let time = seconds(elapsed_us);
        for ((servo, state), pulse) in self.servos.iter().zip(states).zip(pulses) {
            *pulse = state.update(servo, elapsed_us, time);
        }
        Ok(())
    }

    fn check_states(&self, states: &[ServoState]) -> Result<()> {
        ensure(states.len() == self.servos.len(), ErrorKind::LengthMismatch.of(&c"states"))
    }
}
