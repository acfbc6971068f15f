//! Plain coverage, with a word for each texel: whether a triangle covers it, and the alpha of the dab
//! under way. Gathering alphas first means that a texel is blended once, however many triangles
//! reach it.

use crate::atlas::{AtlasMesh, in_pixels};
use crate::error::{ErrorKind, Result, ensure};
use crate::image::coverage::Coverage;
use crate::image::{MAX_SIDE, Rect};
use crate::paint::{Brush, Canvas};

const COVERED: u16 = 1 << 15;
/// The most texels blended at once.
const RUN: usize = 64;

/// The words in the coverage of maps of this size: one for each texel.
pub const fn coverage_len(width: u32, height: u32) -> usize {
    (width as usize).saturating_mul(height as usize)
}

/// Notes which texels of `width` × `height` maps the mesh covers, for the surface brush. It holds
/// for every pose. Paint then runs on two texels past a chart, which suits maps with no mip levels;
/// for others, use [`build_padded_coverage`](super::build_padded_coverage).
///
/// A word is not 0 where a triangle covers its texel, so a copy can serve
/// [`pad_charts`](crate::paint::pad_charts) as `written`.
///
/// # Errors
/// `InvalidSize`; `LengthMismatch` unless `coverage` has [`coverage_len`] words.
pub fn build_coverage(
    surface: &AtlasMesh<'_>,
    width: u32,
    height: u32,
    coverage: &mut [u16],
) -> Result<()> {
    let valid = [width, height].iter().all(|side| (1..=MAX_SIDE).contains(side));
    ensure(valid, ErrorKind::InvalidSize.of(&c"maps"))?;
    let picture = Rect::new(0, 0, width, height);
    let mut plane = Plane::new(coverage, picture)?;
    plane.words.fill(0);
    for triangle in
        (0..surface.mesh().triangles().len()).filter(|&at| surface.joint_of(at).is_some())
    {
        let corners = surface.corner_uvs(triangle).map(|uvs| in_pixels(uvs, picture));
        let Some(triangle) = corners.and_then(Coverage::new) else { continue };
        for (y, columns) in triangle.spans(picture) {
            plane.row(y, columns.start, columns.end).fill(COVERED);
        }
    }
    Ok(())
}

/// One texel's word.
pub(super) trait Word {
    fn is_covered(&self) -> bool;
    fn raise(&mut self, alpha: i16);
}

impl Word for u16 {
    #[inline]
    fn is_covered(&self) -> bool {
        *self & COVERED != 0
    }

    #[inline]
    fn raise(&mut self, alpha: i16) {
        *self = (*self).max(*self & COVERED | alpha as u16 & !COVERED);
    }
}

pub(super) struct Plane<'a> {
    words: &'a mut [u16],
    picture: Rect,
    /// Where alphas wait, by a key that keeps distant places apart.
    pending: heapless::Vec<(u32, Rect), 8>,
}

impl<'a> Plane<'a> {
    pub fn new(words: &'a mut [u16], picture: Rect) -> Result<Self> {
        let fits = words.len() == coverage_len(picture.width, picture.height);
        ensure(fits, ErrorKind::LengthMismatch.of(&c"coverage"))?;
        Ok(Self { words, picture, pending: heapless::Vec::new() })
    }

    #[inline]
    pub fn row(&mut self, y: u32, left: u32, right: u32) -> &mut [u16] {
        let start = y as usize * self.picture.width as usize;
        self.words.get_mut(start + left as usize..start + right as usize).unwrap_or_default()
    }

    /// Notes that an area may hold alphas. With no room for its key, it joins the nearest one.
    pub fn touch(&mut self, key: u32, area: Rect) {
        let is_full = self.pending.is_full();
        match self.pending.iter_mut().min_by_key(|(known, _)| known.abs_diff(key)) {
            Some((known, waiting)) if *known == key || is_full => *waiting = waiting.union(area),
            _ => _ = self.pending.push((key, area)),
        }
    }

    /// Blends and clears the waiting alphas, and returns how many texels had one.
    #[inline(never)]
    pub fn flush(&mut self, canvas: &mut Canvas<'_, '_>, brush: &Brush<'_>) -> u32 {
        let (mut count, mut alphas) = (0, [0; RUN]);
        while let Some((_, area)) = self.pending.pop() {
            for y in area.y..area.bottom() {
                let mut rest = self.row(y, area.x, area.right());
                while let Some(blank) = rest.iter().position(|word| word & !COVERED != 0) {
                    rest = rest.get_mut(blank..).unwrap_or_default();
                    let (x, mut len) = (area.right() - rest.len() as u32, 0);
                    let run = rest.iter_mut().take_while(|word| **word & !COVERED != 0);
                    for (alpha, word) in alphas.iter_mut().zip(run) {
                        (*alpha, *word, len) =
                            ((*word & !COVERED) as i16, *word & COVERED, len + 1);
                    }
                    let run = canvas.blend_run(brush, x, y, alphas.get(..len).unwrap_or_default());
                    canvas.record(run);
                    count += len as u32;
                }
            }
        }
        count
    }
}
