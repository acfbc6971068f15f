//! The grid of tiles that unwrapping and painting share.

use crate::error::{ErrorKind, Result};
use crate::image::Rect;
use crate::mesh::Uv;

/// The width of the whole atlas in UV units.
const ATLAS: u32 = 1 << 16;

/// A square grid with one tile for each joint, and a gutter inside each tile.
///
/// Joint j owns tile (j mod grid, j div grid), which is ⌊65536/grid⌋ UV units wide. Its chart is
/// the tile inset by the gutter. Across a chart u wraps and v does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
pub struct Layout {
    grid: u32,
    gutter: u32,
    tile_size: u32,
}

/// A square of the atlas in UV units, of which the whole atlas has 65536 a side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
pub struct UvRect {
    /// The left edge.
    pub u: u32,
    /// The top edge.
    pub v: u32,
    /// The width. For a chart it is the period of u.
    pub width: u32,
    /// The height.
    pub height: u32,
}

impl UvRect {
    /// Whether it holds this coordinate.
    pub const fn contains(self, uv: Uv) -> bool {
        (uv.u as u32).wrapping_sub(self.u) < self.width
            && (uv.v as u32).wrapping_sub(self.v) < self.height
    }

    /// The texels of a `width` × `height` image whose centres it holds.
    pub fn texels(self, width: u32, height: u32) -> Rect {
        let first_from = |start: u32, length: u32, side: u32| {
            let edge = start.saturating_add(length).min(ATLAS);
            ((crate::math::kernel::mul_unsigned(edge, side) + 0x7fff) >> 16) as u32
        };
        Rect::from_edges(
            first_from(self.u, 0, width),
            first_from(self.v, 0, height),
            first_from(self.u, self.width, width),
            first_from(self.v, self.height, height),
        )
    }
}

impl Layout {
    /// The most tiles a side, which gives every possible joint a tile.
    pub const MAX_GRID: u32 = 256;

    /// One tile with no gutter: the layout of a packed atlas, or of any other UVs.
    pub const WHOLE: Self = Self { grid: 1, gutter: 0, tile_size: ATLAS };

    /// `grid` × `grid` tiles, with a gutter in UV units.
    ///
    /// # Errors
    /// `InvalidGrid`; `GutterTooWide` unless a chart keeps at least two units.
    pub const fn new(grid: u32, gutter: u32) -> Result<Self> {
        if grid == 0 || grid > Self::MAX_GRID {
            return Err(ErrorKind::InvalidGrid.of(&c"layout"));
        }
        let tile_size = ATLAS / grid;
        if gutter >= tile_size / 2 {
            return Err(ErrorKind::GutterTooWide.of(&c"layout"));
        }
        Ok(Self { grid, gutter, tile_size })
    }

    /// The smallest grid with a tile for each joint: ⌈√joints⌉, and at least 1.
    pub const fn grid_for(joint_count: u16) -> u32 {
        joint_count.saturating_sub(1).isqrt() as u32 + 1
    }

    /// The gutter in UV units that spans `texels` of an image `side` texels wide, rounded up.
    pub const fn gutter_for(texels: u16, side: u32) -> u32 {
        if side == 0 { 0 } else { (texels as u32 * ATLAS).div_ceil(side) }
    }

    /// The number of tiles a side.
    pub const fn grid(&self) -> u32 {
        self.grid
    }

    /// The gutter in UV units.
    pub const fn gutter(&self) -> u32 {
        self.gutter
    }

    /// The side of a tile in UV units.
    pub const fn tile_size(&self) -> u32 {
        self.tile_size
    }

    /// The tile of a joint.
    ///
    /// # Errors
    /// `NoTile`, with the joint's index.
    pub const fn tile(&self, joint: u16) -> Result<UvRect> {
        match (joint as u32).checked_div(self.grid) {
            Some(row) if row < self.grid => {
                let (column, size) = (joint as u32 - row * self.grid, self.tile_size);
                Ok(UvRect { u: column * size, v: row * size, width: size, height: size })
            }
            _ => Err(ErrorKind::NoTile.at(&c"joint", joint as usize)),
        }
    }

    /// The chart of a joint: its tile without the gutter.
    ///
    /// # Errors
    /// `NoTile`, with the joint's index.
    pub fn chart(&self, joint: u16) -> Result<UvRect> {
        let (tile, size) = (self.tile(joint)?, self.tile_size - 2 * self.gutter);
        Ok(UvRect { u: tile.u + self.gutter, v: tile.v + self.gutter, width: size, height: size })
    }

    /// The joint whose tile holds a coordinate; `None` past the last tile.
    pub fn joint_at(&self, uv: Uv) -> Option<u16> {
        let cell =
            |at: u16| u32::from(at).checked_div(self.tile_size).filter(|&cell| cell < self.grid);
        Some((cell(uv.v)? * self.grid + cell(uv.u)?) as u16)
    }
}
