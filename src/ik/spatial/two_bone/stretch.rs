//! The bend of a limb under a non-uniform scale, where the tip runs on an ellipse.

use super::segments::{Problem, ease_into};
use crate::ik::spatial::joint_space::Inverse;
use crate::math::kernel::{ONE, Reciprocal, atan2};
use crate::math::work::V3;
use crate::math::{Affine3, Angle, Fx, Quat, Vec3};

/// The shift from a limb's reach to the error in its span that is left alone.
const SPAN_PRECISION_BITS: u32 = 18;
/// The bisections that narrow half a turn to the least significant bit of an angle.
const BISECTIONS: u32 = Angle::FRACTION_BITS - 1;

/// A lower segment that rotates in a stretched space, so that its tip runs on an ellipse.
pub(super) struct Stretch {
    /// The lower segment when the limb is straight, and when it is bent by a quarter turn.
    radii: [V3; 2],
    /// The normal of the ellipse's plane.
    pub normal: V3,
    /// The axis of the bend and its present angle, in the space of the mid joint's parent.
    axis: V3,
    angle: Angle,
}

impl Stretch {
    #[inline(never)]
    pub fn of(problem: &Problem, carrier: &Affine3, hinge: Option<V3>) -> Option<Self> {
        let [upper, lower] = problem.segments;
        let noise = u64::from(problem.rounding) * u64::from(upper.length() + lower.length());
        let towards = problem.pole.unwrap_or(problem.target);
        let normal = (upper.normal(lower, noise).or(hinge))
            .or_else(|| towards.normal(upper, noise))
            .unwrap_or_else(|| upper.perpendicular());

        let inverse = Inverse::of(carrier)?;
        let own = |offset| inverse.offsets([offset], 0).0[0].direction();
        let (straight, present) = (own(upper)?, own(lower)?);
        let axis = straight.normal(own(normal.cross(upper))?, 0)?;
        let sideways = axis.cross(straight);
        let angle = Angle(atan2(present.dot(sideways), present.dot(straight)));

        // The carrier's images of directions, scaled so that `present` gives the lower segment.
        let image =
            |own: V3| V3::from(carrier.transform_vector(own.map(|bits| bits >> 8).to_vec()));
        let gain = Reciprocal::of(image(present).length().into())?;
        let radius = |own| {
            let wide = image(own)
                .to_array()
                .map(|bits| gain.times_wide(i64::from(bits) * i64::from(lower.length()), 0));
            Vec3::in_range_from_wide(wide.map(|bits| bits.saturating_mul(2)))
                .map(|twice| V3::from(twice).map(|bits| bits >> 1))
        };
        Some(Self { radii: [radius(straight)?, radius(sideways)?], normal, axis, angle })
    }

    /// The distance from the root to the tip at a bend.
    fn span(&self, upper: V3, angle: Angle) -> u32 {
        let (sin, cos) = angle.sin_cos();
        (upper + self.radii[0].scaled(cos.0) + self.radii[1].scaled(sin.0)).length()
    }

    /// The rotation that puts the tip as far from the root as the target, if it is not there already.
    #[inline(never)]
    pub fn bend(&self, problem: &Problem, soften: Fx) -> Option<Quat> {
        let span = |angle| self.span(problem.segments[0], angle);
        let (longest, shortest) = (self.extreme(&span, true), self.extreme(&span, false));
        let reach = span(longest).min(ONE as u32) as i32;
        let goal =
            (ease_into(reach, problem.target.length().into(), soften) as u32).max(span(shortest));
        if span(self.angle).abs_diff(goal)
            <= problem.rounding / 2 + (reach as u32 >> SPAN_PRECISION_BITS)
        {
            return None;
        }
        let (mut long, mut short) = (longest, shortest);
        for _ in 0..BISECTIONS {
            let middle = Angle((long.0 + short.0) >> 1);
            *(if span(middle) > goal { &mut long } else { &mut short }) = middle;
        }
        Some(Quat::about(self.axis, long - self.angle))
    }

    /// The bend from 0° to 180° with the longest or the shortest span, by ever finer steps.
    fn extreme(&self, span: &dyn Fn(Angle) -> u32, longest: bool) -> Angle {
        let score = |angle: &i32| if longest { !span(Angle(*angle)) } else { span(Angle(*angle)) };
        let half_turn = Angle::HALF_TURN.0;
        let mut best =
            (0..=8).map(|eighth| eighth * (half_turn >> 3)).min_by_key(score).unwrap_or(0);
        for step in (4..20).rev().map(|bits| 1 << bits) {
            let around = [best, (best - step).max(0), (best + step).min(half_turn)];
            best = around.into_iter().min_by_key(score).unwrap_or(best);
        }
        Angle(best)
    }
}
