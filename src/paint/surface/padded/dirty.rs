//! One bit for each block of texels in which a dab has work to finish.
//!
//! A dab on a packed atlas lands on dozens of charts all over the map, so a bounding box would hold
//! most of it.

use core::cell::Cell;
use core::ops::Range;

use crate::image::Rect;

/// The side of a block, in texels.
const BLOCK: u32 = 16;
/// The texels across the blocks of one word.
const WORD_WIDTH: u32 = BLOCK * u16::BITS;

pub(super) struct DirtyBlocks<'a> {
    words: &'a [Cell<u16>],
    words_across: usize,
    /// The first row of blocks that may have a bit set, and the one after the last.
    rows: Cell<[u32; 2]>,
}

impl<'a> DirtyBlocks<'a> {
    pub const fn len(width: u32, height: u32) -> usize {
        (width.div_ceil(WORD_WIDTH) as usize).saturating_mul(height.div_ceil(BLOCK) as usize)
    }

    pub fn new(words: &'a [Cell<u16>], width: u32) -> Self {
        Self { words, words_across: Self::len(width, 1), rows: Cell::new([u32::MAX, 0]) }
    }

    fn row(&self, row: u32) -> &'a [Cell<u16>] {
        let start = row as usize * self.words_across;
        self.words.get(start..start + self.words_across).unwrap_or_default()
    }

    pub fn mark(&self, columns: Range<u32>, rows: Range<u32>) {
        let [columns, rows] = [columns, rows].map(|of| of.start / BLOCK..of.end.div_ceil(BLOCK));
        let [first, end] = self.rows.get();
        self.rows.set([first.min(rows.start), end.max(rows.end)]);
        for words in rows.map(|row| self.row(row)) {
            for column in columns.clone() {
                if let Some(word) = words.get((column / u16::BITS) as usize) {
                    word.set(word.get() | 1 << (column % u16::BITS));
                }
            }
        }
    }

    /// Visits each run of marked blocks, from the top down. A run may pass the edge of the map.
    #[inline]
    pub fn for_each_run(&self, mut visit: impl FnMut(Rect)) {
        let [first, end] = self.rows.get();
        for row in first..end {
            for (place, word) in self.row(row).iter().enumerate() {
                let mut bits = u32::from(word.get());
                while bits != 0 {
                    let start = bits.trailing_zeros();
                    let count = (bits >> start).trailing_ones();
                    let x = place as u32 * WORD_WIDTH + start * BLOCK;
                    visit(Rect::new(x, row * BLOCK, count * BLOCK, BLOCK));
                    // Adding its lowest bit carries through the run.
                    bits &= bits + (1 << start);
                }
            }
        }
    }

    pub fn clear(&self) {
        let [first, end] = self.rows.replace([u32::MAX, 0]);
        (first..end).flat_map(|row| self.row(row)).for_each(|word| word.set(0));
    }
}
