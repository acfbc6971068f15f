//! Some rows of a larger picture.

use super::{Color, ImageMut, MAX_SIDE, Rect};
use crate::error::{ErrorKind, Result, ensure};

/// A run of full-width rows of a picture: one thread's part, or all that a display with no
/// frame buffer holds at once. A picture made band by band has the same bytes as one made whole.
#[derive(Debug)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
pub struct Band<'a> {
    rows: ImageMut<'a>,
    top: u32,
    picture_height: u32,
}

impl<'a> Band<'a> {
    /// `rows`, standing from row `top` on in a picture of `picture_height` rows.
    ///
    /// # Errors
    /// `InvalidSize` for a picture taller than [`MAX_SIDE`]; `OutOfRange` if the rows pass its end.
    pub fn new(rows: ImageMut<'a>, top: u32, picture_height: u32) -> Result<Self> {
        ensure(picture_height <= MAX_SIDE, ErrorKind::InvalidSize.of(&c"picture"))?;
        let inside = top.saturating_add(rows.height()) <= picture_height;
        ensure(inside, ErrorKind::OutOfRange.of(&c"band"))?;
        Ok(Self { rows, top, picture_height })
    }

    /// A whole picture.
    pub const fn whole(image: ImageMut<'a>) -> Self {
        Self { picture_height: image.height(), rows: image, top: 0 }
    }

    /// The band's place in the picture.
    pub const fn bounds(&self) -> Rect {
        Rect::new(0, self.top, self.rows.width(), self.rows.height())
    }

    /// The whole picture.
    pub const fn picture(&self) -> Rect {
        Rect::new(0, 0, self.rows.width(), self.picture_height)
    }

    /// The band's own pixels, whose row 0 is its top one.
    pub const fn rows_mut(&mut self) -> &mut ImageMut<'a> {
        &mut self.rows
    }

    /// The colour of a pixel of the picture, if it is in the band.
    #[inline]
    pub fn get(&self, x: u32, y: u32) -> Option<Color> {
        self.rows.get(x, y.wrapping_sub(self.top))
    }

    /// Stores a pixel of the picture. Outside the band it does nothing.
    #[inline]
    pub fn set(&mut self, x: u32, y: u32, color: Color) {
        self.rows.set(x, y.wrapping_sub(self.top), color);
    }
}
