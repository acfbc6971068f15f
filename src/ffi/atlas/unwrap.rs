//! Unwrapping
//!
//! sinew_charts_fit gives each triangle a joint and each joint a cylinder. sinew_unwrap turns those
//! into a drawable mesh, whose size sinew_unwrap_count tells beforehand.
//!
//! @choice ChartAxis = SINEW_CHART_AXIS_*

use super::layout::sinew_layout;
use crate::atlas::{
    self, AtlasPoint, AtlasVertex, ChartAxis, ChartOptions, Charts, Cylinder, Owners, UnwrapCounts,
};
use crate::error::{ErrorKind, Result};
use crate::ffi::base::{sinew_error, sinew_status};
use crate::ffi::boundary::{
    Claims, Options, arguments, compute, in_place_mut, init_options, read, read_optional,
    read_options, run,
};
use crate::ffi::mesh::views::{sinew_influences, sinew_mesh};
use crate::ffi::skeleton::rig3::sinew_bind_pose;
use crate::math::{Fx, Vec3};

/// The axis points towards the joint's children and runs through its surface, which v spans.
pub const SINEW_CHART_AXIS_FITTED: u32 = 0;
/// The axis runs from the parent to the joint, and v is clamped to that segment.
pub const SINEW_CHART_AXIS_SEGMENT: u32 = 1;

/// In place of a joint's index: no joint in particular.
pub const SINEW_ANY_JOINT: u16 = 0xFFFF;

/// The options of sinew_charts_fit.
///
/// @choices axis: ChartAxis
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct sinew_chart_options {
    /// The size of this struct in bytes, which its `_init` function sets.
    pub struct_size: u32,
    /// One of SINEW_CHART_AXIS_*; fitted by default.
    pub axis: u32,
    /// How finely a fitted axis is moved to leave more surface usable, from 0 to 8; 4 by default.
    pub refinement: u32,
}

impl Options for sinew_chart_options {
    const DEFAULT: Self = Self {
        struct_size: 0,
        axis: SINEW_CHART_AXIS_FITTED,
        refinement: ChartOptions::new().refinement,
    };
}

impl sinew_chart_options {
    fn checked(self) -> Result<ChartOptions> {
        let axis = match self.axis {
            SINEW_CHART_AXIS_FITTED => ChartAxis::Fitted,
            SINEW_CHART_AXIS_SEGMENT => ChartAxis::Segment,
            _ => return Err(ErrorKind::UnknownConstant.of(&c"axis")),
        };
        Ok(ChartOptions { axis, refinement: self.refinement })
    }
}

/// What sinew_charts_fit writes. A caller may edit both lists or bring its own.
///
/// @buffers cylinders[joint_count], owners[]
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct sinew_charts {
    /// A cylinder for each joint.
    pub cylinders: *const Cylinder,
    /// The number of joints.
    pub joint_count: usize,
    /// The joint of each of the mesh's triangles.
    pub owners: *const u16,
}

/// Takes four claims.
unsafe fn borrow_charts<'a, const N: usize>(
    mesh: *const sinew_mesh,
    charts: *const sinew_charts,
    claims: &mut Claims<N>,
) -> Result<Charts<'a>> {
    unsafe {
        let mesh = read(mesh, &c"mesh")?.borrow_unchecked(claims)?.checked()?;
        let charts = read(charts, &c"charts")?;
        let cylinders = claims.slice(charts.cylinders, charts.joint_count, &c"cylinders")?;
        Charts::new(
            mesh,
            cylinders,
            claims.slice(charts.owners, mesh.triangles().len(), &c"owners")?,
        )
    }
}

/// Writes the defaults; `size` is sizeof *options.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_chart_options_init(
    options: *mut sinew_chart_options,
    size: usize,
) -> sinew_status {
    unsafe { init_options(options, size) }
}

/// The scratch words for sinew_charts_fit, sinew_unwrap_count and sinew_unwrap.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_unwrap_scratch_len(
    vertex_count: usize,
    triangle_count: usize,
    joint_count: usize,
) -> usize {
    atlas::unwrap_scratch_len(vertex_count, triangle_count, joint_count)
}

/// Writes a cylinder for each joint of `pose` and the joint of each triangle of `mesh`.
///
/// With `vertex_joints`, one for each vertex, a triangle goes to the joint of two of its corners, or
/// else of its first. With only `influences` it goes to its strongest joint. With both null each
/// vertex goes to the nearest segment from a parent to its joint.
///
/// The cut lies towards the joint's own +x, or its +z where the axis is within 45 degrees of x.
///
/// @buffers influences[mesh.vertex_count], vertex_joints[mesh.vertex_count], scratch[scratch_len]
/// @buffers cylinders[pose.joint_count], owners[mesh.triangle_count]
/// @fails BufferTooSmall, Cycle, Empty, IndexOutOfRange, InvalidOption, OutOfRange, WeightSum
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_charts_fit(
    mesh: *const sinew_mesh,
    pose: *const sinew_bind_pose,
    influences: *const sinew_influences,
    vertex_joints: *const u16,
    options: *const sinew_chart_options,
    scratch: *mut u32,
    scratch_len: usize,
    cylinders: *mut Cylinder,
    owners: *mut u16,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let mut given = arguments(|claims| {
                let options = read_options(options)?.checked()?;
                let mesh = read(mesh, &c"mesh")?.borrow_unchecked(claims)?.checked()?;
                let (pose, count) = (read(pose, &c"pose")?.borrow(claims)?, mesh.positions().len());
                let influences = read_optional(influences, &c"influences")?;
                let influences = influences.map(|given| given.borrow(claims, count)).transpose()?;
                let named = claims.optional_slice(vertex_joints, count, &c"vertex_joints")?;
                let scratch = claims.slice_mut(scratch, scratch_len, &c"scratch")?;
                let cylinders =
                    claims.slice_mut(cylinders, pose.joint_count().into(), &c"cylinders")?;
                let owners = claims.slice_mut(owners, mesh.triangles().len(), &c"owners")?;
                Ok((mesh, pose, (named, influences), options, scratch, cylinders, owners))
            });
            let (mesh, pose, rule, options, scratch, cylinders, owners) = in_place_mut(&mut given)?;
            let rule = match rule {
                (Some(joints), _) => Owners::Named((*joints).into()),
                (None, Some(influences)) => Owners::Strongest(influences),
                (None, None) => Owners::NearestSegment,
            };
            atlas::fit_charts(mesh, pose, rule, options, scratch, cylinders, owners)
        })
    }
}

/// The exact size of what sinew_unwrap writes, which is the same for every layout.
///
/// @buffers charts[mesh.triangle_count], scratch[scratch_len]
/// @fails BufferTooSmall, IndexOutOfRange, NoTile, NotUnit, OutOfRange, Parallel
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_unwrap_count(
    mesh: *const sinew_mesh,
    charts: *const sinew_charts,
    scratch: *mut u32,
    scratch_len: usize,
    out: *mut UnwrapCounts,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        compute(out, error, || {
            let claims = &mut Claims::<5>::new();
            let charts = borrow_charts(mesh, charts, claims)?;
            atlas::unwrap_count(&charts, claims.slice_mut(scratch, scratch_len, &c"scratch")?)
        })
    }
}

/// Writes the mesh with atlas coordinates to the start of the outputs, and its size to `out`.
///
/// The surface is unchanged and every triangle lies inside one chart. Triangles across a cut or
/// around a pole are split, and so are their neighbours. They come joint by joint, with three
/// `indices` each; the nullable `source_triangles` takes the index that each had in the original.
///
/// @buffers scratch[scratch_len], vertices[vertex_capacity], indices[3 * triangle_capacity]
/// @buffers source_triangles[triangle_capacity], charts[mesh.triangle_count]
/// @fails BufferTooSmall, GutterTooWide, IndexOutOfRange, InvalidGrid, NoTile, NotUnit, OutOfRange
/// @fails Parallel
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_unwrap(
    mesh: *const sinew_mesh,
    charts: *const sinew_charts,
    layout: *const sinew_layout,
    scratch: *mut u32,
    scratch_len: usize,
    vertices: *mut AtlasVertex,
    vertex_capacity: usize,
    indices: *mut u32,
    source_triangles: *mut u32,
    triangle_capacity: usize,
    out: *mut UnwrapCounts,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let mut given = arguments(|claims| {
                Ok((
                    claims.out(out, &c"out")?,
                    borrow_charts(mesh, charts, claims)?,
                    read(layout, &c"layout")?.checked()?,
                    claims.slice_mut(scratch, scratch_len, &c"scratch")?,
                    claims.slice_mut(vertices, vertex_capacity, &c"vertices")?,
                    claims.slice_mut(indices.cast(), triangle_capacity, &c"indices")?,
                    claims.optional_slice_mut(
                        source_triangles,
                        triangle_capacity,
                        &c"source_triangles",
                    )?,
                ))
            });
            let (out, charts, layout, scratch, vertices, triangles, sources) =
                in_place_mut(&mut given)?;
            atlas::unwrap(charts, *layout, scratch, vertices, triangles, sources.take())
                .map(|size| out.write(size))
        })
    }
}

/// Maps one point of the rest pose to the chart of `joint`, or for SINEW_ANY_JOINT to that of the
/// nearest cylinder.
///
/// @buffers cylinders[joint_count]
/// @fails Empty, GutterTooWide, IndexOutOfRange, InvalidGrid, NoTile, NotUnit, OutOfRange, Parallel
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_charts_map_point(
    cylinders: *const Cylinder,
    joint_count: usize,
    layout: *const sinew_layout,
    point: *const Vec3,
    joint: u16,
    out: *mut AtlasPoint,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        compute(out, error, || {
            atlas::map_point(
                Claims::<1>::new().slice(cylinders, joint_count, &c"cylinders")?,
                read(layout, &c"layout")?.checked()?,
                read(point, &c"point")?,
                (joint != SINEW_ANY_JOINT).then_some(joint),
            )
        })
    }
}

/// The distance of a point from the straight part of a cylinder's axis, saturated.
///
/// @fails NotUnit, OutOfRange, Parallel
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_cylinder_distance(
    cylinder: *const Cylinder,
    point: *const Vec3,
    out: *mut Fx,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        compute(out, error, || read(cylinder, &c"cylinder")?.distance(read(point, &c"point")?))
    }
}
