//! The search: which steps to keep, how hard to damp them, and what to try after a stall.
//!
//! The damping follows the error, as in T. Sugihara, "Solvability-unconcerned inverse kinematics by
//! the Levenberg–Marquardt method", 2011, and rises when a step does less than it promised.

use super::problem::{Gap, Problem, root};
use super::step::{COLUMN_WORDS, Column, Damping, HIGH, Kept, LOW, Motion, STEP, plan};
use super::{Chain, ChainOptions, ChainTarget, JointValue};
use crate::error::{ErrorKind, Result};
use crate::ik::{Outcome, Report, least_tolerance};
use crate::math::kernel::{leading_zeros_wide, mul, mul_unit};
use crate::math::{Angle, Fx};

/// 0.00002 rad.
const LEAST_ANGLE_TOLERANCE: Angle = Angle::from_bits(53);

/// The words of scratch that [`solve_chain`] needs for a pose of this many values; saturated.
pub const fn chain_scratch_len(value_count: usize) -> usize {
    value_count.saturating_mul(COLUMN_WORDS)
}

/// Moves the chain's `values` so that its tip meets the target, starting from the pose they hold.
///
/// A pose outside its limits is first [brought within them](Chain::apply_limits). From there the
/// result is never farther from the target, where an orientation's error counts as an arc on a
/// lever of a quarter of the reach. A pose that cannot be bettered keeps its bits. A miss is an
/// [`Outcome::IterationLimit`] whenever another call may come nearer, as when `max_turn` held a
/// joint back.
///
/// ```
/// use sinew::ik::{Chain, ChainJoint, ChainOptions, JointValue, chain_scratch_len, solve_chain};
/// use sinew::math::{Angle, Dir3, Vec3};
///
/// const ARM: [ChainJoint; 4] = [
///     ChainJoint::unlimited_hinge(Vec3::ZERO, Dir3::Y),
///     ChainJoint::hinge(Vec3::from_millis(0, 60, 0), Dir3::X, Angle::degrees(-90), Angle::degrees(90)),
///     ChainJoint::hinge(Vec3::from_millis(0, 120, 0), Dir3::X, Angle::ZERO, Angle::degrees(150)),
///     ChainJoint::fixed(Vec3::from_millis(0, 130, 0)),
/// ];
///
/// let chain = Chain::new(&ARM)?;
/// let (mut values, mut scratch) = ([JointValue::ZERO; 3], [0; chain_scratch_len(3)]);
/// chain.mid_range(&mut values)?;
///
/// let target = Vec3::from_millis(100, 120, 100);
/// let report = solve_chain(&chain, &target.into(), &ChainOptions::new(), &mut scratch, &mut values)?;
/// assert!(report.reached());
/// assert_eq!(values[0].to_angle().to_degrees().round(), 45);
/// # Ok::<(), sinew::Error>(())
/// ```
///
/// # Errors
/// `InvalidOption`; `OutOfRange` or `NotUnit` for the target; `DegenerateChain` for a position
/// alone on a chain of no reach; `BufferTooSmall` for `scratch`; `LengthMismatch` for `values`.
pub fn solve_chain(
    chain: &Chain<'_>,
    target: &ChainTarget,
    options: &ChainOptions,
    scratch: &mut [u32],
    values: &mut [JointValue],
) -> Result<Report> {
    options.check()?;
    Problem::check(chain, target)?;
    let columns = crate::simd::as_signed(scratch).as_chunks_mut().0.get_mut(..chain.value_count());
    let columns = columns.ok_or(ErrorKind::BufferTooSmall.of(&c"scratch"))?;
    chain.apply_limits(values)?;
    let mut search = Search {
        problem: &Problem::new(chain, target, options),
        values,
        columns,
        error: [0; 6],
        gap: Gap::default(),
        tolerance: options.tolerance.max(least_tolerance(chain.reach())),
        angle_tolerance: options.angle_tolerance.max(LEAST_ANGLE_TOLERANCE),
        iterations: 0,
        random: 0,
    };
    let outcome = search.run(options);
    Ok(Report::new(outcome, search.gap.distance, search.iterations))
}

struct Search<'a> {
    problem: &'a Problem<'a>,
    values: &'a mut [JointValue],
    columns: &'a mut [Column],
    /// The error and the gap of the pose in `values`.
    error: Motion,
    gap: Gap,
    tolerance: Fx,
    angle_tolerance: Angle,
    iterations: u32,
    random: u32,
}

/// When a descent gives up, and after how many such steps in a row.
#[derive(Clone, Copy, PartialEq)]
enum Patience {
    /// When progress is slow, because a restart is the better use of the iterations.
    Short = 4,
    /// When there is no progress to speak of.
    Long = 2,
}

impl Search<'_> {
    fn run(&mut self, options: &ChainOptions) -> Outcome {
        let budget = options.max_iterations;
        self.save(Kept::Start);
        self.save(Kept::Best);
        self.measure();
        let (start, mut best) = (self.gap.size, self.gap);
        // Restarts leave some iterations for refining the best pose that they found.
        let restarts_end = if options.restarts { budget - (budget / 8).min(32) } else { 0 };
        let (mut stalls, mut is_last) = (0, false);
        let stalled = loop {
            let may_restart = self.iterations < restarts_end && !is_last;
            let (until, patience) = if may_restart {
                (restarts_end, Patience::Short)
            } else {
                (budget, Patience::Long)
            };
            let stalled = self.descend(until, patience);
            if self.is_within(1) {
                return Outcome::Reached;
            }
            // A gain too small to see is not taken, so that a pose at rest keeps its bits.
            let is_better = self.gap.size < best.size - (self.problem.span >> 16);
            if is_better {
                best = self.gap;
                self.save(Kept::Best);
            }
            if is_last || self.iterations == budget {
                break stalled && is_last;
            }
            stalls += 1;
            let beyond_reach = self.problem.is_beyond_reach();
            // A straight chain that points at its target has no slope to follow. So even with no
            // restarts it is bent a little, for as long as that helps.
            let is_settled = if is_better { beyond_reach } else { stalls > 1 };
            if !options.restarts && is_settled {
                break true;
            }
            is_last = options.restarts
                && (self.iterations >= restarts_end || (beyond_reach && stalls > 4));
            if is_last {
                self.restore(Kept::Best);
            } else {
                self.scatter(if options.restarts && stalls > 1 { 0 } else { 3 });
            }
            self.measure();
        };
        self.restore(Kept::Best);
        self.gap = best;
        let leashed = options.max_turn.is_some() || options.max_travel.is_some();
        if self.is_within(0) {
            Outcome::Reached
        } else if stalled && !(leashed && best.size < start) {
            Outcome::OutOfReach
        } else {
            Outcome::IterationLimit
        }
    }

    /// Steps downhill until the target is reached, `until` iterations are used, or progress stalls,
    /// which it reports.
    fn descend(&mut self, until: u32, patience: Patience) -> bool {
        let (mut caution, mut slow_steps) = (0, 0);
        while !self.is_within(1) && self.iterations < until {
            let before = self.gap.size;
            self.linearize();
            let promised = before - root(self.plan(caution));
            self.save(Kept::Previous);
            self.advance();
            self.measure();

            let gained = before - self.gap.size;
            if gained <= 0 {
                caution += 2;
                self.restore(Kept::Previous);
                self.measure();
            } else if gained < promised >> 3 {
                caution += 1;
            } else if gained > promised >> 1 {
                caution = caution.saturating_sub(1);
            }

            let is_slow = match patience {
                Patience::Short => gained < before >> 4,
                Patience::Long => gained.abs() <= (self.problem.span >> 18).min(before >> 5),
            };
            slow_steps = if is_slow { slow_steps + 1 } else { 0 };
            if slow_steps == patience as u32 || caution > 24 {
                return true;
            }
        }
        false
    }

    /// Plans the next step, with λ² doubled for each degree of `caution`. It uses up the error.
    #[inline(never)]
    fn plan(&mut self, caution: u32) -> u64 {
        let Problem { span, spread, .. } = *self.problem;
        // Below this, λ would be lost in the rounding of the columns' sum.
        let size = self.gap.size.max(span >> (10 - spread));
        // λ is about a quarter of the error. Towards a far target the cost curves with the
        // distance, and not with its square.
        let bits = 63 - leading_zeros_wide(mul(size, size.min(2 * span)) as u64 | 1);
        let damping = Damping(((bits + caution).max(Damping::LEAST + 1) - 1).min(Damping::MOST));
        // Where flash is plentiful, a copy for each size has its loops unrolled.
        match self.problem.rows() {
            3 if cfg!(target_pointer_width = "64") => {
                plan(self.columns, &mut self.error, damping, 3)
            }
            6 if cfg!(target_pointer_width = "64") => {
                plan(self.columns, &mut self.error, damping, 6)
            }
            rows => plan(self.columns, &mut self.error, damping, rows),
        }
    }

    /// Moves 2^−`fraction_bits` of the way to the next pose of a fixed sequence.
    #[inline(never)]
    fn scatter(&mut self, fraction_bits: u32) {
        self.linearize();
        for column in self.columns.iter_mut() {
            self.random = self.random.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
            let along = mul_unit(column[HIGH] - column[LOW], (self.random >> 2) as i32);
            column[STEP] = (column[LOW] + along) >> fraction_bits;
        }
        self.advance();
    }

    inline_except_on_m0!(
        /// Whether the tip is within the tolerances, less a sixteenth for each of `margin`. The search
        /// aims that far inside, so that a caller's own rounding does not put the tip outside.
        fn is_within(&self, margin: i32) -> bool {
            let inside =
                |error: i32, tolerance: i32| error <= tolerance - margin * ((tolerance >> 4) + 1);
            inside(self.gap.distance.0, self.tolerance.0)
                && inside(self.gap.angle.0, self.angle_tolerance.0)
        }
    );

    #[inline(never)]
    fn linearize(&mut self) {
        self.problem.linearize(self.values, self.columns, &self.error);
    }

    #[inline(never)]
    fn advance(&mut self) {
        self.iterations += 1;
        self.problem.advance(self.values, self.columns);
    }

    #[inline(never)]
    fn measure(&mut self) {
        self.gap = self.problem.measure(self.values, self.columns, &mut self.error);
    }

    #[inline(never)]
    fn save(&mut self, word: Kept) {
        self.columns
            .iter_mut()
            .zip(&*self.values)
            .for_each(|(column, value)| column[word as usize] = value.0);
    }

    #[inline(never)]
    fn restore(&mut self, word: Kept) {
        self.values
            .iter_mut()
            .zip(&*self.columns)
            .for_each(|(value, column)| value.0 = column[word as usize]);
    }
}
