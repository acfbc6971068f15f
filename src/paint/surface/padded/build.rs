//! Working out, once, which texels a mesh covers and which pad them.

use super::view::{MAX_PADDING, Padded};
use super::word::Word;
use crate::atlas::{AtlasMesh, Layout, in_pixels};
use crate::error::{ErrorKind, Result, ensure};
use crate::image::coverage::Coverage;
use crate::image::{MAX_SIDE, Rect, Wrap};
use crate::mesh::Uv;

/// The options of [`build_padded_coverage`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
pub struct PaddingOptions {
    /// How many texels paint runs on past a chart, up to [`MAX_PADDING`]; 8 by default. 2, 4, 8 and
    /// 16 keep old colour out of bilinear samples down to mip levels 0, 1, 2 and 3.
    pub width: u32,
    /// How the maps are sampled from side to side. Under `Repeat`, padding that leaves one edge
    /// comes in at the other. The default is `Clamp`.
    pub wrap_u: Wrap,
    /// The same from top to bottom.
    pub wrap_v: Wrap,
}

impl PaddingOptions {
    /// The defaults.
    pub const fn new() -> Self {
        Self { width: 8, wrap_u: Wrap::Clamp, wrap_v: Wrap::Clamp }
    }
}

impl Default for PaddingOptions {
    fn default() -> Self {
        Self::new()
    }
}

/// Notes which texels of `width` × `height` maps the mesh covers, and gives each texel around its
/// charts to the nearest of those. It holds for every pose.
///
/// The surface brush and decals then paint such padding just as they paint the texel that it belongs
/// to, and report it as changed. On a grid, a tile's own chart has the first claim to its texels.
///
/// # Errors
/// `InvalidSize`; `InvalidOption`; `LengthMismatch` unless `coverage` has
/// [`padded_coverage_len`](super::padded_coverage_len) words.
pub fn build_padded_coverage(
    surface: &AtlasMesh<'_>,
    width: u32,
    height: u32,
    options: &PaddingOptions,
    coverage: &mut [u16],
) -> Result<()> {
    let valid = [width, height].iter().all(|side| (1..=MAX_SIDE).contains(side));
    ensure(valid, ErrorKind::InvalidSize.of(&c"maps"))?;
    ensure(options.width <= MAX_PADDING, ErrorKind::InvalidOption.of(&c"width"))?;
    let repeats = [options.wrap_u, options.wrap_v].map(|wrap| wrap == Wrap::Repeat);
    let padded = Padded::blank(coverage, Rect::new(0, 0, width, height), options.width, repeats)?;
    for triangle in 0..surface.mesh().triangles().len() {
        cover(&padded, surface, triangle);
    }
    for y in 0..height {
        for (word, x) in padded.row(y, 0..width).iter().zip(0..width) {
            if Word(word.get()).is_source() {
                claim_padding(&padded, surface.layout(), [x, y]);
            }
        }
    }
    Ok(())
}

#[inline(never)]
fn cover(padded: &Padded<'_>, surface: &AtlasMesh<'_>, triangle: usize) -> Option<()> {
    let picture = padded.picture();
    let tile = surface.layout().tile(surface.joint_of(triangle)?).ok()?;
    let corners = in_pixels(surface.corner_uvs(triangle)?, picture);
    if let Some(inside) = Coverage::new(corners) {
        for (y, columns) in inside.spans(picture) {
            padded.row(y, columns).iter().for_each(|word| word.set(Word::COVERED.0));
        }
    }
    let (clip, is_unused) = (tile.texels(picture.width, picture.height), |it| it == Word::UNUSED);
    padded.along_edges(corners, clip, is_unused, |word, _, _| word.set(Word::RIM.0));
    Some(())
}

/// Makes a source the owner of the texels around it that have none with a better claim.
fn claim_padding(padded: &Padded<'_>, layout: Layout, source: [u32; 2]) {
    let mut tile = Rect::EMPTY;
    padded.around(source, |word, [x, y], offset| {
        let held = Word(word.get());
        if held.is_source() {
            return;
        }
        if layout.grid() > 1 && !tile.contains(x, y) {
            tile = tile_at(layout, padded.picture(), x, y).unwrap_or_default();
        }
        let cost = |[across, down]: [i32; 2]| {
            let is_foreign =
                !tile.contains(x.wrapping_add_signed(across), y.wrapping_add_signed(down));
            (is_foreign, across * across + down * down)
        };
        if held.offset().is_none_or(|held| cost(offset) < cost(held)) {
            word.set(Word::padding(offset).0);
        }
    });
}

/// The texels of the tile that holds one.
fn tile_at(layout: Layout, picture: Rect, x: u32, y: u32) -> Option<Rect> {
    let center = |texel: u32, side| Some(((2 * texel + 1) << 15).checked_div(side)? as u16);
    let joint = layout.joint_at(Uv::new(center(x, picture.width)?, center(y, picture.height)?))?;
    Some(layout.tile(joint).ok()?.texels(picture.width, picture.height))
}
