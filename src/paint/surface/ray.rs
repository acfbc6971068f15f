//! A ray against boxes and triangles.
//!
//! Corners are projected along the ray and tested with exact edge functions, so no ray slips
//! between two triangles that fraction an edge (Woop, Benthin and Wald, 2013).

use crate::math::Vec3;
use crate::math::kernel::{ONE, mul};
use crate::math::work::{BlockExponent, V2, V3};
use crate::mesh::bvh::index::Bounds;
use crate::mesh::bvh::nearest::{Barycentric, barycentric_of, mix};

/// A ray. Distances along it are LSBs of `Fx` with 30 more fraction bits.
pub(super) struct Ray {
    origin: V3,
    direction: V3,
    /// Two directions square to it and to each other; the first crossed with the second is the ray's.
    across: [V3; 2],
    /// The right shift that brings an exact projection of the scene within 30 bits.
    shift: u32,
    /// What a box grows by, to cover the rounding of projections.
    margin: i32,
}

impl Ray {
    /// A ray from a point in range, along a direction of length 1, into `scene`.
    pub fn new(origin: V3, direction: V3, scene: Bounds) -> Self {
        let offsets = [scene.low - origin, scene.high - origin].map(V3::to_array);
        let extent =
            offsets.as_flattened().iter().fold(0, |bits, offset| bits | offset.unsigned_abs());
        let first = direction.perpendicular();
        Self {
            origin,
            direction,
            across: [first, direction.cross(first)],
            shift: (30 - BlockExponent::fitting(extent, 29).shift) as u32,
            margin: 2 + (extent >> 24) as i32,
        }
    }

    /// A distance before which the ray does not meet a box, or `u64::MAX` if it never does. It tests
    /// for a separating axis, which needs no division.
    #[inline]
    pub fn reaches(&self, bounds: &Bounds) -> u64 {
        let center = (bounds.low + bounds.high).map(|twice| twice >> 1) - self.origin;
        let half = (bounds.high - bounds.low).map(|size| (size >> 1) + self.margin);
        let size = self.direction.map(i32::abs);
        let allowed = [
            mul(half.y, size.z) + mul(half.z, size.y),
            mul(half.z, size.x) + mul(half.x, size.z),
            mul(half.x, size.y) + mul(half.y, size.x),
        ];
        let passes = center
            .cross_wide(self.direction)
            .iter()
            .zip(allowed)
            .any(|(miss, allowed)| miss.abs() > allowed);
        let (along, depth) = (center.dot_wide(self.direction), half.dot_wide(size));
        if passes || along + depth < 0 { u64::MAX } else { (along - depth).max(0) as u64 }
    }

    /// Where the ray meets a triangle, and how far along.
    #[inline]
    pub fn meets(&self, corners: [Vec3; 3], front_only: bool) -> Option<(Barycentric, u64)> {
        let offsets = corners.map(|corner| V3::from(corner) - self.origin);
        // Only a corner outside a stale index's boxes is clamped.
        let project = |offset: V3, onto: V3| {
            (offset.dot_wide(onto) >> self.shift).clamp((1 - ONE).into(), (ONE - 1).into()) as i32
        };
        let [a, b, c] = offsets.map(|offset| {
            V2::new(project(offset, self.across[0]), project(offset, self.across[1]))
        });
        let weights = [b.cross_wide(c), c.cross_wide(a), a.cross_wide(b)];
        let sees_back = weights.iter().any(|&weight| weight > 0);
        let sees_front = weights.iter().any(|&weight| weight < 0);
        if sees_front == sees_back || sees_back && front_only {
            return None;
        }
        let weights = barycentric_of(weights);
        let along = mix(offsets.map(|offset| project(offset, self.direction)), weights);
        Some((weights, u64::try_from(along).ok()? << self.shift))
    }
}
