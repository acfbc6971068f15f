//! The PNG header

use crate::ffi::base::{sinew_error, sinew_status};
use crate::ffi::boundary::{Claims, compute};
use crate::image::PngHeader;

/// The bytes that sinew_png_header_parse reads.
pub const SINEW_PNG_HEADER_LEN: u32 = 26;

/// The header of a PNG file.
///
/// @switches has_alpha
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct sinew_png_header {
    /// In pixels, at least 1.
    pub width: u32,
    /// In pixels, at least 1.
    pub height: u32,
    /// The bits in each sample or palette index: 1, 2, 4, 8 or 16.
    pub bit_depth: u32,
    /// PNG's own number: 0 grey, 2 RGB, 3 indexed, 4 grey and alpha, 6 RGBA.
    pub color_type: u32,
    /// 1 for types 4 and 6, else 0.
    pub has_alpha: u32,
    /// Written as 0.
    pub reserved: u32,
}

/// Reads the size and format of a PNG picture from the start of its file.
///
/// @buffers bytes[byte_count]
/// @fails PngField, PngFirstChunk, PngSignature, PngTooShort
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_png_header_parse(
    bytes: *const u8,
    byte_count: usize,
    out: *mut sinew_png_header,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        compute(out, error, || {
            let header = PngHeader::parse(Claims::<1>::new().slice(bytes, byte_count, &c"bytes")?)?;
            Ok(sinew_png_header {
                width: header.width,
                height: header.height,
                bit_depth: header.bit_depth.into(),
                color_type: header.color_type as u32,
                has_alpha: header.has_alpha().into(),
                reserved: 0,
            })
        })
    }
}
