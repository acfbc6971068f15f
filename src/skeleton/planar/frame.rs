//! A bone's place in the world, and the one step from a parent's to its child's.

use core::ops::{Add, Sub};

use super::Inheritance;
use crate::math::kernel::{fit, mul, round_shift, saturate, shrink};
use crate::math::work::V2;
use crate::math::{Affine2, Angle, Fx, Transform2, Vec2};

/// 1 in Q8.24.
const ONE: i32 = 1 << 24;

/// A point or an offset with 32 fraction bits, so that rounding does not gather down a chain.
/// Frames keep their points below 2⁵⁶, which leaves room for sums of a few.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Fine {
    pub x: i64,
    pub y: i64,
}

impl Fine {
    /// The fraction bits that a `Fine` has beyond an `Fx`.
    pub const EXTRA_BITS: u32 = 16;

    /// The nearest point, if it is in range.
    pub fn to_vec(self) -> Option<Vec2> {
        Vec2::in_range_from_wide([self.x, self.y].map(|fine| round_shift(fine, Self::EXTRA_BITS)))
    }

    /// The length, to 27 bits.
    pub fn length(self) -> i64 {
        let ([x, y], shift) = shrink([self.x, self.y]);
        i64::from(V2::new(x, y).length()) << shift
    }

    pub fn angle(self) -> Angle {
        V2::along([self.x, self.y]).angle()
    }

    /// A fine length in `Fx`, saturated.
    pub fn rounded(length: i64) -> Fx {
        Fx(saturate(round_shift(length, Self::EXTRA_BITS)))
    }
}

impl From<Vec2> for Fine {
    fn from(Vec2 { x, y }: Vec2) -> Self {
        Self { x: i64::from(x.0) << Self::EXTRA_BITS, y: i64::from(y.0) << Self::EXTRA_BITS }
    }
}

impl Add for Fine {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Fine {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

/// A space, as the world sees it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame2 {
    pub origin: Fine,
    /// The images of +x and +y, in Q8.24.
    pub axes: [V2; 2],
    /// The sum of the rotations. Only inheritance by components keeps it.
    pub rotation: Angle,
    /// The product of the scales, in Q8.24. Only inheritance by components keeps it.
    pub scale: V2,
    /// Whether a child that rotates in this space sweeps a circle in the world, and not an ellipse.
    pub round: bool,
}

impl Frame2 {
    pub const WORLD: Self = Self {
        origin: Fine { x: 0, y: 0 },
        axes: [V2::new(ONE, 0), V2::new(0, ONE)],
        rotation: Angle::ZERO,
        scale: V2::new(ONE, ONE),
        round: true,
    };

    /// As much of a frame as matrix inheritance needs to go on from.
    pub fn of_matrix(matrix: &Affine2) -> Self {
        let [[a, b, _], [c, d, _]] = matrix.rows;
        let axes = [V2::new(a, c), V2::new(b, d)];
        Self { origin: matrix.translation().into(), axes, round: false, ..Self::WORLD }
    }

    /// The matrix, if the origin is in range.
    pub fn to_matrix(self) -> Option<Affine2> {
        let ([x, y], origin) = (self.axes, self.origin.to_vec()?);
        Some(Affine2 { rows: [[x.x, y.x, origin.x.0], [x.y, y.y, origin.y.0]] })
    }

    /// The exact image of a vector whose components lie within ±2³⁰, with 24 more fraction bits.
    #[inline(never)]
    pub fn image(&self, vector: V2) -> [i64; 2] {
        let [x, y] = self.axes;
        [V2::new(x.x, y.x).dot_wide(vector), V2::new(x.y, y.y).dot_wide(vector)]
    }

    /// What a local offset becomes in the world, if it is in range.
    pub fn offset(&self, local: Vec2) -> Option<Fine> {
        local.in_range().then(|| {
            let [x, y] = self.image(local.into());
            Fine { x: x >> 8, y: y >> 8 }
        })
    }

    /// Where a local point lies in the world.
    pub fn point(&self, local: Vec2) -> Option<Fine> {
        let point = self.origin + self.offset(local)?;
        let bounded = |value: i64| matches!(value >> 56, -1 | 0);
        (bounded(point.x) && bounded(point.y)).then_some(point)
    }

    /// The determinant of the axes, in Q16.48.
    pub fn determinant(&self) -> i64 {
        self.axes[0].cross_wide(self.axes[1])
    }

    /// Becomes the frame of a child. `None` if a number leaves its range, which spoils this frame.
    #[inline(never)]
    pub fn descend(&mut self, local: &Transform2, inheritance: Inheritance) -> Option<()> {
        let Vec2 { x: Fx(scale_x), y: Fx(scale_y) } = local.scale;
        if (scale_x.unsigned_abs() | scale_y.unsigned_abs()) >= 128 << 16 {
            return None;
        }
        self.origin = self.point(local.position)?;
        let mut rotation = local.rotation;
        if inheritance == Inheritance::Matrix {
            self.round &= scale_x.abs() == scale_y.abs();
            self.scale = V2::new(scale_x << 8, scale_y << 8);
        } else {
            rotation = Angle(rotation.0.wrapping_add(self.rotation.0));
            self.scale =
                V2::new(times(self.scale.x, scale_x << 8)?, times(self.scale.y, scale_y << 8)?);
            (self.rotation, self.axes) = (rotation, Self::WORLD.axes);
        }
        let (sin, cos) = rotation.sin_cos();
        self.axes = [
            self.axis(V2::new(cos.0, sin.0), self.scale.x)?,
            self.axis(V2::new(-sin.0, cos.0), self.scale.y)?,
        ];
        Some(())
    }

    /// The image of a direction, times a Q8.24 scale.
    #[inline(never)]
    fn axis(&self, direction: V2, scale: i32) -> Option<V2> {
        let [x, y] = self.image(direction);
        let scaled = |wide| times(fit(round_shift(wide, 30))?, scale);
        Some(V2::new(scaled(x)?, scaled(y)?))
    }
}

/// The product with a Q8.24 factor, if it fits.
fn times(value: i32, factor: i32) -> Option<i32> {
    if factor == ONE { Some(value) } else { fit(round_shift(mul(value, factor), 24)) }
}
