//! What triangles are filled with, and how.

use crate::Stream;
use crate::error::{ErrorKind, Result, ensure};
use crate::image::{Color, Image, Wrap};
use crate::math::{Dir3, Fx, Vec2};
use crate::mesh::Uv;

/// A texture and vertex attributes, all optional. A pixel's colour is the product of the texture,
/// the vertex colours and [`DrawOptions::color`].
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
pub struct Appearance<'a> {
    pub(crate) texture: Option<Image<'a>>,
    pub(crate) uvs: Option<Uvs<'a>>,
    pub(crate) colors: Option<Stream<'a, Color>>,
    pub(crate) normals: Option<Stream<'a, Dir3>>,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
pub(crate) enum Uvs<'a> {
    Q16(Stream<'a, Uv>),
    Tiled(Stream<'a, Vec2>),
}

/// What varies across a triangle: u and v in Q16.16, then red, green, blue and alpha in Q8.8.
pub(super) type Varying = [i32; 6];

impl<'a> Appearance<'a> {
    /// Plain white.
    pub const fn new() -> Self {
        Self { texture: None, uvs: None, colors: None, normals: None }
    }

    /// The same with a texture, and a q16 coordinate in it for each vertex.
    #[must_use]
    pub fn with_texture(self, texture: Image<'a>, uvs: impl Into<Stream<'a, Uv>>) -> Self {
        Self { texture: Some(texture), uvs: Some(Uvs::Q16(uvs.into())), ..self }
    }

    /// The same with a texture whose coordinates, 1 to its side, may lie outside it; see [`Wrap`].
    #[must_use]
    pub fn with_tiled_texture(self, texture: Image<'a>, uvs: impl Into<Stream<'a, Vec2>>) -> Self {
        Self { texture: Some(texture), uvs: Some(Uvs::Tiled(uvs.into())), ..self }
    }

    /// The same with a colour for each vertex.
    #[must_use]
    pub fn with_colors(self, colors: impl Into<Stream<'a, Color>>) -> Self {
        Self { colors: Some(colors.into()), ..self }
    }

    /// The same with a normal for each vertex, for lighting. Where there is none, or it is zero,
    /// the face's own is used.
    #[must_use]
    pub fn with_normals(self, normals: impl Into<Stream<'a, Dir3>>) -> Self {
        Self { normals: Some(normals.into()), ..self }
    }

    pub(super) fn check(&self, vertex_count: usize) -> Result<()> {
        let matches = |count: Option<usize>, name| {
            ensure(
                count.is_none_or(|count| count == vertex_count),
                ErrorKind::LengthMismatch.of(name),
            )
        };
        let uv_count = self.uvs.map(|uvs| match uvs {
            Uvs::Q16(uvs) => uvs.len(),
            Uvs::Tiled(uvs) => uvs.len(),
        });
        matches(uv_count, &c"uvs")?;
        matches(self.colors.map(|colors| colors.len()), &c"colors")?;
        matches(self.normals.map(|normals| normals.len()), &c"normals")
    }

    #[inline(never)]
    pub(super) fn at_corners(&self, &[a, b, c]: &[u32; 3]) -> [Varying; 3] {
        [self.at(a as usize), self.at(b as usize), self.at(c as usize)]
    }

    fn at(&self, vertex: usize) -> Varying {
        let uv = self.uvs.and_then(|uvs| match uvs {
            Uvs::Q16(uvs) => uvs.get(vertex).map(|uv| [uv.u.into(), uv.v.into()]),
            Uvs::Tiled(uvs) => uvs.get(vertex).map(Vec2::to_bits),
        });
        let [u, v] = uv.unwrap_or_default();
        let color = self.colors.and_then(|colors| colors.get(vertex)).unwrap_or(Color::WHITE);
        let wide = |level: u8| i32::from(level) << 8;
        [u, v, wide(color.r), wide(color.g), wide(color.b), wide(color.a)]
    }
}

/// How a texture is read between the centres of its texels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
pub enum Filter {
    /// The texel that the point is in.
    #[default]
    Nearest,
    /// The four nearest texels, by distance and by their alpha.
    Bilinear,
}

/// Options for drawing triangles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
pub struct DrawOptions {
    /// Multiplies every pixel. White by default.
    pub color: Color,
    /// How the texture is read. Nearest by default.
    pub filter: Filter,
    /// What lies past the texture along u. Clamped by default.
    pub wrap_u: Wrap,
    /// The same along v.
    pub wrap_v: Wrap,
    /// Whether a pixel is laid over the picture by its alpha, the default, or replaces it.
    pub blend: bool,
    /// A pixel whose alpha is below this fraction, from 0 to 1, is not drawn. 0 by default.
    pub alpha_cutoff: Fx,
    /// Whether to skip triangles that run clockwise as they are seen. Off by default.
    pub cull_back_faces: bool,
}

impl DrawOptions {
    /// The defaults.
    pub const fn new() -> Self {
        Self {
            color: Color::WHITE,
            filter: Filter::Nearest,
            wrap_u: Wrap::Clamp,
            wrap_v: Wrap::Clamp,
            blend: true,
            alpha_cutoff: Fx::ZERO,
            cull_back_faces: false,
        }
    }

    pub(super) fn check(&self) -> Result<()> {
        ensure(self.alpha_cutoff.is_fraction(), ErrorKind::InvalidOption.of(&c"alpha_cutoff"))
    }
}

impl Default for DrawOptions {
    fn default() -> Self {
        Self::new()
    }
}
