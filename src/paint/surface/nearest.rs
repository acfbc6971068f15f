//! The point of a triangle that is nearest to another.

use crate::math::Vec3;
use crate::math::kernel::{ONE, mul, ratio, round_unit};
use crate::math::work::{V3, Zoom};

/// Each corner's Q2.30 share of a point. They sum to exactly 1, and none is negative.
pub(super) type Shares = [i32; 3];

#[inline]
pub(super) fn mix([a, b, c]: [i32; 3], shares: Shares) -> i32 {
    round_unit(mul(a, shares[0]) + mul(b, shares[1]) + mul(c, shares[2]))
}

#[inline]
pub(super) fn point_at([a, b, c]: [V3; 3], shares: Shares) -> V3 {
    V3::new(
        mix([a.x, b.x, c.x], shares),
        mix([a.y, b.y, c.y], shares),
        mix([a.z, b.z, c.z], shares),
    )
}

/// The shares in proportion to three weights of one sign, whose sum fits.
pub(super) fn shares_of([a, b, c]: [i64; 3]) -> Shares {
    let [first, second] = [a, b].map(|weight| ratio(weight, a + b + c, 30).clamp(0, ONE));
    let second = second.min(ONE - first);
    [first, second, ONE - first - second]
}

/// A vector out of the triangle's front, or zero if it has no area.
pub(super) fn front_of(corners: [Vec3; 3]) -> V3 {
    let [a, b, c] = corners.map(V3::from);
    V3::along((b - a).cross_wide(c - a))
}

/// The corners, zoomed until their largest coordinate is just under 2²⁸.
pub(super) fn zoomed(corners: [V3; 3]) -> ([V3; 3], Zoom) {
    let sizes = corners.iter().flat_map(|corner| corner.to_array()).map(i32::unsigned_abs);
    let zoom = Zoom::fitting(sizes.fold(0, |bits, size| bits | size), 28);
    (corners.map(|corner| zoom.offset_in(corner)), zoom)
}

/// The point of a triangle that is nearest to the origin.
pub(super) fn nearest_to_origin(corners: [V3; 3]) -> Shares {
    let (corners, _) = zoomed(corners);
    let inside = nearest_inside(corners);
    if let Some((shares, false)) = inside {
        return shares;
    }
    let (on_edge, square) = nearest_on_edges(corners);
    let nearer = inside.filter(|&(shares, _)| point_at(corners, shares).length_squared() < square);
    nearer.map_or(on_edge, |(shares, _)| shares)
}

/// The foot of the perpendicular from the origin, if it lies inside the triangle; and whether that
/// is a sliver, along which rounding can move the foot far.
#[inline(never)]
fn nearest_inside([a, b, c]: [V3; 3]) -> Option<(Shares, bool)> {
    let normal = V3::along((b - a).cross_wide(c - a)).direction()?;
    let weight = |from: V3, to: V3| -normal.cross(to - from).dot_wide(from);
    let inside = [weight(b, c), weight(c, a), weight(a, b)];
    // The weights add up to length × width, and each is good to about 2²⁸.
    let length = i64::from((b - a).extent() | (c - a).extent());
    let is_sliver = || inside.iter().sum::<i64>() < length << 20;
    inside.iter().all(|&weight| weight > 0).then(|| (shares_of(inside), is_sliver()))
}

/// The point on the edges of a triangle that is nearest to the origin, and its squared distance.
/// No edge is longer than 2³¹.
pub(super) fn nearest_on_edges([a, b, c]: [V3; 3]) -> (Shares, u64) {
    let on_edge = |from: V3, to: V3| {
        let run = to - from;
        let share = ratio(-from.dot_wide(run), run.length_squared() as i64, 30).clamp(0, ONE);
        (share, (from + run.scaled(share)).length_squared())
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
