//! How well an atlas can be painted.

use super::area::{Closeup, Total};
use super::split::MAX_TRIANGLES;
use super::{AtlasMesh, Layout, in_pixels};
use crate::error::{ErrorKind, Result, ensure};
use crate::image::coverage::Coverage;
use crate::image::{MAX_SIDE, Rect};
use crate::math::kernel::{mul_unsigned, ratio};
use crate::math::work::V2;
use crate::math::{Fx, Unit, Vec2};
use crate::mesh::Uv;

/// Fractions of a mesh's surface by area, each from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
#[non_exhaustive]
pub struct AtlasQuality {
    /// In triangles that are not flipped and have at least a tenth of their fair part of their tile.
    pub usable: Fx,
    /// On texels that another part of the chart has too, where paint shows twice.
    pub overlapped: Fx,
    /// Written as 0.
    pub(crate) reserved: [u32; 2],
}

/// The scratch words for [`measure_quality`]: two for each tile, and two bits for each texel.
pub const fn quality_scratch_len(layout: Layout, side: u32) -> usize {
    let texels = (side as usize).saturating_mul(side as usize);
    2 * (layout.grid() * layout.grid()) as usize + texels.div_ceil(16)
}

/// Measures an atlas on its rest pose, judging overlap on a map of `side` × `side` texels.
///
/// # Errors
/// `InvalidSize`, `TooLarge`, `BufferTooSmall`; `OutsideTile` with the index of a triangle that is
/// not inside one tile.
pub fn measure_quality(
    surface: &AtlasMesh<'_>,
    side: u32,
    scratch: &mut [u32],
) -> Result<AtlasQuality> {
    let (mesh, layout) = (surface.mesh(), surface.layout());
    ensure((1..=MAX_SIDE).contains(&side), ErrorKind::InvalidSize.of(&c"side"))?;
    ensure(mesh.triangles().len() <= MAX_TRIANGLES, ErrorKind::TooLarge.of(&c"mesh"))?;
    let too_small = ErrorKind::BufferTooSmall.of(&c"scratch");
    let scratch = scratch.get_mut(..quality_scratch_len(layout, side)).ok_or(too_small)?;
    scratch.fill(0);
    let (areas, words) =
        scratch.split_at_mut_checked(quality_scratch_len(layout, 0)).ok_or(too_small)?;
    let (areas, mut hits) = (areas.as_chunks_mut::<2>().0, Hits { words, side });
    let wide = |[low, high]: [u32; 2]| u64::from(high) << 32 | u64::from(low);

    let closeup = Closeup::of(mesh.bounds().unwrap_or_default());
    let read = |triangle: usize| {
        let area = closeup.facet(mesh.corners(triangle)?).area;
        Some((usize::from(surface.joint_of(triangle)?), surface.corner_uvs(triangle)?, area))
    };
    let mut whole = 0;
    for triangle in 0..mesh.triangles().len() {
        let (joint, uvs, area) =
            read(triangle).ok_or(ErrorKind::OutsideTile.at(&c"triangle", triangle))?;
        if let Some(words) = areas.get_mut(joint) {
            let sum = wide(*words) + area;
            *words = [sum as u32, (sum >> 32) as u32];
        }
        whole += area;
        hits.add(uvs);
    }

    let (mut usable, mut overlapped) = (0, 0);
    for (joint, uvs, area) in (0..mesh.triangles().len()).filter_map(read) {
        let fair = Total::of(areas.get(joint).copied().map_or(0, wide)).fraction(area);
        usable += if is_usable(uvs, fair, layout) { area } else { 0 };
        overlapped += (area * hits.shared_part(uvs)) >> 16;
    }
    let of_whole = |part| Unit(Total::of(whole).fraction(part)).to_fx();
    Ok(AtlasQuality {
        usable: of_whole(usable),
        overlapped: of_whole(overlapped),
        reserved: [0; 2],
    })
}

/// Whether a triangle has a tenth of `fair`, a Q2.30 fraction of its tile.
fn is_usable(uvs: [Uv; 3], fair: i32, layout: Layout) -> bool {
    let [a, b, c] = uvs.map(|uv| V2::new(uv.u.into(), uv.v.into()));
    let twice = (b - a).cross_wide(c - a);
    let tile = mul_unsigned(layout.tile_size(), layout.tile_size());
    twice > 0 && 5 * twice as u64 >= (tile * fair as u64) >> 30
}

/// How many triangles cover each texel: none, one, or more.
struct Hits<'a> {
    words: &'a mut [u32],
    side: u32,
}

impl Hits<'_> {
    fn texels(&self, uvs: [Uv; 3], mut visit: impl FnMut(u32)) {
        let picture = Rect::new(0, 0, self.side, self.side);
        let Some(coverage) = Coverage::new(in_pixels(uvs, picture)) else { return };
        for (y, columns) in coverage.spans(picture) {
            columns.for_each(|x| visit(y * self.side + x));
        }
    }

    fn add(&mut self, uvs: [Uv; 3]) {
        let words = core::mem::take(&mut self.words);
        self.texels(uvs, |texel| {
            if let Some(word) = words.get_mut(texel as usize / 16) {
                let once = 1 << (texel % 16 * 2);
                *word |= once | (*word & once) << 1;
            }
        });
        self.words = words;
    }

    fn is_fractiond(&self, texel: u32) -> bool {
        self.words.get(texel as usize / 16).is_some_and(|word| word >> (texel % 16 * 2) & 2 != 0)
    }

    /// The Q16.16 fraction of a triangle's texels that others have too. One too small to have a texel
    /// goes by the texel that it lies in.
    fn shared_part(&self, uvs: [Uv; 3]) -> u64 {
        let (mut all, mut shared) = (0, 0);
        self.texels(uvs, |texel| {
            (all, shared) = (all + 1, shared + i64::from(self.is_fractiond(texel)))
        });
        if all == 0 {
            let [a, b, c] = in_pixels(uvs, Rect::new(0, 0, self.side, self.side));
            let Vec2 { x, y } = a.lerp(b, Fx::HALF).lerp(c, const { Fx::from_ratio(1, 3) });
            (all, shared) =
                (1, self.is_fractiond(y.floor() as u32 * self.side + x.floor() as u32).into());
        }
        ratio(shared, all, 16) as u64
    }
}
