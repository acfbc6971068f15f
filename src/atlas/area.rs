//! Areas of triangles, in a unit that gives a part of any size the same precision.

use crate::math::Vec3;
use crate::math::kernel::{ONE, Reciprocal, shrink};
use crate::math::work::{BlockExponent, V3};

/// Coordinates about the middle of a box, whose longest side becomes just under 2²⁸.
#[derive(Clone, Copy)]
pub(super) struct Closeup {
    pub middle: V3,
    pub unit: BlockExponent,
}

/// A triangle in a [`Closeup`].
pub(super) struct Facet {
    pub corners: [V3; 3],
    /// Zero for a triangle with no area.
    pub normal: V3,
    /// Twice the area in units of 2²⁴, and so below 2³⁴.
    pub area: u64,
}

impl Closeup {
    pub const BITS: u32 = 28;

    pub fn of((low, high): (Vec3, Vec3)) -> Self {
        let size = V3::from(high) - V3::from(low);
        let extent = size.x.max(size.y).max(size.z).unsigned_abs();
        let middle = V3::from(low) + size.map(|side| side / 2);
        Self { middle, unit: BlockExponent::fitting(extent, Self::BITS) }
    }

    /// A triangle that lies in the box.
    #[inline(never)]
    pub fn facet(&self, corners: [Vec3; 3]) -> Facet {
        let corners @ [a, b, c] = corners.map(|at| self.unit.offset_in(V3::from(at) - self.middle));
        let ([x, y, z], shift) = shrink((b - a).cross_wide(c - a));
        let (normal, length) = V3::new(x, y, z).split().unwrap_or_default();
        Facet { corners, normal, area: (u64::from(length) << shift) >> 24 }
    }
}

/// A sum of areas, prepared for taking fractions of it.
#[derive(Clone, Copy)]
pub(super) struct Total(Option<Reciprocal>);

impl Total {
    pub fn of(sum: u64) -> Self {
        Self(Reciprocal::of(sum))
    }

    /// The fraction of a part in Q2.30, from 0 to 1.
    pub fn fraction(self, part: u64) -> i32 {
        self.0.map_or(0, |whole| whole.times_wide(part as i64, 30).clamp(0, ONE.into()) as i32)
    }
}
