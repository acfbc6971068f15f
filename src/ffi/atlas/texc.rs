//! The TEXC section
//!
//! Little-endian 32-bit words: vertex count, 3, grid, 0; then u, v and joint for each vertex.

use super::layout::sinew_layout;
use crate::atlas::{self, AtlasPoint, Texc};
use crate::error::{ErrorKind, ensure};
use crate::ffi::base::{sinew_error, sinew_status, sinew_stream};
use crate::ffi::boundary::{Claims, read, run};

/// What the start of a TEXC section says.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct sinew_texc_header {
    /// The number of vertices.
    pub vertex_count: u32,
    /// The number of tiles a side.
    pub grid: u32,
    /// Written as 0.
    pub reserved: [u32; 2],
}

/// The bytes in the TEXC section of a mesh.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_texc_len(vertex_count: usize) -> usize {
    atlas::texc_len(vertex_count)
}

/// Writes the section for a stream of sinew_uv to the start of `bytes`. A vertex's joint is the one
/// whose tile holds it.
///
/// @buffers uvs[vertex_count] of sinew_uv, bytes[byte_capacity]
/// @fails BufferTooSmall, GutterTooWide, InvalidGrid, OutsideTile
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_texc_write(
    uvs: *const sinew_stream,
    vertex_count: usize,
    layout: *const sinew_layout,
    bytes: *mut u8,
    byte_capacity: usize,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let mut claims = Claims::<2>::new();
            let uvs = claims.stream(read(uvs, &c"uvs")?, vertex_count, &c"uvs")?;
            let layout = read(layout, &c"layout")?.checked()?;
            atlas::write_texc(uvs, layout, claims.slice_mut(bytes, byte_capacity, &c"bytes")?)
                .map(drop)
        })
    }
}

/// Checks a whole section and writes its header, and its vertices unless `vertices` is null.
///
/// @buffers bytes[byte_count], vertices[vertex_capacity]
/// @fails BufferTooSmall, GutterTooWide, InvalidGrid, NoTile, OutOfRange, OutsideTile, TexcLength
/// @fails TexcStride, UnsupportedVersion
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_texc_read(
    bytes: *const u8,
    byte_count: usize,
    vertices: *mut AtlasPoint,
    vertex_capacity: usize,
    out: *mut sinew_texc_header,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let mut claims = Claims::<3>::new();
            let out = claims.out(out, &c"out")?;
            let section = Texc::parse(claims.slice(bytes, byte_count, &c"bytes")?)?;
            let count = section.vertices().len();
            if let Some(room) =
                claims.optional_slice_mut(vertices, vertex_capacity, &c"vertices")?
            {
                ensure(room.len() >= count, ErrorKind::BufferTooSmall.of(&c"vertices"))?;
                room.iter_mut().zip(section.vertices()).for_each(|(slot, vertex)| *slot = vertex);
            }
            out.write(sinew_texc_header {
                vertex_count: count as u32,
                grid: section.grid(),
                reserved: [0; 2],
            });
            Ok(())
        })
    }
}
