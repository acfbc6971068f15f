//! Whether any UVs, such as an artist's, can be painted on.

use super::area::{Closeup, Facet, Total};
use super::corners_of;
use super::split::MAX_TRIANGLES;
use super::stretch::{Shape, UNSTRETCHED, twice_area};
use crate::Stream;
use crate::error::{ErrorKind, Result, ensure};
use crate::image::coverage::Coverage;
use crate::image::{MAX_SIDE, Rect};
use crate::math::kernel::{ONE, mul_unsigned, ratio, sqrt_estimate};
use crate::math::work::{V2, V3};
use crate::math::{Fx, Unit, Vec2};
use crate::mesh::Mesh;

/// Densities from 0 to 1 are counted in so many bins.
const BINS: usize = 1024;
/// The Q2.30 fraction of a paintable surface that may be overlapped, outside or collapsed.
const MOST_UNPAINTABLE: i32 = ONE / 100;
/// A triangle of less density than this is collapsed.
const LEAST_DENSITY: i32 = UNSTRETCHED / 128;
/// A corner may lie this far outside the map, as exporters' rounding leaves some.
const OUTSIDE_ALLOWANCE: Fx = Fx::from_ratio(1, 1024);
/// Points this close are one place, as on the two sides of a sheet: 1/1024 of the mesh or less.
const SAME_PLACE: u32 = 1 << (Closeup::BITS - 11);
/// UVs that cover the map more often than this are sampled more coarsely, to bound the work.
const MOST_LAYERS: u64 = 4;
const COARSEST_SIDE: u32 = 8;
/// A texel's word is 0, or 1 more than the first triangle on it, or this once it is at two places.
const SHARED: u32 = u32::MAX;

/// How UVs suit painting. The first three are separate fractions of the surface's area.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
#[non_exhaustive]
pub struct UvQuality {
    /// On texels that another place has too, as where UVs are mirrored. Paint shows twice there.
    pub overlapped: Fx,
    /// In triangles that reach outside the map.
    pub outside: Fx,
    /// In triangles that are squeezed to a line or a point, as on a palette.
    pub collapsed: Fx,
    /// The least stretch from surface to UV, at the 5th percentile by area, times the root of the
    /// surface's area. A perfect atlas has 1, and no UVs are given more.
    pub density: Fx,
    /// Whether under 1% of the surface is overlapped, outside or collapsed.
    pub(crate) paintable: u32,
    /// Written as 0.
    pub(crate) reserved: [u32; 3],
}

impl UvQuality {
    /// Whether under 1% of the surface is overlapped, outside or collapsed.
    pub const fn is_paintable(&self) -> bool {
        self.paintable != 0
    }
}

/// The scratch words for [`measure_uvs`]: one for each texel, and 1024 more.
pub const fn uv_quality_scratch_len(size: u32) -> usize {
    (size as usize).saturating_mul(size as usize).saturating_add(BINS)
}

/// Measures the UVs of the triangles that share one map, judging overlap at `size` × `size` texels.
///
/// `uvs` are fractions of the map, one for each vertex. A mirrored chart that has its texels to
/// itself can be painted on, and so can the two sides of a sheet that share theirs.
///
/// # Errors
/// `InvalidSize`, `LengthMismatch`, `TooLarge`, `BufferTooSmall`.
pub fn measure_uvs<'a>(
    mesh: &Mesh<'_>,
    uvs: impl Into<Stream<'a, Vec2>>,
    size: u32,
    scratch: &mut [u32],
) -> Result<UvQuality> {
    let uvs = uvs.into();
    ensure((1..=MAX_SIDE).contains(&size), ErrorKind::InvalidSize.of(&c"size"))?;
    ensure(uvs.len() == mesh.positions().len(), ErrorKind::LengthMismatch.of(&c"uvs"))?;
    ensure(mesh.triangles().len() <= MAX_TRIANGLES, ErrorKind::TooLarge.of(&c"mesh"))?;
    let scratch = scratch.get_mut(..uv_quality_scratch_len(size));
    let parts = scratch.and_then(<[u32]>::split_first_chunk_mut);
    let (bins, texels) = parts.ok_or(ErrorKind::BufferTooSmall.of(&c"scratch"))?;
    Ok(Survey::new(*mesh, uvs).measure(size, bins, texels))
}

struct Survey<'a> {
    mesh: Mesh<'a>,
    uvs: Stream<'a, Vec2>,
    closeup: Closeup,
    area: u64,
}

#[derive(PartialEq)]
enum Kind {
    Outside,
    Collapsed,
    Sound,
}

struct Triangle {
    index: u32,
    facet: Facet,
    uvs: [Vec2; 3],
    density: i32,
    kind: Kind,
}

impl<'a> Survey<'a> {
    fn new(mesh: Mesh<'a>, uvs: Stream<'a, Vec2>) -> Self {
        // Unused vertices do not count, since each material's triangles are measured apart.
        let all = (0..mesh.triangles().len()).filter_map(|triangle| mesh.corners(triangle));
        let boxes = all.clone().map(|[a, b, c]| (a.min(b).min(c), a.max(b).max(c)));
        let bounds = boxes.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let closeup = Closeup::of(bounds.unwrap_or_default());
        Self { mesh, uvs, closeup, area: all.map(|corners| closeup.facet(corners).area).sum() }
    }

    #[inline(never)]
    fn measure(&self, size: u32, bins: &mut [u32; BINS], texels: &mut [u32]) -> UvQuality {
        let total = Total::of(self.area);
        let (mut outside, mut collapsed, mut overlapped, mut doubled_uv_area) = (0, 0, 0, 0);
        bins.fill(0);
        for Triangle { facet, uvs, density, kind, .. } in self.triangles() {
            let bin = density as usize / (UNSTRETCHED as usize / BINS);
            bins[bin.min(BINS - 1)] += total.fraction(facet.area) as u32;
            match kind {
                Kind::Outside => outside += facet.area,
                Kind::Collapsed => collapsed += facet.area,
                Kind::Sound => doubled_uv_area += twice_area(uvs.map(V2::from)).unsigned_abs(),
            }
        }

        let (mut side, mut layers) = (size, doubled_uv_area >> 33);
        while layers > MOST_LAYERS && side / 2 >= COARSEST_SIDE {
            (side, layers) = (side / 2, layers / 4);
        }
        texels.fill(0);
        let sound = || self.triangles().filter(|triangle| triangle.kind == Kind::Sound);
        sound().for_each(|triangle| self.claim(&triangle, side, texels));
        for triangle in sound() {
            overlapped += (triangle.facet.area * shared_fraction(triangle.uvs, side, texels)) >> 16;
        }

        let mut below = 0;
        let percentile = bins.iter().position(|&bin| {
            below += bin;
            below >= ONE as u32 / 20
        });
        let of_whole = |part| Unit(total.fraction(part)).to_fx();
        UvQuality {
            overlapped: of_whole(overlapped),
            outside: of_whole(outside),
            collapsed: of_whole(collapsed),
            density: Fx(percentile.unwrap_or(0) as i32 * (UNSTRETCHED / BINS as i32)),
            paintable: (total.fraction(overlapped + outside + collapsed) < MOST_UNPAINTABLE).into(),
            reserved: [0; 3],
        }
    }

    fn triangles(&self) -> impl Iterator<Item = Triangle> {
        (0..self.mesh.triangles().len() as u32).filter_map(|index| self.triangle(index))
    }

    fn facet_and_uvs(&self, index: u32) -> Option<(Facet, [Vec2; 3])> {
        let uvs = corners_of(self.uvs, *self.mesh.triangles().get(index as usize)?)?;
        Some((self.closeup.facet(self.mesh.corners(index as usize)?), uvs))
    }

    #[inline(never)]
    fn triangle(&self, index: u32) -> Option<Triangle> {
        const FARTHEST: i64 = 1 << 29;
        let (facet, uvs) = self.facet_and_uvs(index)?;
        // In sixteenths of the close-up's size, a facet's area is in units of 2¹⁵.
        let [a, b, c] = facet.corners;
        let shape = Shape::of([b - a, c - a].map(|edge| edge.map(|part| part / 16)));
        let root_area = i64::from(sqrt_estimate(2 * self.area));
        let scaled = |at: Fx, origin: Fx| {
            let offset = (i64::from(at.0) - i64::from(origin.0)).saturating_mul(root_area);
            (offset >> 9).clamp(-FARTHEST, FARTHEST) as i32
        };
        let image = uvs.map(|uv| V2::new(scaled(uv.x, uvs[0].x), scaled(uv.y, uvs[0].y)));
        let density = shape.stretch(image)[0].abs();

        let map = -OUTSIDE_ALLOWANCE..=Fx::ONE + OUTSIDE_ALLOWANCE;
        let kind = if !uvs.iter().all(|uv| map.contains(&uv.x) && map.contains(&uv.y)) {
            Kind::Outside
        } else if density < LEAST_DENSITY {
            Kind::Collapsed
        } else {
            Kind::Sound
        };
        Some(Triangle { index, facet, uvs, density, kind })
    }

    /// Marks the texels that a triangle covers, and those that it finds at another place as shared.
    fn claim(&self, triangle: &Triangle, side: u32, texels: &mut [u32]) {
        let Some(own) = coverage(triangle.uvs, side) else { return };
        let mut rival: Option<(u32, [V3; 3], Coverage)> = None;
        for (y, columns) in own.spans(Rect::new(0, 0, side, side)) {
            for x in columns {
                let Some(word) = texels.get_mut((y * side + x) as usize) else { continue };
                if *word == 0 {
                    *word = triangle.index + 1;
                } else if *word != SHARED {
                    if rival.is_none_or(|(known, ..)| known != *word) {
                        rival = self.facet_and_uvs(*word - 1).and_then(|(facet, uvs)| {
                            Some((*word, facet.corners, coverage(uvs, side)?))
                        });
                    }
                    let Some((_, corners, theirs)) = rival else { continue };
                    let here = mix(triangle.facet.corners, own.shares(x, y));
                    let apart = (here - mix(corners, theirs.shares(x, y))).length_squared();
                    if apart > mul_unsigned(SAME_PLACE, SAME_PLACE) {
                        *word = SHARED;
                    }
                }
            }
        }
    }
}

/// UVs in the map as texels, kept in the range of a coordinate.
fn in_texels(uvs: [Vec2; 3], side: u32) -> [Vec2; 3] {
    let scaled = |at: Fx| at.0.clamp(0, 0xffff) * side as i32;
    uvs.map(|uv| Vec2::from_bits([scaled(uv.x), scaled(uv.y)]))
}

fn coverage(uvs: [Vec2; 3], side: u32) -> Option<Coverage> {
    Coverage::new(in_texels(uvs, side))
}

/// The Q16.16 fraction of a triangle's texels that are shared. One too small to have a texel goes
/// by the texel that it lies in.
fn shared_fraction(uvs: [Vec2; 3], side: u32, texels: &[u32]) -> u64 {
    let is_fractiond = |x: u32, y: u32| texels.get((y * side + x) as usize) == Some(&SHARED);
    let (mut all, mut shared) = (0, 0);
    if let Some(coverage) = coverage(uvs, side) {
        for (y, columns) in coverage.spans(Rect::new(0, 0, side, side)) {
            all += columns.len() as i64;
            shared += columns.filter(|&x| is_fractiond(x, y)).count() as i64;
        }
    }
    if all == 0 {
        let [a, b, c] = in_texels(uvs, side);
        let Vec2 { x, y } = a.lerp(b, Fx::HALF).lerp(c, const { Fx::from_ratio(1, 3) });
        (all, shared) = (1, is_fractiond(x.floor() as u32, y.floor() as u32).into());
    }
    ratio(shared, all, 16) as u64
}

/// The point of a triangle that has these Q2.30 barycentric coordinates.
fn mix([a, b, c]: [V3; 3], weights: [i32; 3]) -> V3 {
    a + (b - a).scaled(weights[1]) + (c - a).scaled(weights[2])
}
