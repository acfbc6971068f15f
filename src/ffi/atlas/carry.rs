//! Carrying attributes to an unwrapped mesh
//!
//! Each call reads an attribute of the original's `source_count` vertices, and writes it for each
//! of `vertices`, which may be any run of what sinew_unwrap wrote.

use crate::atlas::{self, AtlasVertex};
use crate::error::Result;
use crate::ffi::base::{sinew_error, sinew_status, sinew_stream, sinew_stream_mut};
use crate::ffi::boundary::{Claims, read, run};
use crate::ffi::mesh::views::{sinew_influences, sinew_influences_mut};
use crate::{Stream, StreamMut};

unsafe fn carry<'a, T: Copy + 'a>(
    (vertices, vertex_count): (*const AtlasVertex, usize),
    (source, source_count): (*const sinew_stream, usize),
    out: *const sinew_stream_mut,
    error: *mut sinew_error,
    work: impl FnOnce(&[AtlasVertex], Stream<'a, T>, StreamMut<'a, T>) -> Result<()>,
) -> sinew_status {
    unsafe {
        run(error, || {
            let mut claims = Claims::<3>::new();
            work(
                claims.slice(vertices, vertex_count, &c"vertices")?,
                claims.stream(read(source, &c"source")?, source_count, &c"source")?,
                claims.stream_mut(read(out, &c"out")?, vertex_count, &c"out")?,
            )
        })
    }
}

/// Carries a sinew_vec3, such as the position.
///
/// @buffers vertices[vertex_count], source[source_count] of sinew_vec3
/// @buffers out[vertex_count] of sinew_vec3
/// @fails IndexOutOfRange, WeightSum
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_carry_vec3(
    vertices: *const AtlasVertex,
    vertex_count: usize,
    source: *const sinew_stream,
    source_count: usize,
    out: *const sinew_stream_mut,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        carry((vertices, vertex_count), (source, source_count), out, error, atlas::carry_vec3)
    }
}

/// Carries a sinew_vec2, such as the old texture coordinates.
///
/// @buffers vertices[vertex_count], source[source_count] of sinew_vec2
/// @buffers out[vertex_count] of sinew_vec2
/// @fails IndexOutOfRange, WeightSum
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_carry_vec2(
    vertices: *const AtlasVertex,
    vertex_count: usize,
    source: *const sinew_stream,
    source_count: usize,
    out: *const sinew_stream_mut,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        carry((vertices, vertex_count), (source, source_count), out, error, atlas::carry_vec2)
    }
}

/// Carries a sinew_dir3, such as the normal. A blend is brought back to length 1.
///
/// @buffers vertices[vertex_count], source[source_count] of sinew_dir3
/// @buffers out[vertex_count] of sinew_dir3
/// @fails IndexOutOfRange, WeightSum
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_carry_dir3(
    vertices: *const AtlasVertex,
    vertex_count: usize,
    source: *const sinew_stream,
    source_count: usize,
    out: *const sinew_stream_mut,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        carry((vertices, vertex_count), (source, source_count), out, error, atlas::carry_dir3)
    }
}

/// Carries joints and weights, strongest first, keeping as many as `out` has slots for.
///
/// @buffers vertices[vertex_count], source[source_count], out[vertex_count]
/// @fails IndexOutOfRange, InvalidOption, NoWeight, WeightSum
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_carry_influences(
    vertices: *const AtlasVertex,
    vertex_count: usize,
    source: *const sinew_influences,
    source_count: usize,
    out: *const sinew_influences_mut,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let claims = &mut Claims::<9>::new();
            atlas::carry_influences(
                claims.slice(vertices, vertex_count, &c"vertices")?,
                &read(source, &c"source")?.borrow(claims, source_count)?,
                &mut read(out, &c"out")?.borrow(claims, vertex_count)?,
            )
        })
    }
}
