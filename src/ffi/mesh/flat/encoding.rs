//! The weighted-vertex encoding
//!
//! The layout of Spine's mesh attachments, as int32_t words. Each vertex is its number of bones and
//! then, for each bone, the bone's index, the vertex's x and y in that bone's setup space as
//! sinew_fx, and the weight out of 65535.

use crate::error::Result;
use crate::ffi::base::{sinew_error, sinew_status, sinew_stream, sinew_stream_mut};
use crate::ffi::boundary::{Claims, compute, read, run};
use crate::ffi::mesh::views::{sinew_influences, sinew_influences_mut};
use crate::math::Affine2;
use crate::mesh::{
    SetupBone2, SetupPose2, decode_weighted_vertices, encode_weighted_vertices,
    weighted_vertex_count, weighted_vertices_len,
};

/// Where a mesh and its bones stood when they were bound.
///
/// @buffers bones[bone_count]
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct sinew_setup_pose2 {
    /// Joint j of the mesh's influences is `bones[j]`.
    pub bones: *const SetupBone2,
    /// The number of bones, up to 65535.
    pub bone_count: usize,
    /// Takes the mesh's positions to the world. For a picture in a world whose y is up, it has a y
    /// scale of -1.
    pub placement: Affine2,
}

unsafe fn borrow_setup<'a>(
    setup: *const sinew_setup_pose2,
    claims: &mut Claims<8>,
) -> Result<SetupPose2<'a>> {
    let sinew_setup_pose2 { bones, bone_count, placement } = unsafe { read(setup, &c"setup")? };
    SetupPose2::new(placement, unsafe { claims.slice(bones, bone_count, &c"bones")? })
}

/// The words that vertices with this many influences in all encode to.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_weighted_vertices_len(
    vertex_count: usize,
    influence_count: usize,
) -> usize {
    weighted_vertices_len(vertex_count, influence_count)
}

/// Encodes vertices whose `positions` are sinew_vec2, and writes how many words that took.
///
/// @buffers positions[vertex_count] of sinew_vec2, influences[vertex_count], words[word_capacity]
/// @fails BufferTooSmall, IndexOutOfRange, MissingControl, OutOfRange, Singular, WeightSum
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_weighted_vertices_encode(
    positions: *const sinew_stream,
    influences: *const sinew_influences,
    vertex_count: usize,
    setup: *const sinew_setup_pose2,
    words: *mut i32,
    word_capacity: usize,
    word_count: *mut usize,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let (positions, influences) =
                (read(positions, &c"positions")?, read(influences, &c"influences")?);
            let mut claims = Claims::new();
            let setup = borrow_setup(setup, &mut claims)?;
            let positions = claims.stream(positions, vertex_count, &c"positions")?;
            let influences = influences.borrow(&mut claims, vertex_count)?;
            let words = claims.slice_mut(words, word_capacity, &c"words")?;
            let out = claims.out(word_count, &c"word_count")?;
            encode_weighted_vertices(positions, &influences, &setup, words)
                .map(|len| out.write(len))
        })
    }
}

/// The number of vertices in encoded words.
///
/// @buffers words[word_count]
/// @fails RunLengths
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_weighted_vertices_count(
    words: *const i32,
    word_count: usize,
    out: *mut usize,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        compute(out, error, || {
            weighted_vertex_count(Claims::<1>::new().slice(words, word_count, &c"words")?)
        })
    }
}

/// Decodes words to sinew_vec2 `positions` in the mesh's own space and influences, and writes how
/// many vertices they hold. A position is the weighted mean of what its bones say.
///
/// @buffers words[word_count], positions[vertex_capacity] of sinew_vec2
/// @buffers influences[vertex_capacity]
/// @fails BufferTooSmall, MissingControl, OutOfRange, RunLengths, Singular, TooManyInfluences
/// @fails WeightSum
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_weighted_vertices_decode(
    words: *const i32,
    word_count: usize,
    setup: *const sinew_setup_pose2,
    positions: *const sinew_stream_mut,
    influences: *const sinew_influences_mut,
    vertex_capacity: usize,
    vertex_count: *mut usize,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let (positions, influences) =
                (read(positions, &c"positions")?, read(influences, &c"influences")?);
            let mut claims = Claims::new();
            let setup = borrow_setup(setup, &mut claims)?;
            let words = claims.slice(words, word_count, &c"words")?;
            let positions = claims.stream_mut(positions, vertex_capacity, &c"positions")?;
            let mut influences = influences.borrow(&mut claims, vertex_capacity)?;
            let out = claims.out(vertex_count, &c"vertex_count")?;
            let count = decode_weighted_vertices(words, &setup, positions, &mut influences)?;
            out.write(count);
            Ok(())
        })
    }
}
