//! Texture transfer and gutters

use core::ops::Range;

use crate::error::{ErrorKind, Result};
use crate::ffi::atlas::layout::sinew_layout;
use crate::ffi::base::{sinew_error, sinew_status, sinew_stream};
use crate::ffi::boundary::{
    Claims, Options, arguments, flag, in_place_mut, init_options, read, read_options, run,
};
use crate::ffi::image::pixels::{sinew_band, sinew_image};
use crate::ffi::image::wrap::{SINEW_WRAP_REPEAT, wrap};
use crate::paint::{self, TransferMesh, TransferOptions};

/// The options of sinew_texture_transfer.
///
/// @switches supersample, nearest, conservative
/// @choices wrap_u: Wrap, wrap_v: Wrap
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct sinew_transfer_options {
    /// The size of this struct in bytes, which its `_init` function sets.
    pub struct_size: u32,
    /// How the old map wraps from side to side: one of SINEW_WRAP_*; it repeats by default.
    pub wrap_u: u32,
    /// How it wraps from top to bottom.
    pub wrap_v: u32,
    /// 1 (the default) makes a texel the mean of four bilinear samples; 0 takes one.
    pub supersample: u32,
    /// Whether a texel is a copy of the nearest old one, so that no new colours appear; off by default.
    pub nearest: u32,
    /// Whether a texel that a triangle's edge crosses, but whose centre no triangle covers, takes the
    /// colour at that edge, so that parts thinner than a texel keep their colours; off by default.
    pub conservative: u32,
}

impl Options for sinew_transfer_options {
    const DEFAULT: Self = Self {
        struct_size: 0,
        wrap_u: SINEW_WRAP_REPEAT,
        wrap_v: SINEW_WRAP_REPEAT,
        supersample: 1,
        nearest: 0,
        conservative: 0,
    };
}

/// Triangles with two sets of texture coordinates.
///
/// @buffers old_uvs[vertex_count] of sinew_vec2, new_uvs[vertex_count] of sinew_uv
/// @buffers heights[vertex_count] of sinew_fx, indices[3 * triangle_count]
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct sinew_transfer_mesh {
    /// A sinew_vec2 for each vertex: fractions of the old map, which may lie outside 0..1.
    pub old_uvs: sinew_stream,
    /// A sinew_uv for each vertex.
    pub new_uvs: sinew_stream,
    /// A sinew_fx for each vertex, such as its sinew_cylinder_distance, or null. Where triangles
    /// overlap in the new map the higher one shows, and of equals the first.
    pub heights: sinew_stream,
    /// The number of vertices.
    pub vertex_count: usize,
    /// Three vertex indices for each triangle.
    pub indices: *const u32,
    /// The number of triangles.
    pub triangle_count: usize,
}

impl sinew_transfer_mesh {
    /// Takes four claims.
    unsafe fn borrow<'a, const N: usize>(
        &self,
        claims: &mut Claims<N>,
    ) -> Result<TransferMesh<'a>> {
        unsafe {
            let mesh = TransferMesh::new(
                claims.stream(self.old_uvs, self.vertex_count, &c"old_uvs")?,
                claims.stream(self.new_uvs, self.vertex_count, &c"new_uvs")?,
                claims.slice(self.indices.cast(), self.triangle_count, &c"indices")?,
            )?;
            if self.heights.data.is_null() {
                return Ok(mesh);
            }
            mesh.with_heights(claims.stream(self.heights, self.vertex_count, &c"heights")?)
        }
    }
}

/// Writes the defaults; `size` is sizeof *options.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_transfer_options_init(
    options: *mut sinew_transfer_options,
    size: usize,
) -> sinew_status {
    unsafe { init_options(options, size) }
}

/// Draws `old_map`, as it lies on the mesh, into a band of the new map.
///
/// `written` has a word for each texel of the band, all 0 before the first call. It remembers which
/// texels hold what height, so that one call for each material makes one map.
/// sinew_texture_pad_charts and sinew_texture_fill_gutters then finish it.
///
/// @buffers written[written_len]
/// @fails BufferTooSmall, IndexOutOfRange, InvalidSize, LengthMismatch, OutOfRange
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_texture_transfer(
    old_map: *const sinew_image,
    mesh: *const sinew_transfer_mesh,
    options: *const sinew_transfer_options,
    written: *mut u16,
    written_len: usize,
    new_map: *const sinew_band,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let mut given = arguments(|claims| {
                let options = read_options(options)?;
                Ok((
                    read(old_map, &c"old_map")?.borrow(claims, &c"old_map")?,
                    read(mesh, &c"mesh")?.borrow(claims)?,
                    TransferOptions {
                        wrap_u: wrap(options.wrap_u, &c"wrap_u")?,
                        wrap_v: wrap(options.wrap_v, &c"wrap_v")?,
                        supersample: flag(options.supersample, &c"supersample")?,
                        nearest: flag(options.nearest, &c"nearest")?,
                        conservative: flag(options.conservative, &c"conservative")?,
                    },
                    claims.slice_mut(written, written_len, &c"written")?,
                    read(new_map, &c"new_map")?.borrow_mut(claims)?,
                ))
            });
            let (old_map, mesh, options, written, new_map) = in_place_mut(&mut given)?;
            paint::transfer_texture(old_map, mesh, options, written, new_map)
        })
    }
}

fn joints(first: usize, count: usize) -> Result<Range<u16>> {
    let end = u16::try_from(first.saturating_add(count));
    end.map(|end| first as u16..end).or(Err(ErrorKind::IndexOutOfRange.of(&c"range")))
}

/// Gives each texel in the charts of `count` joints from `first` on that no transfer wrote the
/// colour of the nearest one that it did. `written` is what the transfer left for this band, and is
/// used up. Each of the tiles must lie in the band.
///
/// @buffers written[written_len]
/// @fails BufferTooSmall, GutterTooWide, IndexOutOfRange, InvalidGrid, InvalidSize, LengthMismatch
/// @fails NoTile, OutOfRange
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_texture_pad_charts(
    layout: *const sinew_layout,
    first: usize,
    count: usize,
    written: *mut u16,
    written_len: usize,
    map: *const sinew_band,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let claims = &mut Claims::<2>::new();
            paint::pad_charts(
                read(layout, &c"layout")?.checked()?,
                joints(first, count)?,
                claims.slice_mut(written, written_len, &c"written")?,
                &mut read(map, &c"map")?.borrow_mut(claims)?,
            )
        })
    }
}

/// Fills the gutters of `count` joints from `first` on from their charts, wrapping u and clamping
/// v, so that bilinear sampling shows no seam and no neighbour. Each of the tiles must lie in the
/// band.
///
/// @fails BufferTooSmall, GutterTooWide, IndexOutOfRange, InvalidGrid, InvalidSize, NoTile
/// @fails OutOfRange
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_texture_fill_gutters(
    layout: *const sinew_layout,
    first: usize,
    count: usize,
    map: *const sinew_band,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            paint::fill_gutters(
                read(layout, &c"layout")?.checked()?,
                joints(first, count)?,
                &mut read(map, &c"map")?.borrow_mut(&mut Claims::<1>::new())?,
            )
        })
    }
}
