//! Padding that follows the paint
//!
//! Padded coverage serves wherever the surface brush takes coverage, and decals need it. Each texel
//! around a chart is then painted just as the chart's nearest texel is, and is reported as changed.
//! For texture coordinates that are not a grid, use a layout with a grid of 1 and a gutter of 0.

use crate::ffi::atlas::quality::sinew_atlas_mesh;
use crate::ffi::base::{sinew_error, sinew_status};
use crate::ffi::boundary::{Claims, Options, init_options, read, read_options, run};
use crate::ffi::image::wrap::{SINEW_WRAP_CLAMP, wrap};
use crate::paint::{self, PaddingOptions};

/// The widest padding, in texels.
pub const SINEW_MAX_PADDING: u32 = 32;
const _: () = assert!(SINEW_MAX_PADDING == paint::MAX_PADDING);

/// How far paint runs on past a chart.
///
/// @choices wrap_u: Wrap, wrap_v: Wrap
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct sinew_padding_options {
    /// The size of this struct in bytes, which its `_init` function sets.
    pub struct_size: u32,
    /// In texels, up to SINEW_MAX_PADDING; 8 by default. 2, 4, 8 and 16 keep old colour out of
    /// bilinear samples down to mip levels 0, 1, 2 and 3.
    pub width: u32,
    /// How the maps are sampled from side to side. Under SINEW_WRAP_REPEAT, padding that leaves one
    /// edge comes in at the other. The default is SINEW_WRAP_CLAMP.
    pub wrap_u: u32,
    /// The same from top to bottom.
    pub wrap_v: u32,
}

impl Options for sinew_padding_options {
    const DEFAULT: Self = Self {
        struct_size: 0,
        width: PaddingOptions::new().width,
        wrap_u: SINEW_WRAP_CLAMP,
        wrap_v: SINEW_WRAP_CLAMP,
    };
}

/// Writes the defaults; `size` is sizeof *options.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_padding_options_init(
    options: *mut sinew_padding_options,
    size: usize,
) -> sinew_status {
    unsafe { init_options(options, size) }
}

/// The words in the padded coverage of maps of this size: a little more than one for each texel.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_padded_coverage_len(width: u32, height: u32) -> usize {
    paint::padded_coverage_len(width, height)
}

/// Notes which texels of `width` x `height` maps the mesh covers, and gives each texel around its
/// charts to the nearest of those. It holds for every pose. Painting works in these words, and leaves
/// them as they were.
///
/// @buffers coverage[coverage_len]
/// @fails GutterTooWide, IndexOutOfRange, InvalidGrid, InvalidOption, InvalidSize, LengthMismatch
/// @fails NoTile, OutOfRange
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_padded_coverage_build(
    surface: *const sinew_atlas_mesh,
    width: u32,
    height: u32,
    options: *const sinew_padding_options,
    coverage: *mut u16,
    coverage_len: usize,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let claims = &mut Claims::<4>::new();
            let surface = read(surface, &c"surface")?.borrow_unchecked(claims)?;
            surface.mesh().checked()?;
            let given = read_options(options)?;
            let options = PaddingOptions {
                width: given.width,
                wrap_u: wrap(given.wrap_u, &c"wrap_u")?,
                wrap_v: wrap(given.wrap_v, &c"wrap_v")?,
            };
            let coverage = claims.slice_mut(coverage, coverage_len, &c"coverage")?;
            paint::build_padded_coverage(&surface, width, height, &options, coverage)
        })
    }
}
