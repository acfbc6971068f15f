//! An island's search: a descent for each priority, restarts, and then the posture.

use core::ops::Range;

use super::posture::STILL;
use super::scratch::Degree;
use super::space::ROUNDING;
use super::stepper::{Purpose, Standing, Stepper};
use crate::ik::dls::{Descent, Kept, Patience, Scatter};
use crate::math::kernel::{mul, mul_unit};
use crate::math::work::V3;

/// Fractions of the span, as 2^−these: a gain that is worth a jump to another pose, one that can
/// be seen, and one that is rounding.
const JUMP_BITS: u32 = 10;
const VISIBLE_BITS: u32 = 16;
const NOISE_BITS: u32 = 23;

/// A descent that has stalled in a flat valley can gain up to 2^this times the noise in each further
/// call, and must not creep along it.
const CREEP_BITS: u32 = 3;

/// While lower goals move, higher ones are held to 2^−this of their resolution, so that their
/// rounding does not hide what the lower ones gain.
const HOLD_BITS: u32 = 3;

/// Less damping than the error calls for lets a descent speed along the flat valleys that goals in
/// conflict leave.
const LEAST_DOUBLINGS: i32 = -8;

/// A step that leaves under 2^−this of the error shows that the linear model is good.
const CHORD_BITS: u32 = 4;

/// The pulls towards the posture in one call, where all goals are met, and where some are not.
const PULLS: u32 = 24;
const PULLS_AFTER_A_MISS: u32 = 4;

/// The stalls after which restarts give up on a goal beyond reach.
const STALLS_BEYOND_REACH: u32 = 4;

/// Every so many restarts move the whole island, and not just the joints of the worst goal.
const WHOLE_RESTART_PERIOD: u32 = 4;

/// How both priorities stand.
type Score = [Standing; 2];

impl Stepper<'_, '_> {
    /// Solves the island, which it leaves measured, and returns whether it has come as near as any
    /// number of calls would.
    #[inline(never)]
    pub fn solve(&mut self) -> bool {
        let options = self.island.request.options;
        let budget = options.max_iterations;
        self.island.measure();
        if self.island.values.is_empty() {
            return true;
        }
        let start = self.score();
        let (mut score, has_stalled) = self.search(&start);
        let has_moved = self.is_worth_moving(&score, &start);
        if !has_moved {
            self.restore(Kept::Start);
            score = start;
        }

        if score.iter().all(|level| level.is_exact) {
            let is_nearer = self.approach_posture(PULLS, budget);
            if !has_moved && !is_nearer {
                self.restore(Kept::Start);
            }
        } else if has_moved {
            // Holding a missed goal in place leaves it a little worse, which a descent takes back.
            self.save(Kept::Best);
            self.approach_posture(PULLS_AFTER_A_MISS, budget);
            if self.island.motion_since(Kept::Best) > 0 {
                self.descend_both(budget, Patience::Long);
                if self.is_better(&score, &self.score(), VISIBLE_BITS) {
                    self.restore(Kept::Best);
                }
            }
        }
        has_stalled && !(options.is_step_limited() && has_moved)
    }

    /// A gain that rounding can make.
    fn noise(&self) -> i32 {
        (self.island.space.span >> NOISE_BITS).max(ROUNDING)
    }

    fn score(&self) -> Score {
        let low = self.level(1);
        [
            self.standing(self.level(0)),
            if low.is_empty() { Standing::MET } else { self.standing(low) },
        ]
    }

    /// Leaves the best pose that it finds, and returns its score and whether its last descent stalled.
    fn search(&mut self, start: &Score) -> (Score, bool) {
        let options = self.island.request.options;
        let budget = options.max_iterations;
        let restarts_end = if options.restarts { Scatter::budget(budget) } else { 0 };
        let (mut best, mut is_refined, mut scatter, mut stalls) =
            (*start, false, Scatter::default(), 0);
        loop {
            let has_stalled = match (options.restarts, stalls) {
                (true, _) => self.descend_both(restarts_end, Patience::Short),
                (false, 0) => self.descend_both(budget, Patience::Long),
                (false, _) => self.descend_both(budget, Patience::Short),
            };
            let score = self.score();
            if score.iter().all(|level| level.is_exact) {
                return (score, true);
            }
            let gain_bits = if options.restarts { VISIBLE_BITS } else { JUMP_BITS };
            let is_better = stalls == 0 || self.is_better(&score, &best, gain_bits);
            if is_better {
                (best, is_refined) = (score, stalls == 0 && !options.restarts);
                self.save(Kept::Best);
            }
            stalls += 1;
            // A straight limb that points at its target has no slope to follow. So even with no
            // restarts it is bent a little, for as long as that helps.
            let worst = self.worst_task(&score).filter(|&worst| match options.restarts {
                true => {
                    self.iterations < restarts_end
                        && (stalls <= STALLS_BEYOND_REACH || !self.is_beyond_reach(worst))
                }
                false => self.iterations < budget && is_better && !self.is_beyond_reach(worst),
            });
            let Some(worst) = worst else {
                self.restore(Kept::Best);
                let has_stalled = if is_refined {
                    has_stalled || !is_better
                } else {
                    self.descend_both(budget, Patience::Long)
                };
                return (self.score(), has_stalled);
            };
            let is_restart = options.restarts && stalls > 1;
            let task = Some(worst).filter(|_| !is_restart || stalls % WHOLE_RESTART_PERIOD != 0);
            self.scatter(&mut scatter, task, if is_restart { 0 } else { Scatter::NUDGE });
        }
    }

    /// Descends by priority, and returns whether neither descent ran out of iterations.
    fn descend_both(&mut self, until: u32, patience: Patience) -> bool {
        let (high, low) = (self.level(0), self.level(1));
        let is_done = self.descend(high.clone(), until, patience, false);
        if low.is_empty() {
            return is_done;
        }
        self.hold(high.end);
        // A missed goal leaves its limb stretched, where hardly a step keeps it in place. So the
        // lower goals first get what they can from the other joints.
        if self.island.tasks.iter().take(high.end).any(|task| task.held_error != V3::ZERO) {
            self.descend(low.clone(), until, patience, true);
        }
        self.descend(low, until, patience, false) && is_done
    }

    /// Steps downhill for some tasks, with those before them held, until they are met or progress
    /// stalls. It returns false if iteration `until` came first.
    #[inline(never)]
    fn descend(
        &mut self,
        tasks: Range<usize>,
        until: u32,
        patience: Patience,
        spares_misses: bool,
    ) -> bool {
        let noise = self.noise();
        let (mut descent, mut standing) = (Descent::default(), self.standing(tasks.clone()));
        let is_careful = tasks.start > 0;
        let mut purpose =
            Purpose { tasks: tasks.clone(), spares_misses, is_careful, ..Purpose::holding(0) };
        while !standing.is_exact {
            if self.iterations >= until {
                return false;
            }
            if !purpose.reuses_model {
                (purpose.size, purpose.doublings) = (standing.size, descent.doublings);
            }
            let size = standing.size;
            self.plan(&purpose);
            self.save(Kept::Previous);
            self.take_step();
            let mut after = self.standing(tasks.clone());
            // A step that halves the error has kept any promise.
            let left = if after.size < size / 2 { 0 } else { self.error_left(&tasks) };
            let mut holds = true;
            if tasks.start > 0 {
                holds = self.correct(tasks.start, HOLD_BITS, until);
                after = self.standing(tasks.clone());
            }
            purpose.reuses_model = tasks.start == 0
                && !purpose.reuses_model
                && self.model_still_serves(size, after.size);
            let gained = if holds { size - after.size } else { -size };
            if descent.accepts(size.saturating_sub(left), gained, LEAST_DOUBLINGS) {
                standing = after;
            } else {
                purpose.is_careful = true;
                self.restore(Kept::Previous);
            }
            if descent.has_stalled(size, gained, noise, patience) {
                break;
            }
        }
        true
    }

    /// Whether the model that took the error from `before` to `after` would all but remove the
    /// rest. A ball's steps are about axes that move, so only hinges and lengths qualify.
    fn model_still_serves(&self, before: i32, after: i32) -> bool {
        let resolution = self.island.tasks.first().map_or(0, |task| task.resolution);
        after < before >> CHORD_BITS
            && mul(after, 2 * after) <= mul(before, resolution)
            && !self.has_pinned
            && self.island.is_all_ranged
    }

    /// Whether `score` beats `other`, by priority and by more than 2^−`bits` of the span.
    fn is_better(&self, score: &Score, other: &Score, bits: u32) -> bool {
        let span = self.island.space.span;
        for (level, other) in score.iter().zip(other) {
            let gain = other.size - level.size;
            if level.is_within != other.is_within {
                return level.is_within;
            } else if !level.is_within && (gain > span >> bits || gain < -(span >> VISIBLE_BITS)) {
                return gain > 0;
            }
        }
        false
    }

    /// Whether to leave the incoming pose. A gain too small to see is taken only along with a
    /// motion that is not, so that a pose at rest keeps its bits and a slow goal is still followed.
    fn is_worth_moving(&self, score: &Score, start: &Score) -> bool {
        let mut levels = score.iter().zip(start);
        if levels.any(|(level, start)| {
            (level.is_exact && !start.is_exact) || (level.is_within && !start.is_within)
        }) {
            return true;
        }
        // What lower goals disturbed in the last call is no gain when it is taken back in this.
        let lowest = usize::from(!score[1].is_exact);
        let visible = self.island.space.span >> VISIBLE_BITS;
        let gain = |level: usize| start[level].size - score[level].size;
        gain(0).max(gain(1)) > visible
            || (gain(lowest) > self.noise() << CREEP_BITS
                && self.island.motion_since(Kept::Start) > STILL)
    }

    /// The task with the largest weighted error, of the highest priority that is not met.
    fn worst_task(&self, score: &Score) -> Option<usize> {
        let level = self.level(score.iter().position(|level| !level.is_within)?);
        let tasks = self.island.tasks.iter().enumerate().take(level.end).skip(level.start);
        let missed = tasks.filter(|(_, task)| !self.is_within(task, 1));
        missed.max_by_key(|(_, task)| mul_unit(task.size, task.weight)).map(|(index, _)| index)
    }

    /// Moves the values that move one task, or all, towards the next pose of a fixed sequence.
    #[inline(never)]
    fn scatter(&mut self, scatter: &mut Scatter, task: Option<usize>, fraction_bits: u32) {
        let count = self.island.level_ends[1];
        self.island.linearize(count, count, self.matrices.jacobian);
        for index in 0..self.island.values.len() {
            let is_chosen = task.is_none_or(|task| self.moves(index, task))
                && self
                    .island
                    .degrees
                    .get(index)
                    .is_some_and(|degree| !degree.is(Degree::FLOATING));
            let Some(column) = self.island.columns.get_mut(index) else { break };
            column.step = 0;
            if is_chosen {
                scatter.plan(column, fraction_bits);
            }
        }
        self.take_step();
    }
}
