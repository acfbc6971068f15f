//! Runs of the mesh: those that have a name, and those that have one material.

use core::ops::Range;

use crate::image::{Color, Wrap};
use crate::math::Fx;
use crate::simd::record;
use crate::view::{DrawOptions, Filter};

/// In place of a texture's index: there is none.
pub const NO_TEXTURE: u32 = u32::MAX;

const BILINEAR: u32 = 1;
const BLEND: u32 = 1 << 1;
const CULL_BACK_FACES: u32 = 1 << 2;
/// Each axis has two bits: 0 repeats, 1 clamps and 2 mirrors.
const WRAP_SHIFTS: [u32; 2] = [4, 6];

/// One of the source file's meshes, such as a body or a shield, as runs of the asset's one mesh.
/// Its triangles use only its own vertices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
pub struct Submesh {
    /// Its first vertex.
    pub first_vertex: u32,
    /// The number of its vertices.
    pub vertex_count: u32,
    /// Its first triangle.
    pub first_triangle: u32,
    /// The number of its triangles.
    pub triangle_count: u32,
    /// Its first part.
    pub first_part: u32,
    /// The number of its parts.
    pub part_count: u32,
}

record!(Submesh {
    first_vertex,
    vertex_count,
    first_triangle,
    triangle_count,
    first_part,
    part_count,
});

impl Submesh {
    /// Its place among the mesh's vertices.
    pub const fn vertices(&self) -> Range<usize> {
        run(self.first_vertex, self.vertex_count)
    }

    /// Its place among the mesh's triangles.
    pub const fn triangles(&self) -> Range<usize> {
        run(self.first_triangle, self.triangle_count)
    }

    /// Its place among the mesh's parts.
    pub const fn parts(&self) -> Range<usize> {
        run(self.first_part, self.part_count)
    }
}

const fn run(first: u32, count: u32) -> Range<usize> {
    first as usize..(first as usize).saturating_add(count as usize)
}

/// A run of a mesh's triangles that has one material.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
pub struct MeshPart {
    /// Its first triangle.
    pub first_triangle: u32,
    /// The number of its triangles.
    pub triangle_count: u32,
    /// The index of its base colour map, in sRGB, or 4294967295 (`NO_TEXTURE`).
    pub texture: u32,
    /// Likewise of its normal map.
    pub normal_map: u32,
    /// Likewise of its map of roughness, in green, and metalness, in blue.
    pub metallic_roughness_map: u32,
    /// The sRGB colour that multiplies its texture.
    pub color: Color,
    /// The alpha below which it is cut away.
    pub alpha_cutoff: Fx,
    /// Its filter, wrapping, blending and culling, which its draw options unpack.
    style: u32,
}

record!(MeshPart {
    first_triangle,
    triangle_count,
    texture,
    normal_map,
    metallic_roughness_map,
    color,
    alpha_cutoff,
    style,
});
record!(Color { r, g, b, a });

impl MeshPart {
    /// A part with no maps.
    #[doc(hidden)]
    pub fn new(triangles: Range<u32>, options: &DrawOptions) -> Self {
        let bit = |is_set: bool, bit: u32| if is_set { bit } else { 0 };
        let wrap = |wrap: Wrap, shift: u32| (wrap as u32) << shift;
        Self {
            first_triangle: triangles.start,
            triangle_count: triangles.end.saturating_sub(triangles.start),
            texture: NO_TEXTURE,
            normal_map: NO_TEXTURE,
            metallic_roughness_map: NO_TEXTURE,
            color: options.color,
            alpha_cutoff: options.alpha_cutoff,
            style: bit(options.filter == Filter::Bilinear, BILINEAR)
                | bit(options.blend, BLEND)
                | bit(options.cull_back_faces, CULL_BACK_FACES)
                | wrap(options.wrap_u, WRAP_SHIFTS[0])
                | wrap(options.wrap_v, WRAP_SHIFTS[1]),
        }
    }

    /// Its place among the mesh's triangles.
    pub const fn triangles(&self) -> Range<usize> {
        run(self.first_triangle, self.triangle_count)
    }

    /// The options that draw it as its material asks.
    pub fn draw_options(&self) -> DrawOptions {
        let [wrap_u, wrap_v] = WRAP_SHIFTS.map(|shift| match (self.style >> shift) & 3 {
            0 => Wrap::Repeat,
            2 => Wrap::Mirror,
            _ => Wrap::Clamp,
        });
        DrawOptions {
            color: self.color,
            filter: if self.style & BILINEAR != 0 { Filter::Bilinear } else { Filter::Nearest },
            wrap_u,
            wrap_v,
            blend: self.style & BLEND != 0,
            alpha_cutoff: self.alpha_cutoff,
            cull_back_faces: self.style & CULL_BACK_FACES != 0,
        }
    }
}
