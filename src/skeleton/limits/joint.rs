//! The limits of a hinge, a slide or a ball, in whichever table holds them.

use super::range::{between, middle, nearest_angle};
use super::swing_twist::SwingTwist;
use crate::math::kernel::ONE;
use crate::math::work::V3;
use crate::math::{Angle, Dir3};
use crate::skeleton::JointValue;

/// A hinge with no limits is moved back by whole turns once it has passed this angle.
const MOST_WINDING: u32 = 100 * Angle::TURN.0 as u32;

/// A row of a chain or of an articulation.
pub(crate) trait Limits {
    /// How far rounding can carry a ball past a limit that it was set to.
    const BALL_ROUNDING: i32 = 2;

    /// The axis, of any length but 0.
    fn axis(&self) -> Dir3;
    /// The least and the greatest angle, travel or twist.
    fn range(&self) -> (i32, i32);
    /// How far a ball may swing.
    fn cone(&self) -> i32;

    inline_except_on_m0!(
        fn unit_axis(&self) -> V3 {
            let axis = V3::from(self.axis());
            if main_axis(axis).is_some() { axis } else { axis.direction().unwrap_or(axis) }
        }
    );

    #[inline(always)]
    fn middle(&self) -> i32 {
        middle(self.range().0, self.range().1)
    }

    /// The nearest legal value of a hinge or a slide. A hinge with less than a turn of range goes
    /// by direction.
    #[inline]
    fn nearest_value(&self, value: i32, is_hinge: bool) -> i32 {
        let (min, max) = self.range();
        if (min..=max).contains(&value) && value.unsigned_abs() <= MOST_WINDING {
            return value;
        }
        let width = max.abs_diff(min);
        let by_direction = width == u32::MAX || (is_hinge && width < Angle::TURN.0 as u32);
        if by_direction { nearest_angle(value, min, max) } else { between(value, min, max) }
    }

    /// A ball's swing and twist, for values that are none of them past a turn.
    #[inline(never)]
    fn swing_twist(&self, values: &[JointValue]) -> SwingTwist {
        SwingTwist::from_values(values, self.unit_axis())
    }

    /// Writes a ball with no swing, in the middle of its twist.
    #[inline]
    fn center_ball(&self, values: &mut [JointValue]) {
        let (axis, twist) = (self.unit_axis(), self.middle());
        SwingTwist { axis, swing_axis: V3::ZERO, swing: 0, twist }.write(values);
    }

    /// Brings a ball within its limits. Values within `slack` of legal keep their bits, so that a
    /// pose fed back does not creep.
    #[inline(never)]
    fn hold_ball(&self, values: &mut [JointValue], slack: i32) {
        for value in values.iter_mut() {
            value.0 = between(value.0, -Angle::TURN.0, Angle::TURN.0);
        }
        let ball = self.swing_twist(values);
        let swing = ball.swing.min(self.cone());
        let twist = between(ball.twist, self.range().0, self.range().1);
        if ball.swing - swing > slack || (ball.twist - twist).abs() > slack {
            SwingTwist { swing, twist, ..ball }.write(values);
        }
    }
}

inline_except_on_m0!(
    /// For ±x, ±y or ±z: which of the three it is, and whether it is the negative one.
    pub(crate) fn main_axis(axis: V3) -> Option<(usize, bool)> {
        let (index, bits) = match axis.to_array() {
            [bits, 0, 0] => (0, bits),
            [0, bits, 0] => (1, bits),
            [0, 0, bits] => (2, bits),
            _ => return None,
        };
        (bits.unsigned_abs() == ONE as u32).then_some((index, bits < 0))
    }
);
