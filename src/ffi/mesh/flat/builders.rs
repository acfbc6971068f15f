//! Ring and ribbon meshes
//!
//! Weighted meshes for a flat picture, in its pixels with y down. A ring's outside is nailed to an
//! anchor bone while control bones move its inside; a ribbon is a strip that a chain swings.

use crate::error::{ErrorKind, Result, ensure};
use crate::ffi::base::{sinew_error, sinew_status, sinew_stream_mut};
use crate::ffi::boundary::{
    Claims, Options, borrow, flag, in_place_mut, init_options, read, read_options, run,
};
use crate::ffi::mesh::views::sinew_influences_mut;
use crate::math::{Angle, Fx, Unit, Vec2};
use crate::mesh::{
    FlatCounts, FlatMeshMut, Ribbon, Ring, RingBias, RingOptions, build_ribbon, build_ring,
    ribbon_triangles_len, ribbon_vertices_len, ring_triangles_len, ring_vertices_len,
};

/// The most control bones that a ring can have.
pub const SINEW_RING_MAX_CONTROLS: u32 = 256;

/// Room for a ring or a ribbon.
///
/// @buffers positions[vertex_capacity] of sinew_vec2, uvs[vertex_capacity] of sinew_uv
/// @buffers influences[vertex_capacity], indices[3 * triangle_capacity]
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct sinew_flat_mesh_mut {
    /// A sinew_vec2 for each vertex, in the window's pixels.
    pub positions: sinew_stream_mut,
    /// A sinew_uv for each vertex.
    pub uvs: sinew_stream_mut,
    /// Each vertex's influences: the anchor first, and none of weight 0.
    pub influences: sinew_influences_mut,
    /// The vertices that each stream has room for.
    pub vertex_capacity: usize,
    /// Three vertex indices for each triangle.
    pub indices: *mut u32,
    /// The triangles that `indices` has room for.
    pub triangle_capacity: usize,
}

/// An outline within a window.
///
/// @buffers hull[hull_count], control_angles[control_count], joints[joint_count]
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct sinew_ring {
    /// The seam between what stays and what moves: points once round the centre, either way, with
    /// every edge facing it.
    pub hull: *const Vec2,
    /// At least 6.
    pub hull_count: usize,
    /// Each control bone's direction from the centre, modulo a turn. It may be null for one control.
    pub control_angles: *const Angle,
    /// From 1 to SINEW_RING_MAX_CONTROLS.
    pub control_count: usize,
    /// The joint of the anchor and then of each control; null means 0, 1, 2 and on.
    pub joints: *const u16,
    /// The elements of `joints`.
    pub joint_count: usize,
    /// The window's width and height, above 0 and below 16384.
    pub size: Vec2,
    /// The point that moves most.
    pub center: Vec2,
    /// The size of the inner ring as a share of the hull's, strictly between 0 and 1.
    pub inner: Unit,
    /// Must be 0.
    pub reserved: u32,
}

/// The options of sinew_ring_build; all are off by default.
///
/// @switches cover_corners, even_hub, biased
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct sinew_ring_options {
    /// The size of this struct in bytes, which its `_init` function sets.
    pub struct_size: u32,
    /// 1 appends the window's corners, clockwise from the top left, and a triangle for each that the
    /// rim cuts off, so that the mesh covers the whole picture.
    pub cover_corners: u32,
    /// 1 shares the centre equally among the controls. Otherwise it counts as lying at angle 0.
    pub even_hub: u32,
    /// 1 if `bias` applies.
    pub biased: u32,
    /// Holds one side still.
    pub bias: RingBias,
}

impl Options for sinew_ring_options {
    const DEFAULT: Self = Self {
        struct_size: 0,
        cover_corners: 0,
        even_hub: 0,
        biased: 0,
        bias: RingBias { axis: Angle::ZERO, ramp_start: Fx::ZERO, ramp_end: Fx::ZERO },
    };
}

/// A strip two vertices wide, down a window whose top edge is at the anchor.
///
/// @buffers joints[joint_count]
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct sinew_ribbon {
    /// The joint of the anchor and then of each control; null means 0, 1, 2 and on.
    pub joints: *const u16,
    /// The elements of `joints`.
    pub joint_count: usize,
    /// The window's width and height, above 0 and below 16384.
    pub size: Vec2,
    /// The evenly spaced rows, from 3 to 32768.
    pub rows: u32,
    /// The control bones, from 1 to 65534. The bottom row follows the last.
    pub control_count: u32,
    /// Must be 0.
    pub reserved: [u32; 2],
}

/// Takes seven claims.
#[inline(never)]
unsafe fn borrow_mesh<'a>(
    mesh: *const sinew_flat_mesh_mut,
    claims: &mut Claims<12>,
) -> Result<FlatMeshMut<'a>> {
    unsafe {
        let mesh = borrow(mesh, &c"mesh")?;
        Ok(FlatMeshMut::new(
            claims.stream_mut(mesh.positions, mesh.vertex_capacity, &c"positions")?,
            claims.stream_mut(mesh.uvs, mesh.vertex_capacity, &c"uvs")?,
            mesh.influences.borrow(claims, mesh.vertex_capacity)?,
            claims.slice_mut(mesh.indices.cast(), mesh.triangle_capacity, &c"indices")?,
        ))
    }
}

/// Writes the defaults; `size` is sizeof *options.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_ring_options_init(
    options: *mut sinew_ring_options,
    size: usize,
) -> sinew_status {
    unsafe { init_options(options, size) }
}

/// The vertices of a ring with this many hull points.
///
/// @switches cover_corners
#[unsafe(no_mangle)]
pub extern "C" fn sinew_ring_vertices_len(hull_count: usize, cover_corners: u32) -> usize {
    ring_vertices_len(hull_count, cover_corners != 0)
}

/// The triangles of a ring, at most: a corner that the rim meets needs none.
///
/// @switches cover_corners
#[unsafe(no_mangle)]
pub extern "C" fn sinew_ring_triangles_len(hull_count: usize, cover_corners: u32) -> usize {
    ring_triangles_len(hull_count, cover_corners != 0)
}

/// Builds a ring: the rim on the window's edge, the hull, the inner ring and the centre, in that
/// order. The rim and the hull follow the anchor alone. `counts` may be null.
///
/// @fails BufferTooSmall, DuplicateControlAngle, EdgeFacesAway, HullWindsTwice, InnerOutOfRange
/// @fails InvalidSize, MissingControl, NoControl, OutOfRange, OutsideWindow, PointOnCenter
/// @fails RampNotRising, TooFewHullPoints, TooManyInfluences
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_ring_build(
    ring: *const sinew_ring,
    options: *const sinew_ring_options,
    mesh: *const sinew_flat_mesh_mut,
    counts: *mut FlatCounts,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let claims = &mut Claims::new();
            let (given, options) = (borrow(ring, &c"ring")?, read_options(options)?);
            ensure(given.reserved == 0, ErrorKind::ReservedNotZero.of(&c"ring"))?;
            let options = RingOptions {
                bias: flag(options.biased, &c"biased")?.then_some(options.bias),
                cover_corners: flag(options.cover_corners, &c"cover_corners")?,
                even_hub: flag(options.even_hub, &c"even_hub")?,
            };
            let mut mesh = borrow_mesh(mesh, claims);
            let mesh = in_place_mut(&mut mesh)?;
            let hull = claims.slice(given.hull, given.hull_count, &c"hull")?;
            let mut ring = Ring::new(given.size, hull, given.center, given.inner);
            if !given.control_angles.is_null() || given.control_count != 1 {
                ring.control_angles =
                    claims.slice(given.control_angles, given.control_count, &c"control_angles")?;
            }
            ring.joints = claims.slice(given.joints, given.joint_count, &c"joints")?;
            let out = claims.optional_out(counts, &c"counts")?;
            build_ring(&ring, &options, mesh).map(|counts| out.write(counts))
        })
    }
}

/// The vertices of a ribbon.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_ribbon_vertices_len(rows: usize) -> usize {
    ribbon_vertices_len(rows)
}

/// The triangles of a ribbon.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_ribbon_triangles_len(rows: usize) -> usize {
    ribbon_triangles_len(rows)
}

/// Builds a ribbon. Its vertices run down the left side and up the right, and the two of a row blend
/// alike between the bones before and after that row. `counts` may be null.
///
/// @fails BufferTooSmall, InvalidSize, MissingControl, NoControl, TooFewRows
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_ribbon_build(
    ribbon: *const sinew_ribbon,
    mesh: *const sinew_flat_mesh_mut,
    counts: *mut FlatCounts,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let sinew_ribbon { joints, joint_count, size, rows, control_count, reserved } =
                read(ribbon, &c"ribbon")?;
            ensure(reserved == [0; 2], ErrorKind::ReservedNotZero.of(&c"ribbon"))?;
            let mut claims = Claims::new();
            let mut mesh = borrow_mesh(mesh, &mut claims)?;
            let joints = claims.slice(joints, joint_count, &c"joints")?;
            let out = claims.optional_out(counts, &c"counts")?;
            let ribbon = Ribbon { size, rows, control_count, joints };
            build_ribbon(&ribbon, &mut mesh).map(|counts| out.write(counts))
        })
    }
}
