//! From charts to a drawable mesh.

mod edges;
pub(super) mod pieces;

use edges::SplitEdges;
use pieces::{Pieces, Point, rotated};

use super::cylinder::{TURN, Unroller, check_all};
use super::groups::{Groups, take};
use super::{AtlasVertex, Cylinder, Layout, UvRect};
use crate::error::{ErrorKind, Result, ensure};
use crate::mesh::{FULL_WEIGHT, Mesh};

/// This keeps counts of pieces within 32 bits, and sums of areas within 63.
pub(super) const MAX_TRIANGLES: usize = 1 << 27;

/// A mesh at rest with a cylinder for each joint and a joint for each triangle, checked once.
///
/// [`fit_charts`](super::fit_charts) makes both lists; a caller may edit them or bring its own.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
pub struct Charts<'a> {
    mesh: Mesh<'a>,
    cylinders: &'a [Cylinder],
    owners: &'a [u16],
}

/// How large an unwrapped mesh is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
#[non_exhaustive]
pub struct UnwrapCounts {
    /// The number of vertices.
    pub vertex_count: u32,
    /// The number of triangles.
    pub triangle_count: u32,
    /// Written as 0.
    pub(crate) reserved: [u32; 2],
}

impl<'a> Charts<'a> {
    /// The view; `owners` holds the joint of each triangle.
    ///
    /// # Errors
    /// `TooLarge` past 2²⁷ triangles; `LengthMismatch`; `IndexOutOfRange` with the triangle's
    /// index; `OutOfRange`, `NotUnit` or `Parallel` (a cut that is not at right angles to its axis)
    /// with the cylinder's.
    pub fn new(mesh: Mesh<'a>, cylinders: &'a [Cylinder], owners: &'a [u16]) -> Result<Self> {
        ensure(mesh.triangles().len() <= MAX_TRIANGLES, ErrorKind::TooLarge.of(&c"mesh"))?;
        ensure(owners.len() == mesh.triangles().len(), ErrorKind::LengthMismatch.of(&c"owners"))?;
        check_all(cylinders)?;
        match owners.iter().position(|&joint| usize::from(joint) >= cylinders.len()) {
            Some(triangle) => Err(ErrorKind::IndexOutOfRange.at(&c"owner of triangle", triangle)),
            None => Ok(Self { mesh, cylinders, owners }),
        }
    }
}

/// The scratch words for [`fit_charts`](super::fit_charts), [`unwrap_count`] and [`unwrap`].
pub const fn unwrap_scratch_len(
    vertex_count: usize,
    triangle_count: usize,
    joint_count: usize,
) -> usize {
    let for_mesh = vertex_count.saturating_mul(2).saturating_add(triangle_count);
    let for_edges = SplitEdges::words(triangle_count);
    for_mesh.saturating_add(for_edges).saturating_add(joint_count.saturating_mul(4))
}

/// The exact size of what [`unwrap`] writes, which is the same for every layout.
///
/// # Errors
/// `BufferTooSmall` for the scratch.
pub fn unwrap_count(charts: &Charts<'_>, scratch: &mut [u32]) -> Result<UnwrapCounts> {
    let mut nowhere =
        Output { layout: None, vertices: &mut [], triangles: &mut [], sources: &mut [] };
    Ok(Splitter::new(charts, scratch)?.write(&mut nowhere))
}

/// Writes the mesh with atlas coordinates to the start of the outputs, and returns its size.
///
/// The surface is unchanged and every triangle lies inside one chart. Triangles across a cut or
/// around a pole are split, and so are their neighbours, which leaves no crack in any pose. They
/// come joint by joint; `source_triangles` takes the index that each had in the original.
///
/// # Errors
/// `NoTile`; `BufferTooSmall`, for which [`unwrap_count`] tells the need.
pub fn unwrap(
    charts: &Charts<'_>,
    layout: Layout,
    scratch: &mut [u32],
    vertices: &mut [AtlasVertex],
    triangles: &mut [[u32; 3]],
    source_triangles: Option<&mut [u32]>,
) -> Result<UnwrapCounts> {
    layout.tile(charts.owners.iter().copied().max().unwrap_or(0))?;
    let mut splitter = Splitter::new(charts, scratch)?;
    let mut output =
        Output { layout: None, vertices: &mut [], triangles: &mut [], sources: &mut [] };
    let size = splitter.write(&mut output);
    let fits = |room: usize, count: u32, name| {
        ensure(room >= count as usize, ErrorKind::BufferTooSmall.of(name))
    };
    fits(vertices.len(), size.vertex_count, &c"vertices")?;
    fits(triangles.len(), size.triangle_count, &c"triangles")?;
    if let Some(sources) = &source_triangles {
        fits(sources.len(), size.triangle_count, &c"source_triangles")?;
    }
    let sources = source_triangles.unwrap_or_default();
    Ok(splitter.write(&mut Output { layout: Some(layout), vertices, triangles, sources }))
}

/// Where the mesh goes. What does not fit is only counted.
struct Output<'a> {
    layout: Option<Layout>,
    vertices: &'a mut [AtlasVertex],
    triangles: &'a mut [[u32; 3]],
    sources: &'a mut [u32],
}

struct Splitter<'a> {
    charts: &'a Charts<'a>,
    by_joint: Groups<'a>,
    edges: SplitEdges<'a>,
    /// For each original vertex, 1 more than the index of its latest copy: inside a chart, and on
    /// its right edge.
    copies: &'a mut [[u32; 2]],
}

impl<'a> Splitter<'a> {
    fn new(charts: &'a Charts<'a>, mut scratch: &'a mut [u32]) -> Result<Self> {
        let Charts { mesh, cylinders, owners } = *charts;
        let needed = unwrap_scratch_len(mesh.positions().len(), owners.len(), cylinders.len());
        ensure(scratch.len() >= needed, ErrorKind::BufferTooSmall.of(&c"scratch"))?;
        let owner_of = |triangle: usize| owners.get(triangle).copied();
        let by_joint = Groups::sorted(&mut scratch, cylinders.len(), owners.len(), &owner_of);
        let mut edges = SplitEdges::new(mesh, take(&mut scratch, SplitEdges::words(owners.len())));
        each_triangle(charts, &by_joint, &mut |cut| {
            cut.pieces
                .edge_splits()
                .for_each(|(edge, weight)| edges.insert(cut.corners, edge, weight));
        });
        let copies = take(&mut scratch, 2 * mesh.positions().len()).as_chunks_mut().0;
        Ok(Self { charts, by_joint, edges, copies })
    }

    fn write(&mut self, output: &mut Output<'_>) -> UnwrapCounts {
        let Self { charts, by_joint, edges, copies } = self;
        copies.fill([0; 2]);
        let mut size = UnwrapCounts::default();
        let (mut joint, mut joint_start, mut chart) = (None, 0, None);
        each_triangle(charts, by_joint, &mut |cut| {
            if joint != Some(cut.joint) {
                (joint, joint_start) = (Some(cut.joint), size.vertex_count);
                chart = output.layout.and_then(|layout| layout.chart(cut.joint).ok());
            }
            for edge in 0..3 {
                edges.of(cut.corners, edge).for_each(|weight| cut.pieces.split_edge(edge, weight));
            }
            let mut indices = [0; Pieces::MOST_POINTS];
            for (&point, index) in cut.pieces.points().iter().zip(&mut indices) {
                let corner = point.weights.iter().position(|&weight| weight == FULL_WEIGHT);
                let copy = corner.filter(|_| !point.is_tip).and_then(|corner| {
                    let sides = copies.get_mut(rotated(cut.corners, corner)[0] as usize)?;
                    Some(&mut sides[usize::from(point.turn == TURN)])
                });
                *index = match copy {
                    Some(copy) if *copy > joint_start => *copy - 1,
                    copy => {
                        let slot = output.vertices.get_mut(size.vertex_count as usize);
                        if let Some((slot, chart)) = slot.zip(chart) {
                            *slot = cut.vertex(point, chart);
                        }
                        size.vertex_count += 1;
                        copy.into_iter().for_each(|copy| *copy = size.vertex_count);
                        size.vertex_count - 1
                    }
                };
            }
            for piece in cut.pieces.triangles() {
                let place = size.triangle_count as usize;
                if let Some(slot) = output.triangles.get_mut(place) {
                    *slot =
                        piece.map(|point| indices.get(usize::from(point)).copied().unwrap_or(0));
                }
                output.sources.get_mut(place).into_iter().for_each(|slot| *slot = cut.triangle);
                size.triangle_count += 1;
            }
        });
        size
    }
}

/// An original triangle, in pieces.
struct Cut<'a> {
    joint: u16,
    unroller: &'a Unroller<'a>,
    triangle: u32,
    corners: [u32; 3],
    pieces: &'a mut Pieces,
}

impl Cut<'_> {
    fn vertex(&self, point: Point, chart: UvRect) -> AtlasVertex {
        let largest = (0..3).max_by_key(|&corner| rotated(point.weights, corner)[0]).unwrap_or(0);
        let (weights, corners) = (rotated(point.weights, largest), rotated(self.corners, largest));
        let sources =
            core::array::from_fn(|i| if weights[i] > 0 { corners[i] } else { corners[0] });
        let uv = self.unroller.uv_in(chart, point.turn, point.meridian);
        AtlasVertex { sources, shares: weights, joint: self.joint, uv }
    }
}

fn each_triangle(charts: &Charts<'_>, by_joint: &Groups<'_>, visit: &mut dyn FnMut(Cut<'_>)) {
    let (mesh, pieces) = (charts.mesh, &mut Pieces::new());
    for (joint, cylinder) in (0..u16::MAX).zip(charts.cylinders) {
        let unroller = &Unroller::of(cylinder);
        for &triangle in by_joint.members(joint) {
            let found =
                mesh.triangles().get(triangle as usize).zip(mesh.corners(triangle as usize));
            let Some((&corners, positions)) = found else { continue };
            pieces.cut(unroller, positions);
            visit(Cut { joint, unroller, triangle, corners, pieces });
        }
    }
}
