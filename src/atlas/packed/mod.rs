//! The packed atlas: any mesh, cut into charts that lie flat and laid tightly in one map.

mod charting;
mod charts;
mod output;
mod packing;
mod plane;
mod surface;
mod table;

use charts::Charts;
use output::Output;
pub use output::PackedVertex;
use packing::{Arrangement, Cells, Pieces};
use surface::Surface;

use crate::error::{ErrorKind, Result, ensure};
use crate::image::MAX_SIDE;
use crate::math::Fx;
use crate::mesh::Mesh;

/// These keep the scratch's length in bytes within 32 bits.
const MOST_TRIANGLES: usize = 1 << 24;
const MOST_VERTICES: usize = 3 << 24;
const MOST_SPACING: u32 = 256;
const IMPORTANCES: core::ops::RangeInclusive<Fx> = Fx::from_ratio(1, 16)..=Fx::from_int(16);

/// The options of [`pack`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
pub struct PackOptions {
    /// The side of the map in texels, from 1 to [`MAX_SIDE`]; 1024 by default.
    pub size: u32,
    /// The least gap between two charts in texels, up to 256; 4 by default. A spacing of 2ⁿ⁺¹ keeps
    /// other charts out of bilinear samples at mip levels 0 to n.
    pub spacing: u32,
}

impl PackOptions {
    /// The defaults.
    pub const fn new() -> Self {
        Self { size: 1024, spacing: 4 }
    }
}

impl Default for PackOptions {
    fn default() -> Self {
        Self::new()
    }
}

/// How large a packed mesh is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
#[non_exhaustive]
pub struct PackCounts {
    /// The vertices written.
    pub vertex_count: u32,
    /// The charts that they lie in.
    pub chart_count: u32,
    /// Written as 0.
    pub(crate) reserved: [u32; 2],
}

/// The scratch words for [`pack`]: 36 for each triangle and 3 for each vertex, about a bit for each
/// texel, and at most 60,000 more.
pub const fn pack_scratch_len(vertex_count: usize, triangle_count: usize, size: u32) -> usize {
    const fn greater(a: u64, b: u64) -> u64 {
        if a > b { a } else { b }
    }
    if vertex_count > MOST_VERTICES || triangle_count > MOST_TRIANGLES {
        return usize::MAX;
    }
    let (vertices, triangles) = (vertex_count as u64, triangle_count as u64);
    // A larger size is refused, whatever the scratch.
    let size = if size < MAX_SIDE { size } else { MAX_SIDE };
    let joining = Surface::passing_words(vertices, triangles);
    let cutting = charting::scratch_words(vertices, triangles);
    let laying = output::scratch_words(vertices) + packing::scratch_words(triangles, size as u64);
    let kept = Surface::words(vertices, triangles) + Charts::words(triangles);
    (kept + greater(joining, greater(cutting, laying))) as usize
}

/// Gives a mesh UVs on which nothing overlaps: it cuts the surface into charts with little stretch,
/// none a mirror image, and packs them into a square map.
///
/// The surface is unchanged. `triangles` gets the mesh's triangles in their order, corner for
/// corner, as indices of `vertices`; three of those for each triangle are always enough. Vertices at
/// one position count as one, so old seams and hard edges do not split charts. A face with no area
/// collapses onto a UV beside it.
///
/// `importance` has a number from 1/16 to 16 for each triangle: where it is twice as large, a length
/// gets twice the texels. A chart has one density, the root mean square of its triangles'.
///
/// ```
/// use sinew::atlas::{self, PackOptions, PackedVertex};
/// use sinew::math::Vec3;
/// use sinew::mesh::Mesh;
///
/// let corners = [[2, 0, 0], [-1, 0, 2], [-1, 0, -2], [0, 3, 0]];
/// let positions = corners.map(|[x, y, z]| Vec3::from_ints(x, y, z));
/// let mesh = Mesh::new(&positions, &[[0, 1, 2], [0, 3, 1], [1, 3, 2], [2, 3, 0]])?;
///
/// let mut options = PackOptions::new();
/// options.size = 64;
/// let mut scratch = [0; atlas::pack_scratch_len(4, 4, 64)];
/// let (mut vertices, mut triangles) = ([PackedVertex::default(); 12], [[0; 3]; 4]);
/// atlas::pack(&mesh, None, &options, &mut scratch, &mut vertices, &mut triangles)?;
/// assert_eq!(triangles[1].map(|corner| vertices[corner as usize].source), [0, 3, 1]);
/// # Ok::<(), sinew::Error>(())
/// ```
///
/// # Errors
/// `MapTooSmall` if the gaps alone would take over half of the map: the error's
/// [`index`](crate::Error::index) is then a size that will do. `DegenerateMesh` if no face has an
/// area; `OutOfRange` with the index of an importance; `TooLarge` past 2²⁴ triangles; `InvalidSize`,
/// `InvalidOption`, `LengthMismatch`, `BufferTooSmall`.
pub fn pack(
    mesh: &Mesh<'_>,
    importance: Option<&[Fx]>,
    options: &PackOptions,
    scratch: &mut [u32],
    vertices: &mut [PackedVertex],
    triangles: &mut [[u32; 3]],
) -> Result<PackCounts> {
    check(mesh, importance, options, scratch.len(), triangles.len())?;
    let mut scratch = scratch;
    let surface = Surface::new(*mesh, importance.unwrap_or_default(), &mut scratch);
    let mut charts = Charts::new(surface, &mut scratch);
    charting::cut(&mut charts, scratch);

    let mut output = Output::take(&mut scratch, charts.surface.vertex_count);
    let pieces = Pieces::new(&mut charts, &mut scratch);
    ensure(pieces.count > 0, ErrorKind::DegenerateMesh.into())?;
    let cells = Cells::new(options.size, options.spacing, pieces.count)?;
    output.check_room(&pieces, vertices.len())?;
    let arrangement = Arrangement::new(&pieces, cells, scratch);
    let vertex_count = output.write(&pieces, &arrangement, vertices, triangles);
    Ok(PackCounts { vertex_count, chart_count: pieces.count, reserved: [0; 2] })
}

fn check(
    mesh: &Mesh<'_>,
    importance: Option<&[Fx]>,
    options: &PackOptions,
    scratch_len: usize,
    triangle_room: usize,
) -> Result<()> {
    let (vertices, triangles) = (mesh.positions().len(), mesh.triangles().len());
    ensure((1..=MAX_SIDE).contains(&options.size), ErrorKind::InvalidSize.of(&c"size"))?;
    ensure(options.spacing <= MOST_SPACING, ErrorKind::InvalidOption.of(&c"spacing"))?;
    let is_supported = vertices <= MOST_VERTICES && triangles <= MOST_TRIANGLES;
    ensure(is_supported, ErrorKind::TooLarge.of(&c"mesh"))?;
    if let Some(importance) = importance {
        ensure(importance.len() == triangles, ErrorKind::LengthMismatch.of(&c"importance"))?;
        if let Some(triangle) = importance.iter().position(|each| !IMPORTANCES.contains(each)) {
            return Err(ErrorKind::OutOfRange.at(&c"importance of triangle", triangle));
        }
    }
    let needed = pack_scratch_len(vertices, triangles, options.size);
    ensure(scratch_len >= needed, ErrorKind::BufferTooSmall.of(&c"scratch"))?;
    ensure(triangle_room >= triangles, ErrorKind::BufferTooSmall.of(&c"triangles"))
}
