//! The packed atlas, and the measure of any UVs
//!
//! sinew_atlas_pack gives any mesh UVs on which nothing overlaps. sinew_atlas_measure_uvs tells
//! whether the UVs that it has can be painted on.
//!
//! @switches sinew_uv_quality.paintable

use crate::atlas::{self, PackCounts, PackOptions, PackedVertex, UvQuality};
use crate::ffi::base::{sinew_error, sinew_status, sinew_stream};
use crate::ffi::boundary::{
    Claims, Options, arguments, compute, in_place_mut, init_options, read, read_options, run,
};
use crate::ffi::mesh::views::sinew_mesh;
use crate::image::MAX_SIDE;
use crate::math::{Fx, Vec2};

/// The options of sinew_atlas_pack.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct sinew_pack_options {
    /// The size of this struct in bytes, which its `_init` function sets.
    pub struct_size: u32,
    /// The side of the map in texels; 1024 by default.
    pub size: u32,
    /// The least gap between two charts in texels, up to 256; 4 by default. A spacing of 2^(n+1)
    /// keeps other charts out of bilinear samples at mip levels 0 to n.
    pub spacing: u32,
}

impl Options for sinew_pack_options {
    const DEFAULT: Self =
        Self { struct_size: 0, size: PackOptions::new().size, spacing: PackOptions::new().spacing };
}

/// Writes the defaults; `size` is sizeof *options.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_pack_options_init(
    options: *mut sinew_pack_options,
    size: usize,
) -> sinew_status {
    unsafe { init_options(options, size) }
}

/// The scratch words for sinew_atlas_pack.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_atlas_pack_scratch_len(
    vertex_count: usize,
    triangle_count: usize,
    size: u32,
) -> usize {
    atlas::pack_scratch_len(vertex_count, triangle_count, size)
}

/// Cuts a mesh into charts with little stretch, none a mirror image, and packs them into one map.
///
/// `indices` gets the mesh's triangles in their order, corner for corner, as indices of `vertices`;
/// three of those for each triangle are always enough. Each copies one old vertex. Vertices at one
/// position count as one, and a face with no area collapses onto a UV beside it.
///
/// The nullable `importance` has a number from 1/16 to 16 for each triangle: where it is twice as
/// large, a length gets twice the texels.
///
/// With SINEW_ERROR_MAP_TOO_SMALL, the error's index is a size that will do.
///
/// @buffers importance[mesh.triangle_count], scratch[scratch_len], vertices[vertex_capacity]
/// @buffers indices[3 * mesh.triangle_count]
/// @fails BufferTooSmall, DegenerateMesh, IndexOutOfRange, InvalidOption, InvalidSize, MapTooSmall
/// @fails OutOfRange
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_atlas_pack(
    mesh: *const sinew_mesh,
    importance: *const Fx,
    options: *const sinew_pack_options,
    scratch: *mut u32,
    scratch_len: usize,
    vertices: *mut PackedVertex,
    vertex_capacity: usize,
    indices: *mut u32,
    out: *mut PackCounts,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let mut given = arguments(|claims| {
                let sinew_pack_options { size, spacing, .. } = read_options(options)?;
                let mesh = read(mesh, &c"mesh")?.borrow_unchecked(claims)?.checked()?;
                let count = mesh.triangles().len();
                Ok((
                    claims.out(out, &c"out")?,
                    mesh,
                    claims.optional_slice(importance, count, &c"importance")?,
                    PackOptions { size, spacing },
                    claims.slice_mut(scratch, scratch_len, &c"scratch")?,
                    claims.slice_mut(vertices, vertex_capacity, &c"vertices")?,
                    claims.slice_mut(indices.cast(), count, &c"indices")?,
                ))
            });
            let (out, mesh, importance, options, scratch, vertices, triangles) =
                in_place_mut(&mut given)?;
            atlas::pack(mesh, *importance, options, scratch, vertices, triangles)
                .map(|counts| out.write(counts))
        })
    }
}

/// The scratch words for sinew_atlas_measure_uvs; 0 for a size that it refuses.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_uv_quality_scratch_len(size: u32) -> usize {
    if size <= MAX_SIDE { atlas::uv_quality_scratch_len(size) } else { 0 }
}

/// Measures the UVs of the triangles that share one map, judging overlap at `size` x `size` texels.
/// `uvs` are fractions of the map, and may lie outside it.
///
/// @buffers uvs[mesh.vertex_count] of sinew_vec2, scratch[scratch_len]
/// @fails BufferTooSmall, IndexOutOfRange, InvalidSize, OutOfRange
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_atlas_measure_uvs(
    mesh: *const sinew_mesh,
    uvs: *const sinew_stream,
    size: u32,
    scratch: *mut u32,
    scratch_len: usize,
    out: *mut UvQuality,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        compute(out, error, || {
            let claims = &mut Claims::<4>::new();
            let mesh = read(mesh, &c"mesh")?.borrow_unchecked(claims)?.checked()?;
            let uvs =
                claims.stream::<Vec2>(read(uvs, &c"uvs")?, mesh.positions().len(), &c"uvs")?;
            atlas::measure_uvs(
                &mesh,
                uvs,
                size,
                claims.slice_mut(scratch, scratch_len, &c"scratch")?,
            )
        })
    }
}
