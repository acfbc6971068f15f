//! Cyclic coordinate descent on a 2D skeleton.
//!
//! The method is from Wang and Chen, "A combined optimization method for solving the inverse
//! kinematics problems of mechanical manipulators" (1991). Three things are added. A chain that has
//! stalled is curled, since no single joint can shorten a straight one. A free chain is laid
//! straight at once towards a target beyond its reach, which sweeps only creep towards. And a chain
//! that points far from its target first swings as a whole, since sweeps would tie its tip in a knot.

use super::chain::{Chain, LINK_WORDS, Limits};
use super::turning::{advance, check_mix};
use crate::error::{ErrorKind, Result, ensure};
use crate::ik::{Outcome, Report, least_tolerance};
use crate::math::kernel::ratio;
use crate::math::{Angle, Fx, Vec2};
use crate::skeleton::{Fine, Skeleton2};

/// The options of [`solve_ccd2`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
pub struct Ccd2Options {
    /// The bones that rotate, from the tip bone upwards; 2 by default. It stops at the skeleton.
    pub chain_length: u16,
    /// The most rounds over the chain, at least 1; 10 by default.
    pub max_iterations: u32,
    /// The world distance that counts as reached; 1 by default, which suits pixels. It is raised
    /// to [`least_tolerance`].
    pub tolerance: Fx,
    /// From 0, the incoming pose, to 1, the solved one (the default).
    pub mix: Fx,
}

impl Ccd2Options {
    /// The defaults.
    pub const fn new() -> Self {
        Self { chain_length: 2, max_iterations: 10, tolerance: Fx::ONE, mix: Fx::ONE }
    }

    /// The number of bones in the chain from `tip`, after checking all the options.
    pub(super) fn checked_length(&self, skeleton: &Skeleton2<'_>, tip: u16) -> Result<usize> {
        skeleton.bone(tip)?;
        ensure(self.chain_length > 0, ErrorKind::ChainTooShort.of(&c"chain_length"))?;
        ensure(self.max_iterations > 0, ErrorKind::InvalidOption.of(&c"max_iterations"))?;
        ensure(self.tolerance >= Fx::ZERO, ErrorKind::InvalidOption.of(&c"tolerance"))?;
        check_mix(self.mix)?;
        Ok(skeleton.rig().path_to_root(tip).take(self.chain_length.into()).count())
    }
}

impl Default for Ccd2Options {
    fn default() -> Self {
        Self::new()
    }
}

/// The words of scratch that [`solve_ccd2`] needs for a chain of this many bones.
pub const fn ccd2_scratch_len(chain_length: usize) -> usize {
    chain_length.saturating_mul(LINK_WORDS)
}

/// Rotates each bone from `tip` upwards in turn, to swing that bone's tip towards a target in world
/// space. The report is of the pose as written, after `mix`.
///
/// Only rotations change. Bones with limits end within them, even if they started outside. The
/// solved tip is never farther from the target than at a legal start, and a pose that cannot be
/// bettered keeps its bits.
///
/// ```
/// use sinew::ik::{Ccd2Options, solve_ccd2, ccd2_scratch_len};
/// use sinew::math::{Fx, Vec2};
/// use sinew::skeleton::{Bone2, BonePose2, Rig2, Skeleton2};
///
/// let (length, end) = (Fx::from_int(40), Vec2::from_ints(40, 0));
/// let bones =
///     [Bone2::root(Vec2::ZERO, length), Bone2::child(0, end, length), Bone2::child(1, end, length)];
/// let mut pose = [BonePose2::default(); 3];
/// let mut tail = Skeleton2::at_rest(Rig2::new(&bones)?, &mut pose)?;
/// let mut options = Ccd2Options::new();
/// options.chain_length = 3;
/// let mut scratch = [0; ccd2_scratch_len(3)];
/// assert!(solve_ccd2(&mut tail, 2, Vec2::from_ints(100, 0), &options, &mut scratch)?.reached());
/// # Ok::<(), sinew::Error>(())
/// ```
///
/// # Errors
/// `IndexOutOfRange`, `ChainTooShort`, `InvalidOption`, `BufferTooSmall`, `OutOfRange`,
/// `DegenerateChain` if the chain has no length, or `Singular` if a scale of 0 flattens its space.
pub fn solve_ccd2(
    skeleton: &mut Skeleton2<'_>,
    tip: u16,
    target: Vec2,
    options: &Ccd2Options,
    scratch: &mut [u32],
) -> Result<Report> {
    let length = options.checked_length(skeleton, tip)?;
    ensure(target.in_range(), ErrorKind::OutOfRange.of(&c"target"))?;
    let links = scratch.as_chunks_mut().0.get_mut(..length);
    let links = links.ok_or(ErrorKind::BufferTooSmall.of(&c"scratch"))?;

    let chain = Chain::new(skeleton, tip, links)?;
    let reach = chain.reach();
    ensure(reach > 0, ErrorKind::DegenerateChain.at(&c"bone", tip.into()))?;
    let report = Search { chain, target: target.into(), reach }.solve(options)?;

    for link in Chain::stored(links) {
        let limited = Limits::of(skeleton, link.bone).0.is_some();
        let pose = skeleton.bone_mut(link.bone)?;
        pose.local.rotation = if limited {
            Angle(link.turn.0.wrapping_sub(pose.angle.0))
        } else {
            advance(pose.local.rotation, pose.turn().shortest_to(link.turn))
        };
    }
    Ok(report)
}

/// Lengths are fine, as in [`Fine`].
struct Search<'a, 'b> {
    chain: Chain<'a, 'b>,
    target: Fine,
    reach: i64,
}

impl Search<'_, '_> {
    /// Leaves the result in the links' angles.
    fn solve(&mut self, options: &Ccd2Options) -> Result<Report> {
        let least = least_tolerance(Fine::rounded(self.reach));
        let tolerance = options.tolerance.max(least);
        let reached = |distance| Fine::rounded(distance) <= tolerance;
        // The search aims a little inside, so that a caller's own rounding agrees with it.
        let aim = Fx(tolerance.0 - (least.0 >> 4));
        let noise = i64::from(least.0) << (Fine::EXTRA_BITS - 1);

        let start = self.distance();
        let (mut distance, mut best, mut iterations) = (start, start, 0);
        let (mut curls, mut stalled, mut stuck) = ([1, -1].into_iter(), false, false);
        while Fine::rounded(best) > aim && !stuck && iterations < options.max_iterations {
            iterations += 1;
            let before = distance;
            let curl = if stalled { curls.next() } else { None };
            if iterations == 1 && self.straighten() {
                stuck = true;
            } else if let Some(side) = curl {
                self.curl(side, distance)?;
            } else {
                if iterations == 1 && distance > self.reach {
                    self.swing_whole();
                    self.chain.place()?;
                }
                self.sweep(0);
            }
            self.chain.place()?;
            distance = self.distance();
            stalled = curl.is_none() && before - distance <= noise.min(distance >> 8);
            stuck |= stalled && curls.len() == 0;
            if distance < best {
                best = distance;
                self.chain.update(&mut |link, _| link.best = link.turn);
            }
        }

        // A gain no larger than the rounding would show as a tremble.
        let mix = if reached(best) || start - best > noise { options.mix } else { Fx::ZERO };
        let skeleton = self.chain.skeleton;
        self.chain.update(&mut |link, limits| {
            let incoming = skeleton.bone(link.bone).map_or(link.best, |pose| pose.turn());
            link.turn = limits.blend(limits.nearest(incoming), link.best, mix);
        });
        self.chain.place()?;
        if let Some(link) = self.chain.links().find(|link| link.pivot.to_vec().is_none()) {
            return Err(Skeleton2::out_of_range(link.bone));
        }
        self.chain.tip.to_vec().ok_or(ErrorKind::OutOfRange.of(&c"tip"))?;

        let distance = self.distance();
        let outcome = if reached(distance) {
            Outcome::Reached
        } else if stuck || reached(best) {
            Outcome::OutOfReach
        } else {
            Outcome::IterationLimit
        };
        Ok(Report::new(outcome, Fine::rounded(distance), iterations))
    }

    fn distance(&self) -> i64 {
        (self.target - self.chain.tip).length()
    }

    /// Rotates each link but the first `skipped` to bring the tip as near as it can.
    fn sweep(&mut self, mut skipped: usize) {
        let (mut tip, target) = (self.chain.tip, self.target);
        self.chain.update(&mut |link, limits| {
            if skipped > 0 {
                skipped -= 1;
                return;
            }
            // A tip on the pivot has only rounding for a direction, which would spin the bone.
            let lever = tip - link.pivot;
            if (lever.x.abs() | lever.y.abs()) >> Fine::EXTRA_BITS == 0 {
                return;
            }
            let swing = link.quarter.swing(lever, target - link.pivot);
            let turn = limits.nearest(link.turn + swing.best());
            if let Some(moved) = swing.gain(link.turn.shortest_to(turn)) {
                (link.turn, tip) = (turn, tip + moved);
            }
        });
    }

    /// Bends every joint to one side, or away from a limit that it rests on, and aims the whole again.
    fn curl(&mut self, side: i32, shortfall: i64) -> Result<()> {
        // An arc through θ radians has a chord θ²/24 short of its length: θ = 0.78 √fraction turns.
        const TURNS: Angle = Angle::degrees(281);
        let links = self.chain.links().len();
        let share = Fx(ratio(shortfall.min(self.reach), self.reach, 16));
        let each = Angle(ratio((TURNS * share.sqrt()).0.into(), links as i64, 0) * side);
        self.chain.update(&mut |link, limits| {
            let curled = limits.nearest(link.turn + each);
            link.turn = if curled == link.turn { limits.nearest(link.turn - each) } else { curled };
        });
        self.chain.place()?;
        self.swing_whole();
        Ok(())
    }

    /// Rotates the topmost link alone.
    fn swing_whole(&mut self) {
        let below = self.chain.links().len().saturating_sub(1);
        self.sweep(below);
    }

    /// Points every segment at the target, if that is the best pose there is.
    fn straighten(&mut self) -> bool {
        let (offset, skeleton) = (self.target - self.chain.root, self.chain.skeleton);
        let free = self.chain.links().all(|link| {
            Limits::of(skeleton, link.bone).0.is_none() && link.quarter.local(Angle::ZERO).is_some()
        });
        let beyond = free && offset.length() >= self.reach;
        if beyond {
            self.chain.point_along(offset.angle());
        }
        beyond
    }
}
