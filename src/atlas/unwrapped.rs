//! A checked view of a mesh that has its place in an atlas.

use super::Layout;
use crate::Stream;
use crate::error::{ErrorKind, Result, ensure};
use crate::image::Rect;
use crate::math::Vec2;
use crate::mesh::{Mesh, Uv};

/// A mesh, at rest or posed, with the atlas coordinates of its vertices.
///
/// A triangle belongs to the joint whose tile holds all three of its corners.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
pub struct AtlasMesh<'a> {
    mesh: Mesh<'a>,
    uvs: Stream<'a, Uv>,
    layout: Layout,
}

impl<'a> AtlasMesh<'a> {
    /// The view. It looks at no vertex, so it costs nothing to make again after each pose.
    ///
    /// # Errors
    /// `LengthMismatch` unless each vertex has a coordinate.
    pub fn new(mesh: Mesh<'a>, uvs: impl Into<Stream<'a, Uv>>, layout: Layout) -> Result<Self> {
        let uvs = uvs.into();
        ensure(uvs.len() == mesh.positions().len(), ErrorKind::LengthMismatch.of(&c"uvs"))?;
        Ok(Self { mesh, uvs, layout })
    }

    /// The positions and triangles.
    pub const fn mesh(&self) -> Mesh<'a> {
        self.mesh
    }

    /// The atlas coordinates.
    pub const fn uvs(&self) -> Stream<'a, Uv> {
        self.uvs
    }

    /// The layout.
    pub const fn layout(&self) -> Layout {
        self.layout
    }

    /// The joint of a triangle, unless its corners are not all in one tile.
    pub fn joint_of(&self, triangle: usize) -> Option<u16> {
        self.layout.joint_holding(self.corner_uvs(triangle)?)
    }

    pub(crate) fn corner_uvs(&self, triangle: usize) -> Option<[Uv; 3]> {
        corners_of(self.uvs, *self.mesh.triangles().get(triangle)?)
    }
}

/// One attribute of a triangle's corners.
#[inline]
pub(crate) fn corners_of<T: Copy>(values: Stream<'_, T>, [a, b, c]: [u32; 3]) -> Option<[T; 3]> {
    Some([values.get(a as usize)?, values.get(b as usize)?, values.get(c as usize)?])
}

/// Where a triangle's corners lie in the pixels of a picture, which is no larger than an image.
#[inline]
pub(crate) fn in_pixels(corners: [Uv; 3], picture: Rect) -> [Vec2; 3] {
    let scale = |fraction: u16, side: u32| (u32::from(fraction) * side) as i32;
    corners.map(|uv| Vec2::from_bits([scale(uv.u, picture.width), scale(uv.v, picture.height)]))
}

impl Layout {
    /// The joint whose tile holds all of a triangle.
    pub(crate) fn joint_holding(&self, [a, b, c]: [Uv; 3]) -> Option<u16> {
        let joint = self.joint_at(a)?;
        self.tile(joint).is_ok_and(|tile| tile.contains(b) && tile.contains(c)).then_some(joint)
    }
}
