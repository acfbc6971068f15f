//! The size and format of a PNG picture, from its first bytes.

use crate::error::{ErrorKind, Result, ensure};

/// What a PNG's pixels hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
pub enum PngColorType {
    /// A level of grey.
    Gray = 0,
    /// Red, green and blue.
    Rgb = 2,
    /// An index into a palette.
    Indexed = 3,
    /// Grey and alpha.
    GrayAlpha = 4,
    /// Red, green, blue and alpha.
    Rgba = 6,
}

/// The header of a PNG file.
///
/// ```
/// use sinew::image::PngHeader;
///
/// let header = PngHeader::parse(b"\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR\0\0\x01\0\0\0\0\x40\x08\x06")?;
/// assert_eq!((header.width, header.height, header.has_alpha()), (256, 64, true));
/// # Ok::<(), sinew::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
pub struct PngHeader {
    /// In pixels, at least 1.
    pub width: u32,
    /// In pixels, at least 1.
    pub height: u32,
    /// The bits in each sample or palette index: 1, 2, 4, 8 or 16.
    pub bit_depth: u8,
    /// What the pixels hold.
    pub color_type: PngColorType,
}

impl PngHeader {
    /// The bytes that [`Self::parse`] reads.
    pub const LEN: usize = 26;

    /// Reads the start of a file. The header's checksum lies past [`Self::LEN`] and is not checked.
    ///
    /// # Errors
    /// `PngTooShort`, `PngSignature`, `PngFirstChunk`, or `PngField` for a size, colour type or bit
    /// depth that PNG does not allow.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let start: &[u8; Self::LEN] = bytes.first_chunk().ok_or(ErrorKind::PngTooShort)?;
        let [.., w0, w1, w2, w3, h0, h1, h2, h3, bit_depth, color_type] = *start;
        ensure(start[..8] == *b"\x89PNG\r\n\x1a\n", ErrorKind::PngSignature.into())?;
        ensure(start[12..16] == *b"IHDR", ErrorKind::PngFirstChunk.into())?;
        ensure(start[8..12] == [0, 0, 0, 13], ErrorKind::PngField.of(&c"length"))?;

        let (width, height) =
            (i32::from_be_bytes([w0, w1, w2, w3]), i32::from_be_bytes([h0, h1, h2, h3]));
        ensure(width > 0, ErrorKind::PngField.of(&c"width"))?;
        ensure(height > 0, ErrorKind::PngField.of(&c"height"))?;
        let (color_type, depths) = match color_type {
            0 => (PngColorType::Gray, 1..=16),
            2 => (PngColorType::Rgb, 8..=16),
            3 => (PngColorType::Indexed, 1..=8),
            4 => (PngColorType::GrayAlpha, 8..=16),
            6 => (PngColorType::Rgba, 8..=16),
            _ => return Err(ErrorKind::PngField.of(&c"colour type")),
        };
        let allowed = bit_depth.is_power_of_two() && depths.contains(&bit_depth);
        ensure(allowed, ErrorKind::PngField.of(&c"bit depth"))?;
        Ok(Self { width: width as u32, height: height as u32, bit_depth, color_type })
    }

    /// Whether the pixels have an alpha channel. Transparency by a `tRNS` chunk does not count.
    pub const fn has_alpha(&self) -> bool {
        matches!(self.color_type, PngColorType::GrayAlpha | PngColorType::Rgba)
    }
}
