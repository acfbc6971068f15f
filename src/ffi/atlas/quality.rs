//! Unwrapped meshes and their quality

use super::layout::sinew_layout;
use crate::atlas::{self, AtlasMesh, AtlasQuality, Layout};
use crate::error::Result;
use crate::ffi::base::{sinew_error, sinew_status, sinew_stream};
use crate::ffi::boundary::{Claims, compute, read};
use crate::ffi::mesh::views::sinew_mesh;

/// A mesh, at rest or posed, with the atlas coordinates of its vertices. A triangle belongs to the
/// joint whose tile holds all three of its corners.
///
/// @buffers uvs[mesh.vertex_count] of sinew_uv
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct sinew_atlas_mesh {
    /// The positions and triangles.
    pub mesh: sinew_mesh,
    /// A sinew_uv for each vertex.
    pub uvs: sinew_stream,
    /// The layout that it was unwrapped with.
    pub layout: sinew_layout,
}

impl sinew_atlas_mesh {
    /// Takes three claims. A call that visits the whole mesh goes on to `Mesh::checked`.
    pub(in crate::ffi) unsafe fn borrow_unchecked<'a, const N: usize>(
        &self,
        claims: &mut Claims<N>,
    ) -> Result<AtlasMesh<'a>> {
        let mesh = unsafe { self.mesh.borrow_unchecked(claims)? };
        let uvs = unsafe { claims.stream(self.uvs, self.mesh.vertex_count, &c"uvs")? };
        AtlasMesh::new(mesh, uvs, self.layout.checked()?)
    }
}

/// The scratch words for sinew_atlas_measure_quality; 0 for a grid that is not valid.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_atlas_quality_scratch_len(grid: u32, side: u32) -> usize {
    Layout::new(grid, 0).map_or(0, |layout| atlas::quality_scratch_len(layout, side))
}

/// Measures an atlas on its rest pose, judging overlap on a map of `side` x `side` texels.
///
/// @buffers scratch[scratch_len]
/// @fails BufferTooSmall, GutterTooWide, IndexOutOfRange, InvalidGrid, InvalidSize, NoTile
/// @fails OutOfRange, OutsideTile
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_atlas_measure_quality(
    surface: *const sinew_atlas_mesh,
    side: u32,
    scratch: *mut u32,
    scratch_len: usize,
    out: *mut AtlasQuality,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        compute(out, error, || {
            let claims = &mut Claims::<4>::new();
            let surface = read(surface, &c"surface")?.borrow_unchecked(claims)?;
            surface.mesh().checked()?;
            atlas::measure_quality(
                &surface,
                side,
                claims.slice_mut(scratch, scratch_len, &c"scratch")?,
            )
        })
    }
}
