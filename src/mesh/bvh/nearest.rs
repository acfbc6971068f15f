//! The point of a triangle that is nearest to another.

use crate::math::Vec3;
use crate::math::kernel::{ONE, mul, ratio, round_unit};
use crate::math::work::{BlockExponent, V3};

/// A normalized triangle that is narrower than 2 to this power is a sliver.
const SLIVER_WIDTH_BITS: u32 = 20;

/// A point's barycentric coordinates in Q2.30. They sum to exactly 1, and none is negative.
pub(crate) type Barycentric = [i32; 3];

#[inline]
pub(crate) fn mix([a, b, c]: [i32; 3], weights: Barycentric) -> i32 {
    round_unit(mul(a, weights[0]) + mul(b, weights[1]) + mul(c, weights[2]))
}

#[inline]
pub(crate) fn point_at([a, b, c]: [V3; 3], weights: Barycentric) -> V3 {
    V3::new(
        mix([a.x, b.x, c.x], weights),
        mix([a.y, b.y, c.y], weights),
        mix([a.z, b.z, c.z], weights),
    )
}

/// The coordinates in proportion to three weights of one sign, whose sum fits.
pub(crate) fn barycentric_of([a, b, c]: [i64; 3]) -> Barycentric {
    let [first, second] = [a, b].map(|weight| ratio(weight, a + b + c, 30).clamp(0, ONE));
    let second = second.min(ONE - first);
    [first, second, ONE - first - second]
}

/// A vector out of the triangle's front, or zero if it has no area.
pub(crate) fn front_of(corners: [Vec3; 3]) -> V3 {
    let [a, b, c] = corners.map(V3::from);
    V3::along((b - a).cross_wide(c - a))
}

/// The corners under the block exponent that brings their largest coordinate just under 2²⁸.
pub(crate) fn normalized(corners: [V3; 3]) -> ([V3; 3], BlockExponent) {
    let sizes = corners.iter().flat_map(|corner| corner.to_array()).map(i32::unsigned_abs);
    let scaling = BlockExponent::fitting(sizes.fold(0, |bits, size| bits | size), 28);
    (corners.map(|corner| scaling.offset_in(corner)), scaling)
}

/// The point of a triangle that is nearest to the origin.
pub(crate) fn nearest_to_origin(corners: [V3; 3]) -> Barycentric {
    let (corners, _) = normalized(corners);
    let inside = nearest_inside(corners);
    if let Some((weights, false)) = inside {
        return weights;
    }
    let (on_edge, square) = nearest_on_edges(corners);
    let nearer =
        inside.filter(|&(weights, _)| point_at(corners, weights).length_squared() < square);
    nearer.map_or(on_edge, |(weights, _)| weights)
}

/// The foot of the perpendicular from the origin, if it lies inside the triangle; and whether that
/// is a sliver, along which rounding can move the foot far.
#[inline(never)]
fn nearest_inside([a, b, c]: [V3; 3]) -> Option<(Barycentric, bool)> {
    let normal = V3::along((b - a).cross_wide(c - a)).direction()?;
    let weight = |from: V3, to: V3| -normal.cross(to - from).dot_wide(from);
    let inside = [weight(b, c), weight(c, a), weight(a, b)];
    // The weights add up to length × width, and each is good to about 2²⁸.
    let length = i64::from((b - a).extent() | (c - a).extent());
    let is_sliver = || inside.iter().sum::<i64>() < length << SLIVER_WIDTH_BITS;
    inside.iter().all(|&weight| weight > 0).then(|| (barycentric_of(inside), is_sliver()))
}

/// The point on the edges of a triangle that is nearest to the origin, and its squared distance.
/// No edge is longer than 2³¹.
pub(crate) fn nearest_on_edges([a, b, c]: [V3; 3]) -> (Barycentric, u64) {
    let on_edge = |from: V3, to: V3| {
        let run = to - from;
        let fraction = ratio(-from.dot_wide(run), run.length_squared() as i64, 30).clamp(0, ONE);
        (fraction, (from + run.scaled(fraction)).length_squared())
    };
    let ((ab, first), (bc, second), (ca, third)) = (on_edge(a, b), on_edge(b, c), on_edge(c, a));
    if first <= second.min(third) {
        ([ONE - ab, ab, 0], first)
    } else if second <= third {
        ([0, ONE - bc, bc], second)
    } else {
        ([ca, 0, ONE - ca], third)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_beside_a_sliver_finds_its_own_place_on_it() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..20_000 {
            // The origin lies on the first edge, so the distance is 0.
            let run = V3::new(random.i32(-999..999), random.i32(-999..999), random.i32(500..999));
            let [behind, ahead] = [-random.i32(0..300), random.i32(1..300)];
            let (a, b) = (run.map(|part| part * behind), run.map(|part| part * ahead));
            let c = b + V3::new(random.i32(-3..4), random.i32(-3..4), random.i32(-3..4));
            let found = point_at([a, b, c], nearest_to_origin([a, b, c]));
            assert!(found.length() <= 1, "{found:?} on {a:?} {b:?} {c:?}");
        }
    }
}
