//! Moving towards the preferred posture, in the null space of the goals.
//!
//! Near the nearest pose, the distance to the posture changes by less than the goals' own rounding
//! does. So the length of a pull is not found by trial, but from how the last one changed the slope:
//! J. Barzilai and J. M. Borwein, "Two-point step size gradient methods", 1988.

use super::island::Island;
use super::scratch::Degree;
use super::stepper::{Purpose, Stepper};
use super::tree::goal_of;
use crate::ik::dls::Kept;
use crate::math::kernel::{ONE, mul, mul_unit, ratio};
use crate::math::work::V3;
use crate::math::{Angle, Fx};
use crate::skeleton::articulation::{rotation_of_vector, write_rotation_vector};
use crate::skeleton::limits::{Limits, between};
use crate::skeleton::{JointKind, JointValue};

/// A motion too small to be worth making on its own: 0.0002 rad.
pub(super) const STILL: i32 = 512;

/// Steps of least norm end as near to the incoming pose as pulls would, while they are this short.
const SHORT_WAY: Angle = Angle::degrees(2);

/// All pulls are scaled down together until none is longer than this.
const LONGEST_PULL: Angle = Angle::QUARTER_TURN;

/// The farthest that a value counts as being from the posture.
const FARTHEST: i32 = 1 << 26;

/// A step of the goals' null space is lengthened by a Q16.16 gain within these bounds.
const LEAST_GAIN: i32 = Fx::ONE.0 / 64;
const MOST_GAIN: i32 = Fx::ONE.0 * 16;

/// The longest such step, until one fails.
const LONGEST_STEP: Angle = Angle::degrees(20);

/// A pull may add 2^−this of the squared distance from the posture, as the goals' rounding can.
const SLACK_BITS: u32 = 15;
const LEAST_SLACK: i64 = 16;

/// How far a pose is from the posture.
#[derive(Clone, Copy)]
struct Deviation {
    longest: i32,
    /// In units of 2¹⁶.
    square: i64,
}

impl Stepper<'_, '_> {
    /// Pulls the island towards its posture at most `most_pulls` times, with every goal held,
    /// and returns whether that brought it nearer than rounding can.
    #[inline(never)]
    pub fn approach_posture(&mut self, most_pulls: u32, until: u32) -> bool {
        let (held, is_fixed) =
            (self.island.level_ends[1], self.island.request.options.posture.is_some());
        if !is_fixed
            && (!self.island.is_redundant() || self.island.motion_since(Kept::Start) < SHORT_WAY.0)
        {
            return false;
        }
        self.hold(held);
        let (mut gain, mut step_limit) = (Fx::ONE.0, LONGEST_STEP.0);
        let (mut slack, mut gained) = (0, 0);
        for _ in 0..most_pulls {
            if self.iterations >= until || step_limit < STILL {
                break;
            }
            let before = self.island.aim_pulls();
            self.island.shorten_pulls(before.longest);
            self.plan(&Purpose { pulls: true, ..Purpose::holding(held) });
            let longest =
                self.island.columns.iter().fold(0, |most, column| column.step.abs().max(most));
            if longest <= STILL / 16 {
                break;
            }
            gain = self.island.next_gain(gain).min(ratio(step_limit.into(), longest.into(), 16));
            self.island
                .columns
                .iter_mut()
                .for_each(|column| column.step = (Fx(column.step) * Fx(gain)).0);

            self.save(Kept::Previous);
            self.take_step();
            let holds = self.correct(held, 0, until);
            let after = self.island.aim_pulls();
            self.island.degrees.iter_mut().for_each(|degree| degree.pull = 0);
            let planned = (Fx(longest) * Fx(gain)).0;
            slack = (before.square >> SLACK_BITS) + LEAST_SLACK;
            if !holds || after.square > before.square + slack {
                self.restore(Kept::Previous);
                step_limit = planned / 4;
                continue;
            }
            gained += before.square - after.square;
            // Near a singularity, most of a step is not in the null space, and is taken back.
            let least = (Fx(STILL / 4) * Fx(gain)).0.max(planned / 4);
            if self.island.motion_since(Kept::Previous) <= least {
                break;
            }
        }
        gained > 2 * slack
    }
}

impl Island<'_> {
    /// Whether it has more degrees of freedom than its goals take.
    fn is_redundant(&self) -> bool {
        let weighted = self.tasks.iter().take(self.level_ends[1]);
        let taken = weighted.map(|task| goal_of(self.request, task).kind().constraint_count());
        self.values.len() > taken.sum()
    }

    /// Sets each degree's pull to the step that would take it to the posture.
    #[inline(never)]
    fn aim_pulls(&mut self) -> Deviation {
        let posture = self.request.options.posture;
        for ((degree, column), value) in
            self.degrees.iter_mut().zip(&*self.columns).zip(&*self.values)
        {
            let preferred = posture.and_then(|posture| posture.get(degree.value as usize));
            let preferred = preferred.map_or(column.kept(Kept::Start), |preferred| preferred.0);
            let winds = degree.is(Degree::PERIODIC) && degree.is(Degree::UNLIMITED);
            degree.pull = if degree.is(Degree::LOCKED | Degree::FOLLOWER) {
                0
            } else if winds {
                Angle(value.0).shortest_to(Angle(preferred)).0
            } else {
                between(degree.to_step(preferred.saturating_sub(value.0)), -FARTHEST, FARTHEST)
            };
        }
        for &joint in self.joints {
            self.aim_rotation(joint);
        }
        self.degrees.iter().fold(Deviation { longest: 0, square: 0 }, |sum, degree| Deviation {
            longest: sum.longest.max(degree.pull.abs()),
            square: sum.square + (mul(degree.pull, degree.pull) >> 16),
        })
    }

    /// Takes the pulls of a rotation's three values to the three steps that it has.
    fn aim_rotation(&mut self, joint: u32) -> Option<()> {
        let motion = self.request.motion(joint as usize);
        let own = self.rotation_columns(joint, motion)?;
        let values = self.values.get(own.clone())?;
        let [x, y, z] = self.degrees.get_mut(own)?.first_chunk_mut()?;
        let change = V3::new(x.pull, y.pull, z.pull);
        [x.pull, y.pull, z.pull] = if motion.kind() == JointKind::Ball {
            motion.swing_twist(values).step_directions().map(|direction| change.dot(direction))
        } else {
            let mut vector = change.to_array().map(JointValue);
            vector.iter_mut().zip(values).for_each(|(preferred, value)| preferred.0 += value.0);
            let rotation =
                rotation_of_vector(&vector).compose(rotation_of_vector(values).conjugate());
            write_rotation_vector(rotation, &mut vector);
            vector.map(|step| step.0)
        };
        Some(())
    }

    fn shorten_pulls(&mut self, longest: i32) {
        let fraction = ratio(LONGEST_PULL.0.into(), longest.into(), 30).min(ONE);
        self.degrees.iter_mut().for_each(|degree| degree.pull = mul_unit(degree.pull, fraction));
    }

    /// The gain for the planned step, given that of the one before.
    fn next_gain(&mut self, last_gain: i32) -> i32 {
        let (mut square, mut taken_off) = (0, 0);
        for (degree, column) in self.degrees.iter_mut().zip(&*self.columns) {
            let last = core::mem::replace(&mut degree.last_pull, column.step);
            (square, taken_off) =
                (square + mul(last, last), taken_off + mul(last, last - column.step));
        }
        let change = match square {
            0 => Fx::ONE,
            // The slope has not fallen, so the nearest pose is still some way off.
            _ if taken_off <= square / 4 => Fx::from_int(4),
            _ => Fx(ratio(square, taken_off, 16)),
        };
        between((Fx(last_gain) * change).0, LEAST_GAIN, MOST_GAIN)
    }
}
