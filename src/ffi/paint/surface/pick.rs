//! Picking
//!
//! An index in the caller's memory, a BVH, takes a point or a ray to a triangle and a texel in logarithmic
//! time. Build it once, and refit it after each pose. A pick checks only the triangles that it
//! visits, and passes over one that is out of range or not inside one tile.

use crate::ErrorKind;
use crate::error::Result;
use crate::ffi::atlas::quality::sinew_atlas_mesh;
use crate::ffi::atlas::unwrap::SINEW_ANY_JOINT;
use crate::ffi::base::{SINEW_NOT_FOUND, SINEW_OK, sinew_error, sinew_status};
use crate::ffi::boundary::{Claims, Options, flag, init_options, read, read_options, run};
use crate::ffi::mesh::views::{sinew_influences, sinew_mesh};
use crate::math::{Dir3, Fx, Vec3};
use crate::mesh::Mesh;
use crate::paint::{self, Hit, PickOptions, Picker};

/// An unwrapped mesh, at rest or posed, with its picking index.
///
/// @buffers index[index_len]
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct sinew_picker {
    /// The mesh.
    pub surface: sinew_atlas_mesh,
    /// An index that was built or refitted for its present positions.
    pub index: *const u32,
    /// The words at `index`.
    pub index_len: usize,
}

impl sinew_picker {
    /// Takes four claims.
    pub(super) unsafe fn borrow<'a, const N: usize>(
        &self,
        claims: &mut Claims<N>,
    ) -> Result<Picker<'a>> {
        let surface = unsafe { self.surface.borrow_unchecked(claims)? };
        Picker::new(surface, unsafe { claims.slice(self.index, self.index_len, &c"index")? })
    }
}

/// What a pick may find.
///
/// @switches front_only
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct sinew_pick_options {
    /// The size of this struct in bytes, which its `_init` function sets.
    pub struct_size: u32,
    /// The farthest that it looks, 0 or more. The default, INT32_MAX, sets no limit.
    pub max_distance: Fx,
    /// Whether to pass over triangles seen from behind; off by default.
    pub front_only: u32,
    /// The one joint whose triangles count, or SINEW_ANY_JOINT, the default.
    pub joint: u32,
}

impl Options for sinew_pick_options {
    const DEFAULT: Self = Self {
        struct_size: 0,
        max_distance: Fx::MAX,
        front_only: 0,
        joint: SINEW_ANY_JOINT as u32,
    };
}

pub(super) fn one_joint(joint: u32) -> Result<Option<u16>> {
    let joint = u16::try_from(joint).map_err(|_| ErrorKind::InvalidOption.of(&c"joint"))?;
    Ok((joint != SINEW_ANY_JOINT).then_some(joint))
}

/// Writes the defaults; `size` is sizeof *options.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_pick_options_init(
    options: *mut sinew_pick_options,
    size: usize,
) -> sinew_status {
    unsafe { init_options(options, size) }
}

/// The words in the picking index of a mesh.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_pick_index_len(triangle_count: usize) -> usize {
    paint::pick_index_len(triangle_count)
}

unsafe fn prepare(
    mesh: *const sinew_mesh,
    index: *mut u32,
    index_len: usize,
    work: impl FnOnce(&Mesh<'_>, &mut [u32]) -> Result<()>,
) -> Result<()> {
    let claims = &mut Claims::<3>::new();
    unsafe {
        let mesh = read(mesh, &c"mesh")?.borrow_unchecked(claims)?.checked()?;
        work(&mesh, claims.slice_mut(index, index_len, &c"index")?)
    }
}

/// Builds the picking index of a mesh.
///
/// @buffers index[index_len]
/// @fails BufferTooSmall, IndexOutOfRange, OutOfRange
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_pick_index_build(
    mesh: *const sinew_mesh,
    index: *mut u32,
    index_len: usize,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe { run(error, || prepare(mesh, index, index_len, paint::build_pick_index)) }
}

/// Brings an index up to date with a new pose of the mesh that it was built for, in linear time.
///
/// @buffers index[index_len]
/// @fails BufferTooSmall, IndexOutOfRange, NotPrepared, OutOfRange
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_pick_index_refit(
    mesh: *const sinew_mesh,
    index: *mut u32,
    index_len: usize,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe { run(error, || prepare(mesh, index, index_len, paint::refit_pick_index)) }
}

/// The words in a picking index that also holds the joint of each triangle.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_pick_index_with_joints_len(triangle_count: usize) -> usize {
    paint::pick_index_with_joints_len(triangle_count)
}

/// Adds to a built index of sinew_pick_index_with_joints_len() words the joint with the most weight
/// on each triangle. A hit then names that joint, and every `joint` option means it, in place of the
/// joint of a tile. Refitting keeps the joints, and building again forgets them.
///
/// @buffers influences[mesh.vertex_count], index[index_len]
/// @fails BufferTooSmall, IndexOutOfRange, NotPrepared, OutOfRange
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_pick_index_assign_joints(
    mesh: *const sinew_mesh,
    influences: *const sinew_influences,
    index: *mut u32,
    index_len: usize,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let claims = &mut Claims::<7>::new();
            let mesh = read(mesh, &c"mesh")?.borrow_unchecked(claims)?.checked()?;
            let influences =
                read(influences, &c"influences")?.borrow(claims, mesh.positions().len())?;
            paint::assign_pick_joints(
                &mesh,
                &influences,
                claims.slice_mut(index, index_len, &c"index")?,
            )
        })
    }
}

unsafe fn pick(
    picker: *const sinew_picker,
    options: *const sinew_pick_options,
    hit: *mut Hit,
    query: impl FnOnce(&Picker<'_>, &PickOptions) -> Result<Option<Hit>>,
) -> Result<sinew_status> {
    let claims = &mut Claims::<5>::new();
    let (picker, options, out) = unsafe {
        (
            read(picker, &c"picker")?.borrow(claims)?,
            read_options(options)?,
            claims.out(hit, &c"hit")?,
        )
    };
    let options = PickOptions {
        max_distance: options.max_distance,
        front_only: flag(options.front_only, &c"front_only")?,
        joint: one_joint(options.joint)?,
    };
    Ok(query(&picker, &options)?
        .map(|found| out.write(found))
        .map_or(SINEW_NOT_FOUND, |()| SINEW_OK))
}

/// The first place that a ray meets. The direction may have any length. On a miss it returns
/// SINEW_NOT_FOUND and writes nothing.
///
/// @fails BufferTooSmall, GutterTooWide, InvalidGrid, InvalidOption, NoTile, NotPrepared
/// @fails OutOfRange, ZeroLength
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_pick_ray(
    picker: *const sinew_picker,
    origin: *const Vec3,
    direction: *const Dir3,
    options: *const sinew_pick_options,
    hit: *mut Hit,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let (origin, direction) = (read(origin, &c"origin")?, read(direction, &c"direction")?);
            pick(picker, options, hit, |picker, options| picker.ray(origin, direction, options))
        })
    }
}

/// The place nearest to a point. With none in reach it returns SINEW_NOT_FOUND and writes nothing.
///
/// @fails BufferTooSmall, GutterTooWide, InvalidGrid, InvalidOption, NoTile, NotPrepared
/// @fails OutOfRange
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_pick_nearest(
    picker: *const sinew_picker,
    point: *const Vec3,
    options: *const sinew_pick_options,
    hit: *mut Hit,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let point = read(point, &c"point")?;
            pick(picker, options, hit, |picker, options| picker.nearest(point, options))
        })
    }
}
