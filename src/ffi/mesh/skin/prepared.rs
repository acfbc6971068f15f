//! Prepared meshes
//!
//! A prepared mesh is checked once, and packed so that it skins fastest. An asset holds its meshes so.
//! Each frame, make its palette from the rig's matrices, and then skin any ranges from any threads.

use super::spatial::{sinew_skin3_options, sinew_vertices, sinew_vertices_mut, skinning_from};
use crate::error::Result;
use crate::ffi::base::{sinew_error, sinew_status};
use crate::ffi::boundary::{Claims, borrow, compute, flag, in_place_mut, read_options, run};
use crate::ffi::mesh::views::sinew_influences;
use crate::math::Affine3;
use crate::mesh::{self, MeshPalette, MeshSource, PreparedMesh, Skin3Options, VerticesMut};

/// A prepared mesh: one of an asset's, or what sinew_mesh_prepare wrote.
///
/// @buffers words[word_count]
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct sinew_prepared_mesh {
    /// Its stored form, which is the same on every processor.
    pub words: *const u32,
    /// The number of words.
    pub word_count: usize,
}

/// What a prepared mesh is made from.
///
/// @buffers rest[vertex_count], influences[vertex_count], order[vertex_count]
/// @buffers inverse_binds[joint_count], joints[joint_count]
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct sinew_mesh_source {
    /// The vertices at rest.
    pub rest: sinew_vertices,
    /// They name joints by their places in `inverse_binds`.
    pub influences: sinew_influences,
    /// The source of each prepared vertex, as from sinew_skinning_order; null to keep their order.
    pub order: *const u32,
    /// The number of vertices.
    pub vertex_count: usize,
    /// Each joint's map from the mesh's space to its own.
    pub inverse_binds: *const Affine3,
    /// Each joint's index in the rig; null if they are the rig's joints in order.
    pub joints: *const u16,
    /// The number of joints, from 1 to 65535.
    pub joint_count: usize,
}

/// What a prepared mesh holds.
///
/// @switches has_normals, has_tangents
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct sinew_prepared_mesh_info {
    /// The number of vertices.
    pub vertex_count: u32,
    /// The number of joints in its palette.
    pub joint_count: u32,
    /// Whether it can pose normals.
    pub has_normals: u32,
    /// Whether it can pose tangents.
    pub has_tangents: u32,
    /// Written as 0.
    pub reserved: [u32; 4],
}

impl sinew_prepared_mesh {
    /// Takes one claim.
    #[inline(always)]
    unsafe fn words<'a, const N: usize>(
        mesh: *const Self,
        claims: &mut Claims<N>,
    ) -> Result<&'a [u32]> {
        unsafe {
            let mesh = borrow(mesh, &c"mesh")?;
            claims.slice(mesh.words, mesh.word_count, &c"mesh")
        }
    }
}

/// Takes ten claims.
#[inline(never)]
unsafe fn borrow_source<'a>(
    source: *const sinew_mesh_source,
    claims: &mut Claims<12>,
) -> Result<MeshSource<'a>> {
    unsafe {
        let source = borrow(source, &c"source")?;
        let (vertex_count, joint_count) = (source.vertex_count, source.joint_count);
        let joints = claims.optional_slice(source.joints, joint_count, &c"joints")?;
        let order = claims.optional_slice(source.order, vertex_count, &c"order")?;
        Ok(MeshSource::new(
            source.rest.borrow(claims, vertex_count)?,
            source.influences.borrow(claims, vertex_count)?,
            claims.slice(source.inverse_binds, joint_count, &c"inverse_binds")?,
        )
        .with_joints(joints.unwrap_or_default())
        .with_order(order.unwrap_or_default()))
    }
}

/// Writes the order in which a mesh skins fastest: the index of each vertex in turn. Whatever else is
/// indexed by vertex, such as its triangles and UVs, must then follow that order.
///
/// @buffers influences[vertex_count], order[vertex_count]
/// @fails LengthMismatch
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_skinning_order(
    influences: *const sinew_influences,
    order: *mut u32,
    vertex_count: usize,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let mut claims = Claims::<5>::new();
            let influences =
                borrow(influences, &c"influences")?.borrow(&mut claims, vertex_count)?;
            mesh::skinning_order(&influences, claims.slice_mut(order, vertex_count, &c"order")?)
        })
    }
}

/// Checks a mesh, and gives the words that its prepared form takes.
///
/// @fails Empty, IndexOutOfRange, LengthMismatch, OutOfRange, WeightSum
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_prepared_mesh_word_count(
    source: *const sinew_mesh_source,
    out: *mut usize,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        compute(out, error, || PreparedMesh::len_for(&borrow_source(source, &mut Claims::new())?))
    }
}

/// Checks a mesh, and packs it into `words`.
///
/// @buffers words[word_count]
/// @fails BufferTooSmall, Empty, IndexOutOfRange, LengthMismatch, OutOfRange, WeightSum
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_mesh_prepare(
    source: *const sinew_mesh_source,
    words: *mut u32,
    word_count: usize,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let mut claims = Claims::new();
            let source = borrow_source(source, &mut claims)?;
            PreparedMesh::prepare(&source, claims.slice_mut(words, word_count, &c"words")?)
                .map(drop)
        })
    }
}

/// Checks the joints and weights of a prepared mesh, and says what it holds. The calls below look only
/// at its header: words that this refuses give them wrong numbers, and no worse.
///
/// @fails Malformed, NotPrepared
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_prepared_mesh_check(
    mesh: *const sinew_prepared_mesh,
    out: *mut sinew_prepared_mesh_info,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        compute(out, error, || {
            let mesh =
                PreparedMesh::new(sinew_prepared_mesh::words(mesh, &mut Claims::<1>::new())?)?;
            Ok(sinew_prepared_mesh_info {
                vertex_count: mesh.vertex_count() as u32,
                joint_count: mesh.joint_count() as u32,
                has_normals: mesh.has_normals().into(),
                has_tangents: mesh.has_tangents().into(),
                reserved: [0; 4],
            })
        })
    }
}

/// The words that the palette of a prepared mesh of this many joints takes; 0 unless `skinning` is one
/// of SINEW_SKINNING_*.
///
/// @choices skinning: Skinning
#[unsafe(no_mangle)]
pub extern "C" fn sinew_mesh_palette_len(joint_count: usize, skinning: u32) -> usize {
    skinning_from(skinning).map_or(0, |skinning| mesh::mesh_palette_len(joint_count, skinning))
}

/// Makes this mesh's palette with one of SINEW_SKINNING_*, in sinew_mesh_palette_len words. `world`
/// holds the matrix in model space of every joint of the rig. A joint is out of range if it scales its
/// vertices by about 100 or more, or takes a corner of the cube about itself that holds them out of
/// range. That, or a missing joint, is found as it works, and leaves no palette.
///
/// @buffers world[joint_count], palette[palette_len]
/// @choices skinning: Skinning
/// @fails BufferTooSmall, IndexOutOfRange, NotPrepared, OutOfRange
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_prepared_mesh_palette(
    mesh: *const sinew_prepared_mesh,
    world: *const Affine3,
    joint_count: usize,
    skinning: u32,
    palette: *mut u32,
    palette_len: usize,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let (skinning, mut claims) = (skinning_from(skinning)?, Claims::<3>::new());
            let words = sinew_prepared_mesh::words(mesh, &mut claims)?;
            let world = claims.slice(world, joint_count, &c"world")?;
            let palette = claims.slice_mut(palette, palette_len, &c"palette")?;
            PreparedMesh::from_checked_words(words)?.palette(world, skinning, palette).map(drop)
        })
    }
}

struct Job<'a, P, D> {
    mesh: PreparedMesh<'a>,
    palette: MeshPalette<'a>,
    options: Skin3Options,
    out: VerticesMut<'a, P, D>,
}

impl<P: Copy, D: Copy> Job<'_, P, D> {
    #[inline(never)]
    unsafe fn borrow(
        mesh: *const sinew_prepared_mesh,
        (palette, palette_len): (*const u32, usize),
        options: *const sinew_skin3_options,
        (out, count): (*const sinew_vertices_mut, usize),
    ) -> Result<Self> {
        let mut claims = Claims::<5>::new();
        unsafe {
            let force_scalar = flag(read_options(options)?.force_scalar, &c"force_scalar")?;
            Ok(Self {
                mesh: PreparedMesh::from_checked_words(sinew_prepared_mesh::words(
                    mesh,
                    &mut claims,
                )?)?,
                palette: MeshPalette::from_words(claims.slice(
                    palette,
                    palette_len,
                    &c"palette",
                )?)?,
                options: Skin3Options { force_scalar },
                out: borrow(out, &c"out")?.borrow(&mut claims, count)?,
            })
        }
    }
}

/// Poses `count` vertices from `first` on, with this mesh's own palette; `out` covers just those.
///
/// @buffers palette[palette_len], out[count]
/// @fails IndexOutOfRange, LengthMismatch, NotPrepared
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_prepared_mesh_skin(
    mesh: *const sinew_prepared_mesh,
    palette: *const u32,
    palette_len: usize,
    first: usize,
    count: usize,
    options: *const sinew_skin3_options,
    out: *const sinew_vertices_mut,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let mut job = Job::borrow(mesh, (palette, palette_len), options, (out, count));
            let Job { mesh, palette, options, out } = in_place_mut(&mut job)?;
            mesh.skin(palette, first..first.saturating_add(count), options, out)
        })
    }
}

/// As sinew_prepared_mesh_skin, to the nearest floats of the same results.
///
/// @buffers palette[palette_len], out[count]
/// @fails IndexOutOfRange, LengthMismatch, NotPrepared
#[cfg(feature = "float")]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_prepared_mesh_skin_to_f32(
    mesh: *const sinew_prepared_mesh,
    palette: *const u32,
    palette_len: usize,
    first: usize,
    count: usize,
    options: *const sinew_skin3_options,
    out: *const sinew_vertices_mut,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let mut job = Job::borrow(mesh, (palette, palette_len), options, (out, count));
            let Job { mesh, palette, options, out } = in_place_mut(&mut job)?;
            mesh.skin_to_f32(palette, first..first.saturating_add(count), options, out)
        })
    }
}
