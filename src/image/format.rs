//! Colours, and how they are stored.

/// A colour as stored bytes, with straight (not premultiplied) alpha.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
#[allow(missing_docs)]
pub struct Color {
    pub r: u8,
    pub g: u8,
    pub b: u8,
    pub a: u8,
}

impl Color {
    /// Opaque black.
    pub const BLACK: Self = Self::gray(0);
    /// Opaque white.
    pub const WHITE: Self = Self::gray(255);

    /// A colour with alpha.
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// An opaque colour.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self::rgba(r, g, b, 255)
    }

    /// An opaque grey, which is also the value of a one-channel map.
    pub const fn gray(level: u8) -> Self {
        Self::rgb(level, level, level)
    }

    /// The colour with these channels: red, green, blue, alpha.
    pub const fn from_array([r, g, b, a]: [u8; 4]) -> Self {
        Self { r, g, b, a }
    }

    /// The channels: red, green, blue, alpha.
    pub const fn to_array(self) -> [u8; 4] {
        [self.r, self.g, self.b, self.a]
    }
}

/// How one pixel is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
pub enum PixelFormat {
    /// Three bytes: red, green, blue.
    Rgb8,
    /// Four bytes: red, green, blue, straight alpha.
    Rgba8,
    /// One byte. It stores a colour's red, and reads as grey.
    R8,
    /// One little-endian 16-bit word: five bits of red at the top, six of green, five of blue.
    Rgb565,
}

impl PixelFormat {
    /// The size of a pixel.
    pub const fn bytes_per_pixel(self) -> usize {
        match self {
            Self::Rgb8 => 3,
            Self::Rgba8 => 4,
            Self::R8 => 1,
            Self::Rgb565 => 2,
        }
    }

    /// The size of an image with no padding between rows, saturated.
    pub const fn packed_len(self, width: u32, height: u32) -> usize {
        (width as usize).saturating_mul(height as usize).saturating_mul(self.bytes_per_pixel())
    }

    /// The colour of the pixel that `bytes` starts with.
    #[inline]
    pub(crate) fn read(self, bytes: &[u8]) -> Option<Color> {
        Some(match (self, bytes) {
            (Self::Rgb8, &[r, g, b, ..]) => Color::rgb(r, g, b),
            (Self::Rgba8, &[r, g, b, a, ..]) => Color::rgba(r, g, b, a),
            (Self::R8, &[level, ..]) => Color::gray(level),
            (Self::Rgb565, &[low, high, ..]) => {
                let word = u32::from(u16::from_le_bytes([low, high]));
                // The nearest bytes to level × 255/31 and level × 255/63.
                let five = |level: u32| ((level * 527 + 23) >> 6) as u8;
                let six = |level: u32| ((level * 259 + 33) >> 6) as u8;
                Color::rgb(five(word >> 11), six((word >> 5) & 63), five(word & 31))
            }
            _ => return None,
        })
    }

    /// Stores the pixel that `bytes` starts with.
    #[inline]
    pub(crate) fn write(self, bytes: &mut [u8], color: Color) {
        match (self, bytes) {
            (Self::Rgb8, [r, g, b, ..]) => [*r, *g, *b] = [color.r, color.g, color.b],
            (Self::Rgba8, [r, g, b, a, ..]) => [*r, *g, *b, *a] = color.to_array(),
            (Self::R8, [level, ..]) => *level = color.r,
            (Self::Rgb565, [low, high, ..]) => {
                // The nearest levels to byte × 31/255 and byte × 63/255.
                let five = |byte: u8| (u16::from(byte) * 249 + 1014) >> 11;
                let six = |byte: u8| (u16::from(byte) * 253 + 505) >> 10;
                [*low, *high] =
                    (five(color.r) << 11 | six(color.g) << 5 | five(color.b)).to_le_bytes();
            }
            _ => {}
        }
    }
}
