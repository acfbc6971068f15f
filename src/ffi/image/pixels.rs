//! Images
//!
//! @choice Format = SINEW_FORMAT_*
//! @tuples sinew_color

use crate::error::{ErrorKind, Result, Subject};
use crate::ffi::base::{sinew_error, sinew_status};
use crate::ffi::boundary::{Claims, compute, read, run};
use crate::image::{Band, Color, Image, ImageMut, PixelFormat};

/// Three bytes: red, green, blue.
pub const SINEW_FORMAT_RGB8: u32 = 1;
/// Four bytes: red, green, blue, straight alpha.
pub const SINEW_FORMAT_RGBA8: u32 = 2;
/// One byte. It stores a colour's red, and reads as grey.
pub const SINEW_FORMAT_R8: u32 = 3;
/// One little-endian 16-bit word: five bits of red at the top, six of green, five of blue.
pub const SINEW_FORMAT_RGB565: u32 = 4;

/// The greatest width or height of an image.
pub const SINEW_IMAGE_MAX_SIDE: u32 = 16384;

/// A row-major image in the caller's bytes. Row 0 is the top one.
///
/// @buffers pixels[size]
/// @choices format: Format
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct sinew_image {
    /// The first row. An image that a call only reads may be in flash.
    pub pixels: *mut u8,
    /// The number of bytes at `pixels`.
    pub size: usize,
    /// The bytes from one row to the next; 0 means packed.
    pub stride: u32,
    /// The number of columns, from 1 to SINEW_IMAGE_MAX_SIDE.
    pub width: u32,
    /// The number of rows, from 1 to SINEW_IMAGE_MAX_SIDE.
    pub height: u32,
    /// One of SINEW_FORMAT_*.
    pub format: u32,
}

/// A run of full-width rows of a picture: one thread's part, or all that a display with no
/// frame buffer holds at once. A picture made band by band has the same bytes as one made whole.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct sinew_band {
    /// The band's own pixels.
    pub rows: sinew_image,
    /// The row of the picture at which they start.
    pub top: u32,
    /// The number of rows in the picture; 0 means that the band is all of it.
    pub picture_height: u32,
}

impl sinew_image {
    fn stride_and_format(&self) -> Result<(usize, PixelFormat)> {
        let format = match self.format {
            SINEW_FORMAT_RGB8 => PixelFormat::Rgb8,
            SINEW_FORMAT_RGBA8 => PixelFormat::Rgba8,
            SINEW_FORMAT_R8 => PixelFormat::R8,
            SINEW_FORMAT_RGB565 => PixelFormat::Rgb565,
            _ => return Err(ErrorKind::UnknownConstant.of(&c"format")),
        };
        Ok((
            if self.stride == 0 { format.packed_len(self.width, 1) } else { self.stride as usize },
            format,
        ))
    }

    /// Takes one claim.
    pub(in crate::ffi) unsafe fn borrow<'a, const N: usize>(
        &self,
        claims: &mut Claims<N>,
        name: Subject,
    ) -> Result<Image<'a>> {
        let (stride, format) = self.stride_and_format()?;
        let bytes = unsafe { claims.slice(self.pixels, self.size, name)? };
        Image::new(bytes, self.width, self.height, stride, format)
    }

    /// Takes one claim.
    pub(in crate::ffi) unsafe fn borrow_mut<'a, const N: usize>(
        &self,
        claims: &mut Claims<N>,
        name: Subject,
    ) -> Result<ImageMut<'a>> {
        let (stride, format) = self.stride_and_format()?;
        let bytes = unsafe { claims.slice_mut(self.pixels, self.size, name)? };
        ImageMut::new(bytes, self.width, self.height, stride, format)
    }
}

impl sinew_band {
    /// Takes one claim.
    pub(in crate::ffi) unsafe fn borrow_mut<'a, const N: usize>(
        &self,
        claims: &mut Claims<N>,
    ) -> Result<Band<'a>> {
        let rows = unsafe { self.rows.borrow_mut(claims, &c"band")? };
        let picture_height =
            if self.picture_height == 0 { rows.height() } else { self.picture_height };
        Band::new(rows, self.top, picture_height)
    }
}

/// Stores one colour in every pixel.
///
/// @fails BufferTooSmall, InvalidSize
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_image_fill(
    image: *const sinew_image,
    color: *const Color,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let color = read(color, &c"color")?;
            read(image, &c"image")?.borrow_mut(&mut Claims::<12>::new(), &c"image")?.fill(color);
            Ok(())
        })
    }
}

/// The colour of one pixel.
///
/// @fails BufferTooSmall, IndexOutOfRange, InvalidSize
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_image_get(
    image: *const sinew_image,
    x: u32,
    y: u32,
    out: *mut Color,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        compute(out, error, || {
            let image = read(image, &c"image")?.borrow(&mut Claims::<1>::new(), &c"image")?;
            image.get(x, y).ok_or(ErrorKind::IndexOutOfRange.of(&c"pixel"))
        })
    }
}
