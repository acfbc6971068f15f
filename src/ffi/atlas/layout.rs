//! The atlas layout

use crate::atlas::Layout;
use crate::error::Result;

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
