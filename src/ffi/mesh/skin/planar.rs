//! 2D skinning
//!
//! Each matrix takes the mesh at rest to where its joint holds it. The inputs cover all
//! `vertex_count` vertices; a call poses `count` of them from `first` on, and `out` covers just those.
//! An unknown joint, weights that do not sum to 65535 or a position out of range is found as it works,
//! when the vertices before it have been written.

use core::ops::Range;

use crate::error::Result;
use crate::ffi::base::{sinew_error, sinew_status, sinew_stream, sinew_stream_mut};
use crate::ffi::boundary::{Claims, borrow, read, run};
use crate::ffi::mesh::views::sinew_influences;
use crate::math::Affine2;
#[cfg(feature = "float")]
use crate::mesh::skin2_to_f32;
use crate::mesh::{Influences, skin2, skin2_normals, skin2_tangents};
use crate::{Stream, StreamMut};

struct Job<'a, T, U> {
    matrices: &'a [Affine2],
    influences: Influences<'a>,
    rest: Stream<'a, T>,
    range: Range<usize>,
    out: StreamMut<'a, U>,
}

impl<T: Copy, U: Copy> Job<'_, T, U> {
    unsafe fn borrow(
        (matrices, joint_count): (*const Affine2, usize),
        (influences, rest, vertex_count): (*const sinew_influences, *const sinew_stream, usize),
        (first, count): (usize, usize),
        out: *const sinew_stream_mut,
    ) -> Result<Self> {
        let mut claims = Claims::<12>::new();
        unsafe {
            Ok(Self {
                matrices: claims.slice(matrices, joint_count, &c"matrices")?,
                influences: borrow(influences, &c"influences")?
                    .borrow(&mut claims, vertex_count)?,
                rest: claims.stream(read(rest, &c"vertices")?, vertex_count, &c"vertices")?,
                range: first..first.saturating_add(count),
                out: claims.stream_mut(read(out, &c"out")?, count, &c"out")?,
            })
        }
    }
}

/// Poses a sinew_vec2 for each vertex by linear blending, to within 1 LSB.
///
/// @buffers matrices[joint_count], influences[vertex_count], positions[vertex_count] of sinew_vec2
/// @buffers out[count] of sinew_vec2
/// @fails IndexOutOfRange, OutOfRange, WeightSum
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_skin2(
    matrices: *const Affine2,
    joint_count: usize,
    influences: *const sinew_influences,
    positions: *const sinew_stream,
    vertex_count: usize,
    first: usize,
    count: usize,
    out: *const sinew_stream_mut,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let mesh = (influences, positions, vertex_count);
            let job = Job::borrow((matrices, joint_count), mesh, (first, count), out)?;
            skin2(job.matrices, &job.influences, job.rest, job.range, job.out)
        })
    }
}

/// As sinew_skin2, to two floats for each vertex.
///
/// @buffers matrices[joint_count], influences[vertex_count], positions[vertex_count] of sinew_vec2
/// @buffers out[count] of 2 f32
/// @fails IndexOutOfRange, OutOfRange, WeightSum
#[cfg(feature = "float")]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_skin2_to_f32(
    matrices: *const Affine2,
    joint_count: usize,
    influences: *const sinew_influences,
    positions: *const sinew_stream,
    vertex_count: usize,
    first: usize,
    count: usize,
    out: *const sinew_stream_mut,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let mesh = (influences, positions, vertex_count);
            let job = Job::borrow((matrices, joint_count), mesh, (first, count), out)?;
            skin2_to_f32(job.matrices, &job.influences, job.rest, job.range, job.out)
        })
    }
}

/// Poses a sinew_dir2 for each vertex that runs along an outline; 0 where the blend vanishes.
///
/// @buffers matrices[joint_count], influences[vertex_count], tangents[vertex_count] of sinew_dir2
/// @buffers out[count] of sinew_dir2
/// @fails IndexOutOfRange, WeightSum
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_skin2_tangents(
    matrices: *const Affine2,
    joint_count: usize,
    influences: *const sinew_influences,
    tangents: *const sinew_stream,
    vertex_count: usize,
    first: usize,
    count: usize,
    out: *const sinew_stream_mut,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let mesh = (influences, tangents, vertex_count);
            let job = Job::borrow((matrices, joint_count), mesh, (first, count), out)?;
            skin2_tangents(job.matrices, &job.influences, job.rest, job.range, job.out)
        })
    }
}

/// Poses a sinew_dir2 for each vertex that stays at right angles to an outline, on its own side.
///
/// @buffers matrices[joint_count], influences[vertex_count], normals[vertex_count] of sinew_dir2
/// @buffers out[count] of sinew_dir2
/// @fails IndexOutOfRange, WeightSum
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_skin2_normals(
    matrices: *const Affine2,
    joint_count: usize,
    influences: *const sinew_influences,
    normals: *const sinew_stream,
    vertex_count: usize,
    first: usize,
    count: usize,
    out: *const sinew_stream_mut,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let mesh = (influences, normals, vertex_count);
            let job = Job::borrow((matrices, joint_count), mesh, (first, count), out)?;
            skin2_normals(job.matrices, &job.influences, job.rest, job.range, job.out)
        })
    }
}
