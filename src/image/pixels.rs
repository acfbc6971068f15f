//! Row-major images in the caller's bytes, checked once.

use core::ops::Range;

use super::{Color, PixelFormat, Rect};
use crate::error::{ErrorKind, Result, ensure};

/// The greatest width or height of an image.
pub const MAX_SIDE: u32 = 16384;

/// An image to read. Row 0 is the top one.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
pub struct Image<'a> {
    bytes: &'a [u8],
    shape: Shape,
}

/// An image to write. Bytes between the end of a row and the next one are never touched.
#[derive(Debug)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
pub struct ImageMut<'a> {
    bytes: &'a mut [u8],
    shape: Shape,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
struct Shape {
    width: u32,
    height: u32,
    stride: usize,
    format: PixelFormat,
}

impl Shape {
    inline_except_on_bare_metal!(
        /// Firmware keeps one copy of this and of [`ImageMut::set`], to spare its flash.
        fn read(&self, bytes: &[u8], x: u32, y: u32) -> Option<Color> {
            self.format.read(bytes.get(self.row_from(x, y)?)?)
        }
    );

    fn checked(self, len: usize) -> Result<Self> {
        let sides = 1..=MAX_SIDE;
        let valid = sides.contains(&self.width) && sides.contains(&self.height);
        ensure(valid, ErrorKind::InvalidSize.of(&c"image"))?;
        let row = self.format.packed_len(self.width, 1);
        ensure(self.stride >= row, ErrorKind::InvalidStride.of(&c"image"))?;
        let needed = self.stride.saturating_mul(self.height as usize - 1).saturating_add(row);
        ensure(len >= needed, ErrorKind::BufferTooSmall.of(&c"image")).map(|()| self)
    }

    /// The bytes of row `y` from column `x` on.
    #[inline]
    fn row_from(&self, x: u32, y: u32) -> Option<Range<usize>> {
        (x < self.width && y < self.height).then(|| {
            let (start, size) = (y as usize * self.stride, self.format.bytes_per_pixel());
            start + x as usize * size..start + self.width as usize * size
        })
    }
}

macro_rules! image {
    ($name:ident, $bytes:ty) => {
        impl<'a> $name<'a> {
            /// An image whose rows start `stride` bytes apart.
            ///
            /// # Errors
            /// `InvalidSize` unless each side is from 1 to [`MAX_SIDE`]; `InvalidStride`;
            /// `BufferTooSmall`.
            pub fn new(
                bytes: $bytes,
                width: u32,
                height: u32,
                stride: usize,
                format: PixelFormat,
            ) -> Result<Self> {
                Ok(Self {
                    shape: Shape { width, height, stride, format }.checked(bytes.len())?,
                    bytes,
                })
            }

            /// An image with no padding between rows.
            ///
            /// # Errors
            /// As for [`Self::new`].
            pub fn packed(
                bytes: $bytes,
                width: u32,
                height: u32,
                format: PixelFormat,
            ) -> Result<Self> {
                Self::new(bytes, width, height, format.packed_len(width, 1), format)
            }

            /// The number of columns.
            pub const fn width(&self) -> u32 {
                self.shape.width
            }

            /// The number of rows.
            pub const fn height(&self) -> u32 {
                self.shape.height
            }

            /// The bytes from the start of one row to the next.
            pub const fn stride(&self) -> usize {
                self.shape.stride
            }

            /// How a pixel is stored.
            pub const fn format(&self) -> PixelFormat {
                self.shape.format
            }

            /// All of its pixels.
            pub const fn bounds(&self) -> Rect {
                Rect::new(0, 0, self.shape.width, self.shape.height)
            }

            /// The colour of a pixel, if it is in the image.
            #[inline]
            pub fn get(&self, x: u32, y: u32) -> Option<Color> {
                self.shape.read(self.bytes, x, y)
            }
        }
    };
}

image!(Image, &'a [u8]);
image!(ImageMut, &'a mut [u8]);

impl<'a> Image<'a> {
    /// The bytes of a row without its padding, if it is in the image.
    #[inline]
    pub fn row(&self, y: u32) -> Option<&'a [u8]> {
        self.bytes.get(self.shape.row_from(0, y)?)
    }
}

impl ImageMut<'_> {
    /// The same pixels, to read.
    pub const fn as_image(&self) -> Image<'_> {
        Image { bytes: self.bytes, shape: self.shape }
    }

    /// The same pixels for a shorter time, to hand to a call and use again after it.
    pub const fn reborrow(&mut self) -> ImageMut<'_> {
        ImageMut { bytes: self.bytes, shape: self.shape }
    }

    /// The bytes of a row without its padding, if it is in the image.
    #[inline]
    pub fn row_mut(&mut self, y: u32) -> Option<&mut [u8]> {
        self.bytes.get_mut(self.shape.row_from(0, y)?)
    }

    /// All the bytes from a pixel on, if it is in the image.
    #[inline]
    pub(crate) fn bytes_from(&mut self, x: u32, y: u32) -> Option<&mut [u8]> {
        self.bytes.get_mut(self.shape.row_from(x, y)?.start..)
    }

    inline_except_on_bare_metal!(
        /// Stores a pixel. Outside the image it does nothing.
        pub fn set(&mut self, x: u32, y: u32, color: Color) {
            if let Some(bytes) = self.shape.row_from(x, y).and_then(|rest| self.bytes.get_mut(rest))
            {
                self.shape.format.write(bytes, color);
            }
        }
    );

    /// Stores one colour in every pixel.
    pub fn fill(&mut self, color: Color) {
        for y in 0..self.height() {
            (0..self.width()).for_each(|x| self.set(x, y, color));
        }
    }
}
