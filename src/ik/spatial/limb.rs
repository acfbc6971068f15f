//! The geometry of a two-bone limb, in any space with square axes and the limb's root as origin.
//!
//! The triangle's angles come from half-angle tangents, as in W. Kahan, "Miscalculating Area and
//! Angles of a Needle-like Triangle", which stay precise on a straight or a folded limb.

use super::TwoBone3Options;
use crate::error::{ErrorKind, Result, ensure};
use crate::math::kernel::{
    InverseRoot, ONE, Products, mul, mul_unit, mul_unsigned, ratio, round_unit, saturate, shift_by,
    sqrt_estimate,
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

impl Problem {
    #[inline]
    pub fn check(&self) -> Result<()> {
        ensure(self.segments[0] != V3::ZERO, ErrorKind::UpperSegmentZero.of(&c"limb"))?;
        ensure(self.segments[1] != V3::ZERO, ErrorKind::LowerSegmentZero.of(&c"limb"))
    }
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
}

/// The segments' directions as they came in, and their zoomed lengths, each under 2²⁸.
#[derive(Clone, Copy)]
pub(super) struct Segments {
    pub directions: [V3; 2],
    pub lengths: [i32; 2],
    pub zoom: Zoom,
}

impl Segments {
    inline_only_on_64_bit!(
        pub fn measure(problem: &Problem) -> Self {
            Self::of([polar(&problem.segments[0]), polar(&problem.segments[1])], &problem.lengths)
        }
    );

    /// From each segment's direction and length, and any `lengths` to use for those.
    #[inline(always)]
    pub fn of([upper, lower]: [(V3, Floating); 2], lengths: &[i32; 2]) -> Self {
        let given = |length: i32, measured| match length {
            0 => measured,
            _ => {
                let doublings = Zoom::fitting(length as u32, 31).shift;
                ((length as u32) << doublings, doublings)
            }
        };
        let (a, b) = (given(lengths[0], upper.1), given(lengths[1], lower.1));
        let zoom = Zoom { shift: a.1.min(b.1) - 3 };
        Self { directions: [upper.0, lower.0], lengths: [zoomed(a, zoom), zoomed(b, zoom)], zoom }
    }

    /// The length of the straight limb, saturated.
    #[inline]
    pub fn reach(&self) -> Fx {
        Fx(self.zoom.length_out(self.lengths[0] + self.lengths[1]))
    }

    /// How far `rounding` and the limb's own precision can move a joint.
    #[inline]
    pub fn slack(&self, rounding: u32) -> u32 {
        rounding + (self.reach().0 as u32 >> 17)
    }

    /// Where the tip goes for a target that lies `asked` along `line`: its zoomed distance from the
    /// root, its place, and its distance from the target.
    #[inline(always)]
    pub fn goal(
        &self,
        target: V3,
        line: impl FnOnce() -> V3,
        asked: Floating,
        soften: Fx,
    ) -> (i32, V3, Fx) {
        let Self { lengths: [a, b], zoom, .. } = *self;
        let span = span(a, b, softened(a + b, asked, zoom, soften));
        if (span - zoomed(asked, zoom)).abs() <= LENGTH_NOISE {
            return (span, target, Fx::ZERO);
        }
        let (tip, distance) = fall_short(line(), span, zoom, asked);
        (span, tip, distance)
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

inline_on_64_bit!(
    /// The direction and the length of a vector; zero has zero for both.
    fn polar(vector: &V3) -> (V3, Floating) {
        InverseRoot::of(vector.length_squared()).map_or((V3::ZERO, (0, 31)), |inverse| {
            (vector.map(|component| inverse.normalize(component)), inverse.floating_root())
        })
    }
);

/// A length in the zoom, at least 1. One that does not fit comes out as 2²⁹ or more.
#[inline]
fn zoomed((mantissa, doublings): Floating, zoom: Zoom) -> i32 {
    ((mantissa >> (doublings - zoom.shift).clamp(1, 31)) as i32).max(1)
}

/// Solves a checked limb. `hinge` is asked only about a straight one.
#[inline(always)]
pub(super) fn solve(
    problem: &Problem,
    segments: &Segments,
    options: &TwoBone3Options,
    hinge: &dyn Fn() -> Option<V3>,
) -> Solution {
    let (mut line, asked) = polar(&problem.target);
    if asked.0 == 0 {
        line = idle_line(problem, segments.directions[0]);
    }
    let planes = Planes::choose(problem, segments, options, &line, hinge);

    let (span, tip, distance) = segments.goal(problem.target, || line, asked, options.soften);
    let (upper, bend) = (Quat::IDENTITY, Quat::IDENTITY);
    let mut solution = Solution { upper, bend, settled: false, tip, distance };

    // The sum is the difference of two points, so it fits.
    let present = problem.segments[0] + problem.segments[1];
    let drift = segments.slack(problem.drift);
    if present.x.abs_diff(tip.x) <= drift
        && distance_between(present, tip).0 as u32 <= drift
        && planes.agree(segments)
        && lengths_hold(problem, planes.slack)
    {
        (solution.settled, solution.tip) = (true, present);
        solution.distance = distance_between(present, problem.target);
    } else {
        let (at_root, at_mid) = half_angles(segments.lengths, span);
        let inward = planes.hinge.cross(segments.directions[0]);
        solution.bend = if planes.bent {
            bend_about(&planes.hinge, &inward, segments, at_mid)
        } else {
            bend_straight_limb(&planes.hinge, segments, at_mid)
        };
        solution.upper = swing(&segments.directions[0], &inward, &planes, &line, at_root);
        if options.mix != Fx::ONE {
            solution.mix(segments, options.mix, &problem.target);
        }
    }
    solution
}

impl Solution {
    /// Keeps a share of each turn.
    #[inline(never)]
    fn mix(&mut self, segments: &Segments, share: Fx, target: &V3) {
        (self.upper, self.bend) = (self.upper.portion(share), self.bend.portion(share));
        self.tip = segments.tip(self.upper, self.bend);
        self.distance = distance_between(self.tip, *target);
    }
}

/// The plane in which a limb bends now, and the one in which it should.
struct Planes {
    hinge: V3,
    normal: V3,
    /// Whether the limb is bent by more than rounding, which is `slack`.
    bent: bool,
    slack: u32,
    /// Whether a pole or a twist chose the normal.
    steered: bool,
}

impl Planes {
    inline_only_on_64_bit!(
        fn choose(
            problem: &Problem,
            segments: &Segments,
            options: &TwoBone3Options,
            line: &V3,
            hinge: &dyn Fn() -> Option<V3>,
        ) -> Self {
            let (upper, target) = (segments.directions[0], problem.target);
            let (reach, slack) = (segments.reach().0 as u32, segments.slack(problem.rounding));
            let bent = problem.segments[0].normal(problem.segments[1], mul_unsigned(slack, reach));
            let present = bent.or_else(|| squared_up(hinge()?, upper));

            let by_pole = match problem.pole {
                Some(pole) => pole.normal(
                    target,
                    mul_unsigned(pole.extent() | target.extent(), problem.rounding),
                ),
                None => None,
            };
            let mut normal = by_pole.unwrap_or_else(|| kept_plane(present, upper, *line));
            let twisted = options.twist != Angle::ZERO;
            if twisted {
                twist(&mut normal, line, options.twist);
            }
            if options.keep_side && present.is_some_and(|present| present.dot_wide(normal) < 0) {
                normal = -normal;
            }
            let hinge = present
                .or_else(|| squared_up(normal, upper))
                .unwrap_or_else(|| upper.perpendicular());
            Self {
                hinge,
                normal,
                bent: bent.is_some(),
                slack,
                steered: by_pole.is_some() || twisted,
            }
        }
    );

    /// Whether the limb lies in the plane that is asked, but for rounding.
    #[inline]
    fn agree(&self, segments: &Segments) -> bool {
        let Segments { directions: [upper, _], lengths: [a, _], zoom } = *segments;
        if !self.steered {
            return true;
        }
        let cos = self.hinge.dot(self.normal);
        if self.bent {
            cos > 0 && upper.dot(self.normal).unsigned_abs() <= tilt(self.slack, a, zoom)
        } else {
            cos > ONE - (1 << 8)
        }
    }
}

#[inline(never)]
fn twist(normal: &mut V3, line: &V3, angle: Angle) {
    *normal = Quat::about(*line, angle).turn(*normal);
}

/// The normal of the plane through `line` that is nearest to the present one.
#[inline(always)]
fn kept_plane(present: Option<V3>, upper: V3, line: V3) -> V3 {
    let kept = present.and_then(|present| squared_up(present, line));
    kept.or_else(|| upper.normal(line, 1 << 44)).unwrap_or_else(|| line.perpendicular())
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
#[cold]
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
#[cold]
#[inline(never)]
fn fall_short(line: V3, span: i32, zoom: Zoom, asked: Floating) -> (V3, Fx) {
    let gap = shift_by(asked.0.into(), -asked.1) - shift_by(span.into(), -zoom.shift);
    (zoom.offset_out(line.scaled(span)), Fx(saturate(gap.abs())))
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

inline_only_on_64_bit!(
    /// Half the angle between the upper segment and the line to the tip, and half the angle by which
    /// the lower segment leaves the upper's line, each as a multiple of (cosine, sine).
    fn half_angles(lengths: [i32; 2], span: i32) -> (V2, V2) {
        let triangle = Triangle::new(lengths, span);
        let [cos, sin] = triangle.half_bend_squares();
        let half_bend = V2::new(sqrt_estimate(cos as u64) as i32, sqrt_estimate(sin as u64) as i32);
        (triangle.half_lift(half_bend), half_bend)
    }
);

/// The limb's triangle, as what each side lacks of the other two, and their sum.
pub(super) struct Triangle([i32; 4]);

impl Triangle {
    #[inline(always)]
    pub fn new([a, b]: [i32; 2], span: i32) -> Self {
        Self([b + span - a, a + span - b, a + b - span, a + b + span])
    }

    /// The squares of (cosine, sine) of half the bend, at one scale and below 2⁶⁰.
    #[inline(always)]
    pub fn half_bend_squares(&self) -> [i64; 2] {
        let [x, y, z, perimeter] = self.0;
        [mul(x, y), mul(z, perimeter)]
    }

    /// Half the angle at the root, from the roots of those squares.
    #[inline(always)]
    pub fn half_lift(&self, half_bend: V2) -> V2 {
        let ([x, y, z, perimeter], area) = (self.0, mul(half_bend.x, half_bend.y));
        // Its tangent is both area : y × perimeter and x × z : area. Their sum is never 0 : 0.
        V2::along([area.plus(y, perimeter), area.plus(x, z)])
    }
}

/// Half an angle of up to 180°, as (cosine, sine) at a length from 1 to √2.
#[inline]
pub(super) fn half_angle(cos: i32, sin: i32) -> V2 {
    let (cos, sum) = (cos >> 1, (ONE >> 1) + (sin >> 1));
    V2::new(sum + cos, sum - cos)
}

inline_on_64_bit!(
    /// The turn about `axis` that takes one angle to another, given their halves.
    fn turn_about(axis: V3, from: V2, to: V2) -> Quat {
        let half = angle_between(from, to);
        Quat::from_parts(axis.scaled(half.y), half.x)
    }
);

/// The difference of two angles, each as a multiple of (cosine, sine).
#[inline(always)]
pub(super) fn angle_between(from: V2, to: V2) -> V2 {
    V2::new(to.dot(from), round_unit(from.cross_wide(to)))
}

inline_only_on_64_bit!(
    /// The turn of the lower segment to the bend that is asked. `inward` is the side that it lies on.
    fn bend_about(hinge: &V3, inward: &V3, segments: &Segments, half_bend: V2) -> Quat {
        let [upper, lower] = &segments.directions;
        turn_about(*hinge, half_angle(lower.dot(*upper), lower.dot(*inward)), half_bend)
    }
);

/// The same for a limb that is straight or folded but for rounding, which is taken out first.
#[inline(never)]
fn bend_straight_limb(hinge: &V3, segments: &Segments, half_bend: V2) -> Quat {
    let [upper, lower] = segments.directions;
    let (exact, from) = if upper.dot_wide(lower) < 0 {
        (-upper, V2::new(0, ONE))
    } else {
        (upper, V2::new(ONE, 0))
    };
    turn_about(*hinge, from, half_bend).compose(Quat::arc(lower, exact))
}

inline_only_on_64_bit!(
    /// The turn that brings the upper segment into the new plane, at twice `half` short of `line`.
    fn swing(upper: &V3, inward: &V3, planes: &Planes, line: &V3, half: V2) -> Quat {
        let from = Quat::from_axes_unnormalized(*upper, *inward, planes.hinge);
        let to = Quat::from_axes_unnormalized(*line, planes.normal.cross(*line), planes.normal);
        to.compose(Quat::from_bits([0, 0, -half.y, half.x])).compose(from.conjugate())
    }
);
