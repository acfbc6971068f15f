//! A checked view of an indexed triangle mesh.

use crate::Stream;
use crate::error::{ErrorKind, Result, ensure};
use crate::math::Vec3;

/// Positions, and triangles whose front is counter-clockwise. Any triangle soup will do.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
pub struct Mesh<'a> {
    positions: Stream<'a, Vec3>,
    triangles: &'a [[u32; 3]],
}

impl<'a> Mesh<'a> {
    /// Checks every position and index, once.
    ///
    /// # Errors
    /// `TooLarge` for a count that does not fit `u32`; `OutOfRange` with the vertex's index;
    /// `IndexOutOfRange` with the triangle's.
    pub fn new(positions: impl Into<Stream<'a, Vec3>>, triangles: &'a [[u32; 3]]) -> Result<Self> {
        Self::unchecked(positions.into(), triangles).checked()
    }

    /// A mesh for calls that visit few triangles, and so cannot afford to check them all.
    pub(crate) const fn unchecked(positions: Stream<'a, Vec3>, triangles: &'a [[u32; 3]]) -> Self {
        Self { positions, triangles }
    }

    pub(crate) fn checked(self) -> Result<Self> {
        let count = self.positions.len();
        let fits = count.max(self.triangles.len()) < u32::MAX as usize;
        ensure(fits, ErrorKind::TooLarge.of(&c"mesh"))?;
        if let Some(vertex) = self.positions.iter().position(|position| !position.in_range()) {
            return Err(ErrorKind::OutOfRange.at(&c"vertex", vertex));
        }
        let dangles = |triangle: &[u32; 3]| triangle.iter().any(|&vertex| vertex as usize >= count);
        match self.triangles.iter().position(dangles) {
            Some(triangle) => Err(ErrorKind::IndexOutOfRange.at(&c"triangle", triangle)),
            None => Ok(self),
        }
    }

    /// The positions.
    pub const fn positions(&self) -> Stream<'a, Vec3> {
        self.positions
    }

    /// The three vertex indices of each triangle.
    pub const fn triangles(&self) -> &'a [[u32; 3]] {
        self.triangles
    }

    /// The positions of a triangle's corners, which are in range; `None` past the last triangle.
    #[inline]
    pub fn corners(&self, triangle: usize) -> Option<[Vec3; 3]> {
        let [a, b, c] = *self.triangles.get(triangle)?;
        let corner = |vertex: u32| self.positions.get(vertex as usize).filter(|p| p.in_range());
        Some([corner(a)?, corner(b)?, corner(c)?])
    }

    /// The least and greatest coordinates of the positions, unless there are none.
    pub fn bounds(&self) -> Option<(Vec3, Vec3)> {
        let boxes = self.positions.iter().map(|position| (position, position));
        boxes.reduce(|(low, high), (position, _)| (low.min(position), high.max(position)))
    }
}
