//! What rotating a bone does in the world, and writing the result back.

use super::ellipse::{Ellipse, fit_together};
use crate::error::{ErrorKind, Result, ensure};
use crate::math::kernel::{mul, ratio};
use crate::math::work::V2;
use crate::math::{Angle, Fx};
use crate::skeleton::{Fine, Frame2, Inheritance};

/// A quarter turn in a bone's parent's space, as the world sees it: the Q8.24 matrix with rows
/// (a, b) and (c, −a). A mirror reverses it, and a non-uniform scale skews it.
#[derive(Clone, Copy, Default)]
pub(super) struct QuarterTurn(pub [i32; 3]);

impl QuarterTurn {
    const ONE: i32 = 1 << 24;

    /// For a child of `parent`. `None` if that frame is flat.
    pub fn within(parent: &Frame2, inheritance: Inheritance) -> Option<Self> {
        let determinant = if inheritance == Inheritance::Matrix { parent.determinant() } else { 1 };
        if parent.round || determinant == 0 {
            let one = Self::ONE * determinant.signum() as i32;
            return (one != 0).then_some(Self([0, -one, one]));
        }
        let [x, y] = parent.axes;
        let over = |a: i64, b: i64| ratio(a / 2 + b / 2, determinant, 25);
        Some(Self([
            over(mul(x.x, x.y), mul(y.x, y.y)),
            over(-mul(x.x, x.x), -mul(y.x, y.x)),
            over(mul(x.y, x.y), mul(y.y, y.y)),
        ]))
    }

    /// The local angle that rotates a bone by `world`, unless rotating it sweeps an ellipse.
    pub fn local(self, world: Angle) -> Option<Angle> {
        match self.0 {
            [0, b, c] if b == -Self::ONE && c == Self::ONE => Some(world),
            [0, b, c] if b == Self::ONE && c == -Self::ONE => Some(-world),
            _ => None,
        }
    }

    /// How a point at `lever` from the bone's pivot can be swung towards `target` from that pivot.
    pub fn swing(self, lever: Fine, target: Fine) -> Swing {
        let ([start, target], coarse) = fit_together([[lever.x, lever.y], [target.x, target.y]]);
        let [a, b, c] = self.0;
        let side = [mul(a, start.x) + mul(b, start.y), mul(c, start.x) - mul(a, start.y)];
        let wide = |vector: V2| vector.to_array().map(i64::from);
        let ([start, side, target], finer) =
            fit_together([wide(start), side.map(|wide| wide >> 24), wide(target)]);
        Swing { path: Ellipse { start, side }, target, shift: coarse + finer }
    }
}

/// A point's path as its bone rotates, and a target, both from the pivot.
pub(super) struct Swing {
    path: Ellipse,
    target: V2,
    /// The bits that were dropped to make them fit.
    shift: u32,
}

impl Swing {
    /// The rotation that brings the point nearest the target.
    pub fn best(&self) -> Angle {
        self.path.nearest(self.target)
    }

    /// How far a rotation moves the point, if that leaves it no farther from the target.
    pub fn gain(&self, turn: Angle) -> Option<Fine> {
        let (before, after) = (self.path.start, self.path.at(turn));
        let miss = |point: V2| (self.target - point).length_squared();
        let moved = after - before;
        // Past this the path leaves the world a thousand times over, and sums could overflow.
        (self.shift < 28 && miss(after) <= miss(before)).then(|| Fine {
            x: i64::from(moved.x) << self.shift,
            y: i64::from(moved.y) << self.shift,
        })
    }
}

/// `rotation` changed by `change`. It runs on past 180°, and goes back by whole turns only when it
/// nears the end of `Angle`'s range.
pub(super) fn advance(rotation: Angle, change: Angle) -> Angle {
    let near_the_end = rotation.abs().0 > 120 * Angle::TURN.0;
    (if near_the_end && change != Angle::ZERO { rotation.wrapped() } else { rotation }) + change
}

pub(super) fn check_mix(mix: Fx) -> Result<()> {
    ensure(mix.is_fraction(), ErrorKind::InvalidOption.of(&c"mix"))
}
