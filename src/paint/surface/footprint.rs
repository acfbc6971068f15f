//! The texels of one triangle that a ball of paint reaches.

use super::nearest::{Shares, mix, nearest_on_edges, nearest_to_origin, point_at, zoomed};
use super::plane::{Plane, Word};
use crate::image::Rect;
use crate::image::coverage::Coverage;
use crate::math::kernel::{Reciprocal, mul, mul_unsigned, ratio, shrink, sqrt_nearest};
use crate::math::work::{V2, V3};
use crate::math::{Fx, Vec2};
use crate::paint::Falloff;

/// How many texels paint runs on past the end of the surface, where filtering still reads.
const SKIRT: i32 = 2;

/// A triangle that a ball reaches.
pub(super) struct Footprint {
    /// The corners, from the ball's centre.
    offsets: [V3; 3],
    /// The corners in texels.
    corners: [Vec2; 3],
    /// The texels that can get paint.
    pub area: Rect,
}

/// The point of a triangle nearest to a ball's centre, and how far from it the ball reaches over
/// the triangle; `None` if not at all.
pub(super) fn reach_on(offsets: [V3; 3], radius: Fx) -> Option<(Shares, u32)> {
    let (shares, radius) = (nearest_to_origin(offsets), radius.0 as u32);
    let room =
        mul_unsigned(radius, radius).checked_sub(point_at(offsets, shares).length_squared())?;
    // The nearest point is rounded to a step, which can cost twice the radius in the square.
    Some((shares, sqrt_nearest(room + 4 * u64::from(radius)) + 1))
}

impl Footprint {
    pub fn new(
        offsets: [V3; 3],
        corners: [Vec2; 3],
        (nearest, reach): (Shares, u32),
        tile: Rect,
    ) -> Self {
        let ([a, b, c], zoom) = zoomed(offsets);
        let (first, second) = (b - a, c - a);
        let length = |wide: [i64; 3]| {
            let ([x, y, z], shift) = shrink(wide);
            (V3::new(x, y, z).length(), shift)
        };
        let (area, area_shift) = length(first.cross_wide(second));
        let per_area = Reciprocal::of(u64::from(area) << area_shift);
        let range = |of @ [at_a, at_b, at_c]: [i32; 3]| {
            // A coordinate changes by at most |Δ₁e₂ − Δ₂e₁| / |e₁ × e₂| for each unit of surface.
            let (first, second) = (first.to_array(), second.to_array());
            let (slope, shift) = length(core::array::from_fn(|i| {
                mul(at_b - at_a, second[i]) - mul(at_c - at_a, first[i])
            }));
            let spread = per_area.map_or(i64::MAX, |per_area| {
                per_area.times_wide(mul_unsigned(reach, slope) as i64, shift as i32 + zoom.shift)
            });
            let (middle, spread) =
                (mix(of, nearest), spread.min(Fx::COORDINATE_LIMIT.0.into()) as i32);
            let low = (middle - spread).max(at_a.min(at_b).min(at_c));
            let high = (middle + spread).min(at_a.max(at_b).max(at_c));
            [(low >> 16) - SKIRT, (high >> 16) + SKIRT + 1].map(|edge| edge.max(0) as u32)
        };
        let ([left, right], [top, bottom]) =
            (range(corners.map(|at| at.x.0)), range(corners.map(|at| at.y.0)));
        Self {
            offsets,
            corners,
            area: Rect::from_edges(left, top, right, bottom).intersection(tile),
        }
    }

    /// About how wide a texel is on the surface.
    #[inline(never)]
    pub fn texel_width(&self) -> Fx {
        let ([a, b, c], [p, q, r]) = (self.offsets, self.corners.map(V2::from));
        let on_surface = [b - a, c - b, a - c].map(|edge| i64::from(edge.length()));
        let in_texels = [q - p, r - q, p - r].map(|edge| i64::from(edge.length()));
        Fx(ratio(on_surface.iter().sum(), in_texels.iter().sum(), 16))
    }

    /// Raises the alphas of the triangle's texels, and of those beside it that no triangle covers.
    pub fn shade(&self, falloff: &Falloff, plane: &mut Plane<'_>) {
        self.shade_inside(falloff, plane);
        self.shade_skirt(falloff, plane);
    }

    #[inline]
    fn alpha_at(&self, shares: Shares, falloff: &Falloff) -> i16 {
        falloff.alpha(point_at(self.offsets, shares).length_squared()).unwrap_or(0)
    }

    #[inline(never)]
    fn shade_inside(&self, falloff: &Falloff, plane: &mut Plane<'_>) {
        if let Some(triangle) = Coverage::new(self.corners) {
            for (y, columns) in triangle.spans(self.area) {
                for (word, x) in plane.row(y, columns.start, columns.end).iter_mut().zip(columns) {
                    word.raise(self.alpha_at(triangle.shares(x, y), falloff));
                }
            }
        }
    }

    #[inline(never)]
    fn shade_skirt(&self, falloff: &Falloff, plane: &mut Plane<'_>) {
        let (left, right) = (self.area.x, self.area.right());
        for y in self.area.y..self.area.bottom() {
            let row = plane.row(y, left, right).iter_mut().zip(left..right);
            for (word, x) in row.filter(|(word, _)| !word.is_covered()) {
                let center = V2::new((x << 16 | 0x8000) as i32, (y << 16 | 0x8000) as i32);
                let around = self.corners.map(|corner| V2::from(corner) - center);
                let (shares, gap) = nearest_on_edges(around.map(|at| V3::new(at.x, at.y, 0)));
                if gap <= ((SKIRT * SKIRT) as u64) << 32 {
                    word.raise(self.alpha_at(shares, falloff));
                }
            }
        }
    }
}
