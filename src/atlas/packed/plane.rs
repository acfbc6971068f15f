//! Boxes and rotations in the plane of a chart.

use super::table::record;
use crate::math::kernel::mul_units;
use crate::math::work::V2;

record! {
    /// A closed box.
    pub(super) struct Bounds {
        low: V2,
        high: V2,
    }
}

impl Bounds {
    pub const EMPTY: Self =
        Self { low: V2::new(i32::MAX, i32::MAX), high: V2::new(i32::MIN, i32::MIN) };

    #[inline]
    pub fn of(points: impl IntoIterator<Item = V2>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, at| bounds.union(Self { low: at, high: at }))
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self {
            low: V2::new(self.low.x.min(other.low.x), self.low.y.min(other.low.y)),
            high: V2::new(self.high.x.max(other.high.x), self.high.y.max(other.high.y)),
        }
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        (self.low.x <= other.high.x)
            & (other.low.x <= self.high.x)
            & (self.low.y <= other.high.y)
            & (other.low.y <= self.high.y)
    }

    /// The width and the height, which are 0 for an empty box.
    pub fn size(self) -> V2 {
        let side = |low: i32, high: i32| high.saturating_sub(low).max(0);
        V2::new(side(self.low.x, self.high.x), side(self.low.y, self.high.y))
    }
}

/// A point rotated about the origin by the angle of a Q2.30 direction.
#[inline]
pub(super) fn rotated(point: V2, by: V2) -> V2 {
    V2::new(mul_units(point.x, by.x, -point.y, by.y), mul_units(point.x, by.y, point.y, by.x))
}

/// The two ends of a triangle's edge. Edge i starts at corner i.
#[inline]
pub(super) fn ends<T: Copy>([a, b, c]: [T; 3], edge: u32) -> [T; 2] {
    match edge {
        0 => [a, b],
        1 => [b, c],
        _ => [c, a],
    }
}
