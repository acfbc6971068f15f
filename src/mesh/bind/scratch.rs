//! How a binding lies in the caller's words. They hold all of it, so a copy is another binding.

use super::BindOptions;
use super::field::{Field, Shape};
use super::options::{MARGIN, MOST_RESOLUTION};
use super::point::Stored;
use crate::error::{ErrorKind, Result, ensure};
use crate::image::VoxelGrid;
use crate::math::Fx;

const MAGIC: u32 = u32::from_le_bytes(*b"BND1");
const HEADER_LEN: usize = 14;

/// The sizes and options of one binding, which its header holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
pub(super) struct Plan {
    pub grid: VoxelGrid,
    pub vertex_count: usize,
    pub joint_count: usize,
    pub options: BindOptions,
}

/// The scratch, taken apart.
pub(super) struct Parts<'a> {
    pub field: Field<'a>,
    /// The nearest joints of each vertex, [`Plan::ranks`] words for each.
    pub ranks: &'a mut [u32],
    /// Each vertex in grid space.
    pub points: &'a mut [Stored],
    /// The ends of each bone. A joint's bones lie together.
    pub bones: &'a mut [[Stored; 2]],
    /// Each bone's joint; past the last bone, no joint.
    pub owners: &'a mut [u32],
    /// A word for each joint: its role while the bones are laid, and then whether it is measured.
    pub roles: &'a mut [u32],
}

/// What can be read from a binding without changing it.
#[derive(Clone, Copy)]
pub(crate) struct Prepared<'a> {
    pub(super) plan: Plan,
    pub(super) cells: &'a [u32],
    pub(super) ranks: &'a [u32],
    pub(super) measured: &'a [u32],
}

impl Plan {
    pub fn new(
        grid: VoxelGrid,
        vertex_count: usize,
        joint_count: usize,
        options: &BindOptions,
    ) -> Result<Self> {
        options.check()?;
        // These keep the scratch's length in bytes within 32 bits.
        ensure(vertex_count <= 1 << 25, ErrorKind::TooLarge.of(&c"mesh"))?;
        ensure(joint_count <= u16::MAX.into(), ErrorKind::TooLarge.of(&c"joints"))?;
        let sides = 1 + 2 * MARGIN as u32..=MOST_RESOLUTION + 2 + 2 * MARGIN as u32;
        ensure(
            grid.size().iter().all(|side| sides.contains(side)),
            ErrorKind::TooLarge.of(&c"grid"),
        )?;
        Ok(Self { grid, vertex_count, joint_count, options: *options })
    }

    /// The plan that prepared words were made to.
    pub fn of(words: &[u32]) -> Result<Self> {
        let read = || {
            let [
                magic,
                x0,
                y0,
                z0,
                x1,
                y1,
                z1,
                size,
                vertices,
                joints,
                resolution,
                falloff,
                smoothing,
                max_influences,
            ] = *words.first_chunk::<HEADER_LEN>()?;
            let [min, max] =
                [[x0, y0, z0], [x1, y1, z1]].map(|corner| corner.map(|word| word as i32));
            let [size, falloff, smoothing] = [size, falloff, smoothing].map(|word| Fx(word as i32));
            let options = BindOptions { resolution, falloff, smoothing, max_influences };
            let plan = Self::new(
                VoxelGrid::new(min, max, size),
                vertices as usize,
                joints as usize,
                &options,
            );
            plan.ok().filter(|plan| magic == MAGIC && plan.len() <= words.len())
        };
        read().ok_or(ErrorKind::NotPrepared.of(&c"scratch"))
    }

    pub fn header(&self) -> [u32; HEADER_LEN] {
        let VoxelGrid { min, max, voxel_size } = self.grid;
        let ([x0, y0, z0], [x1, y1, z1]) =
            (min.map(|part| part as u32), max.map(|part| part as u32));
        let BindOptions { resolution, falloff, smoothing, max_influences } = self.options;
        let [size, falloff, smoothing] =
            [voxel_size, falloff, smoothing].map(|value| value.0 as u32);
        let (vertices, joints) = (self.vertex_count as u32, self.joint_count as u32);
        [
            MAGIC,
            x0,
            y0,
            z0,
            x1,
            y1,
            z1,
            size,
            vertices,
            joints,
            resolution,
            falloff,
            smoothing,
            max_influences,
        ]
    }

    /// The joints kept for each vertex: one more than it may use, which sets the zero of the rest.
    pub const fn ranks(&self) -> usize {
        (self.options.max_influences as usize).saturating_add(1)
    }

    /// The lengths of the header, cells, ranks, points, bones, owners, roles and queue.
    fn lengths(&self) -> [usize; 8] {
        let (cells, vertices, joints) =
            (self.grid.densities_len(), self.vertex_count, self.joint_count);
        // A joint is the end of one bone from its parent, and starts at most one more.
        let bones = 2 * joints;
        [
            HEADER_LEN,
            cells,
            vertices * self.ranks(),
            3 * vertices,
            6 * bones,
            bones,
            joints,
            cells / 10 + 3,
        ]
    }

    pub fn len(&self) -> usize {
        self.lengths().iter().sum()
    }

    #[inline(never)]
    pub fn carve<'a>(&self, mut words: &'a mut [u32]) -> Parts<'a> {
        let [_, cells, ranks, points, bones, owners, roles, queue] = self.lengths().map(|len| {
            let (part, rest) =
                core::mem::take(&mut words).split_at_mut_checked(len).unwrap_or_default();
            words = rest;
            part
        });
        let field = Field::new(Shape::of(&self.grid), cells, queue);
        let (points, bones) = (points.as_chunks_mut().0, bones.as_chunks_mut().0.as_chunks_mut().0);
        Parts { field, ranks, points, bones, owners, roles }
    }
}

impl<'a> Prepared<'a> {
    pub(super) fn with_plan(plan: Plan, words: &'a [u32]) -> Self {
        let [header, cells, ranks, .., joints, queue] = plan.lengths();
        let part = |start: usize, len: usize| words.get(start..start + len).unwrap_or_default();
        let measured = part(plan.len() - queue - joints, joints);
        Self { plan, cells: part(header, cells), ranks: part(header + cells, ranks), measured }
    }

    #[cfg(feature = "ffi")]
    pub(crate) fn from_words(words: &'a [u32]) -> Result<Self> {
        Plan::of(words).map(|plan| Self::with_plan(plan, words))
    }
}
