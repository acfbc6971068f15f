//! The atlas layout
//!
//! @tuples sinew_uv

use crate::atlas::{Layout, UvRect};
use crate::error::Result;
use crate::ffi::base::{SINEW_NOT_FOUND, SINEW_OK, sinew_error, sinew_status};
use crate::ffi::boundary::{Claims, compute, read, run};
use crate::image::Rect;
use crate::mesh::Uv;

/// A square grid with one tile for each joint. Joint j owns tile (j % grid, j / grid), which is
/// 65536 / grid UV units wide. Its chart is the tile inset by the gutter; across it u wraps.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct sinew_layout {
    /// The number of tiles a side, from 1 to 256.
    pub grid: u32,
    /// The gutter in UV units, less than half a tile.
    pub gutter: u32,
}

impl sinew_layout {
    pub(in crate::ffi) fn checked(self) -> Result<Layout> {
        Layout::new(self.grid, self.gutter)
    }
}

/// The smallest grid with a tile for each joint.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_layout_grid_for(joint_count: u16) -> u32 {
    Layout::grid_for(joint_count)
}

/// The gutter in UV units that spans `texels` of an image `side` texels wide, rounded up.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_layout_gutter_for(texels: u16, side: u32) -> u32 {
    Layout::gutter_for(texels, side)
}

/// The tile of a joint.
///
/// @fails GutterTooWide, InvalidGrid, NoTile
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_layout_tile(
    layout: *const sinew_layout,
    joint: u16,
    out: *mut UvRect,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe { compute(out, error, || read(layout, &c"layout")?.checked()?.tile(joint)) }
}

/// The chart of a joint: its tile without the gutter.
///
/// @fails GutterTooWide, InvalidGrid, NoTile
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_layout_chart(
    layout: *const sinew_layout,
    joint: u16,
    out: *mut UvRect,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe { compute(out, error, || read(layout, &c"layout")?.checked()?.chart(joint)) }
}

/// The joint whose tile holds a coordinate. Past the last tile it returns SINEW_NOT_FOUND and
/// writes nothing.
///
/// @fails GutterTooWide, InvalidGrid
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_layout_joint_at(
    layout: *const sinew_layout,
    uv: *const Uv,
    out: *mut u16,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let joint = read(layout, &c"layout")?.checked()?.joint_at(read(uv, &c"uv")?);
            let out = Claims::<1>::new().out(out, &c"out")?;
            Ok(joint.map(|joint| out.write(joint)).map_or(SINEW_NOT_FOUND, |()| SINEW_OK))
        })
    }
}

/// The texels of a `width` x `height` image whose centres a tile or a chart holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_uv_rect_texels(
    rect: *const UvRect,
    width: u32,
    height: u32,
    out: *mut Rect,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe { compute(out, error, || Ok(read(rect, &c"rect")?.texels(width, height))) }
}
