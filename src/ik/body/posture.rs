//! Moving towards the preferred posture, in the null space of the goals.
//!
//! Near the nearest pose, the distance to the posture changes by less than the goals' own rounding
//! does. So a pull is judged by how far it moves the joints, and whether it turns back on the last.

use super::island::Island;
use super::scratch::Degree;
use super::stepper::{Purpose, Stepper};
use crate::ik::dls::Kept;
use crate::math::Angle;
use crate::math::kernel::{ONE, mul, mul_unit, ratio};
use crate::math::work::V3;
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

/// How often pulls are halved before giving up.
const MOST_HALVINGS: u32 = 6;

/// How far a pose is from the posture.
#[derive(Clone, Copy)]
struct Deviation {
    longest: i32,
    /// In units of 2¹⁶.
    square: i64,
}

impl Stepper<'_, '_> {
    /// Pulls the island towards its posture at most `most_pulls` times, with every goal held.
    #[inline(never)]
    pub fn approach_posture(&mut self, most_pulls: u32, until: u32) {
        let (held, is_fixed) =
            (self.island.level_ends[1], self.island.request.options.posture.is_some());
        if !is_fixed && self.island.motion_since(Kept::Start) < SHORT_WAY.0 {
            return;
        }
        self.hold(held);
        let mut halvings = 0;
        for _ in 0..most_pulls {
            if self.iterations >= until || halvings > MOST_HALVINGS {
                break;
            }
            let before = self.island.aim_pulls();
            let fraction =
                ratio(LONGEST_PULL.0.into(), before.longest.into(), 30).min(ONE) >> halvings;
            self.island
                .degrees
                .iter_mut()
                .for_each(|degree| degree.pull = mul_unit(degree.pull, fraction));
            self.plan(&Purpose { pulls: true, ..Purpose::holding(held) });
            let is_settled = |motion: i32| motion <= (STILL / 4) >> halvings;
            if self.island.columns.iter().all(|column| is_settled(4 * column.step.abs())) {
                // Planning has used up the bounds of balls.
                self.island.place();
                break;
            }
            self.save(Kept::Previous);
            self.take_step();
            let holds = self.correct(held, 0, until);
            let after = self.island.aim_pulls();
            self.island.degrees.iter_mut().for_each(|degree| degree.pull = 0);
            if !holds || after.square > before.square + (before.square >> 10) {
                self.restore(Kept::Previous);
                halvings += 1;
            } else if is_settled(self.island.motion_since(Kept::Previous)) {
                break;
            } else if self.island.has_turned_back() {
                halvings += 1;
            }
        }
    }
}

impl Island<'_> {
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
        let (values, [x, y, z]) = (self.values.get(own.clone())?, self.degrees.get_mut(own)?)
        else {
            return None;
        };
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

    /// Whether the last pull undid more than half of the one before, as too long a pull does.
    fn has_turned_back(&mut self) -> bool {
        let (mut along, mut square) = (0, 0);
        for ((degree, column), value) in
            self.degrees.iter_mut().zip(&*self.columns).zip(&*self.values)
        {
            let moved = degree.to_step(value.0.saturating_sub(column.kept(Kept::Previous)));
            let moved = between(moved, -LONGEST_PULL.0, LONGEST_PULL.0);
            let last = core::mem::replace(&mut degree.last_pull, moved);
            (along, square) = (along + mul(moved, last), square + mul(last, last));
        }
        along < -square / 2
    }
}
