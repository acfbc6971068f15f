//! Padded coverage in the caller's words: a header, a [`Word`] for each texel, and the dirty blocks.

use core::cell::Cell;
use core::ops::Range;

use super::axis::Axis;
use super::dirty::DirtyBlocks;
use super::word::Word;
use crate::error::{ErrorKind, Result, ensure};
use crate::image::Rect;
use crate::paint::{Brush, Canvas};

/// The widest padding, in texels.
pub const MAX_PADDING: u32 = 32;

const TAG: u16 = u16::from_le_bytes(*b"P1");
/// The tag, the maps' width and height, the padding's width, and whether u and v repeat.
type Header = [u16; 6];
const HEADER_LEN: usize = size_of::<Header>() / size_of::<u16>();
/// The most texels blended at once.
const RUN: usize = 64;

/// The words in the padded coverage of maps of this size: a little more than one for each texel.
pub const fn padded_coverage_len(width: u32, height: u32) -> usize {
    let texels = (width as usize).saturating_mul(height as usize);
    texels.saturating_add(DirtyBlocks::len(width, height)).saturating_add(HEADER_LEN)
}

pub(crate) struct Padded<'a> {
    texels: &'a [Cell<u16>],
    dirty: DirtyBlocks<'a>,
    axes: [Axis; 2],
    /// How far padding lies from its source, at most.
    padding: u32,
}

impl<'a> Padded<'a> {
    /// Coverage in which every texel is unused.
    pub(super) fn blank(
        words: &'a mut [u16],
        picture: Rect,
        padding: u32,
        [repeats_u, repeats_v]: [bool; 2],
    ) -> Result<Self> {
        let Rect { width, height, .. } = picture;
        let fits = words.len() == padded_coverage_len(width, height);
        ensure(fits, ErrorKind::LengthMismatch.of(&c"coverage"))?;
        words.fill(0);
        if let Some(header) = words.first_chunk_mut() {
            let [width, height, padding] = [width, height, padding].map(|field| field as u16);
            *header = [TAG, width, height, padding, repeats_u.into(), repeats_v.into()];
        }
        Self::open(words, picture)
    }

    /// Coverage that was built for maps of this size.
    pub fn open(words: &'a mut [u16], picture: Rect) -> Result<Self> {
        let Rect { width, height, .. } = picture;
        let fits = words.len() == padded_coverage_len(width, height);
        ensure(fits, ErrorKind::LengthMismatch.of(&c"coverage"))?;
        let unprepared = ErrorKind::NotPrepared.of(&c"coverage");
        let (header, rest): (&mut Header, _) = words.split_first_chunk_mut().ok_or(unprepared)?;
        let [tag, built_width, built_height, padding, repeats_u, repeats_v] = header.map(u32::from);
        let is_built = [tag, built_width, built_height] == [TAG.into(), width, height];
        ensure(is_built && padding <= MAX_PADDING, unprepared)?;
        let cells = Cell::from_mut(rest).as_slice_of_cells();
        let (texels, blocks) =
            cells.split_at_checked(width as usize * height as usize).ok_or(unprepared)?;
        let axis = |size, repeats| Axis { size, repeats: repeats != 0 };
        let axes = [axis(width, repeats_u), axis(height, repeats_v)];
        Ok(Self { texels, dirty: DirtyBlocks::new(blocks, width), axes, padding })
    }

    pub const fn picture(&self) -> Rect {
        Rect::new(0, 0, self.axes[0].size, self.axes[1].size)
    }

    #[inline]
    pub fn row(&self, y: u32, columns: Range<u32>) -> &'a [Cell<u16>] {
        let start = y as usize * self.axes[0].size as usize;
        let [left, right] = [columns.start, columns.end].map(|x| start + x as usize);
        self.texels.get(left..right).unwrap_or_default()
    }

    /// The texel at an offset from another, unless that is off the map.
    #[inline]
    fn beside(&self, [x, y]: [u32; 2], [across, down]: [i32; 2]) -> Option<Word> {
        let (x, y) = (self.axes[0].step(x, across)?, self.axes[1].step(y, down)?);
        self.row(y, x..x + 1).first().map(|word| Word(word.get()))
    }

    /// Visits the texels that could be padding of a source, each with its place and its offset to the
    /// source. One that has only sources beside it is nearest to none, and gets no visit.
    #[inline]
    pub fn around(&self, source: [u32; 2], mut visit: impl FnMut(&Cell<u16>, [u32; 2], [i32; 2])) {
        let is_inner = |side| self.beside(source, side).is_none_or(Word::is_source);
        if [[-1, 0], [1, 0], [0, -1], [0, 1]].into_iter().all(is_inner) {
            return;
        }
        let radius = self.padding as i32;
        for down in -radius..radius + 1 {
            let Some(y) = self.axes[1].step(source[1], down) else { continue };
            let row = self.row(y, 0..self.axes[0].size);
            let half_chord = ((radius * radius - down * down) as u32).isqrt() as i32;
            for across in -half_chord..half_chord + 1 {
                if let Some(x) = self.axes[0].step(source[0], across)
                    && let Some(word) = row.get(x as usize)
                {
                    visit(word, [x, y], [-across, -down]);
                }
            }
        }
    }

    /// Notes that an area of the map may hold alphas.
    #[inline(never)]
    pub fn touch(&self, area: Rect) {
        if area.is_empty() {
            return;
        }
        let columns = self.axes[0].widened(area.x..area.right(), self.padding);
        for rows in self.axes[1].widened(area.y..area.bottom(), self.padding) {
            for columns in columns.iter().filter(|columns| !columns.is_empty() && !rows.is_empty())
            {
                self.dirty.mark(columns.clone(), rows.clone());
            }
        }
    }

    /// Blends the waiting alphas into their texels and the padding of those, clears them, and
    /// returns the number of texels.
    #[inline(never)]
    pub fn flush(&self, canvas: &mut Canvas<'_, '_>, brush: &Brush<'_>) -> u32 {
        let mut count = 0;
        self.dirty.for_each_run(|run| count += self.blend(run, canvas, brush));
        self.clear();
        count
    }

    fn blend(&self, area: Rect, canvas: &mut Canvas<'_, '_>, brush: &Brush<'_>) -> u32 {
        let area = area.intersection(self.picture());
        let (mut count, mut changed, mut alphas) = (0, Rect::EMPTY, [0; RUN]);
        for y in area.y..area.bottom() {
            let mut x = area.x;
            while x < area.right() {
                let words = self.row(y, x..area.right().min(x + RUN as u32));
                let alphas = self.alphas_of(words, [x, y], &mut alphas);
                if let Some(first) = alphas.iter().position(|&alpha| alpha > 0) {
                    let last = alphas.iter().rposition(|&alpha| alpha > 0).unwrap_or(first);
                    let run = alphas.get(first..last + 1).unwrap_or_default();
                    changed = changed.union(canvas.blend_run(brush, x + first as u32, y, run));
                    count += run.iter().filter(|&&alpha| alpha > 0).count() as u32;
                }
                x += RUN as u32;
            }
        }
        canvas.record(changed);
        count
    }

    /// The alphas of a run of texels, where padding has that of its source.
    #[inline]
    fn alphas_of<'r>(
        &self,
        words: &[Cell<u16>],
        [x, y]: [u32; 2],
        alphas: &'r mut [i16; RUN],
    ) -> &'r [i16] {
        // With no branch in it, this loop becomes vector code, and most runs need no other.
        let mut has_padding = false;
        for (alpha, word) in alphas.iter_mut().zip(words) {
            *alpha = Word(word.get()).alpha();
            has_padding |= Word(word.get()).offset().is_some();
        }
        if has_padding {
            for (place, (alpha, word)) in alphas.iter_mut().zip(words).enumerate() {
                if let Some(offset) = Word(word.get()).offset() {
                    *alpha = self.beside([x + place as u32, y], offset).map_or(0, Word::alpha);
                }
            }
        }
        alphas.get(..words.len()).unwrap_or_default()
    }

    /// Takes the alphas out of all that was touched.
    #[inline(never)]
    pub fn clear(&self) {
        self.dirty.for_each_run(|run| {
            let area = run.intersection(self.picture());
            for y in area.y..area.bottom() {
                for word in self.row(y, area.x..area.right()) {
                    word.set(Word(word.get()).cleared().0);
                }
            }
        });
        self.dirty.clear();
    }
}
