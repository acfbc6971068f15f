//! Captions.

use image::{Rgb, RgbImage};
use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};

/// The colour of text on the backdrop.
pub const INK: Rgb<u8> = Rgb([236, 239, 250]);

#[derive(Clone, Copy)]
pub enum Style {
    /// Bold, 24 pixels high.
    Title,
    /// 20 pixels high.
    Plain,
}

impl Style {
    fn font(self) -> (FontWeight, RasterHeight) {
        match self {
            Self::Title => (FontWeight::Bold, RasterHeight::Size24),
            Self::Plain => (FontWeight::Regular, RasterHeight::Size20),
        }
    }

    /// The width of a line of text, in pixels.
    pub fn width(self, text: &str) -> u32 {
        let (weight, height) = self.font();
        (text.chars().count() * get_raster_width(weight, height)) as u32
    }
}

/// Writes a line from its top left corner. Letters outside Latin-1 show as `?`.
pub fn write_text(
    image: &mut RgbImage,
    [left, top]: [u32; 2],
    text: &str,
    style: Style,
    color: Rgb<u8>,
) {
    let (weight, height) = style.font();
    let glyphs = text.chars().filter_map(|letter| {
        get_raster(letter, weight, height).or(get_raster('?', weight, height))
    });
    for (place, glyph) in glyphs.enumerate() {
        for (y, row) in (top..).zip(glyph.raster()) {
            for (x, &cover) in (left + (place * glyph.width()) as u32..).zip(*row) {
                let Some(pixel) = image.get_pixel_mut_checked(x, y) else { break };
                let blend = |under: u8, over: u8| {
                    (u32::from(under) * u32::from(255 - cover) + u32::from(over) * u32::from(cover))
                        / 255
                };
                pixel.0 = [0, 1, 2].map(|channel| blend(pixel[channel], color[channel]) as u8);
            }
        }
    }
}

/// Writes a line centred along the bottom.
pub fn caption(image: &mut RgbImage, text: &str, color: Rgb<u8>) {
    let corner = [
        image.width().saturating_sub(Style::Plain.width(text)) / 2,
        image.height().saturating_sub(30),
    ];
    write_text(image, corner, text, Style::Plain, color);
}
