//! Looping GIFs.

use anyhow::{Context, Result};
use color_quant::NeuQuant;
use image::{Rgb, RgbImage};
use rayon::prelude::*;

/// The index of a pixel that stays as the frame before left it.
const UNCHANGED: u8 = 255;
/// Ordered dithering, which stands still from frame to frame.
const BAYER: [[i8; 2]; 2] = [[-2, 1], [2, -1]];

/// The bytes of a GIF of frames of one size. One palette serves them all, so nothing flickers.
pub fn gif(frames: &[RgbImage], centiseconds: u16) -> Result<Vec<u8>> {
    let (width, height) = frames.first().context("an animation needs a frame")?.dimensions();
    let (width, height) = (width.try_into()?, height.try_into()?);
    let sampled = frames.iter().step_by(frames.len().div_ceil(4)).flat_map(RgbImage::pixels);
    let colors = NeuQuant::new(
        3,
        UNCHANGED.into(),
        &sampled.flat_map(|&Rgb([r, g, b])| [r, g, b, 255]).collect::<Vec<u8>>(),
    );
    let indexed = |index: usize| -> Vec<u8> {
        let before = index.checked_sub(1).map(|before| &frames[before]);
        let pixel = |(x, y, pixel): (u32, u32, &Rgb<u8>)| {
            if before.is_some_and(|before| before[(x, y)] == *pixel) {
                return UNCHANGED;
            }
            let [r, g, b] = pixel
                .0
                .map(|level| level.saturating_add_signed(BAYER[y as usize % 2][x as usize % 2]));
            colors.index_of(&[r, g, b, 255]) as u8
        };
        frames[index].enumerate_pixels().map(pixel).collect()
    };
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &colors.color_map_rgb())?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    for indices in (0..frames.len()).into_par_iter().map(indexed).collect::<Vec<_>>() {
        let frame = gif::Frame::from_indexed_pixels(width, height, indices, Some(UNCHANGED));
        encoder.write_frame(&gif::Frame {
            delay: centiseconds,
            dispose: gif::DisposalMethod::Keep,
            ..frame
        })?;
    }
    Ok(encoder.into_inner()?)
}
