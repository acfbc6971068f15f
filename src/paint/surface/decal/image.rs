//! A decal's image as a mip chain (Williams, 1983), and anisotropic filtering of it.
//!
//! The words are a header and then each level, row by row. A pixel is red, green, blue and alpha from
//! the low byte up. It is premultiplied, so the colour of what is transparent shows nowhere.

use crate::error::{ErrorKind, Result};
use crate::image::{Color, Image, MAX_SIDE};
use crate::math::kernel::{Reciprocal, leading_zeros, mul, saturate};

/// The first word; the width and the height follow.
const TAG: u32 = u32::from_le_bytes(*b"DCL1");
const HEADER_LEN: usize = 3;
/// The fraction bits of a place on a decal, where 1 is its whole width or height.
pub(super) const PLACE_BITS: u32 = 24;
/// One pixel in Q16.16.
const PIXEL: i32 = 1 << 16;
/// A texel is the mean of at most 2 to this power of bilinear samples along each of its sides.
const TAP_BITS: u32 = 2;
/// Two channels, with space above each for a sum.
const LANES: u32 = 0x00ff_00ff;

/// The words of a [`DecalImage`] of this size: about four for every three pixels.
pub const fn decal_image_len(mut width: u32, mut height: u32) -> usize {
    let mut len = HEADER_LEN;
    loop {
        len = len.saturating_add((width as usize).saturating_mul(height as usize));
        if width <= 1 && height <= 1 {
            return len;
        }
        (width, height) = (width.div_ceil(2), height.div_ceil(2));
    }
}

/// An image that is ready to be projected at any size, in the caller's words.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
pub struct DecalImage<'a> {
    /// The first level, and all that follow it.
    pixels: &'a [u32],
    width: u32,
    height: u32,
}

impl<'a> DecalImage<'a> {
    /// Prepares an image in [`decal_image_len`] words. The image is not needed after that.
    ///
    /// # Errors
    /// `BufferTooSmall`.
    pub fn build(image: &Image<'_>, words: &'a mut [u32]) -> Result<Self> {
        let (mut width, mut height) = (image.width(), image.height());
        let all = words.get_mut(..decal_image_len(width, height));
        let (header, mut rest) = all
            .and_then(|all| all.split_first_chunk_mut())
            .ok_or(ErrorKind::BufferTooSmall.of(&c"decal image"))?;
        *header = [TAG, width, height];
        let mut larger: Option<DecalImage<'_>> = None;
        while let Some(level) = rest.split_off_mut(..width as usize * height as usize) {
            let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
            for (pixel, (x, y)) in level.iter_mut().zip(places) {
                *pixel = match &larger {
                    Some(larger) => larger.mean_of_four(2 * x, 2 * y),
                    None => premultiplied(image.get(x, y).unwrap_or_default()),
                };
            }
            larger = Some(DecalImage { pixels: level, width, height });
            (width, height) = (width.div_ceil(2), height.div_ceil(2));
        }
        Self::new(words)
    }

    /// The view of words that [`Self::build`] filled. It takes constant time.
    ///
    /// # Errors
    /// `NotPrepared`; `BufferTooSmall`.
    pub fn new(words: &'a [u32]) -> Result<Self> {
        let Some(&[TAG, width @ 1..=MAX_SIDE, height @ 1..=MAX_SIDE]) = words.first_chunk() else {
            return Err(ErrorKind::NotPrepared.of(&c"decal image"));
        };
        let pixels = words.get(HEADER_LEN..decal_image_len(width, height));
        Ok(Self {
            pixels: pixels.ok_or(ErrorKind::BufferTooSmall.of(&c"decal image"))?,
            width,
            height,
        })
    }

    /// The number of columns.
    pub const fn width(&self) -> u32 {
        self.width
    }

    /// The number of rows.
    pub const fn height(&self) -> u32 {
        self.height
    }

    /// Whether both are views of the same words.
    pub(super) fn is(&self, other: &DecalImage<'_>) -> bool {
        core::ptr::eq(self.pixels, other.pixels)
    }

    /// The mean colour of the parallelogram with these `sides` around a `place`, with straight alpha.
    /// The edge pixels repeat outwards.
    #[inline(never)]
    pub(super) fn sample(&self, place: [i32; 2], sides: [[i32; 2]; 2]) -> Color {
        // Halved, in Q16.16 pixels.
        let in_pixels = |[across, down]: [i32; 2], least: i32| {
            [(across, self.width), (down, self.height)].map(|(length, size)| {
                let bounded = length.max(least).min(1 << PLACE_BITS);
                saturate(mul(bounded, size as i32) >> (PLACE_BITS - 16)) / 2
            })
        };
        let [x, y] = in_pixels(place, 0).map(|half| 2 * i64::from(half));
        let [first, second] = sides.map(|side| in_pixels(side, -1 << PLACE_BITS));
        let octaves = |[across, down]: [i32; 2]| {
            doublings(2 * across.unsigned_abs().max(down.unsigned_abs()))
        };
        let level = octaves(first).max(octaves(second)).saturating_sub(TAP_BITS);
        let [first_bits, second_bits] =
            [first, second].map(|side| octaves(side).saturating_sub(level));
        let image = (0..level).fold(*self, |image, _| image.halved());

        let (mut red_blue, mut green_alpha) = (0, 0);
        for [across, down] in taps(first, first_bits) {
            for [more_across, more_down] in taps(second, second_bits) {
                let at = [x + across + more_across, y + down + more_down];
                let [low, high] = image.bilinear(at.map(|at| saturate(at >> level)));
                (red_blue, green_alpha) = (red_blue + low, green_alpha + high);
            }
        }
        straight([red_blue, green_alpha], first_bits + second_bits)
    }

    /// The next level; of the last, itself.
    fn halved(self) -> Self {
        match self.pixels.get(self.width as usize * self.height as usize..) {
            Some(pixels @ [_, ..]) => {
                Self { pixels, width: self.width.div_ceil(2), height: self.height.div_ceil(2) }
            }
            _ => self,
        }
    }

    /// A pixel's red and blue, and its green and alpha.
    #[inline]
    fn lanes(&self, x: u32, y: u32) -> [u32; 2] {
        let (x, y) = (x.min(self.width - 1), y.min(self.height - 1));
        let pixel = self.pixels.get((y * self.width + x) as usize).copied().unwrap_or(0);
        [pixel & LANES, pixel >> 8 & LANES]
    }

    fn mean_of_four(&self, x: u32, y: u32) -> u32 {
        let four = [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)].map(|(x, y)| self.lanes(x, y));
        let sums = four.iter().fold([0; 2], |[low, high], lanes| [low + lanes[0], high + lanes[1]]);
        let [low, high] = sums.map(|sum| (sum + 0x2_0002) >> 2 & LANES);
        low | high << 8
    }

    #[inline]
    fn bilinear(&self, at: [i32; 2]) -> [u32; 2] {
        let [x, y] = at.map(|at| (at.max(PIXEL / 2) - PIXEL / 2) as u32);
        let mix = |first: [u32; 2], second: [u32; 2], at: u32| {
            let weight = at >> 8 & 0xff;
            let mixed =
                |from: u32, to: u32| (from * (256 - weight) + to * weight + 0x80_0080) >> 8 & LANES;
            [mixed(first[0], second[0]), mixed(first[1], second[1])]
        };
        let row = |y| mix(self.lanes(x >> 16, y), self.lanes((x >> 16) + 1, y), x);
        mix(row(y >> 16), row((y >> 16) + 1), y)
    }
}

/// 2^`bits` offsets, spread evenly along a side that reaches `half` each way.
#[inline]
fn taps(half: [i32; 2], bits: u32) -> impl Iterator<Item = [i64; 2]> {
    (0..1 << bits).map(move |tap| half.map(|half| mul(half >> bits, 2 * tap + 1 - (1 << bits))))
}

/// How often a pixel must double to be at least this long.
fn doublings(length: u32) -> u32 {
    (u32::BITS - leading_zeros(length.saturating_sub(1) | 1)).saturating_sub(16)
}

/// The product of two bytes that stand for 0 to 1, to nearest.
#[inline]
pub(super) const fn times(first: u8, second: u8) -> u8 {
    let product = first as u32 * second as u32 + 128;
    ((product + (product >> 8)) >> 8) as u8
}

fn premultiplied(Color { r, g, b, a }: Color) -> u32 {
    u32::from_le_bytes([times(r, a), times(g, a), times(b, a), a])
}

/// The mean of 2^`bits` premultiplied pixels.
fn straight([red_blue, green_alpha]: [u32; 2], bits: u32) -> Color {
    let alpha = green_alpha >> 16;
    let Some(per_alpha) = Reciprocal::of(alpha.into()) else { return Color::default() };
    let [r, g, b] = [red_blue & 0xffff, green_alpha & 0xffff, red_blue >> 16]
        .map(|sum| per_alpha.times(255 * sum as i32, 0).min(255) as u8);
    Color::rgba(r, g, b, ((2 * alpha + (1 << bits)) >> (bits + 1)) as u8)
}
