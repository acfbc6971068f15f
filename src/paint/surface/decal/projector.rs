//! A decal's box, and how the texels of a triangle lie in it.

use super::image::PLACE_BITS;
use crate::error::{ErrorKind, Result};
use crate::image::Color;
use crate::math::kernel::{ONE, Reciprocal, mul, mul_unit, mul_units, ratio, saturate, shrink};
use crate::math::work::{V2, V3};
use crate::math::{Dir3, Fx};
use crate::mesh::bvh::index::Bounds;

/// The whole width or height of a decal.
const WHOLE: i32 = 1 << PLACE_BITS;
/// Directions whose cross product is this small in Q4.60, under 0.01° apart, count as parallel.
const PARALLEL: u64 = 1 << 47;

/// The box. Offsets are from its centre.
pub(super) struct Projector {
    /// Rightwards and downwards in the image, and the way it is projected.
    axes: [V3; 3],
    /// The width, height and depth, each above 0 and in range.
    size: V3,
    per_size: [Reciprocal; 2],
}

impl Projector {
    pub fn new(direction: Dir3, up: Dir3, size: [Fx; 3]) -> Result<Self> {
        let forward = V3::from(direction).direction();
        let forward = forward.ok_or(ErrorKind::ZeroLength.of(&c"direction"))?;
        let up = V3::from(up).direction().ok_or(ErrorKind::ZeroLength.of(&c"up"))?;
        let right = forward.normal(up, PARALLEL).ok_or(ErrorKind::Parallel.of(&c"up"))?;
        let per = |length: Fx, name| {
            let inverse = Reciprocal::of(length.0.max(0) as u64).filter(|_| length.in_range());
            inverse.ok_or(ErrorKind::InvalidOption.of(name))
        };
        let [width, height, depth] = size;
        let per_size = [per(width, &c"width")?, per(height, &c"height")?];
        per(depth, &c"depth")?;
        let size = V3::new(width.0, height.0, depth.0);
        Ok(Self { axes: [right, forward.cross(right), forward], size, per_size })
    }

    pub const fn forward(&self) -> V3 {
        self.axes[2]
    }

    /// The radius of a ball that holds the box.
    pub fn radius(&self) -> Fx {
        Fx((self.size.length() / 2 + (self.size.extent() >> 20) + 2) as i32)
    }

    /// Each axis, with how far the box reaches along it in the format of a product with a direction.
    fn slabs(&self) -> impl Iterator<Item = (V3, i64)> {
        self.axes.into_iter().zip(self.size.to_array().map(|size| mul(size, ONE / 2)))
    }

    /// Whether one of the box's faces has all of a node of the BVH beyond it.
    #[inline(never)]
    pub fn misses_bounds(&self, bounds: &Bounds, center: V3) -> bool {
        let middle = (bounds.low + bounds.high).map(|twice| twice >> 1) - center;
        let half = (bounds.high - bounds.low).map(|size| (size >> 1) + 2);
        self.slabs().any(|(axis, reach)| {
            middle.dot_wide(axis).abs() - half.dot_wide(axis.map(i32::abs)) > reach
        })
    }

    /// The same for a triangle.
    #[inline(never)]
    pub fn misses_triangle(&self, offsets: [V3; 3]) -> bool {
        self.slabs().any(|(axis, reach)| {
            let [a, b, c] = offsets.map(|offset| offset.dot_wide(axis));
            a.min(b).min(c) > reach || a.max(b).max(c) < -reach
        })
    }

    /// Where an offset falls on the image, from its top left, unless it is too deep or too shallow.
    #[inline(never)]
    pub fn place(&self, offset: V3) -> Option<[i32; 2]> {
        let within_depth = offset.dot_wide(self.forward()).abs() <= mul(self.size.z, ONE / 2);
        let from_corner = |fraction: i32| fraction.saturating_add(WHOLE / 2);
        within_depth.then(|| self.fractions(self.on_image(offset), 0).map(from_corner))
    }

    /// The exact products of an offset with the image's two axes.
    #[inline]
    fn on_image(&self, offset: V3) -> [i64; 2] {
        [offset.dot_wide(self.axes[0]), offset.dot_wide(self.axes[1])]
    }

    /// Those products, times 2^`bits`, as fractions of the width and the height.
    #[inline]
    fn fractions(&self, [across, down]: [i64; 2], bits: i32) -> [i32; 2] {
        let ([per_width, per_height], bits) = (self.per_size, bits + PLACE_BITS as i32 - 30);
        [per_width.times_wide(across, bits), per_height.times_wide(down, bits)].map(saturate)
    }

    /// The texels of a triangle, from how far on the surface the next lies to the right and below,
    /// with 16 more fraction bits.
    pub fn texel_shape(&self, [[a, b, c], [d, e, f]]: [[i64; 3]; 2]) -> TexelShape {
        let ([a, b, c, d, e, f], shift) = shrink([a, b, c, d, e, f]);
        let products = [V3::new(a, b, c), V3::new(d, e, f)].map(|step| self.on_image(step));
        let sides = products.map(|side| self.fractions(side, shift as i32 - 16));

        // The orthogonal factor of the Jacobian's polar decomposition, at a scale where sums fit.
        let [across, down] = products.map(|[x, y]| V2::new((x >> 32) as i32, (y >> 32) as i32));
        let is_mirrored = across.cross_wide(down) < 0;
        let down = if is_mirrored { -down } else { down };
        let rotation = V2::new(across.x + down.y, across.y - down.x).direction();
        TexelShape { sides, rotation: rotation.unwrap_or(V2::new(ONE, 0)), is_mirrored }
    }
}

/// A texel as the decal sees it.
pub(super) struct TexelShape {
    /// Its top and its left side, as places on the image.
    pub sides: [[i32; 2]; 2],
    /// The cosine and sine of the angle from the image's axes to the map's.
    rotation: V2,
    is_mirrored: bool,
}

impl TexelShape {
    /// The Q2.30 fraction of the texel at a place that lies on the image.
    #[inline(never)]
    pub fn coverage(&self, [x, y]: [i32; 2]) -> i32 {
        let [[a, b], [c, d]] = self.sides;
        let [across, down] = [[x, a, c], [y, b, d]].map(|[middle, first, second]| {
            let extent = i64::from(first).abs() + i64::from(second).abs();
            let (middle, half) = (i64::from(middle), extent / 2 + 1);
            let inside = (middle + half).min(WHOLE.into()) - (middle - half).max(0);
            match inside {
                ..=0 => 0,
                _ if inside == 2 * half => ONE,
                _ => ratio(inside, 2 * half, 30).min(ONE),
            }
        });
        mul_unit(across, down)
    }

    /// A normal whose x and y go right and up in the image, in the tangent frame of the map.
    #[inline(never)]
    pub fn in_tangent_frame(&self, normal: Color) -> Color {
        let [x, y] = [normal.r, normal.g].map(|level| i32::from(level) - 128);
        let V2 { x: cos, y: sin } = self.rotation;
        let (right, up) = (mul_units(x, cos, -y, sin), mul_units(x, sin, y, cos));
        let [r, g] = [right, if self.is_mirrored { -up } else { up }]
            .map(|component| (component + 128).clamp(0, 255) as u8);
        Color { r, g, ..normal }
    }
}
