//! FABRIK on a chain of bare points.

use super::FabrikOptions;
use super::search::{Body, Gaps, Search, gap_to_beat};
use crate::error::{ErrorKind, Result, ensure};
use crate::ik::Report;
use crate::ik::spatial::joint_space::point;
use crate::math::kernel::{ONE, mul, mul_unsigned, rescale, sqrt_estimate};
use crate::math::work::{BlockExponent, V3};
use crate::math::{Fx, Quat, Vec3};

/// How far rounding can change a bone's length, in least significant bits.
const ROUNDING: u32 = 3;
/// The shift from a length to twice the error that solving leaves in it.
const LENGTH_PRECISION_BITS: u32 = 18;

/// The scratch of one joint: where it is, where it was at best, and the length of the next bone.
type Link = [u32; 7];

/// The words of scratch that [`solve_fabrik`] needs; saturated.
pub const fn fabrik_scratch_len(joint_count: usize) -> usize {
    joint_count.saturating_mul(size_of::<Link>() / 4)
}

/// Moves `joints`, from the root to the tip, so that the tip meets `target`. `lengths` has one
/// element for each bone, one fewer than `joints`. So has `turns`, which takes the shortest rotation
/// from each bone's old direction to its new one. For limits, twist or branches, use
/// [`solve_fabrik_tree`](super::solve_fabrik_tree).
///
/// The lengths hold in every result. If they held before, the tip ends no farther from the target,
/// and a chain that is already within the tolerance keeps its bits.
///
/// ```
/// use sinew::ik::{FabrikOptions, solve_fabrik, fabrik_scratch_len};
/// use sinew::math::{Fx, Vec3};
///
/// let mut rope = [0, 1, 2, 3].map(|x| Vec3::from_ints(x, 0, 0));
/// let mut scratch = [0; fabrik_scratch_len(4)];
/// let target = Vec3::from_ints(1, 2, 0);
/// let report = solve_fabrik(&[Fx::ONE; 3], target, &FabrikOptions::new(), &mut scratch, &mut rope, None)?;
/// assert!(report.reached());
/// # Ok::<(), sinew::Error>(())
/// ```
///
/// # Errors
/// `ChainTooShort` under two joints; `DegenerateChain` for a length that is not above 0;
/// `OutOfRange` for a point, given or computed, or a reach of 32768 or more; `LengthMismatch`,
/// `BufferTooSmall`, `InvalidOption`.
pub fn solve_fabrik(
    lengths: &[Fx],
    target: Vec3,
    options: &FabrikOptions,
    scratch: &mut [u32],
    joints: &mut [Vec3],
    turns: Option<&mut [Quat]>,
) -> Result<Report> {
    options.check()?;
    let &mut [root, .., tip] = joints else { return Err(ErrorKind::ChainTooShort.of(&c"joints")) };
    let bones = joints.len() - 1;
    ensure(lengths.len() == bones, ErrorKind::LengthMismatch.of(&c"lengths"))?;
    let turns_fit = turns.as_ref().is_none_or(|turns| turns.len() == bones);
    ensure(turns_fit, ErrorKind::LengthMismatch.of(&c"turns"))?;
    let links = scratch.as_chunks_mut().0.get_mut(..=bones);
    let links: &mut [Link] = links.ok_or(ErrorKind::BufferTooSmall.of(&c"scratch"))?;
    let (root, goal) = (point_of(root, 0)?, point(target, &c"target")?);
    let reach = checked_reach(joints, lengths)?;

    let tolerance = options.tolerance_at(reach);
    let distance_to = |point: V3| Fx::saturating_from_unsigned((goal - point).length());
    let start = distance_to(tip.into());
    let too_far = (goal - root).length_squared() >= mul(reach.0, reach.0) as u64;
    let mut search = Search { iterations: 1, improved: true, stuck: false };
    if start <= tolerance && lengths_hold(joints, lengths) {
        search = Search::NONE;
    } else if options.free_root {
        drag(links, joints, lengths, goal)?;
    } else if too_far {
        stretch(links, lengths, root, goal - root)?;
    } else {
        let scaling = BlockExponent::fitting(reach.0 as u32, 28);
        let mut to_beat = gap_to_beat(start, scaling);
        loop {
            let mut chain = Chain::load(links, joints, lengths, root, goal, reach, scaling);
            search = Search::run(&mut chain, to_beat, tolerance, scaling, options.max_iterations);
            if search.improved {
                chain.unload(root, scaling)?;
            }
            if search.improved || to_beat == u64::MAX || lengths_hold(joints, lengths) {
                break;
            }
            // Any pose is better than one with the wrong lengths.
            to_beat = u64::MAX;
        }
    }

    if let Some(turns) = turns {
        write_turns(turns, joints, search.improved.then_some(links));
    }
    if search.improved {
        joints.iter_mut().zip(&*links).for_each(|(joint, link)| *joint = place(link).to_vec());
    }
    let distance = joints.last().map_or(start, |&tip| distance_to(tip.into()));
    let too_near = || {
        let longest = lengths.iter().copied().max().unwrap_or_default();
        distance_to(root) + tolerance < longest - (reach - longest)
    };
    Ok(search.report(distance, tolerance, distance > tolerance && (too_far || too_near())))
}

#[inline]
fn point_of(point: Vec3, joint: usize) -> Result<V3> {
    ensure(point.in_range(), ErrorKind::OutOfRange.at(&c"joint", joint)).map(|()| point.into())
}

/// Checks every joint after the root and every length, and adds those up.
#[inline]
fn checked_reach(joints: &[Vec3], lengths: &[Fx]) -> Result<Fx> {
    let mut reach = Fx::ZERO;
    for (bone, (&joint, &length)) in
        joints.get(1..).unwrap_or_default().iter().zip(lengths).enumerate()
    {
        ensure(length > Fx::ZERO, ErrorKind::DegenerateChain.at(&c"bone", bone))?;
        reach = reach.checked_add(length).ok_or(ErrorKind::OutOfRange.of(&c"reach"))?;
        point_of(joint, bone + 1)?;
    }
    Ok(reach)
}

/// Whether checked joints lie at their lengths, but for rounding.
#[inline(never)]
fn lengths_hold(joints: &[Vec3], lengths: &[Fx]) -> bool {
    joints.array_windows().zip(lengths).all(|(&[from, to], &Fx(length))| {
        // A square is off by twice the length times the error.
        let error =
            (V3::from(to) - from.into()).length_squared().abs_diff(mul(length, length) as u64);
        error
            <= mul_unsigned(length as u32, 2 * ROUNDING + (length as u32 >> LENGTH_PRECISION_BITS))
    })
}

#[inline]
fn place(link: &Link) -> V3 {
    V3::new(link[0] as i32, link[1] as i32, link[2] as i32)
}

#[inline]
fn set_place(link: &mut Link, place: V3) {
    (link[0], link[1], link[2]) = (place.x as u32, place.y as u32, place.z as u32);
}

/// Sets a joint's final place.
#[inline]
fn settle(link: &mut Link, from: V3, offset: V3, joint: usize) -> Result<V3> {
    // `from` is in range, so a sum that wraps still lands outside it.
    let sum = V3::new(
        from.x.wrapping_add(offset.x),
        from.y.wrapping_add(offset.y),
        from.z.wrapping_add(offset.z),
    );
    let place = point_of(sum.to_vec(), joint)?;
    set_place(link, place);
    Ok(place)
}

/// With a free root, one pass from the tip is the whole solution.
#[inline(never)]
fn drag(links: &mut [Link], joints: &[Vec3], lengths: &[Fx], target: V3) -> Result<()> {
    let mut ahead = target;
    for (index, (link, &joint)) in links.iter_mut().zip(joints).enumerate().rev() {
        let line = (V3::from(joint) - ahead).direction().unwrap_or(V3::new(ONE, 0, 0));
        let length = lengths.get(index).copied().unwrap_or_default();
        ahead = settle(link, ahead, (line.to_dir() * length).into(), index)?;
    }
    Ok(())
}

/// Lays the chain straight towards a target that is too far.
#[inline(never)]
fn stretch(links: &mut [Link], lengths: &[Fx], root: V3, towards: V3) -> Result<()> {
    let (line, mut along) = (towards.direction().unwrap_or_default().to_dir(), Fx::ZERO);
    for (index, link) in links.iter_mut().enumerate() {
        settle(link, root, (line * along).into(), index)?;
        along += lengths.get(index).copied().unwrap_or_default();
    }
    Ok(())
}

#[inline(never)]
fn write_turns(turns: &mut [Quat], old: &[Vec3], new: Option<&[Link]>) {
    turns.fill(Quat::IDENTITY);
    let bones = old.array_windows().zip(new.unwrap_or_default().array_windows());
    for (turn, ([a, b], [c, d])) in turns.iter_mut().zip(bones) {
        let (from, to) = (V3::from(*b - *a).direction(), (place(d) - place(c)).direction());
        *turn = from.zip(to).map_or(Quat::IDENTITY, |(from, to)| Quat::arc(from, to));
    }
}

/// A chain with its root as origin, rescaled so that its reach is under 2²⁸. The target is within
/// that reach, so every point is within three times it.
struct Chain<'a> {
    links: &'a mut [Link],
    target: V3,
    reach: i32,
    /// What the tip is dragged to: the target, or up to half the reach beyond it.
    aim: V3,
    /// The way from the target to `aim`, in quarters of the last gap; 0 once that did harm.
    lead: i32,
    /// The last gap, squared.
    gap: u64,
}

impl<'a> Chain<'a> {
    #[inline]
    fn load(
        links: &'a mut [Link],
        joints: &[Vec3],
        lengths: &[Fx],
        root: V3,
        target: V3,
        Fx(reach): Fx,
        scaling: BlockExponent,
    ) -> Self {
        for (link, &joint) in links.iter_mut().zip(joints) {
            let near = (V3::from(joint) - root).map(|bits| bits.max(-reach).min(reach));
            set_place(link, scaling.offset_in(near));
        }
        links
            .iter_mut()
            .zip(lengths)
            .for_each(|(link, length)| link[6] = scaling.length_in(length.0) as u32);
        let (target, reach) = (scaling.offset_in(target - root), scaling.length_in(reach));
        Self { links, target, reach, aim: target, lead: 1, gap: u64::MAX }
    }

    /// Aims past the target, and the farther for each iteration that left over a quarter of the gap.
    /// Without this a nearly straight chain only creeps.
    #[inline]
    fn lead_on(&mut self, miss: V3, gap: u64) {
        if gap >= self.gap {
            self.lead = 0;
        } else if gap > self.gap >> 4 && (1..32).contains(&self.lead) {
            self.lead = 2 * self.lead + 2;
        }
        let near = mul_unsigned(miss.extent(), self.lead as u32) <= self.reach as u64;
        let lead = if near { self.lead } else { 0 };
        (self.aim, self.gap) = (self.target + miss.map(|part| (part * lead) >> 2), gap);
    }

    /// Puts the best pose in place, in the caller's space.
    #[inline]
    fn unload(self, root: V3, scaling: BlockExponent) -> Result<()> {
        for (index, link) in self.links.iter_mut().enumerate() {
            let best = V3::new(link[3] as i32, link[4] as i32, link[5] as i32);
            settle(link, root, scaling.offset_out(best), index)?;
        }
        Ok(())
    }
}

inline_on_64_bit!(
    /// The point at `length` from `anchor`, on the way to `point`.
    fn towards(anchor: V3, point: V3, length: u32) -> V3 {
        let offset = point - anchor;
        let [x, y, z] = match offset.length_squared() {
            0 => [length as i32, 0, 0],
            square => rescale(offset.to_array(), square, length),
        };
        anchor + V3::new(x, y, z)
    }
);

impl Body for Chain<'_> {
    #[inline]
    fn iterate(&mut self) -> Gaps {
        let [root, between @ .., tip] = self.links else { return Gaps::default() };
        let mut anchor = self.aim;
        for link in between.iter_mut().rev() {
            anchor = towards(anchor, place(link), link[6]);
            set_place(link, anchor);
        }
        set_place(tip, self.aim);
        let (mut anchor, mut length) = (V3::ZERO, root[6]);
        for link in self.links.iter_mut().skip(1) {
            (anchor, length) = (towards(anchor, place(link), length), link[6]);
            set_place(link, anchor);
        }
        let miss = self.target - anchor;
        let gap = miss.length_squared();
        self.lead_on(miss, gap);
        Gaps { sum: gap, largest: gap }
    }

    #[inline]
    fn keep(&mut self) {
        self.links
            .iter_mut()
            .for_each(|link| [link[3], link[4], link[5]] = [link[0], link[1], link[2]]);
    }

    /// A chain stalls when it lies on one line with its target. Pushing it aside by the mean of its
    /// reach and its gap shortens it by about that gap.
    #[cold]
    fn shake(&mut self, attempt: u32, gaps: Gaps) {
        (self.aim, self.lead, self.gap) = (self.target, 1, u64::MAX);
        let push =
            sqrt_estimate(mul_unsigned(sqrt_estimate(gaps.sum), self.reach as u32)) as i32 / 2;
        let line = self.links.get(1).and_then(|link| place(link).direction()).unwrap_or_default();
        let aside =
            if attempt == 1 { line.cross(line.perpendicular()) } else { line.perpendicular() };
        for link in self.links.iter_mut().skip(1) {
            set_place(link, place(link) + aside.scaled(push));
        }
    }
}
