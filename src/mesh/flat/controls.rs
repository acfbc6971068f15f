//! How a ring's inside is shared among its control bones.

use super::output::scaled;
use crate::error::{ErrorKind, Result, ensure};
use crate::math::kernel::{ONE, mul_unit};
use crate::math::{Angle, Unit};
use crate::mesh::{FULL_WEIGHT, Influence};

/// The most control bones that a ring can have.
pub const RING_MAX_CONTROLS: usize = 256;

/// The controls' angles about the centre: at least one, and no two alike.
#[derive(Clone, Copy)]
pub(super) struct Controls<'a>(&'a [Angle]);

impl<'a> Controls<'a> {
    pub fn new(angles: &'a [Angle]) -> Result<Self> {
        ensure(!angles.is_empty(), ErrorKind::NoControl.of(&c"control_angles"))?;
        ensure(angles.len() <= RING_MAX_CONTROLS, ErrorKind::TooLarge.of(&c"control_angles"))?;
        for (index, &angle) in angles.iter().enumerate() {
            let fresh = angles.iter().take(index).all(|&earlier| arc(earlier, angle) != 0);
            ensure(fresh, ErrorKind::DuplicateControlAngle.at(&c"control", index))?;
        }
        Ok(Self(angles))
    }

    /// The anchor and the two controls whose angles enclose `angle`, which split a Q2.30 `total`.
    pub fn enclosing(self, angle: Angle, total: i32) -> [Influence; 3] {
        let (mut behind, mut ahead) = ((i32::MAX, 0), (i32::MAX, 0));
        for (knot, &control) in (1..u16::MAX).zip(self.0) {
            let back = arc(control, angle);
            behind = behind.min((back, knot));
            ahead = ahead.min((Angle::TURN.0 - back, knot));
        }
        let fraction =
            if self.0.len() == 1 { 0 } else { scaled(ONE, behind.0, behind.0 + ahead.0) };
        let (moving, later) =
            (weight(total), weight(mul_unit(total, Unit(fraction).smoothstep().0)));
        [
            Influence { joint: 0, weight: FULL_WEIGHT - moving },
            Influence { joint: behind.1, weight: moving - later },
            Influence { joint: ahead.1, weight: later },
        ]
    }

    /// Writes the anchor and then every control, with equal parts of a Q2.30 `total`.
    pub fn evenly(self, total: i32, knots: &mut [Influence]) {
        let (moving, count) = (weight(total), self.0.len() as i32);
        let mut given = 0;
        for (knot, slot) in (0..=count).zip(knots) {
            let so_far = scaled(moving.into(), knot, count) as u16;
            let weight = if knot == 0 { FULL_WEIGHT - moving } else { so_far - given };
            (*slot, given) = (Influence { joint: knot as u16, weight }, so_far);
        }
    }

    /// The most influences that [`Self::evenly`] lists.
    pub fn even_len(self, total: i32) -> usize {
        let moving = weight(total);
        usize::from(moving < FULL_WEIGHT) + self.0.len() * usize::from(moving > 0)
    }
}

/// The positive angle from one direction to another, below a full turn.
fn arc(from: Angle, to: Angle) -> i32 {
    Angle(to.0.wrapping_sub(from.0)).wrapped_positive().0
}

fn weight(total: i32) -> u16 {
    mul_unit(FULL_WEIGHT.into(), total) as u16
}
