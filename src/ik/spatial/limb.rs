//! The geometry of a two-bone limb, in any space with square axes and the limb's root as origin.
//!
//! The triangle's angles come from half-angle tangents, as in W. Kahan, "Miscalculating Area and
//! Angles of a Needle-like Triangle", which stay precise on a straight or a folded limb.

use super::TwoBone3Options;
use crate::error::{ErrorKind, Result};
use crate::math::kernel::{
    InverseRoot, ONE, mul, mul_unit, mul_unsigned, ratio, round_unit, saturate, shift_by,
};
use crate::math::work::{V2, V3, Zoom};
use crate::math::{Angle, Fx, Quat};

/// How far rounding can move a joint, in `Fx` steps, to nearest.
pub(super) const ROUNDING: u32 = 3;

/// A limb and what is asked of it.
pub(super) struct Problem {
    /// From the root to the mid joint, and from there to the tip.
    pub segments: [V3; 2],
    /// Lengths to use for the segments' own; 0 for none.
    pub lengths: [i32; 2],
    pub target: V3,
    pub pole: Option<V3>,
    /// What `ROUNDING` comes to in this space.
    pub rounding: u32,
    /// How far the tip may lie from its goal and still be left there.
    pub drift: u32,
}

/// A solved limb. Its quaternions have any length up to 1.5.
pub(super) struct Solution {
    /// The turn of the whole limb about its root.
    pub upper: Quat,
    /// The turn of the lower segment about the mid joint, made before `upper`.
    pub bend: Quat,
    /// Whether the limb already lay as asked, so that nothing turns.
    pub settled: bool,
    pub tip: V3,
    pub distance: Fx,
    pub segments: Segments,
}

/// The segments' directions as they came in, and their zoomed lengths, each under 2²⁸.
#[derive(Clone, Copy)]
pub(super) struct Segments {
    pub directions: [V3; 2],
    pub lengths: [i32; 2],
    pub zoom: Zoom,
}

impl Segments {
    #[inline]
    fn measure(problem: &Problem) -> Result<Self> {
        let upper = polar(problem.segments[0]).ok_or(ErrorKind::UpperSegmentZero.of(&c"limb"))?;
        let lower = polar(problem.segments[1]).ok_or(ErrorKind::LowerSegmentZero.of(&c"limb"))?;
        let given = |length: i32, measured| match length {
            0 => measured,
            _ => {
                let doublings = Zoom::fitting(length as u32, 31).shift;
                ((length as u32) << doublings, doublings)
            }
        };
        let (a, b) = (given(problem.lengths[0], upper.1), given(problem.lengths[1], lower.1));
        let zoom = Zoom { shift: a.1.min(b.1) - 3 };
        Ok(Self {
            directions: [upper.0, lower.0],
            lengths: [zoomed(a, zoom), zoomed(b, zoom)],
            zoom,
        })
    }

    /// The length of the straight limb, saturated.
    #[inline]
    pub fn reach(&self) -> Fx {
        Fx(self.zoom.length_out(self.lengths[0] + self.lengths[1]))
    }

    /// The mid joint after a turn of length 1, saturated.
    #[inline]
    pub fn mid(&self, upper: Quat) -> V3 {
        self.zoom.offset_out(upper.turn(self.directions[0].scaled(self.lengths[0])))
    }

    /// The tip after two turns of length 1, saturated.
    fn tip(&self, upper: Quat, bend: Quat) -> V3 {
        let ([first, second], [a, b]) = (self.directions, self.lengths);
        self.zoom.offset_out(upper.turn(first.scaled(a) + bend.turn(second.scaled(b))))
    }
}

/// A length as [`InverseRoot::floating_root`] gives it.
type Floating = (u32, i32);

/// The direction and the length of any vector but zero.
#[cfg_attr(not(all(target_arch = "arm", not(target_has_atomic = "32"))), inline(always))]
fn polar(vector: V3) -> Option<(V3, Floating)> {
    let inverse = InverseRoot::of(vector.length_squared())?;
    Some((vector.map(|component| inverse.normalize(component)), inverse.floating_root()))
}

/// A length in the zoom, at least 1. One that does not fit comes out as 2²⁹ or more.
#[inline]
fn zoomed((mantissa, doublings): Floating, zoom: Zoom) -> i32 {
    ((mantissa >> (doublings - zoom.shift).clamp(1, 31)) as i32).max(1)
}

/// Solves a limb whose options have been checked. `hinge` is asked only about a straight limb.
#[inline]
pub(super) fn solve(
    problem: &Problem,
    options: &TwoBone3Options,
    hinge: &dyn Fn() -> Option<V3>,
) -> Result<Solution> {
    let segments = Segments::measure(problem)?;
    let Segments { directions: [upper, lower], lengths: [a, b], zoom } = segments;
    let reach = segments.reach().0 as u32;
    let slack = problem.rounding + (reach >> 17);

    // The plane in which the limb bends now. Rounding alone bends a straight limb a little.
    let bent = problem.segments[0].normal(problem.segments[1], mul_unsigned(slack, reach));
    let present = bent.or_else(|| squared_up(hinge()?, upper));

    let (line, asked) =
        polar(problem.target).unwrap_or_else(|| (idle_line(problem, upper), (0, 31)));
    let (normal, steered) = bend_plane(problem, options, line, upper, present);
    let hinge =
        present.or_else(|| squared_up(normal, upper)).unwrap_or_else(|| upper.perpendicular());

    let span = span(a, b, softened(a + b, asked, zoom, options.soften));
    let (tip, distance) = if (span - zoomed(asked, zoom)).abs() <= LENGTH_NOISE {
        (problem.target, Fx::ZERO)
    } else {
        fall_short(line, span, zoom, asked)
    };

    let in_plane = || match bent {
        Some(_) => {
            hinge.dot(normal) > 0 && upper.dot(normal).unsigned_abs() <= tilt(slack, a, zoom)
        }
        None => hinge.dot(normal) > ONE - (1 << 8),
    };
    if let Some(tip) = present_tip_near(problem, tip, problem.drift + (reach >> 17))
        && (!steered || in_plane())
        && lengths_hold(problem, slack)
    {
        let (upper, bend) = (Quat::IDENTITY, Quat::IDENTITY);
        let distance = distance_between(tip, problem.target);
        return Ok(Solution { upper, bend, settled: true, tip, distance, segments });
    }

    let (at_root, at_mid) = half_angles(a, b, span);
    let inward = hinge.cross(upper);
    let bend = match bent {
        Some(_) => turn_about(hinge, half_angle(lower.dot(upper), lower.dot(inward)), at_mid),
        None => bend_straight_limb(upper, lower, hinge, at_mid),
    };
    let from = Quat::from_axes_unnormalized(upper, inward, hinge);
    let to = Quat::from_axes_unnormalized(line, normal.cross(line), normal);
    let upper = turned_back_about_z(to, at_root).compose(from.inverse());

    let solution = Solution { upper, bend, settled: false, tip, distance, segments };
    Ok(if options.mix == Fx::ONE { solution } else { mixed(solution, options.mix, problem.target) })
}

/// A direction, moved to lie at right angles to `axis`, unless it lies along it.
#[inline(never)]
fn squared_up(direction: V3, axis: V3) -> Option<V3> {
    Some(axis.normal(direction, 1 << 44)?.cross(axis))
}

/// The line for a target on the root: the one that the tip is on.
#[cold]
fn idle_line(problem: &Problem, upper: V3) -> V3 {
    let tip = problem.segments[0].to_vec() + problem.segments[1].to_vec();
    V3::from(tip).direction().unwrap_or_else(|| upper.perpendicular())
}

/// The normal of the plane to bend in, and whether a pole or a twist chose it.
#[inline]
fn bend_plane(
    problem: &Problem,
    options: &TwoBone3Options,
    line: V3,
    upper: V3,
    present: Option<V3>,
) -> (V3, bool) {
    let target = problem.target;
    let by_pole = problem.pole.and_then(|pole| {
        pole.normal(target, mul_unsigned(pole.extent() | target.extent(), problem.rounding))
    });
    let mut normal = by_pole.unwrap_or_else(|| {
        let kept = present.and_then(|present| squared_up(present, line));
        kept.or_else(|| upper.normal(line, 1 << 44)).unwrap_or_else(|| line.perpendicular())
    });
    let twisted = options.twist != Angle::ZERO;
    if twisted {
        normal = Quat::about(line, options.twist).turn(normal);
    }
    if options.keep_side && present.is_some_and(|present| present.dot_wide(normal) < 0) {
        normal = -normal;
    }
    (normal, by_pole.is_some() || twisted)
}

/// How far a sum of three zoomed lengths can be from the truth.
const LENGTH_NOISE: i32 = 12;

/// How far from the root the tip can be put when `distance` is asked.
#[inline]
fn span(a: i32, b: i32, distance: i32) -> i32 {
    let (least, most) = ((a - b).abs().max(1), a + b);
    if distance >= most - LENGTH_NOISE {
        most
    } else if distance <= least + LENGTH_NOISE {
        least
    } else {
        distance
    }
}

/// The distance asked, zoomed and eased into `reach`.
#[inline]
fn softened(reach: i32, asked: Floating, zoom: Zoom, soften: Fx) -> i32 {
    if soften == Fx::ZERO {
        return zoomed(asked, zoom);
    }
    ease_into(reach, shift_by(asked.0.into(), zoom.shift - asked.1), soften)
}

/// Past the start of the soft share of `reach`, what is left of it falls as (1 + x/4)⁻⁴: with no
/// kink, and fast enough for the limb to look straight soon after. `reach` is at most 2³⁰.
#[inline(never)]
pub(super) fn ease_into(reach: i32, distance: i64, soften: Fx) -> i32 {
    let soft = mul_unit(reach, soften.0 << 14);
    let beyond = distance - i64::from(reach - soft);
    if beyond <= 0 {
        return distance as i32;
    }
    let share = ratio(soft.into(), i64::from(soft) + (beyond >> 2), 30).min(ONE);
    let square = mul_unit(share, share);
    reach - mul_unit(soft, mul_unit(square, square))
}

/// The tip at `span` along `line`, and its distance from a target that is on the same line.
#[inline(never)]
fn fall_short(line: V3, span: i32, zoom: Zoom, asked: Floating) -> (V3, Fx) {
    let gap = shift_by(asked.0.into(), -asked.1) - shift_by(span.into(), -zoom.shift);
    (zoom.offset_out(line.scaled(span)), Fx(saturate(gap.abs())))
}

/// The tip as it came in, if that is within `slack` of `goal`.
#[inline]
fn present_tip_near(problem: &Problem, goal: V3, slack: u32) -> Option<V3> {
    let [upper, lower] = problem.segments;
    // The sum is the difference of two points, so it fits.
    let tip = upper + lower;
    let near = tip.x.abs_diff(goal.x) <= slack && distance_between(tip, goal).0 as u32 <= slack;
    near.then_some(tip)
}

#[inline(never)]
fn distance_between(a: V3, b: V3) -> Fx {
    Fx::saturating_from_unsigned(V3::from(a.to_vec() - b.to_vec()).length())
}

/// The sine of the angle that moves the end of a zoomed `length` by `slack`.
#[cold]
fn tilt(slack: u32, length: i32, zoom: Zoom) -> u32 {
    ratio(slack.into(), length.into(), 30 + zoom.shift) as u32
}

#[cold]
fn lengths_hold(problem: &Problem, slack: u32) -> bool {
    let holds = |(segment, &given): (&V3, &i32)| {
        given == 0 || segment.length().abs_diff(given as u32) <= slack / 2
    };
    problem.segments.iter().zip(&problem.lengths).all(holds)
}

/// Half the angle between the upper segment and the line to the tip, and half the angle by which
/// the lower segment leaves the upper's line, each as a multiple of (cosine, sine).
#[inline]
fn half_angles(a: i32, b: i32, span: i32) -> (V2, V2) {
    let (x, y, z, perimeter) = (b + span - a, a + span - b, a + b - span, a + b + span);
    let (cos, sin) = (root_of_product(x, y), root_of_product(z, perimeter));
    // The root's tangent is both area : y × perimeter and x × z : area. Their sum is never 0 : 0.
    let area = mul(cos, sin);
    (V2::along([mul(y, perimeter) + area, mul(x, z) + area]), V2::new(cos, sin))
}

#[cfg_attr(not(all(target_arch = "arm", not(target_has_atomic = "32"))), inline(always))]
fn root_of_product(a: i32, b: i32) -> i32 {
    InverseRoot::of(mul(a, b) as u64).map_or(0, InverseRoot::root) as i32
}

/// Half an angle of up to 180°, as (cosine, sine) at a length from 1 to √2.
#[inline]
fn half_angle(cos: i32, sin: i32) -> V2 {
    let (cos, sum) = (cos >> 1, (ONE >> 1) + (sin >> 1));
    V2::new(sum + cos, sum - cos)
}

/// The turn about `axis` that takes one angle to another, given their halves.
#[inline]
fn turn_about(axis: V3, from: V2, to: V2) -> Quat {
    Quat::from_parts(axis.scaled(round_unit(from.cross_wide(to))), to.dot(from))
}

/// The bend of a limb that is straight or folded but for rounding, which is taken out first.
#[inline(never)]
fn bend_straight_limb(upper: V3, lower: V3, hinge: V3, half_bend: V2) -> Quat {
    let (exact, from) = if upper.dot_wide(lower) < 0 {
        (-upper, V2::new(0, ONE))
    } else {
        (upper, V2::new(ONE, 0))
    };
    turn_about(hinge, from, half_bend).compose(Quat::arc(lower, exact))
}

/// A frame after a negative turn about its own z, given half the angle.
#[inline]
fn turned_back_about_z(frame: Quat, half: V2) -> Quat {
    let [x, y, z, w] = frame.to_bits();
    let (xy, zw, quarter_on) = (V2::new(x, y), V2::new(z, w), V2::new(half.y, half.x));
    let back = V2::new(half.x, -half.y);
    Quat::from_bits([xy.dot(back), xy.dot(quarter_on), zw.dot(back), zw.dot(quarter_on)])
}

#[inline(never)]
fn mixed(full: Solution, mix: Fx, target: V3) -> Solution {
    let (upper, bend) = (full.upper.portion(mix), full.bend.portion(mix));
    let tip = full.segments.tip(upper, bend);
    Solution { upper, bend, tip, distance: distance_between(tip, target), ..full }
}
