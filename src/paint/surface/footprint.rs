//! The texels of one triangle that a ball of paint reaches.

use core::cell::Cell;

use super::padded::{self, Padded};
use super::plane::{Plane, Word};
use crate::image::Rect;
use crate::image::coverage::Coverage;
use crate::math::kernel::{Reciprocal, mul, mul_unsigned, ratio, saturate, shrink, sqrt_nearest};
use crate::math::work::{V2, V3};
use crate::math::{Fx, Vec2};
use crate::mesh::bvh::nearest::{
    Barycentric, mix, nearest_on_edges, nearest_to_origin, normalized, point_at,
};
use crate::paint::Falloff;

/// The fraction bits that a slope has beyond those of a length.
const SLOPE_BITS: i32 = 16;
/// No slope is steeper than this, which crosses any triangle in one texel.
const STEEPEST: i64 = 1 << (31 + SLOPE_BITS);
/// How many texels paint runs on past the end of the surface under plain coverage.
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
pub(super) fn reach_on(offsets: [V3; 3], radius: Fx) -> Option<(Barycentric, u32)> {
    let (weights, radius) = (nearest_to_origin(offsets), radius.0 as u32);
    let slack =
        mul_unsigned(radius, radius).checked_sub(point_at(offsets, weights).length_squared())?;
    // The nearest point is rounded to a least significant bit, which can cost twice the radius in the square.
    Some((weights, sqrt_nearest(slack + 4 * u64::from(radius)) + 1))
}

impl Footprint {
    pub fn new(
        offsets: [V3; 3],
        corners: [Vec2; 3],
        (nearest, reach): (Barycentric, u32),
        tile: Rect,
    ) -> Self {
        let ([a, b, c], scaling) = normalized(offsets);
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
                per_area.times_wide(mul_unsigned(reach, slope) as i64, shift as i32 + scaling.shift)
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

    /// How far on the surface the next texel lies to the right, and the next below; zero if the
    /// triangle has no area on the map.
    #[inline(never)]
    pub fn slopes(&self) -> [[i64; 3]; 2] {
        let ([a, b, c], [p, q, r]) = (self.offsets, self.corners.map(V2::from));
        let (first, second, area) = (b - a, c - a, (q - p).cross_wide(r - p));
        let Some(per_area) = Reciprocal::of(area.unsigned_abs()) else { return [[0; 3]; 2] };
        [[r.y - p.y, p.y - q.y], [p.x - r.x, q.x - p.x]].map(|[of_first, of_second]| {
            [[first.x, second.x], [first.y, second.y], [first.z, second.z]].map(
                |[first, second]| {
                    let change = (mul(first, of_first) + mul(second, of_second)) * area.signum();
                    per_area.times_wide(change, 16 + SLOPE_BITS).clamp(-STEEPEST, STEEPEST)
                },
            )
        })
    }

    /// Visits the texels that the triangle covers, and the rim texels that it passes through, each
    /// with its place on the map and its offset from the ball's centre.
    #[inline]
    pub fn visit(&self, padded: &Padded<'_>, mut visit: impl FnMut(&Cell<u16>, [u32; 2], V3)) {
        self.visit_inside(padded, &mut visit);
        self.visit_rim(padded, &mut visit);
    }

    #[inline(never)]
    fn visit_inside(&self, padded: &Padded<'_>, visit: &mut impl FnMut(&Cell<u16>, [u32; 2], V3)) {
        let Some(triangle) = Coverage::new(self.corners) else { return };
        let [slope, _] = self.slopes();
        for (y, columns) in triangle.spans(self.area) {
            let start = point_at(self.offsets, triangle.shares(columns.start, y)).to_array();
            let mut at =
                start.map(|start| (i64::from(start) << SLOPE_BITS) + (1 << (SLOPE_BITS - 1)));
            for (word, x) in padded.row(y, columns.clone()).iter().zip(columns) {
                let offset = |wide: i64| saturate(wide >> SLOPE_BITS);
                visit(word, [x, y], V3::new(offset(at[0]), offset(at[1]), offset(at[2])));
                at = [at[0] + slope[0], at[1] + slope[1], at[2] + slope[2]];
            }
        }
    }

    #[inline(never)]
    fn visit_rim(&self, padded: &Padded<'_>, visit: &mut impl FnMut(&Cell<u16>, [u32; 2], V3)) {
        // Most triangles lie inside a chart, and this tells so in vector code.
        let has_rim = |y| {
            let words = padded.row(y, self.area.x..self.area.right()).iter();
            words.fold(false, |found, word| found | padded::Word(word.get()).is_rim())
        };
        if (self.area.y..self.area.bottom()).any(has_rim) {
            padded.along_edges(
                self.corners,
                self.area,
                padded::Word::is_rim,
                |word, at, weights| {
                    visit(word, at, point_at(self.offsets, weights));
                },
            );
        }
    }

    /// Raises the alphas of the triangle's texels in padded coverage.
    pub fn shade_padded(&self, falloff: &Falloff, padded: &Padded<'_>) {
        self.visit(padded, |word, _, offset| {
            if let Some(alpha) = falloff.alpha(offset.length_squared()) {
                word.set(padded::Word(word.get()).raised(alpha).0);
            }
        });
        padded.touch(self.area);
    }

    /// Raises the alphas of the triangle's texels, and of those beside it that no triangle covers.
    pub fn shade(&self, falloff: &Falloff, plane: &mut Plane<'_>) {
        self.shade_inside(falloff, plane);
        self.shade_skirt(falloff, plane);
    }

    #[inline]
    fn alpha_at(&self, weights: Barycentric, falloff: &Falloff) -> i16 {
        falloff.alpha(point_at(self.offsets, weights).length_squared()).unwrap_or(0)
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
                let (weights, gap) = nearest_on_edges(around.map(|at| V3::new(at.x, at.y, 0)));
                if gap <= ((SKIRT * SKIRT) as u64) << 32 {
                    word.raise(self.alpha_at(weights, falloff));
                }
            }
        }
    }
}
