//! The bare two-bone problem: two lengths and a target to two angles.
//!
//! With segments a and b and the target at distance d, the half-angle form of the law of cosines
//! gives the bend β by tan(β/2) = √((a + b)² − d²) / √(d² − (a − b)²). Both differences are exact
//! in 64 bits, so a nearly straight or nearly folded limb is as precise as any other.

use crate::error::{ErrorKind, Result, ensure};
use crate::ik::{Outcome, Report};
use crate::math::kernel::{
    Products, atan2_inlined, mul, mul_unsigned, quadrant_angle, shrink_pair, sqrt_estimate,
};
use crate::math::work::V2;
use crate::math::{Angle, Fx, Vec2};

/// The pose of a limb in the plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
pub struct TwoBone2Result {
    /// The upper segment's direction from +x, above −180° and up to 180°.
    pub upper: Angle,
    /// The lower segment's angle from the upper: 0° to −180°, or flipped 0° to 180°.
    pub lower: Angle,
    /// Whether the target lies within the limb's reach, and how far outside it if not.
    pub report: Report,
}

/// Bends a limb that is rooted at the origin, with no skeleton: the cheapest solver, for a plotter
/// arm or a leg.
///
/// The upper segment lies at a positive angle from the line to the target, or with `flip` at a
/// negative one. A target too far or too near gives the closest pose.
///
/// ```
/// use sinew::math::{Fx, Vec2};
///
/// let (upper, lower) = (Fx::from_int(225), Fx::from_int(150));
/// let limb = sinew::ik::solve_two_bone2(upper, lower, Vec2::from_ints(225, 150), true)?;
/// assert!(limb.report.reached());
/// assert_eq!([limb.upper, limb.lower].map(|angle| angle.to_degrees().round()), [0, 90]);
/// # Ok::<(), sinew::Error>(())
/// ```
///
/// # Errors
/// `UpperSegmentZero`; `LowerSegmentZero`; `OutOfRange` for a negative length, or a length or
/// coordinate of 16384 or more.
pub fn solve_two_bone2(
    upper_length: Fx,
    lower_length: Fx,
    target: Vec2,
    flip: bool,
) -> Result<TwoBone2Result> {
    let (upper, lower) = (upper_length.0, lower_length.0);
    ensure((upper | lower) >> 30 == 0, ErrorKind::OutOfRange.of(&c"length"))?;
    ensure(upper != 0, ErrorKind::UpperSegmentZero.of(&c"length"))?;
    ensure(lower != 0, ErrorKind::LowerSegmentZero.of(&c"length"))?;
    ensure(target.in_range(), ErrorKind::OutOfRange.of(&c"target"))?;

    let limb = Triangle::solve(upper, lower, target.into(), flip, 0);
    let report = match limb.miss {
        0 => Report::new(Outcome::Reached, Fx::ZERO, 0),
        miss => Report::closed_form(Fx(miss), Fx(upper + lower)),
    };
    Ok(TwoBone2Result { upper: limb.upper.wrapped(), lower: limb.bend, report })
}

/// A limb bent towards a target.
pub(super) struct Triangle {
    /// The upper segment's direction.
    pub upper: Angle,
    /// The lower segment's angle from the upper.
    pub bend: Angle,
    /// How far the target lies outside the ring that the tip can reach.
    pub miss: i32,
}

impl Triangle {
    /// For lengths below 2³⁰ and a target within ±2³⁰, at any one scale. The tip's squared distance
    /// stays at least `ajar` above that of the folded limb.
    #[inline(always)]
    pub fn solve(upper: i32, lower: i32, target: V2, flip: bool, ajar: i64) -> Self {
        let (reach, hole) = (upper + lower, upper - lower);
        let square = mul(target.x, target.x).plus(target.y, target.y);
        let (outer, inner) = (mul(reach, reach), mul(hole, hole));
        let (square, miss) = if square >= outer {
            (outer, target.length() as i32 - reach)
        } else if square < inner + ajar {
            (outer.min(inner + ajar), hole.abs() - target.length() as i32)
        } else {
            (square, 0)
        };

        // Seen from the line that halves the bend, the tip is at (reach cos, hole sin) of β/2.
        // `lead` is the angle from the target's line to the upper segment.
        let sin = sqrt_estimate((outer - square) as u64);
        let cos = sqrt_estimate((square - inner) as u64);
        let (aside, along) = shrink_pair(
            mul_unsigned(hole.unsigned_abs(), sin) as i64,
            mul_unsigned(reach as u32, cos) as i64,
        );
        let (half, lag) = (quadrant_angle(sin, cos), quadrant_angle(aside as u32, along as u32));
        let (lead, bend) = (if hole < 0 { half + lag } else { half - lag }, 2 * half);
        let (lead, bend) = if flip { (-lead, bend) } else { (lead, -bend) };
        Self {
            upper: Angle(atan2_inlined(target.y, target.x) + lead),
            bend: Angle(bend),
            miss: miss.max(0),
        }
    }
}
