//! How a binding lies in the caller's words. They hold all of it, so a copy is another binding.

use super::field::{Field, Shape};
use super::options::{BindMethod, BindOptions, MOST_RESOLUTION};
use super::point::{MARGIN, Stored, grid_around};
use super::segments::Segments;
use super::surface::Surface;
use super::words::take;
use crate::error::{ErrorKind, Result, ensure};
use crate::image::VoxelGrid;
use crate::math::Fx;
use crate::mesh::Mesh;

const MAGIC: u32 = u32::from_le_bytes(*b"BND2");
const HEADER_LEN: usize = 16;

/// The header's last word holds these.
const GEODESIC: u32 = 1;
const RIGID_PIECES: u32 = 2;

/// This keeps the geodesic method's scratch within 2³² bytes.
const MOST_VERTICES: usize = 1 << 25;

/// The voxels that binding lays over a mesh, in the mesh's space.
///
/// # Errors
/// `InvalidOption`; `DegenerateMesh` unless two vertices differ.
#[inline(never)]
pub fn bind_grid(mesh: &Mesh<'_>, options: &BindOptions) -> Result<VoxelGrid> {
    options.check()?;
    grid_around(mesh, options.resolution).ok_or(ErrorKind::DegenerateMesh.of(&c"mesh"))
}

/// The words of scratch that binding this mesh to this many joints takes: about 1.1 for each voxel
/// of [`bind_grid`], `max_influences` + 16 for each vertex and 16 for each triangle. The geodesic
/// method takes `max_influences` + 4 for each vertex, and none for the triangles.
///
/// # Errors
/// As for [`bind_grid`], and `TooLarge`.
pub fn bind_scratch_len(
    mesh: &Mesh<'_>,
    joint_count: usize,
    options: &BindOptions,
) -> Result<usize> {
    Ok(Plan::new(mesh, joint_count, options)?.len())
}

/// The sizes and options of one binding, which its header holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
pub(super) struct Plan {
    pub grid: VoxelGrid,
    pub vertex_count: usize,
    pub triangle_count: usize,
    pub joint_count: usize,
    pub options: BindOptions,
}

/// The scratch, taken apart.
pub(super) struct Parts<'a> {
    pub field: Field<'a>,
    /// [`Plan::ranks`] words for each vertex or, with the heat method, each node of the surface.
    pub ranks: &'a mut [u32],
    /// The flags of each joint, which `skeleton` defines.
    pub roles: &'a mut [u32],
    /// The words of the heat method's [`Surface`].
    pub surface: &'a mut [u32],
    /// Each vertex in grid space. The heat method leaves the nodes here.
    pub points: &'a mut [Stored],
    pub segments: Segments<'a>,
}

/// What can be read from a binding without changing it.
#[derive(Clone, Copy)]
pub(crate) struct Prepared<'a> {
    pub(super) plan: Plan,
    pub(super) cells: &'a [u32],
    pub(super) ranks: &'a [u32],
    pub(super) roles: &'a [u32],
    pub(super) surface: &'a [u32],
}

impl Plan {
    pub fn new(mesh: &Mesh<'_>, joint_count: usize, options: &BindOptions) -> Result<Self> {
        let plan = Self {
            grid: bind_grid(mesh, options)?,
            vertex_count: mesh.positions().len(),
            triangle_count: mesh.triangles().len(),
            joint_count,
            options: *options,
        };
        plan.check().map(|()| plan)
    }

    fn check(&self) -> Result<()> {
        self.options.check()?;
        ensure(self.vertex_count <= MOST_VERTICES, ErrorKind::TooLarge.of(&c"mesh"))?;
        if self.options.method == BindMethod::Heat {
            Surface::check_counts(self.vertex_count, self.triangle_count)?;
        }
        ensure(self.joint_count <= u16::MAX.into(), ErrorKind::TooLarge.of(&c"joints"))?;
        let sides = 1 + 2 * MARGIN as u32..=MOST_RESOLUTION + 2 + 2 * MARGIN as u32;
        let fits = self.grid.size().iter().all(|side| sides.contains(side));
        ensure(fits, ErrorKind::TooLarge.of(&c"grid"))
    }

    /// The plan that prepared words were made to.
    pub fn of(words: &[u32]) -> Result<Self> {
        let read = || {
            let [magic, x0, y0, z0, x1, y1, z1, size, ref rest @ ..] =
                *words.first_chunk::<HEADER_LEN>()?;
            let [vertices, triangles, joints, resolution, falloff, smoothing, limit, switches] =
                *rest;
            let [min, max] =
                [[x0, y0, z0], [x1, y1, z1]].map(|corner| corner.map(|word| word as i32));
            let plan = Self {
                grid: VoxelGrid::new(min, max, Fx(size as i32)),
                vertex_count: vertices as usize,
                triangle_count: triangles as usize,
                joint_count: joints as usize,
                options: BindOptions {
                    resolution,
                    falloff: Fx(falloff as i32),
                    smoothing: Fx(smoothing as i32),
                    max_influences: limit,
                    method: match switches & GEODESIC {
                        0 => BindMethod::Heat,
                        _ => BindMethod::Geodesic,
                    },
                    rigid_pieces: switches & RIGID_PIECES != 0,
                },
            };
            (magic == MAGIC && plan.check().is_ok() && plan.len() <= words.len()).then_some(plan)
        };
        read().ok_or(ErrorKind::NotPrepared.of(&c"scratch"))
    }

    #[inline(never)]
    pub fn write_header(&self, words: &mut [u32]) {
        let (VoxelGrid { min, max, voxel_size }, options) = (self.grid, self.options);
        let switches = u32::from(options.method == BindMethod::Geodesic) * GEODESIC
            + u32::from(options.rigid_pieces) * RIGID_PIECES;
        let header: [u32; HEADER_LEN] = [
            MAGIC,
            min[0] as u32,
            min[1] as u32,
            min[2] as u32,
            max[0] as u32,
            max[1] as u32,
            max[2] as u32,
            voxel_size.0 as u32,
            self.vertex_count as u32,
            self.triangle_count as u32,
            self.joint_count as u32,
            options.resolution,
            options.falloff.0 as u32,
            options.smoothing.0 as u32,
            options.max_influences,
            switches,
        ];
        words.iter_mut().zip(header).for_each(|(word, value)| *word = value);
    }

    /// The joints kept for each vertex. The geodesic method keeps one more than it may use, which
    /// sets the zero of the rest.
    pub fn ranks(&self) -> usize {
        let spare = usize::from(self.options.method == BindMethod::Geodesic);
        (self.options.max_influences as usize).saturating_add(spare).max(1)
    }

    /// The lengths of the header, cells, ranks, roles, surface, points, segments and queue.
    fn lengths(&self) -> [usize; 8] {
        let (cells, vertices) = (self.grid.densities_len(), self.vertex_count);
        let surface = match self.options.method {
            BindMethod::Heat => Surface::len(vertices, self.triangle_count),
            BindMethod::Geodesic => 0,
        };
        [
            HEADER_LEN,
            cells,
            vertices * self.ranks(),
            self.joint_count,
            surface,
            3 * vertices,
            Segments::len(self.joint_count),
            cells / 10 + 3,
        ]
    }

    pub fn len(&self) -> usize {
        self.lengths().iter().sum()
    }

    #[inline(never)]
    pub fn carve<'a>(&self, mut words: &'a mut [u32]) -> Parts<'a> {
        let [_, cells, ranks, roles, surface, points, segments, queue] =
            self.lengths().map(|len| take(&mut words, len));
        Parts {
            field: Field::new(Shape::of(&self.grid), cells, queue),
            ranks,
            roles,
            surface,
            points: points.as_chunks_mut().0,
            segments: Segments::carve(segments),
        }
    }
}

impl<'a> Prepared<'a> {
    pub(super) fn with_plan(plan: Plan, mut words: &'a [u32]) -> Self {
        let [_, cells, ranks, roles, surface, ..] = plan.lengths().map(|len| {
            let (part, rest) = words.split_at_checked(len).unwrap_or_default();
            words = rest;
            part
        });
        Self { plan, cells, ranks, roles, surface }
    }

    #[cfg(feature = "ffi")]
    pub(crate) fn from_words(words: &'a [u32]) -> Result<Self> {
        Plan::of(words).map(|plan| Self::with_plan(plan, words))
    }
}
